//! What Aseprite files and JSON exports are called: by their stems, and with their folders where stems repeat.

use std::collections::HashMap;

use crate::files::{extension, folded, own_name, stem};
use crate::{aseprite, split_entry};

/// A stem with more is not looked for.
const MOST_DOTS: usize = 16;

/// The files by folded stem. Any JSON file is here, since only reading one shows whether it is an export.
#[derive(Clone, Default)]
pub(super) struct ArtNames(HashMap<String, Vec<String>>);

fn without_extension(file: &str) -> &str {
    let path = split_entry(file).map_or(file, |(_, entry)| entry);
    path.rsplit_once('.').map_or(path, |(bare, _)| bare)
}

pub(super) fn is_art(file: &str) -> bool {
    aseprite::has_name(file) || extension(file) == "json"
}

pub(super) fn key_of(file: &str) -> String {
    folded(stem(own_name(file)))
}

/// Of the files that a name could mean, those of the lowest rank count.
fn rank(file: &str) -> (bool, bool) {
    (!aseprite::has_name(file), split_entry(file).is_some())
}

impl ArtNames {
    pub fn of(listing: &[String]) -> Self {
        let mut names = Self::default();
        for file in listing.iter().filter(|file| is_art(file)) {
            names.0.entry(key_of(file)).or_default().push(file.clone());
        }
        names
    }

    /// What the names of a file's animations start with, and for an Aseprite file its sheet's name.
    pub fn name_of<'a>(&self, file: &'a str, is_usable: impl Fn(&str) -> bool) -> &'a str {
        let is_aseprite = aseprite::has_name(file);
        let mut others = self.0.get(&key_of(file)).into_iter().flatten().filter(|other| *other != file);
        match others.any(|other| if is_aseprite { rank(other) == rank(file) } else { is_usable(other) }) {
            false => stem(own_name(file)),
            true if is_aseprite => without_extension(file),
            true => file,
        }
    }

    /// The files that `name` may start with, each with the rest of `name`. It may have any of the last folders.
    pub fn files_named<'a>(&self, name: &'a str, is_usable: impl Fn(&str) -> bool) -> Vec<(String, &'a str)> {
        let ends = name.match_indices('.').map(|(at, _)| at).chain([name.len()]).take(MOST_DOTS);
        let mut found = Vec::new();
        for (start, rest) in ends.map(|end| name.split_at(end)) {
            let wanted = folded(&format!("/{}", start.replace('\\', "/")));
            let files = self.0.get(wanted.rsplit('/').next().unwrap_or_default()).into_iter().flatten();
            for file in files.filter(|file| folded(&format!("/{}", without_extension(file))).ends_with(&wanted)) {
                // The extension may be given too.
                let own = &file[file.len() - extension(file).len() - 1..];
                let after = rest.strip_prefix(own).filter(|after| after.is_empty() || after.starts_with('.'));
                let is_whole = wanted[1..] == folded(without_extension(file));
                found.extend(
                    is_usable(file)
                        .then(|| ((after.is_none(), rank(file), !is_whole), file.clone(), after.unwrap_or(rest))),
                );
            }
        }
        let best = found.iter().map(|(rank, ..)| *rank).min();
        found.into_iter().filter(|(rank, ..)| Some(*rank) == best).map(|(_, file, rest)| (file, rest)).collect()
    }
}
