//! Paints a view's background, layers and drawings, under its effects and those of its layers.

use super::Canvas;
use super::lens::Lens;
use crate::base::blend::alpha;
use crate::render::{Blend, Item};
use crate::{Layer, View};
use glam::IVec2;
use gondwana_formats::Rect;

impl Canvas<'_> {
    pub(super) fn paint_view<'a>(&mut self, view: &View, clip: Rect, layers: impl Iterator<Item = &'a Layer>) {
        let (clip, shift) = (clip.intersect(view.look.window(view.rect)), view.look.shift(view.rect));
        let (opacity, veil) = (alpha(view.look.opacity), view.look.veil);
        // Under an opaque colour the view is drawn as usual, which needs no surface of its own.
        let drawn_at = if veil.a == 255 && opacity > 0 { 255 } else { opacity };
        self.within(clip, drawn_at, |canvas| {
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
        if clip == view_clip && opacity == 255 {
            self.paint_layer(layer, &lens);
        } else {
            self.within(clip, opacity, |canvas| canvas.paint_layer(layer, &lens));
        }
    }

    /// Clips what `paint` adds, and fades it as one picture.
    fn within(&mut self, clip: Rect, opacity: u8, paint: impl FnOnce(&mut Self)) {
        let (begin, end) = match opacity {
            255 => (Item::Clip(clip), Item::EndClip),
            _ => (Item::Group { rect: clip, opacity, blend: Blend::Normal }, Item::EndGroup),
        };
        if opacity > 0 && !clip.is_empty() {
            self.list.items.push(begin);
            paint(self);
            self.list.items.push(end);
        }
    }
}
