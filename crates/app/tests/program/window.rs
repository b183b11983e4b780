use image::RgbImage;

use super::desktop::{Desktop, Running, eventually};
use super::*;

/// The pixels of `expected` that the top left of `screen` plainly differs on, in these rows.
fn differing(screen: &RgbImage, expected: &RgbImage, rows: std::ops::Range<u32>) -> usize {
    let differs = |&(x, y, pixel): &(u32, u32, &image::Rgb<u8>)| {
        rows.contains(&y) && (0..3).any(|n| pixel[n].abs_diff(screen.get_pixel(x, y)[n]) > 24)
    };
    expected.enumerate_pixels().filter(differs).count()
}

/// Waits until the window shows this step, above where the keys are written.
#[track_caller]
fn expect_step(desktop: &Desktop, step: u32, size: &str) -> RgbImage {
    let expected = desktop.shot(&format!("--step {step} --size {size}"));
    let rows = 0..expected.height() * 9 / 20;
    eventually(&format!("step {step} shows"), || {
        differing(&desktop.screen(), &expected, rows.clone()) < 20
    });
    expected
}

/// Starts the program, pauses it, and winds it back to step 0.
fn paused_at_the_start(desktop: &Desktop, command: &mut Command) -> Running {
    let running = desktop.launch(command);
    eventually("it draws", || desktop.screen().get_pixel(5, 5).0 != [0; 3]);
    desktop.xdotool("key space");
    desktop.xdotool("keydown Left");
    expect_step(desktop, 0, "760x600");
    desktop.xdotool("keyup Left");
    running
}

fn quit(desktop: &Desktop, mut running: Running) {
    desktop.xdotool("key ctrl+q");
    eventually("it quits", || running.0.try_wait().unwrap().is_some());
    assert!(running.0.wait().unwrap().success());
}

#[test]
fn the_keys_drive_a_real_window_on_vulkan_and_on_gl() {
    for backend in ["vulkan", "gl"] {
        let desktop = Desktop::new();
        let running = paused_at_the_start(
            &desktop,
            desktop.program("--size 760x600").env("WGPU_BACKEND", backend),
        );
        desktop.xdotool("key j");
        expect_step(&desktop, 317, "760x600");
        desktop.xdotool("key F11");
        quit(&desktop, running);
    }
}

#[test]
fn quick_resizes_leave_a_whole_picture() {
    let desktop = Desktop::new();
    let running = paused_at_the_start(&desktop, &mut desktop.program("play --size 760x600"));
    for size in ["1 1", "790 30", "33 590", "2 2", "500 500"].repeat(4) {
        desktop.xdotool(&format!("windowsize {size}"));
    }
    desktop.xdotool("windowunmap %1 windowmap %1 windowsize %1 640 600");
    expect_step(&desktop, 0, "640x600");
    desktop.xdotool("windowfocus --sync");
    quit(&desktop, running);
}

#[test]
fn at_200_percent_the_picture_keeps_its_pixels_and_the_writing_doubles() {
    let [normal, doubled] = ["1", "2"].map(|scale| {
        let desktop = Desktop::new();
        let mut command = desktop.program("play --size 760x600");
        let _running = paused_at_the_start(&desktop, command.env("WINIT_X11_SCALE_FACTOR", scale));
        let gold = |pixel: &&image::Rgb<u8>| pixel[0] > 200 && pixel[1] > 160 && pixel[2] < 90;
        desktop.screen().pixels().filter(gold).count()
    });
    assert!(normal > 50 && doubled > 3 * normal, "{normal} and {doubled} pixels of writing");
}

#[test]
fn a_window_past_the_gpus_limit_is_a_plain_error() {
    assert!(
        refusal(&mut Desktop::new().program("play --size 70000x400"))
            .contains("each side is from 1 to")
    );
}

#[test]
fn f3_shows_and_hides_the_meter() {
    let desktop = Desktop::new();
    let _running = paused_at_the_start(&desktop, &mut desktop.program("play --size 760x600"));
    let bare = desktop.screen();
    desktop.xdotool("key F3");
    eventually("the meter shows", || differing(&desktop.screen(), &bare, 0..200) > 10_000);
    desktop.xdotool("key F3");
    expect_step(&desktop, 0, "760x600");
}

#[test]
fn the_benchmark_runs_in_a_window_and_names_its_present_mode() {
    let desktop = Desktop::new();
    let args = "bench --window --scene ride --size 320x200 --frames 5 --runs 1 --json a.json";
    assert!(printed(&mut desktop.program(args)).contains("in a window"));
    let result = super::bench::json(&desktop.folder.path().join("a.json"));
    assert!(
        result["workload"]["target"] == "window" && result["method"]["present_mode"].is_string()
    );
    assert_eq!(result["workload"]["width"], 320);
}

#[test]
fn m_shows_a_map_that_rewinding_veils_again() {
    let desktop = Desktop::new();
    let _running = paused_at_the_start(&desktop, &mut desktop.program("play --size 760x600"));
    let veiled = || desktop.screen().pixels().filter(|pixel| pixel.0 == [0x3A, 0x2F, 0x3F]).count();
    desktop.xdotool("key m");
    eventually("the map shows", || veiled() > 50_000);
    let at_first = veiled();
    desktop.xdotool("key j");
    eventually("the veil lifts", || veiled() < at_first - 5000);
    desktop.xdotool("key r");
    desktop.xdotool("key space");
    desktop.xdotool("keydown Left");
    eventually("the veil is back", || veiled().abs_diff(at_first) < 100);
}
