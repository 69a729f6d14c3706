//! The ways across a picture.

use glam::{IVec2, ivec2};
use gondwana_formats::named_enum;

named_enum! {
    /// The way that a slide goes, or the edge of a wipe-in or a reveal.
    pub enum Travel as "direction" {
        Left = "left",
        Right = "right",
        Up = "up",
        Down = "down",
        UpLeft = "up_left",
        UpRight = "up_right",
        DownLeft = "down_left",
        DownRight = "down_right",
    }
}

impl Travel {
    pub(crate) fn step(self) -> IVec2 {
        match self {
            Self::Left => ivec2(-1, 0),
            Self::Right => ivec2(1, 0),
            Self::Up => ivec2(0, -1),
            Self::Down => ivec2(0, 1),
            Self::UpLeft => ivec2(-1, -1),
            Self::UpRight => ivec2(1, -1),
            Self::DownLeft => ivec2(-1, 1),
            Self::DownRight => ivec2(1, 1),
        }
    }
}

named_enum! {
    /// Other names for the four straight kinds of [`Travel`].
    pub enum RevealDirection as "reveal direction" {
        LeftToRight = "left_to_right",
        RightToLeft = "right_to_left",
        TopToBottom = "top_to_bottom",
        BottomToTop = "bottom_to_top",
    }
}

impl From<RevealDirection> for Travel {
    fn from(direction: RevealDirection) -> Self {
        match direction {
            RevealDirection::LeftToRight => Self::Right,
            RevealDirection::RightToLeft => Self::Left,
            RevealDirection::TopToBottom => Self::Down,
            RevealDirection::BottomToTop => Self::Up,
        }
    }
}
