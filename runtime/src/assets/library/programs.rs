//! The shaders' programs that a world has compiled.

use super::Library;
use crate::Result;
use crate::assets::shader::{BUILT_IN, Program, is_shader_file};
use gondwana_formats::{GameFiles, unknown_name};
use std::sync::Arc;

/// A program lives as long as its world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ProgramId(usize);

/// Each with its file, or the name of one that is built in.
pub(super) type Programs = Vec<(String, Arc<Program>)>;

/// The file of a shader, or else the name of one that is built in.
pub(crate) fn locate_shader(files: &GameFiles, name: &str) -> Result<String> {
    let built_in = || BUILT_IN.iter().map(|&(name, _)| name.to_owned());
    match name {
        _ if is_shader_file(name) => files.resolve(name).map_err(|fault| fault.to_string()),
        _ if built_in().any(|known| known == name) => Ok(name.into()),
        _ => Err(unknown_name(
            "shader",
            name,
            built_in().chain(files.all_files().into_iter().filter(|it| is_shader_file(it))),
        )),
    }
}

impl Library {
    pub(crate) fn load_program(&mut self, name: &str) -> Result<ProgramId> {
        let place_of =
            |programs: &Programs, name: &str| programs.iter().position(|(known, _)| known == name).map(ProgramId);
        if let Some(id) = place_of(&self.programs, name) {
            return Ok(id);
        }
        let name = locate_shader(self.catalog.files(), name)?;
        if let Some(id) = place_of(&self.programs, &name) {
            return Ok(id);
        }
        let program = match BUILT_IN.iter().find(|&&(known, _)| known == name) {
            Some((_, source)) => Program::compile(&name, source),
            None => Program::read(self.catalog.files(), &name),
        };
        self.programs.push((name, program.map_err(|fault| fault.to_string())?.into()));
        Ok(ProgramId(self.programs.len() - 1))
    }

    pub(crate) fn program(&self, id: ProgramId) -> &Arc<Program> {
        &self.programs[id.0].1
    }

    pub(crate) fn program_name(&self, id: ProgramId) -> &str {
        &self.programs[id.0].0
    }

    /// Says whether the file is in use and has changed. If it is at fault, its last good program stays.
    pub(crate) fn reload_program(&mut self, file: &str) -> Result<bool> {
        let Some((_, old)) = self.programs.iter_mut().find(|(known, _)| known == file) else { return Ok(false) };
        let new = Program::read(self.catalog.files(), file).map_err(|fault| fault.to_string())?;
        Ok(std::mem::replace(old, new.into()).digest != old.digest)
    }
}
