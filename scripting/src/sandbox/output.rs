//! `print` and `io.write`.

use std::rc::Rc;

use super::WriteOutput;
use crate::vm::{Kind, Lua, Result, Value};

/// Text is passed on early once there is this much, so that many copies of one huge string cannot pile up.
const LARGEST_PIECE: usize = 1 << 20;

/// Sets `print`, and gives `io.write`.
pub(super) fn install(lua: Lua<'_>, write_output: WriteOutput) -> Value<'_> {
    let for_print = Rc::new(write_output);
    let for_write = Rc::clone(&for_print);
    let print = lua.function(move |lua| write_arguments(lua, b"\t", b"\n", &for_print).map(|()| 0));
    let write = lua.function(move |lua| {
        let is_text = |&n: &usize| matches!(lua.arg(n).kind(), Kind::String | Kind::Number);
        if let Some(position) = (1..=lua.arg_count()).find(|n| !is_text(n)) {
            return Err(lua.bad_argument(position, "write", "string"));
        }
        write_arguments(lua, b"", b"", &for_write)?;
        Ok(lua.returns(true))
    });
    lua.globals().set("print", print);
    write
}

fn write_arguments(lua: Lua<'_>, separator: &[u8], end: &[u8], write_output: &WriteOutput) -> Result<()> {
    let mut text = Vec::new();
    for n in 1..=lua.arg_count() {
        if text.len() >= LARGEST_PIECE {
            write_output(&text);
            text.clear();
        }
        if n > 1 {
            text.extend_from_slice(separator);
        }
        lua.scope(|lua| lua.arg(n).to_text().map(|piece| text.extend_from_slice(piece)))?;
    }
    text.extend_from_slice(end);
    write_output(&text);
    Ok(())
}
