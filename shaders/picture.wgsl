// Lights a picture pixel by pixel: a warm side and a cool one from its normals, and a rim where its own
// outline, shifted toward the light, is clear. It needs nothing but the picture, so any art gets it.

// The rim's width: its least and its most in pixels of a picture 600 high, and its share of a sprite's size.
const RIM = vec3f(0.8, 2.6, 0.012);

struct Varyings {
    @builtin(position) clip: vec4f,
    // The uv, and the mip.
    @location(0) uv: vec3f,
    @location(1) normals_uv: vec2f,
    @location(2) @interpolate(perspective, centroid) shade: vec3f,
    @location(3) @interpolate(perspective, centroid) key: vec3f,
    @location(4) @interpolate(perspective, centroid) haze: vec4f,
    @location(5) @interpolate(flat, either) tint: vec4f,
    @location(6) @interpolate(flat, either) uv_limits: vec4f,
    @location(7) @interpolate(flat, either) band: vec4f,
    @location(8) @interpolate(flat, either) to_light: vec3f,
    // The rim's offset in uv, and its strength.
    @location(9) @interpolate(flat, either) rim: vec3f,
    // The muting and the glow.
    @location(10) @interpolate(flat, either) material: vec2f,
}

fn varyings(quad: Quad, light: Exposure) -> Varyings {
    let pixels = quad.pixels / scene.pixel_scale;
    let width = clamp(RIM.z * pixels, RIM.x, RIM.y) / pixels;
    let way = normalize(light.to_light.xy + vec2f(0.0, 0.15)) * vec2f(1.0, -1.0);
    let behind = smoothstep(-0.45, 0.6, -light.to_light.z);
    let strength = behind * mix(0.25, 1.0, scene.lowness) * smoothstep(3.0, 45.0, pixels);
    return Varyings(
        quad.clip,
        quad.uv,
        normals_uv(quad),
        light.shade,
        light.key,
        light.haze,
        light.tint,
        uv_limits_of(quad.slot),
        quad.band,
        light.to_light,
        vec3f(way * width * mapping_of(quad.slot).z, strength),
        vec2f(light.muting, light.glow),
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let texel = read_atlas(in.uv, in.uv_limits);
    let opacity = select(0.0, texel.a * in.tint.a, is_in_band(in.clip.xy, in.band));
    let own = muted(linear_from_srgb(texel.rgb) * in.tint.rgb, in.material.x);

    // The artist's lighter strokes catch the light first, so the edge of the shade follows the drawing.
    let normal = read_normal(in.normals_uv);
    let facing = dot(normal, in.to_light) + 0.7 * (dot(texel.rgb, LUMINANCE) - 0.45);
    let sunlit = 0.62 * smoothstep(0.08, 0.3, facing) + 0.45 * smoothstep(-0.45, 0.95, facing);
    let beyond = read_atlas(in.uv + vec3f(in.rim.xy, 0.0), in.uv_limits).a;
    let rim = in.rim.z * saturate(texel.a - beyond) * smoothstep(-0.5, 0.4, dot(normal.xy, normalize(in.rim.xy) * vec2f(1.0, -1.0)));

    let peak = max(own.r, max(own.g, own.b)) * opacity;
    let glow = 1.0 + in.material.y * peak * peak;
    let lit = own * (in.shade * glow + in.key * sunlit) + in.key * rim * (0.3 + own);
    return premultiplied(mix(lit, in.haze.rgb, in.haze.a), opacity);
}

