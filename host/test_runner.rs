//! The `test` subcommand.

use crate::arguments::TestOptions;
use crate::game::Game;
use crate::messages::{report, say};
use crate::renderers::Renderers;
use anyhow::{Result, bail};
use gondwana_scripting::{Engine, ScriptError};
use std::collections::HashSet;

/// Gives the exit status. Finding no test is a failure, so that a mistyped filter or folder cannot pass.
pub fn run_tests(options: &TestOptions) -> Result<i32> {
    let game = Game::open(Some(&options.game), &options.engine)?;
    let renderers = Renderers::choose(&options.engine, false)?;
    let mut runner = Runner { game: &game, renderers, options, passed: 0, failed: 0, warned: HashSet::new() };
    for file in game.files().all_files().iter().filter(|path| is_test_file(path)) {
        runner.run_file(file)?;
    }
    say(format_args!("{} passed, {} failed", runner.passed, runner.failed));
    match &options.filter {
        _ if runner.passed + runner.failed > 0 => Ok(i32::from(runner.failed > 0)),
        Some(filter) => bail!("no test matches '{filter}'"),
        None => bail!("{}: no tests; expected calls of gw.test(name, fn) in tests/*.lua", game.files().name()),
    }
}

fn is_test_file(path: &str) -> bool {
    path.to_ascii_lowercase().strip_prefix("tests/").is_some_and(|name| name.ends_with(".lua") && !name.contains('/'))
}

struct Runner<'a> {
    game: &'a Game,
    renderers: Renderers,
    options: &'a TestOptions,
    passed: u32,
    failed: u32,
    /// Every test starts the game again, and would repeat its warnings.
    warned: HashSet<String>,
}

impl Runner<'_> {
    fn run_file(&mut self, file: &str) -> Result<()> {
        let mut engine = self.new_engine()?;
        let listed = load(&mut engine, file);
        self.report_warnings(&mut engine);
        let names = match listed {
            Ok(names) => names,
            Err(error) => {
                self.record(file, Err(error));
                return Ok(());
            }
        };
        let mut unused = Some(engine);
        for (index, name) in names.iter().enumerate() {
            if !self.is_wanted(file, name) {
                continue;
            }
            let (mut engine, loaded) = match unused.take() {
                Some(engine) => (engine, Ok(())),
                None => {
                    let mut engine = self.new_engine()?;
                    let loaded = load(&mut engine, file).map(drop);
                    (engine, loaded)
                }
            };
            let outcome = loaded.and_then(|()| engine.run_test(index));
            self.report_warnings(&mut engine);
            self.record(name, outcome);
        }
        Ok(())
    }

    fn is_wanted(&self, file: &str, name: &str) -> bool {
        let names_file = |filter: &str| file == filter || file.split_once('/').is_some_and(|(_, base)| base == filter);
        self.options.filter.as_deref().is_none_or(|filter| name.contains(filter) || names_file(filter))
    }

    fn new_engine(&self) -> Result<Engine> {
        let mut engine = self.game.new_engine(0, &self.renderers)?;
        engine.enable_tests(self.options.accept);
        Ok(engine)
    }

    fn record(&mut self, name: &str, outcome: Result<(), ScriptError>) {
        match outcome {
            Ok(()) => {
                self.passed += 1;
                say(format_args!("{name} ... ok"));
            }
            Err(error) => {
                self.failed += 1;
                say(format_args!("{name} ... FAILED"));
                report(error);
            }
        }
    }

    fn report_warnings(&mut self, engine: &mut Engine) {
        engine.take_warnings().into_iter().filter(|warning| self.warned.insert(warning.clone())).for_each(report);
    }
}

/// Starts the game, runs the file's top level, and gives the names of its tests.
fn load(engine: &mut Engine, file: &str) -> Result<Vec<String>, ScriptError> {
    engine.start()?;
    engine.load_tests(file)
}
