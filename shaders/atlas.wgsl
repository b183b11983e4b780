// The atlas, for the passes that draw its pictures.

// The atlas holds sRGB times alpha. It is not an sRGB texture, which is slow to filter in software.
@group(1) @binding(0) var atlas: texture_2d<f32>;
@group(1) @binding(1) var trilinear: sampler;
// For each picture, the normals of its outline blown up like a balloon: right and up, from 0 to 1.
@group(1) @binding(3) var normals: texture_2d<f32>;

// `local` is sprite sizes right of and above the anchor.
fn uv_from_local(local: vec2f, mapping: vec4f) -> vec2f {
    return mapping.xy + local * vec2f(mapping.z, -mapping.z);
}

// Narrows the blend between two mips by a factor of `rate`, so that most pixels read only
// one. Mixing two costs a software rasteriser a quarter more. The last term outweighs any rounding.
fn sharpened_mip(mip: f32, rate: f32) -> f32 {
    return floor(mip) + saturate((fract(mip) - 0.4) * rate + 0.5) + 0.001;
}

// The mip with a texel for each pixel, where one sprite size is this many pixels.
fn mip_at(pixels: f32, mapping: vec4f) -> f32 {
    return clamp(log2(mapping.w / max(pixels, 1e-3)), 0.0, log2(BLOCK));
}

// A corner of a picture, placed on the target.
struct Quad {
    clip: vec4f,
    // The uv, and the mip.
    uv: vec3f,
    // Only pixels whose place, dotted with the first two, is between the last two are drawn.
    band: vec4f,
    slot: u32,
    // Sprite sizes right of and above the anchor.
    local: vec2f,
    // The pixels in one size.
    pixels: f32,
}

// The light on a corner of a picture.
struct Exposure {
    // With the opacity last.
    tint: vec4f,
    shade: vec3f,
    key: vec3f,
    // Toward the key light: to the picture's right, up it, and out of it.
    to_light: vec3f,
    muting: f32,
    haze: vec4f,
    // How many times as bright its brightest parts are, beyond the first. It is 0 unless it glows.
    glow: f32,
}

// Toward the key light, for a picture with these directions to its right and toward the eye. The part that
// is sideways counts for more, so that things have form when the light is behind the rider.
fn light_in_picture(side: vec3f, toward_eye: vec2f) -> vec3f {
    let light = scene.to_light;
    return normalize(vec3f(1.5 * dot(light, side), light.z + 0.12, dot(light.xy, toward_eye) + 0.5 * light.z));
}

fn read_premultiplied(uv: vec3f, limits: vec4f) -> vec4f {
    return textureSampleLevel(atlas, trilinear, clamp(uv.xy, limits.xy, limits.zw), uv.z);
}

// A picture's sRGB, and its opacity.
fn read_atlas(uv: vec3f, limits: vec4f) -> vec4f {
    let texel = read_premultiplied(uv, limits);
    return vec4f(texel.rgb / max(texel.a, 1e-4), texel.a);
}

fn normals_uv(quad: Quad) -> vec2f {
    let mapping = look_up(quad.slot, NORMALS);
    return mapping.xy + quad.local * mapping.zw;
}

fn read_normal(uv: vec2f) -> vec3f {
    let normal = textureSampleLevel(normals, trilinear, uv, 0.0).rg * 2.0 - 1.0;
    return vec3f(normal, sqrt(saturate(1.0 - dot(normal, normal))));
}

fn is_in_band(pixel: vec2f, band: vec4f) -> bool {
    let row = dot(pixel, band.xy);
    return (band.z <= row) & (row < band.w);
}

