//! Brushes, and what the tools do to a layer's cells.

use super::cells::{Tile, is_within};
use super::scene::Layer;
use glam::IVec2;
use gondwana_formats::{ColliderDef, FrameRef, Rect, TileDef, Transform};
use gondwana_runtime::Direction::{East, North, South, West};
use gondwana_runtime::internal::defined_grid;
use std::collections::HashMap;

/// A fill of more cells asks first.
pub const LARGE_FILL: usize = 10_000;

/// The block that has these two cells at its corners.
pub fn block_between(one: IVec2, other: IVec2) -> Rect {
    let (least, most) = (one.min(other), one.max(other).saturating_add(IVec2::ONE));
    Rect::from_edges(least.x, least.y, most.x, most.y)
}

/// Row by row.
pub fn cells_of(block: Rect) -> impl Iterator<Item = IVec2> + Clone {
    (block.y..block.bottom()).flat_map(move |y| (block.x..block.right()).map(move |x| IVec2::new(x, y)))
}

/// With no gaps, and with both ends.
pub fn line_between(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> {
    let steps = (to - from).abs().max_element();
    (0..=steps).map(move |step| {
        from.as_dvec2().lerp(to.as_dvec2(), f64::from(step) / f64::from(steps.max(1))).round().as_ivec2()
    })
}

/// A block of tiles. Where it has none, it paints nothing.
#[derive(Clone)]
pub struct Brush {
    pub size: IVec2,
    tiles: Vec<Option<Tile>>,
}

/// A tile or a sprite in a file collides as its sheet says only if it asks to.
pub fn as_its_frame() -> ColliderDef {
    ColliderDef { collision_by_frame: true, insets_by_frame: true, ..ColliderDef::default() }
}

fn tile_of(frame: Option<FrameRef>) -> TileDef {
    TileDef { frame, collider: as_its_frame(), ..TileDef::default() }
}

impl Brush {
    /// The frames in `block` of the region that `any` is in.
    pub fn of_frames(any: &FrameRef, block: Rect) -> Self {
        let tile = |IVec2 { x, y }| Some(Tile::new(tile_of(Some(FrameRef { x, y, ..any.clone() }))));
        Self { size: IVec2::new(block.w, block.h), tiles: cells_of(block).map(tile).collect() }
    }

    pub fn of_animation(key: &str, first: Option<FrameRef>) -> Self {
        let tile =
            TileDef { animation: Some(key.into()), enable_animator: true, start_animation: true, ..tile_of(first) };
        Self { size: IVec2::ONE, tiles: vec![Some(Tile::new(tile))] }
    }

    /// Copies of what is in a block of a layer, without what must be unique. Nothing if the block is empty.
    pub fn picked(layer: &Layer, block: Rect) -> Option<Self> {
        let copy = |tile: &Tile| match tile.id.is_some() || tile.name.is_some() {
            true => Tile::new(TileDef { id: None, name: None, ..TileDef::clone(tile) }),
            false => tile.clone(),
        };
        let tiles = Vec::from_iter(cells_of(block).map(|cell| layer.cells.get(cell).map(copy)));
        tiles.iter().any(Option::is_some).then_some(Self { size: IVec2::new(block.w, block.h), tiles })
    }

    /// The whole block turned or flipped, with each of its tiles.
    pub fn oriented(&self, by: Transform) -> Self {
        let size = if by.swaps_axes() { IVec2::new(self.size.y, self.size.x) } else { self.size };
        let mut tiles = vec![None; self.tiles.len()];
        for (cell, tile) in self.tiles() {
            // In half cells from the middle.
            let from = 2 * cell + 1 - self.size;
            let to = (IVec2::from(by.apply(from.x, from.y)) + size - 1) / 2;
            let turned = TileDef { transform: tile.transform.then(by), ..TileDef::clone(tile) };
            tiles[(to.y * size.x + to.x) as usize] =
                Some(if by == Transform::Identity { tile.clone() } else { Tile::new(turned) });
        }
        Self { size, tiles }
    }

    pub fn tiles(&self) -> impl Iterator<Item = (IVec2, &Tile)> {
        let cells = cells_of(Rect::new(0, 0, self.size.x, self.size.y));
        cells.zip(&self.tiles).filter_map(|(cell, tile)| Some((cell, tile.as_ref()?)))
    }

    /// The copy of it that holds `cell`, when copies lie edge to edge from `anchor`.
    pub fn block_at(&self, anchor: IVec2, cell: IVec2) -> Rect {
        let corner = cell - (cell - anchor).rem_euclid(self.size);
        Rect::new(corner.x, corner.y, self.size.x, self.size.y)
    }

    fn tile_at(&self, anchor: IVec2, cell: IVec2) -> Option<&Tile> {
        let within = (cell - anchor).rem_euclid(self.size);
        self.tiles[(within.y * self.size.x + within.x) as usize].as_ref()
    }
}

/// Gives `tile` those of the fields of `after` in which that differs from `before`.
fn carry_changes(before: &TileDef, after: &TileDef, tile: &mut TileDef) {
    macro_rules! carry {
        ($($($field:ident).+),+) => {$(
            if before.$($field).+ != after.$($field).+ {
                tile.$($field).+.clone_from(&after.$($field).+);
            }
        )+};
    }
    carry!(id, name, visible, transform, frame, enable_animator, animation, start_animation, fog);
    carry!(collider.collision, collider.collision_by_frame, collider.insets_by_frame, collider.profile);
    carry!(collider.insets.left, collider.insets.top, collider.insets.right, collider.insets.bottom);
}

impl Layer {
    pub fn block(&self) -> Rect {
        Rect::new(0, 0, self.def.size[0], self.def.size[1])
    }

    /// Copies of the brush lie edge to edge from `anchor`. A cell keeps its GUID, its nickname and its unknown keys.
    pub fn paint(&mut self, cells: impl Iterator<Item = IVec2>, brush: &Brush, anchor: IVec2) {
        let size = self.def.size;
        for cell in cells.filter(|&cell| is_within(cell, size)) {
            let Some(new) = brush.tile_at(anchor, cell) else { continue };
            let tile = match self
                .cells
                .get(cell)
                .filter(|old| old.id.is_some() || old.name.is_some() || old.extra != Default::default())
            {
                Some(old) => Tile::new(TileDef {
                    id: old.id,
                    name: old.name.clone(),
                    extra: old.extra.clone(),
                    ..TileDef::clone(new)
                }),
                None => new.clone(),
            };
            self.cells.set(cell, Some(tile));
        }
    }

    pub fn erase(&mut self, cells: impl Iterator<Item = IVec2>) {
        cells.for_each(|cell| self.cells.set(cell, None));
    }

    /// Edits each cell of a block. One that has no record gets one, if that changes it.
    pub fn edit_block(&mut self, block: Rect, edit: impl Fn(&mut TileDef)) {
        // The old tile is kept too, so that no new one can take its address.
        let (empty, mut edited) = (Tile::default(), HashMap::<usize, (Tile, Tile)>::new());
        for cell in cells_of(block.intersect(self.block())) {
            let old = self.cells.get(cell).unwrap_or(&empty);
            let (old, new) = edited.entry(old.address()).or_insert_with(|| {
                let mut new = old.clone();
                edit(&mut new);
                (old.clone(), new)
            });
            if old != new {
                self.cells.set(cell, Some(new.clone()));
            }
        }
    }

    /// Sets on all the tiles of a block just those fields that differ between `before` and `after`.
    pub fn set_fields(&mut self, block: Rect, before: &TileDef, after: &TileDef) {
        self.edit_block(block, |tile| carry_changes(before, after, tile));
    }

    /// The cells that can be reached from `start` over its frame and animation.
    pub fn flood(&self, start: IVec2) -> Vec<IVec2> {
        let grid = defined_grid(&self.def);
        let Some(first) = grid.index_of(start.as_i64vec2()).filter(|_| grid.validate().is_ok()) else {
            return Vec::new();
        };
        let look =
            |cell| self.cells.get(cell).map_or((None, None), |tile| (tile.frame.as_ref(), tile.animation.as_ref()));
        let directions = if grid.is_hex() { grid.directions() } else { &[North, East, South, West] };
        let (wanted, mut is_seen, mut waiting, mut found) =
            (look(start), vec![false; grid.cell_count()], vec![first], Vec::new());
        while let Some(index) = waiting.pop() {
            let cell = grid.cell_of(index).as_ivec2();
            if !std::mem::replace(&mut is_seen[index as usize], true) && look(cell) == wanted {
                found.push(cell);
                waiting.extend(directions.iter().filter_map(|&direction| grid.neighbor(index, direction)));
            }
        }
        found
    }
}
