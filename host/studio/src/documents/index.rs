//! What the saved files hold and refer to. Only those that have changed are read again.

use super::Progress;
use super::disk::{Trouble, file_of, is_bundle, joined};
use super::links::Links;
use super::member::{Kind, Member};
use super::shared::Shared;
use gondwana_formats::internal::{entry_path, extension, own_name};
use gondwana_formats::{Archive, AssetKind, Catalog, Faults, ImageSource as Place, SceneDef, split_entry};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

/// Differs once a file has been written. Nothing if it is not there.
pub type Stamp = Option<(u64, Option<SystemTime>)>;

pub fn stamp(file: &str) -> Stamp {
    std::fs::metadata(file).ok().map(|found| (found.len(), found.modified().ok()))
}

/// A member of a saved file.
pub struct Known {
    pub name: String,
    /// A scene's.
    pub layers: Vec<String>,
    /// The member itself, if it is a group of sprites.
    pub sprites: Option<Shared<Member>>,
    names: BTreeSet<(Kind, String)>,
    places: Vec<(AssetKind, Place)>,
}

/// A file, or an entry of a bundle.
pub struct Item {
    pub path: String,
    pub kind: AssetKind,
    pub members: Vec<Known>,
    /// Why what it holds is not known.
    pub trouble: Option<Trouble>,
    /// Whether it is in a bundle that was packed from this very game, which the game passes over.
    pub is_shipped: bool,
    script: String,
}

#[derive(Clone, Default)]
pub struct Index {
    files: BTreeMap<String, (Stamp, Arc<[Item]>)>,
}

/// A file or a member, at one end of a reference.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct End {
    /// Nothing if no file has it.
    pub path: Option<String>,
    pub member: Option<String>,
}

impl Known {
    fn of(member: &Shared<Member>) -> Self {
        let mut places = Vec::new();
        member.clone().redirect(&mut |reference| {
            places.push((reference.kind, reference.place));
            None
        });
        let layers = if let Member::Scene(scene) = &**member { &scene.layers[..] } else { &[] };
        Self {
            name: member.name().into(),
            layers: layers.iter().map(|layer| layer.def.id.clone()).collect(),
            sprites: (member.kind() == Kind::Sprites).then(|| member.clone()),
            names: member.uses().names,
            places,
        }
    }
}

impl Item {
    fn new(path: String, kind: AssetKind, read: impl FnOnce() -> Result<Vec<u8>, Trouble>) -> Self {
        let mut item =
            Self { path, kind, members: Vec::new(), trouble: None, is_shipped: false, script: String::new() };
        if let Some(kind) = Kind::of_asset(kind) {
            match read().and_then(|bytes| Ok(kind.parse(&item.path, &bytes, &mut Vec::new())?)) {
                Ok(members) => item.members = members.iter().map(Known::of).collect(),
                Err(trouble) => item.trouble = Some(trouble),
            }
        } else if extension(&item.path) == "lua" {
            item.script = String::from_utf8_lossy(&read().unwrap_or_default()).into();
        }
        item
    }

    /// Sprites can be placed in the scenes of Tiled and LDtk too.
    fn of_map(path: &str, catalog: &mut Catalog, name: &str) -> Self {
        let known = |scene: &SceneDef| Known {
            name: scene.id.clone(),
            layers: scene.layers.iter().map(|layer| layer.id.clone()).collect(),
            sprites: None,
            names: BTreeSet::new(),
            places: Vec::new(),
        };
        let members = catalog.contents::<SceneDef>(name).members.iter().map(|scene| known(&scene.def)).collect();
        Self { kind: AssetKind::Scenes, members, ..Self::new(path.into(), AssetKind::Misc, || Ok(Vec::new())) }
    }

    fn mentions(&self, name: &str) -> bool {
        ['"', '\'', '/']
            .iter()
            .any(|open| ['"', '\''].iter().any(|close| self.script.contains(&format!("{open}{name}{close}"))))
    }
}

fn items_of_bundle(links: &Links, path: &str) -> Vec<Item> {
    let opened = links.disk.archive(path);
    let bundle =
        Item { trouble: opened.as_ref().err().cloned(), ..Item::new(path.into(), AssetKind::Misc, || Ok(Vec::new())) };
    // The names in a locked one can still be listed.
    let Some(archive) = opened.ok().or_else(|| Archive::open_locked(Path::new(path)).ok()) else { return vec![bundle] };
    let is_shipped = archive.is_packed_from(&links.files);
    let entries = archive.entries().iter().map(|entry| {
        let read = || {
            bundle.trouble.clone().map_or_else(|| archive.read_entry(entry).map_err(|why| Trouble::at(path, why)), Err)
        };
        Item { is_shipped, ..Item::new(entry_path(path, entry.path()), entry.kind, read) }
    });
    let mut items = Vec::from_iter(entries);
    items.insert(0, Item { is_shipped, ..bundle });
    items
}

impl Index {
    /// The file that has a definition. Nothing for a scene that is in no saved file.
    pub fn file_with(&self, catalog: &mut Catalog, kind: Kind, name: &str) -> Option<Result<String, Faults>> {
        Some(match kind {
            Kind::Sheet => catalog.sheet(name).map(|found| found.file),
            Kind::Animation => catalog.animation(name).map(|found| found.file),
            _ => Ok(self.find(kind, name)?.0.path.clone()),
        })
    }

    /// The index of the root's files as they are now, and the paths of those that differ from this one's.
    pub fn renewed(&self, links: &Links, progress: Progress) -> (Self, Vec<String>) {
        let (names, mut catalog) = (links.files.all_files(), Catalog::new(links.files.clone()));
        let (mut index, mut changed) = (Self::default(), Vec::new());
        for (done, name) in names.iter().enumerate() {
            progress(done as f32 / names.len() as f32);
            let path = joined(&links.disk.root, name);
            let stamp = stamp(&path);
            let kept = self.files.get(&path).filter(|(old, _)| *old == stamp).map(|(_, items)| items.clone());
            let items = kept.unwrap_or_else(|| {
                changed.push(path.clone());
                match &*extension(name) {
                    _ if is_bundle(&path) => items_of_bundle(links, &path).into(),
                    "tmx" | "tmj" | "ldtk" => [Item::of_map(&path, &mut catalog, name)].into(),
                    _ => [Item::new(path.clone(), AssetKind::of_file(name), || Ok(links.files.read(name)?))].into(),
                }
            });
            index.files.insert(path, (stamp, items));
        }
        changed.extend(self.files.keys().filter(|path| !index.files.contains_key(*path)).cloned());
        (index, changed)
    }

    /// With the entries of a bundle too, wherever that is.
    pub fn with_bundle(mut self, links: &Links, bundle: &str) -> Self {
        self.files.entry(bundle.into()).or_insert_with(|| (stamp(bundle), items_of_bundle(links, bundle).into()));
        self
    }

    /// So that a bundle is read again, as it must be once its password is known.
    pub fn forget(&mut self, file: &str) {
        self.files.entry(file.into()).and_modify(|(stamp, _)| *stamp = None);
    }

    /// In the order of their paths, with a bundle before its entries.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.files.values().flat_map(|(_, items)| &items[..])
    }

    /// Those that a game would load, with the loose ones first.
    pub fn members(&self, kind: Kind) -> Vec<(&Item, &Known)> {
        let items = self.items().filter(|item| item.kind == kind.asset() && !item.is_shipped);
        let mut members = Vec::from_iter(items.flat_map(|item| item.members.iter().map(move |member| (item, member))));
        members.sort_by_key(|(item, _)| split_entry(&item.path).is_some());
        members
    }

    pub fn find(&self, kind: Kind, name: &str) -> Option<(&Item, &Known)> {
        self.members(kind).into_iter().find(|(_, member)| kind.fold(&member.name) == kind.fold(name))
    }

    /// Those that bear on `path`: a shipped bundle is a world of its own.
    fn around<'a>(&'a self, path: &'a str) -> impl Iterator<Item = &'a Item> {
        let is_shipped = self.items().any(|item| item.is_shipped && item.path == path);
        self.items()
            .filter(move |item| if is_shipped { file_of(&item.path) == file_of(path) } else { !item.is_shipped })
    }

    /// Why a search from `path` may have missed something.
    pub fn gaps(&self, path: &str) -> Vec<String> {
        BTreeSet::from_iter(self.around(path).filter_map(|item| item.trouble.as_ref().map(Trouble::to_string)))
            .into_iter()
            .collect()
    }

    fn chosen<'a>(&'a self, path: &'a str, member: Option<&'a str>) -> impl Iterator<Item = (Kind, &'a Known)> {
        let items = self.items().filter(move |item| item.path == path);
        let members = items.flat_map(|item| {
            Kind::of_asset(item.kind).into_iter().flat_map(|kind| item.members.iter().map(move |it| (kind, it)))
        });
        members.filter(move |(_, known)| member.is_none_or(|name| name == known.name))
    }

    /// What a member uses, or with none, what any in the file does.
    pub fn used_by(&self, links: &Links, path: &str, member: Option<&str>) -> BTreeSet<End> {
        let mut ends = BTreeSet::new();
        for (_, known) in self.chosen(path, member) {
            for (kind, name) in &known.names {
                let has_it = |item: &&Item| {
                    item.kind == kind.asset() && item.members.iter().any(|it| kind.fold(&it.name) == kind.fold(name))
                };
                let holder = self.around(path).filter(has_it).min_by_key(|item| split_entry(&item.path).is_some());
                ends.insert(End { path: holder.map(|item| item.path.clone()), member: Some(name.clone()) });
            }
            for found in known.places.iter().filter_map(|(kind, place)| links.find(path, *kind, place).ok()) {
                if !ends.iter().any(|end| end.path.as_ref() == Some(&found)) {
                    ends.insert(End { path: Some(found), member: None });
                }
            }
        }
        ends
    }

    /// What refers to a member, or with none, to the file or anything in it. A script counts if it has the name in quotes.
    pub fn users(&self, links: &Links, path: &str, member: Option<&str>) -> BTreeSet<End> {
        let names = BTreeSet::from_iter(self.chosen(path, member).map(|(kind, known)| (kind, kind.fold(&known.name))));
        let spellings =
            Vec::from_iter(self.chosen(path, member).map(|(_, known)| &*known.name).chain([own_name(path)]));
        let mut ends = BTreeSet::new();
        for item in self.around(path).filter(|item| item.path != path || member.is_some()) {
            let leads_here = |(kind, place): &(AssetKind, Place)| {
                links.find(&item.path, *kind, place).is_ok_and(|found| found == path)
            };
            let refers = |known: &&Known| {
                known.names.iter().any(|(kind, name)| names.contains(&(*kind, kind.fold(name))))
                    || member.is_none() && known.places.iter().any(leads_here)
            };
            let end = |member: Option<&Known>| End {
                path: Some(item.path.clone()),
                member: member.map(|it| it.name.clone()),
            };
            ends.extend(item.members.iter().filter(refers).map(Some).map(end));
            ends.extend(spellings.iter().any(|name| item.mentions(name)).then(|| end(None)));
        }
        ends
    }

    /// The files that name `path` itself.
    pub fn holders_of_links_to<'a>(&'a self, links: &'a Links, path: &'a str) -> impl Iterator<Item = &'a Item> {
        self.around(path).filter(move |item| {
            let mut places = item.members.iter().flat_map(|known| &known.places);
            places.any(|(kind, place)| links.find(&item.path, *kind, place).is_ok_and(|found| found == path))
        })
    }

    /// The scripts that have the name of the file `path` in quotes.
    pub fn scripts_naming<'a>(&'a self, path: &'a str) -> impl Iterator<Item = &'a Item> {
        self.around(path).filter(|item| item.mentions(own_name(path)))
    }
}
