//! One gamepad: its buttons, its sticks and triggers, which also act as buttons, and its motors.

use super::button::ButtonSet;
use super::{Button, InputSettings, Signal};
use crate::TIME_SLACK;
use glam::DVec2;
use gondwana_formats::named_enum;
use std::collections::VecDeque;

pub const MOST_PADS: u8 = 16;

/// An analog control goes down at the first, and comes up only below the second, so that a tremor does not rattle it.
const PRESS_AT: f64 = 0.5;
const RELEASE_BELOW: f64 = 0.35;

named_enum! {
    pub enum Side as "side" { Left = "left", Right = "right" }
}

impl Side {
    /// Its stick's left, right, up and down.
    pub(super) fn directions(self) -> [Button; 4] {
        use Button::*;
        match self {
            Self::Left => [LeftStickLeft, LeftStickRight, LeftStickUp, LeftStickDown],
            Self::Right => [RightStickLeft, RightStickRight, RightStickUp, RightStickDown],
        }
    }
}

/// The speeds of a pad's heavy and light motors, from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rumble {
    pub strong: f64,
    pub weak: f64,
}

#[derive(Clone, Copy)]
enum Analog {
    /// With the number of its axis, and the sign.
    Stick(Side, usize, f64),
    Trigger(Side),
}

const ANALOG: [(Button, Analog); 10] = [
    (Button::PadLeftTrigger, Analog::Trigger(Side::Left)),
    (Button::PadRightTrigger, Analog::Trigger(Side::Right)),
    (Button::LeftStickLeft, Analog::Stick(Side::Left, 0, -1.0)),
    (Button::LeftStickRight, Analog::Stick(Side::Left, 0, 1.0)),
    (Button::LeftStickUp, Analog::Stick(Side::Left, 1, -1.0)),
    (Button::LeftStickDown, Analog::Stick(Side::Left, 1, 1.0)),
    (Button::RightStickLeft, Analog::Stick(Side::Right, 0, -1.0)),
    (Button::RightStickRight, Analog::Stick(Side::Right, 0, 1.0)),
    (Button::RightStickUp, Analog::Stick(Side::Right, 1, -1.0)),
    (Button::RightStickDown, Analog::Stick(Side::Right, 1, 1.0)),
];

fn analog_of(button: Button) -> Option<Analog> {
    ANALOG.iter().find(|entry| entry.0 == button).map(|entry| entry.1)
}

#[derive(Clone, Debug, Default)]
pub(super) struct Pad {
    pub number: u8,
    pub name: String,
    pub held: ButtonSet,
    /// By side, before the dead zones.
    pub sticks: [DVec2; 2],
    pub triggers: [f64; 2],
    /// With the seconds that it has left.
    pub rumble: Option<(Rumble, f64)>,
}

impl Pad {
    pub fn pass_time(&mut self, dt: f64) {
        self.rumble = self.rumble.map(|(rumble, left)| (rumble, left - dt)).filter(|&(_, left)| left > TIME_SLACK);
    }

    /// From 0 to 1, or nothing for a plain button.
    pub fn deflection(&self, button: Button, settings: &InputSettings) -> Option<f64> {
        analog_of(button).map(|analog| self.read(analog, settings))
    }

    fn read(&self, analog: Analog, settings: &InputSettings) -> f64 {
        let (value, distance, dead_zone) = match analog {
            Analog::Stick(side, axis, sign) => {
                let stick = self.sticks[side as usize];
                (stick[axis] * sign, stick.length(), settings.dead_zone)
            }
            Analog::Trigger(side) => {
                let value = self.triggers[side as usize];
                (value, value, settings.trigger_dead_zone)
            }
        };
        if distance > dead_zone && value > 0.0 { value } else { 0.0 }
    }

    /// An analog control only moves. [`Pad::follow_analog`] then presses it.
    pub fn press(&mut self, button: Button, is_down: bool, signals: &mut VecDeque<Signal>) {
        match analog_of(button) {
            Some(Analog::Stick(side, axis, sign)) => {
                let value = &mut self.sticks[side as usize][axis];
                if is_down {
                    *value = sign;
                } else if *value * sign > 0.0 {
                    *value = 0.0;
                }
            }
            Some(Analog::Trigger(side)) => self.triggers[side as usize] = is_down.into(),
            None => self.hold(button, is_down, signals),
        }
    }

    /// Releases come first, so that opposite directions are never down together.
    pub fn follow_analog(&mut self, settings: &InputSettings, signals: &mut VecDeque<Signal>) {
        let values = ANALOG.map(|(button, analog)| (button, self.read(analog, settings)));
        for (button, _) in values.into_iter().filter(|&(_, value)| value < RELEASE_BELOW) {
            self.hold(button, false, signals);
        }
        for (button, _) in values.into_iter().filter(|&(_, value)| value >= PRESS_AT) {
            self.hold(button, true, signals);
        }
    }

    pub fn release_everything(&mut self, signals: &mut VecDeque<Signal>) {
        (self.sticks, self.triggers) = Default::default();
        self.held.buttons().for_each(|button| self.hold(button, false, signals));
    }

    fn hold(&mut self, button: Button, is_down: bool, signals: &mut VecDeque<Signal>) {
        if self.held.change(button, is_down) {
            signals.push_back(Signal::Key { button, pad: Some(self.number), is_down });
        }
    }
}
