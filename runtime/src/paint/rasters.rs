//! Text and cell outlines as pictures, kept for as long as a frame asks for the same recipe.

use super::Canvas;
use crate::assets::raster::text::Placing;
use crate::base::digest::Digest;
use crate::base::geometry::Grid;
use crate::render::{PictureId, Pictures};
use glam::IVec2;
use gondwana_formats::{Color, Rect};
use std::collections::BTreeMap;
use std::hash::Hasher;
use std::sync::Arc;

/// All that decides a picture. `window` is the part to make, in pixels of the scaled box.
#[derive(Clone, Copy)]
pub(super) enum Recipe<'a> {
    Text { placing: Placing<'a>, key: u64, window: Rect },
    Cell { grid: Grid, size: IVec2, inside: Option<Color>, line: Option<Color> },
}

impl Recipe<'_> {
    fn key(self) -> u64 {
        let mut digest = Digest::default();
        match self {
            Self::Text { placing, key, window } => digest.add((0u8, key, placing.shown, window)),
            Self::Cell { grid, size, inside, line } => digest.add((2u8, grid, size, inside, line)),
        }
        digest.finish()
    }
}

#[derive(Default)]
pub(super) struct Rasters {
    /// By recipe: the picture, and whether this frame has used it.
    kept: BTreeMap<u64, (PictureId, bool)>,
}

impl Rasters {
    pub fn end_frame(&mut self, pictures: &mut Pictures) {
        self.kept.retain(|_, (picture, used)| {
            if !*used {
                pictures.remove(*picture);
            }
            std::mem::take(used)
        });
    }
}

impl Canvas<'_> {
    /// The picture of a recipe whose window is not empty.
    pub(super) fn raster(&mut self, recipe: Recipe) -> PictureId {
        let (picture, used) = self.rasters.kept.entry(recipe.key()).or_insert_with(|| {
            let image = match recipe {
                Recipe::Text { placing, window, .. } => self.fonts.draw_placed(&placing, window),
                Recipe::Cell { grid, size, inside, line } => {
                    grid.cell_image(size, inside, line.map(|color| (color, 1.0)))
                }
            };
            let source = image.rect();
            (self.library.pictures.add(Arc::new(image), source), true)
        });
        *used = true;
        *picture
    }
}
