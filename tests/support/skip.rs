//! What a test does when the machine lacks something that it needs.

use std::fmt::Display;
use std::io::Write;

/// Says that the test is skipped, or in CI fails it: a test that did not run must not pass there.
#[track_caller]
pub fn skip(reason: impl Display) {
    assert!(std::env::var_os("CI").is_none(), "this test cannot run: {reason}");
    // Straight to the terminal, which the test harness does not capture.
    let _ = writeln!(std::io::stderr(), "skipped: {reason}");
}
