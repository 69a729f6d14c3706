//! A sprite's pivot and scale, its parent and children, and its slices.

use crate::bind::{Builder, Call, FromLua, List, Offset, Seconds, Whole, expected};
use crate::vm::{Result, Value};
use glam::DVec2;
use gondwana_runtime::SpriteId;
use gondwana_runtime::internal::Rig;

pub(super) fn edit(call: Call, id: SpriteId, change: impl FnOnce(&mut Rig)) -> Result<()> {
    call.world().edit_rig(id, change);
    Ok(())
}

#[derive(Clone, Copy, Default)]
struct Factor(f64);

impl FromLua<'_> for Factor {
    fn from_lua(value: Value) -> Result<Self> {
        let factor = Some(f64::from_lua(value)?).filter(|factor| factor.abs() <= Rig::LARGEST_SCALE);
        factor.map(Self).ok_or_else(|| expected(&format!("a scale within the limit of ±{}", Rig::LARGEST_SCALE), value))
    }
}

/// One number for both axes, or `{ x, y }`.
struct Scale(DVec2);

impl FromLua<'_> for Scale {
    fn from_lua(value: Value) -> Result<Self> {
        let [x, y]: [Factor; 2] =
            if value.is_table() { FromLua::from_lua(value)? } else { [Factor::from_lua(value)?; 2] };
        Ok(Self(DVec2::new(x.0, y.0)))
    }
}

/// These come after the position, which at creation a parent overrules.
pub(super) fn add_members(sprite: &mut Builder<SpriteId>) {
    sprite.numbers(
        "pivot",
        |call, id| call.world().sprites[id].pivot(),
        |call, id, [Offset(x), Offset(y)]| edit(call, id, |rig| rig.pivot = Some(DVec2::new(x, y))),
    );
    sprite.method("scale", |call, id| call.returns(call.world().sprites[id].rig().scale));
    sprite.method("set_scale", |call, id| {
        let (Factor(x), y) = (call.arg(1)?, call.arg::<Option<Factor>>(2)?);
        edit(call, id, |rig| rig.scale = DVec2::new(x, y.map_or(x, |y| y.0))).map(|()| 0)
    });
    sprite.option("scale", |call, id, Scale(scale)| edit(call, id, |rig| rig.scale = scale));
    for (name, axis) in [("scale_x", 0), ("scale_y", 1)] {
        sprite.property(
            name,
            move |call, id| Whole(call.world().sprites[id].rig().scale[axis]),
            move |call, id, Factor(factor)| edit(call, id, |rig| rig.scale[axis] = factor),
        );
    }
    sprite.property(
        "rotate_body",
        |call, id| call.world().sprites[id].rig().rotates_body,
        |call, id, on| edit(call, id, |rig| rig.rotates_body = on),
    );
    sprite.property(
        "animation_speed",
        |call, id| Whole(call.world().entity(id).animation_speed),
        |call, id, Seconds(rate)| {
            let mut world = call.world();
            if world.entity(id).animation_speed != rate {
                world.entity_mut(id).animation_speed = rate;
            }
            Ok(())
        },
    );
    sprite.method("slice", |call, id| {
        let name = call.arg(1)?;
        let found = call.world().slice(id, name)?;
        found.map_or_else(|| call.returns(None::<f64>), |area| call.returns(area))
    });
    add_family(sprite);
}

fn add_family(sprite: &mut Builder<SpriteId>) {
    sprite.numbers(
        "offset",
        |call, id| call.world().sprites[id].rig().offset,
        |call, id, [Offset(x), Offset(y)]| edit(call, id, |rig| rig.offset = DVec2::new(x, y)),
    );
    sprite.property(
        "behind",
        |call, id| call.world().sprites[id].rig().is_behind,
        |call, id, on| edit(call, id, |rig| rig.is_behind = on),
    );
    sprite.property(
        "parent",
        |call, id| call.world().sprites[id].parent(),
        |call, id, parent| Ok(call.world().set_parent(id, parent)?),
    );
    sprite.method("children", |call, id| {
        let world = call.world();
        call.returns(List(world.sprites[id].children().iter().copied().filter(|&child| world.is_valid(child.into()))))
    });
}
