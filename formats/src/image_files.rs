//! Images from PNG, JPEG, BMP, GIF, WebP and Aseprite files, and back to PNG.

use std::io::Cursor;

use image::codecs::png::PngEncoder;
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageError, ImageReader};

use crate::{Color, Fault, Image, Pixel, aseprite, limits};

/// A colour that stands for "transparent". Neither its alpha nor a pixel's is compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mask {
    pub color: Color,
    /// How far each of red, green and blue may differ.
    pub tolerance: u8,
}

impl Default for Mask {
    fn default() -> Self {
        Self { color: Color::BLACK, tolerance: 5 }
    }
}

impl Mask {
    fn hides(self, pixel: Color) -> bool {
        let Color { r, g, b, .. } = self.color;
        r.abs_diff(pixel.r).max(g.abs_diff(pixel.g)).max(b.abs_diff(pixel.b)) <= self.tolerance
    }
}

impl Image {
    /// Decodes by content; `file` only names the image in faults. An animated file gives its first frame,
    /// but an Aseprite file all its frames, side by side.
    pub fn decode(file: &str, bytes: &[u8], mask: Option<Mask>) -> Result<Self, Fault> {
        let (width, height) = Self::dimensions(file, bytes)?;
        let straight = match aseprite::has_content(bytes) {
            true => aseprite::flatten(file, bytes)?,
            false => DynamicImage::from_decoder(open(file, bytes)?)
                .map_err(|error| damaged(file, &error))?
                .into_rgba8()
                .into_raw(),
        };
        let mut image = Self::filled(width, height, Pixel::CLEAR);
        for (pixel, &[r, g, b, a]) in image.pixels_mut().iter_mut().zip(straight.as_chunks().0) {
            let color = Color::new(r, g, b, a);
            if !mask.is_some_and(|mask| mask.hides(color)) {
                *pixel = color.premultiplied();
            }
        }
        Ok(image)
    }

    /// Width and height, from the header alone.
    pub fn dimensions(file: &str, bytes: &[u8]) -> Result<(u32, u32), Fault> {
        if aseprite::has_content(bytes) {
            return aseprite::Filmstrip::read(file, bytes).map(|layout| layout.size().map(|side| side as u32).into());
        }
        Ok(open(file, bytes)?.dimensions())
    }

    /// A PNG that decodes to the same pixels. PNG has no empty picture, so that becomes one clear pixel.
    pub fn to_png(&self) -> Vec<u8> {
        if self.pixels().is_empty() {
            return Self::filled(1, 1, Pixel::CLEAR).to_png();
        }
        let is_opaque = self.pixels().iter().all(|pixel| pixel.alpha() == 255);
        let (layout, channels) = if is_opaque { (ExtendedColorType::Rgb8, 3) } else { (ExtendedColorType::Rgba8, 4) };
        let mut samples = Vec::with_capacity(self.pixels().len() * channels);
        for &pixel in self.pixels() {
            samples.extend_from_slice(&pixel.straight_channels()[..channels]);
        }
        let mut png = Vec::new();
        PngEncoder::new(&mut png)
            .write_image(&samples, self.width(), self.height(), layout)
            .expect("the samples match the size, and memory takes any write");
        png
    }
}

impl Pixel {
    /// Red, green, blue and alpha, no longer premultiplied.
    pub fn straight_channels(self) -> [u8; 4] {
        match self.channels() {
            channels @ [_, _, _, 0 | 255] => channels,
            [r, g, b, a] => {
                let undo = |channel: u8| ((u32::from(channel) * 255 + u32::from(a) / 2) / u32::from(a)).min(255) as u8;
                [undo(r), undo(g), undo(b), a]
            }
        }
    }
}

/// Reads the header and holds it to the limits.
fn open<'a>(file: &str, bytes: &'a [u8]) -> Result<impl ImageDecoder + use<'a>, Fault> {
    let format = image::guess_format(bytes).ok().filter(|format| format.reading_enabled());
    let format = format.ok_or_else(|| {
        let found = match bytes {
            [] => "an empty file",
            _ if bytes.starts_with(b"version https://git-lfs") => "a Git LFS pointer; run `git lfs pull`",
            _ => "something else",
        };
        Fault::new(file, format!("expected a PNG, JPEG, BMP, GIF or WebP image, found {found}"))
    })?;
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut allowance = image::Limits::no_limits();
    // The largest image, at 16 bits a channel.
    allowance.max_alloc = Some((limits::IMAGE_SIDE as u64).pow(2) * 8);
    reader.limits(allowance);
    let decoder = reader.into_decoder().map_err(|error| damaged(file, &error))?;
    let (width, height) = decoder.dimensions();
    if width.min(height) == 0 || width.max(height) as usize > limits::IMAGE_SIDE {
        let limit = limits::IMAGE_SIDE;
        let message = format!("the image is {width} x {height}; the limit for a side is 1 to {limit} pixels");
        return Err(Fault::new(file, message));
    }
    Ok(decoder)
}

fn damaged(file: &str, error: &ImageError) -> Fault {
    let message = match error {
        ImageError::Limits(_) => {
            format!("the image is too large; the limit for a side is {} pixels", limits::IMAGE_SIDE)
        }
        _ => format!("cannot decode the image: {}", error.to_string().trim_end()),
    };
    Fault::new(file, message)
}
