//! The slices of the frames that come from Aseprite. A file's are read when one is first asked for.

use super::{FrameId, Library, SheetId};
use crate::Result;
use gondwana_formats::Rect;
use gondwana_formats::internal::Slices;
use rustc_hash::FxHashMap;
use std::sync::Arc;

pub(super) type KnownSlices = FxHashMap<SheetId, Arc<Slices>>;

impl Library {
    /// In pixels from the frame's top-left.
    pub(crate) fn slice(&mut self, frame: FrameId, name: &str) -> Result<Option<Rect>> {
        let (Some((id, region)), cell) = (self[frame].region, self[frame].cell) else { return Ok(None) };
        if !self.slices.contains_key(&id) {
            let (files, sheet) = (self.catalog.files(), &self[id]);
            let path = sheet.def.image.path(files, sheet.file.as_deref().unwrap_or_default());
            let slices = path.and_then(|path| Slices::read(files, &path)).map_err(|fault| fault.to_string())?;
            self.slices.insert(id, Arc::new(slices));
        }
        Ok(self.slices[&id].within(self[id].def.regions[region].frame_rect(cell.x, cell.y), name))
    }
}
