//! The game under real key presses and clicks.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use safari_ride::{MenuRow, find_menu_row};

use super::desktop::{ChildGuard, Desktop, count_differing, expect_step, wait_until};

fn settings_file(desktop: &Desktop) -> PathBuf {
    let folder = desktop.folder.path().join("home/.config/safari-ride");
    fs::create_dir_all(&folder).unwrap();
    folder.join("settings.toml")
}

#[track_caller]
fn expect_setting(desktop: &Desktop, line: &str) {
    wait_until(line, || {
        fs::read_to_string(settings_file(desktop)).is_ok_and(|text| text.contains(line))
    });
}

fn count(desktop: &Desktop, colour: [u8; 3], rows: std::ops::Range<u32>) -> usize {
    let matches = |pixel: &image::Rgb<u8>| (0..3).all(|n| pixel[n].abs_diff(colour[n]) < 3);
    desktop
        .screen()
        .enumerate_pixels()
        .filter(|(_, y, pixel)| rows.contains(y) && matches(pixel))
        .count()
}

/// Whether a highlighted menu row is on the screen.
pub(crate) fn shows_menu(desktop: &Desktop) -> bool {
    count(desktop, [0xEB, 0xC0, 0x3C], 0..600) > 8000
}

fn shows_brake_warning(desktop: &Desktop) -> bool {
    count(desktop, [0xD9, 0x60, 0x3A], 60..130) > 3000
}

pub(crate) fn press(desktop: &Desktop, keys: &str) {
    desktop.xdotool(&format!("key --delay 60 {keys}"));
}

fn row(page: &str, label: &str) -> MenuRow {
    find_menu_row(page, label, [760.0, 600.0])
        .unwrap_or_else(|| panic!("{page} has no row {label}"))
}

/// Goes down a menu with the keyboard, from the row that is chosen to another.
fn go_down(desktop: &Desktop, page: &str, from: Option<&str>, to: &str) {
    let first = from.map_or(0, |label| row(page, label).index);
    (first..row(page, to).index).for_each(|_| press(desktop, "Down"));
}

fn point_at(desktop: &Desktop, [x, y]: [f32; 2]) {
    desktop.xdotool(&format!("mousemove {x:.0} {y:.0} sleep 0.3"));
}

/// Starts the game in the saddle, paused on step 0.
fn start_paused_in_saddle(desktop: &Desktop) -> ChildGuard {
    let running = desktop.start(&mut desktop.program("play --ride --size 760x600"));
    press(desktop, "space");
    rewind(desktop);
    running
}

#[track_caller]
fn rewind(desktop: &Desktop) {
    desktop.xdotool("keydown BackSpace");
    expect_step(desktop, 0, "760x600");
    desktop.xdotool("keyup BackSpace");
}

#[test]
fn a_quick_click_opens_the_menu_and_chooses_nothing() {
    let desktop = Desktop::new();
    let running = start_paused_in_saddle(&desktop);
    running.expect_idle();
    // The pointer is where "Resume" will be, which would shut the menu again.
    point_at(&desktop, row("Paused", "Resume").label);
    running.expect_idle();
    let signal = |name: &str| {
        let kill = format!("kill {name} {}", running.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    };
    // The press and the release both arrive between two frames.
    signal("-STOP");
    desktop.xdotool("click 1");
    signal("-CONT");
    wait_until("the menu opens", || shows_menu(&desktop));
    running.expect_idle();
    assert!(shows_menu(&desktop));
}

#[test]
fn a_rider_opens_the_throttle_is_told_to_brake_does_so_and_rewinds() {
    let desktop = Desktop::new();
    let running = start_paused_in_saddle(&desktop);
    desktop.xdotool("keydown w");
    press(&desktop, "space");
    wait_until("the corner is near", || shows_brake_warning(&desktop));
    desktop.xdotool("keyup w keydown s");
    wait_until("the bike is slow enough", || !shows_brake_warning(&desktop));
    desktop.xdotool("keyup s");
    press(&desktop, "space");
    running.expect_idle();
    rewind(&desktop);
    desktop.quit(running);
}

#[test]
fn the_keys_go_by_their_place_on_a_french_keyboard() {
    let desktop = Desktop::new();
    super::stdout_of(desktop.command("setxkbmap").arg("fr"));
    let _running = start_paused_in_saddle(&desktop);
    // A French keyboard has Z where a US one has W.
    desktop.xdotool("keydown z");
    press(&desktop, "space");
    wait_until("the corner is near", || shows_brake_warning(&desktop));
}

#[test]
fn a_lean_rolls_the_picture_and_the_right_button_turns_the_head() {
    let desktop = Desktop::new();
    let _running = start_paused_in_saddle(&desktop);
    desktop.xdotool("keydown s");
    press(&desktop, "space");
    let changed =
        |from: &image::RgbImage| count_differing(&desktop.screen(), from, 200..290) > 15_000;
    let ahead = desktop.screen();
    desktop.xdotool("mousemove 300 300 mousedown 3 sleep 0.2 mousemove 600 300");
    wait_until("the head turns", || changed(&ahead));
    desktop.xdotool("mouseup 3");
    press(&desktop, "r sleep 1 key r");
    wait_until("it is ahead again", || !changed(&ahead));
    desktop.xdotool("keydown d");
    wait_until("the bike turns", || changed(&ahead));
}

#[test]
fn the_keyboard_and_the_mouse_each_change_the_settings_which_are_kept() {
    let desktop = Desktop::new();
    let running = desktop.start(&mut desktop.program("play --size 760x600 --volume 10"));
    wait_until("the title shows", || shows_menu(&desktop));
    go_down(&desktop, "Safari Ride", None, "Settings");
    press(&desktop, "Return");
    let mut selected = None;
    for (label, key) in [("Vsync", "Right"), ("Frame cap", "Right"), ("Render scale", "Left")] {
        go_down(&desktop, "Settings", selected.replace(label), label);
        press(&desktop, key);
    }
    expect_setting(&desktop, "vsync = false\nframe_cap = 30\nrender_scale = 85\nvolume = 70");
    point_at(&desktop, row("Settings", "Units").increase);
    desktop.xdotool("click 1");
    expect_setting(&desktop, "units = \"imperial\"");
    point_at(&desktop, row("Settings", "Keys").label);
    desktop.xdotool("click 1 sleep 1");
    go_down(&desktop, "Keys", None, "Throttle");
    press(&desktop, "Return i");
    expect_setting(&desktop, "throttle = [\"I\", \"Up\"]");
    desktop.quit(running);

    let running = desktop.start(&mut desktop.program("play --ride --size 760x600"));
    desktop.xdotool("keydown i");
    wait_until("the new key is the throttle", || shows_brake_warning(&desktop));
    desktop.xdotool("keyup i");
    desktop.quit(running);
}

#[test]
fn damaged_settings_and_no_sound_device_are_a_warning_each() {
    let desktop = Desktop::new();
    fs::write(settings_file(&desktop), "volume = loud").unwrap();
    let log = desktop.folder.path().join("log");
    let running = desktop
        .start(desktop.program("play --size 760x600").stderr(fs::File::create(&log).unwrap()));
    press(&desktop, "F11");
    desktop.quit(running);
    let log = fs::read_to_string(log).unwrap();
    let lines: Vec<_> = log.lines().filter(|line| !line.contains("gamepads")).collect();
    assert!(
        lines.len() == 2 && lines[0].contains("silent") && lines[1].contains("settings.toml"),
        "{log}"
    );
    assert_eq!(fs::read_to_string(settings_file(&desktop)).unwrap(), "volume = loud");
}

#[test]
fn the_finish_has_a_screen_and_a_menu_or_a_covered_window_is_idle() {
    let desktop = Desktop::new();
    fs::write(desktop.folder.path().join("short.toml"), "[[segment]]\nlength = 60").unwrap();
    let running =
        desktop.start(&mut desktop.program("play --ride --size 760x600 --route short.toml"));
    desktop.xdotool("keydown Up");
    wait_until("the finish shows", || shows_menu(&desktop));
    desktop.xdotool("keyup Up");
    running.expect_idle();
    press(&desktop, "Return Tab");
    wait_until("the ride begins again", || !shows_menu(&desktop));
    press(&desktop, "Escape");
    wait_until("it pauses", || shows_menu(&desktop));
    press(&desktop, "Escape");
    wait_until("the tour goes on", || !shows_menu(&desktop));
    let _cover = ChildGuard(desktop.program("play --size 800x600").spawn().unwrap());
    running.expect_idle();
}
