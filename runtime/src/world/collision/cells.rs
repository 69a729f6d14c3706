//! Finds colliding tiles by cell.

use super::body::{Nature, Role, Roles};
use super::impact::crossing;
use super::laps::Laps;
use super::prefetch::prefetch;
use super::space::{Found, Party, Path, Probe};
use crate::Layer;
use crate::assets::library::Library;
use crate::base::geometry::{Area, Grid};
use glam::{DVec2, I64Vec2};
use gondwana_formats::CollisionType;
use gondwana_formats::CoordinateSystem::Orthogonal;

/// Up to this many cells, a path's bounding box is cheaper to search than the path.
const SHORT_PATH: f64 = 3.0;

/// How each tile of a layer's palette collides.
#[derive(Clone, Default)]
pub(super) struct TileBodies {
    /// Each area is that of a cell whose anchor is at (0, 0).
    palette: Vec<Option<(Area, Nature)>>,
    /// Holds all of those areas. It is absent if no tile collides.
    outline: Option<Area>,
    pub has_triggers: bool,
    cells_per_pixel: DVec2,
}

impl TileBodies {
    pub fn read(&mut self, layer: &Layer, library: &Library) {
        self.palette.clear();
        self.palette.extend(layer.tiles.palette().map(|tile| {
            let collider = &tile.figure.collider;
            let role = match collider.kind {
                CollisionType::None => return None,
                CollisionType::Blocking => Role::Fixed,
                CollisionType::Trigger => Role::Trigger,
            };
            let nature = Nature::new(collider.filter.unwrap_or(layer.tile_filter), role, collider.one_way);
            Some((layer.tile_body(tile, library), nature)).filter(|(area, _)| !area.is_empty())
        }));
        self.outline = self.palette.iter().flatten().map(|&(area, _)| area).reduce(Area::union);
        self.has_triggers = self.palette.iter().flatten().any(|(_, nature)| nature.role == Role::Trigger);
        self.cells_per_pixel = layer.grid.tile.as_dvec2().recip();
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cells<'a> {
    pub layer: &'a Layer,
    pub bodies: &'a TileBodies,
}

/// Rounds down, without the library call that `floor` is on baseline x86-64.
#[inline]
fn floor(value: DVec2) -> I64Vec2 {
    const FAR: DVec2 = DVec2::splat((1_u64 << 40) as f64);
    let value = value.max(-FAR).min(FAR);
    let whole = value.as_i64vec2();
    whole - I64Vec2::from(whole.as_dvec2().cmpgt(value))
}

impl Cells<'_> {
    #[inline]
    pub fn is_short(self, travel: DVec2) -> bool {
        (travel.abs() * self.bodies.cells_per_pixel).max_element() <= SHORT_PATH
    }

    /// Asks for the cells under the top and bottom of `area`.
    #[inline]
    pub fn prefetch(self, area: Area) {
        let (grid, cells) = (&self.layer.grid, self.layer.tiles.cells());
        if grid.system == Orthogonal && self.bodies.outline.is_some() {
            for corner in [area.min, area.max] {
                let cell = ((corner + grid.origin.as_dvec2()) * self.bodies.cells_per_pixel).as_i64vec2();
                let index = cell.y.wrapping_mul(grid.size.x.into()).wrapping_add(cell.x);
                cells.get(index as usize).into_iter().for_each(prefetch);
            }
        }
    }

    /// The first and last of a block of cells that holds every tile that overlaps `area`.
    #[inline(always)]
    fn block(self, area: Area, outline: Area) -> (I64Vec2, I64Vec2) {
        let grid = &self.layer.grid;
        if grid.system != Orthogonal {
            return grid.cells_near(area, outline);
        }
        let anchors = area.reached_by(outline).shifted(grid.origin.as_dvec2());
        (floor(anchors.min * self.bodies.cells_per_pixel) + 1, floor(anchors.max * self.bodies.cells_per_pixel))
    }

    #[inline]
    pub fn search(self, area: Area, probe: &Probe, visit: &mut impl FnMut(Found)) {
        let Some(outline) = self.bodies.outline.filter(|_| self.may_have(probe.tiles)) else { return };
        let (grid, cells) = (&self.layer.grid, self.layer.tiles.cells());
        let (first, last) = within(grid, self.block(area, outline));
        let (size, start) = (grid.size.as_i64vec2(), grid.first.as_i64vec2());
        let wrapped = |at: i64, count: i64| if (0..count).contains(&at) { at } else { at.rem_euclid(count) };
        for row in first.y..last.y + 1 {
            let row_start = wrapped(row - start.y, size.y) * size.x;
            for column in first.x..last.x + 1 {
                let index = (row_start + wrapped(column - start.x, size.x)) as usize;
                if let Some((shape, nature)) = self.bodies.palette[cells[index] as usize]
                    && probe.tiles.has(nature.role)
                    && probe.accepts(nature)
                {
                    let body = shape.shifted(grid.anchor(I64Vec2::new(column, row).as_dvec2()));
                    if body.overlaps(area) {
                        visit(Found { area: body, party: Party::Tile(index as u32), nature });
                    }
                }
            }
        }
    }

    #[inline]
    fn may_have(self, roles: Roles) -> bool {
        roles.has(Role::Fixed) || (roles.has(Role::Trigger) && self.bodies.has_triggers)
    }

    /// Walks the part of the first `share` of a path that lies over the grid, a few cells at a time.
    pub fn search_along(self, path: Path, share: f64, probe: &Probe, visit: &mut impl FnMut(Found)) {
        let Some(outline) = self.bodies.outline.filter(|_| self.may_have(probe.tiles)) else { return };
        let (grid, laps) = (&self.layer.grid, Laps::of(&self.layer.grid));
        let anchors = path.area.reached_by(outline).shifted(-grid.project(grid.first.as_dvec2()));
        // Two cells cover the rounding of anchors and the stagger of hexagons.
        let border = DVec2::select(grid.wrap, DVec2::INFINITY, 2.0 / grid.size.as_dvec2());
        let whole = Area { min: -border, max: border + 1.0 };
        let Some((first, last)) = crossing(laps.of_area(anchors), laps.of_vector(path.travel), whole) else { return };
        let last = last.min(share);
        let stride = anchors.size().max(grid.tile.as_dvec2() * 2.0);
        let count = (path.travel.abs() * (last - first) / stride).max_element();
        for (first, last) in Path::parts((first, last), count, probe) {
            self.search(path.between(first, last), probe, visit);
        }
    }
}

/// Cuts a block to the grid. On an axis that wraps it keeps the middle two laps or so, which hold every cell.
#[inline]
fn within(grid: &Grid, (first, last): (I64Vec2, I64Vec2)) -> (I64Vec2, I64Vec2) {
    let (size, start) = (grid.size.as_i64vec2(), grid.first.as_i64vec2());
    let clipped = (first.max(start), last.min(start + size - 1));
    if !grid.wrap.any() {
        return clipped;
    }
    let excess = ((last - first) / 2 - size - 32).max(I64Vec2::ZERO);
    (I64Vec2::select(grid.wrap, first + excess, clipped.0), I64Vec2::select(grid.wrap, last - excess, clipped.1))
}
