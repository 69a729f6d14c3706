//! `gw.storage`: plain Lua data in the player's save folder.

use crate::bind::{Builder, Call, List, Namespace};
use crate::saved_data::{decode, encode};
use crate::vm::Result;

const EXTENSION: &str = "save";

pub(super) fn add_to(gw: &mut Builder<Namespace>) {
    gw.nest("storage", |storage| {
        storage.function("write", |call| {
            on_save(call, "write", |name| {
                let bytes = encode(call.lua.arg(2))?;
                call.game.saves.borrow_mut().write(name, EXTENSION, bytes)?;
                Ok(0)
            })
        });
        storage.function("read", |call| {
            on_save(call, "read", |name| {
                let mut saves = call.game.saves.borrow_mut();
                let value = saves.read(name, EXTENSION)?.map(|bytes| decode(call.lua, bytes)).transpose()?;
                Ok(call.lua.returns(value))
            })
        });
        storage.function("delete", |call| {
            on_save(call, "delete", |name| {
                call.game.saves.borrow_mut().delete(name, EXTENSION)?;
                Ok(0)
            })
        });
        storage.function("list", |call| {
            let names = call.game.saves.borrow_mut().list(EXTENSION);
            call.returns(List(names.map_err(|reason| format!("cannot list the saves: {reason}"))?))
        });
    });
}

/// Acts on the save that the first argument names.
fn on_save(call: Call, verb: &str, act: impl FnOnce(&str) -> Result<usize>) -> Result<usize> {
    let name: &str = call.arg(1)?;
    act(name).map_err(|error| format!("cannot {verb} the save '{name:.100}': {}", error.message()).into())
}
