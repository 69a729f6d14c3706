//! An easing as a script gives it: a name, or a function of its own.

use crate::bind::{FromLua, expected};
use crate::vm::{Kind, Ref, Result, Value};
use gondwana_formats::Named;
use gondwana_runtime::Easing;

pub(crate) enum Ease {
    Named(Easing),
    /// With the place in the script that gave it, for errors.
    Function(Ref, Option<String>),
}

impl Default for Ease {
    fn default() -> Self {
        Self::Named(Easing::Linear)
    }
}

impl FromLua<'_> for Ease {
    fn from_lua(value: Value) -> Result<Self> {
        match value.kind() {
            Kind::Function => Ok(Self::Function(value.keep(), value.lua().place())),
            Kind::String => Ok(Self::Named(Easing::from_name(FromLua::from_lua(value)?)?)),
            _ => Err(expected("the name of an easing, or a function", value)),
        }
    }
}

/// Calls an easing function with the share `t` of the time. Its result may leave [0, 1].
pub(crate) fn call_easing(function: Value, t: f64, place: Option<&str>) -> Result<f64> {
    function.lua().scope(|lua| {
        f64::from_lua(lua.push(function).call(t)?).map_err(|error| bad_result("easing", place, error.message()).into())
    })
}

/// The message for a function that the engine called, which was given at `place`.
pub(crate) fn bad_result(role: &str, place: Option<&str>, message: &str) -> String {
    let place = place.map_or(String::new(), |place| format!("{place}: "));
    format!("{place}bad result from the {role} function: {message}")
}
