use std::io::{BufRead, BufReader};
use std::process::Stdio;

use safari_sim::{Ride, Route};
use tempfile::tempdir;

use super::*;

#[test]
fn help_and_version() {
    let here = Path::new(".");
    let help = stdout_of(&mut program(here, "--help"));
    assert!(["play", "shot", "trace", "adapters"].iter().all(|command| help.contains(command)));
    assert_eq!(
        stdout_of(&mut program(here, "--version")),
        concat!("safari-ride ", env!("CARGO_PKG_VERSION"), "\n")
    );
}

#[test]
fn a_shell_completes_a_commands_flags() {
    let script = stdout_of(&mut program(Path::new("."), "completions bash"));
    let asking = "COMP_WORDS=(safari-ride play --gh); COMP_CWORD=2; $(complete -p safari-ride | grep -o '_safari[a-z_-]*') safari-ride --gh play; echo $COMPREPLY";
    assert_eq!(
        stdout_of(Command::new("bash").args(["-c", &format!("{script}\n{asking}")])),
        "--ghost\n"
    );
}

#[test]
fn trace_prints_every_step_at_full_precision_with_no_gpu() {
    let csv = stdout_of(program(Path::new("."), "trace").env("WGPU_BACKEND", "none"));
    let lines: Vec<_> = csv.lines().collect();
    assert_eq!(
        lines[0],
        "step,segment,along,across,speed,yaw_deg,lean_deg,gaze_yaw_deg,look_depth,attention,focal_length,truck_distance,height,pitch_deg,subject_size"
    );
    assert!(lines[1].starts_with("0,1,0,0,0.3,0,0,0,0,0,685.5110432362151,500,"));
    assert_eq!(lines.len(), 6748);
    let ride = Ride::new(Route::classic()).tour().nth(1000).unwrap();
    let row: Vec<f64> = lines[1001].split(',').map(|cell| cell.parse().unwrap()).collect();
    assert_eq!(row[..3], [1000.0, 3.0, ride.rider().bike.place.along]);
    assert_eq!(row[7], ride.rider().eyes.gaze.to_degrees());
    assert_eq!(row[12..], [ride.height(), ride.pitch().to_degrees(), ride.subject_size()]);
}

#[test]
fn a_closed_pipe_ends_the_trace_quietly() {
    let mut command = program(Path::new("."), "trace");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).lines().next();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn shot_saves_one_png_on_each_adapter() {
    let folder = tempdir().unwrap();
    for adapter in stdout_of(&mut program(folder.path(), "adapters")).lines() {
        let number = adapter.split(' ').next().unwrap();
        stdout_of(&mut program(
            folder.path(),
            &format!("shot --step 6746 --size 65x40 --out a.png --adapter {number}"),
        ));
        assert_eq!(image::image_dimensions(folder.path().join("a.png")).unwrap(), (65, 40));
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}

#[test]
fn bad_input_gets_one_message_and_harms_no_file() {
    let folder = tempdir().unwrap();
    let mine = b"\x89PNG\r\n\x1A\nmine";
    std::fs::write(folder.path().join("a.png"), mine).unwrap();
    for (args, cause) in [
        ("shot --out a.png --size 0x600", "above 0"),
        ("shot --out a.png --size wide", "WIDTHxHEIGHT"),
        ("shot --out a.png --size 99999x600", "each side is from 1 to"),
        ("shot --out a.png --step 6747", "the last is 6746"),
        ("shot --out a.png --step -1", "--step"),
        ("shot --out a.png --adapter voodoo", "no adapter matches \"voodoo\""),
        ("shot --out missing/a.png", "can't write missing/a.png"),
        ("shot --out .", "it is a folder"),
        ("shot --out a.jpg", "name it .png"),
        ("--step 3 shot --out a.png", "after its name"),
        ("play --step 7000", "the last is 6746"),
    ] {
        let message = error_of(&mut program(folder.path(), args));
        assert!(message.contains(cause), "{args}: {message}");
    }
    let message = error_of(program(folder.path(), "shot --out a.png").env("WGPU_BACKEND", "glide"));
    assert!(message.contains("WGPU_BACKEND is \"glide\""));
    assert_eq!(std::fs::read(folder.path().join("a.png")).unwrap(), mine);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_driver_it_says_what_to_install() {
    let folder = tempdir().unwrap();
    let mut command = program(folder.path(), "shot --out a.png");
    for drivers in ["VK_ICD_FILENAMES", "VK_DRIVER_FILES", "__EGL_VENDOR_LIBRARY_FILENAMES"] {
        command.env(drivers, folder.path().join("none.json"));
    }
    assert!(error_of(command.env_remove("WGPU_BACKEND")).contains("mesa-vulkan-drivers"));
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_saves_the_highlights_unless_a_window_was_asked_for() {
    let folder = tempdir().unwrap();
    assert!(error_of(&mut program(folder.path(), "play")).contains("no display"));
    let message = stdout_of(&mut program(folder.path(), ""));
    assert!(message.contains("safari-ride-highlights.png") && message.contains("DISPLAY"));
    let sheet = image::open(folder.path().join("safari-ride-highlights.png")).unwrap().into_rgb8();
    assert!(sheet.pixels().all(|pixel| pixel.0 != [0; 3]), "every cell is filled");
}

#[test]
fn either_sort_draws_the_same_picture_and_a_result_records_it() {
    let folder = tempfile::tempdir().unwrap();
    let run = |args: &str| stdout_of(&mut program(folder.path(), args));
    let [cpu, gpu] = ["cpu", "GPU"].map(|sort| {
        run(&format!("shot --step 305 --size 320x200 --cull off --sort {sort} --out a.png"));
        run(&format!("bench --scene forest --sprites 5000 --size 320x200 --frames 2 --runs 1 --sort {sort} --json a.json"));
        let result = super::bench::json(&folder.path().join("a.json"));
        assert_eq!(result["method"]["sort"], sort.to_lowercase());
        (image::open(folder.path().join("a.png")).unwrap().into_rgb8(), result["sprites_drawn"].as_u64().unwrap())
    });
    let differing = cpu.0.iter().zip(gpu.0.iter()).filter(|(a, b)| a.abs_diff(**b) > 8);
    assert!(differing.count() < 320 * 200 / 200 && cpu.1 == gpu.1);
    for command in ["shot --out a.png", "bench --scene herd"] {
        let message =
            error_of(&mut program(folder.path(), &format!("{command} --sort gpu --cull on")));
        assert!(message.contains("only the CPU"), "{message}");
    }
}
