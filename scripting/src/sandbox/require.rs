//! `require` and `package`, over the game's files alone.

use std::cell::RefCell;

use super::load_script;
use crate::vm::{Lua, Result, Value};

const DEFAULT_PATH: &str = "?.lua;?/init.lua";
pub(crate) const LIBRARIES: [&str; 10] =
    ["_G", "coroutine", "debug", "io", "math", "os", "package", "string", "table", "utf8"];

pub(super) fn install(lua: Lua<'_>) {
    let (globals, package, loaded, preload) = (lua.globals(), lua.table(), lua.table(), lua.table());
    package.set("loaded", loaded);
    package.set("preload", preload);
    package.set("path", DEFAULT_PATH);
    package.set("cpath", "");
    package.set("config", "/\n;\n?\n!\n-\n");
    globals.set("package", package);
    for name in LIBRARIES {
        loaded.set(name, globals.get(name));
    }
    let in_progress = RefCell::default();
    globals.set("require", lua.closure(move |lua| require(lua, &in_progress), &[package, loaded, preload]));
}

/// `in_progress` holds the modules whose top level is running, outermost first.
fn require(lua: Lua<'_>, in_progress: &RefCell<Vec<String>>) -> Result<usize> {
    let (package, loaded, preload) = (lua.upvalue(1), lua.upvalue(2), lua.upvalue(3));
    let name = lua.arg(1).as_str().ok_or_else(|| lua.bad_argument(1, "require", "string"))?;
    let module = loaded.index(name)?;
    if module.truthy() {
        return Ok(lua.returns(module));
    }
    if let Some(start) = in_progress.borrow().iter().position(|other| other == name) {
        let cycle = in_progress.borrow()[start..].join(" -> ");
        return Err(format!("modules require each other in a cycle: {cycle} -> {name}").into());
    }
    let (loader, origin) = match preload.index(name)? {
        loader if loader.is_nil() => search(package, name)?,
        loader => (loader, ":preload:".to_owned()),
    };

    in_progress.borrow_mut().push(name.to_owned());
    let returned = loader.call((name, &origin));
    in_progress.borrow_mut().pop();

    // A module may return its value, store it in `package.loaded` itself, or have none.
    let module = [returned?, loaded.index(name)?].into_iter().find(|value| !value.is_nil());
    let module = module.unwrap_or_else(|| lua.push(true));
    loaded.assign(name, module)?;
    Ok(lua.returns((module, origin)))
}

/// The first file that `package.path` gives for `name`, compiled, and its path.
fn search<'a>(package: Value<'a>, name: &str) -> Result<(Value<'a>, String)> {
    let templates = package.get("path").as_str().ok_or("'package.path' must be a string")?;
    let stem = name.strip_prefix("./").unwrap_or(name).replace('.', "/");
    let mut tried = Vec::new();
    for template in templates.split(';').filter(|template| !template.is_empty()) {
        let path = template.strip_prefix("./").unwrap_or(template).replace('?', &stem);
        if let Some(chunk) = load_script(package.lua(), &path, None)? {
            return Ok((chunk, path));
        }
        tried.push(format!("'{path}'"));
    }
    let hint = match name.strip_suffix(".lua") {
        Some(bare) => format!("; did you mean require(\"{bare}\")?"),
        None => String::new(),
    };
    Err(format!("module '{name}' not found: the game has no file {}{hint}", tried.join(" or ")).into())
}
