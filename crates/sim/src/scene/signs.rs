//! Warning signs by the road, which tell of an animal that has been wished for.

use super::placer::{SpritePlacer, fade};
use crate::frame::{Facing, Kind, Sprite};
use crate::land::Terrain;
use crate::layout::Group;
use crate::ride::Ride;
use crate::util::math::ramp;

/// How far before the animals each stands, and how far from the centre line, on their side of the road.
const BEFORE: [f64; 2] = [130.0, 60.0];
const SET_BACK: f64 = 3.1;
const HEIGHT: f64 = 3.0;
/// The silhouette's middle is this share of the way up, and it fits in a box of this many metres.
const FACE: (f64, f64) = (0.72, 0.95);
/// They fade in between these distances from the animals.
const FADING: (f64, f64) = (270.0, 305.0);

pub(super) fn place(placer: &mut SpritePlacer, ride: &Ride) {
    let (road, origin) = (ride.route().road(), placer.frame.origin);
    for (number, distance, place, kind) in ride.wildlife().wished() {
        let Some(species) = ride.route().species_of(kind) else { continue };
        let ahead = |distance: f64| {
            (road.centre(distance + 1.0) - road.centre(distance)).normalize_or_zero()
        };
        let side = ahead(distance).perp_dot(place - road.centre(distance)).signum();
        let shown = 1.0 - ramp(place.distance(origin), FADING.0, FADING.1);
        for (sign, at) in (0..).zip(BEFORE.map(|before| distance - before)) {
            let point = road.centre(at) + ahead(at).perp() * side * SET_BACK;
            if ride.route().land().terrain_at(point) == Terrain::Water {
                continue;
            }
            let id = Sprite::FIRST_RIDE_ID | Group::Sign.seed_at(number, 2 * sign);
            fade(
                placer.put_with_id(id, (Kind::SIGN, 0), point.extend(0.0), HEIGHT, Facing::Right),
                shown,
            );
            let size = FACE.1 / (2.0 * species.reach).max(1.15);
            let foot = point.move_towards(origin, 0.02).extend(FACE.0 * HEIGHT - 0.47 * size);
            let mut animal =
                placer.put_with_id(id + 1, (kind, species.rig.stand), foot, size, Facing::Right);
            animal.iter_mut().for_each(|animal| animal.tint[..3].fill(0));
            fade(animal, shown);
        }
    }
}
