//! The photo camera. While it is raised, look input pans it, and it holds its aim when the input
//! stops.

use safari_sim::glam::DVec2;
use safari_sim::{Eyes, Hands, Ride};

use super::input::TickInput;
use crate::storage::settings::Action;

/// Per tick at full input: the change of aim at a zoom of 1, and the zoom factor.
const AIM_RATE: f64 = 0.1;
const ZOOM_RATE: f64 = 1.05;
const RANGE: DVec2 = DVec2::new(Eyes::FURTHEST_TURN, Eyes::FURTHEST_TILT);

#[derive(Debug)]
pub(super) struct PhotoCamera {
    /// The turn and the tilt of the head, each from −1 to 1, or `None` while the camera is lowered.
    aim: Option<DVec2>,
    zoom: f64,
    pub(super) longest_zoom: f64,
}

impl Default for PhotoCamera {
    fn default() -> Self {
        Self { aim: None, zoom: 2.5, longest_zoom: *Eyes::ZOOMS.end() }
    }
}

impl PhotoCamera {
    pub(super) fn is_up(&self) -> bool {
        self.aim.is_some()
    }

    /// Updates the camera, and returns this tick's `Hands`. The shutter key also raises a lowered
    /// camera.
    pub(super) fn hands(&mut self, tick_input: &TickInput, ride: &Ride) -> Hands {
        let (mut hands, pressed) =
            (tick_input.hands, |action| tick_input.pressed.contains(&action));
        hands.shutter =
            pressed(Action::Shutter) && self.is_up() && ride.rider().eyes.raised() > 0.0;
        if pressed(Action::Camera) || pressed(Action::Shutter) && !self.is_up() {
            let eyes = ride.rider().eyes;
            self.aim = self.aim.is_none().then(|| DVec2::new(eyes.gaze, eyes.tilt) / RANGE);
        }
        if let Some(aim) = &mut self.aim {
            self.zoom = (self.zoom * ZOOM_RATE.powf(tick_input.zoom))
                .clamp(*Eyes::ZOOMS.start(), self.longest_zoom);
            let push =
                DVec2::new(hands.look, hands.tilt).clamp(DVec2::splat(-2.0), DVec2::splat(2.0));
            // It pans by the same angle either way.
            *aim = (*aim + push * (RANGE.x / RANGE) * AIM_RATE / self.zoom)
                .clamp(-DVec2::ONE, DVec2::ONE);
            (hands.look, hands.tilt, hands.zoom) = (aim.x, aim.y, self.zoom);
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
            let mut tick_input =
                TickInput { pressed: pressed.into_iter().collect(), zoom, ..TickInput::default() };
            tick_input.hands.look = look;
            let hands = camera.hands(&tick_input, &ride);
            ride.step(hands.controls(&ride));
            (hands.look, hands.zoom, hands.shutter)
        };
        assert_eq!(tick(Some(Action::Shutter), 0.0, 0.0), (0.0, 2.5, false));
        assert_eq!(tick(None, 1.0, 0.0), (0.04, 2.5, false));
        assert_eq!(tick(Some(Action::Shutter), 0.0, 99.0), (0.04, 6.0, true));
        assert_eq!(tick(Some(Action::Camera), 0.0, 0.0), (0.0, 0.0, false));
    }

    #[test]
    fn it_holds_its_tilt_until_it_is_lowered() {
        let (mut camera, ride) = (PhotoCamera::default(), Ride::new(Route::classic()));
        let mut tilt = |pressed: Option<Action>, push| {
            let mut input =
                TickInput { pressed: pressed.into_iter().collect(), ..TickInput::default() };
            input.hands.tilt = push;
            camera.hands(&input, &ride).tilt
        };
        let raise = Some(Action::Camera);
        assert_eq!([tilt(raise, 1.0), tilt(None, 0.0), tilt(raise, 0.0)], [0.08, 0.08, 0.0]);
    }

    #[test]
    fn it_takes_no_picture_until_it_has_been_raised() {
        let (mut camera, lowered) = (PhotoCamera::default(), Ride::new(Route::classic()));
        let tick_input = TickInput { pressed: [Action::Shutter].into(), ..TickInput::default() };
        assert!((0..3).all(|_| !camera.hands(&tick_input, &lowered).shutter));
    }
}
