// Shadows: each caster is three quads on the shadow map. Its picture, blurred and laid away from the key light,
// hides that light, in the red channel. A picture has no depth, so under a high sun a tree's crown also casts
// a disc. A pool at its foot hides some of the sky's light, in the green. The numbers are set by eye.

// The most texels that a shadow has for one height, which is what makes it soft.
const SHARPEST = 96.0;
// A crown's disc as a share of the picture's width. A plant smaller than `TREE` has none.
const CROWN = 0.85;
const TREE = 3.0;
// A pool's width as a share of the picture's, its depth as a share of that, and its opacity.
const POOL = vec3f(0.95, 0.55, 0.5);

struct Caster {
    @location(0) place: vec4f,
    @location(1) packed: vec4u,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    // The uv of the picture or of a crown's leaves, and then the place in radii from the middle.
    @location(0) at: vec4f,
    // The opacities of the picture, the crown and the pool, of which two are 0, and then the mip.
    @location(1) @interpolate(flat, either) look: vec4f,
}

// The depth in texels of a patch of shade with these two sides, and how far it has faded in.
fn seen(centre: vec2f, across: vec2f, along: vec2f) -> vec2f {
    let depth = dot(centre - scene.eye.xy, scene.ahead);
    let w = max(depth, 0.0) + scene.shadow_map.x;
    let texels = scene.shadow_limits.x / (w * w) * length(vec2f(dot(across, scene.ahead), dot(along, scene.ahead)));
    // None may reach the map's far edge, which all the ground beyond it reads.
    let farthest = depth + 0.5 * (length(across) + length(along));
    return vec2f(texels, saturate(min(texels - 1.0, 5.0 * (0.97 - farthest / scene.shadow_limits.y))));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, caster: Caster) -> Varyings {
    let sprite = Instance(caster.place, caster.packed);
    let part = vec3u(index >> 2u) == vec3u(0u, 1u, 2u);
    let bounds = look_up(slot_of(sprite), BOUNDS);
    let material = look_up(slot_of(sprite), MATERIAL);
    let size = sprite.place.w;
    let width = bounds.z - bounds.x;
    let reach = scene.shadow_cast.xy * size;

    // A billboard is square to the light for its shadow, and to the eye for its pool.
    let square = select(scene.right, normalize(vec2f(reach.y, -reach.x)), part.x);
    let facing = select(square, -square, (shape_of(sprite) & MIRRORED) != 0u);
    var right = size * select(facing, form_of(sprite).xy * 2.0 - 1.0, shape_of(sprite) == CARD);
    var up = reach;
    var anchor = sprite.place.xy;
    var opacity = scene.shadow_cast.z;
    if part.y {
        anchor += reach * material.w;
        right = vec2f(0.5 * CROWN * size * width, 0.0);
        up = right.yx;
        opacity = select(0.0, scene.shadow_cast.w, material.y > 0.0 && size >= TREE);
    } else if part.z {
        anchor += right * 0.5 * (bounds.x + bounds.z);
        right *= 0.5 * POOL.x * width;
        up = vec2f(-right.y, right.x) * POOL.y;
        opacity = select(0.0, POOL.z, size < scene.shadow_limits.z);
    }
    let shown = seen(anchor + up * select(0.0, 0.5, part.x), right * select(2.0, width, part.x), up * select(2.0, 1.0, part.x));
    opacity *= shown.y * f32(sprite.packed.z >> 24u) / 255.0;

    let texels = clamp(shown.x, 2.0, SHARPEST);
    let mapping = mapping_of(slot_of(sprite) + slot_for(look_up(slot_of(sprite), DETAIL), texels));
    let mip = sharpened_mip(mip_at(texels, mapping), 4.0);
    let margin = BLOCK / mapping.w * min(exp2(mip - 2.5), 1.0);
    let radii = corner(index & 3u) * 2.0 - 1.0;
    let local = select(radii, mix(bounds.xy - margin, bounds.zw + margin, corner(index & 3u)), part.x);
    let place = anchor + right * local.x + up * local.y;
    let map = map_from_offset(place - scene.eye.xy);
    let uv = select((scene.origin + place) * (16.0 / GROUND_PERIOD), uv_from_local(local, mapping), part.x);
    return Varyings(
        select(vec4f(0.0, 0.0, -1.0, 1.0), vec4f(map.xy, 0.0, map.z), opacity > 0.0),
        vec4f(uv, radii),
        vec4f(select(vec3f(0.0), vec3f(opacity), part), mip),
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let picture = textureSampleLevel(atlas, trilinear, in.at.xy, in.look.w).a;
    let within = 1.0 - dot(in.at.zw, in.at.zw);
    let oval = smoothstep(0.0, 0.9, within);
    let leaves = textureSampleLevel(noise, repeating, in.at.xy, 0.0).r;
    let crown = edge(min(0.62, within) * 0.8 + leaves - 0.8, 0.06) * saturate(8.0 * oval);
    return vec4f(dot(vec2f(picture, crown), in.look.xy), oval * in.look.z, 0.0, 0.0);
}
