//! What a GSPR entry or a Tiled object says about behaviours: the scripts on a sprite, and the pictures that they drive.

use std::sync::Arc;

use super::{Custom, Properties, Property, SpriteDef};

/// The custom property of a Tiled object that names its script.
const SCRIPT_PROPERTY: &str = "script";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct EntityDef {
    pub behaviours: Vec<BehaviourDef>,
    /// With none, the sprite has one picture with the default settings.
    pub pictures: Vec<PictureDef>,
    /// Degrees: 0 is down the screen, and 90 is right.
    pub facing: f64,
    /// Pixels above the ground.
    pub elevation: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct BehaviourDef {
    /// A path from the game's top folder, with or without `.lua`.
    pub script: String,
    /// Values for its `public` fields.
    pub fields: Properties,
}

/// One Sprite component.
#[derive(Clone, Debug, PartialEq)]
pub struct PictureDef {
    /// Image paths by slot, from the front view round. An empty or absent one is an empty slot.
    pub textures: Vec<String>,
    /// 0 for one side, 1 for eight and 2 for four.
    pub side_count: u8,
    pub color: [f64; 4],
    pub offset: [f64; 3],
    pub is_active: bool,
    pub is_static: bool,
    pub mirror_sides: bool,
    pub cutout: bool,
}

impl PictureDef {
    pub const SLOTS: usize = 8;
    /// The most pictures, and the most scripts, on one sprite.
    pub const MOST: usize = 256;
}

impl Default for PictureDef {
    fn default() -> Self {
        Self {
            textures: Vec::new(),
            side_count: 0,
            color: [1.0; 4],
            offset: [0.0; 3],
            is_active: true,
            is_static: false,
            mirror_sides: false,
            cutout: false,
        }
    }
}

impl EntityDef {
    /// The script or scripts that the `script` property names, each with the other properties as its fields.
    pub(crate) fn of_object(custom: &Custom) -> Self {
        let named = match custom.properties.get(SCRIPT_PROPERTY) {
            Some(Property::List(items)) => items,
            one => one.map_or(&[][..], std::slice::from_ref),
        };
        let behaviour = |item: &Property| match item {
            Property::Text(script) if !script.trim().is_empty() => {
                let mut fields = custom.properties.clone();
                fields.remove(SCRIPT_PROPERTY);
                Some(BehaviourDef { script: script.trim().to_owned(), fields })
            }
            _ => None,
        };
        Self { behaviours: named.iter().filter_map(behaviour).collect(), ..Self::default() }
    }
}

impl SpriteDef {
    /// Its behaviours and pictures, if it has any.
    pub fn entity(&self) -> Option<&EntityDef> {
        self.extra.entity.as_deref()
    }

    pub fn with_entity(mut self, entity: EntityDef) -> Self {
        self.extra.entity = (entity != EntityDef::default()).then(|| Arc::new(entity));
        self
    }
}
