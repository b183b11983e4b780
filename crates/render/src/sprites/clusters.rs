//! A batch's index: its pictures, and its sprites in clusters of neighbours, so that the CPU can pass over
//! most of a large one.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use glam::{Vec2, Vec3};
use safari_sim::{Batch, Camera, Facing, Projection, Ring, Sprite};

use crate::atlas::PoseTable;

/// The sprites in a cluster.
const SIZE: usize = 64;

/// The box round some sprites' places, before their batch's offset.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    min: Vec3,
    max: Vec3,
    pub(super) tallest: f32,
    /// Whether all are billboards.
    pub(super) is_upright: bool,
}

/// One sprite of a cluster. Its place and size are copied here, where they lie in the order that they are read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub(super) index: u32,
    pub(super) place: Vec3,
    size: f32,
}

#[derive(Debug)]
pub(crate) struct BatchIndex {
    /// The number of each picture that it has, and the tallest sprite with that.
    pub(super) pictures: Vec<(usize, f32)>,
    /// They are found when they are first needed.
    clusters: OnceLock<(Vec<Bounds>, Vec<Member>)>,
}

impl BatchIndex {
    pub(crate) fn new(batch: &Batch, pose_table: &PoseTable) -> Self {
        let mut pictures = BTreeMap::new();
        for (index, sprite) in batch.stored.sprites.iter().enumerate() {
            if let Some(number) = pose_table.number(sprite) {
                let tallest = pictures.entry(number).or_insert(0.0_f32);
                *tallest = tallest.max(Bounds::of(batch, index).tallest);
            }
        }
        Self { pictures: pictures.into_iter().collect(), clusters: OnceLock::new() }
    }

    /// Each cluster's bounds, and its members.
    pub(super) fn clusters(
        &self,
        batch: &Batch,
    ) -> impl Iterator<Item = (&Bounds, &[Member])> + use<'_> {
        let (bounds, members) = self.clusters.get_or_init(|| cluster(batch));
        bounds.iter().zip(members.chunks(SIZE))
    }

    pub(super) fn members(&self, batch: &Batch, number: usize) -> &[Member] {
        self.clusters.get_or_init(|| cluster(batch)).1.chunks(SIZE).nth(number).unwrap_or_default()
    }

    /// The top left and bottom right of the box that holds each of its pictures, facing either way.
    pub(super) fn extent(&self, pose_table: &PoseTable) -> [Vec2; 2] {
        let pictures =
            self.pictures.iter().filter_map(|&(number, _)| pose_table.pictures[number].as_ref());
        pictures.fold([Vec2::ZERO; 2], |[top_left, bottom_right], picture| {
            let across = picture.reach().x + picture.material.sway_share();
            [
                top_left.min(picture.as_drawn[0].with_x(-across)),
                bottom_right.max(picture.as_drawn[1].with_x(across)),
            ]
        })
    }
}

/// Runs of sprites along a Z-order curve.
fn cluster(batch: &Batch) -> (Vec<Bounds>, Vec<Member>) {
    let places = || batch.stored.sprites.iter().map(|sprite| sprite.place.truncate());
    let (min, max) = (places().fold(Vec2::MAX, Vec2::min), places().fold(Vec2::MIN, Vec2::max));
    let scale = f32::from(u16::MAX) / (max - min).max_element();
    let spread = |share: f32| {
        let steps = [(8, 0x00FF_00FF), (4, 0x0F0F_0F0F), (2, 0x3333_3333), (1, 0x5555_5555)];
        steps
            .into_iter()
            .fold(u32::from(share as u16), |bits, (shift, mask)| (bits | bits << shift) & mask)
    };
    let code =
        |place: Vec2| spread((place.x - min.x) * scale) | spread((place.y - min.y) * scale) << 1;
    let mut order: Vec<_> = places().map(code).zip(0..).collect();
    radsort::sort_by_key(&mut order, |&(code, _)| code);
    let member = |&(_, index): &(u32, u32)| {
        let Sprite { place, size, .. } = batch.stored.sprites[index as usize];
        Member { index, place, size }
    };
    let members: Vec<_> = order.iter().map(member).collect();
    let bounds = |run: &[Member]| {
        run.iter().map(|member| Bounds::of(batch, member.index as usize)).reduce(Bounds::union)
    };
    (members.chunks(SIZE).filter_map(bounds).collect(), members)
}

impl Member {
    /// Its top left and bottom right in the level picture, if it is a billboard of this extent.
    #[inline(always)]
    pub(super) fn in_picture(
        &self,
        offset: Vec3,
        extent: [Vec2; 2],
        projection: &Projection,
    ) -> [Vec2; 2] {
        let view = projection.view_from_world(self.place + offset);
        let scale = projection.focal_length / view.z.max(Camera::NEAR);
        extent.map(|corner| {
            projection.half_level + (Vec2::new(view.x, -view.y) + corner * self.size) * scale
        })
    }
}

impl Bounds {
    fn of(batch: &Batch, index: usize) -> Self {
        let sprite = &batch.stored.sprites[index];
        let moved = match sprite.facing {
            Facing::Rod(reach) => reach,
            _ => Vec3::Z * batch.stored.rises.get(index).copied().unwrap_or(0.0),
        };
        Self {
            min: sprite.place.min(sprite.place + moved),
            max: sprite.place.max(sprite.place + moved),
            tallest: sprite.size
                * if batch.ring.is_some() && Ring::thickens(sprite.kind) { 2.0 } else { 1.0 },
            is_upright: matches!(sprite.facing, Facing::Left | Facing::Right),
        }
    }

    fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
            tallest: self.tallest.max(other.tallest),
            is_upright: self.is_upright && other.is_upright,
        }
    }

    /// A little less than the distance over the ground to the nearest of them.
    #[inline]
    pub(super) fn distance(&self, offset: Vec3, projection: &Projection) -> f32 {
        let eye = projection.eye - offset;
        0.999 * (eye.max(self.min).min(self.max) - eye).truncate().length() - 0.001
    }

    /// The top left and bottom right in the level picture of billboards of this extent, and the pixels in a metre
    /// at the furthest. `None` if all are behind the eye.
    #[inline]
    pub(super) fn in_picture(
        &self,
        offset: Vec3,
        extent: [Vec2; 2],
        projection: &Projection,
    ) -> Option<([Vec2; 2], f32)> {
        let Projection { eye, ahead, right, rise, focal_length, half_level, .. } = *projection;
        let (centre, half) =
            (self.min.midpoint(self.max) + offset - eye, (self.max - self.min) / 2.0);
        let [across, depth] = [right, ahead]
            .map(|axis| (axis.dot(centre.truncate()), axis.abs().dot(half.truncate())));
        let [near, far] =
            [-depth.1, depth.1].map(|by| focal_length / (depth.0 + by).max(Camera::NEAR));
        let (middle, half) = (Vec2::new(across.0, -centre.z), Vec2::new(across.1, half.z));
        let (top_left, bottom_right) =
            (middle - half + extent[0] * self.tallest, middle + half + extent[1] * self.tallest);
        let horizon = half_level + Vec2::Y * rise * focal_length;
        let corners =
            [(top_left * near).min(top_left * far), (bottom_right * near).max(bottom_right * far)];
        (depth.0 + depth.1 >= Camera::NEAR).then(|| (corners.map(|corner| horizon + corner), far))
    }
}
