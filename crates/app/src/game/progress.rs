//! The player's safari: the field guide, this ride's photographs, the ghost, and the saving of them.

use std::cmp::Reverse;
use std::path::PathBuf;

use anyhow::Result;
use image::RgbaImage;
use safari_sim::{Photograph, Recording, Route, Sighting, Step};

use crate::platform::console::say;
use crate::storage::output::save_another_png;
use crate::storage::routes::RouteId;
use crate::storage::{Guide, GuideFile, RecordFile, SaveWorker, SavedPhoto, Times, paths};

/// How a finished ride's time stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Standing {
    Aided,
    /// With the one that it beat.
    Best(Option<Step>),
    Behind(Step),
}

/// What the saving thread has to tell.
enum Saved {
    Photograph(Photograph, SavedPhoto),
    Notice(String),
}

pub(crate) struct Progress {
    pub(crate) road: RouteId,
    pub(crate) guide: Guide,
    /// This ride's photographs of animals, best first.
    pub(crate) album: Vec<(Photograph, SavedPhoto)>,
    pub(crate) standing: Standing,
    best: Option<Recording>,
    rival: Option<Recording>,
    pub(crate) guide_file: GuideFile,
    times: Times,
    pictures: PathBuf,
    record: Option<RecordFile>,
    saver: SaveWorker<Saved>,
}

impl Progress {
    pub(crate) fn new(
        rival: Option<Recording>,
        record: Option<RecordFile>,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Self> {
        let (data, saver) = (paths::data_folder()?, SaveWorker::new(wake));
        // A guide that can't be read is reported when it is opened.
        let file = GuideFile::in_folder(&data);
        saver.assign(move || Ok(file.keep_photographs().ok().and(None)));
        Ok(Self {
            road: RouteId::Classic,
            guide: Guide::default(),
            album: vec![],
            standing: Standing::Aided,
            best: None,
            rival,
            guide_file: GuideFile::in_folder(&data),
            times: Times::in_folder(&data),
            pictures: paths::pictures_folder()?,
            record,
            saver,
        })
    }

    /// Takes in what the file has, which another copy of the game may have added to.
    pub(crate) fn read_the_guide(&mut self) -> Result<()> {
        self.guide_file.load().map(|guide| self.guide.merge(guide))
    }

    pub(crate) fn take_the_road(&mut self, route: &Route) -> Result<()> {
        self.road = RouteId::of(route);
        self.album.clear();
        self.rival.take_if(|rival| rival.route().fingerprint() != route.fingerprint());
        self.best = None;
        self.times.best(route).map(|best| self.best = best)
    }

    /// A friend's ride, or else the best one on this road.
    pub(crate) fn ghost(&self) -> Option<&Recording> {
        self.rival.as_ref().or(self.best.as_ref())
    }

    /// True if it is new to the guide.
    pub(crate) fn note(&mut self, sighting: Sighting, print: Option<SavedPhoto>) -> bool {
        let is_news = self.guide.note(sighting.kind, sighting.behaviour, print);
        if is_news {
            let (file, guide) = (self.guide_file.clone(), self.guide.clone());
            self.saver.assign(move || file.add(guide).map(|()| None));
        }
        is_news
    }

    pub(crate) fn develop(&self, picture: RgbaImage, marks: Option<Photograph>) {
        let (folder, file) = (self.pictures.clone(), self.guide_file.clone());
        self.saver.assign(move || {
            let stem = marks.map_or("scenery", |marks| marks.subject.kind.name());
            let saved = save_another_png(&folder, stem, &picture)?;
            let Some(marks) = marks else { return Ok(None) };
            // The game may have quit by now, so this doesn't wait to be told.
            let (print, mut guide) =
                (SavedPhoto { score: marks.score(), file: saved }, Guide::default());
            guide.note(marks.subject.kind, marks.subject.behaviour, Some(print.clone()));
            _ = file.add(guide);
            Ok(Some(Saved::Photograph(marks, print)))
        });
    }

    /// Takes in the photographs that have been saved, up to any failure or notice for the player.
    pub(crate) fn collect(&mut self) -> Result<Option<String>> {
        while let Some(saved) = self.saver.news().transpose()? {
            match saved {
                Saved::Photograph(marks, print) => {
                    self.note(marks.subject, Some(print.clone()));
                    self.album.push((marks, print));
                    self.album.sort_by_key(|(_, print)| Reverse(print.score));
                }
                Saved::Notice(notice) => return Ok(Some(notice)),
            }
        }
        Ok(None)
    }

    pub(crate) fn is_recording(&self) -> bool {
        self.record.is_some()
    }

    pub(crate) fn record(&mut self, ride: Recording) {
        if let Some(save) = self.record.as_mut().and_then(|file| file.save(ride)) {
            self.saver.assign(move || {
                let notice =
                    save()?.map(|kept| format!("The earlier ride is kept as {}", kept.display()));
                Ok(notice.inspect(|notice| say(notice)).map(Saved::Notice))
            });
        }
    }

    pub(crate) fn finish(&mut self, ride: Recording) {
        self.standing = match (ride.time(), self.best.as_ref().and_then(Recording::time)) {
            (None, _) => Standing::Aided,
            (Some(time), Some(best)) if best <= time => Standing::Behind(best),
            (Some(_), best) => Standing::Best(best),
        };
        if let Standing::Best(_) = self.standing {
            let (times, best) = (self.times.clone(), self.best.insert(ride.clone()).clone());
            self.saver.assign(move || times.offer(&best).map(|()| None));
        }
        self.record(ride);
    }
}
