//! An easing as a script gives it: a name, or a function of its own.

use super::{Call, FromLua, Options, expected};
use crate::vm::{Kind, Ref, Result, Value};
use gondwana_formats::Named;
use gondwana_runtime::internal::{Ease, Ramp, RampCurve};

/// The fewest and the most steps at which a function is read for the world, which cannot call it.
pub(crate) const FEWEST_STEPS: u32 = 240;
const MOST_STEPS: u32 = 4096;

pub(crate) enum GivenEasing {
    Named(Ease),
    /// With the place in the script that gave it, for errors.
    Function(Ref, Option<String>),
}

impl Default for GivenEasing {
    fn default() -> Self {
        Self::Named(Ease::Linear)
    }
}

impl FromLua<'_> for GivenEasing {
    fn from_lua(value: Value) -> Result<Self> {
        match value.kind() {
            Kind::Function => Ok(Self::Function(value.keep(), value.lua().place())),
            Kind::String => Ok(Self::Named(Ease::from_name(FromLua::from_lua(value)?)?)),
            _ => Err(expected("the name of an easing, or a function", value)),
        }
    }
}

impl GivenEasing {
    /// For a ramp whose owner calls the function at each tick.
    pub fn live(&self) -> RampCurve {
        match self {
            Self::Named(ease) => RampCurve::Named(*ease),
            Self::Function(..) => RampCurve::Supplied(0.0),
        }
    }

    /// Reads a function now, at this many even steps.
    pub fn sampled(&self, call: Call, steps: u32) -> Result<RampCurve> {
        let Self::Function(function, _) = self else { return Ok(self.live()) };
        let function = call.push(function);
        let at = |step| call_easing(function, f64::from(step) / f64::from(steps), None);
        let refused_before = call.game.refuses_step.replace(true);
        let samples = (0..=steps).map(at).collect::<Result<_>>();
        call.game.refuses_step.set(refused_before);
        samples.map(RampCurve::Sampled)
    }
}

impl Options<'_> {
    /// A ramp of this duration by the option `easing`, or else along `usual`.
    pub fn ramp(&self, call: Call, duration: f64, usual: RampCurve) -> Result<Ramp> {
        let Some(easing) = self.get::<Option<GivenEasing>>("easing")? else { return Ok(Ramp::new(duration, usual)) };
        // Each tick falls on a step, unless time is scaled.
        let ticks = ((duration / call.world().dt()).round() as u32).clamp(1, MOST_STEPS);
        Ok(Ramp::new(duration, easing.sampled(call, FEWEST_STEPS.next_multiple_of(ticks))?))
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
