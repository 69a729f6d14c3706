//! What any drawing has: fades, reveals and a clip, and the handles of the transitions that animate the first two.

use crate::api::share;
use crate::bind::{Api, Builder, Call, Class, FromLua, Life, OUTCOME, Seconds, event_of, listeners_of, on_complete};
use crate::vm::{Lua, Result, Value};
use gondwana_formats::{Named, unknown_name};
use gondwana_runtime::{Area, DrawingId, Easing, Id, RevealDirection, Transition};

/// Which [`Transition`] a handle stands for.
const IS_FADE: u8 = OUTCOME + 1;

const DEFAULT_SECONDS: f64 = 0.3;

/// The handles of the transitions that are running, by [`key`].
fn running(lua: Lua<'_>) -> Value<'_> {
    lua.registry().get("transitions")
}

fn key(id: DrawingId, transition: Transition) -> i64 {
    i64::from(id.slot()) * 2 + transition as i64
}

/// What a handle stands for, while it runs.
fn subject(call: Call, handle: Value) -> Option<(DrawingId, Transition)> {
    let id: DrawingId = Id::from_bits(Class::Transition.id_of(handle).ok()?);
    let transition = if handle.user_value(IS_FADE).truthy() { Transition::Fade } else { Transition::Reveal };
    (handle.user_value(OUTCOME).is_nil() && call.world().is_valid(id.into())).then_some((id, transition))
}

fn cancel_handle(call: Call, handle: Value) -> Result<()> {
    subject(call, handle).into_iter().for_each(|(id, transition)| cancel(call, id, transition));
    Ok(())
}

pub(super) fn declare(api: &mut Api, lua: Lua) {
    lua.registry().set("transitions", lua.table());
    let life = Life { is_valid: |call, handle| subject(call, handle).is_some(), remove: cancel_handle };
    api.declare(lua, Class::Transition, life, 2, |class| {
        class.events(&["complete"]);
        class.raw_method("cancel", Class::Transition, |call, handle| cancel_handle(call, handle).map(|()| 0));
        class.raw_method("on_complete", Class::Transition, on_complete);
    });
}

/// Gives the handle of a transition that has ended, with its outcome set.
fn close(call: Call<'_>, id: DrawingId, transition: Transition, is_complete: bool) -> Value<'_> {
    let handles = running(call.lua);
    let handle = handles.get(key(id, transition));
    handles.set(key(id, transition), ());
    if !handle.is_nil() {
        handle.set_user_value(OUTCOME, is_complete);
    }
    handle
}

fn cancel(call: Call, id: DrawingId, transition: Transition) {
    if call.world().drawings[id].is_in_transition(transition) {
        call.world().drawings[id].cancel_transition(transition);
        call.scope(|call| {
            close(call, id, transition, false);
        });
    }
}

/// Closes all the handles before it tells any listener, who may start or cancel others.
pub(super) fn finish(call: Call, completed: &[(DrawingId, Transition)]) -> Result<()> {
    call.scope(|call| {
        let handles = call.lua.table();
        for (index, &(id, transition)) in completed.iter().enumerate() {
            call.scope(|call| handles.set(index + 1, close(call, id, transition, true)));
        }
        (1..=completed.len()).try_for_each(|index| {
            call.scope(|call| {
                let handle = call.push(handles).get(index);
                listeners_of(handle, "complete").map_or(Ok(()), |listeners| listeners.notify(event_of(handle)))
            })
        })
    })
}

/// The options `duration` and `easing`, as argument `n`.
fn pace(call: Call, n: usize) -> Result<(f64, Easing)> {
    let options = call.options(n, &["duration", "easing"])?;
    Ok((options.or("duration", Seconds(DEFAULT_SECONDS))?.0, options.or("easing", Easing::Linear)?))
}

fn start(call: Call, id: DrawingId, transition: Transition, to: f64, pace: (f64, Easing)) -> Result<usize> {
    cancel(call, id, transition);
    call.world().drawings[id].start_transition(transition, share(to), pace.0, pace.1);
    let handle = call.new_handle(Class::Transition, id.to_bits());
    handle.set_user_value(IS_FADE, transition == Transition::Fade);
    running(call.lua).set(key(id, transition), handle);
    call.returns(handle)
}

pub(super) fn add_members(drawing: &mut Builder<DrawingId>) {
    drawing.events(&["fade_complete", "reveal_complete"]);
    add_fading(drawing);
    add_revealing(drawing);
    let set_clip = |call: Call, id: DrawingId, clip: Option<Area>| {
        call.world().drawings[id].effects_mut().clip = clip;
        Ok(())
    };
    drawing
        .method("clip", |call, id| call.world().drawings[id].effects().clip.map_or(Ok(0), |clip| call.returns(clip)));
    drawing.method("set_clip", move |call, id| {
        set_clip(call, id, (call.arg_count() > 0).then(|| call.area(1)).transpose()?).map(|()| 0)
    });
    drawing.option("clip", set_clip);
}

fn add_fading(drawing: &mut Builder<DrawingId>) {
    drawing.property(
        "opacity",
        |call, id| call.world().drawings[id].opacity,
        |call, id, opacity| {
            cancel(call, id, Transition::Fade);
            call.world().drawings[id].set_opacity(share(opacity));
            Ok(())
        },
    );
    drawing.property(
        "hide_when_transparent",
        |call, id| call.world().drawings[id].effects().hide_when_transparent,
        |call, id, hides| {
            let drawing = &mut call.world().drawings[id];
            drawing.effects_mut().hide_when_transparent = hides;
            drawing.visible &= !hides || drawing.opacity > 0.0;
            Ok(())
        },
    );
    drawing.getter("fading", |call, id| call.world().drawings[id].is_in_transition(Transition::Fade));
    drawing.method("fade_to", |call, id| start(call, id, Transition::Fade, call.arg(1)?, pace(call, 2)?));
    drawing.method("fade_out", |call, id| start(call, id, Transition::Fade, 0.0, pace(call, 1)?));
    drawing.method("fade_in", |call, id| {
        let pace = pace(call, 1)?;
        {
            let drawing = &mut call.world().drawings[id];
            if !drawing.visible || (drawing.opacity == 1.0 && !drawing.is_in_transition(Transition::Fade)) {
                drawing.opacity = 0.0;
            }
        }
        start(call, id, Transition::Fade, 1.0, pace)
    });
    drawing.method("cancel_fade", |call, id| {
        cancel(call, id, Transition::Fade);
        Ok(0)
    });
}

/// A reveal's direction, which also goes by the names that a wipe's has.
struct Growth(RevealDirection);

impl FromLua<'_> for Growth {
    fn from_lua(value: Value) -> Result<Self> {
        use RevealDirection::{BottomToTop, LeftToRight, RightToLeft, TopToBottom};
        let short = [("left", RightToLeft), ("right", LeftToRight), ("up", BottomToTop), ("down", TopToBottom)];
        let known = RevealDirection::ALL.iter().map(|&direction| (direction.name(), direction)).chain(short);
        let name = <&str>::from_lua(value)?;
        let found = known.clone().find(|&(known, _)| known == name).map(|(_, direction)| Self(direction));
        found.ok_or_else(|| unknown_name(RevealDirection::WHAT, name, known.map(|(known, _)| known)).into())
    }
}

fn add_revealing(drawing: &mut Builder<DrawingId>) {
    drawing.property(
        "reveal",
        |call, id| call.world().drawings[id].effects().reveal,
        |call, id, reveal| {
            cancel(call, id, Transition::Reveal);
            call.world().drawings[id].effects_mut().reveal = share(reveal);
            Ok(())
        },
    );
    drawing.property(
        "reveal_direction",
        |call, id| call.world().drawings[id].effects().reveal_direction,
        |call, id, Growth(direction)| {
            call.world().drawings[id].effects_mut().reveal_direction = direction;
            Ok(())
        },
    );
    drawing.method("reveal_to", |call, id| start(call, id, Transition::Reveal, call.arg(1)?, pace(call, 2)?));
    drawing.method("cancel_reveal", |call, id| {
        cancel(call, id, Transition::Reveal);
        Ok(0)
    });
}
