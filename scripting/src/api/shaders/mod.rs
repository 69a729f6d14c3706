//! Shaders, and the `shader` property of what is drawn through them. One lasts while a script or an object holds it.

mod parameters;

use crate::bind::{Api, Builder, Call, Class, Extent, FromLua, Life, List, Namespace, OwnProperties, Whole, expected};
use crate::vm::{Lua, Result, Value};
use gondwana_runtime::Object;
use gondwana_runtime::internal::{Parameter, Shader, ShaderId};

/// In the registry: each shader's handle by its id, and what each object's `shader` was last given.
const HANDLES: &str = "shaders";
const HELD: &str = "shaders held";
/// How many shaders there may be before those with no handle are freed.
const SWEEP_AT: &str = "shaders to sweep at";
const FEWEST_SWEPT: usize = 256;

impl FromLua<'_> for ShaderId {
    fn from_lua(value: Value) -> Result<Self> {
        let id = Class::Shader.id_of(value).map(Self::from_bits)?;
        // A finalizer can bring back a handle whose shader has been freed.
        let exists = Call::new(value.lua()).world().shaders.get(id).is_some();
        if exists { Ok(id) } else { Err("this shader has been collected".into()) }
    }
}

pub(super) fn declare(api: &mut Api, lua: Lua) {
    for (name, mode) in [(HANDLES, "v"), (HELD, "k")] {
        lua.scope(|lua| {
            let (table, metatable) = (lua.table(), lua.table());
            metatable.set("__mode", mode);
            table.set_metatable(metatable);
            lua.registry().set(name, table);
        });
    }
    api.declare(lua, Class::Shader, Life::PERMANENT, 0, |class| {
        class.with::<ShaderId>(|shader| {
            shader.field("image", |world, id| &mut world.shaders[id].image);
            shader.property("margin", |call, id| Whole(call.world().shader_margin(id)), set_margin);
        });
    });
    api.give_own_properties(Class::Shader, OwnProperties { names, get, set });
}

fn set_margin(call: Call, id: ShaderId, margin: Option<Extent>) -> Result<()> {
    let margin = margin.map(|margin| margin.0);
    if let Some(margin) = margin.filter(|&margin| margin > Shader::WIDEST_MARGIN) {
        return Err(format!("{margin} is past the limit of {} px", Shader::WIDEST_MARGIN).into());
    }
    let shader = &mut call.world().shaders[id];
    shader.margin = margin;
    // For a program that has a field of this name, to read it by.
    shader.set("margin", Vec::from_iter(margin));
    Ok(())
}

fn parameter(call: Call, handle: Value, name: &str) -> Option<(ShaderId, Parameter)> {
    let id = ShaderId::from_lua(handle).ok()?;
    Some((id, call.world().shader_parameters(id).iter().find(|parameter| parameter.name == name)?.clone()))
}

fn names(call: Call, handle: Value) -> Vec<String> {
    let of = |id| call.world().shader_parameters(id).iter().map(|parameter| parameter.name.clone()).collect();
    ShaderId::from_lua(handle).map_or(Vec::new(), of)
}

fn get<'a>(call: Call<'a>, handle: Value<'a>, name: &str) -> Option<Value<'a>> {
    let (id, parameter) = parameter(call, handle, name)?;
    let numbers = call.world().shaders[id].value(&parameter).to_vec();
    Some(parameters::write(call.lua, &parameter.kind, &mut numbers.iter()))
}

fn set(call: Call, handle: Value, name: &str, value: Value) -> Option<Result<()>> {
    let ((id, parameter), mut numbers) = (parameter(call, handle, name)?, Vec::new());
    Some(parameters::read(&parameter.kind, value, &mut numbers).map(|()| call.world().shaders[id].set(name, numbers)))
}

/// Frees the shaders whose handles have been collected, and gives how many are left.
fn sweep(call: Call) -> usize {
    let ids = Vec::from_iter(call.world().shaders.iter().map(|(id, _)| id));
    for id in ids {
        if call.scope(|call| call.lua.registry().get(HANDLES).get(id.slot()).is_nil()) {
            call.world().shaders.remove(id);
        }
    }
    call.world().shaders.count()
}

fn make_room(call: Call) -> Result<()> {
    let due = call.lua.registry().get(SWEEP_AT).as_integer().map_or(FEWEST_SWEPT, |due| due as usize);
    if call.world().shaders.count() < due {
        return Ok(());
    }
    let mut left = sweep(call);
    if left > Shader::MOST / 2 {
        call.lua.collect_garbage();
        left = sweep(call);
    }
    call.lua.registry().set(SWEEP_AT, (left * 2).clamp(FEWEST_SWEPT, Shader::MOST));
    if left < Shader::MOST { Ok(()) } else { Err(format!("one more shader is past the limit of {left}").into()) }
}

pub(super) fn add_to(gw: &mut Builder<Namespace>) {
    gw.function("shader", |call| {
        let (name, given): (&str, Value) = call.args()?;
        if !given.is_nil() && !given.is_table() {
            return Err(call.bad_argument(2, &expected("a table of parameters", given)));
        }
        make_room(call)?;
        let id = call.world().add_shader(name)?;
        let handle = call.new_handle(Class::Shader, id.to_bits());
        call.lua.registry().get(HANDLES).set(id.slot(), handle);
        given.for_each(|key, value| handle.assign(key, value).map_err(|error| error.message().to_owned().into()))?;
        call.returns(handle)
    });
}

/// Gives sprites, drawings, layers or views the property.
pub(super) fn add_property<T>(class: &mut Builder<T>) {
    class.raw_property("shader", held_by, Some(hold));
}

/// A list is copied, so that editing it cannot let go of a shader that is in use.
fn copy<'a>(call: Call<'a>, shaders: Value<'a>) -> Value<'a> {
    if shaders.is_table() { call.push(List((1..=shaders.len()).map(|index| shaders.get(index)))) } else { shaders }
}

fn ids_in(shaders: Value) -> Result<Vec<ShaderId>> {
    match Class::of(shaders) {
        _ if shaders.is_nil() => Ok(Vec::new()),
        _ if shaders.is_table() => Vec::from_lua(shaders),
        Some(Class::Shader) => ShaderId::from_lua(shaders).map(|id| vec![id]),
        _ => Err(expected("a shader (from gw.shader), a list of them or nil", shaders)),
    }
}

pub(super) fn held_by<'a>(call: Call<'a>, holder: Value<'a>) -> Result<Value<'a>> {
    Object::from_lua(holder)?;
    Ok(copy(call, call.lua.registry().get(HELD).get(holder)))
}

pub(super) fn hold<'a>(call: Call<'a>, holder: Value<'a>, shaders: Value<'a>) -> Result<()> {
    let (object, held) = (Object::from_lua(holder)?, call.lua.registry().get(HELD));
    let (ids, before) = (ids_in(shaders)?, ids_in(held.get(holder))?);
    call.world().set_shaders(object, ids)?;
    if let Object::Drawing(id) = object {
        let checked = call.world().check_canvases(Some(id));
        checked.or_else(|fault| call.world().set_shaders(object, before).and(Err(fault)))?;
    }
    held.set(holder, copy(call, shaders));
    Ok(())
}
