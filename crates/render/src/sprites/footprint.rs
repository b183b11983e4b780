//! Where a sprite falls in the picture.

use glam::{Vec2, Vec3};
use safari_sim::{Camera, Facing, Sprite};

use crate::atlas::Picture;
use crate::lens::Lens;

/// A billboard fades out as its size falls from twice this many pixels to this many.
pub(super) const SMALLEST: f32 = 0.4;
/// The pixels that the shader adds round a picture for its soft edge.
pub(super) const MARGIN: f32 = 1.0;

/// A billboard's picture, in pixels from the top left of the level picture.
#[derive(Clone, Copy, Debug)]
pub(super) struct Footprint {
    pub(super) top_left: Vec2,
    pub(super) bottom_right: Vec2,
    /// The sprite's size.
    pub(super) pixels: f32,
}

/// A sprite that may be in the picture.
pub(super) struct InView {
    /// Squared. It orders sprites better than depth, by which two swap as the head turns.
    pub(super) distance: f32,
    /// A card or a rod has none.
    pub(super) footprint: Option<Footprint>,
}

#[inline(always)]
pub(super) fn in_view(sprite: &Sprite, picture: &Picture, lens: &Lens) -> Option<InView> {
    let (left, right) = match sprite.facing {
        Facing::Left => (-picture.max.x, -picture.min.x),
        Facing::Fixed(_) => {
            let extent = picture.min.abs().max(picture.max.abs()).length();
            return ball_in_view(sprite.place, extent * sprite.size, lens);
        }
        Facing::Rod(reach) => {
            return ball_in_view(
                sprite.place + reach / 2.0,
                reach.length() / 2.0 + sprite.size,
                lens,
            );
        }
        _ => (picture.min.x, picture.max.x),
    };
    let view = lens.view_from_world(sprite.place);
    let scale = lens.focal_length / view.z;
    let (anchor, pixels) =
        (lens.half_level + Vec2::new(view.x, -view.y) * scale, sprite.size * scale);
    let top_left = anchor + Vec2::new(left, -picture.max.y) * pixels;
    let bottom_right = anchor + Vec2::new(right, -picture.min.y) * pixels;
    let overlaps = (top_left.cmplt(2.0 * lens.half_level) & bottom_right.cmpgt(Vec2::ZERO)).all();
    (view.z >= Camera::NEAR && pixels > SMALLEST && overlaps).then(|| InView {
        distance: distance(sprite.place, lens),
        footprint: Some(Footprint { top_left, bottom_right, pixels }),
    })
}

fn ball_in_view(centre: Vec3, radius: f32, lens: &Lens) -> Option<InView> {
    lens.may_see(centre, radius)
        .then(|| InView { distance: distance(centre, lens), footprint: None })
}

fn distance(place: Vec3, lens: &Lens) -> f32 {
    (place - lens.eye).truncate().length_squared()
}
