//! Species: where ours live and what they do, how they answer the rider, and one of the user's.

use std::collections::{BTreeMap, BTreeSet};

use safari_sim::glam::DVec2;
use safari_sim::{
    Bearing, Behaviour, Controls, Facing, Frame, History, Home, Hours, Kind, Landscape, Obstacle,
    Quality, Recording, Ride, Route, Segment, Species, TimeOfDay, Variant, View,
};

const HARE: &str = "title = 'Brown hare'\nheight = 1.2\ngroup = [3, 4]\nabundance = 10\nlikes_melons = true\nshyness = 7\n";

fn hare() -> Species {
    Species::new("hare", &["run-2", "stand", "run-1", "graze", "alert"]).with_toml(HARE).unwrap()
}

fn plain_with(species: Species) -> Route {
    Route::new(vec![Segment::new(400.0, None)])
        .unwrap()
        .with_relief(0.0)
        .with_species(species)
        .unwrap()
}

fn level_journey(landscape: Landscape, seed: u64, hour: u8) -> Route {
    let route = Route::from_toml("journey = true\nrelief = 0\n[[segment]]\nlength = 1500").unwrap();
    route.with_land(landscape, seed).with_time(TimeOfDay::new(hour, 0))
}

/// Each one's place and pose.
fn all_of(ride: &Ride, kind: Kind) -> Vec<(DVec2, u8)> {
    let looks = ride.world().look.iter().filter(|(_, look)| look.kind == kind);
    looks
        .map(|(entity, look)| (ride.world().place.get(entity).unwrap().truncate(), look.pose))
        .collect()
}

/// Rides at a steady speed to a route distance, and gives whether any of a species ran.
fn pass(ride: &mut Ride, species: &Species, speed: f64, to: f64) -> bool {
    let mut has_run = false;
    while ride.distance() < to {
        ride.step(Controls::new(
            0.0,
            (speed - ride.rider().bike.speed).min(0.004_f64.max(speed - 1.0)),
        ));
        has_run |= is_running(ride, species);
    }
    has_run
}

fn is_running(ride: &Ride, species: &Species) -> bool {
    let is_fast = |entity| ride.world().velocity.get(entity).is_some_and(|it| it.length() > 0.1);
    ride.world().look.iter().any(|(entity, look)| look.kind == species.kind() && is_fast(entity))
}

#[test]
fn every_species_lives_where_and_when_it_should_and_every_moment_can_be_photographed() {
    let (mut met, mut known, mut photographed) =
        (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for (seed, landscape) in (0..60).zip(
        [Landscape::Highland, Landscape::Savanna, Landscape::Savanna, Landscape::Wetland]
            .repeat(15),
    ) {
        let is_night = seed % 5 == 0;
        let mut ride = Ride::new(level_journey(landscape, seed, if is_night { 21 } else { 8 }));
        while !ride.is_finished() {
            ride.step(ride.autopilot());
            if !ride.clock().0.is_multiple_of(10) {
                continue;
            }
            photographed.extend(
                ride.photograph().filter(|it| it.score() >= 15).map(|it| it.subject.behaviour),
            );
            for (_, look) in ride.world().look.iter() {
                let Some(species) = ride.route().species_of(look.kind) else { continue };
                let is_off_duty = species.hours == if is_night { Hours::Day } else { Hours::Night };
                let is_asleep = species.poses()[usize::from(look.pose)] == "lie";
                assert!(
                    species.landscapes.contains(&landscape),
                    "{} in {landscape:?}",
                    species.name()
                );
                // A sleeper may be startled later, and finches are in the roadside trees at any hour.
                let is_new = known.insert((seed, look.id)) && look.kind != Kind::FINCH;
                assert!(!(is_new && is_off_duty) || is_asleep, "{} {seed}", species.name());
                met.insert(look.kind);
            }
        }
    }
    let missing: Vec<_> = Species::built_in()
        .iter()
        .filter(|it| !met.contains(&it.kind()))
        .map(Species::name)
        .collect();
    assert!(met.len() >= 26 && missing.is_empty(), "{missing:?}");
    use Behaviour::{
        Chasing, Drinking, DustBathing, Rare, Sleeping, Sparring, Wheeling, WithMother,
    };
    for moment in [Drinking, Sparring, DustBathing, Sleeping, WithMother, Wheeling, Chasing, Rare] {
        assert!(photographed.contains(&moment), "{moment:?}");
    }
}

#[test]
fn the_gazelle_wins_the_chase() {
    let mut hunter = Species::new("hunter", &["stand", "run-1"]);
    (hunter.prey, hunter.run.speed, hunter.abundance) = (Some("gazelle".into()), 12.0, 10.0);
    let route = level_journey(Landscape::Highland, 0, 8).with_species(hunter.clone()).unwrap();
    let chasing = Ride::new(route).tour().filter(|ride| is_running(ride, &hunter));
    let nearest = |ride: Ride| {
        let (hunters, gazelles) = (all_of(&ride, hunter.kind()), all_of(&ride, Kind::GAZELLE));
        hunters
            .iter()
            .flat_map(|a| gazelles.iter().map(|b| a.0.distance(b.0)))
            .fold(f64::MAX, f64::min)
    };
    let closest = chasing.map(nearest).fold(f64::MAX, f64::min);
    assert!((1.4..4.0).contains(&closest), "{closest}");
}

#[test]
fn a_quiet_rider_gets_close_and_a_fast_one_or_a_horn_puts_them_to_flight() {
    let start = || Ride::new(plain_with(hare()));
    assert!(pass(&mut start(), &hare(), 2.0, 60.0));
    let mut quiet = start();
    assert!(!pass(&mut quiet, &hare(), 0.05, 42.0));
    assert!(
        all_of(&quiet, hare().kind())
            .iter()
            .any(|(place, _)| place.distance(quiet.position()) < 12.0)
    );
    let mut horn = Controls::new(0.0, -1.0);
    horn.horn = true;
    quiet.step(horn);
    assert!(is_running(&quiet, &hare()));
}

#[test]
fn an_animal_comes_to_a_tossed_melon_and_eats_it() {
    let mut ride = Ride::new(plain_with(hare()));
    pass(&mut ride, &hare(), 0.05, 30.0);
    let mut controls = Controls::new(0.0, -1.0);
    (controls.look, controls.melon) = (-0.5, true);
    (0..20).for_each(|_| _ = ride.step(controls));
    controls.melon = false;
    assert_eq!(all_of(&ride, Kind::MELON).len(), 1);
    assert!((0..1500).any(|_| {
        ride.step(controls);
        all_of(&ride, Kind::MELON).is_empty()
    }));
}

#[test]
fn a_large_animal_is_seen_from_every_side_and_turns_with_no_jump() {
    let (mut frame, mut widths, mut views) =
        (Frame::default(), BTreeMap::<u64, f64>::new(), BTreeSet::new());
    let mut variants = BTreeSet::new();
    for ride in Ride::new(Route::classic()).tour().take(500) {
        ride.frame(&View::default().with_quality(Quality::Low), &mut frame);
        let last = std::mem::take(&mut widths);
        for sprite in
            frame.sprites.iter().filter(|it| it.kind == Kind::COW && it.place.length() < 150.0)
        {
            let view = Kind::COW.poses()[usize::from(sprite.pose)].split('-').next().unwrap();
            let width = match sprite.facing {
                Facing::Fixed(bearing) => {
                    f64::from(sprite.tint[3]) / 255.0
                        * libm::sin(bearing - Bearing::of(sprite.place.truncate().as_dvec2()))
                }
                _ => 0.0,
            };
            assert!(width != 0.0 || matches!(view, "front" | "back") || ride.clock().0 == 0);
            assert!(
                last.get(&sprite.id)
                    .is_none_or(|last| (last - width).abs() < 0.3 || ride.clock().0 == 1)
            );
            widths.insert(sprite.id, width);
            views.insert(view);
            variants.insert((sprite.variant, sprite.size < 1.0));
        }
    }
    assert!(["front", "back", "walk"].iter().all(|view| views.contains(view)), "{views:?}");
    let adults = [Variant::Usual, Variant::Second, Variant::Third].map(|variant| (variant, false));
    assert!(variants.into_iter().eq(adults.into_iter().chain([(Variant::Young, true)])));
}

#[test]
fn a_species_of_ones_own_roams_is_sighted_blocks_the_bike_and_survives_a_recording_and_a_save() {
    let mut tame = hare();
    (tame.shyness, tame.notes) = (0.0, "It has \"long\" ears,\nand MORE.".into());
    let (kind, mut history) = (tame.kind(), History::new(Ride::new(plain_with(tame.clone()))));
    history.step(Controls::new(0.0, -1.0));
    let homes = all_of(history.ride(), kind);
    (0..600).for_each(|_| _ = history.step(Controls::default()));
    let crash = (0..2000).find_map(|step| {
        let ride = history.ride();
        let turn = ride.heading().turn_toward(all_of(ride, kind)[0].0 - ride.position());
        let mut controls = Controls::new(turn, 0.1 - ride.rider().bike.speed);
        (controls.horn, controls.melon) = (step == 3, step == 5);
        history.step(controls).crash
    });
    let ride = history.ride();
    assert_eq!(crash, Some(Obstacle::Animal));
    assert!(
        (3..=4).contains(&homes.len())
            && homes.iter().zip(all_of(ride, kind)).any(|(a, b)| a.0.distance(b.0) > 1.0)
    );
    assert!(ride.sightings().iter().any(|seen| seen.kind == kind));
    assert_eq!(ride.photograph().unwrap().subject.kind, kind);

    let recording = Recording::from_bytes(&history.recording().unwrap().to_bytes()).unwrap();
    let mut replay = Ride::new(recording.route().clone());
    while let Some(controls) = recording.controls(&replay) {
        replay.step(controls);
    }
    assert!(&replay == ride && replay.route().species_of(kind) == Some(&tame));
    assert!(&serde_json::from_str::<Ride>(&serde_json::to_string(ride).unwrap()).unwrap() == ride);
    assert_eq!(ride.route().fingerprint(), plain_with(hare()).fingerprint());
}

#[test]
fn one_that_swims_joins_the_ducks_and_the_largest_herd_runs() {
    let mut otter = Species::new("otter", &["swim"]);
    otter.home = Home::Water;
    let text = "[[segment]]\nlength = 100\nbend = 40\nlandmark = 'pond'\n[[segment]]\nlength = 100";
    let ride = Ride::new(Route::from_toml(text).unwrap().with_species(otter.clone()).unwrap())
        .tour()
        .nth(60)
        .unwrap();
    let (otters, duck) = (all_of(&ride, otter.kind()), all_of(&ride, Kind::DUCK)[0].0);
    assert!(!otters.is_empty() && otters.iter().all(|(place, _)| place.distance(duck) < 32.0));

    let mut horde = hare();
    horde.group = Species::LARGEST_GROUP..=Species::LARGEST_GROUP;
    let ride = Ride::new(plain_with(horde)).tour().nth(60).unwrap();
    assert!(all_of(&ride, hare().kind()).len() > 90);
}

#[test]
fn a_mistake_in_a_species_file_is_named_with_its_line() {
    for (line, cause) in [
        ("group = [2, 5000]", "a group of 5000 is too large: the limit is 100"),
        ("group = 1e30", "too large: the limit is 100"),
        ("group = [5, 2]", "not from 5 to 2"),
        ("height = 0", "height must be from 0.1 to 8, not 0"),
        ("height = nan", "not NaN"),
        ("height = 1,5", "write a plain number"),
        ("hieght = 1", "unknown key `hieght`"),
        (
            "landscapes = ['Moon']",
            "must be one of \"highland\", \"savanna\", \"wetland\", not 'Moon'",
        ),
        ("landscapes = []", "it needs a landscape"),
        ("habits = ['sleeping']", "sleeping needs the pose lie"),
        ("home = 'water'", "it needs the pose swim"),
        ("prey = 'owl'", "a built-in species that runs"),
        ("call_pitches = [1, 2]", "a list of 3 numbers"),
    ] {
        let error = Species::new("hare", &["stand"])
            .with_toml(&format!("# A hare\r\n{line}\r\n"))
            .unwrap_err()
            .to_string();
        assert!(error.starts_with("line 2: ") && error.contains(cause), "{error}");
    }
    for (name, poses, cause) in [
        ("../x", "stand", "its name must be"),
        ("cat", "stand", "built-in"),
        ("hare", "hop", "not a pose"),
    ] {
        let error =
            Route::classic().with_species(Species::new(name, &[poses])).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
