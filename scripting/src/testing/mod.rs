//! The names that exist only under `gondwana-run test`: declaring tests, stepping, injected input and expectations.

mod expect;
mod pictures;

use crate::bind::{Call, Function};
use crate::engine::run_script;
use crate::vm::{Ref, Result, Value};
use crate::{api, tick};
use gondwana_runtime::input::{InputEvent, TickInput};
use std::cell::{Cell, RefCell};

pub(crate) const NAMES: [&str; 5] = ["test", "step", "expect", "pixel", "expect_picture"];
pub(crate) const INPUT_NAMES: [&str; 6] = ["press", "release", "set_pointer", "scroll", "type", "set_focus"];
pub(crate) const ONLY_IN_TESTS: &str = "it exists only under 'gondwana-run test'";

/// A test that steps for ever must end too. This is about a day of game time.
const MOST_TICKS: u64 = 5_000_000;

#[derive(Default)]
pub(crate) struct Testing {
    accept_pictures: bool,
    tests: RefCell<Vec<(String, Ref)>>,
    /// What the next tick will see.
    input: RefCell<TickInput>,
    stepping: Cell<bool>,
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
    let gw = api::root(call);
    add(gw, &NAMES, &[declare_test, step, expect::expect, pictures::pixel, pictures::expect_picture]);
    let input: [Binding; 6] = [
        // An action is pressed through its first binding, as a player would, and released through all of them.
        |call| {
            inject(call, call.game.input.borrow().buttons_of(call.arg(1)?)?.into_iter().take(1).map(InputEvent::Down))
        },
        |call| inject(call, call.game.input.borrow().buttons_of(call.arg(1)?)?.into_iter().map(InputEvent::Up)),
        |call| inject(call, [InputEvent::PointerMove { x: call.arg(1)?, y: call.arg(2)? }]),
        |call| inject(call, [InputEvent::Wheel { x: call.arg(1)?, y: call.arg(2)? }]),
        |call| inject(call, [InputEvent::Text(call.arg(1)?)]),
        |call| inject(call, [InputEvent::Focus(call.arg(1)?)]),
    ];
    add(gw.get("input"), &INPUT_NAMES, &input);
}

fn inject(call: Call, events: impl IntoIterator<Item = InputEvent>) -> Result<usize> {
    testing(call).input.borrow_mut().events.extend(events);
    Ok(0)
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
    if testing.stepping.replace(true) {
        return Err("gw.step cannot be called during a tick".into());
    }
    let stepped = (0..count).try_for_each(|_| {
        call.lua.restart_timeout();
        call.scope(|call| tick::run(call, &testing.input.take()))
    });
    testing.stepping.set(false);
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
