//! An index of a layer's sprites that follows the changes to a few, and is made again when many have changed.

use super::body::Body;
use super::index::Index;
use super::laps::Laps;
use crate::base::geometry::Grid;
use crate::{Arena, Layer, Sprite, SpriteId};

/// What stands for a sprite in the index, if anything. One census is always given the same.
pub(super) trait BodyOf: Fn(SpriteId, &Sprite, &Grid) -> Option<Body> + Copy {}

impl<F: Fn(SpriteId, &Sprite, &Grid) -> Option<Body> + Copy> BodyOf for F {}

/// Sprites and their index.
#[derive(Default)]
pub(super) struct Roster {
    pub bodies: Vec<Body>,
    pub index: Index,
}

impl Roster {
    fn read(&mut self, ids: &[SpriteId], sprites: &Arena<Sprite>, grid: &Grid, body_of: impl BodyOf) {
        self.bodies.clear();
        self.bodies.extend(ids.iter().filter_map(|&id| body_of(id, sprites.get(id)?, grid)));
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

    pub fn note_write(&mut self, id: SpriteId, sprite: &Sprite, body_of: impl BodyOf) {
        let Some(grid) = &self.grid else { return };
        let is_followed = self.settled.follow(sprite.serial, body_of(id, sprite, grid));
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

    pub fn refresh(&mut self, layer: &Layer, sprites: &Arena<Sprite>, body_of: impl BodyOf) {
        if self.grid.replace(layer.grid) != Some(layer.grid) {
            self.settled.read(&layer.sprites, sprites, &layer.grid, body_of);
            self.recent_ids.clear();
            self.recent_is_stale = true;
        }
        if std::mem::take(&mut self.recent_is_stale) {
            self.recent.read(&self.recent_ids, sprites, &layer.grid, body_of);
        }
    }

    pub fn rosters(&self) -> [&Roster; 2] {
        [&self.settled, &self.recent]
    }
}
