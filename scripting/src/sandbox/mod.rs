//! Standard Lua as a game sees it: confined to the game's files, and the same in every run.
//!
//! The fixed order of `pairs`, the stable sort and the limits on time and memory are the [`Vm`](crate::vm::Vm)'s own.

mod json;
mod output;
mod require;
mod scripts;
#[cfg(test)]
mod tests;

pub(crate) use json::json_library;
pub(crate) use require::LIBRARIES;
pub(crate) use scripts::{Script, compile_script, load_script, lua_text, set_recompiler};

use crate::vm::{Kind, Lua, Result};

pub(crate) type ReadScript = Box<dyn Fn(Lua<'_>, &str) -> Result<Option<Script>>>;
pub(crate) type GameTime = Box<dyn Fn(Lua<'_>) -> f64>;
pub(crate) type WriteOutput = Box<dyn Fn(&[u8])>;

/// All that the sandbox knows of the world outside.
pub(crate) struct SandboxOptions {
    pub seed: u64,
    /// Reads a file of the game's, or gives `None` if there is none. It must refuse a path that leaves the game.
    pub read_script: ReadScript,
    /// Seconds of game time.
    pub game_time: GameTime,
    /// Takes each line of `print` and each call of `io.write` in one piece.
    pub write_output: WriteOutput,
}

/// Replaces the parts of a new `Vm`'s standard library that reach outside the game or differ between runs.
pub(crate) fn install(lua: Lua<'_>, options: SandboxOptions) -> Result<()> {
    let SandboxOptions { seed, read_script, game_time, write_output } = options;
    lua.scope(|lua| {
        let globals = lua.globals();
        let debug = lua.table();
        debug.set("traceback", lua.function(traceback));
        globals.set("debug", debug);
        output::install(lua, write_output);
        scripts::install(lua, read_script);

        let built_in = |name, source: &str| lua.load(source.as_bytes(), name, None);
        built_in("=[load]", include_str!("load.lua"))?.call(lua.function(scripts::load_existing))?;
        // Few games ask for a date, so the rest do not wait for this to compile.
        let calendar =
            lua.function(|lua| Ok(lua.returns(lua.load(include_bytes!("calendar.lua"), "=[calendar]", None)?)));
        let game_time = lua.function(move |lua| Ok(lua.returns(game_time(lua))));
        built_in("=[os]", include_str!("os.lua"))?.call((game_time, calendar))?;
        built_in("=[packing]", include_str!("packing.lua"))?.call(())?;
        built_in("=[random]", include_str!("random.lua"))?.call(seed.cast_signed())?;
        require::install(lua);
        Ok(())
    })
}

/// `debug.traceback([thread,] [message [, level]])`
fn traceback(lua: Lua<'_>) -> Result<usize> {
    let has_thread = lua.arg(1).kind() == Kind::Thread;
    let thread = if has_thread { lua.arg(1) } else { lua.current_thread() };
    let first = 1 + usize::from(has_thread);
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
