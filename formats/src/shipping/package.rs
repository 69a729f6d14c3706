//! Writing a bundle among other files, as a page or an app needs.

use std::io::{BufWriter, Cursor, Write};

use zip::ZipWriter;

use super::Shipment;
use super::pack::entry_options;
use crate::Fault;
use crate::archive::PACKAGE_MARK;

/// Only a packed page has this file.
pub(super) const PAGE_MARK: &str = "gondwana_bg.wasm";

#[doc(hidden)]
pub struct PackageFile {
    pub path: String,
    pub bytes: Vec<u8>,
    pub is_program: bool,
}

#[doc(hidden)]
impl Shipment {
    pub fn to_bytes(&self, password: Option<&str>) -> Result<Vec<u8>, Fault> {
        let mut bytes = Cursor::new(Vec::new());
        self.write_bundle(&mut bytes, password).map_err(|error| self.fault(error))?;
        Ok(bytes.into_inner())
    }

    /// Replaces the output whole or not at all.
    pub fn write_zip(&self, files: &[PackageFile]) -> Result<(), Fault> {
        self.replace(&self.output, |out| {
            let mut zip = ZipWriter::new(BufWriter::new(out));
            zip.set_comment(PACKAGE_MARK)?;
            for file in files {
                zip.start_file(
                    &file.path,
                    entry_options("").unix_permissions(if file.is_program { 0o755 } else { 0o644 }),
                )?;
                zip.write_all(&file.bytes)?;
            }
            zip.finish()?.flush()
        })
    }

    /// Overwrites nothing but an earlier page.
    pub fn write_page(&self, files: &[PackageFile]) -> Result<(), Fault> {
        let mut targets = files.iter().map(|file| self.output.join(&file.path));
        if let Some(taken) = targets.find(|path| path.exists()).filter(|_| !self.output.join(PAGE_MARK).exists()) {
            let message = "already exists and is not part of a packed page, so nothing was written";
            return Err(Fault::new(taken.display().to_string(), message));
        }
        // The mark goes first, so that a page that was cut short can be written again.
        let (mark, rest): (Vec<_>, Vec<_>) = files.iter().partition(|file| file.path == PAGE_MARK);
        let mut files = mark.into_iter().chain(rest);
        files.try_for_each(|file| self.replace(&self.output.join(&file.path), |out| out.write_all(&file.bytes)))
    }
}
