//! Gathers the window's keyboard, mouse and touch events into the next tick's input.

use super::fingers::Fingers;
use crate::keys;
use crate::player::Placement;
use glam::DVec2;
use gondwana_runtime::input::{Button, InputEvent, TickInput};
use winit::event::{DeviceEvent, ElementState, Ime, KeyEvent, MouseButton, MouseScrollDelta, Touch, WindowEvent};
use winit::keyboard::{ModifiersState, PhysicalKey};

/// Touch pads scroll by pixels.
const PIXELS_PER_NOTCH: f64 = 40.0;

#[derive(Default)]
pub struct Devices {
    pub pending: TickInput,
    pub has_lost_focus: bool,
    fingers: Fingers,
    modifiers: ModifiersState,
    has_had_focus: bool,
    wheel_button_rose: bool,
}

impl Devices {
    /// On X11, a wheel that acts as buttons 4 to 7 (under VNC or in a virtual machine) scrolls on the press and again
    /// on the release. The raw event that comes just before tells the two apart.
    pub fn take_in_raw(&mut self, event: &DeviceEvent) {
        self.wheel_button_rose = cfg!(target_os = "linux")
            && matches!(event, DeviceEvent::Button { button: 4..=7, state: ElementState::Released });
    }

    pub fn take_in(&mut self, event: &WindowEvent, placement: &Placement) {
        match *event {
            // Synthetic presses are of keys already held when focus came, such as the Tab of Alt+Tab.
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => self.key(event),
            WindowEvent::Ime(Ime::Commit(ref text)) => self.text(text),
            WindowEvent::Ime(Ime::Preedit(ref text, _)) => {
                self.pending.events.push(InputEvent::Composition(text.clone()))
            }
            WindowEvent::Ime(Ime::Disabled) => self.pending.events.push(InputEvent::Composition(String::new())),
            WindowEvent::Touch(Touch { id, phase, location, .. }) => {
                let at = placement.window_to_frame(DVec2::new(location.x, location.y));
                self.fingers.take_in(id, phase, at, &mut self.pending);
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::MouseInput { state, button, .. } => self.button(mouse_button(button), state),
            WindowEvent::CursorMoved { position, .. } => {
                let DVec2 { x, y } = placement.window_to_frame(DVec2::new(position.x, position.y));
                // A mouse may report a thousand times a second.
                self.pending.events.pop_if(|last| matches!(last, InputEvent::PointerMove { .. }));
                self.pending.events.push(InputEvent::PointerMove { x, y });
            }
            WindowEvent::MouseWheel { delta, .. } if !self.wheel_button_rose => {
                let notches = match delta {
                    MouseScrollDelta::LineDelta(x, y) => DVec2::new(x.into(), y.into()),
                    MouseScrollDelta::PixelDelta(pixels) => DVec2::new(pixels.x, pixels.y) / PIXELS_PER_NOTCH,
                };
                // winit's x is the way that the content should move. Subtracting keeps zero positive.
                self.pending.events.push(InputEvent::Wheel { x: 0.0 - notches.x, y: notches.y });
            }
            // A new window reports having no focus just before it gets it, which would start a game paused.
            WindowEvent::Focused(focused) if focused || self.has_had_focus => {
                (self.has_had_focus, self.has_lost_focus) = (true, !focused);
                if !focused {
                    self.fingers.forget();
                }
                self.pending.events.push(InputEvent::Focus(focused));
            }
            _ => {}
        }
    }

    fn key(&mut self, event: &KeyEvent) {
        match event.physical_key {
            PhysicalKey::Code(code) if event.repeat => {
                self.pending.events.extend(keys::button_of(code).map(InputEvent::Repeat))
            }
            PhysicalKey::Code(code) => self.button(keys::button_of(code), event.state),
            PhysicalKey::Unidentified(_) => {}
        }
        // Ctrl with Alt is how Windows reports AltGr, which types.
        let is_shortcut = self.modifiers.super_key() || (self.modifiers.control_key() && !self.modifiers.alt_key());
        if let Some(text) = event.text.as_ref().filter(|_| event.state.is_pressed() && !is_shortcut) {
            self.text(text);
        }
    }

    fn text(&mut self, text: &str) {
        self.pending.events.push(InputEvent::Text(text.chars().filter(|c| !c.is_control()).collect()));
    }

    fn button(&mut self, button: Option<Button>, state: ElementState) {
        self.pending.events.extend(button.map(if state.is_pressed() { InputEvent::Down } else { InputEvent::Up }));
    }
}

fn mouse_button(button: MouseButton) -> Option<Button> {
    match button {
        MouseButton::Left => Some(Button::MouseLeft),
        MouseButton::Right => Some(Button::MouseRight),
        MouseButton::Middle => Some(Button::MouseMiddle),
        MouseButton::Back => Some(Button::MouseBack),
        MouseButton::Forward => Some(Button::MouseForward),
        MouseButton::Other(_) => None,
    }
}
