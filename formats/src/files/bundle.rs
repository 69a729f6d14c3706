//! Files in a bundle, which appear as the folder that was packed.

use std::collections::BTreeSet;
use std::io::Cursor;
use std::sync::Arc;

use super::tree::Tree;
use super::{Listing, NodeKind, Store, paths};
use crate::archive::ReadSeek;
use crate::files::extension;
use crate::{Archive, AssetKind};

pub(super) struct Bundle {
    archive: Arc<Archive>,
    /// The folder of the archive that holds the game, with its `/`, or nothing.
    top: String,
    tree: Tree,
}

impl Bundle {
    pub(super) fn new(archive: Arc<Archive>) -> Result<Self, String> {
        let top = if archive.is_typed() { String::new() } else { top_folder(&archive)? };
        let mut tree = Tree::default();
        let files = archive.entries().iter().map(|entry| (&entry.path, NodeKind::File));
        for (path, entry) in files.chain(archive.folders().iter().map(|folder| (folder, NodeKind::Folder))) {
            match path.strip_prefix(&top) {
                Some(path) if !paths::split_root(path).0.is_empty() => {
                    return Err(format!("the entry '{top}{path}' would leave the game's folder"));
                }
                Some(path) => tree.add(path, entry),
                None => {}
            }
        }
        match tree.clash() {
            Some(path) => Err(format!("'{path}' is both a file and a folder")),
            None => Ok(Self { archive, top, tree }),
        }
    }

    /// The name of the folder that was packed, where the archive tells it.
    pub(super) fn game_name(&self) -> Option<&str> {
        self.archive.game_name().or(self.top.strip_suffix('/'))
    }
}

/// Zipping a folder, and not its contents, puts the game one level down.
fn top_folder(archive: &Archive) -> Result<String, String> {
    let paths = || archive.entries().iter().map(|entry| &*entry.path).filter(|path| !paths::is_hidden(path));
    let starts_game = |path: &str| {
        ["main.lua", "game.json"].iter().any(|name| path.eq_ignore_ascii_case(name))
            || (!path.contains('/') && ["gscn", "tmx", "tmj", "world", "ldtk"].contains(&&*extension(path)))
    };
    let folders: BTreeSet<&str> = paths().filter_map(|path| Some(path.split_once('/')?.0)).collect();
    match Vec::from_iter(folders)[..] {
        _ if paths().any(starts_game) => Ok(String::new()),
        [] => Ok(String::new()),
        [only] => Ok(format!("{only}/")),
        ref several => Err(format!(
            "expected main.lua or one folder at the top of the archive, found the folders '{}'",
            several[..several.len().min(10)].join("', '")
        )),
    }
}

impl Store for Bundle {
    fn listing(&self) -> &dyn Listing {
        &self.tree
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.archive.read_original(self.archive.at_path(&format!("{}{path}", self.top)).ok_or("no such file")?)
    }

    fn length(&self, path: &str) -> Option<u64> {
        self.archive.at_path(&format!("{}{path}", self.top)).map(|entry| entry.size)
    }

    fn open(&self, path: &str) -> Result<Box<dyn ReadSeek>, String> {
        match self.archive.at_path(&format!("{}{path}", self.top)).and_then(|entry| self.archive.open_stored(entry)) {
            Some(stored) => Ok(stored),
            None => Ok(Box::new(Cursor::new(self.read(path)?))),
        }
    }

    fn own_entry(&self, kind: AssetKind, name: &str) -> Option<Result<String, String>> {
        let found = self.archive.find(kind, &format!("{}{name}", self.top)).map_err(|fault| fault.message);
        Some(found.map(|entry| entry.path.strip_prefix(&self.top).unwrap_or(&entry.path).into()))
    }
}
