//! Which poses the atlas holds, and how sharply.
//!
//! A pose is rasterised when a frame first has it, so neither the first frame nor the memory grows with the
//! art. One that comes nearer than usual also gets a close-up. Those seen longest ago make way.

use std::collections::BTreeSet;
use std::ops::Range;

use rayon::prelude::*;
use safari_sim::Variant;

use super::art::Poses;
use super::background::Job;
use super::drawing::SHARPEST;
use super::normals::Normals;
use super::rasterised::{Grade, Rasterised, Sharpness};
use super::space::{Placed, Space};
use super::task::{Done, Task};
use super::{Atlas, BLOCK, Bitmap, Picture, PoseTable, Slot};
use crate::error::Error;

/// In the background, a pose is kept for this many frames, so that those of a walk don't evict each other.
/// One that found no room waits as long before it tries again.
const KEPT: u64 = 120;
/// The most poses that one job in the background rasterises.
const JOB: usize = 6;
/// The share of the atlas that one frame's close-ups may take.
const CLOSE_UPS: f32 = 0.25;

/// When to draw again a pose that is nearer than its [`Sheet::nearest`](crate::Sheet::nearest).
///
/// That keeps it sharp up to 2,048 pixels tall, while the atlas has room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sharpen {
    /// Before the frame is drawn, which may take some tenths of a second. For pictures and films.
    #[default]
    AtOnce,
    /// On another thread, for a later frame. A pose that is new starts as a quick draft. For a game.
    InTheBackground,
    /// The pose is magnified. For a benchmark.
    Never,
}

/// What one frame needs of each picture: `None`, or the most pixels that one size has where it is in view.
/// That may be given as 0 unless the picture [is strained](Picture::strained_from).
#[derive(Debug, Default)]
pub(crate) struct Demand(pub(crate) Vec<Option<f32>>);

impl Demand {
    pub(crate) fn note(&mut self, number: usize, pixels: f32) {
        self.0[number] = Some(self.0[number].map_or(pixels, |most| most.max(pixels)));
    }

    pub(crate) fn merged(mut self, other: Self) -> Self {
        let noted =
            other.0.into_iter().enumerate().filter_map(|(number, pixels)| Some((number, pixels?)));
        noted.for_each(|(number, pixels)| self.note(number, pixels));
        self
    }
}

/// What the GPU has yet to be given.
#[derive(Debug, Default)]
pub(crate) struct Changes {
    /// Mips, each with its corner in the first.
    pub(crate) texels: Vec<([u32; 2], Vec<Bitmap>)>,
    pub(crate) normals: Vec<(usize, Normals)>,
    /// Those that have come, gone or moved.
    pub(crate) pictures: BTreeSet<usize>,
}

/// A picture's number, and how to rasterise it.
type Wanted = (usize, Grade);

#[derive(Debug)]
struct Entry {
    poses: Poses,
    /// The numbers of all the pictures of its variant of its kind.
    kind: Range<usize>,
    /// Its chain of slots, and its close-up.
    layers: [Layer; 2],
    /// The frame before which it isn't tried again in the background.
    retry: u64,
}

#[derive(Debug, Default)]
struct Layer {
    held: Option<(Grade, Placed)>,
    /// The latest frame that needed it.
    needed: u64,
}

const CHAIN: usize = 0;
const CLOSE_UP: usize = 1;

#[derive(Debug)]
pub(crate) struct AtlasCache {
    pub(crate) pose_table: PoseTable,
    pub(crate) changes: Changes,
    entries: Vec<Entry>,
    sharpness: Sharpness,
    space: Space,
    /// The side that it keeps within if it can, and the device's limit.
    budget: u32,
    limit: u32,
    frame: u64,
    working: Option<Job>,
}

impl AtlasCache {
    /// `limit` is the longest side of a texture.
    pub(crate) fn new(atlas: &Atlas, limit: u32) -> Self {
        let (mut pose_table, mut entries) = (PoseTable::default(), vec![]);
        // Each picture has a row of a texture, and on the least of adapters only the usual variants fit.
        let all_fit = atlas.art.kinds.values().map(Poses::count).sum::<usize>() <= limit as usize;
        for (&key, poses) in
            atlas.art.kinds.iter().filter(|((_, variant), _)| all_fit || *variant == Variant::Usual)
        {
            let kind = pose_table.add(key, poses.count());
            let entry = |_| Entry {
                poses: poses.clone(),
                kind: kind.clone(),
                layers: Default::default(),
                retry: 0,
            };
            entries.extend(kind.clone().map(entry));
        }
        let budget = atlas.side().min(limit);
        Self {
            pose_table,
            changes: Changes::default(),
            entries,
            sharpness: Sharpness {
                screen_height: atlas.screen_height,
                longest: budget / 2 - 2 * BLOCK,
            },
            space: Space::new(),
            budget,
            limit,
            frame: 0,
            working: None,
        }
    }

    /// The texture's, in texels.
    pub(crate) fn side(&self) -> u32 {
        self.space.side()
    }

    /// A picture's slots, each with its number among them.
    pub(crate) fn slots(&self, number: usize) -> impl Iterator<Item = (usize, &Slot)> {
        let layers = self.entries[number].layers.iter().zip([0, Picture::CLOSE_UP.into()]);
        layers.flat_map(|(layer, first)| {
            layer.held.iter().flat_map(move |(_, placed)| (first..).zip(&placed.slots))
        })
    }

    /// A size that has a picture's draft replaced, and asks for no close-up.
    pub(crate) fn usual_pixels(&self, number: usize) -> f32 {
        self.pose_table.pictures[number].as_ref().map_or(0.0, |picture| picture.texels_per_size)
    }

    pub(crate) fn is_working(&self) -> bool {
        self.working.is_some()
    }

    /// Begins a frame, and rasterises what it can't be drawn without. Gives whether there was any.
    pub(crate) fn load(&mut self, demand: &Demand, when: Sharpen) -> Result<bool, Error> {
        self.frame += 1;
        for (entry, _) in
            self.entries.iter_mut().zip(&demand.0).filter(|(_, pixels)| pixels.is_some())
        {
            entry.layers[CHAIN].needed = self.frame;
        }
        let is_patient = when != Sharpen::InTheBackground;
        if let Some(job) = self.working.take_if(|job| is_patient || job.is_finished()) {
            for (number, pose) in job.finish() {
                if !self.install(number, pose, KEPT, self.budget) {
                    self.entries[number].retry = self.frame + KEPT;
                }
            }
        }
        let grade = if is_patient { Grade::Usual } else { Grade::Draft };
        let is_lacking = |&number: &usize| {
            demand.0[number].is_some()
                && self.grade(number, CHAIN).is_none_or(|has| is_patient && has != grade)
        };
        let tasks: Vec<_> =
            (0..self.entries.len()).filter(is_lacking).map(|number| (number, grade)).collect();
        for (number, pose) in self.rasterise_at_once(&tasks) {
            if !self.install(number, pose, 0, self.limit) {
                return Err(Error::AtlasFull { side: self.limit });
            }
        }
        Ok(!tasks.is_empty())
    }

    /// Makes or starts on what would make the frame sharper.
    pub(crate) fn sharpen(&mut self, demand: &Demand, when: Sharpen) {
        let (wanted, unaffordable) = self.close_ups(demand);
        wanted
            .iter()
            .for_each(|&(number, _)| self.entries[number].layers[CLOSE_UP].needed = self.frame);
        let mut tasks = if when == Sharpen::AtOnce { vec![] } else { self.upgrades(demand) };
        tasks.extend(
            wanted
                .into_iter()
                .filter(|&(number, grade)| self.grade(number, CLOSE_UP) != Some(grade)),
        );
        if when == Sharpen::AtOnce {
            unaffordable.into_iter().for_each(|number| self.evict(number, CLOSE_UP));
            for (number, pose) in self.rasterise_at_once(&tasks) {
                self.install(number, pose, 0, self.budget);
            }
        } else if self.working.is_none() {
            let due =
                tasks.into_iter().filter(|&(number, _)| self.entries[number].retry <= self.frame);
            let job: Vec<_> = due.take(JOB).map(|task| self.task(task)).collect();
            self.working = (!job.is_empty()).then(|| Job::start(job));
        }
    }

    fn grade(&self, number: usize, layer: usize) -> Option<Grade> {
        self.entries[number].layers[layer].held.as_ref().map(|&(grade, _)| grade)
    }

    /// The pictures that are strained, from the most magnified, each with how many times.
    fn strained(&self, demand: &Demand) -> Vec<(usize, &Picture, f32)> {
        let pictures = self.pose_table.pictures.iter().zip(&demand.0).enumerate().rev();
        let strained = pictures.filter_map(|(number, (picture, pixels))| {
            let (picture, pixels) = picture.as_ref().zip(*pixels)?;
            (pixels > picture.strained_from())
                .then(|| (number, picture, pixels / picture.texels_per_size))
        });
        let mut strained: Vec<_> = strained.collect();
        strained.sort_by(|a, b| b.2.total_cmp(&a.2));
        strained
    }

    /// The drafts that are strained, and then the other poses of what is near, which may show next.
    fn upgrades(&mut self, demand: &Demand) -> Vec<Wanted> {
        let near: Vec<_> = self.strained(demand).into_iter().map(|(number, ..)| number).collect();
        let siblings: BTreeSet<_> =
            near.iter().flat_map(|&number| self.entries[number].kind.clone()).collect();
        siblings.iter().for_each(|&number| self.entries[number].layers[CHAIN].needed = self.frame);
        let later = siblings.into_iter().filter(|number| !near.contains(number));
        let lacking = near
            .iter()
            .copied()
            .chain(later)
            .filter(|&number| self.grade(number, CHAIN) != Some(Grade::Usual));
        lacking.map(|number| (number, Grade::Usual)).collect()
    }

    /// The close-ups that this frame should have, and the pictures whose close-ups would take too much room.
    ///
    /// They follow from this frame alone, so that a step looks the same however it was reached.
    fn close_ups(&self, demand: &Demand) -> (Vec<Wanted>, Vec<usize>) {
        let (mut wanted, mut unaffordable) = (vec![], vec![]);
        let mut room = CLOSE_UPS * (self.budget as f32).powi(2);
        for (number, picture, times) in self.strained(demand) {
            let extent = picture.as_drawn[1] - picture.as_drawn[0];
            let most =
                (SHARPEST / extent.y).min(self.sharpness.longest as f32 / extent.max_element());
            let texels = (picture.texels_per_size * times.log2().ceil().exp2()).min(most);
            let area = (extent * texels).element_product();
            if texels <= picture.texels_per_size || self.grade(number, CHAIN) != Some(Grade::Usual)
            {
                continue;
            } else if area <= room {
                room -= area;
                wanted.push((number, Grade::CloseUp(texels)));
            } else {
                unaffordable.push(number);
            }
        }
        (wanted, unaffordable)
    }

    fn task(&self, (number, grade): Wanted) -> Task {
        let (entry, sharpness) = (&self.entries[number], self.sharpness);
        Task {
            poses: entry.poses.clone(),
            pose: number - entry.kind.start,
            number,
            grade,
            sharpness,
        }
    }

    /// On every core. The tallest come first, which packs best.
    fn rasterise_at_once(&self, tasks: &[Wanted]) -> Vec<Done> {
        let job: Vec<_> = tasks.iter().map(|&task| self.task(task)).collect();
        let mut poses: Vec<_> = job.into_par_iter().with_max_len(1).map(Task::run).collect();
        poses.sort_by_key(|(_, pose)| std::cmp::Reverse(pose.slots[0].0.with_gutters()[1]));
        poses
    }

    /// Puts a pose in, unless that would evict one needed in the last `kept` frames or take a side over `most`.
    fn install(&mut self, number: usize, pose: Rasterised, kept: u64, most: u32) -> bool {
        let layer = if pose.picture.is_some() { CHAIN } else { CLOSE_UP };
        let placed = loop {
            if let Some(placed) = self.space.place(pose.slots.iter().map(|&(slot, _)| slot)) {
                break placed;
            }
            let has_more_room = self.evict_stalest(CLOSE_UP, kept)
                || self.space.grow(self.budget)
                || self.evict_stalest(CHAIN, kept)
                || self.space.grow(most);
            if !has_more_room {
                return false;
            }
        };
        self.evict(number, layer);
        let corners = placed.slots.iter().map(|slot| slot.corner);
        self.changes.texels.extend(corners.zip(pose.slots.into_iter().map(|(_, mips)| mips)));
        if let Some((picture, normals)) = pose.picture {
            self.pose_table.pictures[number] = Some(picture);
            self.changes.normals.push((number, normals));
        } else if let Some(picture) = &mut self.pose_table.pictures[number] {
            picture.close_up_from =
                picture.texels_per_size.max(placed.slots[0].texels_per_size / BLOCK as f32);
        }
        self.entries[number].layers[layer] =
            Layer { held: Some((pose.grade, placed)), needed: self.frame };
        true
    }

    fn evict_stalest(&mut self, layer: usize, kept: u64) -> bool {
        let layers = self.entries.iter().map(|entry| &entry.layers[layer]).zip(0..);
        let stale =
            layers.filter(|(layer, _)| layer.held.is_some() && layer.needed + kept < self.frame);
        let stalest = stale.map(|(layer, number)| (layer.needed, number)).min();
        stalest.inspect(|&(_, number)| self.evict(number, layer)).is_some()
    }

    /// A close-up goes with its chain.
    fn evict(&mut self, number: usize, layer: usize) {
        for layer in &mut self.entries[number].layers[layer..] {
            layer.held.take().into_iter().for_each(|(_, placed)| self.space.free(placed));
        }
        let picture = &mut self.pose_table.pictures[number];
        *picture = picture
            .take()
            .filter(|_| layer != CHAIN)
            .map(|rest| Picture { close_up_from: f32::MAX, ..rest });
        self.changes.pictures.insert(number);
    }
}

#[cfg(test)]
mod tests {
    use safari_sim::Kind;

    use super::*;
    use crate::Art;

    fn demand(cache: &AtlasCache, kind: Kind) -> Demand {
        let mut demand = Demand(vec![None; cache.entries.len()]);
        demand.0[cache.pose_table.numbers(kind)].fill(Some(0.0));
        demand
    }

    #[test]
    fn it_starts_small_and_is_under_512_mb_at_4k_and_beyond() {
        let atlas = Atlas::new(&Art::built_in(), 4320);
        let mut cache = AtlasCache::new(&atlas, 16_384);
        cache.load(&demand(&cache, Kind::FINCH), Sharpen::Never).unwrap();
        assert!(cache.side() < 1000 && atlas.bytes() < 512_000_000);
    }

    #[test]
    fn a_full_atlas_drops_the_poses_seen_longest_ago() {
        let mut cache = AtlasCache::new(&Atlas::new(&Art::built_in(), 240), 1024);
        for &kind in Kind::BUILT_IN {
            cache.load(&demand(&cache, kind), Sharpen::Never).unwrap();
            assert!(cache.pose_table.get(kind, 0).is_some() && cache.side() <= 1024);
        }
        assert!(cache.pose_table.get(Kind::BUILT_IN[0], 0).is_none());
        let all = Demand(vec![Some(0.0); cache.entries.len()]);
        assert!(matches!(cache.load(&all, Sharpen::Never), Err(Error::AtlasFull { .. })));
    }
}
