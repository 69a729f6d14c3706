//! Runs the tests of every game under `tests/lua/` and `games/`, on both renderers.

use std::path::Path;
use std::process::Command;

#[test]
fn every_lua_suite_passes() {
    run_every_suite("software");
}

#[test]
fn every_lua_suite_passes_on_the_gpu() {
    if crate::gpu::has_adapter() {
        run_every_suite("gpu");
    }
}

fn run_every_suite(renderer: &str) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders = ["tests/lua", "games"].iter().flat_map(|parent| root.join(parent).read_dir()).flatten();
    let mut games: Vec<_> = folders.map(|entry| entry.unwrap().path()).filter(|it| it.join("tests").is_dir()).collect();
    games.sort();
    assert!(!games.is_empty());
    let mut failures = String::new();
    for game in games {
        let output = Command::new(env!("CARGO_BIN_EXE_gondwana-run"))
            .args(["test", "--renderer", renderer])
            .arg(&game)
            .output()
            .unwrap();
        let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        let notable: Vec<_> = out.lines().filter(|line| !line.ends_with(" ... ok")).collect();
        let report = format!("{}:\n{}\n{err}\n", game.display(), notable.join("\n"));
        let fell_back = err.contains("drawing with the software renderer");
        if output.status.success() && !fell_back { print!("{report}") } else { failures += &report }
    }
    assert!(failures.is_empty(), "{failures}");
}
