//! The animals that keep to one spot: a landscape's own, by the road and by water, and owls at night.
//!
//! They have no state. A pose follows from the clock, and from how near the rider is.

use glam::DVec2;

use crate::frame::{Facing, Kind};
use crate::layout::{Group, herds};
use crate::road::{Leg, Spot};
use crate::route::Route;
use crate::util::units::Step;

/// Midway between roadside trees, and on the verge, where no wood grows.
const DEN: [Spot; 3] = [Spot::new(81.0, 5.2), Spot::new(82.0, 6.3), Spot::new(79.8, 7.0)];
const PERCH: Spot = Spot::new(111.0, -4.2);
const MIN_LENGTH: f64 = 150.0;
/// In the shallows of a bend's pond: past the segment's end, and out from the centre line.
const SHALLOWS: [(f64, f64); 3] = [(13.0, 5.5), (17.0, 6.5), (10.0, 7.5)];
/// None on the verge is taller.
const OWL_HEIGHT: f64 = 2.0;
/// Owls come out between these darknesses.
const OWL_LIGHT: (f32, f32) = (0.6, 0.63);
const WARY_WITHIN: f64 = 16.0;
/// It rests for about so many steps, and then feeds or calls for as long.
const STEPS_PER_POSE: u32 = 53;

pub(crate) struct StationaryAnimal {
    pub(crate) kind: Kind,
    pub(crate) pose: u8,
    pub(crate) place: DVec2,
    pub(crate) height: f64,
    pub(crate) facing: Facing,
    pub(crate) opacity: f64,
}

/// Whether a leg may have one whose place and height are `wanted`. It is quicker than finding them.
pub(crate) fn may_be_on(route: &Route, leg: &Leg, wanted: impl Fn(DVec2, f64) -> bool) -> bool {
    let spots: &[Spot] = match leg.index % 3 {
        _ if route.is_journey() => &[],
        1 => &[PERCH],
        2 => &DEN,
        _ => &[],
    };
    herds::pond(&leg.segment).is_some()
        || spots.iter().any(|&spot| wanted(leg.world(spot), OWL_HEIGHT))
}

pub(crate) fn on_leg(
    route: &Route,
    leg: &Leg,
    clock: Step,
    rider: DVec2,
) -> impl Iterator<Item = StationaryAnimal> {
    let biome = route.land().landscape_at(leg.centre(0.0)).biome();
    let has_room = leg.segment.length >= MIN_LENGTH && !route.is_journey();
    let on_the_verge =
        DEN.iter().take(if has_room && leg.index % 3 == 2 { biome.verge_animal.count } else { 0 });
    let on_the_verge = on_the_verge.map(move |&spot| {
        (biome.verge_animal.kind, biome.verge_animal.height, leg.world(spot), 1.0)
    });

    let pond = route
        .sites(leg)
        .all()
        .find(|&(group, _)| group == Group::Landmark && herds::pond(&leg.segment).is_some());
    let waders = pond.into_iter().flat_map(move |(_, site)| {
        let place =
            move |&(past, out): &_| site.world(herds::outside_the_bend(&leg.segment, past, out));
        SHALLOWS
            .iter()
            .take(biome.wader.count)
            .map(move |spot| (biome.wader.kind, biome.wader.height, place(spot), 1.0))
    });

    let owl = (has_room && leg.index % 3 == 1).then(|| {
        let darkness = route.daylight(clock.0.into()).darkness;
        let opacity = ((darkness - OWL_LIGHT.0) / (OWL_LIGHT.1 - OWL_LIGHT.0)).min(1.0);
        (Kind::OWL, OWL_HEIGHT, leg.world(PERCH), f64::from(opacity))
    });
    let all = on_the_verge.chain(waders).chain(owl.filter(|&(.., opacity)| opacity > 0.0));
    (0..).zip(all).map(move |(number, (kind, height, place, opacity))| {
        let is_wary = place.distance(rider) < WARY_WITHIN;
        let pose = if is_wary {
            0
        } else {
            1 + ((clock.0 / (STEPS_PER_POSE + 9 * number) + number) % 2) as u8
        };
        let facing = if leg.spot(place).across > 0.0 { Facing::Left } else { Facing::Right };
        StationaryAnimal { kind, pose, place, height, facing, opacity }
    })
}
