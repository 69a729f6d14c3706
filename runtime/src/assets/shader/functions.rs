//! WGSL's built-in functions, from the operations.

use super::expressions::word_at;
use super::graph::{Graph, Value};
use super::operations::Operation::{self, *};
use std::f32::consts::{LN_2, LOG2_E, PI};
use wgpu::naga::ScalarKind::{self, Float, Sint, Uint};
use wgpu::naga::{BinaryOperator, MathFunction as Function};

const SIGN: u32 = 1 << 31;

/// Adds a formula to a graph. An operand is a name, a float, `[word]` or `(Operation operands...)`.
macro_rules! formula {
    ($graph:ident: $name:ident) => { $name };
    ($graph:ident: $number:literal) => { $graph.float($number) };
    ($graph:ident: [$word:expr]) => { $graph.word($word) };
    ($graph:ident: ($operation:ident $($operand:tt)+)) => {{
        let operands = [$(formula!($graph: $operand)),+];
        $graph.of($operation, &operands)
    }};
}

impl Graph {
    fn of(&mut self, operation: Operation, operands: &[Value]) -> Value {
        let [a, b, c] = [0, 1, 2].map(|at| operands.get(at).copied().unwrap_or(Value::ZERO));
        self.three(operation, a, b, c)
    }

    pub fn negate(&mut self, a: Value) -> Value {
        self.with_word(Xor, a, SIGN)
    }

    pub fn magnitude(&mut self, a: Value) -> Value {
        self.with_word(And, a, !SIGN)
    }

    pub fn truncate(&mut self, a: Value) -> Value {
        formula!(self: (Or (Floor (And a [!SIGN])) (And a [SIGN])))
    }

    pub fn dot(&mut self, a: &[Value], b: &[Value]) -> Value {
        a.iter().zip(b).fold(Value::ZERO, |sum, (&a, &b)| formula!(self: (Add sum (Multiply a b))))
    }

    fn length(&mut self, a: &[Value]) -> Value {
        let squared = self.dot(a, a);
        self.one(Sqrt, squared)
    }

    fn whole_dot(&mut self, a: &[Value], b: &[Value]) -> Value {
        a.iter().zip(b).fold(Value::ZERO, |sum, (&a, &b)| formula!(self: (WholeAdd sum (WholeMultiply a b))))
    }

    fn determinant(&mut self, matrix: &[Value]) -> Value {
        let side = matrix.len().isqrt();
        if side == 1 {
            return matrix[0];
        }
        (0..side).fold(Value::ZERO, |sum, row| {
            let minor = Vec::from_iter((side..matrix.len()).filter(|at| at % side != row).map(|at| matrix[at]));
            let (cell, minor, join) = (matrix[row], self.determinant(&minor), [Add, Subtract][row % 2]);
            formula!(self: (join sum (Multiply cell minor)))
        })
    }

    /// The `count` equal fields of a word, lowest first.
    fn fields(&mut self, word: Value, count: u32, is_signed: bool) -> Vec<Value> {
        let (bits, down) = (32 / count, if is_signed { SignedShiftRight } else { ShiftRight });
        (1..=count).map(|at| formula!(self: (down (ShiftLeft word [32 - at * bits]) [32 - bits]))).collect()
    }

    fn pack(&mut self, fun: Function, words: &[Value]) -> Value {
        let bits = 32 / words.len() as u32;
        let (mask, most) = ((1 << bits) - 1, (1 << (bits - 1)) - 1);
        let (unit, signed_unit) = (self.float(mask as f32), self.float(most as f32));
        (0..).zip(words).fold(Value::ZERO, |packed, (at, &a): (u32, _)| {
            let field = match fun {
                Function::Pack4x8unorm | Function::Pack2x16unorm => {
                    formula!(self: (ToSigned (Floor (MultiplyAdd (Clamp a 0.0 1.0) unit 0.5))))
                }
                Function::Pack4x8snorm | Function::Pack2x16snorm => {
                    formula!(self: (ToSigned (Floor (MultiplyAdd (Clamp a [(-1.0_f32).to_bits()] 1.0) signed_unit 0.5))))
                }
                Function::Pack2x16float => self.one(ToHalf, a),
                Function::Pack4xI8Clamp | Function::Pack4xU8Clamp => {
                    let (kind, low, high) = if fun == Function::Pack4xU8Clamp { (Uint, 0, mask) } else { (Sint, !most, most) };
                    let operands = [a, self.word(low), self.word(high), a];
                    self.each(Function::Clamp, kind, operands).unwrap_or(a)
                }
                _ => a,
            };
            formula!(self: (Or packed (ShiftLeft (And field [mask]) [at * bits])))
        })
    }

    fn unpack(&mut self, word: Value, count: u32, is_signed: bool) -> Vec<Value> {
        let unit = self.float(((1_u32 << (32 / count - u32::from(is_signed))) - 1) as f32);
        let fields = self.fields(word, count, is_signed).into_iter();
        fields.map(|field| formula!(self: (Max (Divide (FromSigned field) unit) [(-1.0_f32).to_bits()]))).collect()
    }

    /// `columns` is of the first argument. Nothing for what only other languages have.
    pub fn function(
        &mut self,
        fun: Function,
        kind: ScalarKind,
        given: &[Vec<Value>],
        columns: usize,
    ) -> Option<Vec<Value>> {
        let [a, b, c] = [0, 1, 2].map(|at| &given[at.min(given.len() - 1)][..]);
        let pairs = a.iter().copied().zip(b.iter().copied());
        Some(match fun {
            Function::Dot if kind == Float => vec![self.dot(a, b)],
            Function::Dot => vec![self.whole_dot(a, b)],
            Function::Dot4I8Packed | Function::Dot4U8Packed => {
                let [a, b] = [a, b].map(|words| self.fields(words[0], 4, fun == Function::Dot4I8Packed));
                vec![self.whole_dot(&a, &b)]
            }
            Function::Length => vec![self.length(a)],
            Function::Distance => {
                let apart = Vec::from_iter(pairs.map(|(a, b)| self.two(Subtract, a, b)));
                vec![self.length(&apart)]
            }
            Function::Normalize => {
                let length = self.length(a);
                a.iter().map(|&a| self.two(Divide, a, length)).collect()
            }
            Function::Cross => {
                let others = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| (a[i], b[j], a[j], b[i]));
                others.map(|(p, q, r, s)| formula!(self: (Subtract (Multiply p q) (Multiply r s)))).into()
            }
            Function::FaceForward => {
                let facing = self.dot(b, c);
                a.iter().map(|&a| formula!(self: (Select (Less facing 0.0) a (Xor a [SIGN])))).collect()
            }
            Function::Reflect => {
                let along = self.dot(a, b);
                pairs.map(|(a, b)| formula!(self: (Subtract a (Multiply (Multiply along 2.0) b)))).collect()
            }
            Function::Refract => {
                let (along, ratio) = (self.dot(a, b), c[0]);
                let k = formula!(self: (Subtract 1.0 (Multiply (Multiply ratio ratio) (Subtract 1.0 (Multiply along along)))));
                let back = formula!(self: (MultiplyAdd ratio along (Sqrt k)));
                pairs
                    .map(|(a, b)| formula!(self: (And (AtMost 0.0 k) (Subtract (Multiply ratio a) (Multiply back b)))))
                    .collect()
            }
            Function::Transpose => {
                (0..a.len()).map(|at| a[at % columns * (a.len() / columns) + at / columns]).collect()
            }
            Function::Determinant => vec![self.determinant(a)],
            Function::Modf => {
                let wholes = Vec::from_iter(a.iter().map(|&a| self.truncate(a)));
                a.iter().zip(&wholes).map(|(&a, &whole)| self.two(Subtract, a, whole)).chain(wholes.clone()).collect()
            }
            Function::Frexp => {
                [Mantissa, Exponent].map(|part| Vec::from_iter(a.iter().map(|&a| self.one(part, a)))).concat()
            }
            Function::Pack4x8snorm
            | Function::Pack4x8unorm
            | Function::Pack2x16snorm
            | Function::Pack2x16unorm
            | Function::Pack2x16float
            | Function::Pack4xI8
            | Function::Pack4xU8
            | Function::Pack4xI8Clamp
            | Function::Pack4xU8Clamp => vec![self.pack(fun, a)],
            Function::Unpack4x8snorm | Function::Unpack4x8unorm => {
                self.unpack(a[0], 4, fun == Function::Unpack4x8snorm)
            }
            Function::Unpack2x16snorm | Function::Unpack2x16unorm => {
                self.unpack(a[0], 2, fun == Function::Unpack2x16snorm)
            }
            Function::Unpack2x16float => {
                self.fields(a[0], 2, false).into_iter().map(|it| self.one(FromHalf, it)).collect()
            }
            Function::Unpack4xI8 | Function::Unpack4xU8 => self.fields(a[0], 4, fun == Function::Unpack4xI8),
            _ => {
                let operands = |at| [0, 1, 2, 3].map(|place| word_at(&given[place.min(given.len() - 1)], at));
                (0..a.len()).map(|at| self.each(fun, kind, operands(at))).collect::<Option<_>>()?
            }
        })
    }

    /// The functions that treat each component alike.
    fn each(&mut self, fun: Function, kind: ScalarKind, [a, b, c, d]: [Value; 4]) -> Option<Value> {
        let [log2_e, ln_2] = [LOG2_E, LN_2].map(|number| self.float(number));
        let (less, one) = (if kind == Sint { SignedLess } else { UnsignedLess }, Value::TRUE);
        Some(match (fun, kind) {
            (Function::Abs, Float) => self.magnitude(a),
            (Function::Abs, _) => formula!(self: (Select (less a [0]) (WholeSubtract [0] a) a)),
            (Function::Min, Float) => self.two(Min, a, b),
            (Function::Min, _) => formula!(self: (Select (less a b) a b)),
            (Function::Max, Float) => self.two(Max, a, b),
            (Function::Max, _) => formula!(self: (Select (less a b) b a)),
            (Function::Clamp, Float) => self.three(Clamp, a, b, c),
            (Function::Clamp, _) => {
                let raised = self.each(Function::Max, kind, [a, b, c, d])?;
                self.each(Function::Min, kind, [raised, c, c, d])?
            }
            (Function::Sign, Float) => formula!(self: (Select (Equal a 0.0) 0.0 (Or (And a [SIGN]) 1.0))),
            (Function::Sign, _) => formula!(self: (WholeSubtract (less a [0]) (less [0] a))),
            (Function::Saturate, _) => formula!(self: (Clamp a 0.0 1.0)),
            (Function::Sin, _) => self.one(Sin, a),
            (Function::Cos, _) => self.one(Cos, a),
            (Function::Tan, _) => formula!(self: (Divide (Sin a) (Cos a))),
            (Function::Asin, _) => formula!(self: (Atan2 a (Sqrt (Subtract 1.0 (Multiply a a))))),
            (Function::Acos, _) => formula!(self: (Atan2 (Sqrt (Subtract 1.0 (Multiply a a))) a)),
            (Function::Atan, _) => formula!(self: (Atan2 a 1.0)),
            (Function::Atan2, _) => self.two(Atan2, a, b),
            (Function::Sinh | Function::Cosh, _) => {
                let (grown, join) =
                    (formula!(self: (Exp2 (Multiply a log2_e))), if fun == Function::Sinh { Subtract } else { Add });
                formula!(self: (Multiply (join grown (Divide 1.0 grown)) 0.5))
            }
            (Function::Tanh, _) => {
                formula!(self: (Subtract 1.0 (Divide 2.0 (Add (Exp2 (Multiply (Add a a) log2_e)) 1.0))))
            }
            (Function::Asinh, _) => {
                let size = formula!(self: (Multiply (Log2 (Add (And a [!SIGN]) (Sqrt (MultiplyAdd a a 1.0)))) ln_2));
                formula!(self: (Or size (And a [SIGN])))
            }
            (Function::Acosh, _) => formula!(self: (Multiply (Log2 (Add a (Sqrt (Subtract (Multiply a a) 1.0)))) ln_2)),
            (Function::Atanh, _) => {
                formula!(self: (Multiply (Log2 (Divide (Add 1.0 a) (Subtract 1.0 a))) (Multiply ln_2 0.5)))
            }
            (Function::Radians, _) => self.with_float(Multiply, a, PI / 180.0),
            (Function::Degrees, _) => self.with_float(Multiply, a, 180.0 / PI),
            (Function::Floor, _) => self.one(Floor, a),
            (Function::Ceil, _) => formula!(self: (Xor (Floor (Xor a [SIGN])) [SIGN])),
            (Function::Round, _) => self.one(Round, a),
            (Function::Fract, _) => formula!(self: (Subtract a (Floor a))),
            (Function::Trunc, _) => self.truncate(a),
            (Function::Ldexp, _) => self.two(Scale, a, b),
            (Function::Exp, _) => formula!(self: (Exp2 (Multiply a log2_e))),
            (Function::Exp2, _) => self.one(Exp2, a),
            (Function::Log, _) => formula!(self: (Multiply (Log2 a) ln_2)),
            (Function::Log2, _) => self.one(Log2, a),
            // As drivers do, which also lets the base be negative.
            (Function::Pow, _) if self.constant(b) == Some(2.0_f32.to_bits()) => self.two(Multiply, a, a),
            (Function::Pow, _) => formula!(self: (Exp2 (Multiply (Log2 a) b))),
            (Function::Fma, _) => self.three(MultiplyAdd, a, b, c),
            (Function::Mix, _) => formula!(self: (Add (Multiply a (Subtract 1.0 c)) (Multiply b c))),
            (Function::Step, _) => formula!(self: (And (AtMost a b) 1.0)),
            (Function::SmoothStep, _) => {
                let t = formula!(self: (Clamp (Divide (Subtract c a) (Subtract b a)) 0.0 1.0));
                formula!(self: (Multiply (Multiply t t) (Subtract 3.0 (Add t t))))
            }
            (Function::Sqrt, _) => self.one(Sqrt, a),
            (Function::InverseSqrt, _) => formula!(self: (Divide 1.0 (Sqrt a))),
            (Function::QuantizeToF16, _) => formula!(self: (FromHalf (ToHalf a))),
            (Function::CountOneBits, _) => self.one(Ones, a),
            (Function::CountLeadingZeros, _) => self.one(LeadingZeros, a),
            (Function::CountTrailingZeros, _) => self.one(TrailingZeros, a),
            (Function::ReverseBits, _) => self.one(Reverse, a),
            (Function::FirstTrailingBit, _) => formula!(self: (Or (TrailingZeros a) (WholeEqual a [0]))),
            (Function::FirstLeadingBit, _) => formula!(self: (WholeSubtract [31] (LeadingZeros (Xor a (less a [0]))))),
            (Function::ExtractBits, _) => {
                let (mask, is_within) = (self.field_mask(b, c), formula!(self: (UnsignedLess b [32])));
                let spare = self.one(LeadingZeros, mask);
                let (top, by) = (formula!(self: (ShiftLeft (And a mask) spare)), formula!(self: (WholeAdd spare b)));
                let field = self.binary(BinaryOperator::ShiftRight, kind, top, by);
                self.two(And, field, is_within)
            }
            (Function::InsertBits, _) => {
                let mask = self.field_mask(c, d);
                formula!(self: (Or (And a (Xor mask one)) (And (ShiftLeft b c) mask)))
            }
            _ => return None,
        })
    }

    fn field_mask(&mut self, offset: Value, count: Value) -> Value {
        formula!(self: (And (ShiftLeft (Mask count) offset) (UnsignedLess offset [32])))
    }
}
