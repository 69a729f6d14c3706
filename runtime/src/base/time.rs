//! Simulation time. Nothing in the world reads a clock.

/// A duration counts as reached this early, so that 0.1 s is exactly six ticks at 60 Hz.
pub const TIME_SLACK: f64 = 1e-9;

/// Seconds left, counted from the end of the tick in which it began.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Countdown {
    pub remaining: f64,
    began: u64,
}

impl Countdown {
    pub fn new(seconds: f64, tick: u64) -> Self {
        Self { remaining: seconds, began: tick }
    }

    /// Counts one tick of `dt` seconds, and says whether the time is up.
    pub fn advance(&mut self, dt: f64, tick: u64) -> bool {
        if tick == self.began {
            return false;
        }
        self.remaining -= dt;
        self.remaining <= TIME_SLACK
    }
}
