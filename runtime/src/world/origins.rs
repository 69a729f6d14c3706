//! What a world remembers of the definitions and states that its objects came from, so that they can be loaded anew.

use crate::{LayerId, SceneId, SpriteId};
use gondwana_formats::{Located, SceneDef, SoundGroupDef, SpriteGroupDef, Stored};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Which GSPR collections come with a scene.
#[derive(Clone, PartialEq)]
pub enum SpriteChoice {
    /// Every entry that names the scene.
    All,
    /// The entries that name the scene in the collections with these keys.
    Groups(Vec<String>),
}

/// What a watched world keeps in order to reload.
#[derive(Clone, Default)]
pub(crate) struct Watch {
    pub scenes: Vec<SceneRecord>,
    pub batches: Vec<Batch>,
    /// Of each definition file, as last accepted.
    pub digests: BTreeMap<String, u64>,
    /// Files that are sound by themselves, but did not fit the others or the world.
    pub refused: BTreeSet<String>,
}

/// A loaded scene and what it was made from.
#[derive(Clone)]
pub(crate) struct SceneRecord {
    pub scene: SceneId,
    pub source: Located<SceneDef>,
    /// For each layer of the definition.
    pub layers: Vec<Option<LayerId>>,
}

/// The sprites that one call loaded into one scene. They are matched as a whole, so an entry may change its file.
#[derive(Clone)]
pub(crate) struct Batch {
    pub scene: SceneId,
    /// What the entries call the scene.
    pub scene_name: String,
    pub choice: SpriteChoice,
    pub entries: Vec<SpriteRecord>,
}

#[derive(Clone)]
pub(crate) struct SpriteRecord {
    pub group: Arc<Located<SpriteGroupDef>>,
    pub place: usize,
    /// It stays after the game removes the sprite, which keeps the entry from being taken for a new one.
    pub sprite: Option<SpriteId>,
}

/// What states have brought that has no other place in the world.
#[derive(Clone, Default)]
pub(crate) struct Holdings {
    /// Paths, each with its password if it is locked.
    pub archives: BTreeMap<String, Option<String>>,
    /// The groups that came from the game's files, by file and key.
    pub sound_sources: BTreeMap<(String, String), Stored<SoundGroupDef>>,
}
