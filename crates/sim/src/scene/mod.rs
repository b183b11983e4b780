//! Fills a frame from a ride: the camera, the road, and a sprite for everything near.

pub(crate) mod animals;
mod avenue;
mod moment;
mod placer;
mod rail;
mod road;
pub(crate) mod tower;
mod truck;
mod vegetation;

use std::f64::consts::FRAC_PI_2;

use crate::entity;
use crate::frame::{Camera, Daylight, Facing, Frame, Kind, Motorcycle, Pond, View};
use crate::layout::Group;
use crate::ride::Ride;
use crate::rider::lens;
use crate::road::{Leg, Spot};
use crate::util::math::as_share;
use moment::Moment;
use placer::SpritePlacer;

/// Nothing stands further than this from the stretch of road that places it.
const SPREAD: f64 = 300.0;
/// The truck passes under it.
const GATE_HEIGHT: f64 = 5.6;

impl Ride {
    /// Overwrites `frame` with what the rider sees at this step, reusing its buffers.
    pub fn frame(&self, view: &View, frame: &mut Frame) {
        self.frame_toward(self, 0.0, view, frame);
    }

    /// As [`frame`](Self::frame), for the moment a `share` of the way, from 0 to 1, to `next`.
    ///
    /// `next` is the same ride a step or a few away, in either direction. One on another route is shown
    /// alone. A share that is not a number counts as 0.
    pub fn frame_toward(&self, next: &Ride, share: f64, view: &View, frame: &mut Frame) {
        // A bike that is put back on the road is never shown on its way there.
        let is_put_back = self.rider().crash.is_some() && next.rider().crash.is_none();
        let before = if is_put_back || self.route() != next.route() { next } else { self };
        fill(frame, &Moment { before, after: next, share: as_share(share) }, &view.within_limits());
    }
}

fn fill(frame: &mut Frame, moment: &Moment, view: &View) {
    frame.camera = camera(moment, view);
    frame.origin = moment.before.position().lerp(moment.after.position(), moment.share);
    frame.clock = moment.blend(|ride| ride.clock().0.into());
    frame.daylight = Daylight::at(frame.clock);
    let biome = moment.before.route().landscape().biome();
    (frame.skyline, frame.ground) = (biome.skyline, biome.ground);
    frame.motorcycle = Some(Motorcycle {
        heading: moment.turn(Ride::heading),
        speed: moment.blend(|ride| ride.rider().bike.speed) as f32,
        out_of_view: moment.blend(|ride| ride.rider().eyes.raised()) as f32,
    });
    frame.road.clear();
    frame.ponds.clear();
    frame.sprites.clear();
    place_everything(moment, view, frame);
}

fn camera(moment: &Moment, view: &View) -> Camera {
    let focal_length =
        |ride: &Ride| lens::focal_length(ride.rider(), ride.attention(), view.widening);
    Camera {
        heading: moment.turn(|ride| lens::heading(ride.rider(), ride.route())),
        roll: (view.roll * moment.blend(|ride| lens::roll(ride.rider()))) as f32,
        focal_length: view.fit(moment.blend(focal_length)) as f32,
        ..Camera::default()
    }
}

fn place_everything(moment: &Moment, view: &View, frame: &mut Frame) {
    let (route, origin) = (moment.before.route(), frame.origin);
    let stretches = || route.road().stretches.near(origin, f64::from(Frame::SIGHT) + SPREAD);
    for stretch in stretches() {
        let leg = &route.legs()[stretch.leg];
        frame.road.extend(road::pieces(leg, stretch, origin));
        let placer = &mut SpritePlacer::new(frame, leg);
        avenue::place(placer, stretch, &route.landscape().biome().avenue);
        rail::place(placer, stretch, route);
        if stretch.last && leg.bend.is_none() {
            place_gate(placer);
        }
        for (group, site) in
            route.sites(leg).all().filter(|&(group, _)| stretch.holds(beside(leg, group)))
        {
            if !moment.before.wildlife().is_active(leg.index, group) {
                animals::place_herd(placer, group, &site);
            }
            tower::place(placer, group, &site);
        }
    }
    // The bird stands at the very place of its tree, and is listed after it to be in front.
    for stretch in stretches().filter(|stretch| stretch.first) {
        let leg = &route.legs()[stretch.leg];
        animals::place_crossing(moment, leg, frame);
        animals::place_stationary(&mut SpritePlacer::new(frame, leg), moment.nearest());
    }
    truck::place(moment, frame);
    entity::draw(moment.before.world(), moment.after.world(), moment.share, frame);
    let ponds = route.land().generator.ponds(origin, Pond::SIGHT.into());
    frame.ponds.extend(ponds.map(|water| Pond {
        centre: (water.centre - origin).as_vec2(),
        radii: water.radii.as_vec2(),
        bearing: water.bearing,
    }));
    vegetation::place(route, view, frame);
}

/// How far along a leg the stretch is that places a group.
fn beside(leg: &Leg, group: Group) -> f64 {
    match group {
        Group::Cattle | Group::Warren => 0.0,
        Group::MiddleTower => leg.segment.length / 2.0,
        _ => leg.segment.length,
    }
}

/// The finish, across the very end of the road.
fn place_gate(placer: &mut SpritePlacer) {
    let (end, across) = (Spot::new(placer.leg.length(), 0.0), placer.leg.bearing + FRAC_PI_2);
    placer.stand((Group::Gate, 0), (Kind::GATE, 0), end, GATE_HEIGHT, Facing::Fixed(across));
}
