//! Runs what edits have left owing in the order of a fresh start: each module at the statement that requires it.

use super::scripts::{LiveScript, LiveScripts, slots};
use crate::bind::Call;
use crate::sandbox;
use crate::vm::{Lua, Result};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;
use std::rc::Rc;

/// One pass over a game's scripts.
pub(super) struct Walk {
    /// By path, and by the name that each was required under.
    by_name: FxHashMap<String, Rc<LiveScript>>,
    /// By a script's serial: those that first ran during one of its statements, each with that statement's key.
    loaded_by: FxHashMap<usize, Vec<(String, Rc<LiveScript>)>>,
    visited: RefCell<FxHashSet<usize>>,
}

impl Walk {
    /// The scripts that a top level names or has loaded, in order, each with a token of the statement.
    fn named_by(&self, script: &LiveScript) -> Vec<(usize, Rc<LiveScript>)> {
        let outline = &script.version().outline;
        let named = |&token: &usize| Some((token, self.by_name.get(&outline.joined(token..token + 1))?.clone()));
        let mut found = Vec::from_iter(outline.scripts_run.iter().filter_map(named));
        let known = FxHashSet::from_iter(found.iter().map(|(_, module)| module.serial));
        for (key, module) in self.loaded_by.get(&script.serial).into_iter().flatten() {
            let statement = || Some(outline.units.iter().find(|unit| unit.key == *key)?.statement.start);
            found.extend((!known.contains(&module.serial)).then(statement).flatten().map(|at| (at, module.clone())));
        }
        found.sort_by_key(|&(token, _)| token);
        found
    }

    /// Those that have been edited, and those that name any of these.
    fn affected<'a>(&self, scripts: &'a [Rc<LiveScript>]) -> Vec<&'a Rc<LiveScript>> {
        let mut users = FxHashMap::<usize, Vec<&Rc<LiveScript>>>::default();
        for script in scripts {
            self.named_by(script).iter().for_each(|(_, module)| users.entry(module.serial).or_default().push(script));
        }
        let mut found = Vec::from_iter(scripts.iter().filter(|script| script.is_behind()));
        let (mut known, mut next) = (FxHashSet::from_iter(found.iter().map(|script| script.serial)), 0);
        while let Some(script) = found.get(next) {
            let users = users.remove(&script.serial).unwrap_or_default();
            found.extend(users.into_iter().filter(|user| known.insert(user.serial)));
            next += 1;
        }
        found
    }

    pub fn visit(&self, lua: Lua, script: &LiveScript) -> Result<()> {
        if !self.visited.borrow_mut().insert(script.serial) {
            return Ok(());
        }
        let (version, mut named) = (script.version(), self.named_by(script).into_iter().peekable());
        for unit in &version.outline.units {
            while let Some((_, module)) = named.next_if(|(token, _)| *token < unit.statement.end) {
                self.visit(lua, &module)?;
            }
            script.run_owed(lua, unit.statement.start)?;
            if let Some(site) = version.defined_site(unit) {
                lua.scope(|lua| slots(lua)?.get("pass").call((script.serial, version.keys[site])).map(drop))?;
            }
        }
        Ok(())
    }
}

impl LiveScripts {
    /// Stops at the first error. What is left stays owed, since the fix may be in any file.
    pub fn catch_up(&self, lua: Lua) -> Result<()> {
        let mut scripts = self.all();
        // Of those that no top level names, a module ends before the script that asked for it.
        scripts.sort_by_key(|script| (script.last_finish.get(), script.serial));
        let names = scripts.iter().flat_map(|script| script.names().map(|name| (name, script.clone())));
        let mut loaded_by = FxHashMap::<_, Vec<_>>::default();
        for (script, (loader, key)) in scripts.iter().filter_map(|script| Some((script, script.loader.clone()?))) {
            loaded_by.entry(loader).or_default().push((key, script.clone()));
        }
        let walk = Rc::new(Walk { by_name: names.collect(), loaded_by, visited: RefCell::default() });
        let named: FxHashSet<usize> =
            scripts.iter().flat_map(|script| walk.named_by(script)).map(|(_, module)| module.serial).collect();
        scripts.sort_by_key(|script| named.contains(&script.serial));
        walk.affected(&scripts).into_iter().try_for_each(|script| script.owe_aliases(lua))?;

        let (for_require, behind) = (walk.clone(), scripts.iter().filter(|script| script.is_behind()));
        let behind: Vec<usize> = behind.map(|script| script.serial).collect();
        lua.scope(|lua| slots(lua)?.get("begin").call(Call::new(lua).push(crate::bind::List(behind))).map(drop))?;
        sandbox::set_require_hook(
            lua,
            Some(lua.function(move |lua| {
                let module = lua.arg(1).as_str().and_then(|name| for_require.by_name.get(name));
                module.map_or(Ok(()), |module| for_require.visit(lua, module)).map(|()| 0)
            })),
        );
        self.walk.replace(Some(walk.clone()));
        let walked = scripts.iter().try_for_each(|script| walk.visit(lua, script));
        self.walk.take();
        sandbox::set_require_hook(lua, None);
        walked?;

        let holds = lua.function(|lua| Ok(lua.returns(lua.arg(1).has_captured(lua.arg(2)))));
        let replaced = slots(lua)?.get("finish").call(holds)?;
        for script in &scripts {
            let is_replaced = |key: u32| lua.scope(|lua| lua.push(replaced).get(script.serial).get(key).truthy());
            self.note_caught_up(script, is_replaced);
        }
        Ok(())
    }
}
