//! Shadows: each caster's picture, blurred and laid on the shadow map away from the key light, and a pool of
//! shade at its foot. A picture has no depth, so under a high sun a tree's crown also casts a disc.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use safari_sim::{Facing, Projection, Quality, Sprite};

use super::shadow_map::{MapProjection, ShadowMap};
use super::{AtlasBinding, Shot};
use crate::atlas::Picture;
use crate::error::Error;
use crate::lighting::ramp;
use crate::pipeline::{
    Blend, InstancedDraw, PassDesc, PipelineDesc, PipelineFactory, Recorder, Vertex, attributes,
};
use crate::timing::Stamp;

// Set by eye.
const CAST: f32 = 0.95;
const POOL: f32 = 0.5;
/// The longest shadow, in heights, and the light's elevations in degrees between which they fade in.
const LONGEST: f32 = 6.5;
const LOW_SUN: (f32, f32) = (-2.5, 1.0);
/// The most texels that a shadow has for one height, which is what makes it soft.
const SHARPEST: f32 = 96.0;
/// A pool's width as a share of the picture's, and its depth as a share of that.
const POOL_SHAPE: (f32, f32) = (0.95, 0.55);
/// A crown's disc as a share of the picture's width, and the elevations between which it fades in.
const CROWN: f32 = 0.85;
const HIGH_SUN: (f32, f32) = (8.0, 22.0);
/// A plant that is smaller than this has none.
const TREE: f32 = 3.0;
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
    /// A pool's is -1, and a crown's is -2.
    slot: f32,
    mip: f32,
}

impl Vertex for Shadow {
    attributes!(0 => anchor: Float32x2, 1 => axes: Float32x4, 2 => opacity: Float32, 3 => slot: Float32, 4 => mip: Float32);
}

#[derive(Debug)]
pub(super) struct ShadowPass {
    shadows: InstancedDraw<Shadow>,
    map: ShadowMap,
}

impl ShadowPass {
    pub(super) fn new(factory: &PipelineFactory, atlas: &AtlasBinding) -> Self {
        let desc = PipelineDesc { blend: Blend::Screen, ..PipelineDesc::instanced::<Shadow>() };
        let pipeline = atlas.pipeline(
            &factory.without_depth(ShadowMap::FORMAT),
            safari_shaders::SHADOWS,
            desc,
        );
        Self {
            shadows: InstancedDraw::new(factory, pipeline),
            map: ShadowMap::new(factory.device, [1, 1]),
        }
    }

    pub(super) fn upload(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        &Shot { frame, projection, pose_table, lighting, .. }: &Shot,
    ) -> Result<(), Error> {
        let map = &MapProjection::new(projection, frame.quality);
        self.map.fit(device, map);
        let has_hills = !frame.terrain.vertices.is_empty();
        let reach = -lighting.toward / lighting.elevation.tan().max(1.0 / LONGEST);
        let strength = CAST * ramp(lighting.elevation.to_degrees(), LOW_SUN.0, LOW_SUN.1);
        let crowns = strength * ramp(lighting.elevation.to_degrees(), HIGH_SUN.0, HIGH_SUN.1);
        let has_pools =
            |caster: &Caster| frame.quality != Quality::Low || caster.sprite.size < TALL;
        let casters = frame.sprites.iter().filter_map(|sprite| {
            let picture = pose_table.get(sprite.kind, sprite.pose)?;
            (picture.material.casts_shadow && (has_hills || sprite.place.z < GROUNDED))
                .then_some(Caster { sprite, picture, projection, map })
        });
        self.shadows.instances.fill(
            encoder,
            casters
                .flat_map(|caster| {
                    [
                        caster.cast(reach, strength),
                        caster.crown(reach, crowns),
                        has_pools(&caster).then(|| caster.pool()).flatten(),
                    ]
                })
                .flatten(),
        )
    }

    /// Draws the shadow map, and gives it. The background's time begins here.
    pub(super) fn record(&self, recorder: &mut Recorder) -> &wgpu::BindGroup {
        let desc = PassDesc {
            label: "shadows",
            begins: Some(Stamp::BackgroundBegins),
            ..Default::default()
        };
        self.shadows.draw(&mut recorder.begin(&self.map.0.view, desc));
        &self.map.0.group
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

    fn crown(&self, reach: Vec2, strength: f32) -> Option<Shadow> {
        if self.picture.material.sway == 0 || self.sprite.size < TREE {
            return None;
        }
        let anchor =
            self.sprite.place.truncate() + reach * self.sprite.size * self.picture.widest_at;
        let right = Vec2::X * (CROWN * self.sprite.size * self.width() / 2.0);
        let (_, opacity) = self.seen(anchor, 2.0 * right, 2.0 * right.perp(), strength)?;
        Some(Shadow { anchor, axes: [right, right.perp()], opacity, slot: -2.0, mip: 0.0 })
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
