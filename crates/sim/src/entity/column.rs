//! Ids, and the storage of one component.

/// An entity's id. When its slot is used again the generation differs, so an old id finds nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Entity {
    pub(super) index: u32,
    pub(super) generation: u32,
}

/// One component, for each entity that has it.
///
/// Its rows are packed, so a walk costs only those. Their order follows from the inserts and removals
/// so far, and from nothing else.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Unchecked<T>"))]
pub struct Column<T> {
    rows: Vec<(Entity, T)>,
    /// By an entity's index.
    row_of: Vec<u32>,
}

const NO_ROW: u32 = u32::MAX;

/// A column as serde loads it.
#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
#[serde(rename = "Column")]
struct Unchecked<T> {
    rows: Vec<(Entity, T)>,
    row_of: Vec<u32>,
}

#[cfg(feature = "serde")]
impl<T> TryFrom<Unchecked<T>> for Column<T> {
    type Error = &'static str;

    fn try_from(Unchecked { rows, row_of }: Unchecked<T>) -> Result<Self, Self::Error> {
        let is_listed = |(row, (entity, _)): (u32, &(Entity, T))| {
            row_of.get(entity.index as usize) == Some(&row)
        };
        let agree = (0..).zip(&rows).all(is_listed)
            && row_of.iter().filter(|&&row| row != NO_ROW).count() == rows.len();
        agree.then_some(Self { rows, row_of }).ok_or("a column's rows and its index disagree")
    }
}

impl<T> Default for Column<T> {
    fn default() -> Self {
        Self { rows: Vec::new(), row_of: Vec::new() }
    }
}

impl<T> Column<T> {
    fn row(&self, entity: Entity) -> Option<usize> {
        let row = *self.row_of.get(entity.index as usize)? as usize;
        (self.rows.get(row)?.0 == entity).then_some(row)
    }

    /// An entity's value, if it has one.
    pub fn get(&self, entity: Entity) -> Option<&T> {
        self.row(entity).map(|row| &self.rows[row].1)
    }

    /// As [`get`](Self::get), to change.
    pub fn get_mut(&mut self, entity: Entity) -> Option<&mut T> {
        self.row(entity).map(|row| &mut self.rows[row].1)
    }

    /// Whether an entity has a value.
    pub fn contains(&self, entity: Entity) -> bool {
        self.row(entity).is_some()
    }

    /// Gives an entity a value, in place of any that it had. A newer entity in its slot keeps its own.
    pub fn insert(&mut self, entity: Entity, value: T) {
        let index = entity.index as usize;
        self.row_of.resize(self.row_of.len().max(index + 1), NO_ROW);
        match self.rows.get_mut(self.row_of[index] as usize) {
            Some((newer, _)) if newer.generation > entity.generation => {}
            Some(row) => *row = (entity, value),
            None => {
                self.row_of[index] = self.rows.len() as u32;
                self.rows.push((entity, value));
            }
        }
    }

    /// Takes an entity's value away. The last row moves into its place.
    pub fn remove(&mut self, entity: Entity) -> Option<T> {
        let row = self.row(entity)?;
        self.row_of[self.rows.last()?.0.index as usize] = row as u32;
        self.row_of[entity.index as usize] = NO_ROW;
        Some(self.rows.swap_remove(row).1)
    }

    /// Removes each row that `keep` refuses. Use it to clear a column of your own of the dead.
    pub fn retain(&mut self, mut keep: impl FnMut(Entity, &T) -> bool) {
        for row in (0..self.rows.len()).rev() {
            if !keep(self.rows[row].0, &self.rows[row].1) {
                self.remove(self.rows[row].0);
            }
        }
    }

    /// Each entity with its value.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Entity, &T)> {
        self.rows.iter().map(|(entity, value)| (*entity, value))
    }

    /// As [`iter`](Self::iter), to change.
    pub fn iter_mut(&mut self) -> impl ExactSizeIterator<Item = (Entity, &mut T)> {
        self.rows.iter_mut().map(|(entity, value)| (*entity, value))
    }
}
