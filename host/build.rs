//! Lists the demo's files for the binary to embed, without its tests and dot files.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const DEMO: &str = "games/demo";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={DEMO}");
    let mut paths = Vec::new();
    collect("", &mut paths)?;
    paths.sort();
    let entry = |path: &String| {
        let from_root = format!("/{DEMO}/{path}");
        format!("({path:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {from_root:?}))),\n")
    };
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("demo_files.rs"), format!("&[\n{}]", paths.iter().map(entry).collect::<String>()))
}

fn collect(prefix: &str, paths: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(Path::new(DEMO).join(prefix))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let path = format!("{prefix}{name}");
        if name.starts_with('.') || path == "tests" {
            continue;
        }
        if entry.path().is_dir() { collect(&format!("{path}/"), paths)? } else { paths.push(path) }
    }
    Ok(())
}
