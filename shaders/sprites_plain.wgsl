// Sprites on a plain background, in their own colours. Only the night dims them.

const NIGHT_SRGB = vec3f(0.4, 0.47, 0.65);

struct Varyings {
    @builtin(position) clip: vec4f,
    // The uv, and the mip.
    @location(0) uv: vec3f,
    // With the opacity last.
    @location(2) @interpolate(flat, either) tint_srgb: vec4f,
    @location(3) @interpolate(flat, either) uv_limits: vec4f,
    @location(1) @interpolate(flat, either) band: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, group: Group) -> Varyings {
    let sprite = billboard(group, index);
    let light = mix(vec3f(1.0), NIGHT_SRGB, select(scene.darkness, 0.0, sprite.finish == GLOWING));
    let quad = sprite.quad;
    return Varyings(quad.clip, quad.uv, sprite.tint * vec4f(light, 1.0), uv_limits_of(quad.slot), quad.band);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let shows = f32(ONLY_TRIANGLES || is_in_band(in.clip.xy, in.band));
    if TAKES_LINEAR {
        let texel = read_atlas(in.uv, in.uv_limits) * in.tint_srgb;
        return premultiplied_from_srgb(texel.rgb, texel.a * shows);
    }
    // The atlas already holds what such a target takes.
    return read_premultiplied(in.uv, in.uv_limits) * vec4f(in.tint_srgb.rgb, 1.0) * (in.tint_srgb.a * shows);
}
