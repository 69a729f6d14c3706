//! What an SVG drawing shows.

use super::Fit;
use crate::SvgId;
use crate::base::digest::Digest;
use glam::DVec2;
use gondwana_formats::{Color, Filter};

#[derive(Clone, Debug, PartialEq)]
pub struct SvgContent {
    pub svg: SvgId,
    pub fit: Fit,
    pub tint: Color,
    /// Degrees clockwise about `anchor`.
    pub rotation: f64,
    /// A fraction of the drawing's size.
    pub anchor: DVec2,
    pub filter: Filter,
}

impl SvgContent {
    pub fn new(svg: SvgId) -> Self {
        let anchor = DVec2::splat(0.5);
        Self { svg, fit: Fit::default(), tint: Color::WHITE, rotation: 0.0, anchor, filter: Filter::Linear }
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.add((self.svg, self.fit, self.tint, self.filter));
        digest.numbers([self.rotation, self.anchor.x, self.anchor.y]);
    }
}
