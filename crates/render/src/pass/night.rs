//! The stars and the moon. As instances they cost only their own pixels, which in the sky's shader
//! they would not.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use safari_sim::{Daylight, Projection};

use super::noise::hash;
use crate::error::Error;
use crate::pipeline::{InstancedDraw, PipelineDesc, PipelineFactory, Vertex, attributes};

/// The darkness at which the moon begins to show.
const DUSK: f32 = 0.25;
const STARS: u32 = 3600;
/// As a rise over a run. The widest view sees no higher.
const HIGHEST: f32 = 1.7;
/// Its bearing and height, where the classic route heads at night.
const MOON: Vec2 = Vec2::new(-1.13, 0.3);
/// No star is within this of the moon's middle.
const MOON_ROOM: f32 = 0.05;

/// A star or the moon.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct Body {
    /// East and north, of unit length.
    direction: Vec2,
    /// As a rise over a run.
    height: f32,
    /// From 0 to 1. The moon's is below 0.
    brightness: f32,
}

impl Vertex for Body {
    attributes!(0 => direction: Float32x2, 1 => height: Float32, 2 => brightness: Float32);
}

#[derive(Debug)]
pub(super) struct NightPass {
    all: Vec<Body>,
    in_view: InstancedDraw<Body>,
}

impl NightPass {
    pub(super) fn new(factory: &PipelineFactory) -> Self {
        let pipeline = factory.pipeline(
            safari_shaders::NIGHT,
            PipelineDesc {
                constants: &[("DUSK", DUSK.into())],
                ..PipelineDesc::instanced::<Body>()
            },
        );
        let body = |place: Vec2, brightness| Body {
            direction: Vec2::new(place.x.sin(), place.x.cos()),
            height: place.y,
            brightness,
        };
        let stars = (0..STARS).filter_map(|number| {
            let random = |stream| hash([number, stream, STARS]);
            let place = Vec2::new(TAU * (random(0) - 0.5), HIGHEST * random(1).powf(1.5));
            (place.distance(MOON) > MOON_ROOM).then(|| body(place, random(2).powi(5)))
        });
        Self {
            all: stars.chain([body(MOON, -1.0)]).collect(),
            in_view: InstancedDraw::new(factory, pipeline),
        }
    }

    pub(super) fn upload(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        daylight: &Daylight,
        projection: &Projection,
    ) -> Result<(), Error> {
        let reach = projection.half_level / projection.focal_length;
        let shows = |body: &Body| {
            let depth = body.direction.dot(projection.ahead);
            let place = Vec2::new(
                body.direction.dot(projection.right) / depth,
                body.height - projection.rise,
            );
            // The moon's halo may reach into the picture from outside it.
            depth > 0.0 && (body.brightness < 0.0 || place.abs().cmplt(reach + 0.01).all())
        };
        let count = if daylight.darkness > DUSK { self.all.len() } else { 0 };
        self.in_view.instances.fill(encoder, self.all[..count].iter().copied().filter(shows))
    }

    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.in_view.draw(pass);
    }
}
