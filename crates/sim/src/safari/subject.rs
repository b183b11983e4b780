//! The animals near the rider, and where each is in a level picture of 16:10.

use glam::{DVec2, DVec3};

use super::Behaviour;
use crate::frame::{Camera, Kind, RESTING_ASPECT};
use crate::ride::Ride;
use crate::rider::lens;
use crate::scenery;
use crate::units::Bearing;

/// Any animal: an entity, one of a crossing, or one that keeps to its spot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Subject {
    pub(crate) kind: Kind,
    pose: u8,
    /// Between its feet.
    pub(crate) place: DVec3,
    pub(crate) height: f64,
    pub(crate) radius: f64,
}

pub(crate) fn subjects(ride: &Ride) -> impl Iterator<Item = Subject> {
    let (world, leg) = (ride.world(), ride.leg());
    let wild = world.look.iter().filter(|(_, look)| !Behaviour::all_of(look.kind).is_empty());
    let wild = wild.filter_map(|(entity, look)| {
        let radius = world.ball.get(entity).map_or(0.0, |ball| ball.radius);
        let place = *world.place.get(entity)? - DVec3::Z * radius;
        Some(Subject { kind: look.kind, pose: look.pose, place, height: look.size.into(), radius })
    });
    let small = |kind, pose, place, height: f64| Subject {
        kind,
        pose,
        place,
        height,
        radius: height / 3.0,
    };
    let crossing = leg.crossing.iter().flat_map(|crossing| &crossing.cast).map(move |actor| {
        let cue = actor.cue(ride.stage_on(leg.index));
        small(actor.kind, cue.pose, leg.world(cue.spot).extend(cue.lift), actor.size)
    });
    // A bend's pond is beside the start of the next leg.
    let legs = &ride.route().legs()[leg.index.saturating_sub(1)..=leg.index];
    let locals =
        legs.iter().filter(|_| ride.has_wildlife()).flat_map(|leg| scenery::locals(ride, leg));
    wild.chain(crossing).chain(
        locals
            .map(move |local| small(local.kind, local.pose, local.place.extend(0.0), local.height)),
    )
}

impl Subject {
    pub(super) fn behaviour(&self) -> Behaviour {
        Behaviour::of(self.kind, self.pose)
    }
}

/// A subject as it is seen: a square, in heights of the picture from its middle, with y up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Figure {
    pub(super) subject: Subject,
    pub(super) depth: f64,
    pub(super) middle: DVec2,
    pub(super) side: f64,
}

/// The picture's top right corner.
pub(super) const CORNER: DVec2 = DVec2::new(RESTING_ASPECT / 2.0, 0.5);

/// Those that are in the picture, or partly so.
pub(super) fn figures(ride: &Ride) -> impl Iterator<Item = Figure> {
    let heading: Bearing = lens::heading(ride);
    let (eye, ahead) = (ride.position().extend(Camera::default().place.z.into()), heading.ahead());
    let focal_length = ride.focal_length() / f64::from(Camera::FRAME_HEIGHT);
    subjects(ride).filter_map(move |subject| {
        let offset = subject.place + DVec3::Z * subject.height / 2.0 - eye;
        let depth =
            Some(offset.truncate().dot(ahead)).filter(|&depth| depth > Camera::NEAR.into())?;
        let scale = focal_length / depth;
        let middle = DVec2::new(offset.truncate().perp_dot(ahead), offset.z) * scale;
        let side = subject.height * scale;
        (middle.abs() - side / 2.0).cmplt(CORNER).all().then_some(Figure {
            subject,
            depth,
            middle,
            side,
        })
    })
}
