//! Shadows: each caster's picture, blurred and laid on the shadow map away from the sun, and a pool of
//! shade at its foot.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use safari_sim::{Facing, Frame, Projection, Quality, Sprite};

use super::AtlasBinding;
use super::shadow_map::{MapProjection, ShadowMap};
use crate::atlas::Picture;
use crate::error::Error;
use crate::pipeline::{InstancedDraw, PipelineDesc, PipelineFactory, Vertex, attributes};
use crate::sprites::Batch;

// Set by eye.
const CAST: f32 = 0.62;
const POOL: f32 = 0.5;
/// The longest shadow, in heights, and the sun's slope below which they fade.
const LONGEST: f32 = 4.5;
const LOW_SUN: f32 = 0.12;
/// The most texels that a shadow has for one height, which is what makes it soft.
const SHARPEST: f32 = 56.0;
/// A pool's width as a share of the picture's, and its depth as a share of that.
const POOL_SHAPE: (f32, f32) = (0.95, 0.55);
/// At low quality, a thing this tall has no pool, which would be large.
const TALL: f32 = 5.0;
/// On a plain, a thing that is higher than this has none.
const GROUNDED: f32 = 0.5;
/// One fades out as its depth on the map falls to this many texels from twice as many.
const THINNEST: f32 = 1.0;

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
        Self(InstancedDraw::new(
            factory,
            atlas.pipeline(
                &factory.without_depth(ShadowMap::FORMAT),
                safari_shaders::SHADOWS,
                desc,
            ),
        ))
    }

    pub(super) fn upload(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        batch: &Batch,
        frame: &Frame,
        map: &MapProjection,
    ) -> Result<(), Error> {
        let (daylight, has_hills) = (&frame.daylight, !frame.terrain.vertices.is_empty());
        let slope = daylight.sun_elevation.tan();
        let reach = -daylight.sun_bearing.ahead().as_vec2() / slope.max(1.0 / LONGEST);
        let strength = CAST * (slope / LOW_SUN).clamp(0.0, 1.0);
        let has_pools =
            |caster: &Caster| frame.quality != Quality::Low || caster.sprite.size < TALL;
        let casters = batch.sprites.iter().filter_map(|sprite| {
            let picture = batch.pose_table.get(sprite.kind, sprite.pose)?;
            (picture.material.casts_shadow && (has_hills || sprite.place.z < GROUNDED))
                .then_some(Caster { sprite, picture, projection: batch.projection, map })
        });
        self.0.instances.fill(
            encoder,
            casters
                .flat_map(|caster| {
                    [
                        caster.cast(reach, strength),
                        has_pools(&caster).then(|| caster.pool()).flatten(),
                    ]
                })
                .flatten(),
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
    map: &'a MapProjection,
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
        let (texels, opacity) = self.seen(anchor + up / 2.0, right * self.width(), up, strength)?;
        let (slot, mip) = self.picture.mip(texels.clamp(2.0, SHARPEST));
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

    /// The depth in texels and the opacity of a patch of shade with these two sides, if it shows.
    fn seen(&self, centre: Vec2, across: Vec2, along: Vec2, strength: f32) -> Option<(f32, f32)> {
        let Projection { eye, ahead, right, .. } = *self.projection;
        let (offset, radius) = (centre - eye.truncate(), across.length().midpoint(along.length()));
        let depth = offset.dot(ahead);
        let texels = self.map.rows_per_metre(depth)
            * Vec2::new(across.dot(ahead), along.dot(ahead)).length();
        // None may reach the map's far edge, which all the ground beyond it reads.
        let fading =
            (texels / THINNEST - 1.0).min(5.0 * (0.97 - (depth + radius) / self.map.reach));
        let opacity = strength * fading.min(1.0) * f32::from(self.sprite.tint[3]) / 255.0;
        (opacity > 0.0 && self.map.may_hold(offset.dot(right), depth, radius))
            .then_some((texels, opacity))
    }
}
