//! The plain contents of definition files. Each type's `Default` is what an empty JSON object means.

mod animation;
mod entity;
mod guid;
mod map;
mod outline;
mod records;
mod scene;
mod sheet;
mod sounds;
mod sprites;

pub use animation::{AnimationDef, AnimationFrameDef};
pub use entity::{BehaviourDef, EntityDef, PictureDef};
pub use guid::Guid;
pub(crate) use map::MapPart;
pub use map::{
    CellExtras, Custom, ExactLayer, LayerBlend, MapLayer, MapObject, MapRegion, MapScene, MapSprite, MapText,
    ObjectShape, Properties, Property, RegionExtras, StackedTile, Stagger, StaggerAxis, StaggerIndex, TerrainSet,
    TerrainTile,
};
pub use outline::{OutlineDef, Stroke, StrokeKind};
pub(crate) use records::UnknownKeys;
pub use records::{ColliderDef, Extra, FrameRef, SourceKind, SourceRecord};
pub use scene::{LayerDef, ProfileDef, SceneDef, TileDef, collision_key};
pub use sheet::{FrameOverride, FrameShape, ImageSource, RegionDef, SheetDef};
pub use sounds::{SoundDef, SoundGroupDef, SoundSource};
pub use sprites::{SpriteDef, SpriteGroupDef};
