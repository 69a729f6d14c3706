//! The store of pictures that display lists refer to. A picture is a rectangle of an image.

use gondwana_formats::{Image, Pixel, Rect};
use std::sync::{Arc, LazyLock};

/// One clear pixel, for a picture that has none of its own here.
pub(crate) static BLANK: LazyLock<Arc<Image>> = LazyLock::new(|| Arc::new(Image::filled(1, 1, Pixel::CLEAR)));

/// A slot in [`Pictures`]. Slots are reused, so caches compare [`Picture::version`] too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PictureId(pub(crate) u32);

#[derive(Clone, Debug)]
pub struct Picture {
    pub image: Arc<Image>,
    /// Not empty, and inside the image.
    pub source: Rect,
    /// Never the same for two contents of one store.
    pub version: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Pictures {
    slots: Vec<Option<Picture>>,
    free: Vec<u32>,
    last_version: u64,
}

impl Pictures {
    /// A store to read from, with these pictures by their ids.
    pub(crate) fn from_slots(slots: Vec<Option<Picture>>) -> Self {
        Self { slots, ..Self::default() }
    }

    pub fn add(&mut self, image: Arc<Image>, source: Rect) -> PictureId {
        let id = PictureId(self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        }));
        self.replace(id, image, source);
        id
    }

    /// Changes what `id` shows, wherever it is used.
    pub fn replace(&mut self, id: PictureId, image: Arc<Image>, source: Rect) {
        self.last_version += 1;
        self.slots[id.0 as usize] = Some(Picture { image, source, version: self.last_version });
    }

    pub fn remove(&mut self, id: PictureId) {
        if self.slots[id.0 as usize].take().is_some() {
            self.last_version += 1;
            self.free.push(id.0);
        }
    }

    #[inline]
    pub fn get(&self, id: PictureId) -> Option<&Picture> {
        self.slots.get(id.0 as usize)?.as_ref()
    }

    /// Whether `id` may show something else than it did when the store's version was `since`.
    #[inline]
    pub(crate) fn changed(&self, id: PictureId, since: u64) -> bool {
        self.get(id).is_none_or(|picture| picture.version > since)
    }

    /// Changes whenever any picture is added, replaced or removed.
    pub fn version(&self) -> u64 {
        self.last_version
    }
}
