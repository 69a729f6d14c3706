//! Standard Lua as a game sees it: confined to the game's files, and the same in every run.
//!
//! The fixed order of `pairs`, the stable sort and the limits on time and memory are the [`Vm`](crate::vm::Vm)'s own.

mod debug;
mod json;
mod output;
mod require;
mod scripts;
#[cfg(test)]
mod tests;

pub(crate) use json::json_library;
pub(crate) use require::{LIBRARIES, module_paths, set_require_hook};
pub(crate) use scripts::{Script, compile_script, load_script, lua_text, set_recompiler};

use crate::vm::{Lua, Result};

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
    /// The same for `warn` and `io.stderr`.
    pub write_error: WriteOutput,
    /// Told of the path and contents of each file that `io` opens.
    pub note_read: fn(Lua<'_>, &str, &[u8]),
}

/// Replaces the parts of a new `Vm`'s standard library that reach outside the game or differ between runs.
pub(crate) fn install(lua: Lua<'_>, options: SandboxOptions) -> Result<()> {
    let SandboxOptions { seed, read_script, game_time, write_output, write_error, note_read } = options;
    lua.scope(|lua| {
        debug::install(lua);
        let write = output::install(lua, write_output);
        scripts::install(lua, read_script);

        let built_in = |name, source: &str| lua.load(source.as_bytes(), name, None);
        built_in("=[load]", include_str!("load.lua"))?.call(lua.function(scripts::load_existing))?;
        // Few games ask for a date or open a file, so the rest do not wait for those to compile.
        let calendar =
            lua.function(|lua| Ok(lua.returns(lua.load(include_bytes!("calendar.lua"), "=[calendar]", None)?)));
        let game_time = lua.function(move |lua| Ok(lua.returns(game_time(lua))));
        built_in("=[os]", include_str!("os.lua"))?.call((game_time, calendar))?;
        let files = lua.function(|lua| Ok(lua.returns(lua.load(include_bytes!("files.lua"), "=[files]", None)?)));
        let read = lua.function(move |lua| {
            let found = scripts::read_file(lua, lua.arg(1).as_str().ok_or("a file's name must be UTF-8 text")?)?;
            if let (Some(path), Some(bytes)) = (found.get("path").as_str(), found.get("source").as_bytes()) {
                note_read(lua, path, bytes);
            }
            Ok(lua.returns(found.get("source")))
        });
        let write_error = lua.function(move |lua| {
            write_error(lua.arg(1).as_bytes().unwrap_or_default());
            Ok(0)
        });
        built_in("=[io]", include_str!("io.lua"))?.call(&[write, write_error, read, files][..])?;
        built_in("=[packing]", include_str!("packing.lua"))?.call(())?;
        built_in("=[random]", include_str!("random.lua"))?.call(seed.cast_signed())?;
        require::install(lua);
        Ok(())
    })
}
