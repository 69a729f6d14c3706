//! Gives each finger a small id, and turns winit's touches into the engine's.

use glam::DVec2;
use gondwana_runtime::input::{InputEvent, TickInput};
use winit::event::TouchPhase;

#[derive(Default)]
pub struct Fingers {
    /// The system's id of each finger that is down, with ours.
    down: Vec<(u64, u32)>,
}

impl Fingers {
    /// The engine cancels them all as it loses focus, so what they do afterwards must not land them again.
    pub fn forget(&mut self) {
        self.down.clear();
    }

    /// `at` is in logical pixels.
    pub fn take_in(&mut self, finger: u64, phase: TouchPhase, at: DVec2, input: &mut TickInput) {
        let DVec2 { x, y } = at;
        // X11 reports the first finger as the mouse too, just before.
        input.events.pop_if(|last| *last == InputEvent::PointerMove { x, y });
        let known = self.down.iter().find(|down| down.0 == finger).map(|down| down.1);
        let id = match (known, phase) {
            (Some(id), _) => id,
            (None, TouchPhase::Started) => {
                let id = (1..=u32::MAX).find(|&id| self.down.iter().all(|down| down.1 != id)).unwrap_or_default();
                self.down.push((finger, id));
                id
            }
            (None, _) => return,
        };
        input.events.push(InputEvent::Touch { id, x, y });
        if matches!(phase, TouchPhase::Ended | TouchPhase::Cancelled) {
            self.down.retain(|down| down.0 != finger);
            input.events.push(InputEvent::TouchEnd { id, is_cancelled: phase == TouchPhase::Cancelled });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use InputEvent::{PointerMove, Touch, TouchEnd};
    use TouchPhase::{Cancelled, Ended, Moved, Started};

    #[test]
    fn ids_are_small_and_only_a_start_lands_a_finger() {
        let (mut fingers, mut input) = (Fingers::default(), TickInput { events: vec![PointerMove { x: 1.0, y: 1.0 }] });
        for (finger, phase) in
            [(900, Started), (901, Started), (5, Moved), (900, Ended), (902, Started), (901, Cancelled)]
        {
            fingers.take_in(finger, phase, DVec2::ONE, &mut input);
        }
        fingers.forget();
        fingers.take_in(902, Moved, DVec2::ZERO, &mut input);
        let (touch, end) = (|id| Touch { id, x: 1.0, y: 1.0 }, |id, is_cancelled| TouchEnd { id, is_cancelled });
        assert_eq!(input.events, [touch(1), touch(2), touch(1), end(1, false), touch(1), touch(2), end(2, true)]);
    }
}
