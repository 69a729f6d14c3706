//! Making and finding sprites: `layer:spawn`, `sprite:clone` and `gw.sprites`.

use super::animation::Chosen;
use crate::bind::{Builder, Call, Class, List, Namespace, Options, Slot};
use crate::vm::Result;
use gondwana_formats::CollisionType;
use gondwana_runtime::{FrameId, LayerId, SpriteId};

pub(super) fn add_spawning(layer: &mut Builder<LayerId>) {
    layer.method("spawn", spawn);
}

pub(super) fn add_cloning(sprite: &mut Builder<SpriteId>) {
    sprite.method("clone", |call, source| {
        let options = Options::for_class(call.arg(1)?, Class::Sprite, &["layer"])?;
        let own_layer = call.world().sprites[source].layer();
        let layer = options.or("layer", own_layer)?;
        let id = call.world().clone_sprite(source, layer)?;
        let shaders = super::shaders::held_by(call, call.lua.arg(1))?;
        if !shaders.is_nil() {
            super::shaders::hold(call, call.push(id), shaders)?;
        }
        call.returns(finish_sprite(call, id, &options)?)
    });
}

fn spawn(call: Call, layer: LayerId) -> Result<usize> {
    let options = Options::for_class(call.arg(1)?, Class::Sprite, &["prefab"])?;
    if let Some(nickname) = options.get("prefab")? {
        return spawn_prefab(call, layer, nickname, &options);
    }
    let (frame, animation): (Option<FrameId>, Option<Chosen>) = (options.get("frame")?, options.get("animation")?);
    let id = {
        let world = &mut *call.world();
        let id = world.add_sprite(layer)?;
        let (sprite, grid) = (&mut world.sprites[id], world.layers[layer].grid());
        if let Some(frame) = frame.or(animation.map(|Chosen(animation)| world.library[animation].frames[0].0)) {
            sprite.size = world.library[frame].size;
        }
        if grid.is_isometric() {
            sprite.nudge.x = -(grid.tile.x / 2);
        }
        id
    };
    call.returns(finish_sprite(call, id, &options)?)
}

/// The option `data` overrules only the fields that it has.
fn spawn_prefab(call: Call, layer: LayerId, nickname: &str, options: &Options) -> Result<usize> {
    let id = call.world().add_prefab(layer, nickname)?;
    let (handle, given) = (call.push(finish_sprite(call, id, options)?), options.data()?);
    if let Some(defined) = given.is_table().then(|| call.world().take_sprite_data(id)).flatten() {
        let data = call.push(&defined);
        given.for_each(|key, value| {
            data.set(key, value);
            Ok(())
        })?;
        handle.set_user_value(Slot::DATA, data);
    }
    call.returns(handle)
}

/// Applies the options of a new sprite and announces it. A profile with no collision type implies one.
pub(super) fn finish_sprite(call: Call, id: SpriteId, options: &Options) -> Result<SpriteId> {
    options.set_up(id)?;
    let mut world = call.world();
    if options.has("profile") && !options.has("collision") {
        let collider = &mut world.sprites[id].figure.collider;
        let is_trigger = collider.filter.is_some_and(|filter| filter.suggests_trigger());
        collider.set_kind(if is_trigger { CollisionType::Trigger } else { CollisionType::Blocking });
    }
    world.announce_sprite(id);
    Ok(id)
}

fn create(call: Call) -> Result<usize> {
    let (layer, frame, name): (_, Option<FrameId>, Option<&str>) = call.args()?;
    let world = &mut *call.world();
    let id = world.add_sprite(layer)?;
    let sprite = &mut world.sprites[id];
    sprite.figure.visible = false;
    sprite.figure.set_frame(frame, &world.library);
    sprite.name = name.map(Box::from);
    if let Some(frame) = frame.filter(|_| !world.size_sprites_to_layer) {
        sprite.size = world.library[frame].size;
    }
    world.announce_sprite(id);
    call.returns(id)
}

pub(super) fn add_to(gw: &mut Builder<Namespace>) {
    gw.nest("sprites", |sprites| {
        sprites.field("size_to_layer", |world, _| &mut world.size_sprites_to_layer);
        sprites.function("create", create);
        sprites.function("find", |call| call.returns(call.world().find_sprite(call.arg(1)?)));
        sprites.function("all", |call| {
            let layer = call.arg(1)?;
            call.returns(List(call.world().sprites_on(layer).iter().copied()))
        });
        sprites.function("count", |call| {
            let layer = call.arg(1)?;
            call.returns(call.world().sprites_on(layer).len())
        });
        sprites.function("clear", |call| {
            let mut world = call.world();
            let all = world.sprites_on(None).to_vec();
            all.into_iter().for_each(|id| world.remove(id.into()));
            Ok(0)
        });
        sprites.function("in_rect", |call| {
            let (area, options) = (call.area(1)?, call.options(5, &["layer", "enclosed"])?);
            let (layer, enclosed) = (options.get("layer")?, options.or("enclosed", false)?);
            call.returns(List(call.world().search_area(area, layer, enclosed)?))
        });
    });
}
