//! `gw.add_plugin`, and its handle.

use crate::bind::{Api, Builder, Class, Life, Namespace, expected};
use crate::plugins;
use crate::vm::{Lua, Value};

const LIFE: Life = Life {
    is_valid: plugins::is_registered,
    remove: |call, handle| {
        plugins::remove(call, handle);
        Ok(())
    },
};

pub(super) fn declare(api: &mut Api, lua: Lua) {
    api.declare(lua, Class::Plugin, LIFE, 1, |plugin| {
        plugin.raw_property("version", |_, handle| Ok(handle.user_value(plugins::VERSION)), None);
        plugin.raw_property("failed", |call, handle| Ok(call.push(plugins::has_failed(call, handle))), None);
    });
}

pub(super) fn add_to(gw: &mut Builder<Namespace>) {
    gw.function("add_plugin", |call| {
        let table: Value = call.arg(1)?;
        if !table.is_table() {
            return Err(call.bad_argument(1, &expected("a table of hooks", table)));
        }
        call.returns(plugins::add(call, table)?)
    });
}
