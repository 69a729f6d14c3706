//! How far a long subcommand has got, as one line of standard error that is written over.

use clap::Args;
use std::io::{IsTerminal, Write, stderr};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Any terminal has this many columns, so the line never wraps.
const WIDTH: usize = 60;

static IS_SHOWN: AtomicBool = AtomicBool::new(false);

#[derive(Args)]
pub struct ProgressOption {
    /// Show progress even if standard error is not a terminal
    #[arg(long)]
    progress: bool,
}

/// Clears the line when it is dropped, so that a message after it stands alone.
pub struct Stage(());

impl ProgressOption {
    #[must_use]
    pub fn begin(&self, what: &str) -> Stage {
        IS_SHOWN.store(self.progress || stderr().is_terminal(), Relaxed);
        show(what);
        Stage(())
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        show("");
    }
}

fn show(text: &str) {
    if IS_SHOWN.load(Relaxed) {
        _ = stderr().write_all(format!("{:WIDTH$.WIDTH$}\r", text.replace(char::is_control, "?")).as_bytes());
    }
}

/// `next` is the file that is about to be written.
pub fn count(done: usize, total: usize, next: &str) {
    show(&format!("{:3}% {next}", 100 * done / total.max(1)));
}
