//! Views: their place on the screen, their zoom, and converting and picking through them.

use super::z_order;
use crate::bind::{Api, Builder, Call, Class, Life, List, Namespace, Options, Px};
use crate::schedule::timeline::return_change;
use crate::vm::{Lua, Result};
use glam::DVec2;
use gondwana_formats::{Rect, unknown_name};
use gondwana_runtime::internal::{Change, Ramp, RampCurve};
use gondwana_runtime::{Area, LayerId, Pace, ViewId};

const RESOLUTIONS: [&str; 2] = ["frame", "window"];

pub(super) fn declare(api: &mut Api, lua: Lua) {
    api.declare(lua, Class::View, Life::IN_WORLD, 0, |class| {
        class.with(add_settings);
        class.with(add_conversions);
        class.with(super::effects::add_members);
        class.with(super::effects::add_shake);
        super::shaders::add_property(class);
        class.with(super::drawing::add_makers);
    });
}

pub(super) fn add_to(gw: &mut Builder<Namespace>) {
    gw.getter("view", |call, _| call.world().main_view());
    gw.function("views", |call| call.returns(List(call.world().live_views())));
    gw.function("add_view", |call| {
        let options = Options::for_class(call.arg(1)?, Class::View, &[])?;
        let view = call.world().add_view()?;
        call.returns(options.set_up(view)?)
    });
}

/// How a pan or a zoom goes.
pub(super) enum Approach {
    Paced(Pace),
    Eased(Ramp),
}

/// By the options `duration`, `rate` and `easing`. With neither of the first two it is immediate.
pub(super) fn approach(call: Call, options: &Options) -> Result<Approach> {
    match (options.get::<Option<f64>>("duration")?, options.get("rate")?, options.has("easing")) {
        (Some(_), Some(_), _) => Err("give either 'duration' or 'rate', not both".into()),
        (_, Some(_), true) => Err("'easing' needs a 'duration', not a 'rate'".into()),
        (_, Some(rate), false) => Ok(Approach::Paced(Pace::Rate(rate))),
        (duration, None, false) => Ok(Approach::Paced(Pace::Duration(duration.unwrap_or(0.0)))),
        (duration, None, true) => {
            options.ramp(call, duration.unwrap_or(0.0), RampCurve::default()).map(Approach::Eased)
        }
    }
}

fn add_settings(view: &mut Builder<ViewId>) {
    view.raw_property("camera", super::camera::camera_of, None);
    view.field("visible", |world, id| &mut world.views[id].visible);
    view.checked_field("z", |world, id| &mut world.views[id].z, z_order);
    view.field("background", |world, id| &mut world.views[id].background);
    view.property(
        "resolution",
        |call, id| RESOLUTIONS[usize::from(call.world().views[id].is_sharp)],
        |call, id, name: String| {
            let place = RESOLUTIONS.iter().position(|&known| known == name);
            call.world().views[id].is_sharp = place.ok_or_else(|| unknown_name("resolution", &name, RESOLUTIONS))? == 1;
            Ok(())
        },
    );
    let shown = |call: Call, id: ViewId| {
        let world = call.world();
        let is_valid = |layer: &LayerId| world.is_valid((*layer).into());
        world.views[id].layers.as_ref().map(|layers| List(layers.iter().copied().filter(is_valid).collect::<Vec<_>>()))
    };
    view.property("layers", shown, |call, id, layers| {
        call.world().views[id].list_layers(layers);
        Ok(())
    });
    view.numbers(
        "rect",
        |call, id| call.world().views[id].rect(),
        |call, id, [Px(x), Px(y), Px(w), Px(h)]| {
            if w < 0 || h < 0 {
                return Err(format!("a view's size must not be negative, got {w} x {h}").into());
            }
            call.world().set_view_rect(id, Rect::new(x, y, w, h));
            Ok(())
        },
    );
    view.property(
        "zoom",
        |call, id| call.world().views[id].zoom(),
        |call, id, zoom| {
            call.world().zoom_view(id, zoom, Pace::Duration(0.0), None);
            Ok(())
        },
    );
    view.method("zoom_to", |call, id| {
        let (zoom, options) = (call.arg(1)?, call.options(2, &["duration", "rate", "easing", "around", "layer"])?);
        let (around, (parallax, shift)) =
            (options.get::<Option<DVec2>>("around")?, plane(call, id, options.get("layer")?));
        let around = around.map(|point| (point - shift, parallax));
        match approach(call, &options)? {
            Approach::Paced(pace) => call.world().zoom_view(id, zoom, pace, around),
            Approach::Eased(ramp) => call.world().zoom_view_along(id, zoom, ramp, around),
        }
        return_change(call, Change::Zoom(id))
    });
}

/// A layer's parallax, and its shift on the screen.
fn plane(call: Call, view: ViewId, layer: Option<LayerId>) -> (DVec2, DVec2) {
    let world = call.world();
    let layer = layer.map(|layer| &world.layers[layer]);
    layer.map_or((DVec2::ONE, DVec2::ZERO), |layer| (layer.parallax, world.views[view].parallax_shift(layer)))
}

fn add_conversions(view: &mut Builder<ViewId>) {
    view.method("world_to_screen", |call, id| {
        let (point, (parallax, shift)) = (call.point(1)?, plane(call, id, call.arg(3)?));
        call.returns(call.world().views[id].world_to_screen(point, parallax) + shift)
    });
    view.method("screen_to_world", |call, id| {
        let (point, (parallax, shift)) = (call.point(1)?, plane(call, id, call.arg(3)?));
        call.returns(call.world().views[id].screen_to_world(point - shift, parallax))
    });
    view.method("cell_at", |call, id| {
        let (point, layer): (_, LayerId) = (call.point(1)?, call.arg(3)?);
        let world = call.world();
        let layer = &world.layers[layer];
        call.returns(layer.grid().pick(world.views[id].screen_to_layer(point, layer)))
    });
    view.method("sprites_at", |call, id| {
        let (point, layer) = (call.point(1)?, call.arg(3)?);
        call.returns(List(call.world().search_screen(id, Area::new(point, DVec2::ZERO), layer)?))
    });
    view.method("sprites_in", |call, id| {
        let (area, layer) = (call.area(1)?, call.arg(5)?);
        call.returns(List(call.world().search_screen(id, area, layer)?))
    });
}
