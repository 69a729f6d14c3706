//! Display effects on views and layers, and their handles.

use crate::bind::easing::{FEWEST_STEPS, GivenEasing};
use crate::bind::{Api, Builder, Call, Class, Extent, FromLua, OUTCOME, Options, Told};
use crate::schedule::timeline::{self, ticket_of};
use crate::vm::{Lua, Result, Value};
use gondwana_formats::Named;
use gondwana_runtime::internal::{Ease, Ramp};
use gondwana_runtime::{EffectKind, RevealDirection, Surface, Travel};

const DEFAULT_SECONDS: f64 = 0.5;
const DEFAULT_SHAKE_PIXELS: f64 = 8.0;

pub(super) fn declare(api: &mut Api, lua: Lua) {
    api.declare(lua, Class::Effect, timeline::LIFE, 1, |class| {
        class.ends(Class::Effect, Told::Event);
        class.raw_property(
            "progress",
            |call, handle| {
                let at_end = f64::from(handle.user_value(OUTCOME).truthy());
                Ok(call.push(call.world().effect_progress(ticket_of(handle)).unwrap_or(at_end)))
            },
            None,
        );
    });
}

/// A direction by either of its names, such as `right` and `left_to_right`.
pub(super) struct Way(pub Travel);

impl FromLua<'_> for Way {
    fn from_lua(value: Value) -> Result<Self> {
        let name = <&str>::from_lua(value)?;
        Ok(Self(RevealDirection::from_name(name).map(Travel::from).or_else(|_| Travel::from_name(name))?))
    }
}

/// The effects that views and layers share.
pub(super) fn add_members(surface: &mut Builder<Surface>) {
    for (name, kind) in [("fade_in", EffectKind::FadeIn as fn(_) -> _), ("fade_out", EffectKind::FadeOut)] {
        surface.method(name, move |call, surface| {
            let names: &[&str] = match surface {
                Surface::View(_) => &["duration", "easing", "color"],
                Surface::Layer(_) => &["duration", "easing"],
            };
            let options = call.options(1, names)?;
            start(call, surface, kind(options.get("color")?), &options, Ease::Linear)
        });
    }
    for (name, kind, easing) in [
        ("slide_in", EffectKind::SlideIn as fn(_) -> _, Ease::OutCubic),
        ("slide_out", EffectKind::SlideOut, Ease::InCubic),
        ("wipe_in", EffectKind::WipeIn, Ease::Linear),
        ("wipe_out", EffectKind::WipeOut, Ease::Linear),
    ] {
        surface.method(name, move |call, surface| {
            let options = call.options(1, &["duration", "easing", "direction"])?;
            start(call, surface, kind(options.or("direction", Way(Travel::Right))?.0), &options, easing)
        });
    }
}

pub(super) fn add_shake(view: &mut Builder<Surface>) {
    view.method("shake", |call, surface| {
        if matches!(surface, Surface::Layer(_)) {
            return Err("only a view can shake".into());
        }
        let options = call.options(1, &["duration", "easing", "intensity", "decay", "seed"])?;
        let Extent(intensity) = options.or("intensity", Extent(DEFAULT_SHAKE_PIXELS))?;
        let seed = options.get::<Option<f64>>("seed")?.map(f64::to_bits);
        let kind = EffectKind::Shake { intensity, decay: options.or("decay", true)?, seed };
        start(call, surface, kind, &options, Ease::Linear)
    });
}

fn start(call: Call, surface: Surface, kind: EffectKind, options: &Options, easing: Ease) -> Result<usize> {
    let duration = options.or("duration", DEFAULT_SECONDS)?;
    let curve = options.or("easing", GivenEasing::Named(easing))?.sampled(call, FEWEST_STEPS)?;
    let ticket = call.world().start_effect_along(surface, kind, Ramp::new(duration, curve));
    timeline::return_ticket(call, Class::Effect, ticket)
}
