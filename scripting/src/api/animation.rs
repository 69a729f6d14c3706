//! Animation cycles, and their playback on sprites, tiles and images.

use crate::bind::{Api, Builder, Call, Class, FromLua, Life, List, Namespace, Seconds, Slot, expected};
use crate::vm::{Kind, Lua, Result, Value};
use gondwana_formats::CycleType;
use gondwana_runtime::internal::Animated;
use gondwana_runtime::{Animation, AnimationId, DrawingId, FrameId, Piece};

const DEFAULT_FRAME_TIME: f64 = 0.1;

pub(super) fn declare(api: &mut Api, lua: Lua) {
    api.declare(lua, Class::Animation, Life::PERMANENT, 0, |class| {
        class.with::<AnimationId>(|animation| {
            animation.getter("duration", |call, id| call.world().library[id].duration());
            animation.getter("mode", |call, id| call.world().library[id].mode);
            animation.method("frames", |call, id| {
                call.returns(List(call.world().library[id].frames.iter().map(|&(frame, _)| frame)))
            });
        });
    });
}

pub(super) fn add_to(gw: &mut Builder<Namespace>) {
    gw.function("new_animation", new_animation);
    gw.function("animation", |call| call.returns(named_handle(call, call.arg::<Chosen>(1)?.0)));
}

fn named_handle(call: Call<'_>, id: AnimationId) -> Value<'_> {
    let handle = call.push(id);
    handle.set_user_value(Slot::NAME, call.world().library[id].name.as_str());
    handle
}

fn new_animation(call: Call) -> Result<usize> {
    let options =
        call.options(1, &["name", "frames", "frame_time", "frame_times", "mode", "next", "hide_on_end", "data"])?;
    let Seconds(frame_time) = options.or("frame_time", Seconds(DEFAULT_FRAME_TIME))?;
    let mut frames: Vec<_> =
        options.get::<Vec<FrameId>>("frames")?.into_iter().map(|frame| (frame, frame_time)).collect();
    let own_times = set_own_times(&mut frames, options.get("frame_times")?);
    own_times.map_err(|error| format!("option 'frame_times': {}", error.message()))?;
    let animation = Animation {
        name: options.get("name")?,
        frames,
        mode: options.or("mode", CycleType::Simple)?,
        next: options.get("next")?,
        hide_on_end: options.or("hide_on_end", false)?,
    };
    let data = options.data()?;
    let id = call.world().library.define_animation(animation)?;
    let handle = named_handle(call, id);
    handle.set_user_value(Slot::DATA, data);
    call.returns(handle)
}

fn set_own_times(frames: &mut [(FrameId, f64)], times: Value) -> Result<()> {
    if !times.is_nil() && !times.is_table() {
        return Err(expected("a table of seconds by position in 'frames'", times));
    }
    let count = frames.len();
    times.for_each(|key, time| {
        let place = key.as_integer().and_then(|place| frames.get_mut(usize::try_from(place).ok()?.checked_sub(1)?));
        let frame = place.ok_or_else(|| expected(&format!("keys from 1 to {count}"), key))?;
        frame.1 =
            Some(f64::from_lua(time)?).filter(|&time| time > 0.0).ok_or_else(|| expected("a time above 0", time))?;
        Ok(())
    })
}

/// An animation, by its name or its handle.
#[derive(Clone, Copy)]
pub(super) struct Chosen(pub AnimationId);

impl FromLua<'_> for Chosen {
    fn from_lua(value: Value) -> Result<Self> {
        match value.kind() {
            Kind::Handle => {
                let id = AnimationId::from_lua(value)?;
                Call::new(value.lua()).world().library.load_animations_after(id)?;
                Ok(Self(id))
            }
            _ => Ok(Self(Call::new(value.lua()).world().library.animation(FromLua::from_lua(value)?)?)),
        }
    }
}

impl FromLua<'_> for Animated {
    #[inline]
    fn from_lua(value: Value) -> Result<Self> {
        match Class::of(value) {
            Some(Class::Image) => DrawingId::from_lua(value).map(Self::Image),
            _ => Piece::from_lua(value).map(Self::Piece),
        }
    }
}

/// Starts a cycle, unless it is playing already and `restart` is not asked for. Says whether it did.
fn start(call: Call, subject: Animated, Chosen(animation): Chosen, restart: bool) -> bool {
    let mut world = call.world();
    let starts = restart || !world.animator(subject).is_some_and(|it| it.playing && it.animation == animation);
    if starts {
        world.select_animation(subject, animation);
        world.resume_animation(subject);
    }
    starts
}

fn play(call: Call, subject: Animated, chosen: Chosen, restart: bool) {
    start(call, subject, chosen, restart);
}

fn play_in_step(call: Call, subject: Animated, chosen: Chosen, restart: bool) {
    if start(call, subject, chosen, restart) {
        call.world().synchronize_animation(subject);
    }
}

pub(super) fn add_playback(class: &mut Builder<Animated>) {
    class.events(&["animation_started", "animation_cycled", "animation_stopped"]);
    class.method("play", |call, subject| {
        let (chosen, options) = (call.arg(1)?, call.options(2, &["restart", "sync"])?);
        let (restart, sync) = (options.or("restart", false)?, options.or("sync", false)?);
        let current = call.world().animator(subject).map(|animator| (animator.animation, animator.playing));
        match (chosen, current) {
            (Some(chosen), _) if sync => play_in_step(call, subject, chosen, restart),
            (None, Some((animation, _))) if sync => play_in_step(call, subject, Chosen(animation), true),
            (Some(chosen), _) => play(call, subject, chosen, restart),
            (None, Some((animation, _))) if restart => play(call, subject, Chosen(animation), true),
            (None, Some((_, playing))) => {
                let mut world = call.world();
                world.edit_animated_figure(subject, |figure, _| figure.animation_paused = false);
                if !playing {
                    world.resume_animation(subject);
                }
            }
            (None, None) => {}
        }
        Ok(0)
    });
    class.method("stop_animation", |call, subject| {
        call.world().stop_animation(subject);
        Ok(0)
    });
    let current_name = |call: Call, subject| {
        let world = call.world();
        world.animator(subject).map(|animator| world.library[animator.animation].name.clone())
    };
    class.property("animation", current_name, |call, subject, chosen: Option<Chosen>| {
        match chosen {
            Some(chosen) => play(call, subject, chosen, false),
            None => call.world().clear_animation(subject),
        }
        Ok(())
    });
    class.getter("animating", |call, subject| call.world().animator(subject).is_some_and(|animator| animator.playing));
    class.property(
        "animation_paused",
        |call, subject| call.world().animated_figure(subject).animation_paused,
        |call, subject, is_paused| {
            call.world().edit_animated_figure(subject, |figure, _| figure.animation_paused = is_paused);
            Ok(())
        },
    );
    class.property(
        "animation_frame",
        |call, subject| call.world().animator(subject).map(|animator| animator.index),
        seek,
    );
}

fn seek(call: Call, subject: Animated, index: i32) -> Result<()> {
    let mut world = call.world();
    let animation = &world.library[world.animator(subject).ok_or("there is no animation")?.animation];
    if !(0..animation.frames.len()).contains(&(index as usize)) {
        return Err(format!("'{}' has frames 0 to {}, got {index}", animation.name, animation.frames.len() - 1).into());
    }
    world.seek_animation(subject, index as u32);
    Ok(())
}
