//! What is drawn over a layer's list: fog and grid lines.

use super::Canvas;
use super::lens::Lens;
use super::rasters::Recipe;
use super::tiles::{cells_in_view, for_cells_in_view};
use crate::base::geometry::{Area, Grid};
use crate::render::{Blend, Blit, Item};
use crate::{Layer, Sprite};
use glam::{DVec2, IVec2};
use gondwana_formats::{Color, CoordinateSystem, Filter, Pixel, Rect, Transform};

const FOG: Color = Color::new(0, 0, 0, 128);
pub(super) const GRID_LINE: Color = Color::new(255, 255, 255, 160);
/// A larger cell's outline is rasterised at this size and stretched.
const LARGEST_OUTLINE: i32 = 2048;

/// Cells smaller than this on the screen get no grid lines, which would cover them.
const SMALLEST_LINED_CELL: f64 = 3.0;

/// The four strips that `inner` leaves of `outer`. They do not overlap, so a translucent border is even.
pub(super) fn border(outer: Rect, inner: Rect) -> impl Iterator<Item = Rect> {
    let inner = if inner.is_empty() { Rect::new(outer.x, outer.y, outer.w, 0) } else { inner };
    let strips = [
        Rect::from_edges(outer.x, outer.y, outer.right(), inner.y),
        Rect::from_edges(outer.x, inner.y, inner.x, inner.bottom()),
        Rect::from_edges(inner.right(), inner.y, outer.right(), inner.bottom()),
        Rect::from_edges(outer.x, inner.bottom(), outer.right(), outer.bottom()),
    ];
    strips.into_iter().filter(|strip| !strip.is_empty())
}

pub(super) fn fill(items: &mut Vec<Item>, lens: &Lens, rect: Rect, color: Color) {
    let rect = rect.intersect(lens.clip);
    if !rect.is_empty() {
        items.push(Item::Fill { rect, color: lens.tint(color, 1.0), blend: Blend::Normal });
    }
}

impl Canvas<'_> {
    pub(super) fn paint_fog(&mut self, layer: &Layer, lens: &Lens) {
        self.paint_cells(layer, lens, Some(FOG), None, |entry| {
            let figure = &layer.tiles.entry(entry).figure;
            figure.fog && figure.visible
        });
        let is_fogged = |sprite: &&Sprite| sprite.figure.fog && sprite.bearing().is_visible && !sprite.removed;
        for area in
            layer.sprites.iter().map(|&id| &self.sprites[id]).filter(is_fogged).map(|it| it.shown_rect(&layer.grid))
        {
            let items = &mut self.list.items;
            lens.for_each_copy(&layer.grid, area, |offset| fill(items, lens, lens.rect(area.shifted(offset)), FOG));
        }
    }

    pub(super) fn paint_grid_lines(&mut self, layer: &Layer, lens: &Lens) {
        let grid = &layer.grid;
        if f64::from(grid.tile.min_element()) * lens.zoom < SMALLEST_LINED_CELL {
            return;
        }
        if grid.system != CoordinateSystem::Orthogonal {
            return self.paint_cells(layer, lens, None, Some(self.grid_line), |_| true);
        }
        let (first, last) = cells_in_view(grid, lens, grid.box_at_anchor());
        let lined = Area { min: grid.anchor(first.as_dvec2()), max: grid.anchor((last + 1).as_dvec2()) };
        if lined.is_empty() || grid.cell_count() == 0 {
            return;
        }
        let whole = lens.rect(lined);
        for axis in 0..2 {
            for line in first[axis]..=last[axis] + 1 {
                let at = lens.rect(grid.cell_box(DVec2::splat(line as f64)));
                // The last line lies just inside the last cell.
                let rect = match axis {
                    0 => Rect { x: at.x.min(whole.right() - 1), w: 1, ..whole },
                    _ => Rect { y: at.y.min(whole.bottom() - 1), h: 1, ..whole },
                };
                fill(&mut self.list.items, lens, rect, self.grid_line);
            }
        }
    }

    /// Fills or strokes the outline of each wanted cell in view.
    fn paint_cells(
        &mut self,
        layer: &Layer,
        lens: &Lens,
        inside: Option<Color>,
        line: Option<Color>,
        wanted: impl Fn(usize) -> bool,
    ) {
        let grid =
            Grid { system: layer.grid.system, stagger: layer.grid.stagger, tile: layer.grid.tile, ..Grid::default() };
        let size =
            (grid.tile.as_dvec2() * lens.zoom).round().as_ivec2().clamp(IVec2::ONE, IVec2::splat(LARGEST_OUTLINE));
        let is_box = grid.system == CoordinateSystem::Orthogonal;
        let picture = if is_box { None } else { self.raster(Recipe::Cell { grid, size, inside, line }) };
        if !is_box && picture.is_none() {
            return;
        }
        let (shape, tint): (_, Pixel) = (grid.box_at_anchor(), lens.tint(Color::WHITE, 1.0));
        for_cells_in_view(layer, lens, shape, wanted, |_, _, anchor| {
            let rect = lens.rect(shape.shifted(anchor));
            match (picture, inside) {
                (Some(picture), _) if !rect.intersect(lens.clip).is_empty() => {
                    let (transform, blend, filter) = (Transform::Identity, Blend::Normal, Filter::Nearest);
                    self.list.items.push(Item::Picture(Blit {
                        picture,
                        rect,
                        rotation: 0.0,
                        tint,
                        transform,
                        blend,
                        filter,
                    }));
                }
                (None, Some(color)) => fill(&mut self.list.items, lens, rect, color),
                _ => {}
            }
        });
    }
}
