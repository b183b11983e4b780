//! The game's state, with no window: the ride in play, the player's progress and settings, and input.

pub(crate) mod input;
mod photo_camera;
mod preferences;
mod progress;
mod session;

pub(crate) use preferences::Preferences;
pub(crate) use progress::{Progress, TimeResult};
pub(crate) use session::{Seat, Session, SessionEvent};
