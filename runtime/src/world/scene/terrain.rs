//! What is known of the terrain sets that have been painted with. `loading::painting` paints.

use crate::{AnimationId, FrameId};
use gondwana_formats::internal::TerrainSet;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A set, and which of its tiles a cell holds.
pub(crate) struct Brush {
    pub set: Arc<TerrainSet>,
    pub by_frame: FxHashMap<FrameId, [u8; 8]>,
    pub by_animation: Vec<(AnimationId, [u8; 8])>,
}

pub(crate) type Brushes = Vec<Arc<Brush>>;
