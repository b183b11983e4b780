//! Numbers that look random and follow from a seed.

use std::ops::Range;

use glam::{DVec2, IVec2};

use super::math::{ease, floor, lerp};

/// A SplitMix64 sequence. It is ours so that no dependency's release can change a ride.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Rng(u64);

impl Rng {
    pub(crate) fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub(crate) fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        z ^ (z >> 31)
    }

    /// From 0 up to, but not including, 1.
    pub(crate) fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// From `low` up to, but not including, `high`.
    pub(crate) fn between(&mut self, low: f64, high: f64) -> f64 {
        lerp(low, high, self.fraction())
    }

    pub(crate) fn among(&mut self, range: &Range<u8>) -> u8 {
        range.start + (self.fraction() * range.len() as f64) as u8
    }

    /// One of some choices, each as likely as its weight. `None` if they weigh nothing.
    pub(crate) fn weighted<T>(
        &mut self,
        mut choices: impl Iterator<Item = T> + Clone,
        weight: impl Fn(&T) -> f64,
    ) -> Option<T> {
        let mut roll = self.fraction() * choices.clone().map(|choice| weight(&choice)).sum::<f64>();
        choices.find(|choice| {
            roll -= weight(choice);
            roll < 0.0
        })
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[(self.bits() % choices.len() as u64) as usize]
    }
}

/// A random sequence for each cell of an endless lattice, with nothing stored.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct SpatialRng(u64);

impl SpatialRng {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Rng(seed).bits())
    }

    /// An independent generator, derived from this one.
    pub(crate) fn fork(self, number: u64) -> Self {
        Self::new(self.0.wrapping_add(number))
    }

    pub(crate) fn at(self, place: IVec2) -> Rng {
        let key = u64::from(place.x as u32) << 32 | u64::from(place.y as u32);
        Rng(self.0 ^ key.wrapping_mul(0xD6E8_FEB8_6659_FD93))
    }

    /// From about −1.3 to 1.3, in hills about one unit across. It shows less of its lattice than [`noise`](Self::noise).
    pub(crate) fn gradient_noise(self, point: DVec2) -> f64 {
        let cell = floor(point);
        let within = point - cell.as_dvec2();
        let corner = |offset: IVec2| {
            let mixed = self.at(cell + offset).0;
            let bits = (mixed ^ mixed >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            let gradient =
                DVec2::new(f64::from((bits >> 48) as i16), f64::from((bits >> 32) as i16));
            gradient.dot(within - offset.as_dvec2())
        };
        let fade = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
        let row = |y| lerp(corner(IVec2::new(0, y)), corner(IVec2::new(1, y)), fade.x);
        lerp(row(0), row(1), fade.y) * (2.3 / 32768.0)
    }

    /// From 0 to 1, in smooth patches about one unit across.
    pub(crate) fn noise(self, point: DVec2) -> f64 {
        let cell = floor(point);
        let within = point - cell.as_dvec2();
        let knot = |x, y| self.at(cell + IVec2::new(x, y)).fraction();
        let row = |y| lerp(knot(0, y), knot(1, y), ease(within.x));
        lerp(row(0), row(1), ease(within.y))
    }
}
