//! An open file: what it held, what it is to hold, and the steps between.

use super::disk::{Change, Disk, Trouble, file_of, is_bundle};
use super::history::History;
use super::links::Links;
use super::member::{Kind, Member, Members};
use super::shared::Shared;
use super::{Bytes, Progress};
use gondwana_formats::internal::{Amendment, entry_path, stem};
use gondwana_formats::{Archive, AssetKind, Fault, split_entry};
use std::collections::BTreeMap;
use std::sync::Arc;

/// What a bundle's entries are to be given, by kind and name.
pub type Entries = BTreeMap<(AssetKind, String), Bytes>;

#[derive(Clone, Debug, PartialEq)]
pub enum State {
    Definitions(Members),
    Bundle(Entries),
}

impl State {
    pub fn members(&self) -> &[Shared<Member>] {
        if let Self::Definitions(members) = self { members } else { &[] }
    }

    pub fn entries(&self) -> &Entries {
        static NONE: Entries = Entries::new();
        if let Self::Bundle(entries) = self { entries } else { &NONE }
    }
}

#[derive(Clone)]
pub enum Format {
    Definitions(Kind),
    /// As it was opened.
    Bundle(Arc<Archive>),
}

/// A document at one moment, which another thread can check or write.
#[derive(Clone)]
pub struct Snapshot {
    pub path: String,
    pub format: Format,
    /// The file as it was opened. Every save starts from it, so undoing all edits gives it back.
    original: Bytes,
    pub on_disk: Option<Bytes>,
    pub state: State,
}

pub struct Document {
    pub path: String,
    pub format: Format,
    pub history: History<State>,
    /// About keys that the engine does not know.
    pub warnings: Vec<Fault>,
    original: Bytes,
    /// What was last read from its file, or written to it.
    on_disk: Option<Bytes>,
    /// The state that those bytes hold, if they hold any of its own.
    saved: Option<State>,
    /// What its file holds instead, once something else has changed that.
    outside: Option<Option<Bytes>>,
}

/// Where a document is to be written.
#[derive(Clone)]
pub struct Goal {
    pub path: String,
    /// A bundle's new one, which may be empty. With none, it keeps its own.
    pub password: Option<String>,
    /// Whether the author has agreed to replace whatever is there.
    pub replaces: bool,
}

impl Goal {
    pub fn at(path: String) -> Self {
        Self { path, password: None, replaces: false }
    }
}

impl Document {
    pub fn open(disk: &Disk, path: &str) -> Result<Self, Trouble> {
        Self::of_bytes(disk, path, disk.require(path)?)
    }

    /// One that has no file yet, and no members.
    pub fn absent(disk: &Disk, path: &str) -> Result<Self, Trouble> {
        let bytes = match Kind::of_file(path) {
            Some(kind) => kind.written(&[]),
            None => Archive::empty(path)?.amended(&[], None, &|_| {})?,
        };
        Ok(Self { on_disk: None, saved: None, ..Self::of_bytes(disk, path, bytes.into())? })
    }

    fn of_bytes(disk: &Disk, path: &str, bytes: Bytes) -> Result<Self, Trouble> {
        let mut warnings = Vec::new();
        let (format, state) = match Kind::of_file(path) {
            Some(kind) => (Format::Definitions(kind), State::Definitions(kind.parse(path, &bytes, &mut warnings)?)),
            None if is_bundle(path) => {
                (Format::Bundle(disk.unlock(path, &bytes)?.into()), State::Bundle(Entries::new()))
            }
            None => return Err(Trouble::at(path, "expected a .gts, .gani, .gscn, .gspr, .gsnd, .gaf or .zip file")),
        };
        let (history, saved, on_disk) = (History::new(state.clone()), Some(state), Some(bytes.clone()));
        Ok(Self { path: path.into(), format, history, warnings, original: bytes, on_disk, saved, outside: None })
    }

    pub fn kind(&self) -> Option<Kind> {
        if let Format::Definitions(kind) = self.format { Some(kind) } else { None }
    }

    pub fn members(&self) -> &[Shared<Member>] {
        self.history.present().members()
    }

    /// One step.
    pub fn edit<R>(&mut self, edit: impl FnOnce(&mut Members) -> R) -> R {
        let mut members = self.members().to_vec();
        let outcome = edit(&mut members);
        self.history.step(State::Definitions(members), 0);
        outcome
    }

    /// One step, which adds entries to a bundle or replaces them.
    pub fn put(&mut self, entries: Entries) {
        let (mut all, bytes) = (self.history.present().entries().clone(), entries.values().map(|it| it.len()).sum());
        all.extend(entries);
        self.history.step(State::Bundle(all), bytes);
    }

    pub fn is_dirty(&self) -> bool {
        self.saved.as_ref() != Some(self.history.present())
    }

    pub fn snapshot(&self) -> Snapshot {
        let Self { path, format, original, on_disk, .. } = self;
        let state = self.history.present().clone();
        Snapshot {
            path: path.clone(),
            format: format.clone(),
            original: original.clone(),
            on_disk: on_disk.clone(),
            state,
        }
    }

    /// As [`Self::snapshot`], without the entries that a bundle's file has been given already.
    pub fn unsaved(&self) -> Snapshot {
        let mut snapshot = self.snapshot();
        if let (State::Bundle(entries), Some(saved)) = (&mut snapshot.state, &self.saved) {
            entries.retain(|key, bytes| saved.entries().get(key) != Some(bytes));
        }
        snapshot
    }

    /// Starts a bundle's history from `bytes`, with what is unsaved as its one step.
    fn begin_again(&mut self, disk: &Disk, path: &str, bytes: Bytes) -> Result<(), Trouble> {
        let unsaved = self.unsaved().state;
        *self = Self::of_bytes(disk, path, bytes)?;
        self.put(unsaved.entries().clone());
        Ok(())
    }

    /// Notes that `written` is now in the file at `goal`, as `bytes`.
    pub fn note_saved(&mut self, links: &Links, written: Snapshot, goal: &Goal, bytes: Bytes) -> Result<(), Trouble> {
        let (mut saved, path) = (written.state, &*goal.path);
        // Its entries have been rewritten, so its history begins again.
        if self.kind().is_none() && (path != self.path || goal.password.is_some()) {
            self.saved = Some(saved);
            return self.begin_again(&links.disk, path, bytes);
        }
        if path != self.path {
            let from = std::mem::replace(&mut self.path, path.into());
            self.history.rewrite(|state| rebase(links, state, &from, path));
            rebase(links, &mut saved, &from, path);
        }
        (self.saved, self.on_disk, self.outside) = (Some(saved), Some(bytes), None);
        Ok(())
    }

    /// Notes what its file holds now.
    pub fn note_found(&mut self, found: Option<Bytes>) {
        self.outside = (found != self.on_disk).then_some(found);
    }

    /// Takes up unsaved work from an earlier run, as one step. Unless `is_current`, the file has changed since.
    pub fn recover(&mut self, state: State, is_current: bool) {
        self.history.step(state, 0);
        if !is_current && self.is_dirty() {
            // No file is empty and valid, so no save goes through until the author has chosen.
            self.outside = Some(self.on_disk.replace(Bytes::default()));
        }
    }

    /// Whether its file has been changed by something else, and if so whether it is gone.
    pub fn outside_change(&self) -> Option<bool> {
        self.outside.as_ref().map(Option::is_none)
    }

    /// Lets the next save replace what something else has written. A bundle keeps that, under its own changes.
    pub fn keep_own(&mut self, disk: &Disk) -> Result<(), Trouble> {
        let Some(found) = self.outside.clone() else { return Ok(()) };
        if let (None, Some(bytes)) = (self.kind(), &found) {
            return self.begin_again(disk, &self.path.clone(), bytes.clone());
        }
        (self.saved, self.on_disk, self.outside) = (None, found, None);
        Ok(())
    }
}

fn rebase(links: &Links, state: &mut State, from: &str, to: &str) {
    if let State::Definitions(members) = state {
        members.iter_mut().for_each(|member| links.relink(member, from, to, &|_| None));
    }
}

pub fn amendments(entries: &Entries) -> Vec<Amendment<'_>> {
    entries.iter().map(|((kind, name), bytes)| Amendment { kind: *kind, name, bytes: Some(bytes) }).collect()
}

/// One line of a bundle's table.
#[derive(Clone)]
pub struct Entry {
    pub kind: AssetKind,
    pub name: String,
    pub path: String,
    pub size: u64,
    pub is_changed: bool,
}

impl Snapshot {
    /// A bundle's, with its changes.
    pub fn entries(&self) -> Vec<Entry> {
        let Format::Bundle(archive) = &self.format else { return Vec::new() };
        let entry = |kind, name: &str, path: &str, size, is_changed| {
            (
                (kind, name.to_owned()),
                Entry { kind, name: name.into(), path: entry_path(&self.path, path), size, is_changed },
            )
        };
        let stored = archive.entries().iter().map(|it| entry(it.kind, &it.name, it.path(), it.size, false));
        let mut all = BTreeMap::from_iter(stored);
        for ((kind, name), bytes) in self.state.entries() {
            let (key, changed) = entry(*kind, name, &Archive::path_for(*kind, name), bytes.len() as u64, true);
            all.insert(
                key.clone(),
                Entry { path: all.get(&key).map_or(changed.path.clone(), |it| it.path.clone()), ..changed },
            );
        }
        all.into_values().collect()
    }

    pub fn read_entry(&self, entry: &Entry) -> Result<Bytes, Trouble> {
        match (self.state.entries().get(&(entry.kind, entry.name.clone())), &self.format) {
            (Some(bytes), _) => Ok(bytes.clone()),
            (None, Format::Bundle(archive)) => {
                let stored = archive.entries().iter().find(|it| it.kind == entry.kind && it.name == entry.name);
                let bytes = stored.map_or(Err("no such entry".into()), |stored| archive.read_entry(stored));
                bytes.map(Bytes::from).map_err(|why| Trouble::at(&entry.path, why))
            }
            (None, Format::Definitions(_)) => Err(Trouble::at(&self.path, "expected a bundle")),
        }
    }

    /// What its file would hold at `goal`.
    pub fn bytes(&self, links: &Links, goal: &Goal, progress: Progress) -> Result<Bytes, Trouble> {
        match &self.format {
            Format::Definitions(kind) => {
                let mut state = self.state.clone();
                rebase(links, &mut state, &self.path, &goal.path);
                Ok(kind.revised(&goal.path, &self.original, state.members())?.into())
            }
            Format::Bundle(archive) => {
                let (mut entries, own_lock) = (self.state.entries().clone(), links.disk.lock_of(&self.path, archive));
                let password = goal.password.as_deref().or(own_lock).filter(|password| !password.is_empty());
                if goal.path != self.path {
                    entries.extend(self.rebased_entries(links, &goal.path)?);
                }
                match entries.is_empty() && password == own_lock {
                    true => Ok(self.original.clone()),
                    false => Ok(archive.amended(&amendments(&entries), password, progress)?.into()),
                }
            }
        }
    }

    /// The definitions that must change for a bundle to be at `bundle`. One that cannot be parsed stays as it is.
    fn rebased_entries(&self, links: &Links, bundle: &str) -> Result<Entries, Trouble> {
        let moves = |path: &str| {
            split_entry(path).filter(|_| file_of(path) == self.path).map(|(_, entry)| entry_path(bundle, entry))
        };
        let mut changed = Entries::new();
        for entry in self.entries().into_iter().filter(|entry| Kind::of_asset(entry.kind).is_some()) {
            let (old, to) = (self.read_entry(&entry)?, moves(&entry.path).unwrap_or_default());
            let new = links.relinked(entry.kind, &old, &entry.path, &to, &moves).ok().filter(|new| *new != old);
            changed.extend(new.map(|new| ((entry.kind, entry.name), new)));
        }
        Ok(changed)
    }

    /// Writes it whole or not at all, and gives its bytes.
    pub fn save(&self, links: &Links, goal: &Goal, progress: Progress) -> Result<Bytes, Trouble> {
        let bytes = self.bytes(links, goal, progress)?;
        let was = if goal.replaces { links.disk.read(&goal.path)? } else { self.on_disk.clone() };
        let change =
            Change { path: goal.path.clone(), kind: AssetKind::of_file(&goal.path), was, is: Some(bytes.clone()) };
        links.disk.apply(&[change], progress).map(|()| bytes)
    }
}

/// Writes a new file that has one member, or a new bundle. Nothing is overwritten.
pub fn create(disk: &Disk, path: &str, member: Option<Member>) -> Result<(), Trouble> {
    let bytes = match Kind::of_file(path) {
        Some(kind) => kind.written(&[Shared::new(member.unwrap_or_else(|| kind.blank(stem(path))))]).into(),
        None => Document::absent(disk, path)?.original,
    };
    disk.apply(&[Change { path: path.into(), kind: AssetKind::of_file(path), was: None, is: Some(bytes) }], &|_| {})
}
