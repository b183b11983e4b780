//! The file of `play --record`. It holds the last ride that finished, or if none has, the longest.
//! A ride that set a time is replaced only by another that sets one.
//!
//! A finished recording, or one from an earlier launch, is backed up before it is replaced.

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
    saved_priority: Priority,
    /// The bytes of the last unfinished ride saved, which may be overwritten with no backup.
    unfinished: Arc<Mutex<Vec<u8>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Priority {
    Unfinished(Step),
    Finished,
    Timed,
}

impl RecordFile {
    /// Fails if the path holds anything but a recording.
    pub(crate) fn new(path: &Path, outputs: &mut Outputs) -> Result<Self> {
        let output = outputs.claim(path, FileKind::Recording)?.require_regular_file()?;
        let file = Self {
            output,
            saved_priority: Priority::Unfinished(Step(1)),
            unfinished: Arc::default(),
        };
        if file.existing_recording().is_some() {
            read_recording(path).context("--record replaces only a recording")?;
        }
        Ok(file)
    }

    /// The path, if a file that is not empty is already there.
    pub(crate) fn existing_recording(&self) -> Option<&Path> {
        Some(self.output.path()).filter(|path| path.metadata().is_ok_and(|file| file.len() > 0))
    }

    /// Returns a job that saves `ride`, unless the saved ride has a higher priority. The job
    /// returns the path of any backup.
    pub(crate) fn save(
        &mut self,
        ride: Recording,
    ) -> Option<impl FnOnce() -> Result<Option<PathBuf>> + Send + use<>> {
        let priority = match ride.time() {
            Some(_) => Priority::Timed,
            None if ride.is_finished() => Priority::Finished,
            None => Priority::Unfinished(ride.end()),
        };
        self.saved_priority = Some(priority).filter(|&priority| priority >= self.saved_priority)?;
        let (output, unfinished) = (self.output.clone(), Arc::clone(&self.unfinished));
        Some(move || {
            let mut unfinished = unfinished.lock().expect("only one thread saves");
            let (old, new) = (fs::read(output.path()).ok(), ride.to_bytes());
            let can_overwrite = old.is_some_and(|old| old == new || old == *unfinished);
            let backup = if can_overwrite { None } else { output.back_up()? };
            output.save(&new)?;
            *unfinished = if ride.is_finished() { vec![] } else { new };
            Ok(backup)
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
