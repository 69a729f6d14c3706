//! Stages lights, and darkness as a group from which gradients are erased.

use super::shadows::Shadows;
use crate::base::blend::alpha;
use crate::base::geometry::{Area, Grid, rotor};
use crate::paint::Canvas;
use crate::paint::lens::Lens;
use crate::paint::order::Rank;
use crate::render::{Blend, Blit, Item, PictureId, snap};
use crate::{AtmosphereKind, Darkness, Drawing, Falloff, Layer, LayerId, Light, RevealSource, Surface, View, ViewId};
use glam::{DVec2, IVec2, UVec2, dvec2};
use gondwana_formats::{Filter, Pixel, Rect};

/// How the pixels that a glow is given in land on the screen. A view's darkness has holes from several.
#[derive(Clone, Copy)]
struct Plane<'a> {
    origin: DVec2,
    zoom: f64,
    grid: &'a Grid,
    /// A point of the screen, and the turn about it that follows.
    turn: Option<(DVec2, DVec2)>,
}

impl<'a> Plane<'a> {
    fn of(lens: &Lens, grid: &'a Grid) -> Self {
        Self { origin: lens.offset.as_dvec2(), zoom: lens.zoom, grid, turn: None }
    }

    fn of_layer(view: &View, layer: &'a Layer, clip: Rect) -> Self {
        let shift = view.look.shift(view.rect).saturating_add(layer.look.shift(view.rect));
        Self::of(&Lens::on_layer(view, layer, clip, shift), &layer.grid).turned_by(view)
    }

    fn turned_by(self, view: &View) -> Self {
        let center =
            view.corner() + dvec2(view.rect.w.into(), view.rect.h.into()) / 2.0 + view.look.shift(view.rect).as_dvec2();
        Self { turn: (view.camera.rotation != 0.0).then(|| (center, rotor(-view.camera.rotation))), ..self }
    }

    fn to_screen(self, point: DVec2) -> DVec2 {
        let upright = self.origin + point * self.zoom;
        self.turn.map_or(upright, |(center, rotor)| center + rotor.rotate(upright - center))
    }

    fn point_at(self, on_screen: DVec2) -> DVec2 {
        let upright = self
            .turn
            .map_or(on_screen, |(center, rotor)| center + (rotor * dvec2(1.0, -1.0)).rotate(on_screen - center));
        (upright - self.origin) / self.zoom
    }
}

fn union(a: Rect, b: Rect) -> Rect {
    Rect::from_edges(a.x.min(b.x), a.y.min(b.y), a.right().max(b.right()), a.bottom().max(b.bottom()))
}

#[derive(Clone, Copy)]
struct Glow<'a> {
    area: Area,
    falloff: Falloff,
    tint: Pixel,
    blend: Blend,
    /// The light whose shadows it has.
    light: Option<&'a Drawing>,
}

impl<'a> Canvas<'a> {
    pub(super) fn stage_light(&mut self, drawing: &Drawing, light: &Light, grid: &Grid, lens: &Lens, rank: Rank) {
        let tint = lens.tint(light.color, drawing.opacity * light.current_intensity());
        let glow =
            Glow { area: drawing.area(), falloff: light.falloff, tint, blend: drawing.blend, light: Some(drawing) };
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
                    self.shown_plane(self.view(view), layer, rect)
                }
                (Surface::View(view), _) => Some(self.projection(self.view(view), darkness.layer, grid, rect)),
            };
            let Some(plane) = plane else { continue };
            let (area, intensity) = source.hole(own, drawings);
            let tint = Pixel::WHITE.scaled(alpha(intensity));
            let light = source.light().and_then(|light| drawings.get(light));
            self.stage_glow(
                rank,
                Glow { area, falloff: darkness.falloff, tint, blend: Blend::Erase, light },
                plane,
                rect,
            );
        }
        self.order.stage(rank, Item::EndGroup);
    }

    fn view(&self, id: ViewId) -> &View {
        self.magnified.as_ref().unwrap_or(&self.views[id])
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
        let origin = view.upright_place(DVec2::ZERO, DVec2::ONE) + view.look.shift(view.rect).as_dvec2();
        Plane { origin: dvec2(snap(origin.x) as f64, snap(origin.y) as f64), zoom: view.zoom(), grid, turn: None }
            .turned_by(view)
    }

    /// Stages the copies of a glow that reach `clip`.
    fn stage_glow(&mut self, rank: Rank, glow: Glow, plane: Plane, clip: Rect) {
        let Glow { area, falloff, tint, blend, light } = glow;
        if tint == Pixel::CLEAR || area.is_empty() || self.atmosphere.budget.is_spent() {
            return;
        }
        let seen = Area::new(dvec2(clip.x.into(), clip.y.into()), dvec2(clip.w.into(), clip.h.into()));
        let tried = plane.grid.for_each_copy(area, seen.mapped(|point| plane.point_at(point)), |offset| {
            let (center, radii) = (plane.to_screen(area.center() + offset), area.size() * plane.zoom / 2.0);
            let sides = (2.0 * radii).ceil().as_ivec2();
            if !self.atmosphere.budget.spend(Rect::new(0, 0, sides.x, sides.y), clip) {
                return;
            }
            let shadowed = light.and_then(|light| self.shadowed(light, falloff, (center, radii), plane, clip));
            let plain = || self.atmosphere.glows.place(falloff, center, radii, &mut self.library.pictures);
            if let Some((picture, rect)) = shadowed.or_else(plain) {
                let blit = Blit { tint, blend, filter: Filter::Linear, ..Blit::plain(picture, rect) };
                self.order.stage(rank, Item::Picture(blit));
            }
        });
        self.atmosphere.budget.spend_on_search(tried);
    }

    /// Where the bodies of a layer are seen, for a light in `plane`.
    fn casting_plane<'b>(&self, light: Surface, layer: &'b Layer, plane: Plane<'b>) -> Plane<'b> {
        match (light, self.view.map(|id| self.view(id))) {
            (Surface::View(view), _) => Plane::of_layer(self.view(view), layer, Rect::default()),
            (Surface::Layer(own), Some(view)) => {
                let origin = |layer| Lens::on_layer(view, layer, Rect::default(), IVec2::ZERO).offset.as_dvec2();
                Plane { origin: plane.origin + (origin(layer) - origin(&self.layers[own])), ..plane }
            }
            (Surface::Layer(_), None) => plane,
        }
    }

    /// The picture of a glow of these radii on the screen, with its light's shadows, if it has any there. That of a
    /// vast one is only of what lies in `clip`.
    fn shadowed(
        &mut self,
        drawing: &Drawing,
        falloff: Falloff,
        (center, radii): (DVec2, DVec2),
        plane: Plane,
        clip: Rect,
    ) -> Option<(PictureId, Rect)> {
        let (light, layers) = (Light::of(&drawing.content)?, self.layers);
        let (id, layer) = light.shadows.and_then(|id| Some((id, layers.get(id).filter(|layer| !layer.removed)?)))?;
        if self.atmosphere.shadow_budget.is_spent() {
            self.notices.give("a frame's shadows are past their limit; the rest of its lights cast none");
            return None;
        }
        let (casting, memory) = (self.casting_plane(drawing.surface, layer, plane), &mut *self.atmosphere);
        let fine = memory.glows.place_unscaled(falloff, center, radii, &mut self.library.pictures);
        let (glow, whole) = fine.or_else(|| memory.glows.place(falloff, center, radii, &mut self.library.pictures))?;
        let rect = if fine.is_some() { whole } else { Some(whole.intersect(clip)).filter(|part| !part.is_empty())? };
        let (corner, size) = (dvec2(rect.x.into(), rect.y.into()), UVec2::new(rect.w as u32, rect.h as u32));
        let (flame, softness) = (casting.point_at(center), light.shadow_softness * plane.zoom);
        let lit = Area::new(corner, size.as_dvec2()).mapped(|point| casting.point_at(point));
        let around = lit.union(Area::new(flame, DVec2::ZERO).padded(light.shadow_softness));
        let edges = memory.casters.edges_in(
            (around, flame),
            id,
            (layers, self.sprites, self.library),
            &mut memory.shadow_budget,
        );
        let edges = edges.into_iter().map(|edge| edge.map(|point| casting.to_screen(point) - corner)).collect();
        let mut shadows = Shadows { size, flame: center - corner, softness, edges };
        shadows.simplify();
        memory.shadow_budget.spent += shadows.cost();
        if shadows.edges.is_empty() || memory.shadow_budget.is_spent() {
            return None;
        }
        let place = Rect { x: whole.x - rect.x, y: whole.y - rect.y, ..whole };
        Some((memory.shadowed.picture(shadows, glow, place, &mut self.library.pictures), rect))
    }

    /// Comes before anything draws what has been staged.
    pub(in crate::paint) fn finish_shadows(&mut self) {
        if !self.atmosphere.shadowed.is_finished() {
            self.atmosphere.shadowed.finish(self.derived.workshop(), &mut self.library.pictures);
        }
    }
}
