//! GSPR: groups of sprites.

use super::{ColliderDef, Extra, FrameRef, Guid, SourceRecord};
use crate::{AlignX, AlignY};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SpriteGroupDef {
    pub key: String,
    pub sprites: Vec<SpriteDef>,
    pub sheet_sources: Vec<SourceRecord>,
    pub scene_sources: Vec<SourceRecord>,
    pub animation_sources: Vec<SourceRecord>,
    pub extra: Extra,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SpriteDef {
    /// Never all zeros.
    pub id: Option<Guid>,
    pub name: Option<String>,
    pub scene: String,
    pub layer: String,
    /// Column and row.
    pub position: [f64; 2],
    pub frame: Option<FrameRef>,
    pub animation: Option<String>,
    pub start_animation: bool,
    pub visible: bool,
    pub z: i32,
    /// Degrees clockwise.
    pub rotation: f64,
    pub align_x: AlignX,
    pub align_y: AlignY,
    pub nudge: [i32; 2],
    /// Pixels; `[0, 0]` keeps the size of a new sprite.
    pub size: [i32; 2],
    pub fog: bool,
    pub collider: ColliderDef,
    /// Applied last: false turns collision off, true turns `None` into `Blocking`, and `None` follows the type.
    pub collisions_enabled: Option<bool>,
    pub extra: Extra,
}

impl Default for SpriteDef {
    fn default() -> Self {
        Self {
            id: None,
            name: None,
            scene: String::new(),
            layer: String::new(),
            position: [0.0, 0.0],
            frame: None,
            animation: None,
            start_animation: false,
            visible: true,
            z: 1,
            rotation: 0.0,
            align_x: AlignX::default(),
            align_y: AlignY::default(),
            nudge: [0, 0],
            size: [0, 0],
            fog: false,
            collider: ColliderDef::default(),
            collisions_enabled: None,
            extra: Extra::default(),
        }
    }
}
