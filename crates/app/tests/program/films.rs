//! Recordings with no window, and `export`.

use std::fs;

use tempfile::tempdir;

use super::*;

const SAMPLE: &[u8] = include_bytes!("../samples/recording-1.ride");

#[test]
fn a_recording_of_version_1_replays_in_trace_shot_and_export() {
    let folder = tempdir().unwrap();
    let run =
        |args: &str| stdout_of(&mut program(folder.path(), &format!("{args} --recording a.ride")));
    fs::write(folder.path().join("a.ride"), SAMPLE).unwrap();
    let trace = run("trace");
    let rows: Vec<_> = trace
        .lines()
        .skip(1)
        .map(|row| row.split(',').take(7).collect::<Vec<_>>().join(","))
        .collect();
    assert_eq!(
        (rows.len(), &*rows[30], &rows[400][..24]),
        (401, "30,1,12.41504121684411,0,0.4455068320189687,0,0", "400,2,14.90000000000002,")
    );
    run("shot --step 400 --size 64x40 --out a.png");
    run("export --from 399 --fps 30 --size 64x40 --out film");
    assert_eq!(
        fs::read(folder.path().join("a.png")).unwrap(),
        fs::read(folder.path().join("film/00001.png")).unwrap()
    );
}

#[test]
fn a_folder_gets_numbered_frames_between_the_steps() {
    let folder = tempdir().unwrap();
    stdout_of(&mut program(
        folder.path(),
        "export --from 1540 --to 1542 --fps 75 --size 96x60 --out new/film",
    ));
    let frame =
        |number| fs::read(folder.path().join(format!("new/film/0000{number}.png"))).unwrap();
    assert_eq!(folder.path().join("new/film").read_dir().unwrap().count(), 6);
    assert!((1..6).all(|number| frame(number) != frame(number - 1)));
}

#[test]
fn a_film_goes_through_ffmpeg() {
    let folder = tempdir().unwrap();
    for (name, expected) in [
        ("-a.mp4", "h264,66,42,bt709,iec61966-2-1,bt709,11"),
        ("b.WEBM", "vp9,66,42,bt709,iec61966-2-1,bt709,11"),
        ("c:%d.gif", "gif,65,41,unknown,unknown,unknown,11"),
    ] {
        stdout_of(&mut program(
            folder.path(),
            &format!("export --to 12 --fps 25 --size 65x41 --out={name}"),
        ));
        fs::rename(folder.path().join(name), folder.path().join("film")).unwrap();
        let mut ffprobe = Command::new("ffprobe");
        ffprobe.args("-v error -select_streams v -count_frames -show_entries stream=codec_name,width,height,color_space,color_transfer,color_primaries,nb_read_frames -of csv=p=0 film".split(' '));
        assert_eq!(stdout_of(ffprobe.current_dir(&folder)).trim(), expected);
        // The engine is heard in all but a GIF.
        let mut ffmpeg = Command::new("ffmpeg");
        let sound = ffmpeg
            .args("-v error -i film -vn -ac 1 -f f32le -".split(' '))
            .current_dir(&folder)
            .output()
            .unwrap()
            .stdout;
        let peak = sound
            .as_chunks()
            .0
            .iter()
            .map(|&sample| f32::from_le_bytes(sample))
            .fold(0.0, f32::max);
        assert_eq!(peak > 0.02, !name.ends_with("gif"), "{name} peaks at {peak}");
    }
}

#[test]
fn bad_input_gets_one_message_and_harms_no_file() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a.mp4"), "....ftyp").unwrap();
    fs::write(folder.path().join("cut.ride"), &SAMPLE[..5000]).unwrap();
    fs::write(folder.path().join("a.ride"), SAMPLE).unwrap();
    for (args, cause) in [
        ("export --to 1 --size 8x8 --out a.mp4", "can't run ffmpeg"),
        ("export --out a.avi", ".mp4, .webm or .gif"),
        ("export --from 5 --to 4 --out film", "is after"),
        ("export --to 7000 --out film", "the last is 6746"),
        ("export --fps 0 --out film", "from 1 to 1000"),
        ("export --fps nan --out film", "from 1 to 1000"),
        ("shot --recording a.ride --step 401 --out a.png", "the last is 400"),
        ("trace --recording cut.ride", "cut.ride as a recording: it is damaged or cut short"),
        ("trace --recording a.mp4", "it is not a recording"),
        ("trace --recording a.ride --seed 1", "cannot be used with"),
        ("play --ghost a.ride --record ./a.ride", "another file"),
        ("export --fps 60 --out a.gif", "at most 50"),
        ("play --record cut.ride", "cut.ride"),
        ("play --ghost a.ride --seed 1", "another road"),
    ] {
        let message = error_of(program(folder.path(), args).env("PATH", ""));
        assert!(message.contains(cause), "{args}: {message}");
    }
    assert_eq!(fs::read(folder.path().join("a.mp4")).unwrap(), b"....ftyp");
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}
