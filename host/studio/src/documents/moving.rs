//! Renaming or moving an entry of a bundle, with the references that lead to it.

use super::Progress;
use super::disk::{Change, Disk, Trouble, file_of, is_bundle};
use super::index::Index;
use super::links::Links;
use super::member::Kind;
use gondwana_formats::internal::fault_in_entry_name;
use gondwana_formats::{AssetKind, split_entry};
use std::collections::BTreeMap;

pub struct Move {
    /// For [`Disk::apply`].
    pub changes: Vec<Change>,
    /// The files whose references are rewritten.
    pub rewritten: Vec<String>,
    /// What may still lead to the old place.
    pub doubts: Vec<String>,
}

impl Move {
    /// References are sought in the files under `folder`, and in the entry's own bundle.
    pub fn plan(
        disk: &Disk,
        (kind, from): (AssetKind, &str),
        to: &str,
        folder: &str,
        progress: Progress,
    ) -> Result<Self, Trouble> {
        match split_entry(to) {
            Some((bundle, _)) if !is_bundle(bundle) => return Err(Trouble::at(bundle, "expected a .gaf or .zip file")),
            Some((_, name)) if let Some(why) = fault_in_entry_name(name) => return Err(Trouble::at(to, why)),
            _ if Kind::of_asset(kind).is_some() && AssetKind::of_file(to) != kind => {
                let ending = kind.definition_extension().unwrap_or_default();
                return Err(Trouble::at(to, format_args!("expected a name that ends in .{ending}")));
            }
            _ if disk.read(to)?.is_some() => return Err(Trouble::at(to, "it already exists")),
            _ => {}
        }
        let links = Links::of(&Disk { root: folder.into(), ..disk.clone() })?;
        let index = Index::default().renewed(&links, progress).0.with_bundle(&links, file_of(from));
        let moves = |path: &str| (path == from).then(|| to.to_owned());
        let bytes = disk.require(from)?;
        let moved = links.relinked(kind, &bytes, from, to, &moves)?;
        let mut changes = vec![
            Change { path: to.into(), kind, was: None, is: Some(moved) },
            Change { path: from.into(), kind, was: Some(bytes), is: None },
        ];
        let holders =
            BTreeMap::from_iter(index.holders_of_links_to(&links, from).map(|item| (item.path.clone(), item.kind)));
        for (path, &kind) in holders.iter().filter(|(path, _)| *path != from) {
            let was = disk.require(path)?;
            let is = Some(links.relinked(kind, &was, path, path, &moves)?);
            changes.push(Change { path: path.clone(), kind, was: Some(was), is });
        }
        let scripts =
            index.scripts_naming(from).map(|item| format!("{}: it has the old name, and is not rewritten", item.path));
        let rewritten = changes[2..].iter().map(|change| change.path.clone()).collect();
        Ok(Self { rewritten, doubts: index.gaps(from).into_iter().chain(scripts).collect(), changes })
    }
}
