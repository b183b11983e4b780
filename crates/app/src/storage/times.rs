//! The best time on each road, kept as the recording that set it, so that the two can't disagree.

use std::path::{Path, PathBuf};

use anyhow::Result;
use safari_sim::{Recording, Route};

use super::files;
use super::recordings::read_recording;

#[derive(Clone, Debug)]
pub(crate) struct BestTimes(PathBuf);

impl BestTimes {
    pub(crate) fn in_folder(folder: &Path) -> Self {
        Self(folder.join("times"))
    }

    pub(crate) fn best(&self, route: &Route) -> Result<Option<Recording>> {
        files::none_if_missing(read_recording(&self.path(route)))
    }

    /// Saves the ride if it sets the best time.
    pub(crate) fn save_if_best(&self, ride: &Recording) -> Result<()> {
        let Some(time) = ride.time() else { return Ok(()) };
        files::update(&self.path(ride.route()), || {
            let best = self.best(ride.route())?.and_then(|best| best.time());
            Ok(best.is_none_or(|best| time < best).then(|| ride.to_bytes()))
        })
    }

    pub(crate) fn path(&self, route: &Route) -> PathBuf {
        self.0.join(format!("{:016x}.ride", route.fingerprint()))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use safari_sim::{Controls, History, Ride, Segment, Step};

    use super::*;

    fn road() -> Route {
        Route::new(vec![Segment::new(60.0, None)]).unwrap()
    }

    fn ridden(acceleration: f64) -> Recording {
        let mut history = History::new(Ride::new(road()));
        while !history.step(Controls::new(0.0, acceleration)).finish {}
        history.recording().unwrap()
    }

    #[test]
    fn version_1_is_found_under_its_roads_fingerprint() {
        let times =
            BestTimes::in_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples"));
        assert_eq!(times.best(&road().with_name("Mine")).unwrap().unwrap().time(), Some(Step(84)));
    }

    #[test]
    fn only_a_faster_ride_replaces_the_best_and_none_replaces_a_damaged_one() {
        let folder = tempfile::tempdir().unwrap();
        let times = BestTimes::in_folder(folder.path());
        let best_after = |acceleration| {
            times.save_if_best(&ridden(acceleration)).unwrap();
            times.best(&road()).unwrap().unwrap().end().0
        };
        assert_eq!([0.001, 0.01, 0.005].map(best_after), [159, 84, 84]);
        fs::write(times.path(&road()), b"SAFARIDE\x01\0\0\0cut").unwrap();
        assert!(
            format!("{:#}", times.save_if_best(&ridden(1.0)).unwrap_err())
                .contains(".ride as a recording: it is damaged")
        );
        assert!(fs::read(times.path(&road())).unwrap().ends_with(b"cut"));
    }
}
