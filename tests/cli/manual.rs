//! Runs every Lua example in the README and `docs/`, and follows every link.
//!
//! An example is a `main.lua` beside `docs/example-files`. One whose first line is a comment such as `-- tests/walk.lua`
//! or `// game.json` is that file for the rest of its page, and `-- main.lua, continued` adds to the end of one.

mod links;
mod page;

use crate::scratch::Scratch;
use crate::scratch::in_checkout;
use page::{Block, Page};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::process::Command;

/// The files that a page's examples have made so far, by their paths in the game.
#[derive(Default)]
struct Files(BTreeMap<String, String>);

impl Files {
    fn add(&mut self, block: &Block, source: &str) {
        let Some((path, continued)) = block.file() else { return };
        if continued {
            *self.0.get_mut(path).unwrap_or_else(|| panic!("{} continues nothing", block.place)) += source;
            return;
        }
        if path == "main.lua" {
            self.0.retain(|path, _| !path.starts_with("tests/"));
        }
        self.0.insert(path.into(), source.into());
    }

    fn write(&self, scratch: &Scratch) {
        self.0.iter().for_each(|(path, source)| scratch.write(&format!("game/{path}"), source));
    }

    /// A game that runs the block, which has been added. A behaviour gets a stage in place of the page's `main.lua`.
    fn game_for(&self, block: &Block) -> Scratch {
        let scratch = Scratch::new(&[("game/tests/player.lua", &helper("player.lua"))]);
        scratch.copy_in(&in_checkout("docs/example-files"), "game");
        self.write(&scratch);
        if block.language == "behaviour" {
            let (path, _) = block.file().unwrap_or_else(|| panic!("{} does not name its file", block.place));
            scratch.write("game/main.lua", helper("stage.lua").replace("BEHAVIOUR", path));
        }
        scratch
    }
}

fn helper(name: &str) -> String {
    fs::read_to_string(in_checkout("tests/cli/manual").join(name)).unwrap()
}

/// The source, changed so that it and each of its functions print a mark when they first run; and all those marks.
fn marked(block: &Block) -> (String, Vec<String>) {
    let mut marks = Vec::new();
    let mut mark = |line: usize| {
        let mark = format!("line {line}, mark {}", marks.len());
        let statement = format!(" if not RAN['{mark}'] then RAN['{mark}'] = true print('{mark}') end ");
        marks.push(mark);
        statement
    };
    let mut source = format!("local RAN = {{}}{}", mark(block.line));
    for (mut rest, line) in block.text.lines().zip(block.line + 1..) {
        while let Some(body) = start_of_body(rest) {
            source += &rest[..body];
            source += &mark(line);
            rest = &rest[body..];
        }
        source += rest;
        source += "\n";
    }
    (source, marks)
}

/// Where the parameters of the line's first function end.
fn start_of_body(line: &str) -> Option<usize> {
    let code = line.split("--").next()?;
    let keyword = ["function(", "function "].into_iter().filter_map(|keyword| code.find(keyword)).min()?;
    Some(keyword + code[keyword..].find(')')? + 1)
}

/// What the program printed. A warning is a failure too, since that is all that a plugin's error gives.
fn run_cleanly(scratch: &Scratch, arguments: &str, block: &Block) -> Result<String, String> {
    let output = scratch.command(arguments).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if output.status.success() && err.is_empty() { Ok(out) } else { Err(format!("{}:\n{out}{err}", block.place)) }
}

fn run_examples(page: &Page) -> Result<(), String> {
    let (mut as_written, mut with_marks) = (Files::default(), Files::default());
    let mut unreached = BTreeSet::new();
    for block in &page.blocks {
        as_written.add(block, &block.text);
        if !block.is_lua() {
            with_marks.add(block, &block.text);
            continue;
        }
        let (source, marks) = marked(block);
        with_marks.add(block, &source);
        unreached.extend(marks);
        run_cleanly(&as_written.game_for(block), "game --headless --frames 10", block)?;
        for line in run_cleanly(&with_marks.game_for(block), "test game", block)?.lines() {
            // The test runner may have begun the line.
            unreached.retain(|mark| !line.ends_with(mark.as_str()));
        }
    }
    if unreached.is_empty() { Ok(()) } else { Err(format!("{}: never run: {unreached:?}", page.name)) }
}

#[test]
fn every_example_runs_and_so_does_each_of_its_functions() {
    let pages = Page::all();
    assert!(pages.iter().flat_map(|page| &page.blocks).any(Block::is_lua));
    let failures: Vec<_> = pages.iter().filter_map(|page| run_examples(page).err()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn no_lua_hides_in_a_block_of_another_kind() {
    let looks_like_lua = |line: &str| {
        let calls_method = line.split(':').skip(1).any(|after| {
            let rest = after.trim_start_matches(|letter: char| letter.is_ascii_lowercase() || letter == '_');
            rest.len() < after.len() && rest.trim_start().starts_with(['(', '{'])
        });
        let declares = ["local ", "function "].iter().any(|word| line.trim_start().starts_with(*word));
        line.contains("gw.") || declares || calls_method && !line.contains("::")
    };
    let pages = Page::all();
    let others = pages.iter().flat_map(|page| &page.blocks).filter(|block| !block.is_lua());
    let hidden: Vec<_> = others.filter(|block| block.text.lines().any(looks_like_lua)).map(|it| &it.place).collect();
    assert!(hidden.is_empty(), "fence these as lua, so that they are run: {hidden:?}");
}

#[test]
fn the_example_files_have_no_fault() {
    let scratch = Scratch::new(&[]);
    scratch.copy_in(&in_checkout("docs/example-files"), "game");
    let printed = scratch.run("check game", 0);
    assert!(!(printed.out + &printed.err).contains("warning:"));
}

#[test]
fn the_first_game_starts_from_new_and_ships() {
    let scratch = Scratch::new(&[]);
    scratch.run("new game", 0);
    let mut files = Files::default();
    Page::read("docs/first-game.md").blocks.iter().for_each(|block| files.add(block, &block.text));
    files.write(&scratch);
    scratch.run("test game", 0);
    scratch.run("game --headless --frames 30 --screenshot folder.png", 0);

    let program = format!("packed{}", std::env::consts::EXE_SUFFIX);
    scratch.run(&format!("pack game --exe -o {program}"), 0);
    let mut packed = Command::new(scratch.path(&program));
    packed
        .current_dir(scratch.path(""))
        .args("--headless --frames 30 --screenshot packed.png --save-dir saves".split(' '));
    assert!(packed.status().unwrap().success());
    assert!(scratch.image("packed.png").pixels() == scratch.image("folder.png").pixels());
}
