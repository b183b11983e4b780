//! The painted ranges on the horizon. They are infinitely far, so they only turn with the view.

use std::f64::consts::FRAC_PI_2;

use libm::cos;

use crate::util::constants::RESTING_FOCAL_LENGTH;
use crate::util::math::ease;
use crate::util::units::Bearing;

/// A range of mountains or hills. Heights are a rise over a run: times the focal length, pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Ridge {
    /// Its middle.
    pub centre: Bearing,
    /// How far it reaches either side, in radians. At π it runs all round.
    pub half_width: f64,
    /// Its sRGB colour on a clear afternoon.
    pub colour: [u8; 3],
    /// The height above which it has snow, if it has any.
    pub snow_line: Option<f64>,
    /// How much of it the haze takes, from 0 to 1.
    pub haze: f32,
    pub(crate) profile: Profile,
    pub(crate) peak: f64,
    /// The crest's mean as a share of the peak, then two harmonics as an amplitude and a frequency.
    pub(crate) mean: f64,
    pub(crate) harmonics: [(f64, f64); 2],
}

/// A range's outline, before its harmonics are added.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Profile {
    Ridge,
    /// Hollow flanks, up to a crater.
    Cone,
    /// Level all round. Whole frequencies close it without a seam.
    Ring,
}

/// The crater's share of a cone's width.
const CRATER: f64 = 0.09;

impl Ridge {
    /// The height of its crest at `turn` radians from its centre.
    pub fn crest(&self, turn: f64) -> f64 {
        let [(broad, slow), (fine, quick)] = self.harmonics;
        let out = (turn / self.half_width).abs().min(1.0);
        let outline = match self.profile {
            Profile::Ridge => cos(FRAC_PI_2 * out),
            Profile::Cone if out < CRATER => 0.97 + 0.03 * ease(out / CRATER),
            Profile::Cone => libm::pow((1.0 - out) / (1.0 - CRATER), 2.3),
            Profile::Ring => 1.0,
        };
        self.peak
            * outline
            * (self.mean + broad * cos(slow * turn) + fine * cos(quick * turn + 1.0))
    }
}

/// A height in pixels through the resting lens, as a rise over a run.
pub(crate) const fn pixels(height: f64) -> f64 {
    height / RESTING_FOCAL_LENGTH
}
