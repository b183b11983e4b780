//! Shadows: each caster's picture, blurred and laid on the ground away from the sun, and a pool of
//! shade at its foot. The ground is flat and nothing else takes a shadow, so no shadow map is needed.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use safari_sim::{Daylight, Facing, Projection, Sprite};

use super::AtlasBinding;
use crate::atlas::Picture;
use crate::error::Error;
use crate::pipeline::{InstancedDraw, PipelineDesc, PipelineFactory, Vertex, attributes};
use crate::sprites::Batch;

// Set by eye.
const CAST: f32 = 0.56;
const POOL: f32 = 0.5;
/// The longest shadow, in heights, and the sun's slope below which they fade.
const LONGEST: f32 = 4.5;
const LOW_SUN: f32 = 0.12;
/// The most texels that a shadow has for one height, which is what makes it soft.
const SHARPEST: f32 = 56.0;
/// A pool's width as a share of the picture's, and its depth as a share of that.
const POOL_SHAPE: (f32, f32) = (0.95, 0.55);
/// A thing higher than this above the ground has none.
const GROUNDED: f32 = 0.5;
/// One fades out as its height on screen falls to this many pixels from twice as many.
const THINNEST: f32 = 1.2;

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct Shadow {
    anchor: Vec2,
    /// Where the picture's right and up lie on the ground, for one sprite size. For a pool, its radii.
    axes: [Vec2; 2],
    opacity: f32,
    /// A pool's is below 0.
    slot: f32,
    mip: f32,
}

impl Vertex for Shadow {
    attributes!(0 => anchor: Float32x2, 1 => axes: Float32x4, 2 => opacity: Float32, 3 => slot: Float32, 4 => mip: Float32);
}

#[derive(Debug)]
pub(super) struct ShadowPass(InstancedDraw<Shadow>);

impl ShadowPass {
    pub(super) fn new(factory: &PipelineFactory, atlas: &AtlasBinding) -> Self {
        let desc = PipelineDesc::instanced::<Shadow>();
        Self(InstancedDraw::new(factory, atlas.pipeline(factory, safari_shaders::SHADOWS, desc)))
    }

    pub(super) fn upload(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        batch: &Batch,
        daylight: &Daylight,
    ) -> Result<(), Error> {
        let slope = daylight.sun_elevation.tan();
        let reach = -daylight.sun_bearing.ahead().as_vec2() / slope.max(1.0 / LONGEST);
        let strength = CAST * (slope / LOW_SUN).clamp(0.0, 1.0);
        let casters = batch.sprites.iter().filter_map(|sprite| {
            let picture = batch.pose_table.get(sprite.kind, sprite.pose)?;
            (picture.material.casts_shadow && sprite.place.z < GROUNDED).then_some(Caster {
                sprite,
                picture,
                projection: batch.projection,
            })
        });
        self.0.fill(
            encoder,
            casters.flat_map(|caster| [caster.cast(reach, strength), caster.pool()]).flatten(),
        )
    }

    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.0.draw(pass);
    }
}

struct Caster<'a> {
    sprite: &'a Sprite,
    picture: &'a Picture,
    projection: &'a Projection,
}

impl Caster<'_> {
    /// The picture's right on the ground, for one size. A billboard's is `square`, or its opposite.
    fn right(&self, square: Vec2) -> Vec2 {
        self.sprite.size
            * match self.sprite.facing {
                Facing::Fixed(bearing) => bearing.ahead().as_vec2(),
                Facing::Left => -square,
                _ => square,
            }
    }

    fn cast(&self, reach: Vec2, strength: f32) -> Option<Shadow> {
        let (right, up) = (self.right(-reach.perp().normalize()), reach * self.sprite.size);
        let anchor = self.sprite.place.truncate();
        let (pixels, opacity) = self.seen(anchor + up / 2.0, right * self.width(), up, strength)?;
        let (slot, mip) = self.picture.mip(pixels.clamp(2.0, SHARPEST));
        Some(Shadow { anchor, axes: [right, up], opacity, slot: slot.into(), mip })
    }

    fn pool(&self) -> Option<Shadow> {
        let [left, far_side] = self.picture.as_drawn.map(|corner| corner.x);
        let side = self.right(self.projection.right);
        let anchor = self.sprite.place.truncate() + side * left.midpoint(far_side);
        let right = side * (POOL_SHAPE.0 * self.width() / 2.0);
        let up = right.perp() * POOL_SHAPE.1;
        let (_, opacity) = self.seen(anchor, 2.0 * right, 2.0 * up, POOL)?;
        Some(Shadow { anchor, axes: [right, up], opacity, slot: -1.0, mip: 0.0 })
    }

    fn width(&self) -> f32 {
        self.picture.as_drawn[1].x - self.picture.as_drawn[0].x
    }

    /// The height in pixels and the opacity of a patch of shade with these two sides, if it shows.
    fn seen(&self, centre: Vec2, across: Vec2, along: Vec2, strength: f32) -> Option<(f32, f32)> {
        let projection = self.projection;
        let depth = (centre - projection.eye.truncate()).dot(projection.ahead).max(1.0);
        let extent = Vec2::new(across.dot(projection.ahead), along.dot(projection.ahead)).length();
        let pixels = projection.focal_length * projection.eye.z * extent / (depth * depth);
        let opacity =
            strength * (pixels / THINNEST - 1.0).min(1.0) * f32::from(self.sprite.tint[3]) / 255.0;
        let shows = opacity > 0.0
            && projection.may_see(centre.extend(0.0), across.length().midpoint(along.length()));
        shows.then_some((pixels, opacity))
    }
}
