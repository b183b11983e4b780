//! A cache of the menus' textures. Each is created when it is first shown.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use egui::{Context, TextureHandle};
use safari_render::Art;
use safari_sim::{Kind, Species};

use crate::storage::files;
use crate::ui::texture;

/// The photograph cache is cleared when it holds more than this.
const MAX_CACHED_PHOTOS: usize = 8;

#[derive(Default)]
pub(crate) struct Thumbnails {
    /// Keyed by kind, longest side in pixels, and whether it is a silhouette.
    portraits: HashMap<(Kind, u32, bool), Option<TextureHandle>>,
    photos: HashMap<(PathBuf, u32), Option<TextureHandle>>,
}

impl Thumbnails {
    /// A silhouette is white, to be tinted.
    pub(super) fn portrait(
        &mut self,
        context: &Context,
        art: &Art,
        species: &Species,
        side: f32,
        is_silhouette: bool,
    ) -> Option<&TextureHandle> {
        let (kind, side) = (species.kind(), texture_side(context, side));
        let make = || {
            let mut picture = art.picture(kind, 0, side)?;
            picture.pixels_mut().filter(|_| is_silhouette).for_each(|pixel| pixel.0[..3].fill(255));
            Some(texture(context, &picture))
        };
        self.portraits.entry((kind, side, is_silhouette)).or_insert_with(make).as_ref()
    }

    /// Loads a photograph from `file`, or from the guide's `copy` if that fails.
    pub(super) fn photo(
        &mut self,
        context: &Context,
        file: &Path,
        copy: &Path,
        side: f32,
    ) -> Photo<'_> {
        let key = (file.to_owned(), texture_side(context, side));
        if self.photos.len() > MAX_CACHED_PHOTOS && !self.photos.contains_key(&key) {
            self.photos.clear();
        }
        if !self.photos.contains_key(&key) {
            let picture = match files::read_png(file) {
                Err(error) if !files::is_loading(&error) => files::read_png(copy),
                read => read,
            };
            if picture.as_ref().is_err_and(files::is_loading) {
                context.request_repaint();
                return Photo::Loading;
            }
            let picture = picture.ok().map(|picture| picture.thumbnail(key.1, key.1).into_rgba8());
            self.photos.insert(key.clone(), picture.map(|picture| texture(context, &picture)));
        }
        self.photos[&key].as_ref().map_or(Photo::Missing, Photo::Ready)
    }
}

pub(super) enum Photo<'a> {
    Ready(&'a TextureHandle),
    Loading,
    Missing,
}

/// Converts points to pixels, rounded up to a power of two so that resizing the window creates few
/// textures.
fn texture_side(context: &Context, points: f32) -> u32 {
    ((points * context.pixels_per_point()) as u32).clamp(32, 2048).next_power_of_two()
}
