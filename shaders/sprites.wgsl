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

// A billboard's shape is the sum of any of the first two.
const MIRRORED = 1u;
const WEDGE = 2u;
const CARD = 4u;
const ROD = 5u;

// Strips of one sprite overlap by this share of the margin, so no crack opens between them in a roll.
const OVERLAP = 1.0 / 64.0;

struct Instance {
    // The place, and then a rod's length or any other's height.
    @location(0) place: vec4f,
    // Two words of form: a crop, a wedge, or an axis and a thickness, as four 16-bit shares.
    // Then the tint. Then 13 bits of slot, 3 of shape, 8 of glow and 8 to spare.
    @location(1) packed: vec4u,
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
    let shape = (sprite.packed.w >> 13u) & 7u;
    let slot = sprite.packed.w & 0x1FFFu;
    let bounds = textureLoad(slots, vec2u(0u, slot), 0);
    let mapping = textureLoad(slots, vec2u(1u, slot), 0);
    let form = vec4f((sprite.packed.xxyy >> vec4u(0u, 16u, 0u, 16u)) & vec4u(0xFFFFu)) / 65535.0;
    let tint = vec4f((sprite.packed.zzzz >> vec4u(0u, 8u, 16u, 24u)) & vec4u(0xFFu)) / 255.0;
    let axis = form.xyz * 2.0 - 1.0;

    var anchor = sprite.place.xyz;
    var size = sprite.place.w;
    var opacity = tint.a;
    var side = vec3f(scene.right * select(1.0, -1.0, (shape & MIRRORED) != 0u), 0.0);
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
        let thickness = form.w * 65.535;
        size = max(thickness, pixel);
        opacity *= thickness / size;
        let across = cross(axis, offset) + vec3f(0.0, 0.0, 1e-6);
        side = normalize(across) * select(1.0, -1.0, across.z < -1e-3);
    }

    // A margin of some pixels holds the soft edge that filtering gives the picture.
    let pixels = select(select(0.5, 1.0, shape == ROD), 8.0, shape == CARD);
    let margin = min(pixels * pixel / size, GUTTER / mapping.z);
    let crop = select(at, mix(form.xy, form.zw, at), shape < CARD);
    var local = mix(bounds.xy - margin, bounds.zw + margin, crop);
    local.y += (at.y * 2.0 - 1.0) * OVERLAP * margin;
    if (shape & WEDGE) != 0u {
        // The last two vertices are both the apex, so the strip's second triangle is empty.
        let wedge = form * 3.0 - 1.0;
        let share = select(vec2f(mix(wedge.x, wedge.y, at.x), 0.0), wedge.zw, at.y > 0.5);
        let outward = select(vec2f(at.x * 3.0 - 1.5, -1.0), vec2f(0.0, 2.0), at.y > 0.5);
        local = mix(bounds.xy, bounds.zw, share) + outward * margin;
    }
    var world = anchor + side * (local.x * size);
    if shape == ROD {
        local.y = 0.5 * (bounds.y + bounds.w);
    } else {
        world.z += local.y * size;
    }

    let glow = f32((sprite.packed.w >> 16u) & 0xFFu) / 255.0;
    var haze = haze_srgb(sprite.place.xy - scene.eye.xy);
    haze.a *= 1.0 - 0.75 * glow;
    let gain = tint.rgb * mix(scene.light, vec3f(1.0), glow) * (1.0 - haze.a);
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
