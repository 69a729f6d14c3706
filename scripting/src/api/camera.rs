//! A view's camera.

use super::movement::Target;
use super::view::{Approach, approach};
use crate::bind::{Api, Builder, Call, Class, FromLua, Life, Whole};
use crate::schedule::timeline::return_change;
use crate::vm::{Lua, Result, Value};
use glam::DVec2;
use gondwana_formats::unknown_name;
use gondwana_runtime::internal::Change;
use gondwana_runtime::{CameraBounds, CameraFollow, LayerId, ViewId};

pub(super) fn camera_of<'a>(call: Call<'a>, view: Value<'a>) -> Result<Value<'a>> {
    ViewId::from_lua(view).map(|id| call.kept_handle(Class::Camera, id.slot(), id.to_bits()))
}

pub(super) fn declare(api: &mut Api, lua: Lua) {
    api.declare(lua, Class::Camera, Life { remove: Life::PERMANENT.remove, ..Life::IN_WORLD }, 0, |class| {
        class.with(add_members)
    });
}

fn position(call: Call, id: ViewId) -> DVec2 {
    call.world().views[id].camera.position()
}

fn place(call: Call, id: ViewId, position: DVec2) -> Result<()> {
    call.world().place_camera(id, position);
    Ok(())
}

fn add_members(camera: &mut Builder<ViewId>) {
    camera.getter("view", |_, id| id);
    camera.property(
        "layer",
        |call, id| {
            let world = call.world();
            world.views[id].camera.layer.filter(|&layer| world.is_valid(layer.into()))
        },
        |call, id, layer: Option<LayerId>| {
            call.world().views[id].camera.layer = layer;
            place(call, id, position(call, id))
        },
    );
    camera.field("rotation", |world, id| &mut world.views[id].camera.rotation);
    camera.numbers("position", position, |call, id, point| place(call, id, DVec2::from_array(point)));
    for (axis, name) in ["x", "y"].into_iter().enumerate() {
        camera.property(
            name,
            move |call, id| Whole(position(call, id)[axis]),
            move |call, id, value| {
                let mut point = position(call, id);
                point[axis] = value;
                place(call, id, point)
            },
        );
    }
    camera.method("pan_by", |call, id| place(call, id, position(call, id) + call.point(1)?).map(|()| 0));
    camera.method("center_on", |call, id| {
        let half = call.world().views[id].visible_size() / 2.0;
        place(call, id, call.point(1)? - half).map(|()| 0)
    });
    camera.method("pan_to", |call, id| {
        let (goal, options) = (call.point(1)?, call.options(3, &["duration", "rate", "easing"])?);
        match approach(call, &options)? {
            Approach::Paced(pace) => call.world().pan_camera(id, goal, pace),
            Approach::Eased(ramp) => call.world().pan_camera_along(id, goal, ramp),
        }
        return_change(call, Change::Pan(id))
    });
    camera.method("follow", follow);
    camera.method("unfollow", |call, id| {
        call.world().views[id].camera.follow = None;
        Ok(0)
    });
    camera.method("bounds", |call, id| call.world().camera_bounds(id).map_or(Ok(0), |bounds| call.returns(bounds)));
    camera.method("set_bounds", |call, id| {
        let bounds = if call.arg_count() == 0 { CameraBounds::Free } else { CameraBounds::Fixed(call.area(1)?) };
        call.world().set_camera_bounds(id, bounds);
        Ok(0)
    });
}

fn follow(call: Call, id: ViewId) -> Result<usize> {
    let (target, options) = (call.arg::<Target>(1)?, call.options(2, &["rate", "anchor", "dead_zone", "axis"])?);
    let axis = options.get::<Option<&str>>("axis")?.map(|axis| {
        ["x", "y"].iter().position(|&known| known == axis).ok_or_else(|| unknown_name("axis", axis, ["x", "y"]))
    });
    let follow = CameraFollow {
        target: target.in_world(),
        rate: options.or("rate", 0.0)?,
        anchor: options.or("anchor", DVec2::splat(0.5))?.clamp(DVec2::ZERO, DVec2::ONE),
        dead_zone: options.get("dead_zone")?,
        axis: axis.transpose()?,
    };
    call.world().views[id].camera.start_following(follow);
    if let Target::Function(function) = target {
        call.game.suppliers.set_camera_target(id, function);
    }
    Ok(0)
}
