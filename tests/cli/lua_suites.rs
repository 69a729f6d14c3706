//! Runs the tests of every game under `tests/lua/`, `tests/cases/` and `games/`, on both renderers.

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
    let failures = failing_suites(Path::new(env!("CARGO_MANIFEST_DIR")), renderer, &[]);
    assert!(failures.is_empty(), "{failures}");
}

/// What went wrong in the suites and games under `root`. Each of the tests named in `must_fail` has to fail.
pub fn failing_suites(root: &Path, renderer: &str, must_fail: &[&str]) -> String {
    let folders =
        ["tests/lua", "tests/cases", "games"].iter().flat_map(|parent| root.join(parent).read_dir()).flatten();
    let mut games: Vec<_> = folders.map(|entry| entry.unwrap().path()).filter(|it| it.join("tests").is_dir()).collect();
    games.sort();
    assert!(!games.is_empty());
    let (mut failures, mut unseen) = (String::new(), must_fail.to_vec());
    for game in games {
        let output = Command::new(env!("CARGO_BIN_EXE_gondwana-run"))
            .args(["test", "--renderer", renderer])
            .arg(&game)
            .output()
            .unwrap();
        let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        let notable: Vec<_> = out.lines().filter(|line| !line.ends_with(" ... ok")).collect();
        let report = format!("{}:\n{}\n{err}\n", game.display(), notable.join("\n"));
        let failed: Vec<_> = out.lines().filter_map(|line| line.strip_suffix(" ... FAILED")).collect();
        unseen.retain(|name| !failed.contains(name));
        let is_as_expected = output.status.code() == Some(i32::from(!failed.is_empty()))
            && failed.iter().all(|name| must_fail.contains(name));
        let fell_back = err.contains("drawing with the software renderer");
        if is_as_expected && !fell_back { print!("{report}") } else { failures += &report }
    }
    failures + &String::from_iter(unseen.iter().map(|name| format!("'{name}' was expected to fail\n")))
}
