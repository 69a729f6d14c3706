//! Colours as authors write them, and as images store them.

use std::fmt;

/// 8-bit sRGB with straight alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color {
    pub r: u8,
    pub g: u8,
    pub b: u8,
    pub a: u8,
}

impl Color {
    /// The colour that lies `share` of the way to `other`. Past either end, each channel stops at its own limit.
    #[must_use]
    pub fn toward(self, other: Self, share: f64) -> Self {
        let mix = |from: u8, to: u8| (f64::from(from) + (f64::from(to) - f64::from(from)) * share).round() as u8;
        Self::new(mix(self.r, other.r), mix(self.g, other.g), mix(self.b, other.b), mix(self.a, other.a))
    }

    pub const BLACK: Self = Self::new(0, 0, 0, 255);
    pub const WHITE: Self = Self::new(255, 255, 255, 255);

    pub const fn new(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// Reads `#rrggbb` or `#rrggbbaa`.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
        let value = u32::from_str_radix(digits, 16).ok()?;
        let [r, g, b, a] = match digits.len() {
            6 => (value << 8 | 0xff).to_be_bytes(),
            8 => value.to_be_bytes(),
            _ => return None,
        };
        Some(Self { r, g, b, a })
    }

    /// Each channel multiplied by the other's, as shares of 255.
    #[must_use]
    pub fn times(self, other: Self) -> Self {
        let product = |a: u8, b: u8| ((u32::from(a) * u32::from(b) + 127) / 255) as u8;
        Self::new(
            product(self.r, other.r),
            product(self.g, other.g),
            product(self.b, other.b),
            product(self.a, other.a),
        )
    }

    #[inline]
    pub fn premultiplied(self) -> Pixel {
        Pixel::from_channels([self.r, self.g, self.b, 255]).scaled(self.a)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.r, self.g, self.b)?;
        if self.a != 255 {
            write!(f, "{:02x}", self.a)?;
        }
        Ok(())
    }
}

/// Premultiplied 8-bit sRGB as `0xAARRGGBB`, which is what windows take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Pixel(pub u32);

impl Pixel {
    pub const CLEAR: Self = Self(0);
    pub const WHITE: Self = Self(u32::MAX);

    /// From premultiplied red, green, blue and alpha.
    #[inline]
    pub const fn from_channels([r, g, b, a]: [u8; 4]) -> Self {
        Self(u32::from_be_bytes([a, r, g, b]))
    }

    /// Premultiplied red, green, blue and alpha.
    #[inline]
    pub const fn channels(self) -> [u8; 4] {
        self.0.rotate_left(8).to_be_bytes()
    }

    #[inline]
    pub const fn alpha(self) -> u8 {
        (self.0 >> 24) as u8
    }

    /// The most that any channel differs.
    #[inline]
    pub fn distance(self, other: Self) -> u8 {
        self.channels().into_iter().zip(other.channels()).fold(0, |most, (a, b)| most.max(a.abs_diff(b)))
    }

    /// Every channel times `factor / 255`, rounded.
    #[inline]
    pub const fn scaled(self, factor: u8) -> Self {
        #[inline]
        const fn scale_pair(pair: u32, factor: u32) -> u32 {
            let product = (pair & 0x00ff_00ff) * factor + 0x0080_0080;
            (product + (product >> 8 & 0x00ff_00ff)) >> 8 & 0x00ff_00ff
        }
        Self(scale_pair(self.0, factor as u32) | scale_pair(self.0 >> 8, factor as u32) << 8)
    }
}
