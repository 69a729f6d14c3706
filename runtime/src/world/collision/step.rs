//! The collision phase of a tick: from sprites to bodies and back, and what a layer keeps in between.

use super::body::{Body, Heard};
use super::cells::{Cells, TileBodies};
use super::index::Index;
use super::laps::Laps;
use super::pairs::{Herald, Pairs, hears_collisions, is_about_collisions};
use super::perches::Perch;
use super::prefetch::{LEAD, prefetch};
use super::queries::QueryCache;
use super::solver::Solver;
use super::space::Party;
use super::{Contacts, triggers};
use crate::base::geometry::Grid;
use crate::{Arena, Layer, LayerId, Mover, Object, Sprite, SpriteId, Topic, World};
use glam::{DMat2, DVec2};
use gondwana_formats::CoordinateSystem::Orthogonal;
use gondwana_formats::limits;

/// Off orthogonal layers a corrected position is a multiple of this many cells. The way to pixels and back is not
/// exact there, and a body at rest would otherwise creep by the last bit.
const GRAIN: f64 = 1.0 / (1_u64 << 36) as f64;

#[derive(Clone, Default)]
pub(crate) struct LayerCollisions {
    /// As the last step left them, in creation order.
    bodies: Vec<Body>,
    index: Index,
    tiles: TileBodies,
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
            triggers::find_missed(&mut self.bodies, &mut self.index, &mut self.pairs, is_there);
        }
    }

    /// Makes the bodies and their index in one pass, and clears the sprites' contacts.
    fn read_bodies(&mut self, layer: &Layer, sprites: &mut Arena<Sprite>) {
        let layer_hears = hears_collisions(layer.topics);
        self.bodies.clear();
        let bodies = layer.sprites.iter().enumerate().filter_map(|(place, &id)| {
            if let Some(&later) = layer.sprites.get(place + LEAD).filter(|_| !self.bodies.is_empty()) {
                sprites.slot_of(later).into_iter().for_each(prefetch);
            }
            if sprites[id].contacts != Contacts::default() {
                sprites[id].contacts = Contacts::default();
            }
            let sprite = &sprites[id];
            let mut body = Body::of(id, sprite, sprite.stride, &layer.grid)?;
            if self.is_heard && (layer_hears || hears_collisions(sprite.topics)) {
                body.heard = Heard::Yes;
            }
            self.bodies.push(body);
            Some((body.area(), body.nature))
        });
        self.index.rebuild(Laps::of(&layer.grid), bodies);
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
        let layer = &self.layers[id];
        state.catch_up(&self.sprites);
        state.perches.drain(..).for_each(|perch| perch.restore(&mut self.sprites, &layer.grid));
        state.read_bodies(layer, &mut self.sprites);
        let LayerCollisions { bodies, index, tiles, pairs, earlier_pairs, perches, perched, .. } = state;
        std::mem::swap(pairs, earlier_pairs);
        pairs.make_room_for(bodies.len());
        if !bodies.is_empty() {
            tiles.read(layer, &self.library);
            let cells = Cells { layer, bodies: tiles };
            let news = Solver { cells, index, bodies, pairs, near: Vec::new(), news: Vec::new(), perched }.run();
            for body in news.into_iter().map(|number| &bodies[number]) {
                self.sprites[body.id].contacts = body.contacts;
                if body.at != body.from + body.travel || body.blocked != [0; 2] {
                    let gained = self.acceleration(Mover::Sprite(body.id)) * dt;
                    correct(&mut self.sprites[body.id], body, &layer.grid, gained);
                }
            }
            perches.extend(perched.drain(..).map(|(rider, ledge)| {
                let ledge = if let Party::Body(number) = ledge { Some(bodies[number as usize].id) } else { None };
                Perch::new(bodies[rider].id, ledge, &self.sprites, &layer.grid)
            }));
        }
        if state.is_heard {
            triggers::find_crossings(bodies, index, pairs);
            let mut herald = Herald { id, layer, sprites: &self.sprites, events: &mut self.events };
            pairs.announce_changes(earlier_pairs, &mut herald);
        } else {
            pairs.drop_passed();
        }
        earlier_pairs.clear();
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

    /// Drops what a layer has derived, after a reload has moved its cells. `place` says what has become of each party
    /// of an open pair.
    pub(crate) fn relocate_colliders(&mut self, id: LayerId, place: impl Fn(crate::Piece) -> Option<crate::Piece>) {
        if let Some(state) = self.layers[id].collisions.as_deref_mut() {
            state.catch_up(&self.sprites);
            state.pairs.relocate(id, place);
            *state = LayerCollisions {
                pairs: std::mem::take(&mut state.pairs),
                is_heard: state.is_heard,
                ..Default::default()
            };
        }
    }

    /// Raises the exits of a sprite that is about to leave its layer for `to`, and has both layers expect that.
    pub(crate) fn transfer_body(&mut self, sprite: SpriteId, to: LayerId) {
        let id = self.sprites[sprite].layer;
        self.with_collisions(id, |Self { layers, sprites, events, .. }, state| {
            state.catch_up(sprites);
            let mut herald = Herald { id, layer: &layers[id], sprites, events };
            state.pairs.close(&mut herald, state.is_heard, |party| party == sprite);
            if let Ok(number) = state.bodies.binary_search_by_key(&sprites[sprite].serial, |body| body.serial) {
                state.bodies.remove(number);
            }
            state.perches.retain(|perch| !perch.involves(sprite));
            state.queries = QueryCache::default();
        });
        self.sprites[sprite].contacts = Contacts::default();
        let state = self.layers[to].collisions.get_or_insert_default();
        state.is_heard |= hears_collisions(self.sprites[sprite].topics);
        state.queries = QueryCache::default();
    }

    /// Raises the exits of the open pairs of sprites that have been removed.
    pub(crate) fn close_pairs_of(&mut self, removed: &[Object]) {
        let layer_of = |&object: &Object| match object {
            Object::Sprite(id) => Some(self.sprites[id].layer),
            _ => None,
        };
        let mut layers: Vec<_> = removed.iter().filter_map(layer_of).collect();
        layers.sort_unstable();
        layers.dedup();
        for id in layers {
            self.with_collisions(id, |Self { layers, sprites, events, .. }, state| {
                state.catch_up(sprites);
                let mut herald = Herald { id, layer: &layers[id], sprites, events };
                state.pairs.close(&mut herald, state.is_heard, |party| sprites[party].removed);
            });
        }
    }
}

/// Gives a sprite the place where its body came to rest, and takes from its velocity what was blocked.
/// `gained` is the part of that velocity that it owes to this tick's acceleration.
fn correct(sprite: &mut Sprite, body: &Body, grid: &Grid, gained: DVec2) {
    let position = grid.unproject(body.at - Body::shape(sprite, grid).min);
    let position = match grid.system {
        Orthogonal => DVec2::select(body.at.cmpeq(body.from + body.travel), sprite.position, position),
        _ => (position / GRAIN).round() * GRAIN,
    };
    sprite.position = position.clamp(DVec2::splat(-limits::POSITION), DVec2::splat(limits::POSITION));

    let to_pixels = match grid.system {
        Orthogonal => DMat2::IDENTITY,
        _ => {
            // Between hexagons the slope changes from cell to cell, so take the cell that it came through.
            let cell = (position - sprite.velocity.signum() * 1e-9).floor();
            let step = |by: DVec2| grid.project(cell + by) - grid.project(cell);
            DMat2::from_cols(step(DVec2::X), step(DVec2::Y))
        }
    };
    let (before, gained) = (to_pixels * sprite.velocity, to_pixels * gained);
    let mut after = before;
    for axis in (0..2).filter(|&axis| before[axis] * f64::from(body.blocked[axis]) < 0.0) {
        // What one tick of acceleration gave it is weight, not a blow, and bouncing it back would never end.
        let is_resting = before[axis] * gained[axis] > 0.0 && before[axis].abs() <= gained[axis].abs() * (1.0 + 1e-9);
        after[axis] = if is_resting { 0.0 } else { 0.0 - before[axis] * sprite.bounce };
    }
    if after != before {
        sprite.velocity = to_pixels.inverse() * after + 0.0;
    }
}
