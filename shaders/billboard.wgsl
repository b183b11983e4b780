// Places a standing thing: a quad, trimmed to its picture. They arrive far to near, four to an instance.

// Whether every sprite is a triangle, which leaves out most of the work.
override ONLY_TRIANGLES: bool = false;

// Strips of one sprite overlap by this many pixels, and their bands then give each pixel to just
// one. Under a roll, edges that merely met would crack, or be blended twice, and so sparkle.
// A multisampled target needs the whole of each such pixel to be covered.
const OVERLAPS = vec2f(1.0 / 16.0, 1.0);

struct Group {
    @location(0) place_0: vec4f, @location(1) packed_0: vec4u,
    @location(2) place_1: vec4f, @location(3) packed_1: vec4u,
    @location(4) place_2: vec4f, @location(5) packed_2: vec4u,
    @location(6) place_3: vec4f, @location(7) packed_3: vec4u,
}

// The sprite that a vertex is of.
fn member(group: Group, vertex: u32) -> Instance {
    let odd = (vertex & 4u) != 0u;
    let late = (vertex & 8u) != 0u;
    return Instance(
        select(select(group.place_0, group.place_1, odd), select(group.place_2, group.place_3, odd), late),
        select(select(group.packed_0, group.packed_1, odd), select(group.packed_2, group.packed_3, odd), late),
    );
}

// A corner of a sprite, with what lighting it needs to know.
struct Billboard {
    quad: Quad,
    anchor: vec3f,
    world: vec3f,
    // The way to its picture's right.
    side: vec3f,
    size: f32,
    // In sRGB, with the opacity last.
    tint: vec4f,
    finish: u32,
    shape: u32,
    // From -1 to 1, how hard the wind is bending it.
    gust: f32,
}

fn billboard(group: Group, index: u32) -> Billboard {
    let sprite = member(group, index);
    let at = corner(index & 3u);
    let shape = select(shape_of(sprite), (shape_of(sprite) & MIRRORED) | TRIANGLE, ONLY_TRIANGLES);
    let slot = slot_of(sprite);
    let is_card = !ONLY_TRIANGLES && shape == CARD;
    let is_rod = !ONLY_TRIANGLES && shape == ROD;
    let is_triangle = ONLY_TRIANGLES || (shape < CARD && (shape & TRIANGLE) != 0u);
    // A triangle's last two vertices are one corner, so its second triangle is empty.
    let outline = look_up(slot, select(BOUNDS, min(index & 3u, 2u), is_triangle));
    let mapping = mapping_of(slot);
    let form = form_of(sprite);
    let tint = vec4f((sprite.packed.zzzz >> vec4u(0u, 8u, 16u, 24u)) & vec4u(0xFFu)) / 255.0;
    let axis = form.xyz * 2.0 - 1.0;

    var anchor = sprite.place.xyz;
    var size = sprite.place.w;
    var opacity = tint.a;
    var side = vec3f(scene.right * select(1.0, -1.0, (shape & MIRRORED) != 0u), 0.0);
    if is_card {
        side = axis;
    }
    if is_rod {
        // Each end runs on a little, so that rods laid end to end leave no crack.
        anchor += axis * (at.y * (size + 0.002) - 0.001);
    }
    let offset = anchor - scene.eye;
    let pixel = max(dot(offset.xy, scene.ahead), scene.near) / scene.focal_length;
    if is_rod {
        // A rod thinner than a pixel is drawn a pixel wide and fainter, so it never breaks up.
        let thickness = form.w * 65.535;
        size = max(thickness, pixel);
        opacity *= thickness / size;
        let across = cross(axis, offset) + vec3f(0.0, 0.0, 1e-6);
        side = normalize(across) * select(1.0, -1.0, across.z < -1e-3);
    }

    // A margin of some pixels holds the soft edge that filtering gives the picture.
    let pixels = select(select(0.5, 1.0, is_rod), 8.0, is_card);
    let margin = min(pixels * pixel / size, select(1.0, BLOCK / mapping.w, is_card || is_rod));
    let crop = select(at, mix(form.xy, form.zw, at), shape < CARD);
    var local = mix(outline.xy - margin, outline.zw + margin, crop);
    let is_cut = vec2(!is_triangle && shape < CARD) & ((sprite.packed.xy >> vec2u(16u)) != vec2u(0u, 0xFFFFu));
    local.y += select(-f32(is_cut.x), f32(is_cut.y), at.y > 0.5) * select(OVERLAPS.x, OVERLAPS.y, HAS_HEADROOM) * pixel / size;
    let rows = (view_from_world(anchor).y + mix(vec2f(outline.y - margin), vec2f(outline.w + margin), form.yw) * size) / pixel;
    let band = select(vec2f(-1e9, 1e9), rows - dot(scene.half_size, scene.roll.yx), is_cut);
    if is_triangle {
        local = outline.xy + outline.zw * margin;
    }
    var world = anchor + side * (local.x * size);
    let gust = gusts(anchor.xy);
    if is_rod {
        local.y = 0.5 * (outline.y + outline.w);
    } else {
        // The wind is from the west. A gale holds a plant over, as well as shaking it.
        let bend = dot(gust, vec2f(0.65, 0.35)) * (0.4 + 2.2 * scene.wind) + 3.0 * scene.wind * scene.wind * scene.right.x;
        let lean = f32(sprite.packed.w >> 24u) / SWAY_STEPS * bend;
        world += vec3f(scene.right * lean, 1.0) * (local.y * size);
    }

    // A card narrows as it turns. The smaller a sprite is, the less a quick change of mip shows.
    let depth = max(dot(world.xy - scene.eye.xy, scene.ahead), scene.near);
    let narrowing = select(1.0, saturate(abs(cross(side, offset).z) / depth), is_card);
    let on_screen = size * scene.focal_length / depth;
    let mip = sharpened_mip(mip_at(on_screen * narrowing, mapping), max(select(6.0, 2.0, HAS_HEADROOM), 64.0 / on_screen));
    // A slope just in front of a sprite must not cut off its feet.
    let pull = 0.015 + select(0.25 * size, 0.1, is_card || is_rod) / (pixel * scene.focal_length);
    let uv = vec3f(uv_from_local(local, mapping), mip);
    let quad = Quad(clip_from_world(world, pull), uv, vec4f(-scene.roll.yx, band), slot, local, on_screen);
    let finish = (sprite.packed.w >> 20u) & 0xFu;
    return Billboard(quad, sprite.place.xyz, world, side, size, vec4f(tint.rgb, opacity), finish, shape, gust.x);
}

