//! Benchmark results for tests.

use super::FrameTimes;
use super::Report;
use super::case::{Blend, CaseResult, Method, Target, Workload};
use super::machine::Machine;

pub(crate) fn workload() -> Workload {
    Workload {
        scene: "forest".into(),
        scene_version: 1,
        sprites: Some(1000),
        route: None,
        quality: "high".into(),
        width: 1920,
        height: 1080,
        frames: 4,
        cull: false,
        blend: Blend::Linear,
        target: Target::Offscreen,
    }
}

/// A report with one run for each of these frame times, and no GPU times.
pub(crate) fn report(runs: &[f64]) -> Report {
    let run = |&frame_ms| {
        [FrameTimes { frame_ms, cpu_ms: 2.0, sprites_drawn: Some(900), ..FrameTimes::default() }; 4]
    };
    let frames: Vec<_> = runs.iter().flat_map(run).collect();
    let mut case = CaseResult::new(workload(), Method::default(), &frames);
    case.summarise(false);
    Report::new(Machine::default(), vec![case])
}
