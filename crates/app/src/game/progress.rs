//! The player's progress, and saving it: the field guide, this ride's photographs, best times and
//! the ghost.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::sync::mpsc;

use anyhow::Result;
use image::{RgbaImage, imageops};
use safari_sim::{Behaviour, Photograph, Recording, Route, Species, Step};

use super::roads;
use crate::platform::Worker;
use crate::platform::console::print_stderr;
use crate::storage::output::png;
use crate::storage::routes::RouteId;
use crate::storage::{
    BestTimes, Guide, GuideFile, Logbook, LogbookFile, RecordFile, RoadKey, SavedPhoto, album,
    files, host,
};

const THUMBNAIL: (u32, u32) = (640, 400);

/// How a finished ride's time compares with the best.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TimeResult {
    Assisted,
    /// A new best time, with the previous best if there was one.
    Best(Option<Step>),
    Behind(Step),
}

/// The outcome of a job in the background.
enum SaveOutcome {
    Photograph(Photograph, Box<Species>, SavedPhoto),
    Thumbnail(RgbaImage),
    Notice(String),
}

pub(crate) struct Progress {
    pub(crate) road: RouteId,
    /// What the road is made from, unless it is from a file.
    pub(crate) road_key: Option<RoadKey>,
    pub(crate) par: Option<Step>,
    pub(crate) guide: Guide,
    pub(crate) logbook: Logbook,
    logbook_file: LogbookFile,
    /// Every photograph's file, from the newest, as of the last [`list_photographs`](Self::list_photographs).
    pub(crate) photographs: Vec<PathBuf>,
    /// A small copy of the latest, until the interface takes it.
    pub(crate) thumbnail: Option<RgbaImage>,
    /// This ride's photographs of animals, best first.
    pub(crate) album: Vec<(Photograph, SavedPhoto)>,
    pub(crate) time_result: TimeResult,
    best: Option<Recording>,
    ghost_recording: Option<Recording>,
    pub(crate) guide_file: GuideFile,
    times: BestTimes,
    pub(crate) pictures: PathBuf,
    record: Option<RecordFile>,
    saver: Worker<SaveOutcome>,
    /// Photographs are slow, and must not hold back the other saves.
    photo_saver: Worker<SaveOutcome>,
}

impl Progress {
    pub(crate) fn new(
        ghost_recording: Option<Recording>,
        record: Option<RecordFile>,
        wake: impl Fn() + Clone + Send + Sync + 'static,
    ) -> Result<Self> {
        let (data, saver) = (host::data_folder()?, Worker::new(wake.clone()));
        // A guide that can't be read is reported when it is opened.
        let file = GuideFile::in_folder(&data);
        saver.submit(async move || Ok(file.sync_photo_copies().ok().and(None)));
        Ok(Self {
            road: RouteId::Classic,
            road_key: None,
            par: None,
            guide: Guide::default(),
            logbook: Logbook::default(),
            logbook_file: LogbookFile::in_folder(&data),
            photographs: vec![],
            thumbnail: None,
            album: vec![],
            time_result: TimeResult::Assisted,
            best: None,
            ghost_recording,
            guide_file: GuideFile::in_folder(&data),
            times: BestTimes::in_folder(&data),
            pictures: host::pictures_folder()?,
            record,
            saver,
            photo_saver: Worker::new(wake),
        })
    }

    /// Merges in the saved guide, which another instance of the game may have added to.
    pub(crate) fn load_guide(&mut self) -> Result<()> {
        self.guide_file.load().map(|guide| self.guide.merge(guide))
    }

    pub(crate) fn load_logbook(&mut self) -> Result<()> {
        self.logbook_file.load().map(|logbook| self.logbook.merge(logbook))
    }

    /// Adds what `fill` writes to the logbook, and saves it.
    pub(crate) fn log(&mut self, fill: impl FnOnce(&mut Logbook)) {
        let (mut entry, file) = (Logbook::default(), self.logbook_file.clone());
        fill(&mut entry);
        self.logbook.merge(entry.clone());
        self.saver.submit(async move || file.add(entry).map(|()| None));
    }

    pub(crate) fn list_photographs(&mut self) {
        self.photographs = album::list(&self.pictures);
    }

    pub(crate) fn best_time(&self) -> Option<Step> {
        self.best.as_ref()?.time()
    }

    pub(crate) fn set_route(&mut self, route: &Route) -> Result<()> {
        self.road = RouteId::of(route);
        (self.road_key, self.par) = (roads::key(self.road, route), route.par());
        self.album.clear();
        self.ghost_recording.take_if(|ghost_recording| {
            ghost_recording.route().fingerprint() != route.fingerprint()
        });
        self.best = None;
        self.times.best(route).map(|best| self.best = best)
    }

    /// The recording given by `--ghost`, or else the best ride on this road.
    pub(crate) fn ghost(&self) -> Option<&Recording> {
        self.ghost_recording.as_ref().or(self.best.as_ref())
    }

    /// Adds a sighting to the guide and saves it. Returns whether the guide changed.
    pub(crate) fn add_sighting(
        &mut self,
        species: &Species,
        behaviour: Behaviour,
        photo: Option<SavedPhoto>,
    ) -> bool {
        let is_new = self.guide.add_sighting(species, behaviour, photo);
        if is_new {
            let (file, guide) = (self.guide_file.clone(), self.guide.clone());
            self.saver.submit(async move || file.add(guide).map(|()| None));
        }
        is_new
    }

    /// `develop` makes the picture, in the background.
    pub(crate) fn save_photo(
        &self,
        develop: impl AsyncFnOnce() -> Result<RgbaImage> + Send + 'static,
        subject: Option<(Photograph, Species)>,
    ) {
        let (folder, file) = (self.pictures.clone(), self.guide_file.clone());
        let (sender, receiver) = mpsc::channel();
        self.photo_saver.submit(async move || {
            let picture = develop().await?;
            let thumbnail = imageops::thumbnail(&picture, THUMBNAIL.0, THUMBNAIL.1);
            sender.send(picture)?;
            Ok(Some(SaveOutcome::Thumbnail(thumbnail)))
        });
        self.photo_saver.submit(async move || {
            let Ok(picture) = receiver.try_recv() else { return Ok(None) };
            let stem = subject.as_ref().map_or("scenery", |(_, species)| species.name());
            let saved = files::save_timestamped(&folder, stem, "png", &png(&picture)?)?;
            let Some((photograph, species)) = subject else { return Ok(None) };
            // The guide is saved here, as the game may quit before it polls this job's outcome.
            let (photo, mut guide) =
                (SavedPhoto { score: photograph.score(), file: saved }, Guide::default());
            guide.add_sighting(&species, photograph.subject.behaviour, Some(photo.clone()));
            _ = file.add(guide);
            Ok(Some(SaveOutcome::Photograph(photograph, species.into(), photo)))
        });
    }

    /// Adds saved photographs to the album and the guide. Stops at the first error or notice, and
    /// returns it.
    pub(crate) fn poll_saves(&mut self) -> Result<Option<String>> {
        while let Some(saved) = self.saver.poll().or_else(|| self.photo_saver.poll()).transpose()? {
            match saved {
                SaveOutcome::Photograph(photograph, species, photo) => {
                    self.add_sighting(&species, photograph.subject.behaviour, Some(photo.clone()));
                    self.album.push((photograph, photo));
                    self.album.sort_by_key(|(_, photo)| Reverse(photo.score));
                }
                SaveOutcome::Thumbnail(thumbnail) => self.thumbnail = Some(thumbnail),
                SaveOutcome::Notice(notice) => return Ok(Some(notice)),
            }
        }
        Ok(None)
    }

    pub(crate) fn is_recording(&self) -> bool {
        self.record.is_some()
    }

    pub(crate) fn record(&mut self, ride: Recording) {
        if let Some(save) = self.record.as_mut().and_then(|file| file.save(ride)) {
            self.saver.submit(async move || {
                let notice = save()?
                    .map(|backup| format!("The earlier ride is kept as {}", backup.display()));
                Ok(notice.inspect(|notice| print_stderr(notice)).map(SaveOutcome::Notice))
            });
        }
    }

    pub(crate) fn finish(&mut self, ride: Recording) {
        self.time_result = match (ride.time(), self.best_time()) {
            (None, _) => TimeResult::Assisted,
            (Some(time), Some(best)) if best <= time => TimeResult::Behind(best),
            (Some(_), best) => TimeResult::Best(best),
        };
        if let TimeResult::Best(_) = self.time_result {
            let (times, best) = (self.times.clone(), self.best.insert(ride.clone()).clone());
            self.saver.submit(async move || times.save_if_best(&best).map(|()| None));
        }
        self.record(ride);
    }
}
