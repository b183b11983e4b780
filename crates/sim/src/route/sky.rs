//! A route's time of day and weather: the one place that the rules and the frame get them from.

use std::sync::Arc;

use super::{Parts, Route};
use crate::frame::{Conditions, Daylight, Frame, TimeOfDay, Weather};
use crate::util::math::{lerp, ramp};

/// How far off an animal can be made out at night, in metres, without the moon and with it.
const NIGHT_VISIBILITY: (f64, f64) = (45.0, 90.0);
/// It shortens to that between these darknesses.
const NIGHTFALL: (f64, f64) = (0.5, 1.0);

/// When a journey starts, if it is given no time.
const SETTING_OUT: TimeOfDay = TimeOfDay::new(7, 0).expect("it is a time");

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Sky {
    pub(super) time: Option<TimeOfDay>,
    pub(super) weather: Weather,
}

impl Route {
    /// The same road, with this time of day at step 0. A thousand steps are an hour, and the days go round.
    ///
    /// With `None`, as at first, it is a winter afternoon. The sun sets on step 3,620, and the night
    /// never ends. The time changes neither the rider's steps nor the route's fingerprint.
    ///
    /// A journey's day lasts 24 minutes, and starts at 07:00 by default. Its hour decides which animals are
    /// about, and so where its guide slows down.
    #[must_use]
    pub fn with_time(&self, time: impl Into<Option<TimeOfDay>>) -> Self {
        self.with_sky(Sky { time: time.into(), ..self.0.sky })
    }

    /// The same road in this weather. It changes neither the rider's steps nor the route's fingerprint.
    #[must_use]
    pub fn with_weather(&self, weather: Weather) -> Self {
        self.with_sky(Sky { weather, ..self.0.sky })
    }

    pub(super) fn with_sky(&self, sky: Sky) -> Self {
        Self(Arc::new(Parts { sky, ..Parts::clone(&self.0) }))
    }

    /// The time of day at step 0, if it has been [given one](Self::with_time).
    pub fn time(&self) -> Option<TimeOfDay> {
        self.0.sky.time
    }

    /// The time of day so many steps into a ride, to the minute, if it is a journey or has been given a time.
    pub fn time_at(&self, clock: f64) -> Option<TimeOfDay> {
        let start = self.time().or(self.is_journey().then_some(SETTING_OUT))?;
        let steps = if self.is_journey() { Daylight::journey_steps(start, clock) } else { clock };
        let minutes = (60.0 * (start.hours() + steps / 1000.0)).round().rem_euclid(1440.0) as u32;
        TimeOfDay::new((minutes / 60) as u8, (minutes % 60) as u8)
    }

    /// Its kind of weather.
    pub fn weather(&self) -> Weather {
        self.0.sky.weather
    }

    /// The daylight so many steps into a ride.
    pub fn daylight(&self, clock: f64) -> Daylight {
        match self.time() {
            start if self.is_journey() => {
                let start = start.unwrap_or(SETTING_OUT);
                Daylight::after(start, Daylight::journey_steps(start, clock))
            }
            Some(start) => Daylight::after(start, clock),
            None => Daylight::at(clock),
        }
    }

    /// What the weather is doing so many steps into a ride.
    pub fn conditions(&self, clock: f64) -> Conditions {
        match self.weather() {
            Weather::Changing => Conditions::changing(self.seed(), clock),
            weather => Conditions::at(weather, clock),
        }
    }

    /// How far off an animal can be sighted or photographed so many steps into a ride, in metres.
    ///
    /// Mist, rain and the dark shorten it.
    pub fn visibility(&self, clock: f64) -> f64 {
        let (daylight, conditions) = (self.daylight(clock), self.conditions(clock));
        let moon = daylight.moonlight() * (1.0 - conditions.cloud);
        let by_night = lerp(NIGHT_VISIBILITY.0, NIGHT_VISIBILITY.1, moon.into());
        let night = ramp(daylight.darkness.into(), NIGHTFALL.0, NIGHTFALL.1);
        let by_the_hour = 1.0 / lerp(1.0 / f64::from(Frame::SIGHT), 1.0 / by_night, night);
        by_the_hour.min(conditions.visibility().into())
    }
}
