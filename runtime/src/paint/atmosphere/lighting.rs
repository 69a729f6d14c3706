//! Stages lights, and darkness as a group from which gradients are erased.

use crate::base::blend::alpha;
use crate::base::geometry::{Area, Grid};
use crate::paint::Canvas;
use crate::paint::lens::Lens;
use crate::paint::order::Rank;
use crate::render::{Blend, Blit, Item, snap};
use crate::{AtmosphereKind, Darkness, Drawing, Falloff, Layer, LayerId, Light, RevealSource, Surface, View};
use glam::{DVec2, dvec2};
use gondwana_formats::{Filter, Pixel, Rect, Transform};

/// How the pixels that a glow is given in land on the screen. A view's darkness has holes from several.
#[derive(Clone, Copy)]
struct Plane<'a> {
    origin: DVec2,
    zoom: f64,
    grid: &'a Grid,
}

impl<'a> Plane<'a> {
    fn of(lens: &Lens, grid: &'a Grid) -> Self {
        Self { origin: lens.offset.as_dvec2(), zoom: lens.zoom, grid }
    }

    fn of_layer(view: &View, layer: &'a Layer, clip: Rect) -> Self {
        let shift = view.look.shift(view.rect).saturating_add(layer.look.shift(view.rect));
        Self::of(&Lens::on_layer(view, layer, clip, shift), &layer.grid)
    }
}

fn union(a: Rect, b: Rect) -> Rect {
    Rect::from_edges(a.x.min(b.x), a.y.min(b.y), a.right().max(b.right()), a.bottom().max(b.bottom()))
}

#[derive(Clone, Copy)]
struct Glow {
    area: Area,
    falloff: Falloff,
    tint: Pixel,
    blend: Blend,
}

impl<'a> Canvas<'a> {
    pub(super) fn stage_light(&mut self, drawing: &Drawing, light: &Light, grid: &Grid, lens: &Lens, rank: Rank) {
        let tint = lens.tint(light.color, drawing.opacity * light.current_intensity());
        let glow = Glow { area: drawing.area(), falloff: light.falloff, tint, blend: drawing.blend };
        self.stage_glow(rank, glow, Plane::of(lens, grid), lens.clip);
    }

    pub(super) fn stage_darkness(
        &mut self,
        drawing: &Drawing,
        darkness: &Darkness,
        grid: &Grid,
        lens: &Lens,
        rank: Rank,
    ) {
        let mut covered = Vec::new();
        match drawing.given_area() {
            Some(bounds) => {
                _ = lens.for_each_copy(grid, bounds, |offset| {
                    let rect = lens.rect(bounds.shifted(offset)).intersect(lens.clip);
                    covered.extend((self.atmosphere.budget.spend(rect, lens.clip) && !rect.is_empty()).then_some(rect));
                })
            }
            None => covered.extend(self.atmosphere.budget.spend(lens.clip, lens.clip).then_some(lens.clip)),
        }
        let Some(rect) = covered.iter().copied().reduce(union) else { return };
        // The opacity goes into the fill, which spares the group a multiplication for each pixel.
        let color = lens.tint(darkness.color, drawing.opacity);
        self.order.stage(rank, Item::Group { rect, opacity: 255, blend: drawing.blend });
        covered.into_iter().for_each(|rect| self.order.stage(rank, Item::Fill { rect, color, blend: Blend::Normal }));

        let (drawings, own_plane) = (self.drawings, Plane::of(lens, grid));
        for own in darkness.sources.iter().filter_map(|&id| drawings.get(id)).filter(|own| !own.removed) {
            let Some(source) = RevealSource::of(&own.content).filter(|source| source.enabled) else { continue };
            let plane = match (drawing.surface, source.light().and_then(|light| drawings.get(light))) {
                (surface, Some(light)) if light.surface == surface => Some(own_plane),
                (Surface::Layer(_), _) => Some(own_plane),
                (Surface::View(view), Some(&Drawing { surface: Surface::Layer(layer), .. })) => {
                    self.shown_plane(&self.views[view], layer, rect)
                }
                (Surface::View(view), _) => Some(self.projection(&self.views[view], darkness.layer, grid, rect)),
            };
            let Some(plane) = plane else { continue };
            let (area, intensity) = source.hole(own, drawings);
            let tint = Pixel::WHITE.scaled(alpha(intensity));
            self.stage_glow(rank, Glow { area, falloff: darkness.falloff, tint, blend: Blend::Erase }, plane, rect);
        }
        self.order.stage(rank, Item::EndGroup);
    }

    /// A layer's plane, if the view shows it.
    fn shown_plane(&self, view: &View, id: LayerId, clip: Rect) -> Option<Plane<'a>> {
        let layer = self.layers.get(id).filter(|layer| layer.scene == self.open_scene && layer.visible)?;
        view.shows(id).then(|| Plane::of_layer(view, layer, clip))
    }

    /// The plane of a layer, or else one of parallax 1 with the view's own `grid`, which does not wrap.
    fn projection<'b>(&self, view: &View, layer: Option<LayerId>, grid: &'b Grid, clip: Rect) -> Plane<'b>
    where
        'a: 'b,
    {
        if let Some(layer) = layer.and_then(|id| self.layers.get(id)) {
            return Plane::of_layer(view, layer, clip);
        }
        let origin = view.world_to_screen(DVec2::ZERO, DVec2::ONE) + view.look.shift(view.rect).as_dvec2();
        Plane { origin: dvec2(snap(origin.x) as f64, snap(origin.y) as f64), zoom: view.zoom(), grid }
    }

    /// Stages the copies of a glow that reach `clip`.
    fn stage_glow(&mut self, rank: Rank, Glow { area, falloff, tint, blend }: Glow, plane: Plane, clip: Rect) {
        let memory = &mut *self.atmosphere;
        if tint == Pixel::CLEAR || area.is_empty() || memory.budget.is_spent() {
            return;
        }
        let Plane { origin, zoom, grid } = plane;
        let corner = dvec2(clip.x.into(), clip.y.into()) - origin;
        let seen = Area::new(corner / zoom, dvec2(clip.w.into(), clip.h.into()) / zoom);
        let tried = grid.for_each_copy(area, seen, |offset| {
            let (center, radii) = (origin + (area.center() + offset) * zoom, area.size() * zoom / 2.0);
            let sides = (2.0 * radii).ceil().as_ivec2();
            if memory.budget.spend(Rect::new(0, 0, sides.x, sides.y), clip)
                && let Some((picture, rect)) = memory.glows.place(falloff, center, radii, &mut self.library.pictures)
            {
                let (transform, filter) = (Transform::Identity, Filter::Linear);
                let blit = Blit { picture, rect, rotation: 0.0, tint, transform, blend, filter };
                self.order.stage(rank, Item::Picture(blit));
            }
        });
        memory.budget.spend_on_search(tried);
    }
}
