//! What a member uses and what uses it, in the saved files.

use super::{Report, Studio};
use crate::documents::index::End;
use crate::widgets::theme::WARNING;
use crate::widgets::{form, hint, scrolled};
use egui::Ui;
use gondwana_formats::internal::own_name;
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Uses {
    subject: String,
    /// What it uses, and what uses it.
    ends: [BTreeSet<End>; 2],
    gaps: Vec<String>,
}

impl Studio {
    /// With no member, those of the whole file.
    pub(super) fn find_uses(&mut self, path: String, member: Option<String>) {
        self.survey_then(false, move |studio| {
            let (index, links, member) = (&studio.project.index, &studio.project.links, member.as_deref());
            let mut gaps = index.gaps(&path);
            let mut saved = index.items().filter(|item| item.path == path);
            if !saved.any(|item| member.is_none_or(|name| item.members.iter().any(|known| known.name == name))) {
                gaps.push("It is not among the saved files of the game's folder.".into());
            }
            let ends = [index.used_by(links, &path, member), index.users(links, &path, member)];
            studio.uses = Uses { subject: member.unwrap_or(own_name(&path)).into(), ends, gaps };
            studio.report = Some(Report::Uses);
        });
    }

    pub(super) fn show_uses(&mut self, ui: &mut Ui) {
        let uses = std::mem::take(&mut self.uses);
        scrolled(ui, |ui| {
            if uses.subject.is_empty() {
                return hint(ui, "Press Uses above a document, or right-click a file.");
            }
            for gap in &uses.gaps {
                ui.colored_label(WARNING, format!("The search could not finish. {}", self.in_words(gap)));
            }
            ui.columns(2, |columns| {
                for ((ui, ends), title) in columns.iter_mut().zip(&uses.ends).zip(["uses", "is used by"]) {
                    form::heading(ui, &format!("{} {title}", uses.subject));
                    ends.iter().for_each(|end| self.show_end(ui, end));
                    if ends.is_empty() {
                        hint(ui, "Nothing that is saved.");
                    }
                }
            });
        });
        self.uses = uses;
    }

    fn show_end(&mut self, ui: &mut Ui, End { path, member }: &End) {
        let Some(path) = path else {
            return drop(ui.weak(format!("{}, which is in no definition file", member.as_deref().unwrap_or_default())));
        };
        let file = self.project.disk().shown(path);
        if ui.link(member.as_ref().map_or(file.into(), |name| format!("{name} in {file}"))).clicked() {
            let (path, member) = (path.clone(), member.clone());
            self.later(move |studio| studio.open(&path, member));
        }
    }
}
