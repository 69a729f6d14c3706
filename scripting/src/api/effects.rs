//! Display effects on views and layers, and their handles.

use crate::bind::easing::{Ease, call_easing};
use crate::bind::{
    Api, Builder, Call, Class, Extent, FromLua, Life, OUTCOME, Options, Slot, event_of, listeners_of, on_complete,
};
use crate::vm::{Lua, Result, Value};
use gondwana_formats::Named;
use gondwana_runtime::{Easing, EffectCurve, EffectId, EffectKind, Surface, Travel};

const DEFAULT_SECONDS: f64 = 0.5;
const DEFAULT_SHAKE_PIXELS: f64 = 8.0;

/// An easing function is read this many times as its effect starts, so that the world need not call back.
const EASING_STEPS: u32 = 240;

/// The handles of the effects whose end has not been delivered, by id.
fn open_effects(lua: Lua<'_>) -> Value<'_> {
    lua.registry().get("effects")
}

fn id_of(handle: Value) -> Result<EffectId> {
    Class::Effect.id_of(handle).map(EffectId)
}

fn progress(call: Call, handle: Value) -> Option<f64> {
    call.world().effect_progress(id_of(handle).ok()?)
}

fn cancel(call: Call, handle: Value) -> Result<()> {
    id_of(handle).map(|id| call.world().cancel_effect(id))
}

pub(super) fn declare(api: &mut Api, lua: Lua) {
    lua.registry().set("effects", lua.table());
    let life = Life { is_valid: |call, handle| progress(call, handle).is_some(), remove: cancel };
    api.declare(lua, Class::Effect, life, 1, |class| {
        class.events(&["complete", "cancelled"]);
        class.raw_property(
            "progress",
            |call, handle| {
                let at_end = f64::from(handle.user_value(OUTCOME).truthy());
                Ok(call.push(progress(call, handle).unwrap_or(at_end)))
            },
            None,
        );
        class.raw_method("cancel", Class::Effect, |call, handle| cancel(call, handle).map(|()| 0));
        class.raw_method("on_complete", Class::Effect, on_complete);
    });
}

/// Also takes the names by which a drawing's reveal goes.
struct Way(Travel);

impl FromLua<'_> for Way {
    fn from_lua(value: Value) -> Result<Self> {
        Ok(Self(match <&str>::from_lua(value)? {
            "left_to_right" => Travel::Right,
            "right_to_left" => Travel::Left,
            "top_to_bottom" => Travel::Down,
            "bottom_to_top" => Travel::Up,
            name => Travel::from_name(name)?,
        }))
    }
}

/// The effects that views and layers share.
pub(super) fn add_members(surface: &mut Builder<Surface>) {
    for (name, kind) in [("fade_in", EffectKind::FadeIn as fn(_) -> _), ("fade_out", EffectKind::FadeOut)] {
        surface.method(name, move |call, surface| {
            let names: &[&str] = match surface {
                Surface::View(_) => &["duration", "easing", "color"],
                Surface::Layer(_) => &["duration", "easing"],
            };
            let options = call.options(1, names)?;
            start(call, surface, kind(options.get("color")?), &options, Easing::Linear)
        });
    }
    for (name, kind, easing) in [
        ("slide_in", EffectKind::SlideIn as fn(_) -> _, Easing::OutCubic),
        ("slide_out", EffectKind::SlideOut, Easing::InCubic),
        ("wipe_in", EffectKind::WipeIn, Easing::Linear),
        ("wipe_out", EffectKind::WipeOut, Easing::Linear),
    ] {
        surface.method(name, move |call, surface| {
            let options = call.options(1, &["duration", "easing", "direction"])?;
            start(call, surface, kind(options.or("direction", Way(Travel::Right))?.0), &options, easing)
        });
    }
}

pub(super) fn add_shake(view: &mut Builder<Surface>) {
    view.method("shake", |call, surface| {
        if matches!(surface, Surface::Layer(_)) {
            return Err("only a view can shake".into());
        }
        let options = call.options(1, &["duration", "intensity", "decay", "seed"])?;
        let Extent(intensity) = options.or("intensity", Extent(DEFAULT_SHAKE_PIXELS))?;
        let seed = options.get::<Option<f64>>("seed")?.map(f64::to_bits);
        let kind = EffectKind::Shake { intensity, decay: options.or("decay", true)?, seed };
        start(call, surface, kind, &options, Easing::Linear)
    });
}

fn start(call: Call, surface: Surface, kind: EffectKind, options: &Options, easing: Easing) -> Result<usize> {
    let duration = options.or("duration", DEFAULT_SECONDS)?;
    let curve = match options.or("easing", Ease::Named(easing))? {
        Ease::Named(easing) => EffectCurve::Named(easing),
        Ease::Function(function, _) => {
            let function = call.push(&function);
            let at = |step| call_easing(function, f64::from(step) / f64::from(EASING_STEPS), None);
            EffectCurve::Sampled((0..=EASING_STEPS).map(at).collect::<Result<_>>()?)
        }
    };
    let id = call.world().start_effect(surface, kind, duration, curve);
    let handle = call.new_handle(Class::Effect, id.0);
    handle.set_user_value(OUTCOME, (call.world().ended_effects().back() == Some(&(id, true))).then_some(true));
    open_effects(call.lua).set(id.0 as i64, handle);
    call.returns(handle)
}

/// Tells the effects that have ended. What their handlers end waits for the next tick.
pub(crate) fn deliver_ends(call: Call) -> Result<()> {
    let ended = Vec::from(call.world().ended_effects().clone());
    // Every outcome first, since a handler may wait on another of them.
    for &(id, completed) in &ended {
        call.scope(|call| open_effects(call.lua).get(id.0 as i64).set_user_value(OUTCOME, completed));
    }
    for (id, completed) in ended {
        call.world().ended_effects().pop_front();
        call.scope(|call| {
            let handle = open_effects(call.lua).get(id.0 as i64);
            open_effects(call.lua).set(id.0 as i64, ());
            let listeners = listeners_of(handle, if completed { "complete" } else { "cancelled" });
            handle.set_user_value(Slot::LISTENERS, ());
            listeners.map_or(Ok(()), |listeners| listeners.notify(event_of(handle)))
        })?;
    }
    Ok(())
}
