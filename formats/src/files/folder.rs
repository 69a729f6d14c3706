//! Files in a folder on disk.

use std::collections::{HashSet, VecDeque};
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::{LEAVES, Listing, NodeKind, Store, paths};
use crate::archive::{ReadSeek, open_file};
use crate::limits;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    /// Lists all that is in the folder, and reads nothing else.
    Confined,
    /// Lists only the folder's own files, and reads any.
    Lone,
    /// Lists all that is in the folder, and reads any file.
    Editing,
}

pub(super) struct Folder {
    root: PathBuf,
    reach: Reach,
}

impl Folder {
    pub(super) fn open(folder: &Path, reach: Reach) -> Result<Self, String> {
        // The parent of a bare file name is the empty path.
        let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        let root = folder.canonicalize().map_err(|error| format!("cannot open the folder: {error}"))?;
        if !root.is_dir() {
            return Err("expected a folder, found a file".into());
        }
        Ok(Self { root, reach })
    }

    /// Where `path` is once every link has been followed.
    fn locate(&self, path: &str) -> Result<PathBuf, String> {
        let real = self.root.join(path).canonicalize().map_err(unreadable)?;
        if self.reach == Reach::Confined && !real.starts_with(&self.root) {
            return Err(format!("the path is a link that {LEAVES}"));
        }
        Ok(real)
    }
}

impl Listing for Folder {
    fn leads_out(&self, path: &str) -> bool {
        self.reach == Reach::Confined
            && self.root.join(path).canonicalize().is_ok_and(|real| !real.starts_with(&self.root))
    }

    fn has(&self, folder: &str, name: &str) -> bool {
        // Other systems ignore letter case, so only a listing shows how a name is spelt.
        cfg!(target_os = "linux") && self.root.join(folder).join(name).symlink_metadata().is_ok()
    }

    fn version(&self, folder: &str) -> Option<SystemTime> {
        let modified = self.root.join(folder).metadata().ok()?.modified().ok()?;
        // A change within one step of the file system's clock would leave the same time. FAT's step is two seconds.
        let is_coarse = modified.duration_since(SystemTime::UNIX_EPOCH).ok()?.subsec_nanos() == 0;
        let step = Duration::from_millis(if is_coarse { 2000 } else { 20 });
        (modified.elapsed().ok()? > step).then_some(modified)
    }

    fn entry(&self, path: &str) -> Result<NodeKind, String> {
        match self.locate(path)?.metadata().map_err(unreadable)? {
            found if found.is_file() => Ok(NodeKind::File),
            found if found.is_dir() => Ok(NodeKind::Folder),
            // Opening a pipe would wait for ever.
            _ => Err("expected a file, found a pipe, socket or device".into()),
        }
    }

    fn names(&self, folder: &str) -> Result<Vec<String>, String> {
        let entries = fs::read_dir(self.locate(folder)?).map_err(unreadable)?;
        // No path can spell a name that is not UTF-8 or that holds a backslash.
        let names = entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
        Ok(names.filter(|name| !name.contains('\\')).collect())
    }

    fn all_files(&self) -> Vec<String> {
        let mut files = Vec::new();
        let mut visited = HashSet::new();
        let mut waiting = VecDeque::from([String::new()]);
        while let Some(folder) = waiting.pop_front() {
            if !self.locate(&folder).is_ok_and(|real| visited.insert(real)) {
                continue;
            }
            let mut names = self.names(&folder).unwrap_or_default();
            names.sort_unstable();
            for name in names.iter().filter(|name| !name.starts_with('.')) {
                let path = paths::join(&folder, name);
                match self.entry(&path) {
                    Ok(NodeKind::File) => files.push(path),
                    // Links wait until last, so that a folder with two names is listed under its own.
                    Ok(NodeKind::Folder) if self.reach == Reach::Confined && self.root.join(&path).is_symlink() => {
                        waiting.push_back(path)
                    }
                    Ok(NodeKind::Folder) if self.reach != Reach::Lone && !self.root.join(&path).is_symlink() => {
                        waiting.push_front(path)
                    }
                    _ => {}
                }
            }
        }
        files
    }
}

impl Store for Folder {
    fn listing(&self) -> &dyn Listing {
        self
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        const LIMIT: u64 = limits::FILE_BYTES as u64;
        let too_large = || format!("the file is over the limit of {} GiB", LIMIT >> 30);
        let file = fs::File::open(self.locate(path)?).map_err(unreadable)?;
        let length = file.metadata().map_err(unreadable)?.len();
        if length > LIMIT {
            return Err(too_large());
        }
        let mut bytes = Vec::with_capacity(length as usize);
        file.take(LIMIT + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.len() > limits::FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
    }

    fn length(&self, path: &str) -> Option<u64> {
        self.root.join(path).metadata().ok().map(|found| found.len())
    }

    fn open(&self, path: &str) -> Result<Box<dyn ReadSeek>, String> {
        open_file(&self.locate(path)?).map_err(unreadable)
    }

    fn root(&self) -> Option<&Path> {
        Some(&self.root)
    }
}

fn unreadable(error: io::Error) -> String {
    format!("cannot read it: {error}")
}
