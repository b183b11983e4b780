//! The settings in force, and the saving of each change to them.

use std::convert::Infallible;

use anyhow::Result;

use crate::storage::SaveWorker;
use crate::storage::settings::{Settings, SettingsFile};

pub(crate) struct Preferences {
    settings: Settings,
    file: SettingsFile,
    saver: SaveWorker<Infallible>,
}

impl Preferences {
    /// It calls `wake` when a save has failed.
    pub(crate) fn new(
        settings: Settings,
        file: SettingsFile,
        wake: impl Fn() + Send + 'static,
    ) -> Self {
        Self { settings, file, saver: SaveWorker::new(wake) }
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Puts `settings` in force, and saves what differs. It gives the old ones.
    pub(crate) fn replace(&mut self, settings: Settings) -> Settings {
        let old = std::mem::replace(&mut self.settings, settings);
        if self.settings != old {
            let (file, before, after) = (self.file.clone(), old.clone(), self.settings.clone());
            self.saver.assign(move || file.save_change(&before, &after).map(|()| None));
        }
        old
    }

    /// Fails once for each save that has failed.
    pub(crate) fn check(&self) -> Result<()> {
        self.saver.news().transpose().map(drop)
    }

    /// Waits for every save to end.
    pub(crate) fn finish_saving(&mut self) {
        self.saver.finish();
    }
}
