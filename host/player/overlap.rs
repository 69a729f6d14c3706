//! Decides when a frame is drawn during the next one's ticks. That shows it a frame later, so it is only for a game
//! that would otherwise be late, and whose drawing is much of the reason.

use std::time::Duration;

/// So that one hitch changes nothing.
const LATE_FRAMES: u32 = 3;
/// Less than this costs more to hand over than it saves.
const LEAST_DRAWING: Duration = Duration::from_micros(20);

#[derive(Default)]
pub struct Overlap {
    late_frames: u32,
}

impl Overlap {
    pub fn is_due(&self) -> bool {
        self.late_frames >= LATE_FRAMES
    }

    /// `drawing` is the backbuffer's part of `whole`. If the frame overlapped, `behind` is how long other threads had
    /// the one before it.
    pub fn note_frame(&mut self, whole: Duration, drawing: Duration, behind: Option<Duration>, period: Duration) {
        // The first to overlap has no drawing in it, and so tells nothing.
        if behind == Some(Duration::ZERO) {
            return;
        }
        let [whole, drawing] = [whole, drawing].map(|time| time + behind.unwrap_or_default());
        let is_late = whole > period && drawing >= LEAST_DRAWING.max(whole / 5);
        self.late_frames = if is_late { self.late_frames.saturating_add(1) } else { 0 };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Which frames overlap at 60 Hz, given the milliseconds that each takes to update and to draw.
    fn overlapping(frames: &[(u64, u64)]) -> String {
        let (mut overlap, mut in_flight, ms) = (Overlap::default(), 0, Duration::from_millis);
        String::from_iter(frames.iter().map(|&(update, drawing)| {
            let overlaps = overlap.is_due();
            let behind = std::mem::replace(&mut in_flight, if overlaps { drawing } else { 0 });
            let drawing = if overlaps { 0 } else { drawing };
            overlap.note_frame(ms(update + drawing), ms(drawing), overlaps.then_some(ms(behind)), ms(16));
            if overlaps { 'x' } else { '.' }
        }))
    }

    #[test]
    fn it_lasts_for_as_long_as_drawing_would_make_frames_late() {
        assert_eq!(overlapping(&[[(8, 12); 9], [(8, 4); 9]].concat()), "...xxxxxxxx.......");
        assert_eq!(overlapping(&[(8, 12), (8, 12), (8, 4)].repeat(3)), ".........");
        assert_eq!(overlapping(&[(30, 2); 6]), "......");
    }
}
