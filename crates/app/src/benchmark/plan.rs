//! The benchmark's cases and suites, scaled to the adapter.

use std::time::Duration;

use safari_render::Sort;
use safari_sim::Quality;

use super::results::CaseResult;
use super::scenes::Scene;
use crate::platform::Size;

/// The limit for one case, as every frame's times are kept in memory.
pub(super) const MAX_FRAMES: usize = 1_000_000;
/// The search for the most sprites grows or shrinks by this factor, and then bisects to one part in so many.
const SEARCH: (u32, u32) = (4, 20);

const FULL_HD: Size = Size::new(1920, 1080);
const UHD: Size = Size::new(3840, 2160);
const WARM_UP: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub(crate) enum Suite {
    /// Every scene but play, at 1920x1080
    #[default]
    Quick,
    /// Adds 3840x2160 and a million sprites
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum WarmUp {
    For(Duration),
    Frames(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Case {
    pub(super) scene: Scene,
    pub(super) sprites: Option<u32>,
    pub(super) size: Size,
    pub(super) cull: bool,
    pub(super) sort: Option<Sort>,
    pub(super) quality: Quality,
    pub(super) frames: u32,
    pub(super) runs: u32,
    pub(super) warm_up: WarmUp,
    /// If it is set, runs go on until this much time has passed.
    pub(super) stress: Option<Duration>,
}

/// What is to be run on one adapter.
#[derive(Clone, Debug)]
pub(super) enum Plan {
    Cases(Vec<Case>),
    /// A search for the most sprites that hold a rate, up to a limit.
    Hold {
        first: Case,
        fps: u32,
        most: u32,
    },
}

impl Plan {
    /// The case after those that have these results.
    pub(super) fn next(&self, done: &[CaseResult]) -> Option<Case> {
        match *self {
            Self::Cases(ref cases) => cases.get(done.len()).copied(),
            Self::Hold { first, .. } if done.is_empty() => Some(first),
            Self::Hold { first, fps, most } => {
                let counts = |holds| {
                    done.iter()
                        .filter(move |case| case.holds(fps) == holds)
                        .filter_map(|case| case.workload.sprites)
                };
                Some(Case {
                    sprites: Some(next_count(counts(true).max(), counts(false).min(), most)?),
                    ..first
                })
            }
        }
    }
}

/// The number of sprites to try, given the most that have held the rate and the fewest that have not.
fn next_count(held: Option<u32>, failed: Option<u32>, most: u32) -> Option<u32> {
    match (held, failed) {
        (Some(held), Some(failed)) => (failed.saturating_sub(held) > (held / SEARCH.1).max(1))
            .then(|| ((u64::from(held) * u64::from(failed)).isqrt() as u32).max(held + 1)),
        (Some(held), None) => (held < most).then(|| (held * SEARCH.0).min(most)),
        (None, failed) => {
            failed.filter(|&failed| failed > 1).map(|failed| failed.div_ceil(SEARCH.0))
        }
    }
}

impl Case {
    /// A scene's default case. A software adapter gets fewer frames, as it is slow.
    pub(super) fn default_for(scene: Scene, software: bool) -> Self {
        let (frames, runs) = (if software { 20 } else { 600 }, 5);
        let (sprites, warm_up) = (scene.default_sprites(), WarmUp::For(WARM_UP));
        Self {
            scene,
            sprites,
            size: FULL_HD,
            cull: false,
            sort: (scene == Scene::Sort).then_some(Sort::Gpu),
            quality: Quality::High,
            frames,
            runs,
            warm_up,
            stress: None,
        }
    }
}

impl Suite {
    /// The note in the report of a suite that ran on a software adapter.
    pub(super) const SOFTWARE_NOTE: &str = "The suite is scaled down for a software adapter: half the \
        width and height, a tenth of the sprites, and fewer frames.";

    pub(super) fn cases(self, software: bool) -> Vec<Case> {
        let mut cases = vec![
            (Scene::Ride, None, FULL_HD),
            (Scene::Forest, Some(10_000), FULL_HD),
            (Scene::Forest, Some(100_000), FULL_HD),
            (Scene::Herd, Some(100_000), FULL_HD),
            (Scene::Fill, None, FULL_HD),
            (Scene::Draws, None, FULL_HD),
            (Scene::Terrain, None, FULL_HD),
            (Scene::Migration, None, FULL_HD),
            (Scene::Sort, None, FULL_HD),
        ];
        if self == Self::Full {
            cases.extend([
                (Scene::Forest, Some(1_000_000), FULL_HD),
                (Scene::Herd, Some(1_000_000), FULL_HD),
                (Scene::Ride, None, UHD),
                (Scene::Forest, Some(100_000), UHD),
                (Scene::Herd, Some(100_000), UHD),
                (Scene::Fill, None, UHD),
            ]);
        }
        let (size_divisor, sprite_divisor) = if software { (2, 10) } else { (1, 1) };
        let with_culled_variant = |(scene, sprites, size): (Scene, Option<u32>, Size)| {
            let case = Case {
                sprites: sprites
                    .or(scene.default_sprites())
                    .map(|count| count.div_ceil(sprite_divisor)),
                size: Size::new(size.width / size_divisor, size.height / size_divisor),
                ..Case::default_for(scene, software)
            };
            [Some(case), (scene == Scene::Forest).then_some(Case { cull: true, ..case })]
        };
        cases.into_iter().flat_map(with_culled_variant).flatten().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_full_suite_adds_4k_and_a_million_sprites() {
        let is_large = |case: &Case| {
            case.size == UHD || case.sprites == Some(1_000_000) && case.scene != Scene::Sort
        };
        let (quick, full) = (Suite::Quick.cases(false), Suite::Full.cases(false));
        assert!(!quick.iter().any(is_large) && full.starts_with(&quick));
        assert!(full[quick.len()..].iter().all(is_large));
        assert!(!Suite::Full.cases(true).iter().any(is_large));
    }

    #[test]
    fn the_search_ends_within_a_twentieth_of_the_most_that_hold() {
        for truth in [0, 1, 2, 37, 99_999, 3_456_789, 20_000_000] {
            let (mut held, mut failed, mut next, mut tries) = (None, None, Some(100_000), 0);
            while let Some(count) = next {
                *(if count <= truth { &mut held } else { &mut failed }) = Some(count);
                (next, tries) = (next_count(held, failed, 10_000_000), tries + 1);
            }
            let (found, truth) = (held.unwrap_or(0), truth.min(10_000_000));
            assert!(
                tries <= 14 && found <= truth && found + found / 20 >= truth,
                "{found} for {truth}"
            );
        }
    }

    #[test]
    fn only_the_forest_is_run_with_and_without_culling() {
        let cases = Suite::Full.cases(false);
        let culled: Vec<_> = cases.iter().filter(|case| case.cull).collect();
        assert_eq!(culled.len(), 4);
        for &&case in &culled {
            assert!(case.scene == Scene::Forest && cases.contains(&Case { cull: false, ..case }));
        }
    }
}
