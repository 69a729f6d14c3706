//! What goes on unasked: looking for changed files, checking documents, and keeping drafts.

use super::jobs::Lane;
use super::tabs::Body;
use super::{Studio, TabId};
use crate::documents::Progress;
use crate::documents::disk::{Trouble, file_of};
use crate::documents::findings::inspect;
use crate::documents::index::stamp;
use crate::documents::member::Member;
use crate::documents::scene::Scene;
use crate::documents::shared::Shared;
use crate::project::Survey;
use std::sync::Arc;
use std::time::Instant;

/// Seconds between looks at the files.
const PERIOD: f64 = 1.0;
/// A large folder is looked at less often, so that it takes no more than this share of the time.
const BUSIEST_SHARE: f64 = 0.1;

#[derive(Default)]
pub struct Watch {
    /// By egui's clock.
    due: f64,
    surveys_running: usize,
    /// Counts the surveys that found a change.
    version: u64,
    has_told_of_drafts: bool,
}

impl Studio {
    pub(super) fn keep_watch(&mut self) {
        let wait = self.watch.due - self.context.time();
        if self.watch.surveys_running == 0 && wait <= 0.0 {
            self.survey(false);
            self.look_at_open_files();
            self.remember();
        } else if wait > 0.0 {
            self.context.request_repaint_after_secs(wait as f32 + 0.05);
        }
        self.inspect_documents();
        self.keep_drafts();
    }

    pub(super) fn survey(&mut self, renews_art: bool) {
        self.survey_then(renews_art, |_| {});
    }

    /// `then` runs once the index is of the files as they are now.
    pub(super) fn survey_then(&mut self, renews_art: bool, then: impl FnOnce(&mut Self) + 'static) {
        let (disk, index) = (self.project.disk().clone(), self.project.index.clone());
        let label = if self.watch.version == 0 { "Reading the game's files" } else { "" };
        self.watch.surveys_running += 1;
        let work = move |progress: Progress| {
            let began = Instant::now();
            Ok((Survey::take(&disk, &index, progress)?, began.elapsed().as_secs_f64()))
        };
        self.spawn(Lane::Thinking, label, work, move |studio, outcome| {
            studio.watch.surveys_running -= 1;
            studio.watch.due = studio.context.time() + PERIOD;
            match outcome {
                Ok((survey, _)) if renews_art || !survey.changed.is_empty() || studio.watch.version == 0 => {
                    studio.project.take_up(survey, renews_art);
                    studio.watch.version += 1;
                }
                Ok((_, seconds)) => studio.watch.due += (seconds / BUSIEST_SHARE - PERIOD).max(0.0),
                Err(trouble) => studio.status = trouble.to_string(),
            }
            then(studio);
        });
    }

    pub(crate) fn reload_sources(&mut self) {
        self.survey(true);
    }

    /// An empty one is none. The tabs that were waiting for it are opened.
    pub(super) fn set_password(&mut self, bundle: &str, password: String) {
        self.project.links.disk.passwords.insert(bundle.into(), password);
        Arc::make_mut(&mut self.project.index).forget(bundle);
        self.survey(true);
        let is_waiting = |body: &Body| matches!(body, Body::Damaged(Trouble::Locked(locked), _) if locked == bundle);
        let waiting = Vec::from_iter(self.tabs.iter().filter(|(_, tab)| is_waiting(&tab.body)).map(|(&id, _)| id));
        waiting.into_iter().for_each(|id| self.read(id, None));
    }

    /// Studio itself has written these files or entries, for the tab `writer` if there is one.
    pub(super) fn note_written(&mut self, paths: &[String], writer: Option<TabId>) {
        let files = Vec::from_iter(paths.iter().map(|path| file_of(path)));
        let affected = self.tabs.iter().filter(|&(&id, tab)| Some(id) != writer && files.contains(&file_of(&tab.path)));
        for id in Vec::from_iter(affected.map(|(&id, _)| id)) {
            if let Some(open) = self.opened(id) {
                let clashes =
                    open.document.unsaved().entries().iter().any(|it| it.is_changed && paths.contains(&it.path));
                open.expects_change = open.document.outside_change().is_none() && !clashes;
            }
            self.compare_with_disk(id);
        }
        // The survey does not see what is outside the game's folder.
        self.survey(files.iter().any(|file| !self.project.disk().holds(file)));
    }

    fn look_at_open_files(&mut self) {
        let changed =
            self.tabs.iter().filter(|(_, tab)| tab.stamp.is_some_and(|known| known != stamp(file_of(&tab.path))));
        Vec::from_iter(changed.map(|(&id, _)| id)).into_iter().for_each(|id| self.compare_with_disk(id));
    }

    pub(super) fn compare_with_disk(&mut self, id: TabId) {
        let Some(tab) = self.tabs.get_mut(&id) else { return };
        if matches!(tab.body, Body::Damaged(..)) {
            return self.read(id, None);
        }
        tab.stamp = None;
        let (path, asked, disk) = (tab.path.clone(), tab.path.clone(), self.project.disk().clone());
        self.spawn(
            Lane::Disk,
            "",
            move |_| Ok((stamp(file_of(&path)), disk.read(&path))),
            move |studio, outcome| {
                let (Ok((stamp, found)), Some(tab)) = (outcome, studio.tabs.get_mut(&id)) else { return };
                tab.stamp = Some(stamp);
                // A file that cannot be read now is met again by the next save.
                let (Ok(found), true, Some(open)) = (found, tab.path == asked, tab.open_mut()) else { return };
                open.document.note_found(found);
                match (
                    std::mem::take(&mut open.expects_change),
                    open.document.outside_change(),
                    open.document.is_dirty(),
                ) {
                    (true, Some(true), false) => studio.discard(id),
                    (true, Some(false), false) => studio.reload(id),
                    (true, Some(false), true) if open.document.kind().is_none() => studio.keep_own(id),
                    _ => {}
                }
            },
        );
    }

    fn inspect_documents(&mut self) {
        for id in Vec::from_iter(self.tabs.keys().copied()) {
            let files = self.watch.version;
            let Some(open) = self.opened(id).filter(|open| !open.is_inspecting && files > 0) else { continue };
            let wanted = Some((open.document.history.version(), files));
            if std::mem::replace(&mut open.inspected, wanted) == wanted {
                continue;
            }
            open.is_inspecting = true;
            let (snapshot, links, index) =
                (open.document.snapshot(), self.project.links.clone(), self.project.index.clone());
            self.spawn(
                Lane::Thinking,
                "",
                move |_| Ok(inspect(&links, &index, &snapshot)),
                move |studio, findings| {
                    studio.opened(id).into_iter().for_each(|open| {
                        (open.findings, open.is_inspecting) = (findings.clone().unwrap_or_default(), false)
                    });
                },
            );
        }
    }

    pub(super) fn keep_drafts(&mut self) {
        for id in Vec::from_iter(self.tabs.keys().copied()) {
            let Some(open) = self.opened(id).filter(|open| !open.is_drafting && !open.is_saving) else { continue };
            let wanted = Some(open.document.history.version());
            if std::mem::replace(&mut open.drafted, wanted) == wanted {
                continue;
            }
            if !open.document.is_dirty() {
                self.drop_draft(id);
                continue;
            }
            (open.is_drafting, open.has_draft) = (true, true);
            let (snapshot, disk, drafts) = (open.document.unsaved(), self.project.disk().clone(), self.drafts.clone());
            self.spawn(
                Lane::Disk,
                "",
                move |_| drafts.write(&disk, &snapshot),
                move |studio, written| {
                    studio.opened(id).into_iter().for_each(|open| open.is_drafting = false);
                    if let Err(trouble) = written
                        && !std::mem::replace(&mut studio.watch.has_told_of_drafts, true)
                    {
                        studio.fail("Unsaved work would not survive a crash", &trouble);
                    }
                },
            );
        }
    }

    /// Only one that the tab wrote or recovered, since another Studio may have the same file open.
    pub(super) fn drop_draft(&mut self, id: TabId) {
        let Some(open) = self.opened(id).filter(|open| open.has_draft) else { return };
        open.has_draft = false;
        let (path, drafts) = (open.document.path.clone(), self.drafts.clone());
        let work = move |_: Progress| {
            drafts.remove(&path);
            Ok(())
        };
        self.spawn(Lane::Disk, "", work, |_, _| {});
    }

    /// Reads a saved scene, for sprites to be shown in.
    pub(crate) fn read_scene(&mut self, name: String) {
        if self.project.scenes.insert(name.clone(), None).is_some() {
            return;
        }
        let (mut catalog, wanted) = (self.project.catalog.scout(), name.clone());
        let work = move |_: Progress| {
            let found = catalog.scene(&wanted)?;
            drop(catalog);
            Ok(Shared::new(Member::Scene(Scene::of(Arc::unwrap_or_clone(found.def)))))
        };
        self.spawn(Lane::Thinking, format!("Reading the scene {name}"), work, move |studio, scene| {
            studio
                .project
                .scenes
                .entry(name)
                .and_modify(|known| *known = Some(scene.map_err(|trouble| trouble.to_string())));
        });
    }
}
