//! Finds which pictures a frame has, and how large, for the atlas.

use rayon::prelude::*;
use safari_sim::{Facing, Sprite};

use super::Sprites;
use super::footprint::in_view;
use crate::atlas::Demand;

/// A longer list is shared out among the cores in runs of this many.
const RUN: usize = 1 << 16;

impl Sprites<'_> {
    /// Without `sizes`, each is given as 0.
    pub(crate) fn survey(&self, sizes: bool) -> Demand {
        let none = || Demand(vec![None; self.pose_table.pictures.len()]);
        let of_run = |run: &[Sprite]| {
            let mut demand = none();
            run.iter().for_each(|sprite| self.note(sprite, sizes, &mut demand));
            demand
        };
        let mut demand = self
            .frame
            .sprites
            .par_chunks(RUN)
            .map(of_run)
            .reduce_with(Demand::merged)
            .unwrap_or_else(none);

        // A sprite at the picture's edge is this many times as far off as it is deep, at most.
        let slant = 1.0 + self.projection.half_level.x / self.projection.focal_length;
        for (batch, _, index) in self.batches() {
            let mut strained_within = 0.0_f32;
            for &(number, tallest) in &index.pictures {
                demand.note(number, 0.0);
                if let Some(picture) = self.pose_table.pictures[number].as_ref().filter(|_| sizes) {
                    let depth = tallest * self.projection.focal_length / picture.strained_from();
                    strained_within =
                        strained_within.max(slant * depth + tallest * picture.reach().x);
                }
            }
            if strained_within > batch.ring.map_or(0.0, |ring| ring.near) {
                let clusters = index.clusters(batch);
                let near = clusters.filter(|(bounds, _)| {
                    bounds.distance(batch.offset, self.projection) < strained_within
                });
                for sprite in near
                    .flat_map(|(_, members)| members)
                    .filter_map(|member| batch.sprite(member.index as usize))
                {
                    self.note(&sprite, true, &mut demand);
                }
            }
        }
        demand
    }

    #[inline(always)]
    fn note(&self, sprite: &Sprite, sizes: bool, demand: &mut Demand) {
        let Some(number) = self.pose_table.number(sprite) else { return };
        demand.0[number].get_or_insert(0.0);
        if sizes && let Some(picture) = &self.pose_table.pictures[number] {
            let pixels = self.projection.pixels(sprite.size, sprite.place);
            if matches!(sprite.facing, Facing::Rod(_)) {
                // That has a draft replaced, and asks for no close-up.
                demand.note(number, picture.texels_per_size);
            } else if pixels > picture.strained_from()
                && in_view(sprite, picture, self.projection).is_some()
            {
                demand.note(number, pixels);
            }
        }
    }
}
