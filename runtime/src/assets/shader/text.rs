//! From an effect's text to the whole module that both renderers run, and from a fault in that to the author's line.
//!
//! Nothing that is added moves a line of the author's.

use super::guarding::{Guarded, RESERVED};
use super::types::{MOST_WORDS, ParameterType};
use super::{LEAST_TURNS, statements};
use gondwana_formats::Fault;
use std::error::Error;
use std::fmt::Write;
use wgpu::naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use wgpu::naga::{self, ArraySize, Block, Module, Span, Statement, TypeInner};

/// Browsers would otherwise refuse a derivative after a loop's guard.
const PREFACE: &str = "diagnostic(off, derivative_uniformity); ";
/// In expressions, with every call written out, as a driver will have it.
const LONGEST_INLINED: u64 = 100_000;

pub(super) struct Text<'a> {
    file: &'a str,
    /// The author's, with the preface and the guards.
    own: String,
    guards: usize,
}

impl<'a> Text<'a> {
    pub fn new(file: &'a str, source: &str) -> Result<Self, Fault> {
        let mut guarded = Guarded::default();
        let outcome = guarded.read(source);
        let text = Self { file, own: format!("{PREFACE}{}", guarded.text), guards: guarded.loops };
        outcome.map_err(|message| text.at_end(message)).map(|()| text)
    }

    fn at_end(&self, message: String) -> Fault {
        Fault::new(self.file, message).at_line(self.own.trim_end().lines().count() as u32)
    }

    /// At the first of `spans` that is in the author's text.
    pub fn fault(&self, message: String, spans: impl IntoIterator<Item = Span>) -> Fault {
        let mut starts = spans.into_iter().filter_map(|span| self.own.as_bytes().get(..span.to_range()?.start));
        match starts.next() {
            Some(before) => Fault::new(self.file, message).at_line(before.split(|&byte| byte == b'\n').count() as u32),
            None => self.at_end(message),
        }
    }

    /// `parameters` has the name and type of the effect's second argument. With no `call`, the effect is not called.
    pub fn whole(&self, call: bool, parameters: Option<(&str, &ParameterType)>, has_margin: bool) -> String {
        let (mut text, mut count) = (format!("{}\n{}", self.own, include_str!("prelude.wgsl")), 0_usize);
        if let Some((name, parameters)) = parameters {
            _ = write!(text, "fn gw_parameters() -> {name} {{ var gw_p: {name};");
            parameters.for_each_word("gw_p", &mut |path, kind| {
                let word = format!("gw_given.words[{}][{}]", count / 4, count % 4);
                _ = match kind {
                    ParameterType::Float => write!(text, "{path} = bitcast<f32>({word});"),
                    ParameterType::Signed => write!(text, "{path} = bitcast<i32>({word});"),
                    ParameterType::Bool => write!(text, "{path} = {word} != 0u;"),
                    _ => write!(text, "{path} = {word};"),
                };
                count += 1;
            });
            text += "return gw_p; }\n";
        }
        let given = if parameters.is_some() { "gw_parameters()" } else { "" };
        let color = if call { format!("effect(gw_uv, {given})") } else { "vec4f()".into() };
        let margin = if has_margin { format!("margin_for({given})") } else { "0.0".into() };
        text + &format!(
            "fn gw_effect(gw_uv: vec2f) -> vec4f {{ return {color}; }}\nfn gw_margin() -> f32 {{ return {margin}; }}\n\
             const gw_rows = {}; const gw_least_turns = {LEAST_TURNS}u;\n",
            count.div_ceil(4).max(1)
        )
    }

    pub fn parse(&self, whole: &str) -> Result<(Module, ModuleInfo), Fault> {
        let module = naga::front::wgsl::parse_str(whole).map_err(|error| {
            let parts = [error.message()].into_iter().chain(error.notes().take(1));
            self.fault(Vec::from_iter(parts).join("; "), error.labels().map(|(span, _)| span))
        })?;
        self.check_sizes(&module)?;
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
        let info = validator.validate(&module).map_err(|error| {
            let causes = std::iter::successors(Some(error.as_inner() as &dyn Error), |&error| error.source());
            let spans = Vec::from_iter(error.spans().map(|&(span, _)| span));
            self.fault(
                causes.last().map(|cause| with_plain_types(cause.to_string())).unwrap_or_default(),
                spans.into_iter().rev(),
            )
        })?;
        Ok((module, info))
    }

    fn check_sizes(&self, module: &Module) -> Result<(), Fault> {
        let mut widths = Vec::<usize>::new();
        for (handle, ty) in module.types.iter() {
            // Each level counts, which bounds how deep they nest.
            let width = match ty.inner {
                TypeInner::Array { base, size: ArraySize::Constant(count), .. } => {
                    widths[base.index()].saturating_mul(count.get() as usize).max(widths[base.index()] + 16)
                }
                TypeInner::Struct { ref members, .. } => {
                    members.iter().map(|it| widths[it.ty.index()]).sum::<usize>() + 16
                }
                ref inner => super::types::width_of(module, inner),
            };
            if width > MOST_WORDS + 64 && !matches!(ty.inner, TypeInner::Pointer { .. }) {
                let message = format!("an array or struct is past the limit of {MOST_WORDS} numbers");
                // A type with no name has no place of its own.
                let locals = module.functions.iter().map(|(_, function)| &function.local_variables);
                let locals =
                    locals.flat_map(|all| all.iter().filter(|(_, it)| it.ty == handle).map(|(id, _)| all.get_span(id)));
                let globals = module.global_variables.iter().filter(|(_, it)| it.ty == handle);
                let later_types = module.types.iter().skip(handle.index()).map(|(id, _)| module.types.get_span(id));
                let spans =
                    locals.chain(globals.map(|(id, _)| module.global_variables.get_span(id))).chain(later_types);
                return Err(self.fault(message, spans));
            }
            widths.push(width);
        }
        let is_own = |name: &Option<String>| !name.as_ref().is_some_and(|name| name.starts_with(RESERVED));
        let mut globals = module.global_variables.iter();
        if let Some((handle, _)) = globals.find(|(_, it)| is_own(&it.name) && it.space != naga::AddressSpace::Private) {
            return Err(self.fault(statements::unsupported(), [module.global_variables.get_span(handle)]));
        }
        if let Some((handle, _)) = module.overrides.iter().next() {
            return Err(
                self.fault("use a field of Params in place of 'override'".into(), [module.overrides.get_span(handle)])
            );
        }
        if module.entry_points.iter().any(|entry| !entry.name.starts_with(RESERVED)) {
            return Err(self.fault("an effect has no entry points of its own, only 'fn effect'".into(), []));
        }
        let (mut lengths, mut loops) = (Vec::new(), 0);
        for (handle, function) in module.functions.iter() {
            let length = function.expressions.len() as u64 + 1 + called_length(&function.body, &lengths, &mut loops);
            if length > LONGEST_INLINED {
                let message = format!("past the limit of {LONGEST_INLINED} expressions, with its calls written out");
                return Err(self.fault(message, [module.functions.get_span(handle)]));
            }
            lengths.push(length);
        }
        if loops == self.guards { Ok(()) } else { Err(self.fault("a loop could not be given its limit".into(), [])) }
    }
}

/// naga's validator prints types as its own structures.
fn with_plain_types(mut message: String) -> String {
    for (kind, width, name) in [("Float", 4, "f32"), ("Sint", 4, "i32"), ("Uint", 4, "u32"), ("Bool", 1, "bool")] {
        let scalar = format!("Scalar {{ kind: {kind}, width: {width} }}");
        for (size, count) in [("Bi", 2), ("Tri", 3), ("Quad", 4)] {
            message = message
                .replace(&format!("Vector {{ size: {size}, scalar: {scalar} }}"), &format!("vec{count}<{name}>"));
        }
        message = message.replace(&format!("Scalar({scalar})"), name);
    }
    message
}

fn called_length(block: &Block, lengths: &[u64], loops: &mut usize) -> u64 {
    let mut of = |statement: &Statement| {
        *loops += usize::from(matches!(statement, Statement::Loop { .. }));
        let inner = match statement {
            Statement::Call { function, .. } => return lengths.get(function.index()).copied().unwrap_or_default(),
            Statement::Block(block) => vec![block],
            Statement::If { accept: a, reject: b, .. } | Statement::Loop { body: a, continuing: b, .. } => vec![a, b],
            Statement::Switch { cases, .. } => cases.iter().map(|case| &case.body).collect(),
            _ => Vec::new(),
        };
        inner.into_iter().map(|block| called_length(block, lengths, loops)).sum()
    };
    block.iter().map(&mut of).sum()
}
