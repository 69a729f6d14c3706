//! Finds which records of a new file continue those of the old one, by a series of ever weaker likenesses.

use rustc_hash::FxHashMap;
use std::hash::Hash;

pub(super) struct Matching<'a, T> {
    old: &'a [T],
    new: &'a [T],
    /// For each new record, the place of the old one that it continues.
    pub origins: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl<'a, T> Matching<'a, T> {
    pub fn new(old: &'a [T], new: &'a [T]) -> Self {
        Self { old, new, origins: vec![None; new.len()], is_taken: vec![false; old.len()] }
    }

    /// Pairs the records still unmatched that have the same key, in file order. `key` gets a record and its place.
    pub fn by<K: Hash + Eq>(mut self, key: impl Fn(&'a T, usize) -> Option<K>) -> Self {
        let mut waiting = FxHashMap::<K, Vec<usize>>::default();
        for place in self.left_over().into_iter().rev() {
            if let Some(key) = key(&self.old[place], place) {
                waiting.entry(key).or_default().push(place);
            }
        }
        for (place, origin) in self.origins.iter_mut().enumerate().filter(|(_, origin)| origin.is_none()) {
            *origin = key(&self.new[place], place).and_then(|key| waiting.get_mut(&key)?.pop());
            if let Some(taken) = *origin {
                self.is_taken[taken] = true;
            }
        }
        self
    }

    /// The places of the old records that nothing continues.
    pub fn left_over(&self) -> Vec<usize> {
        (0..self.old.len()).filter(|&place| !self.is_taken[place]).collect()
    }
}
