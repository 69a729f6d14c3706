//! The player's gamepads, through gilrs.

mod translator;

use crate::desktop::messages::report;
use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder};
use gilrs::{EventType, GamepadId, Gilrs, GilrsBuilder};
use gondwana_runtime::input::{Rumble, TickInput};
use std::collections::BTreeMap;
use std::time::Duration;
use translator::Translator;

/// gilrs sets the motors on a thread that wakes every 50 ms.
const TIME_TO_STOP_MOTORS: Duration = Duration::from_millis(70);

pub struct Pads {
    /// Nothing if it could not start.
    gilrs: Option<Gilrs>,
    translator: Translator<GamepadId>,
    has_polled: bool,
    /// By pad, for those that are asked to rumble. An effect plays until it is dropped; a pad with no motors has none.
    motors: BTreeMap<u8, (Rumble, Option<Effect>)>,
}

impl Pads {
    pub fn open() -> Self {
        // The game sets the dead zones, so a recording holds what the sticks really did.
        let built = GilrsBuilder::new().with_default_filters(false).set_update_state(false).build();
        let gilrs = built.inspect_err(|error| report(format_args!("playing without gamepads: {error}"))).ok();
        Self { gilrs, translator: Translator::default(), has_polled: false, motors: BTreeMap::new() }
    }

    /// Adds what has happened since the last call. Pads report to every program, so only one that `has_focus` is
    /// told of their controls.
    pub fn poll(&mut self, has_focus: bool, input: &mut TickInput) {
        let Some(gilrs) = &mut self.gilrs else { return };
        if !std::mem::replace(&mut self.has_polled, true) {
            input.events.extend(gilrs.gamepads().filter_map(|(id, pad)| self.translator.connect(id, pad.name())));
        }
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            gilrs.update(&event);
            match event.event {
                EventType::Connected => {
                    input.events.extend(self.translator.connect(event.id, gilrs.gamepad(event.id).name()));
                }
                EventType::Disconnected => input.events.extend(self.translator.disconnect(event.id)),
                control => {
                    if let Some(event) = self.translator.control(event.id, control).filter(|_| has_focus) {
                        translator::push_merging(input, event);
                    }
                }
            }
        }
    }

    /// Keeps each pad's motors as `wanted`.
    pub fn rumble(&mut self, wanted: impl Fn(u8) -> Rumble) {
        let Some(gilrs) = &mut self.gilrs else { return };
        let mut running = std::mem::take(&mut self.motors);
        for (pad, id) in self.translator.connected() {
            let rumble = wanted(pad);
            if rumble != Rumble::default() {
                let unchanged = running.remove(&pad).filter(|motors| motors.0 == rumble);
                self.motors.insert(pad, unchanged.unwrap_or_else(|| (rumble, start_motors(gilrs, id, rumble))));
            }
        }
    }
}

fn start_motors(gilrs: &mut Gilrs, id: GamepadId, rumble: Rumble) -> Option<Effect> {
    let magnitude = |share: f64| (share * f64::from(u16::MAX)) as u16;
    let motor = |kind| BaseEffect { kind, ..BaseEffect::default() };
    let effect = EffectBuilder::new()
        .add_effect(motor(BaseEffectType::Strong { magnitude: magnitude(rumble.strong) }))
        .add_effect(motor(BaseEffectType::Weak { magnitude: magnitude(rumble.weak) }))
        .gamepads(&[id])
        .finish(gilrs);
    effect.ok().filter(|effect| effect.play().is_ok())
}

impl Drop for Pads {
    /// Some pads keep to their last order after the program has gone.
    fn drop(&mut self) {
        if std::mem::take(&mut self.motors).into_values().any(|(_, effect)| effect.is_some()) {
            std::thread::sleep(TIME_TO_STOP_MOTORS);
        }
    }
}
