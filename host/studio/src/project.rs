//! The game's saved files, as the editors see them.

use crate::documents::Progress;
use crate::documents::disk::{Disk, Trouble, joined};
use crate::documents::findings::note_sources;
use crate::documents::index::Index;
use crate::documents::links::Links;
use crate::documents::member::{Kind, Member};
use crate::documents::shared::Shared;
use gondwana_formats::internal::extension;
use gondwana_formats::{Catalog, GameConfig};
use gondwana_scripting::internal::{Field, declared_fields};
use std::collections::HashMap;
use std::sync::Arc;

pub struct Project {
    pub links: Links,
    pub catalog: Catalog,
    pub config: GameConfig,
    pub index: Arc<Index>,
    pub font: &'static [u8],
    /// Differs whenever a sheet, an animation or an image may have changed.
    pub art_version: u64,
    pub sheet_names: Vec<String>,
    pub animation_names: Vec<String>,
    /// The saved scenes that sprites are shown in. One that is being read is `None`.
    pub scenes: HashMap<String, Option<Result<Shared<Member>, String>>>,
    fields: HashMap<String, Result<Vec<Field>, String>>,
}

/// A new look at the files, which another thread takes.
pub struct Survey {
    links: Links,
    catalog: Catalog,
    index: Index,
    pub changed: Vec<String>,
}

impl Survey {
    pub fn take(disk: &Disk, old: &Index, progress: Progress) -> Result<Self, Trouble> {
        let links = Links::of(disk)?;
        let ((index, changed), mut catalog) = (old.renewed(&links, progress), Catalog::new(links.files.clone()));
        if !changed.is_empty() {
            // The catalog keeps what it has read for these.
            drop((catalog.sheet_names(), catalog.animation_names()));
        }
        Ok(Self { links, catalog, index, changed })
    }
}

impl Project {
    /// It knows of no file until it has taken up a survey.
    pub fn new(disk: &Disk, font: &'static [u8]) -> Result<Self, Trouble> {
        let links = Links::of(disk)?;
        let (catalog, config) = (Catalog::new(links.files.clone()), Self::config_of(&links));
        let (index, sheet_names, animation_names, scenes, fields) = Default::default();
        Ok(Self { links, catalog, config, index, font, art_version: 1, sheet_names, animation_names, scenes, fields })
    }

    fn config_of(links: &Links) -> GameConfig {
        GameConfig::load(&links.files, &mut Vec::new()).unwrap_or_default()
    }

    pub fn disk(&self) -> &Disk {
        &self.links.disk
    }

    /// With `renews_art`, previews are made again even if no file of the game's own has changed.
    pub fn take_up(&mut self, Survey { links, catalog, index, changed }: Survey, renews_art: bool) {
        let has_any_but =
            |endings: &[&str]| renews_art || changed.iter().any(|path| !endings.contains(&&*extension(path)));
        (self.links.files, self.catalog, self.index, self.config) =
            (links.files.clone(), catalog, index.into(), Self::config_of(&links));
        (self.sheet_names, self.animation_names) = (self.catalog.sheet_names(), self.catalog.animation_names());
        self.art_version += u64::from(has_any_but(&["gscn", "gspr", "gsnd", "lua"]));
        self.scenes.retain(|_, _| !has_any_but(&["gspr", "gsnd", "lua"]));
        self.fields.clear();
    }

    /// Offers the sheets and animations that only a member's source records lead to.
    pub fn follow_sources(&mut self, path: &str, member: &mut Member) {
        note_sources(&mut self.catalog, path, member);
        for (kind, names) in [(Kind::Sheet, &mut self.sheet_names), (Kind::Animation, &mut self.animation_names)] {
            for record in member.sources(kind).into_iter().flatten() {
                if !names.iter().any(|name| kind.fold(name) == kind.fold(&record.name)) {
                    names.push(record.name.clone());
                    self.art_version += 1;
                }
            }
        }
    }

    /// The definition file that a source record for this name would lead to.
    pub fn file_with(&mut self, kind: Kind, name: &str) -> Option<String> {
        let file = self.index.file_with(&mut self.catalog, kind, name)?.ok()?;
        Some(joined(&self.disk().root, &file)).filter(|file| Kind::of_file(file) == Some(kind))
    }

    pub fn fields_of(&mut self, script: &str) -> &Result<Vec<Field>, String> {
        self.fields.entry(script.into()).or_insert_with(|| declared_fields(&self.links.files, script))
    }

    /// The scripts that could be behaviours, without their ending, those in `behaviours/` first.
    pub fn scripts(&self) -> Vec<String> {
        let names = self.index.items().filter_map(|item| self.disk().shown(&item.path).strip_suffix(".lua"));
        let mut names = Vec::from_iter(
            names
                .filter(|name| *name != "main" && !name.starts_with("tests/") && !name.contains("::"))
                .map(String::from),
        );
        names.sort_by_key(|name| !name.starts_with("behaviours/"));
        names
    }
}
