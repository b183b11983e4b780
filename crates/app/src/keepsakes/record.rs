//! The file of `play --record`. It holds the last ride that finished, or if none has, the longest.
//! A ride that set a time gives way only to another that does.

use std::path::Path;

use anyhow::{Context, Result};
use safari_sim::{Recording, Step};

use crate::output::Output;
use crate::trip::read_recording;

#[derive(Debug)]
pub(crate) struct RecordFile {
    output: Output,
    holds: Worth,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Worth {
    Unfinished(Step),
    Finished,
    Timed,
}

impl RecordFile {
    /// It may replace a recording, and nothing else.
    pub(crate) fn new(path: &Path) -> Result<Self> {
        let output = Output::new(path)?;
        if path.metadata().is_ok_and(|file| file.len() > 0) {
            read_recording(path).context("--record replaces only a recording")?;
        }
        Ok(Self { output, holds: Worth::Unfinished(Step(1)) })
    }

    /// Where to save `ride`, if it should take the place of the one there.
    pub(crate) fn takes(&mut self, ride: &Recording) -> Option<Output> {
        let worth = match ride.time() {
            Some(_) => Worth::Timed,
            None if ride.is_finished() => Worth::Finished,
            None => Worth::Unfinished(ride.end()),
        };
        (worth >= self.holds).then(|| {
            self.holds = worth;
            self.output.clone()
        })
    }
}

#[cfg(test)]
mod tests {
    use safari_sim::{Controls, History, Ride, Route, Segment};

    use super::*;

    #[test]
    fn a_lesser_ride_never_takes_the_place_of_a_better() {
        let folder = tempfile::tempdir().unwrap();
        let mut file = RecordFile::new(&folder.path().join("a.ride")).unwrap();
        let offer = |(steps, is_own)| {
            let mut history =
                History::new(Ride::new(Route::new(vec![Segment::new(60.0, None)]).unwrap()));
            for _ in 0..steps {
                history.step(if is_own {
                    Controls::new(0.0, 0.01)
                } else {
                    history.ride().autopilot()
                });
            }
            file.takes(&history.recording().unwrap()).is_some()
        };
        let rides = [
            (0, true),
            (20, true),
            (10, true),
            (999, false),
            (30, true),
            (999, true),
            (999, false),
            (999, true),
        ];
        assert_eq!(rides.map(offer), [false, true, false, true, false, true, false, true]);
    }
}
