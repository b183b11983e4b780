//! The clouds: a ring of drawings in grey, which drift. Their shader colours them.

use std::f32::consts::TAU;

use glam::{FloatExt, Vec2};
use safari_sim::{Bearing, Conditions, Kind};

use super::noise::hash;
use super::screen_sprite::ScreenSprite;
use super::{AtlasBinding, Shot};
use crate::error::Error;
use crate::lighting::ramp;
use crate::pipeline::{InstancedDraw, PipelineDesc, PipelineFactory};

/// In radians a step, for a cloud at a height of 1.
const DRIFT: f64 = 0.000_16;
/// A cloud further than this from the heading is out of any view, as its cosine.
const BEHIND: f32 = 0.12;

/// Clouds round the sky at about one height. Heights and sizes are a rise over a run, set by eye.
struct Tier {
    count: u32,
    heights: (f32, f32),
    sizes: (f32, f32),
    /// The first of three poses.
    pose: u8,
    opacity: f32,
}

/// Far to near.
const TIERS: [Tier; 5] = [
    Tier { count: 13, heights: (0.06, 0.13), sizes: (0.022, 0.036), pose: 3, opacity: 0.6 },
    Tier { count: 11, heights: (0.1, 0.19), sizes: (0.035, 0.06), pose: 0, opacity: 0.8 },
    Tier { count: 7, heights: (0.2, 0.42), sizes: (0.04, 0.065), pose: 3, opacity: 0.62 },
    Tier { count: 8, heights: (0.22, 0.36), sizes: (0.075, 0.125), pose: 0, opacity: 1.0 },
    Tier { count: 6, heights: (0.55, 1.1), sizes: (0.12, 0.17), pose: 3, opacity: 0.5 },
];

#[derive(Debug)]
pub(super) struct CloudPass(InstancedDraw<ScreenSprite>);

impl CloudPass {
    pub(super) fn new(factory: &PipelineFactory, atlas: &AtlasBinding) -> Self {
        let pipeline = atlas.pipeline(
            factory,
            safari_shaders::CLOUDS,
            PipelineDesc::instanced::<ScreenSprite>(),
        );
        Self(InstancedDraw::new(factory, pipeline))
    }

    pub(super) fn upload(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        shot: &Shot,
    ) -> Result<(), Error> {
        self.0.instances.fill(encoder, screen_sprites(*shot))
    }

    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.0.draw(pass);
    }
}

fn screen_sprites(
    Shot { frame, projection, pose_table, .. }: Shot<'_>,
) -> impl Iterator<Item = ScreenSprite> {
    // They belong to a fair sky, and give way to an overcast or a mist.
    let Conditions { cloud, mist, .. } = frame.conditions;
    let merged = ramp(cloud, 0.05, 0.35).max(ramp(mist, 0.1, 0.7));
    let clouds = (0..)
        .zip(&TIERS)
        .flat_map(|(level, tier)| (0..tier.count).map(move |number| (level, tier, number)));
    clouds.filter_map(move |(level, tier, number)| {
        let random = |stream| hash([level, number, stream]);
        let height = tier.heights.0.lerp(tier.heights.1, random(0));
        let start = TAU * (number as f32 + 0.8 * random(1)) / tier.count as f32;
        let way =
            Bearing(f64::from(start) + DRIFT * f64::from(height) * frame.clock).ahead().as_vec2();
        let depth = Some(way.dot(projection.ahead)).filter(|&depth| depth > BEHIND)?;
        let picture = pose_table.get(Kind::CLOUD, tier.pose + (number % 3) as u8)?;
        let roll = |level: Vec2| projection.roll.rotate(level * projection.focal_length);
        let (anchor, size) = (
            Vec2::new(way.dot(projection.right) / depth, height - projection.rise),
            tier.sizes.0.lerp(tier.sizes.1, random(2)),
        );
        let mut sprite = ScreenSprite::new(picture, roll(anchor), roll(Vec2::Y * size))
            .stretched(1.15_f32.copysign(random(3) - 0.5));

        sprite.opacity = tier.opacity * (1.0 - merged);
        (sprite.opacity > 0.0).then_some(sprite)
    })
}
