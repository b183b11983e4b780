//! `settings.toml`. A change rewrites its own lines alone, so comments and flags stay where they are.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml_edit::{DocumentMut, Item, Table};

use super::Settings;
use crate::store;

pub(super) const VERSION: u32 = 1;

#[derive(Clone, Debug)]
pub(crate) struct SettingsFile(PathBuf);

impl SettingsFile {
    pub(crate) fn in_folder(folder: &Path) -> Self {
        Self(folder.join("settings.toml"))
    }

    /// The defaults, if there is no file.
    pub(crate) fn load(&self) -> Result<Settings> {
        Ok(self.read()?.map(|(settings, _)| settings).unwrap_or_default())
    }

    /// Saves what differs between the two. A file that can't be read is left as it is.
    pub(crate) fn save_change(&self, before: &Settings, after: &Settings) -> Result<()> {
        store::update(&self.0, || {
            let mut file: DocumentMut = match self.read()? {
                Some((_, text)) => ["True", "TRUE", "False", "FALSE"]
                    .iter()
                    .fold(text, |text, word| text.replace(word, &word.to_lowercase()))
                    .parse()?,
                None => document(&Settings::default())?,
            };
            carry_over(document(before)?.as_table(), document(after)?.as_table(), &mut file);
            let text = file.to_string();
            parse::<Settings>(&text)
                .context("the change is not saved, as it clashes with one made elsewhere")?;
            Ok(Some(text.into()))
        })
    }

    fn read(&self) -> Result<Option<(Settings, String)>> {
        #[derive(Deserialize)]
        struct Head {
            version: Option<u32>,
        }
        let read = || {
            let Some(bytes) = store::if_there(store::read(&self.0, 1))? else { return Ok(None) };
            let text = String::from_utf8(bytes).context("save it as UTF-8 text")?;
            store::check_version(parse::<Head>(&text)?.version.unwrap_or(VERSION), VERSION)?;
            anyhow::Ok(Some((parse(&text)?, text)))
        };
        read().with_context(|| format!("can't read {}, which is left as it is", self.0.display()))
    }
}

/// In lower case, so that `True` and `"High"` read as people mean them.
fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    toml_edit::de::from_str(&text.to_ascii_lowercase()).map_err(|error| {
        let before = text.bytes().take(error.span().map_or(0, |span| span.start));
        let line = 1 + before.filter(|&byte| byte == b'\n').count();
        anyhow!("line {line}: {}", error.message().replace(char::is_control, " "))
    })
}

fn document(settings: &Settings) -> Result<DocumentMut> {
    let mut document = toml_edit::ser::to_document(settings)?;
    let keys = std::mem::take(&mut document["keys"]);
    document["keys"] = keys.into_table().map_or_else(|keys| keys, Item::Table);
    document.sort_values_by(|_, one, _, other| one.is_table().cmp(&other.is_table()));
    Ok(document)
}

fn carry_over(before: &Table, after: &Table, file: &mut Table) {
    for (key, item) in
        after.iter().filter(|&(key, item)| before[key].to_string() != item.to_string())
    {
        let typed =
            file.iter().map(|(typed, _)| typed).find(|typed| typed.eq_ignore_ascii_case(key));
        let typed = typed.unwrap_or(key).to_owned();
        match (&before[key], item, &mut file[&typed]) {
            (Item::Table(before), Item::Table(after), Item::Table(file)) => {
                carry_over(before, after, file);
            }
            (_, Item::Value(new), Item::Value(old)) => {
                let comment = old.decor().clone();
                *old = new.clone();
                *old.decor_mut() = comment;
            }
            (_, new, old) => *old = new.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use winit::keyboard::KeyCode;

    use super::*;
    use crate::settings::{Action, Detail, Key, Units, Within};

    fn file_of(text: &[u8]) -> (tempfile::TempDir, SettingsFile) {
        let folder = tempfile::tempdir().unwrap();
        let file = SettingsFile::in_folder(folder.path());
        fs::write(&file.0, text).unwrap();
        (folder, file)
    }

    #[test]
    fn version_1_opens_whole() {
        let (_folder, file) = file_of(include_bytes!("../../tests/samples/settings-1.toml"));
        let mut expected = Settings {
            quality: Detail::Medium,
            fullscreen: true,
            vsync: false,
            frame_cap: Within(144),
            render_scale: Within(75),
            volume: Within(30),
            units: Units::Imperial,
            roll: Within(0),
            widening: Within(50),
            ..Settings::default()
        };
        expected.keys.bind(Action::Throttle, Key::new(KeyCode::KeyI).unwrap());
        assert_eq!(file.load().unwrap(), expected);
    }

    #[test]
    fn the_first_change_makes_the_file_and_a_flag_stays_out_of_it() {
        let folder = tempfile::tempdir().unwrap();
        let file = SettingsFile::in_folder(&folder.path().join("new"));
        let flagged = Settings { quality: Detail::Low, ..file.load().unwrap() };
        file.save_change(&flagged, &Settings { volume: Within(0), ..flagged.clone() }).unwrap();
        assert_eq!(file.load().unwrap(), Settings { volume: Within(0), ..Settings::default() });
        assert!(fs::read_to_string(&file.0).unwrap().starts_with("version = 1\n"));
    }

    #[test]
    fn a_file_as_people_type_it_is_read_and_keeps_its_comments() {
        let typed = "\u{FEFF}# mine\r\nVolume = 20.0 # quiet\r\nVSync = False\r\n[Keys]\r\nMap = 'n' # near\r\n";
        let (_folder, file) = file_of(typed.as_bytes());
        let before = file.load().unwrap();
        assert_eq!(
            (before.volume.0, before.vsync, before.keys.names(Action::Map)),
            (20, false, "N".into())
        );
        let mut after = Settings { volume: Within(30), roll: Within(0), ..before.clone() };
        after.keys.bind(Action::Skip, Key::new(KeyCode::KeyK).unwrap());
        file.save_change(&before, &after).unwrap();
        let text = fs::read_to_string(&file.0).unwrap();
        assert!(
            ["# mine", "Volume = 30 # quiet", "# near"].iter().all(|kept| text.contains(kept)),
            "{text}"
        );
        assert_eq!(file.load().unwrap(), after);
    }

    #[test]
    fn a_damaged_or_newer_file_is_named_and_never_overwritten() {
        for (text, cause) in [
            (&b"volume = 101"[..], "line 1: 101 is not a whole number from 0 to 100"),
            (b"\nvolum = 5", "line 2: unknown field `volum`"),
            (b"quality = \"hi", "line 1"),
            (b"[keys]\nmap = \"Escape\"", "no key that can be bound is named `escape`"),
            (b"version = 2\nfog = true", "from a newer Safari Ride"),
            (b"\xFF\xFEv\0", "UTF-8"),
        ] {
            let (_folder, file) = file_of(text);
            let message = format!("{:#}", file.load().unwrap_err());
            assert!(message.contains("settings.toml") && message.contains(cause), "{message}");
            let changed = Settings { vsync: false, ..Settings::default() };
            assert!(file.save_change(&Settings::default(), &changed).is_err());
            assert_eq!(fs::read(&file.0).unwrap(), text);
        }
    }
}
