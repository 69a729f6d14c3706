//! Lines for whoever ran the program. A closed pipe is no reason to stop, so these never fail.

use std::fmt::Display;
use std::io::{Write, stderr, stdout};

/// An error or a warning.
pub fn report(message: impl Display) {
    let _ = writeln!(stderr(), "{message}");
}

/// What a subcommand was asked for.
pub fn say(line: impl Display) {
    let _ = writeln!(stdout(), "{line}");
}
