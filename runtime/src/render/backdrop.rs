//! Finds how much of an earlier frame's backdrop is still right.
//!
//! The backdrop is the tile blocks that a list starts with. Each renderer keeps a copy of it, and starts a frame
//! from that copy, moved with the camera. Only the strips that come into view and the cells that changed are drawn.

use super::{Blend, BlockCell, DisplayList, Item, Pictures, TileBlock, whole};
use glam::{I64Vec2, IVec2};
use gondwana_formats::{Pixel, Rect};

/// Past this many patches, the backdrop is drawn in one.
const MOST_PATCHES: usize = 64;
/// How far along the last list a block is looked for.
const SEARCH: usize = 256;

/// The start of a list: clips, perhaps a fill of the clip, and blocks that move together.
pub(super) struct Backdrop<'a> {
    list: &'a DisplayList,
    pub clip: Rect,
    pub fill: Option<Pixel>,
    tiles: &'a [Item],
    first: &'a TileBlock,
    /// How many of the list's items this covers.
    pub length: usize,
}

/// The part of the frame that comes from the copy, and how far it has moved since.
#[derive(Clone, Copy)]
pub(super) struct Reuse {
    pub area: Rect,
    pub shift: IVec2,
}

impl<'a> Backdrop<'a> {
    pub fn of(list: &'a DisplayList) -> Option<Self> {
        let (mut clip, mut fill, mut rest) = (whole(list.size), None, &list.items[..]);
        while let [Item::Clip(rect), after @ ..] = rest {
            (clip, rest) = (clip.intersect(*rect), after);
        }
        if let [Item::Fill { rect, color, blend: Blend::Normal }, after @ ..] = rest
            && rect.intersect(clip) == clip
        {
            (fill, rest) = (Some(*color), after);
        }
        let first = block_of(list, rest.first()?).filter(|_| !clip.is_empty())?;
        let moves_with_first = |block: &TileBlock| (block.offset, block.zoom) == (first.offset, first.zoom);
        let count = rest.iter().take_while(|item| block_of(list, item).is_some_and(moves_with_first)).count();
        Some(Self { list, clip, fill, tiles: &rest[..count], first, length: list.items.len() - rest.len() + count })
    }

    pub fn offset(&self) -> I64Vec2 {
        self.first.offset
    }

    pub fn blocks(&self) -> impl Iterator<Item = &'a TileBlock> + Clone {
        self.tiles.iter().filter_map(|item| block_of(self.list, item))
    }

    /// Whether it has about as many tiles as would cover the clip, or more.
    pub fn is_dense(&self) -> bool {
        let pixels = |rect: Rect| f64::from(rect.w.max(0)) * f64::from(rect.h.max(0));
        let inked = self.blocks().map(|block| {
            let cells = self.list.cells_of(block);
            let filled = cells.iter().filter(|&&cell| cell != BlockCell::EMPTY).count();
            pixels(block.bounds().intersect(self.clip)) * filled as f64 / cells.len() as f64
        });
        inked.sum::<f64>() >= 0.9 * pixels(self.clip)
    }

    /// What can be had from `last`, whose pictures were at version `since`. The rest is added to `patches`, which may
    /// overlap.
    pub fn reuse(&self, last: &Self, pictures: &Pictures, since: u64, patches: &mut Vec<Rect>) -> Option<Reuse> {
        let setting = |it: &Self| (it.list.size, it.list.background, it.fill, it.first.zoom);
        let shift = self.first.offset.saturating_sub(last.first.offset);
        let frame = self.list.size.as_i64vec2();
        if setting(self) != setting(last) || shift.cmpge(frame).any() || shift.cmple(-frame).any() {
            return None;
        }
        let shift = shift.as_ivec2();
        let moved = |rect: Rect| Rect { x: rect.x + shift.x, y: rect.y + shift.y, ..rect };
        let area = self.clip.intersect(moved(last.clip));
        if area.is_empty() {
            return None;
        }
        let (width, height) = (frame.x as i32, frame.y as i32);
        patches.extend([
            Rect::from_edges(0, 0, width, area.y),
            Rect::from_edges(0, area.y, area.x, area.bottom()),
            Rect::from_edges(area.right(), area.y, width, area.bottom()),
            Rect::from_edges(0, area.bottom(), width, height),
        ]);

        // Any pairing that keeps the order is sound: what has no partner is redrawn.
        let gone = |block: &TileBlock| moved(block.bounds().intersect(last.clip)).intersect(area);
        let placed = |block: &TileBlock| TileBlock { offset: I64Vec2::ZERO, first_cell: 0, ..*block };
        let mut earlier = last.blocks();
        for block in self.blocks() {
            let Some(skipped) = earlier.clone().take(SEARCH).position(|old| placed(old) == placed(block)) else {
                patches.push(block.bounds().intersect(area));
                continue;
            };
            patches.extend(earlier.by_ref().take(skipped).map(gone));
            let (old, new) = (last.list.cells_of(earlier.next()?), self.list.cells_of(block));
            if BlockCell::bytes(old) != BlockCell::bytes(new) || since != pictures.version() {
                let cells = (0..).zip(old.iter().zip(new));
                let changed = cells.filter(|&(_, (&old, &new))| old != new || new.changed(pictures, since));
                let rects = changed.map(|(index, _)| block.cell_rect(index % block.size.x, index / block.size.x));
                patches.extend(rects.map(|rect| rect.intersect(area)).filter(|rect| !rect.is_empty()).reduce(union));
            }
        }
        patches.extend(earlier.map(gone));
        patches.retain(|patch| !patch.is_empty());
        let pixels: i64 = patches.iter().map(|patch| i64::from(patch.w) * i64::from(patch.h)).sum();
        (patches.len() <= MOST_PATCHES && pixels < frame.element_product()).then_some(Reuse { area, shift })
    }
}

fn block_of<'a>(list: &'a DisplayList, item: &Item) -> Option<&'a TileBlock> {
    if let Item::Tiles(index) = *item { Some(&list.blocks[index as usize]) } else { None }
}

fn union(a: Rect, b: Rect) -> Rect {
    Rect::from_edges(a.x.min(b.x), a.y.min(b.y), a.right().max(b.right()), a.bottom().max(b.bottom()))
}
