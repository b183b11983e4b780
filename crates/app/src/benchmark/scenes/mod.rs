//! What the benchmark draws.

mod play;
mod ride;
mod synthetic;

use anyhow::Result;
use safari_render::{Art, Atlas, Gpu, Renderer, Sharpen, Sheet};
use safari_sim::{Frame, View};

use super::plan::Case;
use crate::playback::Playback;
use play::Unbroken;

use ride::Clips;
use synthetic::{Layout, Synthetic};

pub(super) use play::{play_frames, road_name};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(crate) enum Scene {
    /// The real tour, sampled along the whole route
    Ride,
    /// A deep forest, from a camera that moves and rolls
    Forest,
    /// Sprites that all move and change pose, few of them hidden
    Herd,
    /// Large translucent layers, to measure fill rate
    Fill,
    /// One draw call per sprite, to measure driver overhead
    Draws,
    /// Hills, their light and their shadows, with only the nearest plants
    Terrain,
    /// Thousands of animals that cross the road in their dust
    Migration,
    /// A million specks, for the GPU's cull and sort
    Sort,
    /// An unbroken tour or recording, with all its hitches
    Play,
}

impl Scene {
    pub(super) fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// Raise it whenever the scene's work changes, so that `compare` refuses older results.
    pub(super) fn version(self) -> u32 {
        match self {
            Self::Ride => 2,
            _ => 1,
        }
    }

    pub(super) fn takes_a_road(self) -> bool {
        matches!(self, Self::Ride | Self::Play)
    }

    /// The default sprite count. A scene on a road has none, as that decides.
    pub(super) fn default_sprites(self) -> Option<u32> {
        match self {
            Self::Ride | Self::Terrain | Self::Migration | Self::Play => None,
            Self::Forest | Self::Herd => Some(100_000),
            Self::Fill => Some(16),
            Self::Sort => Some(1_000_000),
            Self::Draws => Some(10_000),
        }
    }

    fn layout(self) -> Option<Layout> {
        match self {
            Self::Ride | Self::Terrain | Self::Migration | Self::Play => None,
            Self::Forest => Some(Layout::Forest),
            Self::Herd | Self::Draws => Some(Layout::Herd),
            Self::Fill => Some(Layout::Fill),
            Self::Sort => Some(Layout::Specks),
        }
    }

    fn atlas(self, height: u32) -> Result<Atlas> {
        if self.layout().is_none() {
            return Ok(Atlas::new(&Art::built_in(), height));
        }
        let (mut art, mut sheet) = (Art::default(), Sheet::new(synthetic::SVG, &synthetic::POSES));
        sheet.nearest = 1.0;
        art.insert(synthetic::KIND, &sheet)?;
        Ok(Atlas::new(&art, synthetic::TEXELS))
    }

    pub(super) fn renderer(
        self,
        case: &Case,
        gpu: &Gpu,
        format: wgpu::TextureFormat,
    ) -> Result<Renderer> {
        let atlas = self.atlas(case.size.height)?;
        let mut renderer = Renderer::new(&gpu.device, &gpu.queue, format, &atlas)?;
        renderer.options.plain_background = self.layout().map(|_| synthetic::BACKGROUND);
        renderer.options.cull_hidden = case.cull;
        renderer.options.sort = case.sort;
        renderer.options.sharpen =
            if self == Self::Play { Sharpen::InTheBackground } else { Sharpen::Never };
        renderer.options.draw_one_by_one = self == Self::Draws;
        Ok(renderer)
    }
}

/// A scene's frames, by number.
pub(super) struct SceneFrames(Source);

enum Source {
    Ride(Clips),
    Play(Box<Unbroken>),
    Synthetic(Box<Synthetic>),
}

impl SceneFrames {
    pub(super) fn new(case: &Case, playback: &Playback, batches: bool) -> Result<Self> {
        if let Some((layout, count)) = case.scene.layout().zip(case.sprites) {
            return Ok(Self(Source::Synthetic(Synthetic::new(layout, count).into())));
        }
        let mut view = View::new(case.size.width, case.size.height).with_quality(case.quality);
        view.batches = batches;
        Ok(Self(match case.scene {
            Scene::Play => Source::Play(Unbroken::new(playback.clone(), view).into()),
            Scene::Terrain => Source::Ride(Clips::of_terrain(case.frames, view)?),
            Scene::Migration => Source::Ride(Clips::of_a_migration(case.frames, view)?),
            _ => Source::Ride(Clips::of_a_tour(playback.route(), case.frames, view)?),
        }))
    }

    /// The numbers of the frames whose poses are rasterised before the timing.
    pub(super) fn samples(&self) -> Vec<u32> {
        match &self.0 {
            Source::Ride(clips) => clips.distinct_frames(),
            Source::Play(_) => vec![0],
            Source::Synthetic(_) => (0..synthetic::RUNS).collect(),
        }
    }

    pub(super) fn frame(&mut self, number: u32) -> &mut Frame {
        match &mut self.0 {
            Source::Ride(clips) => clips.frame(number),
            Source::Play(ride) => ride.frame(number),
            Source::Synthetic(scene) => {
                scene.advance(number);
                &mut scene.frame
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;
    use safari_sim::glam::Vec3;
    use safari_sim::{Facing, Kind, Route, Sprite};

    use super::*;

    fn scene_frames(scene: Scene) -> SceneFrames {
        let case = Case {
            sprites: scene.default_sprites().map(|_| 500),
            ..Case::default_for(scene, true)
        };
        SceneFrames::new(&case, &Playback::Tour(Route::classic()), false).unwrap()
    }

    #[test]
    fn a_frame_is_a_function_of_its_number() {
        for &scene in Scene::value_variants() {
            let (mut scene_frames, fresh) =
                (scene_frames(scene), scene_frames(scene).frame(7).clone());
            assert_ne!(*scene_frames.frame(19), fresh);
            assert_eq!(*scene_frames.frame(7), fresh);
        }
    }

    #[test]
    fn the_rides_frames_are_spread_over_the_whole_tour() {
        let mut scene_frames = scene_frames(Scene::Ride);
        assert_eq!(
            [0, 10, 19].map(|number| scene_frames.frame(number).clock),
            [168.0, 3542.0, 6578.0]
        );
        let mut scene_frames = SceneFrames::new(
            &Case::default_for(Scene::Ride, false),
            &Playback::Tour(Route::classic()),
            false,
        )
        .unwrap();
        assert_eq!(
            [0, 1, 14, 15, 599].map(|number| scene_frames.frame(number).clock),
            [84.0, 85.0, 98.0, 253.0, 6676.0]
        );
    }

    #[test]
    fn every_frame_of_the_migration_has_a_thousand_wildebeest() {
        let mut scene_frames = scene_frames(Scene::Migration);
        for number in 0..20 {
            let herd =
                scene_frames.frame(number).sprites.iter().filter(|it| it.kind == Kind::WILDEBEEST);
            assert!(herd.count() > 1000, "{number}");
        }
    }

    #[test]
    fn play_has_two_frames_for_each_step_of_the_tour() {
        let (mut scene_frames, frames) =
            (scene_frames(Scene::Play), play_frames(&Playback::Tour(Route::classic())).unwrap());
        assert_eq!(
            [0, 1, 2, frames - 1].map(|number| scene_frames.frame(number).clock),
            [0.0, 0.5, 1.0, 6745.5]
        );
    }

    #[test]
    fn every_one_of_a_herd_moves_and_changes_pose_every_frame() {
        let mut scene_frames = scene_frames(Scene::Herd);
        for number in 0..60 {
            let before = scene_frames.frame(number).sprites.clone();
            let after = &scene_frames.frame(number + 1).sprites;
            assert!(before.iter().zip(after).all(|(a, b)| a.place != b.place && a.pose != b.pose));
        }
    }

    /// If this fails, a scene's workload has changed: raise its version, and then update this
    /// table.
    #[test]
    fn each_scene_version_has_a_fixed_workload() {
        let fingerprint = |scene: Scene| {
            let describe = |sprite: Sprite| {
                let Sprite { kind, pose, place, size, tint, .. } = sprite;
                let direction = match sprite.facing {
                    Facing::Left => Vec3::NEG_X,
                    Facing::Fixed(bearing) => bearing.ahead().as_vec2().extend(1.0),
                    Facing::Rod(reach) => reach,
                    _ => Vec3::X,
                };
                let lengths = [place.to_array(), direction.to_array(), [size; 3]].concat();
                let millimetres =
                    lengths.into_iter().map(|metres| (metres * 1000.0).round() as i32 as u32);
                millimetres.chain([kind.index() as u32, pose.into(), u32::from_le_bytes(tint)])
            };
            let frame = scene_frames(scene).frame(7).clone();
            let art: String = match scene {
                _ if scene.layout().is_none() => {
                    safari_assets::SHEETS.iter().map(|sheet| sheet.svg).collect()
                }
                _ => synthetic::SVG.into(),
            };
            let art = art.bytes().filter(|&byte| byte != b'\r').map(u32::from);
            let work = frame.all_sprites().flat_map(describe).chain(art);
            (
                scene.version(),
                work.fold(0_u32, |hash, word| hash.wrapping_mul(31).wrapping_add(word)),
            )
        };
        let found: Vec<_> = Scene::value_variants().iter().copied().map(fingerprint).collect();
        assert_eq!(
            found,
            [
                (2, 548_752_118),
                (1, 1_169_616_147),
                (1, 2_085_788_034),
                (1, 2_202_063_583),
                (1, 2_085_788_034),
                (1, 1_349_585_812),
                (1, 3_258_163_036),
                (1, 2_643_893_813),
                (1, 2_091_057_788)
            ]
        );
    }
}
