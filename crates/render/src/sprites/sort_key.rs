//! The order of drawing. Sprites are bucketed into bands of distance, and each band is sorted alone,
//! which takes a radix sort only two passes.

/// Each is √2 times as far as the last, from 12.5 cm to 131 km.
pub(super) const BANDS: usize = 40;
const NEAREST: f32 = 0.125;
const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;

/// What `cull.wgsl` needs to make one key of a band and a place in it.
pub(crate) const SHADER_CONSTANTS: [(&str, f64); 3] = [
    ("NEAREST", (NEAREST * NEAREST).to_bits() as f64),
    ("LAST_KEY", ((BANDS << u16::BITS) - 1) as f64),
    ("KEY_SHIFT", (FRACTION_BITS - u16::BITS) as f64),
];
/// The bits in that key.
pub(crate) const KEY_BITS: u32 = u16::BITS + BANDS.next_power_of_two().ilog2();

/// A sprite's place in its band.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    /// Smaller is further. It tells distances apart to 1 part in 131,072.
    pub(super) key: u16,
    pub(super) index: u32,
}

impl Entry {
    /// With its band, which is the exponent of the square of its distance.
    #[inline(always)]
    pub(super) fn banded(squared_distance: f32, index: u32) -> (usize, Self) {
        let beyond = squared_distance.to_bits().saturating_sub((NEAREST * NEAREST).to_bits());
        let beyond = beyond.min(((BANDS as u32) << FRACTION_BITS) - 1);
        let key = !(beyond >> (FRACTION_BITS - u16::BITS)) as u16;
        ((beyond >> FRACTION_BITS) as usize, Self { key, index })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_further_of_two_is_in_a_later_band_or_has_a_smaller_key() {
        let rank = |metres: f32| {
            let (band, entry) = Entry::banded(metres * metres, 0);
            (band, !entry.key)
        };
        for metres in (0..1300).map(|n| 0.13 * 1.01_f32.powi(n)) {
            assert!(rank(metres) < rank(metres * 1.0001), "{metres}");
        }
        assert_eq!([0.0, f32::INFINITY].map(rank), [(0, 0), (BANDS - 1, u16::MAX)]);
    }
}
