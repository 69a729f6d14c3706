//! The records that several kinds of definition share.

use std::collections::BTreeMap;

use crate::{CollisionType, Edges};

/// One frame of a tilesheet, by column and row of a region.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FrameRef {
    pub sheet: String,
    pub region: String,
    pub x: i32,
    pub y: i32,
}

impl Default for FrameRef {
    fn default() -> Self {
        Self { sheet: String::new(), region: "default".into(), x: 0, y: 0 }
    }
}

/// How a tile or sprite collides. The frame's values count only where the matching `by_frame` flag is set.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ColliderDef {
    pub collision: CollisionType,
    pub collision_by_frame: bool,
    pub insets: Edges,
    pub insets_by_frame: bool,
    pub profile: Option<String>,
}

crate::named_enum! {
    #[derive(Default)]
    pub enum SourceKind as "source kind" { #[default] Loose = "loose", Packed = "packed" }
}

/// Where the editor last saw a definition that this one uses.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SourceRecord {
    /// The member of the target document.
    pub name: String,
    pub kind: SourceKind,
    /// A loose file, relative to the file that holds this record.
    pub path: Option<String>,
    /// A bundle, relative to the file that holds this record.
    pub archive: Option<String>,
    pub entry: Option<String>,
}

/// Unknown keys and their values, by the path from a record to the object that held them.
pub(crate) type UnknownKeys = BTreeMap<String, Vec<(String, serde_json::Value)>>;

/// What a record brought from its file besides its fields: its line, and unknown keys, which are written back.
#[derive(Clone, Debug, Default)]
pub struct Extra {
    pub(crate) line: Option<std::num::NonZeroU32>,
    pub(crate) unknown: Option<Box<UnknownKeys>>,
    /// What a Tiled map gave it. No definition file holds this.
    pub(crate) map: Option<Box<super::MapPart>>,
    /// A sprite's behaviours, which upstream has no fields for.
    pub(crate) entity: Option<std::sync::Arc<super::EntityDef>>,
    /// The same for a region's collision shapes.
    pub(crate) shapes: Option<std::sync::Arc<Vec<super::FrameShape>>>,
}

impl Extra {
    /// The line on which the record starts, if it was read from a file.
    pub fn line(&self) -> Option<u32> {
        self.line.map(Into::into)
    }

    /// Becomes `other`, but keeps a sprite's behaviours and a region's shapes.
    pub fn renew(&mut self, other: Self) {
        *self = Self { entity: self.entity.take(), shapes: self.shapes.take(), ..other };
    }
}

/// A record is the same wherever in its file it stands.
impl PartialEq for Extra {
    fn eq(&self, other: &Self) -> bool {
        self.unknown == other.unknown
            && self.map == other.map
            && self.entity == other.entity
            && self.shapes == other.shapes
    }
}
