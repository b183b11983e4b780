//! The smallest triangle round a picture.
//!
//! A rasteriser pays to set up each triangle, and shades the blocks of pixels on a quad's diagonal
//! twice. For a sprite a few pixels tall, that costs more than the spare corners of one triangle.

use std::f32::consts::TAU;

use glam::Vec2;

use super::Bitmap;

/// No sprite of this many pixels is drawn as its triangle.
pub(crate) const SMALL: f32 = 20.0;
/// A second triangle costs about as much as filling this many pixels.
const TRIANGLE_COST: f32 = 48.0;
/// A side faces one of this many ways.
const WAYS: usize = 48;
/// The most of those between two sides. A sharper corner runs far out when it is given a margin.
const WIDEST_TURN: usize = 20;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct BoundingTriangle {
    pub(crate) corners: [Corner; 3],
    /// It is cheaper than the quad for a sprite under this many pixels.
    pub(crate) cheaper_below: f32,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Corner {
    /// In sprite sizes right of and above the sprite's place.
    pub(crate) at: Vec2,
    /// How it moves when both its sides move out by 1.
    pub(crate) outward: Vec2,
}

impl BoundingTriangle {
    /// `anchor` is the sprite's place, in texels from the bitmap's top left.
    pub(super) fn round(bitmap: &Bitmap, anchor: Vec2, texels_per_size: f32) -> Self {
        let outline: Vec<_> = outline(bitmap)
            .map(|texel| (texel - anchor) * Vec2::new(1.0, -1.0) / texels_per_size)
            .collect();
        let sides: [_; WAYS] = std::array::from_fn(|way| {
            let normal = Vec2::from_angle(TAU * way as f32 / WAYS as f32);
            (normal, outline.iter().map(|point| point.dot(normal)).reduce(f32::max).unwrap_or(0.0))
        });
        let corner = |a: usize, b: usize| {
            let ((first, near), (second, far)) = (sides[a], sides[b]);
            let meet =
                |near: f32, far: f32| (first * far - second * near).perp() / first.perp_dot(second);
            Corner { at: meet(near, far), outward: meet(1.0, 1.0) }
        };
        let onward = |from: usize| from + 1..WAYS.min(from + WIDEST_TURN + 1);
        let corners = (0..WAYS)
            .flat_map(|a| onward(a).flat_map(move |b| onward(b).map(move |c| (a, b, c))))
            .filter(|(a, _, c)| a + WAYS - c <= WIDEST_TURN)
            .map(|(a, b, c)| [corner(a, b), corner(b, c), corner(c, a)])
            .min_by(|one, other| area(one).total_cmp(&area(other)))
            .expect("some three sides make a triangle");
        let quad = (bitmap.width * bitmap.height) as f32 / texels_per_size.powi(2);
        let spare = (area(&corners) - quad).max(0.0);
        Self { corners, cheaper_below: (TRIANGLE_COST / spare).sqrt().min(SMALL) }
    }
}

/// The outer corners of each row's first and last texels that show.
fn outline(bitmap: &Bitmap) -> impl Iterator<Item = Vec2> {
    let rows = bitmap.texels.chunks(bitmap.width as usize).zip(0..);
    let ends = rows.filter_map(|(row, y)| {
        let left = row.iter().position(|texel| texel[3] > 0)?;
        let right = row.iter().rposition(|texel| texel[3] > 0)? + 1;
        Some([(left, y), (right, y), (left, y + 1), (right, y + 1)])
    });
    ends.flatten().map(|(x, y)| Vec2::new(x as f32, y as f32))
}

fn area([a, b, c]: &[Corner; 3]) -> f32 {
    (b.at - a.at).perp_dot(c.at - a.at) / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn picture(half_width: impl Fn(u32) -> u32) -> Bitmap {
        let texel = |n: u32| [u8::from((n % 50).abs_diff(25) <= half_width(n / 50)) * 255; 4];
        Bitmap { width: 50, height: 100, texels: (0..5000).map(texel).collect() }
    }

    #[test]
    fn a_wedge_holds_its_picture_and_serves_a_cone_to_a_larger_size_than_a_block() {
        let [cone, block] = [picture(|down| down / 4), picture(|_| 25)].map(|bitmap| {
            let triangle = BoundingTriangle::round(&bitmap, Vec2::ZERO, 100.0);
            for point in outline(&bitmap).map(|texel| texel * Vec2::new(0.01, -0.01)) {
                for n in 0..3 {
                    let [from, to] = [n, (n + 1) % 3].map(|n| triangle.corners[n].at);
                    assert!((to - from).perp_dot(point - from) > -1e-5);
                }
            }
            triangle
        });
        let areas = [cone, block].map(|triangle| area(&triangle.corners));
        assert!(areas[0] < 0.35 && areas[1] < 1.05, "{areas:?}");
        assert!(cone.cheaper_below == SMALL && block.cheaper_below < SMALL / 2.0);
    }
}
