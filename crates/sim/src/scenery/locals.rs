//! The animals that keep to one spot: a landscape's own, by the road and by water, and owls at night.
//!
//! They have no state. A pose follows from the clock, and from how near the rider is.

use glam::DVec2;

use super::stagehand::{Stagehand, fade};
use super::{Group, animals};
use crate::frame::{Daylight, Facing, Kind};
use crate::ride::Ride;
use crate::route::{Leg, Spot};

/// Midway between roadside trees, and on the verge, where no wood grows.
const DEN: [Spot; 3] = [Spot::new(81.0, 5.2), Spot::new(82.0, 6.3), Spot::new(79.8, 7.0)];
const PERCH: Spot = Spot::new(111.0, -4.2);
const LEAST_LENGTH: f64 = 150.0;
/// In the shallows of a bend's pond: past the segment's end, and out from the centre line.
const SHALLOWS: [(f64, f64); 3] = [(13.0, 5.5), (17.0, 6.5), (10.0, 7.5)];
const OWL_HEIGHT: f64 = 2.0;
/// Owls come out between these darknesses.
const OWL_LIGHT: (f32, f32) = (0.6, 0.63);
const WARY_WITHIN: f64 = 16.0;
/// It rests for about so many steps, and then feeds or calls for as long.
const SPELL: u32 = 53;

pub(crate) struct Local {
    pub(crate) kind: Kind,
    pub(crate) pose: u8,
    pub(crate) place: DVec2,
    pub(crate) height: f64,
    facing: Facing,
    opacity: f64,
}

pub(crate) fn locals(ride: &Ride, leg: &Leg) -> impl Iterator<Item = Local> {
    let country = ride.route().landscape().country();
    let has_room = leg.segment.length >= LEAST_LENGTH;
    let dwellers =
        DEN.iter().take(if has_room && leg.index % 3 == 2 { country.dweller.2 } else { 0 });
    let dwellers =
        dwellers.map(move |&spot| (country.dweller.0, country.dweller.1, leg.world(spot), 1.0));

    let pond = leg
        .sites
        .all()
        .find(|&(group, _)| group == Group::Landmark && animals::pond(&leg.segment).is_some());
    let waders = pond.into_iter().flat_map(move |(_, site)| {
        let place = move |&(past, out): &_| site.world(animals::outside(&leg.segment, past, out));
        SHALLOWS
            .iter()
            .take(country.wader.2)
            .map(move |spot| (country.wader.0, country.wader.1, place(spot), 1.0))
    });

    let owl = (has_room && leg.index % 3 == 1).then(|| {
        let darkness = Daylight::at(ride.clock().0.into()).darkness;
        let opacity = ((darkness - OWL_LIGHT.0) / (OWL_LIGHT.1 - OWL_LIGHT.0)).min(1.0);
        (Kind::OWL, OWL_HEIGHT, leg.world(PERCH), f64::from(opacity))
    });
    let all = dwellers.chain(waders).chain(owl.filter(|&(.., opacity)| opacity > 0.0));
    (0..).zip(all).map(move |(number, (kind, height, place, opacity))| {
        let is_wary = place.distance(ride.position()) < WARY_WITHIN;
        let pose = if is_wary {
            0
        } else {
            1 + ((ride.clock().0 / (SPELL + 9 * number) + number) % 2) as u8
        };
        let facing = if leg.spot(place).across > 0.0 { Facing::Left } else { Facing::Right };
        Local { kind, pose, place, height, facing, opacity }
    })
}

pub(super) fn place(hand: &mut Stagehand, ride: &Ride) {
    for (number, local) in (0..).zip(locals(ride, hand.leg)) {
        let Local { kind, pose, place, height, facing, opacity } = local;
        fade(
            hand.put((Group::Locals, number), (kind, pose), place.extend(0.0), height, facing),
            opacity,
        );
    }
}
