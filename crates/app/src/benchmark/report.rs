//! The files that a result is written as, and `report`, which writes them from a saved one.

use std::path::{Path, PathBuf};

use anyhow::Result;
use image::RgbaImage;

use super::results::{self, Report, exports};
use crate::platform::console::{self, is_closed_pipe, print_stderr};
use crate::storage::output::{FileKind, Output, Outputs, png};

#[derive(Debug, clap::Args)]
#[group(skip)]
pub(crate) struct Args {
    /// A result of `bench --json` or `play --frame-log`
    #[arg(value_name = "RESULT.json")]
    result: PathBuf,
    #[command(flatten)]
    files: FileFlags,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let mut outputs = Outputs::new([args.result.clone()]);
    let files = args.files.claim(&mut outputs, None)?;
    files.save(&Report::read(&args.result)?, &RgbaImage::default(), &outputs, Ok(()))
}

#[derive(Clone, Debug, clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Files")]
pub(super) struct FileFlags {
    /// Save the full result, for `compare` and `report`. For any of these files, - means standard output
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Save a CSV file with one row per frame
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Save a page with plots and pictures
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Save the frames as MangoHud logs them
    #[arg(long, value_name = "FILE")]
    mangohud: Option<PathBuf>,
    /// Save a trace of the CPU's stages and the GPU's passes, for Perfetto or Chrome
    #[arg(long, value_name = "FILE")]
    perfetto: Option<PathBuf>,
    /// Save JSON for github-action-benchmark's customSmallerIsBetter
    #[arg(long, value_name = "FILE")]
    github: Option<PathBuf>,
    /// Save JSON for Bencher
    #[arg(long, value_name = "FILE")]
    bencher: Option<PathBuf>,
}

/// The files that have been asked for, and have passed the checks.
pub(super) struct Files(Vec<(Output, FileKind)>);

impl FileFlags {
    pub(super) fn claim(&self, outputs: &mut Outputs, shot: Option<&Path>) -> Result<Files> {
        Files::claim(
            outputs,
            [
                (self.json.as_deref(), FileKind::BenchJson),
                (self.csv.as_deref(), FileKind::BenchCsv),
                (self.html.as_deref(), FileKind::BenchHtml),
                (self.mangohud.as_deref(), FileKind::MangoHud),
                (self.perfetto.as_deref(), FileKind::Perfetto),
                (self.github.as_deref(), FileKind::GithubBenchmark),
                (self.bencher.as_deref(), FileKind::Bencher),
                (shot, FileKind::Png),
            ],
        )
    }
}

impl Files {
    pub(super) fn claim<'a>(
        outputs: &mut Outputs,
        wanted: impl IntoIterator<Item = (Option<&'a Path>, FileKind)>,
    ) -> Result<Self> {
        let claimed = wanted
            .into_iter()
            .filter_map(|(path, kind)| Some(outputs.claim(path?, kind).map(|file| (file, kind))));
        claimed.collect::<Result<_>>().map(Self)
    }

    /// Prints a report's tables, and saves its files. `outcome` is that of the work that made it.
    pub(super) fn save(
        &self,
        report: &Report,
        last_frame: &RgbaImage,
        outputs: &Outputs,
        outcome: Result<()>,
    ) -> Result<()> {
        let contents = |kind| {
            Ok(match kind {
                FileKind::BenchJson => report.json().into(),
                FileKind::BenchCsv => results::csv(report).into(),
                FileKind::BenchHtml => results::html(report).into(),
                FileKind::MangoHud => exports::mangohud(report).into(),
                FileKind::Perfetto => exports::perfetto(report).into(),
                FileKind::GithubBenchmark => exports::github(report).into(),
                FileKind::Bencher => exports::bencher(report).into(),
                _ => png(last_frame)?,
            })
        };
        self.write(outputs, &results::table(report), contents, report.header.interrupted, outcome)
    }

    /// Every output is attempted even if another fails, so that a full disk or a closed pipe loses only one.
    pub(super) fn write(
        &self,
        outputs: &Outputs,
        text: &str,
        contents: impl Fn(FileKind) -> Result<Vec<u8>>,
        is_partial: bool,
        outcome: Result<()>,
    ) -> Result<()> {
        let printed = outputs.console().write_all(text.as_bytes());
        let saved = self.0.iter().map(|(file, kind)| {
            // A partial result must not destroy a complete one.
            if is_partial && let Some(backup) = file.back_up()? {
                print_stderr(&format!(
                    "The earlier {} is kept as {}",
                    file.path().display(),
                    backup.display()
                ));
            }
            file.save(&contents(*kind)?)
        });
        let mut failures: Vec<_> =
            saved.chain([outcome, printed.map_err(Into::into)]).filter_map(Result::err).collect();
        failures.sort_by_key(is_closed_pipe);
        failures.iter().skip(1).filter(|error| !is_closed_pipe(error)).for_each(console::error);
        failures.into_iter().next().map_or(Ok(()), Err)
    }
}
