// The road: an instance is one piece, drawn wider than it is. Each pixel works out how much of it
// is road, paint and verge, so they stay smooth where they are far thinner than a pixel.

override HALF_WIDTH: f32;
// Low quality reads no noise, and works out the light and the sheen at the corners.
override IS_FINE: bool;
const ASPHALT = vec3f(0.088, 0.084, 0.095);
const GRAVEL = vec3f(0.34, 0.3, 0.24);
const PAINT = vec3f(0.85, 0.77, 0.55);
const VERGE_WIDTH = 0.22;
const LINE_HALF_WIDTH = 0.045;
// A piece is flat where the terrain under it is not quite.
const PULL = 0.06;
const DASH_PERIOD = 8.0;
const DASH_SHARE = 0.375;

struct Piece {
    // Each for the first end and then the second.
    @location(0) centres: vec4f,
    @location(1) edges: vec4f,
    @location(2) distance: f32,
    // The two heights, and then the two banks.
    @location(3) heights: vec4f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    // Across and along, and then the place in the headlamp's beam.
    @location(0) on_road: vec4f,
    // From the eye.
    @location(1) offset: vec3f,
    // With how far it has faded with distance last.
    @location(2) shadow: vec4f,
    @location(3) @interpolate(perspective, centroid) haze: vec4f,
    @location(4) @interpolate(perspective, centroid) key: vec3f,
    @location(5) @interpolate(perspective, centroid) sheen: vec4f,
    // With the wetness last.
    @location(6) @interpolate(flat, either) earth: vec4f,
    // With the headlamp's strength last.
    @location(7) @interpolate(flat, either) shade: vec4f,
}

fn key_at(offset: vec3f) -> vec3f {
    return scene.key * scene.level_share * open_sky(scene.eye + offset);
}

// The colour that the road mirrors, and how much. Even a dry one has a sheen, where it is seen flat.
fn sheen(offset: vec3f, key: vec3f, wetness: f32) -> vec4f {
    let distance = max(length(offset.xy), 0.01);
    let direction = offset.xy / distance;
    // The grade is that of the line from under the eye, as a piece's own would jump at each joint.
    let grade = (offset.z + scene.eye.z) / max(distance, 6.0);
    let steepness = max(grade - offset.z / distance, 0.0);
    let fall = steepness + grade;
    let share = mix(0.13 + 0.2 * scene.lowness, 0.8, wetness) / (1.0 + 7.0 * steepness);
    let path = key * glint(direction, fall, mix(0.16, 0.06, wetness)) * mix(1.6, 7.0, wetness);
    return vec4f(mirrored_sky(direction, fall) + path, share);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, piece: Piece) -> Varyings {
    let at = corner(index);
    let centre = select(piece.centres.xy, piece.centres.zw, at.y > 0.5);
    let edge = select(piece.edges.xy, piece.edges.zw, at.y > 0.5);
    // A pixel covers more ground the further off it is, and the margin must hold half of one.
    let margin = min(0.45 + 0.025 * distance(centre, scene.eye.xy), 7.0);
    let across = (at.x * 2.0 - 1.0) * (HALF_WIDTH + margin);
    let place = centre + edge * (across / HALF_WIDTH);
    let along = dot(place - piece.centres.xy, normalize(piece.centres.zw - piece.centres.xy));
    let on_road = vec2f(across, piece.distance + along);
    let heights = select(piece.heights.xz, piece.heights.yw, at.y > 0.5);
    let world = vec3f(place, heights.x + heights.y * across / HALF_WIDTH);
    let offset = world - scene.eye;
    let key = key_at(offset);
    return Varyings(
        clip_from_world(world, PULL),
        vec4f(on_road, beam_from_offset(offset.xy)),
        offset,
        vec4f(shadow_coordinates(offset.xy), 4.0 - 4.0 * length(offset.xy) / scene.sight),
        haze(world),
        key,
        sheen(offset, key, scene.wetness),
        vec4f(mix(scene.earth, muted(GRAVEL, scene.muting), 0.6), scene.wetness),
        vec4f(scene.shade, scene.lamp),
    );
}

// The share of a pixel, `span` wide and centred on `x`, that is within `half` of 0.
fn stripe(x: f32, half: f32, span: f32) -> f32 {
    return saturate((min(x + 0.5 * span, half) - max(x - 0.5 * span, -half)) / span);
}

// How many periods' worth of paint there is from 0 to `x`.
fn painted(x: f32) -> f32 {
    return floor(x) * DASH_SHARE + min(fract(x), DASH_SHARE);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let across = in.on_road.x;
    let span = max(fwidth(in.on_road.xy), vec2f(1e-3));
    var wear = vec2f(0.0);
    if IS_FINE {
        wear = textureSample(noise, repeating, in.on_road.xy * vec2f(1.0 / 8.0, 1.0 / 32.0)).rg - 0.5;
    }

    let paved = stripe(across, HALF_WIDTH + 0.02 * wear.g, span.x);
    let bare = stripe(across, HALF_WIDTH + VERGE_WIDTH + 0.3 * wear.r + 0.3 * wear.g, span.x) * saturate(0.8 + 1.5 * wear.g);
    let periods = (in.on_road.y + vec2f(-0.5, 0.5) * span.y) / DASH_PERIOD;
    let dash = (painted(periods.y) - painted(periods.x)) * DASH_PERIOD / span.y;
    let paint = saturate(dash) * stripe(across, LINE_HALF_WIDTH, span.x) * (0.85 + 0.5 * wear.g);

    // Wheels have polished a track down each lane.
    let track = saturate(1.0 - abs(abs(across) - 1.0) * 1.6);
    let asphalt = ASPHALT * (1.0 + 0.3 * wear.r + 0.2 * wear.g + 0.14 * track);
    let cover = max(bare, paved);
    let tarred = paved / max(cover, 1e-3);
    let own = mix(in.earth.rgb, mix(asphalt * (1.0 - 0.55 * in.earth.a), PAINT, saturate(paint)), tarred);

    var key = in.key;
    var gloss = in.sheen;
    let shadows = read_shadows(in.shadow.xyz);
    if IS_FINE {
        // Water stands in the tracks and the hollows, and drops dimple it.
        let puddle = smoothstep(0.0, 0.1, 0.14 * track - wear.r - 0.1) * in.earth.a;
        key = key_at(in.offset);
        gloss = sheen(in.offset, key * (1.0 - shadows.x), in.earth.a * (0.72 + 0.28 * puddle + 0.25 * wear.g));
        if HAS_MIRROR {
            let image = streaked_mirror(in.clip.xy, 0.03 * wear.g, 1.0 - 0.7 * puddle) * smoothstep(0.0, 0.6, in.earth.a);
            gloss = vec4f(gloss.rgb * (1.0 - image.a) + image.rgb, gloss.a);
        }
    }
    let lamp = LAMPLIGHT * in.shade.a * lamplight(in.on_road.zw);
    let lit = own * ((in.shade.rgb + key * (1.0 - shadows.x)) * shadows.y + 1.6 * lamp);
    let glossy = mix(lit, gloss.rgb, gloss.a * tarred * (1.0 - 0.6 * saturate(paint)) * (1.0 - 0.35 * shadows.x));
    // Where a pixel is wider than the margin, the road fades rather than breaks up.
    let fade = saturate(2.0 - span.x / 9.0) * saturate(in.shadow.w);
    // The depth pre-pass leaves nothing under the near road's middle, so that is opaque however wide a pixel is.
    let is_bare_beneath = abs(across) < 0.95 * HALF_WIDTH && length(in.offset.xy) < 80.0;
    return premultiplied(mix(glossy, in.haze.rgb, in.haze.a), select(cover * fade, 1.0, is_bare_beneath));
}

// A rough, wet surface smears its mirror image up and down.
fn streaked_mirror(pixel: vec2f, waver: f32, roughness: f32) -> vec4f {
    const TAPS = 10;
    let jitter = 255.0 * dither(pixel);
    var sum = vec4f(0.0);
    for (var tap = 0; tap < TAPS; tap++) {
        let along = (f32(tap) + 0.5 + jitter) / f32(TAPS) - 0.7;
        sum += read_mirror(pixel, vec2f(waver, 0.09 * roughness * along * abs(along)));
    }
    return sum / f32(TAPS);
}
