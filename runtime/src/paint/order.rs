//! Sorts one layer's tiles, sprites and drawings into the order in which they are drawn.

use crate::render::Item;
use std::cmp::Ordering;
use std::ops::Range;

/// With fewer entries, a comparison sort is quicker than clearing the radix tables.
const FEWEST_FOR_RADIX: usize = 384;
/// With fewer still, ranks are compared as they are.
const FEWEST_FOR_KEYS: usize = 24;
const DIGIT_BITS: u32 = 11;

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Tile,
    Sprite,
    Drawing,
}

/// Lower is drawn first. Ties go by the order of staging.
#[derive(Clone, Copy)]
pub(super) struct Rank {
    /// z, then kind.
    level: i64,
    depth: i64,
    across: f64,
}

impl Rank {
    #[inline]
    pub fn new(z: i32, kind: Kind, depth: f64, across: f64) -> Self {
        Self { level: i64::from(z) * 3 + kind as i64, depth: depth as i64, across: across + 0.0 }
    }

    #[inline]
    fn compare(&self, other: &Self) -> Ordering {
        (self.level, self.depth).cmp(&(other.level, other.depth)).then(self.across.total_cmp(&other.across))
    }
}

#[derive(Default)]
pub(super) struct DrawOrder {
    items: Vec<Item>,
    /// One for each item. Items that belong together have one rank, so they stay together.
    ranks: Vec<Rank>,
    /// A coarse rank in the high half and an index in the low half.
    keys: Vec<u64>,
    spare_keys: Vec<u64>,
    /// By index, the entries of `items` that only stand for a range of `run_items`.
    runs: Vec<(u32, Range<usize>)>,
    run_items: Vec<Item>,
}

impl DrawOrder {
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    #[inline]
    pub fn stage(&mut self, rank: Rank, item: Item) {
        self.items.push(item);
        self.ranks.push(rank);
    }

    /// Stages the items that `fill` appends as one, so that many cost no more to sort.
    pub fn stage_run(&mut self, rank: Rank, fill: impl FnOnce(&mut Vec<Item>)) {
        let first = self.run_items.len();
        fill(&mut self.run_items);
        self.runs.push((self.items.len() as u32, first..self.run_items.len()));
        self.stage(rank, Item::EndClip);
    }

    fn copy_in_order(&self, keys: &[u64], out: &mut Vec<Item>) {
        if self.runs.is_empty() {
            return out.extend(keys.iter().map(|&key| self.items[key as u32 as usize]));
        }
        for index in keys.iter().map(|&key| key as u32) {
            match self.runs.binary_search_by_key(&index, |&(index, _)| index) {
                Ok(run) => out.extend_from_slice(&self.run_items[self.runs[run].1.clone()]),
                Err(_) => out.push(self.items[index as usize]),
            }
        }
    }

    /// Moves what is staged to `out`, in order. `at_ground` adds what goes beneath everything at z 0.
    pub fn flush(&mut self, out: &mut Vec<Item>, at_ground: impl FnOnce(&mut Vec<Item>)) {
        self.sort();
        let (below, above) =
            self.keys.split_at(self.keys.partition_point(|&key| self.ranks[key as u32 as usize].level < 0));
        self.copy_in_order(below, out);
        at_ground(out);
        self.copy_in_order(above, out);
        self.runs.clear();
        self.run_items.clear();
        self.items.clear();
        self.ranks.clear();
    }

    /// A sort on a coarse rank, then a comparison sort within each run that it could not tell apart.
    fn sort(&mut self) {
        self.keys.clear();
        match (self.ranks.len() >= FEWEST_FOR_KEYS).then(|| self.make_coarse_keys()).flatten() {
            Some(_) if self.keys.len() < FEWEST_FOR_RADIX => self.keys.sort_unstable(),
            Some(bits) => (32..32 + bits).step_by(DIGIT_BITS as usize).for_each(|shift| self.radix_pass(shift)),
            None => self.keys.extend(0..self.ranks.len() as u64),
        }
        let rank = |key: &u64| &self.ranks[*key as u32 as usize];
        for run in self.keys.chunk_by_mut(|a, b| a >> 32 == b >> 32).filter(|run| run.len() > 1) {
            run.sort_unstable_by(|a, b| rank(a).compare(rank(b)).then(a.cmp(b)));
        }
    }

    /// Gives each entry a number that never contradicts its rank, and returns their width, if 32 bits are enough.
    fn make_coarse_keys(&mut self) -> Option<u32> {
        let (mut low, mut high) = (self.ranks[0], self.ranks[0]);
        for rank in &self.ranks {
            (low.level, high.level) = (low.level.min(rank.level), high.level.max(rank.level));
            (low.depth, high.depth) = (low.depth.min(rank.depth), high.depth.max(rank.depth));
            // Comparisons, since `f64::min` pays for its handling of NaN.
            low.across = if rank.across < low.across { rank.across } else { low.across };
            high.across = if rank.across > high.across { rank.across } else { high.across };
        }
        let width = |span: u64| u64::BITS - span.leading_zeros();
        let depth_bits = width(high.depth.abs_diff(low.depth));
        let coarse_bits = width(high.level.abs_diff(low.level)) + depth_bits;
        let bits = if coarse_bits <= 2 * DIGIT_BITS - 8 { 2 * DIGIT_BITS } else { 32 };
        let across_bits = bits.checked_sub(coarse_bits)?;
        let steps = ((1u64 << across_bits) - 1) as f64;
        let scale = steps / (high.across - low.across).max(1e-9);
        self.keys.extend(self.ranks.iter().zip(0..).map(|(rank, index): (_, u64)| {
            let coarse = ((rank.level - low.level) << depth_bits | (rank.depth - low.depth)) as u64;
            (coarse << across_bits | ((rank.across - low.across) * scale) as i64 as u64) << 32 | index
        }));
        Some(bits)
    }

    fn radix_pass(&mut self, shift: u32) {
        let digit = |key: u64| (key >> shift) as usize & ((1 << DIGIT_BITS) - 1);
        let mut starts = [0u32; 1 << DIGIT_BITS];
        self.keys.iter().for_each(|&key| starts[digit(key)] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += std::mem::replace(start, total);
        }
        self.spare_keys.resize(self.keys.len(), 0);
        for &key in &self.keys {
            let start = &mut starts[digit(key)];
            self.spare_keys[*start as usize] = key;
            *start += 1;
        }
        std::mem::swap(&mut self.keys, &mut self.spare_keys);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_radix_path_orders_as_a_stable_comparison_sort_does() {
        for seed in 0..60 {
            let mut random = fastrand::Rng::with_seed(seed);
            let (levels, depths, columns) = (1 << random.u32(0..12), 1i64 << random.u32(0..36), 1 << random.u32(0..20));
            let ranks: Vec<Rank> = (0..random.usize(1..2000))
                .map(|_| {
                    let (depth, across) =
                        (random.i64(-depths..depths) as f64, f64::from(random.i32(-columns..columns)) / 7.0);
                    Rank::new(random.i32(-levels..levels), Kind::Sprite, depth, across)
                })
                .collect();
            let mut order = DrawOrder::default();
            (0..).zip(&ranks).for_each(|(index, &rank)| order.stage(rank, Item::Tiles(index)));
            let mut sorted = Vec::new();
            order.flush(&mut sorted, |_| {});

            let mut expected: Vec<u32> = (0..ranks.len() as u32).collect();
            expected.sort_by(|&a, &b| ranks[a as usize].compare(&ranks[b as usize]));
            assert_eq!(sorted, expected.into_iter().map(Item::Tiles).collect::<Vec<_>>(), "seed {seed}");
        }
    }
}
