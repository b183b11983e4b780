//! Fills a frame from a ride: the camera, the road, and a sprite for everything near.

mod animals;
mod avenue;
mod bridge;
mod hills;
mod migration;
mod moment;
mod motorcycle;
mod placer;
mod props;
mod rail;
mod road;
mod signs;
mod terrain;
mod tower;
mod truck;
mod vegetation;

use std::f64::consts::FRAC_PI_2;

use glam::Vec2;
use smallvec::SmallVec;

use crate::frame::{Camera, Facing, Frame, Kind, Pond, Projection, View};
use crate::layout::Group;
use crate::ride::Ride;
use crate::rider::lens;
use crate::road::{Leg, Spot, Style};
use crate::route::Route;
use crate::util::math::{as_share, lerp, ramp};
use moment::Moment;
use placer::SpritePlacer;
use terrain::{Horizon, Surface};

/// Nothing stands further than this from the stretch of road that places it.
const SPREAD: f64 = 300.0;
/// The eye ignores bumps of the mesh up to this height.
const SMOOTH: f32 = 0.3;
/// The classic road has a radio tower at every bend, and a plain one at one in this many.
const LEGS_PER_TOWER: u64 = 48;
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
    frame.quality = view.quality;
    let route = moment.before.route();
    frame.daylight = route.daylight(frame.clock);
    frame.conditions = route.conditions(frame.clock);
    frame.conditions.lightning.take_if(|_| !view.lightning);
    let landscapes = route.land().generator.landform.landscapes();
    let (landscape, share) = landscapes.main(frame.origin);
    (frame.skyline, frame.skyline_sunk) =
        (landscape.biome().skyline, 1.0 - ramp(share, 0.5, 1.0) as f32);
    frame.ground = landscapes.ground(frame.origin);
    frame.motorcycle = Some(motorcycle::at(moment, view));
    frame.road.clear();
    frame.ponds.clear();
    frame.sprites.clear();
    frame.batches.clear();

    let mut cache = std::mem::take(&mut frame.terrain_cache);
    let mut surface = Surface::new(route.land(), &mut cache, frame.origin, view.quality);
    frame.elevation = surface.elevation;
    // Off the road the mesh may stand a little above the land that it is drawn for.
    frame.camera.place.z += (surface.height(Vec2::ZERO) - SMOOTH).max(0.0);
    let size = Vec2::new(view.aspect as f32, 1.0) * Camera::FRAME_HEIGHT;
    let horizon = Horizon::new(&mut surface, Projection::new(&frame.camera, size));
    let rivers: SmallVec<[_; 8]> = surface.rivers().collect();
    terrain::fill(&mut frame.terrain, &mut surface, &horizon, &rivers, view.quality);
    let mut placer = SpritePlacer { frame, surface, rivers: &rivers, leg: &route.legs()[0] };
    place_everything(moment, &mut placer);
    vegetation::place(route.land(), view, &horizon, &mut placer);
    drop(rivers);
    frame.terrain_cache = cache;
    hills::fill(frame, route.land());
    frame.lowland = (lowland(route, moment.blend(Ride::distance)) - frame.elevation) as f32;
}

/// The road's mean height round a route distance, less a little. The road dips below it, and climbs out.
fn lowland(route: &Route, distance: f64) -> f64 {
    const OFFSETS: [f64; 7] = [-600.0, -400.0, -200.0, 0.0, 200.0, 400.0, 600.0];
    const BELOW: f64 = 8.0;
    let profile = &route.land().generator.landform.profile;
    let height = |offset: &f64| profile.height((distance + offset).clamp(0.0, route.length()));
    OFFSETS.iter().map(height).sum::<f64>() / OFFSETS.len() as f64 - BELOW
}

fn camera(moment: &Moment, view: &View) -> Camera {
    let focal_length = |ride: &Ride| {
        lens::focal_length(ride.rider(), ride.attention(), view.widening)
            * lerp(view.magnification(), 1.0, ride.rider().eyes.raised())
    };
    Camera {
        heading: moment.turn(|ride| lens::heading(ride.rider(), ride.route())),
        pitch: moment.blend(|ride| lens::pitch(ride.rider(), ride.route(), view.pitch)) as f32,
        roll: (view.roll * moment.blend(|ride| lens::roll(ride.rider()))) as f32,
        focal_length: view.fit(moment.blend(focal_length)) as f32,
        ..Camera::default()
    }
}

fn place_everything<'a>(moment: &Moment<'a>, placer: &mut SpritePlacer<'a>) {
    let (route, origin) = (moment.before.route(), placer.frame.origin);
    truck::place(moment, placer);
    props::place(placer, route);
    for river in placer.rivers {
        placer.leg = &route.legs()[river.leg];
        bridge::place(placer, river);
    }
    let stretches = || route.road().stretches.near(origin, f64::from(Frame::SIGHT) + SPREAD);
    for stretch in stretches() {
        let leg = &route.legs()[stretch.leg];
        placer.leg = leg;
        road::place(placer, stretch, route.road());
        avenue::place(placer, stretch, route);
        rail::place(placer, stretch, route);
        if stretch.last && leg.bend.is_none() {
            place_gate(placer);
        }
        for (group, site) in
            route.sites(leg).all().filter(|&(group, _)| stretch.holds(anchor_along(leg, group)))
        {
            if !moment.before.wildlife().is_active(leg.index, group) {
                animals::place_herd(placer, group, &site, route.land());
            }
            if leg.style == Style::Classic
                || leg.style == Style::Plain
                    && leg.index as u64 % LEGS_PER_TOWER
                        == route.seed().wrapping_add(9) % LEGS_PER_TOWER
            {
                tower::place(placer, group, &site);
            }
        }
    }
    // The bird stands at the very place of its tree, and is listed after it to be in front.
    for stretch in stretches().filter(|stretch| stretch.first) {
        placer.leg = &route.legs()[stretch.leg];
        animals::place_crossing(placer, moment);
        animals::place_stationary(placer, moment.nearest());
        migration::place(placer, moment);
    }
    animals::place_entities(placer, moment);
    animals::place_actors(placer, moment);
    signs::place(placer, moment.nearest());
    let elevation = placer.frame.elevation;
    placer.frame.ponds.extend(route.land().generator.ponds(origin, Pond::SIGHT.into()).map(
        |water| Pond {
            centre: (water.centre - origin).as_vec2(),
            height: (water.level - elevation) as f32,
            radii: water.radii.as_vec2(),
            bearing: water.bearing,
        },
    ));
}

/// How far along a leg the stretch is that places a group.
fn anchor_along(leg: &Leg, group: Group) -> f64 {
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
