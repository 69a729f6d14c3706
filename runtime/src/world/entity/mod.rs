//! What behaviours add to a sprite: its scripts, height, facing and pictures.
//!
//! It lies in a side table, so a sprite without any of it is no larger and no slower. Space here is the scripts' own:
//! x is right, z is down the screen and y is height, all in world pixels.

mod body;
mod definition;
mod pictures;

pub use pictures::SpritePicture;

use crate::base::digest::Digest;
use crate::{SpriteId, World};
use glam::{DVec2, DVec3};
use gondwana_formats::{BehaviourDef, Property};
use rustc_hash::FxHashSet;
use std::collections::VecDeque;
use std::sync::LazyLock;

/// A script on a sprite, as a file or a clone would have it. Its running state is Lua's.
#[derive(Clone)]
pub struct Attachment {
    /// Different for each attachment in a world.
    pub number: u32,
    pub def: BehaviourDef,
    /// Whether a definition file made it, so that edits to the file reach it.
    is_defined: bool,
}

#[derive(Clone)]
pub struct Entity {
    pub attachments: Vec<Attachment>,
    pub pictures: Vec<SpritePicture>,
    pub mass: f64,
    pub gravity_scale: f64,
    /// Pixels a second that are lost each second.
    pub friction: f64,
    pub animation_speed: f64,
    pub(crate) height: f64,
    /// A unit quaternion.
    rotation: [f64; 4],
    /// The rotation's turn about the vertical, in degrees.
    pub(crate) yaw: f64,
    /// As last written. Its x and z count only while they round to the sprite's size.
    scale: DVec3,
    /// As last written. Its x and z count only while the sprite's velocity is `steered`.
    velocity: DVec3,
    steered: DVec2,
    /// The pixels a second that a follow or a move took it in the last tick.
    led_velocity: DVec2,
}

impl Default for Entity {
    fn default() -> Self {
        Self {
            attachments: Vec::new(),
            pictures: vec![SpritePicture::default()],
            mass: 1.0,
            gravity_scale: 9.8,
            friction: 0.0,
            animation_speed: 1.0,
            height: 0.0,
            rotation: [0.0, 0.0, 0.0, 1.0],
            yaw: 0.0,
            scale: DVec3::splat(32.0),
            velocity: DVec3::ZERO,
            steered: DVec2::ZERO,
            led_velocity: DVec2::ZERO,
        }
    }
}

/// What a sprite is until something is written to it.
static PLAIN: LazyLock<Entity> = LazyLock::new(Entity::default);

#[derive(Clone, Default)]
pub(crate) struct Entities {
    /// Side by side, since every tick walks them all.
    list: Vec<Entity>,
    /// Places in the list, by the sprite's slot.
    places: Vec<Option<u32>>,
    unused: Vec<u32>,
    /// Where follows and moves found their sprites this tick, in cells.
    led: Vec<(SpriteId, DVec2)>,
    last_number: u32,
    /// The sprites whose attachments have changed without a script's doing.
    waiting: VecDeque<SpriteId>,
    /// The textures that have been warned of.
    missing: FxHashSet<String>,
    pub(crate) warnings: Vec<String>,
}

impl Entities {
    #[inline]
    pub(crate) fn of(&self, id: SpriteId) -> &Entity {
        match self.places.get(id.slot() as usize) {
            Some(&Some(place)) => &self.list[place as usize],
            _ => &PLAIN,
        }
    }

    pub(crate) fn free(&mut self, id: SpriteId) {
        if let Some(place) = self.places.get_mut(id.slot() as usize).and_then(Option::take) {
            self.list[place as usize] = Entity::default();
            self.unused.push(place);
        }
    }

    #[cold]
    fn add(&mut self, id: SpriteId) -> u32 {
        let slot = id.slot() as usize;
        self.places.resize(self.places.len().max(slot + 1), None);
        *self.places[slot].insert(self.unused.pop().unwrap_or_else(|| {
            self.list.push(Entity::default());
            self.list.len() as u32 - 1
        }))
    }

    fn next_number(&mut self) -> u32 {
        self.last_number = self.last_number.wrapping_add(1);
        self.last_number
    }
}

/// Sprites passed to these must not have been swept.
impl World {
    #[inline]
    pub fn entity(&self, id: SpriteId) -> &Entity {
        self.entities.of(id)
    }

    #[inline]
    pub fn entity_mut(&mut self, id: SpriteId) -> &mut Entity {
        let place = self.entities.places.get(id.slot() as usize).copied().flatten().unwrap_or_else(|| {
            self.sprites[id].is_entity = true;
            self.entities.add(id)
        });
        &mut self.entities.list[place as usize]
    }

    /// Notes a script that Lua has attached, and gives its number.
    pub fn add_attachment(&mut self, id: SpriteId, def: BehaviourDef) -> u32 {
        let number = self.entities.next_number();
        self.entity_mut(id).attachments.push(Attachment { number, def, is_defined: false });
        number
    }

    /// The first sprite whose scripts have yet to be loaded or brought up to date. `done` takes one off the list.
    #[inline]
    pub fn waiting_entity(&mut self, done: Option<SpriteId>) -> Option<SpriteId> {
        while let Some(&id) = self.entities.waiting.front() {
            if Some(id) != done && self.is_valid(id.into()) {
                return Some(id);
            }
            self.entities.waiting.pop_front();
        }
        None
    }

    /// The sprites with behaviours that have been removed this tick.
    pub fn removed_entities(&self) -> impl Iterator<Item = SpriteId> {
        self.removals.pending.iter().filter_map(|object| match *object {
            crate::Object::Sprite(id) if self.sprites[id].is_entity => Some(id),
            _ => None,
        })
    }

    /// What has been odd about textures since the last call.
    pub fn take_entity_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.entities.warnings)
    }

    /// Gives a clone its source's scripts, pictures and settings, at rest.
    pub(crate) fn clone_entity(&mut self, source: SpriteId, clone: SpriteId) {
        if !self.sprites[source].is_entity {
            return;
        }
        let (velocity, steered, led_velocity) = Default::default();
        let mut entity = Entity { velocity, steered, led_velocity, ..self.entity(source).clone() };
        entity.attachments.iter_mut().for_each(|attachment| attachment.number = self.entities.next_number());
        self.entities.waiting.extend((!entity.attachments.is_empty()).then_some(clone));
        *self.entity_mut(clone) = entity;
    }
}

impl Entity {
    pub(crate) fn digest(&self, digest: &mut Digest) {
        digest.numbers([self.mass, self.gravity_scale, self.friction, self.animation_speed, self.height]);
        digest.numbers(self.rotation);
        digest.numbers(self.scale.to_array());
        digest.numbers(self.velocity.to_array());
        digest.add((self.attachments.len(), self.pictures.len()));
        for Attachment { def, .. } in &self.attachments {
            digest.add(&def.script);
            def.fields.iter().for_each(|field| digest_field(field, digest));
        }
        self.pictures.iter().for_each(|picture| picture.digest(digest));
    }
}

fn digest_field((name, value): (&String, &Property), digest: &mut Digest) {
    digest.add(name);
    match value {
        Property::Bool(truth) => digest.add(truth),
        Property::Int(number) => digest.add(number),
        Property::Float(number) => digest.numbers([*number]),
        Property::Text(text) => digest.add(text),
        Property::Members(members) => members.iter().for_each(|member| digest_field(member, digest)),
        Property::List(items) => items.iter().for_each(|item| digest_field((name, item), digest)),
    }
}
