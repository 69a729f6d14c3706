//! `gondwana-run`. The `commands` read the command line, the `player` runs a game with no I/O of its own, and the
//! `desktop` gives it a window, devices, files and a clock.

mod commands;
mod desktop;
mod player;

use desktop::messages::report;

fn main() {
    // SAFETY: no other thread has started.
    unsafe { desktop::quieten_drivers() };
    std::process::exit(commands::run().unwrap_or_else(|error| {
        report(format_args!("{error:#}"));
        1
    }));
}
