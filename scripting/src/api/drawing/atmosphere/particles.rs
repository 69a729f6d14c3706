//! A pool of particles.

use super::{Amount, Of, Signed, add_bounds, add_list, declare_drawing, hooks, vector};
use crate::bind::{Api, Builder, Call, Class, FromLua, expected};
use crate::vm::{Lua, Result, Value};
use gondwana_formats::limits;
use gondwana_runtime::{Emitter, Particles, Surface};

/// A number of particles.
struct Count(usize);

impl FromLua<'_> for Count {
    fn from_lua(value: Value) -> Result<Self> {
        let count = usize::try_from(i32::from_lua(value)?).ok().filter(|&count| count <= limits::PARTICLES);
        count.map(Self).ok_or_else(|| expected(&format!("a count from 0 to the limit of {}", limits::PARTICLES), value))
    }
}

struct Seed(i64);

impl FromLua<'_> for Seed {
    fn from_lua(value: Value) -> Result<Self> {
        value.as_integer().map(Self).ok_or_else(|| expected("a whole number", value))
    }
}

pub(super) fn declare(api: &mut Api, lua: Lua) {
    declare_drawing(api, lua, Class::Particles, add_members);
}

pub(super) fn make(call: Call, surface: Surface) -> Result<usize> {
    let options = call.arg::<Value>(1)?;
    let id = super::make(call, options, Class::Particles, |world| world.add_particles(surface))?;
    // Only now, so that a refused option does not use up a seed.
    if options.get("seed").is_nil() {
        call.world().seed_particles(id);
    }
    call.returns(id)
}

fn add_members(class: &mut Builder<Of<Particles>>) {
    class.with(add_bounds);
    class.property(
        "capacity",
        |call, it| it.get(&mut call.world()).capacity(),
        |call, it, Count(capacity)| {
            it.get(&mut call.world()).set_capacity(capacity);
            Ok(())
        },
    );
    class.property(
        "seed",
        |call, it| it.get(&mut call.world()).seed(),
        |call, it, Seed(seed)| {
            it.get(&mut call.world()).set_seed(seed);
            Ok(())
        },
    );
    class.numbers(
        "gravity",
        |call, it| it.get(&mut call.world()).gravity,
        |call, it, gravity: [Signed; 2]| {
            it.get(&mut call.world()).gravity = vector(gravity);
            Ok(())
        },
    );
    class.numbers(
        "cull_margin",
        |call, it| it.get(&mut call.world()).cull_margin,
        |call, it, margin: [Amount; 2]| {
            it.get(&mut call.world()).cull_margin = vector(margin);
            Ok(())
        },
    );
    class.checked_field("emit_scale", |world, it| &mut it.get(world).emit_scale, |Amount(scale)| scale);
    class.field("tint", |world, it| &mut it.get(world).tint);
    class.field("frame", |world, it| &mut it.get(world).frame);
    class.getter("count", |call, it| it.get(&mut call.world()).live().len());
    class.method("particle", |call, it| {
        let index = usize::try_from(call.arg::<i32>(1)?).ok().and_then(|index| index.checked_sub(1));
        let particle = index.and_then(|index| it.get(&mut call.world()).live().get(index).copied());
        call.returns(particle.map(|particle| hooks::describe(call, &particle)))
    });
    class.method("clear", |call, it| {
        it.get(&mut call.world()).clear();
        Ok(0)
    });
    class.method("add_emitter", |call, it| {
        call.returns(super::make(call, call.arg(1)?, Class::Emitter, |world| world.add_emitter(it.id))?)
    });
    add_list(class, "emitters", Class::Emitter);
    class.method("burst", burst);
}

fn burst(call: Call, particles: Of<Particles>) -> Result<usize> {
    let (given, Count(count)): (Value, _) = call.args()?;
    let at = call.options(3, &["position"])?.get("position")?;
    if !given.is_table() {
        return call.returns(hooks::spawn(call, particles.id, call.arg::<Of<Emitter>>(1)?.id, count, at)?);
    }
    let emitter = super::make(call, given, Class::Emitter, |world| world.add_emitter(particles.id))?;
    call.world().remove(emitter.into());
    call.returns(hooks::spawn(call, particles.id, emitter, count, at)?)
}
