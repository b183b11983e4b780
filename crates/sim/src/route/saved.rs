//! A route for serde: what it is laid out from.

use serde::{Deserialize, Serialize};

use super::{Route, RouteError, Sky};
use crate::land::LandParams;
use crate::landscape::Landscape;
use crate::road::Segment;
use crate::species::Species;

#[derive(Serialize, Deserialize)]
pub(super) struct Saved {
    name: Option<String>,
    seed: u64,
    landscape: Landscape,
    #[serde(default = "usual_relief")]
    relief: f64,
    #[serde(default)]
    sky: Sky,
    #[serde(default)]
    is_journey: bool,
    #[serde(default)]
    species: Vec<Species>,
    segments: Vec<Segment>,
}

fn usual_relief() -> f64 {
    LandParams::default().relief
}

impl From<Route> for Saved {
    fn from(route: Route) -> Self {
        let (name, segments) =
            (route.name().map(String::from), route.segments().cloned().collect());
        Self {
            name,
            seed: route.seed(),
            landscape: route.landscape(),
            relief: route.relief(),
            sky: route.0.sky,
            is_journey: route.is_journey(),
            species: route.0.fauna.own.to_vec(),
            segments,
        }
    }
}

impl TryFrom<Saved> for Route {
    type Error = RouteError;

    fn try_from(saved: Saved) -> Result<Self, RouteError> {
        let route = Self::checked(&saved.segments, LandParams::default(), saved.is_journey)?
            .with_land(saved.landscape, saved.seed)
            .with_relief(saved.relief)
            .with_sky(saved.sky);
        let route = saved
            .species
            .into_iter()
            .try_fold(route, |route, species| route.with_species(species))?;
        Ok(saved.name.map_or_else(|| route.clone(), |name| route.with_name(&name)))
    }
}
