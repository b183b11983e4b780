//! The engine, the wind, the tyres and the horn. The levels and pitches are set from a spectrogram.

use std::f32::consts::TAU;

use safari_sim::Bike;

use super::Soundscape;
use super::dsp::{Filter, Noise, Phase, Stereo, smooth};

/// The top gear would reach the red line at this share of the top speed.
const TOP_GEAR: f32 = 1.04;
/// Cylinder firings a second.
const IDLE: f32 = 30.0;
const RED_LINE: f32 = 128.0;

#[derive(Debug, Default)]
pub(super) struct Motorcycle {
    gear: usize,
    firing_rate: f32,
    speed: f32,
    throttle: f32,
    grass: f32,
    /// In one cycle, each of the two cylinders fires once.
    crank: Phase,
    gust: Phase,
    noise: Noise,
    exhaust: Filter,
    /// The exhaust signal's running mean, which is subtracted from it.
    dc_offset: f32,
    wind: [Filter; 2],
    tyres: Filter,
    grass_filter: Filter,
    running: f32,
    horn: f32,
    horn_notes: [Phase; 2],
}

impl Motorcycle {
    pub(super) fn sample(&mut self, soundscape: &Soundscape) -> Stereo {
        smooth(&mut self.speed, soundscape.speed, 0.06);
        smooth(&mut self.throttle, soundscape.throttle, 0.09);
        smooth(&mut self.grass, soundscape.grass, 0.06);
        let running = smooth(&mut self.running, soundscape.engine, 0.12);
        self.wind() + running * self.engine() + self.tyres() + self.horn(soundscape.horn)
    }

    /// Two buzzing notes, a major third apart.
    fn horn(&mut self, pressed: f32) -> f32 {
        let loudness = smooth(&mut self.horn, pressed, 0.015);
        let notes = self.horn_notes.iter_mut().zip([400.0, 500.0]).filter(|_| loudness > 0.0);
        0.07 * loudness * notes.map(|(phase, hertz)| (3.0 * phase.sine(hertz)).tanh()).sum::<f32>()
    }

    fn engine(&mut self) -> f32 {
        // Hysteresis: it shifts down at a lower speed than it shifts up.
        if self.speed > shift_speed(self.gear) {
            self.gear += 1;
        } else if self.gear > 0 && self.speed < 0.85 * shift_speed(self.gear - 1) {
            self.gear -= 1;
        }
        let target_rate = IDLE + (RED_LINE - IDLE) * self.speed / shift_speed(self.gear);
        let phase = self.crank.advance(smooth(&mut self.firing_rate, target_rate, 0.07) / 2.0);
        // The cylinders fire unevenly, which makes the throb.
        let pulse = |at: f32| (0.5 + 0.5 * (TAU * (phase - at)).cos()).powi(500);
        let pulses = (pulse(0.0) + 0.85 * pulse(0.47)) * (1.0 + 0.5 * self.noise.white());
        let cutoff = 170.0 + 2.2 * self.firing_rate + 650.0 * self.throttle;
        let distorted = (2.0 * self.exhaust.process(pulses, cutoff, 0.5).low).tanh();
        (0.26 + 0.14 * self.throttle) * (distorted - smooth(&mut self.dc_offset, distorted, 0.02))
    }

    fn wind(&mut self) -> Stereo {
        let gust = 1.0 + 0.15 * self.gust.sine(0.37);
        let pitch = (180.0 + 900.0 * self.speed) * gust;
        let channels =
            self.wind.each_mut().map(|filter| filter.process(self.noise.white(), pitch, 1.3).low);
        Stereo::from(channels) * 0.42 * self.speed * self.speed * gust
    }

    fn tyres(&mut self) -> f32 {
        let hum = self.tyres.process(self.noise.white(), 260.0 + 700.0 * self.speed, 0.4).band;
        // A high power of the noise leaves sparse peaks, which sound like crackling grass.
        let swish = self.grass_filter.process(self.noise.white().powi(15), 2600.0, 1.0).band;
        self.speed.sqrt() * (0.07 * (1.0 - self.grass) * hum + 1.1 * self.grass * swish)
    }
}

/// The share of the top speed at which a gear changes up.
fn shift_speed(gear: usize) -> f32 {
    Bike::GEARS.get(gear).map_or(TOP_GEAR, |&share| share as f32)
}
