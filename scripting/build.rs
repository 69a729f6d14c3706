//! Lists the files in `stubs/` and `lua/`, so that adding one needs no other edit.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let out = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?;
    for folder in ["stubs", "lua"] {
        println!("cargo::rerun-if-changed={folder}");
        let mut paths = Vec::new();
        collect(Path::new(folder), "", &mut paths)?;
        paths.sort();
        let entry = |path: &String| {
            let text = fs::read_to_string(Path::new(folder).join(path))?;
            Ok(format!("({path:?}, {:?}),", if folder == "lua" { bare(&text) } else { text }))
        };
        let listing = format!("&[{}]", paths.iter().map(entry).collect::<io::Result<String>>()?);
        fs::write(Path::new(&out).join(format!("{folder}.rs")), listing)?;
    }
    Ok(())
}

/// The code on the same lines, without the indents and comments that every shipped game would carry. No string or
/// comment in it may span lines.
fn bare(source: &str) -> String {
    let code = source.lines().map(str::trim_start).map(|line| if line.starts_with("--") { "" } else { line });
    code.flat_map(|line| [line, "\n"]).collect()
}

fn collect(root: &Path, prefix: &str, paths: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(root.join(prefix))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.path().is_dir() {
            collect(root, &format!("{prefix}{name}/"), paths)?;
        } else if name.ends_with(".lua") && !name.starts_with('.') {
            paths.push(format!("{prefix}{name}"));
        }
    }
    Ok(())
}
