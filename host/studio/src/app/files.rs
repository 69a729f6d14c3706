//! The list of the game's files and of its bundles' entries, by type.

use super::Studio;
use crate::documents::disk::is_bundle;
use crate::documents::index::Item;
use crate::widgets::theme::FAINT;
use crate::widgets::{Dragged, ROW_HEIGHT, list_row, long_list, offer};
use egui::{Button, RichText, TextEdit, Ui};
use gondwana_formats::internal::own_name;
use gondwana_formats::{AssetKind, split_entry};

/// Bundles have no kind.
const GROUPS: [(&str, Option<AssetKind>); 8] = [
    ("Scenes", Some(AssetKind::Scenes)),
    ("Sprites", Some(AssetKind::Sprites)),
    ("Tilesheets", Some(AssetKind::Sheets)),
    ("Animations", Some(AssetKind::Animations)),
    ("Sounds", Some(AssetKind::Sounds)),
    ("Bundles", None),
    ("Images", Some(AssetKind::Image)),
    ("Audio", Some(AssetKind::Audio)),
];

#[derive(Default)]
pub struct FileTree {
    filter: String,
    is_folded: [bool; GROUPS.len()],
}

enum Line<'a> {
    Group(usize, usize),
    File(&'a Item),
}

impl Studio {
    pub(super) fn file_tree(&mut self, ui: &mut Ui) {
        ui.add_space(6.0);
        let filter = TextEdit::singleline(&mut self.files.filter).hint_text("Find a file").desired_width(f32::INFINITY);
        ui.add(filter.margin(egui::vec2(6.0, 4.0))).accessible_name("Find a file");
        let (index, disk, filter) =
            (self.project.index.clone(), self.project.disk().clone(), self.files.filter.to_lowercase());
        let mut lines = Vec::new();
        for (group, (_, kind)) in GROUPS.into_iter().enumerate() {
            // A shipped bundle's entries would repeat every file.
            let is_of_group =
                |item: &&Item| kind.map_or_else(|| is_bundle(&item.path), |kind| item.kind == kind && !item.is_shipped);
            let is_found = |item: &&Item| filter.is_empty() || disk.shown(&item.path).to_lowercase().contains(&filter);
            let items = Vec::from_iter(index.items().filter(is_of_group).filter(is_found));
            lines.extend((!items.is_empty()).then_some(Line::Group(group, items.len())));
            lines.extend(items.into_iter().filter(|_| !self.files.is_folded[group]).map(Line::File));
        }
        long_list(ui, lines.len(), |ui, place| match lines[place] {
            Line::Group(group, count) => {
                let (name, is_folded) = (GROUPS[group].0, &mut self.files.is_folded[group]);
                let text =
                    RichText::new(format!("{}  {}  {count}", if *is_folded { "▸" } else { "▾" }, name.to_uppercase()))
                        .small()
                        .color(FAINT);
                *is_folded ^= ui
                    .add(Button::new(text).frame(false).min_size([0.0, ROW_HEIGHT].into()))
                    .accessible_name(format!("{name} in the game"))
                    .clicked();
            }
            Line::File(item) => self.file_line(ui, item, disk.shown(&item.path)),
        });
    }

    fn file_line(&mut self, ui: &mut Ui, item: &Item, shown: &str) {
        let (name, path) = (own_name(shown), item.path.clone());
        let within = split_entry(shown)
            .map_or(shown[..shown.len() - name.len()].trim_end_matches('/'), |(bundle, _)| own_name(bundle));
        let is_active = self.active_tab().is_some_and(|tab| tab.path == path);
        let row = list_row(ui, is_active, name, if item.trouble.is_some() { "⚠" } else { within })
            .accessible_name(shown)
            .on_hover_text(shown);
        offer(&row, || Dragged::File(path.clone()));
        row.context_menu(|ui| {
            if ui.button("Find what uses it").clicked() {
                self.find_uses(path.clone(), None);
            }
        });
        if row.clicked() && !row.double_clicked() {
            self.later(move |studio| studio.open(&path, None));
        }
    }
}
