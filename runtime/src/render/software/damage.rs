//! The pixels to repaint, as a few disjoint rectangles in each band.

use super::{BAND_HEIGHT, bands_of, overlap, pixel_count};
use gondwana_formats::Rect;

/// After this many changes, finding more costs more than repainting everything saves.
const MAX_MARKS: usize = 1500;
/// The limit in the frames that follow one which passed [`MAX_MARKS`], as they are probably as busy.
const MAX_MARKS_WHEN_BUSY: usize = 32;
const BUSY_FRAMES: u8 = 7;
/// Rectangles this close are joined, since each one costs a pass over its band's items.
const JOIN_GAP: i32 = 8;

#[derive(Default)]
pub(super) struct Damage {
    frame: Rect,
    /// From left to right, sharing no column.
    bands: Vec<Vec<Rect>>,
    pixels: u64,
    marks: usize,
    everything: bool,
    busy_frames: u8,
}

impl Damage {
    pub fn reset(&mut self, frame: Rect) {
        self.busy_frames = match self.marks {
            marks if marks > MAX_MARKS => BUSY_FRAMES,
            marks if marks > MAX_MARKS_WHEN_BUSY => self.busy_frames.saturating_sub(1),
            _ => 0,
        };
        let count = if frame.is_empty() { 0 } else { bands_of(frame).end };
        self.bands.resize_with(count, Vec::new);
        for band in &mut self.bands {
            band.clear();
            band.reserve((frame.w / JOIN_GAP) as usize + 1);
        }
        (self.frame, self.pixels, self.marks, self.everything) = (frame, 0, 0, false);
    }

    pub fn mark_everything(&mut self) {
        for (index, band) in self.bands.iter_mut().enumerate() {
            band.clear();
            band.push(band_rect(self.frame, index));
        }
        (self.pixels, self.everything) = (pixel_count(self.frame), true);
    }

    pub fn mark(&mut self, rect: Rect) {
        let rect = rect.intersect(self.frame);
        if rect.is_empty() || self.everything {
            return;
        }
        for index in bands_of(rect) {
            let (band, mut joined) = (&mut self.bands[index], overlap(rect, band_rect(self.frame, index)));
            let first = band.partition_point(|other| other.right() + JOIN_GAP <= joined.x);
            let near = band[first..].iter().take_while(|other| other.x < rect.right() + JOIN_GAP).count();
            for &other in &band[first..first + near] {
                self.pixels -= pixel_count(other);
                let (right, bottom) = (joined.right().max(other.right()), joined.bottom().max(other.bottom()));
                joined = Rect::from_edges(joined.x.min(other.x), joined.y.min(other.y), right, bottom);
            }
            self.pixels += pixel_count(joined);
            if near == 0 {
                band.insert(first, joined);
            } else {
                band[first] = joined;
                band.drain(first + 1..first + near);
            }
        }
        self.marks += 1;
        let limit = if self.busy_frames > 0 { MAX_MARKS_WHEN_BUSY } else { MAX_MARKS };
        if self.marks > limit || self.pixels > pixel_count(self.frame) / 4 * 3 {
            self.mark_everything();
        }
    }

    #[inline]
    pub fn is_everything(&self) -> bool {
        self.everything
    }

    /// Whether `area`, which is in the frame and reaches the band, overlaps the band's damage.
    #[inline(always)]
    pub fn touches(&self, band: usize, area: Rect) -> bool {
        self.everything || self.bands[band].iter().any(|&rect| !overlap(rect, area).is_empty())
    }

    pub fn frame(&self) -> Rect {
        self.frame
    }

    pub fn bands(&self) -> &[Vec<Rect>] {
        &self.bands
    }

    pub fn pixels(&self) -> u64 {
        self.pixels
    }
}

fn band_rect(frame: Rect, index: usize) -> Rect {
    overlap(frame, Rect::new(0, index as i32 * BAND_HEIGHT, frame.w, BAND_HEIGHT))
}
