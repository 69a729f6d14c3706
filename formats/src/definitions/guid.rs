//! The identifiers that editors give to tiles and sprites.

use std::fmt;

/// Shown as 8-4-4-4-12 lower-case hex digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Guid(pub u128);

impl Guid {
    /// Reads 32 hex digits in any case, with or without hyphens and enclosing braces or parentheses.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let inside = |open, close| text.strip_prefix(open)?.strip_suffix(close);
        let digits = inside('{', '}').or_else(|| inside('(', ')')).unwrap_or(text);
        let (mut value, mut count) = (0u128, 0usize);
        for digit in digits.chars().filter(|&digit| digit != '-') {
            value = value << 4 | u128::from(digit.to_digit(16)?);
            count += 1;
        }
        (count == 32).then_some(Self(value))
    }
}

impl fmt::Display for Guid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let hex = format!("{:032x}", self.0);
        write!(f, "{}-{}-{}-{}-{}", &hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..])
    }
}
