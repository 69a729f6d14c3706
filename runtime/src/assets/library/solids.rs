//! Frames of one colour, for games with no art yet.
//!
//! A script can ask for a new colour in every tick, and a frame lasts as long as its world. So past a budget, a solid
//! has its pixels only while it is shown. Otherwise it is dormant: one clear pixel.

use super::{FrameId, Library};
use crate::Result;
use crate::assets::pictures::{BLANK, PictureId};
use crate::assets::raster::shapes;
use crate::base::geometry::Grid;
use glam::{IVec2, UVec2};
use gondwana_formats::{Color, CoordinateSystem, Image, Pixel, limits, named_enum};
use rustc_hash::FxHashMap;
use std::sync::Arc;

named_enum! {
    #[derive(Default)]
    pub enum Shape as "shape" {
        #[default]
        Rect = "rect",
        Ellipse = "ellipse",
        Diamond = "diamond",
        HexFlat = "hex_flat",
        HexPointed = "hex_pointed",
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Solid {
    pub color: Color,
    pub size: IVec2,
    pub shape: Shape,
}

/// A larger rectangle is one stretched pixel. Smaller ones keep their size, as unscaled pictures draw fastest.
const LARGEST_STORED_RECT: i32 = 256 * 256;
/// For the pixels of solids that are not being shown.
const BUDGET_BYTES: usize = 16 << 20;

#[derive(Clone, Default)]
pub(super) struct Solids {
    pub frames: FxHashMap<Solid, FrameId>,
    dormant: FxHashMap<PictureId, Solid>,
    /// Each with whether the frame that is being painted shows it.
    awake: FxHashMap<PictureId, (Solid, bool)>,
    awake_bytes: usize,
}

impl Solid {
    fn stored_size(self) -> UVec2 {
        let is_stretched = self.shape == Shape::Rect && self.size.element_product() > LARGEST_STORED_RECT;
        if is_stretched { UVec2::ONE } else { self.size.as_uvec2() }
    }

    fn bytes(self) -> usize {
        self.stored_size().element_product() as usize * size_of::<Pixel>()
    }

    fn image(self) -> Image {
        let (Self { color, size, shape }, stored) = (self, self.stored_size());
        let cell = |system| Grid { system, tile: size, ..Grid::default() }.cell_image(size, Some(color), None);
        match shape {
            Shape::Rect => Image::filled(stored.x, stored.y, color.premultiplied()),
            Shape::Ellipse => shapes::ellipse(stored, color),
            Shape::Diamond => cell(CoordinateSystem::IsometricRhombic),
            Shape::HexFlat => cell(CoordinateSystem::HexFlat),
            Shape::HexPointed => cell(CoordinateSystem::HexPointed),
        }
    }
}

impl Library {
    pub fn solid_frame(&mut self, color: Color, size: IVec2, shape: Shape) -> Result<FrameId> {
        let solid = Solid { color, size, shape };
        if let Some(&id) = self.solids.frames.get(&solid) {
            return Ok(id);
        }
        if size.min_element() < 1 || size.max_element() as usize > limits::IMAGE_SIDE {
            let limit = limits::IMAGE_SIDE;
            return Err(format!(
                "a solid's sides must be from 1 to the limit of {limit} px, got {} x {}",
                size.x, size.y
            ));
        }
        self.images.check_room(solid.stored_size().x, solid.stored_size().y)?;
        let is_awake = self.solids.awake_bytes + solid.bytes() <= BUDGET_BYTES;
        let id = if is_awake {
            self.images.reserve(solid.stored_size().x, solid.stored_size().y)?;
            let id = self.add_lone_frame(Arc::new(solid.image()), size, solid);
            self.solids.awake.insert(self[id].picture, (solid, true));
            self.solids.awake_bytes += solid.bytes();
            id
        } else {
            let id = self.add_lone_frame(BLANK.clone(), size, solid);
            self.solids.dormant.insert(self[id].picture, solid);
            id
        };
        self.solids.frames.insert(solid, id);
        Ok(id)
    }

    /// Gives a picture its pixels, if it is a solid's, and keeps them through this frame. A frame cannot fail, so a
    /// solid that is past the limit for all images stays clear.
    pub(crate) fn wake(&mut self, picture: PictureId) {
        let Solids { dormant, awake, awake_bytes, .. } = &mut self.solids;
        if let Some((_, is_shown)) = awake.get_mut(&picture) {
            *is_shown = true;
        } else if let Some(&solid) = dormant.get(&picture)
            && self.images.reserve(solid.stored_size().x, solid.stored_size().y).is_ok()
        {
            dormant.remove(&picture);
            awake.insert(picture, (solid, true));
            *awake_bytes += solid.bytes();
            let image = solid.image();
            let source = image.rect();
            self.pictures.replace(picture, Arc::new(image), source);
        }
    }

    /// The same for pictures that are not in the frame's own list.
    pub(crate) fn wake_all(&mut self, shown: impl Iterator<Item = PictureId>) {
        if self.has_passed_budget() {
            shown.for_each(|picture| self.wake(picture));
        }
    }

    fn has_passed_budget(&self) -> bool {
        !self.solids.dormant.is_empty() || self.solids.awake_bytes > BUDGET_BYTES
    }

    /// Ends a frame that shows these pictures. They are looked at only once the budget has been passed.
    pub(crate) fn settle_solids(&mut self, shown: impl Iterator<Item = PictureId>) {
        if !self.has_passed_budget() {
            return;
        }
        shown.for_each(|picture| self.wake(picture));
        let Solids { dormant, awake, awake_bytes, .. } = &mut self.solids;
        let unshown = awake.values().filter(|(_, is_shown)| !is_shown);
        let is_over_budget = unshown.map(|(solid, _)| solid.bytes()).sum::<usize>() > BUDGET_BYTES;
        awake.retain(|&picture, (solid, is_shown)| {
            let stays = std::mem::take(is_shown) || !is_over_budget;
            if !stays {
                dormant.insert(picture, *solid);
                *awake_bytes -= solid.bytes();
                self.images.release(solid.bytes());
                self.pictures.replace(picture, BLANK.clone(), BLANK.rect());
                self.cutouts.remove(&picture).into_iter().for_each(|(cutout, _)| self.pictures.remove(cutout));
            }
            stays
        });
    }
}

impl Grid {
    /// One cell's outline, with its cell box scaled to `size`. Edges are hard, so that neighbours leave no seam.
    pub(crate) fn cell_image(&self, size: IVec2, fill: Option<Color>, stroke: Option<(Color, f32)>) -> Image {
        let (corner, scale) = (self.box_at_anchor().min, size.as_dvec2() / self.tile.as_dvec2());
        let points = self.outline().map(|vertex| ((vertex - corner) * scale).as_vec2());
        shapes::polygon(size.as_uvec2(), &points, fill, stroke, false)
    }
}
