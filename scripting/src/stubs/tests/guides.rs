//! Every Lua example in the guides runs as a `main.lua` beside the demo's files, and its tests pass.

use super::{engine, in_checkout};
use crate::{Engine, Main, ScriptError};
use gondwana_runtime::input::TickInput;

const GUIDES: [&str; 10] = [
    "docs/scenes.md",
    "docs/views.md",
    "docs/drawings.md",
    "docs/particles.md",
    "docs/lighting.md",
    "docs/input.md",
    "docs/testing.md",
    "docs/sound.md",
    "docs/text.md",
    "docs/widgets.md",
];

fn started(name: &'static str, source: &'static str) -> Result<Engine, ScriptError> {
    let mut engine = engine(Main::BuiltIn { name, source });
    engine.start().map(|()| engine)
}

fn run(name: &'static str, source: &'static str) -> Result<(), ScriptError> {
    let mut engine = started(name, source)?;
    engine.tick(&TickInput::default())?;
    engine.draw();
    (0..source.matches("gw.test(").count()).try_for_each(|index| started(name, source)?.run_test(index))
}

#[test]
fn the_examples_run() {
    for guide in GUIDES {
        let text: &'static str = std::fs::read_to_string(in_checkout(guide)).unwrap().leak();
        let examples: Vec<_> = text.split("```").filter_map(|block| block.strip_prefix("lua")).collect();
        assert!(!examples.is_empty(), "{guide} has no example");
        for example in examples {
            run(guide, example).unwrap_or_else(|error| panic!("{error}\nin this example:{example}"));
        }
    }
}
