//! `settings.toml`. A change rewrites its own value, and no other byte of the file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml_edit::{DocumentMut, Item};

use super::{Settings, edit};
use crate::storage::files;

pub(super) const VERSION: u32 = 1;

#[derive(Clone, Debug)]
pub(crate) struct SettingsFile(PathBuf);

impl SettingsFile {
    pub(crate) fn in_folder(folder: &Path) -> Self {
        Self(folder.join("settings.toml"))
    }

    /// Loads the settings, or the defaults if there is no file.
    pub(crate) fn load(&self) -> Result<Settings> {
        Ok(self.read()?.map(|(settings, _)| settings).unwrap_or_default())
    }

    /// Saves what differs between the two. A file that can't be read is left as it is.
    pub(crate) fn save_change(&self, before: &Settings, after: &Settings) -> Result<()> {
        files::update(&self.0, || {
            let old = match self.read()? {
                Some((_, bytes)) => bytes,
                None => document(&Settings::default())?.to_string().into(),
            };
            let mut text = files::text(&old)?;
            let (before, after) = (document(before)?, document(after)?);
            for (table, key, value) in edit::changes(&before, &after) {
                text = edit::set(&text, table, key, value.trim())?;
            }
            parse::<Settings>(&text)
                .context("the change is not saved, as it clashes with one made elsewhere")?;
            Ok(Some(edit::encoded_like(&old, &text)))
        })
    }

    fn read(&self) -> Result<Option<(Settings, Vec<u8>)>> {
        #[derive(Deserialize)]
        struct Head {
            version: Option<u32>,
        }
        let read = || {
            let Some(bytes) = files::none_if_missing(files::read(&self.0, 1))? else {
                return Ok(None);
            };
            let text = files::text(&bytes)?;
            files::check_version(parse::<Head>(&text)?.version.unwrap_or(VERSION), VERSION)?;
            anyhow::Ok(Some((parse(&text)?, bytes)))
        };
        read().with_context(|| format!("can't read {}, which is left as it is", self.0.display()))
    }
}

/// Parses the text in lower case, so that `True` and `"High"` are accepted.
fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    toml_edit::de::from_str(&text.to_ascii_lowercase()).map_err(|error| {
        let before = text.bytes().take(error.span().map_or(0, |span| span.start));
        let line = 1 + before.filter(|&byte| byte == b'\n').count();
        // The parser's own error for `70%` would misleadingly ask for quotes.
        let original = text.lines().nth(line - 1).unwrap_or_default();
        let value = original.split_once('=').map_or("", |(_, value)| value.trim_start());
        if value.starts_with(|first: char| first.is_ascii_digit())
            && original.parse::<DocumentMut>().is_err()
        {
            return anyhow!("line {line}: write a plain number, with no unit, comma or space");
        }
        anyhow!("line {line}: {}", error.message().replace(char::is_control, " "))
    })
}

fn document(settings: &Settings) -> Result<DocumentMut> {
    let mut document = toml_edit::ser::to_document(settings)?;
    for name in ["keys", "gamepad"] {
        let table = std::mem::take(&mut document[name]);
        document[name] = table.into_table().map_or_else(|table| table, Item::Table);
    }
    document.sort_values_by(|_, one, _, other| one.is_table().cmp(&other.is_table()));
    Ok(document)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use winit::keyboard::KeyCode;

    use super::*;
    use crate::storage::settings::keys::{Action, Key};
    use crate::storage::settings::{Bounded, QualitySetting, Units};

    fn file_of(text: &[u8]) -> (tempfile::TempDir, SettingsFile) {
        let folder = tempfile::tempdir().unwrap();
        let file = SettingsFile::in_folder(folder.path());
        fs::write(&file.0, text).unwrap();
        (folder, file)
    }

    #[test]
    fn version_1_opens_whole() {
        let (_folder, file) = file_of(include_bytes!("../../../tests/samples/settings-1.toml"));
        let mut expected = Settings {
            quality: QualitySetting::Medium,
            fullscreen: true,
            vsync: false,
            frame_cap: Bounded(144),
            render_scale: Bounded(75),
            volume: Bounded(30),
            units: Units::Imperial,
            roll: Bounded(0),
            widening: Bounded(50),
            ..Settings::default()
        };
        expected.keys.bind(Action::Throttle, Key::new(KeyCode::KeyI).unwrap());
        assert_eq!(file.load().unwrap(), expected);
    }

    #[test]
    fn the_first_change_makes_the_file_and_a_flag_stays_out_of_it() {
        let folder = tempfile::tempdir().unwrap();
        let file = SettingsFile::in_folder(&folder.path().join("new"));
        let flagged = Settings { quality: QualitySetting::Low, ..file.load().unwrap() };
        file.save_change(&flagged, &Settings { volume: Bounded(0), ..flagged.clone() }).unwrap();
        assert_eq!(file.load().unwrap(), Settings { volume: Bounded(0), ..Settings::default() });
        assert!(fs::read_to_string(&file.0).unwrap().starts_with("version = 1\n"));
    }

    #[test]
    fn saving_changes_only_the_setting() {
        for (original, expected) in [
            (
                "\u{FEFF}# True fans\r\nVolume = 20.0 # quiet\r\nVSync = False\r\n\r\n[Keys]\r\nMap = 'n' # near\r\n",
                "\u{FEFF}# True fans\r\nVolume = 30 # quiet\r\nVSync = False\r\n\r\n[Keys]\r\nMap = 'n' # near\r\nskip = [\"K\"]\r\n",
            ),
            ("roll = 5 # É", "roll = 5 # É\nvolume = 30\n\n[keys]\nskip = [\"K\"]\n"),
            ("# Mine\n[keys] # these\n", "volume = 30\n# Mine\n[keys] # these\nskip = [\"K\"]\n"),
            (
                "volume=1\nkeys = { map = 'n' }\n",
                "volume=30\nkeys = { skip = [\"K\"], map = 'n' }\n",
            ),
            ("volume=1\nkeys = {}\n", "volume=30\nkeys = { skip = [\"K\"]}\n"),
            ("keys.map = 'n'\n", "keys.map = 'n'\nvolume = 30\nkeys.skip = [\"K\"]\n"),
            (
                "volume=1\n[keys]\nSKIP = [\n 'y',\n] # end",
                "volume=30\n[keys]\nSKIP = [\"K\"] # end",
            ),
        ] {
            let utf_16 = |text: &str| -> Vec<u8> {
                let marked = format!("\u{FEFF}{}", text.trim_start_matches('\u{FEFF}'));
                marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
            };
            for (original, expected) in
                [(original.into(), expected.into()), (utf_16(original), utf_16(expected))]
            {
                let (_folder, file) = file_of(&original);
                let before = file.load().unwrap();
                let mut after = Settings { volume: Bounded(30), ..before.clone() };
                after.keys.bind(Action::Skip, Key::new(KeyCode::KeyK).unwrap());
                file.save_change(&before, &after).unwrap();
                let saved = fs::read(&file.0).unwrap();
                assert!(saved == expected, "{:?}", files::text(&saved));
                assert_eq!(file.load().unwrap(), after);
            }
        }
    }

    #[test]
    #[cfg(unix)]
    fn saving_keeps_the_files_mode_and_leaves_a_read_only_one() {
        use std::os::unix::fs::PermissionsExt;
        for (mode, expected) in [(0o600, "volume = 0"), (0o444, "volume = 5")] {
            let (_folder, file) = file_of(b"volume = 5");
            fs::set_permissions(&file.0, PermissionsExt::from_mode(mode)).unwrap();
            let muted = Settings { volume: Bounded(0), ..Settings::default() };
            assert_eq!(file.save_change(&Settings::default(), &muted).is_ok(), mode == 0o600);
            assert_eq!(file.0.metadata().unwrap().permissions().mode() & 0o777, mode);
            assert_eq!(fs::read_to_string(&file.0).unwrap(), expected);
        }
    }

    #[test]
    fn a_damaged_or_newer_file_is_named_and_never_overwritten() {
        for (text, cause) in [
            (&b"volume = 101"[..], "line 1: 101 is not a whole number from 0 to 100"),
            (b"\nvolum = 5", "line 2: unknown field `volum`"),
            (b"quality = \"hi", "line 1"),
            (
                b"[keys]\nthrottle = 'I'\nbrake = 'Shift'",
                "line 3: no key that can be bound is named `shift`. Try ShiftLeft or ShiftRight",
            ),
            (b"[keys]\nmap = 'I'\n\nskip = ['K', 'I']", "line 4: the key I has two uses"),
            (
                b"[keys]\nmap = 'I'\nskip = 5.5",
                "line 3: invalid type: floating point `5.5`, expected a key's name",
            ),
            (b"[keys]\nmap = 'I'\njump = 'K'", "line 3: unknown variant `jump`"),
            (b"roll = 5\nvolume = 70%", "line 2: write a plain number"),
            (b"version = 2\nfog = true", "from a newer Safari Ride"),
            (b"# \xE9", "UTF-8"),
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
