//! A film's file, made by the user's own ffmpeg from frames that are piped to it.

use std::ffi::OsStr;
use std::io::{Read, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use image::RgbaImage;

use crate::platform::{Size, interrupt};
use crate::storage::output::FileKind;

/// Players want even sides, and colours that say which standard they follow. Newer ffmpegs take the
/// tags from the frames, which `setparams` marks.
const VIDEO: &str = "-vf scale=ceil(iw/2)*2:ceil(ih/2)*2:out_color_matrix=bt709,format=yuv420p,\
    setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Format {
    Mp4,
    Webm,
    Gif,
}

impl Format {
    pub(super) fn of(extension: &OsStr) -> Result<Self> {
        match &*extension.to_string_lossy().to_lowercase() {
            "mp4" => Ok(Self::Mp4),
            "webm" => Ok(Self::Webm),
            "gif" => Ok(Self::Gif),
            other => bail!(
                "a film can't be a .{other}: name it .mp4, .webm or .gif, or give a folder, with no extension"
            ),
        }
    }

    pub(super) fn kind(self) -> FileKind {
        match self {
            Self::Mp4 => FileKind::Mp4,
            Self::Webm => FileKind::Webm,
            Self::Gif => FileKind::Gif,
        }
    }

    /// Each names its encoder. An ffmpeg that lacks the usual one would pick a far worse one, in silence.
    fn flags(self) -> String {
        match self {
            Self::Mp4 => format!("{VIDEO} -c:v libx264 -crf 18 -movflags +faststart -f mp4"),
            Self::Webm => format!("{VIDEO} -c:v libvpx-vp9 -crf 26 -b:v 0 -f webm"),
            // One palette for the whole film would have every frame held in memory.
            Self::Gif => "-vf split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=bayer -f gif".into(),
        }
    }

    pub(super) fn encode(
        self,
        pictures: impl Iterator<Item = Result<RgbaImage>>,
        size: Size,
        fps: f64,
        path: &Path,
    ) -> Result<()> {
        let flags = format!(
            "-v error -y -f rawvideo -pix_fmt rgba -s {size} -framerate {fps} -i - {}",
            self.flags()
        );
        let mut log = tempfile::tempfile()?;
        let mut ffmpeg = Command::new("ffmpeg")
            .args(flags.split_whitespace())
            .arg(path)
            .stdin(Stdio::piped())
            .stderr(log.try_clone()?)
            .spawn()
            .context(
                "can't run ffmpeg, which a film needs. Install it, or give a folder for PNGs",
            )?;
        let mut pipe = ffmpeg.stdin.take().context("ffmpeg takes no input")?;
        let mut fed = Ok(true);
        for picture in pictures {
            fed = picture.map(|picture| pipe.write_all(&picture).is_ok());
            if !matches!(fed, Ok(true)) {
                break;
            }
        }
        if fed.is_err() {
            _ = ffmpeg.kill();
        }
        drop(pipe);
        let (status, mut said) = (ffmpeg.wait()?, vec![]);
        log.rewind()?;
        log.take(2000).read_to_end(&mut said)?;
        // Ctrl-C reaches ffmpeg too, which then ends the film early.
        interrupt::check()?;
        let said = String::from_utf8_lossy(&said);
        let advice = match said.contains("encoder") || said.contains("'crf'") {
            true => {
                "\nA .mp4 needs an ffmpeg with libx264, and a .webm one with libvpx-vp9. Try the other"
            }
            false => "",
        };
        ensure!(fed? && status.success(), "ffmpeg failed ({status}): {}{advice}", said.trim());
        Ok(())
    }
}
