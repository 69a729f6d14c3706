//! Choosing files and folders. A bundle opens as a folder does.

use super::Studio;
use super::dialogs::{Answer, Dialog, Question, Then, answer, buttons, first_field};
use crate::documents::disk::{entry_at, folder_of, is_bundle, joined, spelt};
use crate::widgets::theme::ERROR;
use crate::widgets::{list_row, long_list, tool_button};
use egui::Ui;
use gondwana_formats::internal::{entry_path, extension, own_name};
use gondwana_formats::{Archive, AssetKind, split_entry};
use std::collections::BTreeSet;
use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    One,
    Many,
    Save,
}

struct Row {
    name: String,
    path: String,
    opens: bool,
}

pub struct Picker {
    title: &'static str,
    mode: Mode,
    kind: Option<AssetKind>,
    /// The endings that it shows, unless there are none. When saving, the first is added to a name that has none.
    endings: Vec<String>,
    /// A folder or a bundle.
    place: String,
    rows: Option<Result<Vec<Row>, String>>,
    typed: String,
    ticked: BTreeSet<String>,
    is_new: bool,
    then: Then<Vec<String>>,
}

impl Picker {
    /// It starts in the folder of the file `near`.
    pub fn open(title: &'static str, near: &str, kind: Option<AssetKind>) -> Self {
        let (endings, rows, typed, ticked, then) = Default::default();
        Self {
            title,
            mode: Mode::One,
            kind,
            endings,
            place: folder_of(near).into(),
            rows,
            typed,
            ticked,
            is_new: true,
            then,
        }
    }

    pub fn save(title: &'static str, suggested: &str) -> Self {
        let picker = Self { mode: Mode::Save, typed: own_name(suggested).into(), ..Self::open(title, suggested, None) };
        picker.of_endings(&[&extension(suggested)])
    }

    pub fn of_endings(self, endings: &[&str]) -> Self {
        Self {
            endings: endings.iter().filter(|ending| !ending.is_empty()).map(|&ending| ending.into()).collect(),
            ..self
        }
    }

    fn wants(&self, kind: AssetKind, name: &str) -> bool {
        // The engine reads Aseprite's files as images too.
        let is_art = self.kind == Some(AssetKind::Image) && ["aseprite", "ase"].contains(&&*extension(name));
        (self.kind.is_none_or(|wanted| wanted == kind) || is_art)
            && (self.endings.is_empty() || self.endings.contains(&extension(name)))
    }

    fn opens(&self, path: &str) -> bool {
        Path::new(path).is_dir() || (self.kind.is_some() && is_bundle(path))
    }

    fn list(&self) -> Result<Vec<Row>, String> {
        if Path::new(&self.place).is_file() {
            let archive = Archive::open_locked(Path::new(&self.place)).map_err(|fault| fault.message)?;
            let wanted = archive.entries().iter().filter(|entry| self.wants(entry.kind, entry.path()));
            return Ok(wanted
                .map(|entry| Row {
                    name: entry.name.clone(),
                    path: entry_path(&self.place, entry.path()),
                    opens: false,
                })
                .collect());
        }
        let names = std::fs::read_dir(&self.place)
            .map_err(|error| error.to_string())?
            .flatten()
            .filter_map(|entry| entry.file_name().into_string().ok());
        let rows = names.filter(|name| !name.starts_with('.')).map(|name| (joined(&self.place, &name), name));
        let rows = rows.map(|(path, name)| Row { opens: self.opens(&path), name, path });
        let mut rows =
            Vec::from_iter(rows.filter(|row| row.opens || self.wants(AssetKind::of_file(&row.name), &row.name)));
        rows.sort_by_cached_key(|row| (!row.opens, row.name.to_lowercase()));
        Ok(rows)
    }

    fn enter(&mut self, place: String) {
        (self.place, self.rows, self.is_new) = (place, None, true);
        if self.mode != Mode::Save {
            self.typed.clear();
        }
    }

    fn typed_path(&self) -> Option<String> {
        let typed = Some(self.typed.trim()).filter(|typed| !typed.is_empty())?;
        let path = if Path::new(&self.place).is_file() {
            entry_path(&self.place, typed)
        } else {
            spelt(Path::new(&joined(&self.place, typed)))
        };
        let ending = self
            .endings
            .first()
            .filter(|_| self.mode == Mode::Save && !self.endings.contains(&extension(&path)) && !self.opens(&path));
        Some(ending.map_or(path.clone(), |ending| format!("{path}.{ending}")))
    }

    fn can_take(&self, path: &str) -> bool {
        match split_entry(path) {
            _ if self.mode == Mode::Save => split_entry(path).is_none(),
            Some((bundle, entry)) => {
                Archive::open_locked(Path::new(bundle)).is_ok_and(|archive| entry_at(&archive, entry).is_some())
            }
            None => Path::new(path).exists(),
        }
    }

    /// Says whether a file was double-clicked.
    fn show_rows(&mut self, ui: &mut Ui) -> bool {
        let (rows, mut entered, mut is_taken) = (self.rows.take().unwrap_or_else(|| self.list()), None, false);
        let shown = rows.as_deref().inspect_err(|why| drop(ui.colored_label(ERROR, *why))).unwrap_or_default();
        long_list(ui, shown.len(), |ui, place| {
            let Row { name, path, opens } = &shown[place];
            let label = if *opens { format!("{name}/") } else { name.clone() };
            let row = list_row(ui, self.ticked.contains(path) || self.typed == *name, &label, "");
            match self.mode {
                _ if !row.clicked() => {}
                _ if *opens => entered = Some(path.clone()),
                Mode::Many => _ = self.ticked.remove(path) || self.ticked.insert(path.clone()),
                _ => (is_taken, self.typed) = (row.double_clicked() && self.typed == *name, name.clone()),
            }
        });
        self.rows = Some(rows);
        entered.into_iter().for_each(|place| self.enter(place));
        is_taken
    }
}

impl Dialog for Picker {
    fn title(&self) -> &str {
        self.title
    }

    fn show(&mut self, ui: &mut Ui, _: &mut Studio) -> Answer {
        ui.horizontal(|ui| {
            if tool_button(ui, true, "↑", "Go up a folder") {
                self.enter(folder_of(&self.place).into());
            }
            ui.add(egui::Label::new(&self.place).truncate());
        });
        let is_taken = ui.allocate_ui([ui.available_width(), 280.0].into(), |ui| self.show_rows(ui)).inner;
        first_field(ui, "File name", &mut self.typed, false, &mut self.is_new);
        let typed = self.typed_path().filter(|path| self.can_take(path));
        let paths = Vec::from_iter(self.ticked.iter().cloned().chain(typed));
        let verb = ["Choose", "Choose", "Save"][self.mode as usize];
        let is_ready = !paths.is_empty();
        let mut take = || match paths.last().filter(|path| self.opens(path)) {
            Some(place) => {
                self.typed.clear();
                self.enter(place.clone());
                None
            }
            None => answer(&mut self.then, paths.clone()),
        };
        if is_taken && is_ready {
            take().map_or(Answer::Pending, Answer::Given)
        } else {
            buttons(ui, verb, is_ready, take)
        }
    }
}

impl Studio {
    /// When saving, it asks before it gives a file that exists.
    pub(crate) fn pick(&mut self, picker: Picker, then: impl FnOnce(&mut Self, String) + 'static) {
        let is_saving = picker.mode == Mode::Save;
        let then = move |studio: &mut Self, paths: Vec<String>| match paths.into_iter().next() {
            Some(path) if is_saving && Path::new(&path).exists() => {
                let question = Question::new("Replace it?", format!("{} already exists.", studio.in_words(&path)));
                studio.ask(question.choice("Replace", move |studio| then(studio, path)).or_cancel());
            }
            Some(path) => then(studio, path),
            None => {}
        };
        self.open_dialog(Picker { then: Some(Box::new(then)), ..picker });
    }

    pub(super) fn pick_many(&mut self, picker: Picker, then: impl FnOnce(&mut Self, Vec<String>) + 'static) {
        self.open_dialog(Picker { mode: Mode::Many, then: Some(Box::new(then)), ..picker });
    }
}
