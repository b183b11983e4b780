// One step of the bloom, down to a texture of half the size or back up from one.

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    return vec4f(blurred(source, in.uv).rgb, 0.0);
}
