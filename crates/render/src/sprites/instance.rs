//! One sprite as the GPU takes it: the twin of `Instance` in `sprites.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use safari_sim::{Camera, Facing, Sprite};

use crate::atlas::Picture;
use crate::lens::Lens;

/// A billboard fades out as its size falls from twice this many pixels to this many.
pub(super) const SMALLEST: f32 = 0.4;

#[derive(Clone, Copy)]
enum Shape {
    AsDrawn,
    Mirrored,
    Card,
    Rod,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct Instance {
    place: Vec3,
    size: f32,
    axis: [i16; 3],
    slot: u16,
    tint: [u8; 4],
    shape: u8,
    glow: u8,
    thickness: u8,
    spare: u8,
}

const _: () = assert!(size_of::<Instance>() == 32);

impl Instance {
    pub(crate) const ATTRIBUTES: [wgpu::VertexAttribute; 5] = wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Float32, 2 => Sint16x4, 3 => Unorm8x4, 4 => Uint8x4
    ];

    pub(super) fn new(sprite: &Sprite, picture: &Picture, lens: &Lens) -> Self {
        let pixels_at = |place: Vec3| {
            sprite.size * lens.focal_length / lens.view_from_world(place).z.max(Camera::NEAR)
        };
        let pixels = pixels_at(sprite.place);
        let mut instance = Self {
            place: sprite.place,
            size: sprite.size,
            slot: picture.slot(pixels),
            tint: sprite.tint,
            glow: if picture.glows { u8::MAX } else { 0 },
            ..Self::zeroed()
        };
        match sprite.facing {
            Facing::Fixed(bearing) => {
                instance.turn(Shape::Card, bearing.ahead().as_vec2().extend(0.0));
            }
            Facing::Rod(reach) => {
                instance.turn(Shape::Rod, reach.normalize_or_zero());
                instance.size = reach.length();
                instance.thickness = (sprite.size * 100.0).round() as u8;
                instance.slot = picture.slot(pixels.min(pixels_at(sprite.place + reach)).max(1.0));
            }
            facing => {
                let mirrored = matches!(facing, Facing::Left);
                instance.shape = if mirrored { Shape::Mirrored } else { Shape::AsDrawn } as u8;
                if pixels < 2.0 * SMALLEST {
                    instance.tint[3] =
                        (f32::from(sprite.tint[3]) * (pixels / SMALLEST - 1.0)) as u8;
                }
            }
        }
        instance
    }

    fn turn(&mut self, shape: Shape, axis: Vec3) {
        self.shape = shape as u8;
        self.axis = axis.to_array().map(|part| (part * f32::from(i16::MAX)).round() as i16);
    }
}
