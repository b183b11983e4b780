// Lights a picture at its corners, as if it were a ball, which leaves a pixel one read of the atlas.

struct Varyings {
    @builtin(position) clip: vec4f,
    // The uv, and the mip.
    @location(0) uv: vec3f,
    // The picture's colour is times `gain`, plus `lift`.
    @location(1) gain: vec3f,
    @location(2) @interpolate(flat, either) lift: vec3f,
    // The opacity and the muting.
    @location(3) @interpolate(flat, either) look: vec2f,
    @location(4) @interpolate(flat, either) uv_limits: vec4f,
    @location(5) @interpolate(flat, either) band: vec4f,
}

fn varyings(quad: Quad, light: Exposure) -> Varyings {
    let bounds = look_up(quad.slot, BOUNDS);
    let outward = clamp((2.0 * quad.local - bounds.xy - bounds.zw) / (bounds.zw - bounds.xy), vec2f(-1.0), vec2f(1.0));
    let facing = dot(vec3f(outward * vec2f(1.0, 0.4), 0.75), light.to_light);
    let sunlit = clamp(0.45 + 0.7 * facing, 0.0, 1.25);
    let glow = select(1.0, 1.0 + light.glow, HAS_HEADROOM);
    return Varyings(
        quad.clip,
        quad.uv,
        muted(light.tint.rgb, light.muting) * (light.shade * glow + light.key * sunlit) * (1.0 - light.haze.a),
        light.haze.rgb * light.haze.a,
        vec2f(light.tint.a, light.muting),
        uv_limits_of(quad.slot),
        quad.band,
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let texel = read_atlas(in.uv, in.uv_limits);
    let colour = muted(linear_from_srgb(texel.rgb), in.look.y) * in.gain + in.lift;
    return premultiplied(colour, select(0.0, texel.a * in.look.x, is_in_band(in.clip.xy, in.band)));
}

