//! The frame times of the game as it is played, saved as a benchmark's result.

use std::path::Path;

use anyhow::Result;
use safari_render::{Drawn, Gpu, GpuTimes};
use safari_sim::Quality;

use super::plan::MAX_FRAMES;
use super::results::{
    Blend, CaseResult, FrameTimes, Machine, Method, Provenance, Report, Target, Workload,
};
use crate::platform::console::{print_stderr, warn};
use crate::platform::window::Screen;
use crate::storage::output::{FileKind, Output, Outputs};

pub(crate) struct FrameLog {
    file: Output,
    provenance: Provenance,
    frames: Vec<FrameTimes>,
    /// The renderer's own number for each of the frames.
    numbers: Vec<u64>,
    /// As of the first frame.
    setting: Option<(Gpu, Workload, Method)>,
}

impl FrameLog {
    /// `Flags` are those of the command.
    pub(crate) fn new<Flags: clap::Args>(path: &Path, outputs: &mut Outputs) -> Result<Self> {
        let (file, provenance) =
            (outputs.claim(path, FileKind::BenchJson)?, Provenance::now::<Flags>(None));
        Ok(Self { file, provenance, frames: vec![], numbers: vec![], setting: None })
    }

    pub(crate) fn add(
        &mut self,
        times: FrameTimes,
        drawn: &Drawn,
        screen: &Screen,
        quality: Quality,
    ) {
        self.setting.get_or_insert_with(|| {
            let size = screen.window.inner_size();
            let workload = Workload {
                scene: "live".into(),
                scene_version: 1,
                sprites: None,
                route: None,
                quality: quality.to_string(),
                width: size.width,
                height: size.height,
                frames: 0,
                cull: !drawn.cpu.hide.is_zero(),
                blend: if screen.format().is_srgb() || quality != Quality::Low {
                    Blend::Linear
                } else {
                    Blend::Gamma
                },
                target: Target::Window,
            };
            let present_mode = Some(format!("{:?}", screen.present_mode()).to_lowercase());
            (
                screen.gpu.clone(),
                workload,
                Method {
                    frames_in_flight: 2,
                    present_mode,
                    sort: drawn.sort.into(),
                    ..Method::default()
                },
            )
        });
        if self.frames.len() < MAX_FRAMES {
            let timestamp = FrameTimes::now().map(|now| now - times.cpu_ms / 1000.0);
            self.frames.push(FrameTimes { timestamp, ..times });
            self.numbers.push(drawn.number);
        }
    }

    pub(crate) fn add_gpu_times(&mut self, times: &GpuTimes) {
        if let Ok(index) = self.numbers.binary_search(&times.number) {
            self.frames[index].add_gpu_times(times);
        }
    }

    /// Play can't be measured again, so an earlier log is kept beside it.
    pub(crate) fn save(self) -> Result<()> {
        let Some((gpu, workload, method)) = self.setting else {
            warn("nothing was ridden, so there is no frame log");
            return Ok(());
        };
        let mut case = CaseResult::new(
            Workload { frames: self.frames.len() as u32, ..workload },
            method,
            &self.frames,
        );
        case.summarise(gpu.is_software());
        let mut report = Report::new(Machine::of(&gpu), vec![case]);
        report.header.provenance = Some(self.provenance);
        report.header.note = (self.frames.len() == MAX_FRAMES)
            .then(|| "The log ends at its limit of a million frames.".into());
        if let Some(backup) = self.file.back_up()? {
            print_stderr(&format!(
                "The earlier {} is kept as {}",
                self.file.path().display(),
                backup.display()
            ));
        }
        self.file.save(report.json().as_bytes())
    }
}
