//! The field guide: what has been seen of each species, and its best photograph.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use safari_sim::{Behaviour, Kind};
use serde::{Deserialize, Serialize};

use super::files;
use super::output::{AtomicFile, png};

const VERSION: u32 = 1;
/// The longer side of a copy of a photograph, in pixels.
const COPY_SIDE: u32 = 960;

/// It goes by names, and so keeps any that this version doesn't know.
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
    pub(crate) fn knows(&self, kind: Kind) -> bool {
        self.0.contains_key(kind.name())
    }

    pub(crate) fn has_seen(&self, kind: Kind, behaviour: Behaviour) -> bool {
        self.0.get(kind.name()).is_some_and(|entry| entry.seen.contains(behaviour.name()))
    }

    pub(crate) fn best(&self, kind: Kind) -> Option<&SavedPhoto> {
        self.0.get(kind.name())?.best.as_ref()
    }

    /// True if that is news to it.
    pub(crate) fn note(
        &mut self,
        kind: Kind,
        behaviour: Behaviour,
        print: Option<SavedPhoto>,
    ) -> bool {
        let before = self.clone();
        self.add(kind.name().into(), Entry { seen: [behaviour.name().into()].into(), best: print });
        *self != before
    }

    pub(crate) fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(name, entry)| self.add(name, entry));
    }

    fn add(&mut self, name: String, Entry { seen, best }: Entry) {
        let (entry, score) = (self.0.entry(name).or_default(), |print: &Option<SavedPhoto>| {
            print.as_ref().map(|print| print.score)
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

    /// An empty guide, if there is no file.
    pub(crate) fn load(&self) -> Result<Guide> {
        #[derive(Deserialize)]
        struct Head {
            version: u32,
        }
        let read = || {
            let Some(json) = files::if_there(files::read_text(&self.0, 1))? else {
                return Ok(Guide::default());
            };
            files::check_version(serde_json::from_str::<Head>(&json)?.version, VERSION)?;
            anyhow::Ok(Guide(serde_json::from_str::<Saved<_>>(&json)?.species))
        };
        read().with_context(|| {
            format!("can't read the field guide {}, which is left as it is", self.0.display())
        })
    }

    /// Adds `guide` to the file's own, which another copy of the game may have added to.
    pub(crate) fn add(&self, guide: Guide) -> Result<()> {
        files::update(&self.0, || {
            let mut whole = self.load()?;
            whole.merge(guide);
            self.copy_photographs(&whole);
            Ok(Some(serde_json::to_vec_pretty(&Saved { version: VERSION, species: whole.0 })?))
        })
    }

    /// Makes any copy that is missing, as for a guide that an earlier release saved.
    pub(crate) fn keep_photographs(&self) -> Result<()> {
        files::update(&self.0, || {
            self.load().map(|guide| self.copy_photographs(&guide)).map(|()| None)
        })
    }

    /// Where the guide's own copy of a photograph is, which outlasts a move of the original.
    pub(crate) fn copy_of(&self, print: &SavedPhoto) -> PathBuf {
        self.copies().join(print.file.file_name().unwrap_or_default())
    }

    fn copies(&self) -> PathBuf {
        self.0.with_file_name("guide")
    }

    /// Keeps a small copy of each best photograph, and drops those that have been beaten.
    /// The guide is saved even if this fails, and it is tried again next time.
    fn copy_photographs(&self, guide: &Guide) {
        let prints = || guide.0.values().filter_map(|entry| entry.best.as_ref());
        let copy = |print: &SavedPhoto| -> Result<()> {
            let small = image::open(&print.file)?.thumbnail(COPY_SIDE, COPY_SIDE).into_rgba8();
            fs::create_dir_all(self.copies())?;
            AtomicFile::holding(&self.copy_of(print), &png(&small)?)?.commit()
        };
        prints().filter(|print| !self.copy_of(print).exists()).for_each(|print| _ = copy(print));
        for old in self.copies().read_dir().into_iter().flatten().flatten() {
            let species =
                old.file_name().to_string_lossy().rsplit_once('-').map(|(name, _)| name.to_owned());
            let best = species
                .and_then(|name| guide.0.get(&name)?.best.as_ref())
                .map(|best| self.copy_of(best));
            if best.is_some_and(|best| best != old.path() && best.exists()) {
                _ = fs::remove_file(old.path());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::process::{Child, Command, Stdio};

    use super::*;

    const SAMPLE: &[u8] = include_bytes!("../../tests/samples/guide-1.json");

    fn file_of(bytes: &[u8]) -> (tempfile::TempDir, GuideFile) {
        let folder = tempfile::tempdir().unwrap();
        let file = GuideFile::in_folder(folder.path());
        fs::write(&file.0, bytes).unwrap();
        (folder, file)
    }

    fn of_one(name: String) -> Guide {
        Guide([(name, Entry::default())].into())
    }

    #[test]
    fn version_1_opens_whole_and_only_a_better_photograph_replaces_the_best() {
        let (_folder, file) = file_of(SAMPLE);
        let mut guide = file.load().unwrap();
        assert!(
            guide.has_seen(Kind::CAT, Behaviour::Leaping)
                && guide.has_seen(Kind::OWL, Behaviour::Calling)
        );
        assert!(!guide.has_seen(Kind::CAT, Behaviour::Resting) && !guide.knows(Kind::FOX));
        let print = |score| Some(SavedPhoto { score, file: "new.png".into() });
        assert!(!guide.note(Kind::CAT, Behaviour::Leaping, print(81)));
        assert!(guide.best(Kind::CAT).unwrap().file.ends_with("cat-1798272000.png"));
        assert!(guide.note(Kind::CAT, Behaviour::Leaping, print(82)));
    }

    #[test]
    fn the_best_photograph_outlasts_a_move_of_its_file() {
        let (folder, file) = file_of(SAMPLE);
        let copies = [90, 95].map(|score| {
            let print = SavedPhoto { score, file: folder.path().join(format!("cat-{score}.png")) };
            image::RgbaImage::new(1920, 1200).save(&print.file).unwrap();
            let mut guide = Guide::default();
            guide.note(Kind::CAT, Behaviour::Leaping, Some(print.clone()));
            file.add(guide).unwrap();
            fs::remove_file(&print.file).unwrap();
            file.copy_of(&print)
        });
        file.keep_photographs().unwrap();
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
            let message = format!("{:#}", file.add(of_one("cat".into())).unwrap_err());
            assert!(message.contains("guide.json") && message.contains(cause), "{message}");
            assert_eq!(fs::read(&file.0).unwrap(), bytes);
        }
    }

    /// Each part of this starts the test again, as another process that does nothing but save.
    #[test]
    #[cfg(unix)]
    fn nothing_is_lost_to_a_kill_a_full_disk_or_a_second_copy() {
        if let Ok(order) = std::env::var("SAFARI_SAVES") {
            let [name, count, folder] = order.splitn(3, ' ').collect::<Vec<_>>()[..] else {
                panic!()
            };
            let file = GuideFile::in_folder(folder.as_ref());
            return (0..count.parse().unwrap())
                .for_each(|n: u32| file.add(of_one(format!("{name}{n}"))).unwrap());
        }
        let (folder, file) = file_of(SAMPLE);
        let saver = |limit: &str, order: &str| -> Child {
            let script = format!("trap '' XFSZ; {limit} exec \"$0\" nothing_is_lost_to_a_kill");
            let mut shell = Command::new("sh");
            shell
                .args(["-c", &script])
                .arg(std::env::current_exe().unwrap())
                .stdout(Stdio::piped());
            shell
                .env("SAFARI_SAVES", format!("{order} {}", folder.path().display()))
                .spawn()
                .unwrap()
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
            let (before, mut victim) =
                (file.load().unwrap().0.len(), saver("", &format!("r{round}- 9999")));
            while file.load().unwrap().0.len() == before {}
            std::thread::sleep(std::time::Duration::from_micros(130 * round));
            victim.kill().and_then(|()| victim.wait()).unwrap();
            assert!(file.load().unwrap().0.len() > before);
        }
    }
}
