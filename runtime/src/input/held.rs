//! A set of buttons through one tick.

use super::button::ButtonSet;
use super::{Button, InputEvent};

#[derive(Clone, Debug, Default)]
pub(super) struct Held {
    before: ButtonSet,
    pub now: ButtonSet,
    pub pressed: ButtonSet,
    released: ButtonSet,
    /// In order. Only presses and releases matter here.
    pub changes: Vec<InputEvent>,
}

impl Held {
    pub fn begin_tick(&mut self) {
        self.before = self.now;
        (self.pressed, self.released) = Default::default();
        self.changes.clear();
    }

    /// Says whether that changed anything.
    pub fn set(&mut self, button: Button, is_down: bool) -> bool {
        let has_changed = self.now.change(button, is_down);
        if has_changed {
            if is_down { &mut self.pressed } else { &mut self.released }.set(button, true);
            self.changes.push(if is_down { InputEvent::Down(button) } else { InputEvent::Up(button) });
        }
        has_changed
    }

    #[inline]
    pub fn is_down(&self, set: ButtonSet) -> bool {
        set.intersects(self.now) || set.intersects(self.pressed)
    }

    #[inline]
    pub fn was_pressed(&self, set: ButtonSet) -> bool {
        set.intersects(self.pressed) && self.became(set, true)
    }

    #[inline]
    pub fn was_released(&self, set: ButtonSet) -> bool {
        set.intersects(self.released) && self.became(set, false)
    }

    /// Whether "any of `set` is held" turned to `goal` at some moment of this tick.
    fn became(&self, set: ButtonSet, goal: bool) -> bool {
        let mut held = self.before;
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
}
