//! Movement, for sprites and drawings alike.

mod follow;
mod moves;
mod platformer;

pub(super) use follow::{Target, follow};
pub(crate) use moves::{describe_move, finish_move};
pub(super) use platformer::add_to;

use crate::bind::{Api, Builder, Call, Class, FromLua, expected};
use crate::vm::{Lua, Result, Value};
use glam::DVec2;
use gondwana_formats::Named;
use gondwana_runtime::{Mover, Object, SpriteId, World};

impl FromLua<'_> for Mover {
    #[inline]
    fn from_lua(value: Value) -> Result<Self> {
        let object = Class::of(value).map(|_| Object::from_lua(value)).transpose()?;
        object.and_then(Self::of).ok_or_else(|| expected("a sprite or a drawing", value))
    }
}

/// A number above 0.
#[derive(Clone, Copy, Default)]
pub(super) struct Positive(pub f64);

impl FromLua<'_> for Positive {
    fn from_lua(value: Value) -> Result<Self> {
        let number = Some(f64::from_lua(value)?).filter(|&number| number > 0.0);
        number.map(Self).ok_or_else(|| expected("a number above 0", value))
    }
}

pub(super) fn declare(api: &mut Api, lua: Lua) {
    moves::declare(api, lua);
    platformer::declare(api, lua);
    crate::schedule::suppliers::install(lua);
}

#[inline]
fn velocity(call: Call, mover: Mover) -> DVec2 {
    call.world().velocity(mover)
}

#[inline]
fn set_velocity(call: Call, mover: Mover, velocity: DVec2) -> Result<()> {
    call.world().set_velocity(mover, velocity);
    Ok(())
}

/// The members that sprites and drawings share.
pub(super) fn add_members(class: &mut Builder<Mover>) {
    class.events(&["move_started", "move_stopped"]);
    class.numbers("velocity", velocity, |call, mover, rate| set_velocity(call, mover, DVec2::from_array(rate)));
    for (axis, name) in ["vx", "vy"].into_iter().enumerate() {
        class.property(
            name,
            move |call, mover| crate::bind::Whole(velocity(call, mover)[axis]),
            move |call, mover, rate| {
                let mut velocity = velocity(call, mover);
                velocity[axis] = rate;
                set_velocity(call, mover, velocity)
            },
        );
    }
    class.numbers(
        "acceleration",
        |call, mover| call.world().acceleration(mover),
        |call, mover, rate| {
            call.world().set_acceleration(mover, DVec2::from_array(rate));
            Ok(())
        },
    );
    class.property(
        "max_speed",
        |call, mover| call.world().integrator(mover).max_speed,
        |call, mover, speed: Option<f64>| {
            call.world().integrator_mut(mover).max_speed = speed.filter(|&speed| speed > 0.0);
            Ok(())
        },
    );
    class.property(
        "damping",
        |call, mover| call.world().integrator(mover).damping,
        |call, mover, damping: f64| {
            call.world().integrator_mut(mover).damping = damping.max(0.0);
            Ok(())
        },
    );
    class.getter("motion", |call, mover| call.world().motion_mode(mover).name());
    type Ending = fn(&mut World, Mover);
    let endings: [(_, Ending); 3] =
        [("unfollow", World::unfollow), ("cancel_move", World::cancel_move), ("stop", World::stop_mover)];
    for (name, end) in endings {
        class.method(name, move |call, mover| {
            end(&mut call.world(), mover);
            Ok(0)
        });
    }
    class.method("follow", follow::follow);
    moves::add_members(class);
}

/// Those, and the members that need a grid.
pub(super) fn add_sprite_members(sprite: &mut Builder<SpriteId>) {
    sprite.with(add_members);
    sprite.events(&["waypoint", "jumped", "landed"]);
    for (axis, name) in ["wrap_x", "wrap_y"].into_iter().enumerate() {
        sprite.property(
            name,
            move |call, id| call.world().integrator(Mover::Sprite(id)).wrap.test(axis),
            move |call, id, wraps| {
                call.world().integrator_mut(Mover::Sprite(id)).wrap.set(axis, wraps);
                Ok(())
            },
        );
    }
    sprite.method("follow_path", moves::follow_path);
}
