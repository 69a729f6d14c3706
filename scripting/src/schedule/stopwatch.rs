//! Elapsed game time.

use gondwana_runtime::TIME_SLACK;

/// Carries each sum's rounding error into the next (Kahan's method), so that a wait of hours ends on the right tick.
#[derive(Clone, Copy, Default)]
pub(super) struct Stopwatch {
    seconds: f64,
    error: f64,
}

impl Stopwatch {
    pub fn seconds(self) -> f64 {
        self.seconds
    }

    pub fn add(&mut self, seconds: f64) {
        let corrected = seconds - self.error;
        let sum = self.seconds + corrected;
        self.error = (sum - self.seconds) - corrected;
        self.seconds = sum;
    }

    pub fn has_reached(self, duration: f64) -> bool {
        self.seconds >= duration - TIME_SLACK
    }
}
