//! GSCN: scenes, their layers and their tiles.

use super::{ColliderDef, Extra, FrameRef, Guid, SourceRecord};
use crate::{CoordinateSystem, Transform};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SceneDef {
    pub id: String,
    /// Collision groups, defined in order after the built-in ones, which may be listed too.
    pub groups: Vec<String>,
    pub profiles: Vec<ProfileDef>,
    pub layers: Vec<LayerDef>,
    pub sheet_sources: Vec<SourceRecord>,
    pub animation_sources: Vec<SourceRecord>,
    pub extra: Extra,
}

/// A collision profile: the group that a body is in, and those that it meets.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ProfileDef {
    pub name: String,
    pub group: String,
    pub collides_with: Vec<String>,
    pub collides_with_all: bool,
}

/// The form in which collision group and profile names are compared: `WorldStatic` and `world_static` are one name.
pub fn collision_key(name: &str) -> String {
    name.chars().filter(|&letter| letter != '_').flat_map(char::to_lowercase).collect()
}

#[derive(Clone, Debug, PartialEq)]
pub struct LayerDef {
    pub id: String,
    pub system: CoordinateSystem,
    /// Columns and rows.
    pub size: [i32; 2],
    /// A cell's size in pixels.
    pub tile: [i32; 2],
    pub z: i32,
    pub parallax: f64,
    pub visible: bool,
    pub wrap: [bool; 2],
    pub show_grid: bool,
    pub show_collision: bool,
    /// Pixels, subtracted from positions.
    pub origin: [i32; 2],
    /// The collision profile of tiles that name none.
    pub tile_profile: String,
    /// Any cells, in any order. The rest are empty.
    pub tiles: Vec<TileDef>,
    pub extra: Extra,
}

impl Default for LayerDef {
    fn default() -> Self {
        Self {
            id: String::new(),
            system: CoordinateSystem::default(),
            size: [0, 0],
            tile: [32, 32],
            z: 0,
            parallax: 1.0,
            visible: true,
            wrap: [false, false],
            show_grid: false,
            show_collision: false,
            origin: [0, 0],
            tile_profile: "World".into(),
            tiles: Vec::new(),
            extra: Extra::default(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct TileDef {
    pub x: i32,
    pub y: i32,
    pub id: Option<Guid>,
    pub name: Option<String>,
    pub visible: bool,
    pub transform: Transform,
    pub frame: Option<FrameRef>,
    /// Kept for editors. A tile with an animation plays it either way.
    pub enable_animator: bool,
    pub animation: Option<String>,
    pub start_animation: bool,
    pub fog: bool,
    pub collider: ColliderDef,
    pub extra: Extra,
}

impl Default for TileDef {
    fn default() -> Self {
        Self {
            x: 0,
            y: 0,
            id: None,
            name: None,
            visible: true,
            transform: Transform::default(),
            frame: None,
            enable_animator: false,
            animation: None,
            start_animation: false,
            fog: false,
            collider: ColliderDef::default(),
            extra: Extra::default(),
        }
    }
}
