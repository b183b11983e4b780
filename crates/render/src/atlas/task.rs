//! One pose to rasterise, with all that that needs.

use super::art::Poses;
use super::rasterised::{Grade, Rasterised, Sharpness};

pub(super) struct Task {
    pub(super) poses: Poses,
    /// Its index among them, and its number in the atlas.
    pub(super) pose: usize,
    pub(super) number: usize,
    pub(super) grade: Grade,
    pub(super) sharpness: Sharpness,
}

/// A picture's number, and its texels.
pub(super) type Done = (usize, Rasterised);

impl Task {
    pub(super) fn run(self) -> Done {
        let Self { poses, pose, number, grade, sharpness } = self;
        (number, Rasterised::new(poses.drawing(pose), number, grade, sharpness))
    }
}
