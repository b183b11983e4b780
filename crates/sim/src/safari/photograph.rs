//! What a photograph is worth, and why. The weights are set by feel.

use glam::DVec2;

use super::subject::{CORNER, Framed, framed_subjects};
use super::{Animal, Observer, Sighting};
use crate::frame::{Daylight, Kind};
use crate::obstacles::colliders;
use crate::util::constants::RESTING_ASPECT;
use crate::util::math::{DEGREE, lerp, ramp};
use crate::util::units::Bearing;

/// In heights of the picture: a subject is a speck at the first, and large enough at the second.
const SIZES: (f64, f64) = (0.025, 0.4);
/// The lines of thirds are this share of the way from the middle to an edge. Between them is well framed.
const THIRDS: f64 = 1.0 / 3.0;
/// The lines of sight to a subject, across its width.
const LINES: [f64; 5] = [-0.4, -0.2, 0.0, 0.2, 0.4];
/// With less than this share of it in the picture, it is no subject.
const SLIVER: f64 = 0.4;
/// A pose keeps this share of its mark from behind.
const FROM_BEHIND: f64 = 0.25;
const INTO_THE_SUN: f64 = 40.0 * DEGREE;
/// How far the headlamp reaches, and how far to either side.
const HEADLAMP: (f64, f64) = (60.0, 25.0 * DEGREE);

/// The marks of a photograph's best subject. Each is from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Photograph {
    /// What it is of.
    pub subject: Sighting,
    /// Which [animal](crate::Animal::id) that is.
    #[cfg_attr(feature = "serde", serde(with = "crate::util::id_as_text"))]
    pub id: u64,
    /// How far off that is, in metres. It is not a mark.
    pub distance: f64,
    /// Full at two fifths of the picture's height.
    pub size: f64,
    /// Full if it is whole, and between the lines of thirds.
    pub framing: f64,
    /// How much of it no hill, wood, trunk, rock or other animal hides.
    pub clearness: f64,
    /// How rare its pose is. It is less from behind.
    pub pose: f64,
    /// Best at sunset with the sun behind the camera, and worst at night outside the headlamp.
    pub light: f64,
}

impl Photograph {
    /// The width over the height of the picture that is marked: 16:10.
    pub const ASPECT: f64 = RESTING_ASPECT;

    /// From 0 to 100. A subject that is tiny or hidden scores little, whatever its other marks.
    pub fn score(&self) -> u8 {
        (100.0 * self.exact_score()).round() as u8
    }

    fn exact_score(&self) -> f64 {
        let merit = 0.1 + 0.3 * self.framing + 0.35 * self.pose + 0.25 * self.light;
        self.size.sqrt() * self.clearness * merit
    }

    /// Its subject is the best of those that are `wanted`.
    pub(crate) fn of(observer: Observer, wanted: impl Fn(&Animal) -> bool) -> Option<Self> {
        let (framed_subjects, daylight) = (
            framed_subjects(observer, 0.0, CORNER.x)
                .filter_map(|framed| framed.among_the_hills(observer))
                .collect::<Vec<_>>(),
            observer.route.daylight(observer.clock.0.into()),
        );
        let mut candidates: Vec<_> = framed_subjects
            .iter()
            .filter(|framed| wanted(&framed.subject))
            .map(|framed| (framed, Self::without_occlusion(framed, observer, &daylight)))
            .collect();
        candidates.sort_by(|a, b| b.1.exact_score().total_cmp(&a.1.exact_score()));
        let mut best: Option<Self> = None;
        for (framed, marks) in candidates {
            let beats = |marks: &Self| {
                marks.score() > 0
                    && best.is_none_or(|best| marks.exact_score() > best.exact_score())
            };
            // What hides one is slow to find, and can only lower its score.
            if beats(&marks) {
                let marks =
                    Self { clearness: clearness(framed, &framed_subjects, observer), ..marks };
                best = Some(marks).filter(beats).or(best);
            }
        }
        best
    }

    fn without_occlusion(framed: &Framed, observer: Observer, daylight: &Daylight) -> Self {
        let (from_the_middle, behaviour) = (framed.middle.abs(), framed.subject.behaviour);
        let extent = framed.side * DVec2::new(f64::from(framed.subject.kind.width()).min(1.0), 1.0);
        let (near, far) = (
            (from_the_middle - extent / 2.0).max(-CORNER),
            (from_the_middle + extent / 2.0).min(CORNER),
        );
        let shown = (far - near).max(DVec2::ZERO);
        let whole = (shown / extent).element_product().min(1.0);
        let is_a_sliver = (shown / extent.min(2.0 * CORNER)).element_product() < SLIVER;
        let way = framed.subject.place.truncate() - observer.position();
        let has_a_back = observer
            .route
            .species_of(framed.subject.kind)
            .is_some_and(|species| species.rig.ends.is_some());
        let turned_away = f64::from(has_a_back)
            * ramp(framed.subject.heading.ahead().dot(way.normalize_or_zero()), 0.75, 0.9);
        let off_centre =
            (((from_the_middle / CORNER).max_element() - THIRDS) / (1.0 - THIRDS)).clamp(0.0, 1.0);
        Self {
            subject: Sighting { kind: framed.subject.kind, behaviour },
            id: framed.subject.id,
            distance: way.length(),
            size: f64::from(!is_a_sliver)
                * whole
                * ((framed.side - SIZES.0) / (SIZES.1 - SIZES.0)).clamp(0.0, 1.0),
            framing: whole * whole * (1.0 - 0.8 * off_centre),
            clearness: 1.0,
            pose: behaviour.rarity() * lerp(1.0, FROM_BEHIND, turned_away),
            light: light(way, observer, daylight),
        }
    }
}

fn light(way: DVec2, observer: Observer, daylight: &Daylight) -> f64 {
    let off = |bearing: Bearing| bearing.turn_toward(way).abs();
    let glare = if daylight.sun_elevation > 0.0 {
        (1.0 - off(daylight.sun_bearing) / INTO_THE_SUN).max(0.0)
    } else {
        0.0
    };
    let day = lerp(0.7, 1.0, daylight.warmth.into()) - 0.4 * glare;
    let night = if way.length() < HEADLAMP.0
        && off(observer.rider.gaze_bearing(observer.route)) < HEADLAMP.1
    {
        0.7
    } else {
        0.15
    };
    lerp(day, night, (f64::from(daylight.darkness) * 2.0 - 1.0).max(0.0))
}

fn clearness(framed: &Framed, others: &[Framed], observer: Observer) -> f64 {
    let (eye, place, height) =
        (observer.position(), framed.subject.place.truncate(), framed.subject.height);
    let aside = -(place - eye).normalize().perp() * height;
    let mut colliders = colliders::near(observer.route, eye, place, height);
    // A rail is seen over, and so is anything by a bird that is above it.
    colliders.retain(|collider| collider.kind != Kind::STEEL && framed.subject.place.z < 1.0);
    let is_clear = |&&line: &&f64| {
        let (point, on_the_picture) =
            (place + aside * line, framed.middle + DVec2::X * framed.side * line);
        let covers = |other: &Framed| {
            other.depth < framed.depth
                && (on_the_picture - other.middle).abs().max_element() < 0.4 * other.side
        };
        observer.can_see(point.extend(framed.subject.middle().z))
            && !others.iter().any(covers)
            && colliders.iter().all(|collider| collider.blocks(eye, point, 0.0).is_none())
    };
    LINES.iter().filter(is_clear).count() as f64 / LINES.len() as f64
}
