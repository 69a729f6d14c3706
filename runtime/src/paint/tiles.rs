//! Stages a layer's tiles. Plain ones on an orthogonal layer go into blocks, which renderers can cache; the rest are
//! sorted and drawn one by one.

use super::Canvas;
use super::lens::Lens;
use super::order::{Kind, Rank};
use crate::base::geometry::{Area, Grid};
use crate::render::{Blend, Blit, BlockCell, Item, PictureId};
use crate::world::scene::Shade;
use crate::{Layer, Library, Tile};
use glam::{DVec2, I64Vec2};
use gondwana_formats::{CoordinateSystem, Transform};

/// A view of a wrapping layer shows at most this many cells each way, however far it is zoomed out.
const MOST_CELLS_ACROSS: i64 = 4096;

/// A block of larger cells would have edges beyond what a display list allows.
const LARGEST_BLOCKED_CELL: f64 = 65536.0;

/// How each entry of a layer's palette is drawn.
#[derive(Default)]
pub(super) struct TilePlan {
    pub blocked: Vec<BlockCell>,
    singles: Vec<Option<Single>>,
    pub any_fog: bool,
}

#[derive(Clone, Copy)]
struct Single {
    picture: PictureId,
    transform: Transform,
    z: i32,
    shade: Shade,
    /// Degrees.
    rotation: f32,
    /// The draw rectangle, and the top of the turned cell box, when the anchor is at (0, 0).
    shape: Area,
    depth: f64,
}

impl Single {
    fn bounds(&self) -> Area {
        if self.rotation == 0.0 { self.shape } else { self.shape.turned(self.rotation.into()) }
    }
}

impl TilePlan {
    fn make(&mut self, layer: &Layer, library: &Library, zoom: f64) {
        let grid = &layer.grid;
        self.any_fog = layer.tiles.palette().any(|tile| tile.figure.fog);
        self.singles.clear();
        self.singles.extend(layer.tiles.palette().map(|tile| {
            let frame = &library[tile.figure.frame.filter(|_| tile.figure.visible)?];
            let shape = layer.tile_shape(tile, library);
            let depth = match frame.stand {
                Some(_) => 0.0,
                None => shape.min.y + f64::from(tile.transform.carry(frame.overhang).top),
            };
            let rotation = f32::from(tile.sixths) * 60.0;
            let Tile { transform, shade, .. } = *tile;
            Some(Single { picture: frame.picture, transform, shade, z: tile.figure.z, rotation, shape, depth })
        }));

        // Blocks are drawn before the single tiles at z 0. That is their true order only if none of those reaches
        // into a cell that comes after it, to its right or below unless the order is reversed.
        let cell = grid.box_at_anchor();
        let reaches_on = |single: &Single| {
            let reaches_back = layer.reversed.any() && single.shape != cell;
            single.z == 0 && (single.shape.max != cell.max || single.depth != cell.min.y || reaches_back)
        };
        let can_block = grid.system == CoordinateSystem::Orthogonal
            && cell.max.max_element() * zoom <= LARGEST_BLOCKED_CELL
            && !self.singles.iter().flatten().any(reaches_on);
        self.blocked.clear();
        self.blocked.extend(self.singles.iter_mut().map(|single| {
            let plain = single.take_if(|single| {
                can_block
                    && single.shade == Shade::default()
                    && single.z == 0
                    && single.rotation == 0.0
                    && single.shape == cell
            });
            plain.map_or(BlockCell::EMPTY, |plain| BlockCell::new(plain.picture, plain.transform))
        }));
    }
}

/// The first and last cell to look at for tiles of `shape`. They leave the grid only on axes that wrap.
pub(super) fn cells_in_view(grid: &Grid, lens: &Lens, shape: Area) -> (I64Vec2, I64Vec2) {
    let (first, last) = grid.cells_near(lens.seen, shape);
    (first, I64Vec2::select(grid.wrap, last.min(first + MOST_CELLS_ACROSS), last))
}

/// Calls `visit` with the palette entry, column and anchor of each cell whose `shape` may be in view, row by row.
#[inline]
pub(super) fn for_cells_in_view(
    layer: &Layer,
    lens: &Lens,
    shape: Area,
    wanted: impl Fn(usize) -> bool,
    mut visit: impl FnMut(usize, f64, DVec2),
) {
    let grid = &layer.grid;
    let (first, last) = cells_in_view(grid, lens, shape);
    for row in first.y..last.y + 1 {
        for column in first.x..last.x + 1 {
            let cell = I64Vec2::new(column, row);
            let Some(index) = grid.wrapped_index_of(cell) else { continue };
            let entry = layer.tiles.cells()[index as usize] as usize;
            if wanted(entry) {
                // Every copy is the original moved by whole periods, so that rounding cannot tell them apart.
                let home = if grid.wrap.any() { grid.cell_of(index) } else { cell };
                let anchor = grid.anchor(home.as_dvec2());
                let shift = if home == cell {
                    DVec2::ZERO
                } else {
                    grid.project(cell.as_dvec2()) - grid.project(home.as_dvec2())
                };
                visit(entry, column as f64, anchor + shift);
            }
        }
    }
}

impl Canvas<'_> {
    pub(super) fn stage_tiles(&mut self, layer: &Layer, lens: &Lens) {
        self.tiles.make(layer, self.library, lens.zoom);
        if self.tiles.blocked.iter().any(|&cell| cell != BlockCell::EMPTY) {
            self.add_blocks(layer, lens);
        }
        let singles = &self.tiles.singles;
        let Some(reach) = singles.iter().flatten().map(Single::bounds).reduce(Area::union) else { return };
        let wraps = layer.grid.wrap.any();
        let order = DVec2::select(layer.reversed, DVec2::NEG_ONE, DVec2::ONE);
        for_cells_in_view(
            layer,
            lens,
            reach,
            |entry| singles[entry].is_some(),
            |entry, column, anchor| {
                let Some(Single { picture, transform, shade, z, rotation, shape, depth }) = singles[entry] else {
                    return;
                };
                let area = shape.shifted(anchor);
                let rect = lens.rect(area);
                if rotation != 0.0 || !rect.intersect(lens.clip).is_empty() {
                    let tint = lens.tint(shade.tint, shade.opacity());
                    let blit =
                        Blit { picture, rect, rotation, tint, transform, blend: Blend::Normal, filter: self.filter };
                    let rank = Rank::new(
                        z,
                        Kind::Tile,
                        order.y * (anchor.y + depth),
                        order.x * if wraps { area.min.x } else { column },
                    );
                    self.order.stage(rank, Item::Picture(blit));
                }
            },
        );
    }
}
