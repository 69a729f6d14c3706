//! One sprite: where it is and how it looks.

use super::z_order;
use crate::bind::{Api, Builder, Call, Cell, Class, FromLua, Length, Life, Px, Seconds, Whole};
use crate::vm::{Lua, Result};
use glam::{DVec2, IVec2};
use gondwana_runtime::{Object, Piece, Sprite, SpriteId};

pub(super) fn declare(api: &mut Api, lua: Lua) {
    api.declare(lua, Class::Sprite, Life::IN_WORLD, 0, |class| {
        class.events(&["moved", "removed"]);
        class.with(add_layer);
        class.with::<Piece>(|piece| {
            super::figure::add_members(piece);
            piece.figure_property("z", |figure| figure.z, |figure, z, _| figure.z = z_order(z).max(1));
        });
        class.with(add_look);
        class.with(super::maps::add_to_sprite);
        class.with(super::collisions::add_contacts);
        class.with(add_placement);
        class.with(super::rig::add_members);
        class.with(super::movement::add_sprite_members);
        class.with(super::sprite_effects::add_members);
        class.with(super::sprites::add_cloning);
        class.with(crate::behaviours::add_to_sprite);
        class.with::<SpriteId>(add_lifetime);
    });
}

/// It comes first, so that at creation a position is in that layer's cells.
fn add_layer(sprite: &mut Builder<SpriteId>) {
    sprite.property(
        "layer",
        |call, id| call.world().sprites[id].layer(),
        |call, id, layer| Ok(call.world().set_sprite_layer(id, layer)?),
    );
}

/// Makes a change that a sprite's children follow at once.
#[inline]
fn pose(call: Call, id: SpriteId, change: impl FnOnce(&mut Sprite)) -> Result<()> {
    let mut world = call.world();
    change(&mut world.sprites[id]);
    world.follow_pose(id);
    Ok(())
}

fn add_look(sprite: &mut Builder<SpriteId>) {
    sprite.getter("id", |call, id| call.world().sprites[id].guid().to_string());
    sprite.property(
        "flip_x",
        |call, id| call.world().sprites[id].flip_x,
        |call, id, on| pose(call, id, |it| it.flip_x = on),
    );
    sprite.property(
        "flip_y",
        |call, id| call.world().sprites[id].flip_y,
        |call, id, on| pose(call, id, |it| it.flip_y = on),
    );
    sprite.with(super::fades::add_members);
    sprite.field("tint", |world, id| &mut world.sprites[id].tint);
    sprite.field("blend", |world, id| &mut world.sprites[id].blend);
    super::shaders::add_property(sprite);
    sprite.property(
        "rotation",
        |call, id| call.world().sprites[id].rotation(),
        |call, id, degrees| pose(call, id, |sprite| sprite.set_rotation(degrees)),
    );
}

#[inline]
fn position(call: Call, id: SpriteId) -> DVec2 {
    call.world().sprites[id].position()
}

#[inline]
fn place(call: Call, id: SpriteId, position: DVec2) -> Result<()> {
    call.world().place_sprite(id, position);
    Ok(())
}

fn set_center(call: Call, id: SpriteId, center: DVec2) -> Result<()> {
    call.world().center_sprite(id, center);
    Ok(())
}

/// The centre comes last, since at creation it depends on all the rest.
fn add_placement(sprite: &mut Builder<SpriteId>) {
    sprite.field("align_x", |world, id| &mut world.sprites[id].align_x);
    sprite.field("align_y", |world, id| &mut world.sprites[id].align_y);
    sprite.numbers(
        "size",
        |call, id| call.world().sprites[id].size,
        |call, id, [Length(width), Length(height)]| pose(call, id, |sprite| sprite.size = IVec2::new(width, height)),
    );
    sprite.numbers(
        "nudge",
        |call, id| call.world().sprites[id].nudge,
        |call, id, [Px(x), Px(y)]| pose(call, id, |sprite| sprite.nudge = IVec2::new(x, y)),
    );
    sprite.numbers("position", position, |call, id, [Cell(x), Cell(y)]| place(call, id, DVec2::new(x, y)));
    sprite.property(
        "x",
        |call, id| Whole(position(call, id).x),
        |call, id, Cell(x)| place(call, id, position(call, id).with_x(x)),
    );
    sprite.property(
        "y",
        |call, id| Whole(position(call, id).y),
        |call, id, Cell(y)| place(call, id, position(call, id).with_y(y)),
    );
    sprite.method("teleport", |call, id| {
        let (Cell(x), Cell(y)) = call.args()?;
        call.world().teleport(id, DVec2::new(x, y));
        Ok(0)
    });
    sprite.method("set_center", |call, id| set_center(call, id, call.point(1)?).map(|()| 0));
    sprite.option("center", set_center);
    sprite.method("move_pixels", |call, id| {
        call.world().shift_sprite(id, call.point(1)?);
        Ok(0)
    });
}

/// `lifetime`, for sprites and drawings.
pub(super) fn add_lifetime<T: for<'c> FromLua<'c> + Into<Object> + 'static>(class: &mut Builder<T>) {
    class.property(
        "lifetime",
        |call, id| call.world().lifetime(id.into()),
        |call, id, seconds: Option<Seconds>| {
            call.world().set_lifetime(id.into(), seconds.map(|seconds| seconds.0));
            Ok(())
        },
    );
}
