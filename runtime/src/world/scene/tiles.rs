//! A layer's cells. Each is four bytes: an index into a palette of the distinct tiles in use. What few cells have
//! (a name, an animation, listeners) is in side tables.

use super::{Figure, LayerId};
use crate::World;
use crate::assets::library::Library;
use crate::base::digest::{digest_of, mix};
use crate::world::animation::Animator;
use crate::world::events::Topics;
use gondwana_formats::{Color, Transform};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TileId {
    pub layer: LayerId,
    /// The cell's place in row-by-row order.
    pub index: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile {
    pub figure: Figure,
    pub transform: Transform,
    /// Clockwise sixths of a turn, after the transform. They turn only the picture and an outline.
    pub(crate) sixths: u8,
    #[doc(hidden)]
    pub shade: Shade,
    /// An IntGrid cell's number.
    #[doc(hidden)]
    pub value: i32,
}

impl Hash for Tile {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.figure, self.transform, self.sixths).hash(state);
        if self.shade != Shade::default() || self.value != 0 {
            (self.shade, self.value).hash(state);
        }
    }
}

/// A tile's tint and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shade {
    pub tint: Color,
    opacity_bits: u64,
}

impl Shade {
    pub fn new(tint: Color, opacity: f64) -> Self {
        Self { tint, opacity_bits: (opacity + 0.0).to_bits() }
    }

    pub fn opacity(self) -> f64 {
        f64::from_bits(self.opacity_bits)
    }
}

impl Default for Shade {
    fn default() -> Self {
        Self::new(Color::WHITE, 1.0)
    }
}

/// All that a cell holds, to copy it or to put it back.
#[derive(Clone, Default)]
pub struct CellContents {
    pub tile: Tile,
    pub(crate) animator: Option<Animator>,
    pub(crate) name: Option<String>,
}

#[derive(Clone)]
struct Swatch {
    tile: Tile,
    uses: u32,
    digest: u64,
}

#[derive(Clone)]
pub(crate) struct Tiles {
    cells: Vec<u32>,
    /// Swatch 0 is the empty tile, so the untouched part of a large layer is memory that was never committed.
    palette: Vec<Swatch>,
    entries: FxHashMap<Tile, u32>,
    free: Vec<u32>,
    /// Counts changes to the palette, for whoever keeps something derived from it.
    palette_version: u64,
    /// A sum over the cells, kept up to date so that hashing the world does not visit them.
    digest: u64,
    pub(crate) animators: BTreeMap<u32, Animator>,
    pub(crate) names: BTreeMap<u32, String>,
    pub(crate) topics: FxHashMap<u32, Topics>,
}

impl Tiles {
    pub(super) fn new(count: usize) -> Self {
        Self {
            cells: vec![0; count],
            palette: vec![Swatch { tile: Tile::default(), uses: 0, digest: 0 }],
            entries: [(Tile::default(), 0)].into_iter().collect(),
            free: Vec::new(),
            palette_version: 0,
            digest: 0,
            animators: BTreeMap::new(),
            names: BTreeMap::new(),
            topics: FxHashMap::default(),
        }
    }

    #[inline]
    pub(crate) fn get(&self, index: u32) -> &Tile {
        &self.palette[self.cells[index as usize] as usize].tile
    }

    /// Each cell's place in [`Tiles::palette`].
    #[inline]
    pub(crate) fn cells(&self) -> &[u32] {
        &self.cells
    }

    #[inline]
    pub(crate) fn entry(&self, place: usize) -> &Tile {
        &self.palette[place].tile
    }

    /// The distinct tiles. An entry that no cell uses reads as the empty tile.
    pub(crate) fn palette(&self) -> impl ExactSizeIterator<Item = &Tile> + Clone {
        self.palette.iter().map(|entry| &entry.tile)
    }

    pub(crate) fn byte_count(&self) -> usize {
        size_of_val(&self.cells[..])
            + 2 * (size_of_val(&self.palette[..]) + self.animators.len() * size_of::<Animator>())
    }

    pub(crate) fn palette_version(&self) -> u64 {
        self.palette_version
    }

    pub(crate) fn digest(&self) -> u64 {
        self.digest
    }

    /// Each cell that has an animator, row by row.
    pub(crate) fn animated(&mut self) -> impl Iterator<Item = (u32, &mut Animator, &Tile)> {
        let (cells, palette) = (&self.cells, &self.palette);
        self.animators
            .iter_mut()
            .map(|(&index, animator)| (index, animator, &palette[cells[index as usize] as usize].tile))
    }

    pub(crate) fn set(&mut self, index: u32, tile: Tile) {
        self.set_all([index], tile);
    }

    fn set_all(&mut self, indices: impl IntoIterator<Item = u32>, tile: Tile) {
        let new = self.intern(tile);
        self.point_all(indices, new);
        self.release(new);
    }

    pub(crate) fn copy(&mut self, from: u32, to: u32) {
        self.point_all([to], self.cells[from as usize]);
    }

    fn point_all(&mut self, indices: impl IntoIterator<Item = u32>, new: u32) {
        for index in indices {
            let old = std::mem::replace(&mut self.cells[index as usize], new);
            if old != new {
                let weight = mix(index.into()) | 1;
                let change = self.palette[new as usize].digest.wrapping_sub(self.palette[old as usize].digest);
                self.digest = self.digest.wrapping_add(change.wrapping_mul(weight));
                self.palette[new as usize].uses += u32::from(new != 0);
                self.release(old);
            }
        }
    }

    /// The cells whose tile passes `test`. They are visited only if there are any.
    pub(crate) fn find_all(&self, test: impl Fn(&Tile) -> bool) -> impl Iterator<Item = u32> {
        let passes: Vec<bool> = self.palette().map(test).collect();
        let cells = if passes.contains(&true) { &self.cells[..] } else { &[] };
        (0..).zip(cells).filter(move |&(_, &entry)| passes[entry as usize]).map(|(index, _)| index)
    }

    /// Edits each distinct tile, wherever it is. The palette counts as changed, since its frames may have.
    pub(crate) fn edit_all(&mut self, edit: impl Fn(&mut Tile)) {
        let edited = |mut tile: Tile| {
            edit(&mut tile);
            tile
        };
        let mut cells = BTreeMap::<u32, (Tile, Vec<u32>)>::new();
        for index in self.find_all(|&tile| edited(tile) != tile) {
            let tile = || (edited(*self.get(index)), Vec::new());
            cells.entry(self.cells[index as usize]).or_insert_with(tile).1.push(index);
        }
        cells.into_values().for_each(|(tile, indices)| self.set_all(indices, tile));
        self.palette_version += 1;
    }

    /// Changes the number of cells. `place` gives each one's new index, or nothing to drop it.
    pub(crate) fn rearrange(&mut self, count: usize, place: impl Fn(u32) -> Option<u32>) {
        fn moved<T, M>(table: &mut M, place: impl Fn(u32) -> Option<u32>)
        where
            M: Default + IntoIterator<Item = (u32, T)> + FromIterator<(u32, T)>,
        {
            *table =
                std::mem::take(table).into_iter().filter_map(|(index, value)| Some((place(index)?, value))).collect();
        }
        moved(&mut self.animators, &place);
        moved(&mut self.names, &place);
        moved(&mut self.topics, &place);
        self.digest = 0;
        self.palette_version += 1;
        let old = std::mem::replace(&mut self.cells, vec![0; count]);
        for (index, entry) in (0..).zip(old).filter(|&(_, entry)| entry != 0) {
            let Some(to) = place(index) else {
                self.release(entry);
                continue;
            };
            self.cells[to as usize] = entry;
            self.digest =
                self.digest.wrapping_add(self.palette[entry as usize].digest.wrapping_mul(mix(to.into()) | 1));
        }
    }

    /// The tile's entry, with one more use.
    fn intern(&mut self, tile: Tile) -> u32 {
        let entry = *self.entries.entry(tile).or_insert_with(|| {
            self.palette_version += 1;
            let entry = Swatch { tile, uses: 0, digest: digest_of(tile) };
            let place = self.free.pop().unwrap_or(self.palette.len() as u32);
            match self.palette.get_mut(place as usize) {
                Some(unused) => *unused = entry,
                None => self.palette.push(entry),
            }
            place
        });
        self.palette[entry as usize].uses += u32::from(entry != 0);
        entry
    }

    fn release(&mut self, place: u32) {
        if place == 0 {
            return;
        }
        let entry = &mut self.palette[place as usize];
        entry.uses -= 1;
        if entry.uses == 0 {
            self.entries.remove(&std::mem::take(&mut entry.tile));
            self.free.push(place);
            self.palette_version += 1;
        }
    }

    pub(crate) fn replace(&mut self, indices: impl Iterator<Item = u32> + Clone, contents: &CellContents) {
        fn store<T: Clone>(table: &mut BTreeMap<u32, T>, indices: impl Iterator<Item = u32>, value: &Option<T>) {
            match value {
                Some(value) => table.extend(indices.map(|index| (index, value.clone()))),
                None if table.is_empty() => {}
                None => indices.for_each(|index| drop(table.remove(&index))),
            }
        }
        store(&mut self.animators, indices.clone(), &contents.animator);
        store(&mut self.names, indices.clone(), &contents.name);
        self.set_all(indices, contents.tile);
    }
}

impl World {
    pub fn tile(&self, id: TileId) -> &Tile {
        self.layers[id.layer].tiles.get(id.index)
    }

    pub fn edit_tile(&mut self, id: TileId, edit: impl FnOnce(&mut Tile, &Library)) {
        let tiles = &mut self.layers[id.layer].tiles;
        let mut tile = *tiles.get(id.index);
        edit(&mut tile, &self.library);
        tiles.set(id.index, tile);
    }

    pub fn cell_contents(&self, TileId { layer, index }: TileId) -> CellContents {
        let tiles = &self.layers[layer].tiles;
        let (animator, name) = (tiles.animators.get(&index).cloned(), tiles.names.get(&index).cloned());
        CellContents { tile: *tiles.get(index), animator, name }
    }

    /// Replaces cells whole. Their listeners stay.
    pub fn replace_cells(&mut self, layer: LayerId, indices: impl Iterator<Item = u32> + Clone, with: &CellContents) {
        self.layers[layer].tiles.replace(indices, with);
    }
}
