//! The player's settings.

mod edit;
mod file;
mod keys;

use std::fmt;

use safari_sim::{METRES_PER_MILE, Quality};
use serde::{Deserialize, Serialize};

pub(crate) use file::SettingsFile;
pub(crate) use keys::{Action, Bindings, Key};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    version: u32,
    pub(crate) quality: Detail,
    pub(crate) fullscreen: bool,
    pub(crate) vsync: bool,
    /// Frames a second, or 0 for no cap.
    pub(crate) frame_cap: Within<0, 1000>,
    pub(crate) render_scale: Within<25, 200>,
    pub(crate) volume: Percent,
    pub(crate) units: Units,
    pub(crate) roll: Percent,
    pub(crate) widening: Percent,
    pub(crate) keys: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: file::VERSION,
            quality: Detail::Auto,
            fullscreen: false,
            vsync: true,
            frame_cap: Within(0),
            render_scale: Within(100),
            volume: Within(70),
            units: Units::Metric,
            roll: Within(100),
            widening: Within(100),
            keys: Bindings::default(),
        }
    }
}

/// A quality, or the one that suits the GPU.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Detail {
    Auto,
    Low,
    Medium,
    High,
}

impl Detail {
    pub(crate) const ALL: [Self; 4] = [Self::Auto, Self::Low, Self::Medium, Self::High];

    pub(crate) fn quality(self) -> Option<Quality> {
        [None, Some(Quality::Low), Some(Quality::Medium), Some(Quality::High)][self as usize]
    }

    pub(crate) fn of(quality: Quality) -> Self {
        Self::ALL.into_iter().find(|detail| detail.quality() == Some(quality)).unwrap_or(Self::High)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Units {
    Metric,
    Imperial,
}

impl Units {
    /// The metres in its long unit, that unit's name, and its name for a speed.
    pub(crate) fn long(self) -> (f64, &'static str, &'static str) {
        match self {
            Self::Metric => (1000.0, "km", "km/h"),
            Self::Imperial => (METRES_PER_MILE, "mi", "mph"),
        }
    }
}

/// A whole number with limits.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Within<const LEAST: u16, const MOST: u16>(pub(crate) u16);

pub(crate) type Percent = Within<0, 100>;

impl<const LEAST: u16, const MOST: u16> Within<LEAST, MOST> {
    /// Of a percentage.
    pub(crate) fn share(self) -> f64 {
        f64::from(self.0) / 100.0
    }
}

impl<const LEAST: u16, const MOST: u16> TryFrom<f64> for Within<LEAST, MOST> {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let fits = number.fract() == 0.0 && (LEAST.into()..=MOST.into()).contains(&number);
        let cause = || format!("{number} is not a whole number from {LEAST} to {MOST}");
        fits.then_some(Self(number as u16)).ok_or_else(cause)
    }
}

impl<const LEAST: u16, const MOST: u16> fmt::Display for Within<LEAST, MOST> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
