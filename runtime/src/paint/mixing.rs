//! Layers whose blend mode the renderers lack. The layer and what lies under it are drawn here in software, and their
//! mixture goes into the list as one picture. It is made again only when either has changed.

use super::Canvas;
use crate::render::{Backbuffer, Blit, DisplayList, Item, PictureId, Pictures, SoftwareBackbuffer, SoftwareOptions};
use gondwana_formats::{Color, Image, LayerBlend, Pixel, Rect};
use std::sync::Arc;

/// Each costs three frames of drawing, and about twice as many of memory.
const MOST_MIXED_LAYERS: usize = 8;
const MOST_MIXED_PIXELS: usize = 1 << 24;

#[derive(Default)]
pub(super) struct Mixers {
    /// In the order in which a frame meets their layers.
    all: Vec<Mixer>,
    used: usize,
}

// The public `Painter` has these traits. They hold, since a mixer's frames are only caches.
impl std::panic::UnwindSafe for Mixers {}
impl std::panic::RefUnwindSafe for Mixers {}

struct Mixer {
    beneath: SoftwareBackbuffer,
    /// A frame is opaque, so the layer's opacity is read from how these two differ.
    on_black: SoftwareBackbuffer,
    on_white: SoftwareBackbuffer,
    mode: LayerBlend,
    /// By the back's level, then the front's.
    levels: Vec<[u8; 256]>,
    made: Option<(PictureId, Rect)>,
}

impl Mixers {
    pub fn end_frame(&mut self, pictures: &mut Pictures) {
        let unused = self.all.drain(std::mem::take(&mut self.used)..);
        unused.filter_map(|mixer| mixer.made).for_each(|(picture, _)| pictures.remove(picture));
    }
}

impl Mixer {
    fn new() -> Self {
        let frame = || SoftwareBackbuffer::new(SoftwareOptions { threads: Some(1), full_redraw: false });
        let (mode, levels) = (LayerBlend::Normal, Vec::new());
        Self { beneath: frame(), on_black: frame(), on_white: frame(), mode, levels, made: None }
    }

    /// Each of these two says whether anything changed.
    fn set_mode(&mut self, mode: LayerBlend) -> bool {
        let is_new = std::mem::replace(&mut self.mode, mode) != mode;
        if is_new {
            self.levels = (0..=255).map(|back| std::array::from_fn(|front| mode.level(back, front as u8))).collect();
        }
        is_new
    }

    fn draw(&mut self, mut list: DisplayList, layer: Vec<Item>, pictures: &Pictures) -> bool {
        let mut redrawn = self.beneath.draw(&list, pictures).redrawn_pixels;
        list.items = layer;
        for (frame, background) in [(&mut self.on_black, Color::BLACK), (&mut self.on_white, Color::WHITE)] {
            list.background = background;
            redrawn += frame.draw(&list, pictures).redrawn_pixels;
        }
        redrawn > 0
    }

    /// The blended colours, with the layer's opacity.
    fn mixture(&mut self, clip: Rect) -> Image {
        let mut image = Image::filled(clip.w as u32, clip.h as u32, Pixel::CLEAR);
        let (beneath, on_black, on_white) = (self.beneath.frame(), self.on_black.frame(), self.on_white.frame());
        for (y, row) in (clip.y as usize..).zip(image.pixels_mut().chunks_mut(clip.w as usize)) {
            for (at, pixel) in (y * beneath.width() as usize + clip.x as usize..).zip(row) {
                let [back, front, lit] = [beneath, on_black, on_white].map(|frame| frame.pixels()[at].channels());
                let alpha = 255 - lit[1].saturating_sub(front[1]);
                if alpha > 0 {
                    let straight = |level: u8| (usize::from(level) * 255 + usize::from(alpha / 2)) / usize::from(alpha);
                    let [a, b, c] =
                        [0, 1, 2].map(|at| self.levels[usize::from(back[at])][straight(front[at]).min(255)]);
                    *pixel = Pixel::from_channels([a, b, c, 255]).scaled(alpha);
                }
            }
        }
        image
    }
}

impl Canvas<'_> {
    /// Blends what `paint` adds with all that is in the list. `clip` is within the frame, or the composition.
    pub(super) fn mixed(&mut self, mode: LayerBlend, clip: Rect, paint: impl FnOnce(&mut Self)) {
        let first = self.list.items.len();
        paint(self);
        if self.list.items.len() == first {
            return;
        }
        let (base, frame) =
            self.surface.unwrap_or((0, Rect::new(0, 0, self.list.size.x as i32, self.list.size.y as i32)));
        let most = (MOST_MIXED_PIXELS / (frame.w as usize * frame.h as usize)).min(MOST_MIXED_LAYERS);
        if self.mixers.used >= most {
            return self.notices.give(&format!(
                "past the limit of {most} layers in a frame of this size with a blend mode other than add, multiply or \
                 screen; the rest are drawn normally"
            ));
        }
        self.finish_shadows();
        self.list.pictures().for_each(|picture| self.library.wake(picture));
        let mut beneath = DisplayList { background: self.list.background, ..self.list.part(base, frame) };
        let (layer, pictures) = (beneath.items.split_off(first - base), &mut self.library.pictures);
        self.list.items.truncate(first);
        let Mixers { all, used } = &mut *self.mixers;
        *used += 1;
        all.resize_with(all.len().max(*used), Mixer::new);
        let mixer = &mut all[*used - 1];
        let has_changed = mixer.set_mode(mode) | mixer.draw(closed(beneath), layer, pictures);
        let picture = match mixer.made {
            Some((picture, rect)) if rect == clip && !has_changed => picture,
            stale => {
                stale.into_iter().for_each(|(picture, _)| pictures.remove(picture));
                pictures.add(
                    Arc::new(mixer.mixture(Rect { x: clip.x - frame.x, y: clip.y - frame.y, ..clip })),
                    Rect { x: 0, y: 0, ..clip },
                )
            }
        };
        mixer.made = Some((picture, clip));
        self.list.items.push(Item::Picture(Blit::plain(picture, clip)));
    }
}

/// A list in the making, with the clips and groups that are still open ended. A fade of those is yet to come.
fn closed(mut list: DisplayList) -> DisplayList {
    let mut open = Vec::new();
    for (place, item) in list.items.iter().enumerate() {
        match *item {
            Item::Clip(rect) | Item::Group { rect, .. } => open.push((place, rect)),
            Item::EndClip | Item::EndGroup => drop(open.pop()),
            _ => {}
        }
    }
    for (place, rect) in open {
        list.items[place] = Item::Clip(rect);
        list.items.push(Item::EndClip);
    }
    list
}
