//! The animals near the rider, and where each is in a level picture of 16:10.

use glam::{DVec2, DVec3};

use super::Observer;
use crate::frame::{Camera, Kind, Projection};
use crate::rider::lens;
use crate::species::Behaviour;
use crate::util::constants::RESTING_ASPECT;
use crate::wildlife::stationary;

/// Any animal: an entity, one of a crossing, or one that keeps to its spot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Subject {
    pub(crate) kind: Kind,
    pub(super) behaviour: Behaviour,
    /// Between its feet. Its `z` is its height above the ground.
    pub(crate) place: DVec3,
    pub(crate) height: f64,
    pub(crate) radius: f64,
}

/// Of a migration's thousands, it gives only those within `reach`.
pub(crate) fn subjects(observer: Observer, reach: f64) -> impl Iterator<Item = Subject> {
    let Observer { route, wildlife, .. } = observer;
    let (world, leg) = (&wildlife.world, observer.rider.leg(route));
    let wild = world.look.iter().filter_map(move |(entity, look)| {
        let behaviour = wildlife.behaviour(entity, look, route.species_of(look.kind)?);
        let radius = world.ball.get(entity).map_or(0.0, |ball| ball.radius);
        let place = *world.place.get(entity)? - DVec3::Z * radius;
        Some(Subject { kind: look.kind, behaviour, place, height: look.size.into(), radius })
    });
    let migrants =
        wildlife.migration.near(route, observer.clock, observer.position(), reach).map(|migrant| {
            Subject {
                kind: migrant.species.kind(),
                behaviour: if migrant.is_running {
                    Behaviour::Migrating
                } else {
                    Behaviour::Resting
                },
                place: migrant.place.extend(0.0),
                height: migrant.height,
                radius: migrant.height * migrant.species.radius,
            }
        });
    let small = move |kind, pose, place, height: f64| Subject {
        kind,
        behaviour: route
            .species_of(kind)
            .map_or(Behaviour::Resting, |species| species.rig.behaviour(pose)),
        place,
        height,
        radius: height / 3.0,
    };
    let crossing = leg.crossing.iter().flat_map(|crossing| &crossing.cast).map(move |actor| {
        let cue = actor.cue(observer.crossing);
        small(actor.kind, cue.pose, leg.world(cue.spot).extend(cue.lift), actor.size)
    });
    // A bend's pond is beside the start of the next leg.
    let legs = &observer.route.legs()[leg.index.saturating_sub(1)..=leg.index];
    let locals = legs.iter().filter(move |_| observer.has_wildlife).flat_map(move |leg| {
        stationary::on_leg(observer.route, leg, observer.clock, observer.position())
    });
    wild.chain(migrants).chain(crossing).chain(
        locals
            .map(move |local| small(local.kind, local.pose, local.place.extend(0.0), local.height)),
    )
}

impl Subject {
    pub(super) fn middle(&self) -> DVec3 {
        self.place + DVec3::Z * self.height / 2.0
    }
}

/// A subject in the picture: a square, in heights of the picture from its middle, with y up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Framed {
    pub(super) subject: Subject,
    pub(super) depth: f64,
    pub(super) middle: DVec2,
    pub(super) side: f64,
}

/// Of a migration, only those this near are subjects.
const MIGRANTS_WITHIN: f64 = 60.0;

/// The picture's top right corner.
pub(super) const CORNER: DVec2 = DVec2::new(RESTING_ASPECT / 2.0, 0.5);

impl Framed {
    /// Moves it up or down for the hills and the camera's pitch. `None` if that takes it out of the picture.
    pub(super) fn among_the_hills(mut self, observer: Observer) -> Option<Self> {
        let (point, eye) = (self.subject.place.truncate(), observer.position());
        let land = observer.route.land();
        let slope = (land.height_at(point) - land.height_at(eye)) / self.depth;
        let rise = libm::tan(lens::pitch(observer.rider, observer.route, 1.0));
        self.middle.y += (slope - rise) * observer.focal_length / f64::from(Camera::FRAME_HEIGHT);
        (self.middle.y.abs() - self.side / 2.0 < CORNER.y).then_some(self)
    }
}

/// Those between the picture's sides, placed as if the land were flat. Heights are slow to look up, so
/// that is left to [`Framed::among_the_hills`].
pub(super) fn framed_subjects(observer: Observer) -> impl Iterator<Item = Framed> {
    let camera = Camera {
        heading: lens::heading(observer.rider, observer.route),
        focal_length: observer.focal_length as f32,
        ..Camera::default()
    };
    let (projection, origin) =
        (Projection::new(&camera, 2.0 * CORNER.as_vec2()), observer.position().extend(0.0));
    subjects(observer, MIGRANTS_WITHIN).filter_map(move |subject| {
        let body = (subject.middle() - origin).as_vec3();
        let view = projection.view_from_world(body);
        let (middle, scale) =
            (projection.level_from_world(body)?.as_dvec2(), f64::from(projection.scale_at(view)?));
        let depth = f64::from(view.z);
        let side = subject.height * scale;
        (middle.x.abs() - side / 2.0 < CORNER.x).then_some(Framed { subject, depth, middle, side })
    })
}

/// The height of the largest animal in plain view, as a share of the picture's.
pub(crate) fn largest_in_view(observer: Observer) -> f64 {
    let is_steady =
        |framed: &Framed| observer.route.is_journey() || framed.subject.kind != Kind::OWL;
    let mut framed: Vec<_> = framed_subjects(observer).filter(is_steady).collect();
    framed.sort_by(|a, b| b.side.total_cmp(&a.side));
    let mut in_the_picture =
        framed.into_iter().filter_map(|framed| framed.among_the_hills(observer));
    in_the_picture
        .find(|framed| observer.has_a_line_to(framed.subject.middle()))
        .map_or(0.0, |framed| framed.side)
}
