//! Frames of one colour, for games with no art yet.

use super::{FrameId, Library};
use crate::Result;
use crate::assets::raster::shapes;
use crate::base::geometry::Grid;
use glam::IVec2;
use gondwana_formats::{Color, CoordinateSystem, Image, limits, named_enum};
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

pub(super) type Solid = (Color, IVec2, Shape);

/// A larger rectangle is one stretched pixel. Smaller ones keep their size, as unscaled pictures draw fastest.
const LARGEST_STORED_RECT: i32 = 256 * 256;

impl Library {
    pub fn solid_frame(&mut self, color: Color, size: IVec2, shape: Shape) -> Result<FrameId> {
        let solid = (color, size, shape);
        if let Some(&id) = self.solids.get(&solid) {
            return Ok(id);
        }
        if size.min_element() < 1 || size.max_element() as usize > limits::IMAGE_SIDE {
            let limit = limits::IMAGE_SIDE;
            return Err(format!(
                "a solid's sides must be from 1 to the limit of {limit} px, got {} x {}",
                size.x, size.y
            ));
        }
        let stretched = shape == Shape::Rect && size.element_product() > LARGEST_STORED_RECT;
        let stored = if stretched { IVec2::ONE } else { size }.as_uvec2();
        self.images.reserve(stored.x, stored.y)?;
        let cell = |system| Grid { system, tile: size, ..Grid::default() }.cell_image(size, Some(color), None);
        let image = match shape {
            Shape::Rect => Image::filled(stored.x, stored.y, color.premultiplied()),
            Shape::Ellipse => shapes::ellipse(stored, color),
            Shape::Diamond => cell(CoordinateSystem::IsometricRhombic),
            Shape::HexFlat => cell(CoordinateSystem::HexFlat),
            Shape::HexPointed => cell(CoordinateSystem::HexPointed),
        };
        let id = self.add_lone_frame(Arc::new(image), size, solid);
        self.solids.insert(solid, id);
        Ok(id)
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
