//! Brings the frames of canvases up to date, always in software, since anything may read a frame's pixels.

use super::lens::{Lens, flipped, turn};
use super::{Canvas, Painter};
use crate::base::blend::alpha;
use crate::base::digest::digest_of;
use crate::base::geometry::{Area, wrap_into};
use crate::render::{Blend, Blit, Item, PictureId, Pictures, stamp};
use crate::{FrameId, View, ViewId, World};
use glam::{BVec2, IVec2};
use gondwana_formats::{Color, Image, Pixel, Rect};
use rustc_hash::FxHashMap;
use std::sync::Arc;

const MOST_BYTES_BETWEEN_FRAMES: usize = 128 << 20;

/// For the canvases that have drawings, the picture of the paint under those.
#[derive(Default)]
pub(super) struct Undercoats(FxHashMap<ViewId, PictureId>);

/// How a frame is put on a canvas.
pub struct Stamp {
    pub frame: FrameId,
    pub area: Area,
    pub rotation: f64,
    pub flips: BVec2,
    pub tint: Color,
    pub opacity: f64,
    pub blend: Blend,
}

fn show(pictures: &mut Pictures, id: PictureId, image: &Arc<Image>) {
    if !pictures.get(id).is_some_and(|picture| Arc::ptr_eq(&picture.image, image)) {
        pictures.replace(id, image.clone(), image.rect());
    }
}

impl Canvas<'_> {
    pub(super) fn paint_canvases(&mut self, undercoats: &mut Undercoats, order: &[ViewId]) {
        let (defers, views) = (std::mem::take(&mut self.derived.defers), self.views);
        let has_drawings = |id: &ViewId| views.get(*id).is_some_and(|view| !view.removed && !view.drawings.is_empty());
        undercoats
            .0
            .extract_if(|id, _| !has_drawings(id))
            .for_each(|(_, picture)| self.library.pictures.remove(picture));
        for (id, canvas) in order.iter().filter_map(|id| Some((id, views[*id].canvas.as_ref()?))) {
            let drawn = has_drawings(id).then(|| {
                let pictures = &mut self.library.pictures;
                let paint =
                    *undercoats.0.entry(*id).or_insert_with(|| pictures.add(canvas.image.clone(), canvas.image.rect()));
                show(pictures, paint, &canvas.image);
                self.draw_canvas(*id, &views[*id], paint)
            });
            let picture = self.library[canvas.frame].picture;
            show(&mut self.library.pictures, picture, drawn.flatten().as_ref().unwrap_or(&canvas.image));
            // A shader that takes it as its image may have been looked at already.
            self.passes.forget_shaders();
        }
        self.derived.defers = defers;
    }

    fn draw_canvas(&mut self, id: ViewId, view: &View, paint: PictureId) -> Option<Arc<Image>> {
        let drawn = self.compose(digest_of(("canvas", id)), view.rect, |canvas| {
            canvas.list.items.push(Item::Picture(Blit::plain(paint, view.rect)));
            canvas.stage_drawings(
                &view.drawings,
                &Default::default(),
                &Lens::on_view(view, view.rect, IVec2::ZERO, 1.0),
            );
        })?;
        Some(self.library.pictures.get(drawn.id)?.image.clone())
    }
}

impl Painter {
    /// Gives a frame's picture the pixels that it would be drawn with now.
    fn freshen(&mut self, world: &mut World, frame: FrameId) {
        if world.canvases().any(|(_, canvas)| canvas.frame == frame) {
            // Ticks may run for long with no frame. What a script reads must not come to depend on that.
            if self.rasters.bytes + self.mosaics.bytes + self.derived.bytes + self.atmosphere.shadow_bytes()
                > MOST_BYTES_BETWEEN_FRAMES
            {
                (0..2).for_each(|_| self.drop_unused(&mut world.library.pictures));
            }
            let (order, _) = world.canvases_in_order(Some(frame));
            self.with_canvas(world, 1.0, |canvas, undercoats| canvas.paint_canvases(undercoats, &order));
        }
        world.library.wake(world.library[frame].picture);
    }

    /// Straight red, green, blue and alpha, at a point inside the frame.
    #[doc(hidden)]
    pub fn frame_pixel(&mut self, world: &mut World, frame: FrameId, at: IVec2) -> [u8; 4] {
        let read = |image: &Image, source: Rect, size: IVec2| {
            let texel = IVec2::new(source.x, source.y) + at * IVec2::new(source.w, source.h) / size;
            image.pixels()[texel.y as usize * image.width() as usize + texel.x as usize].straight_channels()
        };
        // Read in place, since sharing the paint would have the next stroke copy it all.
        let size = world.library[frame].size;
        if let Some((_, bare)) =
            world.canvases().find(|&(id, it)| it.frame == frame && world.views[id].drawings.is_empty())
        {
            return read(&bare.image, bare.image.rect(), size);
        }
        self.freshen(world, frame);
        let picture = world.library.pictures.get(world.library[frame].picture);
        picture.map_or(Pixel::CLEAR.channels(), |picture| read(&picture.image, picture.source, size))
    }

    #[doc(hidden)]
    pub fn stamp(&mut self, world: &mut World, canvas: ViewId, given: &Stamp) {
        self.freshen(world, given.frame);
        let view = &mut world.views[canvas];
        let blit = Blit {
            picture: world.library[given.frame].picture,
            rect: Lens::on_view(view, view.rect, IVec2::ZERO, 1.0).rect(given.area),
            rotation: turn(wrap_into(given.rotation, 360.0)),
            tint: given.tint.premultiplied().scaled(alpha(given.opacity)),
            transform: flipped(given.flips.x, given.flips.y),
            blend: given.blend,
            filter: world.filter,
        };
        if let Some(canvas) = &mut view.canvas {
            let deed = (given.frame, blit.rect, blit.rotation.to_bits(), blit.tint.0, blit.transform, blit.blend);
            stamp(canvas.edit(deed), &blit, &world.library.pictures);
        }
    }
}
