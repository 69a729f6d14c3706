//! The arithmetic of the eight orientations.

use crate::{Edges, Named, Transform};

impl Transform {
    /// Where the vector `(x, y)` from the artwork's centre goes.
    #[inline]
    pub const fn apply(self, x: i32, y: i32) -> (i32, i32) {
        match self {
            Self::Identity => (x, y),
            Self::Rotate90 => (-y, x),
            Self::Rotate180 => (-x, -y),
            Self::Rotate270 => (y, -x),
            Self::FlipHorizontal => (-x, y),
            Self::FlipVertical => (x, -y),
            Self::FlipDiagonal => (y, x),
            Self::FlipAntiDiagonal => (-y, -x),
        }
    }

    #[inline]
    pub const fn swaps_axes(self) -> bool {
        self.apply(1, 0).0 == 0
    }

    /// The orientation that applies `self` first and `operation` second.
    pub fn then(self, operation: Self) -> Self {
        let (x, y) = self.apply(1, 2);
        let goal = operation.apply(x, y);
        Self::ALL.iter().copied().find(|transform| transform.apply(1, 2) == goal).unwrap_or_default()
    }

    /// Moves per-edge amounts along with the artwork.
    #[inline]
    pub const fn carry(self, edges: Edges) -> Edges {
        let Edges { left: l, top: t, right: r, bottom: b } = edges;
        match self {
            Self::Identity => edges,
            Self::Rotate90 => Edges::new(b, l, t, r),
            Self::Rotate180 => Edges::new(r, b, l, t),
            Self::Rotate270 => Edges::new(t, r, b, l),
            Self::FlipHorizontal => Edges::new(r, t, l, b),
            Self::FlipVertical => Edges::new(l, b, r, t),
            Self::FlipDiagonal => Edges::new(t, l, b, r),
            Self::FlipAntiDiagonal => Edges::new(b, r, t, l),
        }
    }
}
