//! Decoded images, shared between the sheets that use them and counted against the memory limit.

use super::Library;
use crate::Result;
use gondwana_formats::{Image, Mask, limits};
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Images {
    decoded: FxHashMap<(String, Option<Mask>), Arc<Image>>,
    bytes: usize,
}

impl Images {
    /// Counts an image that is about to be made.
    pub(super) fn reserve(&mut self, width: u32, height: u32) -> Result<()> {
        let total = self.bytes + width as usize * height as usize * 4;
        if total > limits::IMAGE_BYTES {
            let limit = limits::IMAGE_BYTES >> 30;
            return Err(format!("an image of {width} x {height} px is past the limit of {limit} GiB for all images"));
        }
        self.bytes = total;
        Ok(())
    }
}

impl Library {
    /// The image at `path`, with the path's canonical spelling.
    pub(super) fn load_image(&mut self, path: &str, mask: Option<Mask>) -> Result<(String, Arc<Image>)> {
        let files = self.catalog.files();
        let key = (files.resolve(path).map_err(|fault| fault.to_string())?, mask);
        if let Some(image) = self.images.decoded.get(&key) {
            return Ok((key.0, image.clone()));
        }
        let bytes = files.read(&key.0).map_err(|fault| fault.to_string())?;
        let (width, height) = Image::dimensions(&key.0, &bytes).map_err(|fault| fault.to_string())?;
        let before = self.images.bytes;
        self.images.reserve(width, height).map_err(|message| format!("{}: {message}", key.0))?;
        let image = Arc::new(Image::decode(&key.0, &bytes, mask).map_err(|fault| {
            self.images.bytes = before;
            fault.to_string()
        })?);
        self.images.decoded.insert(key.clone(), image.clone());
        Ok((key.0, image))
    }

    /// The width and height of the image at `path`.
    pub fn image_size(&mut self, path: &str, mask: Option<Mask>) -> Result<[i32; 2]> {
        let rect = self.load_image(path, mask)?.1.rect();
        Ok([rect.w, rect.h])
    }
}
