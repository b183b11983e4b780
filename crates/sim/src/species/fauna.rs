//! The species that a route has: ours, and any of the user's.

use std::sync::{Arc, LazyLock};

use super::{Behaviour, Rig, Species, built_in};
use crate::frame::Kind;

static BUILT_IN: LazyLock<Vec<Species>> = LazyLock::new(built_in::all);

/// By a kind's index, its species and all that it does.
type Row = Option<(&'static Species, Vec<Behaviour>)>;

static BY_KIND: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let of = |&kind: &Kind| BUILT_IN.iter().find(|species| species.kind == kind);
    Kind::BUILT_IN
        .iter()
        .map(|kind| of(kind).map(|species| (species, species.behaviours().collect())))
        .collect()
});

impl Species {
    /// Ours, in the order of the field guide.
    pub fn built_in() -> &'static [Self] {
        &BUILT_IN
    }

    pub(crate) fn of(kind: Kind) -> Option<&'static Self> {
        Some(BY_KIND.get(kind.index())?.as_ref()?.0)
    }
}

impl Behaviour {
    /// All that a built-in kind can be seen doing. It is empty if that is not an animal.
    pub fn all_of(kind: Kind) -> &'static [Self] {
        BY_KIND.get(kind.index()).and_then(Option::as_ref).map_or(&[], |(_, all)| all)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Fauna {
    pub(crate) own: Arc<[Species]>,
}

impl Fauna {
    const MOST_OWN: usize = 32;

    pub(crate) fn all(&self) -> impl Iterator<Item = &Species> + Clone {
        BUILT_IN.iter().chain(&*self.own)
    }

    pub(crate) fn get(&self, kind: Kind) -> Option<&Species> {
        Species::of(kind).or_else(|| self.own.iter().find(|species| species.kind == kind))
    }

    pub(crate) fn named(&self, name: &str) -> Option<&Species> {
        self.all().find(|species| species.name == name)
    }

    /// With one more, in place of any of the user's that has its name.
    pub(crate) fn with(&self, species: Species) -> Result<Self, String> {
        species.check().map_err(|(_, cause)| cause)?;
        let species = Species { rig: Rig::new(&species.poses), ..species };
        let mut own: Vec<_> =
            self.own.iter().filter(|other| other.name != species.name).cloned().collect();
        if let Some(other) = own.iter().find(|other| other.kind == species.kind) {
            return Err(format!(
                "its name gives it the same kind as {}, so rename one",
                other.name
            ));
        } else if own.len() == Self::MOST_OWN {
            return Err(format!("a route has at most {} species of your own", Self::MOST_OWN));
        }
        own.push(species);
        Ok(Self { own: own.into() })
    }
}
