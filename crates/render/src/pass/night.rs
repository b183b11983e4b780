//! The stars and the moon. As instances they cost only their own pixels, which in the sky's shader
//! they would not.

use std::f32::consts::TAU;

use glam::Vec2;

use super::noise::hash;
use super::stream::Stream;
use super::{Parts, Workshop};
use crate::Error;

const STARS: u32 = 3600;
/// As a rise over a run. The widest view sees no higher.
const HIGHEST: f32 = 1.7;
/// Its bearing and height, where the classic route heads at night.
const MOON: Vec2 = Vec2::new(-1.13, 0.3);
/// No star is within this of the moon's middle.
const MOON_ROOM: f32 = 0.05;

/// The direction east and north, the height, and a brightness from 0 to 1. The moon's is below 0.
type Body = [f32; 4];

#[derive(Debug)]
pub(super) struct NightPass(Stream<Body>);

impl NightPass {
    pub(super) fn new(workshop: &Workshop) -> Result<Self, Error> {
        let attributes = wgpu::vertex_attr_array![0 => Float32x4];
        let pipeline =
            workshop.pipeline(safari_shaders::NIGHT, Parts::instanced::<Body>(&attributes));
        let body = |place: Vec2, brightness| [place.x.sin(), place.x.cos(), place.y, brightness];
        let stars = (0..STARS).filter_map(|number| {
            let luck = |throw| hash([number, throw, STARS]);
            let place = Vec2::new(TAU * (luck(0) - 0.5), HIGHEST * luck(1).powf(1.5));
            (place.distance(MOON) > MOON_ROOM).then(|| body(place, luck(2).powi(5)))
        });
        let mut stream = Stream::new(workshop, pipeline);
        stream.keep(stars.chain([body(MOON, -1.0)]))?;
        Ok(Self(stream))
    }

    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.0.draw(pass);
    }
}
