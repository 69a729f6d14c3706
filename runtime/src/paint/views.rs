//! Paints a view's background, layers and drawings, under its effects and those of its layers.

use super::Canvas;
use super::lens::Lens;
use crate::base::blend::alpha;
use crate::render::{Blend, Item};
use crate::{Layer, View};
use glam::IVec2;
use gondwana_formats::{LayerBlend, Rect};

impl Canvas<'_> {
    pub(super) fn paint_view<'a>(&mut self, view: &View, clip: Rect, layers: impl Iterator<Item = &'a Layer>) {
        let (clip, shift) = (clip.intersect(view.look.window(view.rect)), view.look.shift(view.rect));
        let (opacity, veil) = (alpha(view.look.opacity), view.look.veil);
        // Under an opaque colour the view is drawn as usual, which needs no surface of its own.
        let drawn_at = if veil.a == 255 && opacity > 0 { 255 } else { opacity };
        self.within(clip, drawn_at, Blend::Normal, |canvas| {
            if let Some(color) = view.background {
                canvas.list.items.push(Item::Fill { rect: clip, color: color.premultiplied(), blend: Blend::Normal });
            }
            layers.for_each(|layer| canvas.paint_layer_in(view, layer, clip, shift));
            canvas.stage_drawings(&view.drawings, &Default::default(), &Lens::on_view(view, clip, shift));
            canvas.order.flush(&mut canvas.list.items, |_| {});
        });
        if opacity < 255 && !clip.is_empty() {
            let color = veil.premultiplied().scaled(255 - opacity);
            self.list.items.push(Item::Fill { rect: clip, color, blend: Blend::Normal });
        }
    }

    fn paint_layer_in(&mut self, view: &View, layer: &Layer, view_clip: Rect, view_shift: IVec2) {
        let (x, y) = (view.rect.x.saturating_add(view_shift.x), view.rect.y.saturating_add(view_shift.y));
        let (clip, opacity) =
            (view_clip.intersect(layer.look.window(Rect { x, y, ..view.rect })), alpha(layer.look.opacity));
        let lens = Lens::on_layer(view, layer, clip, view_shift.saturating_add(layer.look.shift(view.rect)));
        let paint = |canvas: &mut Self| canvas.paint_layer(layer, &lens);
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
