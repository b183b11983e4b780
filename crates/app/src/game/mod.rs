//! The game's state, with no window: the ride in play, the player's progress and settings, and input.

pub(crate) mod assignments;
pub(crate) mod input;
pub(crate) mod lessons;
mod photo_camera;
mod preferences;
mod progress;
pub(crate) mod roads;
pub(crate) mod safari;
mod session;
pub(crate) mod trial;

pub(crate) use preferences::Preferences;
pub(crate) use progress::{Progress, TimeResult};
pub(crate) use session::{Seat, Session, SessionEvent};
