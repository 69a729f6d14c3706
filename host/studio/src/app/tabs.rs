//! The open documents: opening and closing them, and editing them from outside their editors.

use super::Studio;
use super::jobs::Lane;
use crate::documents::disk::{Trouble, file_of, is_bundle};
use crate::documents::document::{Document, State};
use crate::documents::findings::Findings;
use crate::documents::index::Stamp;
use crate::documents::links::record_source;
use crate::documents::member::{Kind, Member};
use crate::editors::Editor;
use crate::editors::bundle::BundleEditor;
use crate::project::Project;
use crate::widgets::SpriteKey;
use gondwana_formats::SpriteDef;
use gondwana_formats::internal::own_name;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TabId(u64);

/// A member of an open document.
#[derive(Clone, Copy)]
pub struct Place {
    pub tab: TabId,
    pub member: usize,
}

pub struct Tab {
    pub path: String,
    pub body: Body,
    /// That of its file when it was last read or compared. Nothing until it has been.
    pub stamp: Option<Stamp>,
}

pub enum Body {
    Opening,
    /// With the start of each of the file's lines, in which its faults are shown.
    Damaged(Trouble, Vec<String>),
    Open(Box<Open>),
}

pub struct Open {
    pub document: Document,
    pub member: usize,
    /// Made anew for each member that is shown.
    pub editor: Option<Box<dyn Editor>>,
    pub bundle_editor: BundleEditor,
    pub findings: Findings,
    /// The versions of the document and of the game's files that the findings are of, or are being made for.
    pub inspected: Option<(u64, u64)>,
    pub is_inspecting: bool,
    /// The version of the document that its draft has, or is being given.
    pub drafted: Option<u64>,
    pub is_drafting: bool,
    pub has_draft: bool,
    pub is_saving: bool,
    /// Whether Studio itself has just written to its file, so that a change there is no surprise.
    pub expects_change: bool,
    pub is_recovered: bool,
    /// The sprites that were moved from here since its own last edit, for undo and then for redo.
    pub moves: [Vec<SpriteMove>; 2],
}

/// A step in another document.
pub struct SpriteMove {
    tab: TabId,
    /// What that must hold for the step to be the next that it would undo, and redo.
    states: [State; 2],
}

impl Tab {
    pub fn open(&self) -> Option<&Open> {
        if let Body::Open(open) = &self.body { Some(open) } else { None }
    }

    pub fn open_mut(&mut self) -> Option<&mut Open> {
        if let Body::Open(open) = &mut self.body { Some(open) } else { None }
    }

    pub fn is_dirty(&self) -> bool {
        self.open().is_some_and(|open| open.document.is_dirty() || open.is_saving)
    }

    pub fn title(&self) -> String {
        let is_changed = self.open().is_some_and(|open| open.document.outside_change().is_some());
        format!(
            "{}{}{}",
            own_name(&self.path),
            if self.is_dirty() { " *" } else { "" },
            if is_changed { " (changed)" } else { "" }
        )
    }
}

impl Open {
    fn new(document: Document, is_recovered: bool) -> Self {
        let (editor, bundle_editor, findings, moves) = Default::default();
        Self {
            document,
            member: 0,
            editor,
            bundle_editor,
            findings,
            inspected: None,
            is_inspecting: false,
            drafted: None,
            is_drafting: false,
            has_draft: is_recovered,
            is_saving: false,
            expects_change: false,
            is_recovered,
            moves,
        }
    }

    pub fn select(&mut self, member: usize) {
        let member = member.min(self.document.members().len().saturating_sub(1));
        self.editor.take_if(|_| member != self.member);
        self.member = member;
    }

    fn select_named(&mut self, name: &str) {
        let is_named = |member: &Member| member.kind().fold(member.name()) == member.kind().fold(name);
        self.select(self.document.members().iter().position(|member| is_named(member)).unwrap_or(self.member));
    }
}

/// Records where each of the definitions that a member now uses is.
pub fn record_sources(
    project: &mut Project,
    member: &mut Member,
    holder: &str,
    used: impl IntoIterator<Item = (Kind, String)>,
) {
    for (kind, name) in used {
        project.file_with(kind, &name).inspect(|file| _ = record_source(member, holder, kind, &name, file));
    }
}

impl Studio {
    pub(super) fn active_tab(&self) -> Option<&Tab> {
        self.tabs.get(&self.active?)
    }

    pub(super) fn opened(&mut self, id: TabId) -> Option<&mut Open> {
        self.tabs.get_mut(&id)?.open_mut()
    }

    pub(super) fn tab_of(&self, path: &str) -> Option<TabId> {
        self.tabs.iter().find(|(_, tab)| tab.path == path).map(|(&id, _)| id)
    }

    /// Shows a document, at a member if one is named. Any other file is given to whatever has a use for it.
    pub(crate) fn open(&mut self, path: &str, member: Option<String>) {
        if Kind::of_file(path).is_none() && !is_bundle(path) {
            return self.open_other(path);
        }
        let id = self.add_tab(path, member);
        self.activate(id);
    }

    /// Opens a document and leaves the present one in front.
    pub(crate) fn open_behind(&mut self, path: &str) {
        let active = self.active;
        self.add_tab(path, None);
        active.into_iter().for_each(|id| self.activate(id));
    }

    fn add_tab(&mut self, path: &str, member: Option<String>) -> TabId {
        if let Some(id) = self.tab_of(path) {
            self.opened(id).zip(member).into_iter().for_each(|(open, name)| open.select_named(&name));
            return id;
        }
        self.last_tab.0 += 1;
        let id = self.last_tab;
        self.tabs.insert(id, Tab { path: path.into(), body: Body::Opening, stamp: None });
        self.documents.push_to_focused_leaf(id);
        self.read(id, member);
        id
    }

    pub(super) fn activate(&mut self, id: TabId) {
        if let Some(place) = self.documents.find_tab(&id) {
            _ = self.documents.set_active_tab(place);
            self.documents.set_focused_node_and_surface(place.node_path());
            self.active = Some(id);
        }
    }

    /// Reads a tab's file, with any unsaved work that was kept for it.
    pub(super) fn read(&mut self, id: TabId, member: Option<String>) {
        let Some(tab) = self.tabs.get_mut(&id) else { return };
        (tab.body, tab.stamp) = (Body::Opening, None);
        let (path, disk, drafts) = (tab.path.clone(), self.project.disk().clone(), self.drafts.clone());
        let label = format!("Opening {}", own_name(&path));
        let work = move |_: crate::documents::Progress| {
            let stamp = crate::documents::index::stamp(file_of(&path));
            let text = || {
                gondwana_formats::internal::decode_text(&path, disk.read(&path).ok()??.to_vec())
                    .ok()
                    .filter(|_| !is_bundle(&path))
            };
            let lines = || text().unwrap_or_default().lines().map(|line| line.chars().take(200).collect()).collect();
            Ok((stamp, drafts.open(&disk, &path).map_err(|trouble| (trouble, lines()))))
        };
        self.spawn(Lane::Disk, label, work, move |studio, outcome| {
            let Some(tab) = studio.tabs.get_mut(&id) else { return };
            let (stamp, opened) = outcome.unwrap_or_else(|trouble| (None, Err((trouble, Vec::new()))));
            tab.stamp = Some(stamp);
            tab.body = match opened {
                Ok((document, is_recovered)) => Body::Open(Open::new(document, is_recovered).into()),
                Err((trouble, text)) => Body::Damaged(trouble, text),
            };
            tab.open_mut().zip(member).into_iter().for_each(|(open, name)| open.select_named(&name));
            if let (Body::Damaged(Trouble::Locked(bundle), _), true) = (&tab.body, studio.active == Some(id)) {
                let trouble = Trouble::Locked(bundle.clone());
                studio.fail_or_unlock("Not opened", trouble, |_| {});
            }
        });
    }

    /// Drops the unsaved work in a tab, and reads its file again.
    pub(super) fn reload(&mut self, id: TabId) {
        let member = self.opened(id).and_then(|open| Some(open.document.members().get(open.member)?.name().to_owned()));
        self.drop_draft(id);
        self.read(id, member);
    }

    /// Without asking.
    pub(super) fn discard(&mut self, id: TabId) {
        self.drop_draft(id);
        self.tabs.remove(&id);
        self.documents.find_tab(&id).and_then(|place| self.documents.remove_tab(place));
    }

    /// As one step. `edit` is given the document's path too.
    pub(crate) fn edit_member(&mut self, place: Place, edit: impl FnOnce(&mut Member, &str)) {
        self.edit_member_using(place, [], edit);
    }

    /// The same for an edit that begins to use some definitions.
    pub(crate) fn edit_member_using(
        &mut self,
        place: Place,
        used: impl IntoIterator<Item = (Kind, String)>,
        edit: impl FnOnce(&mut Member, &str),
    ) {
        let Some(open) = self.tabs.get_mut(&place.tab).and_then(Tab::open_mut) else { return };
        let path = open.document.path.clone();
        open.moves = Default::default();
        open.document.edit(|members| {
            if let Some(member) = members.get_mut(place.member) {
                edit(member, &path);
                record_sources(&mut self.project, member, &path, used);
            }
        });
    }

    /// Edits a sprite in its own document, for the editor in the tab `from`.
    pub(crate) fn edit_sprite(&mut self, from: TabId, key: SpriteKey, edit: impl FnOnce(&mut SpriteDef) + 'static) {
        self.open_behind(&key.path);
        let Some(tab) = self.tab_of(&key.path) else { return };
        let before = match &self.tabs[&tab].body {
            Body::Opening => return self.later(move |studio| studio.edit_sprite(from, key, edit)),
            Body::Damaged(..) => return self.activate(tab),
            Body::Open(open) => open.document.history.present().clone(),
        };
        let scene = self
            .opened(from)
            .and_then(|open| Some((Kind::Scene, open.document.members().get(open.member)?.name().to_owned())));
        self.edit_member_using(Place { tab, member: key.group }, scene, |member, _| {
            if let Member::Sprites(group) = member
                && let Some(sprite) = group.sprites.get_mut(key.place)
            {
                edit(sprite);
            }
        });
        if let Some(after) =
            self.opened(tab).map(|open| open.document.history.present().clone()).filter(|it| *it != before)
            && let Some([undone, redone]) = self.opened(from).map(|open| &mut open.moves)
        {
            undone.push(SpriteMove { tab, states: [after, before] });
            redone.clear();
        }
    }

    pub(super) fn end_gestures(&mut self) {
        self.tabs.values_mut().filter_map(Tab::open_mut).for_each(|open| open.document.history.end_gesture());
    }

    pub(crate) fn can_step(&self, is_redo: bool) -> bool {
        let can = |Open { document, moves, .. }: &Open| {
            !moves[usize::from(is_redo)].is_empty()
                || if is_redo { document.history.can_redo() } else { document.history.can_undo() }
        };
        self.active_tab().and_then(Tab::open).is_some_and(can)
    }

    /// Undoes or redoes in the active document, or in that of the sprite that was last moved from it.
    pub(super) fn step(&mut self, is_redo: bool) {
        let (Some(id), way) = (self.active, usize::from(is_redo)) else { return };
        let is_next = |it: &SpriteMove| {
            self.tabs
                .get(&it.tab)
                .and_then(Tab::open)
                .is_some_and(|open| *open.document.history.present() == it.states[way])
        };
        let is_overtaken =
            self.active_tab().and_then(|tab| tab.open()?.moves[way].last()).is_some_and(|it| !is_next(it));
        let Some(open) = self.opened(id) else { return };
        if is_overtaken {
            open.moves = Default::default();
            self.status = "The sprite's file has been edited since that move. Undo it in that file's tab.".into();
            return;
        }
        // Its own steps were undone after those of the sprites, so they are redone before them.
        let is_own = is_redo && open.document.history.can_redo() && open.moves[0].is_empty();
        let other = if is_own { None } else { open.moves[way].pop() };
        let stepped = other.as_ref().map_or(id, |it| it.tab);
        open.moves[1 - way].extend(other);
        if let Some(Open { document, .. }) = self.opened(stepped) {
            if is_redo { document.history.redo() } else { document.history.undo() }
        }
        // A field that is being typed in would put its text back.
        self.context.memory_mut(|memory| memory.focused().into_iter().for_each(|id| memory.surrender_focus(id)));
    }
}
