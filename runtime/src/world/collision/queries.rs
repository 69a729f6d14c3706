//! Asks a layer what lies in a rectangle or on a line, as things stand now.
//!
//! The first query of a tick indexes the layer's sprites. Later ones look only at the sprites written to since.

use super::CollisionFilter;
use super::body::{Body, Roles};
use super::cells::{Cells, TileBodies};
use super::impact::{normal_on, overlap};
use super::index::Index;
use super::laps::{Laps, MOST_WRAPPED_CELLS};
use super::space::{Found, Interest, Party, Probe, Space};
use crate::base::geometry::{Area, Grid, PIXEL_SLACK};
use crate::{Arena, Layer, LayerId, Piece, Result, Sprite, SpriteId, TileId, World};
use glam::DVec2;

/// Past this many pixels from the origin, numbers are too coarse to follow a ray.
const FURTHEST: f64 = 1e13;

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

/// Sprites and their index.
#[derive(Default)]
struct Roster {
    bodies: Vec<Body>,
    index: Index,
}

impl Roster {
    fn read(&mut self, ids: &[SpriteId], sprites: &Arena<Sprite>, grid: &Grid) {
        self.bodies.clear();
        self.bodies.extend(ids.iter().filter_map(|&id| Body::of(id, sprites.get(id)?, DVec2::ZERO, grid)));
        self.index.rebuild(Laps::of(grid), self.bodies.iter().map(|body| (body.area(), body.nature)));
    }

    /// Follows a change to a sprite, and says whether that was enough.
    fn follow(&mut self, serial: u64, now: Option<Body>) -> bool {
        let Ok(number) = self.bodies.binary_search_by_key(&serial, |body| body.serial) else { return now.is_none() };
        let old = &self.bodies[number];
        match now.filter(|now| (now.size, now.nature) == (old.size, old.nature)) {
            Some(now) => self.index.place(number, now.area()),
            None => self.index.unlink(number),
        }
        now.is_none_or(|now| (now.size, now.nature) == (old.size, old.nature))
    }
}

#[derive(Default)]
pub(super) struct QueryCache {
    tiles: TileBodies,
    tiles_read_at: Option<(u64, u64, Grid, CollisionFilter)>,
    /// The grid that the rosters were made for. It is absent when they have to be made again.
    grid: Option<Grid>,
    settled: Roster,
    /// The few that have appeared or changed in shape since `settled` was made.
    recent: Roster,
    recent_ids: Vec<SpriteId>,
    recent_is_stale: bool,
}

/// A copy starts empty, and fills as it is asked.
impl Clone for QueryCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl QueryCache {
    fn note_write(&mut self, id: SpriteId, sprite: &Sprite) {
        let Some(grid) = &self.grid else { return };
        let body = Body::of(id, sprite, DVec2::ZERO, grid);
        let is_followed = self.settled.follow(sprite.serial, body);
        if self.recent_ids.contains(&id) {
            self.recent_is_stale = true;
        } else if !is_followed {
            self.recent_ids.push(id);
            self.recent_is_stale = true;
            if self.recent_ids.len() > 8 + self.settled.bodies.len().isqrt() {
                self.grid = None;
            }
        }
    }

    fn refresh(&mut self, layer: &Layer, world: &World) {
        let stamp = Some((world.tick, layer.tiles.palette_version(), layer.grid, layer.tile_filter));
        if std::mem::replace(&mut self.tiles_read_at, stamp) != stamp {
            self.tiles.read(layer, &world.library);
        }
        if self.grid.replace(layer.grid) != Some(layer.grid) {
            self.settled.read(&layer.sprites, &world.sprites, &layer.grid);
            self.recent_ids.clear();
            self.recent_is_stale = true;
        }
        if std::mem::take(&mut self.recent_is_stale) {
            self.recent.read(&self.recent_ids, &world.sprites, &layer.grid);
        }
    }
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
            for Roster { bodies, index } in [&cache.settled, &cache.recent] {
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

    fn note_sprite_writes(&mut self) {
        let Some(written) = self.sprites.take_writes() else {
            let states = self.layers.values_mut().filter_map(|layer| layer.collisions.as_mut());
            return states.for_each(|state| state.queries.grid = None);
        };
        for (id, sprite) in written.into_iter().filter_map(|id| Some((id, self.sprites.get(id)?))) {
            if let Some(state) = &mut self.layers[sprite.layer].collisions {
                state.queries.note_write(id, sprite);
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
