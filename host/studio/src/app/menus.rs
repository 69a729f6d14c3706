//! The menus and their keys, and what is shown while nothing is open.

use super::tabs::Tab;
use super::{Picker, Report, Studio};
use crate::documents::member::Kind;
use crate::editors::usual_layout;
use crate::widgets::{hint, theme};
use egui::{Align, Button, Key, KeyboardShortcut, Layout, MenuBar, Modifiers, RichText, Ui};

#[derive(Clone, Copy)]
struct Command {
    name: &'static str,
    keys: Option<KeyboardShortcut>,
    applies: fn(&Studio) -> bool,
    run: fn(&mut Studio),
}

const fn command(name: &'static str, run: fn(&mut Studio)) -> Command {
    Command { name, keys: None, applies: |_| true, run }
}

impl Command {
    const fn on(self, modifiers: Modifiers, key: Key) -> Self {
        Self { keys: Some(KeyboardShortcut::new(modifiers, key)), ..self }
    }

    const fn when(self, applies: fn(&Studio) -> bool) -> Self {
        Self { applies, ..self }
    }
}

const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

fn has_document(studio: &Studio) -> bool {
    studio.active_tab().and_then(Tab::open).is_some()
}

fn with_active(studio: &mut Studio, act: fn(&mut Studio, super::TabId)) {
    studio.active.into_iter().for_each(|id| act(studio, id));
}

const NEW: [Command; 6] = [
    command("New tilesheet…", Studio::pick_image),
    command("New animation…", |studio| studio.new_file(Some(Kind::Animation))),
    command("New scene…", |studio| studio.new_file(Some(Kind::Scene))),
    command("New sprites…", |studio| studio.new_file(Some(Kind::Sprites))),
    command("New sounds…", |studio| studio.new_file(Some(Kind::Sounds))),
    command("New bundle…", |studio| studio.new_file(None)),
];
const OPEN: [Command; 2] = [
    command("Open…", Studio::pick_document).on(CTRL, Key::O),
    command("Import from Tiled or Aseprite…", Studio::pick_import),
];
const SAVE: [Command; 3] = [
    command("Save", |studio| with_active(studio, |studio, id| studio.save(id, |_| {})))
        .on(CTRL, Key::S)
        .when(has_document),
    command("Save as…", |studio| with_active(studio, Studio::save_as)).on(CTRL_SHIFT, Key::S).when(has_document),
    command("Save all", |studio| studio.save_all(|_| {})).on(CTRL.plus(Modifiers::ALT), Key::S).when(has_document),
];
const LEAVE: [Command; 2] = [
    command("Close", |studio| with_active(studio, Studio::close))
        .on(CTRL, Key::W)
        .when(|studio| studio.active.is_some()),
    command("Quit", Studio::ask_to_quit).on(CTRL, Key::Q),
];
const REDO: Command =
    command("Redo", |studio| studio.step(true)).on(CTRL_SHIFT, Key::Z).when(|studio| studio.can_step(true));
const EDIT: [Command; 2] =
    [command("Undo", |studio| studio.step(false)).on(CTRL, Key::Z).when(|studio| studio.can_step(false)), REDO];
const RUN: [Command; 3] = [
    command("Play", Studio::play).on(Modifiers::NONE, Key::F5),
    command("Stop", Studio::stop).on(Modifiers::SHIFT, Key::F5).when(|studio| studio.runs.is_playing()),
    command("View scene", Studio::view_scene)
        .on(Modifiers::NONE, Key::F6)
        .when(|studio| studio.active_scene().is_some()),
];
const SHIP: [Command; 2] = [
    command("Check every file", Studio::check).on(Modifiers::NONE, Key::F7),
    command("Pack…", Studio::ask_how_to_pack).on(Modifiers::NONE, Key::F8),
];
const MENUS: [(&str, &[&[Command]]); 3] =
    [("File", &[&NEW, &OPEN, &SAVE, &LEAVE]), ("Edit", &[&EDIT]), ("Game", &[&RUN, &SHIP])];

impl Studio {
    pub(super) fn follow_shortcuts(&mut self, ui: &Ui) {
        // A gesture that is going on would put back what an undo took.
        if !self.dialogs.is_empty() || ui.input(|input| input.pointer.any_down()) {
            return;
        }
        let listed = MENUS.iter().flat_map(|(_, groups)| groups.iter().copied().flatten().copied());
        let mut commands =
            Vec::from_iter(listed.chain([REDO.on(CTRL, Key::Y)]).filter_map(|command| Some((command.keys?, command))));
        // egui lets a shortcut match with more modifiers than its own.
        commands.sort_by_key(|(keys, _)| !(keys.modifiers.shift || keys.modifiers.alt));
        for (keys, command) in commands {
            for _ in 0..ui.input_mut(|input| input.count_and_consume_key(keys.modifiers, keys.logical_key)) {
                if (command.applies)(self) {
                    (command.run)(self);
                }
            }
        }
    }

    pub(super) fn menu_bar(&mut self, ui: &mut Ui) {
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 8.0;
            for (name, groups) in MENUS {
                ui.menu_button(name, |ui| self.menu(ui, groups));
            }
            ui.menu_button("View", |ui| self.view_menu(ui));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let (text, name, run): (_, _, fn(&mut Self)) = match self.runs.is_playing() {
                    true => ("■  Stop", "Stop the game", Self::stop),
                    false => ("▶  Play", "Play the game", Self::play),
                };
                if ui
                    .add(Button::new(RichText::new(text).color(theme::WELL)).fill(theme::ACCENT))
                    .accessible_name(name)
                    .clicked()
                {
                    self.later(run);
                }
            });
        });
    }

    fn menu(&mut self, ui: &mut Ui, groups: &[&[Command]]) {
        for (place, group) in groups.iter().enumerate() {
            if place > 0 {
                ui.separator();
            }
            for command in *group {
                let keys = command.keys.map(|keys| ui.format_shortcut(&keys)).unwrap_or_default();
                if ui
                    .add_enabled((command.applies)(self), Button::new(command.name).shortcut_text(keys))
                    .accessible_name(command.name)
                    .clicked()
                {
                    self.later(command.run);
                }
            }
        }
    }

    fn view_menu(&mut self, ui: &mut Ui) {
        ui.checkbox(&mut self.settings.shows_files, "Files");
        if ui.checkbox(&mut self.report.is_some(), "Output").changed() {
            self.report = self.report.is_none().then_some(Report::Output);
        }
        let Some(kind) = self.active_tab().and_then(Tab::open).map(|open| open.document.kind()) else { return };
        ui.separator();
        for pane in usual_layout(kind).panes() {
            if ui
                .checkbox(&mut self.settings.dock(kind).find_tab(&pane).is_some(), format!("{pane:?}"))
                .accessible_name(format!("Show the {pane:?} pane"))
                .changed()
            {
                self.settings.toggle(kind, pane);
            }
        }
        ui.separator();
        if ui.button("Reset the layout").clicked() {
            self.settings.reset(kind);
        }
    }

    fn pick_document(&mut self) {
        let picker = Picker::open("Open", &self.somewhere_in_the_game(), None);
        self.pick(picker.of_endings(&["gts", "gani", "gscn", "gspr", "gsnd", "gaf", "zip"]), |studio, path| {
            studio.open(&path, None)
        });
    }

    pub(super) fn welcome(&mut self, ui: &mut Ui) {
        ui.vertical_centered(|ui| {
            ui.add_space(ui.available_height() * 0.25);
            ui.label(RichText::new("Studio").size(30.0).color(theme::ACCENT));
            hint(ui, "Drop a PNG on this window to make a tilesheet, or click a file in the list.");
            ui.add_space(14.0);
            for command in NEW.into_iter().chain(OPEN) {
                if ui.add(Button::new(command.name).min_size([240.0, 26.0].into())).clicked() {
                    self.later(command.run);
                }
            }
        });
    }
}
