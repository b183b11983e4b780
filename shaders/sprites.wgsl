// Every standing thing: an instance is a quad, trimmed to its picture, that arrives far to near.
//
// Light and haze are worked out for each vertex, which leaves a pixel one read of the atlas.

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
    // Then the tint. Then 13 bits of slot, 3 of shape, 8 of glow and 8 of sway.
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

// From -1 to 1: gusts that run over the land, and a flutter. Both repeat with the ground's pattern.
fn wind(place: vec2f) -> f32 {
    let at = (scene.origin + place) / GROUND_PERIOD;
    let waves = vec2f(dot(at, vec2f(61.0, 37.0)), dot(at, vec2f(-410.0, 590.0))) + scene.wind * vec2f(7.0, 17.0);
    let swing = abs(fract(waves) - 0.5) * 2.0;
    return dot(swing * swing * (3.0 - 2.0 * swing), vec2f(1.3, 0.7)) - 1.0;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, sprite: Instance) -> Varyings {
    let at = corner(index);
    let shape = (sprite.packed.w >> 13u) & 7u;
    let slot = sprite.packed.w & 0x1FFFu;
    let bounds = slot_bounds(slot);
    let mapping = slot_mapping(slot);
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
        let lean = f32(sprite.packed.w >> 24u) / 1024.0 * wind(anchor.xy);
        world += vec3f(scene.right * lean, 1.0) * (local.y * size);
    }

    let glow = f32((sprite.packed.w >> 16u) & 0xFFu) / 255.0;
    var haze = haze_srgb(sprite.place.xy - scene.eye.xy);
    haze.a *= 1.0 - 0.75 * glow;
    // The beam is low, so it reaches little of a tall thing.
    let lamp = lamplight(sprite.place.xy - scene.eye.xy) / (1.0 + 0.05 * size * size);
    let light = min(scene.light + LAMPLIGHT * lamp, vec3f(1.0));
    let gain = tint.rgb * mix(light, vec3f(1.0), glow) * (1.0 - haze.a);
    return Varyings(
        clip_from_world(world),
        uv_from_local(local, mapping),
        vec4f(gain, opacity),
        vec4f(haze.rgb * haze.a, mapping.w),
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    return tinted(in.uv, in.gain, in.haze);
}
