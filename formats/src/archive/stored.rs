//! Reading parts of an entry that is neither compressed nor locked, as an archive inside a bundle is.

use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::sync::Arc;

use super::{Archive, ArchiveEntry, ReadSeek};

struct Stored {
    archive: Arc<Archive>,
    index: usize,
    size: u64,
    position: u64,
}

impl Archive {
    /// Nothing if the entry can only be read whole.
    pub(crate) fn open_stored(self: &Arc<Self>, entry: &ArchiveEntry) -> Option<Box<dyn ReadSeek>> {
        let ArchiveEntry { index, size, .. } = *entry;
        if entry.is_locked || entry.original.is_some() || self.zip().by_index_seek(index).is_err() {
            return None;
        }
        Some(Box::new(BufReader::new(Stored { archive: self.clone(), index, size, position: 0 })))
    }
}

impl Read for Stored {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.position >= self.size {
            return Ok(0);
        }
        let mut zip = self.archive.zip();
        let mut entry = zip.by_index_seek(self.index)?;
        entry.seek(SeekFrom::Start(self.position))?;
        let count = entry.read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Stored {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.size.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
