//! The natural height of the land, before the road, the rivers and the ponds shape it.
//!
//! It has two parts. The near part is gentle enough for a road to follow. The far part is the mountains,
//! mesas and deep valleys, which are added only away from the road. Wavelengths are set by eye.

use glam::DVec2;

use crate::landscape::{LandscapeMap, Relief};
use crate::util::math::ramp;
use crate::util::random::SpatialRng;

/// The terrain generator's own random streams are numbered below this.
const FIRST_STREAM: u64 = 50;
/// The height from one ledge of a mountain to the next.
const LEDGE: f64 = 48.0;
const OCTAVES: usize = 13;

#[derive(Debug)]
pub(super) struct Hills {
    octaves: [SpatialRng; OCTAVES],
    pub(super) landscapes: LandscapeMap,
    /// Multiplies every height.
    pub(super) scale: f64,
}

impl Hills {
    pub(super) fn new(rng: SpatialRng, landscapes: LandscapeMap, scale: f64) -> Self {
        Self {
            octaves: std::array::from_fn(|n| rng.fork(FIRST_STREAM + n as u64)),
            landscapes,
            scale,
        }
    }

    /// Each octave's lattice is turned and shifted, so that no two line up.
    fn noise(&self, octave: usize, point: DVec2, wavelength: f64) -> f64 {
        const TURNS: [DVec2; 3] =
            [DVec2::new(0.8, 0.6), DVec2::new(0.96, -0.28), DVec2::new(0.47, 0.88)];
        let turned = (TURNS[octave % TURNS.len()] / wavelength).rotate(point);
        self.octaves[octave].gradient_noise(turned + 0.37 * (octave + 1) as f64)
    }

    /// The long rises and falls of the country.
    fn swell(&self, point: DVec2, relief: &Relief) -> f64 {
        relief.swell * (self.noise(0, point, 1100.0) + 0.45 * self.noise(1, point, 430.0))
    }

    fn hillocks(&self, point: DVec2, relief: &Relief) -> f64 {
        relief.hillocks * self.noise(2, point, 190.0)
    }

    /// The height that a road would like here. It cuts through half of each hillock.
    pub(super) fn for_a_road(&self, point: DVec2, relief: &Relief) -> f64 {
        self.scale
            * (relief.base + 0.85 * self.swell(point, relief) + 0.35 * self.hillocks(point, relief))
    }

    /// The near part, without any detail that is too fine for a mesh with cells of this size.
    pub(super) fn near(&self, point: DVec2, relief: &Relief, cell: f64) -> f64 {
        let mut height = relief.base + self.swell(point, relief);
        if cell < 100.0 {
            height += self.hillocks(point, relief) + relief.knolls * self.knoll(point);
        }
        if cell < 30.0 {
            height += 0.22 * relief.hillocks * self.noise(3, point, 66.0);
        }
        self.scale * height
    }

    /// From 0 to 1, how far up a rocky knoll a point is. Most of the land is 0.
    pub(super) fn knoll(&self, point: DVec2) -> f64 {
        ramp(self.noise(4, point, 190.0), 0.62, 1.15)
    }

    pub(super) fn far(&self, point: DVec2, relief: &Relief) -> f64 {
        let Relief { mountains, mesas, valleys, .. } = *relief;
        let (massif, rough) = (self.noise(5, point, 2900.0), self.noise(6, point, 430.0));
        let warped = point + 70.0 * DVec2::new(rough, self.noise(7, point, 610.0));
        // Folding noise at 0 makes a crest of each of its zero lines.
        let ridge = |octave, wavelength| {
            let noise = self.noise(octave, warped, wavelength);
            (1.0 - 0.8 * (noise * noise + 0.002).sqrt()).max(0.0)
        };
        let main = ridge(8, 1400.0);
        let peaks = main * main * (0.5 + 0.5 * ridge(9, 560.0))
            + main * (0.13 * ridge(11, 230.0) + 0.045 * ridge(12, 90.0) + 0.04 * rough);
        let mut height = mountains * ramp(massif, -1.0, 0.75) * peaks - valleys;
        // The upper slopes are stepped into ledges, which are tilted so that they don't look like contours.
        let tier = (height + 25.0 * rough).max(0.0) / LEDGE;
        height += ramp(height, LEDGE, 3.0 * LEDGE)
            * LEDGE
            * 0.8
            * (ramp(tier.fract(), 0.2, 0.8) - tier.fract());
        if mesas > 0.0 {
            let plateau = self.noise(10, warped, 1400.0)
                + 0.07 * self.noise(11, point, 150.0)
                + 0.025 * self.noise(12, point, 55.0);
            let talus = 0.45 * ramp(plateau, 0.0, 0.3);
            height +=
                mesas * (talus + 0.55 * ramp(plateau, 0.24, 0.31) + 0.5 * ramp(plateau, 0.7, 0.8));
        }
        self.scale * height
    }
}
