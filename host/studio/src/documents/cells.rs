//! A layer's tile records by cell, in chunks, so that an edit copies little and two versions compare quickly.

use super::shared::Shared;
use glam::IVec2;
use gondwana_formats::TileDef;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// Its own column and row mean nothing, so that cells can share it.
pub type Tile = Shared<TileDef>;

const SIDE: i32 = 32;
/// The place in the file of a record that was not read from it.
const AT_THE_END: u32 = u32::MAX;
/// So many kinds of tile are kept to be shared for each picture, which bounds the search among them.
const MOST_VARIANTS: usize = 16;

#[derive(Clone, Debug, PartialEq)]
struct Record {
    tile: Tile,
    place: u32,
}

/// The records that it has, in the order of their indexes, so that scattered tiles take little room.
#[derive(Clone, Debug, Default, PartialEq)]
struct Chunk(Vec<(usize, Record)>);

impl Chunk {
    fn seek(&self, index: usize) -> Result<usize, usize> {
        let is_there = self.0.get(index).is_some_and(|&(own, _)| own == index);
        if is_there { Ok(index) } else { self.0.binary_search_by_key(&index, |&(own, _)| own) }
    }

    fn get(&self, index: usize) -> Option<&Record> {
        Some(&self.0[self.seek(index).ok()?].1)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cells {
    chunks: Shared<BTreeMap<[i32; 2], Shared<Chunk>>>,
    /// The records that no cell can show: those off the grid when they were read, and a cell's second. They are
    /// errors, and stay until the author prunes them.
    strays: Shared<Vec<(u32, TileDef)>>,
}

fn locate(cell: IVec2) -> ([i32; 2], usize) {
    let (chunk, within) = (cell.div_euclid(IVec2::splat(SIDE)), cell.rem_euclid(IVec2::splat(SIDE)));
    (chunk.into(), (within.y * SIDE + within.x) as usize)
}

fn cell_at(chunk: [i32; 2], index: usize) -> IVec2 {
    IVec2::from(chunk) * SIDE + IVec2::new(index as i32 % SIDE, index as i32 / SIDE)
}

pub fn is_within(cell: IVec2, size: [i32; 2]) -> bool {
    cell.min_element() >= 0 && cell.cmplt(size.into()).all()
}

impl Cells {
    pub fn of(tiles: Vec<TileDef>, size: [i32; 2]) -> Self {
        let (mut cells, mut variants) = (Self::default(), HashMap::<_, Vec<Tile>>::new());
        for (place, tile) in (0..).zip(tiles) {
            let cell = IVec2::new(tile.x, tile.y);
            if !is_within(cell, size) || cells.get(cell).is_some() {
                cells.strays.push((place, tile));
                continue;
            }
            let (alike, tile) = (variants.entry(tile.frame.clone()).or_default(), TileDef { x: 0, y: 0, ..tile });
            let tile = alike.iter().find(|known| ***known == tile).cloned().unwrap_or_else(|| {
                let tile = Tile::new(tile);
                alike.extend((tile.id.is_none() && alike.len() < MOST_VARIANTS).then(|| tile.clone()));
                tile
            });
            cells.store(cell, Some(Record { tile, place }));
        }
        cells
    }

    /// In the order of the file, and then row by row.
    pub fn to_tiles(&self) -> Vec<TileDef> {
        let strays = self.strays.iter().map(|(place, tile)| (*place, tile.y, tile.x, tile));
        let records = self.records().map(|(cell, record)| (record.place, cell.y, cell.x, &*record.tile));
        let mut all = Vec::from_iter(records.chain(strays));
        all.sort_unstable_by_key(|&(place, y, x, _)| (place, y, x));
        all.into_iter().map(|(_, y, x, tile)| TileDef { x, y, ..tile.clone() }).collect()
    }

    pub fn get(&self, cell: IVec2) -> Option<&Tile> {
        self.record(cell).map(|record| &record.tile)
    }

    pub fn set(&mut self, cell: IVec2, tile: Option<Tile>) {
        let old = self.record(cell);
        if old.map(|record| &record.tile) != tile.as_ref() {
            let place = old.map_or(AT_THE_END, |record| record.place);
            self.store(cell, tile.map(|tile| Record { tile, place }));
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (IVec2, &Tile)> {
        self.records().map(|(cell, record)| (cell, &record.tile))
    }

    /// Removes the records that are off a grid of this size, or repeat a cell.
    pub fn prune(&mut self, size: [i32; 2]) {
        for (place, tile) in std::mem::take(&mut *self.strays) {
            let cell = IVec2::new(tile.x, tile.y);
            if is_within(cell, size) && self.get(cell).is_none() {
                self.store(cell, Some(Record { tile: Tile::new(TileDef { x: 0, y: 0, ..tile }), place }));
            }
        }
        let outside = Vec::from_iter(self.iter().map(|(cell, _)| cell).filter(|&cell| !is_within(cell, size)));
        outside.into_iter().for_each(|cell| self.store(cell, None));
    }

    pub fn can_prune(&self, size: [i32; 2]) -> bool {
        let reaches_out = |&(&at, _): &(&[i32; 2], _)| !is_within(cell_at(at, (SIDE * SIDE) as usize - 1), size);
        let has_any_outside = |(&at, chunk): (&[i32; 2], &Shared<Chunk>)| {
            chunk.0.iter().any(|&(index, _)| !is_within(cell_at(at, index), size))
        };
        !self.strays.is_empty() || self.chunks.iter().filter(reaches_out).any(has_any_outside)
    }

    /// Calls `visit` with at least each cell that is not as it is in `old`.
    pub fn each_change(&self, old: &Self, mut visit: impl FnMut(IVec2, Option<&Tile>)) {
        if self.chunks.address() == old.chunks.address() {
            return;
        }
        for &at in BTreeSet::from_iter(self.chunks.keys().chain(old.chunks.keys())) {
            let [is, was] = [self, old].map(|cells| cells.chunks.get(&at));
            if is.map(Shared::address) == was.map(Shared::address) {
                continue;
            }
            for (index, record) in is.into_iter().flat_map(|chunk| &chunk.0) {
                if was.and_then(|chunk| chunk.get(*index)).is_none_or(|old| old.tile.address() != record.tile.address())
                {
                    visit(cell_at(at, *index), Some(&record.tile));
                }
            }
            for (index, _) in was.into_iter().flat_map(|chunk| &chunk.0) {
                if is.and_then(|chunk| chunk.get(*index)).is_none() {
                    visit(cell_at(at, *index), None);
                }
            }
        }
    }

    fn records(&self) -> impl Iterator<Item = (IVec2, &Record)> {
        self.chunks
            .iter()
            .flat_map(|(&at, chunk)| chunk.0.iter().map(move |(index, record)| (cell_at(at, *index), record)))
    }

    fn record(&self, cell: IVec2) -> Option<&Record> {
        let (at, index) = locate(cell);
        self.chunks.get(&at)?.get(index)
    }

    fn store(&mut self, cell: IVec2, record: Option<Record>) {
        let (at, index) = locate(cell);
        let chunk = &mut **self.chunks.entry(at).or_default();
        match (chunk.seek(index), record) {
            (Ok(place), Some(record)) => chunk.0[place].1 = record,
            (Ok(place), None) => drop(chunk.0.remove(place)),
            (Err(place), record) => drop(chunk.0.splice(place..place, record.map(|record| (index, record)))),
        }
        if chunk.0.is_empty() {
            self.chunks.remove(&at);
        }
    }
}
