//! When the next frame is due, and how many ticks it holds.

use super::clock::FrameClock;
use std::time::Duration;

const FASTEST_DISPLAY: f64 = 1000.0;

pub struct Pacer {
    /// Every call is then a frame, however soon it comes.
    pub is_driven_by_display: bool,
    /// Frames then come as often as the display can show them.
    interpolates: bool,
    clock: FrameClock,
    refresh_rate: Option<f64>,
    period: Duration,
    last_frame: Duration,
    next_frame: Duration,
}

impl Pacer {
    pub fn new(tick_rate: u32, refresh_rate: Option<f64>, now: Duration) -> Self {
        let clock = FrameClock::new(tick_rate.into());
        let period = clock.frame_period(refresh_rate);
        Self {
            is_driven_by_display: false,
            interpolates: false,
            clock,
            refresh_rate,
            period,
            last_frame: now,
            next_frame: now + period,
        }
    }

    /// Starts again at another rate.
    pub fn set_tick_rate(&mut self, tick_rate: u32, now: Duration) {
        *self =
            Self { is_driven_by_display: self.is_driven_by_display, ..Self::new(tick_rate, self.refresh_rate, now) };
    }

    pub fn set_refresh_rate(&mut self, refresh_rate: Option<f64>) {
        (self.refresh_rate, self.period) = (refresh_rate, self.clock.frame_period(refresh_rate));
        if self.interpolates {
            let rate = refresh_rate.filter(|rate| (1.0..=FASTEST_DISPLAY).contains(rate)).unwrap_or(60.0);
            self.period = self.period.min(Duration::from_secs_f64(1.0 / rate));
        }
    }

    pub fn set_interpolation(&mut self, interpolates: bool) {
        self.interpolates = interpolates;
        self.set_refresh_rate(self.refresh_rate);
    }

    /// How much of the last tick this frame should not yet show, if frames show the time between ticks.
    pub fn lag(&self) -> Option<f64> {
        self.interpolates.then(|| self.clock.lag())
    }

    /// No ticks are owed for the time up to `now`.
    pub fn forgive(&mut self, now: Duration) {
        (self.last_frame, self.next_frame) = (now, now + self.period);
    }

    pub fn next_frame(&self) -> Duration {
        self.next_frame
    }

    /// Nothing until a frame is due.
    pub fn ticks_due(&mut self, now: Duration) -> Option<u32> {
        if now < self.next_frame && !self.is_driven_by_display {
            return None;
        }
        // Counted from the last deadline, so that waking late does not slow the rate.
        self.next_frame += self.period;
        if self.next_frame <= now {
            self.next_frame = now + self.period;
        }
        let seconds = (now - std::mem::replace(&mut self.last_frame, now)).as_secs_f64();
        Some(if self.interpolates { self.clock.advance_exactly(seconds) } else { self.clock.advance(seconds) })
    }
}
