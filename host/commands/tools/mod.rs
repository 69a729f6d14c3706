//! The subcommands for making a game, which a shipped runtime leaves out.

mod bundles;
mod check;
mod convert;
mod debug;
mod info;
mod pack;
mod progress;
mod serve;
#[cfg(feature = "studio")]
mod studio;
pub mod templates;

pub use pack::describe_runtimes;

use super::arguments::{GamePath, Password};
use bundles::{AddOptions, ListOptions, UnpackOptions};
use clap::Subcommand;
use clap::builder::{PathBufValueParser, TypedValueParser};
use pack::PackOptions;
use std::path::PathBuf;
use templates::NewOptions;

#[derive(Subcommand)]
pub enum Tool {
    /// Write a small working game, with a test and what an editor needs to complete the API
    New(NewOptions),
    /// Edit a game's tilesheets, animations, scenes, sprites, sounds and bundles
    #[cfg(feature = "studio")]
    Studio {
        /// A game's folder, or one file to edit alone
        #[arg(default_value = ".", value_parser = PathBufValueParser::new().try_map(studio::existing))]
        target: PathBuf,
        #[command(flatten)]
        password: Password,
    },
    /// List every fault in a game's scripts and definitions, without running it
    Check {
        /// A game's folder, a script or scene in it, or a bundle
        #[arg(default_value = ".", value_parser = PathBufValueParser::new().try_map(GamePath::classify))]
        game: GamePath,
        #[command(flatten)]
        password: Password,
    },
    /// Tell a game's name, version and bundles, or list and check the sheets of a GTS file
    Info {
        /// A game's folder, a bundle, or a .gts file
        #[arg(default_value = ".", value_parser = PathBufValueParser::new().try_map(info::Subject::classify))]
        subject: info::Subject,
        #[command(flatten)]
        password: Password,
    },
    /// Check a game, then write it as a bundle, an executable, an app or a web page
    Pack(PackOptions),
    /// Play a game in a browser, and reload what is saved
    Serve(serve::ServeOptions),
    /// Speak the Debug Adapter Protocol on standard input and output, for an editor
    Debug {
        /// The game for a launch that names none
        #[arg(default_value = ".")]
        game: PathBuf,
    },
    /// List a bundle's entries, each with its type and size
    List(ListOptions),
    /// Add files to a bundle
    Add(AddOptions),
    /// Write a bundle's files to a folder that runs
    Unpack(UnpackOptions),
    /// Write a Tiled or Aseprite file out as definition files
    Import(convert::ImportOptions),
    /// Append the definitions of one file to another of the same format
    Merge(convert::MergeOptions),
}

/// Gives the exit status.
pub fn run(tool: Tool) -> anyhow::Result<i32> {
    match tool {
        Tool::New(options) => templates::new_game(&options),
        #[cfg(feature = "studio")]
        Tool::Studio { target, password } => studio::run(target, &password),
        Tool::Check { game, password } => check::run_check(&game, &password),
        Tool::Info { subject, password } => info::run(&subject, &password),
        Tool::Add(options) => bundles::add(&options),
        Tool::Pack(options) => pack::pack(&options),
        Tool::Serve(options) => serve::serve(options),
        Tool::Debug { game } => debug::run(&game),
        Tool::List(options) => bundles::list(&options),
        Tool::Unpack(options) => bundles::unpack(&options),
        Tool::Import(options) => convert::import(&options),
        Tool::Merge(options) => convert::merge(&options),
    }
}

fn whole_game(path: PathBuf) -> Result<GamePath, String> {
    match GamePath::classify(path)? {
        game @ (GamePath::Folder(_) | GamePath::Bundle(_)) => Ok(game),
        _ => Err("expected a whole game; give its folder".into()),
    }
}
