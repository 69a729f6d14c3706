//! The opacity and the fades that sprites and drawings share.

use super::share;
use crate::bind::{Builder, Call, Seconds};
use crate::schedule::timeline::return_change;
use crate::vm::Result;
use gondwana_runtime::internal::{Change, Ramp, RampCurve};
use gondwana_runtime::{Mover, Transition, World};

const DEFAULT_SECONDS: f64 = 0.3;

/// The options `duration` and `easing` of a fade or a reveal, as argument `n`.
pub(super) fn ramp(call: Call, n: usize) -> Result<Ramp> {
    let options = call.options(n, &["duration", "easing"])?;
    options.ramp(call, options.or("duration", Seconds(DEFAULT_SECONDS))?.0, RampCurve::default())
}

fn fade_of(subject: Mover) -> Change {
    match subject {
        Mover::Sprite(id) => Change::SpriteFade(id),
        Mover::Drawing(id) => Change::Drawing(id, Transition::Fade),
    }
}

fn is_fading(world: &World, subject: Mover) -> bool {
    match subject {
        Mover::Sprite(id) => world.sprites[id].is_fading(),
        Mover::Drawing(id) => world.drawings[id].is_in_transition(Transition::Fade),
    }
}

fn start(call: Call, subject: Mover, to: f64, ramp: Ramp) -> Result<usize> {
    match subject {
        Mover::Sprite(id) => call.world().fade_sprite_along(id, share(to), ramp),
        Mover::Drawing(id) => call.world().drawings[id].start_transition_along(Transition::Fade, share(to), ramp),
    }
    return_change(call, fade_of(subject))
}

/// What is hidden, or opaque and not fading, starts from clear.
fn prepare_to_fade_in(world: &mut World, subject: Mover) {
    let is_fading = is_fading(world, subject);
    let (is_visible, opacity) = match subject {
        Mover::Sprite(id) => (world.sprites[id].figure.visible, &mut world.sprites[id].opacity),
        Mover::Drawing(id) => (world.drawings[id].visible, &mut world.drawings[id].opacity),
    };
    if !is_visible || (*opacity == 1.0 && !is_fading) {
        *opacity = 0.0;
    }
}

pub(super) fn add_members(class: &mut Builder<Mover>) {
    class.events(&["fade_complete"]);
    class.property(
        "opacity",
        |call, subject| match subject {
            Mover::Sprite(id) => call.world().sprites[id].opacity,
            Mover::Drawing(id) => call.world().drawings[id].opacity,
        },
        |call, subject, opacity| {
            let mut world = call.world();
            world.cancel_change(fade_of(subject));
            match subject {
                Mover::Sprite(id) => world.sprites[id].opacity = share(opacity),
                Mover::Drawing(id) => world.drawings[id].set_opacity(share(opacity)),
            }
            Ok(())
        },
    );
    class.getter("fading", |call, subject| is_fading(&call.world(), subject));
    class.method("fade_to", |call, subject| start(call, subject, call.arg(1)?, ramp(call, 2)?));
    class.method("fade_out", |call, subject| start(call, subject, 0.0, ramp(call, 1)?));
    class.method("fade_in", |call, subject| {
        let ramp = ramp(call, 1)?;
        prepare_to_fade_in(&mut call.world(), subject);
        start(call, subject, 1.0, ramp)
    });
    class.method("cancel_fade", |call, subject| {
        call.world().cancel_change(fade_of(subject));
        Ok(0)
    });
}
