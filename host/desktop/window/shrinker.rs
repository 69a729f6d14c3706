//! Copies parts of a frame into a window that is smaller than it. Each pixel is the mean of those that it covers, so
//! that a line one pixel wide is dimmed and never lost.

use crate::player::Placement;
use gondwana_formats::{Image, Rect};
use std::ops::Range;

const PAIR: u32 = 0x00ff_00ff;

/// The frame's columns or rows under one of the window's.
struct Span {
    first: usize,
    /// In 256ths, which add up to one.
    weights: Vec<u32>,
}

fn spans(source: u32, target: i32) -> Vec<Span> {
    let (source, target) = (source as usize, target as usize);
    let span = |index: usize| {
        let (start, end) = (index * source, (index + 1) * source);
        let share_before = |edge: usize| (((edge * target).clamp(start, end) - start) * 256 + source / 2) / source;
        let covered = start / target..end.div_ceil(target);
        Span {
            first: covered.start,
            weights: covered.map(|at| (share_before(at + 1) - share_before(at)) as u32).collect(),
        }
    };
    (0..target).map(span).collect()
}

/// The spans that read from `start..end`.
fn reading(spans: &[Span], start: i32, end: i32) -> Range<usize> {
    let first = spans.partition_point(|span| span.first + span.weights.len() <= start as usize);
    first..spans.partition_point(|span| span.first < end as usize)
}

/// Two channels in each half, as 256 times their value.
#[derive(Clone, Copy)]
struct Sum(u32, u32);

impl Sum {
    /// A half in each channel, so that the mean is rounded.
    const NONE: Self = Self(0x0080_0080, 0x0080_0080);

    fn with(self, pixel: u32, weight: u32) -> Self {
        Self(self.0 + (pixel & PAIR) * weight, self.1 + (pixel >> 8 & PAIR) * weight)
    }

    fn mean(self) -> u32 {
        (self.0 >> 8 & PAIR) | (self.1 & !PAIR)
    }
}

pub struct Shrinker {
    placement: Placement,
    columns: Vec<Span>,
    rows: Vec<Span>,
}

impl Shrinker {
    /// Nothing for a frame that fits.
    pub fn new(placement: Placement) -> Option<Self> {
        let Placement { frame, rect, .. } = placement;
        let make = || Self { placement, columns: spans(frame.x, rect.w), rows: spans(frame.y, rect.h) };
        frame.cmpgt(placement.shown_size()).any().then(make)
    }

    /// Repaints every pixel of `window` that depends on `part` of the frame, and gives their rectangle.
    pub fn paint(&self, frame: &Image, part: Rect, window: &mut [u32]) -> Rect {
        let (columns, rows) =
            (reading(&self.columns, part.x, part.right()), reading(&self.rows, part.y, part.bottom()));
        let (left, top) = (self.placement.rect.x as usize + columns.start, self.placement.rect.y as usize + rows.start);
        let (Some(columns @ [leftmost, ..]), Some(rows)) = (self.columns.get(columns), self.rows.get(rows)) else {
            return Rect::default();
        };
        let rightmost = &columns[columns.len() - 1];
        let mut sums = vec![Sum::NONE; rightmost.first + rightmost.weights.len() - leftmost.first];
        for (y, row) in (top..).zip(rows) {
            sums.fill(Sum::NONE);
            for (source_y, &weight) in (row.first..).zip(&row.weights) {
                let source = &frame.pixels()[source_y * frame.width() as usize + leftmost.first..];
                sums.iter_mut().zip(source).for_each(|(sum, pixel)| *sum = sum.with(pixel.0, weight));
            }
            for (pixel, column) in window[y * self.placement.window.x as usize + left..].iter_mut().zip(columns) {
                let covered = sums[column.first - leftmost.first..].iter().zip(&column.weights);
                *pixel = covered.fold(Sum::NONE, |sum, (down, &weight)| sum.with(down.mean(), weight)).mean();
            }
        }
        Rect::new(left as i32, top as i32, columns.len() as i32, rows.len() as i32)
    }
}
