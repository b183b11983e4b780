//! Route files, as people type and save them.

use safari_sim::{
    Attention, Crossing, Cue, Encounter, History, Kind, Landscape, Pigs, Recording, Ride, Route,
    RouteError, Segment,
};

const CLEAN: &str = r#"name = "River Road"
seed = 7
landscape = "savanna"

[[segment]]
length = 400
bend = -30
radius = 60
encounter = "cat"
pigs = "watched"
bull = true

[[segment]]
length = 200
"#;

fn message(text: &str) -> String {
    Route::from_toml(text).unwrap_err().to_string()
}

#[test]
fn a_file_reads_as_what_it_says_and_is_written_as_it_was() {
    let route = Route::from_toml(CLEAN).unwrap();
    assert_eq!(
        (route.name(), route.seed(), route.landscape()),
        (Some("River Road"), 7, Landscape::Savanna)
    );
    let first = route.segments().next().unwrap();
    assert_eq!((first.length, first.bend_degrees, first.radius), (400.0, Some(-30.0), Some(60.0)));
    assert_eq!(
        (first.encounter, first.pigs, first.bull),
        (Some(Encounter::Cat), Some(Pigs::Watched), true)
    );
    assert_eq!(route.to_toml(), CLEAN);
}

#[test]
fn any_route_reads_back_exactly() {
    let odd = Route::from_toml(&CLEAN.replace("400", "333.33333333333337")).unwrap();
    let names = ["", "Ünï \"Q\" \\ '\n\u{1B}É"].map(|name| odd.with_name(name));
    let seeds = [0, 1, 2, i64::MAX as u64 + 1, u64::MAX].map(Route::generate);
    for route in [Route::classic()].into_iter().chain(names).chain(seeds) {
        assert_eq!(Route::from_toml(&route.to_toml()), Ok(route));
    }
}

#[test]
fn a_file_as_people_save_it_reads_as_a_clean_one() {
    for text in [
        format!("\u{FEFF}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.trim_end().to_owned(),
        CLEAN.replace("400", "400.0").replace("-30", "-3e1").replace("60", "+6_0"),
        CLEAN.replace("seed = 7", "seed = 7.0"),
        CLEAN.replace("seed = 7", "seed = \"7\""),
        CLEAN.replace("cat", "Cat").replace("watched", " WATCHED").replace("true", "True"),
        CLEAN.replace("[[segment]]\nlength", "[[Segment]] # Next\nLength"),
    ] {
        assert_eq!(Route::from_toml(&text), Route::from_toml(CLEAN), "{text}");
    }
}

#[test]
fn a_mistake_names_its_cause_and_its_line_or_segment() {
    for (right, wrong, expected) in [
        ("radius", "Radious", "line 8: unknown key `Radious`"),
        (
            "\"cat\"",
            "\"Dog\"",
            r#"line 9: encounter must be one of "cat", "bird", "zebras", "elephant", "none", not "Dog""#,
        ),
        ("\"cat\"", "cat", "line 9: "),
        ("400", "400m", "line 6: write a plain number"),
        ("400", "400 m", "line 6: write a plain number"),
        ("400", "400,5", "line 6: write a plain number"),
        ("-30", "-30°", "line 7: write a plain number"),
        ("bull = true", "radius = 60", "line 11: duplicate key"),
        ("-30", "-181", "segment 1: the bend must be at most 180°"),
        ("-30", "\"left\"", "line 7: bend must be a number"),
        ("bend = -30\n", "", "segment 1: it has a radius, but no bend"),
        ("60", "5", "segment 1: the radius must be"),
        ("400", "inf", "segment 1: the length must be a finite number"),
        ("400", "nan", "segment 1: the length must be a finite number"),
        ("400", "150", "segment 1: a length of 150 m is too short: the least for a cat is 211 m"),
        ("400", "1e6", "the route is longer than the limit"),
        ("length = 200", "", "segment 2: it has no length"),
        ("length = 200", "length = 200\nbend = 20", "segment 2: the last segment"),
        ("length = 200", "length = 200\nseed = 2", "line 15: seed belongs above"),
        ("seed = 7", "seed = -7", "line 2: seed must be a whole number"),
        ("seed = 7", "seed = 7.5", "line 2: seed must be a whole number"),
    ] {
        let found = message(&CLEAN.replace(right, wrong));
        assert!(found.starts_with(expected), "{found}");
    }
    assert_eq!(message("name = 'Nothing'"), "the route has no segment");
    assert!(message("[segment]\nlength = 300").contains("[[segment]]"));
    let ring = "[[segment]]\nlength = 300\nbend = 90\n".repeat(3) + "[[segment]]\nlength = 400";
    assert!(message(&ring).starts_with("segment 4: the road crosses itself"));
}

#[test]
fn the_limits_are_reached_and_not_passed() {
    let zigzag = |count: usize| {
        let bend = |n: usize| format!("[[segment]]\nlength = 500\nbend = {}\n", [40, -40][n % 2]);
        (1..count).map(bend).collect::<String>() + "[[segment]]\nlength = 500"
    };
    assert_eq!(Route::from_toml(&zigzag(2000)).unwrap().length(), 1e6);
    assert_eq!(Route::from_toml(&zigzag(2001)), Err(RouteError::TooManySegments(2001)));
    assert_eq!(Route::from_toml(&" ".repeat(Route::LARGEST_FILE + 1)), Err(RouteError::TooLarge));
}

#[test]
fn a_crossing_comes_back_whole_and_makes_a_road_of_its_own() {
    let with = |crossing| {
        let mut segment = Segment::new(300.0, None);
        segment.crossing = crossing;
        Route::new(vec![segment]).unwrap()
    };
    let cues =
        || (0..30).map(|n| Cue::new(n % 2, 100.1, 6.0 - 0.4 * f64::from(n), -1e-7 * f64::from(n)));
    let routes = [Kind::custom(7), Kind::custom(u16::MAX), Kind::FOX]
        .map(|kind| with(Some(Crossing::new(kind, 0.3, Attention(1.1), cues()))));
    let mut fingerprints = vec![with(None).fingerprint()];
    for route in routes {
        let bytes = History::new(Ride::new(route.clone())).recording().unwrap().to_bytes();
        assert_eq!(Recording::from_bytes(&bytes).unwrap().route(), &route);
        let read = Route::from_toml(&route.to_toml()).unwrap();
        assert_eq!((&read, read.fingerprint()), (&route, route.fingerprint()));
        assert!(!fingerprints.contains(&route.fingerprint()));
        fingerprints.push(route.fingerprint());
    }
}

#[test]
fn a_mistake_in_a_crossing_names_its_line() {
    let text = "[[segment]]\nlength = 300\n[segment.crossing]\nkind = 'fox'\nheight = 1\ncues = [\n[0, 9, 5, 0],\n]";
    for (right, wrong, expected) in [
        ("fox", "wolf", "line 4: kind must be a kind's name"),
        ("height = 1", "", "line 3: a crossing needs"),
        ("9, 5, 0", "9, 5", "line 7: cues must be lists of"),
        ("[0, 9", "[7, 9", "segment 1: cue 1: a fox has no pose 7"),
    ] {
        let found = message(&text.replace(right, wrong));
        assert!(found.starts_with(expected), "{found}");
    }
}
