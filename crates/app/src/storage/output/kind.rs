//! The kinds of file that the program writes, recognised by their first bytes.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Every kind can be recognised from this many bytes.
const HEADER_BYTES: u64 = 4096;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FileKind {
    Png,
    Svg,
    Mp4,
    Webm,
    Gif,
    Recording,
    BenchJson,
    BenchCsv,
    BenchHtml,
    MangoHud,
    Perfetto,
    GithubBenchmark,
    Bencher,
    ComparisonJson,
    ComparisonHtml,
    ComparisonMarkdown,
}

impl FileKind {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Png => "a PNG",
            Self::Svg => "an SVG",
            Self::Mp4 => "an MP4 film",
            Self::Webm => "a WebM film",
            Self::Gif => "a GIF",
            Self::Recording => "a recording",
            Self::BenchJson => "a benchmark's JSON",
            Self::BenchCsv => "a benchmark's CSV",
            Self::BenchHtml => "a benchmark's page",
            Self::MangoHud => "a MangoHud log",
            Self::Perfetto => "a benchmark's trace",
            Self::GithubBenchmark => "a file for github-action-benchmark",
            Self::Bencher => "a file for Bencher",
            Self::ComparisonJson => "a comparison's JSON",
            Self::ComparisonHtml => "a comparison's page",
            Self::ComparisonMarkdown => "a comparison's Markdown",
        }
    }

    /// Whether a file is empty or of this kind.
    pub(super) fn may_replace(self, path: &Path) -> io::Result<bool> {
        let mut header = vec![];
        File::open(path)?.take(HEADER_BYTES).read_to_end(&mut header)?;
        let (text, ..) = encoding_rs::UTF_8.decode(&header);
        Ok(header.is_empty()
            || match self {
                Self::Png => header.starts_with(b"\x89PNG\r\n\x1A\n"),
                Self::Svg => text.contains("<svg"),
                Self::Mp4 => header.get(4..8) == Some(b"ftyp"),
                Self::Webm => header.starts_with(b"\x1A\x45\xDF\xA3"),
                Self::Gif => header.starts_with(b"GIF8"),
                Self::Recording => header.starts_with(b"SAFARIDE"),
                Self::BenchJson => text.starts_with('{') && text.contains("\"format_version\""),
                Self::BenchCsv => text.starts_with("scene,sprites,width,height,"),
                Self::BenchHtml => text.contains("<title>Safari Ride frame times</title>"),
                Self::MangoHud => text.starts_with("os,cpu,gpu,ram,kernel,driver,cpuscheduler"),
                Self::Perfetto => text.starts_with('[') && text.contains("\"Safari Ride\""),
                Self::GithubBenchmark => text.starts_with('[') && text.contains(" frame_ms\""),
                Self::Bencher => text.starts_with('{') && text.contains("\"frame-ms\""),
                Self::ComparisonJson => {
                    text.starts_with('{') && text.contains("\"comparison_version\"")
                }
                Self::ComparisonHtml => text.contains("<title>Safari Ride comparison</title>"),
                Self::ComparisonMarkdown => text.starts_with("### Safari Ride comparison"),
            })
    }
}
