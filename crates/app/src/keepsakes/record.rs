//! The file of `play --record`. It holds the last ride that finished, or if none has, the longest.

use std::path::Path;

use anyhow::{Context, Result};
use safari_sim::{Recording, Step};

use crate::output::Output;
use crate::trip::read_recording;

#[derive(Debug)]
pub(crate) struct RecordFile {
    output: Output,
    /// Whether the ride that it holds finished, and its last step.
    holds: (bool, Step),
}

impl RecordFile {
    /// It may replace a recording, and nothing else.
    pub(crate) fn new(path: &Path) -> Result<Self> {
        let output = Output::new(path)?;
        if path.metadata().is_ok_and(|file| file.len() > 0) {
            read_recording(path).context("--record replaces only a recording")?;
        }
        Ok(Self { output, holds: (false, Step(0)) })
    }

    /// Where to save `ride`, if it should take the place of the one there.
    pub(crate) fn takes(&mut self, ride: &Recording) -> Option<Output> {
        let offered = (ride.is_finished(), ride.end());
        (ride.is_finished() || offered > self.holds).then(|| {
            self.holds = offered;
            self.output.clone()
        })
    }
}
