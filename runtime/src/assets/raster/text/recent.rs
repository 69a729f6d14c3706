//! A cache that keeps what was used lately, within a budget.

use rustc_hash::FxHashMap;
use std::hash::Hash;

/// Once the young generation is over budget it becomes the old one, and what was not asked for meanwhile is dropped.
pub(super) struct Recent<K, V> {
    young: FxHashMap<K, (V, usize)>,
    old: FxHashMap<K, (V, usize)>,
    bytes: usize,
    budget: usize,
}

impl<K: Hash + Eq, V> Recent<K, V> {
    pub fn new(budget: usize) -> Self {
        Self { young: FxHashMap::default(), old: FxHashMap::default(), bytes: 0, budget }
    }

    /// `make` gives the value and the bytes that it holds.
    pub fn get(&mut self, key: K, make: impl FnOnce() -> (V, usize)) -> &V {
        let mut kept = None;
        if !self.young.contains_key(&key) {
            kept = self.old.remove(&key);
            if self.bytes > self.budget {
                (self.old, self.bytes) = (std::mem::take(&mut self.young), 0);
            }
        }
        let entry = self.young.entry(key).or_insert_with(|| {
            let entry = kept.unwrap_or_else(make);
            self.bytes += size_of::<(K, V)>() + entry.1;
            entry
        });
        &entry.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_stays_within_twice_its_budget_and_keeps_what_is_in_use() {
        let (mut cache, mut made) = (Recent::new(10_000), 0);
        for key in 1..1000 {
            cache.get(key, || ((), 1000));
            cache.get(0, || (made += 1, 1000));
            assert!(cache.young.len() + cache.old.len() <= 20);
        }
        assert_eq!(made, 1);
    }
}
