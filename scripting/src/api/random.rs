//! Generators of a game's own, and noise.

use crate::bind::{Api, Builder, Call, Class, FromLua, Life, Namespace, Slot, expected};
use crate::vm::{Lua, Result, Value};
use gondwana_runtime::internal::{Generator, noise};

const STATE: u8 = Slot::OWN;
/// The noise's lattice is counted in 32 bits.
const FURTHEST_NOISE: f64 = 1e8;

/// Any of Lua's integers.
struct Long(i64);

impl FromLua<'_> for Long {
    fn from_lua(value: Value) -> Result<Self> {
        value.as_integer().map(Self).ok_or_else(|| expected("an integer", value))
    }
}

/// Any number. One with a fraction counts by its bits.
struct Seed(i64);

impl FromLua<'_> for Seed {
    fn from_lua(value: Value) -> Result<Self> {
        value.as_integer().map_or_else(|| f64::from_lua(value).map(|seed| seed.to_bits().cast_signed()), Ok).map(Self)
    }
}

struct Coordinate(f64);

impl FromLua<'_> for Coordinate {
    fn from_lua(value: Value) -> Result<Self> {
        let number = Some(f64::from_lua(value)?).filter(|number| number.abs() <= FURTHEST_NOISE);
        number.map(Self).ok_or_else(|| expected(&format!("a number within the limit of ±{FURTHEST_NOISE:e}"), value))
    }
}

/// A generator's state.
impl FromLua<'_> for Generator {
    fn from_lua(handle: Value) -> Result<Self> {
        Class::Random.id_of(handle)?;
        Ok(Self(handle.user_value(STATE).as_integer().unwrap_or_default().cast_unsigned()))
    }
}

pub(super) fn declare(api: &mut Api, lua: Lua) {
    api.declare(lua, Class::Random, Life::PERMANENT, 1, |class| class.with(add_members));
}

fn add_members(random: &mut Builder<Generator>) {
    random.raw_property(
        "state",
        |_, handle| Generator::from_lua(handle).map(|_| handle.user_value(STATE)),
        Some(|_, handle, state| {
            Generator::from_lua(handle)?;
            Long::from_lua(state).map(|Long(state)| handle.set_user_value(STATE, state))
        }),
    );
    random.method("next", |call, mut generator| {
        let drawn = match range(call)? {
            None => call.push(generator.share()),
            Some((least, most)) => call.push(generator.between(least, most)),
        };
        call.lua.arg(1).set_user_value(STATE, generator.0.cast_signed());
        call.returns(drawn)
    });
}

/// As `math.random` takes it.
fn range(call: Call) -> Result<Option<(i64, i64)>> {
    let (least, most) = match (call.arg::<Option<Long>>(1)?, call.arg::<Option<Long>>(2)?) {
        (None, None) => return Ok(None),
        (Some(Long(most)), None) => (1, most),
        (_, Some(Long(most))) => (call.arg::<Long>(1)?.0, most),
    };
    if least > most {
        Err(format!("there is no integer from {least} to {most}").into())
    } else {
        Ok(Some((least, most)))
    }
}

pub(super) fn add_to(gw: &mut Builder<Namespace>) {
    gw.function("new_random", |call| {
        let (Seed(seed), handle) = (call.arg(1)?, call.new_handle(Class::Random, 0));
        handle.set_user_value(STATE, seed);
        call.returns(handle)
    });
    gw.function("noise", |call| {
        let (Coordinate(x), Coordinate(y), z) = (call.arg(1)?, call.arg(2)?, call.arg::<Option<Coordinate>>(3)?);
        call.returns(noise(x, y, z.map(|z| z.0)))
    });
}
