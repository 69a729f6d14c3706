//! The input events that a game hears.

use super::Button;
use glam::DVec2;

/// A real change to a device, or a gesture. Positions are in logical pixels.
#[derive(Clone, Debug, PartialEq)]
pub enum Signal {
    /// A key, or a control of `pad`.
    Key {
        button: Button,
        pad: Option<u8>,
        is_down: bool,
    },
    Repeat(Button),
    Text(String),
    Composition(String),
    PointerDown {
        pointer: i64,
        button: Button,
        at: DVec2,
    },
    PointerUp {
        pointer: i64,
        button: Button,
        at: DVec2,
        is_cancelled: bool,
    },
    PointerMove {
        pointer: i64,
        at: DVec2,
    },
    Wheel(DVec2),
    Focus(bool),
    Pad {
        pad: u8,
        name: String,
        is_connected: bool,
    },
    Tap {
        pointer: i64,
        at: DVec2,
    },
    Swipe {
        pointer: i64,
        from: DVec2,
        to: DVec2,
        direction: &'static str,
        speed: f64,
    },
    Pinch {
        phase: &'static str,
        center: DVec2,
        distance: f64,
        scale: f64,
        total_scale: f64,
    },
}

impl Signal {
    /// The `pointer` of the mouse. A finger's is its id.
    pub const MOUSE: i64 = -1;

    /// The event's name in scripts.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Key { is_down: true, .. } => "key_down",
            Self::Key { is_down: false, .. } => "key_up",
            Self::Repeat(_) => "key_repeat",
            Self::Text(_) => "text",
            Self::Composition(_) => "composition",
            Self::PointerDown { .. } => "pointer_down",
            Self::PointerUp { .. } => "pointer_up",
            Self::PointerMove { .. } => "pointer_move",
            Self::Wheel(_) => "wheel",
            Self::Focus(_) => "focus",
            Self::Pad { is_connected: true, .. } => "pad_connected",
            Self::Pad { is_connected: false, .. } => "pad_disconnected",
            Self::Tap { .. } => "tap",
            Self::Swipe { .. } => "swipe",
            Self::Pinch { .. } => "pinch",
        }
    }

    /// Whether everyone must hear it, even once it is taken: whoever missed a release would hold its press for ever.
    pub fn is_for_everyone(&self) -> bool {
        matches!(self, Self::Key { is_down: false, .. } | Self::PointerUp { .. } | Self::Focus(_) | Self::Pad { .. })
    }
}
