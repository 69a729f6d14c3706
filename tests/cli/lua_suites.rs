//! Runs the tests of every game under `tests/lua/` and `games/`.

use std::path::Path;
use std::process::Command;

#[test]
fn every_lua_suite_passes() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders = ["tests/lua", "games"].iter().flat_map(|parent| root.join(parent).read_dir()).flatten();
    let mut games: Vec<_> = folders.map(|entry| entry.unwrap().path()).filter(|it| it.join("tests").is_dir()).collect();
    games.sort();
    assert!(!games.is_empty());
    let mut failures = String::new();
    for game in games {
        let output = Command::new(env!("CARGO_BIN_EXE_gondwana-run")).arg("test").arg(&game).output().unwrap();
        let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        let notable: Vec<_> = out.lines().filter(|line| !line.ends_with(" ... ok")).collect();
        let report = format!("{}:\n{}\n{err}\n", game.display(), notable.join("\n"));
        if output.status.success() { print!("{report}") } else { failures += &report }
    }
    assert!(failures.is_empty(), "{failures}");
}
