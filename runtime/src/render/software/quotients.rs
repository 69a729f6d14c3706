//! Exact stepping along a line.

use crate::render::sampling::HALF_TEXEL;

/// Successive values of a steadily changing number divided by a fixed one and rounded down, with no division for each.
pub(super) struct Quotients {
    pub position: i64,
    remainder: i64,
    step: i64,
    step_remainder: i64,
    divisor: i64,
}

impl Quotients {
    #[inline]
    pub fn new(first: i64, step: i64, divisor: i64) -> Self {
        Self {
            position: first.div_euclid(divisor),
            remainder: first.rem_euclid(divisor),
            step: step.div_euclid(divisor),
            step_remainder: step.rem_euclid(divisor),
            divisor,
        }
    }

    /// The values of `stretched_position`, from `index` on.
    #[inline]
    pub fn stretching(index: i32, pixels: i32, texels: i32) -> Self {
        // The whole product could overflow, so the factor for subtexels is applied after a first division.
        let (pixels, texels) = (i64::from(pixels), i64::from(texels));
        let halves = (2 * i64::from(index) + 1) * texels;
        let rest = Self::new(halves % pixels * HALF_TEXEL, 2 * HALF_TEXEL * texels, pixels);
        Self { position: halves / pixels * HALF_TEXEL + rest.position, ..rest }
    }

    /// Returns the position, then moves on a pixel.
    #[inline(always)]
    pub fn advance(&mut self) -> i64 {
        let position = self.position;
        self.remainder += self.step_remainder;
        let carry = i64::from(self.remainder >= self.divisor);
        self.remainder -= carry * self.divisor;
        self.position += self.step + carry;
        position
    }
}
