//! How much of each pixel a union of polygons covers. They are clipped here, in `f64`, so any size is exact.

use crate::base::geometry::Area;
use glam::{DVec2, IVec2};
use gondwana_formats::Rect;
use tiny_skia::{FillRule, Mask, PathBuilder, Transform};

/// Filling takes time for each crossing of two edges, so polygons are filled about this many points at a time.
const BATCH_POINTS: usize = 8192;

/// Smooth filling pays for each row that an edge spans, and for each crossing of two. Past these, edges lie so thick
/// that smoothing them would barely show.
const MOST_ROWS: f64 = 1e6;
const MOST_CROSSINGS: f64 = 1e6;
/// In fewer rows, crossings are too few to matter.
const FEW_ROWS: f64 = 2e5;

pub(super) struct Stencil {
    mask: Mask,
    corner: DVec2,
    /// A little more than the mask shows.
    pub area: Area,
    batch: PathBuilder,
    polygon: Vec<DVec2>,
    spare: Vec<DVec2>,
    /// How far all edges so far run across and down.
    travel: DVec2,
    /// For a scribble: how much the winding changes at each pixel's centre, from that of the pixel to its left.
    winding_steps: Vec<i16>,
}

impl Stencil {
    /// None for an empty window.
    pub fn new(window: Rect) -> Option<Self> {
        let corner = IVec2::new(window.x, window.y).as_dvec2();
        Some(Self {
            mask: Mask::new(window.w.try_into().ok()?, window.h.try_into().ok()?)?,
            corner,
            area: Area::new(corner, IVec2::new(window.w, window.h).as_dvec2()).padded(2.0),
            batch: PathBuilder::new(),
            polygon: Vec::new(),
            spare: Vec::new(),
            travel: DVec2::ZERO,
            winding_steps: Vec::new(),
        })
    }

    pub fn add(&mut self, points: impl IntoIterator<Item = DVec2>) {
        self.polygon.clear();
        self.polygon.extend(points);
        if !self.polygon.iter().all(|&point| self.area.contains(point)) {
            for axis in 0..2 {
                self.cut(axis, self.area.min[axis], 1.0);
                self.cut(axis, self.area.max[axis], -1.0);
            }
        }
        let [first, _, _, ..] = self.polygon[..] else { return };
        // All wind the same way, so that where they overlap they add up and never cancel.
        if self.polygon.windows(2).map(|edge| (edge[0] - first).perp_dot(edge[1] - first)).sum::<f64>() < 0.0 {
            self.polygon.reverse();
        }
        self.travel += self.polygon.windows(2).map(|edge| (edge[1] - edge[0]).abs()).sum::<DVec2>();
        let crossings = (self.travel / self.area.size()).element_product();
        if self.travel.y > MOST_ROWS || (self.travel.y > FEW_ROWS && crossings > MOST_CROSSINGS) {
            return self.add_roughly();
        }
        for (index, point) in self.polygon.iter().map(|&point| (point - self.corner).as_vec2()).enumerate() {
            if index == 0 { self.batch.move_to(point.x, point.y) } else { self.batch.line_to(point.x, point.y) }
        }
        self.batch.close();
        if self.batch.len() > BATCH_POINTS {
            self.fill();
        }
    }

    /// Takes time only for the rows that the polygon's edges span, since nothing is sorted.
    fn add_roughly(&mut self) {
        let (width, height) = (self.mask.width() as usize, self.mask.height() as usize);
        self.winding_steps.resize(width * height, 0);
        let corners = self.polygon.iter().map(|&point| point - self.corner - 0.5);
        for (from, to) in corners.clone().zip(corners.cycle().skip(1)) {
            let (top, bottom, step) = if from.y < to.y { (from, to, 1) } else { (to, from, -1) };
            let slope = (bottom.x - top.x) / (bottom.y - top.y);
            for row in top.y.ceil() as usize..(bottom.y.ceil() as usize).min(height) {
                let column = (top.x + (row as f64 - top.y) * slope + 1.0) as usize;
                if column < width {
                    let steps = &mut self.winding_steps[row * width + column];
                    *steps = steps.wrapping_add(step);
                }
            }
        }
    }

    /// Keeps the part of the polygon on one `side` of a line: a step of Sutherland and Hodgman's clipping.
    fn cut(&mut self, axis: usize, line: f64, side: f64) {
        std::mem::swap(&mut self.polygon, &mut self.spare);
        self.polygon.clear();
        let Some(&(mut from)) = self.spare.last() else { return };
        let is_kept = |point: DVec2| (point[axis] - line) * side >= 0.0;
        for &to in &self.spare {
            if is_kept(from) != is_kept(to) {
                let mut crossing = from + (to - from) * ((line - from[axis]) / (to[axis] - from[axis]));
                crossing[axis] = line;
                self.polygon.push(crossing);
            }
            self.polygon.extend(is_kept(to).then_some(to));
            from = to;
        }
    }

    fn fill(&mut self) {
        if let Some(path) = std::mem::take(&mut self.batch).finish() {
            self.mask.fill_path(&path, FillRule::Winding, true, Transform::identity());
        }
    }

    pub fn finish(mut self) -> Mask {
        self.fill();
        let width = self.mask.width() as usize;
        for (row, steps) in self.mask.data_mut().chunks_mut(width).zip(self.winding_steps.chunks(width)) {
            let mut winding = 0i16;
            for (cover, &step) in row.iter_mut().zip(steps) {
                winding = winding.wrapping_add(step);
                *cover = if winding == 0 { *cover } else { 255 };
            }
        }
        self.mask
    }
}
