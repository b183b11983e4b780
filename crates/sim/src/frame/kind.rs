//! The kinds of thing that stand in the world, and the poses of each.

use std::fmt;

/// What a sprite is a picture of: an open id, with a table for the built-in ones.
///
/// No frame has a [`CLOUD`](Self::CLOUD) or the [`MOTORCYCLE`](Self::MOTORCYCLE), which only name art.
/// `walker![…]` is `stand`, `graze`, `alert`, `walk-1` to `walk-8`, `run-1` to `run-6`, `lie` and `rare`, and then
/// those in the brackets. `large![…]` is the same, but with `front`, `front-graze`, `front-walk-1` to
/// `front-walk-4`, `back` and `back-walk-1` to `back-walk-4` after `rare`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Kind(u32);

/// Ids from here up are the user's, so that new built-in kinds never collide with them.
const FIRST_CUSTOM: u32 = 256;

macro_rules! kinds {
    ($($id:literal $constant:ident $name:literal $poses:expr;)*) => {
        impl Kind {
            $(
                #[doc = concat!("`", $name, "`, with the poses `", stringify!($poses), "`.")]
                pub const $constant: Kind = Kind($id);
            )*

            /// Every built-in kind.
            pub const BUILT_IN: &[Kind] = &[$(Self::$constant),*];

            const fn entry(self) -> (&'static str, &'static [&'static str]) {
                match self.0 {
                    $($id => ($name, &$poses),)*
                    _ => ("custom", &[]),
                }
            }
        }
    };
}

macro_rules! walker {
    ($($more:literal),*) => {
        [
            "stand", "graze", "alert", "walk-1", "walk-2", "walk-3", "walk-4", "walk-5", "walk-6",
            "walk-7", "walk-8", "run-1", "run-2", "run-3", "run-4", "run-5", "run-6", "lie", "rare",
            $($more),*
        ]
    };
}

macro_rules! large {
    ($($more:literal),*) => {
        walker![
            "front", "front-graze", "front-walk-1", "front-walk-2", "front-walk-3", "front-walk-4",
            "back", "back-walk-1", "back-walk-2", "back-walk-3", "back-walk-4" $(, $more)*
        ]
    };
}

kinds! {
    0 CONIFER "conifer" ["green-1", "green-2", "green-3", "green-4", "red-1", "red-2", "gold-1", "gold-2"];
    1 CAT "cat" ["rest", "stride", "frozen", "coil", "flight", "land", "collapse", "lie", "rare"];
    2 CRANE "crane" ["perched", "side-up", "side-down", "behind-up", "behind-down", "dive", "rare"];
    3 COW "cow" large![];
    4 BULL "bull" large!["spar-1", "spar-2"];
    5 PIG "pig" walker![];
    6 DUCK "duck" ["swim", "dabble", "paddle-1", "paddle-2", "rare"];
    7 ELEPHANT "elephant" large!["drink", "roll-1", "roll-2"];
    8 GIRAFFE "giraffe" large!["drink", "spar-1", "spar-2"];
    9 RHINO "rhino" large!["roll-1", "roll-2"];
    10 ZEBRA "zebra" large!["spar-1", "spar-2", "roll-1", "roll-2"];
    11 TRUCK "truck" ["side", "back", "front", "cab"];
    12 STEEL "steel" ["strut", "rail", "post", "girder"];
    13 LIGHT "light" ["beacon", "brakes", "beam"];
    14 BIRCH "birch" ["green-1", "green-2", "gold-1"];
    15 BUSH "bush" ["round", "low", "gorse", "heather", "fern"];
    16 GRASS "grass" ["tuft-1", "tuft-2", "tuft-3", "tuft-4"];
    17 FLOWER "flower" ["daisy", "poppy", "lupin", "buttercup"];
    18 BOULDER "boulder" ["grey-1", "grey-2", "grey-3"];
    19 REED "reed" ["reed-1", "reed-2"];
    20 ACACIA "acacia" ["green-1", "green-2", "green-3", "green-4", "red-1", "red-2"];
    21 BAOBAB "baobab" ["leafy", "bare", "old"];
    22 MOUND "mound" ["mound-1", "mound-2", "mound-3"];
    23 THORN "thorn" ["thorn-1", "thorn-2", "thorn-3"];
    24 STRAW "straw" ["tuft-1", "tuft-2", "tuft-3", "tuft-4"];
    25 ALOE "aloe" ["aloe-1", "aloe-2", "lily"];
    26 KOPJE "kopje" ["rock-1", "rock-2", "rock-3"];
    27 CLOUD "cloud" ["heap-1", "heap-2", "heap-3", "streak-1", "streak-2", "streak-3"];
    28 MOTORCYCLE "motorcycle" ["bars", "dial", "needle", "dial-mph", "tank", "lever", "fingers", "hand"];
    29 WARTHOG "warthog" walker!["roll-1", "roll-2"];
    30 FINCH "finch" ["perched", "up", "level", "down", "rare"];
    31 MELON "melon" ["roll-1", "roll-2", "roll-3", "roll-4", "roll-5", "roll-6", "roll-7", "roll-8"];
    32 BURROW "burrow" ["mouth"];
    33 FOX "fox" ["alert", "rest", "feed", "lie", "rare"];
    34 MEERKAT "meerkat" ["alert", "rest", "feed", "rare"];
    35 HERON "heron" ["alert", "rest", "feed", "rare"];
    36 FLAMINGO "flamingo" ["alert", "rest", "feed", "rare"];
    37 OWL "owl" ["alert", "rest", "call", "rare"];
    38 GHOST "ghost" ["behind", "lean-1", "lean-2", "side", "front"];
    39 GATE "gate" ["finish"];
    40 OAK "oak" ["arch-1", "arch-2", "arch-3", "giant"];
    41 FIG "fig" ["arch-1", "arch-2", "arch-3", "giant"];
    42 CRAG "crag" ["rock-1", "rock-2", "rock-3"];
    43 TOR "tor" ["rock-1", "rock-2", "rock-3"];
    44 FARM "farm" ["house", "barn", "hay"];
    45 STATION "station" ["hut", "lookout", "windpump"];
    46 LODGE "lodge" ["lodge", "tent", "banner", "lantern"];
    47 GLOW "glow" ["house", "hut", "lodge", "tent", "lantern"];
    48 CAIRN "cairn" ["cairn", "sign"];
    49 WATERFALL "waterfall" ["flow-1", "flow-2", "flow-3", "flow-4"];
    50 LION "lion" large!["drink"];
    51 CHEETAH "cheetah" large!["drink"];
    52 HIPPO "hippo" large!["swim"];
    53 CROCODILE "crocodile" ["stand", "alert", "walk-1", "walk-2", "walk-3", "walk-4", "walk-5", "walk-6", "walk-7", "walk-8", "lie", "rare", "swim"];
    54 WILDEBEEST "wildebeest" large!["spar-1", "spar-2"];
    55 GAZELLE "gazelle" large!["spar-1", "spar-2"];
    56 OSTRICH "ostrich" large!["roll-1", "roll-2"];
    57 DEER "deer" large!["spar-1", "spar-2"];
    58 EAGLE "eagle" ["stand", "alert", "fly-1", "fly-2", "fly-3", "fly-4", "rare"];
    59 ANKOLE "ankole" large![];
    60 BUFFALO "buffalo" large!["swim", "spar-1", "spar-2"];
    61 WILLOW "willow" ["green-1", "green-2", "green-3", "gold-1"];
    62 PALM "palm" ["palm-1", "palm-2", "palm-3"];
    63 PAPYRUS "papyrus" ["clump-1", "clump-2", "clump-3", "iris"];
    64 DUST "dust" ["puff-1", "puff-2", "puff-3"];
    65 SIGN "sign" ["blank"];
}

impl Kind {
    /// A kind of your own. Its poses are whatever your art has for it.
    pub const fn custom(number: u16) -> Self {
        Self(FIRST_CUSTOM + number as u32)
    }

    /// The number that a [custom](Self::custom) kind was made from.
    pub(crate) fn custom_number(self) -> Option<u16> {
        self.0.checked_sub(FIRST_CUSTOM)?.try_into().ok()
    }

    /// A small number that is this kind's alone, for indexing a table.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// A built-in kind's name, or `"custom"`.
    pub const fn name(self) -> &'static str {
        self.entry().0
    }

    /// A built-in kind's poses, by pose index. A custom kind lists none.
    pub const fn poses(self) -> &'static [&'static str] {
        self.entry().1
    }

    /// The index of one of a built-in kind's poses.
    pub fn pose_named(self, name: &str) -> Option<u8> {
        self.poses().iter().position(|&pose| pose == name).map(|index| index as u8)
    }

    /// The index of a pose that the table is known to have.
    pub(crate) fn pose(self, name: &str) -> u8 {
        self.pose_named(name).expect("the sim names only poses of its own table")
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.custom_number() {
            Some(number) => write!(f, "Kind::custom({number})"),
            None => write!(f, "Kind::{}", self.name().to_uppercase()),
        }
    }
}
