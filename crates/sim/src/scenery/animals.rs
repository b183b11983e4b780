//! The animals that stand still: cattle, pigs, and what is at each bend.

use glam::Vec2;
use libm::{cos, sin};

use super::{Group, Stagehand};
use crate::frame::{Facing, Kind, Pond};
use crate::route::{Landmark, Pigs, Spot};

const COW_HEIGHT: f64 = 1.4;
const BULL_HEIGHT: f64 = 1.61;
const PIG_HEIGHT: f64 = 1.1;
const DUCK_HEIGHT: f64 = 0.9;
const CATTLE: u32 = 14;
const BULL: Spot = Spot::new(24.0, -4.805);
/// Pigs are placed from this far before a segment's end.
const STY: f64 = 60.0;
const WATCHED_PIG: u32 = 2;

/// As (along from the sty, across).
#[rustfmt::skip]
const SMALL_HERD: [(f64, f64); 10] = [
    (-6.0, 12.0), (-2.0, 12.0), (2.0, 12.0), (6.0, 12.0),
    (-10.0, 18.0), (-6.0, 18.0), (-2.0, 18.0), (2.0, 18.0), (6.0, 18.0), (10.0, 18.0),
];

/// As (past the segment's end, out from the centre line).
const POND: (f64, f64) = (17.5, 18.0);
const POND_RADII: Vec2 = Vec2::new(15.0, 14.5);
const DUCKS: [(f64, f64, Facing); 6] = [
    (6.0, 6.0, Facing::Right),
    (8.0, 22.0, Facing::Right),
    (11.0, 10.0, Facing::Right),
    (21.0, 11.0, Facing::Right),
    (7.0, 14.0, Facing::Left),
    (17.0, 18.0, Facing::Left),
];

/// Two in five of a herd have their heads down, which the watched pig does not.
fn at_ease(kind: Kind, number: u32) -> (Kind, u8) {
    (kind, kind.pose(if matches!(number % 5, 1 | 3) { "graze" } else { "stand" }))
}

pub(super) fn place_cattle(hand: &mut Stagehand) {
    for number in 0..CATTLE {
        let (n, column, row) = (f64::from(number), f64::from(number / 3), f64::from(number % 3));
        let spot = Spot::new(
            28.0 + 6.0 * column + 2.0 * row + 1.5 * sin(2.7 * n),
            -(12.0 + 5.0 * row + 1.2 * cos(1.9 * n)),
        );
        let height = if number % 4 == 1 { COW_HEIGHT / 2.0 } else { COW_HEIGHT };
        hand.stand(
            (Group::Cattle, number),
            at_ease(Kind::COW, number),
            spot,
            height,
            Facing::Right,
        );
    }
    if hand.leg.segment.bull {
        hand.stand((Group::Cattle, CATTLE), (Kind::BULL, 0), BULL, BULL_HEIGHT, Facing::Left);
    }
}

fn pig_of_big_herd(length: f64, number: u32) -> Spot {
    let (n, row, column) = (f64::from(number), f64::from(number / 7), f64::from(number % 7));
    Spot::new(
        length - STY - 6.0 + 4.0 * column + 6.0 * row + 1.2 * sin(2.3 * n),
        12.0 + 6.0 * row + cos(1.7 * n),
    )
}

/// The pig that turns the rider's head, on a segment of this length.
pub(crate) fn watched_pig(length: f64) -> Spot {
    pig_of_big_herd(length, WATCHED_PIG)
}

pub(super) fn place_pigs(hand: &mut Stagehand) {
    let (length, pigs) = (hand.leg.segment.length, hand.leg.segment.pigs);
    let mut pig = |number, spot| {
        hand.stand(
            (Group::Pigs, number),
            at_ease(Kind::PIG, number),
            spot,
            PIG_HEIGHT,
            Facing::Left,
        );
    };
    match pigs {
        Some(Pigs::Small) => (0..).zip(SMALL_HERD).for_each(|(number, (along, across))| {
            pig(number, Spot::new(length - STY + along, across));
        }),
        Some(Pigs::Big | Pigs::Watched) => (0..49).for_each(|n| pig(n, pig_of_big_herd(length, n))),
        None => {}
    }
}

pub(super) fn place_landmark(hand: &mut Stagehand) {
    let segment = &hand.leg.segment;
    let Some(landmark) = segment.landmark else { return };
    let turns_right = segment.bend.is_none_or(|bend| bend > 0.0);
    let (outside, facing) = if turns_right { (-1.0, Facing::Right) } else { (1.0, Facing::Left) };
    let spot = |past: f64, out: f64| Spot::new(segment.length + past, outside * out);
    let (kind, height) = match landmark {
        Landmark::Elephants => (Kind::ELEPHANT, 2.8),
        Landmark::Giraffes => (Kind::GIRAFFE, 4.5),
        Landmark::Rhinos => (Kind::RHINO, 2.2),
        Landmark::Zebras => (Kind::ZEBRA, 1.6),
        Landmark::Pond => return place_pond(hand, spot),
    };
    hand.stand((Group::Landmark, 0), (kind, 0), spot(0.0, 3.5 + height / 2.0), height, facing);
    hand.stand((Group::Landmark, 1), (kind, 0), spot(14.0, 0.0), height / 2.0, facing);
}

fn place_pond(hand: &mut Stagehand, spot: impl Fn(f64, f64) -> Spot) {
    let centre = (hand.leg.world(spot(POND.0, POND.1)) - hand.frame.origin).as_vec2();
    hand.frame.ponds.push(Pond { centre, radii: POND_RADII, bearing: hand.leg.bearing });
    for (number, (past, out, facing)) in (0..).zip(DUCKS) {
        hand.stand(
            (Group::Landmark, number),
            (Kind::DUCK, 0),
            spot(past, out),
            DUCK_HEIGHT,
            facing,
        );
    }
}
