//! Sightings, photographs, times and recordings, under real key presses.

use std::fs;

use super::desktop::{Desktop, count_differing, wait_until};
use super::riding::{press, shows_menu};
use super::*;

#[test]
fn a_sighting_and_a_photograph_are_in_the_guide_at_once() {
    let desktop = Desktop::new();
    let home = desktop.folder.path().join("home");
    let guide =
        || fs::read_to_string(home.join(".local/share/safari-ride/guide.json")).unwrap_or_default();
    // The tour is then staring at a pig, and goes on doing so for several seconds.
    let running = desktop
        .start(&mut desktop.program("play --tour --step 1000 --size 760x600 --record a.ride"));
    press(&desktop, "c sleep 0.5 key f");
    wait_until("the photograph is in the guide", || guide().contains("Safari Ride/pig-"));
    press(&desktop, "g");
    wait_until("the guide opens", || shows_menu(&desktop));
    desktop.quit(running);

    // The photograph must match a shot of the recording's step, with no HUD.
    let photograph = image::open(
        home.join("Pictures/Safari Ride").read_dir().unwrap().next().unwrap().unwrap().path(),
    )
    .unwrap()
    .into_rgb8();
    let recording =
        safari_sim::Recording::from_bytes(&fs::read(desktop.folder.path().join("a.ride")).unwrap())
            .unwrap();
    let mut ride = safari_sim::Ride::new(recording.route().clone());
    while !ride.rider().eyes.shutter {
        ride.step(recording.controls(&ride).unwrap());
    }
    let expected =
        desktop.shot(&format!("--recording a.ride --step {} --size 1920x1200", ride.clock()));
    assert!(count_differing(&photograph, &expected, 0..1200) < 1920 * 1200 / 20);
    assert!(guide().contains(&format!("\"score\": {}", ride.photograph().unwrap().score())));
}

#[test]
fn a_finished_ride_sets_a_time_and_comes_back_as_a_ghost() {
    let desktop = Desktop::new();
    let here = desktop.folder.path();
    fs::write(here.join("short.toml"), "[[segment]]\nlength = 120").unwrap();
    let running = desktop.start(
        &mut desktop.program("play --ride --size 760x600 --route short.toml --record a.ride"),
    );
    desktop.xdotool("keydown w");
    wait_until("the finish shows", || shows_menu(&desktop));
    desktop.xdotool("keyup w");
    desktop.quit(running);
    let best = here
        .join("home/.local/share/safari-ride/times")
        .read_dir()
        .unwrap()
        .map(|file| file.unwrap().path());
    let best: Vec<_> = best
        .filter(|path| path.extension().is_some())
        .map(|path| fs::read(path).unwrap())
        .collect();
    assert_eq!(best, [fs::read(here.join("a.ride")).unwrap()]);
    assert!(
        stdout_of(&mut program(here, "trace --recording a.ride"))
            .lines()
            .last()
            .unwrap()
            .contains(",1,120,")
    );

    // The ghost waits at the finish, as a pale figure at the end of the road.
    let pale = || {
        let screen = desktop.screen();
        (300..340)
            .flat_map(|y| (365..395).map(move |x| (x, y)))
            .filter(|&(x, y)| screen.get_pixel(x, y)[2] > 130)
            .count()
    };
    let _running = desktop.start(&mut desktop.program("play --ride --size 760x600 --ghost a.ride"));
    desktop.xdotool("keydown s");
    press(&desktop, "r sleep 1 key r");
    wait_until("the ghost draws ahead", || pale() > 300);
}

#[test]
fn a_signal_saves_the_ride_and_last_weeks_is_kept_beside_it() {
    let (desktop, earlier) = (Desktop::new(), include_bytes!("../samples/recording-1.ride"));
    let here = desktop.folder.path();
    fs::write(here.join("mine.ride"), earlier).unwrap();
    let mut command = desktop.program("play --ride --size 760x600 --record mine.ride");
    let mut running = desktop.start(command.stderr(fs::File::create(here.join("log")).unwrap()));
    let start = desktop.screen();
    wait_until("it has moved", || count_differing(&desktop.screen(), &start, 0..600) > 20_000);
    press(&desktop, "r");
    wait_until("it asks before starting over", || shows_menu(&desktop));
    running.expect_idle();
    super::outputs::signal(&running.0, "INT");
    wait_until("it ends", || running.0.try_wait().unwrap().is_some());
    assert_eq!(fs::read(here.join("mine-1.ride")).unwrap(), earlier);
    assert!(fs::read(here.join("mine.ride")).unwrap() != earlier);
    assert!(stdout_of(&mut program(here, "trace --recording mine.ride")).lines().count() > 3);
    assert!(fs::read_to_string(here.join("log")).unwrap().contains("kept as"));
}
