//! Emitters.

use super::{Amount, Of, Signed, Spot, declare_unseen, hooks, vector};
use crate::api::share;
use crate::bind::{Api, Builder, Call, Class, FromLua, ToLua, Whole, expected};
use crate::vm::{Kind, Lua, Result, Value};
use gondwana_formats::Named;
use gondwana_runtime::{Emitter, SpawnShape, World};

impl FromLua<'_> for SpawnShape {
    fn from_lua(value: Value) -> Result<Self> {
        Ok(Self::from_name(FromLua::from_lua(value)?)?)
    }
}

impl ToLua for SpawnShape {
    fn to_lua(self, lua: Lua<'_>) -> Value<'_> {
        lua.push(self.name())
    }
}

/// `{ min, max }`, or one number for both.
struct Range<T>([T; 2]);

impl<T: for<'c> FromLua<'c> + Copy + Default> FromLua<'_> for Range<T> {
    fn from_lua(value: Value) -> Result<Self> {
        match value.kind() {
            Kind::Number => Ok(Self([T::from_lua(value)?; 2])),
            Kind::Table => FromLua::from_lua(value).map(Self),
            _ => Err(expected("a number or a range, as in { min, max }", value)),
        }
    }
}

pub(super) fn declare(api: &mut Api, lua: Lua) {
    declare_unseen(api, lua, Class::Emitter, hooks::USER_VALUES, add_members);
}

/// Where a range is kept.
#[derive(Clone, Copy)]
enum Place {
    Always(fn(&mut Emitter) -> &mut [f64; 2]),
    Optional(fn(&mut Emitter) -> &mut Option<[f64; 2]>),
}

impl Builder<'_, '_, Of<Emitter>> {
    /// The methods `name` and `set_name`, and the option `name`.
    fn range<T: for<'c> FromLua<'c> + Copy + Default + Into<f64> + 'static>(
        &mut self,
        name: &'static str,
        place: Place,
    ) {
        let set = move |call: Call, it: Of<Emitter>, Range(range): Range<T>| {
            match place {
                Place::Always(place) => *place(it.get(&mut call.world())) = range.map(Into::into),
                Place::Optional(place) => *place(it.get(&mut call.world())) = Some(range.map(Into::into)),
            }
            Ok(())
        };
        self.method(name, move |call, it| {
            let range = match place {
                Place::Always(place) => Some(*place(it.get(&mut call.world()))),
                Place::Optional(place) => *place(it.get(&mut call.world())),
            };
            range.map_or(Ok(0), |[min, max]| call.returns((Whole(min), Whole(max))))
        });
        self.method(&format!("set_{name}"), move |call, it| {
            if let (Place::Optional(place), 0) = (place, call.arg_count()) {
                *place(it.get(&mut call.world())) = None;
                return Ok(0);
            }
            let (min, max): (T, Option<T>) = call.args()?;
            set(call, it, Range([min, max.unwrap_or(min)])).map(|()| 0)
        });
        self.option(name, set);
    }
}

fn add_members(class: &mut Builder<Of<Emitter>>) {
    let spot = Spot {
        position: World::emitter_position,
        release: |world, id| {
            world.atmosphere_mut(id).into_iter().for_each(|emitter: &mut Emitter| emitter.is_placed = true);
            Ok(())
        },
    };
    class.with(|class| spot.add_members(class));
    class.getter("particles", |call, it| it.get(&mut call.world()).particles());
    class.field("enabled", |world, it| &mut it.get(world).enabled);
    class.checked_field("rate", |world, it| &mut it.get(world).rate, |Amount(rate)| rate);
    class.range::<Amount>("life", Place::Always(|it| &mut it.life));
    add_placing(class);
    add_motion(class);
    add_looks(class);
    hooks::add_members(class);
}

fn add_placing(class: &mut Builder<Of<Emitter>>) {
    class.numbers(
        "jitter",
        |call, it| it.get(&mut call.world()).jitter,
        |call, it, jitter: [Amount; 2]| {
            it.get(&mut call.world()).jitter = vector(jitter);
            Ok(())
        },
    );
    class.field("spawn_shape", |world, it| &mut it.get(world).shape);
    class.checked_field("inner_fraction", |world, it| &mut it.get(world).inner_fraction, share);
    class.checked_field("deviation", |world, it| &mut it.get(world).deviation, |Amount(deviation)| deviation);
}

fn add_motion(class: &mut Builder<Of<Emitter>>) {
    class.range::<Signed>("vx", Place::Always(|it| &mut it.vx));
    class.range::<Signed>("vy", Place::Always(|it| &mut it.vy));
    class.range::<Signed>("speed", Place::Optional(|it| &mut it.speed));
    class.range::<Signed>("angle", Place::Always(|it| &mut it.angle));
    class.range::<Signed>("rotation", Place::Always(|it| &mut it.rotation));
    class.range::<Signed>("spin", Place::Always(|it| &mut it.spin));
    class.checked_field("damping", |world, it| &mut it.get(world).damping, |Amount(damping)| damping);
    class.checked_field(
        "max_speed",
        |world, it| &mut it.get(world).max_speed,
        |speed: Option<Signed>| speed.map(f64::from).filter(|&speed| speed > 0.0),
    );
    let set_gravity = |call: Call, it: Of<Emitter>, gravity: Option<[Signed; 2]>| {
        it.get(&mut call.world()).gravity = gravity.map(vector);
        Ok(())
    };
    class.method("gravity", |call, it| call.returns(it.get(&mut call.world()).gravity));
    class.method("set_gravity", move |call, it| {
        set_gravity(call, it, (call.arg_count() > 0).then(|| call.spread(1)).transpose()?).map(|()| 0)
    });
    class.option("gravity", set_gravity);
}

fn add_looks(class: &mut Builder<Of<Emitter>>) {
    class.range::<Amount>("particle_size", Place::Always(|it| &mut it.size));
    class.range::<Amount>("end_size", Place::Optional(|it| &mut it.end_size));
    class.field("color", |world, it| &mut it.get(world).color);
    class.field("end_color", |world, it| &mut it.get(world).end_color);
    class.field("fade", |world, it| &mut it.get(world).fade);
    class.field("tint", |world, it| &mut it.get(world).tint);
    class.field("frame", |world, it| &mut it.get(world).frame);
    class.field("blend", |world, it| &mut it.get(world).blend);
}
