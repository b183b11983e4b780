//! The table that tells shaders of each picture: the twin of `table.wgsl`, which says what each column holds.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4};

use crate::atlas::normals::Normals;
use crate::atlas::{AtlasCache, BLOCK, Picture, Slot};

/// A picture's row. It is all zeros for one that the atlas doesn't hold.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Row {
    triangle: [Vec4; 3],
    bounds: Vec4,
    normals: Vec4,
    detail: Vec4,
    material: Vec4,
    /// Each one's mapping and limits.
    slots: [[Vec4; 2]; Picture::CLOSE_UP as usize + 1],
}

pub(super) const COLUMNS: u32 = (size_of::<Row>() / size_of::<Vec4>()) as u32;

const fn column(offset: usize) -> f64 {
    (offset / size_of::<Vec4>()) as f64
}

/// The `override` constants of `table.wgsl`.
pub(super) const CONSTANTS: [(&str, f64); 8] = [
    ("BLOCK", BLOCK as f64),
    ("SLOT_BITS", Picture::SLOT_BITS as f64),
    ("CLOSE_UP", Picture::CLOSE_UP as f64),
    ("BOUNDS", column(offset_of!(Row, bounds))),
    ("NORMALS", column(offset_of!(Row, normals))),
    ("DETAIL", column(offset_of!(Row, detail))),
    ("MATERIAL", column(offset_of!(Row, material))),
    ("SLOTS", column(offset_of!(Row, slots))),
];

/// The squares of normals in a row of their texture.
pub(super) const SQUARES: usize = 64;

/// The columns and rows of the normals' texture, for so many pictures.
pub(super) fn squares(pictures: usize) -> [usize; 2] {
    [pictures.clamp(1, SQUARES), pictures.div_ceil(SQUARES).max(1)]
}

impl Row {
    pub(super) fn new(cache: &AtlasCache, number: usize) -> Self {
        let pictures = &cache.pose_table.pictures;
        let Some(picture) = &pictures[number] else { return Self::zeroed() };
        let ([top_left, bottom_right], material) = (picture.as_drawn, picture.material);
        let mut row = Self {
            triangle: picture.triangle.corners.map(|corner| (corner.at, corner.outward).into()),
            bounds: Vec4::new(top_left.x, -bottom_right.y, bottom_right.x, -top_left.y),
            normals: normals_mapping(picture, number, pictures.len()),
            detail: Vec4::new(
                picture.texels_per_size,
                picture.smaller_slots.into(),
                picture.close_up_from,
                picture.triangle.cheaper_below,
            ),
            material: Vec4::new(
                (material.finish as u8).into(),
                material.sway.into(),
                material.casts_shadow.into(),
                picture.widest_at,
            ),
            ..Self::zeroed()
        };
        for (index, slot) in cache.slots(number) {
            row.slots[index] = mapping_and_limits(slot, cache.side() as f32);
        }
        row
    }
}

/// A picture's anchor in the normals' texture, and the uv that one size spans to the right and up.
fn normals_mapping(picture: &Picture, number: usize, pictures: usize) -> Vec4 {
    let [top_left, bottom_right] = picture.as_drawn;
    let squares = Vec2::from(squares(pictures).map(|count| count as f32));
    let middle = Vec2::new((number % SQUARES) as f32, (number / SQUARES) as f32) + 0.5;
    let scale = Normals::COVERED / (bottom_right - top_left);
    let anchor = middle - top_left.midpoint(bottom_right) * scale;
    (anchor / squares, scale * Vec2::new(1.0, -1.0) / squares).into()
}

fn mapping_and_limits(slot: &Slot, side: f32) -> [Vec4; 2] {
    let [corner, size] =
        [slot.corner, slot.with_gutters()].map(|texels| Vec2::from(texels.map(|n| n as f32)));
    let gutter = BLOCK as f32;
    [
        ((corner + gutter + slot.anchor) / side, slot.texels_per_size / side, slot.texels_per_size)
            .into(),
        Vec4::from((corner + gutter / 2.0, corner + size - gutter / 2.0)) / side,
    ]
}
