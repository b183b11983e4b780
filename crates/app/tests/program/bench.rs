use serde_json::Value;
use tempfile::tempdir;

use super::*;

pub(crate) fn json(path: &Path) -> Value {
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

#[test]
fn one_case_saves_all_four_files() {
    let folder = tempdir().unwrap();
    let args = "bench --scene herd --sprites 500 --size 320x180 --frames 10 --runs 2 --warmup 1 \
        --json a.json --csv a.csv --html a.html --shot a.png";
    assert!(stdout_of(&mut program(folder.path(), args)).contains("herd 500 320x180"));

    let result = json(&folder.path().join("a.json"));
    assert_eq!(
        [
            &result["format_version"],
            &result["sprites_submitted"],
            &result["method"]["warmup_frames"]
        ],
        [1, 500, 1]
    );
    assert!(result["machine"]["wgpu"].as_str().unwrap().starts_with("30."));
    assert!(
        result["cpu_ms"]["p50"].as_f64().unwrap() < result["frame_ms"]["p50"].as_f64().unwrap()
    );
    assert!(result["frame_ms"].get("p95").is_some() && result["frame_ms"].get("p99").is_none());
    assert_eq!(result["runs"][1].as_array().unwrap().len(), 10);
    let text = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(text("a.csv").lines().count(), 21);
    assert!(text("a.html").contains("<polyline"));
    assert_eq!(image::image_dimensions(folder.path().join("a.png")).unwrap(), (320, 180));
}

#[test]
fn the_quick_suite_runs_every_scene_and_can_be_compared_with_itself() {
    let folder = tempdir().unwrap();
    let table = stdout_of(&mut program(
        folder.path(),
        "bench --frames 2 --runs 1 --warmup 0 --json a.json",
    ));
    assert!(
        [
            "ride",
            "forest",
            "culled",
            "herd",
            "fill",
            "draws",
            "terrain",
            "migration",
            "pixels a second",
            "draws a second"
        ]
        .iter()
        .all(|word| table.contains(word))
    );
    let software = json(&folder.path().join("a.json"))["machine"]["software"] == true;
    assert_eq!(table.contains("scaled down"), software);
    let comparison = stdout_of(&mut program(folder.path(), "compare a.json a.json"));
    assert_eq!(comparison.matches("inconclusive").count(), 11);
    assert!(table.lines().last().unwrap().starts_with("Unofficial score v1"), "{table}");
    let gated = error_of(&mut program(folder.path(), "compare a.json a.json --fail-over 5"));
    assert!(gated.contains("needs 2 runs"), "{gated}");
}

#[test]
fn culling_skips_most_of_a_dense_forest_and_leaves_its_picture_under_any_roll() {
    let folder = tempdir().unwrap();
    // The last frame is at full roll, at none, and between.
    for frames in [1, 16, 39] {
        let [(all, plain), (few, culled)] = ["off", "on"].map(|cull| {
            let sprites = if frames == 1 { 300_000 } else { 30_000 / frames };
            let args = format!("bench --scene forest --sprites {sprites} --size 960x540 --frames {frames} --runs 1 --warmup 0 --cull {cull} --json a.json --shot a.png");
            stdout_of(&mut program(folder.path(), &args));
            let drawn = json(&folder.path().join("a.json"))["sprites_drawn"].as_u64().unwrap();
            (drawn, image::open(folder.path().join("a.png")).unwrap().into_rgb8())
        });
        let differing = plain
            .pixels()
            .zip(culled.pixels())
            .filter(|(a, b)| (0..3).any(|n| a[n].abs_diff(b[n]) > 8));
        assert!(differing.count() <= 960 * 540 / 1000);
        assert!(few <= all && (frames > 1 || few < all / 10), "{few} of {all}");
    }
}

#[test]
fn a_stored_result_opens_and_a_regression_against_it_fails() {
    let folder = tempdir().unwrap();
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/result-1.json");
    std::fs::copy(&stored, folder.path().join("a.json")).unwrap();
    let mut slower = json(&stored);
    for frame in slower["runs"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .flat_map(|run| run.as_array_mut().unwrap())
    {
        frame["frame_ms"] = (frame["frame_ms"].as_f64().unwrap() * 3.0).into();
    }
    std::fs::write(folder.path().join("b.json"), slower.to_string()).unwrap();

    let code = |args| program(folder.path(), args).output().unwrap().status.code();
    assert!(stdout_of(&mut program(folder.path(), "compare a.json b.json")).contains("+200.0%"));
    assert_eq!(code("compare a.json b.json --fail-over 5"), Some(3));
    assert_eq!(code("compare a.json b.json --fail-over 201"), Some(0));
    assert_eq!(code("compare b.json a.json --fail-over 5"), Some(0));
    std::fs::write(folder.path().join("b.json"), &slower.to_string()[..500]).unwrap();
    assert!(
        error_of(&mut program(folder.path(), "compare a.json b.json"))
            .contains("can't read b.json")
    );
}

#[test]
fn bad_cases_are_refused_before_any_work() {
    let folder = tempdir().unwrap();
    for (args, cause) in [
        ("--scene forest --sprites 10000001", "10000000"),
        ("--scene forest --frames 0", "--frames"),
        ("--scene forest --frames 1000000 --runs 2", "the limit is"),
        ("--scene forest --size 99999x9", "each side"),
        ("--scene ride --sprites 5", "its own sprites"),
        ("--scene herd --suite full", "--suite"),
        ("--sprites 5", "--scene"),
        ("--scene herd --sprites 1000000 --size 320x180 --json a", "too small to be drawn"),
        ("--json missing/a.json", "can't write"),
        ("--json a --csv a", "same file"),
        ("--scene ride --hold 60", "its own sprites"),
        ("--scene herd --size 9x9,8x8 --hold 60", "one size"),
        ("--scene herd --size 320x200,99999x9", "each side"),
        ("--scene herd --adapter 0,nothing", "nothing"),
        ("--scene play --frames 20000", "only 13492 frames"),
        ("--stress 5 --runs 2", "cannot be used"),
    ] {
        let message = error_of(&mut program(folder.path(), &format!("bench {args}")));
        assert!(message.contains(cause), "{args}: {message}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

const SMALL: &str = "--size 160x90 --frames 3 --warmup 0";

#[test]
fn a_sweep_has_every_combination_and_its_page_has_curves_and_pictures() {
    let folder = tempdir().unwrap();
    let args = "bench --scene herd --sprites 50,500 --size 160x90,320x180 --adapter vulkan,gl --frames 2 --runs 1 --warmup 0 --json a.json";
    let table = stdout_of(&mut program(folder.path(), args));
    assert_eq!(json(&folder.path().join("a.json"))["cases"].as_array().unwrap().len(), 8);
    assert_eq!(table.matches("the limit is the").count(), 8);
    assert_eq!(stdout_of(&mut program(folder.path(), "report a.json --html a.html")), table);
    let page = std::fs::read_to_string(folder.path().join("a.html")).unwrap();
    assert!(
        page.contains("by the number of sprites") && page.matches("data:image/jpeg").count() == 8
    );
}

#[test]
fn a_search_ends_when_no_count_holds_or_the_sprites_are_too_small() {
    let folder = tempdir().unwrap();
    let last_line = |flags: &str| {
        let table =
            stdout_of(&mut program(folder.path(), &format!("bench {flags} --frames 1 --warmup 1")));
        table.lines().last().unwrap().to_owned()
    };
    assert!(last_line("--scene fill --sprites 4 --size 4096x4096 --hold 10000").contains("fps"));
    assert!(
        last_line("--scene herd --sprites 100 --size 96x54 --hold 1")
            .contains("sprites hold 1 fps")
    );
}

#[test]
fn a_stress_test_loops_and_names_nobody() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a.json");
    let args = format!(
        "bench --stress 1 --scene fill {SMALL} --label first --json {0} --html={0}.html",
        path.display()
    );
    assert!(stdout_of(&mut program(folder.path(), &args)).contains("Stability of fill"));
    let result = json(&path);
    assert!((0.0..=100.0).contains(&result["stability_percent"].as_f64().unwrap()));
    assert!(
        result["runs"].as_array().unwrap().len() >= 2
            && result["sensors"][0]["seconds"].is_number()
    );
    assert!(
        result["provenance"]["label"] == "first"
            && result["provenance"]["date"].as_str().unwrap().ends_with('Z')
    );
    assert!(
        result["machine"]["ram_mb"].as_u64() > Some(0) && result["machine"]["kernel"].is_string()
    );
    let text = std::fs::read_to_string(path).unwrap();
    assert!(text.contains("--html=FILE") && !text.contains(folder.path().to_str().unwrap()));
}

#[test]
fn a_recording_is_played_unbroken_and_every_file_can_replace_its_own() {
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("a.ride"), include_bytes!("../samples/recording-1.ride"))
        .unwrap();
    let table = stdout_of(&mut program(
        folder.path(),
        &format!(
            "bench --scene play --recording a.ride --quality low {SMALL} --runs 2 --json a.json"
        ),
    ));
    assert!(table.contains("play recording "), "{table}");
    std::fs::write(folder.path().join("old.json"), include_bytes!("../samples/result-1.json"))
        .unwrap();
    for name in ["old", "a"] {
        let files = "--csv 1 --html 2 --mangohud 3 --perfetto 4 --github 5 --bencher 6";
        stdout_of(&mut program(folder.path(), &format!("report {name}.json {files}")));
        stdout_of(&mut program(
            folder.path(),
            &format!("compare {name}.json {name}.json {name}.json --markdown 7 --json 8 --html 9"),
        ));
    }
    let csv = std::fs::read_to_string(folder.path().join("1")).unwrap();
    let times: Vec<f64> =
        csv.lines().skip(1).map(|row| row.rsplit(',').nth(1).unwrap().parse().unwrap()).collect();
    assert!(times.len() == 6 && times.is_sorted() && times[0] > 1.7e9);
    assert_eq!(json(&folder.path().join("8"))["changes"][1]["side"], "C");
}

#[test]
fn a_pair_launches_both_sides_and_names_what_differs_or_fails() {
    let folder = tempdir().unwrap();
    let pair = |words: &str| {
        program(folder.path(), &format!("pair {words} --rounds 2 -- --scene fill {SMALL}"))
    };
    let text = stdout_of(&mut pair("sprites 1 2"));
    assert!(
        text.contains("B is sprites 2, in 2 launches")
            && text.contains("  sprites\n    A: 1\n    B: 2"),
        "{text}"
    );
    let own = env!("CARGO_BIN_EXE_safari-ride");
    assert!(stdout_of(&mut pair(&format!("program {own} {own}"))).contains("Nothing differs"));
    assert!(
        error_of(&mut pair("cull off maybe"))
            .contains("the side with cull maybe failed: invalid value")
    );
    assert!(error_of(&mut pair("program ./missing ./missing")).contains("can't run ./missing"));
}
