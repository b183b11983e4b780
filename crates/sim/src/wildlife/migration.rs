//! A migration: thousands that wait beside the road, and pour across it as the rider nears.
//!
//! Its only state is when it set off. Each animal's place follows from that and from its number.

use glam::{DVec2, IVec2};
use smallvec::SmallVec;

use super::StepContext;
use crate::frame::Variant;
use crate::road::{Leg, Segment, Spot};
use crate::route::Route;
use crate::species::{Behaviour, Species};
use crate::util::math::{lerp, ramp};
use crate::util::random::SpatialRng;
use crate::util::units::Step;

const COUNT: u32 = 2200;
/// How far from the road the column's head waits, and its tail ends, in metres.
const CLEAR: f64 = 16.0;
/// Half its width where it crosses the road, and far from there.
const HALF_WIDTHS: (f64, f64) = (11.0, 26.0);
/// In metres a step. Each surges ahead of its place and falls back by up to `SURGE` metres.
const SPEED: f64 = 0.23;
const SURGE: f64 = 2.5;
/// It runs in bunches with gaps between, which move each by up to this many metres.
const BUNCHING: f64 = 6.0;
/// It sets off when the rider is this many metres of road from it.
const STARTLED: f64 = 240.0;

/// The one that set off last: its leg, and when. Those on earlier legs have crossed, and the rest are waiting.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Migration(Option<(usize, Step)>);

pub(crate) struct Migrant<'a> {
    pub(crate) leg: &'a Leg,
    pub(crate) number: u32,
    pub(crate) species: &'a Species,
    pub(crate) variant: Variant,
    pub(crate) pose: u8,
    pub(crate) place: DVec2,
    pub(crate) height: f64,
    pub(crate) is_running: bool,
}

impl Migration {
    /// The column's length, and how far it goes.
    pub(crate) const LENGTH: f64 = 270.0;
    const WAY: f64 = Self::LENGTH + 2.0 * CLEAR;

    pub(super) fn update(&mut self, context: &StepContext) {
        let legs = context.route.legs()[context.leg..].iter();
        let is_due = |leg: &&Leg| {
            leg.segment.migration
                && self.0.is_none_or(|(last, _)| last < leg.index)
                && leg.start + Segment::MIGRATION < context.distance + STARTLED
        };
        if let Some(leg) =
            legs.take_while(|leg| leg.start < context.distance + STARTLED).find(is_due)
        {
            self.0 = Some((leg.index, context.clock));
        }
    }

    /// How far a leg's column has gone, in metres.
    fn gone(&self, leg: &Leg, clock: f64) -> f64 {
        match self.0 {
            Some((last, start)) if last == leg.index => {
                (SPEED * (clock - f64::from(start.0))).clamp(0.0, Self::WAY)
            }
            Some((last, _)) if last > leg.index => Self::WAY,
            _ => 0.0,
        }
    }

    /// The leg of one that has set off, and has yet to clear the road.
    pub(crate) fn in_the_way<'a>(&self, route: &'a Route, clock: Step) -> Option<&'a Leg> {
        let leg = route.legs().get(self.0?.0)?;
        (self.gone(leg, clock.0.into()) < Self::WAY - CLEAR / 4.0).then_some(leg)
    }

    /// From 0 to 1, how hard a leg's column is running, and how far right of the road its head is.
    pub(crate) fn stir(&self, leg: &Leg, clock: f64) -> (f64, f64) {
        let gone = self.gone(leg, clock);
        (ramp(gone, 0.0, 20.0) - ramp(gone, Self::WAY - 20.0, Self::WAY), CLEAR - gone)
    }

    /// A point of a column, so far right of the road, and from −1 to 1 across its width.
    pub(crate) fn point(leg: &Leg, across: f64, lane: f64) -> DVec2 {
        let spreading = ramp(across.abs(), 10.0, 130.0);
        let winding = 9.0 * spreading * libm::sin(across / 37.0);
        leg.world(Spot::new(
            Segment::MIGRATION + winding + lane * lerp(HALF_WIDTHS.0, HALF_WIDTHS.1, spreading),
            across,
        ))
    }

    /// Every animal of a leg's migration.
    pub(crate) fn all<'a>(
        &self,
        route: &'a Route,
        leg: &'a Leg,
        clock: f64,
    ) -> impl Iterator<Item = Migrant<'a>> + use<'a> {
        self.between(route, leg, clock, (f64::MIN, f64::MAX))
    }

    /// Those of the latest migration that are within `reach` of a point.
    pub(crate) fn near<'a>(
        &self,
        route: &'a Route,
        clock: Step,
        point: DVec2,
        reach: f64,
    ) -> impl Iterator<Item = Migrant<'a>> + use<'a> {
        let (this, leg) = (*self, self.0.and_then(|(leg, _)| route.legs().get(leg)));
        let spot = leg.map(|leg| (leg, leg.spot(point)));
        let near = spot.filter(|(_, spot)| {
            (spot.along - Segment::MIGRATION).abs() < reach + 2.0 * HALF_WIDTHS.1
        });
        near.into_iter()
            .flat_map(move |(leg, spot)| {
                this.between(route, leg, clock.0.into(), (spot.across - reach, spot.across + reach))
            })
            .filter(move |migrant| migrant.place.distance(point) < reach)
    }

    /// Those that may be between two distances to the right of the road.
    fn between<'a>(
        &self,
        route: &'a Route,
        leg: &'a Leg,
        clock: f64,
        (left, right): (f64, f64),
    ) -> impl Iterator<Item = Migrant<'a>> + use<'a> {
        let (gone, (stir, head)) = (self.gone(leg, clock), self.stir(leg, clock));
        let spacing = Self::LENGTH / f64::from(COUNT);
        let [first, last] = [left - SURGE - BUNCHING, right + SURGE + BUNCHING]
            .map(|across| (((across - head) / spacing) as u32).min(COUNT));
        let kinds: SmallVec<[_; 4]> =
            route.species().filter(|species| species.does(Behaviour::Migrating)).collect();
        let noise = SpatialRng::new(leg.index as u64);
        (first..last).filter_map(move |number| {
            let mut rng = noise.at(IVec2::new(number as i32, 0));
            let species = *rng.weighted(kinds.iter(), |species| f64::from(*species.group.end()))?;
            let is_young = rng.fraction() < species.young / 2.0;
            let height = species.height * if is_young { 0.6 } else { rng.between(0.9, 1.08) };
            let own = gone
                + SURGE * stir * libm::sin(gone / rng.between(9.0, 20.0) + rng.between(0.0, 7.0));
            let rank = spacing * f64::from(number);
            let across = CLEAR + rank + BUNCHING * libm::sin(rank / BUNCHING) - own;
            let (rig, is_running) = (&species.rig, stir > 0.0);
            let running = rig
                .run
                .map(|run| run.pose(own.abs() / height / species.run.stride + rng.fraction()));
            let standing = rig.feed.filter(|_| number % 3 != 0);
            Some(Migrant {
                leg,
                number,
                species,
                variant: if is_young {
                    Variant::Young
                } else {
                    Variant::ADULTS[number as usize % 2]
                },
                pose: if is_running { running } else { standing }.unwrap_or(rig.stand),
                place: Self::point(leg, across, rng.between(-1.0, 1.0)),
                height,
                is_running,
            })
        })
    }
}
