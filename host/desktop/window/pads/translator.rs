//! Numbers the pads, and turns gilrs's events into the engine's. It needs no device.

use gilrs::{Axis, Button as Theirs, EventType};
use gondwana_runtime::input::{Button, InputEvent, MOST_PADS, Side, TickInput};

/// A larger step between two reports is kept, since it may be a press shorter than a tick.
const SMALL_STEP: f64 = 0.1;

const BUTTONS: [(Theirs, Button); 15] = [
    (Theirs::South, Button::PadSouth),
    (Theirs::East, Button::PadEast),
    (Theirs::West, Button::PadWest),
    (Theirs::North, Button::PadNorth),
    (Theirs::DPadLeft, Button::PadLeft),
    (Theirs::DPadRight, Button::PadRight),
    (Theirs::DPadUp, Button::PadUp),
    (Theirs::DPadDown, Button::PadDown),
    (Theirs::Start, Button::PadStart),
    (Theirs::Select, Button::PadSelect),
    (Theirs::Mode, Button::PadGuide),
    (Theirs::LeftTrigger, Button::PadLeftShoulder),
    (Theirs::RightTrigger, Button::PadRightShoulder),
    (Theirs::LeftThumb, Button::PadLeftStick),
    (Theirs::RightThumb, Button::PadRightStick),
];

struct Seat<Id> {
    /// The device that has this number, or had it last.
    device: Id,
    is_connected: bool,
    /// gilrs reports one axis at a time.
    sticks: [[f64; 2]; 2],
}

pub struct Translator<Id> {
    /// By pad, from 1.
    seats: Vec<Seat<Id>>,
}

impl<Id> Default for Translator<Id> {
    fn default() -> Self {
        Self { seats: Vec::new() }
    }
}

impl<Id: Copy + PartialEq> Translator<Id> {
    pub fn connected(&self) -> impl Iterator<Item = (u8, Id)> {
        (1..).zip(&self.seats).filter(|(_, seat)| seat.is_connected).map(|(pad, seat)| (pad, seat.device))
    }

    fn seat_of(&mut self, device: Id) -> Option<(u8, &mut Seat<Id>)> {
        (1..).zip(&mut self.seats).find(|(_, seat)| seat.is_connected && seat.device == device)
    }

    /// A device gets its old number back if no other has had it since, and otherwise the lowest that is free.
    pub fn connect(&mut self, device: Id, name: &str) -> Option<InputEvent> {
        let own = self.seats.iter().position(|seat| seat.device == device);
        let place = own.or_else(|| self.seats.iter().position(|seat| !seat.is_connected)).unwrap_or(self.seats.len());
        let seat = Seat { device, is_connected: true, sticks: Default::default() };
        match self.seats.get_mut(place) {
            Some(old) if !old.is_connected => *old = seat,
            None if place < MOST_PADS.into() => self.seats.push(seat),
            _ => return None,
        }
        Some(InputEvent::PadConnected { pad: place as u8 + 1, name: name.to_owned() })
    }

    pub fn disconnect(&mut self, device: Id) -> Option<InputEvent> {
        let (pad, seat) = self.seat_of(device)?;
        seat.is_connected = false;
        Some(InputEvent::PadDisconnected { pad })
    }

    pub fn control(&mut self, device: Id, event: EventType) -> Option<InputEvent> {
        let (pad, seat) = self.seat_of(device)?;
        let button = |theirs, is_down| {
            let found = BUTTONS.iter().find(|pair| pair.0 == theirs);
            found.map(|&(_, button)| InputEvent::PadButton { pad, button, is_down })
        };
        let trigger = |side, value| Some(InputEvent::Trigger { pad, side, value: rounded(value) });
        let mut stick = |side: Side, axis: usize, value: f32| {
            seat.sticks[side as usize][axis] = rounded(value);
            let [x, y] = seat.sticks[side as usize];
            Some(InputEvent::Stick { pad, side, x, y })
        };
        match event {
            EventType::ButtonPressed(theirs, _) => button(theirs, true),
            EventType::ButtonReleased(theirs, _) => button(theirs, false),
            EventType::ButtonChanged(Theirs::LeftTrigger2, value, _) => trigger(Side::Left, value),
            EventType::ButtonChanged(Theirs::RightTrigger2, value, _) => trigger(Side::Right, value),
            EventType::AxisChanged(Axis::LeftStickX, value, _) => stick(Side::Left, 0, value),
            EventType::AxisChanged(Axis::LeftStickY, value, _) => stick(Side::Left, 1, -value),
            EventType::AxisChanged(Axis::RightStickX, value, _) => stick(Side::Right, 0, value),
            EventType::AxisChanged(Axis::RightStickY, value, _) => stick(Side::Right, 1, -value),
            _ => None,
        }
    }
}

/// Finer than a thumb, and short in a recording.
fn rounded(value: f32) -> f64 {
    (f64::from(value) * 1e4).round() / 1e4
}

/// A pad may report a thousand times a second, so a small step replaces the one before it, unless a button came between.
pub fn push_merging(input: &mut TickInput, event: InputEvent) {
    let analog = |event: &InputEvent| match *event {
        InputEvent::Stick { pad, side, x, y } => Some(((pad, side, true), glam::dvec2(x, y))),
        InputEvent::Trigger { pad, side, value } => Some(((pad, side, false), glam::dvec2(value, 0.0))),
        _ => None,
    };
    let replaced = analog(&event).and_then(|(control, value)| {
        let mut recent = input.events.iter_mut().rev().map_while(|earlier| Some((analog(earlier)?, earlier)));
        let ((_, last), earlier) = recent.find(|((other, _), _)| *other == control)?;
        (last.distance(value) < SMALL_STEP).then_some(earlier)
    });
    match replaced {
        Some(earlier) => *earlier = event,
        None => input.events.push(event),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use gondwana_runtime::input::InputState;

    fn number(event: Option<InputEvent>) -> Option<u8> {
        event.map(|event| match event {
            InputEvent::PadConnected { pad, .. } | InputEvent::PadDisconnected { pad } => pad,
            other => panic!("{other:?}"),
        })
    }

    #[test]
    fn numbers_are_small_and_come_back_to_their_pads() {
        let mut pads = Translator::default();
        assert_eq!([70, 80, 90, 80].map(|id| number(pads.connect(id, ""))), [Some(1), Some(2), Some(3), None]);
        assert_eq!([70, 80, 80].map(|id| number(pads.disconnect(id))), [Some(1), Some(2), None]);
        assert_eq!([80, 60, 70].map(|id| number(pads.connect(id, ""))), [Some(2), Some(1), Some(4)]);
        assert_eq!(pads.connected().collect::<Vec<_>>(), [(1, 60), (2, 80), (3, 90), (4, 70)]);
        assert_eq!((0..50).filter_map(|id| pads.connect(id, "")).count(), usize::from(MOST_PADS) - 4);
    }

    #[test]
    fn controls_reach_the_engine_with_few_events_and_no_lost_press() {
        let code = Theirs::South.to_nec().unwrap();
        let (mut pads, mut input) = (Translator::default(), TickInput::default());
        input.events.extend(pads.connect(7, "Pad"));
        assert_eq!(pads.control(8, EventType::ButtonPressed(Theirs::South, code)), None);
        let slow_push = (1..=100u8).flat_map(|step| {
            [Axis::LeftStickY, Axis::RightStickX]
                .map(|axis| EventType::AxisChanged(axis, f32::from(step) / 100.0, code))
        });
        let others = [
            EventType::AxisChanged(Axis::LeftStickX, 0.3, code),
            EventType::ButtonPressed(Theirs::RightTrigger2, code),
            EventType::ButtonChanged(Theirs::RightTrigger2, 1.0, code),
            EventType::ButtonChanged(Theirs::RightTrigger2, 0.0, code),
            EventType::ButtonChanged(Theirs::LeftTrigger2, 0.25, code),
            EventType::ButtonPressed(Theirs::LeftTrigger, code),
            EventType::ButtonPressed(Theirs::Unknown, code),
        ];
        slow_push
            .chain(others)
            .filter_map(|event| pads.control(7, event))
            .for_each(|event| push_merging(&mut input, event));
        assert_eq!(input.events.len(), 8);
        let mut state = InputState::default();
        state.apply(&input);
        assert_eq!(
            [Side::Left, Side::Right].map(|side| state.stick(side, Some(1)).to_array()),
            [[0.3, -1.0], [1.0, 0.0]]
        );
        assert_eq!(state.strength("pad_left_trigger", None), Ok(0.25));
        for name in ["left_stick_up", "pad_right_trigger", "pad_left_shoulder"] {
            assert_eq!(state.pressed(name), Ok(true), "{name}");
        }
    }
}
