//! The links in a game's folder. The system tells of a file by its real path, and the game may know it by another.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Links that lead to one another give a file endless names.
const MOST_NAMES: usize = 64;

/// Each link with the real place that it leads to.
#[derive(Default)]
pub(super) struct Links(BTreeMap<PathBuf, PathBuf>);

impl Links {
    pub fn under(root: &Path) -> Self {
        let mut links = Self::default();
        links.look_again(root);
        links
    }

    /// Takes in what is now at `path`, and below it.
    pub fn look_again(&mut self, path: &Path) {
        self.0.retain(|link, _| !link.starts_with(path));
        let mut waiting = vec![path.to_owned()];
        while let Some(path) = waiting.pop() {
            match path.symlink_metadata().map(|found| found.file_type()) {
                Ok(kind) if kind.is_symlink() => self.0.extend(path.canonicalize().ok().map(|real| (path, real))),
                Ok(kind) if kind.is_dir() => {
                    let entries = path.read_dir().into_iter().flatten().flatten();
                    let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
                    waiting.extend(shown.map(|entry| entry.path()));
                }
                _ => {}
            }
        }
    }

    /// `real`, and the paths that lead to it through links.
    pub fn names_of(&self, real: &Path) -> Vec<PathBuf> {
        let (mut names, mut next) = (vec![real.to_owned()], 0);
        while let Some(name) = names.get(next).filter(|_| names.len() < MOST_NAMES).cloned() {
            let through = |(link, target): (&PathBuf, &PathBuf)| Some(link.join(name.strip_prefix(target).ok()?));
            // A link to a folder that holds it is not followed.
            let links = self.0.iter().filter(|(link, target)| !link.starts_with(target));
            names.extend(links.filter_map(through).map(|path| path.components().collect::<PathBuf>()));
            next += 1;
        }
        names
    }
}
