//! The command line, and a file for each subcommand.

mod arguments;
mod doctor;
mod play;
#[cfg(not(feature = "shipped"))]
mod tools;

use arguments::{Arguments, Command, GamePath};
use clap::Parser;
use gondwana_formats::has_appended_bundle;
use std::env;
use std::ffi::OsString;
use std::path::Path;

/// Where a macOS app has its game, from the folder of its program.
const GAME_IN_APP: &str = "../Resources/game.gaf";

/// Gives the exit status.
pub fn run() -> anyhow::Result<i32> {
    let mut arguments = game_named_as_command().unwrap_or_else(Arguments::parse);
    arguments.play.game = arguments.play.game.or_else(own_game);
    match arguments.command {
        #[cfg(not(feature = "shipped"))]
        Some(Command::Tool(tool)) => tools::run(tool),
        Some(Command::Test(options)) => play::test(options),
        Some(Command::Doctor) => doctor::run(),
        None => play::play(arguments.play, None),
    }
}

/// These names were free for a game's folder before they were subcommands, so such a game still plays.
fn game_named_as_command() -> Option<Arguments> {
    let mut words: Vec<OsString> = env::args_os().collect();
    let folder = Path::new(".").join(
        words
            .get(1)
            .filter(|word| ["serve", "doctor", "info", "add", "debug", "studio"].iter().any(|it| word == it))?,
    );
    words[1] = folder.is_dir().then_some(folder)?.into();
    Arguments::try_parse_from(words).ok()
}

/// The game that was packed with this program, if any.
fn own_game() -> Option<GamePath> {
    let program = env::current_exe().ok()?;
    let in_app = program.parent().filter(|folder| folder.ends_with("Contents/MacOS")).map(|it| it.join(GAME_IN_APP));
    in_app.filter(|game| game.is_file()).or(has_appended_bundle(&program).then_some(program)).map(GamePath::Bundle)
}
