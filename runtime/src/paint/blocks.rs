//! Cuts a layer's plain tiles into blocks. A block that the last frame had, of a layer that is unchanged, is copied
//! from it, which is several times as fast as looking its cells up again.

use super::Canvas;
use super::lens::Lens;
use super::tiles::cells_in_view;
use crate::Layer;
use crate::base::digest::digest_of;
use crate::render::{BlockCell, DisplayList, TileBlock};
use glam::I64Vec2;
use gondwana_formats::Color;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// A block's side in cells: about this many pixels, within what a renderer takes.
const BLOCK_PIXELS: i32 = 256;
const BLOCK_SIDES: (i32, i32) = (16, 64);

/// Where each block's cells are in its frame's list, by a hash of its layer's contents and its first cell.
type Places = FxHashMap<(u64, I64Vec2), Range<usize>>;

#[derive(Default)]
pub(super) struct BlockMemory {
    places: Places,
    last_places: Places,
    last_cells: Vec<BlockCell>,
}

impl BlockMemory {
    /// Takes the cells of `list`, which is about to be reset.
    pub fn begin_frame(&mut self, list: &mut DisplayList) {
        std::mem::swap(&mut self.last_cells, &mut list.cells);
        std::mem::swap(&mut self.last_places, &mut self.places);
        self.places.clear();
    }
}

impl Canvas<'_> {
    pub(super) fn add_blocks(&mut self, layer: &Layer, lens: &Lens) {
        let grid = &layer.grid;
        let side = grid.tile.map(|tile| (BLOCK_PIXELS / tile).clamp(BLOCK_SIDES.0, BLOCK_SIDES.1)).as_i64vec2();
        let (first, last) = cells_in_view(grid, lens, grid.box_at_anchor());
        if last.cmplt(first).any() {
            return;
        }
        let contents = digest_of((grid, layer.tiles.digest(), layer.tiles.palette_version(), &self.tiles.blocked));
        let start = grid.first.as_i64vec2();
        let (first, last) = ((first - start).div_euclid(side), (last - start).div_euclid(side));
        for corner in (first.y..=last.y)
            .flat_map(|row| (first.x..=last.x).map(move |column| start + I64Vec2::new(column, row) * side))
        {
            let size = I64Vec2::select(grid.wrap, side, side.min(start + grid.size.as_i64vec2() - corner));
            let first_cell = self.list.cells.len();
            match self.blocks.last_places.get(&(contents, corner)) {
                Some(place) => self.list.cells.extend_from_slice(&self.blocks.last_cells[place.clone()]),
                None => self.add_cells(layer, corner, size),
            }
            self.blocks.places.insert((contents, corner), first_cell..self.list.cells.len());
            if self.list.cells.len() > first_cell {
                self.list.blocks.push(TileBlock {
                    offset: lens.offset,
                    zoom: lens.zoom,
                    corner: corner * grid.tile.as_i64vec2() - grid.origin.as_i64vec2(),
                    tile: grid.tile,
                    size: size.as_uvec2(),
                    first_cell: first_cell as u32,
                    tint: lens.tint(Color::WHITE, 1.0),
                    filter: self.filter,
                });
            }
        }
    }

    /// Adds a block's cells to the list, unless they are all empty.
    fn add_cells(&mut self, layer: &Layer, corner: I64Vec2, size: I64Vec2) {
        let (grid, cells, blocked) = (&layer.grid, &mut self.list.cells, &self.tiles.blocked);
        let first_cell = cells.len();
        let columns = grid.size.x as usize;
        for row in corner.y..corner.y + size.y {
            let Some(start) = grid.wrapped_index_of(corner.with_y(row)) else { continue };
            let entries = &layer.tiles.cells()[start as usize / columns * columns..][..columns];
            let (mut column, mut left) = (start as usize % columns, size.x as usize);
            while left > 0 {
                let run = &entries[column..columns.min(column + left)];
                cells.extend(run.iter().map(|&entry| blocked[entry as usize]));
                (column, left) = (0, left - run.len());
            }
        }
        if cells[first_cell..].iter().all(|&cell| cell == BlockCell::EMPTY) {
            cells.truncate(first_cell);
        }
    }
}
