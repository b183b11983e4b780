//! A species as data, and the table of those that a route has.

mod behaviour;
mod built_in;
mod check;
mod fauna;
mod rig;

use std::ops::RangeInclusive;

use crate::frame::Kind;
use crate::landscape::Landscape;
use crate::util::checksum::checksum;
use crate::util::units::Step;
pub use behaviour::Behaviour;
pub(crate) use fauna::Fauna;
pub(crate) use rig::{Cycle, Rig};

/// All that makes an animal what it is. The [built-in ones](Self::built_in) are values of this too.
///
/// ```
/// use safari_sim::{Landscape, Route, Species};
///
/// let mut hare = Species::new("hare", &["stand", "graze", "run-1", "run-2"]);
/// (hare.height, hare.group, hare.landscapes) = (0.7, 2..=5, vec![Landscape::Highland]);
/// let route = Route::classic().with_species(hare.clone())?;
/// assert_eq!(route.species_of(hare.kind()), Some(&hare));
/// # Ok::<(), safari_sim::RouteError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Species {
    kind: Kind,
    name: String,
    poses: Vec<String>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) rig: Rig,
    /// What the field guide calls it.
    pub title: String,
    /// An adult's standing height, from 0.1 to 8 m.
    pub height: f64,
    /// How far its body keeps from what is solid, in heights. The motorcycle stops short of that.
    pub radius: f64,
    /// From its middle to its lowered head, in heights. That is where it meets water or a rival.
    pub reach: f64,
    /// How it walks or swims. At a speed of 0 it keeps to its spot.
    pub walk: Gait,
    /// How it runs or flies.
    pub run: Gait,
    /// Where it lives.
    pub landscapes: Vec<Landscape>,
    /// What ground it keeps to.
    pub home: Home,
    /// When it is about. At other hours it is asleep, if that is among its habits, or else away.
    pub hours: Hours,
    /// How often it is met, from 0 to 10. Most of ours have 1.
    pub abundance: f64,
    /// How many adults go together, up to [`LARGEST_GROUP`](Self::LARGEST_GROUP).
    pub group: RangeInclusive<u32>,
    /// The share of them that have young.
    pub young: f64,
    /// Whether the [usual](crate::Variant::Usual) drawing is of the male, and the others of females.
    pub sexes_differ: bool,
    /// It runs from a rider at 100 km/h who would pass within this many metres. A quiet one gets over twice as near.
    pub shyness: f64,
    /// How many metres off it hears that rider.
    pub hearing: f64,
    /// Any of drinking, sparring, dust-bathing, sleeping, wheeling and migrating. Each needs its pose.
    pub habits: Vec<Behaviour>,
    /// The name of a species that it chases, and never catches.
    pub prey: Option<String>,
    /// Whether it comes to a dropped melon.
    pub likes_melons: bool,
    /// What its `rare` pose shows.
    pub rare: RareMoment,
    /// The sound that it makes.
    pub call: Option<Call>,
    /// The field guide's advice on where to look for it.
    pub hint: String,
    /// The rest of its page.
    pub notes: String,
}

/// A way of moving. The pose follows the distance gone, so that feet don't slide.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Gait {
    /// In metres a second, up to 30.
    pub speed: f64,
    /// How far one cycle of its poses goes, in heights.
    pub stride: f64,
}

impl Gait {
    /// A gait of this speed and stride.
    pub const fn new(speed: f64, stride: f64) -> Self {
        Self { speed, stride }
    }

    /// In metres a step.
    pub(crate) fn pace(self) -> f64 {
        self.speed / f64::from(Step::PER_SECOND)
    }
}

/// The ground that a species keeps to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Home {
    /// Open ground.
    Land,
    /// It stands in the edge of a pond.
    Shallows,
    /// It swims in a pond, and comes ashore if it has poses for walking.
    Water,
}

/// When a species is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Hours {
    /// From dawn to dusk.
    Day,
    /// From dusk to dawn.
    Night,
    /// At any hour.
    Always,
}

/// The one rare thing that a species does, and only near a quiet rider.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct RareMoment {
    /// Such as "yawning".
    pub name: String,
    /// How long it holds the pose, each time.
    pub seconds: f64,
    /// Whether it does so while resting on land, while swimming or while flying.
    pub during: Behaviour,
}

impl RareMoment {
    /// One that is done while resting.
    pub fn new(name: &str, seconds: f64) -> Self {
        Self { name: name.into(), seconds, during: Behaviour::Resting }
    }
}

/// A call, as a synthesiser needs it: a noisy tone that follows a contour, through a mouth that opens and shuts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Call {
    /// In hertz, at the start, middle and end of each repeat.
    pub pitches: [f64; 3],
    /// The length of each repeat.
    pub seconds: f64,
    /// How many there are.
    pub repeats: u32,
    /// The mouth's resonance in hertz, shut and open.
    pub formant: [f64; 2],
    /// From 0 for a pure tone to 1 for a rasp.
    pub noisiness: f64,
}

impl Call {
    /// A call with these five.
    pub const fn new(
        pitches: [f64; 3],
        seconds: f64,
        repeats: u32,
        formant: [f64; 2],
        noisiness: f64,
    ) -> Self {
        Self { pitches, seconds, repeats, formant, noisiness }
    }
}

impl Species {
    /// The most adults in a [group](Self::group): 100.
    pub const LARGEST_GROUP: u32 = 100;

    /// The poses that a species of your own may have. It needs `stand`, or `swim` if it lives in water.
    ///
    /// Those from `walk` on are cycles, numbered from 1, as in `walk-1` and `walk-2`.
    pub const POSES: [&str; 18] = [
        "stand",
        "graze",
        "alert",
        "lie",
        "drink",
        "rare",
        "swim",
        "dabble",
        "front",
        "front-graze",
        "back",
        "walk",
        "run",
        "fly",
        "spar",
        "roll",
        "front-walk",
        "back-walk",
    ];

    /// A grazer a metre tall that lives anywhere by day, in small groups. Set its fields afterwards.
    ///
    /// Its name is lower-case letters, digits and `-`. The poses are put in the order of [`POSES`](Self::POSES).
    pub fn new(name: &str, poses: &[&str]) -> Self {
        /// Its kind is from the upper half of the custom ones, which leaves the small numbers free.
        const UPPER_HALF: u16 = 1 << 15;
        let mut poses: Vec<String> = poses.iter().map(|&pose| pose.into()).collect();
        poses.sort_by_key(|pose| {
            (Self::POSES.iter().position(|&it| it == rig::stem(pose)), pose.len(), pose.clone())
        });
        poses.dedup();
        Self::of_kind(Kind::custom(checksum(name.as_bytes()) as u16 | UPPER_HALF), name, poses)
    }

    fn of_kind(kind: Kind, name: &str, poses: Vec<String>) -> Self {
        let words = name.replace('-', " ");
        let mut letters = words.chars();
        Self {
            kind,
            name: name.into(),
            rig: Rig::new(&poses),
            poses,
            title: letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect(),
            height: 1.0,
            radius: 0.45,
            reach: 0.7,
            walk: Gait::new(0.9, 0.7),
            run: Gait::new(6.0, 1.8),
            landscapes: Landscape::ALL.into(),
            home: Home::Land,
            hours: Hours::Day,
            abundance: 1.0,
            group: 2..=5,
            young: 0.0,
            sexes_differ: false,
            shyness: 9.0,
            hearing: 50.0,
            habits: vec![],
            prey: None,
            likes_melons: false,
            rare: RareMoment::new("showing off", 3.0),
            call: None,
            hint: String::new(),
            notes: String::new(),
        }
    }

    /// What its sprites are. That of a species of your own follows from its name.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// What files call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// By pose index.
    pub fn poses(&self) -> &[String] {
        &self.poses
    }

    /// All that it can be seen doing.
    pub fn behaviours(&self) -> impl Iterator<Item = Behaviour> {
        behaviour::TABLE.into_iter().map(|(behaviour, ..)| behaviour).filter(|&it| self.does(it))
    }

    /// A behaviour's [name](Behaviour::name), or that of this species' rare moment.
    pub fn describe(&self, behaviour: Behaviour) -> &str {
        if behaviour == Behaviour::Rare { &self.rare.name } else { behaviour.name() }
    }

    pub(crate) fn does(&self, behaviour: Behaviour) -> bool {
        match behaviour {
            Behaviour::WithMother => self.young > 0.0,
            Behaviour::Chasing => self.prey.is_some(),
            _ if Behaviour::HABITS.contains(&behaviour) => self.habits.contains(&behaviour),
            _ => self.rig.shows.contains(&behaviour),
        }
    }
}
