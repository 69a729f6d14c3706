//! Decoding and encoding images.

use std::io::Cursor;

use fastrand::Rng;
use gondwana_formats::{Color, Image, Mask, Pixel};
use image::{DynamicImage, ImageFormat, RgbImage};
use png::{BitDepth, ColorType};

use crate::assert_fails;

/// One row of pixels. `extra` is the palette and the transparency chunk, either of which may be empty.
fn png(width: u32, color: ColorType, depth: BitDepth, row: &[u8], extra: [&[u8]; 2]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, 1);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if !extra[0].is_empty() {
        encoder.set_palette(extra[0]);
    }
    if !extra[1].is_empty() {
        encoder.set_trns(extra[1]);
    }
    encoder.write_header().unwrap().write_image_data(row).unwrap();
    bytes
}

fn channels(bytes: &[u8], mask: Option<Mask>) -> Vec<[u8; 4]> {
    Image::decode("f", bytes, mask).unwrap().pixels().iter().map(|pixel| pixel.channels()).collect()
}

fn encoded(format: ImageFormat) -> Vec<u8> {
    let picture = RgbImage::from_fn(16, 32, |_, y| if y < 16 { [200, 40, 10] } else { [10, 40, 200] }.into());
    let mut bytes = Cursor::new(Vec::new());
    DynamicImage::from(picture).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

const FORMATS: [ImageFormat; 5] =
    [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Bmp, ImageFormat::Gif, ImageFormat::WebP];

#[test]
fn every_png_colour_type_and_depth() {
    use BitDepth::{Eight, Four, One, Sixteen, Two};
    use ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};
    let check = |color, depth, row: &[u8], extra, expected: [[u8; 4]; 2]| {
        assert_eq!(channels(&png(2, color, depth, row, extra), None), expected, "{color:?} {depth:?}");
    };
    let (black, none) = ([0, 0, 0, 255], [&[][..]; 2]);
    let zero_then_one: [(_, &[u8], u8); 4] =
        [(One, &[0x40], 255), (Two, &[0x10], 85), (Four, &[0x01], 17), (Eight, &[0, 1], 1)];
    for (depth, row, gray) in zero_then_one {
        check(Grayscale, depth, row, none, [black, [gray, gray, gray, 255]]);
        check(Grayscale, depth, row, [&[], &[0, 1]], [black, [0; 4]]);
        check(Indexed, depth, row, [&[255, 0, 0, 1, 2, 3], &[128]], [[128, 0, 0, 128], [1, 2, 3, 255]]);
    }
    let eight_bit: [(_, &[u8], _); 4] = [
        (Grayscale, &[0, 99], [black, [99, 99, 99, 255]]),
        (GrayscaleAlpha, &[255, 51, 99, 0], [[51; 4], [0; 4]]),
        (Rgb, &[0, 0, 0, 1, 2, 3], [black, [1, 2, 3, 255]]),
        (Rgba, &[255, 100, 0, 51, 1, 2, 3, 255], [[51, 20, 0, 51], [1, 2, 3, 255]]),
    ];
    for (color, row, expected) in eight_bit {
        check(color, Eight, row, none, expected);
        check(color, Sixteen, &Vec::from_iter(row.iter().flat_map(|&sample| [sample; 2])), none, expected);
    }
    check(Rgb, Eight, &[0, 0, 0, 1, 2, 3], [&[], &[0, 1, 0, 2, 0, 3]], [black, [0; 4]]);
}

#[test]
fn every_format_is_known_by_its_content() {
    for format in FORMATS {
        let bytes = encoded(format);
        assert_eq!(Image::dimensions("misnamed.png", &bytes), Ok((16, 32)));
        let pixels = channels(&bytes, None);
        let slack = if format == ImageFormat::Jpeg { 4 } else { 0 };
        for (found, expected) in [(pixels[0], [200, 40, 10, 255]), (pixels[511], [10, 40, 200, 255])] {
            assert!(found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= slack), "{format:?}: {found:?}");
        }
    }
}

#[test]
fn the_mask_compares_straight_colour_and_no_alpha() {
    let row = [250, 5, 255, 255, 249, 0, 255, 255, 255, 0, 255, 100];
    let bytes = png(3, ColorType::Rgba, BitDepth::Eight, &row, [&[], &[]]);
    let mask = Mask { color: Color::new(255, 0, 255, 7), tolerance: 5 };
    assert_eq!(channels(&bytes, Some(mask)), [[0; 4], [249, 0, 255, 255], [0; 4]]);
}

#[test]
fn every_premultiplied_value_survives_a_png() {
    let mut image = Image::filled(256, 256, Pixel::CLEAR);
    for (index, pixel) in image.pixels_mut().iter_mut().enumerate() {
        *pixel = Color::new(index as u8, 9, 200, (index >> 8) as u8).premultiplied();
    }
    for image in [image, Image::filled(3, 2, Color::new(1, 2, 3, 255).premultiplied())] {
        assert!(Image::decode("f", &image.to_png(), None).unwrap() == image);
    }
    assert_eq!(channels(&Image::default().to_png(), None), [[0; 4]]);
}

#[test]
fn bad_images_are_refused() {
    let row = |width: u32| png(width, ColorType::Grayscale, BitDepth::Eight, &vec![0; width as usize], [&[], &[]]);
    assert_eq!(Image::dimensions("f", &row(16_384)), Ok((16_384, 1)));
    assert_fails(
        Image::decode("f", &row(16_385), None),
        "f: the image is 16385 x 1; the limit for a side is 1 to 16384",
    );
    let mut huge = encoded(ImageFormat::Gif);
    huge[6..10].fill(0xff);
    assert_fails(Image::decode("f", &huge, None), "65535 x 65535");
    assert_fails(Image::decode("f", b"", None), "found an empty file");
    assert_fails(Image::decode("f", b"II*\0 a TIFF", None), "expected a PNG, JPEG, BMP, GIF or WebP image");
    for format in FORMATS {
        let bytes = encoded(format);
        assert_fails(Image::decode("f", &bytes[..bytes.len() / 2], None), "f: cannot decode the image");
    }
}

#[test]
fn damage_gives_a_fault_or_a_picture_of_the_stated_size() {
    let mut rng = Rng::with_seed(1);
    for bytes in FORMATS.map(encoded) {
        for _ in 0..300 {
            let mut damaged = bytes.clone();
            damaged[rng.usize(..bytes.len())] = rng.u8(..);
            if let Ok(image) = Image::decode("f", &damaged, None) {
                assert_eq!(Image::dimensions("f", &damaged), Ok((image.width(), image.height())));
            }
        }
    }
}
