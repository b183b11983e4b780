//! What stands where. Each frame places what is near, from the route and its land.

mod animals;
mod dressing;
mod locals;
mod rail;
mod site;
pub(crate) mod solids;
mod stagehand;
mod tower;
mod trees;
mod truck;

use std::f64::consts::FRAC_PI_2;

pub(crate) use animals::herd;
pub(crate) use dressing::Nursery;
pub(crate) use locals::locals;
pub(crate) use site::{Site, Sites};
pub(crate) use stagehand::Group;
use stagehand::Stagehand;
pub(crate) use trees::Tree;
pub(crate) use truck::path as truck_path;

use crate::entity;
use crate::frame::{Facing, Frame, Kind, Moment, Pond, RoadPiece, View};
use crate::ride::Ride;
use crate::route::{Leg, Spot};

/// Nothing stands further than this from the stretch of road that places it.
const SPREAD: f64 = 300.0;
/// The truck passes under it.
const GATE_HEIGHT: f64 = 5.6;

pub(crate) fn place(moment: &Moment, view: &View, frame: &mut Frame) {
    let (route, origin) = (moment.before.route(), frame.origin);
    let stretches = || route.road().stretches.near(origin, f64::from(Frame::SIGHT) + SPREAD);
    for stretch in stretches() {
        let leg = &route.legs()[stretch.leg];
        frame.road.extend(RoadPiece::all_of(leg, stretch, origin));
        let hand = &mut Stagehand::new(frame, leg);
        trees::place(hand, stretch, &route.landscape().country().avenue);
        rail::place(hand, stretch, route);
        if stretch.last && leg.bend.is_none() {
            place_gate(hand);
        }
        for (group, site) in leg.sites.all().filter(|&(group, _)| stretch.holds(beside(leg, group)))
        {
            if !moment.before.life().is_awake(leg.index, group) {
                animals::place(hand, group, &site);
            }
            tower::place(hand, group, &site);
        }
    }
    // The bird stands at the very place of its tree, and is listed after it to be in front.
    for stretch in stretches().filter(|stretch| stretch.first) {
        let leg = &route.legs()[stretch.leg];
        place_crossing(moment, leg, frame);
        locals::place(&mut Stagehand::new(frame, leg), moment.nearest());
    }
    truck::place(moment, frame);
    entity::draw(moment.before.world(), moment.after.world(), moment.share, frame);
    let ponds = route.land().survey.ponds(origin, Pond::SIGHT.into());
    frame.ponds.extend(ponds.map(|water| Pond::new(&water, origin)));
    dressing::place(route, view, frame);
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
fn place_gate(hand: &mut Stagehand) {
    let (end, across) = (Spot::new(hand.leg.length(), 0.0), hand.leg.bearing + FRAC_PI_2);
    hand.stand((Group::Gate, 0), (Kind::GATE, 0), end, GATE_HEIGHT, Facing::Fixed(across));
}

fn place_crossing(moment: &Moment, leg: &Leg, frame: &mut Frame) {
    let Some(crossing) = &leg.crossing else { return };
    for (number, actor) in (0..).zip(&crossing.cast) {
        let cue = |ride: &Ride| actor.cue(ride.stage_on(leg.index));
        let place = |ride: &Ride| leg.world(cue(ride).spot).extend(cue(ride).lift);
        let place = place(moment.before).lerp(place(moment.after), moment.share);
        let picture = (actor.kind, cue(moment.nearest()).pose);
        Stagehand::new(frame, leg).put(
            (Group::Crossing, number),
            picture,
            place,
            actor.size,
            actor.facing,
        );
    }
}
