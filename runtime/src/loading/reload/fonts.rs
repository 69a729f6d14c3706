//! Hot reload of font files.

use super::FileReload;
use crate::{Result, World};

impl World {
    /// A file that is gone or empty is usually about to be written anew, so its last good version goes on.
    pub(super) fn reload_font(&mut self, file: String) -> Result<FileReload> {
        let mut outcome = FileReload::default();
        let bytes = self.library.catalog.files().read(&file).unwrap_or_default();
        if !bytes.is_empty() && self.fonts.reload(&file, &bytes)? {
            self.fit_texts();
            outcome.applied.push(file);
        }
        Ok(outcome)
    }
}
