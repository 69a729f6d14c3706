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
        let entry =
            |path| format!(r#"({path:?}, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/{folder}/", {path:?}))),"#);
        let listing = format!("&[{}]", paths.iter().map(entry).collect::<String>());
        fs::write(Path::new(&out).join(format!("{folder}.rs")), listing)?;
    }
    Ok(())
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
