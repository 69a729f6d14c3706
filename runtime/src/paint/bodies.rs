//! The outlines of a layer's bodies, for `show_collision`.

use super::Canvas;
use super::lens::Lens;
use super::overlays::{border, fill};
use super::tiles::for_cells_in_view;
use crate::base::geometry::{Area, Part};
use crate::render::Item;
use crate::world::collision::Mould;
use crate::{Figure, Layer, Tile};
use glam::DVec2;
use gondwana_formats::{CollisionType, Color, Rect};

const BLOCKING: Color = Color::new(0, 255, 0, 255);
const TRIGGER: Color = Color::new(255, 255, 0, 255);

/// A body with its anchor at (0, 0).
struct Tracing {
    bounds: Area,
    color: Color,
    /// None for a rectangle.
    loops: Option<Vec<Vec<DVec2>>>,
}

impl Tracing {
    fn of<'a>(figure: &Figure, mould: impl FnOnce() -> Mould<'a>) -> Option<Self> {
        let color = match figure.collider.kind() {
            CollisionType::None => return None,
            CollisionType::Blocking => BLOCKING,
            CollisionType::Trigger => TRIGGER,
        };
        let mould = mould();
        let loops = (!mould.is_rect()).then(|| mould.form().parts().map(Part::trace).collect());
        Some(Self { bounds: mould.bounds(), color, loops })
    }

    fn paint(&self, items: &mut Vec<Item>, lens: &Lens, anchor: DVec2) {
        let rect = lens.rect(self.bounds.shifted(anchor));
        let Some(loops) = &self.loops else {
            let inner = Rect::from_edges(rect.x + 1, rect.y + 1, rect.right() - 1, rect.bottom() - 1);
            return border(rect, inner).for_each(|strip| fill(items, lens, strip, self.color));
        };
        // The right and bottom edges are drawn just inside, as a rectangle's are.
        let last = (DVec2::new(rect.w.into(), rect.h.into()) - 1.0).max(DVec2::ZERO);
        let corner = DVec2::new(rect.x.into(), rect.y.into());
        let on_screen = |point: DVec2| corner + ((point - self.bounds.min) * lens.zoom).round().min(last);
        for points in loops {
            for (&from, &to) in points.iter().zip(points.iter().cycle().skip(1)) {
                line(on_screen(from), on_screen(to), lens.clip, |run| fill(items, lens, run, self.color));
            }
        }
    }
}

/// Gives the run of pixels in each row of `clip` that a line between two pixels crosses.
fn line(from: DVec2, to: DVec2, clip: Rect, mut run: impl FnMut(Rect)) {
    let (upper, lower) = if from.y <= to.y { (from, to) } else { (to, from) };
    let x_at = |y: f64| upper.x + (lower.x - upper.x) * ((y - upper.y) / (lower.y - upper.y)).clamp(0.0, 1.0);
    for row in (upper.y as i32).max(clip.y)..=(lower.y as i32).min(clip.bottom() - 1) {
        let [a, b] = [-0.5, 0.5].map(|edge| x_at(f64::from(row) + edge).round() as i32);
        run(Rect::new(a.min(b), row, (a - b).abs().max(1), 1));
    }
}

impl Canvas<'_> {
    pub(super) fn paint_bodies(&mut self, layer: &Layer, lens: &Lens) {
        let (library, grid, items) = (&*self.library, &layer.grid, &mut self.list.items);
        let of_tile = |tile: &Tile| Tracing::of(&tile.figure, || Mould::of_tile(tile, layer, library));
        let tiles = Vec::from_iter(layer.tiles.palette().map(of_tile));
        if let Some(reach) = tiles.iter().flatten().map(|tracing| tracing.bounds).reduce(Area::union) {
            for_cells_in_view(
                layer,
                lens,
                reach,
                |entry| tiles[entry].is_some(),
                |entry, _, anchor| {
                    tiles[entry].iter().for_each(|tracing| tracing.paint(items, lens, anchor));
                },
            );
        }
        for sprite in layer.sprites.iter().map(|&id| &self.sprites[id]).filter(|sprite| !sprite.removed) {
            if let Some(tracing) = Tracing::of(&sprite.figure, || Mould::of_sprite(sprite, grid, library)) {
                let anchor = grid.anchor(sprite.position());
                lens.for_each_copy(grid, tracing.bounds.shifted(anchor), |offset| {
                    tracing.paint(items, lens, anchor + offset)
                });
            }
        }
    }
}
