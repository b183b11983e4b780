//! What a player keeps from ride to ride: the field guide, the best times, and a recording.

mod guide;
mod record;
mod scribe;
mod times;

pub(crate) use guide::{Guide, GuideFile, Print};
pub(crate) use record::RecordFile;
pub(crate) use scribe::Scribe;
pub(crate) use times::Times;
