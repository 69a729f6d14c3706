//! Copies parts of the frame into a window's pixels, scaled. Where each column and row comes from is worked out once
//! for each window size.

use super::shrinker::Shrinker;
use crate::player::Placement;
use gondwana_formats::{Filter, Image, Pixel, Rect};
use std::ops::Range;

/// The frame columns or rows that one of the window's is mixed from.
#[derive(Clone, Copy, PartialEq)]
struct Tap {
    first: u16,
    second: u16,
    /// The share of `second`, in 256ths.
    weight: u16,
}

fn taps(source: u32, target: i32, filter: Filter) -> Vec<Tap> {
    let (source, target) = (i64::from(source), i64::from(target));
    let tap = |index: i64| {
        let center = (2 * index + 1) * source * 128 / target;
        let position = match filter {
            Filter::Nearest => center & !255,
            Filter::Linear => (center - 128).clamp(0, (source - 1) * 256),
        };
        let (first, weight) = ((position >> 8) as u16, (position & 255) as u16);
        Tap { first, second: first + u16::from(weight > 0), weight }
    };
    (0..target).map(tap).collect()
}

/// The taps that read from `start..end`.
fn reading(taps: &[Tap], start: i32, end: i32) -> Range<usize> {
    taps.partition_point(|tap| i32::from(tap.second) < start)..taps.partition_point(|tap| i32::from(tap.first) < end)
}

#[inline]
fn mix(first: u32, second: u32, weight: u16) -> u32 {
    const PAIR: u32 = 0x00ff_00ff;
    let weight = u32::from(weight & 255);
    let pair = |a: u32, b: u32| (a & PAIR) * (256 - weight) + (b & PAIR) * weight + 0x0080_0080;
    (pair(first, second) >> 8 & PAIR) | (pair(first >> 8, second >> 8) & !PAIR)
}

pub struct Scaler {
    placement: Placement,
    filter: Filter,
    columns: Vec<Tap>,
    rows: Vec<Tap>,
    /// Frame rows scaled across, even ones in the first and odd in the second, each for the window rows that share it.
    widened: [Vec<u32>; 2],
    shrinker: Option<Shrinker>,
}

impl Scaler {
    pub fn new(placement: Placement, filter: Filter) -> Self {
        let columns = taps(placement.frame.x, placement.rect.w, filter);
        let rows = taps(placement.frame.y, placement.rect.h, filter);
        Self { placement, filter, columns, rows, widened: Default::default(), shrinker: Shrinker::new(placement) }
    }

    pub fn placement(&self) -> &Placement {
        &self.placement
    }

    /// Repaints every pixel of `window` that depends on `part` of the frame, and gives their rectangle.
    pub fn paint(&mut self, frame: &Image, part: Rect, window: &mut [u32]) -> Rect {
        if let Some(shrinker) = &self.shrinker {
            return shrinker.paint(frame, part, window);
        }
        let (columns, rows) =
            (reading(&self.columns, part.x, part.right()), reading(&self.rows, part.y, part.bottom()));
        if columns.is_empty() || rows.is_empty() {
            return Rect::default();
        }
        let (left, top) = (self.placement.rect.x as usize + columns.start, self.placement.rect.y as usize + rows.start);
        let (frame_width, window_width) = (frame.width() as usize, self.placement.window.x as usize);
        let same_width = self.columns.len() == frame_width;
        let (columns, rows) = (&self.columns[columns], &self.rows[rows]);
        let widen = |row: u16, target: &mut [u32]| {
            let source = &frame.pixels()[usize::from(row) * frame_width..][..frame_width];
            widen_row(source, columns, same_width, self.filter, target);
        };
        let mut widened_rows = [None; 2];
        self.widened.iter_mut().for_each(|row| row.resize(columns.len(), 0));
        for (index, &tap) in rows.iter().enumerate() {
            let start = (top + index) * window_width + left;
            if index > 0 && rows[index - 1] == tap {
                window.copy_within(start - window_width..start - window_width + columns.len(), start);
                continue;
            }
            let target = &mut window[start..][..columns.len()];
            if tap.weight == 0 {
                widen(tap.first, target);
                continue;
            }
            let [first, second] = [tap.first, tap.second].map(|row| {
                let slot = usize::from(row & 1);
                if widened_rows[slot].replace(row) != Some(row) {
                    widen(row, &mut self.widened[slot]);
                }
                slot
            });
            for ((pixel, &above), &below) in target.iter_mut().zip(&self.widened[first]).zip(&self.widened[second]) {
                *pixel = mix(above, below, tap.weight);
            }
        }
        Rect::new(left as i32, top as i32, columns.len() as i32, rows.len() as i32)
    }
}

fn widen_row(source: &[Pixel], columns: &[Tap], same_width: bool, filter: Filter, target: &mut [u32]) {
    let at = |column: u16| source[usize::from(column)].0;
    if same_width {
        target.iter_mut().zip(&source[columns[0].first.into()..]).for_each(|(pixel, source)| *pixel = source.0);
    } else if filter == Filter::Nearest {
        target.iter_mut().zip(columns).for_each(|(pixel, tap)| *pixel = at(tap.first));
    } else {
        target.iter_mut().zip(columns).for_each(|(pixel, tap)| *pixel = mix(at(tap.first), at(tap.second), tap.weight));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::{DVec2, UVec2};
    use gondwana_formats::{Named, Scaling};

    /// One channel of what the window should show at a point of the frame.
    fn sample(frame: &Image, point: DVec2, filter: Filter, shift: u32) -> f64 {
        let last = UVec2::new(frame.width() - 1, frame.height() - 1);
        let at = |point: DVec2| {
            let texel = point.as_uvec2().min(last);
            f64::from(frame.pixels()[(texel.y * frame.width() + texel.x) as usize].0 >> shift & 255)
        };
        if filter == Filter::Nearest {
            return at(point);
        }
        let point = (point - 0.5).max(DVec2::ZERO);
        let share = point.fract();
        let across = |point: DVec2| at(point) * (1.0 - share.x) + at(point + DVec2::X) * share.x;
        across(point) * (1.0 - share.y) + across(point + DVec2::Y) * share.y
    }

    /// The same for a pixel that covers `size` of the frame.
    fn mean(frame: &Image, point: DVec2, size: DVec2, shift: u32) -> f64 {
        let weighed = frame.pixels().iter().zip(0..).map(|(pixel, index)| {
            let corner = UVec2::new(index % frame.width(), index / frame.width()).as_dvec2();
            let overlap = ((corner + 1.0).min(point + size / 2.0) - corner.max(point - size / 2.0)).max(DVec2::ZERO);
            f64::from(pixel.0 >> shift & 255) * overlap.element_product()
        });
        weighed.sum::<f64>() / size.element_product()
    }

    #[test]
    fn repainting_a_change_equals_sampling_every_pixel() {
        let mut random = fastrand::Rng::with_seed(2);
        for case in 0..600 {
            let size = UVec2::new(random.u32(1..20), random.u32(1..20));
            let window = if case % 5 == 0 { size } else { UVec2::new(random.u32(1..50), random.u32(1..50)) };
            let (placement, filter) = (Placement::new(size, window, Scaling::ALL[case % 3]), Filter::ALL[case % 2]);
            let mut frame = Image::filled(size.x, size.y, Pixel::CLEAR);
            frame.pixels_mut().fill_with(|| Pixel(random.u32(..)));
            let mut scaler = Scaler::new(placement, filter);
            let mut pixels = vec![0; window.element_product() as usize];
            assert_eq!(scaler.paint(&frame, frame.rect(), &mut pixels), placement.rect);

            let before = pixels.clone();
            let (x, y) = (random.u32(..size.x), random.u32(..size.y));
            frame.pixels_mut()[(y * size.x + x) as usize] = Pixel(random.u32(..));
            let damage = scaler.paint(&frame, Rect::new(x as i32, y as i32, 1, 1), &mut pixels);

            for (index, &pixel) in pixels.iter().enumerate() {
                let (x, y) = (index as i32 % window.x as i32, index as i32 / window.x as i32);
                let is_in = |rect: Rect| !rect.intersect(Rect::new(x, y, 1, 1)).is_empty();
                assert!(is_in(damage) || pixel == before[index], "case {case}");
                let point = placement.window_to_frame(DVec2::new(x.into(), y.into()) + 0.5);
                for shift in [0, 8, 16] {
                    let covered = size.as_dvec2() / placement.shown_size().as_dvec2();
                    let expected = match is_in(placement.rect) {
                        false => 0.0,
                        true if covered.max_element() > 1.0 => mean(&frame, point, covered, shift),
                        true => sample(&frame, point, filter, shift),
                    };
                    assert!((f64::from(pixel >> shift & 255) - expected).abs() <= 3.0, "case {case} at {x}, {y}");
                }
            }
        }
    }
}
