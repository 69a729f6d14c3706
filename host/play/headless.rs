//! Plays with no window: as fast as it can, or in real time while watching.

use super::Play;
use crate::arguments::PlayOptions;
use anyhow::Result;
use gondwana_runtime::input::TickInput;
use std::thread;
use std::time::{Duration, Instant};

/// Gives the exit status.
pub fn play(options: PlayOptions) -> Result<i32> {
    let this_thread = thread::current();
    let mut play = Play::start(options, move || this_thread.unpark())?;
    let mut input = TickInput::default();
    let mut next_tick = Instant::now();
    while !play.is_over() {
        if play.is_watched() {
            play.take_saves(&mut input)?;
            let now = Instant::now();
            if play.is_still() {
                thread::park();
                continue;
            }
            if now < next_tick {
                thread::park_timeout(next_tick - now);
                continue;
            }
            // Counted from the last deadline, so that waking late does not slow the rate.
            let period = Duration::from_secs(1) / play.config().tick_rate;
            next_tick = if now - next_tick > 8 * period { now } else { next_tick } + period;
        }
        play.frame(1, &mut input, |_| Ok(()))?;
    }
    play.finish()
}
