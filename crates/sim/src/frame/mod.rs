//! A frame: the whole contract between the sim and any renderer.

mod camera;
mod daylight;
mod ground;
mod kind;
mod skyline;
mod sprite;
mod view;

use glam::DVec2;

pub use camera::Camera;
pub use daylight::Daylight;
pub use ground::{Pond, RoadPiece};
pub use kind::Kind;
pub use skyline::Ridge;
pub(crate) use skyline::{Profile, pixels};
pub use sprite::{Facing, Sprite};
pub(crate) use view::RESTING_ASPECT;
pub use view::{Quality, View};

use crate::landscape::Ground;
use crate::math::{lerp, wrap};
use crate::ride::Ride;
use crate::scenery::{self, Nursery};
use crate::units::Bearing;

/// All that is to be seen at one moment, as plain data.
///
/// Places are metres east, north and up from `origin`, so they are as exact 1,000 km out as at the
/// start. It holds what the route places on every side, and the land's plants and rocks in and near
/// the view. They are in no order of depth: a renderer culls and sorts. The colours of the sky, the road
/// and the water, and the shape of each [`Kind`], are the renderer's to choose.
///
/// The default is an empty plain in the afternoon.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// The ride's clock, in steps and a fraction of one.
    pub clock: f64,
    /// The point of the world, near the camera, that places are measured from.
    pub origin: DVec2,
    /// Where it is seen from.
    pub camera: Camera,
    /// The time of day.
    pub daylight: Daylight,
    /// The mountains and hills, far to near.
    pub skyline: &'static [Ridge],
    /// The colours of the ground.
    pub ground: Ground,
    /// The road.
    pub road: Vec<RoadPiece>,
    /// The water.
    pub ponds: Vec<Pond>,
    /// Every standing thing. Draw them far to near, by distance over the ground from the camera to
    /// the place, or to a rod's middle. Of two at one distance, the later is in front.
    pub sprites: Vec<Sprite>,
    /// What the rider sits on.
    pub motorcycle: Option<Motorcycle>,
    pub(crate) nursery: Nursery,
}

/// The motorcycle under the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Motorcycle {
    /// The way that it points, and its headlamp with it.
    pub heading: Bearing,
    /// In metres a step.
    pub speed: f32,
    /// From 0 to 1, how far a raised camera has put it out of the picture.
    pub out_of_view: f32,
}

impl Frame {
    /// How far the rider sees, in metres. Sprites fade out as they near it.
    pub const SIGHT: f32 = 1500.0;

    pub(crate) fn fill(&mut self, moment: &Moment, view: &View) {
        (self.camera, self.origin) = Camera::at(moment, view);
        self.clock = moment.blend(|ride| ride.clock().0.into());
        self.daylight = Daylight::at(self.clock);
        let country = moment.before.route().landscape().country();
        (self.skyline, self.ground) = (country.skyline, country.ground);
        self.motorcycle = Some(Motorcycle {
            heading: moment.turn(Ride::heading),
            speed: moment.blend(|ride| ride.rider().bike.speed) as f32,
            out_of_view: moment.blend(|ride| ride.rider().eyes.raised()) as f32,
        });
        self.road.clear();
        self.ponds.clear();
        self.sprites.clear();
        scenery::place(moment, view, self);
    }
}

/// A time between two states of one ride.
pub(crate) struct Moment<'a> {
    pub(crate) before: &'a Ride,
    pub(crate) after: &'a Ride,
    pub(crate) share: f64,
}

impl Moment<'_> {
    /// A quantity that changes smoothly.
    pub(crate) fn blend(&self, quantity: impl Fn(&Ride) -> f64) -> f64 {
        lerp(quantity(self.before), quantity(self.after), self.share)
    }

    /// A bearing, which goes the short way round.
    fn turn(&self, bearing: impl Fn(&Ride) -> Bearing) -> Bearing {
        bearing(self.before) + wrap(bearing(self.after) - bearing(self.before)) * self.share
    }

    /// The state to take what can't be blended from, such as a pose.
    pub(crate) fn nearest(&self) -> &Ride {
        if self.share < 0.5 { self.before } else { self.after }
    }
}
