//! The mirror images in the water and in a wet road, each drawn at half size into a texture of its own.
//!
//! For the water, the terrain and the sprites are drawn again upside down about one level. Reflecting the
//! finished picture would be cheaper, but any tree in front of a lake would be mirrored in it too. The
//! road is not level, so there each sprite is turned over about its own foot.

use safari_sim::{Frame, Projection, Quality};
use wgpu::TextureUsages;

use super::terrain::TerrainPass;
use super::{AtlasBinding, SHADOW_MAP, Shot, SpriteBuffer};
use crate::pipeline::binding::attachment;
use crate::pipeline::{PassDesc, PipelineFactory, Recorder, SampledTarget, Target, flag};

const TARGET: Target = Target { format: Target::HDR, samples: 1, depth: Some(Target::DEPTH) };
/// Waters whose levels are within about this many metres count as one.
const SAME_LEVEL: f32 = 1.5;

/// Which mirror images a frame has.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Mirrored {
    /// The level of the water that fills most of the picture, if any is in it.
    pub(super) water_level: Option<f32>,
    road: bool,
}

impl Mirrored {
    pub(crate) fn of(frame: &Frame, projection: &Projection) -> Self {
        if frame.quality == Quality::Low {
            return Self::default();
        }
        Self { water_level: water_level(frame, projection), road: frame.conditions.wetness > 0.0 }
    }
}

/// The mean level, drawn toward the commonest by mean shift. Unlike the commonest itself, that never jumps.
fn water_level(frame: &Frame, projection: &Projection) -> Option<f32> {
    let waters =
        frame.terrain.vertices.iter().filter(|vertex| vertex.depth > 0.0).filter_map(|vertex| {
            let surface = vertex.place.with_z(vertex.place.z + vertex.depth);
            let offset = surface - projection.eye;
            // Cells grow with distance, so a vertex's share of the picture goes with how steeply it is seen.
            (offset.z < 0.0 && projection.may_see(surface, 0.05 * offset.length()))
                .then(|| (surface.z, -offset.z / offset.length()))
        });
    let waters: Vec<_> = waters.collect();
    let mean = |near: Option<f32>| {
        let (sum, total) = waters.iter().fold((0.0, 0.0), |(sum, total), &(level, share)| {
            let weight =
                share / (1.0 + near.map_or(0.0, |near| (level - near) / SAME_LEVEL).powi(2));
            (sum + weight * level, total + weight)
        });
        (total > 0.0).then(|| sum / total)
    };
    (0..6).fold(None, |level, _| mean(level))
}

#[derive(Debug)]
pub(super) struct MirrorPasses {
    terrain_in_water: wgpu::RenderPipeline,
    /// Each of these three is for the road, and then for the water.
    sprites: [wgpu::RenderPipeline; 2],
    is_drawn: [bool; 2],
    images: [Option<SampledTarget>; 2],
    depth: Option<wgpu::TextureView>,
    /// Stands in for an image that the frame doesn't have.
    empty: SampledTarget,
}

impl MirrorPasses {
    pub(super) fn new(factory: &PipelineFactory, atlas: &AtlasBinding) -> Self {
        let factory = &PipelineFactory { target: TARGET, ..*factory };
        let sprites = |name| {
            SpriteBuffer::pipeline(factory, atlas, safari_shaders::SPRITES_LOW, &[flag(name, true)])
        };
        Self {
            terrain_in_water: TerrainPass::mirrored_pipeline(factory),
            sprites: ["IN_ROAD", "IN_WATER"].map(sprites),
            is_drawn: [false; 2],
            images: [None, None],
            depth: None,
            empty: SampledTarget::new(factory.device, "no mirror", [1, 1], TARGET.format),
        }
    }

    pub(super) fn release_targets(&mut self) {
        (self.images, self.depth) = ([None, None], None);
    }

    pub(super) fn prepare(&mut self, device: &wgpu::Device, shot: &Shot) {
        let size = shot.size().map(|side| side.div_ceil(2));
        self.is_drawn = [shot.mirrored.road, shot.mirrored.water_level.is_some()];
        for (image, _) in
            self.images.iter_mut().zip(self.is_drawn).filter(|&(_, is_drawn)| is_drawn)
        {
            image.get_or_insert_with(|| SampledTarget::new(device, "mirror", size, TARGET.format));
            let depth = Target { format: Target::DEPTH, ..TARGET };
            self.depth.get_or_insert_with(|| {
                attachment(device, "mirror depth", size, depth, TextureUsages::empty())
            });
        }
    }

    /// Gives the images in the road and in the water.
    pub(super) fn record(
        &self,
        recorder: &mut Recorder,
        shadow_map: &wgpu::BindGroup,
        terrain: &TerrainPass,
        sprites: &SpriteBuffer,
    ) -> [&wgpu::BindGroup; 2] {
        [(0, None), (1, Some(&self.terrain_in_water))].map(|(n, ground)| {
            let Some(image) = self.images[n].as_ref().filter(|_| self.is_drawn[n]) else {
                return &self.empty.group;
            };
            let desc =
                PassDesc { label: "mirror", depth: self.depth.as_ref(), ..Default::default() };
            let pass = &mut recorder.begin(&image.view, desc);
            pass.set_bind_group(SHADOW_MAP, shadow_map, &[]);
            ground.inspect(|pipeline| terrain.draw_mirrored(pass, pipeline));
            sprites.draw(pass, &self.sprites[n]);
            &image.group
        })
    }
}
