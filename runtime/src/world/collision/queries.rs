//! Asks a layer what lies in a rectangle, in a circle or on a line, as things stand now.
//!
//! The first query of a tick indexes the layer's sprites. Later ones look only at the sprites written to since.

use super::body::{Body, Nature, Roles, Silhouette};
use super::cells::{Cells, Terrain};
use super::census::{Census, Roster};
use super::laps::{Laps, MOST_WRAPPED_CELLS};
use super::moulds::{Cast, Foundry};
use super::rays::Entrance;
use super::shapes::Shapes;
use super::space::{Found, Interest, Party, Probe, Space};
use crate::base::geometry::{Area, Grid, PIXEL_SLACK};
use crate::{CollisionFilter, Layer, LayerId, Library, Piece, Result, Sprite, SpriteId, World};
use glam::DVec2;
use std::sync::Arc;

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
    terrain: Terrain,
    /// The tick at which it was read, and how each of its layers then lay and what it held.
    terrain_read_at: u64,
    layers_read: Vec<((LayerId, Grid), (u64, CollisionFilter))>,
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
    fn refresh(&mut self, id: LayerId, world: &mut World) {
        let World { layers, sprites, library, foundry, tick, .. } = world;
        let state_of = |id| ((id, layers[id].grid), (layers[id].tiles.palette_version(), layers[id].tile_filter));
        let states = || Layer::with_solid_ones(id, layers).map(state_of);
        if self.terrain_read_at != *tick || !states().eq(self.layers_read.iter().copied()) {
            if !states().map(|(layout, _)| layout).eq(self.layers_read.iter().map(|&(layout, _)| layout)) {
                self.colliders.forget();
            }
            (self.terrain_read_at, self.layers_read) = (*tick, states().collect());
            self.terrain.read(id, layers, library, foundry);
        }
        let mut body_of = |id, sprite: &Sprite| collider((id, sprite), &layers[sprite.layer].grid, (library, foundry));
        self.colliders.refresh(&layers[id].grid, || Layer::sprites_met(id, layers, sprites), sprites, &mut body_of);
    }
}

#[inline(always)]
fn collider(
    sprite: (SpriteId, &Sprite),
    grid: &Grid,
    tools: (&Library, &mut Foundry),
) -> Option<(Body, Option<Arc<Cast>>)> {
    let mut cast = None;
    Body::of(sprite, DVec2::ZERO, grid, tools, |form| cast = Some(form)).map(|body| (body, cast))
}

fn picture(id: SpriteId, sprite: &Sprite, grid: &Grid) -> Option<(Body, Option<Arc<Cast>>)> {
    Body::of_picture(id, sprite, grid).map(|body| (body, None))
}

/// What a query looks with, as if it had been found.
fn searcher(area: Area, silhouette: Silhouette) -> Found {
    Found { area, party: Party::Body(u32::MAX), nature: Nature::inert(silhouette) }
}

/// Tiles layer by layer and row by row, then sprites by creation.
type Rank = (bool, u64);

impl World {
    /// The colliders that overlap `area`, each once: tiles row by row, then sprites by creation.
    pub fn query(&mut self, layer: LayerId, area: Area, filter: &QueryFilter) -> Vec<Piece> {
        self.overlapping(layer, searcher(area, Silhouette::Rect), filter)
    }

    /// The same for a circle.
    #[doc(hidden)]
    pub fn query_circle(&mut self, layer: LayerId, center: DVec2, radius: f64, filter: &QueryFilter) -> Vec<Piece> {
        self.overlapping(layer, searcher(Area { min: center, max: center }.padded(radius), Silhouette::Round), filter)
    }

    fn overlapping(&mut self, layer: LayerId, own: Found, filter: &QueryFilter) -> Vec<Piece> {
        let mut found = Vec::new();
        if !own.area.is_empty() {
            self.survey(layer, filter, Roles::ALL, |space, shapes, probe, identify| {
                space.search(own.area, probe, |other| {
                    // What is enclosed needs no more, and the sides of a vast rectangle are too coarse for more.
                    let is_enclosed = own.nature.is_rect() && own.area.encloses(other.area);
                    found.extend((is_enclosed || shapes.overlap(&own, &other)).then(|| identify(&other)).flatten());
                });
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
        let (ray, mut is_conclusive) = (searcher(Area { min: from, max: from }, Silhouette::Rect), true);
        self.survey(layer, filter, Roles::SOLIDS, |space, shapes, probe, identify| {
            is_conclusive = space.reach(travel).is_conclusive;
            space.search_along(ray.area, travel, probe, |other| {
                let Some(entrance) = Entrance::of(&ray, travel, &other, shapes) else { return };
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
        if first.is_none() && !is_conclusive {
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
        mut search: impl FnMut(Space, &Shapes, &Probe, &dyn Fn(&Found) -> Option<(Rank, Piece)>),
    ) {
        self.note_sprite_writes();
        self.with_collisions(id, |world, state| {
            let cache = &mut state.queries;
            cache.refresh(id, world);
            let (own, others) = cache.terrain.sources(&world.layers);
            let cells = Cells::new(own, &others);
            let mut probe = Probe::new(filter.groups.map_or(Interest::Everything, Interest::Groups), roles, roles);
            for Roster { bodies, casts, index } in cache.colliders.rosters() {
                let identify = |found: &Found| {
                    let (rank, piece) = match found.party {
                        Party::Tile(code) => ((false, code.into()), Piece::Tile(cache.terrain.codes.tile(code).0)),
                        Party::Body(number) => {
                            let body = &bodies[number as usize];
                            ((true, body.serial), Piece::Sprite(body.id))
                        }
                    };
                    let is_ignored = || match piece {
                        Piece::Sprite(id) => crate::Sprite::line_of(id, &world.sprites)
                            .any(|id| filter.ignore.contains(&Piece::Sprite(id))),
                        Piece::Tile(_) => filter.ignore.contains(&piece),
                    };
                    (world.is_valid(piece.into()) && (filter.ignore.is_empty() || !is_ignored()))
                        .then_some((rank, piece))
                };
                search(Space { cells, index }, &Shapes::new(Some(cells), casts), &probe, &identify);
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
            let mut body_of = |id, sprite: &Sprite| picture(id, sprite, &layer.grid);
            cache.pictures.refresh(&layer.grid, || layer.sprites[..].into(), &world.sprites, &mut body_of);
            let (probe, mut found) = (Probe::new(Interest::Everything, Roles::NONE, Roles::ALL), Vec::new());
            for Roster { bodies, index, .. } in cache.pictures.rosters() {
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
            let Layer { collisions, grid, .. } = &mut self.layers[sprite.layer];
            if let Some(QueryCache { colliders, pictures, .. }) = collisions.as_mut().map(|state| &mut state.queries) {
                colliders.note_write(id, sprite, &mut |id, sprite| {
                    collider((id, sprite), grid, (&self.library, &mut self.foundry))
                });
                pictures.note_write(id, sprite, &mut |id, sprite| picture(id, sprite, grid));
            }
            if sprite.rig().is_map_shape {
                let others = self.layers.values_mut().filter(|layer| !layer.solid_layers.is_empty());
                others.filter_map(|layer| layer.collisions.as_mut()).for_each(|state| state.queries.colliders.forget());
            }
        }
    }
}
