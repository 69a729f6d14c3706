//! Finding sprites by where they are drawn. Hidden ones are found too.

use super::{LayerId, SpriteId};
use crate::base::geometry::{Area, PIXEL_SLACK};
use crate::{Result, ViewId, World};
use glam::DVec2;

impl World {
    /// A layer's sprites, or else the open scene's, in creation order. Removed ones stay until they are swept.
    pub fn sprites_on(&self, layer: Option<LayerId>) -> &[SpriteId] {
        layer.map_or(&self.scenes[self.open_scene].sprites, |layer| &self.layers[layer].sprites)
    }

    /// The sprites that overlap a world area, or that it encloses, in creation order.
    pub fn sprites_in_area(&self, area: Area, layer: Option<LayerId>, enclosed: bool) -> Result<Vec<SpriteId>> {
        let mut found = Vec::new();
        for &id in self.sprites_on(layer) {
            if self.last_copy_in(id, area, enclosed)?.is_some() {
                found.push(id);
            }
        }
        Ok(found)
    }

    /// The sprites under an area of the screen, topmost first. An area with no size is a point.
    pub fn sprites_on_screen(&self, view: ViewId, area: Area, only: Option<LayerId>) -> Result<Vec<SpriteId>> {
        let view = &self.views[view];
        let scene = only.map_or(self.open_scene, |layer| self.layers[layer].scene);
        let mut found = Vec::new();
        for (age, (layer_id, layer)) in self.layers_of(scene).enumerate() {
            if !only.map_or(view.shows(layer_id), |only| only == layer_id) {
                continue;
            }
            let mut seen = area.mapped(|point| view.screen_to_world(point, layer.parallax));
            if area.size() == DVec2::ZERO {
                // A point on a left or top edge is inside, and one on a right or bottom edge is not.
                seen = Area::new(seen.min + PIXEL_SLACK, DVec2::splat(PIXEL_SLACK));
            }
            for &id in &layer.sprites {
                if let Some(rect) = self.last_copy_in(id, seen, false)? {
                    let sprite = &self.sprites[id];
                    let (depth, across) =
                        sprite.draw_rank(rect, &layer.grid, self.library.overhang(sprite.figure.frame));
                    found.push(((layer.z, age, sprite.figure.z, depth as i64), across, id));
                }
            }
        }
        found.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        Ok(found.into_iter().rev().map(|(_, _, id)| id).collect())
    }

    /// The draw rectangle of the last copy of a sprite that is in `area`.
    fn last_copy_in(&self, id: SpriteId, area: Area, enclosed: bool) -> Result<Option<Area>> {
        let sprite = &self.sprites[id];
        let grid = &self.layers[sprite.layer].grid;
        let (rect, mut last) = (sprite.rect(grid), None);
        if !area.is_empty() {
            grid.for_each_copy(rect, area, |offset| {
                last = Some(rect.shifted(offset)).filter(|&copy| !enclosed || area.encloses(copy)).or(last);
            })?;
        }
        Ok(last)
    }
}
