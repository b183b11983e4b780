//! The logbook: where the safari has got to, the assignments that are done, and the roads ridden lately.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use safari_sim::{Landscape, Route, TimeOfDay};
use serde::{Deserialize, Serialize};

use super::files;

const VERSION: u32 = 1;
const RECENT_ROADS: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Logbook {
    version: u32,
    pub(crate) camp: Option<Camp>,
    /// How many of the first lessons are done.
    pub(crate) lessons: usize,
    /// By their ids, so that any that this version doesn't know are kept.
    pub(crate) assignments: BTreeSet<String>,
    /// From the latest.
    pub(crate) roads: Vec<RoadKey>,
}

/// Where and when a safari goes on from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Camp {
    pub(crate) metres: u32,
    pub(crate) time: Option<TimeOfDay>,
}

/// What a road is made from. The default is the classic one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RoadKey {
    pub(crate) number: Option<u64>,
    pub(crate) is_journey: bool,
    /// In place of its own.
    pub(crate) landscape: Option<Landscape>,
}

impl RoadKey {
    pub(crate) fn route(self) -> Route {
        let route = match self.number {
            Some(number) if self.is_journey => return Route::journey(number),
            Some(number) => Route::generate(number),
            None => Route::classic(),
        };
        self.landscape
            .map_or_else(|| route.clone(), |landscape| route.with_land(landscape, route.seed()))
    }
}

impl Logbook {
    /// Adds all that another has. Its camp and its roads count as the later.
    pub(crate) fn merge(&mut self, later: Self) {
        self.camp = later.camp.or(self.camp);
        self.lessons = self.lessons.max(later.lessons);
        self.assignments.extend(later.assignments);
        self.roads.retain(|road| !later.roads.contains(road));
        self.roads.splice(..0, later.roads);
        self.roads.truncate(RECENT_ROADS);
    }
}

#[derive(Clone, Debug)]
pub(crate) struct LogbookFile(PathBuf);

impl LogbookFile {
    pub(crate) fn in_folder(folder: &Path) -> Self {
        Self(folder.join("logbook.json"))
    }

    /// It is empty if there is no file.
    pub(crate) fn load(&self) -> Result<Logbook> {
        let logbook = files::read_json(&self.0, VERSION).map(Option::unwrap_or_default);
        logbook.with_context(|| {
            format!("can't read the logbook {}, which is left as it is", self.0.display())
        })
    }

    /// Merges an entry into the file, which another instance of the game may have added to.
    pub(crate) fn add(&self, entry: Logbook) -> Result<()> {
        files::update(&self.0, || {
            let mut merged = Logbook { version: VERSION, ..self.load()? };
            merged.merge(entry);
            Ok(Some(serde_json::to_vec_pretty(&merged)?))
        })
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const SAMPLE: &str = include_str!("../../tests/samples/logbook-1.json");

    #[test]
    fn version_1_opens_and_two_copies_of_the_game_each_add_to_it() {
        let folder = tempfile::tempdir().unwrap();
        let file = LogbookFile::in_folder(folder.path());
        fs::write(&file.0, SAMPLE).unwrap();
        std::thread::scope(|scope| {
            for name in ["one", "two"] {
                let file = file.clone();
                let entry = move |n| Logbook {
                    assignments: [format!("{name}{n}")].into(),
                    ..Logbook::default()
                };
                scope.spawn(move || (0..20).for_each(|n| file.add(entry(n)).unwrap()));
            }
        });
        let logbook = file.load().unwrap();
        assert_eq!(logbook.camp, Some(Camp { metres: 4321, time: TimeOfDay::new(17, 5) }));
        assert_eq!((logbook.lessons, logbook.assignments.len()), (6, 42));
        assert_eq!(logbook.roads[0].route().landscape(), Landscape::Wetland);
    }

    #[test]
    fn one_that_is_damaged_or_newer_is_named_and_never_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let file = LogbookFile::in_folder(folder.path());
        for (text, cause) in [(&SAMPLE[..60], "EOF"), (r#"{"version": 2}"#, "newer")] {
            fs::write(&file.0, text).unwrap();
            let message = format!("{:#}", file.add(Logbook::default()).unwrap_err());
            assert!(message.contains("logbook.json") && message.contains(cause), "{message}");
            assert_eq!(fs::read_to_string(&file.0).unwrap(), text);
        }
    }
}
