//! The classic route: 19 segments, 7,520 m.

use crate::road::Accent::{Gold, Green, Red};
use crate::road::Encounter::{Bird, Cat};
use crate::road::Landmark::{Elephants, Giraffes, Pond, Rhinos, Zebras};
use crate::road::Pigs::{Small, Watched};
use crate::road::Segment;

#[rustfmt::skip]
pub(super) fn segments() -> Vec<Segment> {
    let table = [
        // length, bend, encounter, pigs, accent, bull, landmark
        ( 500.0, Some( 50.0), Some(Bird), None,          Green, false, Some(Elephants)),
        ( 320.0, Some(-70.0), None,       None,          Green, false, Some(Elephants)),
        ( 400.0, Some( 20.0), Some(Bird), Some(Watched), Green, false, Some(Elephants)),
        ( 300.0, Some( 20.0), Some(Cat),  None,          Gold,  false, Some(Elephants)),
        ( 300.0, Some(-70.0), None,       None,          Green, true,  Some(Giraffes)),
        ( 300.0, Some(-70.0), Some(Bird), None,          Green, true,  Some(Elephants)),
        (1200.0, Some( 80.0), None,       None,          Red,   true,  Some(Rhinos)),
        ( 300.0, Some( 15.0), None,       None,          Green, true,  Some(Elephants)),
        ( 300.0, Some(-70.0), None,       None,          Green, true,  Some(Elephants)),
        ( 800.0, Some( 15.0), Some(Cat),  None,          Green, true,  Some(Elephants)),
        ( 300.0, Some( 15.0), None,       Some(Watched), Green, true,  Some(Elephants)),
        ( 300.0, Some( 15.0), None,       Some(Small),   Green, true,  Some(Elephants)),
        ( 300.0, Some( 15.0), None,       Some(Small),   Red,   true,  Some(Pond)),
        ( 400.0, Some(-50.0), None,       Some(Small),   Green, true,  Some(Elephants)),
        ( 300.0, Some( 50.0), Some(Bird), Some(Small),   Green, true,  Some(Elephants)),
        ( 300.0, Some(-50.0), None,       None,          Red,   true,  Some(Zebras)),
        ( 300.0, Some( 50.0), None,       Some(Small),   Green, true,  Some(Elephants)),
        ( 300.0, Some(-50.0), None,       Some(Small),   Green, true,  Some(Elephants)),
        ( 300.0, None,        Some(Cat),  Some(Small),   Red,   true,  None),
    ];
    table
        .map(|(length, bend, encounter, pigs, accent, bull, landmark)| {
            Segment { encounter, pigs, accent, bull, landmark, ..Segment::new(length, bend) }
        })
        .into()
}
