//! WGSL's types as rows of words: a matrix by columns, and the rest in order with no padding.

use wgpu::naga::{ArraySize, Module, Scalar, ScalarKind, TypeInner};

/// The longest array or struct.
pub(super) const MOST_WORDS: usize = 1024;

/// What a parameter, or a part of one, holds.
#[derive(Clone, Debug, PartialEq)]
pub enum ParameterType {
    Float,
    Signed,
    Unsigned,
    Bool,
    /// A vector, an array, or the columns of a matrix.
    List(usize, Box<Self>),
    Record(Vec<(String, Self)>),
}

impl ParameterType {
    pub(super) fn of(module: &Module, inner: &TypeInner) -> Option<Self> {
        let one = |scalar: Scalar| match scalar.kind {
            ScalarKind::Sint => Self::Signed,
            ScalarKind::Uint => Self::Unsigned,
            ScalarKind::Bool => Self::Bool,
            _ => Self::Float,
        };
        let list = |count: usize, item| Self::List(count, Box::new(item));
        Some(match *inner {
            TypeInner::Scalar(scalar) => one(scalar),
            TypeInner::Vector { size, scalar } => list(size as usize, one(scalar)),
            TypeInner::Matrix { columns, rows, scalar } => list(columns as usize, list(rows as usize, one(scalar))),
            TypeInner::Array { base, size: ArraySize::Constant(count), .. } => {
                list(count.get() as usize, Self::of(module, &module.types[base].inner)?)
            }
            TypeInner::Struct { ref members, .. } => {
                let fields = members.iter().map(|it| it.name.clone().zip(Self::of(module, &module.types[it.ty].inner)));
                Self::Record(fields.collect::<Option<_>>()?)
            }
            _ => return None,
        })
    }

    pub fn width(&self) -> usize {
        match self {
            Self::List(count, item) => count * item.width(),
            Self::Record(fields) => fields.iter().map(|(_, field)| field.width()).sum(),
            _ => 1,
        }
    }

    /// Visits each word in order, with the WGSL that leads to it from `path`.
    pub(super) fn for_each_word(&self, path: &str, visit: &mut dyn FnMut(&str, &Self)) {
        match self {
            Self::List(count, item) => (0..*count).for_each(|at| item.for_each_word(&format!("{path}[{at}]"), visit)),
            Self::Record(fields) => {
                fields.iter().for_each(|(name, field)| field.for_each_word(&format!("{path}.{name}"), visit));
            }
            _ => visit(path, self),
        }
    }

    pub(super) fn to_word(&self, number: f64) -> u32 {
        match self {
            Self::Signed => (number as i32).cast_unsigned(),
            Self::Unsigned => number as u32,
            Self::Bool => (number != 0.0).into(),
            _ => (number.clamp(f32::MIN.into(), f32::MAX.into()) as f32).to_bits(),
        }
    }

    pub(super) fn to_number(&self, word: u32) -> f64 {
        match self {
            Self::Signed => word.cast_signed().into(),
            Self::Unsigned => word.into(),
            Self::Bool => (word != 0).into(),
            // By its shortest digits, so that 0.1 reads as it was written.
            _ => f32::from_bits(word).to_string().parse().unwrap_or_default(),
        }
    }
}

/// Of a pointer, that of what it points at.
pub(super) fn width_of(module: &Module, inner: &TypeInner) -> usize {
    let of = |ty| width_of(module, &module.types[ty].inner);
    match *inner {
        TypeInner::Scalar(_) => 1,
        TypeInner::Vector { size, .. } => size as usize,
        TypeInner::ValuePointer { size, .. } => size.map_or(1, |size| size as usize),
        TypeInner::Matrix { columns, rows, .. } => columns as usize * rows as usize,
        TypeInner::Pointer { base, .. } => of(base),
        TypeInner::Array { base, size: ArraySize::Constant(count), .. } => of(base) * count.get() as usize,
        TypeInner::Struct { ref members, .. } => members.iter().map(|member| of(member.ty)).sum(),
        _ => 0,
    }
}
