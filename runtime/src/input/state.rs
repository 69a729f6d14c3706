//! What is held, pressed and released in the present tick, by key or by action.

use super::button::ButtonSet;
use super::{Button, InputEvent, TickInput};
use glam::DVec2;
use gondwana_formats::{Named, unknown_name};
use rustc_hash::FxHashMap;

#[derive(Clone, Debug)]
struct Binding {
    buttons: Vec<Button>,
    set: ButtonSet,
}

impl Binding {
    fn new(buttons: Vec<Button>) -> Self {
        Self { set: ButtonSet::of(&buttons), buttons }
    }
}

/// Fixed for a whole tick. An action behaves as one button that is down while any of its buttons is.
#[derive(Clone, Debug)]
pub struct InputState {
    /// Every button under its own name, until an action of that name replaces it.
    bindings: FxHashMap<Box<str>, Binding>,
    held_before: ButtonSet,
    held: ButtonSet,
    pressed: ButtonSet,
    released: ButtonSet,
    pointer_before: DVec2,
    pointer: DVec2,
    wheel: DVec2,
    focused: bool,
    changes: Vec<InputEvent>,
}

impl Default for InputState {
    fn default() -> Self {
        Self {
            bindings: Button::ALL.iter().map(|&button| (button.name().into(), Binding::new(vec![button]))).collect(),
            held_before: ButtonSet::default(),
            held: ButtonSet::default(),
            pressed: ButtonSet::default(),
            released: ButtonSet::default(),
            pointer_before: DVec2::ZERO,
            pointer: DVec2::ZERO,
            wheel: DVec2::ZERO,
            focused: true,
            changes: Vec::new(),
        }
    }
}

impl InputState {
    /// Begins a tick.
    pub fn apply(&mut self, input: &TickInput) {
        self.held_before = self.held;
        self.pointer_before = self.pointer;
        self.pressed = ButtonSet::default();
        self.released = ButtonSet::default();
        self.wheel = DVec2::ZERO;
        self.changes.clear();
        for event in &input.events {
            if self.take_in(event) {
                self.changes.push(event.clone());
            }
        }
    }

    /// Whether the event changed anything.
    fn take_in(&mut self, event: &InputEvent) -> bool {
        match *event {
            InputEvent::Down(button) => self.set_held(button, true),
            InputEvent::Up(button) => self.set_held(button, false),
            InputEvent::Text(ref text) => !text.is_empty(),
            InputEvent::PointerMove { x, y } => {
                let pointer = DVec2::new(x, y);
                pointer.is_finite() && std::mem::replace(&mut self.pointer, pointer) != pointer
            }
            InputEvent::Wheel { x, y } => {
                let total = self.wheel + DVec2::new(x, y);
                total.is_finite() && std::mem::replace(&mut self.wheel, total) != total
            }
            InputEvent::Focus(focused) => {
                if !focused {
                    self.release_everything();
                }
                std::mem::replace(&mut self.focused, focused) != focused
            }
        }
    }

    fn set_held(&mut self, button: Button, held: bool) -> bool {
        if self.held.contains(button) == held {
            return false;
        }
        self.held.set(button, held);
        if held { &mut self.pressed } else { &mut self.released }.set(button, true);
        true
    }

    fn release_everything(&mut self) {
        for &button in Button::ALL {
            if self.set_held(button, false) {
                self.changes.push(InputEvent::Up(button));
            }
        }
    }

    /// A press shorter than a tick is down for that one tick.
    #[inline]
    pub fn down(&self, name: &str) -> Result<bool, String> {
        let set = self.binding(name)?.set;
        Ok(set.intersects(self.held) || set.intersects(self.pressed))
    }

    #[inline]
    pub fn pressed(&self, name: &str) -> Result<bool, String> {
        let set = self.binding(name)?.set;
        Ok(set.intersects(self.pressed) && self.became(set, true))
    }

    #[inline]
    pub fn released(&self, name: &str) -> Result<bool, String> {
        let set = self.binding(name)?.set;
        Ok(set.intersects(self.released) && self.became(set, false))
    }

    /// Whether "any of `set` is held" turned to `goal` at some moment of this tick.
    fn became(&self, set: ButtonSet, goal: bool) -> bool {
        let mut held = self.held_before;
        self.changes.iter().any(|change| {
            let before = held.intersects(set);
            match *change {
                InputEvent::Down(button) => held.set(button, true),
                InputEvent::Up(button) => held.set(button, false),
                _ => {}
            }
            before != goal && held.intersects(set) == goal
        })
    }

    /// -1, 0 or 1.
    pub fn axis(&self, negative: &str, positive: &str) -> Result<f64, String> {
        let negative = self.down(negative)?;
        Ok(f64::from(i8::from(self.down(positive)?) - i8::from(negative)))
    }

    /// In logical pixels.
    pub fn pointer(&self) -> DVec2 {
        self.pointer
    }

    /// Where the pointer was before this tick's [`InputState::changes`].
    pub fn pointer_before(&self) -> DVec2 {
        self.pointer_before
    }

    /// Notches turned in this tick.
    pub fn wheel(&self) -> DVec2 {
        self.wheel
    }

    /// Defines or replaces an action, which hides a key of the same name. `keys` never name actions.
    pub fn bind(&mut self, action: &str, keys: &[String]) -> Result<(), String> {
        let buttons = keys.iter().map(|key| Button::from_name(key)).collect::<Result<_, _>>()?;
        self.bindings.insert(action.into(), Binding::new(buttons));
        Ok(())
    }

    /// An action's buttons in the order they were bound, or the one button of that name.
    pub fn buttons_of(&self, name: &str) -> Result<Vec<Button>, String> {
        Ok(self.binding(name)?.buttons.clone())
    }

    /// This tick's events that changed something, with the releases made by losing focus.
    pub fn changes(&self) -> &[InputEvent] {
        &self.changes
    }

    #[inline]
    fn binding(&self, name: &str) -> Result<&Binding, String> {
        self.bindings.get(name).ok_or_else(|| unknown_name("key or action", name, self.bindings.keys()))
    }
}

#[cfg(test)]
mod tests {
    use super::InputEvent::{Down, Focus, PointerMove, Up, Wheel};
    use super::*;

    /// Runs a tick and gives down, pressed and released.
    fn tick(state: &mut InputState, name: &str, events: &[InputEvent]) -> [bool; 3] {
        state.apply(&TickInput { events: events.to_vec() });
        [state.down(name), state.pressed(name), state.released(name)].map(Result::unwrap)
    }

    #[test]
    fn a_held_key_is_pressed_once_however_it_repeats() {
        let state = &mut InputState::default();
        assert_eq!(tick(state, "a", &[Down(Button::A)]), [true, true, false]);
        assert_eq!(tick(state, "a", &[Down(Button::A)]), [true, false, false]);
        assert_eq!(state.changes(), []);
        assert_eq!(tick(state, "a", &[Up(Button::A)]), [false, false, true]);
    }

    #[test]
    fn a_press_shorter_than_a_tick_is_seen_once() {
        let state = &mut InputState::default();
        assert_eq!(tick(state, "space", &[Down(Button::Space), Up(Button::Space)]), [true; 3]);
        assert_eq!(tick(state, "space", &[]), [false; 3]);
    }

    #[test]
    fn losing_focus_releases_everything() {
        let state = &mut InputState::default();
        tick(state, "a", &[Down(Button::RightStickDown), Down(Button::A)]);
        assert_eq!(tick(state, "a", &[Focus(false), Up(Button::A)]), [false, false, true]);
        assert_eq!(state.changes(), [Up(Button::A), Up(Button::RightStickDown), Focus(false)]);
    }

    #[test]
    fn an_action_hides_its_key_and_acts_as_one_button() {
        let state = &mut InputState::default();
        state.bind("left", &["a".into(), "left".into()]).unwrap();
        assert_eq!(state.buttons_of("left").unwrap(), [Button::A, Button::Left]);
        assert_eq!(tick(state, "left", &[Down(Button::A)]), [true, true, false]);
        assert_eq!(state.axis("left", "right"), Ok(-1.0));
        assert_eq!(tick(state, "left", &[Down(Button::Left), Up(Button::A)]), [true, false, false]);
        assert_eq!(tick(state, "left", &[Up(Button::Left)]), [false, false, true]);
    }

    #[test]
    fn unknown_names_offer_the_nearest_and_bind_nothing() {
        let state = &mut InputState::default();
        assert!(state.bind("jump", &["spcae".into()]).unwrap_err().contains("'space'"));
        assert!(state.down("jump").is_err());
        state.bind("jump", &["space".into()]).unwrap();
        assert!(state.down("jmup").unwrap_err().contains("'jump'"));
        assert!(state.bind("leap", &["jump".into()]).is_err());
    }

    #[test]
    fn the_pointer_stays_and_the_wheel_sums_over_one_tick() {
        let state = &mut InputState::default();
        let wheel = Wheel { x: 0.0, y: 1.0 };
        tick(state, "a", &[PointerMove { x: 3.0, y: 4.0 }, wheel.clone(), wheel]);
        assert_eq!(state.wheel(), DVec2::new(0.0, 2.0));
        tick(state, "a", &[PointerMove { x: f64::NAN, y: 0.0 }]);
        assert_eq!((state.pointer(), state.wheel()), (DVec2::new(3.0, 4.0), DVec2::ZERO));
    }
}
