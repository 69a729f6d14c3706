//! The bar that selects, adds, renames, removes and imports a file's members.

use super::dialogs::Checklist;
use super::jobs::Lane;
use super::tabs::Open;
use super::{Picker, Place, Prompt, Studio, TabId};
use crate::documents::links::Links;
use crate::documents::member::{Kind, Members, append, fault_in_name};
use crate::documents::shared::Shared;
use crate::widgets::{Dragged, form, offer, tool_button};
use egui::{Button, Sense, Ui};
use gondwana_formats::internal::own_name;

impl Studio {
    pub(super) fn member_bar(&mut self, ui: &mut Ui, tab: TabId, kind: Kind, open: &mut Open) {
        let (members, place) = (open.document.members().to_vec(), Place { tab, member: open.member });
        let (own, noun) = (members.get(open.member), kind.noun());
        ui.horizontal_wrapped(|ui| {
            let name = own.map_or("", |member| member.name());
            let grip =
                ui.add(Button::new("⠿").frame(false).sense(Sense::drag())).accessible_name(format!("Drag the {noun}"));
            offer(&grip.on_hover_text("Drag it to another document"), || Dragged::Member {
                kind,
                name: name.into(),
                path: Some(open.document.path.clone()),
            });
            let chosen = ui.allocate_ui([170.0, 22.0].into(), |ui| {
                form::menu(ui, "Member", name, members.iter().map(|it| it.name()))
            });
            chosen.inner.into_iter().for_each(|member| open.select(member));
            let is_added = tool_button(ui, true, "Add", &format!("Add a new {noun}"));
            let is_copied = tool_button(ui, own.is_some(), "Duplicate", &format!("Duplicate the {noun}"));
            if let Some(new) = if is_added {
                Some(Shared::new(self.blank(kind, &noun.replace(' ', "-"))))
            } else {
                own.filter(|_| is_copied).cloned()
            } {
                let first = open.document.edit(|members| append(members, vec![new]));
                open.select(first);
            }
            if tool_button(ui, own.is_some(), "Rename…", &format!("Rename the {noun}")) {
                let others = members.clone();
                let prompt = Prompt::new(format!("Rename the {noun}"), "Name", name)
                    .unless(move |name| fault_in_name(&others, place.member, name));
                let prompt = prompt.with_note("What refers to it by its old name is not changed.");
                self.prompt(prompt, move |studio, name| {
                    studio.edit_member(place, |member, _| *member.name_mut() = name)
                });
            }
            if tool_button(ui, members.len() > 1, "Remove", &format!("Remove the {noun}")) {
                open.document.edit(|members| members.remove(place.member));
                open.editor = None;
                open.select(place.member);
            }
            ui.separator();
            if ui.button("Import…").on_hover_text("Copy definitions from another file").clicked() {
                let picker = Picker::open("Import definitions", &open.document.path, Some(kind.asset()));
                self.pick(picker, move |studio, file| studio.import(tab, kind, file));
            }
            if tool_button(ui, own.is_some(), "Uses", "Find what it uses, and what uses it") {
                let (path, name) = (open.document.path.clone(), name.to_owned());
                self.later(move |studio| studio.find_uses(path, Some(name)));
            }
            if kind == Kind::Scene && ui.button("View scene").on_hover_text("F6").clicked() {
                self.later(Self::view_scene);
            }
        });
    }

    /// Reads a file, and gives `then` those of its members that the author ticks. One alone needs no choice.
    pub(crate) fn choose_members(
        &mut self,
        kind: Kind,
        file: String,
        verb: &'static str,
        then: impl FnOnce(&mut Self, Members) + 'static,
    ) {
        let (disk, path) = (self.project.disk().clone(), file.clone());
        let work =
            move |_: crate::documents::Progress| Ok(kind.parse(&path, &disk.require(&path)?, &mut Vec::new())?);
        self.spawn(Lane::Disk, format!("Reading {}", own_name(&file)), work, move |studio, read| match read {
            Err(trouble) => {
                studio.fail_or_unlock("Not read", trouble, move |studio| studio.choose_members(kind, file, verb, then))
            }
            Ok(members) if members.is_empty() => {
                studio.tell("Not read", format!("{} has no {}.", own_name(&file), kind.noun()))
            }
            Ok(members) if members.len() == 1 => then(studio, members),
            Ok(members) => {
                let items = members.iter().map(|member| (member.name().to_owned(), true)).collect();
                let ticked = move |ticks: Vec<bool>| {
                    members
                        .into_iter()
                        .zip(ticks)
                        .filter_map(|(member, is_ticked)| is_ticked.then_some(member))
                        .collect()
                };
                let then = Box::new(move |studio: &mut Self, ticks| then(studio, ticked(ticks)));
                studio.open_dialog(Checklist {
                    title: format!("{verb} from {}", own_name(&file)),
                    verb,
                    items,
                    then: Some(then),
                });
            }
        });
    }

    fn import(&mut self, tab: TabId, kind: Kind, file: String) {
        self.choose_members(kind, file.clone(), "Import", move |studio, mut members| {
            let links = Links::of(studio.project.disk()).unwrap_or_else(|_| studio.project.links.clone());
            let Some(open) = studio.opened(tab) else { return };
            members.iter_mut().for_each(|member| links.relink(member, &file, &open.document.path, &|_| None));
            let first = open.document.edit(|own| append(own, members));
            open.select(first);
        });
    }
}
