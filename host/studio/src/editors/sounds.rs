//! The editor of GSND files.

use super::{Desk, Editor, selected};
use crate::Studio;
use crate::app::{Picker, Place, Prompt};
use crate::documents::links::place_of;
use crate::documents::member::{Member, free_name};
use crate::widgets::layout::{Layout, Pane, above, beside, tabs};
use crate::widgets::{Dragged, form, hint, list_row, long_list, scrolled};
use egui::{Button, Ui};
use gondwana_formats::internal::{own_name, stem};
use gondwana_formats::{AssetKind, SoundDef, SoundSource};

pub fn layout() -> Layout {
    above(0.75, beside(0.4, tabs(&[Pane::Sounds]), tabs(&[Pane::Properties])), tabs(&[Pane::Validation]))
}

#[derive(Default)]
pub struct SoundsEditor {
    sound: usize,
    /// How many there were, so that a new one is selected.
    count: Option<usize>,
}

fn add(member: &mut Member, source: &str, sound: SoundDef) {
    if let Member::Sounds(group) = member {
        let wanted = Some(stem(own_name(source))).filter(|stem| !stem.trim().is_empty()).unwrap_or("sound");
        group.sounds.push(SoundDef { key: free_name(group.sounds.iter().map(|it| &*it.key), wanted), ..sound });
    }
}

fn add_file(member: &mut Member, holder: &str, file: &str) {
    let mut sound = SoundDef::default();
    sound.set_place(place_of(holder, AssetKind::Audio, file));
    add(member, file, sound);
}

fn ask_for_file(studio: &mut Studio, place: Place, near: &str) {
    studio.pick(Picker::open("Add a sound", near, Some(AssetKind::Audio)), move |studio, file| {
        studio.edit_member(place, |member, holder| add_file(member, holder, &file));
    });
}

fn ask_for_uri(studio: &mut Studio, place: Place) {
    studio.prompt(
        Prompt::new("Add a URI", "URI", "").with_note("It is kept in the file, and never fetched."),
        move |studio, uri| {
            let sound = SoundDef { source: SoundSource::Uri, uri: Some(uri.clone()), ..SoundDef::default() };
            studio.edit_member(place, |member, _| add(member, &uri, sound));
        },
    );
}

impl SoundsEditor {
    fn list(&mut self, ui: &mut Ui, sounds: &mut Vec<SoundDef>, desk: &mut Desk) {
        let (place, near) = (desk.place, desk.path.to_owned());
        ui.horizontal_wrapped(|ui| {
            if ui.button("Add file…").on_hover_text("A loose file, or an entry of a bundle").clicked() {
                desk.later(move |studio| ask_for_file(studio, place, &near));
            }
            if ui.button("Add URI…").clicked() {
                desk.later(move |studio| ask_for_uri(studio, place));
            }
            if ui.add_enabled(self.sound < sounds.len(), Button::new("Remove sound")).clicked() {
                sounds.remove(self.sound);
            }
        });
        long_list(ui, sounds.len(), |ui, place| {
            let sound = &sounds[place];
            let detail = [&sound.path, &sound.entry, &sound.uri][sound.source as usize].as_deref().map_or("", own_name);
            if list_row(ui, place == self.sound, &sound.key, detail).clicked() {
                self.sound = place;
            }
        });
    }
}

fn properties(ui: &mut Ui, sound: &mut SoundDef) {
    form::text(ui, "Key", &mut sound.key);
    form::choice(ui, "Source", &mut sound.source);
    match sound.source {
        SoundSource::Loose => form::optional_text(ui, "Path", &mut sound.path),
        SoundSource::Packed => {
            form::optional_text(ui, "Bundle", &mut sound.archive);
            form::optional_text(ui, "Entry", &mut sound.entry);
            form::optional_text(ui, "Extension", &mut sound.extension);
        }
        SoundSource::Uri => form::optional_text(ui, "URI", &mut sound.uri),
    }
    form::heading(ui, "Playing");
    form::number(ui, "Volume", &mut sound.volume, 0.0..=1.0, 0.01);
    form::number(ui, "Pan", &mut sound.pan, -1.0..=1.0, 0.01);
    form::number(ui, "Speed", &mut sound.speed, 0.25..=4.0, 0.01);
    form::flag(ui, "Loops", &mut sound.looping);
}

impl Editor for SoundsEditor {
    fn show(&mut self, ui: &mut Ui, pane: Pane, member: &mut Member, desk: &mut Desk) {
        let Member::Sounds(group) = member else { return };
        if self.count.replace(group.sounds.len()).is_some_and(|count| count < group.sounds.len()) {
            self.sound = group.sounds.len() - 1;
        }
        match (pane, selected(&mut group.sounds, &mut self.sound)) {
            (Pane::Sounds, _) => self.list(ui, &mut group.sounds, desk),
            (_, Some(sound)) => drop(ui.push_id(self.sound, |ui| scrolled(ui, |ui| properties(ui, sound)))),
            (_, None) => hint(ui, "Add a sound, or drag one here from the files."),
        }
    }

    fn receive(&mut self, dropped: &Dragged, member: &mut Member, desk: &mut Desk) {
        if let Dragged::File(file) = dropped
            && AssetKind::of_file(file) == AssetKind::Audio
        {
            add_file(member, desk.path, file);
        }
    }
}
