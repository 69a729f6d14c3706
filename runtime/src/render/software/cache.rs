//! Decides which pictures and tile blocks are worth keeping as stamps, and finds them again.
//!
//! Whatever is not cached is drawn directly and pays rent, in pixels. It becomes a stamp once the rent would have paid
//! for making one, so things that are seen once or change every frame never displace anything.

use super::sampler::Sampler;
use super::simd::Simd;
use super::stamps::{Stamp, Stamps};
use super::tiles::Grid;
use crate::render::sampling::Texels;
use crate::render::{Blend, Blit, BlockCell, Pictures, TileBlock};
use gondwana_formats::{Filter, Pixel, Rect};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;

/// 64 MiB.
pub(super) const CAPACITY_PIXELS: usize = 16 << 20;
const MAX_PICTURES: usize = 7000;
/// Also the most accounts of rent.
const MAX_CHUNKS: usize = 28_000;
const SLOTS: usize = 2048;
const MAX_CHUNK_CELLS: usize = 4 << 20;
const MAX_SIDE: i32 = 4096;
/// No more stamps are begun in a frame once it has made this many pixels of them.
const PIXELS_PER_FRAME: u64 = 256 << 10;
/// A full cache is emptied at most this often, so a scene too large for it is partly cached and does not thrash.
const FRAMES_BETWEEN_FLUSHES: u32 = 64;
/// Stamps are never freed one by one, so those of old text and past zooms would in time fill the whole cache. It has an
/// allowance, which doubles if it is used up within [`BRISK_FRAMES`], as by a scene that needs more. Used up slowly,
/// it is mostly leftovers, and is emptied.
const FIRST_ALLOWANCE_PIXELS: usize = 2 << 20;
const BRISK_FRAMES: u32 = 600;

/// A picture at one size, orientation and filter. Tints are applied as stamps are drawn.
/// From the lowest bits up: the cell, the width, whether the filter is linear, and the height. The default is no picture.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct StampKey(u64);

impl StampKey {
    /// Sizes over [`MAX_SIDE`] share keys, and are never cached.
    #[inline(always)]
    pub fn new(cell: BlockCell, width: i32, height: i32, filter: Filter) -> Self {
        let side = |length: i32| length.min(MAX_SIDE + 1) as u64;
        Self(u64::from(cell.0) | side(width) << 32 | u64::from(filter == Filter::Linear) << 47 | side(height) << 48)
    }

    fn cell(self) -> BlockCell {
        BlockCell(self.0 as u32)
    }

    #[inline(always)]
    fn slot(self) -> usize {
        (self.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOTS.ilog2())) as usize
    }

    fn blit(self) -> Option<Blit> {
        let shape = (self.0 >> 32) as u32;
        let rect = Rect::new(0, 0, shape as i32 & 0x7fff, (shape >> 16) as i32);
        cell_blit(self.cell(), rect, Pixel::WHITE, if shape & 1 << 15 == 0 { Filter::Nearest } else { Filter::Linear })
    }
}

pub(super) fn cell_blit(cell: BlockCell, rect: Rect, tint: Pixel, filter: Filter) -> Option<Blit> {
    let (picture, transform) = cell.get()?;
    Some(Blit { picture, rect, rotation: 0.0, tint, transform, blend: Blend::Normal, filter })
}

/// Pictures that a thread drew without a stamp, and how many pixels of each. Those that do not fit are dropped.
pub(super) struct Misses(Vec<(StampKey, u64)>);

impl Default for Misses {
    fn default() -> Self {
        Self(Vec::with_capacity(1024))
    }
}

impl Misses {
    pub fn note(&mut self, key: StampKey, area: Rect) {
        if self.0.len() < self.0.capacity() {
            self.0.push((key, super::pixel_count(area)));
        }
    }
}

/// A whole tile block as one stamp.
struct Chunk {
    stamp: Stamp,
    shape: TileBlock,
    first_cell: usize,
    /// The version of the picture store at which the stamp was last known to be right.
    checked: u64,
}

pub(super) struct Cache {
    pub stamps: Stamps,
    pictures: FxHashMap<StampKey, Stamp>,
    /// The newest entry of `pictures` for each slot, which is found in a few instructions.
    slots: Box<[(StampKey, Stamp); SLOTS]>,
    /// By a hash of the shape and the cells, both of which are then compared in full.
    chunks: FxHashMap<u64, Chunk>,
    chunk_cells: Vec<BlockCell>,
    /// Rent paid, by hash. A collision only makes a stamp early.
    rents: FxHashMap<u64, u64>,
    /// How many chunks have been made at each place on a map, by hash.
    rebuilds: FxHashMap<u64, u64>,
    sampler: Sampler,
    pictures_version: u64,
    pixels_this_frame: u64,
    frames_since_flush: u32,
    allowance: usize,
    /// Since the allowance was last doubled or emptied.
    allowance_frames: u32,
    full: bool,
}

impl Cache {
    pub fn new(capacity_pixels: usize) -> Self {
        // A table that stays under half full reuses the slots of removed entries and never grows.
        fn table<K, V>(entries: usize) -> FxHashMap<K, V> {
            FxHashMap::with_capacity_and_hasher(2 * entries, FxBuildHasher)
        }
        let mut sampler = Sampler::default();
        sampler.reserve(MAX_SIDE as usize);
        Self {
            stamps: Stamps::with_capacity(capacity_pixels),
            pictures: table(MAX_PICTURES),
            slots: Box::new([Default::default(); SLOTS]),
            chunks: table(MAX_CHUNKS),
            chunk_cells: Vec::with_capacity(MAX_CHUNK_CELLS),
            rents: table(MAX_CHUNKS),
            rebuilds: table(MAX_CHUNKS),
            sampler,
            pictures_version: 0,
            pixels_this_frame: 0,
            frames_since_flush: 0,
            allowance: FIRST_ALLOWANCE_PIXELS,
            allowance_frames: 0,
            full: false,
        }
    }

    /// Forgets the stamps of changed pictures, and everything if the cache has filled.
    pub fn begin_frame(&mut self, pictures: &Pictures) {
        self.pixels_this_frame = 0;
        self.frames_since_flush = self.frames_since_flush.saturating_add(1);
        self.allowance_frames = self.allowance_frames.saturating_add(1);
        if self.stamps.pixels.len() > self.allowance {
            match std::mem::take(&mut self.allowance_frames) < BRISK_FRAMES {
                true => self.allowance *= 2,
                false => self.full = true,
            }
        }
        if self.full && self.frames_since_flush >= FRAMES_BETWEEN_FLUSHES {
            self.stamps.clear();
            self.pictures.clear();
            self.slots.fill(Default::default());
            self.chunks.clear();
            self.chunk_cells.clear();
            (self.full, self.frames_since_flush) = (false, 0);
        }
        let since = std::mem::replace(&mut self.pictures_version, pictures.version());
        if since != pictures.version() {
            for (key, _) in self.pictures.extract_if(|key, _| key.cell().changed(pictures, since)) {
                self.slots[key.slot()] = Default::default();
            }
        }
    }

    #[inline(always)]
    pub fn get(&self, key: StampKey) -> Option<&Stamp> {
        let (found, stamp) = &self.slots[key.slot()];
        if *found == key { Some(stamp) } else { self.get_displaced(key) }
    }

    #[inline(never)]
    fn get_displaced(&self, key: StampKey) -> Option<&Stamp> {
        self.pictures.get(&key)
    }

    /// Charges the misses their rent, and makes the stamps that are paid for.
    pub fn settle<S: Simd>(&mut self, simd: S, misses: &mut Misses, pictures: &Pictures) {
        for (key, drawn) in misses.0.drain(..) {
            if let Some(blit) = key.blit()
                && let Some(picture) = pictures.get(blit.picture)
                && !self.pictures.contains_key(&key)
                && self.buy(FxBuildHasher.hash_one((key, picture.version)), drawn, blit.rect, 3)
            {
                let texels = Texels::new(picture, blit.transform);
                match self.stamps.add(simd, blit.rect, |on| self.sampler.draw(simd, on, blit.rect, &blit, &texels)) {
                    Some(stamp) => {
                        self.pictures.insert(key, stamp);
                        self.slots[key.slot()] = (key, stamp);
                    }
                    None => self.full = true,
                }
            }
        }
    }

    /// The stamp of a whole block, of which `drawn` pixels are about to be drawn.
    pub fn chunk<S: Simd>(&mut self, simd: S, grid: &Grid, drawn: u64, pictures: &Pictures) -> Option<Stamp> {
        let shape = TileBlock { offset: Default::default(), first_cell: 0, tint: Pixel::WHITE, ..*grid.block };
        let place = FxBuildHasher.hash_one((shape.corner, shape.tile, shape.size, shape.zoom.to_bits()));
        let key = FxBuildHasher.hash_one((place, shape.filter, BlockCell::bytes(grid.cells)));
        if let Some(chunk) = self.chunks.get_mut(&key) {
            let same = chunk.shape == shape
                && BlockCell::bytes(&self.chunk_cells[chunk.first_cell..][..grid.cells.len()])
                    == BlockCell::bytes(grid.cells);
            let since = std::mem::replace(&mut chunk.checked, pictures.version());
            if same && (since == pictures.version() || !grid.cells.iter().any(|&cell| cell.changed(pictures, since))) {
                return Some(chunk.stamp);
            }
            self.chunks.remove(&key);
        }
        // Each chunk made at a place doubles the price of the next, so animated blocks settle on being drawn directly.
        let rebuilds = self.rebuilds.get(&place).copied().unwrap_or(0);
        let rect = grid.bounds();
        if !self.buy(key, drawn, rect, 2 << rebuilds.min(8)) {
            return None;
        }
        *bounded_entry(&mut self.rebuilds, place) += 1;
        let first_cell = self.chunk_cells.len();
        let stamp = (first_cell + grid.cells.len() <= MAX_CHUNK_CELLS)
            .then(|| self.stamps.add(simd, rect, |surface| grid.sample(simd, surface, &mut self.sampler, pictures)))
            .flatten();
        self.full |= stamp.is_none();
        self.chunks.insert(key, Chunk { stamp: stamp?, shape, first_cell, checked: pictures.version() });
        self.chunk_cells.extend_from_slice(grid.cells);
        stamp
    }

    /// Pays `rent` toward a stamp that costs `times` its area. Returns whether to make it now.
    fn buy(&mut self, account: u64, rent: u64, rect: Rect, times: u64) -> bool {
        let area = super::pixel_count(rect);
        self.full |= self.pictures.len() >= MAX_PICTURES || self.chunks.len() >= MAX_CHUNKS;
        if self.full || rect.w.max(rect.h) > MAX_SIDE || area > self.stamps.pixels.capacity() as u64 / 4 {
            return false;
        }
        let paid = bounded_entry(&mut self.rents, account);
        *paid += rent;
        let affordable = *paid >= times * area && self.pixels_this_frame < PIXELS_PER_FRAME;
        if affordable {
            *paid = 0;
            self.pixels_this_frame += area;
        }
        affordable
    }
}

fn bounded_entry(table: &mut FxHashMap<u64, u64>, key: u64) -> &mut u64 {
    if table.len() >= MAX_CHUNKS {
        table.clear();
    }
    table.entry(key).or_default()
}
