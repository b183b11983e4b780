//! A route: a checked road, the land that it runs through, and where its herds and towers stand.

mod check;
mod classic;
#[cfg(feature = "toml")]
mod file;
mod generate;
mod journey;
#[cfg(feature = "serde")]
mod saved;
mod sky;

use std::fmt;
use std::sync::Arc;

use glam::DVec2;

pub use check::RouteError;

use crate::frame::{Kind, Weather};
use crate::land::{Land, LandParams};
use crate::landform::Landform;
use crate::landscape::Landscape;
use crate::layout::{Haunt, Prop, Sites, haunts, migration_clearings, places};
use crate::road::{Leg, Road, RoadPlace, Segment, Style};
use crate::species::{Fauna, Species};
use crate::util::spatial_index::SpatialIndex;
use sky::Sky;

/// A road, checked and laid out on its land. It never changes, and a clone is a second handle to it.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "saved::Saved", into = "saved::Saved"))]
pub struct Route(Arc<Parts>);

#[derive(Clone)]
struct Parts {
    name: Option<String>,
    sky: Sky,
    fauna: Fauna,
    land: Land,
    /// By leg.
    sites: Arc<[Sites]>,
    props: Arc<SpatialIndex<Prop>>,
    haunts: Arc<SpatialIndex<Haunt>>,
}

impl PartialEq for Route {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || self.name() == other.name()
                && self.0.sky == other.0.sky
                && self.params() == other.params()
                && self.0.fauna == other.0.fauna
                && self.is_journey() == other.is_journey()
                && self.segments().eq(other.segments())
    }
}

impl fmt::Debug for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut route = f.debug_struct("Route");
        route
            .field("name", &self.name())
            .field("seed", &self.seed())
            .field("length", &self.length());
        route.finish_non_exhaustive()
    }
}

impl Route {
    /// Lays the segments end to end, northward from the world's origin, in the highland of seed 0.
    ///
    /// # Errors
    /// If a [`Segment`] is past its limits, the road comes within 12 m of itself, or there are no segments,
    /// over 2,000, or over 1,000 km of them. The error names the first cause.
    pub fn new(segments: Vec<Segment>) -> Result<Self, RouteError> {
        Self::checked(&segments, LandParams::default(), false)
    }

    fn checked(
        segments: &[Segment],
        params: LandParams,
        is_journey: bool,
    ) -> Result<Self, RouteError> {
        check::segments(segments)?;
        let style = if is_journey {
            Style::Journey
        } else if segments == classic::segments() {
            Style::Classic
        } else {
            Style::Plain
        };
        let road = Road::new(segments, style);
        check::crossings(&road)?;
        Ok(Self::on(road, params))
    }

    /// The classic route: 19 segments and 7,520 m.
    pub fn classic() -> Self {
        Self::on(Road::new(&classic::segments(), Style::Classic), LandParams::default())
            .with_name("Classic")
    }

    /// The route of a seed, in a landscape and a land of its own. Its tour ends at night.
    pub fn generate(seed: u64) -> Self {
        let (segments, landscape) = generate::compose(seed);
        Self::on(
            Road::new(&segments, Style::Plain),
            LandParams { landscape, seed, ..LandParams::default() },
        )
        .with_name(&format!("Road {seed}"))
    }

    /// The journey of a seed: over 200 km, from one landscape into another, through changing weather.
    ///
    /// Every species lives along it, and its [autopilot](crate::Ride::autopilot) is a guide who slows to watch them.
    pub fn journey(seed: u64) -> Self {
        let (segments, landscape) = journey::compose(seed);
        Self::on(
            Road::new(&segments, Style::Journey),
            LandParams { landscape, seed, ..LandParams::default() },
        )
        .with_weather(Weather::Changing)
        .with_name(&format!("Journey {seed}"))
    }

    /// Whether it is a [journey](Self::journey), or is from a file that says so.
    pub fn is_journey(&self) -> bool {
        self.legs()[0].style == Style::Journey
    }

    fn on(road: Road, params: LandParams) -> Self {
        let sites = road.legs.iter().map(|leg| Sites::of(leg, &road)).collect();
        Self::from_parts(Arc::new(road), sites, params)
    }

    fn from_parts(road: Arc<Road>, sites: Arc<[Sites]>, params: LandParams) -> Self {
        let landform =
            Landform::new(Arc::clone(&road), params.landscape, params.seed, params.relief);
        let (props, mut clearings) = places(&landform);
        let haunts = haunts(&landform, &sites, params.seed, &mut clearings);
        for (leg, sites) in road.legs.iter().zip(&*sites) {
            clearings.extend(sites.clearings(leg, &landform));
            clearings.extend(migration_clearings(leg));
        }
        let land = Land::new(landform, clearings, params);

        Self(Arc::new(Parts {
            name: None,
            sky: Sky::default(),
            fauna: Fauna::default(),
            land,
            sites,
            props: Arc::new(props),
            haunts: Arc::new(haunts),
        }))
    }

    /// The same route under another name.
    #[must_use]
    pub fn with_name(&self, name: &str) -> Self {
        Self(Arc::new(Parts { name: Some(name.to_owned()), ..Parts::clone(&self.0) }))
    }

    /// The same road through another land. The tour's steps don't depend on that.
    #[must_use]
    pub fn with_land(&self, landscape: Landscape, seed: u64) -> Self {
        self.with_params(LandParams { landscape, seed, ..self.params() })
    }

    /// The same road among hills so many times as tall. The tour's steps don't depend on that.
    ///
    /// 0 is flat, with no lake or river, and 1 is the default. It is held to
    /// [`MAX_RELIEF`](Self::MAX_RELIEF), and one that is not a number counts as 0. It doesn't scale a
    /// [`climb`](Segment::climb).
    #[must_use]
    pub fn with_relief(&self, relief: f64) -> Self {
        let relief = if relief > 0.0 { relief.min(Self::MAX_RELIEF) } else { 0.0 };
        self.with_params(LandParams { relief, ..self.params() })
    }

    /// The most [relief](Self::with_relief): 2.
    pub const MAX_RELIEF: f64 = 2.0;

    fn with_params(&self, params: LandParams) -> Self {
        let Parts { name, sites, sky, fauna, .. } = Parts::clone(&self.0);
        let laid_out = Self::from_parts(Arc::clone(self.road()), sites, params);
        Self(Arc::new(Parts { name, sky, fauna, ..Parts::clone(&laid_out.0) }))
    }

    /// The same road, with a species of your own living along it, in place of any that has its name.
    ///
    /// On a journey it lives as ours do. On any other road it joins the cattle, or the ducks if it needs water.
    /// It doesn't change the route's fingerprint.
    ///
    /// # Errors
    /// If one of its fields is past its limits, it lacks a pose that it needs, or the route has 32 already.
    pub fn with_species(&self, species: Species) -> Result<Self, RouteError> {
        let name = species.name().escape_default().take(40).collect();
        let fauna =
            self.0.fauna.with(species).map_err(|cause| RouteError::Species { name, cause })?;
        Ok(self.with_fauna(fauna))
    }

    fn with_fauna(&self, fauna: Fauna) -> Self {
        Self(Arc::new(Parts { fauna, ..Parts::clone(&self.0) }))
    }

    /// The [built-in](Species::built_in) species, and then your own.
    pub fn species(&self) -> impl Iterator<Item = &Species> + Clone {
        self.0.fauna.all()
    }

    /// The species whose sprites are of this kind, if it is one.
    pub fn species_of(&self, kind: Kind) -> Option<&Species> {
        self.0.fauna.get(kind)
    }

    pub(crate) fn fauna(&self) -> &Fauna {
        &self.0.fauna
    }

    fn params(&self) -> LandParams {
        self.land().generator.params
    }

    /// How many times as tall as usual its hills are.
    pub fn relief(&self) -> f64 {
        self.params().relief
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.0.name.as_deref()
    }

    /// What its land is made from.
    pub fn seed(&self) -> u64 {
        self.params().seed
    }

    /// What its land looks like at the start. A [segment](Segment::landscape) may change that.
    pub fn landscape(&self) -> Landscape {
        self.params().landscape
    }

    /// The land that it runs through.
    pub fn land(&self) -> &Land {
        &self.0.land
    }

    /// The segments, in the order that they are ridden.
    pub fn segments(&self) -> impl ExactSizeIterator<Item = &Segment> {
        self.legs().iter().map(|leg| &leg.segment)
    }

    /// The whole length in metres.
    pub fn length(&self) -> f64 {
        self.legs().last().map_or(0.0, Leg::end)
    }

    /// Where a place on the road is in the world, or `None` if there is no such segment.
    pub fn to_world(&self, place: RoadPlace) -> Option<DVec2> {
        Some(self.legs().get(place.segment)?.world(place.spot()))
    }

    /// A point of the world on the nearest segment, or `None` if no centre line is within `reach`.
    pub fn to_road(&self, point: DVec2, reach: f64) -> Option<RoadPlace> {
        self.road().within(point, reach).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, place)| place)
    }

    /// The place on the centre line so many metres from the start, or `None` before that and from the end on.
    pub fn place_at(&self, distance: f64) -> Option<RoadPlace> {
        let leg = self.leg_at(distance).filter(|_| distance >= 0.0)?;
        Some(RoadPlace { segment: leg.index, along: distance - leg.start, across: 0.0 })
    }

    /// The same place as [`place_at`](Self::place_at), in the world.
    pub fn centre_at(&self, distance: f64) -> Option<DVec2> {
        self.to_world(self.place_at(distance)?)
    }

    pub(crate) fn road(&self) -> &Arc<Road> {
        &self.land().generator.road
    }

    pub(crate) fn legs(&self) -> &[Leg] {
        &self.road().legs
    }

    /// Where a leg's herds and towers stand.
    pub(crate) fn sites(&self, leg: &Leg) -> &Sites {
        &self.0.sites[leg.index]
    }

    /// What stands at its places to remember.
    pub(crate) fn props(&self) -> &SpatialIndex<Prop> {
        &self.0.props
    }

    /// Where animals gather.
    pub(crate) fn haunts(&self) -> &SpatialIndex<Haunt> {
        &self.0.haunts
    }

    /// The first leg whose far end lies strictly beyond a route distance.
    pub(crate) fn leg_at(&self, distance: f64) -> Option<&Leg> {
        let leg = &self.legs()
            [self.legs().partition_point(|leg| leg.start <= distance).saturating_sub(1)];
        (distance < leg.end()).then_some(leg)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::math::{DEGREE, assert_near};

    #[test]
    fn the_classic_route_has_its_starts_and_bearings() {
        let route = Route::classic();
        assert_eq!((route.segments().len(), route.length()), (19, 7520.0));
        for (index, start, bearing) in [(1, 500.0, 50.0), (6, 2120.0, -120.0), (18, 7220.0, -85.0)]
        {
            assert_eq!(route.legs()[index].start, start);
            assert_near(route.legs()[index].bearing.0 / DEGREE, bearing, 1e-9);
        }
        assert_eq!(
            Route::new(route.segments().cloned().collect()).unwrap().with_name("Classic"),
            route
        );
    }

    #[test]
    fn a_place_goes_to_the_world_and_back() {
        let route = Route::classic();
        for segment in 0..19 {
            for (along, across) in [(20.0, -7.5), (150.0, 0.0), (280.0, 1.9)] {
                let point = route.to_world(RoadPlace { segment, along, across }).unwrap();
                let back = route.to_road(point, 10.0).unwrap();
                assert_eq!(back.segment, segment);
                assert_near(back.along, along, 1e-9);
                assert_near(back.across, across, 1e-9);
            }
        }
        assert_eq!(route.to_road(DVec2::new(10.1, 100.0), 10.0), None);
        assert!(route.to_road(DVec2::new(9e4, 0.0), f64::INFINITY).is_some());
        let is_on_it = |distance| route.place_at(distance).is_some();
        assert_eq!([0.0, -0.1, 7520.0, f64::NAN].map(is_on_it), [true, false, false, false]);
        assert_eq!(route.to_world(RoadPlace { segment: 19, ..RoadPlace::default() }), None);
    }

    #[test]
    fn a_bad_segment_is_named() {
        let message = |first| Route::new(vec![first, Segment::new(300.0, None)]).unwrap_err();
        assert!(
            message(Segment::new(300.0, Some(181.0)))
                .to_string()
                .starts_with("segment 1: the bend")
        );
        assert!(message(Segment::new(f64::NAN, Some(20.0))).to_string().contains("length"));
        assert_eq!(Route::new(vec![]), Err(RouteError::Empty));
    }
}
