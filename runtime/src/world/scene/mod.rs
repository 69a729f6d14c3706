//! Scenes, their layers, and the tiles and sprites on them.

mod cloning;
mod composite;
mod families;
mod figure;
mod layer;
mod maps;
mod queries;
mod rig;
pub(crate) mod rooms;
mod solid_layers;
mod sprite;
mod sprite_names;
mod terrain;
mod tiles;
mod transfer;

pub use composite::{Composite, CompositeAnchor, CompositeId};
pub use figure::{Figure, Piece};
pub(crate) use layer::Exact;
pub use layer::{Layer, LayerId};
pub use maps::SolidCells;
pub use rig::Rig;
pub use sprite::{Sprite, SpriteId};
pub(crate) use terrain::{Brush, Brushes};
pub(crate) use tiles::Tiles;
pub use tiles::{CellContents, Shade, Tile, TileId};

use crate::base::arena::Id;
use crate::base::geometry::Area;
use crate::world::collision::CollisionRules;
use crate::{Event, Happening, Object, World};
use gondwana_formats::{Color, Custom};
use std::sync::Arc;

pub type SceneId = Id<Scene>;

#[derive(Clone, Default)]
pub struct Scene {
    pub name: Option<String>,
    pub rules: CollisionRules,
    /// Takes the place of the world's while the scene is open.
    pub background: Option<Color>,
    /// Pulls entities down to the ground, times their gravity scale, in pixels a second squared.
    pub gravity: f64,
    pub(crate) custom: Option<Arc<Custom>>,
    /// In creation order. Like every list in the world, it keeps removed objects until they are swept.
    pub(crate) layers: Vec<LayerId>,
    /// In creation order, across all layers.
    pub(crate) sprites: Vec<SpriteId>,
    pub(crate) sprite_names: sprite_names::SpriteNames,
    /// Whether any sprite may have an animation, or a lifetime. Without one, a walk over them all is saved.
    pub(crate) has_animated_sprites: bool,
    pub(crate) has_mortal_sprites: bool,
    pub(crate) has_families: bool,
    pub(crate) rooms: Option<Box<rooms::Rooms>>,
    /// Those of its map's tilesets.
    pub(crate) terrains: Vec<Arc<gondwana_formats::internal::TerrainSet>>,
    /// The seconds for which its animations have run, and the tick in which it was loaded, in which they did not.
    pub(crate) clock: f64,
    pub(crate) began: u64,
    pub(crate) removed: bool,
}

impl Scene {
    pub fn sprites(&self) -> &[SpriteId] {
        &self.sprites
    }
}

impl World {
    /// The scene that is stepped and drawn.
    pub fn open_scene(&self) -> SceneId {
        self.open_scene
    }

    /// Opens `scene`. The one that it replaces is removed unless `keep`.
    pub fn switch_scene(&mut self, scene: SceneId, keep: bool) {
        let old = std::mem::replace(&mut self.open_scene, scene);
        if old != scene && !keep {
            self.remove(Object::Scene(old));
        }
        self.events.push(Event { target: scene.into(), what: Happening::SceneOpened });
        self.clamp_cameras();
    }

    pub(crate) fn scene_of_mut(&mut self, sprite: SpriteId) -> &mut Scene {
        &mut self.scenes[self.layers[self.sprites[sprite].layer].scene]
    }

    /// A scene's layers that have not been removed, in creation order.
    pub fn layers_of(&self, scene: SceneId) -> impl Iterator<Item = (LayerId, &Layer)> {
        self.scenes[scene].layers.iter().map(|&id| (id, &self.layers[id])).filter(|(_, layer)| !layer.removed)
    }

    pub fn find_layer(&self, scene: SceneId, name: &str) -> Option<LayerId> {
        self.layers_of(scene).find(|(_, layer)| layer.name.as_deref() == Some(name)).map(|(id, _)| id)
    }

    /// The least area that holds every layer, hidden ones included, or in a world, every room.
    pub fn scene_bounds(&self, scene: SceneId) -> Option<Area> {
        if let Some(rooms) = &self.scenes[scene].rooms {
            return Some(rooms.bounds);
        }
        self.layers_of(scene).filter_map(|(_, layer)| layer.bounds(&self.library)).reduce(Area::union)
    }
}
