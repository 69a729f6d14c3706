//! The editor of bundles.

use crate::Studio;
use crate::app::{Later, TabId};
use crate::documents::document::{Document, Entry, Format};
use crate::documents::member::Kind;
use crate::widgets::layout::{Layout, Pane, above, tabs};
use crate::widgets::theme::{FAINT, TEXT, WARNING};
use crate::widgets::{Dragged, counted, form, hint, list_row, long_list, offer};
use egui::{Align2, Button, FontId, TextEdit, Ui, vec2};
use gondwana_formats::AssetKind;

const TYPE_WIDTH: f32 = 160.0;
const ALL_TYPES: &str = "All types";

pub fn layout() -> Layout {
    above(0.86, tabs(&[Pane::Entries]), tabs(&[Pane::Status]))
}

#[derive(Default)]
pub struct BundleEditor {
    kind: Option<AssetKind>,
    search: String,
    /// An entry's path.
    selected: Option<String>,
    /// The table, with the version of the document and the address of the archive that it was made from.
    entries: Option<((u64, usize), Vec<Entry>)>,
}

pub fn size_in_words(bytes: u64) -> String {
    match bytes {
        ..1000 => counted(bytes as usize, "byte"),
        1000..1_000_000 => format!("{:.1} kB", bytes as f64 / 1e3),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}

impl BundleEditor {
    pub fn show(&mut self, ui: &mut Ui, pane: Pane, tab: TabId, document: &Document, requests: &mut Vec<Later>) {
        let Format::Bundle(archive) = &document.format else { return };
        let version = (document.history.version(), std::sync::Arc::as_ptr(archive).addr());
        let entries = self.entries.take().filter(|(made_from, _)| *made_from == version);
        let entries = entries.map_or_else(|| document.snapshot().entries(), |(_, entries)| entries);
        if pane == Pane::Status {
            let (size, changed) =
                (entries.iter().map(|entry| entry.size).sum(), entries.iter().filter(|entry| entry.is_changed).count());
            let (count, lock) =
                (entries.len(), if archive.is_locked() { "Locked with a password." } else { "No password." });
            let unsaved = if document.is_dirty() {
                format!("{changed} added or replaced, and not yet saved.")
            } else {
                String::new()
            };
            ui.label(
                format!(
                    "{count} {}, {} unpacked. {lock} {unsaved}",
                    if count == 1 { "entry" } else { "entries" },
                    size_in_words(size)
                )
                .trim_end(),
            );
            archive.warnings().take(20).for_each(|warning| drop(ui.colored_label(WARNING, warning.message)));
        } else {
            let chosen = entries.iter().find(|entry| Some(&entry.path) == self.selected.as_ref());
            ui.horizontal_wrapped(|ui| self.toolbar(ui, tab, chosen, requests));
            self.table(ui, tab, &entries, requests);
        }
        self.entries = Some((version, entries));
    }

    fn toolbar(&mut self, ui: &mut Ui, tab: TabId, chosen: Option<&Entry>, requests: &mut Vec<Later>) {
        if ui.button("Add…").clicked() {
            requests.push(Box::new(move |studio| studio.pick_files_to_add(tab)));
        }
        type Action = fn(&mut Studio, TabId, Entry);
        let actions: [(_, Action); 4] = [
            ("Replace…", Studio::replace_entry),
            ("Export…", Studio::export_entry),
            ("Rename or move…", Studio::move_entry),
            ("Delete…", Studio::delete_entry),
        ];
        for (name, act) in actions {
            if let (true, Some(entry)) =
                (ui.add_enabled(chosen.is_some(), Button::new(name)).clicked(), chosen.cloned())
            {
                requests.push(Box::new(move |studio| act(studio, tab, entry)));
            }
        }
        ui.separator();
        let names = Vec::from_iter([ALL_TYPES].into_iter().chain(AssetKind::names()));
        let clicked = ui.allocate_ui(vec2(TYPE_WIDTH, 22.0), |ui| {
            form::menu(ui, "Type", self.kind.map_or(ALL_TYPES, AssetKind::name), &names)
        });
        self.kind = clicked.inner.map_or(self.kind, |place| AssetKind::parse(names[place]));
        ui.add(TextEdit::singleline(&mut self.search).hint_text("Search").desired_width(160.0))
            .accessible_name("Search");
    }

    fn table(&mut self, ui: &mut Ui, tab: TabId, entries: &[Entry], requests: &mut Vec<Later>) {
        let search = self.search.to_lowercase();
        let is_shown = |entry: &&Entry| {
            self.kind.is_none_or(|kind| kind == entry.kind)
                && (search.is_empty() || entry.name.to_lowercase().contains(&search))
        };
        let shown = Vec::from_iter(entries.iter().filter(is_shown));
        if entries.is_empty() {
            hint(ui, "Add files, or drag them here.");
        }
        long_list(ui, shown.len(), |ui, place| {
            let entry = shown[place];
            ui.horizontal(|ui| {
                let (_, rect) = ui.allocate_space(vec2(TYPE_WIDTH, 22.0));
                let color = if entry.is_changed { TEXT } else { FAINT };
                ui.painter().text(
                    rect.left_center(),
                    Align2::LEFT_CENTER,
                    entry.kind.name(),
                    FontId::proportional(13.0),
                    color,
                );
                let row =
                    list_row(ui, Some(&entry.path) == self.selected.as_ref(), &entry.name, &size_in_words(entry.size));
                offer(&row, || Dragged::File(entry.path.clone()));
                if row.clicked() {
                    self.selected = Some(entry.path.clone());
                }
                if row.double_clicked() && (Kind::of_asset(entry.kind).is_some() || entry.kind == AssetKind::Image) {
                    let path = entry.path.clone();
                    requests
                        .push(Box::new(move |studio| studio.once_saved(tab, move |studio| studio.open(&path, None))));
                }
            });
        });
    }
}
