//! Puts right the axes that gilrs misreads.
//!
//! SDL's mappings can give each half of an axis to another control, as in `dpleft:-a0,dpright:+a0`, or invert one, as
//! in `lefty:a1~`. gilrs drops those marks, and reports the whole axis as the last control that names it.

use gilrs::ev::Code;
use gilrs::{Axis, Button, EventType, Gamepad, MappingSource};
use std::env;

/// Each line is a system's initial, a pad's id and its marked bindings.
const MARKED_AXES: &str = include_str!("marked_axes.txt");

#[derive(Clone, Copy, PartialEq)]
enum Control {
    Button(Button),
    Stick(Axis),
}

const CONTROLS: [(&str, Control); 12] = [
    ("dpleft", Control::Button(Button::DPadLeft)),
    ("dpright", Control::Button(Button::DPadRight)),
    ("dpup", Control::Button(Button::DPadUp)),
    ("dpdown", Control::Button(Button::DPadDown)),
    ("lefttrigger", Control::Button(Button::LeftTrigger2)),
    ("righttrigger", Control::Button(Button::RightTrigger2)),
    ("leftshoulder", Control::Button(Button::LeftTrigger)),
    ("rightshoulder", Control::Button(Button::RightTrigger)),
    ("leftx", Control::Stick(Axis::LeftStickX)),
    ("lefty", Control::Stick(Axis::LeftStickY)),
    ("rightx", Control::Stick(Axis::RightStickX)),
    ("righty", Control::Stick(Axis::RightStickY)),
];

struct Binding {
    control: Control,
    axis: u8,
    /// -1 or 1 if it has only that half.
    half: Option<f32>,
    is_inverted: bool,
    is_down: bool,
}

#[derive(Default)]
pub struct Corrections {
    bindings: Vec<Binding>,
    /// For a pad with no mapping, what its Z axes are.
    z_axes: Option<[Control; 2]>,
}

impl Corrections {
    pub fn of(pad: &Gamepad) -> Self {
        if pad.mapping_source() != MappingSource::SdlMappings {
            return Self::for_unlisted(pad.axis_code(Axis::RightStickX).is_some());
        }
        let id = format!("{:032x}", u128::from_be_bytes(pad.uuid()));
        let system = format!("{} ", env::consts::OS[..1].to_uppercase());
        let listed = MARKED_AXES.lines().filter_map(|line| line.strip_prefix(&system));
        // gilrs reads the player's own mappings last, so they win.
        let own = env::var("SDL_GAMECONTROLLERCONFIG").unwrap_or_default();
        Self::from_mapping(listed.chain(own.lines()).rfind(|line| line.starts_with(&id)).unwrap_or_default())
    }

    /// The Z axes are triggers, unless they are the only axes that could be the right stick.
    fn for_unlisted(has_right_stick: bool) -> Self {
        let z_axes = match has_right_stick {
            true => [Button::LeftTrigger2, Button::RightTrigger2].map(Control::Button),
            false => [Axis::RightStickX, Axis::RightStickY].map(Control::Stick),
        };
        Self { bindings: Vec::new(), z_axes: Some(z_axes) }
    }

    fn from_mapping(line: &str) -> Self {
        let binding = |text: &str| {
            let (name, source) = text.split_once(':')?;
            let (sign, number) = source.trim_end_matches('~').split_once('a')?;
            let half = [("-", -1.0), ("+", 1.0)].iter().find(|half| half.0 == sign).map(|half| half.1);
            let (control, is_inverted) = (CONTROLS.iter().find(|known| known.0 == name)?.1, source.ends_with('~'));
            let binding = Binding { control, axis: number.parse().ok()?, half, is_inverted, is_down: false };
            (half.is_some() || is_inverted).then_some(binding)
        };
        Self { bindings: line.split(',').filter_map(binding).collect(), z_axes: None }
    }

    /// The events that gilrs should have given in place of this one.
    pub fn apply(&mut self, event: EventType) -> Vec<EventType> {
        let (reported, position, code) = match (event, self.z_axes) {
            (EventType::AxisChanged(axis @ (Axis::LeftZ | Axis::RightZ), position, code), Some(controls)) => {
                let control = controls[usize::from(axis == Axis::RightZ)];
                return Binding { control, axis: 0, half: None, is_inverted: false, is_down: false }
                    .follow(position, code);
            }
            (EventType::AxisChanged(axis, value, code), _) => (Control::Stick(axis), Some(value * sense(axis)), code),
            (EventType::ButtonChanged(button, value, code), _) => {
                (Control::Button(button), Some(2.0 * value - 1.0), code)
            }
            (EventType::ButtonPressed(button, code) | EventType::ButtonReleased(button, code), _) => {
                (Control::Button(button), None, code)
            }
            _ => return vec![event],
        };
        let Some(axis) = self.bindings.iter().find(|it| it.control == reported).map(|it| it.axis) else {
            return vec![event];
        };
        let sharing = self.bindings.iter_mut().filter(|binding| binding.axis == axis);
        position.map_or(Vec::new(), |position| sharing.flat_map(|binding| binding.follow(position, code)).collect())
    }
}

/// gilrs has up as positive, and the device down.
fn sense(axis: Axis) -> f32 {
    if matches!(axis, Axis::LeftStickY | Axis::RightStickY) { -1.0 } else { 1.0 }
}

impl Binding {
    /// `position` is the device's own, from -1 to 1.
    fn follow(&mut self, position: f32, code: Code) -> Vec<EventType> {
        let share = self.half.map_or((position + 1.0) / 2.0, |half| (position * half).max(0.0));
        let share = if self.is_inverted { 1.0 - share } else { share };
        match self.control {
            Control::Stick(axis) => vec![EventType::AxisChanged(axis, (2.0 * share - 1.0) * sense(axis), code)],
            Control::Button(button) => {
                let was_down = std::mem::replace(&mut self.is_down, share > 0.5);
                let edge = if was_down {
                    EventType::ButtonReleased(button, code)
                } else {
                    EventType::ButtonPressed(button, code)
                };
                (was_down != self.is_down)
                    .then_some(edge)
                    .into_iter()
                    .chain([EventType::ButtonChanged(button, share, code)])
                    .collect()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use EventType::{AxisChanged, ButtonChanged, ButtonPressed, ButtonReleased};

    #[test]
    fn both_halves_of_an_axis_reach_their_buttons() {
        let (code, mut pad) =
            (Button::South.to_nec().unwrap(), Corrections::from_mapping("id,dpleft:-a0,dpright:+a0,a:b0"));
        let mut edges = |value| {
            let events = pad.apply(ButtonChanged(Button::DPadRight, value, code));
            Vec::from_iter(events.into_iter().filter(|event| !matches!(event, ButtonChanged(..))))
        };
        assert_eq!(edges(0.5), []);
        assert_eq!(edges(0.0), [ButtonPressed(Button::DPadLeft, code)]);
        assert_eq!(edges(1.0), [ButtonReleased(Button::DPadLeft, code), ButtonPressed(Button::DPadRight, code)]);
        assert_eq!(pad.apply(ButtonPressed(Button::DPadRight, code)), []);
        assert_eq!(pad.apply(ButtonPressed(Button::South, code)), [ButtonPressed(Button::South, code)]);
    }

    #[test]
    fn inverted_and_unlisted_axes_are_read_as_they_are_meant() {
        let code = Button::South.to_nec().unwrap();
        let inverted = Corrections::from_mapping("id,lefty:a1~").apply(AxisChanged(Axis::LeftStickY, 0.5, code));
        assert_eq!(inverted, [AxisChanged(Axis::LeftStickY, -0.5, code)]);
        let z =
            |has_right_stick| Corrections::for_unlisted(has_right_stick).apply(AxisChanged(Axis::RightZ, -0.5, code));
        assert_eq!(z(true), [ButtonChanged(Button::RightTrigger2, 0.25, code)]);
        assert_eq!(z(false), [AxisChanged(Axis::RightStickY, 0.5, code)]);
    }
}
