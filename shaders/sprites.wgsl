// Every standing thing: an instance is a quad, trimmed to its picture, that arrives far to near.
//
// Light and haze are worked out for each vertex, which leaves a pixel one read of the atlas.

// The atlas holds sRGB times alpha. It is not an sRGB texture, which is slow to filter in software.
@group(1) @binding(0) var atlas: texture_2d_array<f32>;
@group(1) @binding(1) var trilinear: sampler;
// A row for each slot of the atlas. The first texel is its left, bottom, right and top, in sprite
// sizes from the anchor. The second is the anchor's uv, the uv that one size spans, and the page.
@group(1) @binding(2) var slots: texture_2d<f32>;

// The clear border round each slot, in uv.
override GUTTER: f32;

const AS_DRAWN = 0u;
const MIRRORED = 1u;
const CARD = 2u;
const ROD = 3u;

struct Instance {
    @location(0) place: vec3f,
    // A rod's length, or any other's height.
    @location(1) size: f32,
    // The unit vector along a card or a rod in 32,767ths, and then the slot.
    @location(2) axis_and_slot: vec4i,
    @location(3) tint: vec4f,
    // The shape, its glow in 255ths, a rod's thickness in centimetres, and a spare.
    @location(4) style: vec4u,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    // What multiplies the picture's colour, and its opacity.
    @location(1) @interpolate(flat, either) gain: vec4f,
    // What the haze adds, and the page.
    @location(2) @interpolate(flat, either) haze: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, sprite: Instance) -> Varyings {
    let at = corner(index);
    let shape = sprite.style.x;
    let bounds = textureLoad(slots, vec2i(0, sprite.axis_and_slot.w), 0);
    let mapping = textureLoad(slots, vec2i(1, sprite.axis_and_slot.w), 0);
    let axis = vec3f(sprite.axis_and_slot.xyz) / 32767.0;

    var anchor = sprite.place;
    var size = sprite.size;
    var opacity = sprite.tint.a;
    var side = vec3f(scene.right * select(1.0, -1.0, shape == MIRRORED), 0.0);
    if shape == CARD {
        side = axis;
    }
    if shape == ROD {
        // Each end runs on a little, so that rods laid end to end leave no crack.
        anchor += axis * (at.y * (size + 0.002) - 0.001);
    }
    let offset = anchor - scene.eye;
    let pixel = max(dot(offset.xy, scene.ahead), scene.near) / scene.focal_length;
    if shape == ROD {
        // A rod thinner than a pixel is drawn a pixel wide and fainter, so it never breaks up.
        let thickness = f32(sprite.style.z) / 100.0;
        size = max(thickness, pixel);
        opacity *= thickness / size;
        let across = cross(axis, offset) + vec3f(0.0, 0.0, 1e-6);
        side = normalize(across) * select(1.0, -1.0, across.z < -1e-3);
    }

    // A margin of one pixel holds the soft edge that filtering gives the picture.
    let margin = min(pixel / size * select(1.0, 8.0, shape == CARD), GUTTER / mapping.z);
    var local = mix(bounds.xy - margin, bounds.zw + margin, at);
    var world = anchor + side * (local.x * size);
    if shape == ROD {
        local.y = 0.5 * (bounds.y + bounds.w);
    } else {
        world.z += local.y * size;
    }

    let glow = f32(sprite.style.y) / 255.0;
    var haze = haze_srgb(sprite.place.xy - scene.eye.xy);
    haze.a *= 1.0 - 0.75 * glow;
    let gain = sprite.tint.rgb * mix(scene.light, vec3f(1.0), glow) * (1.0 - haze.a);
    return Varyings(
        clip_from_world(world),
        mapping.xy + local * vec2f(mapping.z, -mapping.z),
        vec4f(gain, opacity),
        vec4f(haze.rgb * haze.a, mapping.w),
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let texel = textureSample(atlas, trilinear, in.uv, i32(in.haze.w));
    let own = texel.rgb / max(texel.a, 1e-4);
    return premultiplied(own * in.gain.rgb + in.haze.rgb, texel.a * in.gain.a);
}
