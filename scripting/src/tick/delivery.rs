//! Hands events to their listeners. The world is never held meanwhile, so a handler may do anything.

use crate::api::movement::{describe_move, finish_move};
use crate::bind::{Call, Whole, listeners_of};
use crate::vm::{Result, Value};
use gondwana_formats::Named;
use gondwana_runtime::{Event, Happening, Object};

/// How many times in one tick removal handlers may remove yet more.
const MOST_REMOVAL_ROUNDS: usize = 100_000;

/// Tells the listeners of `gw.on`. `describe` fills in the event's table.
pub(crate) fn announce(call: Call, name: &str, describe: impl FnOnce(Value)) -> Result<()> {
    call.scope(|call| {
        let Some(listeners) = listeners_of(call.lua.push(()), name) else { return Ok(()) };
        let event = call.lua.table();
        describe(event);
        listeners.notify(event)
    })
}

/// Delivers what the world has queued. What the handlers raise waits for the next tick.
pub(crate) fn deliver_events(call: Call) -> Result<()> {
    let events = call.world().take_events()?;
    deliver(call, events)
}

/// Delivers the last events of what has been removed, then frees it.
pub(crate) fn sweep_removed(call: Call) -> Result<()> {
    for _ in 0..MOST_REMOVAL_ROUNDS {
        if !call.world().announce_removals() {
            let removed = call.world().announced_removals().to_vec();
            for object in removed {
                if let Object::Drawing(id) = object {
                    call.scope(|call| crate::api::cancel_typewriters(call, id))?;
                }
                call.forget(object);
            }
            call.world().sweep();
            return Ok(());
        }
        let events = call.world().take_events_of_removed();
        deliver(call, events)?;
    }
    Err(format!("'removed' handlers kept removing more: past the limit of {MOST_REMOVAL_ROUNDS} rounds in a tick")
        .into())
}

fn deliver(call: Call, events: Vec<Event>) -> Result<()> {
    call.game.undelivered.borrow_mut().extend(events);
    let next = || call.game.undelivered.borrow_mut().pop_front();
    while let Some(event) = next() {
        call.scope(|call| match event.what {
            Happening::MoveStopped(ended, reason) => finish_move(call, ended.id, reason, || deliver_one(call, event)),
            Happening::Typed { run: Some(run) } => {
                crate::api::finish_typewriter(call, event.target, run, || deliver_one(call, event))
            }
            _ => deliver_one(call, event),
        })?;
    }
    Ok(())
}

fn deliver_one(call: Call, Event { target, what }: Event) -> Result<()> {
    if call.world().removal_state(target).is_none() {
        return Ok(());
    }
    if let Happening::Met(meeting) = what {
        return crate::api::deliver_meeting(call, &Event { target, what }, meeting);
    }
    let target = call.push(target);
    let is_for_the_game = matches!(what, Happening::SpriteCreated | Happening::SceneOpened);
    let hearer = if is_for_the_game { call.lua.push(()) } else { target };
    let Some(listeners) = listeners_of(hearer, what.topic().name()) else { return Ok(()) };
    let event = call.lua.table_with_capacity(0, 4);
    event.set("target", target);
    describe(call, what, target, event);
    listeners.notify(event)
}

fn describe(call: Call, what: Happening, target: Value, event: Value) {
    let name_animation = |animation: gondwana_runtime::AnimationId| {
        event.set("animation", call.world().library[animation].name.as_str())
    };
    match what {
        Happening::SpriteCreated => event.set("sprite", target),
        Happening::SceneOpened => event.set("scene", target),
        Happening::Removed | Happening::Met(_) | Happening::Jumped | Happening::ResizeComplete => {}
        Happening::FadeComplete | Happening::RevealComplete => {}
        Happening::MoveStarted(summary) => describe_move(call, summary, None, event),
        Happening::MoveStopped(summary, reason) => describe_move(call, summary, Some(reason), event),
        Happening::Waypoint { index, cell } => {
            event.set("index", index + 1);
            event.set("column", call.push(Whole(cell.x)));
            event.set("row", call.push(Whole(cell.y)));
        }
        Happening::Revealed { bytes, count } => crate::api::describe_revealed(call, target, bytes, count, event),
        Happening::Typed { .. } => {}
        Happening::Landed { speed } => event.set("speed", speed),
        Happening::Moved { from, to } => {
            for (name, value) in [("x", to.x), ("y", to.y), ("old_x", from.x), ("old_y", from.y)] {
                event.set(name, call.push(Whole(value)));
            }
        }
        Happening::AnimationStarted(animation) | Happening::AnimationStopped(animation) => name_animation(animation),
        Happening::AnimationCycled { animation, index } => {
            name_animation(animation);
            event.set("index", index);
        }
    }
}
