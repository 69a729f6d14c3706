//! Trims small sprites to what opaque pixels in front of them leave visible, for drivers that draw on the CPU.
//!
//! There, blending a pixel costs far more than testing its bit in a mask. A real GPU is better off without this.

use super::atlas::Atlas;
use super::quad::Quad;
use crate::render::{Picture, PictureId};
use glam::{IVec2, UVec2};
use gondwana_formats::{Pixel, Rect};

/// A row of a mask is one word.
const LARGEST_SIDE: i32 = 64;

/// A bit for each texel of a row, from the left.
#[derive(Clone, Copy)]
pub(super) struct MaskRow {
    inked: u64,
    opaque: u64,
}

/// Empty for a picture that is too large.
pub(super) fn mask_of(picture: &Picture) -> Vec<MaskRow> {
    let Rect { x, y, w, h } = picture.source;
    let row = |row: i32| {
        let pixels =
            &picture.image.pixels()[row as usize * picture.image.width() as usize + x as usize..][..w as usize];
        let bits =
            |test: fn(Pixel) -> bool| pixels.iter().rev().fold(0, |bits, &pixel| bits << 1 | u64::from(test(pixel)));
        MaskRow { inked: bits(|pixel| pixel != Pixel::CLEAR), opaque: bits(|pixel| pixel.alpha() == 255) }
    };
    if w.max(h) <= LARGEST_SIDE { (y..y + h).map(row).collect() } else { Vec::new() }
}

/// A quad on the frame that shows a picture with a mask, unscaled and unturned.
pub(super) struct Candidate {
    pub quad: usize,
    pub picture: PictureId,
    pub area: Rect,
    /// The texel at the area's corner.
    pub first_texel: IVec2,
    /// Whether its opaque texels replace what is behind them.
    pub hides: bool,
}

#[derive(Default)]
pub(super) struct Occlusion {
    /// From back to front.
    pub candidates: Vec<Candidate>,
    covered: Vec<u64>,
}

impl Occlusion {
    /// A quad that is wholly hidden is left empty.
    pub fn trim(&mut self, quads: &mut [Quad], atlas: &Atlas, frame: UVec2) {
        let stride = frame.x as usize / 64 + 2;
        self.covered.clear();
        self.covered.resize(stride * frame.y as usize, 0);
        for Candidate { quad, picture, area, first_texel, hides } in self.candidates.drain(..).rev() {
            let (within, shift) = (u64::MAX >> (64 - area.w), area.x % 64);
            let hiding = if hides { within } else { 0 };
            let (mut columns, mut rows) = (0u64, 0u64);
            let covered = self.covered[area.y as usize * stride + area.x as usize / 64..].chunks_mut(stride);
            let mask = &atlas.mask(picture)[first_texel.y as usize..][..area.h as usize];
            for (index, (mask, words)) in mask.iter().zip(covered).enumerate() {
                let before = u128::from(words[0]) | u128::from(words[1]) << 64;
                let seen = mask.inked >> first_texel.x & within & !((before >> shift) as u64);
                (columns, rows) = (columns | seen, rows | u64::from(seen != 0) << index);
                let after = before | u128::from(mask.opaque >> first_texel.x & hiding) << shift;
                (words[0], words[1]) = (after as u64, (after >> 64) as u64);
            }
            let span = |bits: u64| (bits.trailing_zeros() as i32 % 64, 64 - bits.leading_zeros() as i32);
            let ((left, right), (top, bottom)) = (span(columns), span(rows));
            quads[quad].trim_to(Rect::from_edges(left, top, right, bottom));
        }
    }
}
