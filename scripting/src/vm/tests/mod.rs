//! The layer's promises, tested with Lua snippets.

mod errors;
mod limits;
mod order;
mod values;

use std::rc::Rc;

use super::{Lua, Result, Vm};

/// A `Vm` with the natives `fail(message)` and `call(function, argument)`.
fn new_vm() -> Vm {
    let vm = Vm::new(Rc::new(()));
    define(&vm, "fail", |lua| Err(lua.arg(1).as_str().unwrap_or_default().into()));
    define(&vm, "call", |lua| Ok(lua.returns(lua.arg(1).call(lua.arg(2))?)));
    vm
}

fn define(vm: &Vm, name: &str, body: impl Fn(Lua<'_>) -> Result<usize> + 'static) {
    vm.lua().scope(|lua| lua.globals().set(name, lua.function(body)));
}

/// Runs `source` as `main.lua`, and gives its first result as text.
fn run(vm: &Vm, source: &str) -> Result<String> {
    run_as(vm, "@main.lua", source)
}

fn run_as(vm: &Vm, chunk_name: &str, source: &str) -> Result<String> {
    vm.lua().scope(|lua| {
        let result = lua.load(source.as_bytes(), chunk_name, None)?.call(())?;
        Ok(String::from_utf8_lossy(result.to_text()?).into_owned())
    })
}

#[track_caller]
fn message(vm: &Vm, source: &str) -> String {
    run(vm, source).expect_err(source).message().to_owned()
}
