//! The input to one step, from a player, a program, the autopilot or a recording.

use super::Rider;
use crate::util::builders::builders;
use crate::util::units::Step;

/// What a rider does in one step. A value that is not finite counts as 0.
///
/// Those of the [autopilot](crate::Ride::autopilot) follow the tour's rules, under which the bike meets
/// no obstacle, and those of a [recording](crate::Recording::controls) give its state exactly. If you
/// change their lean or acceleration, or keep them for another step, they are your own like any others.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default))]
#[non_exhaustive]
pub struct Controls {
    /// The lean to take, in radians, right positive, up to 60°. It is taken at once, and in each step
    /// the bike turns by a tenth of it, whatever the speed.
    pub lean: f64,
    /// The change of speed, in metres a step, each step. It has no limit of its own, but the speed
    /// stays between 0 and 2.5. Grass, a look aside and an animal in the road each hold it down.
    /// [`Hands`](crate::Hands) gives what a player's levers would.
    pub acceleration: f64,
    /// Where to turn the head, in radians to the right of the way that the bike points, up to 70°.
    pub look: f64,
    /// Where to tilt the head, in radians above the way that the bike points, up to 35° either way.
    pub tilt: f64,
    /// The magnification of the rider's photo camera, within [`Eyes::ZOOMS`](super::Eyes::ZOOMS).
    /// At 1 or less it is lowered.
    pub zoom: f64,
    /// Whether to take a photograph.
    pub shutter: bool,
    /// Whether the horn sounds. Animals that hear it look up, and those that are near run.
    pub horn: bool,
    /// Whether to toss a melon, to the side that the head is turned to. One can be tossed each second.
    pub melon: bool,
    /// How loud the engine is, and whether it runs.
    pub engine: Engine,
    pub(crate) driver: Driver,
    /// A recorded state, which stands in for all the rest.
    pub(crate) recorded: Option<Rider>,
    /// The step, lean and acceleration that `driver` and `recorded` are valid for.
    pub(crate) stamp: (Step, f64, f64),
}

/// The state of the engine, which decides how near the animals let a rider come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Engine {
    /// Running.
    #[default]
    Usual,
    /// Running, and about half as loud.
    Quiet,
    /// Nearly silent. The bike can only coast and brake.
    Off,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Driver {
    /// A player, or a program's own controller.
    #[default]
    Own,
    /// The autopilot, bringing the bike back to the tour.
    Homing,
    /// The autopilot on the tour, where the road's own rules hold and nothing is in the way.
    Touring,
}

impl Controls {
    /// Controls with this lean and acceleration, and the eyes ahead.
    pub fn new(lean: f64, acceleration: f64) -> Self {
        Self { lean, acceleration, ..Self::default() }
    }

    builders! {
        with_lean lean: f64,
        with_acceleration acceleration: f64,
        with_look look: f64,
        with_tilt tilt: f64,
        with_zoom zoom: f64,
        with_shutter shutter: bool,
        with_horn horn: bool,
        with_melon melon: bool,
        with_engine engine: Engine,
    }

    /// What takes the rider `now`, on step `clock`, to this state.
    pub(crate) fn recorded(rider: Rider, now: &Rider, clock: Step) -> Self {
        let seen = Self::new(rider.bike.lean, rider.bike.speed - now.bike.speed);
        Self { recorded: Some(rider), ..seen.stamped(clock) }
    }

    pub(crate) fn stamped(self, clock: Step) -> Self {
        Self { stamp: (clock, self.lean, self.acceleration), ..self }
    }

    /// Drops `driver` and `recorded` if the controls were changed, or were made for another step.
    pub(crate) fn checked(self, clock: Step) -> Self {
        let is_intact = self.stamp == self.stamped(clock).stamp;
        if is_intact { self } else { Self { driver: Driver::Own, recorded: None, ..self } }
    }
}

impl Engine {
    /// As a share of its usual.
    pub(crate) fn loudness(self) -> f64 {
        match self {
            Self::Usual => 1.0,
            Self::Quiet => 0.55,
            Self::Off => 0.15,
        }
    }
}
