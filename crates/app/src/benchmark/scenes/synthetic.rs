//! The synthetic scenes. `benches/peers` includes this file, so that every library draws the same
//! sprites.

use std::f32::consts::TAU;

use safari_sim::glam::Vec3;
use safari_sim::{Batch, Bearing, Camera, Facing, Frame, Kind, Sprite};

pub(crate) const SVG: &str = include_str!("art.svg");
pub(crate) const KIND: Kind = Kind::custom(0);
pub(crate) const POSES: [&str; 6] = ["conifer", "run-1", "run-2", "run-3", "run-4", "veil"];
/// Each pose has this many texels for one sprite size, whatever the size of the picture.
pub(crate) const TEXELS: u32 = 1024;
pub(crate) const BACKGROUND: [u8; 3] = [0x8E, 0xCA, 0xE6];

const CONIFER: u8 = 0;
const FIRST_RUN: u8 = 1;
pub(crate) const RUNS: u32 = 4;
const LAYER: u8 = 5;
/// All motion repeats after this many frames.
const PERIOD: u32 = 60;
/// Half the width and the height of a 16:9 view, for a metre of depth.
const HALF_WIDTH: f32 = 0.778;
const HALF_HEIGHT: f32 = 0.4376;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Layout {
    Forest,
    Herd,
    Fill,
    /// A herd that stands still, as one batch.
    Specks,
}

/// A scene whose frame is a function of its number.
pub(crate) struct Synthetic {
    layout: Layout,
    pub(crate) frame: Frame,
    /// The x coordinate that each herd sprite oscillates about.
    home_xs: Vec<f32>,
}

impl Synthetic {
    pub(crate) fn new(layout: Layout, count: u32) -> Self {
        let mut frame = Frame::default();
        let mut state = 1_u64;
        let mut random = move || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 40) as f32 / (1 << 24) as f32
        };
        frame.sprites.extend((0..count).map(|number| {
            let mut sprite = match layout {
                Layout::Forest => tree(random(), random(), random()),
                Layout::Herd | Layout::Specks => runner(random(), random(), count),
                Layout::Fill => translucent_layer(random()),
            };
            sprite.id = number.into();
            sprite.facing = if random() < 0.5 { Facing::Left } else { Facing::Right };
            sprite.tint[..3].fill_with(|| (150.0 + 105.0 * random()) as u8);
            sprite
        }));
        if matches!(layout, Layout::Forest | Layout::Specks) {
            frame.batches.push(Batch::new(std::mem::take(&mut frame.sprites)));
        }
        let moving = if layout == Layout::Herd { &frame.sprites[..] } else { &[] };
        Self { layout, home_xs: moving.iter().map(|sprite| sprite.place.x).collect(), frame }
    }

    pub(crate) fn advance(&mut self, number: u32) {
        let (sin, cos) = (TAU * (number % PERIOD) as f32 / PERIOD as f32).sin_cos();
        let camera = &mut self.frame.camera;
        match self.layout {
            Layout::Forest | Layout::Specks => {
                camera.place = Vec3::new(1.5 * sin, cos - 1.0, Camera::default().place.z);
                camera.heading = Bearing(f64::from(0.02 * sin));
                camera.roll = 0.2 * cos;
            }
            Layout::Fill => camera.roll = 0.2 * cos,
            Layout::Herd => {
                for ((sprite, home_x), offset) in
                    self.frame.sprites.iter_mut().zip(&self.home_xs).zip(0..)
                {
                    let phase = (number + offset) % PERIOD;
                    let run = phase.min(PERIOD - phase) as f32 / PERIOD as f32 - 0.25;
                    sprite.place.x = home_x + 4.0 * run * sprite.size;
                    sprite.pose = FIRST_RUN + (phase % RUNS) as u8;
                }
            }
        }
    }
}

/// A tree, distributed uniformly over a wedge from 5 to 1,500 m that contains the view as the
/// camera moves.
fn tree(far: f32, across: f32, tall: f32) -> Sprite {
    const SPREAD: f32 = 0.83;
    const APEX: f32 = -4.0;
    let (first, last) = (5.0 - APEX, 1500.0 - APEX);
    let depth = (first * first + far * (last * last - first * first)).sqrt();
    let place = Vec3::new((2.0 * across - 1.0) * SPREAD * depth, depth + APEX, 0.0);
    Sprite::new(KIND, CONIFER, place, 4.0 + 4.0 * tall)
}

/// A herd sprite on a slope that fills the view, sized so that the herd covers about a quarter of
/// it.
fn runner(high: f32, across: f32, count: u32) -> Sprite {
    let depth = 20.0 + 180.0 * high;
    let size = (0.4 * 4.0 * HALF_WIDTH * HALF_HEIGHT / count as f32).sqrt().min(0.1) * depth;
    let (east, up) = ((2.0 * across - 1.0) * HALF_WIDTH, (2.0 * high - 1.0) * HALF_HEIGHT);
    let place = Camera::default().place + Vec3::new(east * depth, depth, up * depth - size / 2.0);
    Sprite::new(KIND, FIRST_RUN, place, size)
}

/// A mostly transparent sprite that covers the whole view.
fn translucent_layer(far: f32) -> Sprite {
    let depth = 10.0 + 10.0 * far;
    let place = Camera::default().place + Vec3::new(0.0, depth, -2.0 * depth);
    let mut sprite = Sprite::new(KIND, LAYER, place, 4.0 * depth);
    sprite.tint[3] = 48;
    sprite
}
