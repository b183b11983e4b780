//! The file of `play --record`. It holds the last ride that finished, or if none has, the longest.
//! A ride that set a time gives way only to another that does.
//!
//! A recording that was there before, or a finished one, is kept beside it when another takes its name.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use safari_sim::{Recording, Step};

use super::files;
use super::output::{FileKind, Output, Outputs};

pub(crate) fn read_recording(path: &Path) -> Result<Recording> {
    let bytes = files::read(path, Recording::LARGEST_FILE as u64 >> 20);
    let recording = bytes.and_then(|bytes| Ok(Recording::from_bytes(&bytes)?));
    recording.with_context(|| format!("can't read {} as a recording", path.display()))
}

#[derive(Debug)]
pub(crate) struct RecordFile {
    output: Output,
    holds: Worth,
    /// The unfinished ride that was last saved, which alone may be written over.
    unfinished: Arc<Mutex<Vec<u8>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Worth {
    Unfinished(Step),
    Finished,
    Timed,
}

impl RecordFile {
    /// It may replace a recording, and nothing else.
    pub(crate) fn new(path: &Path, outputs: &mut Outputs) -> Result<Self> {
        let output = outputs.claim(path, FileKind::Recording)?.only_a_file()?;
        let file = Self { output, holds: Worth::Unfinished(Step(1)), unfinished: Arc::default() };
        if file.earlier_ride().is_some() {
            read_recording(path).context("--record replaces only a recording")?;
        }
        Ok(file)
    }

    /// Its path, if it already holds something.
    pub(crate) fn earlier_ride(&self) -> Option<&Path> {
        Some(self.output.path()).filter(|path| path.metadata().is_ok_and(|file| file.len() > 0))
    }

    /// The job of saving `ride`, if it should take the place of the one there. The job gives where
    /// that one has been kept.
    pub(crate) fn save(
        &mut self,
        ride: Recording,
    ) -> Option<impl FnOnce() -> Result<Option<PathBuf>> + Send + use<>> {
        let worth = match ride.time() {
            Some(_) => Worth::Timed,
            None if ride.is_finished() => Worth::Finished,
            None => Worth::Unfinished(ride.end()),
        };
        self.holds = Some(worth).filter(|&worth| worth >= self.holds)?;
        let (output, unfinished) = (self.output.clone(), Arc::clone(&self.unfinished));
        Some(move || {
            let mut unfinished = unfinished.lock().expect("only one thread saves");
            let (old, new) = (fs::read(output.path()).ok(), ride.to_bytes());
            let is_spare = old.is_some_and(|old| old == new || old == *unfinished);
            let kept = if is_spare { None } else { output.keep_the_old_one()? };
            output.save(&new)?;
            *unfinished = if ride.is_finished() { vec![] } else { new };
            Ok(kept)
        })
    }
}

#[cfg(test)]
mod tests {
    use safari_sim::{Controls, History, Ride, Route, Segment};

    use super::*;

    #[test]
    fn a_lesser_ride_never_takes_the_place_of_a_better_and_no_earlier_or_finished_one_is_lost() {
        let folder = tempfile::tempdir().unwrap();
        let (path, earlier) =
            (folder.path().join("a.ride"), include_bytes!("../../tests/samples/recording-1.ride"));
        fs::write(&path, earlier).unwrap();
        let mut file = RecordFile::new(&path, &mut Outputs::new([])).unwrap();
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
            file.save(history.recording().unwrap()).map(|job| job().unwrap()).is_some()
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
        assert_eq!(fs::read(folder.path().join("a-1.ride")).unwrap(), earlier);
        assert!(read_recording(&folder.path().join("a-2.ride")).unwrap().is_finished());
        assert_eq!(folder.path().read_dir().unwrap().count(), 3);
    }
}
