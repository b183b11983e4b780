//! What any mind gives the motorcycle.

/// What a rider does in one step. A value that is not finite counts as 0.
///
/// Make your own with [`new`](Self::new), and not by changing others, which carry more than their
/// fields. The [autopilot](crate::Ride::autopilot)'s follow the tour's rules, under which the bike
/// meets no obstacle and can't turn back. A [recording](crate::Recording)'s ignore their fields.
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
    pub(crate) recorded: Option<super::Rider>,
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

    pub(crate) fn recorded(rider: super::Rider) -> Self {
        Self { recorded: Some(rider), ..Self::default() }
    }
}
