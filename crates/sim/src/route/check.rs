//! What makes a list of segments a route that can be ridden.

use super::Segment;

const MOST_SEGMENTS: usize = 2000;
const LONGEST: f64 = 1_000_000.0;

/// Why a list of segments is not a route. Segments are numbered from 1, as people count them.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its own description")]
pub enum RouteError {
    #[error("the route has no segment")]
    Empty,
    #[error("the route has {0} segments, and the limit is {MOST_SEGMENTS}")]
    TooManySegments(usize),
    #[error("the route is longer than the limit of 1,000 km")]
    TooLong,
    #[error("segment {number}: {cause}")]
    Segment { number: usize, cause: String },
}

pub(super) fn check(segments: &[Segment]) -> Result<(), RouteError> {
    match segments.len() {
        0 => return Err(RouteError::Empty),
        count if count > MOST_SEGMENTS => return Err(RouteError::TooManySegments(count)),
        _ => {}
    }
    for (segment, number) in segments.iter().zip(1..) {
        check_segment(segment, number == segments.len())
            .map_err(|cause| RouteError::Segment { number, cause })?;
    }
    if segments.iter().map(|segment| segment.length).sum::<f64>() > LONGEST {
        return Err(RouteError::TooLong);
    }
    Ok(())
}

fn check_segment(segment: &Segment, last: bool) -> Result<(), String> {
    let length = segment.length;
    if !(length.is_finite() && length > 0.0) {
        return Err(format!("the length must be a finite number above 0, not {length}"));
    }
    match segment.bend {
        Some(_) if last => Err("the last segment ends the road, so leave out its bend".into()),
        None if !last => Err("it needs a bend; only the last segment has none".into()),
        Some(bend) if !(10.0..=90.0).contains(&bend.abs()) => {
            Err(format!("the bend must be from 10° to 90° either way, not {bend}°"))
        }
        _ => Ok(()),
    }
}
