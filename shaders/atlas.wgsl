// The atlas, for the passes that draw its pictures.

// The atlas holds sRGB times alpha. It is not an sRGB texture, which is slow to filter in software.
@group(1) @binding(0) var atlas: texture_2d_array<f32>;
@group(1) @binding(1) var trilinear: sampler;
// A row for each slot of the atlas, and these columns. Places are sprite sizes from the anchor.
@group(1) @binding(2) var slots: texture_2d<f32>;

// The first three are the corners of a triangle round the picture: a place, and its way outward.
// The picture's left, bottom, right and top.
override BOUNDS: u32;
// The anchor's uv, the uv that one size spans, and the page.
override MAPPING: u32;
// The least and the greatest uv at which no mip shows a neighbour.
override UV_LIMITS: u32;

// In texels: a page's side, and the clear border round each slot.
override SIDE: f32;
override BLOCK: f32;

fn look_up(slot: u32, column: u32) -> vec4f {
    return textureLoad(slots, vec2u(column, slot), 0);
}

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
    return clamp(log2(mapping.z * SIDE / max(pixels, 1e-3)), 0.0, log2(BLOCK));
}

// What a pass that draws pictures gives its pixels.
struct AtlasVaryings {
    @builtin(position) clip: vec4f,
    // The uv, and the mip.
    @location(0) uv: vec3f,
    // The picture's colour is times `gain`, plus `lift`. Their fourth parts are its opacity and page.
    @location(1) @interpolate(flat, either) gain: vec4f,
    @location(2) @interpolate(flat, either) lift: vec4f,
    @location(3) @interpolate(flat, either) uv_limits: vec4f,
    // Only pixels whose place, dotted with the first two, is between the last two are drawn.
    @location(4) @interpolate(flat, either) band: vec4f,
}

fn shade_from_atlas(in: AtlasVaryings, nudge: f32) -> vec4f {
    let uv = clamp(in.uv.xy, in.uv_limits.xy, in.uv_limits.zw);
    let texel = textureSampleLevel(atlas, trilinear, uv, i32(in.lift.w), in.uv.z);
    let colour = texel.rgb / max(texel.a, 1e-4) * in.gain.rgb + in.lift.rgb;
    let row = dot(in.clip.xy, in.band.xy);
    return premultiplied(colour + nudge, select(0.0, texel.a * in.gain.a, (in.band.z <= row) & (row < in.band.w)));
}
