//! The parts of `debug` that only describe. None reaches a variable, a metatable or the engine's own functions.

use crate::vm::{FunctionInfo, Kind, Lua, Result, Value};

pub(super) fn install(lua: Lua<'_>) {
    let debug = lua.table();
    debug.set("traceback", lua.function(traceback));
    debug.set("getinfo", lua.function(get_info));
    debug.set("gethook", lua.function(|lua| Ok(lua.returns(lua.push(())))));
    lua.globals().set("debug", debug);
}

/// The coroutine that a call is about, and the position of the argument after it.
fn thread_and_rest(lua: Lua<'_>) -> (Value<'_>, usize) {
    if lua.arg(1).kind() == Kind::Thread { (lua.arg(1), 2) } else { (lua.current_thread(), 1) }
}

/// `debug.traceback([thread,] [message [, level]])`
fn traceback(lua: Lua<'_>) -> Result<usize> {
    let (thread, first) = thread_and_rest(lua);
    let (message, level) = (lua.arg(first), lua.arg(first + 1));
    let mut text = match message.kind() {
        Kind::Nil => Vec::new(),
        Kind::String | Kind::Number => [message.to_text()?, b"\n"].concat(),
        _ => return Ok(lua.returns(message)),
    };
    let skipped = match level.as_integer() {
        Some(level) => usize::try_from(level).unwrap_or(0),
        None if level.is_nil() => 0,
        None => return Err(lua.bad_argument(first + 1, "traceback", "integer")),
    };
    text.extend(thread.traceback(skipped).bytes());
    Ok(lua.returns(text.as_slice()))
}

/// `debug.getinfo([thread,] level or function [, what])`. It leaves out what differs in a watched game, whose scripts
/// are rewritten, so that a recording plays alike in both.
fn get_info(lua: Lua<'_>) -> Result<usize> {
    let (thread, first) = thread_and_rest(lua);
    let (subject, what) = (lua.arg(first), lua.arg(first + 1));
    let what = if what.is_nil() { Some("flnStu") } else { what.as_str() };
    let what = what.ok_or_else(|| lua.bad_argument(first + 1, "getinfo", "string"))?;
    if what.contains(|option| !"SlnrutLf".contains(option)) {
        return Err(format!("bad argument #{} to 'getinfo' (invalid option)", first + 1).into());
    }
    let info = match subject.as_integer() {
        Some(level) if level < 0 => {
            return Err(format!("bad argument #{first} to 'getinfo' (level out of range)").into());
        }
        Some(level) => thread.level_info(level),
        None if subject.kind() == Kind::Function => subject.function_info(),
        None => return Err(lua.bad_argument(first, "getinfo", "function or level")),
    };
    Ok(lua.returns(info.map(|info| describe(lua, &info, what))))
}

fn describe<'a>(lua: Lua<'a>, info: &FunctionInfo, what: &str) -> Value<'a> {
    let table = lua.table();
    if what.contains('S') {
        table.set("source", info.source.as_slice());
        table.set("short_src", info.short_source.as_slice());
        table.set("what", info.what.as_str());
        table.set("linedefined", info.lines[0]);
        table.set("lastlinedefined", info.lines[1]);
    }
    if what.contains('l') {
        table.set("currentline", info.current_line);
    }
    if what.contains('n') {
        table.set("name", info.name.as_deref());
        table.set("namewhat", info.name_role.as_str());
    }
    if what.contains('u') {
        table.set("nparams", info.parameters);
    }
    if what.contains('f') {
        table.set("func", info.function);
    }
    table
}
