//! Pictures with no partial transparency, made from others on first use.

use super::Library;
use crate::assets::pictures::PictureId;
use gondwana_formats::{Image, Pixel};
use std::sync::Arc;

/// The least alpha that is not below 0.1.
const LEAST_KEPT: u8 = 26;

fn cut(pixel: Pixel) -> Pixel {
    let [r, g, b, alpha] = pixel.channels();
    let whole = |channel: u8| ((u32::from(channel) * 255 + u32::from(alpha / 2)) / u32::from(alpha)).min(255) as u8;
    if alpha < LEAST_KEPT { Pixel::CLEAR } else { Pixel::from_channels([whole(r), whole(g), whole(b), u8::MAX]) }
}

impl Library {
    /// A frame's picture with each pixel either dropped or opaque. It follows reloads of the original.
    pub(crate) fn cutout(&mut self, id: PictureId) -> PictureId {
        self.wake(id);
        let Some(original) = self.pictures.get(id) else { return id };
        let (known, version, source) = (self.cutouts.get(&id).copied(), original.version, original.source);
        if let Some((cutout, _)) = known.filter(|&(_, made_from)| made_from == version) {
            return cutout;
        }
        let mut image = Image::filled(source.w as u32, source.h as u32, Pixel::CLEAR);
        let rows = original.image.pixels().chunks(original.image.width() as usize).skip(source.y as usize);
        for (to, from) in image.pixels_mut().chunks_mut(source.w as usize).zip(rows) {
            to.iter_mut().zip(&from[source.x as usize..]).for_each(|(to, &from)| *to = cut(from));
        }
        let (whole, image) = (image.rect(), Arc::new(image));
        let cutout = match known {
            Some((cutout, _)) => {
                self.pictures.replace(cutout, image, whole);
                cutout
            }
            None => self.pictures.add(image, whole),
        };
        self.cutouts.insert(id, (cutout, version));
        cutout
    }
}
