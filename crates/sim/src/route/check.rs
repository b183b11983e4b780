//! What makes a list of segments a route that can be ridden.

use crate::road::{Bend, Encounter, Pigs, Road, Segment};

const MAX_SEGMENTS: usize = 2000;
const SHORTEST: f64 = 5.0;
const LONGEST: f64 = 1_000_000.0;
/// Two parts of the road that are further apart than this along it must keep a gap between them.
const APART: f64 = 40.0;
const GAP: f64 = 12.0;

/// Why something is not a route. Segments and lines are numbered from 1, as people count them.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its own description")]
pub enum RouteError {
    #[error("the route has no segment")]
    Empty,
    #[error("the route has {0} segments, and the limit is 2,000")]
    TooManySegments(usize),
    #[error("the route is longer than the limit of 1,000 km")]
    TooLong,
    #[error("the file is larger than the limit of 4 MB")]
    TooLarge,
    #[error("segment {number}: {cause}")]
    Segment { number: usize, cause: String },
    #[error("line {number}: {cause}")]
    Line { number: usize, cause: String },
    #[error("the species {name}: {cause}")]
    Species { name: String, cause: String },
}

pub(super) fn count(segments: usize) -> Result<(), RouteError> {
    match segments {
        0 => Err(RouteError::Empty),
        1..=MAX_SEGMENTS => Ok(()),
        _ => Err(RouteError::TooManySegments(segments)),
    }
}

pub(super) fn segments(segments: &[Segment]) -> Result<(), RouteError> {
    count(segments.len())?;
    let mut total = 0.0;
    for (segment, number) in segments.iter().zip(1..) {
        let next = segments.get(number);
        let curve = next.and_then(|next| Bend::between(segment, next).curve());
        let whole = curve.map_or(segment.length, |curve| curve.end());
        bend(segment, next.is_none())
            .and_then(|()| length(segment, whole, next.is_none()))
            .and_then(|()| climb(segment, whole))
            .and_then(|()| crossing(segment))
            .map_err(|cause| RouteError::Segment { number, cause })?;
        total += whole;
    }
    if total > LONGEST { Err(RouteError::TooLong) } else { Ok(()) }
}

/// `length` includes any curve.
fn climb(segment: &Segment, length: f64) -> Result<(), String> {
    // The limit is rounded up to a decimetre, so that the one in the message is itself allowed.
    let most = (10.0 * Segment::STEEPEST * length - 1e-6).ceil() / 10.0;
    match segment.climb {
        Some(climb) if !(-most..=most).contains(&climb) => Err(format!(
            "a climb of {climb} m is too steep: the limit is 15%, which is {most} m up or down in its {length:.0} m"
        )),
        _ => Ok(()),
    }
}

/// `whole` is its length with any curve.
fn length(segment: &Segment, whole: f64, last: bool) -> Result<(), String> {
    let length = segment.length;
    if !length.is_finite() {
        return Err(format!("the length must be a finite number, not {length}"));
    }
    // A crossing needs its trees, and a watched pig the room to slow down for it.
    let needs = [
        (segment.migration, 300.0, "a migration"),
        (segment.encounter == Some(Encounter::Bird), 241.0, "a bird"),
        (segment.encounter == Some(Encounter::Cat), 211.0, "a cat"),
        (segment.pigs == Some(Pigs::Watched), 210.0, "a watched pig"),
        (segment.encounter.is_some(), 190.0, "zebras or an elephant"),
        (segment.pigs.is_some(), 80.0, "pigs"),
        (last, Segment::ROOM_TO_TURN, "the last segment"),
        (true, 0.0, "any segment"),
    ];
    match needs.into_iter().find(|&(holds, least, _)| holds && length < least) {
        Some((_, least, what)) => {
            Err(format!("a length of {length} m is too short: the least for {what} is {least} m"))
        }
        None if whole < SHORTEST => {
            Err(format!("it is too short: the least is {SHORTEST} m, with its curve"))
        }
        None => Ok(()),
    }
}

fn bend(segment: &Segment, last: bool) -> Result<(), String> {
    match (segment.bend_degrees, segment.radius) {
        (Some(_), _) if last => Err("the last segment ends the road, so leave out its bend".into()),

        (None, Some(_)) => Err("it has a radius, but no bend to give it to".into()),
        (Some(bend), _) if !(0.0..=180.0).contains(&bend.abs()) => {
            Err(format!("the bend must be at most 180° either way, not {bend}°"))
        }
        (_, Some(radius)) if !(15.0..=1000.0).contains(&radius) => {
            Err(format!("the radius must be from 15 to 1,000 m, not {radius}"))
        }
        _ => Ok(()),
    }
}

fn crossing(segment: &Segment) -> Result<(), String> {
    match (&segment.crossing, segment.encounter) {
        (Some(_), Some(_)) => {
            Err("it has both an encounter and a crossing, so leave one out".into())
        }
        (Some(own), None) => own.check(segment.length),
        (None, _) => Ok(()),
    }
}

pub(super) fn crossings(road: &Road) -> Result<(), RouteError> {
    for leg in &road.legs {
        let samples = (leg.length() / (GAP / 2.0)).ceil() as u32;
        for along in (0..=samples).map(|n| leg.length() * f64::from(n) / f64::from(samples)) {
            let mut near = road.within(leg.centre(along), GAP).map(|(_, place)| place);
            let earlier = near.find(|place| {
                road.legs[place.segment].start + place.along < leg.start + along - APART
            });
            if let Some(earlier) = earlier {
                let cause = format!(
                    "the road crosses itself, or comes within {GAP} m of that, at segment {}",
                    earlier.segment + 1
                );
                return Err(RouteError::Segment { number: leg.index + 1, cause });
            }
        }
    }
    Ok(())
}
