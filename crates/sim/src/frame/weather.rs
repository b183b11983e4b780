//! The weather that a route has, and how it builds and clears. All the numbers are set by eye.

use std::f64::consts::TAU;
use std::fmt;
use std::str::FromStr;

use glam::IVec2;

use super::Frame;
use crate::util::math::{lerp, ramp};
use crate::util::random::{Rng, SpatialRng};
use crate::util::units::Bearing;

/// A spell of weather lasts this many steps, and then the next one builds.
const SPELL: f64 = 4800.0;
/// Within a spell, the steps between which it clears and between which the next builds. That one is still
/// building as the spell ends, so a ride starts in its weather, which then thickens.
const CLEARING: (f64, f64) = (2500.0, 3300.0);
const BUILDING: (f64, f64) = (3500.0, 4900.0);
/// Changing weather passes from one kind to the next between these.
const CHANGING: (f64, f64) = (3400.0, 4500.0);
/// The ground dries this many steps behind the rain, and a rainbow is brightest as the rain ends.
const DRYING: f64 = 900.0;
const RAINBOW: [(f64, f64); 2] = [(2850.0, 3100.0), (3550.0, 3900.0)];

/// There is one stroke of lightning in each period of so many steps, so never two within three seconds.
const STEPS_PER_STROKE: f64 = 200.0;
const FLASH_STEPS: f64 = 14.0;
/// Thunder follows after the first number of steps, and rolls for the second.
const THUNDER: (f64, f64) = (25.0, 75.0);

/// How far off an animal can be made out in the thickest mist and the heaviest rain, in metres.
const MIST_VISIBILITY: f32 = 70.0;
const RAIN_VISIBILITY: f32 = 220.0;

/// The kind of weather that comes and goes along a route. It never changes how the motorcycle handles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Weather {
    /// A few fair clouds.
    #[default]
    Clear,
    /// The sky clouds over, and breaks up again.
    Cloudy,
    /// Still air, and mist that fills the low ground.
    Mist,
    /// Showers, each of which leaves a wet road and may leave a rainbow.
    Rain,
    /// Dark cloud, a gale, heavy rain and distant lightning.
    Storm,
    /// Each of the others in turn, by chance. It starts clear.
    Changing,
}

/// Some text is not the name of a [`Weather`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("give one of clear, cloudy, mist, rain, storm and changing")]
#[non_exhaustive]
pub struct WeatherError;

impl Weather {
    /// Every kind.
    pub const ALL: &[Self] =
        &[Self::Clear, Self::Cloudy, Self::Mist, Self::Rain, Self::Storm, Self::Changing];

    /// Its name in a route file.
    pub const fn name(self) -> &'static str {
        ["clear", "cloudy", "mist", "rain", "storm", "changing"][self as usize]
    }
}

impl fmt::Display for Weather {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Weather {
    type Err = WeatherError;

    fn from_str(text: &str) -> Result<Self, WeatherError> {
        let is_named = |weather: &Self| weather.name().eq_ignore_ascii_case(text.trim());
        Self::ALL.iter().copied().find(is_named).ok_or(WeatherError)
    }
}

/// What the weather is doing at one moment. Each number is from 0 to 1. The default is a clear day.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Conditions {
    /// How much of the sky is overcast.
    pub cloud: f32,
    /// How thick the mist is.
    pub mist: f32,
    /// How hard it rains.
    pub rain: f32,
    /// How dark a storm makes it.
    pub storm: f32,
    /// How hard the wind blows.
    pub wind: f32,
    /// How wet the ground is.
    pub wetness: f32,
    /// How bright a rainbow is, if the sun is up.
    pub rainbow: f32,
    /// The stroke that is lighting the sky.
    pub lightning: Option<Lightning>,
    /// How loud the thunder is.
    pub thunder: f32,
}

/// A distant stroke of lightning.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Lightning {
    /// Where it strikes.
    pub bearing: Bearing,
    /// From 1 as it strikes to 0 as it fades.
    pub flash: f32,
}

impl Default for Conditions {
    fn default() -> Self {
        Self::at(Weather::Clear, 0.0)
    }
}

impl Conditions {
    /// The conditions so many steps into a ride.
    pub fn at(weather: Weather, clock: f64) -> Self {
        let step = clock.rem_euclid(SPELL);
        let strength = strength(step, 0.0);
        let between = |lull: f64, height: f64| lerp(lull, height, strength) as f32;
        let shower = ramp(strength, 0.0, 0.7) as f32;
        let clear = Self {
            cloud: 0.0,
            mist: 0.0,
            rain: 0.0,
            storm: 0.0,
            wind: 0.25,
            wetness: 0.0,
            rainbow: 0.0,
            lightning: None,
            thunder: 0.0,
        };
        let wet = Self {
            cloud: between(0.55, 1.0),
            wetness: lerp(0.3, 1.0, ramp(self::strength(step, DRYING), 0.0, 0.6)) as f32,
            rainbow: (rise(step, RAINBOW[0]) - rise(step, RAINBOW[1])) as f32,
            ..clear
        };
        match weather {
            Weather::Clear => clear,
            Weather::Changing => Self::changing(0, clock),
            Weather::Cloudy => {
                Self { cloud: between(0.42, 0.8), wind: between(0.3, 0.45), ..clear }
            }
            Weather::Mist => Self { mist: between(0.7, 1.0), wind: between(0.2, 0.05), ..clear },
            Weather::Rain => Self { rain: 0.6 * shower, wind: between(0.3, 0.55), ..wet },
            Weather::Storm => {
                let (lightning, thunder) = stroke(clock);
                Self {
                    rain: shower,
                    cloud: between(0.72, 1.0),
                    storm: between(0.45, 1.0),
                    wind: between(0.4, 1.0),
                    lightning,
                    thunder,
                    ..wet
                }
            }
        }
    }

    /// The conditions of weather that changes as a seed has it. Each kind gives way to the next in its lull.
    pub(crate) fn changing(seed: u64, clock: f64) -> Self {
        use Weather::{Clear, Cloudy, Mist, Rain, Storm};
        const KINDS: [Weather; 11] =
            [Clear, Clear, Clear, Clear, Clear, Cloudy, Cloudy, Cloudy, Mist, Rain, Storm];
        let spell = (clock / SPELL) as i32;
        let kind = |spell| {
            if spell == 0 {
                Clear
            } else {
                SpatialRng::new(seed).at(IVec2::new(spell, 0)).pick(&KINDS)
            }
        };
        let [from, to] = [spell, spell + 1].map(|spell| Self::at(kind(spell), clock));
        let share = rise(clock.rem_euclid(SPELL), CHANGING) as f32;
        let mix = |number: fn(&Self) -> f32| number(&from) + (number(&to) - number(&from)) * share;
        Self {
            cloud: mix(|it| it.cloud),
            mist: mix(|it| it.mist),
            rain: mix(|it| it.rain),
            storm: mix(|it| it.storm),
            wind: mix(|it| it.wind),
            wetness: mix(|it| it.wetness),
            rainbow: from.rainbow,
            lightning: if share < 0.5 { from.lightning } else { to.lightning },
            thunder: mix(|it| it.thunder),
        }
    }

    /// How far off an animal can be made out by day, in metres.
    pub fn visibility(&self) -> f32 {
        let murk = self.mist * self.mist / MIST_VISIBILITY + self.rain / RAIN_VISIBILITY;
        Frame::SIGHT.min(1.0 / murk)
    }
}

fn rise(step: f64, (from, to): (f64, f64)) -> f64 {
    ramp(step, from, to)
}

/// From 0 in the lull to 1 at the height of a spell, for one that clears so many steps `late`.
fn strength(step: f64, late: f64) -> f64 {
    (rise(step + SPELL, BUILDING) - rise(step - late, CLEARING)).max(rise(step, BUILDING))
}

/// The lightning and the thunder of a storm. There is none in its lull.
fn stroke(clock: f64) -> (Option<Lightning>, f32) {
    let period = (clock / STEPS_PER_STROKE).floor();
    let mut rng = Rng::new(period as u64);
    let start =
        period * STEPS_PER_STROKE + rng.between(0.0, STEPS_PER_STROKE - THUNDER.0 - THUNDER.1);
    if strength(start.rem_euclid(SPELL), 0.0) < 0.5 {
        return (None, 0.0);
    }
    let (age, bearing) = (clock - start, Bearing(rng.between(0.0, TAU)));
    let flash = (1.0 - age / FLASH_STEPS) as f32;
    let rolled = (age - THUNDER.0) / THUNDER.1;
    (
        (0.0..FLASH_STEPS).contains(&age).then_some(Lightning { bearing, flash: flash * flash }),
        (ramp(rolled, 0.0, 0.06) - ramp(rolled, 0.06, 1.0)) as f32,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shower_builds_clears_and_leaves_a_wet_road_and_a_rainbow() {
        let at = |step| Conditions::at(Weather::Rain, step);
        assert!(0.3 < at(0.0).rain && at(0.0).cloud < at(1000.0).cloud);
        let after = at(3300.0);
        assert!(
            after.rain == 0.0 && after.wetness == 1.0 && after.rainbow == 1.0 && after.cloud < 0.6
        );
        assert_eq!((at(1000.0).rainbow, at(5800.0)), (0.0, at(1000.0)));
    }

    #[test]
    fn no_weather_jumps() {
        let numbers = |it: Conditions| {
            [it.cloud, it.mist, it.rain, it.storm, it.wind, it.wetness, it.rainbow]
        };
        for (&weather, step) in
            Weather::ALL.iter().flat_map(|weather| (0..10_000).map(move |step| (weather, step)))
        {
            let [now, next] =
                [step, step + 1].map(|step| numbers(Conditions::at(weather, step.into())));
            assert!(
                now.iter().zip(next).all(|(now, next)| (now - next).abs() < 0.01),
                "{weather} {step}"
            );
        }
    }

    #[test]
    fn each_flash_is_three_seconds_or_more_from_the_last_and_has_its_thunder() {
        let at = |step: u32| Conditions::at(Weather::Storm, step.into());
        let strikes =
            |&step: &u32| at(step).lightning.is_some() && at(step - 1).lightning.is_none();
        let strokes: Vec<_> = (1..20_000).filter(strikes).collect();
        assert!(strokes.len() > 50 && strokes.windows(2).all(|pair| pair[1] - pair[0] >= 90));
        assert!(strokes.iter().all(|&step| at(step).thunder == 0.0 && at(step + 35).thunder > 0.9));
    }
}
