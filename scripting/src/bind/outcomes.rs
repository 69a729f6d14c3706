//! What the handles of things that end have in common: moves, jobs, effects, transitions, typewriters and voices.

use super::{Call, Function, Slot, subscribe};
use crate::vm::{Result, Value};

/// On every handle that can be waited for: nil until its end is known, and then whether it completed.
pub(crate) const OUTCOME: u8 = Slot::OWN;

/// The table of an event, with only its `target` filled in.
pub(crate) fn event_of(target: Value<'_>) -> Value<'_> {
    let event = target.lua().table();
    event.set("target", target);
    event
}

/// `handle:on_complete(callback)` for a class with a `complete` event. It calls back at once if that has passed.
pub(crate) fn on_complete<'a>(call: Call<'a>, handle: Value<'a>) -> Result<usize> {
    let Function(callback) = call.arg(1)?;
    match handle.user_value(OUTCOME).truthy() {
        true => callback.call(event_of(handle))?,
        false => subscribe(call, handle, "complete", callback)?,
    };
    call.returns(handle)
}
