//! Compiles an effect's WGSL for both renderers: to a whole module for the GPU, and to register code for software.
//!
//! naga parses and validates what `text` puts together. `statements`, `expressions` and `functions` lower that to a
//! `graph` of `operations`, which `code` lays out.

mod code;
mod expressions;
mod functions;
mod graph;
mod guarding;
mod operations;
mod statements;
mod text;
mod types;

pub(crate) use code::{Code, Step};
pub(crate) use graph::Action;
pub(crate) use operations::{bounded, nearest};
pub use types::ParameterType;

use crate::base::digest::digest_of;
use expressions::Term;
use gondwana_formats::internal::decode_text;
use gondwana_formats::{Fault, GameFiles};
use graph::Value;
use statements::Lowering;
use text::Text;
use wgpu::naga::valid::ModuleInfo;
use wgpu::naga::{Function, Handle, Module};

const MOST_BYTES: usize = 64 << 10;
/// Some drivers take many seconds to compile more.
const MOST_PARAMETER_WORDS: usize = 256;
/// The turns that one pixel's loops get in all: as many as keep a picture within its steps, but between these.
const LEAST_TURNS: u64 = 256;
const MOST_TURNS: u64 = 2048;
const STEPS_IN_LOOPS: u64 = 1 << 34;

const TAKEN_NAMES: [&str; 7] = ["data", "image", "kind", "name", "on", "remove", "valid"];

macro_rules! built_in {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("built_in/", $name, ".wgsl")))),+] };
}

pub(crate) const BUILT_IN: [(&str, &str); 9] =
    built_in!("bloom", "blur", "crt", "dissolve", "flash", "grayscale", "outline", "palette", "ripple");

/// The words of the uniforms, as the prelude has them. The parameters follow.
pub(crate) mod given {
    pub const SOURCE: usize = 0;
    pub const IMAGE: usize = 4;
    pub const MARGIN: usize = 8;
    pub const TIME: usize = 9;
    pub const MOST_TURNS: usize = 10;
    pub const IS_LINEAR: usize = 11;
    pub const PARAMETERS: usize = 12;
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    pub kind: ParameterType,
    pub default: Vec<f64>,
}

#[derive(Debug)]
pub(crate) struct Program {
    pub digest: u64,
    pub wgsl: String,
    /// Its results are premultiplied red, green and blue, and alpha.
    pub code: Code,
    pub parameters: Vec<Parameter>,
    pub reads_time: bool,
    /// The type of each word of the parameters.
    words: Vec<ParameterType>,
    margin: Code,
}

fn function<'a>(module: &'a Module, name: &str) -> Option<(Handle<Function>, &'a Function)> {
    module.functions.iter().find(|(_, function)| function.name.as_deref() == Some(name))
}

fn code_of((module, info): &(Module, ModuleInfo), name: &str, arguments: Vec<Term>) -> crate::Result<Code> {
    let mut lowering = Lowering::new(module, info)?;
    let results = lowering.call(function(module, name).ok_or("the prelude is incomplete")?.0, arguments)?;
    let is_discarded = lowering.is_discarded();
    let results =
        Vec::from_iter(results.into_iter().map(|word| lowering.graph.select(is_discarded, Value::ZERO, word)));
    lowering.spend(0).map(|()| Code::new(&lowering.graph, &results))
}

pub(crate) fn is_shader_file(path: &str) -> bool {
    path.to_ascii_lowercase().ends_with(".wgsl")
}

impl Program {
    pub fn read(files: &GameFiles, file: &str) -> Result<Self, Fault> {
        Self::compile(file, decode_text(file, files.read(file)?)?.trim_start_matches('\u{feff}'))
    }

    pub fn compile(file: &str, source: &str) -> Result<Self, Fault> {
        if source.len() > MOST_BYTES {
            return Err(Fault::new(file, format!("a shader is past the limit of {} KiB", MOST_BYTES >> 10)));
        }
        let text = Text::new(file, source)?;
        let (module, info) = text.parse(&text.whole(false, None, false))?;
        let at = |name, message: &str| {
            text.fault(message.into(), function(&module, name).map(|(handle, _)| module.functions.get_span(handle)))
        };
        let (name, kind, defaults) = Self::read_parameters(&module, &info).map_err(|message| at("effect", &message))?;
        if let ParameterType::Record(fields) = &kind
            && let Some((name, _)) = fields.iter().find(|(name, _)| TAKEN_NAMES.contains(&name.as_str()))
        {
            return Err(at(
                "effect",
                &format!("a parameter cannot be named '{name}', which every shader's handle has"),
            ));
        }
        if kind.width() > MOST_PARAMETER_WORDS {
            return Err(at("effect", &format!("its parameters are past the limit of {MOST_PARAMETER_WORDS} numbers")));
        }
        let has_margin = function(&module, "margin_for").is_some();
        let wgsl = text.whole(true, name.as_deref().zip(Some(&kind)), has_margin);
        let whole = text.parse(&wgsl).map_err(|fault| match has_margin {
            true => at(
                "margin_for",
                "expected 'fn margin_for(p: Params) -> f32', which takes what 'effect' takes after 'uv'",
            ),
            false => fault,
        })?;
        let code = code_of(&whole, "gw_shade", vec![Term::Words(vec![Value::X, Value::Y])]);
        let code = code.map_err(|message| at("effect", &message))?;
        let margin = code_of(&whole, "gw_margin", Vec::new()).ok().filter(|code| code.uniform_results(&[]).is_some());
        let margin =
            margin.ok_or_else(|| at("margin_for", "'margin_for' must be plain arithmetic on the parameters"))?;

        let mut words = Vec::new();
        kind.for_each_word("", &mut |_, kind| words.push(kind.clone()));
        let mut numbers = words.iter().zip(defaults).map(|(kind, word)| kind.to_number(word));
        let fields = if let ParameterType::Record(fields) = kind { fields } else { Vec::new() };
        let parameters = Vec::from_iter(fields.into_iter().map(|(name, kind)| Parameter {
            default: numbers.by_ref().take(kind.width()).collect(),
            name,
            kind,
        }));
        let reads_time = code.reads_given(given::TIME as u32);
        Ok(Self { digest: digest_of(source), wgsl, code, parameters, reads_time, words, margin })
    }

    /// The name and type of the struct that the effect takes, and its defaults.
    fn read_parameters(module: &Module, info: &ModuleInfo) -> crate::Result<(Option<String>, ParameterType, Vec<u32>)> {
        let expected = "expected 'fn effect(uv: vec2f) -> vec4f', or with a struct after 'uv', as in 'p: Params'";
        let (_, effect) = function(module, "effect").ok_or(expected)?;
        let kind_of = |ty| ParameterType::of(module, &module.types[ty].inner);
        let is_vector = |ty, size| {
            matches!(module.types[ty].inner, wgpu::naga::TypeInner::Vector { .. })
                && kind_of(ty) == Some(ParameterType::List(size, ParameterType::Float.into()))
        };
        let gives_color = effect.result.as_ref().is_some_and(|result| is_vector(result.ty, 4));
        let ty = match &effect.arguments[..] {
            [uv] if gives_color && is_vector(uv.ty, 2) => {
                return Ok((None, ParameterType::Record(Vec::new()), Vec::new()));
            }
            [uv, parameters] if gives_color && is_vector(uv.ty, 2) => parameters.ty,
            _ => return Err(expected.into()),
        };
        let Some(kind @ ParameterType::Record(_)) = kind_of(ty) else { return Err(expected.into()) };
        let defaults = match module.constants.iter().find(|(_, constant)| constant.name.as_deref() == Some("defaults"))
        {
            Some((_, constant)) if constant.ty != ty => return Err("'defaults' must be of the parameters' type".into()),
            Some((_, constant)) => {
                let mut lowering = Lowering::new(module, info)?;
                let words = lowering.global_words(constant.init)?;
                words.into_iter().map(|word| lowering.graph.constant(word).unwrap_or_default()).collect()
            }
            None => vec![0; kind.width()],
        };
        Ok((module.types[ty].name.clone(), kind, defaults))
    }

    /// Uniforms that hold only these numbers for the parameters.
    pub fn uniforms(&self, numbers: impl Iterator<Item = f64>) -> Vec<u32> {
        let mut words = vec![0; given::PARAMETERS + self.words.len().next_multiple_of(4).max(4)];
        let converted = self.words.iter().zip(numbers).map(|(kind, number)| kind.to_word(number));
        words[given::PARAMETERS..].iter_mut().zip(converted).for_each(|(place, word)| *place = word);
        words
    }

    /// What its `margin_for` gives, in pixels.
    pub fn margin(&self, uniforms: &[u32]) -> f64 {
        self.margin.uniform_results(uniforms).map_or(0.0, |words| f32::from_bits(words[0]).into())
    }

    /// The turns that each of so many pixels gets, and the most steps that they can take in all.
    pub fn allowance(&self, pixels: u64) -> (u32, u64) {
        let (straight, turn) = self.code.cost;
        let turns = (STEPS_IN_LOOPS / (pixels * turn).max(1)).clamp(LEAST_TURNS, MOST_TURNS);
        (turns as u32, pixels * (straight + turns * turn))
    }
}
