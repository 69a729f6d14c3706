//! Makes sense of a ZIP file's directory, without reading any entry.

use std::collections::BTreeMap;

use super::{ArchiveEntry, AssetKind, GAME_MARK, ORIGINALS, Zip, damaged, names};
use crate::files::normalize;
use crate::limits;

#[derive(Default)]
pub(super) struct Directory {
    /// Sorted by path.
    pub(super) entries: Vec<ArchiveEntry>,
    /// Those that have a record of their own, as an empty one must.
    pub(super) folders: Vec<String>,
    pub(super) is_typed: bool,
    /// Only `pack` records it.
    pub(super) game_name: Option<String>,
    /// The number of bytes before the first entry.
    pub(super) start: u64,
    pub(super) warnings: Vec<String>,
}

struct Record {
    index: usize,
    stored: String,
    comment: String,
    size: u64,
    checksum: u32,
    is_locked: bool,
}

impl Directory {
    pub(super) fn read(zip: &Zip) -> Result<Self, String> {
        if zip.len() > limits::BUNDLE_ENTRIES {
            return Err(format!("{} entries are past the limit of {}", zip.len(), limits::BUNDLE_ENTRIES));
        }
        let game_name = str::from_utf8(zip.comment()).ok().and_then(|comment| comment.strip_prefix(GAME_MARK));
        let mut directory =
            Self { game_name: game_name.map(Into::into), start: zip.central_directory_start(), ..Self::default() };
        let mut records = (0..zip.len()).map(|index| directory.record(zip, index)).collect::<Result<Vec<_>, _>>()?;
        records.retain(|record| directory.game_name.is_some() || !names::is_litter(&record.stored));
        let files: Vec<_> = records.iter().map(|record| &*record.stored).filter(|name| !name.ends_with('/')).collect();
        directory.is_typed = directory.game_name.is_some() || names::are_typed(&files);
        directory.name_entries(&records)?;
        Ok(directory)
    }

    fn record(&mut self, zip: &Zip, index: usize) -> Result<Record, String> {
        let entry = zip.by_index_data(index).map_err(damaged)?;
        let (stored, comment) = name_and_comment(zip, index)?;
        if names::leaves_folder(&stored) {
            return Err(leaves(&stored));
        }
        if entry.is_symlink() {
            return Err(format!("the entry '{stored}' is a link, which could leave the game's folder"));
        }
        if entry.size() > limits::FILE_BYTES as u64 {
            return Err(format!("the entry '{stored}' is over the limit of {} GiB", limits::FILE_BYTES >> 30));
        }
        self.start = self.start.min(entry.header_start());
        Ok(Record { index, stored, comment, size: entry.size(), checksum: entry.crc32(), is_locked: entry.encrypted() })
    }

    fn name_entries(&mut self, records: &[Record]) -> Result<(), String> {
        let originals: BTreeMap<_, _> =
            records.iter().filter_map(|record| Some((record.stored.strip_prefix(ORIGINALS)?, record))).collect();
        let mut named = BTreeMap::new();
        for record in records.iter().filter(|record| !record.stored.starts_with(ORIGINALS)) {
            let Record { stored, comment, .. } = record;
            let (kind, name) = match names::split_typed(stored) {
                _ if !self.is_typed => (AssetKind::of_file(stored), &**stored),
                // The comment keeps the letter case that the name has lost.
                Some((kind, name)) if comment.to_lowercase() == name => (kind, &**comment),
                Some(typed) => typed,
                None => {
                    self.warnings.push(format!("the entry '{stored}' is skipped: its name does not lead with a type"));
                    continue;
                }
            };
            let path = normalize(name);
            if names::leaves_folder(name) || names::leaves_folder(&path) {
                return Err(leaves(stored));
            }
            if stored.ends_with('/') || path.is_empty() {
                self.folders.push(path);
                continue;
            }
            // An entry that was edited after packing no longer stands for its original.
            let original = originals.get(&*path.to_lowercase());
            let original =
                original.filter(|original| record.is_locked || original.comment == record.checksum.to_string());
            let key = (kind, if self.is_typed { path.to_lowercase() } else { path.clone() });
            let entry = ArchiveEntry {
                kind,
                path: names::path_of(kind, &path),
                name: path,
                size: record.size,
                index: record.index,
                original: original.map(|original| original.index),
                is_locked: record.is_locked,
            };
            named.insert(key, entry);
        }
        let mut by_path = BTreeMap::new();
        for mut entry in named.into_values() {
            // Without extensions, entries of different kinds can have one name.
            while by_path.contains_key(&entry.path) {
                entry.path = format!("{}.{}", entry.path, entry.kind.name().to_lowercase());
            }
            by_path.insert(entry.path.clone(), entry);
        }
        self.entries = by_path.into_values().collect();
        Ok(())
    }
}

pub(super) fn name_and_comment(zip: &Zip, index: usize) -> Result<(String, String), String> {
    let entry = zip.by_index_data(index).map_err(damaged)?;
    // macOS writes UTF-8 without saying so.
    let stored = match str::from_utf8(entry.name_raw()) {
        Ok(name) => name.replace('\\', "/"),
        Err(_) => entry.name().map_err(damaged)?.replace('\\', "/"),
    };
    Ok((stored, String::from_utf8_lossy(entry.comment_raw()).into_owned()))
}

fn leaves(stored: &str) -> String {
    format!("the entry '{stored}' would leave the game's folder")
}
