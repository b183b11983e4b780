// The headlamp's beam in mist or rain: one quad round the point that it shines at, which adds its light.

// The quad's half width and half height, in focal lengths.
const SPREAD = vec2f(0.55, 0.3);

struct Varyings {
    @builtin(position) clip: vec4f,
    // From -1 to 1 each way.
    @location(0) within: vec2f,
    @location(1) @interpolate(flat, either) strength: f32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let at = corner(index) * 2.0 - 1.0;
    let side = vec2f(scene.lamp_ahead.y, -scene.lamp_ahead.x);
    let way = vec3f(scene.lamp_ahead + side * at.x * SPREAD.x, scene.rise - 0.1 + at.y * SPREAD.y);
    let murk = 1.0 - exp(-110.0 * (scene.fog + scene.mist * mist_thinning(scene.eye.z)));
    return Varyings(clip_from_world(scene.eye + way, 0.0), at, select(0.24, 0.1, TAKES_LINEAR) * scene.lamp * scene.darkness * murk);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    // The beam is a cone from below the eye, so it is wider the nearer it is.
    let across = in.within.x / (0.7 - 0.3 * in.within.y);
    let inside = saturate(1.0 - across * across - in.within.y * in.within.y);
    return vec4f(mix(LAMPLIGHT, vec3f(1.0), 0.4) * in.strength * inside * inside * inside, 0.0);
}
