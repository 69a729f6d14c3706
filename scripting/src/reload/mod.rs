//! Hot reload: brings a running game up to date with files that have changed, and keeps its state.

mod data;
mod edit;
mod fields;
mod fragments;
mod history;
mod inheritance;
mod matching;
mod scripts;
mod settings;

pub(crate) use scripts::{end_run, keep_run};
pub(crate) use settings::{bind_actions, set_fonts};

use crate::bind::Call;
use crate::vm::{Error, Result};
use crate::{ScriptError, behaviours, sandbox, tick};
use gondwana_formats::{GameConfig, Manifest};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::cell::RefCell;
use std::hash::BuildHasher;

const CONFIG_FILE: &str = "game.json";

/// What came of reloading some files.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reloaded {
    /// The files whose changes the game now shows.
    pub applied: Vec<String>,
    /// The edits that only a restart can show, each as `file:line: message`.
    pub notices: Vec<String>,
    /// Each file that is at fault, with its fault. Its last good version goes on.
    pub refused: Vec<(String, ScriptError)>,
    /// An error in code that the reload ran, which is like one in a tick.
    pub failed: Option<ScriptError>,
}

/// What a watched game keeps in order to reload.
pub(crate) struct Live {
    pub scripts: scripts::LiveScripts,
    /// `game.json` as the game started with it, and as last applied.
    first_config: GameConfig,
    pub manifest: RefCell<Manifest>,
    /// A hash of each file that `gw.read` has given, as the game was last told of it.
    read_files: RefCell<FxHashMap<String, u64>>,
    /// Notices that wait for the next edit, so that they come with an error's fix.
    after_fix: RefCell<Vec<String>>,
}

impl Live {
    pub fn new(call: Call, manifest: &Manifest) -> Self {
        call.world().watch_files();
        Self {
            scripts: Default::default(),
            first_config: manifest.config.clone(),
            manifest: manifest.clone().into(),
            read_files: RefCell::default(),
            after_fix: RefCell::default(),
        }
    }

    /// Has `gw.reloaded` told of edits to a file that a script has read for itself.
    pub fn note_read(&self, path: &str, bytes: &[u8]) {
        let path = path.trim_start_matches("./").to_owned();
        self.read_files.borrow_mut().entry(path).or_insert_with(|| FxBuildHasher.hash_one(bytes));
    }

    /// A coroutine cannot go on after an error, so the game will resume without this task.
    pub fn note_failed_task(&self, error: &Error) {
        let place = error.place().map_or(String::new(), |place| place + ": ");
        self.after_fix.borrow_mut().push(format!("{place}a restart is needed for the task that an error ended"));
    }

    fn read_file_has_changed(&self, call: Call, path: &str) -> bool {
        self.read_files.borrow_mut().get_mut(path).is_some_and(|known| {
            let now = call.game.files.read(path).map(|bytes| FxBuildHasher.hash_one(bytes.as_slice()));
            now.is_ok_and(|now| std::mem::replace(known, now) != now)
        })
    }
}

/// Why a file's changes were not all applied.
enum Setback {
    Refused(Error),
    Failed(Error),
}

pub(crate) fn reload(call: Call, paths: &[String]) -> Reloaded {
    let mut outcome = Reloaded::default();
    let Some(live) = call.game.live.get() else { return outcome };
    // Data first, so that a script saved along with it finds it ready.
    let (scripts, data): (Vec<_>, Vec<_>) = paths.iter().partition(|path| live.scripts.knows(path));
    for path in data.into_iter().chain(scripts) {
        let changed = call.scope(|call| match path.as_str() {
            _ if live.scripts.knows(path) => reload_script(call, live, path),
            _ if path.eq_ignore_ascii_case(CONFIG_FILE) => {
                settings::reload(call, live, &mut outcome.notices).map_err(Setback::Refused)
            }
            _ => data::reload(call, path, &mut outcome).map_err(Setback::Refused),
        });
        match changed {
            Ok(changed) => {
                outcome.applied.extend((live.read_file_has_changed(call, path) || changed).then(|| path.clone()))
            }
            Err(Setback::Refused(error)) => outcome.refused.push((path.clone(), error.into())),
            Err(Setback::Failed(error)) => drop(outcome.failed.get_or_insert(error.into())),
        }
    }
    // An edit to a script may have let go of a frame, or made a sheet, that a refused file was waiting on.
    if let Some(script) = paths.iter().find(|path| live.scripts.knows(path)) {
        drop(data::reload(call, script, &mut outcome));
    }
    if outcome.failed.is_none() {
        outcome.failed = behaviours::after_reload(call).err().map(Into::into);
    }
    if outcome.failed.is_none() {
        let told: Result<()> =
            outcome.applied.iter().try_for_each(|path| tick::call_back(call, "reloaded", path.as_str()));
        outcome.failed = told.err().map(Into::into);
    }
    if !outcome.applied.is_empty() {
        outcome.notices.extend(live.after_fix.take());
    }
    outcome.notices.extend(live.scripts.take_notices());
    outcome
}

fn reload_script(call: Call, live: &Live, path: &str) -> std::result::Result<bool, Setback> {
    // A file that is gone is usually about to be written anew.
    let Ok(source) = call.game.files.read(path) else { return Ok(false) };
    let text = sandbox::lua_text(path, &source).map_err(Setback::Refused)?;
    let behaviour = behaviours::translate_again(call, path, text).map_err(Setback::Refused)?;
    let text = behaviour.as_ref().map_or(text, |behaviour| &behaviour.text);
    call.lua.load(text, &format!("@{path}"), None).map_err(Setback::Refused)?;
    let is_changed = live.scripts.update(call.lua, path, text).map_err(Setback::Failed)?;
    if let Some(behaviour) = behaviour.filter(|_| is_changed) {
        behaviours::compile(call, path, behaviour).map_err(Setback::Failed)?;
    }
    Ok(is_changed)
}
