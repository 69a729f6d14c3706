//! An index of a layer's sprites that follows the changes to a few, and is made again when many have changed.

use super::body::{Body, Casts, keep_cast};
use super::index::Index;
use super::laps::Laps;
use super::moulds::Cast;
use crate::base::geometry::Grid;
use crate::{Arena, Sprite, SpriteId};
use std::borrow::Cow;
use std::sync::Arc;

/// What stands for a sprite in the index, if anything, with its form. One census is always given the same.
pub(super) type BodyOf<'a> = &'a mut dyn FnMut(SpriteId, &Sprite) -> Option<(Body, Option<Arc<Cast>>)>;

/// Sprites and their index.
#[derive(Default)]
pub(super) struct Roster {
    pub bodies: Vec<Body>,
    pub casts: Casts,
    pub index: Index,
}

impl Roster {
    fn read(&mut self, ids: &[SpriteId], sprites: &Arena<Sprite>, grid: &Grid, body_of: BodyOf) {
        self.bodies.clear();
        self.casts.clear();
        for (body, cast) in ids.iter().filter_map(|&id| body_of(id, sprites.get(id)?)) {
            cast.into_iter().for_each(|cast| keep_cast(&mut self.casts, self.bodies.len(), cast));
            self.bodies.push(body);
        }
        self.index.rebuild(Laps::of(grid), self.bodies.iter().map(|body| (body.area(), body.nature)));
    }

    /// Follows a change to a sprite, and says whether that was enough.
    fn follow(&mut self, serial: u64, now: Option<(Body, Option<Arc<Cast>>)>) -> bool {
        let Ok(number) = self.bodies.binary_search_by_key(&serial, |body| body.serial) else { return now.is_none() };
        let (old, old_cast) = (&self.bodies[number], self.casts.get(number).and_then(Option::as_ref));
        let is_alike = |(now, cast): &(Body, Option<Arc<Cast>>)| {
            (now.size, now.nature, cast.as_ref().map(Arc::as_ptr)) == (old.size, old.nature, old_cast.map(Arc::as_ptr))
        };
        let is_enough = now.as_ref().is_none_or(is_alike);
        match now.filter(|_| is_enough) {
            Some((now, _)) => self.index.place(number, now.area()),
            None => self.index.unlink(number),
        }
        is_enough
    }
}

#[derive(Default)]
pub(super) struct Census {
    /// The grid that the rosters were made for. It is absent when they have to be made again.
    grid: Option<Grid>,
    settled: Roster,
    /// The few that have appeared or changed in shape since `settled` was made.
    recent: Roster,
    recent_ids: Vec<SpriteId>,
    recent_is_stale: bool,
}

impl Census {
    pub fn forget(&mut self) {
        self.grid = None;
    }

    pub fn is_current(&self, grid: &Grid) -> bool {
        self.grid.as_ref() == Some(grid)
    }

    pub fn note_write(&mut self, id: SpriteId, sprite: &Sprite, body_of: BodyOf) {
        if self.grid.is_none() {
            return;
        }
        let is_followed = self.settled.follow(sprite.serial, body_of(id, sprite));
        if self.recent_ids.contains(&id) {
            self.recent_is_stale = true;
        } else if !is_followed {
            self.recent_ids.push(id);
            self.recent_is_stale = true;
            if self.recent_ids.len() > 8 + self.settled.bodies.len().isqrt() {
                self.forget();
            }
        }
    }

    /// `all` lists the sprites, and is asked only if they have to be read again.
    pub fn refresh<'a>(
        &mut self,
        grid: &Grid,
        all: impl FnOnce() -> Cow<'a, [SpriteId]>,
        sprites: &Arena<Sprite>,
        body_of: BodyOf,
    ) {
        if self.grid.replace(*grid) != Some(*grid) {
            self.settled.read(&all(), sprites, grid, body_of);
            self.recent_ids.clear();
            self.recent_is_stale = true;
        }
        if std::mem::take(&mut self.recent_is_stale) {
            self.recent.read(&self.recent_ids, sprites, grid, body_of);
        }
    }

    pub fn rosters(&self) -> [&Roster; 2] {
        [&self.settled, &self.recent]
    }
}
