// The painted ranges: an instance is one column of a range, between two points of its crest.
// Heights scale with the focal length alone, so a crest stays level across the picture.

// A range goes on this far below the horizon, in mist, for an eye that is high above the far land.
const FOOT = 0.04;
const SNOW = vec3f(0.85, 0.9, 0.94);
// The air before a range is that before a hill at this distance, and more.
const DISTANCE = 2600.0;

struct Column {
    // At each side: the direction east and north, the crest's height, and the turn to the nearest
    // summit or saddle, which is positive on a flank that falls to the right.
    @location(0) left: vec4f,
    @location(1) right: vec4f,
    // The two sides' turns from the range's centre, the snow line, and the share that is haze.
    @location(2) range: vec4f,
    @location(3) colour: vec4f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    // The turn from the range's centre, this pixel's height, the crest's, and the flank.
    @location(0) slope: vec4f,
    @location(1) haze: vec4f,
    // With the snow line last.
    @location(2) @interpolate(flat, either) rock: vec4f,
    // On the flanks that fall to the left and to the right.
    @location(3) left_light: vec3f,
    @location(4) right_light: vec3f,
    @location(5) mist: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, column: Column) -> Varyings {
    let at = corner(index);
    let side = select(column.left, column.right, at.x > 0.5);
    // The margin leaves room to smooth the crest.
    let level_y = mix(-FOOT * scene.focal_length, side.z * scene.focal_length + 3.0, at.y);
    let level_x = dot(side.xy, scene.right) / dot(side.xy, scene.ahead) * scene.focal_length;
    let air = haze(scene.eye + vec3f(side.xy, level_y / scene.focal_length) * DISTANCE);
    let across = dot(scene.toward_light, vec2f(side.y, -side.x));
    let sunlit = saturate(0.5 - 0.45 * dot(scene.toward_light, side.xy) + vec2f(-0.6, 0.6) * (across - 0.25));
    let far = haze(scene.eye + vec3f(side.xy, 0.0) * scene.reach).rgb;
    let in_front = min(dot(column.left.xy, scene.ahead), dot(column.right.xy, scene.ahead)) > 0.1;
    return Varyings(
        select(vec4f(0.0, 0.0, -1.0, 1.0), clip_from_sky(vec2f(level_x, level_y)), in_front),
        vec4f(mix(column.range.x, column.range.y, at.x), level_y / scene.focal_length, side.zw),
        vec4f(mix(air.rgb, far, 0.3 * column.range.w) * (1.0 - 0.4 * scene.darkness), mix(air.a, 1.0, 0.6 * column.range.w)),
        vec4f(muted(linear_from_srgb(column.colour.rgb), scene.muting), column.range.z),
        scene.shade + scene.key * sunlit.x,
        scene.shade + scene.key * sunlit.y,
        far,
    );
}

// From -1 to 1 and back, with a period of 1.
fn zigzag(x: f32) -> f32 {
    return abs(fract(x) - 0.5) * 4.0 - 1.0;
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let turn = in.slope.x;
    let height = in.slope.y;
    let below = in.slope.z - height;

    // Ridges wander down from each summit, and the shaded flank narrows as it falls.
    let wander = zigzag(height * 17.0 + turn * 2.3) * 0.016 + zigzag(height * 47.0 - turn * 7.0) * 0.006;
    let shaded = inside(in.slope.w + wander * saturate(below * 30.0) - below * 0.3);
    let ragged = zigzag(turn * 23.0 + height * 6.0) * 0.009 + zigzag(turn * 61.0 - height * 21.0) * 0.004;
    let snowy = inside(height + below * 0.35 + ragged - in.rock.w);
    let own = mix(in.rock.rgb, SNOW, snowy) * mix(in.left_light, in.right_light, shaded);

    // Mist lies along the foot.
    let mist = saturate(1.0 - 26.0 * height);
    let hidden = in.haze.a * mix(1.0, in.haze.a * in.haze.a, snowy);
    let colour = mix(mix(own, in.haze.rgb, hidden), in.mist, 0.8 * mist * mist);
    let foot = saturate(2.0 + 2.0 * height / FOOT);
    return premultiplied(colour, inside(below) * foot);
}
