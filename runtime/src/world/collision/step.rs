//! The collision phase of a tick: from sprites to bodies and back, and what a layer keeps in between.

use super::body::{Body, Casts, Heard, Silhouette, keep_cast};
use super::cells::{Cells, Terrain};
use super::corrections::{lose_blocked_velocity, move_to_body, take_blows};
use super::crowding::Crowding;
use super::index::Index;
use super::laps::Laps;
use super::moulds::Foundry;
use super::pairs::{Herald, Pairs, hears_collisions, is_about_collisions};
use super::perches::Perch;
use super::queries::QueryCache;
use super::shapes::Shapes;
use super::solver::Solver;
use super::space::Party;
use super::{Contacts, triggers};
use crate::base::geometry::Grid;
use crate::{Arena, Layer, LayerId, Library, Mover, Object, Sprite, SpriteId, TileId, Topic, World};
use glam::DVec2;
use gondwana_formats::CoordinateSystem::Orthogonal;
use rustc_hash::FxHashMap;

#[derive(Clone, Default)]
pub(crate) struct LayerCollisions {
    /// As the last step left them, in creation order.
    bodies: Vec<Body>,
    casts: Casts,
    /// Each body of a child, with the first of its family.
    kin: Vec<(usize, usize)>,
    index: Index,
    pub(super) crowding: Crowding,
    terrain: Terrain,
    pairs: Pairs,
    /// Empty between steps; kept for its memory.
    earlier_pairs: Pairs,
    perches: Vec<Perch>,
    /// Empty between steps; kept for its memory.
    perched: Vec<(usize, Party)>,
    /// Whether anyone has ever listened to collisions on this layer.
    is_heard: bool,
    has_late_listeners: bool,
    pub(super) queries: QueryCache,
}

impl LayerCollisions {
    fn catch_up(&mut self, sprites: &Arena<Sprite>) {
        if std::mem::take(&mut self.has_late_listeners) {
            let is_there = |body: &Body| sprites.get(body.id).is_some();
            let shapes = Shapes::new(None, &self.casts);
            triggers::find_missed(&mut self.bodies, &mut self.index, &self.kin, &mut self.pairs, &shapes, is_there);
        }
    }

    /// Makes the bodies and their index in one pass, and clears the sprites' contacts. Says whether any has a shape.
    fn read_bodies(
        &mut self,
        (own, layers): (LayerId, &Arena<Layer>),
        sprites: &mut Arena<Sprite>,
        (library, foundry): (&Library, &mut Foundry),
    ) -> bool {
        let (layer, ids) = (&layers[own], Layer::sprites_met(own, layers, sprites));
        let (layer_hears, mut has_shapes) = (hears_collisions(layer.topics), false);
        self.bodies.clear();
        self.casts.clear();
        self.index.clear(Laps::of(&layer.grid));
        for (place, &id) in ids.iter().enumerate() {
            sprites.prefetch_after(&ids, place);
            let (sprite, number) = (&sprites[id], self.bodies.len());
            let home = if sprite.layer == own { layer } else { &layers[sprite.layer] };
            let keep = |cast| keep_cast(&mut self.casts, number, cast);
            let body = Body::of((id, sprite), sprite.stride, &home.grid, (library, foundry), keep);
            let is_heard = self.is_heard && (layer_hears || hears_collisions(sprite.topics) || sprite.layer != own);
            if sprite.contacts != Contacts::default() {
                (sprites[id].contacts, sprites[id].ground_tilt) = Default::default();
            }
            if let Some(body) = body {
                has_shapes |= !body.nature.is_rect();
                self.index.add(body.area(), body.nature);
                self.bodies.push(Body { heard: if is_heard { Heard::Yes } else { Heard::No }, ..body });
            }
        }
        self.index.finish();
        has_shapes
    }

    /// Finds the families among the bodies. Gives each child's number with its root's, if that has a body too.
    fn read_families(&mut self, sprites: &Arena<Sprite>) -> Vec<(usize, usize)> {
        let (mut tethers, mut firsts) = (Vec::new(), FxHashMap::default());
        for (number, body) in self.bodies.iter().enumerate().filter(|(_, body)| sprites[body.id].parent().is_some()) {
            let root = sprites[Sprite::root_of(body.id, sprites)].serial;
            let carrier = self.bodies.binary_search_by_key(&root, |body| body.serial).ok();
            tethers.extend(carrier.map(|carrier| (number, carrier)));
            self.kin.push((number, carrier.unwrap_or_else(|| *firsts.entry(root).or_insert(number))));
        }
        self.index.set_kin(&self.kin);
        tethers
    }

    /// The corner of body `number` when its anchor is at (0, 0).
    #[inline]
    fn corner_of(&self, number: usize, sprite: &Sprite, grid: &Grid) -> DVec2 {
        match (self.bodies[number].nature.silhouette, self.casts.get(number)) {
            (Silhouette::Rect, _) => Body::shape(sprite, grid).min,
            (_, Some(Some(cast))) => cast.area.min,
            _ => Body::shape(sprite, grid).center() - self.bodies[number].size.as_dvec2() / 2.0,
        }
    }
}

impl World {
    pub(crate) fn step_collisions(&mut self, dt: f64) {
        for place in 0..self.scenes[self.open_scene].layers.len() {
            let id = self.scenes[self.open_scene].layers[place];
            let layer = &mut self.layers[id];
            let had_bodies = layer.collisions.as_ref().is_some_and(|state| !state.bodies.is_empty());
            if (std::mem::take(&mut layer.has_colliding_sprites) || had_bodies) && !layer.removed {
                self.with_collisions(id, |world, state| world.step_layer(id, state, dt));
            }
        }
    }

    /// Lends out a layer's state, so that the rest of the layer can be read beside it.
    pub(super) fn with_collisions<T>(
        &mut self,
        id: LayerId,
        work: impl FnOnce(&mut Self, &mut LayerCollisions) -> T,
    ) -> T {
        let mut state = self.layers[id].collisions.take().unwrap_or_default();
        let result = work(self, &mut state);
        self.layers[id].collisions = Some(state);
        result
    }

    fn step_layer(&mut self, id: LayerId, state: &mut LayerCollisions, dt: f64) {
        let grid = self.layers[id].grid;
        state.catch_up(&self.sprites);
        state.perches.drain(..).for_each(|perch| perch.restore(&mut self.sprites, &grid));
        state.is_heard |= Layer::with_solid_ones(id, &self.layers)
            .any(|other| self.layers[other].collisions.as_ref().is_some_and(|other| other.is_heard));
        let has_shapes = state.read_bodies((id, &self.layers), &mut self.sprites, (&self.library, &mut self.foundry));
        state.kin.clear();
        let tethers =
            if self.scenes[self.open_scene].has_families { state.read_families(&self.sprites) } else { vec![] };
        std::mem::swap(&mut state.pairs, &mut state.earlier_pairs);
        if !state.bodies.is_empty() {
            state.terrain.read(id, &self.layers, &self.library, &mut self.foundry);
            state.pairs.prepare(state.bodies.len(), &state.terrain);
            self.move_bodies(id, state, (has_shapes, &tethers), dt);
        }
        let LayerCollisions { bodies, casts, kin, index, pairs, earlier_pairs, .. } = state;
        if state.is_heard {
            triggers::find_crossings(bodies, index, kin, pairs, &Shapes::new(None, casts));
            let mut herald = Herald { layers: &self.layers, sprites: &self.sprites, events: &mut self.events };
            pairs.announce_changes(earlier_pairs, &mut herald);
        } else {
            pairs.drop_passed();
        }
        earlier_pairs.clear();
    }

    /// Solves the bodies, and tells their sprites.
    fn move_bodies(
        &mut self,
        id: LayerId,
        state: &mut LayerCollisions,
        (has_shapes, tethers): (bool, &[(usize, usize)]),
        dt: f64,
    ) {
        let LayerCollisions { bodies, casts, index, crowding, terrain, pairs, perched, .. } = state;
        let ((own, others), has_shapes) = (terrain.sources(&self.layers), has_shapes || terrain.has_shapes());
        let (cells, sprites, grid) = (Cells::new(own, &others), &self.sprites, self.layers[id].grid);
        let (shapes, (near, hits, held, news, blows, grounds)) = (&Shapes::new(Some(cells), casts), Default::default());
        let mut solver = Solver {
            cells,
            shapes,
            has_shapes,
            sprites,
            index,
            bodies,
            pairs,
            near,
            hits,
            held,
            news,
            blows,
            grounds,
            perched,
        };
        solver.run(tethers, crowding);
        let Solver { news, blows, grounds, .. } = solver;
        for (number, body) in news.into_iter().map(|number| (number, &state.bodies[number])) {
            self.sprites[body.id].contacts = body.contacts;
            if (body.at != body.from + body.travel || body.blocked != [0; 2]) && self.sprites[body.id].layer == id {
                let (gained, sprite) = (self.acceleration(Mover::Sprite(body.id)) * dt, &mut self.sprites[body.id]);
                let is_exact = grid.system == Orthogonal && (!has_shapes || body.blocked != [0; 2]);
                move_to_body(sprite, body, &grid, state.corner_of(number, sprite, &grid), is_exact);
                lose_blocked_velocity(sprite, body, &grid, gained);
            }
        }
        for blows in blows.chunk_by(|a, b| a.0 == b.0) {
            let id = state.bodies[blows[0].0].id;
            let gained = self.acceleration(Mover::Sprite(id)) * dt;
            take_blows(&mut self.sprites[id], blows, &grid, gained);
        }
        grounds
            .into_iter()
            .for_each(|(number, normal)| self.sprites[state.bodies[number].id].ground_tilt = normal.x + 0.0);
        state.perches.extend(state.perched.drain(..).map(|(rider, ledge)| {
            let ledge = if let Party::Body(number) = ledge { Some(state.bodies[number as usize].id) } else { None };
            Perch::new(state.bodies[rider].id, ledge, &self.sprites, &grid)
        }));
    }

    /// Prepares for a new listener, which must hear a pair that is already open stay and exit, but not enter.
    pub(crate) fn expect_listener(&mut self, object: Object, topic: Topic) {
        let (layer, serial) = match object {
            _ if !is_about_collisions(topic) || self.removal_state(object).is_none() => return,
            Object::Sprite(id) => (self.sprites[id].layer, Some(self.sprites[id].serial)),
            Object::Tile(id) => (id.layer, None),
            Object::Layer(id) => (id, None),
            _ => return,
        };
        let state = self.layers[layer].collisions.get_or_insert_default();
        state.is_heard = true;
        let concerned = match serial.map(|serial| state.bodies.binary_search_by_key(&serial, |body| body.serial)) {
            Some(Ok(number)) => &mut state.bodies[number..=number],
            None if object == layer.into() => &mut state.bodies[..],
            _ => return,
        };
        for body in concerned.iter_mut().filter(|body| body.heard == Heard::No) {
            body.heard = Heard::Lately;
            state.has_late_listeners = true;
        }
    }

    /// Drops what has been derived from a layer, after a reload has moved its cells. `place` gives each one's new index.
    pub(crate) fn relocate_colliders(&mut self, id: LayerId, place: impl Fn(u32) -> Option<u32>) {
        let moved = |tile: TileId| {
            if tile.layer == id { Some(TileId { index: place(tile.index)?, ..tile }) } else { Some(tile) }
        };
        for layer in self.scenes[self.layers[id].scene].layers.clone() {
            let Some(state) = self.layers[layer].collisions.as_deref_mut() else { continue };
            state.pairs.relocate(moved);
            if layer == id {
                state.catch_up(&self.sprites);
                *state = LayerCollisions {
                    pairs: std::mem::take(&mut state.pairs),
                    is_heard: state.is_heard,
                    ..Default::default()
                };
            }
        }
    }

    /// The layers on which a sprite may have a body. A map's shape may have one on any.
    fn layers_with_body_of(&self, sprite: SpriteId) -> impl Iterator<Item = LayerId> {
        let (layer, is_shared) = (self.sprites[sprite].layer, self.sprites[sprite].rig().is_map_shape);
        let all = if is_shared { &self.scenes[self.layers[layer].scene].layers[..] } else { &[] };
        all.iter()
            .copied()
            .filter(move |&other| other != layer && self.layers[other].collisions.is_some())
            .chain([layer])
    }

    /// Raises the exits of a sprite that is about to leave its layer for `to`, and has both layers expect that.
    pub(crate) fn transfer_body(&mut self, sprite: SpriteId, to: LayerId) {
        for id in Vec::from_iter(self.layers_with_body_of(sprite)) {
            self.with_collisions(id, |Self { layers, sprites, events, .. }, state| {
                state.catch_up(sprites);
                state.pairs.close(&mut Herald { layers, sprites, events }, state.is_heard, |party| party == sprite);
                if let Ok(number) = state.bodies.binary_search_by_key(&sprites[sprite].serial, |body| body.serial) {
                    state.bodies.remove(number);
                    state.casts.drain(number.min(state.casts.len())..(number + 1).min(state.casts.len()));
                    state.kin.retain(|&(child, first)| child != number && first != number);
                    let places = state.kin.iter_mut().flat_map(|(child, first)| [child, first]);
                    places.for_each(|place| *place -= usize::from(*place > number));
                }
                state.perches.retain(|perch| !perch.involves(sprite));
                state.queries = QueryCache::default();
            });
        }
        self.sprites[sprite].contacts = Contacts::default();
        let state = self.layers[to].collisions.get_or_insert_default();
        state.is_heard |= hears_collisions(self.sprites[sprite].topics);
        state.queries = QueryCache::default();
    }

    /// Raises the exits of the open pairs of sprites that have been removed.
    pub(crate) fn close_pairs_of(&mut self, removed: &[Object]) {
        let layers_of = |&object: &Object| match object {
            Object::Sprite(id) => Some(self.layers_with_body_of(id)),
            _ => None,
        };
        let mut layers: Vec<_> = removed.iter().filter_map(layers_of).flatten().collect();
        layers.sort_unstable();
        layers.dedup();
        for id in layers {
            self.with_collisions(id, |Self { layers, sprites, events, .. }, state| {
                state.catch_up(sprites);
                let mut herald = Herald { layers, sprites, events };
                state.pairs.close(&mut herald, state.is_heard, |party| sprites[party].removed);
            });
        }
    }
}
