//! From a frame's sprites to the instance buffer: cull to the view, sort, and pack.

mod instance;

use glam::{Vec2, Vec3};
use safari_sim::{Camera, Facing, Sprite};

pub(crate) use instance::Instance;

use crate::atlas::{Catalogue, Picture};
use crate::lens::Lens;

/// A sprite in view.
#[derive(Clone, Copy, Debug)]
struct Entry {
    /// Smaller is further.
    key: u32,
    index: u32,
}

/// Keeps its buffer from frame to frame.
#[derive(Debug, Default)]
pub(crate) struct Sorter {
    entries: Vec<Entry>,
}

impl Sorter {
    /// Replaces `instances` with the sprites that are in view, far to near.
    pub(crate) fn sort(
        &mut self,
        sprites: &[Sprite],
        catalogue: &Catalogue,
        lens: &Lens,
        instances: &mut Vec<Instance>,
    ) {
        self.entries.clear();
        self.entries.extend(sprites.iter().zip(0..).filter_map(|(sprite, index)| {
            let centre = in_view(sprite, catalogue.get(sprite.kind, sprite.pose)?, lens)?;
            // By distance and not by depth, so that two neighbours don't swap as the head turns.
            Some(Entry { key: !(centre - lens.eye).truncate().length_squared().to_bits(), index })
        }));
        radsort::sort_by_key(&mut self.entries, |entry| entry.key);
        instances.clear();
        instances.extend(self.entries.iter().filter_map(|entry| {
            let sprite = &sprites[entry.index as usize];
            Some(Instance::new(sprite, catalogue.get(sprite.kind, sprite.pose)?, lens))
        }));
    }
}

/// The place to sort a sprite by, if any of it may be in the picture.
fn in_view(sprite: &Sprite, picture: &Picture, lens: &Lens) -> Option<Vec3> {
    let extent = picture.min.abs().max(picture.max.abs()) * sprite.size;
    let (centre, seen) = match sprite.facing {
        Facing::Fixed(_) => (sprite.place, lens.may_see(sprite.place, extent.length())),
        Facing::Rod(reach) => {
            let centre = sprite.place + reach / 2.0;
            (centre, lens.may_see(centre, reach.length() / 2.0 + sprite.size))
        }
        _ => {
            let view = lens.view_from_world(sprite.place);
            let reach: Vec2 = lens.half_level * (view.z / lens.focal_length) + extent;
            let large_enough = sprite.size * lens.focal_length > instance::SMALLEST * view.z;
            (
                sprite.place,
                view.z >= Camera::NEAR && large_enough && view.truncate().abs().cmple(reach).all(),
            )
        }
    };
    seen.then_some(centre)
}

#[cfg(test)]
mod tests {
    use safari_sim::{Frame, Ride, Route, View};

    use super::*;
    use crate::{Art, Atlas};

    #[test]
    fn a_steady_frame_allocates_only_the_sorts_scratch() {
        let catalogue = Atlas::new(&Art::built_in(), 60).catalogue;
        let mut frame = Frame::default();
        Ride::new(Route::classic()).frame(&View::default(), &mut frame);
        let lens = Lens::new(&frame.camera, Vec2::new(960.0, 600.0));
        let (mut sorter, mut instances) = (Sorter::default(), vec![]);
        let mut sort = || sorter.sort(&frame.sprites, &catalogue, &lens, &mut instances);
        sort();
        assert_eq!(allocation_counter::measure(sort).count_total, 1);
    }
}
