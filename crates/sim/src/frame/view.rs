//! How a frame is asked for.

use std::fmt;

use super::Camera;
use crate::util::constants::RESTING_ASPECT;
use crate::util::math::{DEGREE, as_share};

const USUAL_VIEW: f64 = 70.0 * DEGREE;
const WIDEST_VIEW: f64 = 140.0 * DEGREE;

/// How fine the terrain is, how far off plants and rocks are drawn, and how thick the grass is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Quality {
    /// A thousand or two sprites, for a software rasteriser.
    Low,
    /// Several thousand, for an integrated GPU.
    Medium,
    /// 20,000 or more, but for those that hills hide.
    #[default]
    High,
}

impl fmt::Display for Quality {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["low", "medium", "high"][*self as usize])
    }
}

/// How a frame is asked for. It never changes the ride, and a value past its limits is held to them.
///
/// The default is a picture of 16:10 at high quality, with all of the roll, the pitch, the widening and
/// the lightning.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// The picture's width over its height.
    pub aspect: f64,
    /// How dense and far its plants are.
    pub quality: Quality,
    /// For comfort: the share of the lean that the picture rolls by, from 0 to 1.
    pub roll: f64,
    /// For comfort: the share of the ground's slope that the picture pitches by, from 0 to 1.
    pub pitch: f64,
    /// For comfort: the share of the widening of the view that is kept, from 0 to 1.
    pub widening: f64,
    /// The angle across a picture of 16:10 at rest, in radians, from 50° to 110°. It is 70° by default. A raised
    /// camera ignores it.
    pub field_of_view: f64,
    /// For comfort: whether a storm has flashes of lightning.
    pub lightning: bool,
    /// Whether the plants come in [`Frame::batches`](super::Frame::batches), and not in the list of sprites.
    /// That is far less work for a renderer that keeps them on the GPU.
    pub batches: bool,
}

impl View {
    /// The view for a picture of this many pixels, at high quality. A side of 0 counts as 1.
    pub fn new(width: u32, height: u32) -> Self {
        Self { aspect: f64::from(width.max(1)) / f64::from(height.max(1)), ..Self::default() }
    }

    /// The same view at another quality.
    #[must_use]
    pub fn with_quality(self, quality: Quality) -> Self {
        Self { quality, ..self }
    }

    pub(crate) fn within_limits(&self) -> Self {
        let aspect =
            if self.aspect.is_nan() { RESTING_ASPECT } else { self.aspect.clamp(1e-5, 1e5) };
        let [roll, pitch, widening] = [self.roll, self.pitch, self.widening].map(as_share);
        let field_of_view = if self.field_of_view.is_nan() {
            USUAL_VIEW
        } else {
            self.field_of_view.clamp(50.0 * DEGREE, 110.0 * DEGREE)
        };
        Self { aspect, roll, pitch, widening, field_of_view, ..*self }
    }

    /// What its field of view multiplies the focal length by.
    pub(crate) fn magnification(&self) -> f64 {
        libm::tan(USUAL_VIEW / 2.0) / libm::tan(self.field_of_view / 2.0)
    }

    /// A wide picture sees more, up to a limit, and a narrow one keeps the width of the view.
    pub(crate) fn fit(&self, focal_length: f64) -> f64 {
        let half_width = f64::from(Camera::FRAME_HEIGHT) / 2.0 * self.aspect;
        let kept = focal_length * (self.aspect / RESTING_ASPECT).min(1.0);
        kept.max(half_width / libm::tan(WIDEST_VIEW / 2.0))
    }
}

impl Default for View {
    fn default() -> Self {
        Self {
            aspect: RESTING_ASPECT,
            quality: Quality::default(),
            roll: 1.0,
            pitch: 1.0,
            widening: 1.0,
            field_of_view: USUAL_VIEW,
            lightning: true,
            batches: false,
        }
    }
}
