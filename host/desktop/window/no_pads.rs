//! Stands in for the gamepads in a build without the `gamepads` feature.

use gondwana_runtime::input::{Rumble, TickInput};
use winit::window::Window;

pub fn describe_pads() -> String {
    "none: built without the 'gamepads' feature".into()
}

pub struct Pads;

impl Pads {
    pub fn open() -> Self {
        Self
    }

    pub fn poll(&mut self, _has_focus: bool, _input: &mut TickInput, _window: &Window) {}

    pub fn rumble(&mut self, _wanted: impl Fn(u8) -> Rumble) {}
}
