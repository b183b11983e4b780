//! The beds that have been sown lately. Each has one slot, which it shares with beds far away.

use std::fmt;

use glam::IVec2;

use super::{Lattice, Layer, sowing};
use crate::frame::{Quality, Sprite};
use crate::land::{Land, RUNGS};
use crate::route::Route;

/// It only saves time, so it takes no part in a frame's equality, and a copy starts empty.
#[derive(Default)]
pub(crate) struct Nursery {
    route: Option<Route>,
    slots: [[Vec<Slot>; RUNGS]; Layer::ALL.len()],
}

#[derive(Clone, Default)]
struct Slot {
    bed: Option<IVec2>,
    /// Their places are from the bed's corner.
    plants: Vec<Sprite>,
}

impl Nursery {
    pub(super) fn move_to(&mut self, route: &Route) {
        if self.route.replace(route.clone()).as_ref() != Some(route) {
            self.slots.iter_mut().flatten().flatten().for_each(|slot| slot.bed = None);
        }
    }

    pub(super) fn bed(&mut self, land: &Land, lattice: Lattice, bed: IVec2) -> &[Sprite] {
        let reach = f64::from(lattice.layer.reaches(Quality::High)[lattice.rung]);
        let side = (2.0 * reach / lattice.bed()) as i32 + 2;
        let slots = &mut self.slots[lattice.layer as usize][lattice.rung];
        slots.resize((side * side) as usize, Slot::default());
        let slot = &mut slots[(bed.y.rem_euclid(side) * side + bed.x.rem_euclid(side)) as usize];
        if slot.bed.replace(bed) != Some(bed) {
            slot.plants.clear();
            sowing::sow(land, lattice, bed, &mut slot.plants);
        }
        &slot.plants
    }
}

impl Clone for Nursery {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for Nursery {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for Nursery {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Nursery").finish_non_exhaustive()
    }
}
