//! What the tabs show: a document's bars and panes, or why it could not be opened.

use super::tabs::{Body, Open, Tab, record_sources};
use super::{Later, Place, Studio, TabId};
use crate::documents::disk::Trouble;
use crate::documents::document::State;
use crate::documents::member::{Kind, Member, Members};
use crate::documents::shared::Shared;
use crate::editors::{Desk, Editor, new_editor, sources};
use crate::widgets::layout::Pane;
use crate::widgets::theme::{self, ERROR, FAINT, WARNING};
use crate::widgets::{Dragged, counted, hint, scrolled};
use egui::{DragAndDrop, Frame, Id, Label, Margin, RichText, Ui, WidgetText};
use egui_dock::tab_viewer::OnCloseResponse;
use egui_dock::{DockArea, DockState, TabViewer};
use gondwana_formats::Fault;

/// Of a long list of faults.
const MOST_SHOWN: usize = 200;

fn dock_area<'a, T>(dock: &'a mut DockState<T>, ui: &Ui, id: Id, is_for_documents: bool) -> DockArea<'a, T> {
    let area = DockArea::new(dock)
        .id(id)
        .style(theme::dock(ui.style(), is_for_documents))
        .show_close_buttons(is_for_documents);
    area.show_leaf_close_all_buttons(false).show_leaf_collapse_buttons(false)
}

/// Lets a screen reader name a tab, and shows it when something is dragged over it.
fn is_dragged_over(response: &egui::Response, name: String) -> bool {
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Tab, true, &name));
    response.dnd_hover_payload::<Dragged>().is_some()
}

struct Documents<'a> {
    studio: &'a mut Studio,
    open: Vec<(String, Members)>,
}

impl TabViewer for Documents<'_> {
    type Tab = TabId;

    fn id(&mut self, id: &mut TabId) -> Id {
        Id::unique(*id)
    }

    fn title(&mut self, id: &mut TabId) -> WidgetText {
        self.studio.tabs.get(id).map(Tab::title).unwrap_or_default().into()
    }

    fn ui(&mut self, ui: &mut Ui, &mut id: &mut TabId) {
        if ui.rect_contains_pointer(ui.max_rect())
            && ui.input(|input| input.pointer.any_pressed())
            && self.studio.active != Some(id)
        {
            self.studio.later(move |studio| studio.activate(id));
        }
        let Some(mut tab) = self.studio.tabs.remove(&id) else { return };
        match &mut tab.body {
            Body::Opening => {}
            Body::Damaged(trouble, lines) => padded(ui, |ui| self.studio.show_damage(ui, id, trouble, lines)),
            Body::Open(open) => self.studio.show_open(ui, id, open, &self.open),
        }
        self.studio.tabs.insert(id, tab);
    }

    fn on_tab_button(&mut self, &mut id: &mut TabId, response: &egui::Response) {
        let Some(tab) = self.studio.tabs.get(&id) else { return };
        response.clone().on_hover_text(self.studio.project.disk().shown(&tab.path));
        if is_dragged_over(response, tab.title()) && self.studio.active != Some(id) {
            self.studio.later(move |studio| studio.activate(id));
        }
    }

    fn on_close(&mut self, &mut id: &mut TabId) -> OnCloseResponse {
        self.studio.later(move |studio| studio.close(id));
        OnCloseResponse::Ignore
    }

    fn allowed_in_windows(&self, _: &mut TabId) -> bool {
        false
    }

    fn scroll_bars(&self, _: &TabId) -> [bool; 2] {
        [false; 2]
    }
}

struct Panes<'a> {
    /// The errors and warnings that the Validation pane has.
    count: usize,
    show: &'a mut dyn FnMut(&mut Ui, Pane),
}

impl TabViewer for Panes<'_> {
    type Tab = Pane;

    fn id(&mut self, pane: &mut Pane) -> Id {
        Id::unique(*pane)
    }

    fn title(&mut self, pane: &mut Pane) -> WidgetText {
        match (*pane, self.count) {
            (Pane::Validation, 1..) => RichText::new(format!("Validation ({})", self.count)).color(WARNING).into(),
            _ => format!("{pane:?}").into(),
        }
    }

    fn ui(&mut self, ui: &mut Ui, pane: &mut Pane) {
        (self.show)(ui, *pane);
    }

    fn on_tab_button(&mut self, pane: &mut Pane, response: &egui::Response) {
        is_dragged_over(response, format!("{pane:?} pane"));
    }

    fn allowed_in_windows(&self, _: &mut Pane) -> bool {
        false
    }

    fn scroll_bars(&self, _: &Pane) -> [bool; 2] {
        [false; 2]
    }
}

fn padded<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    Frame::new().inner_margin(Margin::symmetric(8, 6)).show(ui, contents).inner
}

/// Shows a line about the whole document, and gives the button that was clicked.
fn banner(ui: &mut Ui, text: &str, buttons: &[&'static str]) -> Option<&'static str> {
    let line = |ui: &mut Ui| {
        ui.take_available_width();
        ui.colored_label(WARNING, text);
        buttons.iter().copied().filter(|&name| ui.button(name).clicked()).last()
    };
    Frame::new()
        .fill(WARNING.gamma_multiply(0.12))
        .inner_margin(8)
        .show(ui, |ui| ui.horizontal_wrapped(line).inner)
        .inner
}

fn excerpt(ui: &mut Ui, lines: &[String], line: usize) {
    for number in line.saturating_sub(2).max(1)..=lines.len().min(line + 2) {
        let shown = format!("{number:>6}  {}", lines[number - 1]);
        ui.add(
            Label::new(RichText::new(shown).monospace().color(if number == line { ERROR } else { FAINT })).truncate(),
        );
    }
}

fn validation(ui: &mut Ui, unknown: &[Fault], desk: &mut Desk) {
    if desk.findings.all.is_empty() && unknown.is_empty() {
        hint(ui, "Nothing is wrong.");
    }
    for finding in desk.findings.all.iter().take(MOST_SHOWN) {
        let (color, word) = if finding.is_warning { (WARNING, "Warning") } else { (ERROR, "Error") };
        let members = desk.own_members();
        let within = members
            .get(finding.member)
            .filter(|_| members.len() > 1)
            .map(|it| format!(" in {}", it.name()))
            .unwrap_or_default();
        let text = format!("{word}{within}: {}", finding.text.replace(&format!("{}/", desk.project.disk().root), ""));
        if ui.add(Label::new(RichText::new(text).color(color)).wrap().sense(egui::Sense::click())).clicked() {
            let (tab, member) = (desk.place.tab, finding.member);
            desk.later(move |studio| studio.opened(tab).into_iter().for_each(|open| open.select(member)));
        }
    }
    for Fault { line, message, .. } in unknown.iter().take(MOST_SHOWN) {
        hint(ui, &line.map_or(message.clone(), |line| format!("Line {line}: {message}")));
    }
    let hidden = desk.findings.all.len().saturating_sub(MOST_SHOWN) + unknown.len().saturating_sub(MOST_SHOWN);
    if hidden > 0 {
        hint(ui, &format!("And {}.", counted(hidden, "other")));
    }
}

/// Gives an editor what was dropped on it. A file of definitions becomes a source.
fn receive(dropped: &Dragged, editor: &mut dyn Editor, member: &mut Member, desk: &mut Desk) {
    match dropped {
        Dragged::File(file) if let Some(kind) = Kind::of_file(file).filter(|&kind| member.sources(kind).is_some()) => {
            let (place, file) = (desk.place, file.clone());
            desk.later(move |studio| sources::add_from(studio, place, kind, file));
        }
        Dragged::Member { kind, name, path: Some(file) } => {
            _ = crate::documents::links::record_source(member, desk.path, *kind, name, file)
        }
        _ => {}
    }
    editor.receive(dropped, member, desk);
}

impl Studio {
    pub(super) fn show_documents(&mut self, ui: &mut Ui) {
        if self.tabs.is_empty() {
            self.active = None;
            return self.welcome(ui);
        }
        let documents =
            self.tabs.values().filter_map(|tab| Some((tab.path.clone(), tab.open()?.document.members().to_vec())));
        let (open, mut dock) =
            (documents.collect(), std::mem::replace(&mut self.documents, DockState::new(Vec::new())));
        dock_area(&mut dock, ui, Id::unique("documents"), true).show_inside(ui, &mut Documents { studio: self, open });
        let focused = dock.find_active_focused().map(|(_, id)| *id);
        let active = focused.or_else(|| dock.main_surface_mut().find_active().map(|(_, id)| *id));
        if std::mem::replace(&mut self.active, active) != active {
            ui.request_repaint();
        }
        self.documents = dock;
    }

    fn show_damage(&mut self, ui: &mut Ui, id: TabId, trouble: &Trouble, lines: &[String]) {
        let Trouble::Faults(faults) = trouble else {
            ui.heading(self.in_words(trouble));
            if ui.button("Unlock…").clicked() {
                let trouble = trouble.clone();
                self.later(move |studio| {
                    studio.fail_or_unlock("Not opened", trouble, move |studio| studio.read(id, None))
                });
            }
            return;
        };
        ui.heading("This file cannot be opened");
        hint(ui, "Studio leaves it as it is. Mend it in a text editor, and it opens here when you save it.");
        scrolled(ui, |ui| {
            for fault in faults.iter().take(MOST_SHOWN) {
                ui.add_space(6.0);
                ui.add(Label::new(RichText::new(self.in_words(fault)).color(ERROR)).selectable(true));
                fault.line.inspect(|&line| excerpt(ui, lines, line as usize));
            }
        });
    }

    fn banners(&mut self, ui: &mut Ui, id: TabId, open: &mut Open) {
        let request: Option<Later> = match open.document.outside_change() {
            Some(true) => banner(ui, "This file has been removed from the disk.", &["Keep mine", "Save as…"]),
            Some(false) => {
                banner(ui, "This file has been changed by something else.", &["Reload it", "Keep mine", "Save as…"])
            }
            None if open.is_recovered && open.document.is_dirty() => {
                banner(ui, "Unsaved work was recovered. Undo goes back to the saved file.", &["Dismiss"])
                    .inspect(|_| open.is_recovered = false);
                None
            }
            None => None,
        }
        .map(|choice| -> Later {
            match choice {
                "Reload it" => Box::new(move |studio| studio.reload(id)),
                "Keep mine" => Box::new(move |studio| studio.keep_own(id)),
                _ => Box::new(move |studio| studio.save_as(id)),
            }
        });
        self.requests.extend(request);
    }

    fn show_open(&mut self, ui: &mut Ui, id: TabId, open: &mut Open, all_open: &[(String, Members)]) {
        ui.spacing_mut().item_spacing.y = 0.0;
        open.select(open.member);
        self.banners(ui, id, open);
        let kind = open.document.kind();
        kind.inspect(|&kind| padded(ui, |ui| self.member_bar(ui, id, kind, open)));
        ui.reset_style();
        let (area, id_of_dock) = (ui.available_rect_before_wrap(), Id::unique(("panes", id)));
        let is_released = ui.rect_contains_pointer(area) && ui.input(|input| input.pointer.any_released());
        let dropped = DragAndDrop::payload::<Dragged>(ui.ctx()).filter(|_| is_released);
        let dock = self.settings.dock(kind);
        let Some((kind, before)) = kind.zip(open.document.members().get(open.member).cloned()) else {
            let show =
                &mut |ui: &mut Ui, pane| open.bundle_editor.show(ui, pane, id, &open.document, &mut self.requests);
            match (kind, dropped.as_deref()) {
                (Some(_), _) => return padded(ui, |ui| hint(ui, "This file has no definitions yet.")),
                (None, Some(Dragged::File(file))) if crate::documents::disk::file_of(file) != open.document.path => {
                    let file = file.clone();
                    return self.later(move |studio| studio.review_additions(id, vec![file]));
                }
                _ => return dock_area(dock, ui, id_of_dock, false).show_inside(ui, &mut Panes { count: 0, show }),
            }
        };
        let (editor, mut member): (_, Shared<Member>) =
            (open.editor.get_or_insert_with(|| new_editor(kind)), before.clone());
        self.project.follow_sources(&open.document.path, &mut member);
        let desk = &mut Desk {
            project: &mut self.project,
            art: &mut self.art,
            path: &open.document.path,
            place: Place { tab: id, member: open.member },
            open: all_open,
            findings: &open.findings,
            has_keys: self.active == Some(id)
                && self.dialogs.is_empty()
                && self.typing_in.is_none()
                && !ui.egui_wants_keyboard_input()
                && !ui.any_popup_open(),
            requests: &mut self.requests,
            used: Vec::new(),
            cancels: false,
        };
        let show = &mut |ui: &mut Ui, pane| match pane {
            Pane::Validation => scrolled(ui, |ui| validation(ui, &open.document.warnings, desk)),
            Pane::Sources => sources::show(ui, &mut member, desk),
            _ => editor.show(ui, pane, &mut member, desk),
        };
        dock_area(dock, ui, id_of_dock, false).show_inside(ui, &mut Panes { count: open.findings.all.len(), show });
        dropped.inspect(|dropped| receive(dropped, &mut **editor, &mut member, desk));
        let (used, cancels) = (std::mem::take(&mut desk.used), desk.cancels);
        if cancels {
            open.document.history.cancel_gesture();
            ui.request_repaint();
        } else if member != before {
            record_sources(&mut self.project, &mut member, &open.document.path, used);
            let mut members = open.document.members().to_vec();
            members[open.member] = member;
            open.document.history.amend(State::Definitions(members));
            open.moves = Default::default();
            ui.request_repaint();
        }
    }
}
