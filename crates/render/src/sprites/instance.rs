//! One sprite as the GPU takes it: the twin of `Instance` in `instance.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use safari_sim::{Facing, Projection, Ring, Sprite};

use super::footprint::{InView, SMALLEST};
use crate::atlas::{Finish, Material, Picture};

/// Added to a billboard's shape, it makes one triangle of it.
const TRIANGLE: u8 = 2;
/// The finish takes the bits above the shape's.
const SHAPE_BITS: u32 = 4;

#[derive(Clone, Copy)]
enum Shape {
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
    slot: u16,
    shape_and_finish: u8,
    sway: u8,
}

impl Instance {
    /// Added to the shape of a stored plant that grows as its wood thins out.
    pub(crate) const THICKENS: u8 = 8;
    /// What `instance.wgsl` needs to unpack one.
    pub(crate) const SHADER_CONSTANTS: [(&str, f64); 7] = [
        ("MIRRORED", Shape::Mirrored as u8 as f64),
        ("TRIANGLE", TRIANGLE as f64),
        ("CARD", Shape::Card as u8 as f64),
        ("ROD", Shape::Rod as u8 as f64),
        ("GLOWING", Finish::Glowing as u8 as f64),
        ("GRASSY", Finish::Grassy as u8 as f64),
        ("SWAY_STEPS", Material::SWAY_STEPS as f64),
    ];

    /// A sprite as it is from any view, with the first slot of its picture. `cull.wgsl` finishes it.
    #[inline(always)]
    pub(crate) fn stored(sprite: &Sprite, slot: u16) -> Self {
        let Sprite { place, size, tint, facing, .. } = *sprite;
        let shape_and_finish = u8::from(matches!(facing, Facing::Left)) * Shape::Mirrored as u8;
        let billboard =
            Self { place, size, form: Crop::WHOLE.0, tint, slot, shape_and_finish, sway: 0 };
        match facing {
            Facing::Rod(reach) => {
                billboard.fixed(Shape::Rod, reach.normalize_or_zero(), reach.length())
            }
            Facing::Fixed(bearing) => {
                billboard.fixed(Shape::Card, bearing.ahead().as_vec2().extend(sprite.slope), size)
            }
            _ => billboard,
        }
    }

    /// The same for a plant of a [`Ring`], whose form holds how far it rises.
    pub(crate) fn stored_plant(plant: &Sprite, slot: u16, rise: f32) -> Self {
        let mut instance = Self { form: bytemuck::cast([rise, 0.0]), ..Self::stored(plant, slot) };
        instance.shape_and_finish |= u8::from(Ring::thickens(plant.kind)) * Self::THICKENS;
        instance
    }

    #[inline(always)]
    pub(super) fn new(
        sprite: &Sprite,
        picture: &Picture,
        seen: &InView,
        projection: &Projection,
    ) -> Self {
        let mut instance = Self::stored(sprite, 0);
        let pixels = seen
            .footprint
            .map_or_else(|| instance.fixed_pixels(projection), |footprint| footprint.pixels);
        if seen.footprint.is_some() {
            if pixels < 2.0 * SMALLEST {
                instance.tint[3] = (f32::from(sprite.tint[3]) * (pixels / SMALLEST - 1.0)) as u8;
            }
            instance.shape_and_finish |=
                u8::from(pixels < picture.triangle.cheaper_below) * TRIANGLE;
        }
        instance.shape_and_finish |= (picture.material.finish as u8) << SHAPE_BITS;
        Self { slot: picture.sharpest_slot(pixels), sway: picture.material.sway, ..instance }
    }

    pub(crate) fn is_a_triangle(&self) -> bool {
        self.shape_and_finish & TRIANGLE != 0
    }

    /// A billboard, cut down to a part of itself.
    pub(super) fn cropped(self, crop: Crop) -> Self {
        Self { form: crop.0, shape_and_finish: self.shape_and_finish & !TRIANGLE, ..self }
    }

    /// From a rod's place to its middle, to the same bit as the GPU finds it.
    pub(super) fn half_rod(&self) -> Vec3 {
        let axis = Vec3::from([0, 1, 2].map(|n| f32::from(self.form[n]))) - 32_768.0;
        let half = axis * (self.size / 65_536.0);
        Ring::settled(half.truncate()).extend(half.z)
    }

    /// A billboard made into a card or a rod.
    #[cold]
    fn fixed(self, shape: Shape, axis: Vec3, size: f32) -> Self {
        let [x, y, z] = (axis * 0.5 + 0.5).to_array().map(unorm);
        Self {
            size,
            form: [x, y, z, (self.size * 1000.0 + 0.5) as u16],
            shape_and_finish: shape as u8,
            ..self
        }
    }

    /// The pixels in a card's height, or across a rod's thinner end.
    #[cold]
    fn fixed_pixels(&self, projection: &Projection) -> f32 {
        if self.shape_and_finish != Shape::Rod as u8 {
            return projection.pixels(self.size, self.place);
        }
        let at = |end| projection.pixels(f32::from(self.form[3]) / 1000.0, end);
        at(self.place).min(at(self.place + 2.0 * self.half_rod())).max(1.0)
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
            slot: 0x0A09,
            shape_and_finish: 0xB,
            sway: 0xC,
        };
        let [place, packed]: [[u32; 4]; 2] = bytemuck::cast(instance);
        assert_eq!(place.map(f32::from_bits), [1.0, 2.0, 3.0, 4.0]);
        assert_eq!(packed, [0x0002_0001, 0x0004_0003, 0x0807_0605, 0x0C0B_0A09]);
    }
}
