//! Finding a scene's sprites by name, or by the class that a map gave them.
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
    /// The hash of a name or a class, then the serial. Sprites that have gone or been renamed are dropped when they are met.
    entries: BTreeSet<(u64, u64, SpriteId)>,
    /// That of the newest sprite that has been entered.
    last_serial: u64,
}

#[derive(Clone, Copy)]
enum Label {
    Name,
    Class,
}

impl Label {
    fn of(self, sprite: &Sprite) -> Option<&str> {
        match self {
            Self::Name => sprite.name.as_deref(),
            Self::Class => sprite.object.as_ref()?.custom.class.as_deref(),
        }
    }

    fn hash(self, text: &str) -> u64 {
        digest_of(text) << 1 | self as u64
    }
}

impl SpriteNames {
    fn index(&self) -> MutexGuard<'_, Index> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Index {
    fn enter(&mut self, id: SpriteId, sprite: &Sprite) {
        let hashes = [Label::Name, Label::Class].into_iter().filter_map(|label| Some(label.hash(label.of(sprite)?)));
        self.entries.extend(hashes.map(|hash| (hash, sprite.serial, id)));
    }

    /// Starts afresh once most entries are stale.
    fn limit_to(&mut self, sprite_count: usize) {
        if self.entries.len() > 4 * sprite_count + 64 {
            *self = Self::default();
        }
    }
}

impl World {
    pub(crate) fn rename_sprite(&mut self, id: SpriteId, name: Option<&str>) {
        self.sprites[id].name = name.map(Box::from);
        self.note_labels(id);
    }

    /// After a change to a sprite's name or class.
    pub(crate) fn note_labels(&self, id: SpriteId) {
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
        self.sprites_labelled(Label::Name, name).next()
    }

    /// All such sprites, oldest first.
    #[doc(hidden)]
    pub fn sprites_named(&self, name: &str) -> Vec<SpriteId> {
        self.sprites_labelled(Label::Name, name).collect()
    }

    #[doc(hidden)]
    pub fn sprites_of_class(&self, class: &str) -> Vec<SpriteId> {
        self.sprites_labelled(Label::Class, class).collect()
    }

    fn sprites_labelled(&self, label: Label, text: &str) -> impl Iterator<Item = SpriteId> {
        let scene = &self.scenes[self.open_scene];
        let mut index = scene.sprite_names.index();
        index.limit_to(scene.sprites.len());
        let entered = std::mem::replace(&mut index.last_serial, self.last_serial);
        for &id in scene.sprites.iter().rev().take_while(|&&id| self.sprites[id].serial > entered) {
            index.enter(id, &self.sprites[id]);
        }
        let (hash, mut serial) = (label.hash(text), 0);
        std::iter::from_fn(move || {
            loop {
                let later = index.entries.range((hash, serial, SpriteId::from_bits(0))..).next();
                let entry = *later.filter(|entry| entry.0 == hash)?;
                serial = entry.1 + 1;
                match self.sprites.get(entry.2).filter(|sprite| !sprite.removed).and_then(|sprite| label.of(sprite)) {
                    Some(own) if own == text => return Some(entry.2),
                    Some(own) if label.hash(own) == hash => {}
                    _ => drop(index.entries.remove(&entry)),
                }
            }
        })
    }

    /// The sprite of the open scene with this serial, unless it has been removed.
    pub fn sprite_with_serial(&self, serial: u64) -> Option<SpriteId> {
        let sprites = self.sprites_on(None);
        let place = sprites.binary_search_by_key(&serial, |&id| self.sprites[id].serial).ok()?;
        Some(sprites[place]).filter(|&id| !self.sprites[id].removed)
    }
}
