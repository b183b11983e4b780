//! Where a sprite falls in the picture.

use std::hint::select_unpredictable;

use glam::{Vec2, Vec3};
use safari_sim::{Camera, Facing, Projection, Ring, Sprite};

use super::Instance;
use crate::atlas::Picture;

/// A billboard fades out as its size falls from twice this many pixels to this many.
pub(crate) const SMALLEST: f32 = 0.4;
/// The pixels that the shader adds round a billboard for its soft edge.
pub(super) const MARGIN: f32 = 0.5;

/// A billboard's picture, in pixels from the top left of the level picture.
#[derive(Clone, Copy, Debug)]
pub(super) struct Footprint {
    pub(super) top_left: Vec2,
    pub(super) bottom_right: Vec2,
    /// The sprite's size.
    pub(super) pixels: f32,
    pub(super) mirrored: bool,
}

/// A sprite that may be in the picture.
pub(super) struct InView {
    /// Squared. It orders sprites better than depth, by which two swap as the head turns.
    pub(super) distance: f32,
    /// A card or a rod has none.
    pub(super) footprint: Option<Footprint>,
}

/// This runs for every sprite. Half are mirrored, at random, so it does not branch on that.
#[inline(always)]
pub(super) fn in_view(
    sprite: &Sprite,
    picture: &Picture,
    projection: &Projection,
) -> Option<InView> {
    if !matches!(sprite.facing, Facing::Left | Facing::Right) {
        return ball_in_view(sprite, picture, projection);
    }
    let mirrored = matches!(sprite.facing, Facing::Left);
    let [top_left, bottom_right] =
        *select_unpredictable(mirrored, &picture.mirrored, &picture.as_drawn);
    let view = projection.view_from_world(sprite.place);
    let scale = projection.focal_length / view.z;
    let (anchor, pixels) =
        (projection.half_level + Vec2::new(view.x, -view.y) * scale, sprite.size * scale);
    let (top_left, bottom_right) = (anchor + top_left * pixels, anchor + bottom_right * pixels);
    let overlaps =
        (top_left.cmplt(2.0 * projection.half_level) & bottom_right.cmpgt(Vec2::ZERO)).all();
    ((view.z >= Camera::NEAR) & (pixels > SMALLEST) & overlaps).then(|| InView {
        distance: distance(sprite.place, projection),
        footprint: Some(Footprint { top_left, bottom_right, pixels, mirrored }),
    })
}

#[cold]
fn ball_in_view(sprite: &Sprite, picture: &Picture, projection: &Projection) -> Option<InView> {
    let (centre, radius) = match sprite.facing {
        Facing::Rod(reach) => {
            let start = Ring::settled(sprite.place.truncate()).extend(sprite.place.z);
            (start + Instance::stored(sprite, 0).half_rod(), reach.length() / 2.0 + sprite.size)
        }
        _ => (sprite.place, picture.reach().length() * sprite.size),
    };
    projection
        .may_see(centre, radius)
        .then(|| InView { distance: distance(centre, projection), footprint: None })
}

#[inline(always)]
pub(super) fn distance(place: Vec3, projection: &Projection) -> f32 {
    Ring::squared_length(Ring::settled(place.truncate()) - projection.eye.truncate())
}
