//! A private virtual desktop for a test: Xvfb for the display, and xdotool for input.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use image::RgbImage;
use tempfile::TempDir;

use super::*;

/// A child process that is killed on drop.
pub(crate) struct ChildGuard(pub(crate) Child);

impl Drop for ChildGuard {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

impl ChildGuard {
    /// Waits until the process uses at most 10 ms of CPU time in half a second.
    #[track_caller]
    pub(crate) fn expect_idle(&self) {
        let ticks = || -> u64 {
            let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.0.id())).unwrap();
            stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
        };
        wait_until("it is idle", || {
            let before = ticks();
            std::thread::sleep(Duration::from_millis(500));
            ticks() <= before + 1
        });
    }
}

pub(crate) struct Desktop {
    _server: ChildGuard,
    display: String,
    pub(crate) folder: TempDir,
}

impl Desktop {
    pub(crate) fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -screen 0 800x600x24 -nolisten tcp -noreset -fbdir".split(' '));
        xvfb.arg(folder.path()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = xvfb.spawn().expect("Xvfb is needed; scripts/test installs it");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { _server: ChildGuard(server), display: format!(":{number}"), folder }
    }

    pub(crate) fn program(&self, args: &str) -> Command {
        let mut command = program(self.folder.path(), args);
        command.env("DISPLAY", &self.display);
        command
    }

    /// A command that runs another program on this desktop.
    pub(crate) fn command(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.env("DISPLAY", &self.display);
        command
    }

    /// Starts the program, gives its window the keyboard, and waits for its first picture.
    pub(crate) fn start(&self, command: &mut Command) -> ChildGuard {
        let running = ChildGuard(command.spawn().unwrap());
        wait_until("the window opens", || self.try_xdotool(&["windowfocus", "--sync"]));
        wait_until("it draws", || self.screen().get_pixel(5, 5).0 != [0; 3]);
        running
    }

    pub(crate) fn quit(&self, mut running: ChildGuard) {
        self.xdotool("key ctrl+q");
        wait_until("it quits", || running.0.try_wait().unwrap().is_some());
        assert!(running.0.wait().unwrap().success());
    }

    /// Runs an xdotool command on the program's window.
    pub(crate) fn xdotool(&self, words: &str) {
        assert!(self.try_xdotool(&words.split(' ').collect::<Vec<_>>()), "xdotool {words}");
    }

    fn try_xdotool(&self, words: &[&str]) -> bool {
        let mut xdotool = self.command("xdotool");
        // xdotool sends real input events (XTEST) only if no window is named.
        if !["key", "mouse", "click"].iter().any(|kind| words[0].starts_with(kind)) {
            xdotool.args(["search", "--onlyvisible", "--name", "^Safari Ride$"]);
        }
        xdotool.args(words).output().unwrap().status.success()
    }

    /// Xvfb keeps its screen in an XWD file, which ends with the pixels.
    pub(crate) fn screen(&self) -> RgbImage {
        let xwd = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels = xwd[xwd.len() - 800 * 600 * 4..].chunks(4);
        RgbImage::from_vec(800, 600, pixels.flat_map(|bgr| [bgr[2], bgr[1], bgr[0]]).collect())
            .unwrap()
    }

    /// What `shot` draws with these arguments.
    pub(crate) fn shot(&self, args: &str) -> RgbImage {
        stdout_of(&mut program(self.folder.path(), &format!("shot --out expected.png {args}")));
        image::open(self.folder.path().join("expected.png")).unwrap().into_rgb8()
    }
}

/// Polls `condition` until it holds, and fails after a minute.
#[track_caller]
pub(crate) fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(60), "timed out waiting until {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// Counts the pixels in `rows` where `expected` clearly differs from the top left of `screen`.
pub(crate) fn count_differing(
    screen: &RgbImage,
    expected: &RgbImage,
    rows: std::ops::Range<u32>,
) -> usize {
    let differs = |&(x, y, pixel): &(u32, u32, &image::Rgb<u8>)| {
        rows.contains(&y) && (0..3).any(|n| pixel[n].abs_diff(screen.get_pixel(x, y)[n]) > 24)
    };
    expected.enumerate_pixels().filter(differs).count()
}

/// Waits until the window shows this step. Only a band that is clear of the HUD is compared.
#[track_caller]
pub(crate) fn expect_step(desktop: &Desktop, step: u32, size: &str) -> RgbImage {
    let expected = desktop.shot(&format!("--step {step} --size {size}"));
    let rows = expected.height() * 28 / 100..expected.height() / 2;
    wait_until(&format!("step {step} shows"), || {
        count_differing(&desktop.screen(), &expected, rows.clone()) < 20
    });
    expected
}
