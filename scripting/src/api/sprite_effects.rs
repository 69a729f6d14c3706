//! A sprite's resizing, pulsing, jiggling and flashing.

use crate::bind::{Builder, Call, Options};
use crate::schedule::timeline::return_change;
use crate::vm::Result;
use glam::DVec2;
use gondwana_runtime::internal::{Change, Ramp, RampCurve};
use gondwana_runtime::{JiggleSettings, Pulse, SpriteId};

const PULSE_LEG_SECONDS: f64 = 0.1;
const FLASH_SECONDS: f64 = 0.2;

/// What a jiggle takes when its options are silent.
struct JiggleDefaults {
    speed: f64,
    duration: f64,
    scale_intensity: f64,
}

pub(super) fn add_members(sprite: &mut Builder<SpriteId>) {
    sprite.events(&["resize_complete"]);
    add_resizing(sprite);
    add_jiggling(sprite);
    sprite.method("flash", |call, id| {
        let options = call.options(1, &["color", "duration", "easing"])?;
        let ramp = options.ramp(call, amount(&options, "duration", FLASH_SECONDS)?, RampCurve::default())?;
        let color = options.or("color", gondwana_formats::Color::WHITE)?;
        call.world().flash_sprite(id, color, ramp)?;
        Ok(0)
    });
}

/// An option for which a negative number counts as 0.
fn amount(options: &Options, name: &str, default: f64) -> Result<f64> {
    Ok(options.or(name, default)?.max(0.0))
}

/// By the options `duration` and `easing`.
fn ramp(call: Call, options: &Options) -> Result<Ramp> {
    options.ramp(call, amount(options, "duration", 0.0)?, RampCurve::default())
}

fn pulse(call: Call, n: usize) -> Result<Pulse> {
    let options = call.options(n, &["grow", "shrink", "loop"])?;
    let leg = |name| amount(&options, name, PULSE_LEG_SECONDS);
    Ok(Pulse { grow: leg("grow")?, shrink: leg("shrink")?, repeats: options.or("loop", false)? })
}

fn add_resizing(sprite: &mut Builder<SpriteId>) {
    sprite.getter("resizing", |call, id| call.world().sprites[id].is_resizing());
    sprite.method("resize_to", |call, id| {
        let (size, ramp) = (call.point(1)?, ramp(call, &call.options(3, &["duration", "easing"])?)?);
        call.world().resize_sprite_along(id, size, ramp)?;
        return_change(call, Change::Resize(id))
    });
    sprite.method("scale_by", |call, id| {
        let (factor, ramp) = (call.arg(1)?, ramp(call, &call.options(2, &["duration", "easing"])?)?);
        call.world().scale_sprite_along(id, factor, ramp)?;
        return_change(call, Change::Resize(id))
    });
    sprite.method("pulse_to", |call, id| {
        let (peak, pulse) = (call.point(1)?, pulse(call, 3)?);
        call.world().pulse_sprite(id, peak, pulse)?;
        Ok(0)
    });
    sprite.method("pulse_by", |call, id| {
        let (factor, pulse) = (call.arg(1)?, pulse(call, 2)?);
        call.world().pulse_sprite_by(id, factor, pulse)?;
        Ok(0)
    });
    sprite.method("cancel_resize", |call, id| {
        call.world().stop_resize(id, None);
        Ok(0)
    });
    sprite.method("stop_pulse", |call, id| {
        let options = call.options(1, &["snap_back", "duration", "easing"])?;
        let way_back = options.or("snap_back", true)?.then_some(ramp(call, &options)?);
        call.world().stop_resize_along(id, way_back);
        Ok(0)
    });
}

fn start_jiggle(call: Call, id: SpriteId, defaults: JiggleDefaults) -> Result<usize> {
    let names =
        ["intensity", "speed", "duration", "easing", "loop", "affects_scale", "scale_intensity", "decay", "phases"];
    let options = call.options(1, &names)?;
    let (duration, loops) = (amount(&options, "duration", defaults.duration)?, options.or("loop", false)?);
    let scale_intensity = amount(&options, "scale_intensity", defaults.scale_intensity)?;
    let settings = JiggleSettings {
        intensity: options.or("intensity", DVec2::splat(2.0))?.max(DVec2::ZERO),
        speed: amount(&options, "speed", defaults.speed)?,
        duration: (duration > 0.0 && !loops).then_some(duration),
        scale_intensity: if options.or("affects_scale", false)? { scale_intensity } else { 0.0 },
        decays: options.or("decay", true)?,
        phases: options.get("phases")?,
    };
    let decay = options.ramp(call, duration, RampCurve::default())?.curve;
    call.world().start_jiggle_along(id, settings, decay);
    Ok(0)
}

fn add_jiggling(sprite: &mut Builder<SpriteId>) {
    let jiggle = |call: Call, id: SpriteId| call.world().sprites[id].jiggle();
    sprite.getter("jiggling", move |call, id| jiggle(call, id).is_some());
    sprite.getter("jiggle_scale", move |call, id| jiggle(call, id).map_or(1.0, |(_, scale)| scale));
    sprite.method("jiggle_offset", move |call, id| call.returns(jiggle(call, id).map_or(DVec2::ZERO, |(by, _)| by)));
    sprite.method("start_jiggle", |call, id| {
        start_jiggle(call, id, JiggleDefaults { speed: 8.0, duration: 0.25, scale_intensity: 0.02 })
    });
    sprite.method("jiggle_once", |call, id| {
        start_jiggle(call, id, JiggleDefaults { speed: 12.0, duration: 0.18, scale_intensity: 0.015 })
    });
    sprite.method("stop_jiggle", |call, id| {
        call.world().stop_jiggle(id);
        Ok(0)
    });
}
