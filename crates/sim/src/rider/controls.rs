//! What any mind gives the motorcycle.

use super::Rider;
use crate::ride::Ride;
use crate::units::Step;

/// What a rider does in one step. A value that is not finite counts as 0.
///
/// Those of the [autopilot](crate::Ride::autopilot) follow the tour's rules, under which the bike meets
/// no obstacle, and those of a [recording](crate::Recording::controls) give its state exactly. If you
/// change their lean or acceleration, or keep them for another step, they are your own like any others.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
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
    /// The magnification of the rider's photo camera, within [`Eyes::ZOOMS`](super::Eyes::ZOOMS).
    /// At 1 or less it is lowered.
    pub zoom: f64,
    /// Whether to take a photograph.
    pub shutter: bool,
    pub(crate) mind: Mind,
    /// A recorded state, which stands in for all the rest.
    pub(crate) recorded: Option<Rider>,
    /// The step, lean and acceleration for which those two hold.
    pub(crate) seal: (Step, f64, f64),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Mind {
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

    /// What takes `ride` to this state.
    pub(crate) fn recorded(rider: Rider, ride: &Ride) -> Self {
        let seen = Self::new(rider.bike.lean, rider.bike.speed - ride.rider().bike.speed);
        Self { recorded: Some(rider), ..seen.sealed(ride) }
    }

    pub(crate) fn sealed(self, ride: &Ride) -> Self {
        Self { seal: (ride.clock(), self.lean, self.acceleration), ..self }
    }

    /// As `ride` takes them.
    pub(crate) fn opened(self, ride: &Ride) -> Self {
        let is_intact = self.seal == self.sealed(ride).seal;
        if is_intact { self } else { Self { mind: Mind::Own, recorded: None, ..self } }
    }
}
