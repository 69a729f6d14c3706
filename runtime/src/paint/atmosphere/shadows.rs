//! Takes shadows out of a glow's picture.
//!
//! A shadow starts at a body's far side, so the body itself is lit. A soft one is the mean of those from several points
//! of the flame, each of which has one bit of a mask.

use super::casters::Edge;
use crate::base::digest::Digest;
use crate::base::geometry::rotor;
use glam::{DVec2, UVec2};
use gondwana_formats::{Image, Pixel};
use std::hash::Hasher;

const SOFT_POINTS: u32 = u16::BITS;
const GOLDEN_ANGLE: f64 = 137.507_764;

/// All in pixels of the glow's picture.
pub(super) struct Shadows {
    pub size: UVec2,
    pub flame: DVec2,
    pub softness: f64,
    pub edges: Vec<Edge>,
}

impl Shadows {
    fn points(&self) -> u32 {
        if self.softness > 0.0 { SOFT_POINTS } else { 1 }
    }

    /// Drops the edges that no point of the flame is behind, and joins those that go on from each other in a line.
    pub fn simplify(&mut self) {
        self.edges.retain(|&[from, to]| (to - from).perp_dot(self.flame - from) > -self.softness * from.distance(to));
        let line_of = |&[from, to]: &Edge| {
            let heading = (to - from).normalize_or_zero();
            [heading.x, heading.y, heading.perp_dot(from), heading.dot(from)]
                .map(|number| (number * 4096.0).round() as i64)
        };
        self.edges.sort_by_cached_key(line_of);
        self.edges.dedup_by(|next, edge| {
            let goes_on = next[0].abs_diff_eq(edge[1], 1e-6) && line_of(next)[..2] == line_of(edge)[..2];
            edge[1] = if goes_on { next[1] } else { edge[1] };
            goes_on
        });
    }

    /// Of all that decides the mask.
    pub fn digest(&self) -> u64 {
        let mut digest = Digest::default();
        digest.add((self.size, self.softness.to_bits()));
        for point in self.edges.as_flattened().iter().chain([&self.flame]) {
            digest.add((point * 256.0).round().as_i64vec2());
        }
        digest.finish()
    }

    /// About as many pixels as drawing would take the same time for.
    pub fn cost(&self) -> i64 {
        self.edges.len() as i64 * i64::from(self.points() * self.size.y * (16 + self.size.x / 32))
            + 4 * i64::from(self.size.element_product())
    }

    /// For each pixel, the points that it is hidden from.
    pub fn mask(&self) -> Vec<u16> {
        let mut mask = vec![0; self.size.element_product() as usize];
        for point in 0..self.points() {
            let reach = self.softness * ((f64::from(point) + 0.5) / f64::from(SOFT_POINTS)).sqrt();
            let flame = self.flame + rotor(GOLDEN_ANGLE * f64::from(point)) * reach;
            let behind = self.edges.iter().filter(|&&[from, to]| (to - from).perp_dot(flame - from) > 0.0);
            behind.for_each(|&edge| self.cast(&mut mask, flame, edge, 1 << point));
        }
        mask
    }

    /// The shadow is what lies within three lines: the edge, and the rays through its ends.
    fn cast(&self, mask: &mut [u16], flame: DVec2, [from, to]: Edge, bit: u16) {
        let (width, height) = (self.size.x as f32, f64::from(self.size.y));
        let (mut top, mut bottom) = (from.y.min(to.y), from.y.max(to.y));
        (top, bottom) = (if top < flame.y { 0.0 } else { top }, if bottom > flame.y { height } else { bottom });
        // Each bound is an x at the height 0, and its change with the height.
        let (mut lefts, mut rights) = ([(0.0, 0.0); 3], [(width, 0.0); 3]);
        for (side, (point, heading)) in
            [(flame, from - flame), (flame, flame - to), (from, from - to)].into_iter().enumerate()
        {
            if heading.y.abs() > 1e-4 * heading.x.abs() {
                let slope = heading.x / heading.y;
                (if heading.y < 0.0 { &mut lefts } else { &mut rights })[side] =
                    ((point.x - point.y * slope) as f32, slope as f32);
            } else if heading.x > 0.0 {
                top = top.max(point.y);
            } else {
                bottom = bottom.min(point.y);
            }
        }
        let mut has_begun = false;
        for row in (top + 0.5) as usize..(bottom.min(height) + 0.5) as usize {
            let at = |&(start, slope): &(f32, f32)| start + slope * (row as f32 + 0.5);
            let left = lefts.iter().map(at).fold(0.0, |most, x| if x > most { x } else { most });
            let right = rights.iter().map(at).fold(width, |least, x| if x < least { x } else { least });
            if left < right {
                let pixels = &mut mask[row * self.size.x as usize..];
                pixels[(left + 0.5) as usize..(right + 0.5) as usize].iter_mut().for_each(|pixel| *pixel |= bit);
                has_begun = true;
            } else if has_begun {
                break;
            }
        }
    }

    /// A white glow, less what a mask hides.
    pub fn darken(&self, glow: &Image, mask: &[u16]) -> Image {
        let (UVec2 { x, y }, pixels) = (self.size, glow.pixels().iter().zip(mask));
        if self.points() == 1 {
            return Image::from_pixels(
                x,
                y,
                pixels.map(|(lit, &hidden)| Pixel(lit.0 & u32::from(hidden).wrapping_sub(1))),
            );
        }
        let level = |lit: &Pixel, hidden: u16| (u16::from(lit.alpha()) * hidden.count_zeros() as u16 + 8) >> 4;
        Image::from_pixels(x, y, pixels.map(|(lit, &hidden)| Pixel(u32::from(level(lit, hidden)) * 0x0101_0101)))
    }
}
