//! A user's PNG of one pose. It is kept small, and read again whenever more detail is needed.
//!
//! A pack of 4,096-pixel pictures would take some 20 GB if it were all kept decoded.

use std::path::PathBuf;
use std::sync::Mutex;

use glam::Vec2;
use image::{RgbaImage, imageops};

use super::decode::decode;
use super::drawing::Page;
use crate::error::Error;

/// Only one picture is decoded whole at a time, however many threads are rasterising.
static DECODING: Mutex<()> = Mutex::new(());

#[derive(Debug)]
pub(super) enum Original {
    Bytes(Vec<u8>),
    File(PathBuf),
}

#[derive(Debug)]
pub(super) struct PngSource {
    original: Original,
    size: (u32, u32),
    /// The part of the original that is used.
    crop: Page,
    /// That part, made smaller. Its colours are times their alpha.
    copy: RgbaImage,
}

impl Original {
    /// With its colours times their alpha, and any warning.
    pub(super) fn read(&self) -> Result<(RgbaImage, Option<String>), Error> {
        let (mut picture, warning) = match self {
            Self::Bytes(bytes) => decode(bytes)?,
            Self::File(path) => {
                decode(&std::fs::read(path).map_err(|error| Error::Picture(error.to_string()))?)?
            }
        };
        for image::Rgba([red, green, blue, alpha]) in picture.pixels_mut().filter(|p| p[3] < 255) {
            for value in [red, green, blue] {
                *value = ((u32::from(*value) * u32::from(*alpha) + 127) / 255) as u8;
            }
        }
        Ok((picture, warning))
    }
}

impl PngSource {
    /// Keeps `crop` of the original, which has been read as `picture`, at no more than `size`.
    pub(super) fn new(original: Original, picture: &RgbaImage, crop: Page, size: Vec2) -> Self {
        let size = size.ceil().min(crop.size).max(Vec2::ONE);
        let copy = resized(picture, crop, size);
        Self { original, size: picture.dimensions(), crop, copy }
    }

    pub(super) fn at_size(&self, size: Vec2) -> RgbaImage {
        let kept = self.copy.height() as f32;
        if size.y > kept && kept < self.crop.size.y {
            let _turn = DECODING.lock();
            // If the file has gone, or has changed its size, the copy is magnified.
            if let Ok((picture, _)) = self.original.read()
                && self.size == picture.dimensions()
            {
                return resized(&picture, self.crop, size);
            }
        }
        imageops::resize(&self.copy, size.x as u32, size.y as u32, imageops::Triangle)
    }
}

fn resized(picture: &RgbaImage, Page { corner, size }: Page, wanted: Vec2) -> RgbaImage {
    let part =
        imageops::crop_imm(picture, corner.x as u32, corner.y as u32, size.x as u32, size.y as u32);
    // A box filter is far quicker, and as good when each pixel takes in several.
    if size.cmpge(3.0 * wanted).all() {
        imageops::thumbnail(&*part, wanted.x as u32, wanted.y as u32)
    } else {
        imageops::resize(&*part, wanted.x as u32, wanted.y as u32, imageops::Triangle)
    }
}
