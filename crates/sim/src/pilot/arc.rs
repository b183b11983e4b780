//! Where a coast ends, in closed form.
//!
//! At a fixed lean and speed the bike's places lie on a circle, so the last can be found without the moves between.
//! That rounds differently from making them. So it answers only where the difference can't matter, and the tour's
//! steps are the same to the bit with it or without.

use glam::DVec2;

use crate::rider::Bike;
use crate::util::constants::TURN_PER_LEAN;

/// How near the road's edge a coast may come, and how far along the road it goes.
pub(super) const MAX_ACROSS: f64 = 1.95;
pub(super) const LOOK_AHEAD: f64 = 25.0;

/// In metres across and along: far more than the two ways can differ by.
const MARGINS: (f64, f64) = (1e-9, 1e-6);
/// It holds for no more moves than this, a yaw within this, and a whole turn within twice this.
const MOST_MOVES: f64 = 400.0;
const MOST_YAW: f64 = 1.3;
const MOST_HALF_TURN: f64 = 0.6;
const MOST_GUESSES: u32 = 6;

pub(super) struct Arc {
    across: f64,
    yaw: f64,
    speed: f64,
    /// Along the road, and across it.
    heading: DVec2,
    /// How many moves the last coast took, which is a good guess at the next.
    moves: f64,
}

impl Arc {
    pub(super) fn new(bike: &Bike) -> Self {
        let (sin, cos) = libm::sincos(bike.yaw);
        Self {
            across: bike.place.across,
            yaw: bike.yaw,
            speed: bike.speed,
            heading: DVec2::new(cos, sin),
            moves: whole(LOOK_AHEAD / (bike.speed * cos)),
        }
    }

    /// How far across a coast at this lean ends, or a place beyond the edge that it leaves the road by.
    /// `None` if it is not sure of the side, or of whether it stays on the road.
    pub(super) fn end(&mut self, lean: f64) -> Option<f64> {
        let half_turn = TURN_PER_LEAN * lean / 2.0;
        if self.across.abs() > MAX_ACROSS - MARGINS.0 || self.yaw.abs() > MOST_YAW {
            return None;
        }
        let reach = self.speed / sinc(half_turn);
        for _ in 0..MOST_GUESSES {
            let (moves, angle) = (self.moves, self.moves * half_turn);
            let last_yaw = self.yaw + 2.0 * angle;
            if !(moves <= MOST_MOVES && angle.abs() < MOST_HALF_TURN && last_yaw.abs() < MOST_YAW) {
                return None;
            }
            // The chord of the arc lies midway between its first and last headings.
            let (shortening, square) = (sinc(angle), angle * angle);
            let turn = DVec2::new(cosine(square), angle * shortening);
            let chord = self.heading.rotate(turn) * (reach * moves * shortening);
            let last_move = self.speed * cosine((last_yaw - half_turn) * (last_yaw - half_turn));
            let beyond = chord.x - LOOK_AHEAD;
            if (MARGINS.1..last_move - MARGINS.1).contains(&beyond) {
                return self.judge(self.across + chord.y, last_yaw, reach / (2.0 * half_turn));
            }
            self.moves = whole(moves - beyond / last_move);
        }
        None
    }

    /// A coast that turns back may have left the road before it does, on the other side from its `end`.
    fn judge(&self, end: f64, last_yaw: f64, radius: f64) -> Option<f64> {
        let turns_back = self.yaw * last_yaw < 0.0;
        // 1 − cos, in a form that keeps its digits.
        let sagitta = self.heading.y * self.heading.y / (1.0 + self.heading.x);
        let stays_on =
            !turns_back || (self.across - radius * sagitta).abs() < MAX_ACROSS - MARGINS.0;
        (stays_on && end.abs() > MARGINS.0 && (end.abs() - MAX_ACROSS).abs() > MARGINS.0)
            .then_some(end)
    }
}

/// The next whole number above, from 1.
fn whole(value: f64) -> f64 {
    f64::from(value as u32) + 1.0
}

/// sin(x) / x, by its series.
fn sinc(x: f64) -> f64 {
    const TERMS: [f64; 7] = [1.0, -6.0, 120.0, -5040.0, 362_880.0, -39_916_800.0, 6_227_020_800.0];
    series(x * x, TERMS.map(f64::recip))
}

/// cos(x) from x², by its series.
fn cosine(square: f64) -> f64 {
    const TERMS: [f64; 7] = [1.0, -2.0, 24.0, -720.0, 40_320.0, -3_628_800.0, 479_001_600.0];
    series(square, TERMS.map(f64::recip))
}

/// It is grouped so that the products don't wait on each other.
fn series(x: f64, [a, b, c, d, e, f, g]: [f64; 7]) -> f64 {
    let square = x * x;
    (a + b * x) + square * ((c + d * x) + square * ((e + f * x) + square * g))
}
