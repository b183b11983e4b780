//! The camera in the player's hands. While it is up, a look swings it, and it stays where it is left.

use safari_sim::{Eyes, Hands, Ride};

use super::input::Intent;
use crate::storage::settings::Action;

/// In a tick: how far a full look swings the head at a zoom of 1, and what a full push multiplies the zoom by.
const SWING: f64 = 0.1;
const ZOOMING: f64 = 1.05;

#[derive(Debug)]
pub(super) struct PhotoCamera {
    /// The turn of the head, from −1 to 1, while it is up.
    aim: Option<f64>,
    zoom: f64,
}

impl Default for PhotoCamera {
    fn default() -> Self {
        Self { aim: None, zoom: 2.5 }
    }
}

impl PhotoCamera {
    pub(super) fn is_up(&self) -> bool {
        self.aim.is_some()
    }

    /// The shutter raises it too, if it is down.
    pub(super) fn hands(&mut self, intent: &Intent, ride: &Ride) -> Hands {
        let (mut hands, pressed) = (intent.hands, |action| intent.pressed.contains(&action));
        hands.shutter =
            pressed(Action::Shutter) && self.is_up() && ride.rider().eyes.raised() > 0.0;
        if pressed(Action::Camera) || pressed(Action::Shutter) && !self.is_up() {
            self.aim = self.aim.is_none().then(|| ride.rider().eyes.gaze / Eyes::FURTHEST_TURN);
        }
        if let Some(aim) = &mut self.aim {
            self.zoom = (self.zoom * ZOOMING.powf(intent.zoom))
                .clamp(*Eyes::ZOOMS.start(), *Eyes::ZOOMS.end());
            *aim = (*aim + hands.look.clamp(-1.0, 1.0) * SWING / self.zoom).clamp(-1.0, 1.0);
            (hands.look, hands.zoom) = (*aim, self.zoom);
        }
        hands
    }
}

#[cfg(test)]
mod tests {
    use safari_sim::Route;

    use super::*;

    #[test]
    fn it_is_raised_swung_left_there_zoomed_and_lowered() {
        let (mut camera, mut ride) = (PhotoCamera::default(), Ride::new(Route::classic()));
        let mut tick = |pressed: Option<Action>, look, zoom| {
            let mut intent =
                Intent { pressed: pressed.into_iter().collect(), zoom, ..Intent::default() };
            intent.hands.look = look;
            let hands = camera.hands(&intent, &ride);
            ride.step(hands.controls(&ride));
            (hands.look, hands.zoom, hands.shutter)
        };
        assert_eq!(tick(Some(Action::Shutter), 0.0, 0.0), (0.0, 2.5, false));
        assert_eq!(tick(None, 1.0, 0.0), (0.04, 2.5, false));
        assert_eq!(tick(Some(Action::Shutter), 0.0, 99.0), (0.04, 6.0, true));
        assert_eq!(tick(Some(Action::Camera), 0.0, 0.0), (0.0, 0.0, false));
    }

    #[test]
    fn it_takes_no_picture_until_it_has_been_raised() {
        let (mut camera, lowered) = (PhotoCamera::default(), Ride::new(Route::classic()));
        let intent = Intent { pressed: [Action::Shutter].into(), ..Intent::default() };
        assert!((0..3).all(|_| !camera.hands(&intent, &lowered).shutter));
    }
}
