//! Particles, lights and darkness.

mod darkness;
mod emitter;
mod hooks;
mod light;
mod particles;

pub(crate) use hooks::step_particles;

use crate::api::movement;
use crate::bind::{Api, Builder, Call, Class, FromLua, Life, Options, ToLua, Whole, expected};
use crate::vm::{Lua, Result, Value};
use glam::DVec2;
use gondwana_formats::limits;
use gondwana_runtime::{
    Area, AtmosphereKind, Darkness, DrawingId, Emitter, Light, LightGroup, Mover, Object, Particles, RevealSource,
    Surface, World,
};
use std::marker::PhantomData;

/// A drawing that holds a `T`, and has not been swept.
struct Of<T> {
    id: DrawingId,
    kind: PhantomData<T>,
}

impl<T: AtmosphereKind> Of<T> {
    fn get<'w>(&self, world: &'w mut World) -> &'w mut T {
        world.atmosphere_mut(self.id).expect("a handle's class is its drawing's kind")
    }
}

macro_rules! read_kinds {
    ($($kind:ident),+) => {$(
        impl FromLua<'_> for Of<$kind> {
            fn from_lua(value: Value) -> Result<Self> {
                Class::$kind.id_of(value)?;
                Ok(Self { id: DrawingId::from_lua(value)?, kind: PhantomData })
            }
        }
    )+};
}

read_kinds!(Particles, Emitter, Light, LightGroup, Darkness, RevealSource);

fn number_within(value: Value, low: f64, high: f64) -> Result<f64> {
    let number = Some(f64::from_lua(value)?).filter(|number| (low..=high).contains(number));
    number.ok_or_else(|| expected(&format!("a number within the limits of {low} and {high}"), value))
}

macro_rules! bounded {
    ($($(#[$doc:meta])* $name:ident in $low:expr, $high:expr;)+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Default)]
        struct $name(f64);

        impl FromLua<'_> for $name {
            fn from_lua(value: Value) -> Result<Self> {
                number_within(value, $low, $high).map(Self)
            }
        }

        impl From<$name> for f64 {
            fn from(number: $name) -> Self {
                number.0
            }
        }
    )+};
}

bounded! {
    /// These limits keep all of a particle's arithmetic finite.
    Signed in -limits::POSITION, limits::POSITION;
    Amount in 0.0, limits::POSITION;
    /// At any zoom, it fits a display list.
    Radius in 0.0, 1e6;
}

fn vector<T: Into<f64>>(pair: [T; 2]) -> DVec2 {
    DVec2::from(pair.map(Into::into))
}

pub(super) fn declare(api: &mut Api, lua: Lua) {
    particles::declare(api, lua);
    emitter::declare(api, lua);
    light::declare(api, lua);
    darkness::declare(api, lua);
}

pub(super) fn add_makers(surface: &mut Builder<Surface>) {
    surface.method("add_particles", particles::make);
    surface.method("add_light", |call, surface| {
        call.returns(make(call, call.arg(1)?, Class::Light, |world| world.add_light(surface))?)
    });
    surface.method("add_light_group", |call, surface| {
        call.returns(make(call, call.arg(1)?, Class::LightGroup, |world| world.add_light_group(surface))?)
    });
    surface.method("add_darkness", |call, surface| {
        call.returns(make(call, call.arg(1)?, Class::Darkness, |world| world.add_darkness(surface))?)
    });
}

/// Adds a drawing and sets it up from a table of options.
fn make(call: Call, options: Value, class: Class, add: impl FnOnce(&mut World) -> DrawingId) -> Result<DrawingId> {
    let options = Options::for_class(options, class, &[])?;
    let id = add(&mut call.world());
    call.kept_handle(class, id.slot(), id.to_bits());
    options.set_up(id).map(|_| id)
}

/// Declares a class that has the members of every drawing.
fn declare_drawing<T>(api: &mut Api, lua: Lua, class: Class, add_own: fn(&mut Builder<T>)) {
    api.declare(lua, class, Life::IN_WORLD, 0, |class| {
        class.events(&["moved", "removed"]);
        class.with(super::add_common);
        class.with(movement::add_members);
        class.with(add_own);
    });
}

/// Declares a class that shows nothing itself.
fn declare_unseen<T>(api: &mut Api, lua: Lua, class: Class, own_values: u8, add_own: fn(&mut Builder<T>)) {
    api.declare(lua, class, Life::IN_WORLD, own_values, |class| {
        class.events(&["removed"]);
        class.with(crate::api::sprite::add_lifetime::<DrawingId>);
        class.with(add_own);
    });
}

/// `bounds`, for what has a use for none.
fn add_bounds(class: &mut Builder<DrawingId>) {
    fn set(call: Call, id: DrawingId, bounds: Area) -> Result<()> {
        let mut world = call.world();
        world.place_drawing(id, bounds.min);
        world.drawings[id].set_size(bounds.size());
        Ok(())
    }
    class.method("bounds", |call, id| {
        call.world().drawings[id].given_area().map_or(Ok(0), |bounds| call.returns(bounds))
    });
    class.method("set_bounds", |call, id| {
        match call.arg_count() {
            0 => call.world().drawings[id].clear_size(),
            _ => set(call, id, call.area(1)?)?,
        }
        Ok(0)
    });
    class.option("bounds", set);
}

/// The position of an emitter or a reveal source, which may come from something else until it is `release`d.
#[derive(Clone, Copy)]
struct Spot {
    position: fn(&World, DrawingId) -> DVec2,
    release: fn(&mut World, DrawingId) -> Result<()>,
}

impl Spot {
    fn place(self, call: Call, id: DrawingId, to: DVec2) -> Result<()> {
        let mut world = call.world();
        (self.release)(&mut world, id).map(|()| world.place_drawing(id, to))
    }

    fn add_members(self, class: &mut Builder<DrawingId>) {
        let position = move |call: Call, id| (self.position)(&call.world(), id);
        class.numbers("position", position, move |call, id, to: [f64; 2]| self.place(call, id, vector(to)));
        for (axis, name) in ["x", "y"].into_iter().enumerate() {
            class.property(
                name,
                move |call, id| Whole(position(call, id)[axis]),
                move |call, id, value| {
                    let mut to = position(call, id);
                    to[axis] = value;
                    self.place(call, id, to)
                },
            );
        }
        class.method("follow", move |call, id| {
            let start = position(call, id);
            movement::follow(call, Mover::Drawing(id))?;
            let placed = self.place(call, DrawingId::from_lua(call.lua.arg(1))?, start);
            placed.map(|()| 0).inspect_err(|_| call.world().unfollow(Mover::Drawing(id)))
        });
        class.method("unfollow", |call, id| {
            call.world().unfollow(Mover::Drawing(id));
            Ok(0)
        });
        class.option("follow", move |call, id, target| {
            (self.release)(&mut call.world(), id)?;
            follow_at_once(call, id, target)
        });
    }
}

/// A sprite, a composite or a drawing.
struct Followed(Object);

impl FromLua<'_> for Followed {
    fn from_lua(value: Value) -> Result<Self> {
        match Class::of(value).map(|_| Object::from_lua(value)).transpose()? {
            Some(object @ (Object::Sprite(_) | Object::Composite(_) | Object::Drawing(_))) => Ok(Self(object)),
            _ => Err(expected("a sprite, a composite or a drawing", value)),
        }
    }
}

fn follow_at_once(call: Call, id: DrawingId, Followed(target): Followed) -> Result<()> {
    Ok(call.world().follow_at_once(Mover::Drawing(id), target)?)
}

/// A drawing whose handle may not have been made yet.
struct Handled(Class, DrawingId);

impl ToLua for Handled {
    fn to_lua(self, lua: Lua<'_>) -> Value<'_> {
        Call::new(lua).kept_handle(self.0, self.1.slot(), self.1.to_bits())
    }
}

/// Declares a method that lists what a drawing owns.
fn add_list<T>(class: &mut Builder<Of<T>>, name: &str, of: Class)
where
    Of<T>: for<'c> FromLua<'c> + 'static,
{
    class.method(name, move |call, owner| {
        let owned = Vec::from_iter(call.world().owned_by(owner.id));
        call.returns(crate::bind::List(owned.into_iter().map(|id| Handled(of, id))))
    });
}
