//! The passes after the scene: bloom, the sun's shafts, and tone mapping into the target.
//!
//! The bloom halves the highlights again and again, and adds each size back to the next larger. The shafts
//! are a radial blur of the open sky, which the scene's alpha marks.

use safari_shaders::{BLUR, HIGHLIGHTS, SHAFTS, TONE_MAP};
use wgpu::TextureView;

use super::Shot;
use crate::pipeline::{
    Blend, PassDesc, PipelineDesc, PipelineFactory, Recorder, SampledTarget, Target,
};
use crate::timing::Stamp;

/// The highlights and the shafts are this many times smaller than the picture.
const SHRINK: u32 = 4;
/// The bloom's smallest size is at least this many texels high, so it spreads alike in any picture.
const SMALLEST: u32 = 8;

#[derive(Debug)]
pub(super) struct PostPasses {
    highlights: wgpu::RenderPipeline,
    halve: wgpu::RenderPipeline,
    add_back: wgpu::RenderPipeline,
    shafts: wgpu::RenderPipeline,
    tone_map: wgpu::RenderPipeline,
    targets: Option<Targets>,
}

#[derive(Debug)]
struct Targets {
    scene: SampledTarget,
    /// From the largest.
    bloom: Vec<SampledTarget>,
    shafts: SampledTarget,
}

impl PostPasses {
    /// `last` is for the final target.
    pub(super) fn new(last: &PipelineFactory) -> Self {
        let pipeline = |shader, blend| {
            last.without_depth(Target::HDR)
                .pipeline(shader, PipelineDesc { blend, reads: &[1], ..Default::default() })
        };
        Self {
            highlights: pipeline(HIGHLIGHTS, Blend::Replace),
            halve: pipeline(BLUR, Blend::Replace),
            add_back: pipeline(BLUR, Blend::Add),
            shafts: pipeline(SHAFTS, Blend::Replace),
            tone_map: last
                .pipeline(TONE_MAP, PipelineDesc { reads: &[1, 2, 3], ..Default::default() }),
            targets: None,
        }
    }

    pub(super) fn release_targets(&mut self) {
        self.targets = None;
    }

    pub(super) fn prepare(&mut self, device: &wgpu::Device, shot: &Shot) {
        let target = |label, shrink: u32| {
            SampledTarget::new(
                device,
                label,
                shot.size().map(|side| side.div_ceil(shrink)),
                Target::HDR,
            )
        };
        let halvings = (shot.size()[1] / (SHRINK * SMALLEST)).max(1).ilog2();
        self.targets.get_or_insert_with(|| Targets {
            scene: target("resolved scene", 1),
            bloom: (0..=halvings).map(|halving| target("bloom", SHRINK << halving)).collect(),
            shafts: target("shafts", SHRINK),
        });
    }

    /// Where the scene is to be resolved.
    pub(super) fn scene(&self) -> Option<&TextureView> {
        self.targets.as_ref().map(|targets| &targets.scene.view)
    }

    pub(super) fn record(&self, recorder: &mut Recorder, target: &TextureView) {
        let Some(Targets { scene, bloom, shafts }) = &self.targets else { return };
        let mut draw = |pipeline, sources: &[&SampledTarget], view, desc| {
            let mut pass = recorder.begin(view, desc);
            pass.set_pipeline(pipeline);
            for (group, source) in (1..).zip(sources) {
                pass.set_bind_group(group, &source.group, &[]);
            }
            pass.draw(0..3, 0..1);
        };
        let fresh = PassDesc { label: "post", ..Default::default() };
        draw(&self.highlights, &[scene], &bloom[0].view, fresh);
        draw(&self.shafts, &[&bloom[0]], &shafts.view, fresh);
        for pair in bloom.windows(2) {
            draw(&self.halve, &[&pair[0]], &pair[1].view, fresh);
        }
        for pair in bloom.windows(2).rev() {
            draw(&self.add_back, &[&pair[1]], &pair[0].view, PassDesc { resumes: true, ..fresh });
        }
        draw(
            &self.tone_map,
            &[scene, &bloom[0], shafts],
            target,
            PassDesc { ends: Some(Stamp::PostEnds), ..fresh },
        );
    }
}
