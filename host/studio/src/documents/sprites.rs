//! A group of sprites in the form that is edited.

use super::member::free_name;
use super::shared::Shared;
use gondwana_formats::{Guid, SpriteDef, SpriteGroupDef};
use std::hash::{BuildHasher, RandomState};

pub type Sprite = Shared<SpriteDef>;

#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    /// With no sprites.
    pub def: SpriteGroupDef,
    pub sprites: Vec<Sprite>,
}

/// Of version 4.
pub fn new_guid() -> Guid {
    let [high, low] = [0, 1].map(|half| u128::from(RandomState::new().hash_one(half)));
    Guid((high << 64 | low) & !(0xf << 76 | 0x3 << 62) | 0x4 << 76 | 0x2 << 62)
}

impl Group {
    pub fn of(mut def: SpriteGroupDef) -> Self {
        Self { sprites: std::mem::take(&mut def.sprites).into_iter().map(Sprite::new).collect(), def }
    }

    pub fn to_def(&self) -> SpriteGroupDef {
        SpriteGroupDef {
            sprites: self.sprites.iter().map(|sprite| SpriteDef::clone(sprite)).collect(),
            ..self.def.clone()
        }
    }

    /// Adds one like `model`, with a new GUID and a free nickname, and gives its place.
    pub fn add(&mut self, model: &SpriteDef) -> usize {
        let wanted = model.name.as_deref().unwrap_or("sprite");
        let is_number = |suffix: &str| !suffix.is_empty() && suffix.bytes().all(|byte| byte.is_ascii_digit());
        let root = wanted.rsplit_once('-').filter(|(_, suffix)| is_number(suffix)).map_or(wanted, |(root, _)| root);
        let name = free_name(self.sprites.iter().filter_map(|sprite| sprite.name.as_deref()), root);
        self.sprites.push(Sprite::new(SpriteDef { id: Some(new_guid()), name: Some(name), ..model.clone() }));
        self.sprites.len() - 1
    }
}

/// Its nickname, or else what it shows.
pub fn label(sprite: &SpriteDef) -> String {
    let frame = sprite.frame.as_ref().map(|frame| if frame.region == "default" { &frame.sheet } else { &frame.region });
    sprite
        .name
        .clone()
        .unwrap_or_else(|| format!("({})", sprite.animation.as_ref().or(frame).map_or("no nickname", String::as_str)))
}
