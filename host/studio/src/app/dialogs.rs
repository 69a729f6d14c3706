//! Questions that must be answered before anything else is done.

use super::{Later, Studio};
use crate::documents::disk::Trouble;
use crate::widgets::theme::{CHOSEN, ERROR};
use crate::widgets::{hint, long_list};
use egui::{Align, Button, Id, Key, Layout, Modal, Modifiers, ScrollArea, TextEdit, Ui};
use gondwana_formats::internal::own_name;

const WIDTH: f32 = 480.0;

pub enum Answer {
    Pending,
    Cancelled,
    Given(Later),
}

pub trait Dialog {
    fn title(&self) -> &str;
    fn show(&mut self, ui: &mut Ui, studio: &mut Studio) -> Answer;
}

/// Cancel and one other button, which Enter presses too. `accepted` is called if that one is.
pub fn buttons(ui: &mut Ui, verb: &str, is_ready: bool, accepted: impl FnOnce() -> Option<Later>) -> Answer {
    ui.add_space(8.0);
    let row =
        ui.allocate_ui_with_layout([ui.available_width(), 24.0].into(), Layout::right_to_left(Align::Center), |ui| {
            let is_accepted = ui.add_enabled(is_ready, Button::new(verb).fill(CHOSEN)).clicked();
            let is_cancelled = ui.button("Cancel").clicked();
            let is_entered = is_ready && ui.input(|input| input.key_pressed(Key::Enter));
            if is_cancelled {
                Some(Answer::Cancelled)
            } else {
                (is_accepted || is_entered).then(accepted)?.map(Answer::Given)
            }
        });
    row.inner.unwrap_or(Answer::Pending)
}

/// A field that has the keys when the dialog opens, with all its text selected.
pub fn first_field(ui: &mut Ui, name: &str, text: &mut String, is_secret: bool, is_new: &mut bool) -> egui::Response {
    let mut shown = TextEdit::singleline(text)
        .password(is_secret)
        .desired_width(f32::INFINITY)
        .margin(egui::vec2(6.0, 4.0))
        .show(ui);
    if *is_new && !ui.is_sizing_pass() {
        *is_new = false;
        shown.response.request_focus();
        shown.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&shown.galley)));
        shown.state.store(ui.ctx(), shown.response.id);
    }
    // Enter that does not end the dialog leaves one typing.
    if shown.response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        shown.response.request_focus();
    }
    shown.response.response.accessible_name(name)
}

pub struct Question {
    title: String,
    text: String,
    choices: Vec<(&'static str, Option<Later>)>,
}

impl Question {
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self { title: title.into(), text: text.into(), choices: Vec::new() }
    }

    pub fn choice(mut self, label: &'static str, then: impl FnOnce(&mut Studio) + 'static) -> Self {
        self.choices.push((label, Some(Box::new(then))));
        self
    }

    pub fn or_cancel(mut self) -> Self {
        self.choices.push(("Cancel", None));
        self
    }
}

impl Dialog for Question {
    fn title(&self) -> &str {
        &self.title
    }

    fn show(&mut self, ui: &mut Ui, _: &mut Studio) -> Answer {
        ScrollArea::vertical().max_height(320.0).show(ui, |ui| ui.add(egui::Label::new(&self.text).selectable(true)));
        ui.add_space(8.0);
        let row = ui.allocate_ui_with_layout(
            [ui.available_width(), 24.0].into(),
            Layout::right_to_left(Align::Center),
            |ui| {
                let button = |(place, (label, _)): (usize, &(&str, _))| {
                    ui.add(if place == 0 { Button::new(*label).fill(CHOSEN) } else { Button::new(*label) }).clicked()
                };
                Vec::from_iter(self.choices.iter().enumerate().map(button))
                    .into_iter()
                    .position(|is_clicked| is_clicked)
            },
        );
        let is_entered = self.choices.len() == 1 && ui.input(|input| input.key_pressed(Key::Enter));
        match row.inner.or(is_entered.then_some(0)) {
            Some(place) => self.choices[place].1.take().map_or(Answer::Cancelled, Answer::Given),
            None => Answer::Pending,
        }
    }
}

pub type Then<T> = Option<Box<dyn FnOnce(&mut Studio, T)>>;

/// Gives `value` to `then`, later.
pub fn answer<T: 'static>(then: &mut Then<T>, value: T) -> Option<Later> {
    then.take().map(|then| Box::new(move |studio: &mut Studio| then(studio, value)) as _)
}

type Objection = Box<dyn Fn(&str) -> Option<String>>;

pub struct Prompt {
    title: String,
    label: &'static str,
    text: String,
    note: String,
    is_secret: bool,
    is_new: bool,
    objection: Objection,
    then: Then<String>,
}

impl Prompt {
    /// It takes any text that is not blank.
    pub fn new(title: impl Into<String>, label: &'static str, text: impl Into<String>) -> Self {
        let objection = Box::new(|text: &str| text.trim().is_empty().then(String::new));
        Self {
            title: title.into(),
            label,
            text: text.into(),
            note: String::new(),
            is_secret: false,
            is_new: true,
            objection,
            then: None,
        }
    }

    /// It takes any text, or none.
    pub fn password(title: impl Into<String>, text: &str) -> Self {
        Self { is_secret: true, ..Self::new(title, "Password", text) }.unless(|_| None)
    }

    pub fn with_note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    /// `objection` says what is wrong with a text that it does not take.
    pub fn unless(self, objection: impl Fn(&str) -> Option<String> + 'static) -> Self {
        Self { objection: Box::new(objection), ..self }
    }
}

impl Dialog for Prompt {
    fn title(&self) -> &str {
        &self.title
    }

    fn show(&mut self, ui: &mut Ui, _: &mut Studio) -> Answer {
        ui.weak(self.label);
        first_field(ui, self.label, &mut self.text, self.is_secret, &mut self.is_new);
        let objection = (self.objection)(&self.text);
        match objection.as_ref().filter(|why| !why.is_empty()) {
            Some(why) => drop(ui.colored_label(ERROR, why)),
            None => hint(ui, &self.note),
        }
        buttons(ui, "OK", objection.is_none(), || answer(&mut self.then, self.text.clone()))
    }
}

pub struct Checklist {
    pub title: String,
    pub verb: &'static str,
    pub items: Vec<(String, bool)>,
    /// It is given whether each is ticked.
    pub then: Then<Vec<bool>>,
}

impl Dialog for Checklist {
    fn title(&self) -> &str {
        &self.title
    }

    fn show(&mut self, ui: &mut Ui, _: &mut Studio) -> Answer {
        ui.horizontal(|ui| {
            for (label, state) in [("Select all", true), ("Select none", false)] {
                if ui.button(label).clicked() {
                    self.items.iter_mut().for_each(|(_, is_ticked)| *is_ticked = state);
                }
            }
        });
        ui.allocate_ui([ui.available_width(), (self.items.len() as f32 * 23.0).min(300.0)].into(), |ui| {
            long_list(ui, self.items.len(), |ui, place| {
                let (name, is_ticked) = &mut self.items[place];
                ui.checkbox(is_ticked, &*name);
            });
        });
        let ticks = Vec::from_iter(self.items.iter().map(|&(_, is_ticked)| is_ticked));
        buttons(ui, self.verb, ticks.contains(&true), || answer(&mut self.then, ticks))
    }
}

impl Studio {
    pub(super) fn show_dialog(&mut self, ui: &Ui) {
        let Some(mut dialog) = self.dialogs.pop() else { return };
        let below = self.dialogs.len();
        let modal = Modal::new(Id::unique(("dialog", dialog.title()))).frame(egui::Frame::window(ui.style())).show(
            ui.ctx(),
            |ui| {
                ui.set_width(WIDTH);
                ui.heading(dialog.title());
                ui.add_space(4.0);
                dialog.show(ui, self)
            },
        );
        match modal.inner {
            Answer::Pending
                if ui.any_popup_open() || !ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape)) =>
            {
                self.dialogs.insert(below, dialog);
            }
            Answer::Given(then) => self.requests.push(then),
            _ => ui.request_repaint(),
        }
    }

    pub(super) fn open_dialog(&mut self, dialog: impl Dialog + 'static) {
        self.dialogs.push(Box::new(dialog));
        self.context.request_repaint();
    }

    pub(crate) fn ask(&mut self, question: Question) {
        self.open_dialog(question);
    }

    pub(crate) fn tell(&mut self, title: &str, text: impl Into<String>) {
        self.ask(Question::new(title, text).choice("OK", |_| {}));
    }

    pub(crate) fn prompt(&mut self, prompt: Prompt, then: impl FnOnce(&mut Self, String) + 'static) {
        self.open_dialog(Prompt { then: Some(Box::new(then)), ..prompt });
    }

    /// With paths from the game's folder.
    pub(super) fn in_words(&self, text: impl ToString) -> String {
        let root = format!("{}/", self.project.disk().root);
        if root.len() > 2 { text.to_string().replace(&root, "") } else { text.to_string() }
    }

    pub(super) fn fail(&mut self, title: &str, trouble: &Trouble) {
        self.tell(title, self.in_words(trouble));
    }

    /// The same, but if a bundle is locked it asks for the password, and tries again.
    pub(super) fn fail_or_unlock(&mut self, title: &str, trouble: Trouble, again: impl FnOnce(&mut Self) + 'static) {
        let Trouble::Locked(bundle) = trouble else { return self.fail(title, &trouble) };
        let note = if self.project.disk().passwords.contains_key(&bundle) {
            "That is not its password."
        } else {
            "It is kept only until Studio closes."
        };
        self.prompt(
            Prompt::password(format!("Unlock {}", own_name(&bundle)), "").with_note(note),
            move |studio, password| {
                studio.set_password(&bundle, password);
                again(studio);
            },
        );
    }
}
