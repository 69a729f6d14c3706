//! The particles' part of a tick, with the script functions that emitters call.

use super::{Amount, Of, Signed};
use crate::bind::easing::bad_result;
use crate::bind::{Builder, Call, FromLua, Function, Options, Slot};
use crate::vm::{Result, Value};
use glam::{DVec2, dvec2};
use gondwana_runtime::{DrawingId, Emitter, Particle};

const ON_UPDATE: u8 = Slot::OWN;
const ON_SPAWN: u8 = Slot::OWN + 1;
/// The line that gave `on_spawn`, since none is running when what it wrote is read.
const PLACE: u8 = Slot::OWN + 2;
pub(super) const USER_VALUES: u8 = 3;

const FIELDS: [&str; 20] = [
    "x",
    "y",
    "vx",
    "vy",
    "gravity_x",
    "gravity_y",
    "age",
    "life",
    "size",
    "end_size",
    "rotation",
    "spin",
    "max_speed",
    "damping",
    "color",
    "end_color",
    "tint",
    "fade",
    "blend",
    "frame",
];

pub(super) fn add_members(class: &mut Builder<Of<Emitter>>) {
    fn get<'a, const SLOT: u8>(_: Call<'a>, emitter: Value<'a>) -> Result<Value<'a>> {
        Of::<Emitter>::from_lua(emitter).map(|_| emitter.user_value(SLOT))
    }
    fn set<const SLOT: u8>(call: Call, emitter: Value, hook: Value) -> Result<()> {
        Of::<Emitter>::from_lua(emitter)?;
        Option::<Function>::from_lua(hook)?;
        emitter.set_user_value(SLOT, hook);
        if SLOT == ON_SPAWN {
            emitter.set_user_value(PLACE, call.push(call.lua.place()));
        }
        Ok(())
    }
    class.raw_property("on_update", get::<ON_UPDATE>, Some(set::<ON_UPDATE>));
    class.raw_property("on_spawn", get::<ON_SPAWN>, Some(set::<ON_SPAWN>));
}

/// A particle as a table.
pub(super) fn describe<'a>(call: Call<'a>, particle: &Particle) -> Value<'a> {
    let table = call.lua.table_with_capacity(0, FIELDS.len());
    let Particle { position, velocity, gravity, .. } = *particle;
    for (name, number) in [
        ("x", position.x),
        ("y", position.y),
        ("vx", velocity.x),
        ("vy", velocity.y),
        ("gravity_x", gravity.x.into()),
        ("gravity_y", gravity.y.into()),
        ("age", particle.age),
        ("life", particle.life),
        ("size", particle.size.into()),
        ("rotation", particle.angle()),
        ("spin", particle.spin.into()),
        ("damping", particle.damping.into()),
    ] {
        table.set(name, number);
    }
    call.scope(|call| {
        table.set("end_size", call.push(particle.end_size));
        table.set("max_speed", call.push(Some(particle.max_speed).filter(|&speed| speed > 0.0)));
        table.set("color", call.push(particle.color));
        table.set("end_color", call.push(particle.end_color));
        table.set("tint", call.push(particle.tint));
        table.set("fade", particle.fade);
        table.set("blend", call.push(particle.blend));
        table.set("frame", call.push(particle.frame));
    });
    table
}

fn read(table: Value) -> Result<Particle> {
    let fields = Options::read(table, &FIELDS)?;
    let signed = |name| fields.get(name).map(|Signed(number)| number);
    let amount = |name| fields.get(name).map(|Amount(number)| number);
    let (age, spin) = (amount("age")?, signed("spin")?);
    Ok(Particle {
        position: dvec2(fields.get("x")?, fields.get("y")?),
        velocity: dvec2(signed("vx")?, signed("vy")?),
        gravity: dvec2(signed("gravity_x")?, signed("gravity_y")?).as_vec2(),
        age,
        life: amount("life")?,
        size: amount("size")? as f32,
        end_size: fields.get::<Option<Amount>>("end_size")?.map(|size| size.0 as f32),
        rotation: (signed("rotation")? - spin * age) as f32,
        spin: spin as f32,
        max_speed: fields.or("max_speed", Signed(0.0))?.0.max(0.0) as f32,
        damping: amount("damping")? as f32,
        color: fields.get("color")?,
        end_color: fields.get("end_color")?,
        tint: fields.get("tint")?,
        fade: fields.get("fade")?,
        blend: fields.get("blend")?,
        frame: fields.get("frame")?,
    })
}

/// Adds up to `count` particles from an emitter that has not been swept, and gives their number. If its hook fails,
/// none is added.
pub(super) fn spawn(call: Call, id: DrawingId, emitter: DrawingId, count: usize, at: Option<DVec2>) -> Result<usize> {
    let mut born = call.world().sample_particles(id, emitter, count, at);
    call.scope(|call| {
        let emitter = call.push(emitter);
        let (hook, place) = (emitter.user_value(ON_SPAWN), emitter.user_value(PLACE));
        born.iter_mut().take_while(|_| !hook.is_nil()).try_for_each(|particle| {
            call.scope(|call| {
                let table = describe(call, particle);
                call.push(hook).call(table)?;
                *particle = read(table).map_err(|error| bad_result("on_spawn", place.as_str(), error.message()))?;
                Result::Ok(())
            })
        })
    })?;
    Ok(call.world().admit_particles(id, &born))
}

/// For each pool: runs its emitters' hooks, emits, then moves every particle.
pub(crate) fn step_particles(call: Call) -> Result<()> {
    let running = call.world().running_particles();
    for (id, dt) in running {
        let emitters = Vec::from_iter(call.world().owned_by(id));
        for &emitter in &emitters {
            call.scope(|call| {
                let is_valid = call.world().is_valid(emitter.into());
                let Some(emitter) = is_valid.then(|| call.push(emitter)) else { return Ok(()) };
                let hook = emitter.user_value(ON_UPDATE);
                if hook.is_nil() { Ok(()) } else { hook.call((emitter, dt)).map(drop) }
            })?;
        }
        for emitter in emitters {
            let due = call.world().due_particles(emitter, dt);
            if due > 0 {
                spawn(call, id, emitter, due, None)?;
            }
        }
        call.world().advance_particles(id, dt);
    }
    Ok(())
}
