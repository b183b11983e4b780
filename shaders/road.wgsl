// The road: an instance is one piece, drawn wider than it is. Each pixel works out how much of it
// is road, paint and verge, so they stay smooth where they are far thinner than a pixel.

override HALF_WIDTH: f32;
// Whether to read the noise, which low quality does without.
override IS_WORN: bool;
const ASPHALT = vec3f(0.25, 0.25, 0.295);
const GRAVEL = vec3f(0.62, 0.59, 0.53);
const PAINT = vec3f(0.93, 0.88, 0.74);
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
    // Across and along.
    @location(0) on_road: vec2f,
    // The place in the headlamp's beam, and how far it has faded with distance.
    @location(1) beam: vec3f,
    @location(2) shadow: vec3f,
    @location(3) haze: vec4f,
    @location(4) @interpolate(flat, either) earth: vec3f,
    // With the headlamp's strength last.
    @location(5) @interpolate(flat, either) light: vec4f,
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
    let offset = place - scene.eye.xy;
    return Varyings(
        clip_from_world(vec3f(place, heights.x + heights.y * across / HALF_WIDTH), PULL),
        on_road,
        vec3f(beam_from_offset(offset), 4.0 - 4.0 * length(offset) / scene.sight),
        shadow_coordinates(offset),
        haze_srgb(offset),
        mix(scene.earth, GRAVEL, 0.6),
        vec4f(scene.light, scene.lamp),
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
    var wear = vec2f(0.0);
    if IS_WORN {
        wear = textureSample(noise, repeating, in.on_road * vec2f(1.0 / 8.0, 1.0 / 32.0)).rg - 0.5;
    }

    let paved = stripe(across, HALF_WIDTH + 0.02 * wear.g, span.x);
    let bare = stripe(across, HALF_WIDTH + VERGE_WIDTH + 0.3 * wear.r + 0.3 * wear.g, span.x) * saturate(0.8 + 1.5 * wear.g);
    let periods = (in.on_road.y + vec2f(-0.5, 0.5) * span.y) / DASH_PERIOD;
    let dash = (painted(periods.y) - painted(periods.x)) * DASH_PERIOD / span.y;
    let paint = saturate(dash) * stripe(across, LINE_HALF_WIDTH, span.x) * (0.85 + 0.5 * wear.g);

    // Wheels have polished a track down each lane.
    let track = saturate(1.0 - abs(abs(across) - 1.0) * 1.6);
    let asphalt = ASPHALT * (1.0 + 0.16 * wear.r + 0.1 * wear.g + 0.07 * track);
    let cover = max(bare, paved);
    let colour = mix(in.earth, mix(asphalt, PAINT, saturate(paint)), paved / max(cover, 1e-3));
    // Where a pixel is wider than the margin, the road fades rather than breaks up.
    let fade = saturate(2.0 - span.x / 9.0) * saturate(in.beam.z);
    let seen = seen_srgb(colour, shadowed(in.light.rgb, in.shadow), in.light.a * lamplight(in.beam.xy), in.haze);
    return premultiplied(seen + dither(in.clip.xy), cover * fade);
}
