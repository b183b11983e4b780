//! The atlas: every pose at every size, on the pages of one texture array.
//!
//! A tree is drawn from 2,000 pixels tall down to two. Ten mips of a shared page would need gutters
//! 512 texels wide, so a page has only four, and each pose has several slots, each an eighth the
//! size of the last. One slot's last mip is the next one's first, so the change can't be seen.

mod art;
mod bitmap;
mod close_ups;
mod css;
mod decode;
mod drawing;
mod lookup;
mod mask;
pub(crate) mod normals;
mod packer;
mod png_source;
mod slot;
mod svg;
pub(crate) mod triangle;

use std::cmp::Reverse;

use glam::Vec2;
use rayon::prelude::*;

pub use art::{Art, Sheet};
pub(crate) use bitmap::Bitmap;
pub use close_ups::Sharpen;
pub(crate) use close_ups::{CloseUp, CloseUps};
use drawing::{Drawing, Raster};
pub(crate) use drawing::{Finish, Material};
pub(crate) use lookup::{Picture, PoseTable};
pub(crate) use mask::Mask;
use normals::Normals;
use packer::Packer;
pub(crate) use slot::Slot;
use triangle::BoundingTriangle;

/// The halvings from one slot to the next.
const HALVINGS: usize = 3;
pub(crate) const MIPS: u32 = HALVINGS as u32 + 1;
/// One texel of the last mip, in texels of the first. Slots align to it, and it is their gutter.
pub(crate) const BLOCK: u32 = 1 << HALVINGS;
const TALLEST_SCREEN: u32 = 2160;

/// Art, rasterised for a screen and packed. A [`Renderer`](crate::Renderer) uploads it.
#[derive(Debug)]
pub struct Atlas {
    /// Each pose's in turn, from the largest.
    pub(crate) slots: Vec<Slot>,
    pub(crate) pose_table: PoseTable,
    /// Each pose's bitmaps, halving from the largest.
    chains: Vec<Vec<Bitmap>>,
    /// Each pose's.
    pub(crate) normals: Vec<Normals>,
    drawings: Vec<Drawing>,
    packer: Packer,
}

impl Atlas {
    /// Rasterises `art` on every core, as sharp as a screen of this height in pixels needs.
    ///
    /// A screen over 2,160 high gets the atlas of that one, and [sharpens](Sharpen) more of its poses.
    pub fn new(art: &Art, screen_height: u32) -> Self {
        let screen_height = screen_height.min(TALLEST_SCREEN);
        // Five of the largest are just under 512 MB.
        let side = match screen_height {
            ..=720 => 2048,
            721..=1200 => 3072,
            _ => 4352,
        };
        let mut atlas = Self {
            slots: vec![],
            pose_table: PoseTable::default(),
            chains: vec![],
            normals: vec![],
            drawings: vec![],
            packer: Packer::new(side),
        };
        for (kind, poses) in &art.kinds {
            atlas.pose_table.kinds.resize(kind.index(), (0, 0));
            atlas.pose_table.kinds.push((atlas.drawings.len() as u32, poses.len() as u32));
            atlas.drawings.extend_from_slice(poses);
        }
        let rasterise = |drawing: &Drawing| {
            let Raster { bitmap, anchor, texels_per_size } =
                drawing.rasterise(screen_height, side - 2 * BLOCK);
            let chain = chain(bitmap);
            (Normals::new(&chain), chain, anchor, texels_per_size, drawing.material)
        };
        let rasters: Vec<_> = atlas.drawings.par_iter().with_max_len(1).map(rasterise).collect();
        for (normals, chain, anchor, texels_per_size, material) in rasters {
            atlas.normals.push(normals);
            atlas.add(chain, anchor, texels_per_size, material);
        }
        atlas.pack();
        atlas
    }

    /// The memory that it takes on the GPU.
    pub fn bytes(&self) -> u64 {
        let page: u64 = (0..MIPS).map(|mip| 4 * u64::from(self.side() >> mip).pow(2)).sum();
        page * u64::from(self.pages())
    }

    pub(crate) fn side(&self) -> u32 {
        self.packer.side
    }

    pub(crate) fn pages(&self) -> u32 {
        self.packer.pages
    }

    /// The mips of each slot in turn.
    pub(crate) fn mips(&self) -> impl Iterator<Item = &[Bitmap]> {
        self.chains.iter().flat_map(|chain| chain.windows(MIPS as usize).step_by(HALVINGS))
    }

    pub(crate) fn close_ups(&self) -> CloseUps {
        CloseUps::new(&self.drawings, self.packer.clone())
    }

    fn add(&mut self, chain: Vec<Bitmap>, anchor: Vec2, texels_per_size: f32, material: Material) {
        let (picture, first_slot) = (self.chains.len(), self.slots.len() as u16);
        self.slots.extend((0..chain.len() - 1).step_by(HALVINGS).map(|level| {
            let scale = 0.5_f32.powi(level as i32);
            Slot::new(picture, &chain[level], anchor * scale, texels_per_size * scale)
        }));
        let top_left = -anchor / texels_per_size;
        let bottom_right =
            top_left + Vec2::new(chain[0].width as f32, chain[0].height as f32) / texels_per_size;
        self.pose_table.pictures.push(Picture {
            as_drawn: [top_left, bottom_right],
            mirrored: [top_left.with_x(-bottom_right.x), bottom_right.with_x(-top_left.x)],
            material,
            widest_at: (anchor.y - chain[0].widest_row() as f32) / texels_per_size,
            texels_per_size,
            triangle: BoundingTriangle::round(&chain[0], anchor, texels_per_size),
            slots: first_slot..=self.slots.len() as u16 - 1,
            close_up: 0,
            close_up_from: f32::INFINITY,
            masks: chain
                .iter()
                .zip(0..)
                .filter(|(mip, _)| mip.height <= mask::TALLEST)
                .map(|(mip, level)| Mask::new(mip, texels_per_size * 0.5_f32.powi(level)))
                .collect(),
        });
        self.chains.push(chain);
    }

    fn pack(&mut self) {
        let sizes = self.slots.iter().map(Slot::with_gutters);
        let mut sizes: Vec<_> = sizes.enumerate().collect();
        sizes.sort_by_key(|&(_, [width, height])| Reverse((height, width)));
        for (slot, size) in sizes {
            self.slots[slot].placement = self.packer.place(size);
        }
        // One is spare. The GL backend takes one layer for a plain texture, and a multiple of six for cubes.
        self.packer.add_page();
        if self.pages() == 1 || self.pages().is_multiple_of(6) {
            self.packer.add_page();
        }
        for (picture, slot) in self.pose_table.pictures.iter_mut().zip(self.slots.len()..) {
            picture.close_up = slot as u16;
        }
    }
}

/// A bitmap and its halvings, down to one texel and to the end of a slot.
fn chain(bitmap: Bitmap) -> Vec<Bitmap> {
    let halvings = bitmap.width.max(bitmap.height).next_power_of_two().ilog2().max(1) as usize;
    let levels = halvings.next_multiple_of(HALVINGS) + 1;
    bitmap.halvings().take(levels).collect()
}

#[cfg(test)]
mod tests {
    use safari_sim::{Kind, Landscape};

    use super::*;

    #[test]
    fn every_pose_has_art_whose_coverage_holds_from_mip_to_mip() {
        let atlas = Atlas::new(&Art::built_in(), 600);
        assert_eq!(atlas.chains.len(), Kind::BUILT_IN.iter().map(|kind| kind.poses().len()).sum());
        for chain in &atlas.chains {
            let cover = |level: usize| {
                let alpha: f64 = chain[level].texels.iter().map(|texel| f64::from(texel[3])).sum();
                alpha * 4_f64.powi(level as i32)
            };
            for level in (1..chain.len()).take_while(|&level| chain[level].texels.len() >= 9) {
                assert!((cover(level) / cover(0) - 1.0).abs() < 0.03);
            }
        }
    }

    #[test]
    fn animals_and_trees_stand_on_the_ground_and_are_their_size_tall() {
        let pose_table = Atlas::new(&Art::built_in(), 1080).pose_table;
        let adrift = [Kind::STEEL, Kind::LIGHT, Kind::GLOW, Kind::CLOUD, Kind::MOTORCYCLE];
        for &kind in Kind::BUILT_IN.iter().filter(|kind| !adrift.contains(kind)) {
            let [top, bottom] = pose_table.get(kind, 0).unwrap().as_drawn.map(|corner| corner.y);
            // An outcrop is drawn on below the ground, so that it can stand on a steep slope.
            let deepest = if [Kind::CRAG, Kind::TOR].contains(&kind) { 0.1 } else { 0.08 };
            assert!(
                (-0.01..deepest).contains(&bottom) && (top + 1.0).abs() < 0.03,
                "{} {top} {bottom}",
                kind.name()
            );
        }
    }

    #[test]
    fn it_is_under_512_mb_at_4k_and_beyond() {
        for (landscape, height) in [(Landscape::Highland, 2160), (Landscape::Savanna, 4320)] {
            let bytes = Atlas::new(&Art::built_in().for_landscape(landscape), height).bytes();
            assert!(bytes < 512_000_000, "{bytes}");
        }
    }

    #[test]
    fn a_slot_has_from_one_to_eight_texels_a_pixel() {
        let atlas = Atlas::new(&Art::built_in(), 600);
        let tree = atlas.pose_table.get(Kind::CONIFER, 0).unwrap();
        for pixels in [1.5, 8.0, 9.0, 69.0, 70.0, 370.0] {
            let texels = atlas.slots[usize::from(tree.slot(pixels))].texels_per_size;
            assert!((1.0..8.0).contains(&(texels / pixels)));
        }
    }
}
