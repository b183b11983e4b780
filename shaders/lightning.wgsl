// A bolt of lightning beyond the near hills: a jagged strip. The first instance is its trunk, and the rest
// are forks.

override SEGMENTS: f32;
const DISTANCE = 2600.0;
// As shares of that distance.
const HEIGHT = 0.3;
const WANDER = 0.05;

struct Varyings {
    @builtin(position) clip: vec4f,
    // From -1 to 1 across it, and its opacity.
    @location(0) within: vec2f,
}

// How far to the side a path is at a vertex: random offsets, joined by straight lines, at three scales.
fn wander(seed: u32, step: u32) -> f32 {
    var sum = 0.0;
    for (var span = 1u; span <= 16u; span *= 4u) {
        let knot = seed + 1000u * span + step / span;
        sum += (mix(hash(knot).x, hash(knot + 1u).x, f32(step % span) / f32(span)) - 0.5) * pow(f32(span) / 16.0, 0.65);
    }
    return WANDER * sum;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) fork: u32) -> Varyings {
    let seed = u32(50000.0 * (1.0 + scene.toward_lightning.x));
    let first = select(0u, u32(SEGMENTS * (0.1 + 0.4 * hash(seed + fork).y)), fork > 0u);
    let step = max(index >> 1u, first);
    let gone = f32(step - first) / SEGMENTS;
    let own = seed + 77777u * fork;
    let spread = select(0.0, select(-0.22, 0.22, fork % 2u == 0u), fork > 0u);
    let aside = wander(seed, first) + wander(own, step) - wander(own, first) + spread * gone;

    let across = f32(index & 1u) * 2.0 - 1.0;
    let width = max(select(0.0032, 0.0016, fork > 0u), 1.2 / scene.focal_length);
    let side = vec2f(scene.toward_lightning.y, -scene.toward_lightning.x);
    let height = 1.0 - f32(step) / SEGMENTS;
    let way = vec3f(scene.toward_lightning + side * (aside + width * across), HEIGHT * height - 0.02);
    let opacity = saturate(6.0 * (1.0 - height)) * select(1.0, saturate(0.8 - 2.0 * gone), fork > 0u);
    return Varyings(clip_from_world(scene.eye + way * DISTANCE, 0.0), vec2f(across, opacity * saturate(2.0 * scene.flash)));
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let core = 1.0 - abs(in.within.x);
    return premultiplied(vec3f(5.0, 5.0, 7.0), core * core * in.within.y);
}
