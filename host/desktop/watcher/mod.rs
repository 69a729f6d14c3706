//! Turns what the system says of a folder into whole saves, on a thread of its own.
//!
//! One save is several events, which differ from editor to editor. They are gathered until the folder falls quiet, and
//! each file is then named once.

mod links;

use crate::desktop::messages::report;
use crate::player::Changes;
use links::Links;
use notify::event::{AccessKind, AccessMode, ModifyKind, RenameMode};
use notify::{Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// Only inotify says when a writer has closed its file. Elsewhere a longer silence has to stand for that.
const REPORTS_CLOSING: bool = cfg!(target_os = "linux");
const QUIET: Duration = Duration::from_millis(if REPORTS_CLOSING { 10 } else { 40 });
/// How long a save waits for a folder that never falls quiet.
const LONGEST_WAIT: Duration = Duration::from_millis(250);
/// How long a file must stay away to count as deleted, since some editors delete in order to save.
const ABSENCE: Duration = Duration::from_millis(500);
const SCRATCH_ENDINGS: &[&str] = &[
    "~",
    "#",
    ".swp",
    ".swo",
    ".swx",
    ".tmp",
    ".bak",
    ".orig",
    ".log",
    ".crswap",
    ".kate-swp",
    "___jb_tmp___",
    "___jb_old___",
];

pub struct Watcher {
    /// Dropping it ends the thread.
    _system: RecommendedWatcher,
    changes: Receiver<Changes>,
}

impl Watcher {
    /// Calls `wake` whenever there are changes to take. `outputs` are the files and folders that the run itself writes.
    pub fn start(folder: &Path, outputs: &[&Path], wake: impl Fn() + Send + 'static) -> notify::Result<Self> {
        let root = folder.canonicalize()?;
        let outputs = outputs.iter().filter_map(|path| real_path(path)).filter(|path| !root.starts_with(path));
        let outputs = outputs.collect();
        let mut pending = Pending::new(root, outputs);
        let (event_sender, events) = mpsc::channel();
        let kinds = EventKindMask::CORE | EventKindMask::ACCESS_CLOSE;
        let config = Config::default().with_follow_symlinks(false).with_event_kinds(kinds);
        let mut system = RecommendedWatcher::new(event_sender, config)?;
        system.watch(&pending.root, RecursiveMode::Recursive)?;
        let (sender, changes) = mpsc::channel();
        thread::Builder::new().name("file watcher".into()).spawn(move || {
            pending.gather(&events, |changes| {
                if sender.send(changes).is_ok() {
                    wake();
                }
            })
        })?;
        Ok(Self { _system: system, changes })
    }

    /// Everything since the last call.
    pub fn take(&self) -> Option<Changes> {
        self.changes.try_iter().reduce(|mut all, more| {
            all.saved.extend(more.saved);
            all.deleted.extend(more.deleted);
            all
        })
    }
}

/// Absolute and free of links, even if its last parts do not exist yet.
fn real_path(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    path.ancestors().find_map(|known| Some(known.canonicalize().ok()?.join(path.strip_prefix(known).ok()?)))
}

fn is_scratch(name: &str) -> bool {
    name.starts_with('.') || SCRATCH_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

#[derive(Clone, Copy)]
enum State {
    /// Its writer has yet to close it. A log that takes the game's own output stays so for the whole run.
    Open,
    /// At this time, or a folder that came then.
    Written(Instant),
    Gone(Instant),
}

struct Pending {
    root: PathBuf,
    outputs: Vec<PathBuf>,
    files: BTreeMap<PathBuf, State>,
    links: Links,
}

impl Pending {
    fn new(root: PathBuf, outputs: Vec<PathBuf>) -> Self {
        Self { links: Links::under(&root), root, outputs, files: BTreeMap::new() }
    }

    fn gather(&mut self, events: &Receiver<notify::Result<Event>>, deliver: impl Fn(Changes)) {
        let mut has_warned = false;
        let mut due: Option<Instant> = None;
        loop {
            match events.recv_timeout(due.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()))) {
                Ok(Ok(event)) => self.note(&event, Instant::now()),
                Ok(Err(error)) if !has_warned && !matches!(error.kind, notify::ErrorKind::PathNotFound) => {
                    has_warned = true;
                    report(format_args!("warning: some saves may not reload: {error}"));
                }
                Ok(Err(_)) | Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            // Working out the time walks every pending file, so a flood of events does not do it for each one.
            let now = Instant::now();
            if due.is_some_and(|due| now < due && due <= now + QUIET) {
                continue;
            }
            if self.due().is_some_and(|due| due <= now) {
                let changes = self.settle(now);
                if changes != Changes::default() {
                    deliver(changes);
                }
            }
            due = self.due();
        }
    }

    fn note(&mut self, event: &Event, now: Instant) {
        if event.need_rescan() {
            self.files.insert(self.root.clone(), State::Written(now));
        }
        if !matches!(event.kind, EventKind::Access(_) | EventKind::Modify(ModifyKind::Data(_))) {
            event.paths.iter().for_each(|path| self.links.look_again(path));
        }
        for path in &event.paths.iter().flat_map(|path| self.links.names_of(path)).collect::<Vec<_>>() {
            if self.game_path(path).is_none() {
                continue;
            }
            let state = match (event.kind, self.files.get(path)) {
                (EventKind::Access(AccessKind::Close(AccessMode::Write)), _) => State::Written(now),
                // Each end of a rename has had an event of its own.
                (EventKind::Access(_) | EventKind::Modify(ModifyKind::Name(RenameMode::Both)), _) => continue,
                (EventKind::Modify(ModifyKind::Data(_)), _) if REPORTS_CLOSING => State::Open,
                (EventKind::Modify(ModifyKind::Metadata(_)), Some(State::Open)) => continue,
                // macOS merges the events of a save by deleting and creating, and gives the removal last.
                (EventKind::Remove(_), _) if path.is_file() => State::Written(now),
                (EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(RenameMode::From)), earlier) => {
                    if let Some(State::Open | State::Written(_)) = earlier {
                        // It was the draft of another file.
                        self.files.remove(path);
                        continue;
                    }
                    State::Gone(now)
                }
                (EventKind::Create(_) | EventKind::Modify(ModifyKind::Name(_)), _) => State::Written(now),
                _ if path.is_dir() => continue,
                _ => State::Written(now),
            };
            self.files.insert(path.clone(), state);
        }
    }

    fn due(&self) -> Option<Instant> {
        let written =
            || self.files.values().filter_map(|state| if let State::Written(at) = *state { Some(at) } else { None });
        let quiet = written().max().zip(written().min()).map(|(last, first)| (last + QUIET).min(first + LONGEST_WAIT));
        let gone = self
            .files
            .values()
            .filter_map(|state| if let State::Gone(at) = *state { Some(at + ABSENCE) } else { None });
        gone.chain(quiet).min()
    }

    fn settle(&mut self, now: Instant) -> Changes {
        let is_ready = |_: &PathBuf, state: &mut State| match *state {
            State::Open => false,
            State::Written(_) => true,
            State::Gone(at) => at + ABSENCE <= now,
        };
        let mut waiting: Vec<_> = self.files.extract_if(.., is_ready).map(|(path, _)| path).collect();
        let mut changes = Changes::default();
        while let Some(path) = waiting.pop() {
            let Some(name) = self.game_path(&path).filter(|_| !self.files.contains_key(&path)) else { continue };
            match path.symlink_metadata() {
                // Files may have come with the folder, or before it was watched.
                Ok(found) if found.is_dir() => {
                    waiting.extend(path.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()))
                }
                // An empty file is about to be written.
                Ok(found) => changes.saved.extend((found.len() > 0).then_some(name)),
                Err(_) => changes.deleted.push(name),
            }
        }
        changes.saved.sort_unstable();
        changes.saved.dedup();
        changes
    }

    /// Nothing for what is not one of the game's files or folders.
    fn game_path(&self, path: &Path) -> Option<String> {
        let names = path.strip_prefix(&self.root).ok()?.iter().map(|name| name.to_str()).collect::<Option<Vec<_>>>()?;
        let is_hidden =
            names.iter().any(|name| name.starts_with('.')) || names.last().is_some_and(|name| is_scratch(name));
        (!is_hidden && !self.outputs.iter().any(|output| path.starts_with(output))).then(|| names.join("/"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use notify::event::{CreateKind, RemoveKind};
    use std::fs;

    #[test]
    fn a_new_folder_gives_its_files_but_no_scratch_file_or_output() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().to_owned();
        let names = "a.lua deep/swap.lua a.lua~ .a.lua.swp #a.lua# a.lua.tmp .git/index saves/slot shot.png";
        for name in names.split(' ') {
            let path = root.join("new").join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "x").unwrap();
        }
        let outputs = vec![root.join("new/saves"), root.join("new/shot.png")];
        let (mut pending, now) = (Pending::new(root.clone(), outputs), Instant::now());
        pending.note(&Event::new(EventKind::Create(CreateKind::Folder)).add_path(root.join("new")), now);
        assert_eq!(pending.due(), Some(now + QUIET));
        assert_eq!(pending.settle(now + QUIET).saved, ["new/a.lua", "new/deep/swap.lua"]);
        assert_eq!(pending.due(), None);
    }

    #[cfg(unix)]
    #[test]
    fn a_file_is_saved_under_every_name_that_links_give_it() {
        let folder = tempfile::tempdir().unwrap();
        let (root, now) = (folder.path().canonicalize().unwrap(), Instant::now());
        fs::create_dir_all(root.join(".vendor/lib")).unwrap();
        fs::write(root.join(".vendor/lib/a.lua"), "x").unwrap();
        std::os::unix::fs::symlink(".vendor/lib", root.join("lib")).unwrap();
        let mut pending = Pending::new(root.clone(), Vec::new());
        std::os::unix::fs::symlink("lib/a.lua", root.join("b.lua")).unwrap();
        pending.note(&Event::new(EventKind::Create(CreateKind::File)).add_path(root.join("b.lua")), now);
        assert_eq!(pending.settle(now + QUIET).saved, ["b.lua"]);
        let closed = Event::new(EventKind::Access(AccessKind::Close(AccessMode::Write)));
        pending.note(&closed.add_path(root.join(".vendor/lib/a.lua")), now);
        assert_eq!(pending.settle(now + QUIET).saved, ["b.lua", "lib/a.lua"]);
    }

    #[test]
    fn a_removal_that_is_reported_after_the_file_came_back_is_a_save() {
        let folder = tempfile::tempdir().unwrap();
        let (root, now) = (folder.path().to_owned(), Instant::now());
        fs::write(root.join("a.lua"), "x").unwrap();
        let mut pending = Pending::new(root.clone(), Vec::new());
        for kind in [EventKind::Create(CreateKind::File), EventKind::Remove(RemoveKind::File)] {
            pending.note(&Event::new(kind).add_path(root.join("a.lua")), now);
        }
        assert_eq!(pending.settle(now + QUIET).saved, ["a.lua"]);
    }
}
