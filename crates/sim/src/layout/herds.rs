//! The herds, as they stand until the rider is near: cattle, pigs, warthogs, and those at a bend.

use glam::DVec2;
use libm::{cos, sin};

use super::Group;
use super::site::Site;
use crate::frame::{Facing, Kind, Variant};
use crate::land::{Land, Water};
use crate::road::{Landmark, Leg, Pigs, Segment, Spot, Style};
use crate::species::Species;

/// How far an animal keeps from any centre line, and how far a pond's middle does.
pub(super) const ROAD_CLEARANCE: f64 = 3.4;
pub(super) const POND_ROAD_CLEARANCE: f64 = 20.5;

const COW_HEIGHT: f64 = 1.4;
const BULL_HEIGHT: f64 = 1.61;
const PIG_HEIGHT: f64 = 1.1;
const DUCK_HEIGHT: f64 = 0.9;
const CATTLE: u32 = 14;
const BULL: Spot = Spot::new(24.0, -4.805);
const WATCHED_PIG: u32 = 2;

/// Metres along from the herd's middle, and across.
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

/// Every third segment has warthogs. Each is a kind, a spot, a height and any mother's number.
const WARREN: [(Kind, Spot, f64, Option<u32>); 7] = [
    (Kind::BURROW, Spot::new(22.0, 7.0), 0.7, None),
    (Kind::BURROW, Spot::new(50.0, 13.0), 0.7, None),
    (Kind::WARTHOG, Spot::new(28.0, 9.5), 0.95, None),
    (Kind::WARTHOG, Spot::new(29.5, 11.0), 0.5, Some(2)),
    (Kind::WARTHOG, Spot::new(26.5, 11.2), 0.5, Some(2)),
    (Kind::WARTHOG, Spot::new(44.0, 8.5), 1.0, None),
    (Kind::WARTHOG, Spot::new(54.0, 10.0), 0.9, None),
];

/// One of a herd, in the frame of its site.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HerdMember {
    pub(crate) spot: Spot,
    pub(crate) kind: Kind,
    pub(crate) height: f64,
    pub(crate) facing: Facing,
    /// Its mother's number in the herd, which is less than its own.
    pub(crate) mother: Option<u32>,
    /// The watched pig never leaves its spot.
    pub(crate) stays: bool,
}

impl HerdMember {
    fn new(kind: Kind, spot: Spot, height: f64, facing: Facing) -> Self {
        Self { spot, kind, height, facing, mother: None, stays: false }
    }

    /// Cattle become those of the landscape at a point.
    fn suited_to(self, land: &Land, point: DVec2) -> Self {
        let Some(role) = [Kind::COW, Kind::BULL].iter().position(|&kind| kind == self.kind) else {
            return self;
        };
        let kind = land.landscape_at(point).biome().cattle[role];
        let height = |kind| Species::of(kind).map_or(1.0, |species| species.height);
        Self { kind, height: self.height * (height(kind) / height(self.kind)), ..self }
    }

    pub(crate) fn variant(&self, number: u32) -> Variant {
        if self.mother.is_some() {
            Variant::Young
        } else {
            Variant::ADULTS[(number + number / 3) as usize % 3]
        }
    }

    /// Two in five cattle and pigs have their heads down, which the watched pig does not.
    pub(crate) fn pose(&self, number: u32) -> u8 {
        let grazes = matches!(self.kind, Kind::COW | Kind::ANKOLE | Kind::BUFFALO | Kind::PIG)
            && matches!(number % 5, 1 | 3);
        if grazes { self.kind.pose("graze") } else { 0 }
    }
}

/// A herd as it stands on its site.
pub(crate) fn on_site(
    leg: &Leg,
    group: Group,
    site: &Site,
    land: &Land,
) -> impl Iterator<Item = (DVec2, HerdMember)> {
    herd(leg, group).map(|member| {
        (site.world(member.spot), member.suited_to(land, site.world(Spot::default())))
    })
}

pub(super) fn herd(leg: &Leg, group: Group) -> impl Iterator<Item = HerdMember> {
    (0..).map_while(move |number| match group {
        Group::Cattle | Group::Warren if leg.style == Style::Journey => None,
        Group::Cattle => cattle(&leg.segment, number),
        Group::Pigs => pig(&leg.segment, number),
        Group::Landmark => landmark(&leg.segment, number),
        Group::Warren if leg.index % 3 == 1 && leg.segment.length >= 150.0 => {
            let &(kind, spot, height, mother) = WARREN.get(number as usize)?;
            Some(HerdMember { mother, ..HerdMember::new(kind, spot, height, Facing::Left) })
        }
        _ => None,
    })
}

fn cattle(segment: &Segment, number: u32) -> Option<HerdMember> {
    if number >= CATTLE {
        let bull = HerdMember::new(Kind::BULL, BULL, BULL_HEIGHT, Facing::Left);
        return (number == CATTLE && segment.bull).then_some(bull);
    }
    let (n, column, row) = (f64::from(number), f64::from(number / 3), f64::from(number % 3));
    let spot = Spot::new(
        28.0 + 6.0 * column + 2.0 * row + 1.5 * sin(2.7 * n),
        -(12.0 + 5.0 * row + 1.2 * cos(1.9 * n)),
    );
    let mother = (number % 4 == 1).then(|| number - 1);
    let height = if mother.is_some() { COW_HEIGHT / 2.0 } else { COW_HEIGHT };
    Some(HerdMember { mother, ..HerdMember::new(Kind::COW, spot, height, Facing::Right) })
}

fn pig(segment: &Segment, number: u32) -> Option<HerdMember> {
    let spot = match segment.pigs? {
        Pigs::Small => {
            let (along, across) = SMALL_HERD.get(number as usize)?;
            Spot::new(segment.length - Pigs::BEFORE_THE_END + along, *across)
        }
        Pigs::Big | Pigs::Watched => {
            (number < 49).then(|| pig_of_big_herd(segment.length, number))?
        }
    };
    let stays = segment.pigs == Some(Pigs::Watched) && number == WATCHED_PIG;
    Some(HerdMember { stays, ..HerdMember::new(Kind::PIG, spot, PIG_HEIGHT, Facing::Left) })
}

fn pig_of_big_herd(length: f64, number: u32) -> Spot {
    let (n, row, column) = (f64::from(number), f64::from(number / 7), f64::from(number % 7));
    Spot::new(
        length - Pigs::BEFORE_THE_END - 6.0 + 4.0 * column + 6.0 * row + 1.2 * sin(2.3 * n),
        12.0 + 6.0 * row + cos(1.7 * n),
    )
}

/// The pig that turns the rider's head, on a segment of this length.
pub(super) fn watched_pig(length: f64) -> Spot {
    pig_of_big_herd(length, WATCHED_PIG)
}

fn turns_right(segment: &Segment) -> bool {
    segment.bend_degrees.is_none_or(|bend| bend > 0.0)
}

/// A spot so far past the straight's end, and so far out on the outside of the bend.
pub(crate) fn outside_the_bend(segment: &Segment, past: f64, out: f64) -> Spot {
    Spot::new(segment.length + past, if turns_right(segment) { -out } else { out })
}

fn landmark(segment: &Segment, number: u32) -> Option<HerdMember> {
    let (kind, height) = match segment.landmark? {
        Landmark::Elephants => (Kind::ELEPHANT, 2.8),
        Landmark::Giraffes => (Kind::GIRAFFE, 4.5),
        Landmark::Rhinos => (Kind::RHINO, 2.2),
        Landmark::Zebras => (Kind::ZEBRA, 1.6),
        Landmark::Pond => {
            let &(past, out, facing) = DUCKS.get(number as usize)?;
            return Some(HerdMember::new(
                Kind::DUCK,
                outside_the_bend(segment, past, out),
                DUCK_HEIGHT,
                facing,
            ));
        }
    };
    let facing = if turns_right(segment) { Facing::Right } else { Facing::Left };
    let adult_and_young = [(0.0, 3.5 + height / 2.0, height), (14.0, 0.0, height / 2.0)];
    let &(past, out, height) = adult_and_young.get(number as usize)?;
    Some(HerdMember {
        mother: number.checked_sub(1),
        ..HerdMember::new(kind, outside_the_bend(segment, past, out), height, facing)
    })
}

/// The middle of the segment's pond, if it has one.
pub(crate) fn pond(segment: &Segment) -> Option<Spot> {
    (segment.landmark == Some(Landmark::Pond)).then(|| outside_the_bend(segment, POND.0, POND.1))
}

pub(super) fn water(site: &Site, middle: Spot, level: f64) -> Water {
    Water { centre: site.world(middle), radii: POND_RADII, bearing: site.bearing, level }
}
