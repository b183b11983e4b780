#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod chance;
#[cfg(feature = "toml")]
mod checksum;
mod encounter;
pub mod entity;
mod frame;
pub mod grid;
mod history;
mod index;
mod land;
mod landscape;
mod life;
mod math;
mod recording;
mod ride;
mod rider;
mod route;
mod safari;
mod scenery;
mod sight;
mod truck;
mod units;

pub use encounter::{Crossing, Cue};
pub use frame::{
    Camera, Daylight, Facing, Frame, Kind, Motorcycle, Pond, Quality, Ridge, RoadPiece, Sprite,
    View,
};
pub use glam;
pub use history::History;
pub use land::{Land, Terrain};
pub use landscape::{Ground, Landscape};
pub use recording::Recording;
#[cfg(feature = "toml")]
pub use recording::RecordingError;
pub use ride::{Events, Ride};
pub use rider::{Bike, Controls, Crash, Eyes, Hands, Obstacle, Rider};
pub use route::{Accent, Encounter, Landmark, Pigs, RoadPlace, Route, RouteError, Segment};
pub use safari::{Behaviour, Photograph, Sighting};
pub use truck::Truck;
pub use units::{Attention, Bearing, Step};
