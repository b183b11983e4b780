//! Poses drawn again, larger, when they come nearer than the atlas was made for.
//!
//! Every pose at 2,048 pixels would take gigabytes. Few are that near at once, so they share the
//! atlas's spare room, and those seen longest ago make way.

use std::thread::{self, JoinHandle};

use super::drawing::{Drawing, Raster, SHARPEST};
use super::packer::{Packer, Placement};
use super::{BLOCK, Bitmap, MIPS, PoseTable, Slot};

/// In the background, one is kept for this many frames, so that the poses of a walk don't evict each other.
const KEPT: u64 = 120;

/// When to draw again a pose that is nearer than its [`Sheet::nearest`](crate::Sheet::nearest).
///
/// That keeps it sharp up to 2,048 pixels tall, while the atlas's spare page has room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sharpen {
    /// Before the frame is drawn, which may take some tenths of a second. For pictures and films.
    #[default]
    AtOnce,
    /// On another thread, for a later frame. For a game.
    InTheBackground,
    /// The pose is magnified. For a benchmark.
    Never,
}

/// A close-up that is ready for the GPU.
pub(crate) struct CloseUp {
    pub(crate) slot: Slot,
    /// With their gutters, as the room may have held another.
    pub(crate) mips: Vec<Bitmap>,
}

/// What is known of one pose.
#[derive(Debug)]
struct Pose {
    drawing: Drawing,
    /// Its close-up, and the texels for one sprite size that were asked of that.
    held: Option<(Slot, f32)>,
    /// The latest frame in which it was near, and the most pixels that one size had there.
    seen: (u64, f32),
}

#[derive(Debug)]
pub(crate) struct CloseUps {
    poses: Vec<Pose>,
    /// The pages with no close-up on them.
    room: Packer,
    frame: u64,
    working: Option<JoinHandle<(CloseUp, f32)>>,
}

impl CloseUps {
    pub(super) fn new(drawings: &[Drawing], room: Packer) -> Self {
        let pose =
            |drawing: &Drawing| Pose { drawing: drawing.clone(), held: None, seen: (0, 0.0) };
        Self { poses: drawings.iter().map(pose).collect(), room, frame: 1, working: None }
    }

    /// Notes that this frame has a picture with so many pixels for one sprite size.
    pub(crate) fn note_size(&mut self, pose_table: &PoseTable, picture: usize, pixels: f32) {
        let seen = &mut self.poses[picture].seen;
        if pixels > pose_table.pictures[picture].texels_per_size {
            *seen = (self.frame, if seen.0 == self.frame { seen.1.max(pixels) } else { pixels });
        }
    }

    /// Ends the frame. Each new close-up is given to `upload`, and entered in the pose table.
    pub(crate) fn make(
        &mut self,
        when: Sharpen,
        pose_table: &mut PoseTable,
        mut upload: impl FnMut(&CloseUp, &PoseTable),
    ) {
        let kept = if when == Sharpen::AtOnce { 0 } else { KEPT };
        loop {
            let is_due = |job: &mut JoinHandle<_>| when == Sharpen::AtOnce || job.is_finished();
            if let Some(job) = self.working.take_if(is_due) {
                let (mut close_up, asked) =
                    job.join().expect("a pose that was drawn once draws again");
                if !self.place_close_up(&mut close_up.slot, asked, kept, pose_table) {
                    break;
                }
                upload(&close_up, pose_table);
            }
            if self.working.is_none() {
                self.working = self.begin(pose_table, kept);
            }
            if self.working.is_none() || when != Sharpen::AtOnce {
                break;
            }
        }
        self.frame += 1;
    }

    pub(crate) fn is_working(&self) -> bool {
        self.working.is_some()
    }

    /// Starts on the pose that is most magnified, of those that there is room for.
    fn begin(&self, pose_table: &PoseTable, kept: u64) -> Option<JoinHandle<(CloseUp, f32)>> {
        let longest = self.room.side - 2 * BLOCK;
        let want = |(number, pose): (usize, &Pose)| {
            let picture = &pose_table.pictures[number];
            let extent = picture.as_drawn[1] - picture.as_drawn[0];
            let most = (SHARPEST / extent.y).min(longest as f32 / extent.max_element());
            // It follows from this frame alone, so that a step looks the same however it was reached.
            let doublings = (pose.seen.1 / picture.texels_per_size).log2().ceil();
            let texels = (picture.texels_per_size * doublings.exp2()).min(most);
            let has = pose.held.as_ref().map_or(picture.texels_per_size, |&(_, asked)| asked);
            if pose.seen.0 != self.frame || texels == has || texels <= picture.texels_per_size {
                return None;
            }
            let size = (extent * texels)
                .to_array()
                .map(|side| (side as u32 + 4 * BLOCK).min(self.room.side));
            self.find_room(number, size, kept).map(|_| (pose.seen.1 / has, number, texels))
        };
        let wants = self.poses.iter().enumerate().filter_map(want);
        let (_, picture, texels) = wants.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let drawing = self.poses[picture].drawing.clone();
        Some(thread::spawn(move || (close_up(picture, drawing.raster(texels, longest)), texels)))
    }

    /// Finds a placement. It also gives the latest frame in which any close-up that it evicts was seen.
    fn find_room(&self, picture: usize, size: [u32; 2], kept: u64) -> Option<(Placement, u64)> {
        let others = || {
            let others =
                self.poses.iter().enumerate().filter(move |&(number, _)| number != picture);
            others.filter_map(|(_, pose)| Some((&pose.held.as_ref()?.0, pose.seen.0)))
        };
        let mut stale: Vec<_> = others()
            .map(|(_, seen)| seen)
            .filter(|seen| seen + kept < self.frame)
            .chain([0])
            .collect();
        stale.sort_unstable();
        stale.into_iter().find_map(|latest| {
            let mut room = self.room.clone();
            for (slot, _) in others().filter(|&(_, seen)| seen > latest) {
                room.take(slot.placement, slot.with_gutters());
            }
            Some((room.find(size)?, latest))
        })
    }

    /// Gives `slot` a placement, if there is one.
    fn place_close_up(
        &mut self,
        slot: &mut Slot,
        asked: f32,
        kept: u64,
        pose_table: &mut PoseTable,
    ) -> bool {
        let Some((placement, latest)) = self.find_room(slot.picture, slot.with_gutters(), kept)
        else {
            return false;
        };
        slot.placement = placement;
        for (pose, picture) in self.poses.iter_mut().zip(&mut pose_table.pictures) {
            if pose.seen.0 <= latest {
                (pose.held, picture.close_up_from) = (None, f32::INFINITY);
            }
        }
        self.poses[slot.picture].held = Some((*slot, asked));
        let picture = &mut pose_table.pictures[slot.picture];
        picture.close_up_from = picture.texels_per_size.max(slot.texels_per_size / BLOCK as f32);
        true
    }
}

fn close_up(picture: usize, Raster { bitmap, anchor, texels_per_size }: Raster) -> CloseUp {
    let slot = Slot::new(picture, &bitmap, anchor, texels_per_size);
    let first = bitmap.framed(BLOCK, slot.with_gutters());
    CloseUp { slot, mips: first.halvings().take(MIPS as usize).collect() }
}
