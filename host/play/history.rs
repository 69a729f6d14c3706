//! The input of every tick so far, from which F6 brings a restarted game back to the present.

use gondwana_runtime::input::{InputEvent, TickInput};
use std::collections::BTreeMap;
use std::mem::discriminant;

#[derive(Default)]
pub struct History {
    /// By the count of ticks before. Most ticks have none.
    inputs: BTreeMap<u64, TickInput>,
    ticks: u64,
}

impl History {
    /// Notes that the run has reached `ticks`, and that the first of the new ticks took `input`.
    pub fn extend_to(&mut self, ticks: u64, input: TickInput) {
        if ticks > self.ticks {
            if !input.events.is_empty() {
                self.inputs.insert(self.ticks, input);
            }
            self.ticks = ticks;
        }
    }

    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    pub fn input_after(&self, ticks: u64) -> TickInput {
        self.inputs.get(&ticks).cloned().unwrap_or_default()
    }

    /// Where the pointer last went, which a new run would not know until it moved again.
    pub fn last_pointer_move(&self) -> Option<InputEvent> {
        let mut events = self.inputs.values().flat_map(|input| &input.events);
        events.rfind(|event| matches!(event, InputEvent::PointerMove { .. })).cloned()
    }
}

/// Reduces what came while the game stood still to where it left the devices. Taps and typing go, and releases stay.
pub fn keep_outcome(input: &mut TickInput) {
    let overrules = |later: &InputEvent, earlier: &InputEvent| match (later, earlier) {
        (InputEvent::Down(a) | InputEvent::Up(a), InputEvent::Down(b) | InputEvent::Up(b)) => a == b,
        // Losing the focus releases every key, so regaining it does not undo that.
        (InputEvent::Focus(a), InputEvent::Focus(b)) => a == b,
        _ => discriminant(later) == discriminant(earlier),
    };
    let mut kept = Vec::new();
    for event in input.events.drain(..).rev() {
        let is_passing = matches!(event, InputEvent::Text(_) | InputEvent::Wheel { .. });
        if !is_passing && !kept.iter().any(|later| overrules(later, &event)) {
            kept.push(event);
        }
    }
    input.events.extend(kept.into_iter().rev());
}

#[cfg(test)]
mod tests {
    use super::*;
    use InputEvent::{Down, Focus, Text, Up};
    use gondwana_runtime::input::Button::{A, B, C};

    #[test]
    fn a_pause_keeps_releases_and_held_keys_and_drops_taps() {
        let events = vec![Up(A), Down(B), Text("b".into()), Up(B), Focus(false), Focus(true), Down(C)];
        let mut input = TickInput { events };
        keep_outcome(&mut input);
        assert_eq!(input.events, [Up(A), Up(B), Focus(false), Focus(true), Down(C)]);
    }
}
