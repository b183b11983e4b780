//! A migration, and the dust over it.

use super::moment::Moment;
use super::placer::{SpritePlacer, fade};
use crate::frame::{Facing, Kind};
use crate::layout::Group;
use crate::road::Segment;
use crate::util::math::{lerp, ramp};
use crate::util::random::Rng;
use crate::wildlife::Migration;

/// It fades in between these distances.
const FADING: (f64, f64) = (500.0, 700.0);
const PUFFS: u32 = 64;
const STEPS_PER_PUFF: f64 = 150.0;
/// A puff's height as it rises, and as it goes.
const PUFF_SIZES: (f64, f64) = (2.5, 8.0);

pub(super) fn place(placer: &mut SpritePlacer, moment: &Moment) {
    let (leg, ride, origin, clock) =
        (placer.leg, moment.after, placer.frame.origin, placer.frame.clock);
    let shown = 1.0 - ramp(leg.centre(Segment::MIGRATION).distance(origin), FADING.0, FADING.1);
    if !leg.segment.migration || shown == 0.0 {
        return;
    }
    let migration = ride.wildlife().migration;
    let facing =
        if leg.spot(origin).along < Segment::MIGRATION { Facing::Left } else { Facing::Right };
    for migrant in migration.all(ride.route(), leg, clock) {
        let (member, picture) =
            ((Group::Migration, migrant.number), (migrant.species.kind(), migrant.pose));
        let mut sprite =
            placer.put(member, picture, migrant.place.extend(0.0), migrant.height, facing);
        sprite.iter_mut().for_each(|sprite| sprite.variant = migrant.variant);
        fade(sprite, shown);
    }
    let (stir, head) = migration.stir(leg, clock);
    for number in (0..PUFFS).filter(|_| stir > 0.0) {
        let mut rng = Rng::new(number.into());
        let age = (clock / STEPS_PER_PUFF + rng.fraction()).fract();
        // It is left behind as it ages.
        let across = head + Migration::LENGTH * f64::from(number) / f64::from(PUFFS) + 22.0 * age;
        let place = Migration::point(leg, across, rng.between(-0.9, 0.9)).extend(1.6 * age);
        let (picture, size) =
            ((Kind::DUST, number as u8 % 3), lerp(PUFF_SIZES.0, PUFF_SIZES.1, age));
        let sprite = placer.put((Group::Dust, number), picture, place, size, facing);
        fade(sprite, shown * stir * ramp(age, 0.0, 0.2) * (1.0 - age));
    }
}
