//! What every handle has: `kind`, `valid`, `name`, `data`, `remove`, `on` and a readable `tostring`.

use super::class::bad_object;
use super::handles::{object_of, table_in};
use super::{Builder, Call, Class, FromLua, Function, Slot, expected, subscribe};
use crate::vm::{Lua, Result, Value};
use gondwana_formats::Named;
use gondwana_runtime::Object;

fn name_of<'a>(call: Call<'a>, handle: Value<'a>) -> Result<Value<'a>> {
    let world = call.world();
    let in_world = object_of(handle).filter(|&object| world.knows_name_of(object));
    Ok(in_world.map_or_else(|| handle.user_value(Slot::NAME), |object| call.push(world.name(object))))
}

pub(super) fn describe(lua: Lua) -> Result<usize> {
    let (call, handle) = (Call::new(lua), lua.arg(1));
    let class = Class::of(handle).ok_or_else(|| expected("a handle", handle))?;
    let mut text = class.name().to_owned();
    if let Some(name) = name_of(call, handle)?.as_str() {
        text += &format!(" '{name}'");
    }
    match (class, object_of(handle)) {
        _ if !call.game.api().is_valid(call, handle) => text += " (removed)",
        (_, Some(Object::Tile(id))) => {
            let cell = call.world().layers[id.layer].grid().cell_of(id.index);
            text += &format!(" ({}, {})", cell.x, cell.y);
        }
        (_, Some(Object::Sprite(id))) => text += &format!(" #{}", call.world().sprites[id].serial()),
        (Class::Frame, _) => {
            let id = gondwana_runtime::FrameId::from_lua(handle)?;
            text += &format!(" {}", call.world().library.describe(id));
        }
        _ => {}
    }
    call.returns(text)
}

pub(super) fn common_members(class: &mut Builder<Value>) {
    class.raw_property("kind", |call, handle| Ok(call.push(Class::of(handle).map(Class::name))), None);
    class.raw_property("valid", |call, handle| Ok(call.push(call.game.api().is_valid(call, handle))), None);
    class.raw_property(
        "name",
        name_of,
        Some(|call, handle, value| {
            let name = Option::<&str>::from_lua(value)?;
            let mut world = call.world();
            if let Some(object) = object_of(handle).filter(|&object| world.knows_name_of(object)) {
                world.set_name(object, name);
            }
            handle.set_user_value(Slot::NAME, name);
            Ok(())
        }),
    );
    class.raw_property(
        "data",
        |call, handle| {
            call.pin(handle);
            if let Some(Object::Sprite(id)) = object_of(handle).filter(|_| handle.user_value(Slot::DATA).is_nil()) {
                call.take_defined_data(id, handle);
            }
            Ok(table_in(handle, Slot::DATA))
        },
        Some(|call, handle, value| {
            if !value.is_table() {
                return Err(expected("a table", value));
            }
            call.pin(handle);
            handle.set_user_value(Slot::DATA, value);
            Ok(())
        }),
    );
    class.function("remove", |call| {
        let handle = call.lua.arg(1);
        let class = Class::of(handle).ok_or_else(|| bad_object(call.lua, expected("an object", handle)))?;
        (call.game.api().class(class).life.remove)(call, handle).map(|()| 0)
    });
    class.function("on", |call| {
        let (call, handle) = (Call::in_method(call.lua), call.lua.arg(1));
        Class::of(handle).ok_or_else(|| bad_object(call.lua, expected("an object", handle)))?;
        let (name, Function(handler)) = call.args()?;
        call.returns(subscribe(call, handle, name, handler)?)
    });
}
