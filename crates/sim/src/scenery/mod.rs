//! What stands where. Nothing here is stored: each frame places what is near from the route.

mod animals;
mod rail;
mod stagehand;
mod tower;
mod trees;
mod truck;

pub(crate) use animals::watched_pig;
use stagehand::{Group, Stagehand};
pub(crate) use trees::Tree;

use crate::frame::{Frame, Moment, RoadPiece};
use crate::ride::Ride;
use crate::route::Leg;

/// Nothing stands further than this from the stretch of road that places it.
const SPREAD: f64 = 250.0;

pub(crate) fn place(moment: &Moment, frame: &mut Frame) {
    let route = moment.before.route();
    for stretch in route.stretches_near(frame.origin, f64::from(Frame::SIGHT) + SPREAD) {
        let leg = &route.legs()[stretch.leg];
        frame.road.push(RoadPiece::new(leg, stretch, frame.origin));
        let hand = &mut Stagehand::new(frame, leg);
        trees::place(hand, stretch);
        tower::place(hand, stretch);
        if stretch.first {
            animals::place_cattle(hand);
        }
        if stretch.last {
            animals::place_pigs(hand);
            animals::place_landmark(hand);
            rail::place(hand, route);
        }
    }
    // The bird stands at the very place of its tree, and is listed after it to be in front.
    for stretch in route.stretches_near(frame.origin, f64::from(Frame::SIGHT) + SPREAD) {
        if stretch.first {
            place_crossing(moment, &route.legs()[stretch.leg], frame);
        }
    }
    truck::place(moment, frame);
}

fn place_crossing(moment: &Moment, leg: &Leg, frame: &mut Frame) {
    let Some(crossing) = &leg.crossing else { return };
    let cue = |ride: &Ride| crossing.cue(ride.stage_on(leg.index));
    let place = |ride: &Ride| leg.world(cue(ride).spot).extend(cue(ride).lift);
    let place = place(moment.before).lerp(place(moment.after), moment.share);
    let picture = (crossing.kind, cue(moment.nearest()).pose);
    Stagehand::new(frame, leg).put(
        (Group::Crossing, 0),
        picture,
        place,
        crossing.size,
        crossing.facing,
    );
}
