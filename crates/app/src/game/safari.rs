//! Riding on safari: its journey, its gentle pace, the cruise control, the engine, and the kit that is earned.

use safari_sim::{Controls, Engine, Hands, Ride, Route, TimeOfDay};

use super::input::TickInput;
use crate::storage::settings::Action;

/// It starts in the savanna.
const JOURNEY: u64 = 2;
/// In metres a step: 76 km/h, and the least that the cruise control holds.
const TOP_SPEED: f64 = 0.7;
const SLOWEST_CRUISE: f64 = 0.3;
/// The most acceleration and braking. They are soft enough not to startle anything.
const THROTTLE: f64 = 0.005;
const BRAKE: f64 = 0.02;
/// Near a wanted animal, it cruises at the speed that would reach it in so many steps, or at this least.
const EASING: (f64, f64) = (180.0, 0.07);

/// After so many assignments, each of these is earned.
pub(crate) const REWARDS: [(usize, &str); 4] = [
    (2, "a basket of melons, to draw grazers near"),
    (5, "a longer lens, of 4.5×"),
    (10, "a quieter engine"),
    (18, "the longest lens, of 6×"),
];

/// The hours that a rider can wait for.
pub(crate) const HOURS: [(&str, Option<TimeOfDay>); 5] = [
    ("Dawn", TimeOfDay::new(5, 45)),
    ("Morning", TimeOfDay::new(8, 0)),
    ("Noon", TimeOfDay::new(12, 0)),
    ("Sunset", TimeOfDay::new(17, 25)),
    ("Night", TimeOfDay::new(20, 30)),
];

pub(crate) fn route() -> Route {
    Route::journey(JOURNEY)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Kit {
    pub(crate) longest_zoom: f64,
    has_melons: bool,
    engine: Engine,
}

impl Kit {
    /// What so many assignments have earned.
    pub(crate) fn earned(done: usize) -> Self {
        let [melons, lens, engine, longest] = REWARDS.map(|(after, _)| done >= after);
        Self {
            longest_zoom: 3.0 + 1.5 * f64::from(lens) + 1.5 * f64::from(longest),
            has_melons: melons,
            engine: if engine { Engine::Quiet } else { Engine::Usual },
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Safari {
    pub(crate) kit: Kit,
    pub(crate) has_steering_help: bool,
    /// The speed that the cruise control holds, while it is on.
    pub(crate) cruise: Option<f64>,
    pub(crate) is_engine_off: bool,
    /// The metres to the nearest animal ahead that an assignment wants.
    pub(crate) gap_to_wanted: Option<f64>,
}

impl Safari {
    pub(crate) fn new() -> Self {
        Self {
            kit: Kit::earned(0),
            has_steering_help: true,
            cruise: None,
            is_engine_off: false,
            gap_to_wanted: None,
        }
    }

    /// The controls of a rider in the saddle. The throttle starts the engine, and the brake ends a cruise.
    pub(super) fn controls(
        &mut self,
        mut hands: Hands,
        input: &TickInput,
        ride: &Ride,
    ) -> Controls {
        let (speed, pressed) = (ride.rider().bike.speed, |action| input.pressed.contains(&action));
        if pressed(Action::Cruise) {
            self.cruise = self.cruise.is_none().then_some(speed.max(SLOWEST_CRUISE));
            self.is_engine_off = false;
        }
        self.is_engine_off = (self.is_engine_off != pressed(Action::Engine))
            && (hands.throttle == 0.0 || pressed(Action::Engine));
        self.cruise
            .take_if(|_| hands.brake > 0.0 || self.is_engine_off || ride.rider().crash.is_some());
        let wanted = match &mut self.cruise {
            Some(cruise) if hands.throttle == 0.0 => {
                hands.throttle = 1.0;
                self.gap_to_wanted.map_or(*cruise, |gap| cruise.min((gap / EASING.0).max(EASING.1)))
            }
            Some(cruise) => {
                *cruise = cruise.max(speed);
                TOP_SPEED
            }
            None => TOP_SPEED,
        };
        hands.is_assisted = self.has_steering_help;
        let mut controls = self.equipped(hands).controls(ride);
        controls.acceleration = controls.acceleration.min(wanted - speed).clamp(-BRAKE, THROTTLE);
        controls
    }

    pub(super) fn equipped(&self, mut hands: Hands) -> Hands {
        hands.melon &= self.kit.has_melons;
        hands.engine = if self.is_engine_off { Engine::Off } else { self.kit.engine };
        hands
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_cruises_hands_off_until_the_brake_and_the_throttle_restarts_the_engine() {
        let (mut safari, mut ride) = (Safari::new(), Ride::starting_at(route(), 0.0));
        let mut hold = |steps: u32, pressed: Option<Action>, throttle, brake| {
            for step in 0..steps {
                let mut input = TickInput {
                    pressed: pressed.filter(|_| step == 0).into_iter().collect(),
                    ..TickInput::default()
                };
                (input.hands.throttle, input.hands.brake) = (throttle, brake);
                ride.step(safari.controls(input.hands, &input, &ride));
            }
            ((ride.rider().bike.speed * 108.0).round(), ride.rider().engine)
        };
        assert_eq!(hold(80, None, 1.0, 0.0), (43.0, Engine::Usual));
        assert_eq!(hold(600, Some(Action::Cruise), 0.0, 0.0), (43.0, Engine::Usual));
        assert_eq!(hold(200, None, 1.0, 0.0).0, 76.0);
        assert_eq!([hold(40, None, 0.0, 1.0).0, hold(40, None, 0.0, 0.0).0], [0.0; 2]);
        assert_eq!(hold(5, Some(Action::Engine), 0.0, 0.0), (0.0, Engine::Off));
        assert_eq!(hold(2, None, 1.0, 0.0), (1.0, Engine::Usual));
    }
}
