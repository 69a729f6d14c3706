//! Turns naga's expressions into words of the graph.

use super::graph::{Action, Graph, Value};
use super::operations::Operation::*;
use super::statements::{Frame, Lowering, unsupported};
use super::types::width_of;
use crate::Result;
use wgpu::naga::ScalarKind::{self, Bool, Float, Sint};
use wgpu::naga::{
    BinaryOperator, DerivativeAxis, DerivativeControl, Expression, Handle, Literal, RelationalFunction, TypeInner,
    UnaryOperator,
};

/// Lowers a part of an expression.
type WordsOf<'a, L> = dyn FnMut(&mut L, Handle<Expression>) -> Result<Vec<Value>> + 'a;

#[derive(Clone)]
pub(super) enum Term {
    Words(Vec<Value>),
    /// Each variable at which it may start, with whether it does.
    Pointer(Vec<(Value, usize)>),
}

/// A scalar stands for a vector of itself.
pub(super) fn word_at(words: &[Value], place: usize) -> Value {
    words[place.min(words.len() - 1)]
}

impl<'a> Lowering<'a> {
    pub fn emit(&mut self, frame: &mut Frame<'a>, handle: Handle<Expression>) -> Result<()> {
        frame.terms[handle.index()] = Some(self.evaluate(frame, handle)?);
        Ok(())
    }

    /// Constants and variables' names are never emitted.
    pub fn term(&mut self, frame: &mut Frame<'a>, handle: Handle<Expression>) -> Result<Term> {
        match frame.terms[handle.index()].clone() {
            Some(term) => Ok(term),
            None => self.deeper(|this| this.evaluate(frame, handle)),
        }
    }

    pub fn words(&mut self, frame: &mut Frame<'a>, handle: Handle<Expression>) -> Result<Vec<Value>> {
        if let Term::Words(words) = self.term(frame, handle)? { Ok(words) } else { Err(unsupported()) }
    }

    /// naga has already folded these.
    pub fn global_words(&mut self, handle: Handle<Expression>) -> Result<Vec<Value>> {
        let expression = &self.module.global_expressions[handle];
        self.deeper(|this| this.built(expression, &mut |this, part| this.global_words(part)))
    }

    /// The expressions that a constant can be.
    fn built(&mut self, expression: &Expression, part: &mut WordsOf<Self>) -> Result<Vec<Value>> {
        let words = match *expression {
            Expression::Literal(literal) => vec![self.graph.word(match literal {
                Literal::F32(number) => number.to_bits(),
                Literal::I32(number) => number.cast_unsigned(),
                Literal::U32(number) => number,
                Literal::Bool(is_true) => 0_u32.wrapping_sub(is_true.into()),
                _ => return Err("an effect's numbers must be f32, i32 or u32".into()),
            })],
            Expression::Constant(constant) => self.global_words(self.module.constants[constant].init)?,
            Expression::ZeroValue(ty) => vec![Value::ZERO; width_of(self.module, &self.module.types[ty].inner)],
            Expression::Compose { ref components, .. } => {
                components.iter().map(|&component| part(self, component)).collect::<Result<Vec<_>>>()?.concat()
            }
            Expression::Splat { size, value } => vec![part(self, value)?[0]; size as usize],
            _ => return Err(unsupported()),
        };
        self.spend(words.len()).map(|()| words)
    }

    fn evaluate(&mut self, frame: &mut Frame<'a>, handle: Handle<Expression>) -> Result<Term> {
        let (module, info, function) = (self.module, frame.info, frame.function);
        let type_of = |handle: Handle<Expression>| info[handle].ty.inner_with(&module.types);
        let kind_of = |handle| type_of(handle).scalar_kind().unwrap_or(Float);
        let width = width_of(module, type_of(handle));
        self.spend(width)?;
        Ok(Term::Words(match function.expressions[handle] {
            Expression::FunctionArgument(place) => return Ok(frame.arguments[place as usize].clone()),
            Expression::LocalVariable(it) => return Ok(Term::Pointer(vec![(Value::TRUE, frame.places[it.index()])])),
            Expression::GlobalVariable(it) => return Ok(Term::Pointer(vec![(Value::TRUE, self.globals[it.index()])])),
            Expression::AccessIndex { base, index } => {
                let whole = type_of(base);
                let first = match *whole.pointer_base_type().as_ref().map_or(whole, |it| it.inner_with(&module.types)) {
                    TypeInner::Struct { ref members, .. } => {
                        members[..index as usize].iter().map(|it| width_of(module, &module.types[it.ty].inner)).sum()
                    }
                    _ => index as usize * width,
                };
                let base = self.term(frame, base)?;
                return self.part(base, &[(Value::TRUE, first)], width);
            }
            Expression::Access { base, index } => {
                let (last, index) = (width_of(module, type_of(base)) / width.max(1) - 1, self.words(frame, index)?[0]);
                // An index that is out of range takes the last item, as wgpu has it do.
                let choices = (0..=last).map(|at| match at == last {
                    true => {
                        let is_before = self.graph.with_word(UnsignedLess, index, at as u32);
                        (self.graph.not(is_before), at * width)
                    }
                    false => (self.graph.with_word(WholeEqual, index, at as u32), at * width),
                });
                let choices = Vec::from_iter(choices.filter(|&(is_it, _)| is_it != Value::ZERO));
                let base = self.spend(last).and_then(|()| self.term(frame, base))?;
                return self.part(base, &choices, width);
            }
            Expression::Load { pointer } => {
                let Term::Pointer(places) = self.term(frame, pointer)? else { return Err(unsupported()) };
                self.spend(places.len() * width)?;
                self.graph.choose(&self.variables, &places, width)
            }
            Expression::Swizzle { size, vector, pattern } => {
                let words = self.words(frame, vector)?;
                pattern[..size as usize].iter().map(|&component| word_at(&words, component as usize)).collect()
            }
            Expression::Unary { op, expr } => {
                let negate = |graph: &mut Graph, word| match op {
                    UnaryOperator::Negate if kind_of(expr) == Float => graph.negate(word),
                    UnaryOperator::Negate => graph.two(WholeSubtract, Value::ZERO, word),
                    _ => graph.not(word),
                };
                self.words(frame, expr)?.into_iter().map(|word| negate(&mut self.graph, word)).collect()
            }
            Expression::Binary { op, left, right } => {
                let (a, b) = (self.words(frame, left)?, self.words(frame, right)?);
                let inner = match (type_of(left), type_of(right)) {
                    (&TypeInner::Matrix { columns, .. }, TypeInner::Matrix { .. } | TypeInner::Vector { .. }) => {
                        columns as usize
                    }
                    (&TypeInner::Vector { size, .. }, TypeInner::Matrix { .. }) => size as usize,
                    _ => 0,
                };
                if op == BinaryOperator::Multiply && inner > 0 {
                    self.graph.product(&a, &b, inner)
                } else {
                    (0..width)
                        .map(|at| self.graph.binary(op, kind_of(left), word_at(&a, at), word_at(&b, at)))
                        .collect()
                }
            }
            Expression::Select { condition, accept, reject } => {
                let (truths, a, b) =
                    (self.words(frame, condition)?, self.words(frame, accept)?, self.words(frame, reject)?);
                (0..width).map(|at| self.graph.select(word_at(&truths, at), a[at], b[at])).collect()
            }
            Expression::Derivative { axis, ctrl, expr } => {
                let is_coarse = ctrl == DerivativeControl::Coarse;
                self.words(frame, expr)?.into_iter().map(|word| self.graph.slope(word, axis, is_coarse)).collect()
            }
            Expression::Relational { fun, argument } => {
                let (join, first) = if fun == RelationalFunction::All { (And, Value::TRUE) } else { (Or, Value::ZERO) };
                vec![self.words(frame, argument)?.into_iter().fold(first, |all, word| self.graph.two(join, all, word))]
            }
            Expression::Math { fun, arg, arg1, arg2, arg3 } => {
                let given = [Some(arg), arg1, arg2, arg3].into_iter().flatten().map(|it| self.words(frame, it));
                let (given, shape) = (given.collect::<Result<Vec<_>>>()?, type_of(arg));
                let columns = if let TypeInner::Matrix { columns, .. } = *shape { columns as usize } else { 1 };
                self.graph.function(fun, kind_of(arg), &given, columns).ok_or_else(unsupported)?
            }
            Expression::As { expr, target } => {
                let words = self.words(frame, expr)?;
                words.into_iter().map(|word| self.graph.convert(word, kind_of(expr), target.kind)).collect()
            }
            Expression::Bitcast { expr, .. } => self.words(frame, expr)?,
            ref expression => self.built(expression, &mut |this, part| this.words(frame, part))?,
        }))
    }

    /// The item of `base` that starts at whichever of `choices` holds.
    fn part(&mut self, base: Term, choices: &[(Value, usize)], width: usize) -> Result<Term> {
        match base {
            Term::Words(words) => {
                self.spend(words.len()).map(|()| Term::Words(self.graph.choose(&words, choices, width)))
            }
            Term::Pointer(places) => {
                self.spend(places.len() * choices.len())?;
                let pairs = places.iter().flat_map(|outer| choices.iter().map(move |inner| (outer, inner)));
                Ok(Term::Pointer(pairs.map(|(a, b)| (self.graph.two(And, a.0, b.0), a.1 + b.1)).collect()))
            }
        }
    }
}

impl Graph {
    fn choose(&mut self, words: &[Value], choices: &[(Value, usize)], width: usize) -> Vec<Value> {
        let mut pick = |at: usize| {
            let first = choices.first().map_or(Value::ZERO, |&(_, place)| words[place + at]);
            choices.iter().skip(1).fold(first, |other, &(is_it, place)| self.select(is_it, words[place + at], other))
        };
        (0..width).map(&mut pick).collect()
    }

    /// Of matrices, or one and a vector. `inner` is the length that they share.
    fn product(&mut self, a: &[Value], b: &[Value], inner: usize) -> Vec<Value> {
        let rows = a.len() / inner;
        let cells = b.chunks(inner).flat_map(|column| (0..rows).map(move |row| (row, column)));
        cells.map(|(row, column)| self.dot(&Vec::from_iter(a[row..].iter().step_by(rows).copied()), column)).collect()
    }

    fn slope(&mut self, word: Value, axis: DerivativeAxis, is_coarse: bool) -> Value {
        let [across, down] = [false, true].map(|is_down| self.across(Action::Slope { is_down, is_coarse }, word, word));
        match axis {
            DerivativeAxis::X => across,
            DerivativeAxis::Y => down,
            DerivativeAxis::Width => {
                let [across, down] = [across, down].map(|slope| self.magnitude(slope));
                self.two(Add, across, down)
            }
        }
    }

    pub fn less(&mut self, kind: ScalarKind, a: Value, b: Value) -> Value {
        self.two(
            if kind == Float {
                Less
            } else if kind == Sint {
                SignedLess
            } else {
                UnsignedLess
            },
            a,
            b,
        )
    }

    pub fn binary(&mut self, op: BinaryOperator, kind: ScalarKind, a: Value, b: Value) -> Value {
        use BinaryOperator as Op;
        let operation = match (op, kind) {
            (Op::Less, _) => return self.less(kind, a, b),
            (Op::Greater, _) => return self.less(kind, b, a),
            (Op::GreaterEqual, _) => return self.binary(Op::LessEqual, kind, b, a),
            (Op::LessEqual, Float) => AtMost,
            (Op::NotEqual | Op::LessEqual, _) => {
                let opposite = self.binary(if op == Op::NotEqual { Op::Equal } else { Op::Greater }, kind, a, b);
                return self.not(opposite);
            }
            (Op::Modulo, Float) => {
                let ratio = self.two(Divide, a, b);
                let whole = self.truncate(ratio);
                let taken = self.two(Multiply, whole, b);
                return self.two(Subtract, a, taken);
            }
            (Op::Add, Float) => Add,
            (Op::Add, _) => WholeAdd,
            (Op::Subtract, Float) => Subtract,
            (Op::Subtract, _) => WholeSubtract,
            (Op::Multiply, Float) => Multiply,
            (Op::Multiply, _) => WholeMultiply,
            (Op::Divide, Float) => Divide,
            (Op::Divide, Sint) => SignedDivide,
            (Op::Divide, _) => UnsignedDivide,
            (Op::Modulo, Sint) => SignedRemainder,
            (Op::Modulo, _) => UnsignedRemainder,
            (Op::Equal, Float) => Equal,
            (Op::Equal, _) => WholeEqual,
            (Op::And | Op::LogicalAnd, _) => And,
            (Op::InclusiveOr | Op::LogicalOr, _) => Or,
            (Op::ExclusiveOr, _) => Xor,
            (Op::ShiftLeft, _) => ShiftLeft,
            (Op::ShiftRight, Sint) => SignedShiftRight,
            (Op::ShiftRight, _) => ShiftRight,
        };
        self.two(operation, a, b)
    }

    fn convert(&mut self, word: Value, from: ScalarKind, to: ScalarKind) -> Value {
        match (from, to) {
            _ if from == to => word,
            (Bool, Float) => self.with_float(And, word, 1.0),
            (Bool, _) => self.with_word(And, word, 1),
            (_, Bool) => self.binary(BinaryOperator::NotEqual, from, word, Value::ZERO),
            (Float, _) => self.one(if to == Sint { ToSigned } else { ToUnsigned }, word),
            (_, Float) => self.one(if from == Sint { FromSigned } else { FromUnsigned }, word),
            _ => word,
        }
    }
}
