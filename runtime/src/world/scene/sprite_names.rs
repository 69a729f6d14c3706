//! Finding a scene's sprites by name.
//!
//! The index is brought up to date by each search, so a game that makes none pays nothing.

use super::{Sprite, SpriteId};
use crate::World;
use crate::base::digest::digest_of;
use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(Default)]
pub(crate) struct SpriteNames(Mutex<Index>);

/// A copy starts empty, and fills as it is asked.
impl Clone for SpriteNames {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[derive(Default)]
struct Index {
    /// The hash of a name, then the serial. Sprites that have gone or been renamed are dropped when they are met.
    entries: BTreeSet<(u64, u64, SpriteId)>,
    /// That of the newest sprite that has been entered.
    last_serial: u64,
}

impl SpriteNames {
    fn index(&self) -> MutexGuard<'_, Index> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Index {
    fn enter(&mut self, id: SpriteId, sprite: &Sprite) {
        self.entries.extend(sprite.name.as_deref().map(|name| (digest_of(name), sprite.serial, id)));
    }

    /// Starts afresh once most entries are stale.
    fn limit_to(&mut self, sprite_count: usize) {
        if self.entries.len() > 2 * sprite_count + 64 {
            *self = Self::default();
        }
    }
}

impl World {
    pub(crate) fn rename_sprite(&mut self, id: SpriteId, name: Option<&str>) {
        self.sprites[id].name = name.map(Box::from);
        let sprite = &self.sprites[id];
        let scene = &self.scenes[self.layers[sprite.layer].scene];
        let mut index = scene.sprite_names.index();
        index.limit_to(scene.sprites.len());
        if sprite.serial <= index.last_serial {
            index.enter(id, sprite);
        }
    }

    /// The oldest sprite of the open scene with this name that has not been removed.
    pub fn find_sprite(&self, name: &str) -> Option<SpriteId> {
        let scene = &self.scenes[self.open_scene];
        let mut index = scene.sprite_names.index();
        index.limit_to(scene.sprites.len());
        let entered = std::mem::replace(&mut index.last_serial, self.last_serial);
        for &id in scene.sprites.iter().rev().take_while(|&&id| self.sprites[id].serial > entered) {
            index.enter(id, &self.sprites[id]);
        }
        let (hash, mut serial) = (digest_of(name), 0);
        loop {
            let entry = *index.entries.range((hash, serial, SpriteId::from_bits(0))..).next()?;
            let sprite = self.sprites.get(entry.2).filter(|sprite| !sprite.removed);
            match sprite.and_then(|sprite| sprite.name.as_deref()) {
                _ if entry.0 != hash => return None,
                Some(own) if own == name => return Some(entry.2),
                Some(own) if digest_of(own) == hash => serial = entry.1 + 1,
                _ => drop(index.entries.remove(&entry)),
            }
        }
    }

    /// The sprite of the open scene with this serial, unless it has been removed.
    pub fn sprite_with_serial(&self, serial: u64) -> Option<SpriteId> {
        let sprites = self.sprites_on(None);
        let place = sprites.binary_search_by_key(&serial, |&id| self.sprites[id].serial).ok()?;
        Some(sprites[place]).filter(|&id| !self.sprites[id].removed)
    }
}
