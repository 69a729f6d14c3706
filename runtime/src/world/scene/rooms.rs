//! What a scene that is a world of rooms knows of them. `loading::rooms` brings them in and drops them.

use super::{LayerId, SceneId, SolidCells, SpriteId};
use crate::World;
use crate::base::geometry::Area;
use glam::dvec2;
use gondwana_formats::internal::{RoomDef, WorldDef};
use gondwana_formats::{Custom, MapObject, Rect, SceneDef, SpriteDef};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

/// By a layer's name.
pub type SolidChoice = Vec<(String, SolidCells)>;

/// What decides which rooms are loaded.
#[derive(Clone, Copy, PartialEq)]
pub enum Focus {
    Camera,
    Sprite(SpriteId),
    Point(glam::DVec2),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RoomEvent {
    Loaded,
    Dropped,
    Entered,
    Left,
}

#[derive(Clone)]
pub struct Rooms {
    pub focus: Focus,
    /// The last that the focus was in.
    pub current: Option<usize>,
    /// Those that are yet to be announced.
    pub events: VecDeque<(RoomEvent, usize)>,
    /// A reload only adds to them, so a place always means one room.
    pub all: Vec<Room>,
    pub(crate) def: Arc<WorldDef>,
    /// What it was opened by.
    pub(crate) name: String,
    pub(crate) bounds: Area,
    pub(crate) solid: SolidChoice,
    /// The layers that span the rooms, by name.
    pub(crate) spans: BTreeMap<String, LayerId>,
    /// The places of the rooms that are loaded.
    pub(crate) loaded: BTreeSet<usize>,
    /// The places of those that have been dropped while some of their sprites were elsewhere.
    pub(crate) strayed: BTreeSet<usize>,
    /// Where the camera's centre came to rest for the room that it started in. Its bounds may have kept it out.
    pub(crate) arrival: Option<glam::DVec2>,
}

#[derive(Clone)]
pub struct Room {
    pub def: RoomDef,
    /// Whether a reload has taken it out of the world.
    pub is_gone: bool,
    pub(crate) contents: Option<Box<Furnishing>>,
    /// The sprites that it has made, which stay listed once removed unless it was the room that removed them.
    pub(crate) sprites: BTreeMap<SpriteKey, SpriteId>,
    /// The cells that the game has emptied, by the layer's name.
    pub(crate) edited: BTreeMap<String, BTreeSet<u32>>,
    /// The game's sprites that go when it is dropped.
    pub(crate) guests: Vec<SpriteId>,
}

/// A sprite's id, or else its name, or else its place in the list.
pub(crate) type SpriteKey = (Option<u128>, Option<String>, usize);

/// What a loaded room has put in the scene.
#[derive(Clone)]
pub(crate) struct Furnishing {
    pub scene: Arc<SceneDef>,
    /// The files that it was read from, in lower case.
    pub reads: BTreeSet<String>,
    /// For each layer of the definition.
    pub layers: Vec<Placing>,
    /// As they were put in the world.
    pub sprites: BTreeMap<SpriteKey, SpriteDef>,
}

/// Where one of a room's layers went.
#[derive(Clone)]
pub(crate) struct Placing {
    /// The layer that has its tiles.
    pub layer: LayerId,
    /// The one that has its sprites and objects. It is the same, unless that is an annex of this.
    pub home: LayerId,
    /// Whether `layer` is the room's own, and goes with it.
    pub is_own: bool,
    /// Added to a cell's column and row.
    pub shift: glam::I64Vec2,
    pub objects: Arc<[MapObject]>,
    /// What each of the map's kinds of cell was laid as.
    pub kinds: Arc<[crate::CellContents]>,
}

pub(crate) fn area_of(Rect { x, y, w, h }: Rect) -> Area {
    Area::new(dvec2(x.into(), y.into()), dvec2(w.into(), h.into()))
}

impl Rooms {
    pub(crate) fn new(name: &str, def: WorldDef, focus: Focus, solid: SolidChoice) -> Self {
        let (all, bounds) = (def.rooms.iter().cloned().map(Room::new).collect(), bounds_of(&def));
        let (current, events, spans, loaded, strayed, arrival) = Default::default();
        let (def, name) = (def.into(), name.into());
        Self { focus, current, events, all, def, name, bounds, solid, spans, loaded, strayed, arrival }
    }

    /// What the rooms hold is hashed as the scene's.
    pub(crate) fn digest(&self, digest: &mut crate::Digest) {
        digest.add((self.current.map(|place| place as u64), self.events.len() as u64));
        match self.focus {
            Focus::Camera => {}
            Focus::Sprite(id) => digest.add(id),
            Focus::Point(point) => digest.points([point]),
        }
        for &place in self.loaded.iter().chain(&self.strayed) {
            digest.add([place, self.all[place].sprites.len(), self.all[place].guests.len()].map(|count| count as u64));
        }
    }
}

pub(crate) fn bounds_of(def: &WorldDef) -> Area {
    def.rooms.iter().map(|room| area_of(room.rect)).reduce(Area::union).unwrap_or_default()
}

impl Room {
    pub(crate) fn new(def: RoomDef) -> Self {
        let (contents, sprites, edited, guests) = Default::default();
        Self { def, is_gone: false, contents, sprites, edited, guests }
    }

    pub fn area(&self) -> Area {
        area_of(self.def.rect)
    }

    pub fn is_loaded(&self) -> bool {
        self.contents.is_some()
    }

    /// Those of all its layers, while it is loaded.
    pub fn objects(&self) -> impl Iterator<Item = &MapObject> {
        self.contents.iter().flat_map(|contents| &contents.layers).flat_map(|placing| placing.objects.iter())
    }

    /// Its map's class and properties, while it is loaded.
    pub fn custom(&self) -> Option<Arc<Custom>> {
        Some(self.contents.as_ref()?.scene.map()?.custom.clone())
    }
}

impl World {
    #[doc(hidden)]
    pub fn rooms(&mut self, scene: SceneId) -> Option<&mut Rooms> {
        self.scenes.get_mut(scene)?.rooms.as_deref_mut()
    }
}
