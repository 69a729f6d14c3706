//! Shapes, nine-slices and the like as pictures, each in one or more parts, kept by a digest of all that decides them.

use super::Canvas;
use crate::Library;
use crate::render::{PictureId, Pictures};
use gondwana_formats::{Image, Pixel, Rect};
use std::collections::BTreeMap;
use std::sync::Arc;

/// How many frames an unused mosaic is kept. One that was shown only once is likely a step of an animation.
const PATIENCE: u64 = 300;
const PATIENCE_AFTER_ONE_FRAME: u64 = 4;
const MOST_UNUSED_BYTES: usize = 32 << 20;

pub(super) struct Part {
    /// Where it goes, in pixels from the mosaic's origin.
    pub rect: Rect,
    pub image: Arc<Image>,
    pub source: Rect,
}

impl Part {
    pub fn new(rect: Rect, image: Image) -> Self {
        Self { rect, source: image.rect(), image: Arc::new(image) }
    }

    /// One part that covers `rect`, from others that lie in it, do not overlap, and show the whole of their images.
    pub fn joined(rect: Rect, parts: &[Self]) -> Self {
        let mut image = Image::filled(rect.w as u32, rect.h as u32, Pixel::CLEAR);
        for part in parts.iter().filter(|part| !part.rect.is_empty()) {
            let rows = image.pixels_mut().chunks_mut(rect.w as usize).skip((part.rect.y - rect.y) as usize);
            for (to, from) in rows.zip(part.image.pixels().chunks(part.rect.w as usize)) {
                to[(part.rect.x - rect.x) as usize..][..from.len()].copy_from_slice(from);
            }
        }
        Self::new(rect, image)
    }
}

struct Mosaic {
    parts: Arc<[(PictureId, Rect)]>,
    bytes: usize,
    made: u64,
    used: u64,
}

#[derive(Default)]
pub(super) struct Mosaics {
    kept: BTreeMap<u64, Mosaic>,
    pub bytes: usize,
    frame: u64,
}

impl Mosaics {
    pub fn end_frame(&mut self, pictures: &mut Pictures) {
        let mut unused_bytes = 0;
        self.kept.retain(|_, mosaic| {
            let patience = if mosaic.used == mosaic.made { PATIENCE_AFTER_ONE_FRAME } else { PATIENCE };
            let idle = self.frame - mosaic.used;
            if idle == 0 || (idle <= patience && unused_bytes + mosaic.bytes <= MOST_UNUSED_BYTES) {
                unused_bytes += if idle == 0 { 0 } else { mosaic.bytes };
                return true;
            }
            self.bytes -= mosaic.bytes;
            mosaic.parts.iter().for_each(|&(picture, _)| pictures.remove(picture));
            false
        });
        self.frame += 1;
    }
}

impl Canvas<'_> {
    /// The parts that `make` gives, or that it gave for the same key.
    pub(super) fn mosaic(&mut self, key: u64, make: impl FnOnce(&Library) -> Vec<Part>) -> Arc<[(PictureId, Rect)]> {
        let frame = self.mosaics.frame;
        if let Some(mosaic) = self.mosaics.kept.get_mut(&key) {
            mosaic.used = frame;
            return mosaic.parts.clone();
        }
        if !self.has_room_to_rasterise() {
            return Arc::default();
        }
        let parts = make(self.library);
        let own = parts.iter().filter(|part| Arc::strong_count(&part.image) == 1);
        let bytes = own.map(|part| size_of_val(part.image.pixels())).sum();
        let stored = parts.into_iter().map(|part| (self.library.pictures.add(part.image, part.source), part.rect));
        let parts = Arc::from_iter(stored);
        self.mosaics.bytes += bytes;
        self.mosaics.kept.insert(key, Mosaic { parts: parts.clone(), bytes, made: frame, used: frame });
        parts
    }
}
