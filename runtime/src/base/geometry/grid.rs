//! A layer's shape, and its projection between grid and world.

use super::{Area, floor_pixel, trunc_pixel};
use crate::Result;
use glam::{BVec2, DVec2, I64Vec2, IVec2, dvec2};
use gondwana_formats::CoordinateSystem::{self, *};
use gondwana_formats::{Edges, Stagger, Transform, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    pub system: CoordinateSystem,
    /// Counts only on the staggered system, and on an oblique map from Tiled.
    pub stagger: Stagger,
    /// The lowest column and row.
    pub first: IVec2,
    /// Columns and rows.
    pub size: IVec2,
    /// One cell, in pixels.
    pub tile: IVec2,
    /// Subtracted from every position.
    pub origin: IVec2,
    pub wrap: BVec2,
}

impl Default for Grid {
    fn default() -> Self {
        Self {
            system: Orthogonal,
            stagger: Stagger::default(),
            first: IVec2::ZERO,
            size: IVec2::ZERO,
            tile: IVec2::splat(32),
            origin: IVec2::ZERO,
            wrap: BVec2::FALSE,
        }
    }
}

/// 0 at even and 1 at odd integers, and straight in between, so that a sprite glides between hexagons.
// Inlined, its remainder is hoisted out of the hexagons' branch, and costs every other system a library call.
#[inline(never)]
fn zigzag(value: f64) -> f64 {
    1.0 - (value.rem_euclid(2.0) - 1.0).abs()
}

impl Grid {
    pub fn validate(&self) -> Result<()> {
        let Self { size, tile, .. } = *self;
        if size.min_element() < 0 {
            return Err(format!("a layer's size must not be negative, got {} x {}", size.x, size.y));
        }
        if tile.min_element() < 1 {
            return Err(format!("a layer's tile size must be at least 1 x 1, got {} x {}", tile.x, tile.y));
        }
        if self.cell_count() > limits::LAYER_CELLS {
            return Err(format!(
                "{} x {} is past the limit of {} cells in a layer",
                size.x,
                size.y,
                limits::LAYER_CELLS
            ));
        }
        self.validate_wrapping()
    }

    pub fn cell_count(&self) -> usize {
        (self.size.x.max(0) as usize).saturating_mul(self.size.y.max(0) as usize)
    }

    /// A cell's place in row-by-row order, if it is on the grid.
    #[inline]
    pub fn index_of(&self, cell: I64Vec2) -> Option<u32> {
        let cell = cell.saturating_sub(self.first.as_i64vec2());
        let inside = cell.cmpge(I64Vec2::ZERO).all() && cell.cmplt(self.size.as_i64vec2()).all();
        inside.then(|| (cell.y * i64::from(self.size.x) + cell.x) as u32)
    }

    #[inline]
    pub fn cell_of(&self, index: u32) -> I64Vec2 {
        let columns = self.size.x as u32;
        I64Vec2::new((index % columns).into(), (index / columns).into()) + self.first.as_i64vec2()
    }

    pub fn is_isometric(&self) -> bool {
        matches!(self.system, IsometricRhombic | IsometricAxial)
    }

    pub fn is_hex(&self) -> bool {
        self.staggering().is_some() && !self.has_staggered_diamonds()
    }

    /// On an oblique map from Tiled: how far right each row starts, and how far down each column.
    #[inline]
    pub(crate) fn skew(&self) -> Option<DVec2> {
        self.stagger.skew().map(|skew| IVec2::from(skew).as_dvec2())
    }

    /// Half a cell, in whole pixels.
    #[inline]
    pub(super) fn half(&self) -> DVec2 {
        (self.tile / 2).as_dvec2()
    }

    /// The unrounded anchor, before the origin is subtracted.
    #[inline]
    pub(super) fn offset_of(&self, DVec2 { x: c, y: r }: DVec2) -> DVec2 {
        let DVec2 { x: w, y: h } = self.tile.as_dvec2();
        match self.system {
            Orthogonal => dvec2(c * w, r * h),
            IsometricRhombic => dvec2((c - r) * (w / 2.0), (c + r) * (h / 2.0)),
            IsometricAxial => dvec2(c * w + r * (w / 2.0), r * (h / 2.0)),
            HexFlat => dvec2(c * w * 0.75, r * h + self.half().y * zigzag(c)),
            HexPointed => dvec2(c * w + self.half().x * zigzag(r), r * h * 0.75),
            Staggered => self.staggered_offset(dvec2(c, r)),
            ObliqueRight if let Some(skew) = self.skew() => dvec2(c * w + r * skew.x, r * h + c * skew.y),
            ObliqueRight => dvec2(c * (w - self.half().x) + r * self.half().x, r * h),
            ObliqueLeft => dvec2(c * (w - self.half().x) - r * self.half().x, r * h),
        }
    }

    /// The unrounded anchor of a grid position.
    #[inline]
    pub fn project(&self, position: DVec2) -> DVec2 {
        self.offset_of(position) - self.origin.as_dvec2()
    }

    /// The whole world pixel of a grid position: a diamond's top vertex, or else the cell box's top-left.
    #[inline(always)]
    pub fn anchor(&self, position: DVec2) -> DVec2 {
        if self.system != Orthogonal {
            return self.slanted_anchor(position);
        }
        // Truncating is how Gondwana places these, and existing scenes depend on it.
        let point = position * self.tile.as_dvec2();
        dvec2(trunc_pixel(point.x), trunc_pixel(point.y)) - self.origin.as_dvec2()
    }

    fn slanted_anchor(&self, position: DVec2) -> DVec2 {
        self.project(position).map(floor_pixel)
    }

    /// Undoes [`Grid::project`].
    #[inline]
    pub fn unproject(&self, point: DVec2) -> DVec2 {
        let DVec2 { x: u, y: v } = point + self.origin.as_dvec2();
        let DVec2 { x: w, y: h } = self.tile.as_dvec2();
        match self.system {
            Orthogonal => dvec2(u / w, v / h),
            IsometricRhombic => dvec2(v / h + u / w, v / h - u / w),
            IsometricAxial => dvec2(u / w - v / h, 2.0 * v / h),
            HexFlat => dvec2(u / (0.75 * w), (v - self.half().y * zigzag(u / (0.75 * w))) / h),
            HexPointed => dvec2((u - self.half().x * zigzag(v / (0.75 * h))) / w, v / (0.75 * h)),
            Staggered => self.staggered_position(dvec2(u, v)),
            ObliqueRight if self.skew().is_some() => self.stagger.unskewed(self.tile.into(), [u, v]).into(),
            ObliqueRight => dvec2((u - v / h * self.half().x) / (w - self.half().x), v / h),
            ObliqueLeft => dvec2((u + v / h * self.half().x) / (w - self.half().x), v / h),
        }
    }

    /// The grid position that lies `pixels` away from `position`.
    pub fn moved_by_pixels(&self, position: DVec2, pixels: DVec2) -> DVec2 {
        let anchor = self.project(position);
        position + (self.unproject(anchor + pixels) - self.unproject(anchor))
    }

    /// The cell box of a cell whose anchor is at (0, 0).
    #[inline]
    pub(crate) fn box_at_anchor(&self) -> Area {
        let corner =
            self.skew().map_or(dvec2(if self.is_isometric() { -self.half().x } else { 0.0 }, 0.0), |skew| skew / 2.0);
        Area::new(corner, self.tile.as_dvec2())
    }

    /// Where a tile's picture goes: the cell box, but on an oblique map Tiled starts it at the cell's bottom-left corner.
    fn picture_at_anchor(&self) -> Area {
        self.skew().map_or(self.box_at_anchor(), |skew| Area::new(dvec2(skew.x, 0.0), self.tile.as_dvec2()))
    }

    pub fn cell_box(&self, position: DVec2) -> Area {
        self.box_at_anchor().shifted(self.anchor(position))
    }

    /// The draw rectangle of a tile whose anchor is at (0, 0). `overhang` is in the artwork's own orientation.
    pub(crate) fn tile_at_anchor(&self, transform: Transform, overhang: Edges) -> Area {
        let mut area = self.picture_at_anchor();
        if transform.swaps_axes() {
            let DVec2 { x: w, y: h } = self.tile.as_dvec2();
            area = Area::new(area.min + (dvec2(w - h, h - w) / 2.0).floor(), dvec2(h, w));
        }
        area.grown(transform.carry(overhang))
    }

    /// The same for a picture of `size` that stands on the cell box's bottom-left corner, moved by `offset`.
    pub(crate) fn standing_at_anchor(&self, transform: Transform, size: IVec2, offset: IVec2) -> Area {
        let (cell, size) = (self.picture_at_anchor(), size.as_dvec2());
        let size = if transform.swaps_axes() { dvec2(size.y, size.x) } else { size };
        Area::new(dvec2(cell.min.x, cell.max.y - size.y) + offset.as_dvec2(), size)
    }

    /// The first and last of a block of cells that holds every cell whose `shape`, placed at its anchor, overlaps
    /// `area`. The block leaves the grid only on axes that wrap, and is empty if `last` is below `first`.
    #[inline]
    pub(crate) fn cells_near(&self, area: Area, shape: Area) -> (I64Vec2, I64Vec2) {
        let anchors = area.reached_by(shape);
        let (first, last) = if self.system == Orthogonal {
            (self.unproject(anchors.min).map(floor_pixel), self.unproject(anchors.max).map(floor_pixel))
        } else {
            // One more pixel covers the rounding of anchors, and one more cell the hexagons' stagger.
            let cells = anchors.grown(Edges::new(1, 1, 1, 1)).mapped(|point| self.unproject(point));
            (cells.min.map(floor_pixel) - 1.0, cells.max.map(floor_pixel) + 1.0)
        };
        // Far enough for any position, and near enough that counting cells cannot overflow.
        let far = DVec2::splat(2.0 * limits::POSITION);
        let low = DVec2::select(self.wrap, -far, self.first.as_dvec2());
        let high = DVec2::select(self.wrap, far, (self.first + self.size).as_dvec2() - 1.0);
        (first.max(low).min(far).as_i64vec2(), last.min(high).max(-far).as_i64vec2())
    }

    /// The least area that holds every cell box.
    pub(crate) fn extent(&self) -> Option<Area> {
        // The cells beside each corner are the staggered ones.
        let ends = |count: i32| [0, 1.min(count - 1), (count - 2).max(0), count - 1].map(f64::from);
        let (columns, rows) = (ends(self.size.x), ends(self.size.y));
        let cells = rows.into_iter().flat_map(|row| columns.map(|column| dvec2(column, row)));
        cells
            .map(|cell| self.cell_box(cell + self.first.as_dvec2()))
            .map(|area| {
                self.skew().map_or(area, |skew| Area::new(area.min - skew.abs() / 2.0, area.size() + skew.abs()))
            })
            .reduce(Area::union)
            .filter(|_| self.cell_count() > 0)
    }
}
