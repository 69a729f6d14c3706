//! `require` and `package`, over the game's files alone.

use std::cell::RefCell;

use super::scripts::{load_script, read_file};
use crate::vm::{Kind, Lua, Result, Value};

const DEFAULT_PATH: &str = "?.lua;?/init.lua";
const LONGEST_SEARCH: usize = 1 << 20;
pub(crate) const LIBRARIES: [&str; 10] =
    ["_G", "coroutine", "debug", "io", "math", "os", "package", "string", "table", "utf8"];

/// The registry's keys for the `package` table, and for what is told of each module that is asked for again.
const PACKAGE: &str = "sandbox.package";
const HOOK: &str = "sandbox.require_hook";

pub(super) fn install(lua: Lua<'_>) {
    let (globals, package, loaded, preload) = (lua.globals(), lua.table(), lua.table(), lua.table());
    package.set("loaded", loaded);
    package.set("preload", preload);
    package.set("path", DEFAULT_PATH);
    package.set("cpath", "");
    package.set("config", "/\n;\n?\n!\n-\n");
    let searchers = lua.table();
    searchers.set(1, lua.closure(search_preload, &[preload]));
    searchers.set(2, lua.function(search_files));
    package.set("searchers", searchers);
    package.set("searchpath", lua.function(search_path));
    globals.set("package", package);
    lua.registry().set(PACKAGE, package);
    for name in LIBRARIES {
        loaded.set(name, globals.get(name));
    }
    let in_progress = RefCell::default();
    globals.set("require", lua.closure(move |lua| require(lua, &in_progress), &[package, loaded]));
}

/// `hook` gets the name of each loaded module that is required, before the module is given.
pub(crate) fn set_require_hook(lua: Lua<'_>, hook: Option<Value<'_>>) {
    lua.registry().set(HOOK, hook);
}

/// `in_progress` holds the modules whose top level is running, outermost first.
fn require(lua: Lua<'_>, in_progress: &RefCell<Vec<String>>) -> Result<usize> {
    let (package, loaded) = (lua.upvalue(1), lua.upvalue(2));
    let name = text_argument(lua, 1, "require")?;
    let module = loaded.index(name)?;
    if module.truthy() {
        let hook = lua.registry().get(HOOK);
        if !hook.is_nil() {
            hook.call(name)?;
        }
        return Ok(lua.returns(module));
    }
    if let Some(start) = in_progress.borrow().iter().position(|other| other == name) {
        let cycle = in_progress.borrow()[start..].join(" -> ");
        return Err(format!("modules require each other in a cycle: {cycle} -> {name}").into());
    }
    let (loader, origin) = find_loader(package, name)?;

    in_progress.borrow_mut().push(name.to_owned());
    let returned = loader.call((name, origin));
    in_progress.borrow_mut().pop();

    // A module may return its value, store it in `package.loaded` itself, or have none.
    let module = [returned?, loaded.index(name)?].into_iter().find(|value| !value.is_nil());
    let module = module.unwrap_or_else(|| lua.push(true));
    loaded.assign(name, module)?;
    Ok(lua.returns((module, origin)))
}

/// What the first searcher that knows `name` gives: a function, and a value to pass to it.
fn find_loader<'a>(package: Value<'a>, name: &str) -> Result<(Value<'a>, Value<'a>)> {
    let searchers = package.get("searchers");
    if !searchers.is_table() {
        return Err("'package.searchers' must be a table".into());
    }
    let mut reasons = Vec::new();
    for place in 1..=searchers.len() {
        let (found, origin) = searchers.get(place).call_for_two(name)?;
        if found.kind() == Kind::Function {
            return Ok((found, origin));
        }
        reasons.extend(found.as_bytes().map(|reason| String::from_utf8_lossy(reason).trim().to_owned()));
    }
    let hint = match name.strip_suffix(".lua") {
        Some(bare) => format!("; did you mean require(\"{bare}\")?"),
        None => String::new(),
    };
    Err(format!("module '{name}' not found: {}{hint}", reasons.join("\n\t")).into())
}

fn text_argument<'a>(lua: Lua<'a>, position: usize, function: &str) -> Result<&'a str> {
    lua.arg(position).as_str().ok_or_else(|| lua.bad_argument(position, function, "string"))
}

fn search_preload(lua: Lua<'_>) -> Result<usize> {
    let loader = lua.upvalue(1).index(text_argument(lua, 1, "searcher")?)?;
    Ok(if loader.is_nil() { 0 } else { lua.returns((loader, ":preload:")) })
}

fn search_files(lua: Lua<'_>) -> Result<usize> {
    let paths = module_paths(lua, text_argument(lua, 1, "searcher")?)?;
    for path in &paths {
        if let Some(chunk) = load_script(lua, path, None)? {
            return Ok(lua.returns((chunk, path.as_str())));
        }
    }
    Ok(lua.returns(none_of(&paths)))
}

/// `package.searchpath(name, templates [, separator [, replacement]])`
fn search_path(lua: Lua<'_>) -> Result<usize> {
    let (name, templates) = (text_argument(lua, 1, "searchpath")?, text_argument(lua, 2, "searchpath")?);
    let stem = match lua.arg(3).as_str().unwrap_or(".") {
        "" => name.to_owned(),
        separator => bounded_replace(name, separator, lua.arg(4).as_str().unwrap_or("/"))?,
    };
    let paths = filled(templates, &stem)?;
    Ok(match paths.iter().find(|path| lua.scope(|lua| read_file(lua, path).is_ok_and(|found| !found.is_nil()))) {
        Some(path) => lua.returns(path.as_str()),
        None => lua.returns(((), none_of(&paths))),
    })
}

/// The files that `package.path` gives for a module, in order.
pub(crate) fn module_paths(lua: Lua<'_>, name: &str) -> Result<Vec<String>> {
    let templates = lua.registry().get(PACKAGE).get("path").as_str().ok_or("'package.path' must be a string")?;
    filled(templates, &name.strip_prefix("./").unwrap_or(name).replace('.', "/"))
}

fn filled(templates: &str, stem: &str) -> Result<Vec<String>> {
    let paths = bounded_replace(templates, "?", stem)?;
    let paths = paths.split(';').filter(|path| !path.is_empty());
    Ok(paths.map(|path| path.strip_prefix("./").unwrap_or(path).to_owned()).collect())
}

fn bounded_replace(text: &str, mark: &str, replacement: &str) -> Result<String> {
    if text.matches(mark).count().saturating_mul(replacement.len()) > LONGEST_SEARCH {
        return Err(format!("the paths to search are past the limit of {LONGEST_SEARCH} bytes").into());
    }
    Ok(text.replace(mark, replacement))
}

fn none_of(paths: &[String]) -> String {
    format!("the game has no file '{}'", paths.join("' or '"))
}
