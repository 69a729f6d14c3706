//! One name for anything in the world.

use crate::{CompositeId, DrawingId, LayerId, SceneId, SpriteId, TileId, ViewId, World};

macro_rules! objects {
    ($($kind:ident($id:ty)),+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Object { $($kind($id)),+ }

        $(impl From<$id> for Object {
            #[inline]
            fn from(id: $id) -> Self {
                Self::$kind(id)
            }
        })+
    };
}

objects!(
    Scene(SceneId),
    Layer(LayerId),
    Tile(TileId),
    Sprite(SpriteId),
    View(ViewId),
    Drawing(DrawingId),
    Composite(CompositeId)
);

impl World {
    /// Only scenes, layers, tiles and sprites have a name that the world keeps, and only until they are swept.
    pub fn knows_name_of(&self, object: Object) -> bool {
        !matches!(object, Object::View(_) | Object::Drawing(_) | Object::Composite(_))
            && self.removal_state(object).is_some()
    }

    pub fn name(&self, object: Object) -> Option<&str> {
        match object {
            Object::Scene(id) => self.scenes.get(id)?.name.as_deref(),
            Object::Layer(id) => self.layers.get(id)?.name.as_deref(),
            Object::Tile(id) => self.layers.get(id.layer)?.tiles.names.get(&id.index).map(String::as_str),
            Object::Sprite(id) => self.sprites.get(id)?.name.as_deref(),
            Object::View(_) | Object::Drawing(_) | Object::Composite(_) => None,
        }
    }

    /// Names an object that has not been swept.
    pub fn set_name(&mut self, object: Object, name: Option<&str>) {
        match (object, name) {
            (Object::Scene(id), _) => self.scenes[id].name = name.map(String::from),
            (Object::Layer(id), _) => self.layers[id].name = name.map(String::from),
            (Object::Tile(id), Some(name)) => drop(self.layers[id.layer].tiles.names.insert(id.index, name.to_owned())),
            (Object::Tile(id), None) => drop(self.layers[id.layer].tiles.names.remove(&id.index)),
            (Object::Sprite(id), _) => self.rename_sprite(id, name),
            (Object::View(_) | Object::Drawing(_) | Object::Composite(_), _) => {}
        }
    }
}
