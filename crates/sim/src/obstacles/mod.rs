//! What a rider or a melon can run into: the truck, the guard rails, trunks and boulders.

pub(crate) mod colliders;
pub(crate) mod nearby;
pub(crate) mod rail;
pub(crate) mod truck;
