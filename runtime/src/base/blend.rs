//! How a picture meets what is beneath it.

/// With premultiplied source `s` and destination `d` in 0..1, for all four channels. Products are rounded to 8 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Blend {
    /// `s + d·(1 − sa)`
    #[default]
    Normal,
    /// `min(1, s + d)`
    Add,
    /// `s·d + d·(1 − sa)`, which keeps the destination's alpha.
    Multiply,
    /// `s + d·(1 − s)`
    Screen,
    /// `d·(1 − sa)`: cuts holes. Only inside a group.
    Erase,
}

/// An opacity or a coverage from 0 to 1, as the nearest of 256 levels.
#[inline(always)]
pub(crate) fn alpha(share: f64) -> u8 {
    (share * 255.0 + 0.5) as u8
}
