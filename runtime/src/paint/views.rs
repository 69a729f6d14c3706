//! Paints a view's background, layers and drawings, under its effects and those of its layers.

use super::Canvas;
use super::lens::{Lens, turn};
use super::shading::grown;
use crate::base::blend::alpha;
use crate::base::digest::digest_of;
use crate::base::geometry::{Area, wrap_into};
use crate::render::{Blend, Blit, Item};
use crate::{Layer, LayerId, View, ViewId};
use glam::{DVec2, IVec2};
use gondwana_formats::{Color, Filter, LayerBlend, Rect};

/// The upright picture of a turned view grows by this many pixels at a time, so that its size seldom changes.
const TURNING_STEP: i32 = 32;

/// From back to front, each with its z and its age.
type InOrder<T> = [(i32, usize, T)];

/// Whether its blend mode is one that the renderers lack.
pub(super) fn is_mixed(layer: &Layer) -> bool {
    use LayerBlend::*;
    layer.exact.as_ref().is_some_and(|exact| !matches!(exact.blend, Normal | Add | Multiply | Screen))
}

impl Canvas<'_> {
    /// The frame has `density` pixels for each of `screen`'s. The views that are not sharp are stretched over it.
    pub(super) fn paint_views(
        &mut self,
        order: &InOrder<ViewId>,
        layers: &InOrder<LayerId>,
        screen: Rect,
        density: f64,
    ) {
        let (views, frame) = (self.views, Rect::new(0, 0, self.list.size.x as i32, self.list.size.y as i32));
        let paint = |canvas: &mut Self, id: ViewId, view: &View, clip: Rect, density: f64| {
            // The rearmost takes the game's background into its shaders, and into the picture that it turns.
            let takes_background = id == order[0].2 && (!view.shaders.is_empty() || view.camera.rotation != 0.0);
            canvas.view = Some(id);
            let backing = takes_background.then_some(Color { a: u8::MAX, ..canvas.list.background });
            canvas.paint_view((id, view), view.rect.intersect(clip), layers, backing, density);
        };
        for run in order.chunk_by(|a, b| density == 1.0 || views[a.2].is_sharp == views[b.2].is_sharp) {
            let paint_plain =
                |canvas: &mut Self| run.iter().for_each(|&(.., id)| paint(canvas, id, &views[id], screen, 1.0));
            if density == 1.0 {
                paint_plain(self);
            } else if views[run[0].2].is_sharp {
                for &(.., id) in run {
                    let view = views[id].magnified(density);
                    self.magnified = Some(view.clone());
                    paint(self, id, &view, frame, density);
                }
                self.magnified = None;
            } else if let Some(picture) = self.compose(digest_of("coarse"), screen, |canvas| {
                canvas.fill_with_background(screen, run[0] == order[0]);
                paint_plain(canvas);
            }) {
                self.list.items.push(Item::Picture(Blit { filter: self.filter, ..Blit::plain(picture.id, frame) }));
            }
        }
    }

    /// So that what is added or multiplied in a composition has the same beneath it as it would outside.
    fn fill_with_background(&mut self, rect: Rect, is_rearmost: bool) {
        let color = Color { a: u8::MAX, ..self.list.background }.premultiplied();
        self.list.items.extend(is_rearmost.then_some(Item::Fill { rect, color, blend: Blend::Normal }));
    }

    fn paint_view(
        &mut self,
        (id, view): (ViewId, &View),
        whole: Rect,
        layers: &InOrder<LayerId>,
        backing: Option<Color>,
        density: f64,
    ) {
        let (clip, shift) = (whole.intersect(view.look.window(view.rect)), view.look.shift(view.rect));
        let (opacity, veil) = (alpha(view.look.opacity), view.look.veil);
        // Under an opaque colour the view is drawn as usual, which needs no surface of its own.
        let drawn_at = if veil.a == 255 && opacity > 0 { 255 } else { opacity };
        // A wipe must not change the picture that a shader is given.
        let inner = if view.shaders.is_empty() { clip } else { whole };
        let paint = |canvas: &mut Self| {
            canvas.paint_layers((id, view), layers, backing, inner, shift);
            canvas.stage_drawings(&view.drawings, &Default::default(), &Lens::on_view(view, inner, shift, density));
            canvas.order.flush(&mut canvas.list.items, |_| {});
        };
        self.within(clip, drawn_at, Blend::Normal, |canvas| canvas.through(&view.shaders, digest_of(id), inner, paint));
        if opacity < 255 && !clip.is_empty() {
            let color = veil.premultiplied().scaled(255 - opacity);
            self.list.items.push(Item::Fill { rect: clip, color, blend: Blend::Normal });
        }
    }

    /// Over the view's background. Under a turned camera they are drawn upright and turned as one picture, so that tiles
    /// keep their caches and no seam opens.
    fn paint_layers(
        &mut self,
        (id, view): (ViewId, &View),
        layers: &InOrder<LayerId>,
        backing: Option<Color>,
        clip: Rect,
        shift: IVec2,
    ) {
        let (all, rotation) = (self.layers, wrap_into(-view.camera.rotation, 360.0));
        let paint = |canvas: &mut Self, area: Rect, clip: Rect| {
            for color in backing.into_iter().chain(view.background) {
                canvas.list.items.push(Item::Fill { rect: clip, color: color.premultiplied(), blend: Blend::Normal });
            }
            for &(.., layer) in layers.iter().filter(|&&(.., layer)| view.shows(layer)) {
                canvas.paint_layer_in(view, (layer, &all[layer]), (area, clip), shift);
            }
        };
        if rotation == 0.0 {
            return paint(self, view.rect, clip);
        }
        // What turns onto the clip, and where its centre goes.
        let (slide, size) = (shift.as_dvec2(), IVec2::new(clip.w, clip.h));
        let seen = Area::new(IVec2::new(clip.x, clip.y).as_dvec2(), size.as_dvec2());
        let upright = seen.mapped(|point| view.turn(point - slide, -rotation) + slide);
        let spare = ((upright.size() - seen.size()) / 2.0 / f64::from(TURNING_STEP)).ceil().as_ivec2() * TURNING_STEP;
        let corner =
            (upright.center() - seen.size() / 2.0).clamp(DVec2::splat(-1e9), DVec2::splat(1e9)).round().as_ivec2()
                - spare;
        let area = Rect::new(corner.x, corner.y, clip.w + 2 * spare.x, clip.h + 2 * spare.y);
        let (area, rect) = (grown(area, 1), grown(Rect { x: clip.x - spare.x, y: clip.y - spare.y, ..area }, 1));
        if let Some(picture) = self.compose(digest_of(("turned", id)), area, |canvas| paint(canvas, area, area)) {
            let filter = if rotation % 90.0 == 0.0 { Filter::Nearest } else { self.filter };
            self.list.items.push(Item::Picture(Blit {
                rotation: turn(rotation),
                filter,
                ..Blit::plain(picture.id, rect)
            }));
        }
    }

    /// `area` is what the layer's slides and wipes are measured by.
    fn paint_layer_in(
        &mut self,
        view: &View,
        (id, layer): (LayerId, &Layer),
        (area, view_clip): (Rect, Rect),
        view_shift: IVec2,
    ) {
        let (x, y) = (area.x.saturating_add(view_shift.x), area.y.saturating_add(view_shift.y));
        let (clip, opacity) =
            (view_clip.intersect(layer.look.window(Rect { x, y, ..area })), alpha(layer.look.opacity));
        let inner = if layer.shaders.is_empty() { clip } else { view_clip };
        let lens = Lens::on_layer(view, layer, inner, view_shift.saturating_add(layer.look.shift(area)));
        let paint = |canvas: &mut Self| {
            canvas.through(&layer.shaders, digest_of(("layer", id)), inner, |it| it.paint_layer(layer, &lens))
        };
        match layer.exact.as_ref().map_or(LayerBlend::Normal, |exact| exact.blend) {
            LayerBlend::Normal if clip == view_clip && opacity == 255 => paint(self),
            LayerBlend::Normal => self.within(clip, opacity, Blend::Normal, paint),
            LayerBlend::Add => self.within(clip, opacity, Blend::Add, paint),
            LayerBlend::Multiply => self.within(clip, opacity, Blend::Multiply, paint),
            LayerBlend::Screen => self.within(clip, opacity, Blend::Screen, paint),
            mode => self.mixed(mode, clip, |canvas| canvas.within(clip, opacity, Blend::Normal, paint)),
        }
    }

    /// Clips what `paint` adds, and fades and blends it as one picture.
    fn within(&mut self, clip: Rect, opacity: u8, blend: Blend, paint: impl FnOnce(&mut Self)) {
        let (begin, end) = match (opacity, blend) {
            (255, Blend::Normal) => (Item::Clip(clip), Item::EndClip),
            _ => (Item::Group { rect: clip, opacity, blend }, Item::EndGroup),
        };
        if opacity > 0 && !clip.is_empty() {
            self.list.items.push(begin);
            paint(self);
            self.list.items.push(end);
        }
    }
}
