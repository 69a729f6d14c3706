//! The game's own files, read-only.

use crate::bind::{Builder, List, Namespace};
use crate::sandbox::json_library;

pub(super) fn add_to(gw: &mut Builder<Namespace>) {
    gw.function("read", |call| {
        let path: &str = call.arg(1)?;
        let bytes = call.game.files.read(path).map_err(|fault| fault.to_string())?;
        if let Some(live) = call.game.live.get() {
            live.note_read(path, bytes.as_slice());
        }
        call.returns(bytes.as_slice())
    });
    gw.function("exists", |call| call.returns(call.game.files.exists(call.arg(1)?)));
    gw.function("list", |call| {
        let folder = call.arg::<Option<&str>>(1)?.unwrap_or_default();
        call.returns(List(call.game.files.list(folder).map_err(|fault| fault.to_string())?))
    });
    // Behaviours see `gw` and none of the game's globals, so this is their way to its modules.
    gw.constant("require", gw.lua.globals().get("require"));
    gw.constant("json", json_library(gw.lua));
}
