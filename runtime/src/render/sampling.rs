//! Which texels a picture shows at each screen pixel. All of it is integer arithmetic on the pixel's own position, so
//! no clip, band or thread can change the result.

use super::{Blit, Picture};
use glam::IVec2;
use gondwana_formats::{Pixel, Rect, Transform};

/// A picture as its transform orients it: the texel `(u, v)` is `pixels[origin + u * step.x + v * step.y]`.
#[derive(Clone, Copy)]
pub(super) struct Texels<'a> {
    pub pixels: &'a [Pixel],
    pub origin: i32,
    pub step: IVec2,
    pub size: IVec2,
}

impl<'a> Texels<'a> {
    #[inline]
    pub fn new(picture: &'a Picture, transform: Transform) -> Self {
        let Rect { x, y, w, h } = picture.source;
        let stride = picture.image.width() as i32;
        let (right, down) = (IVec2::from(transform.apply(1, 0)), IVec2::from(transform.apply(0, 1)));
        let first_column = if right.element_sum() < 0 { x + w - 1 } else { x };
        let first_row = if down.element_sum() < 0 { y + h - 1 } else { y };
        Self {
            pixels: picture.image.pixels(),
            origin: first_row * stride + first_column,
            step: right + down * stride,
            size: if transform.swaps_axes() { IVec2::new(h, w) } else { IVec2::new(w, h) },
        }
    }

    /// Clamps to the picture, so a neighbouring frame of the sheet never shows.
    pub fn at(&self, u: i32, v: i32) -> Pixel {
        let texel = IVec2::new(u, v).clamp(IVec2::ZERO, self.size - 1);
        self.pixels[(self.origin + texel.dot(self.step)) as usize]
    }
}

/// Positions in a picture are in 256ths of a texel.
pub(super) const SUBTEXEL_BITS: u32 = 8;
pub(super) const HALF_TEXEL: i64 = 1 << (SUBTEXEL_BITS - 1);

/// Where the centre of pixel `index` lies when `texels` are stretched over `pixels`, rounded down.
#[inline]
pub(super) fn stretched_position(index: i32, pixels: i32, texels: i32) -> i64 {
    let centre = 2 * i128::from(index) + 1;
    (centre * i128::from(HALF_TEXEL * i64::from(texels)) / i128::from(pixels)) as i64
}

/// One coordinate of a rotated picture, in fixed point, as a linear function of the screen position.
#[derive(Clone, Copy)]
pub(super) struct RotatedAxis {
    /// As many as leave [`Self::end`] under 2³¹, so that 32-bit lanes are exact.
    pub fraction_bits: u32,
    /// The picture covers `0..end`.
    pub end: i64,
    centre: i64,
    per_half_pixel: [i64; 2],
    doubled_pivot: [i64; 2],
}

impl RotatedAxis {
    /// The `u` and `v` axes of a blit whose rectangle is not empty.
    #[inline]
    pub fn pair(blit: &Blit, texels: IVec2) -> [Self; 2] {
        let (sin, cos) = sin_cos(blit.rotation);
        [
            Self::new(blit.rect, blit.rect.w, texels.x, [cos, sin]),
            Self::new(blit.rect, blit.rect.h, texels.y, [-sin, cos]),
        ]
    }

    #[inline]
    fn new(rect: Rect, pixels: i32, texels: i32, direction: [f64; 2]) -> Self {
        let fraction_bits = texels.leading_zeros() - 1;
        let end = i64::from(texels) << fraction_bits;
        let scale = end as f64 / (2.0 * f64::from(pixels));
        // At right angles, pixel centres can lie exactly on texel edges. The nudge outweighs the rounding of the slope,
        // so that they all fall to the same side.
        let nudge = i64::from(pixels.min(1 << 14));
        Self {
            fraction_bits,
            end,
            centre: end / 2 + nudge,
            per_half_pixel: direction.map(|part| super::snap(part * scale)),
            doubled_pivot: [2 * i64::from(rect.x) + i64::from(rect.w), 2 * i64::from(rect.y) + i64::from(rect.h)],
        }
    }

    /// The coordinate at the centre of a pixel inside [`Blit::bounds`].
    #[inline]
    pub fn at(&self, x: i32, y: i32) -> i64 {
        let (dx, dy) = (2 * i64::from(x) + 1 - self.doubled_pivot[0], 2 * i64::from(y) + 1 - self.doubled_pivot[1]);
        self.centre + dx * self.per_half_pixel[0] + dy * self.per_half_pixel[1]
    }

    #[inline]
    pub fn per_column(&self) -> i64 {
        2 * self.per_half_pixel[0]
    }

    #[inline]
    pub fn per_row(&self) -> i64 {
        2 * self.per_half_pixel[1]
    }

    /// A coordinate in 256ths of a texel, if it is on the picture.
    pub fn position(&self, coordinate: i64) -> Option<i64> {
        (0..self.end).contains(&coordinate).then(|| coordinate << SUBTEXEL_BITS >> self.fraction_bits)
    }
}

#[inline]
fn sin_cos(degrees: f32) -> (f64, f64) {
    libm::sincos(f64::from(degrees).to_radians())
}

impl Blit {
    /// Holds every pixel that the blit can touch.
    #[inline]
    pub fn bounds(&self) -> Rect {
        if self.rotation == 0.0 || self.rect.is_empty() { self.rect } else { self.rotated_bounds() }
    }

    #[inline(never)]
    fn rotated_bounds(&self) -> Rect {
        const LIMIT: f64 = ((1 << 30) - 1) as f64;
        let (sin, cos) = sin_cos(self.rotation);
        let (w, h) = (f64::from(self.rect.w) / 2.0, f64::from(self.rect.h) / 2.0);
        let (x, y) = (f64::from(self.rect.x) + w, f64::from(self.rect.y) + h);
        let (reach_x, reach_y) = (w * cos.abs() + h * sin.abs() + 0.25, w * sin.abs() + h * cos.abs() + 0.25);
        let edge = |at: f64| super::snap(at.clamp(-LIMIT, LIMIT)) as i32;
        Rect::from_edges(edge(x - reach_x), edge(y - reach_y), edge(x + reach_x), edge(y + reach_y))
    }
}
