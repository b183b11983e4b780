//! Which legs have a bridge, a ford, a tunnel of trees or a homestead. It follows from the segments alone.

use super::{Pigs, Segment, Style};
use crate::util::random::Rng;

/// A place to remember, on a leg's straight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Feature {
    Bridge,
    Ford,
    TreeTunnel,
    /// A farm, or a ranger's post.
    Homestead,
}

impl Feature {
    /// How far along its leg it is: past any crossing, and between two pairs of the avenue.
    pub(crate) const ALONG: f64 = 201.0;

    /// The features of a road's segments. Each has all four in its first few, in one of several orders.
    pub(super) fn all(segments: &[Segment], style: Style) -> Vec<Option<Self>> {
        use Feature::{Bridge, Ford, Homestead, TreeTunnel};
        const FIRST: [Feature; 4] = [Homestead, TreeTunnel, Bridge, Ford];
        const LATER: [Option<Feature>; 9] = [
            None,
            Some(Bridge),
            None,
            Some(Homestead),
            None,
            Some(TreeTunnel),
            None,
            Some(Ford),
            None,
        ];
        let start = segments.first().map_or(0, |segment| (segment.length / 10.0) as usize);
        let first = FIRST.into_iter().cycle().skip(start % FIRST.len()).take(FIRST.len());
        // A journey is long enough for a fixed order to be noticed.
        let mut rng = Rng::new(start as u64);
        let shuffled = |next| if style == Style::Journey { rng.pick(&LATER) } else { next };
        let mut features = first.map(Some).chain(LATER.into_iter().cycle().map(shuffled));
        segments
            .iter()
            .map(|segment| has_room(segment).then(|| features.next()?).flatten())
            .collect()
    }

    /// Whether it takes the place of the avenue's trees this far along.
    pub(super) fn displaces(self, along: f64) -> bool {
        match self {
            Self::Bridge | Self::Ford => (along - Self::ALONG).abs() < 25.0,
            Self::TreeTunnel => (Self::TUNNEL.0..Self::TUNNEL.1).contains(&along),
            Self::Homestead => false,
        }
    }

    /// Where a tunnel of trees begins along its leg, and where it ends if the leg is long enough.
    pub(crate) const TUNNEL: (f64, f64) = (170.0, 330.0);
}

/// A segment with a climb has no level place for one, and a crossing of the user's may be anywhere.
fn has_room(segment: &Segment) -> bool {
    let least = match segment.pigs {
        None => 250.0,
        Some(Pigs::Watched) => f64::INFINITY,
        Some(_) => 300.0,
    };
    segment.length >= least
        && segment.bend_degrees.is_some()
        && segment.climb.is_none()
        && segment.crossing.is_none()
        && !segment.migration
}
