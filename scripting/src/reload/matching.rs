//! Decides which unit or function of a new version is which of an old one.

use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::hash::Hash;

/// Comparing every old candidate with every new one stops at this many pairs. The rest then pair off in order.
const MOST_COMPARISONS: usize = 4096;

/// What is compared of a unit or a function.
pub(super) struct Candidate<'a> {
    pub label: &'a str,
    /// Whether the label says which one it is, whatever it holds.
    pub is_named: bool,
    pub content: Vec<u64>,
}

/// For each new candidate, the old one that it is a version of.
pub(super) fn pair_up(old: &[Candidate], new: &[Candidate]) -> Vec<Option<usize>> {
    let mut pairing = Pairing { old, new, pairs: vec![None; new.len()], taken: vec![false; old.len()] };
    // Of several that were alike, the one that was edited is known by its place.
    if old.len() == new.len() {
        let is_untouched = |&at: &usize| (old[at].label, &old[at].content) == (new[at].label, &new[at].content);
        (0..old.len()).filter(is_untouched).for_each(|at| pairing.join(at, at));
    }
    pairing.by_key(|candidate| (candidate.label, &candidate.content));
    pairing.by_likeness(|old, new, _| old.label == new.label);
    pairing.by_key(|candidate| candidate.label);
    // An anonymous one whose surroundings changed, such as a handler on a renamed variable.
    pairing.by_likeness(|old, new, likeness| !old.is_named && !new.is_named && likeness > 0.7);
    pairing.pairs
}

struct Pairing<'a> {
    old: &'a [Candidate<'a>],
    new: &'a [Candidate<'a>],
    pairs: Vec<Option<usize>>,
    taken: Vec<bool>,
}

impl<'a> Pairing<'a> {
    fn free_old(&self) -> Vec<usize> {
        (0..self.old.len()).filter(|&index| !self.taken[index]).collect()
    }

    fn free_new(&self) -> Vec<usize> {
        (0..self.new.len()).filter(|&index| self.pairs[index].is_none()).collect()
    }

    fn join(&mut self, old: usize, new: usize) {
        if !self.taken[old] && self.pairs[new].is_none() {
            (self.taken[old], self.pairs[new]) = (true, Some(old));
        }
    }

    /// Pairs those with equal keys, in order.
    fn by_key<K: Hash + Eq>(&mut self, key: impl Fn(&'a Candidate) -> K) {
        let mut waiting: FxHashMap<K, VecDeque<usize>> = FxHashMap::default();
        self.free_old().into_iter().for_each(|old| waiting.entry(key(&self.old[old])).or_default().push_back(old));
        for new in self.free_new() {
            if let Some(old) = waiting.get_mut(&key(&self.new[new])).and_then(VecDeque::pop_front) {
                self.join(old, new);
            }
        }
    }

    /// Pairs the most alike first, of those that `accept` allows.
    fn by_likeness(&mut self, accept: impl Fn(&Candidate, &Candidate, f64) -> bool) {
        let (olds, news) = (self.free_old(), self.free_new());
        if olds.len() * news.len() > MOST_COMPARISONS {
            return;
        }
        let mut scored = Vec::new();
        for (&old, &new) in olds.iter().flat_map(|old| news.iter().map(move |new| (old, new))) {
            let likeness = likeness(&self.old[old].content, &self.new[new].content);
            if accept(&self.old[old], &self.new[new], likeness) {
                scored.push((likeness, old, new));
            }
        }
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored.into_iter().for_each(|(_, old, new)| self.join(old, new));
    }
}

/// The share of adjacent pairs of tokens that two texts have in common, from 0 to 1.
fn likeness(a: &[u64], b: &[u64]) -> f64 {
    let mut counts: FxHashMap<&[u64], usize> = FxHashMap::default();
    a.windows(2).for_each(|pair| *counts.entry(pair).or_default() += 1);
    let shared = b
        .windows(2)
        .filter(|pair| counts.get_mut(pair).is_some_and(|count| std::mem::replace(count, count.saturating_sub(1)) > 0));
    2.0 * shared.count() as f64 / (a.len() + b.len()).saturating_sub(2).max(1) as f64
}
