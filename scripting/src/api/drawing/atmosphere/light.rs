//! Lights, and groups of them.

use super::{Amount, Of, Radius, Signed, add_list, declare_drawing, declare_unseen, follow_at_once};
use crate::api::{share, z_order};
use crate::bind::{Api, Builder, Call, Class, Whole, event_of, listeners_of, subscribe};
use crate::vm::{Lua, Result, Value};
use glam::DVec2;
use gondwana_runtime::{Light, LightGroup};

pub(super) fn declare(api: &mut Api, lua: Lua) {
    declare_drawing(api, lua, Class::Light, add_light_members);
    declare_unseen(api, lua, Class::LightGroup, 0, add_group_members);
}

fn add_light_members(class: &mut Builder<Of<Light>>) {
    class.property(
        "radius",
        |call, it| Whole(call.world().drawings[it.id].size().x / 2.0),
        |call, it, Radius(radius)| {
            call.world().drawings[it.id].set_size(DVec2::splat(2.0 * radius.max(1.0)));
            Ok(())
        },
    );
    class.field("color", |world, it| &mut it.get(world).color);
    class.checked_field("intensity", |world, it| &mut it.get(world).intensity, share);
    class.getter("current_intensity", |call, it| it.get(&mut call.world()).current_intensity());
    class.checked_field("hotspot", |world, it| &mut it.get(world).falloff.inner, share);
    class.checked_field("midpoint", |world, it| &mut it.get(world).falloff.midpoint, share);
    class.checked_field("midpoint_intensity", |world, it| &mut it.get(world).falloff.strength, share);
    class.field("flicker", |world, it| &mut it.get(world).flicker);
    class.checked_field("flicker_amount", |world, it| &mut it.get(world).flicker_amount, share);
    class.checked_field("flicker_rate", |world, it| &mut it.get(world).flicker_rate, |Amount(rate)| rate.max(1.0));
    class.checked_field("flicker_phase", |world, it| &mut it.get(world).flicker_phase, |Signed(seconds)| seconds);
    class.property(
        "shadows",
        |call, it| {
            let mut world = call.world();
            it.get(&mut world).shadows.filter(|&layer| world.is_valid(layer.into()))
        },
        |call, it, layer| {
            it.get(&mut call.world()).shadows = layer;
            Ok(())
        },
    );
    class.checked_field("shadow_softness", |world, it| &mut it.get(world).shadow_softness, |Radius(px)| px);
    class.option("follow", |call, it, target| follow_at_once(call, it.id, target));
}

fn add_group_members(class: &mut Builder<Of<LightGroup>>) {
    class.events(&["light_added", "light_removing"]);
    class.checked_field("z", |world, it| &mut world.drawings[it.id].z, z_order);
    class.field("color", |world, it| &mut it.get(world).color);
    class.method("add_light", add_light);
    add_list(class, "lights", Class::Light);
    class.method("clear", |call, it| {
        let mut world = call.world();
        Vec::from_iter(world.owned_by(it.id)).into_iter().for_each(|light| world.remove(light.into()));
        Ok(0)
    });
}

fn add_light(call: Call, group: Of<LightGroup>) -> Result<usize> {
    let id = super::make(call, call.arg(1)?, Class::Light, |world| {
        let (color, id) = (group.get(world).color, world.add_light(world.drawings[group.id].surface()));
        world.drawings[id].z = world.drawings[group.id].z;
        world.atmosphere_mut(id).into_iter().for_each(|light: &mut Light| light.color = color);
        id
    })?;
    call.world().join_light_group(group.id, id);
    let (group, light) = (call.push(group.id), call.push(id));
    let on_removed = |lua: Lua| tell(lua.upvalue(1), "light_removing", lua.upvalue(2)).map(|()| 0);
    subscribe(call, light, "removed", call.lua.closure(on_removed, &[group, light]))?;
    tell(group, "light_added", light)?;
    call.returns(light)
}

fn tell(group: Value, name: &str, light: Value) -> Result<()> {
    let Some(listeners) = listeners_of(group, name) else { return Ok(()) };
    let event = event_of(group);
    event.set("light", light);
    listeners.notify(event)
}
