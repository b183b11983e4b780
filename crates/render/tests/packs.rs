//! Users' pictures, as drawing programs save them. No GPU.

use std::io::Cursor;
use std::sync::LazyLock;

use image::{ImageEncoder, Rgba, RgbaImage};
use moxcms::ColorProfile;
use safari_render::Art;
use safari_sim::Kind;

const ORANGE: [u8; 4] = [224, 128, 32, 255];
const SQUARE: &str = r#"width="9" height="9""#;

static BUILT_IN: LazyLock<Art> = LazyLock::new(Art::built_in);

fn with_svg(body: &str) -> Result<Art, safari_render::Error> {
    let svg = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{body}</svg>"#);
    let mut art = BUILT_IN.clone();
    art.replace_with_svg(Kind::CAT, 0, &svg).map(|()| art)
}

#[track_caller]
fn expect_orange(art: &Art, what: &str) {
    let found = art.picture(Kind::CAT, 0, 40).unwrap().get_pixel(19, 19).0;
    assert!((0..4).all(|n| found[n].abs_diff(ORANGE[n]) <= 1), "{what}: {found:?}");
}

fn png(picture: &RgbaImage, profile: Option<ColorProfile>) -> Vec<u8> {
    let mut bytes = vec![];
    let mut encoder = image::codecs::png::PngEncoder::new(Cursor::new(&mut bytes));
    profile.inspect(|profile| encoder.set_icc_profile(profile.encode().unwrap()).unwrap());
    picture.write_with_encoder(encoder).unwrap();
    bytes
}

fn adobe_orange() -> Vec<u8> {
    png(
        &RgbaImage::from_pixel(8, 8, Rgba([201, 127, 46, 255])),
        Some(ColorProfile::new_adobe_rgb()),
    )
}

fn embedded(mime: &str, bytes: &[u8]) -> String {
    let encoded: String = bytes.iter().map(|byte| format!("%{byte:02X}")).collect();
    format!(r#"<image {SQUARE} href="data:{mime},{encoded}"/>"#)
}

#[test]
fn modern_styles_give_their_colour_with_no_warning() {
    for style in [
        "fill:#000;fill:color(display-p3 0.827 0.52 0.223)",
        "fill:light-dark(#e08020,#703000)",
        "fill: light-dark(rgb(224, 128, 32), var(--dark, #121212)) !important; stroke: none",
        "stroke:light-dark(rgb(0,0,0),rgb(9,9,9));stroke-width:0;fill:#e08020",
        "fill:var(--missing, rgb(224 128 32))",
        "--mine: #e08020; /* a; comment */ font: 9px/1 'a;b'; FILL: var(--mine)",
    ] {
        for body in [
            format!(r#"<rect {SQUARE} style="{style}"/>"#),
            format!(
                r#"<style><![CDATA[svg > .a {{ {style} }}]]></style><rect {SQUARE} class="a"/>"#
            ),
        ] {
            let art = with_svg(&body).unwrap();
            expect_orange(&art, &body);
            assert_eq!(art.warnings(Kind::CAT, 0), [""; 0]);
        }
    }
}

#[test]
fn what_is_not_understood_gives_way_to_what_came_before_and_is_named() {
    for (rest, named) in [
        (r##"fill="#e08020" style="fill:shimmer(3)"/>"##, "fill: shimmer(3)"),
        (r#"style="fill:#e08020;fill:color-mix(in srgb, rgb(1 2 3), red)"/>"#, "color-mix"),
        (r#"style="--a:var(--a);fill:#e08020;fill:var(--a)"/>"#, "var(--a)"),
        (r#"style="opacity:calc(1/2);fill:#e08020"/>"#, "opacity"),
        (r##"fill="#e08020"/><text>Tom</text>"##, "text"),
        (r##"fill="#e08020"/><use href="other.svg#a"/>"##, "other.svg"),
    ] {
        let art = with_svg(&format!("<rect {SQUARE} {rest}")).unwrap();
        expect_orange(&art, rest);
        assert!(art.warnings(Kind::CAT, 0).concat().contains(named), "{rest}");
    }
    assert!(with_svg("<text>Tom</text>").unwrap_err().to_string().contains("text"));
}

#[test]
fn a_colour_profile_or_a_gamma_is_honoured() {
    let mut linear = vec![];
    let mut encoder = png::Encoder::new(&mut linear, 1, 1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_source_gamma(png::ScaledFloat::new(1.0));
    encoder.write_header().unwrap().write_image_data(&[190, 55, 4]).unwrap();
    let mut art = BUILT_IN.clone();
    art.replace_with_png(Kind::CAT, 0, &adobe_orange()).unwrap();
    expect_orange(&art, "Adobe RGB");
    art.replace_with_png(Kind::CAT, 0, &linear).unwrap();
    assert_eq!(art.picture(Kind::CAT, 0, 40).unwrap().get_pixel(19, 19).0[..2], ORANGE[..2]);
}

#[test]
fn an_embedded_picture_is_drawn_and_no_other_file_is_reached() {
    expect_orange(&with_svg(&embedded("image/png", &adobe_orange())).unwrap(), "embedded");
    let folder = tempfile::tempdir().unwrap();
    let other = folder.path().join("other.png");
    std::fs::write(&other, adobe_orange()).unwrap();
    let link = format!(r#"<image {SQUARE} href="{}"/>"#, other.display());
    let nested = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {SQUARE}>{link}</svg>"#);
    let huge = png(&RgbaImage::new(4097, 1), None);
    for (body, cause) in [
        (link, "links to the file"),
        (embedded("image/svg+xml", nested.as_bytes()), "links to the file"),
        (embedded("image/png", &huge), "4096 pixels a side"),
    ] {
        let message = with_svg(&body).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_drawing_that_floats_is_cut_out_and_one_that_stands_keeps_its_margins() {
    let covered = |y: u32| {
        let pixel = |x, row| {
            Rgba(if (3..6).contains(&x) && (y..y + 3).contains(&row) { ORANGE } else { [0; 4] })
        };
        let mut painted = BUILT_IN.clone();
        painted
            .replace_with_png(Kind::CAT, 0, &png(&RgbaImage::from_fn(9, 9, pixel), None))
            .unwrap();
        let drawn = with_svg(&format!(r#"<rect x="3" y="{y}" width="3" height="3"/>"#)).unwrap();
        [painted, drawn].map(|art| {
            let picture = art.picture(Kind::CAT, 0, 92).unwrap();
            let solid = picture.pixels().filter(|pixel| pixel[3] > 127).count();
            (9.0 * solid as f64 / picture.pixels().len() as f64).round()
        })
    };
    assert_eq!([covered(3), covered(6)], [[9.0; 2], [1.0; 2]]);
}

#[test]
fn a_png_file_is_read_again_for_detail_and_its_copy_serves_if_it_has_gone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rest.png");
    let stripes = RgbaImage::from_fn(2000, 2000, |x, _| Rgba([(x / 2 % 2 * 255) as u8, 0, 0, 255]));
    std::fs::write(&path, png(&stripes, None)).unwrap();
    let mut art = BUILT_IN.clone();
    art.replace_with_png_file(Kind::CAT, 0, &path).unwrap();
    let reddest = || {
        art.picture(Kind::CAT, 0, 2002)
            .unwrap()
            .rows()
            .nth(9)
            .unwrap()
            .skip(99)
            .take(999)
            .map(|pixel| pixel[0])
            .max()
    };
    assert!(reddest() > Some(240));
    std::fs::remove_file(&path).unwrap();
    assert!(reddest() < Some(200));
}
