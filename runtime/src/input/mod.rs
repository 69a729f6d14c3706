//! The player's input. A device, a test and a replay all produce the same [`TickInput`], one for each tick.

mod button;
mod state;

pub use button::Button;
pub use state::InputState;

#[derive(Clone, Debug, PartialEq)]
pub enum InputEvent {
    Down(Button),
    Up(Button),
    /// Typed characters, after the keyboard layout has been applied.
    Text(String),
    /// In logical pixels. It may lie outside the frame.
    PointerMove {
        x: f64,
        y: f64,
    },
    /// In notches. Positive `y` is away from the player, positive `x` to the right.
    Wheel {
        x: f64,
        y: f64,
    },
    Focus(bool),
}

/// What happened since the last tick, in order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TickInput {
    pub events: Vec<InputEvent>,
}
