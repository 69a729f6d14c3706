//! Keeps the scripts of a watched game replaceable.
//!
//! Lua cannot swap a closure's code, and a local that nothing captures dies with its chunk. So each script is
//! rewritten as it loads, on the same lines. Each top-level local is captured by a function in its run's `cells`. Each
//! function starts by checking its version's record; once that has `newer`, it hands the call to a closure of the
//! latest code that shares its variables. That closure is made on the first such call, so a reload need not find
//! who holds what.

use super::fragments::Fragment;
use super::history::History;
use super::inheritance::lost_local;
use crate::bind::Call;
use crate::source::outline::VERSION;
use crate::source::parser::parse;
use crate::vm::{Lua, Ref, Result, Value};
use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

#[derive(Default)]
pub(crate) struct LiveScripts {
    by_path: RefCell<FxHashMap<String, Rc<LiveScript>>>,
    notices: RefCell<Vec<String>>,
}

struct LiveScript {
    path: String,
    history: RefCell<History>,
    /// Its latest text that was not just the start of the one before.
    whole: RefCell<Vec<u8>>,
    /// The runs of its top level, as weak keys. A run lasts while it is the latest, or its code or result is held.
    runs: Ref,
    latest_run: RefCell<Option<Ref>>,
    /// Whether any run has got to its end. Until then there is no state to keep.
    has_finished: Cell<bool>,
    /// The compiled makers of its latest functions, by their lasting numbers.
    makers: RefCell<FxHashMap<usize, Rc<(Ref, Fragment)>>>,
}

fn weak_keys(lua: Lua<'_>) -> Value<'_> {
    let (table, metatable) = (lua.table(), lua.table());
    metatable.set("__mode", "k");
    table.set_metatable(metatable);
    table
}

/// Whether `text` is what is left of `whole` by a save that is not finished. A cut between lines cannot be told from
/// a deletion, and is safe to treat as one.
fn is_cut_short(text: &[u8], whole: &[u8]) -> bool {
    let is_cut_within_a_line =
        |rest: &[u8]| !text.ends_with(b"\n") && rest.contains(&b'\n') && !rest.trim_ascii().is_empty();
    text.trim_ascii().is_empty() || whole.strip_prefix(text).is_some_and(is_cut_within_a_line)
}

/// The global in which a script with globals of its own keeps its run.
const OWN_RUN: &str = "__run";

/// A statement that makes a script's run last as long as its globals, even if it defines no function.
pub(crate) fn keep_run() -> String {
    format!("{OWN_RUN} = {VERSION};")
}

/// Stops edits from running anything more in the run that has these globals.
pub(crate) fn end_run(globals: Value) {
    let run = globals.get(OWN_RUN).get("run");
    if run.is_table() {
        run.set("finished", false);
    }
}

impl LiveScripts {
    pub fn knows(&self, path: &str) -> bool {
        self.by_path.borrow().contains_key(path)
    }

    pub fn take_notices(&self) -> Vec<String> {
        self.notices.take()
    }

    fn notice(&self, path: &str, line: u32, what: &str) {
        let (notice, mut notices) =
            (format!("{path}:{line}: a restart is needed for {what}"), self.notices.borrow_mut());
        if !notices.contains(&notice) {
            notices.push(notice);
        }
    }

    /// Compiles a script whose syntax has been checked so that it can be reloaded. One at Lua's own limits, such as
    /// 200 locals, has no room for that, and gives nothing.
    pub fn load<'a>(&self, lua: Lua<'a>, path: &str, text: &[u8], globals: Value) -> Result<Option<Value<'a>>> {
        let known = self.by_path.borrow().get(path).cloned();
        let script = match known.filter(|script| script.has_finished.get()) {
            // Earlier runs catch up first, as all runs share one history.
            Some(script) => self.update(lua, path, text).map(|_| script)?,
            None => {
                let (history, runs) = (History::new(parse(text)).into(), weak_keys(lua).keep());
                let script = Rc::new(LiveScript {
                    path: path.to_owned(),
                    history,
                    whole: text.to_vec().into(),
                    runs,
                    latest_run: None.into(),
                    has_finished: false.into(),
                    makers: RefCell::default(),
                });
                self.by_path.borrow_mut().insert(path.to_owned(), script.clone());
                script
            }
        };
        let version = script.history.borrow().current.clone();
        if version.outline.source != text {
            // The file is empty or half written, so this is not a run of any version.
            return Ok(None);
        }
        let begin_run = lua.closure(move |lua| Ok(script.begin_run(lua)), &[globals]);
        Ok(lua.load(&version.outline.rewrite_all(&version.keys), &format!("@{path}"), Some(begin_run)).ok())
    }

    /// Applies a new version of a script whose syntax has been checked, and says whether it was any different.
    pub fn update(&self, lua: Lua, path: &str, text: &[u8]) -> Result<bool> {
        let Some(script) = self.by_path.borrow().get(path).cloned() else { return Ok(false) };
        let current = script.history.borrow().current.clone();
        if text == current.outline.source || is_cut_short(text, &script.whole.borrow()) {
            return Ok(false);
        }
        if !script.whole.borrow().starts_with(text) {
            script.whole.replace(text.to_vec());
        }
        let plan = script.history.borrow_mut().advance(parse(text));
        script.makers.take();
        let runs = script.runs_in_order(lua)?;
        runs.iter().for_each(|run| lua.scope(|lua| script.begin_version(lua.push(run))));
        if runs.is_empty() {
            self.notice(path, 1, "this script, which could not be made reloadable when it was loaded");
        }
        if !script.has_finished.get() {
            return Ok(true);
        }
        plan.notices.iter().for_each(|(line, what)| self.notice(path, *line, what));
        for step in &plan.steps {
            for fragment in &step.fragments {
                lua.scope(|lua| {
                    let maker = script.compile(lua, fragment)?;
                    runs.iter()
                        .try_for_each(|run| lua.scope(|lua| run_fragment(lua.push(maker), fragment, lua.push(run))))
                })?;
            }
            script.history.borrow_mut().applied(step);
        }
        Ok(true)
    }
}

impl LiveScript {
    fn compile<'a>(&self, lua: Lua<'a>, fragment: &Fragment) -> Result<Value<'a>> {
        lua.load(&fragment.source, &format!("@{}", self.path), None)
    }

    fn runs_in_order(&self, lua: Lua) -> Result<Vec<Ref>> {
        let mut runs = Vec::new();
        lua.push(&self.runs).for_each(|run, _| {
            runs.push(run.keep());
            Ok(())
        })?;
        Ok(runs)
    }

    /// What a rewritten script calls first. It gives the run's version record and its globals.
    fn begin_run(self: &Rc<Self>, lua: Lua) -> usize {
        let run = lua.table();
        run.set("cells", lua.table());
        run.set("last successors", weak_keys(lua));
        lua.push(&self.runs).set(run, true);
        self.latest_run.replace(Some(run.keep()));
        self.begin_version(run);
        lua.returns((run.get("version"), lua.upvalue(1)))
    }

    /// Gives a run a new version record, and has the code of the one before pass its calls on.
    fn begin_version(self: &Rc<Self>, run: Value) {
        let (lua, script, finishing) = (run.lua(), self.clone(), self.clone());
        let (old, new) = (run.get("version"), lua.table());
        if old.is_table() {
            old.set("newer", lua.closure(move |lua| script.newer(lua), &[run]));
        }
        new.set("run", run);
        new.set("cells", run.get("cells"));
        new.set("successors", weak_keys(lua));
        new.set("finish", lua.closure(move |lua| Ok(finish(lua, &finishing)), &[run]));
        run.set("version", new);
    }

    /// Called by an outdated function with its lasting number. Gives what to call in its place, or false.
    fn newer(&self, lua: Lua) -> Result<usize> {
        let (run, outdated) = (lua.upvalue(1), lua.calling_function());
        let successors = run.get("version").get("successors");
        let known = successors.get(outdated);
        if !known.is_nil() {
            return Ok(1);
        }
        let last_successors = run.get("last successors");
        let maker = self.maker(lua, lua.arg(1).as_integer().unwrap_or(-1) as usize)?;
        let successor = match instantiate(lua.push(&maker.0), &maker.1, run, Some(outdated))? {
            Ok(successor) => successor,
            Err(name) => {
                if let Some(live) = Call::new(lua).game.live.get() {
                    live.scripts.notice(&self.path, maker.1.line, &lost_local(&name));
                }
                // Keeps the edits that it has taken so far.
                let last = last_successors.get(outdated);
                if last.is_nil() { lua.push(false) } else { last }
            }
        };
        last_successors.set(outdated, successor);
        successors.set(outdated, successor);
        Ok(lua.returns(successor))
    }

    fn maker(&self, lua: Lua, key: usize) -> Result<Rc<(Ref, Fragment)>> {
        if let Some(maker) = self.makers.borrow().get(&key) {
            return Ok(maker.clone());
        }
        let fragment = self.history.borrow().function(key).ok_or("this function is not one of the script's")?;
        let maker = Rc::new((self.compile(lua, &fragment)?.keep(), fragment));
        self.makers.borrow_mut().insert(key, maker.clone());
        Ok(maker)
    }
}

/// Wraps what a script's top level returns. A table that it returns keeps the run alive, so that edits reach it.
fn finish(lua: Lua, script: &LiveScript) -> usize {
    script.has_finished.set(true);
    lua.scope(|lua| {
        let (run, returned) = (lua.upvalue(1), lua.arg(1));
        run.set("finished", true);
        run.set("returned", returned);
        if returned.is_table() {
            if lua.registry().get("runs by result").is_nil() {
                lua.registry().set("runs by result", weak_keys(lua));
            }
            lua.registry().get("runs by result").set(returned, run);
        }
    });
    lua.arg_count()
}

/// The function that a fragment gives, sharing the run's top-level locals and `outdated`'s other variables. If one
/// of those is out of reach, its name.
fn instantiate<'a>(
    maker: Value<'a>,
    fragment: &Fragment,
    run: Value<'a>,
    outdated: Option<Value>,
) -> Result<std::result::Result<Value<'a>, String>> {
    let (function, cells) = (maker.call(run.get("version"))?, run.get("cells"));
    for capture in &fragment.captures {
        let is_shared = maker.lua().scope(|lua| {
            let Some(cell) = &capture.cell else {
                return Ok(outdated
                    .is_some_and(|outdated| function.share_upvalue(&capture.name, outdated, Some(&capture.name))));
            };
            let cells = lua.push(cells);
            if cells.get(cell.as_str()).is_nil() {
                cells.set(
                    cell.as_str(),
                    lua.load(b"local cell; return function() return cell end", "=[reload]", None)?.call(())?,
                );
            }
            Result::Ok(function.share_upvalue(&capture.name, cells.get(cell.as_str()), None))
        })?;
        if !is_shared {
            return Ok(Err(capture.name.clone()));
        }
    }
    Ok(Ok(function))
}

/// A run whose top level failed is not the game's, so nothing more is run in it.
fn run_fragment(maker: Value, fragment: &Fragment, run: Value) -> Result<()> {
    let run = maker.lua().push(run);
    if run.get("finished").truthy()
        && let Ok(function) = instantiate(maker, fragment, run, None)?
    {
        function.call(())?;
    }
    Ok(())
}
