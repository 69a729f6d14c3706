//! Scripted moves and their handles.

use super::Positive;
use crate::bind::easing::GivenEasing;
use crate::bind::{
    Api, Builder, Call, Cell, Class, FromLua, Function, Life, OUTCOME, Options, Told, Whole, announce_end, object_of,
    on_complete,
};
use crate::vm::{Lua, Result, Value};
use glam::DVec2;
use gondwana_formats::Named;
use gondwana_runtime::internal::Ramp;
use gondwana_runtime::{MoveId, MovePace, MoveSummary, Mover, Object, SpriteId, StopReason};

const MOVER: u8 = OUTCOME + 1;

/// The handles of the moves whose end has not been delivered, by id.
fn open_moves(lua: Lua<'_>) -> Value<'_> {
    lua.registry().get("moves")
}

fn move_of(handle: Value) -> Option<(Mover, MoveId)> {
    Some((Mover::of(object_of(handle.user_value(MOVER))?)?, MoveId(Class::Move.id_of(handle).ok()?)))
}

/// A move that has completed is valid until that is delivered, so that a wait never takes it for a cancelled one.
fn is_valid(call: Call, handle: Value) -> bool {
    let world = call.world();
    let is_open = |(mover, id)| world.is_move_running(mover, id) || world.has_completed_move(mover, id);
    handle.user_value(OUTCOME).is_nil() && move_of(handle).is_some_and(is_open)
}

fn cancel(call: Call, handle: Value) -> Result<()> {
    let mut world = call.world();
    if let Some((mover, _)) = move_of(handle).filter(|&(mover, id)| world.is_move_running(mover, id)) {
        world.cancel_move(mover);
    }
    Ok(())
}

fn own_handle(call: Call<'_>) -> Result<Value<'_>> {
    let handle = call.lua.arg(1);
    let checked = Class::Move.id_of(handle);
    checked.map(|_| handle).map_err(|error| format!("call a move's methods with a colon: {}", error.message()).into())
}

/// The arguments of `on_begin` and `on_complete`. There is no function to keep if the mover has just been removed.
fn callback_arguments(call: Call<'_>, takes_completed: bool) -> Result<(Value<'_>, Option<Value<'_>>)> {
    let handle = own_handle(call)?;
    let Function(callback) = Function::from_lua(call.lua.arg(2)).map_err(|error| call.bad_argument(1, &error))?;
    match move_of(handle) {
        _ if is_valid(call, handle) || (takes_completed && handle.user_value(OUTCOME).truthy()) => {
            Ok((handle, Some(callback)))
        }
        Some((mover, _)) if call.world().removal_state(mover.into()) == Some(true) => Ok((handle, None)),
        _ => Err("this move is over".into()),
    }
}

pub(super) fn declare(api: &mut Api, lua: Lua) {
    lua.registry().set("moves", lua.table());
    api.declare(lua, Class::Move, Life { is_valid, remove: cancel }, 2, |class| {
        class.ends(Class::Move, Told::Slot(MOVER));
        class.function("on_begin", |call| {
            let (handle, callback) = callback_arguments(call, false)?;
            callback.map(|callback| callback.call(handle.user_value(MOVER))).transpose()?;
            call.returns(handle)
        });
        // In place of the usual one, which takes a handle that was cancelled.
        class.function("on_complete", |call| {
            let (handle, callback) = callback_arguments(call, true)?;
            callback.map(|callback| on_complete(handle, Function(callback), Told::Slot(MOVER))).transpose()?;
            call.returns(handle)
        });
    });
}

fn return_handle(call: Call, mover: Mover, id: MoveId) -> Result<usize> {
    let handle = call.new_handle(Class::Move, id.0);
    handle.set_user_value(MOVER, call.push(Object::from(mover)));
    if call.world().is_move_running(mover, id) {
        open_moves(call.lua).set(id.0 as i64, handle);
    }
    call.returns(handle)
}

/// The arguments `x, y`, in the mover's units.
fn point(call: Call, mover: Mover) -> Result<DVec2> {
    if matches!(mover, Mover::Sprite(_)) { call.grid_position(1) } else { call.point(1) }
}

pub(super) fn add_members(class: &mut Builder<Mover>) {
    class.method("move_to", |call, mover| {
        start(call, mover, point(call, mover)?, &call.options(3, &["duration", "easing", "snap"])?, "duration")
    });
    class.method("move_toward", |call, mover| {
        start(call, mover, point(call, mover)?, &call.options(3, &["speed", "snap"])?, "speed")
    });
    class.method("move_by", |call, mover| {
        let (delta, options) = (point(call, mover)?, call.options(3, &["duration", "speed", "easing", "snap"])?);
        let paced_by = match (options.has("duration"), options.has("speed")) {
            (true, false) => "duration",
            (false, true) if options.has("easing") => return Err("'easing' needs a 'duration', not a 'speed'".into()),
            (false, true) => "speed",
            _ => return Err("give either a 'duration' or a 'speed'".into()),
        };
        let goal = call.world().mover_position(mover) + delta;
        start(call, mover, goal, &options, paced_by)
    });
}

fn start(call: Call, mover: Mover, goal: DVec2, options: &Options, paced_by: &str) -> Result<usize> {
    let (amount, snap) = (options.get::<f64>(paced_by)?.max(0.0), options.or("snap", 0.0_f64)?.max(0.0));
    let easing = options.or("easing", GivenEasing::default())?;
    let id = match paced_by {
        "speed" => call.world().start_move(mover, goal, MovePace::Speed(amount), snap),
        _ => call.world().start_move_along(mover, goal, Ramp::new(amount, easing.live()), snap),
    };
    if let GivenEasing::Function(function, place) = easing {
        call.game.suppliers.add_easing(mover, id, function, place);
    }
    return_handle(call, mover, id)
}

pub(super) fn follow_path(call: Call, sprite: SpriteId) -> Result<usize> {
    let (path, options) = (call.arg::<Vec<[Cell; 2]>>(1)?, call.options(2, &["speed", "loop"])?);
    let (Positive(speed), loops) = (options.get("speed")?, options.or("loop", false)?);
    let waypoints = path.into_iter().map(|[Cell(column), Cell(row)]| DVec2::new(column, row)).collect();
    let id = call.world().follow_path(sprite, waypoints, speed, loops)?;
    return_handle(call, Mover::Sprite(sprite), id)
}

/// Fills in the table of `move_started` or `move_stopped`.
pub(crate) fn describe_move(call: Call, summary: MoveSummary, reason: Option<StopReason>, event: Value) {
    event.set("kind", summary.kind.name());
    event.set("x", call.push(Whole(summary.goal.x)));
    event.set("y", call.push(Whole(summary.goal.y)));
    event.set("reason", reason.map(StopReason::name));
}

/// Delivers a move's end: to its handle, to the mover's listeners through `notify`, then to its own.
pub(crate) fn finish_move(
    call: Call,
    id: MoveId,
    reason: StopReason,
    notify: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let moves = open_moves(call.lua);
    let handle = moves.get(id.0 as i64);
    moves.set(id.0 as i64, ());
    handle.set_user_value(OUTCOME, reason == StopReason::Completed);
    if reason != StopReason::Removed {
        notify()?;
    }
    announce_end(handle)
}
