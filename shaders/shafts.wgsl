// Shafts of sun: how much open sky there is along the line from each pixel to the sun.

const TAPS = 40;

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    if scene.shafts == 0.0 {
        return vec4f(0.0);
    }
    // The sky that counts is near the sun, so the taps stay within this many focal lengths of it.
    let from_sun = distance_to_sun(in.uv);
    let reach = (in.uv - sun_uv()) * min(1.0, 0.42 / max(from_sun, 1e-4));
    let jitter = 255.0 * dither(in.clip.xy);
    var sum = 0.0;
    for (var tap = 0; tap < TAPS; tap++) {
        sum += textureSampleLevel(source, clamped, sun_uv() + reach * (f32(tap) + 0.5 + jitter) / f32(TAPS), 0.0).a;
    }
    // Light is scattered unevenly round the sun, which parts it into rays.
    let round = normalize((in.uv - sun_uv()) * scene.half_size + 1e-3);
    let level = vec2f(dot(round, scene.roll * vec2f(1.0, -1.0)), dot(round, scene.roll.yx));
    let rays = textureSampleLevel(noise, repeating, 0.13 * level + scene.drift, 0.0).r;
    let parted = mix(1.0, 2.0 * smoothstep(0.25, 0.75, rays), 0.6 * smoothstep(0.05, 0.3, from_sun));
    return vec4f(parted * sum / f32(TAPS) / (1.0 + 5.0 * from_sun * from_sun));
}
