use std::fs;

use image::{Rgba, RgbaImage};
use safari_sim::Kind;
use tempfile::tempdir;

use super::*;

const CAT: &str = "shot --step 1540 --size 480x300 --quality low --out a.png";

fn picture(folder: &Path, args: &str) -> RgbaImage {
    stdout_of(&mut program(folder, args));
    image::open(folder.join("a.png")).unwrap().into_rgba8()
}

fn svg(shapes: &str) -> Vec<u8> {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{shapes}</svg>"#).into()
}

fn png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(vec![]);
    RgbaImage::from_pixel(width, height, Rgba([255, 0, 255, 255]))
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

/// A folder with a pack of one file in it.
fn with_pack(name: &str, bytes: &[u8]) -> tempfile::TempDir {
    let folder = tempdir().unwrap();
    let path = folder.path().join("pack").join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
    folder
}

#[test]
fn the_written_pack_has_every_pose_draws_the_same_ride_and_is_never_written_over() {
    let folder = tempdir().unwrap();
    stdout_of(&mut program(folder.path(), "atlas --out new/pack"));
    let pack = folder.path().join("new/pack");
    assert!(image::image_dimensions(pack.join("sheet.png")).unwrap().0 > 2000);
    for kind in Kind::BUILT_IN {
        assert_eq!(pack.join(kind.name()).read_dir().unwrap().count(), kind.poses().len());
    }
    let [own, packed] =
        [CAT, &format!("{CAT} --sprites-from new/pack")].map(|args| picture(folder.path(), args));
    let differing =
        own.pixels().zip(packed.pixels()).filter(|(a, b)| (0..3).any(|n| a[n].abs_diff(b[n]) > 48));
    assert!(differing.count() < 480 * 300 / 200);

    fs::write(pack.join("cat/frozen.svg"), "mine").unwrap();
    assert!(
        error_of(&mut program(folder.path(), "atlas --out new/pack"))
            .contains("frozen.svg has been changed")
    );
    assert_eq!(fs::read_to_string(pack.join("cat/frozen.svg")).unwrap(), "mine");
}

#[test]
fn an_svg_or_a_png_of_any_size_takes_the_place_of_a_pose() {
    let square = svg(r##"<rect width="10" height="10" fill="#F0F"/>"##);
    let marked = [b"\xEF\xBB\xBF", &square[..]].concat();
    let areas = [
        ("cat/frozen.svg", square),
        ("cat/frozen.svg", marked),
        ("cat/frozen.svg", svg(r##"<rect x="4" y="4" width="2" height="2" fill="#F0F"/>"##)),
        ("Cat/FROZEN.PNG", png(3, 3)),
        ("cat/frozen.png", png(900, 900)),
    ]
    .map(|(name, bytes)| {
        let picture =
            picture(with_pack(name, &bytes).path(), &format!("{CAT} --sprites-from pack"));
        // It is magenta, in the light of the afternoon.
        picture
            .pixels()
            .filter(|pixel| pixel[0].min(pixel[2]).saturating_sub(pixel[1]) > 30)
            .count()
    });
    assert!(
        areas[0] > 500 && areas.iter().all(|area| area.abs_diff(areas[0]) < areas[0] / 10),
        "{areas:?}"
    );
}

#[test]
fn a_bad_picture_is_named() {
    for (name, bytes, cause) in [
        ("cat/frozen.svg", b"<svg".to_vec(), "not valid SVG"),
        ("cat/frozen.svg", svg(""), "draws nothing"),
        ("cat/frozen.svg", svg(r#"<image href="../other.png" width="9" height="9"/>"#), "<image>"),
        ("cat/frozen.svg", vec![b' '; 17 << 20], "limit of 16 MB"),
        ("cat/frozen.png", png(9, 9)[..50].to_vec(), "not a whole PNG"),
        ("cat/frozen.png", png(4097, 1), "4096 pixels a side"),
    ] {
        let message = error_of(&mut program(
            with_pack(name, &bytes).path(),
            &format!("{CAT} --sprites-from pack"),
        ));
        assert!(message.contains(cause) && message.contains(&name[4..]), "{message}");
    }
    let empty = with_pack("frozen.png", &png(9, 9));
    assert!(
        error_of(&mut program(empty.path(), &format!("{CAT} --sprites-from pack")))
            .contains("has no pose in it")
    );
}

#[test]
fn each_unused_file_gets_a_warning_and_the_rest_of_the_pack_is_used() {
    let folder =
        with_pack("cat/frozen.svg", &svg(r#"<rect width="9" height="10"/><text>Tom</text>"#));
    let unused = [
        ("cat/ref.jpg", "not named for a pose"),
        ("cat/frozn.png", "rest, stride, frozen"),
        ("cat/rest.psd", "an SVG or a PNG"),
        ("frozen.png", "kind's folder"),
        ("dog/rest.png", "not named for a kind"),
    ];
    for name in
        unused.map(|(name, _)| name).iter().chain(&["cat/frozen.kra", "README.txt", "sheet.png"])
    {
        let path = folder.path().join("pack").join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, "")).unwrap();
    }
    let output = program(folder.path(), &format!("{CAT} --sprites-from pack")).output().unwrap();
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.success() && warnings.matches("warning:").count() == unused.len() + 1,
        "{warnings}"
    );
    for (name, cause) in unused.into_iter().chain([("cat/frozen.svg", "text is not drawn")]) {
        let name = name.trim_end_matches("/rest.png");
        assert!(
            warnings.lines().any(|line| line.contains(name) && line.contains(cause)),
            "{name}: {warnings}"
        );
    }
}

fn magenta(picture: &image::RgbaImage) -> usize {
    picture.pixels().filter(|pixel| pixel[0].min(pixel[2]) > pixel[1].saturating_add(60)).count()
}

#[test]
fn a_folder_with_a_species_file_is_a_new_animal_and_a_mistake_in_it_has_its_line() {
    let folder = with_pack("Jack Rabbit/Stand.png", &png(40, 40));
    let file = folder.path().join("pack/Jack Rabbit/species.toml");
    fs::write(&file, "\u{FEFF}Height = 2\r\ngroup = 4\r\n").unwrap();
    let shot = "shot --step 40 --size 480x300 --quality low --out a.png";
    let packed = format!("{shot} --sprites-from pack");
    assert!(
        magenta(&picture(folder.path(), &packed)) > 500
            && magenta(&picture(folder.path(), shot)) < 20
    );
    fs::write(&file, "height = 2\ngroup = 4000").unwrap();
    let error = error_of(&mut program(folder.path(), &packed));
    assert!(
        error.contains("species.toml: line 2: a group of 4000 is too large: the limit is 100"),
        "{error}"
    );
}
