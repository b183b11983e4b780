//! The player's settings.

mod buttons;
mod edit;
mod file;
mod keys;

use std::fmt;

use safari_sim::{METRES_PER_MILE, Quality};
use serde::{Deserialize, Serialize};

pub(crate) use buttons::{Button, Buttons};
pub(crate) use file::SettingsFile;
pub(crate) use keys::{Action, Bindings, Key};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    version: u32,
    pub(crate) quality: QualitySetting,
    pub(crate) fullscreen: bool,
    pub(crate) vsync: bool,
    /// Frames a second, or 0 for no cap.
    pub(crate) frame_cap: Bounded<0, 1000>,
    pub(crate) render_scale: Bounded<25, 200>,
    pub(crate) volume: Percent,
    pub(crate) units: Units,
    pub(crate) roll: Percent,
    pub(crate) pitch: Percent,
    pub(crate) widening: Percent,
    pub(crate) lightning: bool,
    /// In degrees.
    pub(crate) field_of_view: Bounded<50, 110>,
    pub(crate) hud: HudAmount,
    pub(crate) text_size: Bounded<75, 150>,
    pub(crate) look_sensitivity: Bounded<25, 200>,
    pub(crate) invert_look: bool,
    pub(crate) steering_help: bool,
    pub(crate) keys: Bindings,
    pub(crate) gamepad: Buttons,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: file::VERSION,
            quality: QualitySetting::Auto,
            fullscreen: false,
            vsync: true,
            frame_cap: Bounded(0),
            render_scale: Bounded(100),
            volume: Bounded(70),
            units: Units::Metric,
            roll: Bounded(100),
            pitch: Bounded(100),
            widening: Bounded(100),
            lightning: true,
            field_of_view: Bounded(70),
            hud: HudAmount::Full,
            text_size: Bounded(100),
            look_sensitivity: Bounded(100),
            invert_look: false,
            steering_help: true,
            keys: Bindings::default(),
            gamepad: Buttons::default(),
        }
    }
}

/// How much is drawn over the ride.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum HudAmount {
    /// Only the viewfinder, a countdown and errors.
    Off,
    /// And whatever comes and goes, but for the key hints.
    Minimal,
    Full,
}

/// A fixed quality, or `Auto` to choose by the GPU.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum QualitySetting {
    Auto,
    Low,
    Medium,
    High,
}

impl QualitySetting {
    pub(crate) const ALL: [Self; 4] = [Self::Auto, Self::Low, Self::Medium, Self::High];

    pub(crate) fn quality(self) -> Option<Quality> {
        [None, Some(Quality::Low), Some(Quality::Medium), Some(Quality::High)][self as usize]
    }

    pub(crate) fn of(quality: Quality) -> Self {
        Self::ALL
            .into_iter()
            .find(|setting| setting.quality() == Some(quality))
            .unwrap_or(Self::High)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Units {
    Metric,
    Imperial,
}

impl Units {
    /// The length in metres of a kilometre or a mile, its symbol, and the symbol for speed.
    pub(crate) fn distance_unit(self) -> (f64, &'static str, &'static str) {
        match self {
            Self::Metric => (1000.0, "km", "km/h"),
            Self::Imperial => (METRES_PER_MILE, "mi", "mph"),
        }
    }
}

/// An integer from `MIN` to `MAX`, checked when it is deserialised.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Bounded<const MIN: u16, const MAX: u16>(pub(crate) u16);

pub(crate) type Percent = Bounded<0, 100>;

impl<const MIN: u16, const MAX: u16> Bounded<MIN, MAX> {
    /// The value as a fraction, taking it to be a percentage.
    pub(crate) fn share(self) -> f64 {
        f64::from(self.0) / 100.0
    }
}

impl<const MIN: u16, const MAX: u16> TryFrom<f64> for Bounded<MIN, MAX> {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let fits = number.fract() == 0.0 && (MIN.into()..=MAX.into()).contains(&number);
        let cause = || format!("{number} is not a whole number from {MIN} to {MAX}");
        fits.then_some(Self(number as u16)).ok_or_else(cause)
    }
}

impl<const MIN: u16, const MAX: u16> fmt::Display for Bounded<MIN, MAX> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
