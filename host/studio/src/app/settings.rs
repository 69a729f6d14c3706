//! What is kept between launches: the layouts, and each game's open documents. None of it is in a game's files.

use super::Studio;
use crate::documents::member::Kind;
use crate::editors::usual_layout;
use crate::widgets::layout::{Layout, Pane};
use egui_dock::DockState;
use gondwana_formats::write_atomically;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const VERSION: u32 = 1;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Layouts {
    version: u32,
    hides_files: bool,
    /// With no kind, a bundle's.
    editors: Vec<(Option<Kind>, Layout)>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct OpenDocuments {
    version: u32,
    paths: Vec<String>,
}

/// A file of settings, and what it was last known to hold. Settings are no one's work, so any fault only loses them.
struct Kept<T>(PathBuf, T);

impl<T: Default + PartialEq + Serialize + DeserializeOwned> Kept<T> {
    fn load(file: PathBuf) -> Self {
        let held = std::fs::read(&file).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        Self(file, held.unwrap_or_default())
    }

    fn store(&mut self, value: T) {
        if value != self.1 {
            drop(self.0.parent().map(std::fs::create_dir_all));
            drop(serde_json::to_vec(&value).map(|bytes| write_atomically(&self.0, &bytes)));
            self.1 = value;
        }
    }
}

pub struct Settings {
    pub shows_files: bool,
    docks: BTreeMap<Option<Kind>, DockState<Pane>>,
    layouts: Kept<Layouts>,
    /// An editor that runs alone keeps none.
    open: Option<Kept<OpenDocuments>>,
}

impl Settings {
    pub fn load(folder: PathBuf, root: &str, is_alone: bool) -> Self {
        let layouts = Kept::<Layouts>::load(folder.join(if is_alone { "editor.json" } else { "studio.json" }));
        let fitting = layouts.1.editors.iter().filter(|(kind, layout)| layout.fits(&usual_layout(*kind)));
        let docks = fitting.map(|(kind, layout)| (*kind, layout.to_dock())).collect();
        let open = (!is_alone).then(|| {
            Kept::load(folder.join(Path::new("open").join(format!("{:08x}.json", crc32fast::hash(root.as_bytes())))))
        });
        Self {
            shows_files: if layouts.1.version == 0 { !is_alone } else { !layouts.1.hides_files },
            docks,
            layouts,
            open,
        }
    }

    pub fn open_paths(&self) -> Vec<String> {
        self.open.as_ref().map(|open| open.1.paths.clone()).unwrap_or_default()
    }

    pub fn dock(&mut self, kind: Option<Kind>) -> &mut DockState<Pane> {
        self.docks.entry(kind).or_insert_with(|| usual_layout(kind).to_dock())
    }

    pub fn reset(&mut self, kind: Option<Kind>) {
        self.docks.remove(&kind);
    }

    /// Hides a pane, or brings it back beside one that it is usually with.
    pub fn toggle(&mut self, kind: Option<Kind>, pane: Pane) {
        let (usual, dock) = (usual_layout(kind).panes(), self.dock(kind));
        if let Some(place) = dock.find_tab(&pane) {
            dock.remove_tab(place);
            return;
        }
        let rank = |pane: &Pane| usual.iter().position(|other| other == pane).unwrap_or(0);
        let nearest = dock
            .iter_all_tabs()
            .min_by_key(|(_, other)| rank(other).abs_diff(rank(&pane)))
            .map(|(place, _)| place.node_path());
        nearest.into_iter().for_each(|node| dock.set_focused_node_and_surface(node));
        dock.push_to_focused_leaf(pane);
    }
}

impl Studio {
    pub(super) fn remember(&mut self) {
        let settings = &mut self.settings;
        let editors = settings.docks.iter().filter_map(|(kind, dock)| Some((*kind, Layout::of_dock(dock)?))).collect();
        settings.layouts.store(Layouts { version: VERSION, hides_files: !settings.shows_files, editors });
        // The active one is named again last, so that it is in front.
        let ids = self.documents.iter_all_tabs().map(|(_, id)| id).chain(&self.active);
        let paths = ids.filter_map(|id| Some(self.tabs.get(id)?.path.clone())).collect();
        if let Some(open) = &mut settings.open {
            open.store(OpenDocuments { version: VERSION, paths });
        }
    }
}
