//! Whatever moves freely: entities, their components, and the systems that step them.
//!
//! An entity is an id and the components that it happens to have. A system does one thing to each
//! entity that has what it needs. A step is the systems, in an order that the caller writes out.
//! Nothing here knows of the ride. Lengths are in any one unit, and time is in steps.
//!
//! ```
//! use safari_sim::entity::{self, Solid, World};
//! use safari_sim::glam::DVec3;
//!
//! let mut world = World::default();
//! let ball = world.spawn(DVec3::new(5.0, 8.0, 0.0));
//! world.velocity.insert(ball, DVec3::new(2.0, 4.0, 0.0));
//! let wall = world.spawn(DVec3::new(0.0, 11.0, 0.0));
//! world.solid.insert(wall, Solid::new(DVec3::new(100.0, 2.0, 2.0)));
//!
//! entity::advance(&mut world);
//! entity::collide(&mut world);
//! assert_eq!(world.place.get(ball), Some(&DVec3::new(7.0, 8.0, 0.0)));
//! assert_eq!(world.velocity.get(ball), Some(&DVec3::new(2.0, -4.0, 0.0)));
//! ```
//!
//! A component of your own is a [`Column`] beside the world, and a system is a function of both.
//! `examples/arcade.rs` has one of each.

mod broad_phase;
mod collide;
mod column;
mod components;
mod resting;
mod solid;
mod systems;
mod world;

pub use collide::collide;
pub(crate) use collide::collide_only;
pub use column::{Column, Entity};
pub use components::{Ball, Look, Portal, Steerable};
pub use solid::Solid;
pub use systems::{accelerate, advance, cull, draw, redirect, teleport};
pub use world::World;
