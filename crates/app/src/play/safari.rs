//! The player's safari: the field guide, this ride's photographs, the ghost, and the saving of them.

use std::cmp::Reverse;
use std::path::PathBuf;

use anyhow::Result;
use image::RgbaImage;
use safari_sim::{Photograph, Recording, Route, Sighting, Step};

use crate::console::say;
use crate::keepsakes::{Guide, GuideFile, Print, RecordFile, Scribe, Times};
use crate::output::save_another_png;
use crate::road::Identity;
use crate::store;

/// How a finished ride's time stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Standing {
    Aided,
    /// With the one that it beat.
    Best(Option<Step>),
    Behind(Step),
}

/// What the saving thread has to tell.
enum Saved {
    Photograph(Photograph, Print),
    Notice(String),
}

pub(super) struct Safari {
    pub(super) road: Identity,
    pub(super) guide: Guide,
    /// This ride's photographs of animals, best first.
    pub(super) album: Vec<(Photograph, Print)>,
    pub(super) standing: Standing,
    best: Option<Recording>,
    rival: Option<Recording>,
    pub(super) guide_file: GuideFile,
    times: Times,
    pictures: PathBuf,
    record: Option<RecordFile>,
    scribe: Scribe<Saved>,
}

impl Safari {
    pub(super) fn new(
        rival: Option<Recording>,
        record: Option<RecordFile>,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Self> {
        let (data, scribe) = (store::data_folder()?, Scribe::new(wake));
        // A guide that can't be read is reported when it is opened.
        let file = GuideFile::in_folder(&data);
        scribe.assign(move || Ok(file.keep_photographs().ok().and(None)));
        Ok(Self {
            road: Identity::Classic,
            guide: Guide::default(),
            album: vec![],
            standing: Standing::Aided,
            best: None,
            rival,
            guide_file: GuideFile::in_folder(&data),
            times: Times::in_folder(&data),
            pictures: store::pictures_folder()?,
            record,
            scribe,
        })
    }

    /// Takes in what the file has, which another copy of the game may have added to.
    pub(super) fn read_the_guide(&mut self) -> Result<()> {
        self.guide_file.load().map(|guide| self.guide.merge(guide))
    }

    pub(super) fn take_the_road(&mut self, route: &Route) -> Result<()> {
        self.road = Identity::of(route);
        self.album.clear();
        self.rival.take_if(|rival| rival.route().fingerprint() != route.fingerprint());
        self.best = None;
        self.times.best(route).map(|best| self.best = best)
    }

    /// A friend's ride, or else the best one on this road.
    pub(super) fn ghost(&self) -> Option<&Recording> {
        self.rival.as_ref().or(self.best.as_ref())
    }

    /// True if it is new to the guide.
    pub(super) fn note(&mut self, sighting: Sighting, print: Option<Print>) -> bool {
        let is_news = self.guide.note(sighting.kind, sighting.behaviour, print);
        if is_news {
            let (file, guide) = (self.guide_file.clone(), self.guide.clone());
            self.scribe.assign(move || file.add(guide).map(|()| None));
        }
        is_news
    }

    pub(super) fn develop(&self, picture: RgbaImage, marks: Option<Photograph>) {
        let (folder, file) = (self.pictures.clone(), self.guide_file.clone());
        self.scribe.assign(move || {
            let stem = marks.map_or("scenery", |marks| marks.subject.kind.name());
            let saved = save_another_png(&folder, stem, &picture)?;
            let Some(marks) = marks else { return Ok(None) };
            // The game may have quit by now, so this doesn't wait to be told.
            let (print, mut guide) =
                (Print { score: marks.score(), file: saved }, Guide::default());
            guide.note(marks.subject.kind, marks.subject.behaviour, Some(print.clone()));
            _ = file.add(guide);
            Ok(Some(Saved::Photograph(marks, print)))
        });
    }

    /// Takes in the photographs that have been saved, up to any failure or notice for the player.
    pub(super) fn collect(&mut self) -> Result<Option<String>> {
        while let Some(saved) = self.scribe.news().transpose()? {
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

    pub(super) fn is_recording(&self) -> bool {
        self.record.is_some()
    }

    pub(super) fn record(&mut self, ride: Recording) {
        if let Some(save) = self.record.as_mut().and_then(|file| file.save(ride)) {
            self.scribe.assign(move || {
                let notice =
                    save()?.map(|kept| format!("The earlier ride is kept as {}", kept.display()));
                Ok(notice.inspect(|notice| say(notice)).map(Saved::Notice))
            });
        }
    }

    pub(super) fn finish(&mut self, ride: Recording) {
        self.standing = match (ride.time(), self.best.as_ref().and_then(Recording::time)) {
            (None, _) => Standing::Aided,
            (Some(time), Some(best)) if best <= time => Standing::Behind(best),
            (Some(_), best) => Standing::Best(best),
        };
        if let Standing::Best(_) = self.standing {
            let (times, best) = (self.times.clone(), self.best.insert(ride.clone()).clone());
            self.scribe.assign(move || times.offer(&best).map(|()| None));
        }
        self.record(ride);
    }
}
