//! LDtk projects. Each level becomes the definitions that a Tiled map does.
//!
//! The editor saves what its rules come to, so they are not run here. `project` reads what the levels share, `level`
//! and `cells` read one, and `fields` reads the values on entities and levels.

mod cells;
mod fields;
mod level;
mod project;

pub(crate) use project::{LevelEntry, Project};

use crate::files::extension;
use crate::tiled::{MapDefs, Notes};
use crate::{Fault, GameFiles};

/// Whether a file of this name is an LDtk project.
pub fn is_project(path: &str) -> bool {
    extension(path) == "ldtk"
}

/// Every level of a project. `file` is spelt as it is stored.
pub(crate) fn load(files: &GameFiles, file: &str, notes: &mut Notes) -> Result<MapDefs, Fault> {
    let project = Project::read(files, file, false, notes)?;
    let mut defs = MapDefs { sheets: project.sheets(), ..MapDefs::default() };
    for (place, level) in project.levels.iter().enumerate() {
        defs.names.push(level.name.clone());
        match project.level(files, place, notes) {
            Ok((scene, background)) => {
                defs.scenes.push(scene);
                defs.sheets.extend(background);
            }
            Err(fault) => defs.broken.push((level.name.clone(), fault)),
        }
    }
    Ok(defs)
}
