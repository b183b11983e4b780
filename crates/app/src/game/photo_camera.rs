//! The photo camera. While it is raised, look input pans it, and it holds its aim when the input
//! stops. On safari it first finds an animal, and follows that until the player pans.

use safari_sim::glam::{DVec2, DVec3};
use safari_sim::{Animal, Camera, Eyes, Hands, Ride};

use super::input::TickInput;
use crate::storage::settings::Action;

/// Per tick at full input: the change of aim at a zoom of 1, and the zoom factor.
const AIM_RATE: f64 = 0.06;
const ZOOM_RATE: f64 = 1.05;
/// It finds an animal within so many metres, and zooms until that is no more than this share of the picture's height.
const FINDING: (f64, f64) = (70.0, 0.6);
const RANGE: DVec2 = DVec2::new(Eyes::FURTHEST_TURN, Eyes::FURTHEST_TILT);

#[derive(Debug)]
pub(super) struct PhotoCamera {
    /// The turn and the tilt of the head, each from −1 to 1, or `None` while the camera is lowered.
    aim: Option<DVec2>,
    zoom: f64,
    pub(super) longest_zoom: f64,
    pub(super) is_assisted: bool,
    /// The id of the animal that it follows.
    following: Option<u64>,
}

impl Default for PhotoCamera {
    fn default() -> Self {
        Self {
            aim: None,
            zoom: 2.5,
            longest_zoom: *Eyes::ZOOMS.end(),
            is_assisted: false,
            following: None,
        }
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
            let found = (self.is_assisted && self.is_up()).then(|| find(ride)).flatten();
            let rest = f64::from(Camera::default().focal_length / Camera::FRAME_HEIGHT);
            found.inspect(|animal| {
                self.zoom = self.zoom.min(FINDING.1 / (rest * size(ride, animal)));
            });
            self.following = found.map(|animal| animal.id);
        }
        self.following.take_if(|_| hands.look != 0.0 || hands.tilt != 0.0);
        if let Some(animal) =
            self.following.and_then(|id| ride.animals().find(|animal| animal.id == id))
        {
            self.aim = Some(aim_at(ride, &animal));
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

/// An animal's height over its distance.
fn size(ride: &Ride, animal: &Animal) -> f64 {
    animal.height / animal.place.truncate().distance(ride.position()).max(1.0)
}

/// The turn and the tilt that put an animal in the middle of the picture, as shares of the head's range.
fn aim_at(ride: &Ride, animal: &Animal) -> DVec2 {
    ride.look_at(animal.place + DVec3::Z * animal.height / 2.0) / RANGE
}

/// The one that looks largest and can be seen. One near the gaze counts for more.
fn find(ride: &Ride) -> Option<Animal> {
    let way = |animal: &Animal| animal.place.truncate() - ride.position();
    let worth = |animal: &Animal| {
        size(ride, animal) / (1.0 + 2.0 * ride.gaze_bearing().turn_toward(way(animal)).abs())
    };
    let is_in_reach = |animal: &Animal| {
        way(animal).length() < FINDING.0 && ride.heading().turn_toward(way(animal)).abs() < RANGE.x
    };
    let mut animals: Vec<_> = ride.animals().filter(is_in_reach).collect();
    animals.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
    animals.into_iter().find(|animal| ride.can_see_animal(animal))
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
        assert_eq!(tick(None, 1.0, 0.0), (0.024, 2.5, false));
        assert_eq!(tick(Some(Action::Shutter), 0.0, 99.0), (0.024, 6.0, true));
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
        assert_eq!([tilt(raise, 1.0), tilt(None, 0.0), tilt(raise, 0.0)], [0.048, 0.048, 0.0]);
    }

    #[test]
    fn on_safari_it_finds_an_animal_and_keeps_it_framed_as_the_bike_rolls_on() {
        let mut tour = Ride::new(Route::journey(2)).tour();
        let mut ride = tour.find(|ride| ride.subject_size() > 0.08).unwrap();
        let mut camera = PhotoCamera { is_assisted: true, ..PhotoCamera::default() };
        for step in 0..45 {
            let pressed = (step == 0).then_some(Action::Camera).into_iter().collect();
            ride.step(
                camera
                    .hands(&TickInput { pressed, ..TickInput::default() }, &ride)
                    .as_a_passenger(&ride),
            );
        }
        assert!(
            ride.photograph_of(|animal| Some(animal.id) == camera.following).unwrap().framing
                > 0.99
        );
    }

    #[test]
    fn it_takes_no_picture_until_it_has_been_raised() {
        let (mut camera, lowered) = (PhotoCamera::default(), Ride::new(Route::classic()));
        let tick_input = TickInput { pressed: [Action::Shutter].into(), ..TickInput::default() };
        assert!((0..3).all(|_| !camera.hands(&tick_input, &lowered).shutter));
    }
}
