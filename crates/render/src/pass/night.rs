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
/// No star is within this of the moon's middle, as a share of the focal length.
const MOON_ROOM: f32 = 0.045;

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
    stars: Vec<Body>,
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
        let star = |number| {
            let random = |stream| hash([number, stream, STARS]);
            let direction = Vec2::from_angle(TAU * random(0));
            Body { direction, height: HIGHEST * random(1).powf(1.5), brightness: random(2).powi(5) }
        };
        Self {
            stars: (0..STARS).map(star).collect(),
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
        let moon = Body {
            direction: daylight.moon_bearing.ahead().as_vec2(),
            height: daylight.moon_elevation.tan(),
            brightness: -1.0,
        };
        let is_clear_of_the_moon = |star: &Body| {
            star.direction.extend(star.height).distance(moon.direction.extend(moon.height))
                > MOON_ROOM
        };
        let bodies =
            self.stars.iter().copied().filter(is_clear_of_the_moon).chain([moon]).filter(shows);
        self.in_view
            .instances
            .fill(encoder, (daylight.darkness > DUSK).then_some(bodies).into_iter().flatten())
    }

    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.in_view.draw(pass);
    }
}
