//! The dialogs that add, replace, export, move and delete a bundle's entries.

use super::dialogs::{Answer, Dialog, buttons, first_field};
use super::jobs::Lane;
use super::{Picker, Question, Studio, TabId};
use crate::documents::Progress;
use crate::documents::adding::{Candidate, Outcome, Plan};
use crate::documents::disk::{Change, file_of, folder_of, joined};
use crate::documents::document::Entry;
use crate::documents::index::End;
use crate::documents::links::Links;
use crate::documents::moving::Move;
use crate::editors::bundle::size_in_words;
use crate::widgets::theme::{ERROR, FAINT};
use crate::widgets::{form, hint, long_list, tool_button};
use egui::{Label, RichText, TextEdit, Ui};
use gondwana_formats::internal::{entry_path, own_name};
use gondwana_formats::{AssetKind, split_entry};

/// Of the files that a question lists.
const MOST_LISTED: usize = 40;

fn listed(title: &str, lines: impl IntoIterator<Item = String>) -> String {
    let mut lines = Vec::from_iter(lines);
    let more = lines.len().saturating_sub(MOST_LISTED);
    lines.truncate(MOST_LISTED);
    lines.extend((more > 0).then(|| format!("and {more} more")));
    if lines.is_empty() { String::new() } else { format!("\n\n{title}\n    {}", lines.join("\n    ")) }
}

struct AddDialog {
    tab: TabId,
    candidates: Vec<Candidate>,
    /// How many of the first the author chose. The rest were pulled in.
    chosen: usize,
    pulls_in: bool,
    /// For the candidates as they are.
    plan: Option<Plan>,
}

impl Dialog for AddDialog {
    fn title(&self) -> &str {
        "Add to the bundle"
    }

    fn show(&mut self, ui: &mut Ui, studio: &mut Studio) -> Answer {
        let (before, kinds) = (self.candidates.clone(), Vec::from_iter(AssetKind::names()));
        let mut left_out = None;
        ui.allocate_ui([ui.available_width(), 240.0].into(), |ui| {
            long_list(ui, self.candidates.len(), |ui, place| {
                let Candidate { source, kind, name } = &mut self.candidates[place];
                ui.horizontal(|ui| {
                    if tool_button(ui, true, "×", &format!("Leave out {}", own_name(source))) {
                        left_out = Some(place);
                    }
                    let chosen = ui.allocate_ui([150.0, 22.0].into(), |ui| {
                        form::menu(ui, &format!("Type of {}", own_name(source)), kind.name(), &kinds)
                    });
                    *kind = chosen.inner.and_then(|place| AssetKind::parse(kinds[place])).unwrap_or(*kind);
                    ui.add(TextEdit::singleline(name).desired_width(170.0))
                        .accessible_name(format!("Name of {}", own_name(source)))
                        .on_hover_text(&*source);
                    let (text, color) = match self.plan.as_ref().and_then(|plan| plan.0.get(place)) {
                        Some((_, Outcome::Added(bytes))) => {
                            (format!("Adds {}", size_in_words(bytes.len() as u64)), FAINT)
                        }
                        Some((_, Outcome::Reused)) => ("Is there already".into(), FAINT),
                        Some((_, Outcome::Refused(why))) => (studio.in_words(why), ERROR),
                        None => (String::new(), FAINT),
                    };
                    ui.add(Label::new(RichText::new(text).color(color)).truncate());
                });
            });
        });
        let is_changed = ui.checkbox(&mut self.pulls_in, "Pull in the files that they refer to").changed();
        self.candidates.truncate(if is_changed { self.chosen } else { usize::MAX });
        if let Some(place) = left_out {
            self.candidates.remove(place);
            // Or it would be pulled in again.
            self.pulls_in &= self.chosen > self.candidates.len();
            self.chosen = self.candidates.len();
        }
        self.plan.take_if(|_| is_changed || self.candidates != before);
        let (tab, chosen, pulls_in) = (self.tab, self.chosen, self.pulls_in);
        match self.plan.as_ref().map(Plan::entries) {
            None => buttons(ui, "See the plan", true, || {
                let candidates = std::mem::take(&mut self.candidates);
                Some(Box::new(move |studio| studio.plan_additions(tab, candidates, chosen, pulls_in)))
            }),
            Some(entries) => buttons(ui, "Apply", entries.is_some(), || {
                Some(Box::new(move |studio| {
                    studio.opened(tab).zip(entries).into_iter().for_each(|(open, entries)| open.document.put(entries))
                }))
            }),
        }
    }
}

struct MoveDialog {
    entry: Entry,
    /// Empty for a loose file.
    bundle: String,
    name: String,
    folder: String,
    is_new: bool,
}

impl Dialog for MoveDialog {
    fn title(&self) -> &str {
        "Rename or move"
    }

    fn show(&mut self, ui: &mut Ui, studio: &mut Studio) -> Answer {
        form::row(ui, "New name", |ui| first_field(ui, "New name", &mut self.name, false, &mut self.is_new));
        form::text(ui, "In the bundle", &mut self.bundle);
        form::text(ui, "Search in", &mut self.folder);
        hint(
            ui,
            "With no bundle it becomes a file. Paths start from the game's folder. References are rewritten in the files under the folder to search in.",
        );
        let (root, name) = (&studio.project.disk().root, self.name.trim());
        let to = if self.bundle.trim().is_empty() {
            joined(root, name)
        } else {
            entry_path(&joined(root, self.bundle.trim()), name)
        };
        let (entry, folder) = (self.entry.clone(), joined(root, self.folder.trim()));
        buttons(ui, "See the plan", !name.is_empty() && to != entry.path, || {
            Some(Box::new(move |studio| studio.plan_move(entry, to, folder)))
        })
    }
}

impl Studio {
    pub(crate) fn pick_files_to_add(&mut self, tab: TabId) {
        self.pick_many(
            Picker::open("Choose files to add", &self.somewhere_in_the_game(), None),
            move |studio, files| studio.review_additions(tab, files),
        );
    }

    pub(super) fn review_additions(&mut self, tab: TabId, files: Vec<String>) {
        let candidates = files.iter().map(|file| Candidate::of(&self.project.links, file)).collect();
        self.open_dialog(AddDialog { tab, candidates, chosen: files.len(), pulls_in: true, plan: None });
    }

    fn plan_additions(&mut self, tab: TabId, candidates: Vec<Candidate>, chosen: usize, pulls_in: bool) {
        let Some(bundle) = self.opened(tab).map(|open| open.document.snapshot()) else { return };
        let (disk, index) = (self.project.disk().clone(), self.project.index.clone());
        let work = move |progress: Progress| {
            let links = Links::of(&disk)?;
            Ok(Plan::of(&links, &index.renewed(&links, progress).0, &bundle, candidates, pulls_in, progress))
        };
        self.spawn(Lane::Disk, "Reading the files", work, move |studio, plan| match plan {
            Ok(plan) => studio.open_dialog(AddDialog {
                tab,
                candidates: plan.0.iter().map(|(it, _)| it.clone()).collect(),
                chosen,
                pulls_in,
                plan: Some(plan),
            }),
            Err(trouble) => studio.fail("Not added", &trouble),
        });
    }

    pub(crate) fn replace_entry(&mut self, tab: TabId, entry: Entry) {
        self.pick(Picker::open("Replace it with", &self.somewhere_in_the_game(), None), move |studio, file| {
            let disk = studio.project.disk().clone();
            studio.spawn(
                Lane::Disk,
                "Reading the file",
                move |_| disk.require(&file),
                move |studio, bytes| match (bytes, studio.opened(tab)) {
                    (Ok(bytes), Some(open)) => open.document.put([((entry.kind, entry.name), bytes)].into()),
                    (Err(trouble), _) => studio.fail("Not replaced", &trouble),
                    _ => {}
                },
            );
        });
    }

    pub(crate) fn export_entry(&mut self, tab: TabId, entry: Entry) {
        self.pick(
            Picker::save("Export", &joined(folder_of(&entry.path), own_name(&entry.path))),
            move |studio, path| {
                let Some(bundle) = studio.opened(tab).map(|open| open.document.snapshot()) else { return };
                let disk = studio.project.disk().clone();
                studio.write_changes("Exported", move || {
                    let packed = bundle.read_entry(&entry)?;
                    // A damaged definition comes out as it is, to be mended.
                    let bytes = Links::of(&disk)?
                        .relinked(entry.kind, &packed, &entry.path, &path, &|_| None)
                        .unwrap_or(packed);
                    Ok(vec![Change { kind: entry.kind, was: disk.read(&path)?, is: Some(bytes), path }])
                });
            },
        );
    }

    /// Makes all the changes or none, straight on the disk.
    fn write_changes(
        &mut self,
        done: &'static str,
        changes: impl FnOnce() -> Result<Vec<Change>, crate::documents::disk::Trouble> + Send + 'static,
    ) {
        let disk = self.project.disk().clone();
        let work =
            move |progress: Progress| changes().and_then(|changes| disk.apply(&changes, progress).map(|()| changes));
        self.spawn(Lane::Disk, "Writing", work, move |studio, outcome| match outcome {
            Ok(changes) => {
                studio.status =
                    format!("{done} {}", changes.first().map_or("", |first| studio.project.disk().shown(&first.path)));
                studio.note_written(&Vec::from_iter(changes.into_iter().map(|change| change.path)), None);
            }
            Err(trouble) => studio.fail("Nothing was changed", &trouble),
        });
    }

    pub(crate) fn move_entry(&mut self, tab: TabId, entry: Entry) {
        self.once_saved(tab, move |studio| {
            let (bundle, name) = split_entry(studio.project.disk().shown(&entry.path)).unwrap_or_default();
            let (bundle, name) = (bundle.to_owned(), name.to_owned());
            studio.open_dialog(MoveDialog { entry, bundle, name, folder: ".".into(), is_new: true });
        });
    }

    fn plan_move(&mut self, entry: Entry, to: String, folder: String) {
        let (disk, asked) = (self.project.disk().clone(), (entry.clone(), to.clone(), folder.clone()));
        let work = move |progress: Progress| Move::plan(&disk, (entry.kind, &entry.path), &to, &folder, progress);
        self.spawn(Lane::Disk, "Looking for references", work, move |studio, plan| {
            let (entry, to, folder) = asked;
            let Move { changes, rewritten, doubts } = match plan {
                Ok(plan) => plan,
                Err(trouble) => {
                    return studio
                        .fail_or_unlock("Not moved", trouble, move |studio| studio.plan_move(entry, to, folder));
                }
            };
            let is_in_the_way =
                |tab: &&super::tabs::Tab| tab.is_dirty() && changes.iter().any(|change| change.path == tab.path);
            if let Some(tab) = studio.tabs.values().find(is_in_the_way) {
                return studio.tell(
                    "Not moved",
                    format!("{} would be rewritten, and has unsaved changes. Save it first.", own_name(&tab.path)),
                );
            }
            let [rewritten, doubts] = [
                listed("References are rewritten in:", rewritten),
                listed("These may still lead to the old place:", doubts),
            ];
            let text =
                studio.in_words(format!("{} becomes {to}. This cannot be undone.{rewritten}{doubts}", entry.path));
            studio.ask(
                Question::new("Move it?", text)
                    .choice("Move", move |studio| studio.write_changes("Moved to", move || Ok(changes)))
                    .or_cancel(),
            );
        });
    }

    pub(crate) fn delete_entry(&mut self, tab: TabId, entry: Entry) {
        self.once_saved(tab, move |studio| {
            let (disk, index, path) = (studio.project.disk().clone(), studio.project.index.clone(), entry.path.clone());
            let work = move |progress: Progress| {
                let links = Links::of(&disk)?;
                let index = index.renewed(&links, progress).0.with_bundle(&links, file_of(&path));
                Ok((index.users(&links, &path, None), index.gaps(&path), disk.require(&path)?))
            };
            studio.spawn(Lane::Disk, "Looking for references", work, move |studio, found| match found {
                Ok((users, gaps, bytes)) => {
                    let user =
                        |End { path, member }| [member, path].into_iter().flatten().collect::<Vec<_>>().join(" in ");
                    let reasons = listed("It is used by:", users.into_iter().map(user))
                        + &listed("These could not be searched:", gaps);
                    studio.confirm_deletion(
                        Change { path: entry.path, kind: entry.kind, was: Some(bytes), is: None },
                        &reasons,
                    );
                }
                Err(trouble) => studio.fail("Not deleted", &trouble),
            });
        });
    }

    /// With `reasons` to keep the entry, it asks twice.
    fn confirm_deletion(&mut self, change: Change, reasons: &str) {
        let name = own_name(&change.path).to_owned();
        let last = Question::new(
            "Delete it for good?",
            format!("{name} is deleted from the bundle at once. This cannot be undone."),
        );
        let last = last.choice("Delete", |studio| studio.write_changes("Deleted", || Ok(vec![change]))).or_cancel();
        match reasons {
            "" => self.ask(last),
            _ => self.ask(
                Question::new(format!("{name} may be needed"), self.in_words(reasons.trim_start()))
                    .choice("Delete anyway…", |it| it.ask(last))
                    .or_cancel(),
            ),
        }
    }
}
