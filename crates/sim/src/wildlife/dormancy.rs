//! Level of detail: an animal that the rider can't make out stands as it is, and costs nothing.

use glam::DVec2;

use super::{StepContext, Wildlife, actor, senses};
use crate::layout::Group;
use crate::util::constants::EYE_HEIGHT;
use crate::util::math::{lerp, ramp};

/// An animal is lively within this many metres, wherever the rider looks.
const CLOSE: f64 = 15.0;
/// Ahead, it is lively within so many metres, or so many of its heights if that is more.
const AHEAD: (f64, f64) = (90.0, 60.0);
/// Below the first of these speeds the rider has time to watch, and that is so many times as far. The second is the
/// tour's slowest.
const WATCHING: (f64, f64, f64) = (0.1, 0.2, 2.5);
/// Few of a herd are further than this from its first.
const SPREAD: f64 = 50.0;
/// The horn rouses it within this many metres.
const HORN: f64 = 150.0;
/// The ground between a herd and the rider is tried about this often, in metres.
const SPACING: f64 = 25.0;

/// Rouses the animals that have come to matter. Each of the others stops, and goes dormant once it stands still.
pub(super) fn update(wildlife: &mut Wildlife, context: &StepContext) {
    let gaze = (context.heading + context.gaze).ahead();
    let scale = context.zoom * lerp(WATCHING.2, 1.0, ramp(context.speed, WATCHING.0, WATCHING.1));
    let close = if context.horn { HORN } else { CLOSE };
    let is_menaced = |place: DVec2| {
        actor::sound(context.actors)
            .any(|(_, actor)| actor.place.truncate().distance(place) < actor.menace + CLOSE)
    };
    let Wildlife { world, animals, dormant, awake, .. } = wildlife;
    for herd in awake {
        // A haunt's moment is there to be noticed from far off, and all its animals have their parts.
        let is_a_haunt = herd.group == Group::Haunt;
        let ahead = scale * AHEAD.0.max(AHEAD.1 * herd.height);
        let furthest = ahead.max(close) + SPREAD;
        if herd.is_dormant
            && herd.place.distance_squared(context.rider) > furthest * furthest
            && context.actors.is_empty()
        {
            continue;
        }
        herd.is_dormant = true;
        let mut nearest = (f64::INFINITY, DVec2::ZERO);
        for &member in &herd.members {
            let Some(place) = world.place.get(member).map(|place| place.truncate()) else {
                continue;
            };
            let way = place - context.rider;
            let squared = way.length_squared();
            if squared < nearest.0 {
                nearest = (squared, place);
            }
            let is_lively = is_a_haunt
                || squared < close * close
                || squared < ahead * ahead && way.dot(gaze) > 0.0
                || !context.actors.is_empty() && is_menaced(place);
            if is_lively && let Some(mut animal) = dormant.remove(member) {
                animal.rouse(context.clock);
                animals.insert(member, animal);
            }
            let Some(animal) = animals.get_mut(member) else { continue };
            herd.is_dormant = false;
            (animal.is_lively, animal.has_a_view) = (is_lively, herd.has_a_view);
            if !is_lively
                && animal.is_settled(context.clock)
                && let Some(animal) = animals.remove(member)
            {
                dormant.insert(member, animal);
            }
        }
        if !herd.is_dormant && !herd.has_a_view && has_a_view(nearest.1, context) {
            herd.has_a_view = true;
            for &member in &herd.members {
                if let Some(animal) = animals.get_mut(member) {
                    animal.has_a_view = true;
                }
            }
        }
    }
}

/// Whether an animal is near enough to see the rider, with no hill between them.
fn has_a_view(place: DVec2, context: &StepContext) -> bool {
    senses::is_within_sight(place, context) && {
        let heights = context.route.land().heights_between(place, context.rider);
        let [from, to] =
            [place, context.rider].map(|point| heights.lifted(point.extend(EYE_HEIGHT)));
        heights.is_below(from, to, SPACING)
    }
}
