//! The animals that stand still: cattle, pigs, and what is at each bend.

use glam::DVec2;
use libm::{cos, sin};

use super::{Group, Site, Stagehand};
use crate::frame::{Facing, Kind};
use crate::land::Water;
use crate::route::{Landmark, Pigs, Segment, Spot};

/// How far an animal keeps from any centre line, and how far a pond's middle does.
pub(super) const ROOM: f64 = 3.4;
pub(super) const POND_ROOM: f64 = 20.5;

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
const POND_RADII: DVec2 = DVec2::new(15.0, 14.5);
const DUCKS: [(f64, f64, Facing); 6] = [
    (6.0, 6.0, Facing::Right),
    (8.0, 22.0, Facing::Right),
    (11.0, 10.0, Facing::Right),
    (21.0, 11.0, Facing::Right),
    (7.0, 14.0, Facing::Left),
    (17.0, 18.0, Facing::Left),
];

/// One of a herd, in the frame of its site.
#[derive(Clone, Copy, Debug)]
pub(super) struct Beast {
    pub(super) spot: Spot,
    kind: Kind,
    height: f64,
    facing: Facing,
}

pub(super) fn place(hand: &mut Stagehand, group: Group, site: &Site) {
    for (number, Beast { spot, kind, height, facing }) in (0..).zip(herd(&hand.leg.segment, group))
    {
        // Two in five have their heads down, which the watched pig does not.
        let grazes = matches!(kind, Kind::COW | Kind::PIG) && matches!(number % 5, 1 | 3);
        let picture = (kind, if grazes { kind.pose("graze") } else { 0 });
        hand.put((group, number), picture, site.world(spot).extend(0.0), height, facing);
    }
}

pub(super) fn herd(segment: &Segment, group: Group) -> impl Iterator<Item = Beast> {
    (0..).map_while(move |number| match group {
        Group::Cattle => cattle(segment, number),
        Group::Pigs => pig(segment, number),
        Group::Landmark => landmark(segment, number),
        _ => None,
    })
}

fn cattle(segment: &Segment, number: u32) -> Option<Beast> {
    if number >= CATTLE {
        let bull =
            Beast { spot: BULL, kind: Kind::BULL, height: BULL_HEIGHT, facing: Facing::Left };
        return (number == CATTLE && segment.bull).then_some(bull);
    }
    let (n, column, row) = (f64::from(number), f64::from(number / 3), f64::from(number % 3));
    let spot = Spot::new(
        28.0 + 6.0 * column + 2.0 * row + 1.5 * sin(2.7 * n),
        -(12.0 + 5.0 * row + 1.2 * cos(1.9 * n)),
    );
    let height = if number % 4 == 1 { COW_HEIGHT / 2.0 } else { COW_HEIGHT };
    Some(Beast { spot, kind: Kind::COW, height, facing: Facing::Right })
}

fn pig(segment: &Segment, number: u32) -> Option<Beast> {
    let spot = match segment.pigs? {
        Pigs::Small => {
            let (along, across) = SMALL_HERD.get(number as usize)?;
            Spot::new(segment.length - STY + along, *across)
        }
        Pigs::Big | Pigs::Watched => {
            (number < 49).then(|| pig_of_big_herd(segment.length, number))?
        }
    };
    Some(Beast { spot, kind: Kind::PIG, height: PIG_HEIGHT, facing: Facing::Left })
}

fn pig_of_big_herd(length: f64, number: u32) -> Spot {
    let (n, row, column) = (f64::from(number), f64::from(number / 7), f64::from(number % 7));
    Spot::new(
        length - STY - 6.0 + 4.0 * column + 6.0 * row + 1.2 * sin(2.3 * n),
        12.0 + 6.0 * row + cos(1.7 * n),
    )
}

/// The pig that turns the rider's head, on a segment of this length.
pub(super) fn watched_pig(length: f64) -> Spot {
    pig_of_big_herd(length, WATCHED_PIG)
}

fn turns_right(segment: &Segment) -> bool {
    segment.bend.is_none_or(|bend| bend > 0.0)
}

/// A spot so far past the straight's end, and so far out on the outside of the bend.
fn outside(segment: &Segment, past: f64, out: f64) -> Spot {
    Spot::new(segment.length + past, if turns_right(segment) { -out } else { out })
}

fn landmark(segment: &Segment, number: u32) -> Option<Beast> {
    let (kind, height) = match segment.landmark? {
        Landmark::Elephants => (Kind::ELEPHANT, 2.8),
        Landmark::Giraffes => (Kind::GIRAFFE, 4.5),
        Landmark::Rhinos => (Kind::RHINO, 2.2),
        Landmark::Zebras => (Kind::ZEBRA, 1.6),
        Landmark::Pond => {
            let &(past, out, facing) = DUCKS.get(number as usize)?;
            return Some(Beast {
                spot: outside(segment, past, out),
                kind: Kind::DUCK,
                height: DUCK_HEIGHT,
                facing,
            });
        }
    };
    let facing = if turns_right(segment) { Facing::Right } else { Facing::Left };
    let adult_and_young = [(0.0, 3.5 + height / 2.0, height), (14.0, 0.0, height / 2.0)];
    let &(past, out, height) = adult_and_young.get(number as usize)?;
    Some(Beast { spot: outside(segment, past, out), kind, height, facing })
}

/// The middle of the segment's pond, if it has one.
pub(super) fn pond(segment: &Segment) -> Option<Spot> {
    (segment.landmark == Some(Landmark::Pond)).then(|| outside(segment, POND.0, POND.1))
}

pub(super) fn water(site: &Site, middle: Spot) -> Water {
    Water { centre: site.world(middle), radii: POND_RADII, bearing: site.bearing }
}
