//! Maths, units, random numbers and constants that every other layer may use.

pub(crate) mod builders;
pub(crate) mod checksum;
pub(crate) mod constants;
#[cfg(feature = "serde")]
pub(crate) mod id_as_text;
pub(crate) mod math;
pub(crate) mod random;
pub(crate) mod spatial_index;
pub(crate) mod units;
