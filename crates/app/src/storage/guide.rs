//! The field guide: what has been seen of each species, and its best photograph.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use safari_sim::{Behaviour, Species};
use serde::{Deserialize, Serialize};

use super::output::png;
use super::{files, host};

const VERSION: u32 = 1;
/// The longer side of a copy of a photograph, in pixels.
const COPY_SIDE: u32 = 960;

/// Keyed by name, so that species and behaviours that this version doesn't know are preserved.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Guide(BTreeMap<String, Entry>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    seen: BTreeSet<String>,
    best: Option<SavedPhoto>,
}

/// A photograph that has been saved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedPhoto {
    pub(crate) score: u8,
    pub(crate) file: PathBuf,
}

impl Guide {
    pub(crate) fn has_species(&self, species: &Species) -> bool {
        self.0.contains_key(species.name())
    }

    pub(crate) fn has_seen(&self, species: &Species, behaviour: Behaviour) -> bool {
        self.0.get(species.name()).is_some_and(|entry| entry.seen.contains(behaviour.name()))
    }

    pub(crate) fn best(&self, species: &Species) -> Option<&SavedPhoto> {
        self.0.get(species.name())?.best.as_ref()
    }

    /// Records a sighting and any photograph. Returns whether the guide changed.
    pub(crate) fn add_sighting(
        &mut self,
        species: &Species,
        behaviour: Behaviour,
        photo: Option<SavedPhoto>,
    ) -> bool {
        let before = self.clone();
        self.add(
            species.name().into(),
            Entry { seen: [behaviour.name().into()].into(), best: photo },
        );
        *self != before
    }

    pub(crate) fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(name, entry)| self.add(name, entry));
    }

    fn add(&mut self, name: String, Entry { seen, best }: Entry) {
        let (entry, score) = (self.0.entry(name).or_default(), |photo: &Option<SavedPhoto>| {
            photo.as_ref().map(|photo| photo.score)
        });
        entry.seen.extend(seen);
        if score(&best) > score(&entry.best) {
            entry.best = best;
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Saved<Species> {
    version: u32,
    species: Species,
}

#[derive(Clone, Debug)]
pub(crate) struct GuideFile(PathBuf);

impl GuideFile {
    pub(crate) fn in_folder(folder: &Path) -> Self {
        Self(folder.join("guide.json"))
    }

    /// Loads the guide, which is empty if there is no file.
    pub(crate) fn load(&self) -> Result<Guide> {
        let saved = files::read_json::<Saved<_>>(&self.0, VERSION);
        let guide =
            saved.map(|saved| saved.map_or_else(Guide::default, |saved| Guide(saved.species)));
        guide.with_context(|| {
            format!("can't read the field guide {}, which is left as it is", self.0.display())
        })
    }

    /// Merges `guide` into the file, which another instance of the game may have added to.
    pub(crate) fn add(&self, guide: Guide) -> Result<()> {
        files::update(&self.0, || {
            let mut merged = self.load()?;
            merged.merge(guide);
            self.copy_photographs(&merged);
            Ok(Some(serde_json::to_vec_pretty(&Saved { version: VERSION, species: merged.0 })?))
        })
    }

    /// Creates any missing copies of the best photographs.
    pub(crate) fn sync_photo_copies(&self) -> Result<()> {
        files::update(&self.0, || {
            self.load().map(|guide| self.copy_photographs(&guide)).map(|()| None)
        })
    }

    /// The path of the guide's own copy of a photograph, which survives if the original is moved.
    pub(crate) fn copy_path(&self, photo: &SavedPhoto) -> PathBuf {
        self.copies().join(photo.file.file_name().unwrap_or_default())
    }

    fn copies(&self) -> PathBuf {
        self.0.with_file_name("guide")
    }

    /// Keeps a small copy of each best photograph, and deletes superseded copies. Errors are
    /// ignored, and the next save tries again.
    fn copy_photographs(&self, guide: &Guide) {
        let photos = || guide.0.values().filter_map(|entry| entry.best.as_ref());
        let copy = |photo: &SavedPhoto| -> Result<()> {
            let small = files::read_png(&photo.file)?.thumbnail(COPY_SIDE, COPY_SIDE).into_rgba8();
            host::write(&self.copy_path(photo), &png(&small)?)
        };
        photos()
            .filter(|photo| !host::exists(&self.copy_path(photo)))
            .for_each(|photo| _ = copy(photo));
        for old in host::list(&self.copies()) {
            let species = old
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .rsplit_once('-')
                .map(|(name, _)| name.to_owned());
            let best = species
                .and_then(|name| guide.0.get(&name)?.best.as_ref())
                .map(|best| self.copy_path(best));
            if best.is_some_and(|best| best != old && host::exists(&best)) {
                host::remove(&old);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use std::process::{Child, Command, Stdio};

    use super::*;

    const SAMPLE: &[u8] = include_bytes!("../../tests/samples/guide-1.json");

    fn file_of(bytes: &[u8]) -> (tempfile::TempDir, GuideFile) {
        let folder = tempfile::tempdir().unwrap();
        let file = GuideFile::in_folder(folder.path());
        fs::write(&file.0, bytes).unwrap();
        (folder, file)
    }

    fn named(name: &str) -> &Species {
        Species::built_in().iter().find(|species| species.name() == name).unwrap()
    }

    fn with_species(name: String) -> Guide {
        Guide([(name, Entry::default())].into())
    }

    #[test]
    fn version_1_opens_whole_and_only_a_better_photograph_replaces_the_best() {
        let (_folder, file) = file_of(SAMPLE);
        let mut guide = file.load().unwrap();
        assert!(
            guide.has_seen(named("cat"), Behaviour::Leaping)
                && guide.has_seen(named("owl"), Behaviour::Calling)
        );
        assert!(
            !guide.has_seen(named("cat"), Behaviour::Resting) && !guide.has_species(named("fox"))
        );
        let photo = |score| Some(SavedPhoto { score, file: "new.png".into() });
        assert!(!guide.add_sighting(named("cat"), Behaviour::Leaping, photo(81)));
        assert!(guide.best(named("cat")).unwrap().file.ends_with("cat-1798272000.png"));
        assert!(guide.add_sighting(named("cat"), Behaviour::Leaping, photo(82)));
    }

    #[test]
    fn the_best_photograph_outlasts_a_move_of_its_file() {
        let (folder, file) = file_of(SAMPLE);
        let copies = [90, 95].map(|score| {
            let photo = SavedPhoto { score, file: folder.path().join(format!("cat-{score}.png")) };
            image::RgbaImage::new(1920, 1200).save(&photo.file).unwrap();
            let mut guide = Guide::default();
            guide.add_sighting(named("cat"), Behaviour::Leaping, Some(photo.clone()));
            file.add(guide).unwrap();
            fs::remove_file(&photo.file).unwrap();
            file.copy_path(&photo)
        });
        file.sync_photo_copies().unwrap();
        assert_eq!(image::image_dimensions(&copies[1]).unwrap(), (960, 600));
        assert!(!copies[0].exists());
    }

    #[test]
    fn a_truncated_damaged_or_newer_guide_is_named_and_never_overwritten() {
        let newer = br#"{"version": 2, "pages": []}"#;
        for (bytes, cause) in [
            (&SAMPLE[..90], "EOF"),
            (b"", "EOF"),
            (br#"{"version": 1}"#, "species"),
            (newer, "newer"),
        ] {
            let (_folder, file) = file_of(bytes);
            let message = format!("{:#}", file.add(with_species("cat".into())).unwrap_err());
            assert!(message.contains("guide.json") && message.contains(cause), "{message}");
            assert_eq!(fs::read(&file.0).unwrap(), bytes);
        }
    }

    /// The test re-runs itself as child processes that only save.
    #[test]
    #[cfg(unix)]
    fn nothing_is_lost_to_a_kill_a_full_disk_or_a_second_copy() {
        if let Ok(job) = std::env::var("SAFARI_SAVES") {
            let [name, count, folder] = job.splitn(3, ' ').collect::<Vec<_>>()[..] else {
                panic!()
            };
            let file = GuideFile::in_folder(folder.as_ref());
            return (0..count.parse().unwrap())
                .for_each(|n: u32| file.add(with_species(format!("{name}{n}"))).unwrap());
        }
        let (folder, file) = file_of(SAMPLE);
        let saver = |limit: &str, job: &str| -> Child {
            let script = format!("trap '' XFSZ; {limit} exec \"$0\" nothing_is_lost_to_a_kill");
            let mut shell = Command::new("sh");
            shell
                .args(["-c", &script])
                .arg(std::env::current_exe().unwrap())
                .stdout(Stdio::piped());
            shell.env("SAFARI_SAVES", format!("{job} {}", folder.path().display())).spawn().unwrap()
        };

        let refused = saver("ulimit -f 0;", "full 1").wait_with_output().unwrap();
        assert!(String::from_utf8_lossy(&refused.stdout).contains("can't write"));
        assert_eq!(fs::read(&file.0).unwrap(), SAMPLE);

        assert!(
            [saver("", "one 40"), saver("", "two 40")]
                .map(|mut copy| copy.wait().unwrap().success())
                == [true; 2]
        );
        assert_eq!(file.load().unwrap().0.len(), 2 + 80);

        for round in 0..20 {
            let (before, mut child) =
                (file.load().unwrap().0.len(), saver("", &format!("r{round}- 9999")));
            while file.load().unwrap().0.len() == before {}
            std::thread::sleep(std::time::Duration::from_micros(130 * round));
            child.kill().and_then(|()| child.wait()).unwrap();
            assert!(file.load().unwrap().0.len() > before);
        }
    }
}
