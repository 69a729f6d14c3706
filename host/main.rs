//! `gondwana-run`: the command line, the main loop and the window.

mod arguments;
mod check;
mod convert;
mod game;
#[cfg(target_os = "linux")]
mod huge_pages;
mod messages;
mod overlay;
mod play;
mod recording;
mod renderers;
mod run;
mod shipping;
mod sound;
mod stats;
mod templates;
mod test_runner;
mod window;

use arguments::{Arguments, Command};
use clap::Parser;

fn main() {
    // SAFETY: no other thread has started.
    unsafe { renderers::quieten_drivers() };
    let mut arguments = Arguments::parse();
    arguments.play.game = arguments.play.game.or_else(shipping::appended_game);
    let outcome = match arguments.command {
        Some(Command::New(options)) => templates::new_game(&options),
        Some(Command::Check { game, password }) => check::run_check(&game, &password),
        Some(Command::Test(options)) => test_runner::run_tests(&options),
        Some(Command::Pack(options)) => shipping::pack(&options),
        Some(Command::List(options)) => shipping::list(&options),
        Some(Command::Unpack(options)) => shipping::unpack(&options),
        Some(Command::Import(options)) => convert::import(&options),
        Some(Command::Merge(options)) => convert::merge(&options),
        None if arguments.play.headless => play::headless::play(arguments.play),
        None => window::play(arguments.play),
    };
    std::process::exit(outcome.unwrap_or_else(|error| {
        messages::report(format_args!("{error:#}"));
        1
    }));
}
