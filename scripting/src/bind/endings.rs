//! What the handles of things that end have in common: an outcome, and the events and methods that go with it.

use super::class::bad_object;
use super::{Builder, Call, Class, Function, Slot, listeners_of, subscribe};
use crate::vm::{Lua, Result, Value};

/// On every handle that can be waited for: nil until its end is known, and then whether it completed.
pub(crate) const OUTCOME: u8 = Slot::OWN;

/// What the callbacks of a class's `on_complete` are called with.
#[derive(Clone, Copy)]
pub(crate) enum Told {
    Event,
    Nothing,
    /// This user value of the handle.
    Slot(u8),
}

impl Builder<'_, '_, Value<'_>> {
    /// Adds `cancel`, which is the class's `remove`, `on_complete`, and the events that [`announce_end`] sends.
    pub fn ends(&mut self, class: Class, told: Told) {
        self.events(&["complete", "cancelled"]);
        self.cancels(class);
        self.function("on_complete", move |call| {
            let (call, handle) = (Call::in_method(call.lua), call.lua.arg(1));
            class.id_of(handle).map_err(|error| bad_object(call.lua, error))?;
            on_complete(handle, call.arg(1)?, told)?;
            call.returns(handle)
        });
    }

    pub fn cancels(&mut self, class: Class) {
        self.function("cancel", move |call| {
            class.id_of(call.lua.arg(1)).map_err(|error| bad_object(call.lua, error))?;
            (call.game.api().class(class).life.remove)(call, call.lua.arg(1)).map(|()| 0)
        });
    }
}

/// The table of an event, with only its `target` filled in.
pub(crate) fn event_of(target: Value<'_>) -> Value<'_> {
    let event = target.lua().table();
    event.set("target", target);
    event
}

/// Has `callback` called when the handle completes, or at once if it has.
pub(crate) fn on_complete(handle: Value, Function(callback): Function, told: Told) -> Result<()> {
    let (lua, handle) = (callback.lua(), callback.lua().push(handle));
    let handler = match told {
        Told::Event => callback,
        Told::Nothing => lua.closure(|lua| lua.upvalue(1).call(()).map(|_| 0), &[callback]),
        Told::Slot(slot) => lua.closure(call_with_upvalue, &[callback, handle.user_value(slot)]),
    };
    match handle.user_value(OUTCOME).truthy() {
        true => handler.call(event_of(handle)).map(drop),
        false => subscribe(Call::new(lua), handle, "complete", handler).map(drop),
    }
}

fn call_with_upvalue(lua: Lua) -> Result<usize> {
    lua.upvalue(1).call(lua.upvalue(2)).map(|_| 0)
}

/// Tells a handle's listeners of its [`OUTCOME`], and lets go of them. Nil has none.
pub(crate) fn announce_end(handle: Value) -> Result<()> {
    if handle.user_value(Slot::LISTENERS).is_nil() {
        return Ok(());
    }
    let listeners = listeners_of(handle, if handle.user_value(OUTCOME).truthy() { "complete" } else { "cancelled" });
    handle.set_user_value(Slot::LISTENERS, ());
    listeners.map_or(Ok(()), |listeners| listeners.notify(event_of(handle)))
}
