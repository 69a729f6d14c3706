//! Darkness, and its reveal sources.

use super::{Amount, Handled, Of, Radius, Spot, add_bounds, add_list, declare_drawing, declare_unseen};
use crate::api::share;
use crate::bind::{Api, Builder, Call, Class, FromLua, Whole, expected};
use crate::vm::{Lua, Result, Value};
use glam::DVec2;
use gondwana_runtime::{Darkness, DrawingId, LayerId, RevealSource, Surface, Tracking, World};

/// A light or a light group.
struct Tracked(DrawingId);

impl FromLua<'_> for Tracked {
    fn from_lua(value: Value) -> Result<Self> {
        match Class::of(value) {
            Some(Class::Light | Class::LightGroup) => DrawingId::from_lua(value).map(Self),
            _ => Err(expected("a light or a light group", value)),
        }
    }
}

pub(super) fn declare(api: &mut Api, lua: Lua) {
    declare_drawing(api, lua, Class::Darkness, add_darkness_members);
    declare_unseen(api, lua, Class::RevealSource, 0, add_source_members);
}

fn add_darkness_members(class: &mut Builder<Of<Darkness>>) {
    class.with(add_bounds);
    class.field("color", |world, it| &mut it.get(world).color);
    class.checked_field("inner_ratio", |world, it| &mut it.get(world).falloff.inner, share);
    class.checked_field("midpoint_ratio", |world, it| &mut it.get(world).falloff.midpoint, share);
    class.checked_field("midpoint_strength", |world, it| &mut it.get(world).falloff.strength, share);
    class.property(
        "projection_layer",
        |call, it| {
            let mut world = call.world();
            it.get(&mut world).layer.filter(|&layer| world.is_valid(layer.into()))
        },
        |call, it, layer: Option<LayerId>| {
            let mut world = call.world();
            if layer.is_some() && matches!(world.drawings[it.id].surface(), Surface::Layer(_)) {
                return Err("only darkness on a view has a projection layer".into());
            }
            it.get(&mut world).layer = layer;
            Ok(())
        },
    );
    class.method("add_reveal_source", |call, it| {
        call.returns(super::make(call, call.arg(1)?, Class::RevealSource, |world| world.add_reveal_source(it.id))?)
    });
    add_list(class, "reveal_sources", Class::RevealSource);
    class.method("track", track);
    class.method("untrack", |call, it| {
        let Tracked(target) = call.arg(1)?;
        call.world().untrack(it.id, target);
        Ok(0)
    });
}

fn track(call: Call, darkness: Of<Darkness>) -> Result<usize> {
    let Tracked(target) = call.arg(1)?;
    let options = call.options(2, &["radius_scale", "intensity_scale", "follow_intensity"])?;
    let before = {
        let world = call.world();
        let source = world.tracking_source(darkness.id, target).and_then(|id| world.atmosphere::<RevealSource>(id));
        source.map(|source| source.tracking).unwrap_or_default()
    };
    let tracking = Tracking {
        radius_scale: options.or("radius_scale", Amount(before.radius_scale))?.0,
        intensity_scale: options.or("intensity_scale", Amount(before.intensity_scale))?.0,
        follow_intensity: options.or("follow_intensity", before.follow_intensity)?,
    };
    let source = call.world().track(darkness.id, target, tracking)?;
    call.returns(source.map(|id| Handled(Class::RevealSource, id)))
}

fn tracked_light(world: &World, id: DrawingId) -> Option<DrawingId> {
    world.atmosphere(id).and_then(RevealSource::light)
}

fn refuse_if_tracking(world: &mut World, id: DrawingId) -> Result<()> {
    tracked_light(world, id).map_or(Ok(()), |_| Err("this source tracks a light; change the light instead".into()))
}

fn add_source_members(class: &mut Builder<Of<RevealSource>>) {
    let position = |world: &World, id| world.drawings[tracked_light(world, id).unwrap_or(id)].position;
    class.with(|class| Spot { position, release: refuse_if_tracking }.add_members(class));
    class.property(
        "radius",
        |call, it| {
            let mut world = call.world();
            let scale = it.get(&mut world).tracking.radius_scale;
            let light = tracked_light(&world, it.id);
            Whole(light.map_or(world.drawings[it.id].size().x, |light| world.drawings[light].size().x * scale) / 2.0)
        },
        |call, it, Radius(radius)| {
            let mut world = call.world();
            refuse_if_tracking(&mut world, it.id).map(|()| world.drawings[it.id].set_size(DVec2::splat(2.0 * radius)))
        },
    );
    class.checked_field("intensity", |world, it| &mut it.get(world).intensity, share);
    class.getter("current_intensity", |call, it| {
        let world = call.world();
        world.atmosphere(it.id).map(|source: &RevealSource| source.hole(&world.drawings[it.id], &world.drawings).1)
    });
    class.field("enabled", |world, it| &mut it.get(world).enabled);
    class.checked_field("radius_scale", |world, it| &mut it.get(world).tracking.radius_scale, |Amount(scale)| scale);
    class.checked_field("intensity_scale", |world, it| &mut it.get(world).tracking.intensity_scale, |Amount(by)| by);
    class.field("follow_intensity", |world, it| &mut it.get(world).tracking.follow_intensity);
    class.getter("darkness", |call, it| it.get(&mut call.world()).darkness());
    class.getter("light", |call, it| it.get(&mut call.world()).light());
}
