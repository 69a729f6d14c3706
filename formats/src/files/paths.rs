//! Paths as text, with the same meaning on every system.

use unicode_normalization::char::{compose, decompose_canonical};

/// Stands between an archive's path and an entry's. Windows allows it in no file's name.
const INTO_ARCHIVE: &str = "::";

/// The archive and the entry, if `path` leads into an archive, as `art/pack.gaf::tiles.png` does.
pub fn split_entry(path: &str) -> Option<(&str, &str)> {
    path.split_once(INTO_ARCHIVE).filter(|(archive, _)| !extension(archive).is_empty())
}

pub fn entry_path(archive: &str, entry: &str) -> String {
    format!("{archive}{INTO_ARCHIVE}{entry}")
}

/// Letter by letter, since the crate's own iterators would link tables that are twice as large.
fn decomposed(name: &str) -> String {
    let mut parts = String::new();
    name.chars().for_each(|letter| decompose_canonical(letter, |part| parts.push(part)));
    parts
}

/// With each accent joined to its letter, as people type them.
pub(crate) fn composed(name: &str) -> String {
    let mut whole = String::new();
    for part in name.chars() {
        let joined = whole.chars().next_back().and_then(|last| compose(last, part));
        joined.into_iter().for_each(|_| _ = whole.pop());
        whole.push(joined.unwrap_or(part));
    }
    whole
}

/// Whether two names differ at most in whether their accents are separate characters, as macOS stores them.
pub(crate) fn is_same_name(one: &str, other: &str) -> bool {
    one == other || (!one.is_ascii() && decomposed(one) == decomposed(other))
}

/// The form in which names are compared whatever their letter case, and however their accents are stored.
pub(crate) fn folded(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { decomposed(&name.to_lowercase()) }
}

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// A file's name, or that of the entry if `path` leads into an archive.
pub fn own_name(path: &str) -> &str {
    file_name(split_entry(path).map_or(path, |(_, entry)| entry))
}

/// A file's name without its extension.
pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// In lower case and without the dot; empty if there is none.
pub fn extension(path: &str) -> String {
    file_name(path).rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_ascii_lowercase())
}

/// Whether it is a dot file, or in a dot folder.
pub(super) fn is_hidden(path: &str) -> bool {
    path.split('/').any(|name| name.starts_with('.'))
}

/// The path that `relative` means when it is written in `of_file`. An absolute path stays as it is.
///
/// In an entry of an archive, paths start from the archive's folder.
pub fn sibling_path(of_file: &str, relative: &str) -> String {
    let of_file = split_entry(of_file).map_or(of_file, |(archive, _)| archive);
    let relative = normalize(relative);
    if !split_root(&relative).0.is_empty() {
        return relative;
    }
    let folder_end = of_file.rfind(['/', '\\']).map_or(0, |slash| slash + 1);
    normalize(&format!("{}{relative}", &of_file[..folder_end]))
}

/// How the file `target` is written in the file `holder`, which undoes [`sibling_path`].
pub fn path_from(holder: &str, target: &str) -> String {
    if split_root(holder).0 != split_root(target).0 {
        return target.into();
    }
    let holder = split_entry(holder).map_or(holder, |(archive, _)| archive);
    let (folders, names): (Vec<_>, Vec<_>) = (holder.split('/').collect(), target.split('/').collect());
    let (folders, target_folders) = (&folders[..folders.len() - 1], &names[..names.len() - 1]);
    let shared = folders.iter().zip(target_folders).take_while(|(one, other)| one == other).count();
    "../".repeat(folders.len() - shared) + &names[shared..].join("/")
}

/// With `/`, without `.` or empty names, and with `..` only at the start.
pub fn normalize(path: &str) -> String {
    let path = path.replace('\\', "/");
    let (root, rest) = split_root(&path);
    let mut names = Vec::new();
    for name in rest.split('/') {
        match name {
            "" | "." => {}
            ".." if names.last().is_some_and(|&last| last != "..") => drop(names.pop()),
            _ => names.push(name),
        }
    }
    format!("{root}{}", names.join("/"))
}

/// The `/` or drive that makes a path absolute, which may be empty, and the rest.
pub fn split_root(path: &str) -> (&str, &str) {
    path.split_at(match path.as_bytes() {
        [b'/', ..] => 1,
        [drive, b':', b'/', ..] if drive.is_ascii_alphabetic() => 3,
        [drive, b':', ..] if drive.is_ascii_alphabetic() => 2,
        _ => 0,
    })
}

pub(super) fn join(folder: &str, name: &str) -> String {
    let slash = if folder.is_empty() || folder.ends_with('/') { "" } else { "/" };
    format!("{folder}{slash}{name}")
}

/// Whether Windows takes this name of a file or folder for a device, or trims its end.
#[doc(hidden)]
pub fn is_refused_by_windows(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    name.ends_with(['.', ' '])
        || matches!(&*stem, "con" | "prn" | "aux" | "nul")
        || matches!(stem.as_bytes(), [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9'])
}
