//! The pane of the files that a member's sheets, animations and scenes are in.

use super::Desk;
use crate::Studio;
use crate::app::{Picker, Place};
use crate::documents::links::record_source;
use crate::documents::member::{Kind, Member};
use crate::widgets::theme::WARNING;
use crate::widgets::{form, scrolled, tool_button};
use egui::{Label, RichText, Ui};
use gondwana_formats::ImageSource;

pub fn show(ui: &mut Ui, member: &mut Member, desk: &mut Desk) {
    scrolled(ui, |ui| {
        if ui.button("Reload").on_hover_text("Read the sources again").clicked() {
            desk.later(Studio::reload_sources);
        }
        for kind in Kind::ALL {
            ui.push_id(kind, |ui| of_kind(ui, kind, member, desk));
        }
    });
}

fn of_kind(ui: &mut Ui, kind: Kind, member: &mut Member, desk: &mut Desk) {
    let Some(records) = member.sources(kind) else { return };
    form::heading(ui, &format!("{}s", kind.noun()));
    records.retain(|record| {
        let (place, links) = (record.place(), &desk.project.links);
        let written = match &place {
            ImageSource::File(path) => path.clone(),
            ImageSource::Packed { archive, entry } => format!("{}::{entry}", archive.as_deref().unwrap_or_default()),
        };
        let found = links.find(desk.path, kind.asset(), &place);
        let line = ui.horizontal(|ui| {
            let is_removed = tool_button(ui, true, "×", &format!("Remove the source {}", record.name));
            ui.label(&record.name);
            match found {
                Ok(path) if ui.link(&written).clicked() => desk.later(move |studio| studio.open(&path, None)),
                Ok(_) => {}
                Err(fault) => drop(ui.colored_label(WARNING, written).on_hover_text(fault.to_string())),
            }
            is_removed
        });
        !line.inner
    });
    for (_, name, file) in
        desk.findings.adopted.get(desk.place.member).into_iter().flatten().filter(|(of, ..)| *of == kind)
    {
        let text = format!("{name}: found in {}", desk.project.disk().shown(file));
        ui.add(Label::new(RichText::new(text).weak()).truncate());
    }
    if ui.button(format!("Add {}…", kind.extension().to_uppercase())).clicked() {
        let (place, near) = (desk.place, desk.path.to_owned());
        let picker = Picker::open("Add a source", &near, Some(kind.asset()));
        desk.later(move |studio| studio.pick(picker, move |studio, file| add_from(studio, place, kind, file)));
    }
}

/// Asks which of a file's members to record.
pub fn add_from(studio: &mut Studio, place: Place, kind: Kind, file: String) {
    studio.choose_members(kind, file.clone(), "Add", move |studio, members| {
        let mut refused = Vec::new();
        studio.edit_member(place, |member, holder| {
            refused.extend(
                members.iter().map(|it| it.name()).filter(|name| !record_source(member, holder, kind, name, &file)),
            );
        });
        if !refused.is_empty() {
            studio.tell(
                "Not added",
                format!("There is already a source called {}. Remove it first.", refused.join(", and one called ")),
            );
        }
    });
}
