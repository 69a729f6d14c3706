//! When the next frame is due, and how many ticks it holds.

use super::clock::FrameClock;
use std::time::Duration;

const FASTEST_DISPLAY: f64 = 1000.0;

pub struct Pacer {
    /// Every call is then a frame, however soon it comes, unless the game has a frame rate.
    pub is_driven_by_display: bool,
    /// Frames then come as often as the display can show them.
    interpolates: bool,
    /// The most frames in a second that the game wants, where 0 is no limit.
    frame_rate: Option<u32>,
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
            frame_rate: None,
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
        if let Some(rate) = self.frame_rate {
            let asked = Duration::from_secs(1).checked_div(rate).unwrap_or_default().min(self.clock.longest_period());
            // Frames between ticks would all be alike, unless the game interpolates.
            self.period = if self.interpolates { asked } else { asked.max(self.period) };
        }
    }

    pub fn set_wishes(&mut self, interpolates: bool, frame_rate: Option<u32>) {
        if (interpolates, frame_rate) != (self.interpolates, self.frame_rate) {
            (self.interpolates, self.frame_rate) = (interpolates, frame_rate);
            self.set_refresh_rate(self.refresh_rate);
        }
    }

    /// How much of the last tick this frame should not yet show, if frames show the time between ticks.
    pub fn lag(&self) -> Option<f64> {
        self.interpolates.then(|| self.clock.lag())
    }

    /// No ticks are owed for the time up to `now`.
    pub fn forgive(&mut self, now: Duration) {
        (self.last_frame, self.next_frame) = (now, now + self.period);
    }

    pub fn period(&self) -> Duration {
        self.period
    }

    pub fn next_frame(&self) -> Duration {
        self.next_frame
    }

    /// Nothing until a frame is due.
    pub fn ticks_due(&mut self, now: Duration) -> Option<u32> {
        let is_due = match (self.is_driven_by_display, self.frame_rate) {
            (false, _) => now >= self.next_frame,
            (true, None) => true,
            // A refresh that comes a little early is nearer than the next one.
            (true, Some(_)) => now + self.period / 4 >= self.next_frame,
        };
        if !is_due {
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
