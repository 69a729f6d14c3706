//! Turning a game's file into a function.

use super::ReadScript;
use crate::vm::{Lua, Result, Value};

/// The registry's keys for the natives that read a script, and that compile it again for hot reload.
const READER: &str = "sandbox.read_script";
const RECOMPILER: &str = "sandbox.recompile";

/// From a script's path, its text, which compiles, and its globals, to the function to use in its place, if any.
type Recompile = for<'a> fn(Lua<'a>, &str, &[u8], Value<'a>) -> Result<Option<Value<'a>>>;

pub(crate) struct Script {
    /// As messages should give it: relative to the game, and spelled as on disk.
    pub path: String,
    pub source: Vec<u8>,
}

pub(super) fn install(lua: Lua<'_>, read_script: ReadScript) {
    let reader = lua.function(move |lua| {
        let Some(script) = read_script(lua, lua.arg(1).as_str().unwrap_or_default())? else { return Ok(0) };
        let found = lua.table_with_capacity(0, 2);
        found.set("path", script.path);
        found.set("source", script.source.as_slice());
        Ok(lua.returns(found))
    });
    lua.registry().set(READER, reader);
}

pub(crate) fn set_recompiler(lua: Lua<'_>, recompile: Recompile) {
    let native = lua.function(move |lua| {
        let (path, text) = (lua.arg(1).as_str().unwrap_or_default(), lua.arg(2).as_bytes().unwrap_or_default());
        Ok(lua.returns(recompile(lua, path, text, lua.arg(3))?))
    });
    lua.registry().set(RECOMPILER, native);
}

/// The `path` and `source` of the game's file at `path`, or nil if there is none.
pub(super) fn read_file<'a>(lua: Lua<'a>, path: &str) -> Result<Value<'a>> {
    lua.registry().get(READER).call(path)
}

/// Compiles the game's file at `path`, or gives `None` if there is none. Its globals are `env`, or the usual ones.
pub(crate) fn load_script<'a>(lua: Lua<'a>, path: &str, env: Option<Value<'_>>) -> Result<Option<Value<'a>>> {
    let chunk = lua.build(|lua| {
        let found = read_file(lua, path)?;
        let (Some(path), Some(source)) = (found.get("path").as_str(), found.get("source").as_bytes()) else {
            return Ok(found);
        };
        compile_script(lua, path, lua_text(path, source)?, env)
    })?;
    Ok((!chunk.is_nil()).then_some(chunk))
}

/// Compiles the text of the game's file at `path`, so that it can be reloaded if the game is watched.
///
/// Every file of a game's becomes a function here and nowhere else.
pub(crate) fn compile_script<'a>(lua: Lua<'a>, path: &str, text: &[u8], env: Option<Value<'_>>) -> Result<Value<'a>> {
    let (plain, recompiler) = (lua.load(text, &format!("@{path}"), env)?, lua.registry().get(RECOMPILER));
    if recompiler.is_nil() {
        return Ok(plain);
    }
    let recompiled = recompiler.call((path, text, env.map_or(lua.globals(), |env| lua.push(env))))?;
    Ok(if recompiled.is_nil() { plain } else { recompiled })
}

/// A native for `loadfile` and `dofile`: `(path [, env])` to a function, or an error.
pub(super) fn load_existing(lua: Lua<'_>) -> Result<usize> {
    let path = lua.arg(1).as_str().ok_or("a file's name must be UTF-8 text")?;
    let chunk = load_script(lua, path, (lua.arg_count() > 1).then(|| lua.arg(2)))?;
    Ok(lua.returns(chunk.ok_or_else(|| format!("cannot open '{path}': the game has no such file"))?))
}

/// The part of a file that Lua should compile, on the same lines: without a byte-order mark or a `#!` line.
pub(crate) fn lua_text<'a>(path: &str, source: &'a [u8]) -> Result<&'a [u8]> {
    let text = match source {
        // Without a mark, UTF-16 shows as a zero beside the first character.
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0, _, ..] | [_, 0, ..] => {
            return Err(format!("{path}:1: this file is UTF-16; save it as UTF-8").into());
        }
        [0x1B, b'L', ..] => return Err(format!("{path}:1: this file is compiled Lua; only source text loads").into()),
        [0xEF, 0xBB, 0xBF, text @ ..] | text => text,
    };
    let first_line_length = || text.iter().take_while(|byte| !b"\r\n".contains(byte)).count();
    Ok(if text.starts_with(b"#") { &text[first_line_length()..] } else { text })
}
