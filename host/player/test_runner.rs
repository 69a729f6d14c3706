//! Runs a game's `tests/*.lua`, each test in an engine of its own.

use anyhow::{Result, bail};
use gondwana_formats::GameFiles;
use gondwana_scripting::{Engine, ScriptError};
use std::collections::HashSet;
use std::fmt::Display;

type Listener<'a> = &'a dyn Fn(&dyn Display);

/// Gives the exit status. Finding no test is a failure, so that a mistyped filter or folder cannot pass.
///
/// `say` hears each result, and `report` each error and warning.
pub fn run_tests(
    files: &GameFiles,
    filter: Option<&str>,
    new_engine: &dyn Fn() -> Result<Engine>,
    say: Listener,
    report: Listener,
) -> Result<i32> {
    let mut runner = Runner { filter, new_engine, say, report, passed: 0, failed: 0, warned: HashSet::new() };
    for file in files.all_files().iter().filter(|path| is_test_file(path)) {
        runner.run_file(file)?;
    }
    say(&format_args!("{} passed, {} failed", runner.passed, runner.failed));
    match filter {
        _ if runner.passed + runner.failed > 0 => Ok(i32::from(runner.failed > 0)),
        Some(filter) => bail!("no test matches '{filter}'"),
        None => bail!("{}: no tests; expected calls of gw.test(name, fn) in tests/*.lua", files.name()),
    }
}

fn is_test_file(path: &str) -> bool {
    path.to_ascii_lowercase().strip_prefix("tests/").is_some_and(|name| name.ends_with(".lua") && !name.contains('/'))
}

struct Runner<'a> {
    filter: Option<&'a str>,
    new_engine: &'a dyn Fn() -> Result<Engine>,
    say: Listener<'a>,
    report: Listener<'a>,
    passed: u32,
    failed: u32,
    /// Every test starts the game again, and would repeat its warnings.
    warned: HashSet<String>,
}

impl Runner<'_> {
    fn run_file(&mut self, file: &str) -> Result<()> {
        let mut engine = (self.new_engine)()?;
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
                    let mut engine = (self.new_engine)()?;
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
        self.filter.is_none_or(|filter| name.contains(filter) || names_file(filter))
    }

    fn record(&mut self, name: &str, outcome: Result<(), ScriptError>) {
        match outcome {
            Ok(()) => {
                self.passed += 1;
                (self.say)(&format_args!("{name} ... ok"));
            }
            Err(error) => {
                self.failed += 1;
                (self.say)(&format_args!("{name} ... FAILED"));
                (self.report)(&error);
            }
        }
    }

    fn report_warnings(&mut self, engine: &mut Engine) {
        engine
            .take_warnings()
            .into_iter()
            .filter(|warning| self.warned.insert(warning.clone()))
            .for_each(|warning| (self.report)(&warning));
    }
}

/// Starts the game, runs the file's top level, and gives the names of its tests.
fn load(engine: &mut Engine, file: &str) -> Result<Vec<String>, ScriptError> {
    engine.start()?;
    engine.load_tests(file)
}
