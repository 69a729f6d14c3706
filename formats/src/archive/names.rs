//! What the names in a ZIP file mean. Upstream's lead with a type; those of a folder zipped by hand are plain paths.

use super::AssetKind;
use crate::files::{extension, file_name};
use crate::files::{normalize, split_root};

/// What archivers and desktops add of their own accord.
pub(super) fn is_litter(stored: &str) -> bool {
    stored.split('/').any(|name| name == "__MACOSX")
        || [".DS_Store", "Thumbs.db", "desktop.ini"].contains(&file_name(stored))
}

pub(super) fn leaves_folder(path: &str) -> bool {
    !split_root(path).0.is_empty() || path.split('/').any(|name| name == "..")
}

/// `Image_art/a.png` gives the kind and `art/a.png`.
pub(super) fn split_typed(stored: &str) -> Option<(AssetKind, &str)> {
    let (prefix, name) = stored.split_once('_')?;
    Some((AssetKind::parse(prefix)?, name)).filter(|_| !normalize(name).is_empty())
}

/// Whether the files' names lead with types. `audio_utils.lua` only seems to, so the archive is judged as a whole.
pub(super) fn are_typed(files: &[&str]) -> bool {
    let is_spelt_exactly = |stored: &str, kind: AssetKind| stored.starts_with(kind.name());
    let credible = |stored: &str| {
        let (kind, name) = split_typed(stored)?;
        let fits = match kind {
            AssetKind::Misc => is_spelt_exactly(stored, kind) || !name.contains('/'),
            _ => kind == AssetKind::of_file(name) || extension(name).is_empty(),
        };
        fits.then_some((kind, name == "main.lua", is_spelt_exactly(stored, kind)))
    };
    let is_typed_game_file = |stored: &&str| {
        credible(stored).is_some_and(|(kind, is_main, _)| {
            is_main || (kind.definition_extension().is_some() && !stored.starts_with(|c: char| c.is_ascii_digit()))
        })
    };
    let is_plain_game_file = |stored: &&str| {
        let is_definition = AssetKind::of_file(stored).definition_extension().is_some();
        credible(stored).is_none() && (is_definition || ["lua", "tmx", "tmj"].contains(&&*extension(stored)))
    };
    let has_exact_type = files.iter().any(|stored| credible(stored).is_some_and(|(_, _, is_exact)| is_exact));
    files.iter().any(is_typed_game_file)
        || (!files.iter().any(is_plain_game_file)
            && (has_exact_type || files.iter().all(|stored| split_typed(stored).is_some())))
}

/// The path at which an entry appears. Older archives dropped extensions, by which definitions are found.
pub(super) fn path_of(kind: AssetKind, name: &str) -> String {
    match kind.definition_extension() {
        Some(usual) if extension(name) != usual => format!("{name}.{usual}"),
        _ => name.into(),
    }
}
