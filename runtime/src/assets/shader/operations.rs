//! What one step of a shader does to 32-bit words. A truth is all ones or all zeros. No step can fail.
//!
//! The same definitions fold constants and, lane by lane, make the vector loops. So they avoid branches and calls.

use std::f32::consts::{FRAC_PI_2, PI};

#[inline(always)]
fn truth(is_true: bool) -> u32 {
    0_u32.wrapping_sub(is_true.into())
}

#[inline(always)]
fn pick(is_first: bool, first: f32, second: f32) -> f32 {
    if is_first { first } else { second }
}

#[inline(always)]
fn larger(first: f32, second: f32) -> f32 {
    pick(first > second, first, second)
}

/// NaN gives `low`.
#[inline(always)]
pub(crate) fn bounded(value: f32, low: f32, high: f32) -> f32 {
    let raised = pick(value > low, value, low);
    pick(raised < high, raised, high)
}

/// The nearest whole number to one within ±2²², as a float and as an integer.
#[inline(always)]
pub(crate) fn nearest(value: f32) -> (f32, u32) {
    const SHIFTER: f32 = 12_582_912.0;
    let shifted = value + SHIFTER;
    (shifted - SHIFTER, shifted.to_bits().wrapping_sub(SHIFTER.to_bits()))
}

/// The coefficients are from the highest power down.
#[inline(always)]
fn polynomial<const N: usize>(x: f32, coefficients: [f32; N]) -> f32 {
    coefficients[1..].iter().fold(coefficients[0], |sum, coefficient| sum * x + coefficient)
}

/// The sine of `x` less `lag` half turns.
#[inline(always)]
fn sine(x: f32, lag: f32) -> f32 {
    let (half_turns, count) = nearest(x / PI - lag);
    // π in three parts, of which the first two multiply exactly.
    let near = half_turns + lag;
    let rest = bounded(x - near * 3.140_625 - near * 9.675_026e-4 - near * 1.509_958e-7, -2.0, 2.0);
    let series = [-1.0 / 39_916_800.0, 1.0 / 362_880.0, -1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0, 1.0];
    f32::from_bits((rest * polynomial(rest * rest, series)).to_bits() ^ count << 31)
}

#[inline(always)]
fn exp2(x: f32) -> f32 {
    let x = bounded(x, -127.0, 128.0);
    let (whole, exponent) = nearest(x);
    let series = [1.0 / 5040.0, 1.0 / 720.0, 1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0];
    polynomial((x - whole) * std::f32::consts::LN_2, series) * f32::from_bits(exponent.wrapping_add(127) << 23)
}

#[inline(always)]
fn log2(x: f32) -> f32 {
    let exponent = x.to_bits().wrapping_sub(std::f32::consts::FRAC_1_SQRT_2.to_bits()).cast_signed() >> 23;
    let mantissa = f32::from_bits(x.to_bits().wrapping_sub(exponent.cast_unsigned() << 23));
    let ratio = (mantissa - 1.0) / (mantissa + 1.0);
    let series = ratio * polynomial(ratio * ratio, [2.0 / 9.0, 2.0 / 7.0, 2.0 / 5.0, 2.0 / 3.0, 2.0]);
    pick(x > 0.0, exponent as f32 + series * std::f32::consts::LOG2_E, pick(x == 0.0, f32::NEG_INFINITY, f32::NAN))
}

#[inline(always)]
fn atan2(y: f32, x: f32) -> f32 {
    let is_steep = y.abs() > x.abs();
    let (low, high) = (pick(is_steep, x, y).abs(), pick(is_steep, y, x).abs());
    // Halving the angle brings it within reach of the series.
    let slope = pick(high > 0.0, low / high, 0.0);
    let half = slope / (1.0 + (1.0 + slope * slope).sqrt());
    let series = [1.0 / 13.0, -1.0 / 11.0, 1.0 / 9.0, -1.0 / 7.0, 1.0 / 5.0, -1.0 / 3.0, 1.0];
    let flat = 2.0 * half * polynomial(half * half, series);
    let angle = pick(is_steep, FRAC_PI_2 - flat, flat);
    pick(x < 0.0, PI - angle, angle).copysign(y)
}

/// A channel of a premultiplied texel, times `scale`.
#[inline(always)]
fn channel(texel: u32, shift: u32, scale: f32) -> f32 {
    (texel >> shift & 255).cast_signed() as f32 * scale
}

trait Word {
    fn of(bits: u32) -> Self;
    fn bits(self) -> u32;
}

macro_rules! words {
    ($($type:ty: $of:expr, $bits:expr;)+) => {$(
        impl Word for $type {
            #[inline(always)]
            fn of(bits: u32) -> Self {
                $of(bits)
            }

            #[inline(always)]
            fn bits(self) -> u32 {
                $bits(self)
            }
        }
    )+};
}

words! {
    f32: f32::from_bits, f32::to_bits;
    i32: u32::cast_signed, i32::cast_unsigned;
    u32: std::convert::identity, std::convert::identity;
    bool: |bits| bits != 0, truth;
}

/// Each `common` operation gets a loop of its own. The `rare` ones share one, which keeps the engine small.
macro_rules! operations {
    (common { $($name:ident($($x:ident: $t:ty),+) => $body:expr,)+ }
     rare { $($rare:ident($($rx:ident: $rt:ty),+) => $rare_body:expr,)+ }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Operation { $($name,)+ $($rare,)+ }

        impl Operation {
            pub fn is_rare(self) -> bool {
                matches!(self, $(Self::$rare)|+)
            }

            #[inline(never)]
            pub fn apply(self, words: [u32; 3]) -> u32 {
                match self {
                    $(Self::$name => operations!(@word words, $($x: $t),+ => $body),)+
                    $(Self::$rare => operations!(@word words, $($rx: $rt),+ => $rare_body),)+
                }
            }

            #[inline(always)]
            pub fn apply_to_all<const N: usize>(self, out: &mut [u32; N], a: &[u32; N], b: &[u32; N], c: &[u32; N]) {
                match self {
                    $(Self::$name => for lane in 0..N {
                        out[lane] = operations!(@word [a[lane], b[lane], c[lane]], $($x: $t),+ => $body);
                    })+
                    _ => (0..N).for_each(|lane| out[lane] = self.apply([a[lane], b[lane], c[lane]])),
                }
            }
        }
    };
    (@word $words:expr, $($x:ident: $t:ty),+ => $body:expr) => {{
        let [$($x),+, ..] = $words;
        $(let $x = <$t as Word>::of($x);)+
        Word::bits($body)
    }};
}

operations! {
    common {
        Add(a: f32, b: f32) => a + b,
        Subtract(a: f32, b: f32) => a - b,
        Multiply(a: f32, b: f32) => a * b,
        MultiplyAdd(a: f32, b: f32, c: f32) => a * b + c,
        Divide(a: f32, b: f32) => a / b,
        Min(a: f32, b: f32) => pick(a < b, a, b),
        Max(a: f32, b: f32) => larger(a, b),
        MaxOfThree(a: f32, b: f32, c: f32) => larger(larger(a, b), c),
        MaxOfDifference(a: f32, b: f32, c: f32) => larger(a - b, c),
        Clamp(a: f32, low: f32, high: f32) => bounded(a, low, high),
        Floor(a: f32) => a.floor(),
        Round(a: f32) => a.round_ties_even(),
        Sqrt(a: f32) => a.sqrt(),
        Sin(a: f32) => sine(a, 0.0),
        Cos(a: f32) => sine(a, -0.5),
        Exp2(a: f32) => exp2(a),
        Log2(a: f32) => log2(a),
        Atan2(y: f32, x: f32) => atan2(y, x),
        Less(a: f32, b: f32) => a < b,
        AtMost(a: f32, b: f32) => a <= b,
        Equal(a: f32, b: f32) => a == b,
        Select(truth: u32, a: u32, b: u32) => a & truth | b & !truth,
        And(a: u32, b: u32) => a & b,
        Or(a: u32, b: u32) => a | b,
        Xor(a: u32, b: u32) => a ^ b,
        WholeAdd(a: u32, b: u32) => a.wrapping_add(b),
        WholeSubtract(a: u32, b: u32) => a.wrapping_sub(b),
        WholeMultiply(a: u32, b: u32) => a.wrapping_mul(b),
        WholeEqual(a: u32, b: u32) => a == b,
        SignedLess(a: i32, b: i32) => a < b,
        UnsignedLess(a: u32, b: u32) => a < b,
        ShiftLeft(a: u32, by: u32) => a.wrapping_shl(by),
        ShiftRight(a: u32, by: u32) => a.wrapping_shr(by),
        FromSigned(a: i32) => a as f32,
        FromUnsigned(a: u32) => a as f32,
        ToSigned(a: f32) => a as i32,
        ToUnsigned(a: f32) => a as u32,
        Straightener(texel: u32) => 1.0 / bounded(channel(texel, 24, 1.0), 1.0, 255.0),
        Red(texel: u32, scale: f32) => channel(texel, 16, scale),
        Green(texel: u32, scale: f32) => channel(texel, 8, scale),
        Blue(texel: u32, scale: f32) => channel(texel, 0, scale),
        Alpha(texel: u32) => channel(texel, 24, 1.0 / 255.0),
        TimesAlpha(texel: u32, _unused: u32, a: f32) => channel(texel, 24, 1.0 / 255.0) * a,
    }
    rare {
        SignedShiftRight(a: i32, by: u32) => a.wrapping_shr(by),
        SignedDivide(a: i32, b: i32) => a.checked_div(b).unwrap_or(a),
        UnsignedDivide(a: u32, b: u32) => a.checked_div(b).unwrap_or(a),
        SignedRemainder(a: i32, b: i32) => a.checked_rem(b).unwrap_or(0),
        UnsignedRemainder(a: u32, b: u32) => a.checked_rem(b).unwrap_or(0),
        Ones(a: u32) => a.count_ones(),
        LeadingZeros(a: u32) => a.leading_zeros(),
        TrailingZeros(a: u32) => a.trailing_zeros(),
        Reverse(a: u32) => a.reverse_bits(),
        Mask(count: u32) => u32::MAX.unbounded_shr(32 - count.min(32)),
        Mantissa(a: f32) => libm::frexpf(a).0,
        Exponent(a: f32) => libm::frexpf(a).1,
        Scale(a: f32, exponent: i32) => libm::ldexpf(a, exponent),
        ToHalf(a: f32) => u32::from(half::f16::from_f32(a).to_bits()),
        FromHalf(a: u32) => half::f16::from_bits(a as u16).to_f32(),
    }
}
