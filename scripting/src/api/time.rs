//! Timers, tasks and tweens.

use crate::bind::{Api, Builder, Call, Class, FromLua, Function, List, Namespace, Slot, Told};
use crate::schedule::{self, JobId, tasks, timers, tweens};
use crate::vm::{Lua, Result, Value};
use gondwana_runtime::Id;

struct TimerId(JobId);

impl FromLua<'_> for TimerId {
    fn from_lua(value: Value) -> Result<Self> {
        Class::Timer.id_of(value).map(Id::from_bits).map(Self)
    }
}

pub(super) fn declare(api: &mut Api, lua: Lua) {
    let mut declare_job = |class: Class, members: fn(&mut Builder<Value>)| {
        api.declare(lua, class, schedule::LIFE, schedule::OWN_VALUES, members);
    };
    declare_job(Class::Timer, |class| {
        class.cancels(Class::Timer);
        class.with(add_timer_members);
    });
    declare_job(Class::Task, |class| class.cancels(Class::Task));
    declare_job(Class::Tween, |class| class.ends(Class::Tween, Told::Nothing));
}

fn add_timer_members(timer: &mut Builder<TimerId>) {
    timer.raw_property(
        "name",
        |_, handle| Ok(handle.user_value(Slot::NAME)),
        Some(|call, handle, name| timers::rename(call, handle, FromLua::from_lua(name)?)),
    );
    timer.getter("remaining", |call, TimerId(id)| call.schedule().timer(id).map_or(0.0, |timer| timer.remaining()));
    timer.property(
        "paused",
        |call, TimerId(id)| call.schedule().timer(id).is_some_and(|timer| timer.is_paused),
        |call, TimerId(id), is_paused| {
            call.schedule().timer(id).into_iter().for_each(|timer| timer.is_paused = is_paused);
            Ok(())
        },
    );
}

fn add_timer_list(list: &mut Builder<Namespace>) {
    list.function("find", |call| call.returns(timers::find(call, call.arg(1)?)));
    list.function("all", |call| call.returns(List(timers::all(call))));
    list.function("count", |call| call.returns(timers::count(call)));
    list.function("clear", |call| timers::clear(call).map(|()| 0));
    list.property(
        "paused",
        |call, _| call.schedule().are_timers_paused,
        |call, _, are_paused| {
            call.schedule().are_timers_paused = are_paused;
            Ok(())
        },
    );
}

fn wait_function(lua: Lua<'_>) -> Result<Value<'_>> {
    let prepare = lua.function(|lua| tasks::prepare_to_wait(Call::new(lua)));
    lua.load(include_bytes!("../schedule/wait.lua"), "=[wait]", None)?.call(prepare)
}

pub(super) fn add_to(gw: &mut Builder<Namespace>) {
    gw.function("after", |call| call.returns(timers::start(call.arg(1)?, false, call.arg(2)?, call.arg(3)?)?));
    gw.function("every", |call| call.returns(timers::start(call.arg(1)?, true, call.arg(2)?, call.arg(3)?)?));
    gw.nest("timers", add_timer_list);
    gw.function("run", |call| call.returns(tasks::start(call.arg::<Function>(1)?, call.arg(2)?)?));
    gw.constant("wait", wait_function(gw.lua).expect("the built-in script loads"));
    gw.function("tween", |call| call.returns(tweens::start(call)?));
}
