//! The engine, the wind and the tyres. The levels and pitches are set from a spectrogram.

use std::f32::consts::TAU;

use super::Soundscape;
use super::parts::{Filter, Noise, Phase, Stereo, glide};

/// The share of the top speed at which each gear is spent.
const GEARS: [f32; 5] = [0.16, 0.32, 0.52, 0.76, 1.04];
/// Firings a second.
const IDLE: f32 = 30.0;
const RED_LINE: f32 = 128.0;

#[derive(Debug, Default)]
pub(super) struct Motorcycle {
    gear: usize,
    firings: f32,
    speed: f32,
    throttle: f32,
    grass: f32,
    /// One turn is a firing of each of the two cylinders.
    crank: Phase,
    gust: Phase,
    noise: Noise,
    exhaust: Filter,
    /// Of the exhaust, which is taken out of it.
    mean: f32,
    wind: [Filter; 2],
    tyres: Filter,
    stalks: Filter,
}

impl Motorcycle {
    pub(super) fn sample(&mut self, scape: &Soundscape) -> Stereo {
        glide(&mut self.speed, scape.speed, 0.06);
        glide(&mut self.throttle, scape.throttle, 0.09);
        glide(&mut self.grass, scape.grass, 0.06);
        self.wind() + self.engine() + self.tyres()
    }

    fn engine(&mut self) -> f32 {
        // It changes down later than it changed up, so that it doesn't hunt.
        if self.speed > GEARS[self.gear] {
            self.gear += 1;
        } else if self.gear > 0 && self.speed < 0.85 * GEARS[self.gear - 1] {
            self.gear -= 1;
        }
        let wanted = IDLE + (RED_LINE - IDLE) * self.speed / GEARS[self.gear];
        let turn = self.crank.turn(glide(&mut self.firings, wanted, 0.07) / 2.0);
        // The cylinders fire unevenly, which makes the throb.
        let beat = |at: f32| (0.5 + 0.5 * (TAU * (turn - at)).cos()).powi(500);
        let pulses = (beat(0.0) + 0.85 * beat(0.47)) * (1.0 + 0.5 * self.noise.white());
        let opening = 170.0 + 2.2 * self.firings + 650.0 * self.throttle;
        let rasp = (2.0 * self.exhaust.take(pulses, opening, 0.5).low).tanh();
        (0.26 + 0.14 * self.throttle) * (rasp - glide(&mut self.mean, rasp, 0.02))
    }

    fn wind(&mut self) -> Stereo {
        let gust = 1.0 + 0.15 * self.gust.sine(0.37);
        let pitch = (180.0 + 900.0 * self.speed) * gust;
        let ears = self.wind.each_mut().map(|ear| ear.take(self.noise.white(), pitch, 1.3).low);
        Stereo::from(ears) * 0.42 * self.speed * self.speed * gust
    }

    fn tyres(&mut self) -> f32 {
        let hum = self.tyres.take(self.noise.white(), 260.0 + 700.0 * self.speed, 0.4).band;
        // Grass crackles: a few loud grains, and little between them.
        let swish = self.stalks.take(self.noise.white().powi(15), 2600.0, 1.0).band;
        self.speed.sqrt() * (0.07 * (1.0 - self.grass) * hum + 1.1 * self.grass * swish)
    }
}
