//! The keyboard, mouse, pads and fingers as they really are, whoever takes their events.

use super::button::ButtonSet;
use super::pad::Pad;
use super::{Button, InputEvent, InputSettings, MOST_PADS, Signal, TickInput};
use glam::DVec2;
use std::collections::VecDeque;

const MOST_FINGERS: usize = 32;
const UNNAMED_PAD: &str = "Gamepad";

#[derive(Clone, Debug, Default)]
pub(super) struct Devices {
    /// As they were when the tick began, so that what is read is fixed for the whole of it.
    pub settings: InputSettings,
    /// Those that are connected, by number.
    pub pads: Vec<Pad>,
    /// What has happened and has not been settled yet.
    pub signals: VecDeque<Signal>,
    /// Keys and mouse buttons.
    held: ButtonSet,
    mouse: DVec2,
    fingers: Vec<(u32, DVec2)>,
    composition: String,
    is_unfocused: bool,
}

impl Devices {
    pub fn begin_tick(&mut self, input: &TickInput, dt: f64, settings: InputSettings) {
        self.settings = settings;
        for pad in &mut self.pads {
            pad.pass_time(dt);
            // The dead zones may have changed.
            pad.follow_analog(&settings, &mut self.signals);
        }
        input.events.iter().for_each(|event| self.take_in(event));
    }

    fn take_in(&mut self, event: &InputEvent) {
        let finite = |x, y| Some(DVec2::new(x, y)).filter(|point| point.is_finite());
        match *event {
            InputEvent::Down(button) if button.is_pad() => {
                self.press_on_pad(self.pads.first().map_or(1, |pad| pad.number), button, true);
            }
            InputEvent::Up(button) if button.is_pad() => {
                (1..=MOST_PADS).for_each(|pad| self.press_on_pad(pad, button, false));
            }
            InputEvent::Down(button) => self.hold(button, true, false),
            InputEvent::Up(button) => self.hold(button, false, false),
            InputEvent::Repeat(button) => {
                self.signals.extend((button.is_key() && self.held.contains(button)).then_some(Signal::Repeat(button)));
            }
            InputEvent::Text(ref text) => self.signals.extend((!text.is_empty()).then(|| Signal::Text(text.clone()))),
            InputEvent::Composition(ref text) => self.compose(text),
            InputEvent::PointerMove { x, y } => {
                if let Some(at) = finite(x, y).filter(|&at| at != self.mouse) {
                    self.mouse = at;
                    self.signals.push_back(Signal::PointerMove { pointer: Signal::MOUSE, at });
                }
            }
            InputEvent::Wheel { x, y } => {
                self.signals.extend(finite(x, y).filter(|&notches| notches != DVec2::ZERO).map(Signal::Wheel));
            }
            InputEvent::Focus(focused) => self.focus(focused),
            InputEvent::PadConnected { pad, ref name } => _ = self.connect(pad, name),
            InputEvent::PadDisconnected { pad } => self.disconnect(pad),
            InputEvent::PadButton { pad, button, is_down } => self.press_on_pad(pad, button, is_down),
            InputEvent::Stick { pad, side, x, y } => {
                if let Some(stick) = finite(x, y) {
                    self.use_pad(pad, |pad, _| pad.sticks[side as usize] = stick.clamp(DVec2::NEG_ONE, DVec2::ONE));
                }
            }
            InputEvent::Trigger { pad, side, value } => {
                if value.is_finite() {
                    self.use_pad(pad, |pad, _| pad.triggers[side as usize] = value.clamp(0.0, 1.0));
                }
            }
            InputEvent::Touch { id, x, y } => finite(x, y).into_iter().for_each(|at| self.touch(id, at)),
            InputEvent::TouchEnd { id, is_cancelled } => self.end_touch(id, is_cancelled),
        }
    }

    fn hold(&mut self, button: Button, is_down: bool, is_cancelled: bool) {
        if self.held.change(button, is_down) {
            let (pointer, at) = (Signal::MOUSE, self.mouse);
            self.signals.push_back(match (button.is_mouse(), is_down) {
                (true, true) => Signal::PointerDown { pointer, button, at },
                (true, false) => Signal::PointerUp { pointer, button, at, is_cancelled },
                (false, _) => Signal::Key { button, pad: None, is_down },
            });
        }
    }

    fn compose(&mut self, text: &str) {
        if self.composition != text {
            self.composition = text.to_owned();
            self.signals.push_back(Signal::Composition(text.to_owned()));
        }
    }

    fn focus(&mut self, focused: bool) {
        if !focused {
            self.held.buttons().for_each(|button| self.hold(button, false, true));
            self.pads.iter_mut().for_each(|pad| pad.release_everything(&mut self.signals));
            while let Some(&(id, _)) = self.fingers.first() {
                self.end_touch(id, true);
            }
            self.compose("");
        }
        if std::mem::replace(&mut self.is_unfocused, !focused) == focused {
            self.signals.push_back(Signal::Focus(focused));
        }
    }

    fn place_of(&self, pad: u8) -> Result<usize, usize> {
        self.pads.binary_search_by_key(&pad, |pad| pad.number)
    }

    /// Gives its place in the list, unless there can be no such pad.
    fn connect(&mut self, number: u8, name: &str) -> Option<usize> {
        (1..=MOST_PADS).contains(&number).then(|| {
            self.place_of(number).unwrap_or_else(|place| {
                let name = if name.is_empty() { UNNAMED_PAD } else { name };
                self.pads.insert(place, Pad { number, name: name.to_owned(), ..Pad::default() });
                self.signals.push_back(Signal::Pad { pad: number, name: name.to_owned(), is_connected: true });
                place
            })
        })
    }

    fn disconnect(&mut self, number: u8) {
        if let Ok(place) = self.place_of(number) {
            let mut pad = self.pads.remove(place);
            pad.release_everything(&mut self.signals);
            self.signals.push_back(Signal::Pad { pad: number, name: pad.name, is_connected: false });
        }
    }

    fn use_pad(&mut self, number: u8, change: impl FnOnce(&mut Pad, &mut VecDeque<Signal>)) {
        if let Some(place) = self.connect(number, "") {
            change(&mut self.pads[place], &mut self.signals);
            self.pads[place].follow_analog(&self.settings, &mut self.signals);
        }
    }

    fn press_on_pad(&mut self, number: u8, button: Button, is_down: bool) {
        if button.is_pad() && (is_down || self.place_of(number).is_ok()) {
            self.use_pad(number, |pad, signals| pad.press(button, is_down, signals));
        }
    }

    fn touch(&mut self, id: u32, at: DVec2) {
        let pointer = id.into();
        if let Some((_, last)) = self.fingers.iter_mut().find(|finger| finger.0 == id) {
            self.signals.extend((std::mem::replace(last, at) != at).then_some(Signal::PointerMove { pointer, at }));
        } else if self.fingers.len() < MOST_FINGERS {
            self.fingers.push((id, at));
            self.signals.push_back(Signal::PointerDown { pointer, button: Button::MouseLeft, at });
        }
    }

    fn end_touch(&mut self, id: u32, is_cancelled: bool) {
        if let Some(place) = self.fingers.iter().position(|finger| finger.0 == id) {
            let (_, at) = self.fingers.remove(place);
            self.signals.push_back(Signal::PointerUp {
                pointer: id.into(),
                button: Button::MouseLeft,
                at,
                is_cancelled,
            });
        }
    }
}
