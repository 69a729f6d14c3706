//! How a drawing is turned and flipped. It changes only how the drawing is painted, never its area.

use super::Drawing;
use crate::Digest;
use glam::DVec2;

/// An image or an SVG keeps its rotation and anchor in its content, and only an image is flipped.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// Degrees clockwise about `anchor`.
    pub rotation: f64,
    /// A fraction of the drawing's bounds.
    pub anchor: DVec2,
    pub flip_x: bool,
    pub flip_y: bool,
}

const UPRIGHT: Pose = Pose { rotation: 0.0, anchor: DVec2::splat(0.5), flip_x: false, flip_y: false };

impl Pose {
    pub(super) fn digest(&self, digest: &mut Digest) {
        if *self != UPRIGHT {
            digest.numbers([self.rotation, self.anchor.x, self.anchor.y]);
            digest.add((self.flip_x, self.flip_y));
        }
    }
}

impl Drawing {
    #[doc(hidden)]
    #[inline]
    pub fn pose(&self) -> &Pose {
        self.pose.as_deref().unwrap_or(&UPRIGHT)
    }

    #[doc(hidden)]
    pub fn pose_mut(&mut self) -> &mut Pose {
        self.pose.get_or_insert_with(|| Box::new(UPRIGHT))
    }
}
