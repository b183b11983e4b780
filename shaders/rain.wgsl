// Rain: six vertices make one streak. The drops fall through boxes that repeat over the land, so the rider
// passes through them. Those of the smaller box are near the eye, and those of the larger give depth.

// The two boxes' sides in metres. Each divides the ground's period.
const BOXES = vec2f(8.0, 32.0);
// The metres that a drop falls in the wind's period, which each box's side divides.
const FALL = 288.0;
const THICKNESS = 0.004;

struct Varyings {
    @builtin(position) clip: vec4f,
    // Across the streak and along it, each from -1 to 1.
    @location(0) within: vec2f,
    @location(1) @interpolate(flat, either) colour: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let drop = index / 6u;
    let at = corner((0x312210u >> (4u * (index % 6u))) & 3u) * 2.0 - 1.0;
    let side = select(BOXES.x, BOXES.y, drop % 3u != 0u);
    // Each box's middle is ahead of the eye, where its drops are seen.
    let middle = vec3f(scene.ahead, 0.15) * 0.45 * side;
    let moved = vec3f(scene.origin, scene.elevation) + middle + vec3f(-FALL / 3.0, 0.0, FALL) * scene.phase;
    let within = fract(hash(drop) - moved / side) - 0.5;
    let offset = middle + within * side;

    let slant = vec2f(0.1 + 0.45 * scene.wind, 0.0) - 1.3 * scene.pace * scene.lamp_ahead;
    let along = normalize(vec3f(slant, -1.0)) * (0.16 + 0.011 * side);
    let depth = dot(offset.xy, scene.ahead);
    let width = max(THICKNESS, 0.9 * sqrt(scene.pixel_scale) * depth / scene.focal_length);
    let world = scene.eye + offset + along * at.y + normalize(cross(along, offset)) * width * at.x;

    let fade = saturate(6.0 * (0.5 - max(abs(within.x), max(abs(within.y), abs(within.z))))) * saturate(depth - 0.9);
    let lamp = scene.lamp * lamplight(beam_from_offset(offset.xy)) * saturate(1.5 - abs(offset.z));
    let colour = 1.5 * linear_from_srgb(scene.mist_srgb) + 0.02 + 0.5 * scene.key + 0.8 * LAMPLIGHT * lamp;
    return Varyings(clip_from_world(world, 0.0), at, vec4f(colour, fade * (0.18 + 0.25 * sqrt(THICKNESS / width))));
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let edges = 1.0 - in.within * in.within;
    return premultiplied(in.colour.rgb, in.colour.a * edges.x * edges.y);
}
