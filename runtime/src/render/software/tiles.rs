//! Draws a tile block cell by cell.

use super::cache::{Cache, Misses, StampKey, cell_blit};
use super::ink::Paint;
use super::sampler::Sampler;
use super::simd::Simd;
use super::surface::Surface;
use crate::render::sampling::Texels;
use crate::render::{Blend, BlockCell, DisplayList, Pictures, TileBlock};
use gondwana_formats::{Pixel, Rect};
use std::ops::Range;

/// A block with its edges on the screen worked out.
pub(super) struct Grid<'a> {
    pub block: &'a TileBlock,
    pub cells: &'a [BlockCell],
    column_edges: &'a [i32],
    row_edges: &'a [i32],
}

impl<'a> Grid<'a> {
    pub fn push_edges(block: &TileBlock, edges: &mut Vec<i32>) {
        edges.extend((0..=block.size.x).map(|column| block.column_edge(column)));
        edges.extend((0..=block.size.y).map(|row| block.row_edge(row)));
    }

    /// `edges` starts with what [`Self::push_edges`] added.
    #[inline]
    pub fn new(list: &'a DisplayList, block: &'a TileBlock, edges: &'a [i32]) -> Self {
        let (column_edges, rest) = edges.split_at(block.size.x as usize + 1);
        Self { block, cells: list.cells_of(block), column_edges, row_edges: &rest[..=block.size.y as usize] }
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        let (columns, rows) = (self.column_edges, self.row_edges);
        Rect::from_edges(columns[0], rows[0], columns[columns.len() - 1], rows[rows.len() - 1])
    }

    /// Whether the block is known to hide everything under `area`.
    #[inline(always)]
    pub fn covers(&self, area: Rect, cache: &Cache) -> bool {
        let (columns, rows) = self.cells_in(area);
        for row in rows {
            for (column, &cell) in columns.clone().zip(&self.row(row)[columns.clone()]) {
                let rect = self.cell_rect(column, row);
                let stamp = StampKey::new(cell, rect, self.block.filter).and_then(|key| cache.get(key));
                if !stamp.is_some_and(|stamp| stamp.opaque) && !rect.is_empty() {
                    return false;
                }
            }
        }
        self.block.tint.alpha() == 255
    }

    /// Draws the part `area` of the block, from stamps where the cache has them.
    pub fn draw<S: Simd>(
        &self,
        simd: S,
        surface: &mut Surface,
        area: Rect,
        (cache, pictures): (&Cache, &Pictures),
        (sampler, misses): (&mut Sampler, &mut Misses),
    ) {
        let paint = Paint { tint: self.block.tint, blend: Blend::Normal };
        simd.enter(
            #[inline(always)]
            || {
                self.for_each_cell(
                    area,
                    #[inline(always)]
                    |cell, rect, part| {
                        if let Some(key) = StampKey::new(cell, rect, self.block.filter) {
                            match cache.get(key) {
                                Some(stamp) => {
                                    return cache.stamps.draw(simd, surface, part, stamp, [rect.x, rect.y], paint);
                                }
                                None => misses.note(key, part),
                            }
                        }
                        if let Some(blit) = cell_blit(cell, rect, paint.tint, self.block.filter)
                            && let Some(picture) = pictures.get(blit.picture)
                        {
                            sampler.draw(simd, surface, part, &blit, &Texels::new(picture, blit.transform));
                        }
                    },
                );
            },
        );
    }

    /// Draws the whole block, untinted, straight from its pictures.
    pub fn sample<S: Simd>(&self, simd: S, surface: &mut Surface, sampler: &mut Sampler, pictures: &Pictures) {
        self.for_each_cell(self.bounds(), |cell, rect, _| {
            if let Some(blit) = cell_blit(cell, rect, Pixel::WHITE, self.block.filter)
                && let Some(picture) = pictures.get(blit.picture)
            {
                sampler.draw(simd, surface, rect, &blit, &Texels::new(picture, blit.transform));
            }
        });
    }

    /// Visits the cells that show in `area`, with each one's rectangle and the part of it inside.
    #[inline(always)]
    fn for_each_cell(&self, area: Rect, mut visit: impl FnMut(BlockCell, Rect, Rect)) {
        let (columns, rows) = self.cells_in(area);
        for row in rows {
            let cells = &self.row(row)[columns.clone()];
            let (top, bottom) = (self.row_edges[row].max(area.y), self.row_edges[row + 1].min(area.y + area.h));
            // A branch on each cell of a sparse layer would be mispredicted often.
            let mut filled =
                cells.iter().rev().fold(0u64, |bits, &cell| bits << 1 | u64::from(cell != BlockCell::EMPTY));
            while filled != 0 {
                let index = filled.trailing_zeros() as usize;
                filled &= filled - 1;
                let rect = self.cell_rect(columns.start + index, row);
                let (left, right) = (rect.x.max(area.x), (rect.x + rect.w).min(area.x + area.w));
                if left < right && top < bottom {
                    visit(cells[index], rect, Rect::new(left, top, right - left, bottom - top));
                }
            }
        }
    }

    #[inline(always)]
    fn cells_in(&self, area: Rect) -> (Range<usize>, Range<usize>) {
        let between = |edges: &[i32], from: i32, to: i32| {
            edges.partition_point(|&edge| edge <= from) - 1..edges.partition_point(|&edge| edge < to)
        };
        (between(self.column_edges, area.x, area.right()), between(self.row_edges, area.y, area.bottom()))
    }

    #[inline(always)]
    fn row(&self, row: usize) -> &[BlockCell] {
        let width = self.column_edges.len() - 1;
        &self.cells[row * width..][..width]
    }

    #[inline(always)]
    fn cell_rect(&self, column: usize, row: usize) -> Rect {
        Rect::from_edges(
            self.column_edges[column],
            self.row_edges[row],
            self.column_edges[column + 1],
            self.row_edges[row + 1],
        )
    }
}
