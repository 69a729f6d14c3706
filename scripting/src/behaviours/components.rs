//! What an entity's components read and write in the world. Vectors pass as plain numbers, so nothing is allocated.
//!
//! Each function takes a sprite first, and a picture's then take its place. With either gone, it does nothing. The
//! sprite is its handle or its `id`, which spares a read from memory.

use super::Natives;
use crate::bind::{Call, Extent, FromLua, List, object_of};
use crate::vm::Result;
use glam::DVec3;
use gondwana_formats::{PictureDef, limits};
use gondwana_runtime::{Object, SpriteId, World};

/// Nothing moves further than across the world in a second, so that sums stay finite.
const FASTEST: f64 = 1e12;

impl Natives<'_> {
    #[inline(always)]
    fn of_sprite(self, name: &str, body: impl Fn(Call, &mut World, SpriteId) -> Result<usize> + 'static) {
        self.add(name, move |call| {
            let world = &mut *call.world();
            let subject = call.lua.arg(1);
            let id = match subject.as_integer() {
                Some(bits) => SpriteId::from_bits(bits.cast_unsigned()),
                None if let Some(Object::Sprite(id)) = object_of(subject) => id,
                None => return Ok(0),
            };
            if world.sprites.get(id).is_some() { body(call, world, id) } else { Ok(0) }
        });
    }

    #[inline(always)]
    fn of_picture(self, name: &str, body: impl Fn(Call, &mut World, SpriteId, usize) -> Result<usize> + 'static) {
        self.of_sprite(name, move |call, world, id| match call.lua.arg(2).as_integer().map(|place| place as usize) {
            Some(place) if place < world.entity(id).pictures.len() => body(call, world, id, place),
            _ => Ok(0),
        });
    }
}

/// Argument `n`, whose error has no word of this function, which the game does not know.
#[inline(always)]
fn value<'a, T: FromLua<'a>>(call: Call<'a>, n: usize) -> Result<T> {
    T::from_lua(call.lua.arg(n))
}

#[inline(always)]
fn numbers<const N: usize>(call: Call, first: usize) -> Result<[f64; N]> {
    let mut numbers = [0.0; N];
    for (offset, number) in numbers.iter_mut().enumerate() {
        *number = value(call, first + offset)?;
    }
    Ok(numbers)
}

#[inline(always)]
fn give<const N: usize>(call: Call, numbers: [f64; N]) -> Result<usize> {
    Ok(numbers.into_iter().map(|number| call.lua.returns(number)).sum())
}

pub(super) fn add_to(natives: Natives) {
    natives.of_sprite("id", |call, _, id| call.returns(id.to_bits().cast_signed()));
    natives.of_sprite("serial", |call, world, id| call.returns(world.sprites[id].serial() as i64));
    natives.add("sprite_with_serial", |call| {
        let serial = call.lua.arg(1).as_integer().map(i64::cast_unsigned);
        call.returns(serial.and_then(|serial| call.world().sprite_with_serial(serial)))
    });
    natives.add("sprites_named", |call| call.returns(List(call.world().sprites_named(call.arg(1)?))));
    natives.add("sprites_of_class", |call| call.returns(List(call.world().sprites_of_class(call.arg(1)?))));
    natives.of_sprite("scene", |call, world, id| call.returns(world.layers[world.sprites[id].layer()].scene()));
    add_transform(natives);
    add_rigidbody(natives);
    add_pictures(natives);
    add_textures(natives);
}

fn add_transform(natives: Natives) {
    natives.of_sprite("position", |call, world, id| give(call, world.entity_position(id).to_array()));
    natives.of_sprite("set_position", |call, world, id| {
        world.place_entity(id, numbers::<3>(call, 2)?.into());
        Ok(0)
    });
    natives.of_sprite("add_position", |call, world, id| {
        world.place_entity(id, world.entity_position(id) + DVec3::from(numbers::<3>(call, 2)?));
        Ok(0)
    });
    natives.of_sprite("rotation", |call, world, id| give(call, world.entity(id).rotation()));
    natives.of_sprite("set_rotation", |call, world, id| {
        let rotation = numbers(call, 2)?;
        if rotation != world.entity(id).rotation() {
            world.entity_mut(id).set_rotation(rotation);
        }
        Ok(0)
    });
    natives.of_sprite("scale", |call, world, id| give(call, world.entity_scale(id).to_array()));
    natives.of_sprite("set_scale", |call, world, id| {
        let (Extent(width), Extent(height)) = (value(call, 2)?, value(call, 4)?);
        world.scale_entity(id, DVec3::new(width, value(call, 3)?, height));
        Ok(0)
    });
}

fn add_rigidbody(natives: Natives) {
    natives.of_sprite("velocity", |call, world, id| give(call, world.entity_velocity(id).to_array()));
    natives.of_sprite("set_velocity", |call, world, id| {
        world.set_entity_velocity(id, numbers::<3>(call, 2)?.map(|speed| speed.clamp(-FASTEST, FASTEST)).into());
        Ok(0)
    });
    macro_rules! settings {
        ($($field:ident),+) => {$(
            natives.of_sprite(stringify!($field), |call, world, id| call.returns(world.entity(id).$field));
            natives.of_sprite(concat!("set_", stringify!($field)), |call, world, id| {
                world.entity_mut(id).$field = value::<f64>(call, 2)?.clamp(-FASTEST, FASTEST);
                Ok(0)
            });
        )+};
    }
    settings!(mass, gravity_scale, friction, animation_speed);
    natives.add("gravity", |call| {
        let world = call.world();
        call.returns(world.scenes[world.open_scene()].gravity)
    });
    natives.add("set_gravity", |call| {
        let (gravity, mut world) = (value::<f64>(call, 1)?, call.world());
        let scene = world.open_scene();
        world.scenes[scene].gravity = gravity.clamp(-FASTEST, FASTEST);
        Ok(0)
    });
}

fn add_pictures(natives: Natives) {
    natives.of_sprite("picture_count", |call, world, id| call.returns(world.entity(id).pictures.len()));
    natives.of_sprite("add_picture", |_, world, id| {
        let pictures = &mut world.entity_mut(id).pictures;
        if pictures.len() >= PictureDef::MOST {
            return Err(format!("one more Sprite is past the limit of {} on an entity", PictureDef::MOST).into());
        }
        pictures.push(Default::default());
        Ok(0)
    });
    natives.of_picture("remove_picture", |_, world, id, place| {
        world.entity_mut(id).pictures.remove(place);
        Ok(0)
    });
    natives.of_picture("shown_slot", |call, world, id, place| {
        call.returns(world.entity(id).shown_slot(&world.entity(id).pictures[place]))
    });
    macro_rules! settings {
        ($($field:ident: $give:expr, $read:expr;)+) => {$(
            natives.of_picture(stringify!($field), |call, world, id, place| {
                $give(call, world.entity(id).pictures[place].def.$field)
            });
            natives.of_picture(concat!("set_", stringify!($field)), |call, world, id, place| {
                world.entity_mut(id).pictures[place].def.$field = $read(call, 3)?;
                Ok(0)
            });
        )+};
    }
    settings! {
        color: give, numbers;
        offset: give, offset;
        side_count: |call, count| Call::returns(call, i32::from(count)), |call, n| value(call, n).map(|count: i32| count as u8);
        is_active: Call::returns, value;
        is_static: Call::returns, value;
        mirror_sides: Call::returns, value;
        cutout: Call::returns, value;
    }
}

fn offset(call: Call, first: usize) -> Result<[f64; 3]> {
    let farthest = f64::from(limits::PIXELS);
    Ok(numbers(call, first)?.map(|pixels| pixels.clamp(-farthest, farthest)))
}

/// The slot that argument 3 names, unless it is out of range.
fn slot(call: Call) -> Result<Option<usize>> {
    let slot: f64 = value(call, 3)?;
    Ok((slot.fract() == 0.0 && (0.0..PictureDef::SLOTS as f64).contains(&slot)).then_some(slot as usize))
}

fn add_textures(natives: Natives) {
    natives.of_picture("texture", |call, world, id, place| {
        let textures = &world.entity(id).pictures[place].def.textures;
        call.returns(slot(call)?.and_then(|slot| textures.get(slot)).map_or("", String::as_str))
    });
    natives.of_picture("set_texture", |call, world, id, place| {
        let path = value(call, 4)?;
        slot(call)?.map_or(Ok(()), |slot| world.set_texture(id, (place, slot), path))?;
        Ok(0)
    });
}
