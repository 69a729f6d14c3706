//! Finding sprites by where they are drawn. Hidden ones are found too.

use super::{LayerId, SpriteId};
use crate::base::geometry::{Area, PIXEL_SLACK};
use crate::{Result, ViewId, World};
use glam::DVec2;

struct PartOfLayer {
    layer: LayerId,
    area: Area,
    /// The sprites that may be in it. With none, all.
    candidates: Option<Vec<SpriteId>>,
}

impl World {
    /// A layer's sprites, or else the open scene's, in creation order. Removed ones stay until they are swept.
    pub fn sprites_on(&self, layer: Option<LayerId>) -> &[SpriteId] {
        layer.map_or(&self.scenes[self.open_scene].sprites, |layer| &self.layers[layer].sprites)
    }

    /// The sprites that overlap a world area, or that it encloses, in creation order.
    pub fn sprites_in_area(&self, area: Area, layer: Option<LayerId>, enclosed: bool) -> Result<Vec<SpriteId>> {
        self.those_in_area(self.sprites_on(layer), area, enclosed)
    }

    /// The same, by an index where that is quicker.
    #[doc(hidden)]
    pub fn search_area(&mut self, area: Area, layer: Option<LayerId>, enclosed: bool) -> Result<Vec<SpriteId>> {
        let mut found = Vec::new();
        for layer in layer.map_or_else(|| self.scenes[self.open_scene].layers.clone(), |layer| vec![layer]) {
            let near = self.sprites_drawn_near(layer, area);
            found.extend(self.those_in_area(near.as_ref().unwrap_or(&self.layers[layer].sprites), area, enclosed)?);
        }
        found.sort_by_key(|&id| self.sprites[id].serial);
        Ok(found)
    }

    fn those_in_area(&self, candidates: &[SpriteId], area: Area, enclosed: bool) -> Result<Vec<SpriteId>> {
        let mut found = Vec::new();
        for &id in candidates {
            if self.last_copy_in(id, area, enclosed)?.is_some() {
                found.push(id);
            }
        }
        Ok(found)
    }

    /// The sprites under an area of the screen, topmost first. An area with no size is a point.
    pub fn sprites_on_screen(&self, view: ViewId, area: Area, only: Option<LayerId>) -> Result<Vec<SpriteId>> {
        self.topmost_first(&self.parts_under(view, area, only))
    }

    /// The same, by an index where that is quicker.
    #[doc(hidden)]
    pub fn search_screen(&mut self, view: ViewId, area: Area, only: Option<LayerId>) -> Result<Vec<SpriteId>> {
        let mut parts = self.parts_under(view, area, only);
        parts.iter_mut().for_each(|part| part.candidates = self.sprites_drawn_near(part.layer, part.area));
        let (mut found, view) = (self.topmost_first(&parts)?, &self.views[view]);
        if view.camera.rotation != 0.0 && !area.is_empty() {
            // Each part is the box round a turned rectangle.
            found.retain(|&id| {
                let (part, layer) =
                    (parts.iter().find(|part| part.layer == self.sprites[id].layer), self.sprites[id].layer);
                let copy = part.and_then(|part| self.last_copy_in(id, part.area, false).ok()?);
                copy.is_some_and(|copy| {
                    copy.mapped(|point| view.layer_to_screen(point, &self.layers[layer])).overlaps(area)
                })
            });
        }
        Ok(found)
    }

    /// In the layers' creation order.
    fn parts_under(&self, view: ViewId, area: Area, only: Option<LayerId>) -> Vec<PartOfLayer> {
        let view = &self.views[view];
        let scene = only.map_or(self.open_scene, |layer| self.layers[layer].scene);
        let layers = self.layers_of(scene).filter(|&(id, _)| only.map_or(view.shows(id), |only| only == id));
        let parts = layers.map(|(id, layer)| {
            let mut seen = area.mapped(|point| view.screen_to_layer(point, layer));
            if area.size() == DVec2::ZERO {
                // A point on a left or top edge is inside, and one on a right or bottom edge is not.
                seen = Area::new(seen.min + PIXEL_SLACK, DVec2::splat(PIXEL_SLACK));
            }
            PartOfLayer { layer: id, area: seen, candidates: None }
        });
        parts.collect()
    }

    fn topmost_first(&self, parts: &[PartOfLayer]) -> Result<Vec<SpriteId>> {
        let mut found = Vec::new();
        for (age, part) in parts.iter().enumerate() {
            let layer = &self.layers[part.layer];
            for &id in part.candidates.as_ref().unwrap_or(&layer.sprites) {
                if let Some(rect) = self.last_copy_in(id, part.area, false)? {
                    let (root, lineage) = self.place_in_family(id);
                    let copy = root.rect(&layer.grid).shifted(rect.min - self.sprites[id].shown_rect(&layer.grid).min);
                    let (depth, across) = root.draw_rank(copy, &layer.grid, self.library.overhang(root.figure.frame));
                    found.push(((layer.z, age, root.figure.z, depth as i64), across, (root.serial, lineage), id));
                }
            }
        }
        found.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then_with(|| a.2.cmp(&b.2)));
        Ok(found.into_iter().rev().map(|(.., id)| id).collect())
    }

    /// The draw rectangle of the last copy of a sprite that is in `area`.
    fn last_copy_in(&self, id: SpriteId, area: Area, enclosed: bool) -> Result<Option<Area>> {
        let sprite = &self.sprites[id];
        let grid = &self.layers[sprite.layer].grid;
        let (rect, mut last) = (sprite.shown_rect(grid), None);
        if !area.is_empty() {
            grid.for_each_copy(rect, area, |offset| {
                last = Some(rect.shifted(offset)).filter(|&copy| !enclosed || area.encloses(copy)).or(last);
            })?;
        }
        Ok(last)
    }
}
