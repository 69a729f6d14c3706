//! Saving, and the questions that come before closing and quitting.

use super::jobs::Lane;
use super::tabs::Tab;
use super::{Later, Picker, Prompt, Question, Studio, TabId};
use crate::documents::disk::{Trouble, folder_of, is_bundle, joined};
use crate::documents::document::Goal;
use crate::documents::findings::inspect;
use crate::documents::links::Links;
use crate::documents::{Bytes, Progress};
use crate::widgets::counted;
use gondwana_formats::internal::own_name;

/// Of the errors in a question.
const MOST_LISTED: usize = 8;

enum Attempt {
    Written(Bytes),
    /// Nothing was written.
    Faulty(Vec<String>),
}

impl Studio {
    /// `then` runs only if it is saved.
    pub(super) fn save(&mut self, id: TabId, then: impl FnOnce(&mut Self) + 'static) {
        match self.tabs.get(&id) {
            // Its path is not known until a Save As has ended.
            Some(tab) if tab.open().is_some_and(|open| open.is_saving) => self.later(move |it| it.save(id, then)),
            Some(tab) if tab.is_dirty() => self.write(id, Goal::at(tab.path.clone()), false, Box::new(then)),
            _ => then(self),
        }
    }

    pub(super) fn save_all(&mut self, then: impl FnOnce(&mut Self) + 'static) {
        self.save_each(self.tabs.keys().copied().collect(), Box::new(then));
    }

    fn save_each(&mut self, mut ids: Vec<TabId>, then: Later) {
        match ids.pop() {
            Some(id) => self.save(id, move |studio| studio.save_each(ids, then)),
            None => then(self),
        }
    }

    /// For what goes straight to a document's file, and so must not pass its unsaved work.
    pub(crate) fn once_saved(&mut self, id: TabId, then: impl FnOnce(&mut Self) + 'static) {
        let Some(tab) = self.tabs.get(&id).filter(|tab| tab.is_dirty()) else { return then(self) };
        let question = Question::new(
            "Save first?",
            format!("This works on the saved file, and {} has unsaved changes.", own_name(&tab.path)),
        );
        self.ask(question.choice("Save", move |studio| studio.save(id, then)).or_cancel());
    }

    pub(super) fn save_as(&mut self, id: TabId) {
        let Some(from) = self.tabs.get(&id).map(|tab| tab.path.clone()) else { return };
        let picker = Picker::save("Save as", &joined(folder_of(&from), own_name(&from)));
        let picker = if is_bundle(&from) { picker.of_endings(&["gaf", "zip"]) } else { picker };
        self.pick(picker, move |studio, path| {
            if studio.tab_of(&path).is_some_and(|other| other != id) {
                return studio
                    .tell("Not saved", format!("{} is open in another tab. Close that first.", own_name(&path)));
            }
            let goal = Goal { replaces: true, ..Goal::at(path) };
            if !is_bundle(&goal.path) {
                return studio.write(id, goal, false, Box::new(|_| {}));
            }
            let known = studio.project.disk().passwords.get(&from).or(studio.project.disk().passwords.get("")).cloned();
            let prompt = Prompt::password("Lock the bundle?", &known.unwrap_or_default())
                .with_note("Leave it empty for no password.");
            studio.prompt(prompt, move |studio, password| {
                studio.write(id, Goal { password: Some(password), ..goal }, false, Box::new(|_| {}))
            });
        });
    }

    fn write(&mut self, id: TabId, goal: Goal, accepts_errors: bool, then: Later) {
        let (disk, index) = (self.project.disk().clone(), self.project.index.clone());
        let Some(open) = self.opened(id) else { return };
        if std::mem::replace(&mut open.is_saving, true) {
            // The next save must know what this one has left on the disk.
            return self.later(move |studio| studio.write(id, goal, accepts_errors, then));
        }
        open.document.history.end_gesture();
        let (snapshot, aim) = (open.document.snapshot(), goal.clone());
        let work = move |progress: Progress| {
            let links = Links::of(&disk)?;
            let errors = if accepts_errors {
                Vec::new()
            } else {
                inspect(&links, &index, &snapshot).errors().map(|it| it.text.clone()).collect()
            };
            let attempt = if errors.is_empty() {
                Attempt::Written(snapshot.save(&links, &aim, progress)?)
            } else {
                Attempt::Faulty(errors)
            };
            Ok((snapshot, attempt))
        };
        self.spawn(Lane::Disk, format!("Saving {}", own_name(&goal.path)), work, move |studio, outcome| {
            studio.opened(id).into_iter().for_each(|open| open.is_saving = false);
            match outcome {
                Ok((snapshot, Attempt::Written(bytes))) => {
                    studio.note_saved(id, snapshot, goal, bytes);
                    then(studio);
                }
                Ok((_, Attempt::Faulty(errors))) => {
                    let listed = studio.in_words(errors[..errors.len().min(MOST_LISTED)].join("\n"));
                    let text = format!(
                        "{} has {}, so a game will not load it.\n\n{listed}",
                        own_name(&goal.path),
                        counted(errors.len(), "error")
                    );
                    studio.ask(
                        Question::new("Save with errors?", text)
                            .choice("Save anyway", move |it| it.write(id, goal, true, then))
                            .or_cancel(),
                    );
                }
                Err(trouble @ Trouble::Changed(_)) => {
                    studio.compare_with_disk(id);
                    studio.activate(id);
                    studio.fail("Not saved", &trouble);
                }
                Err(trouble) => studio
                    .fail_or_unlock("Not saved", trouble, move |studio| studio.write(id, goal, accepts_errors, then)),
            }
        });
    }

    fn note_saved(&mut self, id: TabId, snapshot: crate::documents::document::Snapshot, goal: Goal, bytes: Bytes) {
        self.drop_draft(id);
        goal.password.iter().for_each(|password| self.set_password(&goal.path, password.clone()));
        self.status = format!("Saved {}", self.project.disk().shown(&goal.path));
        let links = self.project.links.clone();
        let Some(open) = self.opened(id) else { return };
        (open.drafted, open.is_recovered) = (None, false);
        let noted = open.document.note_saved(&links, snapshot, &goal, bytes);
        let path = open.document.path.clone();
        noted.inspect_err(|trouble| self.fail("Saved, but not opened", trouble)).ok();
        self.tabs.entry(id).and_modify(|tab| tab.path = path);
        self.note_written(&[goal.path], Some(id));
    }

    pub(super) fn keep_own(&mut self, id: TabId) {
        let disk = self.project.disk().clone();
        let Some(open) = self.opened(id) else { return };
        open.drafted = None;
        if let Err(trouble) = open.document.keep_own(&disk) {
            self.fail_or_unlock("Not kept", trouble, move |studio| studio.keep_own(id));
        }
    }

    pub(super) fn close(&mut self, id: TabId) {
        let Some(tab) = self.tabs.get(&id).filter(|tab| tab.is_dirty()) else { return self.discard(id) };
        let question = Question::new("Save before closing?", format!("{} has unsaved changes.", own_name(&tab.path)));
        // An edit made while it was being saved gets the question again.
        let question = question.choice("Save", move |studio| studio.save(id, move |studio| studio.close(id)));
        self.ask(question.choice("Discard", move |studio| studio.discard(id)).or_cancel());
    }

    pub fn ask_to_quit(&mut self) {
        let dirty = Vec::from_iter(self.tabs.values().filter(|tab| tab.is_dirty()).map(|tab| own_name(&tab.path)));
        self.has_quit = dirty.is_empty();
        if self.has_quit || self.dialogs.iter().any(|dialog| dialog.title() == "Save before quitting?") {
            return;
        }
        let question =
            Question::new("Save before quitting?", format!("These have unsaved changes: {}.", dirty.join(", ")));
        let discard = |studio: &mut Self| {
            let dirty = Vec::from_iter(studio.tabs.iter().filter(|(_, tab)| Tab::is_dirty(tab)).map(|(&id, _)| id));
            dirty.into_iter().for_each(|id| studio.reload(id));
            studio.has_quit = true;
        };
        self.ask(
            question
                .choice("Save all", |studio| studio.save_all(Self::ask_to_quit))
                .choice("Discard", discard)
                .or_cancel(),
        );
    }
}
