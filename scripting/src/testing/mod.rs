//! The names that exist only under `gondwana-run test`: declaring tests, stepping, injected input and expectations.

mod expect;
mod injection;
mod pictures;

pub(crate) use injection::INJECTORS;

use crate::bind::{Call, Function};
use crate::engine::run_script;
use crate::tick;
use crate::vm::{Ref, Result, Value};
use gondwana_runtime::input::TickInput;
use std::cell::RefCell;

pub(crate) const NAMES: [&str; 6] = ["test", "step", "expect", "expect_error", "pixel", "expect_picture"];
pub(crate) const ONLY_IN_TESTS: &str = "it exists only under 'gondwana-run test'";

/// A test that steps for ever must end too. This is about a day of game time.
const MOST_TICKS: u64 = 5_000_000;

#[derive(Default)]
pub(crate) struct Testing {
    accept_pictures: bool,
    tests: RefCell<Vec<(String, Ref)>>,
    /// What the next tick will see.
    input: RefCell<TickInput>,
}

fn testing(call: Call<'_>) -> &Testing {
    call.game.testing.get_or_init(Testing::default)
}

type Binding = fn(Call) -> Result<usize>;

pub(crate) fn install(call: Call, accept_pictures: bool) {
    call.game.testing.get_or_init(|| Testing { accept_pictures, ..Testing::default() });
    let add = |table: Value, names: &[&str], bodies: &[Binding]| {
        for (&name, &body) in names.iter().zip(bodies) {
            table.set(name, call.lua.function(move |lua| body(Call::new(lua))));
        }
    };
    let gw = call.root();
    add(
        gw,
        &NAMES,
        &[declare_test, step, expect::expect, expect::expect_error, pictures::pixel, pictures::expect_picture],
    );
    add(gw.get("input"), &INJECTORS.map(|(name, _)| name), &INJECTORS.map(|(_, body)| body));
}

fn declare_test(call: Call) -> Result<usize> {
    let (name, Function(body)) = call.args()?;
    testing(call).tests.borrow_mut().push((name, body.keep()));
    Ok(0)
}

fn step(call: Call) -> Result<usize> {
    let (count, testing) = (call.arg::<Option<i32>>(1)?.unwrap_or(1), testing(call));
    let count = u64::try_from(count).map_err(|_| format!("cannot step {count} ticks"))?;
    if call.world().tick() + count > MOST_TICKS {
        return Err(format!("past the limit of {MOST_TICKS} ticks in a test").into());
    }
    if call.game.refuses_step.replace(true) {
        return Err("gw.step cannot be called during a tick, or from an easing".into());
    }
    let stepped = (0..count).try_for_each(|_| {
        call.lua.restart_timeout();
        call.scope(|call| tick::run(call, &testing.input.take()))
    });
    call.game.refuses_step.set(false);
    stepped.map(|()| 0)
}

pub(crate) fn load(call: Call, path: &str) -> Result<Vec<String>> {
    run_script(call.lua, path)?;
    Ok(testing(call).tests.borrow().iter().map(|(name, _)| name.clone()).collect())
}

pub(crate) fn run(call: Call, index: usize) -> Result<()> {
    let body = testing(call).tests.borrow().get(index).map(|(_, body)| call.push(body));
    body.ok_or("the file declared fewer tests this time")?.call(()).map(drop)
}
