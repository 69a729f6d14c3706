//! Other tools' files as definition files of our own.

use crate::{Fault, Faults, GameFiles, aseprite};

/// What a file turns into.
#[derive(Debug)]
pub struct Imported {
    /// Each path, from the folder that they are to be written to, with its contents.
    pub files: Vec<(String, Vec<u8>)>,
    /// What the definitions cannot hold, each as a message that names its file.
    pub losses: Vec<String>,
}

pub fn import(files: &GameFiles, file: &str) -> Result<Imported, Faults> {
    if aseprite::has_name(file) {
        return Ok(aseprite::import(file, &files.read(file)?)?);
    }
    Err(Fault::new(file, "expected an Aseprite file (.aseprite or .ase)").into())
}
