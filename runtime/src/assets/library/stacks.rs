//! Frames that are several tiles, one over another, in one cell. As one picture they draw as fast as any tile.

use super::{FrameId, Library};
use crate::Result;
use glam::IVec2;
use gondwana_formats::internal::StackedTile;
use gondwana_formats::{Image, Pixel, Transform};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Bounds the time to make them all.
const MOST_STACKED_PIXELS: u64 = 1 << 29;

type Stack = (IVec2, Vec<(FrameId, Transform, IVec2, u8)>);

#[derive(Clone, Default)]
pub(super) struct Stacks {
    by_contents: FxHashMap<Arc<Stack>, FrameId>,
    by_slot: FxHashMap<u32, Arc<Stack>>,
    pixels: u64,
}

impl Library {
    /// `tiles` is not empty.
    pub(crate) fn stacked_frame(&mut self, size: IVec2, tiles: &[StackedTile]) -> Result<FrameId> {
        let part = |tile: &StackedTile| {
            Ok((self.referenced_frame(&tile.frame)?, tile.transform, tile.offset.into(), tile.alpha))
        };
        let stack = Arc::new((size, tiles.iter().map(part).collect::<Result<_>>()?));
        if let Some(&known) = self.stacks.by_contents.get(&stack) {
            return Ok(known);
        }
        let pixels = self.stacks.pixels + size.as_u64vec2().element_product() * tiles.len() as u64;
        if pixels > MOST_STACKED_PIXELS {
            return Err(format!("the tiles that share cells are past the limit of {MOST_STACKED_PIXELS} pixels"));
        }
        self.images.reserve(size.x as u32, size.y as u32)?;
        self.stacks.pixels = pixels;
        let id = self.add_lone_frame(self.flatten(&stack), size, &stack);
        self.stacks.by_slot.insert(id.slot(), stack.clone());
        self.stacks.by_contents.insert(stack, id);
        Ok(id)
    }

    pub(crate) fn is_stacked(&self, frame: FrameId) -> bool {
        self.stacks.by_slot.contains_key(&frame.slot())
    }

    /// Any other frame is its own top.
    pub(crate) fn top_of_stack(&self, frame: FrameId) -> FrameId {
        self.stacks.by_slot.get(&frame.slot()).and_then(|stack| stack.1.last()).map_or(frame, |top| top.0)
    }

    /// Makes again those whose tiles' pictures have changed since the store had this version.
    pub(super) fn refresh_stacks(&mut self, since: u64) {
        let has_changed = |stack: &Stack| stack.1.iter().any(|part| self.pictures.changed(self[part.0].picture, since));
        let stale = self.stacks.by_contents.iter().filter(|(stack, _)| has_changed(stack));
        for (picture, image) in Vec::from_iter(stale.map(|(stack, &id)| (self[id].picture, self.flatten(stack)))) {
            let whole = image.rect();
            self.pictures.replace(picture, image, whole);
        }
    }

    fn flatten(&self, (size, parts): &Stack) -> Arc<Image> {
        let mut image = Image::filled(size.x as u32, size.y as u32, Pixel::CLEAR);
        for &(frame, transform, offset, alpha) in parts {
            let Some(picture) = self.pictures.get(self[frame].picture) else { continue };
            let (source, mirror) = (picture.source, IVec2::from(transform.apply(1, 1)).cmplt(IVec2::ZERO));
            let own = IVec2::new(source.w, source.h);
            let (first, end) = (offset.max(IVec2::ZERO), (offset + own).min(*size));
            for at in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| IVec2::new(x, y))) {
                let within = IVec2::select(mirror, own - 1 - (at - offset), at - offset);
                let from = (source.y + within.y) * picture.image.width() as i32 + source.x + within.x;
                let to = &mut image.pixels_mut()[(at.y * size.x + at.x) as usize];
                let front = picture.image.pixels()[from as usize].scaled(alpha);
                let back = to.scaled(u8::MAX - front.alpha()).channels();
                *to = Pixel::from_channels(std::array::from_fn(|at| front.channels()[at].saturating_add(back[at])));
            }
        }
        Arc::new(image)
    }
}
