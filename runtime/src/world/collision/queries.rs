//! Asks a layer what lies in a rectangle or on a line, as things stand now.
//!
//! The first query of a tick indexes the layer's sprites. Later ones look only at the sprites written to since.

use super::CollisionFilter;
use super::body::{Body, Roles};
use super::cells::{Cells, TileBodies};
use super::census::{Census, Roster};
use super::impact::{normal_on, overlap};
use super::laps::{Laps, MOST_WRAPPED_CELLS};
use super::space::{Found, Interest, Party, Probe, Space};
use crate::base::geometry::{Area, Grid, PIXEL_SLACK};
use crate::{Layer, LayerId, Piece, Result, Sprite, SpriteId, TileId, World};
use glam::DVec2;

/// Past this many pixels from the origin, numbers are too coarse to follow a ray.
const FURTHEST: f64 = 1e13;
/// Indexing sprites costs about as much as looking at them all this many times.
const SEARCHES_BEFORE_INDEXING: u32 = 4;

#[derive(Default)]
pub struct QueryFilter {
    /// Only colliders in one of these groups. With none, all.
    pub groups: Option<u32>,
    pub ignore: Vec<Piece>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    pub other: Piece,
    pub point: DVec2,
    pub normal: DVec2,
}

#[derive(Default)]
pub(super) struct QueryCache {
    tiles: TileBodies,
    tiles_read_at: Option<(u64, u64, Grid, CollisionFilter)>,
    colliders: Census,
    /// All sprites, where they are drawn.
    pictures: Census,
    /// How often sprites have been sought by where they are drawn while `pictures` was out of date.
    unindexed_searches: u32,
}

/// A copy starts empty, and fills as it is asked.
impl Clone for QueryCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl QueryCache {
    fn refresh(&mut self, layer: &Layer, world: &World) {
        let stamp = Some((world.tick, layer.tiles.palette_version(), layer.grid, layer.tile_filter));
        if std::mem::replace(&mut self.tiles_read_at, stamp) != stamp {
            self.tiles.read(layer, &world.library);
        }
        self.colliders.refresh(layer, &world.sprites, collider);
    }
}

fn collider(id: SpriteId, sprite: &Sprite, grid: &Grid) -> Option<Body> {
    Body::of(id, sprite, DVec2::ZERO, grid)
}

/// Tiles row by row, then sprites by creation.
type Rank = (bool, u64);

impl World {
    /// The colliders that overlap `area`, each once: tiles row by row, then sprites by creation.
    pub fn query(&mut self, layer: LayerId, area: Area, filter: &QueryFilter) -> Vec<Piece> {
        let mut found = Vec::new();
        if !area.is_empty() {
            self.survey(layer, filter, Roles::ALL, |space, probe, identify| {
                space.search(area, probe, |other| found.extend(overlap(area, other.area).and(identify(&other))));
            });
        }
        found.sort_unstable_by_key(|&(rank, _)| rank);
        found.dedup();
        found.into_iter().map(|(_, piece)| piece).collect()
    }

    /// The first solid on the line between two world points, other than one that the line starts inside.
    pub fn raycast(&mut self, layer: LayerId, from: DVec2, to: DVec2, filter: &QueryFilter) -> Result<Option<RayHit>> {
        if from.abs().max(to.abs()).max_element() > FURTHEST {
            return Err(format!("a ray's ends must be within the limit of {FURTHEST:e} px of the origin"));
        }
        let (travel, mut first) = (to - from, None::<(Entrance, Rank, Piece)>);
        let instant = PIXEL_SLACK / travel.abs().max_element();
        self.survey(layer, filter, Roles::SOLIDS, |space, probe, identify| {
            space.search_along(Area { min: from, max: from }, travel, probe, |other| {
                let Some(entrance) = Entrance::of(from, travel, &other) else { return };
                let Some((rank, piece)) = identify(&other) else { return };
                let wins = |(best, best_rank, _): (Entrance, Rank, Piece)| match entrance.time - best.time {
                    later if later.abs() > instant => later < 0.0,
                    _ => (entrance.is_corner, rank) < (best.is_corner, best_rank),
                };
                if first.is_none_or(wins) {
                    probe.end_at(entrance.time, travel);
                    first = Some((entrance, rank, piece));
                }
            });
        });
        if first.is_none() && !Laps::of(&self.layers[layer].grid).reach(travel).is_conclusive {
            return Err(format!(
                "the ray hit nothing within the limit of {MOST_WRAPPED_CELLS} cells on a wrapping layer"
            ));
        }
        Ok(first.map(|(Entrance { point, normal, .. }, _, other)| RayHit { other, point, normal }))
    }

    /// Calls `search` with each part of a layer, and with a way to name what it finds unless that is to be ignored.
    fn survey(
        &mut self,
        id: LayerId,
        filter: &QueryFilter,
        roles: Roles,
        mut search: impl FnMut(Space, &Probe, &dyn Fn(&Found) -> Option<(Rank, Piece)>),
    ) {
        self.note_sprite_writes();
        self.with_collisions(id, |world, state| {
            let (layer, cache) = (&world.layers[id], &mut state.queries);
            cache.refresh(layer, world);
            let mut probe = Probe::new(filter.groups.map_or(Interest::Everything, Interest::Groups), roles, roles);
            for Roster { bodies, index } in cache.colliders.rosters() {
                let identify = |found: &Found| {
                    let (rank, piece) = match found.party {
                        Party::Tile(index) => ((false, index.into()), Piece::Tile(TileId { layer: id, index })),
                        Party::Body(number) => {
                            let body = &bodies[number as usize];
                            ((true, body.serial), Piece::Sprite(body.id))
                        }
                    };
                    (world.is_valid(piece.into()) && !filter.ignore.contains(&piece)).then_some((rank, piece))
                };
                search(Space { cells: Cells { layer, bodies: &cache.tiles }, index }, &probe, &identify);
                probe.tiles = Roles::NONE;
            }
        });
    }

    /// In creation order, all the layer's sprites that are drawn in `area`, among others. There are none to give
    /// where looking at every sprite is quicker.
    pub(crate) fn sprites_drawn_near(&mut self, id: LayerId, area: Area) -> Option<Vec<SpriteId>> {
        let (layer, area) = (&self.layers[id], area.padded(1.0));
        let is_local = area.min.abs().max(area.max.abs()).max_element() < FURTHEST
            && Laps::of(&layer.grid).made_by(area.size()).max_element() < 2.0;
        if layer.sprites.len() < 64 || !is_local {
            return None;
        }
        self.note_sprite_writes();
        self.with_collisions(id, |world, state| {
            let (layer, cache) = (&world.layers[id], &mut state.queries);
            if !cache.pictures.is_current(&layer.grid) && cache.unindexed_searches < SEARCHES_BEFORE_INDEXING {
                cache.unindexed_searches += 1;
                return None;
            }
            cache.unindexed_searches = 0;
            cache.pictures.refresh(layer, &world.sprites, Body::of_picture);
            let (probe, mut found) = (Probe::new(Interest::Everything, Roles::NONE, Roles::ALL), Vec::new());
            for Roster { bodies, index } in cache.pictures.rosters() {
                let mut visit = |near: Found| found.extend(near.body().map(|at| (bodies[at].serial, bodies[at].id)));
                index.search(area, &probe, &mut visit);
            }
            found.sort_unstable();
            found.dedup();
            let is_here = |&sprite: &SpriteId| world.sprites.get(sprite).is_some_and(|sprite| sprite.layer == id);
            Some(found.into_iter().map(|(_, sprite)| sprite).filter(is_here).collect())
        })
    }

    fn note_sprite_writes(&mut self) {
        let Some(written) = self.sprites.take_writes() else {
            let states = self.layers.values_mut().filter_map(|layer| layer.collisions.as_mut());
            return states.map(|state| &mut state.queries).for_each(|cache| {
                cache.colliders.forget();
                cache.pictures.forget();
                cache.unindexed_searches = 0;
            });
        };
        for (id, sprite) in written.into_iter().filter_map(|id| Some((id, self.sprites.get(id)?))) {
            if let Some(state) = &mut self.layers[sprite.layer].collisions {
                state.queries.colliders.note_write(id, sprite, collider);
                state.queries.pictures.note_write(id, sprite, Body::of_picture);
            }
        }
    }
}

/// Where a ray enters a solid.
#[derive(Clone, Copy)]
struct Entrance {
    time: f64,
    point: DVec2,
    normal: DVec2,
    is_corner: bool,
}

impl Entrance {
    /// No ray slips between two tiles: one along an edge hits if that is a top or left edge, and one that grazes a
    /// corner hits.
    fn of(from: DVec2, travel: DVec2, solid: &Found) -> Option<Self> {
        let Area { min, max } = solid.area;
        let is_forward = travel.cmpgt(DVec2::ZERO);
        let faces = DVec2::select(is_forward, min, max);
        let (gap, length) = (DVec2::select(is_forward, min - from, from - max), travel.abs());
        [1, 0].into_iter().find_map(|axis| {
            if length[axis] == 0.0 || !(-PIXEL_SLACK..=length[axis] + PIXEL_SLACK).contains(&gap[axis]) {
                return None;
            }
            let (time, across) = ((gap[axis] / length[axis]).clamp(0.0, 1.0), 1 - axis);
            let mut point = from + travel * time;
            point[axis] = faces[axis];
            let is_level = length[across] == 0.0;
            let end = max[across] + if is_level { -PIXEL_SLACK } else { PIXEL_SLACK };
            let normal = normal_on(axis, -travel[axis].signum());
            let is_corner = !is_level && (point[across] - faces[across]).abs() <= PIXEL_SLACK;
            ((min[across] - PIXEL_SLACK..end).contains(&point[across]) && (!solid.nature.one_way || normal.y < 0.0))
                .then_some(Self { time, point, normal, is_corner })
        })
    }
}
