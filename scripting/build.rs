//! Lists the files in `stubs/`, so that adding one needs no other edit.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=stubs");
    let mut names = Vec::new();
    for entry in fs::read_dir("stubs")? {
        names.extend(
            entry?.file_name().into_string().ok().filter(|name| name.ends_with(".lua") && !name.starts_with('.')),
        );
    }
    names.sort();
    let entry =
        |name| format!(r#"({name:?}, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/stubs/", {name:?}))),"#);
    let out = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?;
    fs::write(Path::new(&out).join("stubs.rs"), format!("&[{}]", names.iter().map(entry).collect::<String>()))
}
