//! A pose as texels, with all that is worked out from them. Making one is the slow part, and needs no GPU.

use glam::Vec2;

use super::drawing::{Drawing, Raster, SHARPEST};
use super::normals::Normals;
use super::triangle::BoundingTriangle;
use super::{BLOCK, Bitmap, HALVINGS, MIPS, Mask, Picture, Slot, mask};

/// A draft has this share of the texels each way, but no fewer for one sprite size than this.
const DRAFT: (f32, f32) = (0.25, 24.0);

/// How sharply a pose is rasterised.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Grade {
    /// Quickly, to stand in until the usual one is ready.
    Draft,
    /// For its usual nearest.
    Usual,
    /// One more slot, with this many texels for one sprite size.
    CloseUp(f32),
}

/// What limits every raster of an atlas.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Sharpness {
    pub(super) screen_height: u32,
    /// The longest side, in texels.
    pub(super) longest: u32,
}

#[derive(Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Rasterised {
    pub(super) grade: Grade,
    /// From the largest, each with its mips. They have their gutters, as the room may have held another.
    pub(super) slots: Vec<(Slot, Vec<Bitmap>)>,
    /// A close-up has none.
    pub(super) picture: Option<(Picture, Normals)>,
}

impl Rasterised {
    pub(super) fn new(
        drawing: &Drawing,
        number: usize,
        grade: Grade,
        sharpness: Sharpness,
    ) -> Self {
        let usual = (drawing.nearest * sharpness.screen_height as f32).clamp(1.0, SHARPEST);
        let texels = match grade {
            Grade::Draft => (DRAFT.0 * usual).max(DRAFT.1).min(usual),
            Grade::Usual => usual,
            Grade::CloseUp(texels) => texels,
        };
        let Raster { bitmap, anchor, texels_per_size } = drawing.raster(texels, sharpness.longest);
        let is_a_close_up = matches!(grade, Grade::CloseUp(_));
        let levels = if is_a_close_up { MIPS as usize } else { levels(&bitmap) };
        let chain: Vec<_> = bitmap.halvings().take(levels).collect();
        let slot = |(level, mips): (usize, &[Bitmap])| {
            let scale = 0.5_f32.powi(level as i32);
            let slot = Slot::new(&mips[0], anchor * scale, texels_per_size * scale);
            let framed = |(mip, bitmap): (u32, &Bitmap)| {
                bitmap.framed(BLOCK >> mip, slot.with_gutters().map(|side| side >> mip))
            };
            (slot, (0..).zip(mips).map(framed).collect())
        };
        let slots: Vec<_> =
            chain.windows(MIPS as usize).enumerate().step_by(HALVINGS).map(slot).collect();
        let picture = (!is_a_close_up)
            .then(|| (picture(drawing, number, &chain, &slots[0].0), Normals::new(&chain)));
        Self { grade, slots, picture }
    }
}

/// How many mips take a bitmap down to one texel, and on to the end of a slot.
fn levels(bitmap: &Bitmap) -> usize {
    let halvings = bitmap.width.max(bitmap.height).next_power_of_two().ilog2().max(1) as usize;
    halvings.next_multiple_of(HALVINGS) + 1
}

fn picture(drawing: &Drawing, number: usize, chain: &[Bitmap], first: &Slot) -> Picture {
    let Slot { anchor, texels_per_size, .. } = *first;
    let top_left = -anchor / texels_per_size;
    let bottom_right =
        top_left + Vec2::new(chain[0].width as f32, chain[0].height as f32) / texels_per_size;
    let masked = chain.iter().zip(0..).filter(|(mip, _)| mip.height <= mask::TALLEST);
    Picture {
        as_drawn: [top_left, bottom_right],
        mirrored: [top_left.with_x(-bottom_right.x), bottom_right.with_x(-top_left.x)],
        material: drawing.material,
        widest_at: (anchor.y - chain[0].widest_row() as f32) / texels_per_size,
        texels_per_size,
        triangle: BoundingTriangle::round(&chain[0], anchor, texels_per_size),
        first_slot: Picture::first_slot(number),
        smaller_slots: (chain.len() / HALVINGS - 1) as u16,
        close_up_from: f32::MAX,
        masks: masked
            .map(|(mip, level)| Mask::new(mip, texels_per_size * 0.5_f32.powi(level)))
            .collect(),
    }
}

#[cfg(test)]
mod tests {
    use safari_sim::Kind;

    use super::*;
    use crate::Art;

    fn rasterised(art: &Art, kind: Kind, pose: usize, screen_height: u32) -> Rasterised {
        let drawing = art.kinds[&(kind, safari_sim::Variant::Usual)].drawing(pose);
        Rasterised::new(drawing, 0, Grade::Usual, Sharpness { screen_height, longest: 2000 })
    }

    #[test]
    fn every_pose_has_art_whose_coverage_holds_from_mip_to_mip() {
        let art = Art::built_in();
        for (&kind, pose) in Kind::BUILT_IN
            .iter()
            .flat_map(|kind| (0..kind.poses().len()).map(move |pose| (kind, pose)))
        {
            let slots = rasterised(&art, kind, pose, 600).slots;
            let cover = |level: usize| {
                let texels = &slots[level / HALVINGS].1[level % HALVINGS].texels;
                let alpha: f64 = texels.iter().map(|texel| f64::from(texel[3])).sum();
                (
                    alpha * 4_f64.powi(level as i32),
                    texels.iter().filter(|texel| texel[3] > 0).count(),
                )
            };
            for (found, _) in
                (1..HALVINGS * slots.len()).map(cover).take_while(|&(_, texels)| texels >= 9)
            {
                assert!((found / cover(0).0 - 1.0).abs() < 0.03, "{} {pose}", kind.name());
            }
        }
    }

    #[test]
    fn animals_and_trees_stand_on_the_ground_and_are_their_size_tall() {
        let art = Art::built_in();
        let adrift = [Kind::STEEL, Kind::LIGHT, Kind::GLOW, Kind::CLOUD, Kind::MOTORCYCLE];
        for &kind in Kind::BUILT_IN.iter().filter(|kind| !adrift.contains(kind)) {
            // A crocodile is at its height with its head raised.
            let [top, bottom] = rasterised(&art, kind, usize::from(kind == Kind::CROCODILE), 1080)
                .picture
                .unwrap()
                .0
                .as_drawn
                .map(|corner| corner.y);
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
    fn a_slot_has_from_one_to_eight_texels_a_pixel() {
        let Rasterised { slots, picture, .. } = rasterised(&Art::built_in(), Kind::CONIFER, 0, 600);
        for pixels in [1.5, 8.0, 9.0, 69.0, 70.0, 370.0] {
            let slot = picture.as_ref().unwrap().0.slot(pixels);
            assert!((1.0..8.0).contains(&(slots[usize::from(slot)].0.texels_per_size / pixels)));
        }
    }
}
