//! The command line, and a file for each subcommand.

mod arguments;
mod check;
mod convert;
mod play;
mod shipping;
mod templates;

use arguments::{Arguments, Command};
use clap::Parser;

/// Gives the exit status.
pub fn run() -> anyhow::Result<i32> {
    let mut arguments = Arguments::parse();
    arguments.play.game = arguments.play.game.or_else(shipping::appended_game);
    match arguments.command {
        Some(Command::New(options)) => templates::new_game(&options),
        Some(Command::Check { game, password }) => check::run_check(&game, &password),
        Some(Command::Test(options)) => play::test(options),
        Some(Command::Pack(options)) => shipping::pack(&options),
        Some(Command::List(options)) => shipping::list(&options),
        Some(Command::Unpack(options)) => shipping::unpack(&options),
        Some(Command::Import(options)) => convert::import(&options),
        Some(Command::Merge(options)) => convert::merge(&options),
        None => play::play(arguments.play),
    }
}
