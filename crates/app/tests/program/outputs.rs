//! No command destroys a user's file, and a signal loses no work.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;
use std::time::Duration;

use tempfile::tempdir;

use super::*;

const BENCH: &str = "bench --scene herd --sprites 50 --size 96x60 --frames 2 --runs 2 --warmup 0";

fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> = folder
        .read_dir()
        .unwrap()
        .map(|file| file.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

pub(crate) fn signal(child: &std::process::Child, name: &str) {
    stdout_of(Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]));
}

#[test]
fn an_output_replaces_no_input_no_other_output_and_no_file_of_another_kind() {
    let folder = tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    fs::write(at("short.toml"), "[[segment]]\nlength = 60\n").unwrap();
    fs::write(at("a.ride"), include_bytes!("../samples/recording-1.ride")).unwrap();
    fs::write(at("notes.json"), "{\"mine\": 1}").unwrap();
    fs::write(at("notes.mp4"), "mine").unwrap();
    for name in ["pack/cat/frozen.png", "locked.png", "film/00001.png"] {
        fs::create_dir_all(at(name).parent().unwrap()).unwrap();
        image::RgbaImage::from_pixel(4, 4, image::Rgba([9; 4])).save(at(name)).unwrap();
    }
    for name in ["locked.png", "film/00001.png"] {
        fs::set_permissions(at(name), PermissionsExt::from_mode(0o444)).unwrap();
    }
    fs::hard_link(at("pack/cat/frozen.png"), at("hard.png")).unwrap();
    symlink("short.toml", at("soft")).unwrap();
    symlink("r.out", at("dangling")).unwrap();
    let contents = || {
        names(folder.path())
            .iter()
            .map(|name| (name.clone(), fs::read(at(name)).ok()))
            .collect::<Vec<_>>()
    };
    let before = contents();
    for (args, cause) in [
        ("route --map short.toml", "not a PNG"),
        ("route --check short.toml --map soft", "reads that file"),
        ("shot --recording a.ride --out a.ride", "reads that file"),
        ("shot --sprites-from pack --out hard.png", "reads that file"),
        ("shot --out locked.png", "read-only"),
        ("bench --scene ride --route short.toml --json ./film/../short.toml", "reads that file"),
        ("bench --json r.out --csv ./r.out", "the same file"),
        ("bench --json r.out --html dangling", "the same file"),
        ("bench --json - --csv /dev/stdout", "the same file"),
        ("bench --json notes.json", "not a benchmark's JSON"),
        ("export --to 1 --out notes.mp4", "not an MP4"),
        ("export --to 1 --out film", "00001.png: it is read-only"),
        ("export --to 1 --out -", "name a folder"),
        ("play --record short.toml", "not a recording"),
    ] {
        // With no GPU available, this error can only come from a check made before the work starts.
        let message = error_of(program(folder.path(), args).env("WGPU_BACKEND", "none"));
        assert!(message.contains(cause), "{args}: {message}");
    }
    assert!(contents() == before && names(&at("film")) == ["00001.png"]);
}

#[test]
fn an_empty_file_and_one_of_its_own_kind_are_replaced() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a"), "").unwrap();
    for _ in 0..2 {
        stdout_of(&mut program(
            folder.path(),
            &format!("{BENCH} --json a --csv b --html c --shot d"),
        ));
    }
    assert_eq!(names(folder.path()), ["a", "b", "c", "d"]);
}

#[test]
fn standard_output_gets_the_file_alone_and_a_log_is_added_to() {
    let folder = tempdir().unwrap();
    let output = program(folder.path(), &format!("{BENCH} --json -")).output().unwrap();
    assert!(serde_json::from_slice::<serde_json::Value>(&output.stdout).is_ok());
    assert!(String::from_utf8_lossy(&output.stderr).contains("herd 50"));

    let log = folder.path().join("log.csv");
    fs::write(&log, "earlier\n").unwrap();
    for name in ["/dev/stdout", "/dev/fd/1", "log.csv"] {
        let appending = fs::File::options().append(true).open(&log).unwrap();
        stdout_of(program(folder.path(), &format!("{BENCH} --csv {name}")).stdout(appending));
    }
    let log = fs::read_to_string(log).unwrap();
    assert!(log.starts_with("earlier\nscene,") && log.lines().count() == 1 + 3 * 5, "{log}");
    assert_eq!(names(folder.path()), ["log.csv"]);
}

#[test]
fn an_interrupted_benchmark_saves_what_it_has_beside_an_earlier_result() {
    let folder = tempdir().unwrap();
    stdout_of(&mut program(folder.path(), &format!("{BENCH} --json a.json")));
    let earlier = fs::read(folder.path().join("a.json")).unwrap();
    let long = BENCH.replace("--runs 2", "--runs 400000") + " --json a.json";
    // There is no sign of when the timing begins, so each attempt waits longer.
    let has_saved = (1..6).any(|tries| {
        let mut child = program(folder.path(), &long).stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(Duration::from_secs(2 << tries));
        signal(&child, "TERM");
        assert_eq!(child.wait().unwrap().signal(), Some(15));
        folder.path().join("a-1.json").exists()
    });
    assert!(has_saved && fs::read(folder.path().join("a-1.json")).unwrap() == earlier);
    assert_eq!(super::bench::json(&folder.path().join("a.json"))["interrupted"], true);
    assert!(
        stdout_of(&mut program(folder.path(), "compare a-1.json a.json")).contains("stopped early")
    );
}

#[test]
fn an_interrupted_export_leaves_no_file() {
    let folder = tempdir().unwrap();
    let mut child = program(folder.path(), "export --size 96x60 --out a.mp4").spawn().unwrap();
    let has_begun = || {
        folder
            .path()
            .read_dir()
            .unwrap()
            .flatten()
            .any(|file| file.metadata().is_ok_and(|file| file.len() > 0))
    };
    while !has_begun() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(50));
    }
    signal(&child, "INT");
    assert_eq!(child.wait().unwrap().signal(), Some(2));
    assert_eq!(names(folder.path()), [""; 0]);
}

#[test]
fn text_with_a_byte_order_mark_reads_as_a_clean_file() {
    let folder = tempdir().unwrap();
    let route = stdout_of(&mut program(folder.path(), "route --seed 7"));
    let result = include_str!("../samples/result-1.json");
    for (text, command) in [(&*route, "route --route a"), (result, "compare a a")] {
        let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
        let utf_16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
        let files: [Vec<u8>; 4] = [
            text.into(),
            marked.clone().into(),
            utf_16(u16::to_le_bytes),
            utf_16(u16::to_be_bytes),
        ];
        let read = files.map(|bytes| {
            fs::write(folder.path().join("a"), bytes).unwrap();
            stdout_of(&mut program(folder.path(), command))
        });
        assert!(read.iter().all(|output| *output == read[0]));
    }
}
