// The road: an instance is one piece, drawn wider than it is. Each pixel works out how much of it
// is road, paint and verge, so they stay smooth where they are far thinner than a pixel.

override HALF_WIDTH: f32;
const ASPHALT = vec3f(0.25, 0.25, 0.295);
const PAINT = vec3f(0.93, 0.88, 0.74);
const VERGE_WIDTH = 0.3;
const LINE_HALF_WIDTH = 0.045;
const DASH_PERIOD = 8.0;
const DASH_SHARE = 0.375;

struct Piece {
    // Each for the first end and then the second.
    @location(0) centres: vec4f,
    @location(1) edges: vec4f,
    @location(2) distance: f32,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    // Across and along.
    @location(0) on_road: vec2f,
    @location(1) offset: vec2f,
    // With the limit of sight last.
    @location(2) @interpolate(flat, either) earth: vec4f,
    @location(3) @interpolate(flat, either) haze: vec4f,
    @location(4) @interpolate(flat, either) glare: vec4f,
    @location(5) @interpolate(flat, either) light: vec4f,
    @location(6) @interpolate(flat, either) ways: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, piece: Piece) -> Varyings {
    let at = corner(index);
    let centre = select(piece.centres.xy, piece.centres.zw, at.y > 0.5);
    let edge = select(piece.edges.xy, piece.edges.zw, at.y > 0.5);
    // A pixel covers more ground the further off it is, and the margin must hold half of one.
    let margin = min(0.6 + 0.03 * distance(centre, scene.eye.xy), 7.0);
    let across = (at.x * 2.0 - 1.0) * (HALF_WIDTH + margin);
    let place = centre + edge * (across / HALF_WIDTH);
    let along = dot(place - piece.centres.xy, normalize(piece.centres.zw - piece.centres.xy));
    let on_road = vec2f(across, piece.distance + along);
    let air = air();
    return Varyings(
        clip_from_world(vec3f(place, 0.0)),
        on_road,
        place - scene.eye.xy,
        vec4f(scene.earth, scene.sight),
        air.haze, air.glare, air.light, air.ways,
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
    let span = max(fwidth(in.on_road), vec2f(1e-3));
    let wear = textureSample(noise, repeating, in.on_road * vec2f(1.0 / 8.0, 1.0 / 32.0)).rg - 0.5;

    let paved = stripe(across, HALF_WIDTH + 0.1 * wear.g, span.x);
    let bare = stripe(across, HALF_WIDTH + VERGE_WIDTH + 0.3 * wear.r + 0.15 * wear.g, span.x);
    let periods = (in.on_road.y + vec2f(-0.5, 0.5) * span.y) / DASH_PERIOD;
    let dash = (painted(periods.y) - painted(periods.x)) * DASH_PERIOD / span.y;
    let paint = saturate(dash) * stripe(across, LINE_HALF_WIDTH, span.x) * (0.85 + 0.5 * wear.g);

    // Wheels have polished a track down each lane.
    let track = saturate(1.0 - abs(abs(across) - 1.0) * 1.6);
    let asphalt = ASPHALT * (1.0 + 0.16 * wear.r + 0.1 * wear.g + 0.07 * track);
    let cover = max(bare, paved);
    let colour = mix(in.earth.rgb, mix(asphalt, PAINT, saturate(paint)), paved / max(cover, 1e-3));
    // Where a pixel is wider than the margin, the road fades rather than breaks up.
    let fade = saturate(2.0 - span.x / 9.0) * saturate(4.0 - 4.0 * length(in.offset) / in.earth.a);
    let air = Air(in.haze, in.glare, in.light, in.ways);
    return premultiplied(seen_srgb(air, colour, in.offset) + dither(in.clip.xy), cover * fade);
}
