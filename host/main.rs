//! `gondwana-run`: the command line, the main loop and the window.

mod arguments;
mod game;
mod messages;
mod run;
mod stats;
mod test_runner;
mod window;

use anyhow::Result;
use arguments::{Arguments, Command, PlayOptions};
use clap::Parser;
use game::Game;
use gondwana_runtime::input::TickInput;
use run::Run;
use std::hash::{BuildHasher, RandomState};

fn main() {
    let arguments = Arguments::parse();
    let outcome = match arguments.command {
        Some(Command::Test(options)) => test_runner::run_tests(&options),
        None => play(arguments.play),
    };
    std::process::exit(outcome.unwrap_or_else(|error| {
        messages::report(format_args!("{error:#}"));
        1
    }));
}

/// Gives the exit status.
fn play(mut options: PlayOptions) -> Result<i32> {
    let mut game = Game::open(options.game.as_ref(), &options.engine)?;
    game.save_to(options.save_dir.clone());
    if !game.has_script() {
        game.view_scene(!options.headless)?;
        if options.headless {
            // Nothing in the viewer would ever end the run.
            options.frames.get_or_insert(0);
        }
    }
    if options.headless {
        let mut run = Run::start(game.new_engine(0)?, &options)?;
        while !run.is_over() {
            run.frame(1, &mut TickInput::default(), |_| Ok(()))?;
        }
        return run.finish();
    }
    let desktop = window::connect()?;
    let mut run = Run::start(game.new_engine(RandomState::new().hash_one(()))?, &options)?;
    window::play(desktop, &mut run, game.config())?;
    run.finish()
}
