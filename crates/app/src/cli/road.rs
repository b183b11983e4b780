//! The flags that choose a route, its time of day and its weather.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use safari_sim::{Landscape, Route, TimeOfDay, Weather};

use crate::storage::routes::{self, LANDSCAPES};

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub(crate) struct RoadFlags {
    /// Use this route file instead of the classic route
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "journey"])]
    route: Option<PathBuf>,
    /// Generate a road from this seed instead of using the classic route
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Take this journey: over 200 km through every landscape, past every species
    #[arg(long, value_name = "N", allow_negative_numbers = true, conflicts_with = "seed")]
    journey: Option<u64>,
    /// Put the road in this landscape instead of its own
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = landscape_parser(), conflicts_with = "journey")]
    landscape: Option<Landscape>,
    /// The time of day at step 0, such as 06:30. The sun is up from 06:00 to 18:00 [default: a winter afternoon, or 07:00 on a journey]
    #[arg(long, value_name = "HH:MM", allow_hyphen_values = true)]
    time: Option<TimeOfDay>,
    /// The weather, which builds and clears as you ride [default: clear, or changing on a journey]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = weather_parser())]
    weather: Option<Weather>,
}

fn landscape_parser() -> impl TypedValueParser<Value = Landscape> {
    PossibleValuesParser::new(LANDSCAPES.map(|(name, _)| name)).map(|word| {
        let named = LANDSCAPES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(&word));
        named.expect("it is one of the possible values").1
    })
}

fn weather_parser() -> impl TypedValueParser<Value = Weather> {
    PossibleValuesParser::new(Weather::ALL.iter().map(|weather| weather.name()))
        .try_map(|name| name.parse())
}

impl RoadFlags {
    pub(crate) fn file(&self) -> Option<PathBuf> {
        self.route.clone()
    }

    pub(crate) fn route(&self) -> Result<Route> {
        self.route_or(Route::classic)
    }

    /// `default` gives the road if no flag does.
    pub(crate) fn route_or(&self, default: impl FnOnce() -> Route) -> Result<Route> {
        let route = match &self.route {
            Some(path) => routes::read(path)?,
            None => self
                .seed
                .map(Route::generate)
                .or(self.journey.map(Route::journey))
                .unwrap_or_else(default),
        };
        let route = self
            .landscape
            .map_or_else(|| route.clone(), |landscape| route.with_land(landscape, route.seed()));
        Ok(route
            .with_time(self.time.or(route.time()))
            .with_weather(self.weather.unwrap_or(route.weather())))
    }
}
