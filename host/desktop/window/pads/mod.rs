//! The player's gamepads, through gilrs.

mod corrections;
mod screen_saver;
mod translator;

use crate::desktop::messages::report;
use corrections::Corrections;
use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder};
use gilrs::{EventType, GamepadId, Gilrs, GilrsBuilder};
use gondwana_runtime::input::{Rumble, TickInput};
use screen_saver::ScreenSaver;
use std::collections::{BTreeMap, HashMap};
use std::time::Duration;
use translator::Translator;
use winit::window::Window;

/// gilrs sets the motors on a thread that wakes every 50 ms.
const TIME_TO_STOP_MOTORS: Duration = Duration::from_millis(70);

pub struct Pads {
    /// Nothing if it could not start.
    gilrs: Option<Gilrs>,
    translator: Translator<GamepadId>,
    corrections: HashMap<GamepadId, Corrections>,
    screen_saver: ScreenSaver,
    has_polled: bool,
    /// By pad, for those that are asked to rumble. An effect plays until it is dropped; a pad with no motors has none.
    motors: BTreeMap<u8, (Rumble, Option<Effect>)>,
}

fn start_gilrs() -> Result<Gilrs, String> {
    #[cfg(target_os = "linux")]
    crate::desktop::late_libraries::open_udev()?;
    // The game sets the dead zones, so a recording holds what the sticks really did.
    GilrsBuilder::new().with_default_filters(false).set_update_state(false).build().map_err(|error| error.to_string())
}

pub fn describe_pads() -> String {
    match start_gilrs().map(|gilrs| Vec::from_iter(gilrs.gamepads().map(|(_, pad)| pad.name().to_owned()))) {
        Ok(names) if names.is_empty() => "none connected".into(),
        Ok(names) => names.join(", "),
        Err(reason) => format!("none: {reason}"),
    }
}

impl Pads {
    pub fn open() -> Self {
        let gilrs = start_gilrs().inspect_err(|error| report(format_args!("playing without gamepads: {error}"))).ok();
        let (translator, corrections, screen_saver, motors) = Default::default();
        Self { gilrs, translator, corrections, screen_saver, has_polled: false, motors }
    }

    /// Adds what has happened since the last call. Pads report to every program, so only one that `has_focus` is
    /// told of their controls.
    pub fn poll(&mut self, has_focus: bool, input: &mut TickInput, window: &Window) {
        let Some(gilrs) = &mut self.gilrs else { return };
        let mut is_played = false;
        if !std::mem::replace(&mut self.has_polled, true) {
            input.events.extend(gilrs.gamepads().filter_map(|(id, pad)| self.translator.connect(id, pad.name())));
        }
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            gilrs.update(&event);
            match event.event {
                EventType::Connected => {
                    input.events.extend(self.translator.connect(event.id, gilrs.gamepad(event.id).name()));
                }
                EventType::Disconnected => {
                    self.corrections.remove(&event.id);
                    input.events.extend(self.translator.disconnect(event.id));
                }
                control => {
                    let corrections =
                        self.corrections.entry(event.id).or_insert_with(|| Corrections::of(&gilrs.gamepad(event.id)));
                    for control in corrections.apply(control) {
                        if let Some(event) = self.translator.control(event.id, control).filter(|_| has_focus) {
                            is_played |= screen_saver::is_deliberate(&event);
                            translator::push_merging(input, event);
                        }
                    }
                }
            }
        }
        self.screen_saver.follow(is_played, window);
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
