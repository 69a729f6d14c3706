//! Other tools' files as definition files of our own.

use crate::{Fault, Faults, GameFiles, ImportedMap, aseprite, opens_as_map};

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
    if crate::Export::is_at(files, file) {
        return Err(Fault::new(file, "an exported sheet needs no importing; give its path to gw.sheet").into());
    }
    if !opens_as_map(file) {
        let expected = "expected a Tiled map (.tmx or .tmj) or an Aseprite file (.aseprite or .ase)";
        return Err(Fault::new(file, expected).into());
    }
    let map = ImportedMap::read(files, file)?;
    let losses = map.warnings.iter().map(ToString::to_string).collect();
    Ok(Imported { files: map.into_files(files)?, losses })
}
