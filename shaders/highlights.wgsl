// The scene at a quarter of its size, as what blooms. Its alpha is the open sky near the sun, for the shafts.

// Only lamps, the sun and its glints are this bright.
const THRESHOLD = 1.3;
const BRIGHTEST = 6.0;

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let mean = blurred(source, in.uv);
    let peak = max(mean.r, max(mean.g, mean.b));
    let excess = mean.rgb * clamp(peak - THRESHOLD, 0.0, BRIGHTEST) / max(peak, 1e-4);
    let from_sun = distance_to_sun(in.uv);
    return vec4f(excess, saturate(1.0 - mean.a) / (1.0 + 55.0 * from_sun * from_sun));
}
