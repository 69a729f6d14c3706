//! A list of distinct items in the order added, from which any one is taken without moving the rest.

use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::hash::Hash;
use std::sync::OnceLock;

#[derive(Clone, Debug)]
pub(crate) struct Sequence<T> {
    by_rank: BTreeMap<u64, T>,
    ranks: FxHashMap<T, u64>,
    /// Made again when it is first read after a removal.
    list: OnceLock<Vec<T>>,
}

impl<T> Default for Sequence<T> {
    fn default() -> Self {
        Self { by_rank: BTreeMap::new(), ranks: FxHashMap::default(), list: OnceLock::new() }
    }
}

impl<T: PartialEq> PartialEq for Sequence<T> {
    fn eq(&self, other: &Self) -> bool {
        self.by_rank.values().eq(other.by_rank.values())
    }
}

impl<T: Copy + Eq + Hash> Sequence<T> {
    /// Says whether the item is new.
    pub fn push(&mut self, item: T) -> bool {
        if self.ranks.contains_key(&item) {
            return false;
        }
        let rank = self.by_rank.last_key_value().map_or(0, |(last, _)| last + 1);
        self.by_rank.insert(rank, item);
        self.ranks.insert(item, rank);
        self.list.get_mut().into_iter().for_each(|list| list.push(item));
        true
    }

    pub fn remove(&mut self, item: T) {
        if let Some(rank) = self.ranks.remove(&item) {
            self.by_rank.remove(&rank);
            self.list.take();
        }
    }

    pub fn retain(&mut self, keep: impl Fn(T) -> bool) {
        let gone = Vec::from_iter(self.as_slice().iter().copied().filter(|&item| !keep(item)));
        gone.into_iter().for_each(|item| self.remove(item));
    }

    pub fn is_empty(&self) -> bool {
        self.ranks.is_empty()
    }

    pub fn as_slice(&self) -> &[T] {
        self.list.get_or_init(|| self.by_rank.values().copied().collect())
    }
}
