//! Readers and writers for Gondwana's definition files, and a game's file layer.

mod archive;
mod aseprite;
mod bmfont;
mod catalog;
mod color;
mod config;
mod definitions;
mod document;
mod enums;
mod fault;
mod files;
mod image;
mod image_files;
mod import;
mod json;
mod ldtk;
pub mod limits;
mod loose;
mod merge;
mod rect;
mod revision;
mod saves;
mod schema;
mod shipping;
mod state;
mod suggest;
mod tiled;
mod transform;
mod validation;
mod worlds;

pub use archive::{Archive, ArchiveEntry, AssetKind, has_appended_bundle};
pub use aseprite::Export;
pub use catalog::{Catalog, Contents, Located};
pub use color::{Color, Pixel};
pub use config::{GameConfig, Manifest};
pub use definitions::{
    AnimationDef, AnimationFrameDef, BehaviourDef, ColliderDef, Custom, EntityDef, ExactLayer, Extra, FrameOverride,
    FrameRef, Guid, ImageSource, LayerBlend, LayerDef, MapLayer, MapObject, MapRegion, MapScene, MapSprite, MapText,
    ObjectShape, PictureDef, ProfileDef, Properties, Property, RegionDef, SceneDef, SheetDef, SoundDef, SoundGroupDef,
    SoundSource, SourceKind, SourceRecord, SpriteDef, SpriteGroupDef, Stagger, StaggerAxis, StaggerIndex, TileDef,
    collision_key,
};
pub use document::{Definition, Document};
pub use enums::{AlignX, AlignY, CollisionType, CoordinateSystem, CycleType, Filter, Named, Scaling, Transform};
pub use fault::{Fault, Faults};
pub use files::{GameFiles, MemoryFiles, is_refused_by_windows, sibling_path, split_entry, write_atomically};
pub use image::Image;
pub use image_files::Mask;
pub use import::{Imported, import};
pub use merge::merge;
pub use rect::{Edges, Rect};
pub use saves::{SaveFolder, SaveSighting, SaveStore};
pub use shipping::{PackageFile, Shipment, unpack};
pub use state::{Additions, Part, Parts, Persistence, State, StateOptions, Stored};
pub use suggest::{nearest_name, unknown_name};
pub use tiled::{ImportedMap, is_map, is_tiled_file, opens_as_map};

/// For the engine's own crates. These names may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::archive::{Amendment, fault_in_entry_name};
    pub use crate::aseprite::Slices;
    pub use crate::bmfont::{BitmapChar, BitmapFontDef};
    pub use crate::definitions::{
        CellExtras, FrameShape, OutlineDef, RegionExtras, StackedTile, Stroke, StrokeKind, TerrainSet,
    };
    pub use crate::files::{entry_path, extension, normalize, own_name, path_from, split_root, stem};
    pub use crate::json::decode_text;
    pub use crate::ldtk::is_project as is_ldtk_project;
    pub use crate::loose::{check_definition, read_saved_definition};
    pub use crate::merge::free_names;
    pub use crate::revision::{named_members, plain_bytes, revised};
    pub use crate::saves::SaveMark;
    pub use crate::schema::{property_of, value_of};
    pub use crate::shipping::{Reference, Referring, Visit};
    pub use crate::state::{ANY_SCENE, InternalAdditions};
    pub use crate::tiled::Notes;
    pub use crate::worlds::{RoomContents, RoomDef, WorldDef, is_tiled_world};
}
