//! One sprite as the GPU takes it: the twin of `Instance` in `sprites.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use safari_sim::{Facing, Projection, Sprite};

use super::footprint::{Footprint, InView, SMALLEST};
use crate::atlas::{Finish, Material, Picture};

/// The shape takes the bits above the slot's.
const SLOT_BITS: u32 = 13;
pub(crate) const MAX_SLOTS: u64 = 1 << SLOT_BITS;

/// Added to a billboard's shape, it makes one triangle of it.
const TRIANGLE: u16 = 2;

#[derive(Clone, Copy)]
enum Shape {
    AsDrawn = 0,
    Mirrored = 1,
    Card = 4,
    Rod = 5,
}

/// The part of a billboard to draw: its left, bottom, right and top as drawn, in 65,535ths.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crop([u16; 4]);

impl Crop {
    const WHOLE: Self = Self([0, 0, u16::MAX, u16::MAX]);

    /// From shares of the billboard, measured from its top left on screen.
    pub(super) fn new(top_left: Vec2, bottom_right: Vec2, mirrored: bool) -> Self {
        let (left, right) = (top_left.x, bottom_right.x);
        let (left, right) = if mirrored { (1.0 - right, 1.0 - left) } else { (left, right) };
        Self([left, 1.0 - bottom_right.y, right, 1.0 - top_left.y].map(unorm))
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct Instance {
    place: Vec3,
    size: f32,
    /// A billboard's crop. For a card or a rod, its axis and then its thickness in millimetres.
    form: [u16; 4],
    tint: [u8; 4],
    shape_and_slot: u16,
    finish: u8,
    sway: u8,
}

impl Instance {
    /// What `sprites.wgsl` needs to unpack one.
    pub(crate) const SHADER_CONSTANTS: [(&str, f64); 8] = [
        ("SLOT_BITS", SLOT_BITS as f64),
        ("MIRRORED", Shape::Mirrored as u8 as f64),
        ("TRIANGLE", TRIANGLE as f64),
        ("CARD", Shape::Card as u8 as f64),
        ("ROD", Shape::Rod as u8 as f64),
        ("GLOWING", Finish::Glowing as u8 as f64),
        ("GRASSY", Finish::Grassy as u8 as f64),
        ("SWAY_STEPS", Material::SWAY_STEPS as f64),
    ];

    #[inline(always)]
    pub(super) fn new(
        sprite: &Sprite,
        picture: &Picture,
        seen: &InView,
        projection: &Projection,
    ) -> Self {
        let Some(Footprint { pixels, mirrored, .. }) = seen.footprint else {
            return Self::fixed(sprite, picture, projection);
        };
        let shape = if mirrored { Shape::Mirrored } else { Shape::AsDrawn };
        let mut instance = Self::of(sprite, picture, shape, pixels);
        if pixels < 2.0 * SMALLEST {
            instance.tint[3] = (f32::from(sprite.tint[3]) * (pixels / SMALLEST - 1.0)) as u8;
        }
        instance.shape_and_slot |=
            u16::from(pixels < picture.triangle.cheaper_below) * (TRIANGLE << SLOT_BITS);
        instance
    }

    /// A billboard, cut down to a part of itself.
    pub(super) fn cropped(self, crop: Crop) -> Self {
        Self {
            form: crop.0,
            shape_and_slot: self.shape_and_slot & !(TRIANGLE << SLOT_BITS),
            ..self
        }
    }

    #[inline(always)]
    fn of(sprite: &Sprite, picture: &Picture, shape: Shape, pixels: f32) -> Self {
        Self {
            place: sprite.place,
            size: sprite.size,
            form: Crop::WHOLE.0,
            tint: sprite.tint,
            shape_and_slot: (shape as u16) << SLOT_BITS | picture.sharpest_slot(pixels),
            finish: picture.material.finish as u8,
            sway: picture.material.sway,
        }
    }

    /// A card or a rod.
    #[cold]
    fn fixed(sprite: &Sprite, picture: &Picture, projection: &Projection) -> Self {
        let pixels_at = |place| projection.pixels(sprite.size, place);
        let (shape, axis, size, pixels) = match sprite.facing {
            Facing::Rod(reach) => {
                let pixels = pixels_at(sprite.place).min(pixels_at(sprite.place + reach)).max(1.0);
                (Shape::Rod, reach.normalize_or_zero(), reach.length(), pixels)
            }
            Facing::Fixed(bearing) => (
                Shape::Card,
                bearing.ahead().as_vec2().extend(sprite.slope),
                sprite.size,
                pixels_at(sprite.place),
            ),
            _ => (Shape::Card, projection.right.extend(0.0), sprite.size, pixels_at(sprite.place)),
        };
        let [x, y, z] = (axis * 0.5 + 0.5).to_array().map(unorm);
        let form = [x, y, z, (sprite.size * 1000.0 + 0.5) as u16];
        Self { size, form, ..Self::of(sprite, picture, shape, pixels) }
    }
}

fn unorm(share: f32) -> u16 {
    (share * f32::from(u16::MAX) + 0.5) as u16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_field_is_in_the_word_that_the_shader_unpacks_it_from() {
        let instance = Instance {
            place: Vec3::new(1.0, 2.0, 3.0),
            size: 4.0,
            form: [1, 2, 3, 4],
            tint: [5, 6, 7, 8],
            shape_and_slot: 0x0A09,
            finish: 0xB,
            sway: 0xC,
        };
        let [place, packed]: [[u32; 4]; 2] = bytemuck::cast(instance);
        assert_eq!(place.map(f32::from_bits), [1.0, 2.0, 3.0, 4.0]);
        assert_eq!(packed, [0x0002_0001, 0x0004_0003, 0x0807_0605, 0x0C0B_0A09]);
    }
}
