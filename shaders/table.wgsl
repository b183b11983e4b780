// What is known of each picture of the atlas. Places are sprite sizes from the anchor.

// A row for each picture, with the columns below. That of one that the atlas doesn't hold is all zeros.
@group(1) @binding(2) var table: texture_2d<f32>;

// The first three are the corners of a triangle round the picture: a place, and its way outward.
// The picture's left, bottom, right and top.
override BOUNDS: u32;
// The anchor's uv among the normals, and the uv that one size spans each way.
override NORMALS: u32;
// The texels in one size, how many smaller slots there are, and the sizes in pixels above which its close-up
// serves and below which its triangle does.
override DETAIL: u32;
// Its finish, its sway, whether it casts a shadow, and the height at which it is widest.
override MATERIAL: u32;
// The first of two columns for each of its slots.
override SLOTS: u32;

// A slot's number is its picture's, and then so many bits that say which of that picture's it is.
override SLOT_BITS: u32;
override CLOSE_UP: u32;
// The clear border round each slot, in texels. Each slot of a picture is so many times smaller than the last.
override BLOCK: f32;

fn look_up(slot: u32, column: u32) -> vec4f {
    return textureLoad(table, vec2u(column, slot >> SLOT_BITS), 0);
}

// The anchor's uv, the uv that one size spans, and the texels that it does.
fn mapping_of(slot: u32) -> vec4f {
    return look_up(slot, SLOTS + 2u * (slot & ((1u << SLOT_BITS) - 1u)));
}

// The least and the greatest uv at which no mip shows a neighbour.
fn uv_limits_of(slot: u32) -> vec4f {
    return look_up(slot, SLOTS + 2u * (slot & ((1u << SLOT_BITS) - 1u)) + 1u);
}

// Which of a picture's slots has mips that suit a sprite of this many pixels.
fn slot_for(detail: vec4f, pixels: f32) -> u32 {
    let halvings = max(bitcast<u32>(detail.x / pixels) >> 23u, 127u) - 127u;
    return min(halvings / u32(log2(BLOCK) + 0.5), u32(detail.y));
}
