use safari_sim::Route;

use std::fs;

use tempfile::tempdir;

use super::*;

#[test]
fn a_printed_route_rides_and_looks_exactly_as_its_source() {
    let folder = tempdir().unwrap();
    let run = |args: &str| stdout_of(&mut program(folder.path(), args));
    for source in ["", "--seed 18446744073709551615"] {
        fs::write(folder.path().join("a.toml"), run(&format!("route {source}"))).unwrap();
        assert!(run("route --check a.toml").starts_with("a.toml is a good route"));
        assert!(run(&format!("trace {source}")) == run("trace --route a.toml"));
        run(&format!("shot {source} --step 300 --size 160x100 --out a.png"));
        run("shot --route a.toml --step 300 --size 160x100 --out b.png");
        assert!(
            fs::read(folder.path().join("a.png")).unwrap()
                == fs::read(folder.path().join("b.png")).unwrap()
        );
    }
}

#[test]
fn a_map_shows_the_road_on_its_land_and_its_relief() {
    let folder = tempdir().unwrap();
    let flat = Route::generate(2).with_relief(0.0).to_toml();
    fs::write(folder.path().join("flat.toml"), flat).unwrap();
    let [hilly, flat] = ["--seed 2", "--route flat.toml"].map(|road| {
        assert_eq!(
            stdout_of(&mut program(folder.path(), &format!("route {road} --map a.png"))),
            ""
        );
        image::open(folder.path().join("a.png")).unwrap().into_rgb8()
    });
    let count = |colour: [u8; 3]| flat.pixels().filter(|pixel| pixel.0 == colour).count();
    let [road, wood, water] =
        [[0xF3, 0xE9, 0xD2], [0x1C, 0x5A, 0x32], [0x4F, 0xA6, 0xCC]].map(count);
    // Hillsides are shaded, so few of their woods have just the plain colour.
    assert!(hilly.pixels().filter(|pixel| pixel.0 == [0x1C, 0x5A, 0x32]).count() < wood / 10);
    assert!(road > 1000 && wood > 100_000 && water > 1000);
}

#[test]
fn the_benchmark_records_its_road_and_quality_and_compare_tells_them_apart() {
    let folder = tempdir().unwrap();
    let ride = "bench --scene ride --size 96x60 --frames 2 --runs 1 --warmup 0";
    stdout_of(&mut program(folder.path(), &format!("{ride} --json a.json")));
    stdout_of(&mut program(folder.path(), &format!("{ride} --seed 7 --quality LOW --json b.json")));
    let [a, b] = ["a.json", "b.json"]
        .map(|name| super::bench::json(&folder.path().join(name))["workload"].clone());
    assert_eq!(
        [&a["route"], &a["quality"], &b["route"], &b["quality"]],
        ["classic", "high", "seed 7", "low"]
    );
    assert!(error_of(&mut program(folder.path(), "compare a.json b.json")).contains("route"));
}

#[test]
fn a_bad_road_is_refused_with_its_cause() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("dog.toml"), "[[segment]]\nlength = 300\nencounter = 'dog'")
        .unwrap();
    fs::write(folder.path().join("latin.toml"), b"name = '\xE9'").unwrap();
    fs::write(folder.path().join("huge.toml"), "é".repeat(3 << 20)).unwrap();
    for (args, cause) in [
        ("trace --route dog.toml", "can't read dog.toml as a route: line 3"),
        ("play --route dog.toml", "line 3"),
        ("route --check latin.toml", "UTF-8"),
        ("route --check huge.toml", "limit of 4 MB"),
        ("route --check missing.toml", "can't read missing.toml"),
        ("trace --route dog.toml --seed 1", "cannot be used with"),
        ("trace --seed -1", "--seed"),
        ("trace --seed 18446744073709551616", "--seed"),
        ("bench --scene forest --seed 1", "only the ride"),
    ] {
        let message = error_of(&mut program(folder.path(), args));
        assert!(message.contains(cause), "{args}: {message}");
    }
}

#[test]
fn every_command_that_takes_a_road_takes_a_time_and_a_weather() {
    let folder = tempdir().unwrap();
    let run = |args: &str| stdout_of(&mut program(folder.path(), args));
    let sky = "--time 5:30 --weather Storm";
    assert!(run(&format!("trace {sky}")) == run("trace"));
    fs::write(folder.path().join("a.toml"), run(&format!("route {sky}"))).unwrap();
    let [flags, file, plain] = [sky, "--route a.toml", ""].map(|road| {
        run(&format!("shot {road} --size 160x100 --out a.png"));
        fs::read(folder.path().join("a.png")).unwrap()
    });
    assert!(flags == file && flags != plain);
    for command in ["play", "shot --out a.png", "trace", "export --out a", "route", "bench"] {
        for (bad, good) in [("--time 25:00", "06:30"), ("--weather snow", "cloudy")] {
            let message = error_of(&mut program(folder.path(), &format!("{command} {bad}")));
            assert!(message.contains(good), "{message}");
        }
    }
}
