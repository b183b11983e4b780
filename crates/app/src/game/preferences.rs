//! The current settings. Each change is saved in the background.

use std::convert::Infallible;

use anyhow::Result;

use crate::platform::Worker;
use crate::storage::settings::{Settings, SettingsFile};

pub(crate) struct Preferences {
    settings: Settings,
    file: SettingsFile,
    saver: Worker<Infallible>,
}

impl Preferences {
    /// `wake` is called when a save fails.
    pub(crate) fn new(
        settings: Settings,
        file: SettingsFile,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        Self { settings, file, saver: Worker::new(wake) }
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Replaces the settings and saves what changed. Returns the old settings.
    pub(crate) fn replace(&mut self, settings: Settings) -> Settings {
        let old = std::mem::replace(&mut self.settings, settings);
        if self.settings != old {
            let (file, before, after) = (self.file.clone(), old.clone(), self.settings.clone());
            self.saver.submit(async move || file.save_change(&before, &after).map(|()| None));
        }
        old
    }

    /// Returns the error of the next failed save, if any.
    pub(crate) fn check(&self) -> Result<()> {
        self.saver.poll().transpose().map(drop)
    }

    /// Waits for every save to end.
    pub(crate) fn finish_saving(&mut self) {
        self.saver.finish();
    }
}
