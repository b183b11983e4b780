//! What the rider makes of the animals: sightings and photographs.

mod behaviour;
mod photograph;
mod sighting;
mod subject;

pub use behaviour::Behaviour;
pub use photograph::Photograph;
pub use sighting::Sighting;
pub(crate) use sighting::Spotting;
pub(crate) use subject::{Subject, subjects};
