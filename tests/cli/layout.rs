//! The folders depend on one another only as `docs/architecture.md` says.

use crate::scratch::in_checkout;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// The code of each file under `folder`, without comments and tests.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| match fs::read_to_string(&path) {
        Ok(text) => {
            let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            vec![(path, lines.filter(|line| !line.trim_start().starts_with("//")).collect())]
        }
        Err(_) => sources(&path),
    };
    paths.filter(|path| path.file_stem().unwrap() != "tests").flat_map(read).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

/// The first name of each path that starts at the crate's root.
fn names_from_root(code: &str) -> Vec<&str> {
    let named = code.split("crate::").skip(1).map(|rest| match rest.strip_prefix('{') {
        Some(list) => words(list.split(';').next().unwrap()).collect(),
        None => Vec::from_iter(words(rest).next()),
    });
    named.flatten().collect()
}

#[test]
fn the_runtimes_folders_use_only_what_their_rows_name() {
    let page = fs::read_to_string(in_checkout("docs/architecture.md")).unwrap();
    let rows = page.split("## runtime").nth(1).unwrap().split("\n## ").next().unwrap().lines();
    let cells = rows.filter(|row| row.starts_with("| `")).map(|row| Vec::from_iter(row.split('|')));
    let allowed: BTreeMap<_, Vec<_>> =
        cells.map(|cells| (words(cells[1]).next().unwrap(), words(cells[3]).collect())).collect();
    assert_eq!(allowed.len() + 1, in_checkout("runtime/src").read_dir().unwrap().count());

    let root = fs::read_to_string(in_checkout("runtime/src/lib.rs")).unwrap();
    let mut homes: BTreeMap<_, _> = allowed.keys().map(|&folder| (folder, folder)).collect();
    for export in root.split("\npub use ").skip(1).map(|rest| rest.split(';').next().unwrap()) {
        homes.extend(words(export.rsplit("::").next().unwrap()).map(|name| (name, words(export).next().unwrap())));
    }
    for (&folder, may_use) in &allowed {
        for (path, code) in sources(&in_checkout("runtime/src").join(folder)) {
            for (name, home) in names_from_root(&code).into_iter().filter_map(|name| Some((name, homes.get(name)?))) {
                assert!(*home == folder || may_use.contains(home), "{} uses {name} of {home}", path.display());
            }
        }
    }
}

#[test]
fn lower_layers_do_not_reach_up() {
    let io = ["std::fs", "std::env", "std::process", "std::thread", "Instant", "SystemTime", "println!", "stderr"];
    for (folder, forbidden) in [
        ("host/player", &[&["crate::desktop", "crate::commands", "crate::web", "winit", "clap"], &io[..]].concat()[..]),
        ("host/studio/src/documents", &["egui", "crate::"]),
        ("runtime/src/assets/raster", &["Library", "library::"]),
        ("scripting/src/bind", &["crate::api"]),
        ("scripting/src/schedule", &["crate::api"]),
        ("scripting/src/vm", &["crate::", "gondwana_formats", "gondwana_runtime"]),
    ] {
        for (path, code) in sources(&in_checkout(folder)) {
            assert_eq!(forbidden.iter().find(|&&name| code.contains(name)), None, "in {}", path.display());
        }
    }
}
