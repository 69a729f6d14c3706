//! GTS: tilesheets, and the arithmetic that cuts a region into frames.

use std::sync::Arc;

use super::{Extra, OutlineDef};
use crate::{CollisionType, Edges, Mask, Rect};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SheetDef {
    pub name: String,
    pub image: ImageSource,
    pub regions: Vec<RegionDef>,
    pub mask: Option<Mask>,
    /// Kept for editors. Every image is premultiplied, once.
    pub premultiply_alpha: bool,
    pub extra: Extra,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ImageSource {
    /// A path, relative to the file that holds the sheet.
    File(String),
    /// An entry of a bundle; with no `archive`, of the bundle that holds the sheet.
    Packed { archive: Option<String>, entry: String },
}

impl Default for ImageSource {
    fn default() -> Self {
        Self::File(String::new())
    }
}

/// A grid of equal frames in part of the image.
#[derive(Clone, Debug, PartialEq)]
pub struct RegionDef {
    /// Matched ignoring case.
    pub name: String,
    pub area: Rect,
    /// One frame's size, without padding.
    pub tile: [i32; 2],
    /// Unused pixels around every frame.
    pub padding: Edges,
    /// Unused pixels inside the area's edge.
    pub margin: Edges,
    /// Grows the rectangle in which a tile is drawn.
    pub overhang: Edges,
    pub insets: Edges,
    pub collision: CollisionType,
    pub frames: Vec<FrameOverride>,
    pub extra: Extra,
}

impl Default for RegionDef {
    fn default() -> Self {
        Self {
            name: "default".into(),
            area: Rect::default(),
            tile: [0, 0],
            padding: Edges::ZERO,
            margin: Edges::ZERO,
            overhang: Edges::ZERO,
            insets: Edges::ZERO,
            collision: CollisionType::None,
            frames: Vec::new(),
            extra: Extra::default(),
        }
    }
}

/// What one frame has in place of its region's values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameOverride {
    pub x: i32,
    pub y: i32,
    pub insets: Option<Edges>,
    pub collision: Option<CollisionType>,
}

/// The polygon that one frame collides by, in pixels from its top-left.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FrameShape {
    pub x: i32,
    pub y: i32,
    pub points: Vec<[i32; 2]>,
}

impl RegionDef {
    #[doc(hidden)]
    pub fn shapes(&self) -> &[FrameShape] {
        self.extra.shapes.as_deref().map_or(&[], Vec::as_slice)
    }

    #[doc(hidden)]
    pub fn set_shapes(&mut self, shapes: Vec<FrameShape>) {
        self.extra.shapes = (!shapes.is_empty()).then(|| shapes.into());
    }

    /// Those of its shapes, and those that a tileset gave it, by the frame's column and row.
    #[doc(hidden)]
    pub fn outlines(&self) -> impl Iterator<Item = ([i32; 2], Arc<OutlineDef>)> {
        let drawn = self.extras().into_iter().flat_map(|extras| extras.outlines.clone());
        drawn.chain(self.shapes().iter().map(|FrameShape { x, y, points }| {
            let polygon = OutlineDef::of_polygon(points.iter().map(|point| point.map(f64::from)).collect());
            ([*x, *y], Arc::new(OutlineDef { drawn_at: Some(self.tile.map(f64::from)), ..polygon }))
        }))
    }

    /// Columns and rows; 0 where no frame fits.
    pub fn grid(&self) -> [i32; 2] {
        let count = |length: i32, before: i32, after: i32, pitch: i128| {
            let room = i128::from(length) - i128::from(before) - i128::from(after);
            if pitch > 0 { narrow(room.max(0) / pitch) } else { 0 }
        };
        let ([across, down], margin) = (self.pitch(), self.margin);
        [count(self.area.w, margin.left, margin.right, across), count(self.area.h, margin.top, margin.bottom, down)]
    }

    /// The pixels of the image that are the frame in column `x`, row `y`.
    pub fn frame_rect(&self, x: i32, y: i32) -> Rect {
        let start = |offsets: [i32; 3], index: i32, pitch: i128| {
            narrow(offsets.map(i128::from).iter().sum::<i128>() + i128::from(index) * pitch)
        };
        let [across, down] = self.pitch();
        let left = start([self.area.x, self.margin.left, self.padding.left], x, across);
        let top = start([self.area.y, self.margin.top, self.padding.top], y, down);
        Rect::new(left, top, self.tile[0], self.tile[1])
    }

    // Wide, so that a region that has not been validated cannot overflow.
    fn pitch(&self) -> [i128; 2] {
        let Edges { left, top, right, bottom } = self.padding;
        [[left, self.tile[0], right], [top, self.tile[1], bottom]].map(|parts| parts.map(i128::from).iter().sum())
    }
}

fn narrow(value: i128) -> i32 {
    value.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}
