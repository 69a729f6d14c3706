//! Decoded images.

use crate::{Pixel, Rect};

/// Premultiplied pixels, row by row.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Image {
    width: u32,
    height: u32,
    pixels: Vec<Pixel>,
}

impl Image {
    pub fn filled(width: u32, height: u32, pixel: Pixel) -> Self {
        Self { width, height, pixels: vec![pixel; width as usize * height as usize] }
    }

    /// `pixels` gives them row by row. Any that it lacks are clear.
    #[doc(hidden)]
    #[inline]
    pub fn from_pixels(width: u32, height: u32, pixels: impl Iterator<Item = Pixel>) -> Self {
        let mut pixels = Vec::from_iter(pixels);
        pixels.resize(width as usize * height as usize, Pixel::CLEAR);
        Self { width, height, pixels }
    }

    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    #[inline]
    pub fn height(&self) -> u32 {
        self.height
    }

    #[inline]
    pub fn rect(&self) -> Rect {
        Rect::new(0, 0, self.width as i32, self.height as i32)
    }

    #[inline]
    pub fn pixels(&self) -> &[Pixel] {
        &self.pixels
    }

    #[inline]
    pub fn pixels_mut(&mut self) -> &mut [Pixel] {
        &mut self.pixels
    }
}
