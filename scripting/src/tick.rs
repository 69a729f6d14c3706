//! The order of one tick.

use crate::bind::{Call, FromLua, Function};
use crate::schedule::tasks::{self, Moment};
use crate::schedule::timers::{self, Phase};
use crate::schedule::{self, tweens};
use crate::vm::{PushMany, Result};
use crate::{api, delivery};
use gondwana_runtime::input::TickInput;

pub(crate) fn run(call: Call, input: &TickInput) -> Result<()> {
    call.world().begin_tick();
    call.game.input.borrow_mut().apply(input);
    let dt = call.world().dt();
    call_back(call, "update", dt)?;
    timers::run(call, Phase::Pre)?;
    tasks::wake(call, Moment::BeforeStep)?;
    delivery::deliver_input(call)?;
    tweens::run(call)?;
    api::movement::supply_movers(call)?;
    call.world().step();
    api::effects::deliver_ends(call)?;
    delivery::deliver_events(call)?;
    tasks::wake(call, Moment::AfterEvents)?;
    delivery::sweep_removed(call)?;
    schedule::drop_orphans(call)?;
    tasks::wake(call, Moment::AfterSweep)?;
    api::movement::supply_cameras(call)?;
    call.world().step_cameras();
    timers::run(call, Phase::Post)
}

/// Calls `gw.NAME`, if the game has defined it.
pub(crate) fn call_back(call: Call, name: &str, arguments: impl PushMany) -> Result<()> {
    call.scope(|call| {
        let callback =
            Option::from_lua(api::root(call).get(name)).map_err(|error| format!("gw.{name}: {}", error.message()))?;
        callback.map_or(Ok(()), |Function(callback)| callback.call(arguments).map(drop))
    })
}
