//! Keeps the pictures that are made from others, and makes each again only when what it is made from has changed.

use super::Canvas;
use crate::assets::pictures::BLANK;
use crate::base::digest::mix;
use crate::render::{DisplayList, PictureId, Pictures, Recipe, Recipes, Shading, SoftwareBackbuffer, Workshop};
use glam::UVec2;
use gondwana_formats::{Image, Pixel, Rect};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A composition of more pixels has a renderer of its own, which redraws only what has changed.
const MOST_SHARED_PIXELS: u32 = 1 << 15;
/// How many frames an unused shaded picture is kept for, unless it cannot come back.
const PATIENCE: u64 = 300;
const MOST_UNUSED_BYTES: usize = 32 << 20;

/// A picture, with the size that it has once it is made.
#[derive(Clone, Copy)]
pub(super) struct Measured {
    pub id: PictureId,
    pub size: UVec2,
}

struct Kept {
    picture: Measured,
    /// The last sweep that used it, and how many frames it outlasts that by.
    used: u64,
    patience: u64,
}

struct Composition {
    kept: Kept,
    list: DisplayList,
    /// The store's when it was made.
    version: u64,
    renderer: Option<Box<SoftwareBackbuffer>>,
}

#[derive(Default)]
pub(super) struct Derived {
    /// Whether what is made now is left to the GPU.
    pub defers: bool,
    pub threads: Option<usize>,
    pub recipes: Recipes,
    pub bytes: usize,
    workshop: Option<Workshop>,
    shared_renderer: Option<Box<SoftwareBackbuffer>>,
    shaded: FxHashMap<u64, Kept>,
    composed: FxHashMap<u64, Composition>,
    /// Counts frames, and the times that canvases are brought up to date between them.
    sweep: u64,
    first_sweep_of_frame: u64,
}

// The public `Painter` has these traits. They hold, since all of this is only a cache.
impl std::panic::UnwindSafe for Derived {}
impl std::panic::RefUnwindSafe for Derived {}

fn bytes_of(size: UVec2) -> usize {
    (size.x as usize * size.y as usize * size_of::<Pixel>()).max(1024)
}

/// With no image, a blank.
fn store(pictures: &mut Pictures, id: Option<PictureId>, image: Option<Image>) -> PictureId {
    let image = image.map_or_else(|| BLANK.clone(), Arc::new);
    let whole = image.rect();
    id.inspect(|&id| pictures.replace(id, image.clone(), whole)).unwrap_or_else(|| pictures.add(image, whole))
}

impl Derived {
    pub fn workshop(&mut self) -> &mut Workshop {
        self.workshop.get_or_insert_with(|| Workshop::new(self.threads))
    }

    pub fn begin_sweep(&mut self) {
        self.sweep += 1;
    }

    pub fn end_frame(&mut self, pictures: &mut Pictures) {
        let (first, mut unused_bytes) = (std::mem::replace(&mut self.first_sweep_of_frame, self.sweep + 1), 0);
        let mut stays = |kept: &Kept| {
            let (idle, bytes) = (first.saturating_sub(kept.used), bytes_of(kept.picture.size));
            let stays = idle == 0 || (idle <= kept.patience && unused_bytes + bytes <= MOST_UNUSED_BYTES);
            if stays {
                unused_bytes += if idle == 0 { 0 } else { bytes };
            } else {
                self.bytes -= bytes;
                self.recipes.set(kept.picture.id, None);
                pictures.remove(kept.picture.id);
            }
            stays
        };
        self.shaded.retain(|_, kept| stays(kept));
        self.composed.retain(|_, composition| stays(&composition.kept));
    }

    fn keyed(&self, key: u64) -> u64 {
        key ^ u64::from(self.defers)
    }

    #[inline]
    pub fn find_shaded(&mut self, key: u64) -> Option<Measured> {
        let kept = self.shaded.get_mut(&self.keyed(key))?;
        kept.used = self.sweep;
        Some(kept.picture)
    }

    /// One that `is_passing` is dropped as soon as it is not shown.
    pub fn shade(&mut self, key: u64, shading: Shading, is_passing: bool, pictures: &mut Pictures) -> Measured {
        let image = (!self.defers).then(|| self.workshop().shade(&shading, pictures));
        let picture = Measured { id: store(pictures, None, image), size: shading.size };
        self.recipes.set(picture.id, self.defers.then_some(Recipe::Shaded(shading)));
        self.bytes += bytes_of(picture.size);
        self.shaded.insert(
            self.keyed(key),
            Kept { picture, used: self.sweep, patience: if is_passing { 0 } else { PATIENCE } },
        );
        picture
    }

    /// Several of one `owner` in a frame are told apart by their order.
    fn compose(&mut self, owner: u64, list: DisplayList, pictures: &mut Pictures) -> Measured {
        let mut key = self.keyed(owner);
        while self.composed.get(&key).is_some_and(|it| it.kept.used == self.sweep) {
            key = mix(key);
        }
        if let Some(it) = self.composed.get_mut(&key).filter(|it| list.repeats(&it.list, pictures, it.version)) {
            (it.kept.used, it.version) = (self.sweep, pictures.version());
            return it.kept.picture;
        }
        let (old, mut renderer) = self.composed.remove(&key).map(|it| (it.kept.picture, it.renderer)).unzip();
        let mut renderer = renderer.take().flatten();
        let image = (!self.defers).then(|| {
            let workshop = self.workshop.get_or_insert_with(|| Workshop::new(self.threads));
            let place = if list.size.element_product() > MOST_SHARED_PIXELS {
                &mut renderer
            } else {
                &mut self.shared_renderer
            };
            let renderer = place.get_or_insert_with(|| workshop.renderer().into());
            workshop.compose(renderer, &list, pictures)
        });
        let picture = Measured { id: store(pictures, old.map(|old| old.id), image), size: list.size };
        self.recipes.set(picture.id, self.defers.then(|| Recipe::Composed(list.clone())));
        self.bytes = self.bytes + bytes_of(picture.size) - old.map_or(0, |old| bytes_of(old.size));
        let kept = Kept { picture, used: self.sweep, patience: 0 };
        self.composed.insert(key, Composition { kept, list, version: pictures.version(), renderer });
        picture
    }
}

impl Canvas<'_> {
    /// What `paint` adds or stages within `rect`, as one picture on a clear surface. Past a limit, nothing is painted.
    pub(super) fn compose(&mut self, owner: u64, rect: Rect, paint: impl FnOnce(&mut Self)) -> Option<Measured> {
        if rect.is_empty() || !self.has_room_to_rasterise() {
            return None;
        }
        let (first, staged) = (self.list.items.len(), (!self.order.is_empty()).then(|| std::mem::take(self.order)));
        let outer = self.surface.replace((first, rect));
        paint(self);
        self.order.flush(&mut self.list.items, |_| {});
        self.surface = outer;
        staged.into_iter().for_each(|staged| *self.order = staged);
        let list = self.list.part(first, rect);
        self.list.items.truncate(first);
        self.finish_shadows();
        self.library.wake_all(list.pictures());
        Some(self.derived.compose(owner, list, &mut self.library.pictures))
    }
}
