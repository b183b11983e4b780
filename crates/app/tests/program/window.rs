use super::desktop::{ChildGuard, Desktop, count_differing, expect_step, wait_until};
use super::*;

/// Starts the program, pauses it, and rewinds to step 0.
fn paused_at_the_start(desktop: &Desktop, command: &mut Command) -> ChildGuard {
    let running = desktop.start(command.arg("--tour"));
    desktop.xdotool("key space");
    desktop.xdotool("keydown Left");
    expect_step(desktop, 0, "760x600");
    desktop.xdotool("keyup Left");
    running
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
        desktop.quit(running);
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
    desktop.quit(running);
}

#[test]
fn at_200_percent_the_picture_keeps_its_pixels_and_the_hud_doubles() {
    let [normal, doubled] = ["1", "2"].map(|scale| {
        let desktop = Desktop::new();
        let mut command = desktop.program("play --size 760x600");
        let _running = paused_at_the_start(&desktop, command.env("WINIT_X11_SCALE_FACTOR", scale));
        let (screen, bare) = (desktop.screen(), desktop.shot("--size 760x600"));
        let has_hud = |&y: &u32| count_differing(&screen, &bare, y..y + 1) > 20;
        (0..600).find(has_hud).unwrap()
    });
    assert_eq!([normal, doubled], [16, 32], "the gauges begin 16 points from the upper edge");
}

#[test]
fn a_window_past_the_gpus_limit_is_a_plain_error() {
    assert!(
        error_of(&mut Desktop::new().program("play --size 70000x400"))
            .contains("each side is from 1 to")
    );
}

#[test]
fn f3_shows_and_hides_the_frame_graph() {
    let desktop = Desktop::new();
    let _running = paused_at_the_start(&desktop, &mut desktop.program("play --size 760x600"));
    let bare = desktop.screen();
    desktop.xdotool("key F3");
    wait_until("the frame graph shows", || {
        count_differing(&desktop.screen(), &bare, 0..200) > 10_000
    });
    desktop.xdotool("key F3");
    expect_step(&desktop, 0, "760x600");
}

#[test]
fn f1_lists_the_controls_over_a_menu_and_goes_back_to_it() {
    let desktop = Desktop::new();
    let running = paused_at_the_start(&desktop, &mut desktop.program("play --size 760x600"));
    let after = |key: &str| {
        let before = desktop.screen();
        desktop.xdotool(&format!("key {key}"));
        wait_until("the page changes", || {
            count_differing(&desktop.screen(), &before, 0..600) > 10_000
        });
        running.expect_idle();
        desktop.screen()
    };
    let [menu, controls, back] = ["Escape", "F1", "F1"].map(after);
    assert!(count_differing(&controls, &menu, 0..600) > 10_000);
    assert!(count_differing(&back, &menu, 0..600) < 20);
}

#[test]
fn the_benchmark_runs_in_a_window_and_names_its_present_mode() {
    let desktop = Desktop::new();
    let args = "bench --window --scene ride --size 320x200 --frames 5 --runs 1 --json a.json";
    assert!(stdout_of(&mut desktop.program(args)).contains("in a window"));
    let result = super::bench::json(&desktop.folder.path().join("a.json"));
    assert!(
        result["workload"]["target"] == "window" && result["method"]["present_mode"].is_string()
    );
    assert_eq!(result["workload"]["width"], 320);
}

#[test]
fn m_shows_a_map_whose_fog_returns_on_rewinding() {
    let desktop = Desktop::new();
    let running = paused_at_the_start(&desktop, &mut desktop.program("play --size 760x600"));
    let fogged = || desktop.screen().pixels().filter(|pixel| pixel.0 == [0x3A, 0x2F, 0x3F]).count();
    desktop.xdotool("key m");
    wait_until("the map shows", || fogged() > 50_000);
    running.expect_idle();
    let at_first = fogged();
    for _ in 0..2 {
        desktop.xdotool("key j");
        running.expect_idle();
    }
    wait_until("the fog lifts", || fogged() < at_first - 5000);
    desktop.xdotool("key space keydown Left");
    wait_until("the fog is back", || fogged().abs_diff(at_first) < 100);
}

#[test]
fn play_logs_its_frames_for_a_report() {
    let desktop = Desktop::new();
    let running =
        desktop.start(&mut desktop.program("play --tour --size 320x200 --frame-log a.json"));
    let start = desktop.screen();
    wait_until("it has moved", || count_differing(&desktop.screen(), &start, 0..200) > 8000);
    desktop.quit(running);
    assert!(stdout_of(&mut desktop.program("report a.json")).contains("live low 320x200"));
}
