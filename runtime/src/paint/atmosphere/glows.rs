//! The white radial gradients that lights and holes are drawn with. Colour, intensity and flicker are tints.
//!
//! A small one is steep, so it has a picture for each of several places within a pixel, and is drawn unscaled. A large
//! one is stretched from its falloff's one picture, onto whole pixels.

use crate::Falloff;
use crate::base::blend::alpha;
use crate::render::{PictureId, Pictures};
use glam::{DVec2, IVec2};
use gondwana_formats::{Image, Pixel, Rect};
use std::collections::BTreeMap;
use std::sync::Arc;

/// From this radius on, half a pixel changes the default falloffs by about one level in 255. A smaller glow has its
/// centre placed as finely, for its size.
const LARGEST_UNSCALED_RADIUS: f64 = 160.0;
const MOST_PHASES: u32 = 32;
const LARGEST_FINE_SIDE: i32 = 1280;
const STRETCHED_RADIUS: f32 = 256.0;
/// Keeps edges within a display list's range.
const LARGEST_RADIUS: f64 = (1 << 28) as f64;

/// Past this many pixels of pictures, the unused are freed, and new glows are stretched. Past half as many again, a
/// glow with a new falloff is left out.
const KEPT_PIXELS: usize = 12 << 20;
/// What a picture counts for at least, which bounds their number.
const FEWEST_PIXELS: usize = 2048;
const KEPT_FRAMES: u64 = 600;

/// All that decides a picture. The numbers are kept as their bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Glow {
    falloff: [u64; 3],
    radii: [u32; 2],
    /// How far the centre is past the corner of a pixel.
    phase: [u32; 2],
}

impl Glow {
    /// The pixels that it touches, from the one that its centre is in.
    fn rect(self) -> Rect {
        let (radii, phase) = (pair(self.radii), pair(self.phase));
        let (min, max) = ((phase - radii).floor().as_ivec2(), (phase + radii).ceil().as_ivec2());
        Rect::from_edges(min.x, min.y, max.x, max.y)
    }

    fn image(self, falloff: Falloff) -> Image {
        const STEPS: usize = 2048;
        let (rect, radii) = (self.rect(), pair(self.radii));
        let shade = |distance: f64| Pixel::WHITE.scaled(alpha(falloff.at(distance)));
        let mut image = Image::filled(rect.w as u32, rect.h as u32, Pixel::CLEAR);
        let is_worth_a_table = image.pixels().len() > STEPS;
        let table = Vec::from_iter(
            (0..STEPS * usize::from(is_worth_a_table)).map(|step| shade((step as f64 + 0.5) / STEPS as f64)),
        );
        let first = DVec2::new(rect.x.into(), rect.y.into()) + 0.5 - pair(self.phase);
        let squares =
            |axis: usize, count| (0..count).map(move |at| ((first[axis] + f64::from(at)) / radii[axis]).powi(2));
        let columns = Vec::from_iter(squares(0, rect.w).map(|square| square as f32));
        for (row, down) in image.pixels_mut().chunks_mut(columns.len()).zip(squares(1, rect.h)) {
            for (pixel, across) in row.iter_mut().zip(&columns) {
                let distance = (across + down as f32).sqrt();
                *pixel = match is_worth_a_table {
                    true => table.get((distance * STEPS as f32) as u32 as usize).copied().unwrap_or(Pixel::CLEAR),
                    false => shade(distance.into()),
                };
            }
        }
        image
    }
}

fn pair(bits: [u32; 2]) -> DVec2 {
    DVec2::from(bits.map(|bits| f64::from(f32::from_bits(bits))))
}

/// A radius rounded to one part in 512, so that a pulsing light comes back to the same pictures.
fn rounded_bits(radius: f64) -> u32 {
    ((radius as f32).to_bits() + (1 << 14)) & !((1 << 15) - 1)
}

struct Kept {
    picture: PictureId,
    pixels: usize,
    last_frame: u64,
}

#[derive(Default)]
pub(super) struct Glows {
    kept: BTreeMap<Glow, Kept>,
    pixels: usize,
    frame: u64,
}

impl Glows {
    /// The picture of a glow that is in view, and where on the screen it goes.
    pub fn place(
        &mut self,
        falloff: Falloff,
        center: DVec2,
        radii: DVec2,
        store: &mut Pictures,
    ) -> Option<(PictureId, Rect)> {
        let radii = radii.clamp(DVec2::splat(0.01), DVec2::splat(LARGEST_RADIUS));
        let center = center.clamp(DVec2::splat(-2.0 * LARGEST_RADIUS), DVec2::splat(2.0 * LARGEST_RADIUS));
        let falloff_bits = falloff.numbers().map(f64::to_bits);
        if radii.max_element() < LARGEST_UNSCALED_RADIUS {
            let wanted = ((LARGEST_UNSCALED_RADIUS / radii.min_element()).ceil() as u32).min(MOST_PHASES);
            let phases = f64::from(wanted.next_power_of_two());
            let center = (center * phases + 0.5).floor() / phases;
            let phase = (center - center.floor()).to_array().map(|phase| (phase as f32).to_bits());
            let glow = Glow { falloff: falloff_bits, radii: radii.to_array().map(rounded_bits), phase };
            if let Some(picture) = self.picture(glow, falloff, KEPT_PIXELS, store) {
                let (rect, pixel) = (glow.rect(), center.floor().as_ivec2());
                return Some((picture, Rect { x: rect.x + pixel.x, y: rect.y + pixel.y, ..rect }));
            }
        }
        let glow = Glow { falloff: falloff_bits, radii: [STRETCHED_RADIUS.to_bits(); 2], phase: [0; 2] };
        let size = (2.0 * radii).round().as_ivec2().max(IVec2::ONE);
        let corner = (center - size.as_dvec2() / 2.0 + 0.5).floor().as_ivec2();
        let picture = self.picture(glow, falloff, KEPT_PIXELS * 3 / 2, store)?;
        Some((picture, Rect::new(corner.x, corner.y, size.x, size.y)))
    }

    /// As [`Glows::place`], but only a picture that is drawn unscaled, for shadows to be sharp in. A vast glow has none.
    pub fn place_unscaled(
        &mut self,
        falloff: Falloff,
        center: DVec2,
        radii: DVec2,
        store: &mut Pictures,
    ) -> Option<(PictureId, Rect)> {
        let (picture, rect) = self.place(falloff, center, radii, store)?;
        if store.get(picture).is_some_and(|it| (it.source.w, it.source.h) == (rect.w, rect.h)) {
            return Some((picture, rect));
        }
        let size = Some(IVec2::new(rect.w, rect.h)).filter(|size| size.max_element() <= LARGEST_FINE_SIDE)?.as_vec2();
        let (radii, phase) = ((size / 2.0).to_array(), (size / 2.0).fract().to_array());
        let glow = Glow {
            falloff: falloff.numbers().map(f64::to_bits),
            radii: radii.map(f32::to_bits),
            phase: phase.map(f32::to_bits),
        };
        Some((self.picture(glow, falloff, KEPT_PIXELS, store)?, rect))
    }

    /// Makes none once `most_pixels` are kept.
    fn picture(&mut self, glow: Glow, falloff: Falloff, most_pixels: usize, store: &mut Pictures) -> Option<PictureId> {
        if let Some(kept) = self.kept.get_mut(&glow) {
            kept.last_frame = self.frame;
            return Some(kept.picture);
        }
        (self.pixels < most_pixels).then(|| {
            let image = glow.image(falloff);
            let (source, pixels) = (image.rect(), image.pixels().len().max(FEWEST_PIXELS));
            let picture = store.add(Arc::new(image), source);
            self.kept.insert(glow, Kept { picture, pixels, last_frame: self.frame });
            self.pixels += pixels;
            picture
        })
    }

    /// Leaves the next frame a quarter of the room, if that can be done by freeing what this one did not use.
    pub fn end_frame(&mut self, store: &mut Pictures) {
        let is_crowded = self.pixels > KEPT_PIXELS * 3 / 4;
        if is_crowded || self.frame.is_multiple_of(KEPT_FRAMES) {
            let oldest = self.frame.saturating_sub(if is_crowded { 0 } else { KEPT_FRAMES });
            for (_, kept) in self.kept.extract_if(.., |_, kept| kept.last_frame < oldest) {
                store.remove(kept.picture);
                self.pixels -= kept.pixels;
            }
        }
        self.frame += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FALLOFF: Falloff = Falloff { inner: 0.06, midpoint: 0.55, strength: 0.35 };

    #[test]
    fn a_moving_glow_stops_making_pictures() {
        for (radius, most) in [(30.0, 64), (100.0, 4), (400.0, 1)] {
            let (mut glows, mut store) = (Glows::default(), Pictures::default());
            for frame in 0..2000 {
                let center = DVec2::new(0.371, 0.113) * f64::from(frame);
                glows.place(FALLOFF, center, DVec2::splat(radius), &mut store).unwrap();
                glows.end_frame(&mut store);
            }
            assert!(store.version() <= most, "radius {radius}: {} pictures", store.version());
        }
    }

    #[test]
    fn a_crowd_of_different_glows_keeps_to_the_limit_and_is_freed() {
        let (mut glows, mut store) = (Glows::default(), Pictures::default());
        for index in 0..400 {
            let radii = DVec2::new(159.0 - f64::from(index / 20), 159.0 - f64::from(index % 20));
            assert!(glows.place(FALLOFF, DVec2::ZERO, radii, &mut store).is_some());
        }
        assert!((KEPT_PIXELS..KEPT_PIXELS + (1 << 19)).contains(&glows.pixels));
        (0..2).for_each(|_| glows.end_frame(&mut store));
        assert_eq!((glows.pixels, glows.kept.len()), (0, 0));
    }
}
