#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

pub mod entity;
mod frame;
pub mod grid;
mod land;
mod landform;
mod landscape;
mod layout;
mod obstacles;
mod pilot;
mod recording;
mod ride;
mod rider;
mod road;
mod route;
mod safari;
mod scene;
mod species;
mod util;
mod wildlife;

pub use frame::{
    Batch, Camera, Conditions, Daylight, Facing, Frame, Ground, HeightMap, Kind, Lightning,
    Motorcycle, Pond, Projection, Quality, Ridge, Ring, RoadPiece, Sprite, Stored, TerrainMesh,
    TerrainVertex, TimeOfDay, TimeOfDayError, Variant, View, Weather, WeatherError,
};
pub use glam;
pub use land::{Land, Terrain};
pub use landscape::Landscape;
pub use obstacles::truck::Truck;
pub use pilot::Hands;
#[cfg(feature = "toml")]
pub use recording::RecordingError;
pub use recording::{History, Recording};
pub use ride::{Events, Ride};
pub use rider::{Bike, Controls, Crash, Engine, Eyes, Obstacle, Rider};
pub use road::{Accent, Crossing, Cue, Encounter, Landmark, Pigs, RoadPlace, Segment};
pub use route::{Route, RouteError};
pub use safari::{Animal, Photograph, Sighting};
pub use species::{Behaviour, Call, Gait, Home, Hours, RareMoment, Species};
pub use util::units::{Attention, Bearing, METRES_PER_MILE, Step};
pub use wildlife::{Actor, Actors, Wish};
