//! Finds sprites by place.
//!
//! Bodies are sorted onto shelves by role, group and size, so that a search passes over whole kinds that it cannot
//! meet, and one huge body does not coarsen the grid of the small ones. A shelf is a grid of linked lists. A body is
//! in one list, that of its top-left corner. The grid repeats, so its memory follows the number of bodies, not how
//! far apart they are, and neighbours in the world are neighbours in memory.

use super::body::{Nature, Role};
use super::impact::crossing;
use super::laps::Laps;
use super::space::{Found, MARGIN, Party, Path, Probe};
use crate::base::geometry::Area;
use crate::base::prefetch::prefetch;
use glam::{DVec2, I64Vec2, UVec2};

const NONE: u32 = u32::MAX;
/// A bucket's side, in sides of the largest body on its shelf.
const BUCKET_SIDE: f64 = 3.0;
const BUCKETS_PER_BODY: u32 = 4;
/// A shelf with no more bodies than this is a single list.
const FEW: u32 = 4;
const FINISH_LEAD: usize = 24;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct IndexedBody {
    area: Area,
    nature: Nature,
    /// The same for all the bodies of a sprite and its descendants, which never meet.
    kin: u32,
    shelf: u32,
    bucket: u32,
    previous: u32,
    next: u32,
}

#[derive(Clone)]
struct Shelf {
    key: u32,
    /// The role of its bodies, and the union of their masks.
    nature: Nature,
    count: u32,
    bounds: Area,
    largest: DVec2,
    corner: DVec2,
    buckets_per_pixel: DVec2,
    /// Powers of two.
    size: UVec2,
    first_bucket: u32,
}

impl Shelf {
    /// Each size class is four times as large as the last.
    #[inline]
    fn key_of(area: Area, nature: Nature) -> u32 {
        let class = ((area.size().max_element() + 0.5) as i64 | 4).ilog2() / 2;
        class << 16 | nature.groups.trailing_zeros() << 8 | nature.role as u32
    }

    /// Chooses its grid, and returns the number of buckets.
    fn lay_out(&mut self, first_bucket: u32) -> u32 {
        self.first_bucket = first_bucket;
        self.corner = self.bounds.min;
        self.buckets_per_pixel = (self.largest * BUCKET_SIDE).max(DVec2::splat(8.0)).recip();
        let most = if self.count <= FEW { 1 } else { (self.count * BUCKETS_PER_BODY).next_power_of_two() };
        let spanned = (self.bounds.size() * self.buckets_per_pixel + 1.0).min(DVec2::splat(most.into()));
        self.size = spanned.as_uvec2().max(UVec2::ONE).map(u32::next_power_of_two);
        while self.size.as_u64vec2().element_product() > most.into() {
            let longer = usize::from(self.size.y >= self.size.x);
            self.size[longer] /= 2;
        }
        self.size.element_product()
    }

    /// Rounding toward zero makes one row and one column twice as wide, which is harmless.
    #[inline]
    fn cell_at(&self, point: DVec2) -> I64Vec2 {
        ((point - self.corner) * self.buckets_per_pixel).as_i64vec2()
    }

    #[inline]
    fn bucket(&self, column: u32, row: u32) -> u32 {
        self.first_bucket + (row & (self.size.y - 1)) * self.size.x + (column & (self.size.x - 1))
    }

    #[inline]
    fn bucket_at(&self, point: DVec2) -> u32 {
        let cell = self.cell_at(point);
        self.bucket(cell.x as u32, cell.y as u32)
    }

    #[inline]
    fn may_interest(&self, probe: &Probe) -> bool {
        probe.sprites.has(self.nature.role) && probe.accepts(self.nature)
    }
}

#[derive(Clone, Default)]
pub(super) struct Index {
    pub laps: Laps,
    /// One for each body, in their order.
    entries: Vec<IndexedBody>,
    shelves: Vec<Shelf>,
    heads: Vec<u32>,
}

impl Index {
    pub fn rebuild(&mut self, laps: Laps, bodies: impl Iterator<Item = (Area, Nature)>) {
        self.clear(laps);
        bodies.for_each(|(area, nature)| self.add(area, nature));
        self.finish();
    }

    pub fn clear(&mut self, laps: Laps) {
        self.laps = laps;
        self.entries.clear();
        self.shelves.clear();
    }

    /// Nothing is found until [`Index::finish`].
    #[inline(always)]
    pub fn add(&mut self, area: Area, nature: Nature) {
        let (area, key) = (self.laps.home(area), Shelf::key_of(area, nature));
        let last = self.entries.last().map(|entry| entry.shelf as usize);
        let place =
            last.filter(|&place| self.shelves[place].key == key).unwrap_or_else(|| self.shelf_for(key, area, nature));
        let shelf = &mut self.shelves[place];
        shelf.count += 1;
        shelf.bounds = shelf.bounds.union(area);
        shelf.largest = shelf.largest.max(area.size());
        shelf.nature.groups |= nature.groups;
        shelf.nature.collides_with |= nature.collides_with;
        let (kin, shelf) = (self.entries.len() as u32, place as u32);
        self.entries.push(IndexedBody { area, nature, kin, shelf, bucket: NONE, previous: NONE, next: NONE });
    }

    pub fn finish(&mut self) {
        let buckets = self.shelves.iter_mut().fold(0, |used, shelf| used + shelf.lay_out(used));
        self.heads.clear();
        self.heads.resize(buckets as usize, NONE);
        // Backwards, so that each list starts with its oldest body. Its bucket is asked for some turns before.
        for ahead in (0..self.entries.len() + FINISH_LEAD).rev() {
            if let Some(entry) = self.entries.get_mut(ahead.wrapping_sub(FINISH_LEAD)) {
                entry.bucket = self.shelves[entry.shelf as usize].bucket_at(entry.area.min);
                prefetch(&self.heads[entry.bucket as usize]);
            }
            if let Some(entry) = self.entries.get(ahead) {
                self.link(ahead, entry.bucket);
            }
        }
    }

    /// Each pair is a body and the first of its family. It holds until the next rebuild.
    pub fn set_kin(&mut self, kin: &[(usize, usize)]) {
        kin.iter().for_each(|&(number, first)| self.entries[number].kin = first as u32);
    }

    fn shelf_for(&mut self, key: u32, bounds: Area, nature: Nature) -> usize {
        self.shelves.iter().position(|shelf| shelf.key == key).unwrap_or_else(|| {
            let (largest, corner, buckets_per_pixel, size, count, first_bucket) = Default::default();
            let shelf = Shelf { key, nature, count, bounds, largest, corner, buckets_per_pixel, size, first_bucket };
            self.shelves.push(shelf);
            self.shelves.len() - 1
        })
    }

    #[inline]
    fn link(&mut self, number: usize, bucket: u32) {
        let next = std::mem::replace(&mut self.heads[bucket as usize], number as u32);
        if let Some(next) = self.entries.get_mut(next as usize) {
            next.previous = number as u32;
        }
        let entry = &mut self.entries[number];
        (entry.bucket, entry.previous, entry.next) = (bucket, NONE, next);
    }

    /// Takes a body out, until it is next placed.
    pub fn unlink(&mut self, number: usize) {
        let IndexedBody { bucket, previous, next, .. } = self.entries[number];
        if bucket == NONE {
            return;
        }
        match self.entries.get_mut(previous as usize) {
            Some(previous) => previous.next = next,
            None => self.heads[bucket as usize] = next,
        }
        if let Some(next) = self.entries.get_mut(next as usize) {
            next.previous = previous;
        }
        self.entries[number].bucket = NONE;
    }

    /// Moves a body. Its size must be the same.
    #[inline]
    pub fn place(&mut self, number: usize, area: Area) {
        let entry = &mut self.entries[number];
        entry.area = self.laps.home(area);
        let shelf = &mut self.shelves[entry.shelf as usize];
        shelf.bounds = shelf.bounds.union(entry.area);
        let bucket = shelf.bucket_at(entry.area.min);
        if bucket != entry.bucket {
            self.unlink(number);
            self.link(number, bucket);
        }
    }

    /// Where the movers of the commonest kind are, and the longest side among them.
    pub fn commonest_movers(&self) -> Option<(Area, f64)> {
        let shelves = self.shelves.iter().filter(|shelf| shelf.nature.role == Role::Mover);
        shelves.max_by_key(|shelf| shelf.count).map(|shelf| (shelf.bounds, shelf.largest.max_element()))
    }

    pub fn has_only_movers(&self) -> bool {
        self.shelves.iter().all(|shelf| shelf.nature.role == Role::Mover)
    }

    /// The buckets of its own shelf in which a search around a body is likeliest to look, as two rows of two.
    #[inline]
    fn buckets_around(&self, entry: &IndexedBody) -> [u32; 4] {
        let shelf = &self.shelves[entry.shelf as usize];
        let cell = shelf.cell_at(entry.area.min - shelf.largest).as_uvec2();
        let next = cell.wrapping_add(UVec2::ONE);
        [(cell.x, cell.y), (next.x, cell.y), (cell.x, next.y), (next.x, next.y)].map(|(x, y)| shelf.bucket(x, y))
    }

    #[inline]
    pub fn prefetch_entry(&self, number: usize) {
        self.entries.get(number).into_iter().for_each(prefetch);
    }

    #[inline]
    pub fn prefetch_buckets(&self, number: usize) {
        if let Some(entry) = self.entries.get(number) {
            let [upper, _, lower, _] = self.buckets_around(entry);
            prefetch(&self.heads[upper as usize]);
            prefetch(&self.heads[lower as usize]);
        }
    }

    /// Best called some time after [`Index::prefetch_buckets`].
    #[inline]
    pub fn prefetch_neighbors(&self, number: usize) {
        if let Some(entry) = self.entries.get(number) {
            for bucket in self.buckets_around(entry) {
                // An empty bucket names the last entry, which is cheaper than a branch that cannot be predicted.
                prefetch(&self.entries[(self.heads[bucket as usize] as usize).min(self.entries.len() - 1)]);
            }
        }
    }

    /// Visits each copy of a body that overlaps `area`.
    #[inline]
    pub fn search(&self, area: Area, probe: &Probe, visit: &mut impl FnMut(Found)) {
        for shelf in self.shelves.iter().filter(|shelf| shelf.may_interest(probe)) {
            if self.laps.wraps() {
                self.search_copies(shelf, area, probe, visit);
            } else {
                self.search_shelf(shelf, area, DVec2::ZERO, probe, visit);
            }
        }
    }

    #[inline(never)]
    fn search_copies(&self, shelf: &Shelf, area: Area, probe: &Probe, visit: &mut impl FnMut(Found)) {
        self.laps.for_each_copy(shelf.bounds, area, |offset| self.search_shelf(shelf, area, offset, probe, visit));
    }

    /// Visits each copy of a body that the first `share` of a path overlaps, and some that it only comes near.
    pub fn search_along(&self, path: Path, share: f64, probe: &Probe, visit: &mut impl FnMut(Found)) {
        let laps = self.laps.made_by(path.travel * share).max_element();
        for shelf in self.shelves.iter().filter(|shelf| shelf.may_interest(probe)) {
            if !self.laps.wraps() {
                self.walk_shelf(shelf, path, (0.0, share), DVec2::ZERO, probe, visit);
                continue;
            }
            for lap in Path::parts((0.0, share), laps, probe) {
                self.laps.for_each_copy(shelf.bounds, path.between(lap.0, lap.1), |offset| {
                    self.walk_shelf(shelf, path, lap, offset, probe, visit);
                });
            }
        }
    }

    fn walk_shelf(
        &self,
        shelf: &Shelf,
        path: Path,
        span: (f64, f64),
        offset: DVec2,
        probe: &Probe,
        visit: &mut impl FnMut(Found),
    ) {
        let Some((first, last)) = crossing(path.area, path.travel, shelf.bounds.shifted(offset)) else { return };
        let (first, last) = (first.max(span.0), last.min(span.1).min(probe.horizon.get()));
        let stride = path.area.size().max(2.0 / shelf.buckets_per_pixel);
        let count = (path.travel.abs() * (last - first) / stride).max_element();
        // A path with more parts than the shelf has bodies is cheaper to take whole.
        let count = if count > shelf.count.into() { 1.0 } else { count };
        for (first, last) in Path::parts((first, last), count, probe) {
            self.search_shelf(shelf, path.between(first, last), offset, probe, visit);
        }
    }

    #[inline]
    fn search_shelf(&self, shelf: &Shelf, area: Area, offset: DVec2, probe: &Probe, visit: &mut impl FnMut(Found)) {
        let area = area.shifted(-offset);
        if !area.overlaps(shelf.bounds) {
            return;
        }
        let first = shelf.cell_at((area.min - shelf.largest - MARGIN).max(shelf.bounds.min));
        let last = shelf.cell_at(area.max.min(shelf.bounds.max));
        let more = last.saturating_sub(first).min(shelf.size.as_i64vec2() - 1).as_uvec2();
        let kin = self.entries.get(probe.skip as usize).map_or(NONE, |entry| entry.kin);
        for row in 0..more.y + 1 {
            for column in 0..more.x + 1 {
                let bucket = shelf.bucket((first.x as u32).wrapping_add(column), (first.y as u32).wrapping_add(row));
                let mut number = self.heads[bucket as usize];
                while let Some(entry) = self.entries.get(number as usize) {
                    if !probe.looks_at(entry.nature.role) {
                        return;
                    }
                    if entry.kin != kin && entry.area.overlaps(area) && probe.accepts(entry.nature) {
                        let (party, nature) = (Party::Body(number), entry.nature);
                        visit(Found { area: entry.area.shifted(offset), party, nature });
                    }
                    number = entry.next;
                }
            }
        }
    }
}
