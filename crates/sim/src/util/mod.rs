//! Maths, units, random numbers and constants that every other layer may use.

pub(crate) mod builders;
pub(crate) mod checksum;
pub(crate) mod constants;
pub(crate) mod math;
pub(crate) mod random;
pub(crate) mod spatial_index;
pub(crate) mod units;
