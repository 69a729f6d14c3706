//! Shaders: a program with values for its parameters, which any number of things may be drawn through.

use crate::assets::library::ProgramId;
use crate::assets::shader::Parameter;
use crate::{Digest, FrameId, Id, Object, Result, World};
use std::collections::BTreeMap;

const MOST_PASSES: usize = 8;

pub type ShaderId = Id<Shader>;

#[derive(Clone)]
pub struct Shader {
    pub image: Option<FrameId>,
    /// With none, the program decides.
    pub margin: Option<f64>,
    pub(crate) program: ProgramId,
    /// By name, so that they outlast an edit to the program.
    values: BTreeMap<String, Vec<f64>>,
}

impl Shader {
    pub const MOST: usize = 1 << 16;
    pub const WIDEST_MARGIN: f64 = 256.0;

    pub fn set(&mut self, name: &str, numbers: Vec<f64>) {
        self.values.insert(name.into(), numbers);
    }

    /// Its default, unless it has been set to something that still fits.
    pub fn value<'a>(&'a self, parameter: &'a Parameter) -> &'a [f64] {
        self.values
            .get(&parameter.name)
            .filter(|set| set.len() == parameter.default.len())
            .unwrap_or(&parameter.default)
    }

    pub(crate) fn uniforms(&self, program: &crate::assets::shader::Program) -> Vec<u32> {
        program.uniforms(program.parameters.iter().flat_map(|parameter| self.value(parameter)).copied())
    }

    /// In whole pixels.
    pub(crate) fn margin_with(&self, program: &crate::assets::shader::Program, uniforms: &[u32]) -> u32 {
        let field = program.parameters.iter().find(|parameter| parameter.name == "margin");
        let margin =
            field.map(|field| self.value(field)[0]).or(self.margin).unwrap_or_else(|| program.margin(uniforms));
        margin.clamp(0.0, Self::WIDEST_MARGIN).ceil() as u32
    }
}

impl World {
    /// `name` is a file's, or that of one that is built in. Whoever adds it frees it, once nothing is drawn through it.
    #[doc(hidden)]
    pub fn add_shader(&mut self, name: &str) -> Result<ShaderId> {
        let program = self.library.load_program(name)?;
        Ok(self.shaders.insert(Shader { image: None, margin: None, program, values: BTreeMap::new() }))
    }

    #[doc(hidden)]
    pub fn shader_parameters(&self, id: ShaderId) -> &[Parameter] {
        &self.library.program(self.shaders[id].program).parameters
    }

    #[doc(hidden)]
    pub fn shader_margin(&self, id: ShaderId) -> f64 {
        let (shader, program) = (&self.shaders[id], self.library.program(self.shaders[id].program));
        shader.margin.unwrap_or_else(|| shader.margin_with(program, &shader.uniforms(program)).into())
    }

    /// Has a sprite, drawing, layer or view drawn through these, in order.
    #[doc(hidden)]
    pub fn set_shaders(&mut self, object: Object, shaders: Vec<ShaderId>) -> Result<()> {
        if shaders.len() > MOST_PASSES {
            return Err(format!("{} shaders are past the limit of {MOST_PASSES} for one object", shaders.len()));
        }
        match object {
            Object::Sprite(id) => self.edit_rig(id, |rig| rig.shaders = shaders),
            Object::Drawing(id) => self.drawings[id].effects_mut().shaders = shaders,
            Object::Layer(id) => self.layers[id].shaders = shaders,
            Object::View(id) => self.views[id].shaders = shaders,
            _ => return Err("only a sprite, a drawing, a layer or a view can have a shader".into()),
        }
        Ok(())
    }

    pub(super) fn digest_shaders(&self, ids: &[ShaderId], digest: &mut Digest) {
        for shader in ids.iter().filter_map(|&id| self.shaders.get(id)) {
            digest.add((self.library.program_name(shader.program), shader.image, shader.margin.map(f64::to_bits)));
            for (name, numbers) in &shader.values {
                digest.add(name);
                numbers.iter().for_each(|&number| digest.numbers([number]));
            }
        }
    }
}
