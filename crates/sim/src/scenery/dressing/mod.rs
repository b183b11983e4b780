//! The land's plants and rocks, for the part of it that is in view.
//!
//! They grow in three layers, each on a lattice that a [ladder](crate::land::Ladder) thins with
//! distance. A square bed of them is sown when it first comes into view, and kept while it is near.

mod nursery;
mod sowing;

use glam::{DVec2, IVec2, Vec2};

pub(crate) use nursery::Nursery;
pub(super) use sowing::standing_on;

use crate::frame::{Camera, Frame, Quality, Sprite, View};
use crate::land::{Land, RUNGS};
use crate::math::floor;
use crate::route::Route;

/// The side of a bed, in blocks of its rung.
const BED: i32 = 16;
/// A plant fades in over this share of its reach.
const FADING: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Layer {
    /// Trees and boulders: what the land's tiles say is there.
    Woods,
    Shrubs,
    Turf,
}

impl Layer {
    const ALL: [Self; 3] = [Self::Woods, Self::Shrubs, Self::Turf];

    /// How many times a tile's side is halved to give a cell's.
    fn halvings(self) -> i32 {
        [0, 1, 4][self as usize]
    }

    fn cell(self) -> f64 {
        Land::TILE / f64::from(1 << self.halvings())
    }

    /// How far out of view a plant may stand, and still show a branch or its shadow.
    fn overhang(self) -> f32 {
        [45.0, 6.0, 0.5][self as usize]
    }

    /// How far off each rung is drawn, in metres. Every tree near the rider is, at any quality.
    fn reaches(self, quality: Quality) -> [f32; RUNGS] {
        match (self, quality) {
            (Self::Woods, Quality::Low) => [110.0, 220.0, 440.0, 1100.0],
            (Self::Woods, Quality::Medium) => [200.0, 400.0, 800.0, Frame::SIGHT],
            (Self::Woods, Quality::High) => [330.0, 660.0, 1200.0, Frame::SIGHT],
            (Self::Shrubs, Quality::Low) => [0.0, 90.0, 160.0, 260.0],
            (Self::Shrubs, Quality::Medium) => [90.0, 160.0, 280.0, 420.0],
            (Self::Shrubs, Quality::High) => [160.0, 280.0, 460.0, 700.0],
            (Self::Turf, Quality::Low) => [0.0, 0.0, 32.0, 55.0],
            (Self::Turf, Quality::Medium) => [0.0, 40.0, 70.0, 120.0],
            (Self::Turf, Quality::High) => [50.0, 95.0, 170.0, 240.0],
        }
    }
}

/// One rung of one layer.
#[derive(Clone, Copy, Debug)]
struct Lattice {
    layer: Layer,
    rung: usize,
}

impl Lattice {
    /// The side of a bed, in metres.
    fn bed(self) -> f64 {
        self.layer.cell() * f64::from(BED << self.rung)
    }
}

/// The part of the ground that the rolled picture takes in.
struct Wedge {
    ahead: Vec2,
    /// Its half width at a depth of one.
    spread: f32,
}

impl Wedge {
    fn new(camera: &Camera, view: &View) -> Self {
        let half_width =
            Vec2::from_angle(camera.roll).abs().dot(Vec2::new(view.aspect as f32, 1.0));
        let spread = half_width * Camera::FRAME_HEIGHT / 2.0 / camera.focal_length;
        Self { ahead: camera.heading.ahead().as_vec2(), spread }
    }

    fn meets(&self, centre: Vec2, radius: f32) -> bool {
        let (depth, aside) = (centre.dot(self.ahead), centre.perp_dot(self.ahead).abs());
        depth > -radius
            && aside - depth * self.spread <= radius * (1.0 + self.spread * self.spread).sqrt()
    }
}

pub(super) fn place(route: &Route, view: &View, frame: &mut Frame) {
    let (wedge, origin) = (Wedge::new(&frame.camera, view), frame.origin);
    frame.nursery.move_to(route);
    for layer in Layer::ALL {
        for (rung, reach) in
            layer.reaches(view.quality).into_iter().enumerate().filter(|&(_, reach)| reach > 0.0)
        {
            let lattice = Lattice { layer, rung };
            let side = lattice.bed();
            let radius = side as f32 * std::f32::consts::FRAC_1_SQRT_2;
            for bed in beds(origin, reach.into(), side) {
                let corner = (bed.as_dvec2() * side - origin).as_vec2();
                let centre = corner + side as f32 / 2.0;
                if centre.length() < reach + radius
                    && wedge.meets(centre, radius + layer.overhang())
                {
                    let plants = frame.nursery.bed(route.land(), lattice, bed);
                    frame
                        .sprites
                        .extend(plants.iter().filter_map(|plant| transplant(plant, corner, reach)));
                }
            }
        }
    }
}

/// Those of the square round a point.
fn beds(point: DVec2, reach: f64, side: f64) -> impl Iterator<Item = IVec2> {
    let (first, last) = (floor((point - reach) / side), floor((point + reach) / side));
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
}

fn transplant(plant: &Sprite, corner: Vec2, reach: f32) -> Option<Sprite> {
    let mut sprite = Sprite { place: plant.place + corner.extend(0.0), ..*plant };
    sprite.tint[3] = ((reach - sprite.place.length()) * (255.0 / (FADING * reach))) as u8;
    (sprite.tint[3] > 0).then_some(sprite)
}
