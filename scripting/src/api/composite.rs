//! Composites: sprites that are placed as a group.

use crate::bind::{Api, Builder, Call, Cell, Class, FromLua, Life, List, Namespace, Options, expected};
use crate::vm::{Lua, Result, Value};
use glam::DVec2;
use gondwana_runtime::{CompositeId, SpriteId};

pub(super) fn declare(api: &mut Api, lua: Lua) {
    api.declare(lua, Class::Composite, Life::IN_WORLD, 0, |class| class.with(add_members));
}

fn add_members(composite: &mut Builder<CompositeId>) {
    composite.field("anchor", |world, id| &mut world.composites[id].anchor);
    composite.getter("layer", |call, id| call.world().composites[id].layer());
    composite.numbers(
        "position",
        |call, id| call.world().composite_position(id),
        |call, id, [Cell(x), Cell(y)]| {
            let mut world = call.world();
            let shift = DVec2::new(x, y) - world.composite_position(id);
            world.shift_composite(id, shift);
            Ok(())
        },
    );
    composite.method("move", |call, id| {
        call.world().shift_composite(id, call.grid_position(1)?);
        Ok(0)
    });
    composite.method("rect", |call, id| call.returns(call.world().composite_rect(id).unwrap_or_default()));
    composite.method("children", |call, id| call.returns(List(call.world().composites[id].children().iter().copied())));
    composite.method("add", add);
    composite.method("detach", |call, id| {
        let child = call.arg(1)?;
        call.world().detach_from_composite(id, child);
        Ok(0)
    });
}

fn add(call: Call, id: CompositeId) -> Result<usize> {
    let (child, options): (SpriteId, _) = (call.arg(1)?, call.options(2, &["position", "offset"])?);
    let cells = |name| options.get::<Option<[Cell; 2]>>(name).map(|pair| pair.map(|[x, y]| DVec2::new(x.0, y.0)));
    let mut world = call.world();
    let place = match (cells("position")?, cells("offset")?) {
        (Some(_), Some(_)) => return Err("give either 'position' or 'offset', not both".into()),
        (_, Some(offset)) if world.composites[id].layer().is_none() => Some(world.sprites[child].position() + offset),
        (_, Some(offset)) => Some(world.composite_position(id) + offset),
        (position, None) => position,
    };
    if world.add_to_composite(id, child)?
        && let Some(place) = place
    {
        world.place_sprite(child, place);
    }
    Ok(0)
}

fn create(call: Call) -> Result<usize> {
    let (given, named): (Value, _) = (call.arg(1)?, call.lua.table());
    if !given.is_nil() && !given.is_table() {
        return Err(call.bad_argument(1, &expected("a list of sprites", given)));
    }
    let mut children = Vec::new();
    given.for_each(|key, value| {
        match key.as_integer() {
            Some(n) => children.push(SpriteId::from_lua(value).map_err(|e| format!("item {n}: {}", e.message()))?),
            None => named.set(key, value),
        }
        Ok(())
    })?;
    let options = Options::for_class(named, Class::Composite, &[])?;
    let id = {
        let mut world = call.world();
        let id = world.add_composite();
        let added = children.into_iter().try_for_each(|child| world.add_to_composite(id, child).map(drop));
        added.inspect_err(|_| world.discard(id.into()))?;
        id
    };
    call.returns(options.set_up(id)?)
}

pub(super) fn add_to(gw: &mut Builder<Namespace>) {
    gw.function("composite", create);
}
