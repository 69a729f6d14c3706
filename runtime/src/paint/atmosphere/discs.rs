//! The smooth white circles that particles are drawn with.
//!
//! A small one has a picture for each radius and place within a pixel, so that it is drawn unscaled and still glides.
//! A large one is stretched. There are under a thousand pictures in all, so none is ever freed.

use crate::base::blend::alpha;
use crate::base::geometry::{floor, nearest_i32};
use crate::render::{PictureId, Pictures};
use glam::DVec2;
use gondwana_formats::{Image, Pixel, Rect};
use std::sync::Arc;

/// A circle smaller than this is drawn at this radius, and fainter.
pub(super) const SMALLEST_RADIUS: f32 = 0.5;
/// Up to this radius, the radius and the centre go in quarters of a pixel, and then in halves.
const FINE_RADIUS: f32 = 8.0;
const LARGEST_UNSCALED_RADIUS: f32 = 32.0;
/// The radii of the pictures that larger circles are stretched from.
const STRETCHED_RADII: [u32; 3] = [64, 128, 256];
/// Keeps edges within a display list's range.
const LARGEST_RADIUS: f32 = (1 << 28) as f32;

/// A circle in a picture, in quarters of a pixel. Its centre is `phase` past the corner of a pixel.
#[derive(Clone, Copy)]
struct Disc {
    radius: u32,
    phase: [u32; 2],
}

impl Disc {
    /// The pixels that it touches, from the one that its centre is in.
    #[inline]
    fn rect(self) -> Rect {
        let (radius, [x, y]) = (self.radius as i32, self.phase.map(|phase| phase as i32));
        let (left, top) = ((x - radius) >> 2, (y - radius) >> 2);
        Rect::new(left, top, ((x + radius + 3) >> 2) - left, ((y + radius + 3) >> 2) - top)
    }

    fn image(self) -> Image {
        const SAMPLES: u32 = 16;
        let (rect, radius) = (self.rect(), f64::from(self.radius) / 4.0);
        let corner = DVec2::new(rect.x.into(), rect.y.into()) - DVec2::from(self.phase.map(f64::from)) / 4.0;
        let mut image = Image::filled(rect.w as u32, rect.h as u32, Pixel::CLEAR);
        for (index, pixel) in (0..).zip(image.pixels_mut()) {
            let corner = corner + DVec2::new((index % rect.w).into(), (index / rect.w).into());
            // The circle's height over each of some upright lines through the pixel.
            let covered = (0..SAMPLES).map(|sample| {
                let x = corner.x + (f64::from(sample) + 0.5) / f64::from(SAMPLES);
                let reach = (radius * radius - x * x).max(0.0).sqrt();
                (reach.min(corner.y + 1.0) - (-reach).max(corner.y)).max(0.0)
            });
            let share = match (corner + 0.5).length() - radius {
                ..-0.75 => 1.0,
                0.75.. => 0.0,
                _ => covered.sum::<f64>() / f64::from(SAMPLES),
            };
            *pixel = Pixel::WHITE.scaled(alpha(share));
        }
        image
    }
}

#[derive(Default)]
pub(super) struct Discs {
    /// By radius, then phase.
    pictures: Vec<Option<PictureId>>,
}

impl Discs {
    /// The picture of a circle that is in view, and where on the screen it goes.
    #[inline(always)]
    pub fn place(&mut self, center: DVec2, radius: f32, store: &mut Pictures) -> (PictureId, Rect) {
        if radius > LARGEST_UNSCALED_RADIUS {
            return self.place_stretched(center, radius, store);
        }
        let (steps, shift) = if radius <= FINE_RADIUS { (4.0, 0) } else { (2.0, 1) };
        let in_quarters = |at: f64| nearest_i32(floor(at * f64::from(steps) + 0.5)) << shift;
        let (x, y) = (in_quarters(center.x), in_quarters(center.y));
        let radius = ((radius.max(SMALLEST_RADIUS) * steps + 0.5) as u32) << shift;
        let disc = Disc { radius, phase: [x as u32 & 3, y as u32 & 3] };
        let rect = disc.rect();
        (self.picture(disc, store), Rect { x: rect.x + (x >> 2), y: rect.y + (y >> 2), ..rect })
    }

    #[inline(never)]
    fn place_stretched(&mut self, center: DVec2, radius: f32, store: &mut Pictures) -> (PictureId, Rect) {
        let drawn = STRETCHED_RADII.into_iter().find(|&drawn| drawn as f32 >= radius).unwrap_or(STRETCHED_RADII[2]);
        let side = (2.0 * radius.min(LARGEST_RADIUS)).round();
        let corner = (center - f64::from(side) / 2.0).round().clamp(DVec2::splat(-1e9), DVec2::splat(5e8)).as_ivec2();
        let picture = self.picture(Disc { radius: 4 * drawn, phase: [0, 0] }, store);
        (picture, Rect::new(corner.x, corner.y, side as i32, side as i32))
    }

    #[inline]
    fn picture(&mut self, disc: Disc, store: &mut Pictures) -> PictureId {
        let index = (disc.radius << 4 | disc.phase[1] << 2 | disc.phase[0]) as usize;
        self.pictures.get(index).copied().flatten().unwrap_or_else(|| self.make(index, disc, store))
    }

    #[cold]
    fn make(&mut self, index: usize, disc: Disc, store: &mut Pictures) -> PictureId {
        let image = disc.image();
        let source = image.rect();
        self.pictures.resize(self.pictures.len().max(index + 1), None);
        *self.pictures[index].insert(store.add(Arc::new(image), source))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_disc_has_the_area_of_its_circle() {
        for radius in (2..=32).chain([128, 256]) {
            for phase in (0..16).map(|index| [index % 4, index / 4]) {
                let ink: f64 = Disc { radius, phase }.image().pixels().iter().map(|it| f64::from(it.alpha())).sum();
                let area = std::f64::consts::PI * (f64::from(radius) / 4.0).powi(2);
                assert!((ink / 255.0 / area - 1.0).abs() < 0.015, "radius {radius}/4 at {phase:?}: {}", ink / 255.0);
            }
        }
    }
}
