// One sprite, in 32 bytes.

// A billboard's shape is the sum of any of the first two.
override MIRRORED: u32;
override TRIANGLE: u32;
override CARD: u32;
override ROD: u32;
// The steps of sway in a sprite's height.
override SWAY_STEPS: f32;
// Two of the ways that a sprite is lit.
override GLOWING: u32;
override GRASSY: u32;

struct Instance {
    // The place, and then a rod's length or any other's height.
    place: vec4f,
    // Two words of form: a crop, or an axis and a thickness, as four 16-bit shares.
    // Then the tint. Then 16 bits of slot, 4 of shape, 4 of finish and 8 of sway.
    packed: vec4u,
}

fn slot_of(sprite: Instance) -> u32 {
    return sprite.packed.w & 0xFFFFu;
}

fn shape_of(sprite: Instance) -> u32 {
    return (sprite.packed.w >> 16u) & 7u;
}

fn form_of(sprite: Instance) -> vec4f {
    return vec4f((sprite.packed.xxyy >> vec4u(0u, 16u, 0u, 16u)) & vec4u(0xFFFFu)) / 65535.0;
}
