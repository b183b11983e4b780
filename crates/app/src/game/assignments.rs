//! The safari's assignments: requests for photographs, a few at a time.

use safari_sim::Behaviour::{self, *};
use safari_sim::{Animal, Kind, Ride, Wish};

use crate::storage::Logbook;
use Condition::{Any, Close, Dawn, Night, Sunset};

/// How many are open at once.
const OPEN: usize = 3;
/// The least score that is accepted, and the least mark for size that counts as close.
const PASS_MARK: u8 = 30;
const CLOSE: f64 = 0.7;
/// The sun is low above this warmth, and behind the subject within this turn of the head. It is night above this darkness.
const LOW_SUN: f32 = 0.05;
const AGAINST: f64 = 50_f64.to_radians();
const DARK: f32 = 0.7;

#[derive(Debug, PartialEq)]
pub(crate) struct Assignment {
    /// What the logbook calls it, which never changes.
    pub(crate) id: &'static str,
    pub(crate) text: &'static str,
    pub(crate) wish: Wish,
    condition: Condition,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Condition {
    Any,
    Close,
    Dawn,
    Sunset,
    Night,
}

const fn assignment(
    id: &'static str,
    text: &'static str,
    kind: Kind,
    behaviour: Option<Behaviour>,
    condition: Condition,
) -> Assignment {
    Assignment { id, text, wish: Wish { kind, behaviour }, condition }
}

/// From the easiest.
#[rustfmt::skip]
pub(crate) static ASSIGNMENTS: [Assignment; 42] = [
    assignment("zebra-close", "A zebra, close", Kind::ZEBRA, None, Close),
    assignment("giraffe", "A giraffe", Kind::GIRAFFE, None, Any),
    assignment("elephant-calf", "An elephant calf by its mother", Kind::ELEPHANT, Some(WithMother), Any),
    assignment("cow-close", "A cow, close", Kind::COW, None, Close),
    assignment("buffalo", "A water buffalo", Kind::BUFFALO, None, Any),
    assignment("deer", "A red deer", Kind::DEER, None, Any),
    assignment("flamingo", "A flamingo", Kind::FLAMINGO, None, Any),
    assignment("lion-asleep", "A lion, asleep", Kind::LION, Some(Sleeping), Any),
    assignment("hippo-swimming", "A hippo in the water", Kind::HIPPO, Some(Swimming), Any),
    assignment("piglet", "A piglet by its mother", Kind::PIG, Some(WithMother), Any),
    assignment("ostrich", "An ostrich", Kind::OSTRICH, None, Any),
    assignment("warthog-close", "A warthog, close", Kind::WARTHOG, None, Close),
    assignment("crocodile", "A crocodile", Kind::CROCODILE, None, Any),
    assignment("eagle-flying", "An eagle in flight", Kind::EAGLE, Some(Flying), Any),
    assignment("zebras-sparring", "Zebras sparring", Kind::ZEBRA, Some(Sparring), Any),
    assignment("cranes-wheeling", "A flock of cranes, wheeling", Kind::CRANE, Some(Wheeling), Any),
    assignment("deer-drinking", "A deer drinking", Kind::DEER, Some(Drinking), Any),
    assignment("giraffe-drinking", "A giraffe drinking", Kind::GIRAFFE, Some(Drinking), Any),
    assignment("duckling", "A duckling by its mother", Kind::DUCK, Some(WithMother), Any),
    assignment("bulls-sparring", "Bulls sparring", Kind::BULL, Some(Sparring), Any),
    assignment("meerkat-close", "A meerkat, close", Kind::MEERKAT, None, Close),
    assignment("heron-close", "A heron, close", Kind::HERON, None, Close),
    assignment("fox-asleep", "A fox, asleep", Kind::FOX, Some(Sleeping), Any),
    assignment("elephant-dust", "An elephant dust-bathing", Kind::ELEPHANT, Some(DustBathing), Any),
    assignment("hippo-yawn", "A hippo's yawn", Kind::HIPPO, Some(Rare), Any),
    assignment("owl-night", "An owl, by night", Kind::OWL, None, Night),
    assignment("ankole-dawn", "Ankole cattle, at dawn", Kind::ANKOLE, None, Dawn),
    assignment("rhino-close", "A rhino, close", Kind::RHINO, None, Close),
    assignment("stags-sparring", "Stags sparring", Kind::DEER, Some(Sparring), Any),
    assignment("buffalo-sparring", "Buffaloes sparring", Kind::BUFFALO, Some(Sparring), Any),
    assignment("gazelle-close", "A gazelle, close", Kind::GAZELLE, None, Close),
    assignment("finches-wheeling", "A flock of finches, wheeling", Kind::FINCH, Some(Wheeling), Any),
    assignment("cat-stretching", "A cat stretching", Kind::CAT, Some(Rare), Any),
    assignment("cheetah-chase", "A cheetah's chase", Kind::CHEETAH, Some(Chasing), Any),
    assignment("crocodile-gaping", "A crocodile gaping", Kind::CROCODILE, Some(Rare), Any),
    assignment("giraffe-sunset", "A giraffe, against the sunset", Kind::GIRAFFE, None, Sunset),
    assignment("stag-roaring", "A stag roaring", Kind::DEER, Some(Rare), Any),
    assignment("migration", "Wildebeest on migration", Kind::WILDEBEEST, Some(Migrating), Any),
    assignment("lion-roaring", "A lion roaring, by night", Kind::LION, Some(Rare), Night),
    assignment("crane-dancing", "A crane dancing", Kind::CRANE, Some(Rare), Any),
    assignment("eagle-fish", "An eagle with a fish", Kind::EAGLE, Some(Rare), Any),
    assignment("elephants-sunset", "Elephants drinking, against the sunset", Kind::ELEPHANT, Some(Drinking), Sunset),
];

/// How many are done.
pub(crate) fn done(logbook: &Logbook) -> usize {
    ASSIGNMENTS.iter().filter(|it| logbook.assignments.contains(it.id)).count()
}

/// The first few that are not done. Those that can be met in this landscape come first.
pub(crate) fn open(logbook: &Logbook, ride: &Ride) -> Vec<&'static Assignment> {
    let mut open: Vec<_> =
        ASSIGNMENTS.iter().filter(|it| !logbook.assignments.contains(it.id)).collect();
    open.sort_by_key(|it| !it.lives_here(ride));
    open.truncate(OPEN);
    open
}

impl Assignment {
    fn lives_here(&self, ride: &Ride) -> bool {
        let here = ride.route().land().landscape_at(ride.position());
        ride.route()
            .species_of(self.wish.kind)
            .is_some_and(|species| species.landscapes.contains(&here))
    }

    fn is_the_hour(&self, ride: &Ride) -> bool {
        let light = ride.route().daylight(ride.clock().0.into());
        match self.condition {
            Any | Close => true,
            Dawn | Sunset => light.warmth > LOW_SUN && light.is_morning == (self.condition == Dawn),
            Night => light.darkness > DARK,
        }
    }

    /// The nearest animal of its kind.
    pub(crate) fn nearest(&self, ride: &Ride) -> Option<Animal> {
        let distance = |animal: &Animal| animal.place.truncate().distance_squared(ride.position());
        ride.animals()
            .filter(|animal| animal.kind == self.wish.kind)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Why the photograph of this moment falls short. Any animal in it may meet it. `None` if none is even of the right kind.
    pub(crate) fn judge(&self, ride: &Ride) -> Option<Result<(), &'static str>> {
        let is_doing_it = |animal: &Animal| match self.wish.behaviour {
            Some(WithMother) => animal.is_young,
            wanted => wanted.is_none_or(|wanted| wanted == animal.behaviour),
        };
        let any = ride.photograph_of(|animal| animal.kind == self.wish.kind)?;
        let right =
            ride.photograph_of(|animal| animal.kind == self.wish.kind && is_doing_it(animal));
        let photograph = right.unwrap_or(any);
        let not_that = if self.wish.behaviour == Some(WithMother) {
            "no young one shows"
        } else {
            "none of them is doing that. Wait quietly, or find others"
        };
        let sun = ride.route().daylight(ride.clock().0.into()).sun_bearing;
        let faults = [
            (right.is_none(), not_that),
            (!self.is_the_hour(ride), "it is not the hour for it"),
            (
                self.condition == Sunset
                    && ride.gaze_bearing().turn_toward(sun.ahead()).abs() > AGAINST,
                "the sun must be behind it",
            ),
            (
                self.condition == Close && photograph.size < CLOSE,
                "it must be larger. Get nearer, or zoom in",
            ),
            (photograph.score() < PASS_MARK, "it must score 30. Make it larger, and keep it whole"),
        ];
        let fault = faults.into_iter().find(|&(is_so, _)| is_so);
        Some(fault.map_or(Ok(()), |(_, why)| Err(why)))
    }

    /// What to do about it now.
    pub(crate) fn hint(&self, ride: &Ride) -> String {
        let Some(species) = ride.route().species_of(self.wish.kind) else { return String::new() };
        let is_night = ride.route().daylight(ride.clock().0.into()).darkness > 0.5;
        let needs_day = is_night
            && species.hours == safari_sim::Hours::Day
            && self.wish.behaviour != Some(Sleeping);
        match (self.condition, self.wish.behaviour) {
            _ if !self.lives_here(ride) => {
                format!("Ride on to the {}.", format!("{:?}", species.landscapes[0]).to_lowercase())
            }
            (Dawn, _) if !self.is_the_hour(ride) => {
                "Find it, then wait for dawn, in the menu.".into()
            }
            (Sunset, _) if !self.is_the_hour(ride) => {
                "Find it, then wait for sunset, in the menu.".into()
            }
            (Night, _) if !self.is_the_hour(ride) => "Wait for night, in the menu.".into(),
            _ if needs_day => "Wait for morning, in the menu.".into(),
            (Sunset, _) => "Follow its signs, and stop with the sun beyond it.".into(),
            (_, Some(Drinking)) => "Follow its signs to a waterhole, and come quietly.".into(),
            _ if species.home != safari_sim::Home::Land => "Follow its signs to a pond.".into(),
            (_, Some(Migrating)) => "Ride on across the savanna, and watch for dust.".into(),
            (_, Some(Rare)) => "Follow its signs, stop near, and wait quietly.".into(),
            (Close, _) => "Follow its signs, creep up, and zoom in.".into(),
            _ => "Follow the yellow signs with its shape.".into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use safari_sim::glam::DVec3;
    use safari_sim::{Controls, Engine};

    use super::*;
    use crate::game::safari::{self, Kit};

    /// Stops, walks the bike round if need be, and swings the camera onto the animal at a place.
    fn aim(ride: &Ride, place: DVec3, height: f64, longest: f64) -> Ride {
        let mut ride = ride.clone();
        for _ in 0..30 {
            let way = place.truncate() - ride.position();
            let mut controls = Controls::new(0.0, -0.05);
            (controls.look, controls.tilt) = ride.look_at(place).into();
            controls.lean = if controls.look.abs() > 1.0 { controls.look.signum() } else { 0.0 };
            (controls.zoom, controls.engine) =
                ((0.36 * way.length() / height).clamp(1.5, longest), Engine::Off);
            ride.step(controls);
        }
        ride
    }

    /// Whether a rider who lets the guide drive, and has only the first lens, meets it within half an hour.
    fn can_be_met(assignment: &Assignment) -> bool {
        let [dawn, morning, _, sunset, night] = safari::HOURS.map(|(_, time)| time);
        let hour = match assignment.condition {
            Any | Close => morning,
            Dawn => dawn,
            Sunset => sunset,
            Night => night,
        };
        let (route, longest) = (safari::route().with_time(hour), Kit::earned(0).longest_zoom);
        let set_out = |distance| {
            let mut ride = Ride::starting_at(route.clone(), distance);
            ride.wish_for(&[assignment.wish]);
            ride
        };
        let mut ride = set_out(0.0);
        for step in 0..54_000 {
            while !assignment.lives_here(&ride) {
                ride = set_out(ride.distance() + 500.0);
            }
            if !assignment.is_the_hour(&ride) || ride.clock().0 > 15_000 {
                ride = set_out(ride.distance());
            }
            ride.step(ride.autopilot());
            let is_met = |ride: &Ride| assignment.judge(ride) == Some(Ok(()));
            let is_near = |it: &Animal| {
                it.kind == assignment.wish.kind
                    && it.place.truncate().distance(ride.position()) < 25.0
            };
            if step % 25 == 0
                && (is_met(&ride)
                    || ride.animals().filter(is_near).take(6).any(|it| {
                        is_met(&aim(
                            &ride,
                            it.place + DVec3::Z * it.height / 2.0,
                            it.height,
                            longest,
                        ))
                    }))
            {
                return true;
            }
        }
        false
    }

    #[test]
    fn a_scripted_rider_meets_every_one() {
        let unmet: Vec<_> =
            ASSIGNMENTS.iter().filter(|it| !can_be_met(it)).map(|it| it.id).collect();
        assert!(ASSIGNMENTS.len() >= 40 && unmet.is_empty(), "{unmet:?}");
    }

    #[test]
    fn three_are_open_and_all_of_them_live_here() {
        let (ride, mut logbook) = (Ride::new(safari::route()), Logbook::default());
        let ids =
            |logbook: &Logbook| open(logbook, &ride).iter().map(|it| it.id).collect::<Vec<_>>();
        assert_eq!(ids(&logbook), ["zebra-close", "giraffe", "elephant-calf"]);
        logbook.assignments.insert("giraffe".into());
        assert_eq!(ids(&logbook), ["zebra-close", "elephant-calf", "flamingo"]);
    }
}
