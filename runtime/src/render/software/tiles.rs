//! Finds the cells of a tile block that lie in an area.

use super::cache::cell_blit;
use super::sampler::Sampler;
use super::simd::{LANES, Simd, Word, octet};
use super::surface::{Span, Surface};
use crate::render::sampling::Texels;
use crate::render::{BlockCell, DisplayList, Pictures, TileBlock};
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
    pub const MAX_EDGES: usize = 2 * 65;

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

    /// Draws the whole block, untinted, straight from its pictures.
    pub fn sample<S: Simd>(&self, simd: S, surface: &mut Surface, sampler: &mut Sampler, pictures: &Pictures) {
        self.for_each_cell(simd, self.bounds(), |cell, columns, rows| {
            let (rect, _) = Span::rects(columns, rows);
            if let Some(blit) = cell_blit(cell, rect, Pixel::WHITE, self.block.filter)
                && let Some(picture) = pictures.get(blit.picture)
            {
                sampler.draw(simd, surface, rect, &blit, &Texels::new(picture, blit.transform));
            }
        });
    }

    /// Visits the cells that show in `area`, from the last to the first, with the columns and rows of each that show.
    #[inline(always)]
    pub fn for_each_cell<S: Simd>(&self, simd: S, area: Rect, mut visit: impl FnMut(BlockCell, Span, Span)) {
        let (across, down) = (area.x..area.x + area.w, area.y..area.y + area.h);
        let (columns, rows) = (cells_between(self.column_edges, &across), cells_between(self.row_edges, &down));
        let edges = &self.column_edges[columns.start..=columns.end];
        for row in rows.rev() {
            let row_span = span_of(self.row_edges, row, &down);
            let cells = &self.cells[row * (self.column_edges.len() - 1) + columns.start..];
            let mut filled = if row_span.shown > 0 { filled_cells(simd, cells, columns.len()) } else { 0 };
            while let Some(index) = filled.checked_ilog2() {
                filled ^= 1 << index;
                let column_span = span_of(edges, index as usize, &across);
                if column_span.shown > 0 {
                    visit(cells[index as usize], column_span, row_span);
                }
            }
        }
    }
}

#[inline(always)]
fn cells_between(edges: &[i32], pixels: &Range<i32>) -> Range<usize> {
    let (first, last) = (edges[0], edges[edges.len() - 1]);
    let start = if pixels.start <= first { 0 } else { edges.partition_point(|&edge| edge <= pixels.start) - 1 };
    let end = if pixels.end >= last { edges.len() - 1 } else { edges.partition_point(|&edge| edge < pixels.end) };
    start..end
}

#[inline(always)]
fn span_of(edges: &[i32], index: usize, pixels: &Range<i32>) -> Span {
    let (from, to) = (edges[index], edges[index + 1]);
    let start = from.max(pixels.start);
    Span { start, skipped: start - from, shown: to.min(pixels.end) - start, whole: to.saturating_sub(from) }
}

/// A bit for each of the first `count` cells that is not empty. A branch on each would be mispredicted in sparse layers.
#[inline(always)]
fn filled_cells<S: Simd>(simd: S, cells: &[BlockCell], count: usize) -> u64 {
    let mut filled = 0;
    for first in (0..count).step_by(LANES) {
        let bits = match octet(cells, first) {
            Some(cells) => simd.equal_lanes(simd.load(cells), simd.splat(BlockCell::EMPTY.bits())) ^ 0xff,
            None => cells[first..].iter().rev().fold(0, |bits, &cell| bits << 1 | u32::from(cell != BlockCell::EMPTY)),
        };
        filled |= u64::from(bits) << first;
    }
    filled & u64::MAX >> (64 - count)
}
