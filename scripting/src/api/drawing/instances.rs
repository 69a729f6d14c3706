//! Image instances: the drawing, its hooks, and a handle for each instance.

use crate::api::share;
use crate::bind::{
    Api, Builder, Call, Class, Extent, FromLua, Function, Life, List, Options, Slot, Whole, expected, table_in,
};
use crate::vm::{Lua, Result, Value};
use glam::DVec2;
use gondwana_runtime::{Area, DrawingId, Id, InstanceId};

/// The drawing's own user values: its instances' handles by slot, and its hooks.
const HANDLES: u8 = Slot::OWN;
const INITIALIZE: u8 = Slot::OWN + 1;
const UPDATE: u8 = Slot::OWN + 2;
const SHOULD_RECYCLE: u8 = Slot::OWN + 3;
const RECYCLE: u8 = Slot::OWN + 4;
pub(super) const OWN_VALUES: u8 = 5;

/// An instance's own user value.
const TAG: u8 = Slot::OWN;

impl FromLua<'_> for InstanceId {
    #[inline]
    fn from_lua(value: Value) -> Result<Self> {
        let id = Id::from_bits(Class::Instance.id_of(value)?);
        let exists = Call::new(value.lua()).world().instances.get(id).is_some();
        if exists { Ok(id) } else { Err("this instance has been removed".into()) }
    }
}

pub(super) fn declare(api: &mut Api, lua: Lua) {
    let life = Life {
        is_valid: |call, handle| InstanceId::from_lua(handle).is_ok_and(|id| call.world().is_instance_valid(id)),
        remove: |call, handle| {
            InstanceId::from_lua(handle).into_iter().for_each(|id| remove(call, id));
            Ok(())
        },
    };
    api.declare(lua, Class::Instance, life, 1, |class| class.with(add_instance_members));
}

fn add_instance_members(instance: &mut Builder<InstanceId>) {
    add_vector(instance, "position", ["x", "y"], |instance| &mut instance.position);
    add_vector(instance, "velocity", ["vx", "vy"], |instance| &mut instance.velocity);
    instance.numbers(
        "size",
        |call, id| {
            let world = call.world();
            world.instances[id].size.unwrap_or_else(|| natural_size(&world, id))
        },
        |call, id, [Extent(width), Extent(height)]| {
            call.world().instances[id].size = Some(DVec2::new(width, height));
            Ok(())
        },
    );
    instance.method("rect", |call, id| call.returns(call.world().instance_area(id)));
    instance.property(
        "frame",
        |call, id| call.world().instance_frame(id),
        |call, id, frame| {
            call.world().instances[id].frame = frame;
            Ok(())
        },
    );
    instance.field("rotation", |world, id| &mut world.instances[id].rotation);
    instance.field("spin", |world, id| &mut world.instances[id].spin);
    instance.field("tint", |world, id| &mut world.instances[id].tint);
    instance.field("visible", |world, id| &mut world.instances[id].visible);
    instance.checked_field("opacity", |world, id| &mut world.instances[id].opacity, share);
    instance.raw_property(
        "tag",
        |_, handle| Ok(handle.user_value(TAG)),
        Some(|_, handle, tag| {
            handle.set_user_value(TAG, tag);
            Ok(())
        }),
    );
}

fn natural_size(world: &gondwana_runtime::World, id: InstanceId) -> DVec2 {
    world.instance_frame(id).map_or(DVec2::ZERO, |frame| world.library[frame].size.as_dvec2())
}

/// A pair of numbers, and a property for each.
fn add_vector(
    instance: &mut Builder<InstanceId>,
    name: &'static str,
    parts: [&'static str; 2],
    place: fn(&mut gondwana_runtime::Instance) -> &mut DVec2,
) {
    instance.numbers(
        name,
        move |call, id| *place(&mut call.world().instances[id]),
        move |call, id, pair| {
            *place(&mut call.world().instances[id]) = DVec2::from_array(pair);
            Ok(())
        },
    );
    for (axis, name) in parts.into_iter().enumerate() {
        instance.property(
            name,
            move |call, id| Whole(place(&mut call.world().instances[id])[axis]),
            move |call, id, value| {
                place(&mut call.world().instances[id])[axis] = value;
                Ok(())
            },
        );
    }
}

/// Declares a property that is a field of the drawing's content, which is too large to edit by a copy.
macro_rules! shared_field {
    ($class:ident.$field:ident) => {
        $class.property(
            stringify!($field),
            |call, id| call.world().drawings[id].instances().and_then(|instances| instances.$field),
            |call, id, value| {
                if let Some(instances) = call.world().drawings[id].instances_mut() {
                    instances.$field = value;
                }
                Ok(())
            },
        )
    };
}

pub(super) fn add_members(drawing: &mut Builder<DrawingId>) {
    drawing.option("bounds", |call, id, bounds: Area| {
        call.world().place_drawing(id, bounds.min);
        call.world().drawings[id].set_size(bounds.size());
        Ok(())
    });
    shared_field!(drawing.frame);
    shared_field!(drawing.filter);
    add_hook::<INITIALIZE>(drawing, "initialize");
    add_hook::<UPDATE>(drawing, "update");
    add_hook::<SHOULD_RECYCLE>(drawing, "should_recycle");
    add_hook::<RECYCLE>(drawing, "recycle");
    // Last, so that at creation the hooks and the bounds are there for the instances that it makes.
    drawing.property("count", |call, id| call.world().instance_count(id), set_count);
    drawing.method("add", |call, id| {
        Class::Instances.id_of(call.lua.arg(1))?;
        let options = Options::for_class(call.arg(1)?, Class::Instance, &[])?;
        call.returns(add(call, id, Some(&options))?)
    });
    drawing.method("instances", |call, id| {
        Class::Instances.id_of(call.lua.arg(1))?;
        let (handles, ids) = (handles(call, id), Vec::from_iter(call.world().instances_of(id)));
        call.returns(List(ids.into_iter().map(|id| Stored(handles, id))))
    });
}

/// An instance's handle, in its drawing's table of them.
struct Stored<'a>(Value<'a>, InstanceId);

impl crate::bind::ToLua for Stored<'_> {
    fn to_lua(self, lua: Lua<'_>) -> Value<'_> {
        lua.build(|lua| Ok(lua.push(self.0).get(self.1.slot()))).unwrap_or_else(|_| lua.push(()))
    }
}

fn add_hook<const SLOT: u8>(drawing: &mut Builder<DrawingId>, name: &'static str) {
    drawing.raw_property(
        name,
        |_, handle| DrawingId::from_lua(handle).map(|_| handle.user_value(SLOT)),
        Some(|_, handle, hook| {
            DrawingId::from_lua(handle)?;
            handle.set_user_value(SLOT, Option::from_lua(hook)?.map(|Function(hook)| hook));
            Ok(())
        }),
    );
}

fn handles(call: Call<'_>, id: DrawingId) -> Value<'_> {
    table_in(call.push(id), HANDLES)
}

/// Makes an instance and has the `initialize` hook see to it. If that or an option fails, the instance goes.
fn add<'a>(call: Call<'a>, owner: DrawingId, options: Option<&Options>) -> Result<Value<'a>> {
    let (handles, hook) = (handles(call, owner), call.push(owner).user_value(INITIALIZE));
    let id = call.world().add_instance(owner)?;
    let (handle, number) = (call.new_handle(Class::Instance, id.to_bits()), call.world().instance_count(owner));
    handles.set(id.slot(), handle);
    let applied = options.map_or(Ok(()), |options| options.apply(handle));
    let ready = applied.and_then(|()| if hook.is_nil() { Ok(()) } else { hook.call((handle, number)).map(drop) });
    ready.map(|()| handle).inspect_err(|_| remove(call, id))
}

fn remove(call: Call, id: InstanceId) {
    let Some(owner) = call.world().instances.get(id).map(|instance| instance.owner()) else { return };
    call.scope(|call| handles(call, owner).set(id.slot(), ()));
    call.world().remove_instance(id);
}

fn set_count(call: Call, id: DrawingId, count: i32) -> Result<()> {
    let count = usize::try_from(count).map_err(|_| expected("a count that is not negative", call.push(count)))?;
    let before = call.world().instance_count(id);
    call.world().check_room_for_instances(count.saturating_sub(before))?;
    let added = (before..count).try_for_each(|_| {
        // In a test, a hook can step the game, and so see the drawing freed.
        let exists = call.world().drawings.get(id).is_some();
        call.scope(|call| if exists { add(call, id, None).map(drop) } else { Ok(()) })
    });
    if call.world().drawings.get(id).is_some() {
        let spare = Vec::from_iter(call.world().instances_of(id).skip(if added.is_ok() { count } else { before }));
        spare.into_iter().for_each(|instance| remove(call, instance));
    }
    added
}

/// Runs the hooks of a drawing whose instances have just moved for `dt` seconds.
pub(super) fn run_hooks(call: Call, owner: DrawingId, dt: f64) -> Result<()> {
    if !call.world().is_valid(owner.into()) {
        return Ok(());
    }
    let drawing = call.push(owner);
    let [update, should_recycle, recycle] = [UPDATE, SHOULD_RECYCLE, RECYCLE].map(|slot| drawing.user_value(slot));
    let recycles = !should_recycle.is_nil() && !recycle.is_nil();
    if update.is_nil() && !recycles {
        return Ok(());
    }
    let (handles, ids) = (handles(call, owner), Vec::from_iter(call.world().instances_of(owner)));
    ids.into_iter().try_for_each(|id| {
        call.scope(|call| {
            let (handle, is_valid) = (call.push(handles).get(id.slot()), || call.world().is_instance_valid(id));
            if !update.is_nil() && is_valid() {
                call.push(update).call((handle, dt))?;
            }
            if recycles && is_valid() && call.push(should_recycle).call(handle)?.truthy() && is_valid() {
                call.push(recycle).call(handle)?;
            }
            Ok(())
        })
    })
}
