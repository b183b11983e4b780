//! A bitmap file as sRGB pixels, whatever colour space it was saved in.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageReader, RgbaImage};
use moxcms::{Chromaticity, CicpProfile, ColorPrimaries, ColorProfile, DataColorSpace, Layout};

use crate::error::Error;

const LONGEST_SIDE: u32 = 4096;
const SRGB_GAMMA: f32 = 2.2;

/// The pixels, and a warning if their colour profile had to be ignored.
pub(super) fn decode(bytes: &[u8]) -> Result<(RgbaImage, Option<String>), Error> {
    let broken =
        |error: image::ImageError| Error::Picture(format!("it is not a whole PNG: {error}"));
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format();
    let mut decoder =
        reader.map_err(Into::into).and_then(ImageReader::into_decoder).map_err(broken)?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > LONGEST_SIDE {
        return Err(Error::Picture(format!(
            "it is {width}x{height}, and the limit is {LONGEST_SIDE} pixels a side"
        )));
    }
    let icc = decoder.icc_profile().map_err(broken)?;
    let orientation = decoder.orientation().map_err(broken)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(broken)?;
    picture.apply_orientation(orientation);
    let mut picture = picture.into_rgba8();
    let profile =
        icc.map(|icc| ColorProfile::new_from_slice(&icc)).or_else(|| png_profile(bytes).map(Ok));
    let failure =
        profile.and_then(|profile| profile.and_then(|from| to_srgb(&mut picture, &from)).err());
    Ok((
        picture,
        failure.map(|error| {
            format!("its colour profile can't be used ({error}), so it is taken for sRGB")
        }),
    ))
}

fn to_srgb(picture: &mut RgbaImage, from: &ColorProfile) -> Result<(), moxcms::CmsError> {
    let is_grey = from.color_space == DataColorSpace::Gray;
    let layout = if is_grey { Layout::GrayAlpha } else { Layout::Rgba };
    let transform = from.create_transform_8bit(
        layout,
        &ColorProfile::new_srgb(),
        Layout::Rgba,
        Default::default(),
    )?;
    let row_length = 4 * picture.width() as usize;
    picture.chunks_mut(row_length).try_for_each(|row| {
        let grey_and_alpha = || row.chunks(4).flat_map(|pixel| [pixel[0], pixel[3]]).collect();
        let source: Vec<u8> = if is_grey { grey_and_alpha() } else { row.to_vec() };
        transform.transform(&source, row)
    })
}

/// The colour space that a PNG with no ICC profile names in its other chunks, unless that is sRGB.
fn png_profile(bytes: &[u8]) -> Option<ColorProfile> {
    let reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    let info = reader.info();
    if let Some(codes) = info.coding_independent_code_points {
        return Some(ColorProfile::new_from_cicp(CicpProfile {
            color_primaries: codes.color_primaries.try_into().ok()?,
            transfer_characteristics: codes.transfer_function.try_into().ok()?,
            matrix_coefficients: codes.matrix_coefficients.try_into().ok()?,
            full_range: codes.is_video_full_range_image,
        }));
    }
    let gamma = 1.0 / info.gama_chunk.filter(|_| info.srgb.is_none())?.into_value();
    let point = |(x, y): (png::ScaledFloat, png::ScaledFloat)| {
        Chromaticity::new(x.into_value(), y.into_value())
    };
    let is_srgb_green = |green: Chromaticity| (green.x - 0.3).abs() + (green.y - 0.6).abs() < 0.01;
    let primaries = info.chrm_chunk.filter(|chunk| !is_srgb_green(point(chunk.green)));
    // Many programs write this gamma, and sRGB's primaries, to mean sRGB.
    if !gamma.is_finite() || primaries.is_none() && (gamma - SRGB_GAMMA).abs() < 0.01 {
        return None;
    }
    let mut profile = ColorProfile::new_srgb();
    if let Some(chunk) = primaries {
        let [red, green, blue] = [chunk.red, chunk.green, chunk.blue].map(point);
        profile.update_rgb_colorimetry(
            point(chunk.white).to_xyyb(),
            ColorPrimaries { red, green, blue },
        );
    }
    let curve = Some(moxcms::curve_from_gamma(gamma));
    (profile.red_trc, profile.green_trc, profile.blue_trc) = (curve.clone(), curve.clone(), curve);
    profile.cicp = None;
    Some(profile)
}
