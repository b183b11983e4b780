//! The first minutes of a safari, which teach by doing.

use super::Session;
use crate::storage::settings::Action;

/// A photograph that scores this much ends the lessons, whichever the rider has reached.
pub(crate) const GOOD_PHOTOGRAPH: u8 = 45;

pub(crate) struct Lesson {
    /// Each `{}` stands for the key of the next action.
    pub(crate) text: &'static str,
    pub(crate) actions: &'static [Action],
    pub(crate) is_learnt: fn(&Session) -> bool,
}

pub(crate) const LESSONS: [Lesson; 6] = [
    Lesson {
        text: "You are here to photograph the wildlife. Hold {} to ride.",
        actions: &[Action::Throttle],
        is_learnt: |session| session.ride().rider().bike.speed > 0.25,
    },
    Lesson {
        text: "Press {} for cruise control, and let go. It slows down for the animals that you want.",
        actions: &[Action::Cruise],
        is_learnt: |session| session.safari.is_some_and(|safari| safari.cruise.is_some()),
    },
    Lesson {
        text: "Brake with {} beside some animals. Look with {} and {}, and hold one in the middle of your view.",
        actions: &[Action::Brake, Action::LookLeft, Action::LookRight],
        is_learnt: |session| !session.sightings().is_empty(),
    },
    Lesson {
        text: "Animals trust a quiet rider. Stop near them, and switch off with {}.",
        actions: &[Action::Engine],
        is_learnt: |session| session.safari.is_some_and(|safari| safari.is_engine_off),
    },
    Lesson {
        text: "Raise the camera with {}. It finds the nearest animal.",
        actions: &[Action::Camera],
        is_learnt: Session::is_camera_up,
    },
    Lesson {
        text: "Pan with {} and {}, tilt up with {} and down with {}, and zoom in with {} until one is large. Then press {}. A score of 45 will do.",
        actions: &[
            Action::LookLeft,
            Action::LookRight,
            Action::LookUp,
            Action::LookDown,
            Action::ZoomIn,
            Action::Shutter,
        ],
        is_learnt: |_| false,
    },
];
