//! What an animal can be seen doing.

use Behaviour::*;

/// What an animal is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Behaviour {
    Resting,
    Feeding,
    Watching,
    Walking,
    Running,
    Leaping,
    Flying,
    Swimming,
    Calling,
    Drinking,
    Sparring,
    DustBathing,
    Sleeping,
    WithMother,
    /// Circling in a flock.
    Wheeling,
    Chasing,
    Migrating,
    /// Its species' own [rare moment](crate::RareMoment).
    Rare,
}

/// Each in order, with its name, and how hard it is to catch from 0 to 1, which is set by feel.
pub(super) const TABLE: [(Behaviour, &str, f64); 18] = [
    (Resting, "resting", 0.3),
    (Feeding, "feeding", 0.45),
    (Watching, "watching", 0.6),
    (Walking, "walking", 0.6),
    (Running, "running", 0.8),
    (Leaping, "leaping", 1.0),
    (Flying, "flying", 0.8),
    (Swimming, "swimming", 0.45),
    (Calling, "calling", 0.8),
    (Drinking, "drinking", 0.8),
    (Sparring, "sparring", 0.9),
    (DustBathing, "dust-bathing", 0.9),
    (Sleeping, "sleeping", 0.6),
    (WithMother, "with its mother", 0.7),
    (Wheeling, "wheeling", 0.85),
    (Chasing, "chasing", 1.0),
    (Migrating, "migrating", 0.9),
    (Rare, "rare", 1.0),
];

impl Behaviour {
    /// Those that may be among a species' [habits](crate::Species::habits).
    pub(crate) const HABITS: [Self; 6] =
        [Drinking, Sparring, DustBathing, Sleeping, Wheeling, Migrating];

    /// Its name in lower case, which never changes.
    pub fn name(self) -> &'static str {
        TABLE[self as usize].1
    }

    pub(crate) fn rarity(self) -> f64 {
        TABLE[self as usize].2
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_has_its_own_row() {
        assert!(TABLE.iter().enumerate().all(|(row, &(behaviour, ..))| behaviour as usize == row));
    }
}
