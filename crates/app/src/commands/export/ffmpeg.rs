//! Encodes a film by piping frames to the system's ffmpeg.

use std::ffi::OsStr;
use std::io::{Read, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use image::RgbaImage;

use crate::audio::Soundtrack;
use crate::platform::{Size, interrupt};
use crate::storage::output::FileKind;

/// Video players need even dimensions and colour-space tags. Newer versions of ffmpeg take the tags
/// from the frames, where `setparams` sets them.
const VIDEO_FILTER: &str = "-vf scale=ceil(iw/2)*2:ceil(ih/2)*2:out_color_matrix=bt709,format=yuv420p,\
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

    /// The output flags. Each names its encoder, or an ffmpeg that lacks it would silently pick a
    /// much worse one.
    fn flags(self) -> String {
        match self {
            Self::Mp4 => format!("{VIDEO_FILTER} -c:v libx264 -crf 18 -c:a aac -b:a 160k -movflags +faststart -f mp4"),
            Self::Webm => format!("{VIDEO_FILTER} -c:v libvpx-vp9 -crf 26 -b:v 0 -c:a libopus -f webm"),
            // A palette per frame, as a global one would keep every frame in memory.
            Self::Gif => "-vf split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=bayer -f gif".into(),
        }
    }

    pub(super) fn encode(
        self,
        pictures: impl Iterator<Item = Result<RgbaImage>>,
        size: Size,
        fps: f64,
        sound: Option<&Path>,
        path: &Path,
    ) -> Result<()> {
        let flags =
            format!("-v error -y -f rawvideo -pix_fmt rgba -s {size} -framerate {fps} -i -");
        let sound_flags = format!("-f f32le -ar {} -ac 2 -i", Soundtrack::RATE);
        let sound = sound
            .into_iter()
            .flat_map(|sound| sound_flags.split(' ').map(OsStr::new).chain([sound.as_os_str()]));
        let mut log = tempfile::tempfile()?;
        let mut ffmpeg = Command::new("ffmpeg")
            .args(flags.split_whitespace())
            .args(sound)
            .args(self.flags().split_whitespace())
            .arg(path)
            .stdin(Stdio::piped())
            .stderr(log.try_clone()?)
            .spawn()
            .context(
                "can't run ffmpeg, which a film needs. Install it, or give a folder for PNGs",
            )?;
        let pipe = ffmpeg.stdin.as_mut().context("ffmpeg takes no input")?;
        let mut piped = Ok(true);
        for picture in pictures {
            piped = picture.map(|picture| pipe.write_all(&picture).is_ok());
            if !matches!(piped, Ok(true)) {
                break;
            }
        }
        if piped.is_err() {
            _ = ffmpeg.kill();
        }
        // Waiting closes the pipe.
        let (status, mut stderr_text) = (ffmpeg.wait()?, vec![]);
        log.rewind()?;
        log.take(2000).read_to_end(&mut stderr_text)?;
        // Ctrl-C reaches ffmpeg too, which then ends the film early.
        interrupt::check()?;
        let stderr_text = String::from_utf8_lossy(&stderr_text);
        let advice = match stderr_text.contains("encoder") || stderr_text.contains("'crf'") {
            true => {
                "\nA .mp4 needs an ffmpeg with libx264, and a .webm one with libvpx-vp9 and libopus. Try the other"
            }
            false => "",
        };
        ensure!(
            piped? && status.success(),
            "ffmpeg failed ({status}): {}{advice}",
            stderr_text.trim()
        );
        Ok(())
    }
}
