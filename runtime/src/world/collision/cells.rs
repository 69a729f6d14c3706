//! Finds colliding tiles by cell, on a layer and on those that are solid to it.

use super::body::{Casts, Nature, Role, Roles, Silhouette, keep_cast};
use super::impact::crossing;
use super::laps::Laps;
use super::moulds::{Cast, Foundry, Mould};
use super::space::{Found, Interest, Party, Path, Probe};
use crate::assets::library::{BodyShape, Library};
use crate::base::geometry::{self, Area, Grid, nearest_i32};
use crate::base::prefetch::prefetch;
use crate::{Arena, Layer, LayerId, TileId};
use glam::{DVec2, I64Vec2, dvec2};
use gondwana_formats::CollisionType;
use gondwana_formats::CoordinateSystem::Orthogonal;
use std::sync::Arc;

/// Up to this many cells, a path's bounding box is cheaper to search than the path.
const SHORT_PATH: f64 = 3.0;

/// How each tile of a layer's palette collides.
#[derive(Clone, Default)]
pub(super) struct TileBodies {
    /// Each area is that of a cell whose anchor is at (0, 0).
    palette: Vec<Option<(Area, Nature)>>,
    casts: Casts,
    /// Holds all of those areas. It is absent if no tile collides.
    outline: Option<Area>,
    has_triggers: bool,
    has_shapes: bool,
    cells_per_pixel: DVec2,
}

impl TileBodies {
    fn read(&mut self, layer: &Layer, library: &Library, foundry: &mut Foundry) {
        self.palette.clear();
        self.casts.clear();
        self.palette.extend(layer.tiles.palette().enumerate().map(|(place, tile)| {
            let collider = &tile.figure.collider;
            let role = match collider.kind {
                CollisionType::None => return None,
                CollisionType::Blocking => Role::Fixed,
                CollisionType::Trigger => Role::Trigger,
            };
            let (area, silhouette, cast) = match collider.shape {
                BodyShape::RECT => (layer.tile_body(tile, library), Silhouette::Rect, None),
                _ => foundry.shape(&Mould::of_tile(tile, layer, library)),
            };
            cast.into_iter().for_each(|cast| keep_cast(&mut self.casts, place, cast));
            let nature = Nature::new(collider.filter.unwrap_or(layer.tile_filter), role, collider.one_way, silhouette);
            (!area.is_empty()).then_some((area, nature))
        }));
        self.outline = self.palette.iter().flatten().map(|&(area, _)| area).reduce(Area::union);
        self.has_triggers = self.palette.iter().flatten().any(|(_, nature)| nature.role == Role::Trigger);
        self.has_shapes = self.palette.iter().flatten().any(|(_, nature)| !nature.is_rect());
        self.cells_per_pixel = layer.grid.tile.as_dvec2().recip();
    }
}

/// Gives each tile of some layers a code, by counting on through them. All the layers there can be have under 2³² cells.
#[derive(Clone, Default)]
pub(super) struct TileCodes(Vec<(LayerId, u32)>);

impl TileCodes {
    /// Also says whether it is on the first of the layers.
    #[inline]
    pub fn tile(&self, code: u32) -> (TileId, bool) {
        let place = self.0.partition_point(|&(_, first)| first <= code) - 1;
        (TileId { layer: self.0[place].0, index: code - self.0[place].1 }, place == 0)
    }
}

/// The tiles of a layer, and then of each that is solid to it.
#[derive(Clone, Default)]
pub(super) struct Terrain {
    pub codes: TileCodes,
    bodies: Vec<TileBodies>,
}

impl Terrain {
    pub fn read(&mut self, id: LayerId, layers: &Arena<Layer>, library: &Library, foundry: &mut Foundry) {
        let (TileCodes(firsts), mut count) = (&mut self.codes, 0);
        firsts.clear();
        for id in Layer::with_solid_ones(id, layers) {
            firsts.push((id, count));
            count += layers[id].grid.cell_count() as u32;
        }
        self.bodies.resize_with(firsts.len(), Default::default);
        for (bodies, &(id, _)) in self.bodies.iter_mut().zip(&*firsts) {
            bodies.read(&layers[id], library, foundry);
        }
    }

    pub fn has_shapes(&self) -> bool {
        self.bodies.iter().any(|bodies| bodies.has_shapes)
    }

    /// Its own layer's, and the others.
    #[inline]
    pub fn sources<'a>(&'a self, layers: &'a Arena<Layer>) -> (Source<'a>, Vec<Source<'a>>) {
        let source = |place: usize| {
            let (id, first_code) = self.codes.0[place];
            Source { layer: &layers[id], bodies: &self.bodies[place], first_code }
        };
        (source(0), (1..self.bodies.len()).map(source).collect())
    }
}

/// One layer's tiles.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub layer: &'a Layer,
    bodies: &'a TileBodies,
    first_code: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Cells<'a> {
    own: Source<'a>,
    pub others: &'a [Source<'a>],
    /// Of the finest.
    cells_per_pixel: DVec2,
}

impl<'a> Cells<'a> {
    #[inline]
    pub fn new(own: Source<'a>, others: &'a [Source<'a>]) -> Self {
        let finest =
            others.iter().map(|other| other.bodies.cells_per_pixel).fold(own.bodies.cells_per_pixel, DVec2::max);
        Self { own, others, cells_per_pixel: finest }
    }

    pub fn grid(self) -> &'a Grid {
        &self.own.layer.grid
    }

    pub fn has_triggers(self) -> bool {
        self.own.bodies.has_triggers || self.others.iter().any(|source| source.bodies.has_triggers)
    }

    pub fn cast_of(self, code: u32) -> Option<&'a Arc<Cast>> {
        let before = self.others.partition_point(|source| source.first_code <= code);
        let source = before.checked_sub(1).map_or(self.own, |place| self.others[place]);
        source.bodies.casts.get(source.layer.tiles.cells()[(code - source.first_code) as usize] as usize)?.as_ref()
    }

    #[inline]
    pub fn is_short(self, travel: DVec2) -> bool {
        (travel.abs() * self.cells_per_pixel).max_element() <= SHORT_PATH
    }

    #[inline]
    pub fn prefetch(self, area: Area) {
        self.own.prefetch(area);
    }

    /// Says so only if no tile that collides overlaps `area`.
    #[inline(always)]
    pub fn is_vacant(self, area: Area) -> bool {
        self.others.iter().fold(self.own.is_vacant(area), |is_vacant, source| is_vacant && source.is_vacant(area))
    }

    #[inline]
    pub fn search(self, area: Area, probe: &Probe, visit: &mut impl FnMut(Found)) {
        self.own.search(area, probe, visit);
        if !self.others.is_empty() {
            self.search_others(area, probe, visit);
        }
    }

    #[inline(never)]
    fn search_others(self, area: Area, probe: &Probe, mut visit: &mut dyn FnMut(Found)) {
        self.others.iter().for_each(|source| source.search(area, probe, &mut visit));
    }

    pub fn search_along(self, path: Path, probe: &Probe, visit: &mut impl FnMut(Found)) {
        [self.own].iter().chain(self.others).for_each(|source| source.search_along(path, probe, visit));
    }
}

/// Rounds down, without the library call that `floor` is on baseline x86-64.
#[inline]
fn floor(value: DVec2) -> I64Vec2 {
    const FAR: DVec2 = DVec2::splat((1_u64 << 40) as f64);
    let value = value.max(-FAR).min(FAR);
    let whole = value.as_i64vec2();
    whole - I64Vec2::from(whole.as_dvec2().cmpgt(value))
}

impl Source<'_> {
    /// Asks for the cells under the top and bottom of `area`.
    #[inline]
    fn prefetch(self, area: Area) {
        let (grid, cells) = (&self.layer.grid, self.layer.tiles.cells());
        if grid.system == Orthogonal && self.bodies.outline.is_some() {
            for corner in [area.min, area.max] {
                let cell = (corner + grid.origin.as_dvec2()) * self.bodies.cells_per_pixel - 0.5;
                let index = nearest_i32(cell.y).wrapping_mul(grid.size.x).wrapping_add(nearest_i32(cell.x));
                cells.get(index as usize).into_iter().for_each(prefetch);
            }
        }
    }

    /// A small area of an orthogonal layer takes four loads, and no branch that depends on them.
    #[inline(always)]
    fn is_vacant(self, area: Area) -> bool {
        let (grid, Some(outline)) = (&self.layer.grid, self.bodies.outline) else { return true };
        let anchors = area.reached_by(outline).shifted(grid.origin.as_dvec2());
        let (first, last) = (anchors.min * self.bodies.cells_per_pixel, anchors.max * self.bodies.cells_per_pixel);
        let first = dvec2(geometry::floor(first.x), geometry::floor(first.y)) - grid.first.as_dvec2();
        let last = dvec2(geometry::floor(last.x), geometry::floor(last.y)) - grid.first.as_dvec2();
        let is_small = (last - first).cmple(DVec2::splat(2.0)) & last.cmpgt(first);
        let is_inside = first.cmpge(DVec2::NEG_ONE) & last.cmplt(grid.size.as_dvec2());
        if grid.system != Orthogonal || !(is_small & is_inside).all() {
            return self.is_vacant_by_search(area);
        }
        let (left, top) = (nearest_i32(first.x + 1.0) as usize, nearest_i32(first.y + 1.0) as usize);
        let (right, bottom) = (nearest_i32(last.x) as usize, nearest_i32(last.y) as usize);
        let (cells, columns) = (self.layer.tiles.cells(), grid.size.x as usize);
        let is_open = |column: usize, row: usize| self.bodies.palette[cells[row * columns + column] as usize].is_none();
        is_open(left, top) & is_open(right, top) & is_open(left, bottom) & is_open(right, bottom)
    }

    #[inline(never)]
    fn is_vacant_by_search(self, area: Area) -> bool {
        let mut is_vacant = true;
        self.search(area, &Probe::new(Interest::Everything, Roles::ALL, Roles::NONE), &mut |_| is_vacant = false);
        is_vacant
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
    fn search(self, area: Area, probe: &Probe, visit: &mut impl FnMut(Found)) {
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
                        visit(Found { area: body, party: Party::Tile(self.first_code + index as u32), nature });
                    }
                }
            }
        }
    }

    #[inline]
    fn may_have(self, roles: Roles) -> bool {
        roles.has(Role::Fixed) || (roles.has(Role::Trigger) && self.bodies.has_triggers)
    }

    /// Walks the part of a path that lies over the grid, a few cells at a time.
    fn search_along(self, path: Path, probe: &Probe, visit: &mut impl FnMut(Found)) {
        let Some(outline) = self.bodies.outline.filter(|_| self.may_have(probe.tiles)) else { return };
        let (grid, laps) = (&self.layer.grid, Laps::of(&self.layer.grid));
        let anchors = path.area.reached_by(outline).shifted(-grid.project(grid.first.as_dvec2()));
        // Two cells cover the rounding of anchors and the stagger of hexagons.
        let border = DVec2::select(grid.wrap, DVec2::INFINITY, 2.0 / grid.size.as_dvec2());
        let whole = Area { min: -border, max: border + 1.0 };
        let Some((first, last)) = crossing(laps.of_area(anchors), laps.of_vector(path.travel), whole) else { return };
        let last = last.min(laps.reach(path.travel).share);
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
