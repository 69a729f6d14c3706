//! What lines and polygons are made of.

use crate::assets::raster::{Cap, RectStyle};
use crate::base::digest::Digest;
use crate::base::geometry::Area;
use glam::DVec2;
use std::hash::Hasher;
use std::sync::Arc;

/// A line, or a polygon if it is closed.
#[derive(Clone, Debug, PartialEq)]
pub struct Polyline {
    pub style: RectStyle,
    pub points: Points,
    pub cap: Cap,
    pub(crate) closed: bool,
}

impl Polyline {
    pub fn new(closed: bool) -> Self {
        let style = RectStyle { filled: closed, ..RectStyle::default() };
        Self { style, points: Points::default(), cap: Cap::default(), closed }
    }
}

/// Pixels from a drawing's position, with what each frame would otherwise work out from them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Points {
    pub(crate) digest: u64,
    pub(crate) bounds: Area,
    list: Arc<[DVec2]>,
}

impl Points {
    /// Filling takes time for each crossing of two edges, so this bounds the worst polygon.
    pub const MOST: usize = 16_384;

    pub fn new(list: Vec<DVec2>) -> Self {
        let mut digest = Digest::default();
        list.iter().for_each(|&point| digest.points([point]));
        let bounds = list.iter().map(|&point| Area::new(point, DVec2::ZERO)).reduce(Area::union).unwrap_or_default();
        Self { digest: digest.finish(), bounds, list: list.into() }
    }

    pub fn as_slice(&self) -> &[DVec2] {
        &self.list
    }

    /// Stretched about the top-left of their bounds to fill `size`.
    pub(crate) fn fitted(&self, size: DVec2) -> impl Iterator<Item = DVec2> {
        let (corner, natural) = (self.bounds.min, self.bounds.size());
        let scale = DVec2::select(natural.cmpgt(DVec2::splat(1e-9)), size / natural, DVec2::ONE);
        self.list.iter().map(move |&point| corner + (point - corner) * scale)
    }
}
