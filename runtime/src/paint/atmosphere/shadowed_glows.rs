//! The pictures of glows that have shadows. A frame asks for them as it goes, and they are made together, on all the
//! renderer's threads.

use super::shadows::Shadows;
use crate::assets::pictures::BLANK;
use crate::base::digest::digest_of;
use crate::render::{Blit, PictureId, Pictures, Workshop, stamp};
use gondwana_formats::{Filter, Image, Pixel, Rect};
use rustc_hash::FxHashMap;
use std::sync::Arc;

struct Order {
    picture: PictureId,
    glow: PictureId,
    /// Where the whole glow lies in the picture.
    place: Rect,
    made: Option<Image>,
}

struct Kept {
    picture: PictureId,
    bytes: usize,
    is_used: bool,
}

#[derive(Default)]
pub(super) struct ShadowedGlows {
    kept: FxHashMap<u64, Kept>,
    pub bytes: usize,
    /// By the digest of the shadows, since a light's hole mostly has the same as its glow.
    orders: FxHashMap<u64, (Shadows, Vec<Order>)>,
}

impl ShadowedGlows {
    /// It is blank until [`ShadowedGlows::finish`].
    pub fn picture(&mut self, shadows: Shadows, glow: PictureId, place: Rect, store: &mut Pictures) -> PictureId {
        let (digest, bytes) = (shadows.digest(), shadows.size.element_product() as usize * size_of::<Pixel>());
        let kept =
            self.kept.entry(digest_of((digest, store.get(glow).map(|it| it.version), place))).or_insert_with(|| {
                let picture = store.add(BLANK.clone(), BLANK.rect());
                self.orders.entry(digest).or_insert((shadows, Vec::new())).1.push(Order {
                    picture,
                    glow,
                    place,
                    made: None,
                });
                self.bytes += bytes;
                Kept { picture, bytes, is_used: true }
            });
        kept.is_used = true;
        kept.picture
    }

    pub fn is_finished(&self) -> bool {
        self.orders.is_empty()
    }

    pub fn finish(&mut self, workshop: &mut Workshop, store: &mut Pictures) {
        let cost = self.orders.values().map(|(shadows, _)| shadows.cost().unsigned_abs()).sum();
        workshop.share(cost, self.orders.values_mut(), |claimed| {
            for (shadows, orders) in claimed {
                let mask = shadows.mask();
                orders.iter_mut().for_each(|order| order.made = order.make(shadows, &mask, store));
            }
        });
        for order in self.orders.drain().flat_map(|(_, (_, orders))| orders) {
            if let Some(image) = order.made {
                let whole = image.rect();
                store.replace(order.picture, Arc::new(image), whole);
            }
        }
    }

    /// A light that has moved seldom comes back, so nothing unused is kept.
    pub fn end_frame(&mut self, store: &mut Pictures) {
        for (_, unused) in self.kept.extract_if(|_, kept| !std::mem::take(&mut kept.is_used)) {
            self.bytes -= unused.bytes;
            store.remove(unused.picture);
        }
    }
}

impl Order {
    fn make(&self, shadows: &Shadows, mask: &[u16], store: &Pictures) -> Option<Image> {
        let (glow, whole) = (store.get(self.glow)?, Rect::new(0, 0, shadows.size.x as i32, shadows.size.y as i32));
        if self.place == whole && glow.image.rect() == whole {
            return Some(shadows.darken(&glow.image, mask));
        }
        let mut stretched = Image::filled(shadows.size.x, shadows.size.y, Pixel::CLEAR);
        stamp(&mut stretched, &Blit { filter: Filter::Linear, ..Blit::plain(self.glow, self.place) }, store);
        Some(shadows.darken(&stretched, mask))
    }
}
