//! The files in which definitions are sought: the game's own, then the entries of its archives.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::art_names::ArtNames;
use super::shelf::has_extension;
use crate::files::{entry_path, extension, file_name};
use crate::{Archive, AssetKind, Definition, Export, Fault, GameConfig, GameFiles, aseprite};

pub(super) struct Listing {
    /// Loose files come first.
    pub(super) files: Vec<String>,
    art: ArtNames,
    pub(super) tiled_projects: Vec<String>,
}

/// What every kind of definition shares.
#[derive(Clone)]
pub(super) struct Library {
    pub(super) files: Arc<GameFiles>,
    pub(super) listing: Option<Arc<Listing>>,
    /// Those that were taken in by path, wherever they lie.
    pub(super) added_archives: BTreeSet<String>,
    /// Why some archives could not be looked into.
    pub(super) unopened: Vec<Fault>,
    pub(super) warnings: Vec<Fault>,
    pub(super) warns_of_skips: bool,
}

impl Library {
    pub(super) fn new(files: Arc<GameFiles>) -> Self {
        Self {
            files,
            listing: None,
            added_archives: BTreeSet::new(),
            unopened: Vec::new(),
            warnings: Vec::new(),
            warns_of_skips: true,
        }
    }

    pub(super) fn listing(&mut self) -> Arc<Listing> {
        let listing = self.listing.take().unwrap_or_else(|| {
            let files = self.list();
            Arc::new(Listing { art: ArtNames::of(&files), tiled_projects: crate::tiled::projects_among(&files), files })
        });
        self.listing.insert(listing).clone()
    }

    /// Loose files come first.
    pub(super) fn files_of<T: Definition>(&mut self) -> Vec<String> {
        self.listing().files.iter().filter(|file| has_extension::<T>(file)).cloned().collect()
    }

    pub(super) fn is_export(&self, path: &str) -> bool {
        Export::is_at(&self.files, path)
    }

    fn is_art(&self, file: &str) -> bool {
        aseprite::has_name(file) || self.is_export(file)
    }

    /// What the names of the animations in an Aseprite file or an export start with.
    pub(super) fn art_name<'a>(&mut self, file: &'a str) -> &'a str {
        self.listing().art.name_of(file, |other| self.is_art(other))
    }

    /// The Aseprite files or exports whose name `name` may start with, each with the rest of `name`.
    pub(super) fn art_named<'a>(&mut self, name: &'a str) -> Vec<(String, &'a str)> {
        self.listing().art.files_named(name, |file| self.is_art(file))
    }

    /// The text of a file's definitions of the kind `T`.
    pub(super) fn read<T: Definition>(&mut self, file: &str) -> Result<Vec<u8>, Fault> {
        if aseprite::has_name(file) {
            aseprite::as_document::<T>(file, self.art_name(file), &self.files.read(file)?)
        } else if aseprite::holds::<T>() && self.is_export(file) {
            Export::read(&self.files, file)?.as_document::<T>(self.art_name(file))
        } else {
            self.files.read(file)
        }
    }

    fn list(&mut self) -> Vec<String> {
        let files = &self.files;
        let mut listing = files.all_files();
        let is_neighbor = |file: &&String| match &*extension(file) {
            "gaf" => !files.locked_archive(file).is_ok_and(|archive| archive.is_packed_from(files)),
            // These names are also those of backups and builds, and of other programs' files.
            "zip" | "assets" => files.locked_archive(file).is_ok_and(|archive| archive.holds_only_assets()),
            _ => false,
        };
        let archives: BTreeSet<String> =
            listing.iter().filter(is_neighbor).chain(&self.added_archives).cloned().collect();
        self.unopened.clear();
        for file in &archives {
            match files.archive(file, None) {
                Ok(archive) => listing.extend(archive.entries().iter().map(|entry| entry_path(file, &entry.path))),
                Err(why) => {
                    if self.warns_of_skips {
                        files.warn(skip_warning(&why));
                    }
                    self.unopened.push(why);
                }
            }
        }
        listing
    }
}

impl Archive {
    /// Whether it holds definitions, and is no whole game.
    fn holds_only_assets(&self) -> bool {
        let paths = || self.entries().iter().map(|entry| entry.path.as_str());
        let starts_game =
            |path| ["main.lua", "game.json"].iter().any(|name| file_name(path).eq_ignore_ascii_case(name));
        let defines = |path| AssetKind::of_file(path).definition_extension().is_some() || aseprite::has_name(path);
        !self.is_package() && self.game_name().is_none() && !paths().any(starts_game) && paths().any(defines)
    }

    /// Whether `pack` made this from the very game among whose files it lies. It would bring back what was deleted.
    #[doc(hidden)]
    pub fn is_packed_from(&self, files: &GameFiles) -> bool {
        let is_shared_start =
            |path: &str| (path.eq_ignore_ascii_case("main.lua") || extension(path) == "gscn") && files.is_taken(path);
        self.game_name().is_some_and(|name| name == files.name() || name == GameConfig::bundle_name(files))
            && self.entries().iter().any(|entry| is_shared_start(&entry.path))
    }
}

pub(super) fn skip_warning(why: &Fault) -> Fault {
    Fault { message: format!("{} (the file is skipped)", why.message), ..why.clone() }
}
