//! Canvases. Each is a view that is on no screen and shows no layer, with paint under its drawings.

use super::ViewId;
use crate::{Atmosphere, Content, Digest, Drawing, FrameId, Result, World};
use glam::UVec2;
use gondwana_formats::{Image, Pixel, Rect, limits};
use rustc_hash::FxHashMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

const MOST_CANVASES: usize = 1024;

#[derive(Clone)]
pub struct CanvasPaint {
    pub frame: FrameId,
    pub(crate) image: Arc<Image>,
    /// Of all that has been done to it, so that hashing the world does not visit its pixels.
    pub(super) digest: u64,
}

impl CanvasPaint {
    /// `deed` is all that decides the change.
    pub fn edit(&mut self, deed: impl Hash) -> &mut Image {
        let mut digest = Digest::default();
        digest.add((self.digest, deed));
        self.digest = digest.finish();
        Arc::make_mut(&mut self.image)
    }
}

/// How far the search for a canvas's place in the order has got.
#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Waiting(ViewId),
    Begun,
    Done,
}

impl World {
    #[doc(hidden)]
    pub fn add_canvas(&mut self, size: UVec2) -> Result<ViewId> {
        if size.min_element() == 0 || size.max_element() as usize > limits::FRAME_SIDE {
            let (limit, UVec2 { x, y }) = (limits::FRAME_SIDE, size);
            return Err(format!("a canvas's sides must be from 1 to the limit of {limit} px, got {x} x {y}"));
        }
        if self.canvases().count() == MOST_CANVASES {
            return Err(format!(
                "one more canvas is past the limit of {MOST_CANVASES}; remove those that are done with"
            ));
        }
        self.last_serial += 1;
        let (frame, id) = (self.library.open_canvas(size, self.last_serial)?, self.insert_view());
        let image = Image::filled(size.x, size.y, Pixel::CLEAR).into();
        self.views[id].rect = Rect::new(0, 0, size.x as i32, size.y as i32);
        self.views[id].canvas = Some(CanvasPaint { frame, image, digest: 0 });
        Ok(id)
    }

    pub(crate) fn canvases(&self) -> impl Iterator<Item = (ViewId, &CanvasPaint)> {
        let live = self.view_order.iter().filter(|&&id| !self.views[id].removed);
        live.filter_map(|&id| Some((id, self.views[id].canvas.as_ref()?)))
    }

    fn frames_of(&self, drawing: &Drawing) -> Vec<FrameId> {
        let shaders = drawing.effects().shaders.iter().filter_map(|&id| self.shaders.get(id)?.image);
        let instances = drawing.instance_ids().iter().filter_map(|&id| self.instances[id].frame);
        let mut frames = Vec::from_iter(drawing.content.frame().into_iter().chain(shaders).chain(instances));
        if let Content::Atmosphere(atmosphere) = &drawing.content
            && let Atmosphere::Particles(particles) = &**atmosphere
        {
            frames.extend(particles.live().iter().filter_map(|particle| particle.frame));
        }
        frames
    }

    /// The canvases, each after those that it shows, and whether any shows itself. With `only`, those it needs.
    pub(crate) fn canvases_in_order(&self, only: Option<FrameId>) -> (Vec<ViewId>, bool) {
        let mut visits = FxHashMap::from_iter(self.canvases().map(|(id, it)| (it.frame.slot(), Visit::Waiting(id))));
        let wanted = self.canvases().filter(|(_, canvas)| only.is_none_or(|frame| frame == canvas.frame));
        let mut waiting = Vec::from_iter(wanted.map(|(_, canvas)| (canvas.frame.slot(), None)));
        let (mut order, mut has_circle) = (Vec::new(), false);
        while let Some((slot, finished)) = waiting.pop() {
            let Some(visit) = visits.get_mut(&slot) else { continue };
            match (*visit, finished) {
                (_, Some(id)) => {
                    *visit = Visit::Done;
                    order.push(id);
                }
                (Visit::Waiting(id), _) => {
                    *visit = Visit::Begun;
                    waiting.push((slot, Some(id)));
                    let drawings = self.views[id].drawings.iter().map(|&id| &self.drawings[id]);
                    let shown = drawings.filter(|drawing| !drawing.removed).flat_map(|drawing| self.frames_of(drawing));
                    waiting.extend(shown.map(|frame| (frame.slot(), None)));
                }
                (visit, _) => has_circle |= visit == Visit::Begun,
            }
        }
        (order, has_circle)
    }

    /// Fails if a canvas holds itself. With a `drawing`, it looks only if that is on a canvas and shows one.
    #[doc(hidden)]
    pub fn check_canvases(&self, drawing: Option<crate::DrawingId>) -> Result<()> {
        let may_close_circle = drawing.map(|id| &self.drawings[id]).is_none_or(|drawing| {
            matches!(drawing.surface, crate::Surface::View(view) if self.views[view].canvas.is_some())
                && self.frames_of(drawing).iter().any(|&frame| self.canvases().any(|(_, canvas)| canvas.frame == frame))
        });
        if may_close_circle && self.canvases().next().is_some() && self.canvases_in_order(None).1 {
            return Err("a canvas cannot hold itself, even through another; use canvas:stamp to copy it".into());
        }
        Ok(())
    }
}
