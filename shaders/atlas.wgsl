// The atlas, for the passes that draw its pictures.

// The atlas holds sRGB times alpha. It is not an sRGB texture, which is slow to filter in software.
@group(1) @binding(0) var atlas: texture_2d_array<f32>;
@group(1) @binding(1) var trilinear: sampler;
// A row for each slot of the atlas. The first texel is its left, bottom, right and top, in sprite
// sizes from the anchor. The second is the anchor's uv, the uv that one size spans, and the page.
@group(1) @binding(2) var slots: texture_2d<f32>;

// The clear border round each slot, in uv.
override GUTTER: f32;

fn slot_bounds(slot: u32) -> vec4f {
    return textureLoad(slots, vec2u(0u, slot), 0);
}

fn slot_mapping(slot: u32) -> vec4f {
    return textureLoad(slots, vec2u(1u, slot), 0);
}

// `local` is sprite sizes right of and above the anchor.
fn uv_from_local(local: vec2f, mapping: vec4f) -> vec2f {
    return mapping.xy + local * vec2f(mapping.z, -mapping.z);
}

// A picture's colour times `gain`, plus `lift`. Their fourth parts are its opacity and its page.
fn tinted(uv: vec2f, gain: vec4f, lift: vec4f) -> vec4f {
    let texel = textureSample(atlas, trilinear, uv, i32(lift.w));
    return premultiplied(texel.rgb / max(texel.a, 1e-4) * gain.rgb + lift.rgb, texel.a * gain.a);
}

