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
pub(super) const MAX_MOVES: u32 = 2000;

/// In metres across and along: far more than the two ways can differ by.
pub(super) const MARGINS: (f64, f64) = (1e-9, 1e-6);
/// It holds for a yaw within this, and a whole turn within twice this.
const MOST_YAW: f64 = 1.3;
const MOST_HALF_TURN: f64 = 0.6;
const MOST_GUESSES: u32 = 6;
/// The least speed, the most yaw and the most curvature at which a coast surely reaches the look-ahead or an edge.
const GENTLE: (f64, f64, f64) = (0.05, 0.25, 0.2);
/// A gentle coast to the centre line strays no further out than its first heading does in this many metres.
const TANGENT: f64 = 15.0;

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

    /// Two leans: a coast at less than the first ends on the left, and one at more than the second on the right.
    /// That holds for leans up to `steepest` either way. `None` if it is not sure.
    ///
    /// A coast ends within a move of the look-ahead. The circles through both ends of that stretch of the centre
    /// line part those that end left of it from those that end right.
    pub(super) fn doubtful_leans(&self, steepest: f64) -> Option<(f64, f64)> {
        let (cos, sin) = self.heading.into();
        let is_gentle = self.speed > GENTLE.0
            && self.yaw.abs() < GENTLE.1
            && TURN_PER_LEAN * steepest < GENTLE.2 * self.speed;
        let furthest_out = self.across.abs().max((self.across + TANGENT * sin).abs());
        if !is_gentle || furthest_out > MAX_ACROSS - MARGINS.0 {
            return None;
        }
        // The curvature is the sum of two terms, each of which is extreme at an end of the stretch.
        let [near, far] =
            [LOOK_AHEAD - MARGINS.1, LOOK_AHEAD + self.speed + MARGINS.1].map(|along| {
                DVec2::new(cos * self.across, sin * along)
                    * (-2.0 / (along * along + self.across * self.across))
            });
        let (least, most) = (near.min(far).element_sum(), near.max(far).element_sum());
        // This covers rounding, and the difference between a move's turn and twice the sine of half of that.
        let margin = 1e-11 + 1e-3 * least.abs().max(most.abs());
        let lean = |curvature: f64| curvature * self.speed / TURN_PER_LEAN;
        Some((lean(least - margin), lean(most + margin)))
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
            if !(angle.abs() < MOST_HALF_TURN && last_yaw.abs() < MOST_YAW) {
                return None;
            }
            // The chord of the arc lies midway between its first and last headings.
            let (shortening, square) = (sinc(angle), angle * angle);
            let turn = DVec2::new(cosine(square), angle * shortening);
            let chord = self.heading.rotate(turn) * (reach * moves * shortening);
            let last_move = self.speed * cosine((last_yaw - half_turn) * (last_yaw - half_turn));
            let beyond = chord.x - LOOK_AHEAD;
            let is_out_of_moves = moves == f64::from(MAX_MOVES) && beyond < 0.0;
            if is_out_of_moves || (-MARGINS.1..last_move + MARGINS.1).contains(&beyond) {
                // It may be a move more or less.
                let is_borderline =
                    !is_out_of_moves && !(MARGINS.1..last_move - MARGINS.1).contains(&beyond);
                let doubt = f64::from(is_borderline)
                    * self.speed
                    * (last_yaw.abs() + 2.0 * half_turn.abs());
                return self.judge(
                    self.across + chord.y,
                    last_yaw,
                    reach / (2.0 * half_turn),
                    MARGINS.0 + doubt,
                );
            }
            self.moves = whole(moves - beyond / last_move);
        }
        None
    }

    /// A coast that turns back may have left the road before it does, on the other side from its `end`.
    fn judge(&self, end: f64, last_yaw: f64, radius: f64, margin: f64) -> Option<f64> {
        let turns_back = self.yaw * last_yaw < 0.0;
        // 1 − cos, in a form that keeps its digits.
        let sagitta = self.heading.y * self.heading.y / (1.0 + self.heading.x);
        let stays_on = !turns_back || (self.across - radius * sagitta).abs() < MAX_ACROSS - margin;
        (stays_on && end.abs() > margin && (end.abs() - MAX_ACROSS).abs() > margin).then_some(end)
    }
}

/// Whether a coast is too straight to come near either edge.
pub(super) fn keeps_well_within(bike: &Bike, lean: f64) -> bool {
    /// Such a coast is shorter than this.
    const LENGTH: f64 = 30.0;
    let mean_yaw = bike.yaw.abs() + (TURN_PER_LEAN * lean).abs() * LENGTH / (2.0 * bike.speed);
    bike.place.across.abs() + LENGTH * mean_yaw < MAX_ACROSS - MARGINS.1
}

/// The next whole number above, from 1 up to the most moves.
fn whole(value: f64) -> f64 {
    f64::from((value as u32).min(MAX_MOVES - 1)) + 1.0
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
