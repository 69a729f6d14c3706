//! An archive with some entries added, replaced or removed. All else in it stays, even what we cannot name.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Seek, Write};

use zip::ZipWriter;

use super::{Archive, AssetKind, ORIGINALS, damaged, names};
use crate::files::normalize;
use crate::shipping::start_entry;
use crate::{Fault, limits};

/// An entry's new contents, or with none its removal.
pub struct Amendment<'a> {
    pub kind: AssetKind,
    pub name: &'a str,
    pub bytes: Option<&'a [u8]>,
}

/// Why an entry cannot have this name, if it cannot.
pub fn fault_in_entry_name(name: &str) -> Option<&'static str> {
    let is_plain = !name.trim().is_empty() && normalize(name) == name && !names::leaves_folder(name);
    (!is_plain || name.contains(char::is_control)).then_some("expected a name such as art/hero.png, with no '..'")
}

#[doc(hidden)]
impl Archive {
    pub fn empty(file: &str) -> Result<Self, Fault> {
        let zip = ZipWriter::new(Cursor::new(Vec::new())).finish().map_err(|error| Fault::new(file, damaged(error)))?;
        Self::from_bytes(file, zip.into_inner(), None)
    }

    pub fn is_locked(&self) -> bool {
        self.entries().iter().any(|entry| entry.is_locked)
    }

    /// The path at which an entry of this kind and name would appear.
    pub fn path_for(kind: AssetKind, name: &str) -> String {
        names::path_of(kind, name)
    }

    /// The bytes of the changed archive. `progress` is told what share has been written.
    pub fn amended(
        &self,
        changes: &[Amendment],
        password: Option<&str>,
        progress: &dyn Fn(f32),
    ) -> Result<Vec<u8>, Fault> {
        let mut bytes = Cursor::new(Vec::new());
        let written = match password.filter(|password| !password.is_empty()) {
            _ if self.start() > 0 => Err(io::Error::other("it is an executable; pack it again")),
            // Only a stream is written as AE-2, which upstream writes.
            Some(password) => self.write_amended(ZipWriter::new_stream(&mut bytes), changes, Some(password), progress),
            None => self.write_amended(ZipWriter::new(&mut bytes), changes, None, progress),
        };
        written.map_err(|error| Fault::new(&self.file, format!("cannot write: {error}")))?;
        Ok(bytes.into_inner())
    }

    /// Kinds and names that differ in this are different entries.
    fn key_of(&self, stored: &str) -> String {
        match names::split_typed(stored).filter(|_| self.is_typed()) {
            Some((kind, name)) => format!("{}_{}", kind.name(), normalize(name).to_lowercase()),
            None => normalize(stored),
        }
    }

    fn stored_name(&self, Amendment { kind, name, .. }: &Amendment) -> String {
        if self.is_typed() { format!("{}_{}", kind.name(), name.to_lowercase()) } else { (*name).into() }
    }

    fn write_amended(
        &self,
        mut zip: ZipWriter<impl Write + Seek>,
        changes: &[Amendment],
        password: Option<&str>,
        progress: &dyn Fn(f32),
    ) -> io::Result<()> {
        if let Some(why) = changes.iter().find_map(|change| Some((change.name, fault_in_entry_name(change.name)?))) {
            return Err(io::Error::other(format!("'{}': {}", why.0, why.1)));
        }
        zip.set_raw_comment(self.zip().comment().into())?;
        let (count, mut written) = (self.zip().len(), 0);
        let mut add = |name: &str, comment: &str, bytes: &[u8]| {
            written += 1;
            if written > limits::BUNDLE_ENTRIES {
                return Err(io::Error::other(format!("it is past the limit of {} entries", limits::BUNDLE_ENTRIES)));
            }
            start_entry(&mut zip, name, comment, bytes.len(), password)?;
            zip.write_all(bytes)
        };
        let mut changed: BTreeMap<_, _> =
            changes.iter().map(|change| (self.stored_name(change), change.bytes)).collect();
        // What an entry was before packing no longer stands for it.
        changed.extend(changes.iter().map(|change| (format!("{ORIGINALS}{}", change.name.to_lowercase()), None)));
        for index in 0..count {
            progress(index as f32 / count as f32);
            let (stored, comment) = super::directory::name_and_comment(&self.zip(), index).map_err(io::Error::other)?;
            match changed.get_mut(&self.key_of(&stored)) {
                Some(bytes) => bytes.take().map_or(Ok(()), |bytes| add(&stored, &comment, bytes))?,
                None => add(
                    &stored,
                    &self.renewed(&stored, comment, password.is_some())?,
                    &self.read_at(index).map_err(io::Error::other)?,
                )?,
            }
        }
        for (change, stored) in changes.iter().map(|change| (change, self.stored_name(change))) {
            changed.remove(&stored).flatten().map_or(Ok(()), |bytes| add(&stored, change.name, bytes))?;
        }
        zip.finish()?;
        Ok(())
    }

    /// An original's comment is its entry's checksum, which only an archive with no password may show.
    fn renewed(&self, stored: &str, comment: String, is_locking: bool) -> io::Result<String> {
        let name = stored.strip_prefix(ORIGINALS);
        let entry = name.and_then(|name| self.find(AssetKind::of_file(name), name).ok());
        Ok(match entry.filter(|entry| entry.original.is_some()) {
            Some(_) if is_locking => "0".into(),
            Some(entry) => crc32fast::hash(&self.read_entry(entry).map_err(io::Error::other)?).to_string(),
            None => comment,
        })
    }
}
