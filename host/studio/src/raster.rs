//! Draws egui's triangles with no GPU. Textures are sampled at the nearest texel, which suits glyphs and pixel art.

use egui::epaint::{ClippedPrimitive, Primitive, Vertex};
use egui::{Color32, ImageData, TextureId, TexturesDelta};
use gondwana_formats::Pixel;
use std::collections::HashMap;
use std::ops::Range;

#[derive(Default)]
struct Texture {
    size: [usize; 2],
    texels: Vec<Pixel>,
}

#[derive(Default)]
pub struct Raster {
    textures: HashMap<TextureId, Texture>,
}

fn pixel_of(color: Color32) -> Pixel {
    Pixel::from_channels(color.to_array())
}

fn tinted(texel: Pixel, tint: Pixel) -> Pixel {
    let (texel, tint) = (texel.channels(), tint.channels());
    Pixel::from_channels(std::array::from_fn(|at| ((u32::from(texel[at]) * u32::from(tint[at]) + 127) / 255) as u8))
}

#[inline]
fn blend(under: &mut u32, over: Pixel) {
    match over.alpha() {
        255 => *under = over.0,
        _ if over.0 == 0 => {}
        alpha => {
            // egui's colours may be brighter than their alpha, to add light.
            let (under_bytes, over_bytes) = (Pixel(*under).scaled(255 - alpha).0.to_ne_bytes(), over.0.to_ne_bytes());
            *under = u32::from_ne_bytes(std::array::from_fn(|at| under_bytes[at].saturating_add(over_bytes[at])));
        }
    }
}

impl Texture {
    #[inline]
    fn at(&self, u: f32, v: f32) -> Pixel {
        self.texels[(v as usize).min(self.size[1] - 1) * self.size[0] + (u as usize).min(self.size[0] - 1)]
    }
}

/// A quantity that changes evenly over a triangle.
#[derive(Clone, Copy)]
struct Slope {
    at_origin: f64,
    across: f64,
    down: f64,
}

impl Slope {
    fn through([a, b, c]: [[f64; 2]; 3], values: [f32; 3]) -> Self {
        let [first, second, third] = values.map(f64::from);
        let area = (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1]);
        let across = ((second - first) * (c[1] - a[1]) - (third - first) * (b[1] - a[1])) / area;
        let down = ((third - first) * (b[0] - a[0]) - (second - first) * (c[0] - a[0])) / area;
        Self { at_origin: first - across * a[0] - down * a[1], across, down }
    }

    /// At the centre of a pixel, and its step to the next.
    fn along(self, x: usize, y: usize) -> (f32, f32) {
        ((self.at_origin + self.across * (x as f64 + 0.5) + self.down * (y as f64 + 0.5)) as f32, self.across as f32)
    }
}

/// The pixels whose centres lie from `start` to `end`, within `bounds`.
fn covered(start: f64, end: f64, bounds: &Range<usize>) -> Range<usize> {
    let first_after = |edge: f64| ((edge - 0.5).ceil() as usize).clamp(bounds.start, bounds.end);
    first_after(start)..first_after(end).max(first_after(start))
}

struct Target<'a> {
    pixels: &'a mut [u32],
    width: usize,
    clip: [Range<usize>; 2],
}

impl Target<'_> {
    /// Calls `paint` with each row of a triangle and the place of its first pixel.
    fn each_span(&mut self, mut corners: [[f64; 2]; 3], mut paint: impl FnMut(&mut [u32], usize, usize)) {
        corners.sort_by(|a, b| a[1].total_cmp(&b[1]));
        let [top, middle, bottom] = corners;
        // Two triangles work out the edge between them from the same end, so they neither overlap nor part.
        let edge =
            |from: [f64; 2], to: [f64; 2], y: f64| from[0] + (to[0] - from[0]) * (y - from[1]) / (to[1] - from[1]);
        for y in covered(top[1], bottom[1], &self.clip[1]) {
            let center = y as f64 + 0.5;
            let long = edge(top, bottom, center);
            let short = if center < middle[1] { edge(top, middle, center) } else { edge(middle, bottom, center) };
            let span = covered(long.min(short), long.max(short), &self.clip[0]);
            paint(&mut self.pixels[y * self.width..][span.clone()], span.start, y);
        }
    }

    fn triangle(&mut self, vertices: [&Vertex; 3], texture: &Texture, density: f32) {
        let corners = vertices.map(|vertex| [vertex.pos.x, vertex.pos.y].map(|at| f64::from(at * density)));
        let [a, b, c] = vertices;
        let (is_one_color, is_one_texel) = (a.color == b.color && a.color == c.color, a.uv == b.uv && a.uv == c.uv);
        let (tint, [width, height]) = (pixel_of(a.color), texture.size.map(|side| side as f32));
        if is_one_color && is_one_texel {
            let color = tinted(texture.at(a.uv.x * width, a.uv.y * height), tint);
            return self.each_span(corners, |row, _, _| match color.alpha() {
                255 => row.fill(color.0),
                _ => row.iter_mut().for_each(|pixel| blend(pixel, color)),
            });
        }
        let us = Slope::through(corners, vertices.map(|vertex| vertex.uv.x * width));
        let vs = Slope::through(corners, vertices.map(|vertex| vertex.uv.y * height));
        let colors = (!is_one_color)
            .then(|| [0, 1, 2, 3].map(|at| Slope::through(corners, vertices.map(|it| it.color[at].into()))));
        self.each_span(corners, |row, x, y| {
            let ((u, u_step), (v, v_step)) = (us.along(x, y), vs.along(x, y));
            let texel = |step: usize| texture.at(u + u_step * step as f32, v + v_step * step as f32);
            let is_copy = (u_step - 1.0).abs() < 1e-5
                && v_step.abs() < 1e-6
                && u >= 0.0
                && u as usize + row.len() <= texture.size[0];
            match colors.map(|slopes| slopes.map(|slope| slope.along(x, y))) {
                None if tint == Pixel::WHITE && is_copy => {
                    let texels =
                        &texture.texels[(v as usize).min(texture.size[1] - 1) * texture.size[0] + u as usize..];
                    // A preview is opaque, and most of the window.
                    if Pixel(texels[..row.len()].iter().fold(!0, |all, texel| all & texel.0)).alpha() == 255 {
                        row.iter_mut().zip(texels).for_each(|(pixel, texel)| *pixel = texel.0);
                    } else {
                        row.iter_mut().zip(texels).for_each(|(pixel, &texel)| blend(pixel, texel));
                    }
                }
                None if tint == Pixel::WHITE => {
                    row.iter_mut().enumerate().for_each(|(step, pixel)| blend(pixel, texel(step)))
                }
                None => row.iter_mut().enumerate().for_each(|(step, pixel)| blend(pixel, tinted(texel(step), tint))),
                Some(channels) => row.iter_mut().enumerate().for_each(|(step, pixel)| {
                    let tint = Pixel::from_channels(channels.map(|(value, by)| (value + by * step as f32 + 0.5) as u8));
                    blend(pixel, tinted(texel(step), tint));
                }),
            }
        });
    }
}

impl Raster {
    /// Draws a frame over `pixels`, which are `0xAARRGGBB` in rows of `width`. It empties `changes`.
    pub fn draw(
        &mut self,
        pixels: &mut [u32],
        width: usize,
        primitives: &[ClippedPrimitive],
        changes: &mut TexturesDelta,
        density: f32,
    ) {
        self.take_in(changes);
        let size = [width, pixels.len() / width.max(1)];
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            let Primitive::Mesh(mesh) = primitive else { continue };
            let Some(texture) = self.textures.get(&mesh.texture_id).filter(|it| !it.texels.is_empty()) else {
                continue;
            };
            let clip = [0, 1].map(|axis| {
                covered(
                    (clip_rect.min[axis] * density).into(),
                    (clip_rect.max[axis] * density).into(),
                    &(0..size[axis]),
                )
            });
            let mut target = Target { pixels, width, clip };
            for corners in mesh.indices.as_chunks::<3>().0 {
                target.triangle(corners.map(|index| &mesh.vertices[index as usize]), texture, density);
            }
        }
        self.textures.retain(|id, _| !changes.free.contains(id));
        changes.clear();
    }

    fn take_in(&mut self, changes: &TexturesDelta) {
        for (id, change) in changes.set.iter().flat_map(|(id, changes)| changes.iter().map(move |change| (id, change)))
        {
            let (ImageData::Color(image), texture) = (&change.image, self.textures.entry(*id).or_default());
            let Some([x, y]) = change.pos else {
                texture.size = image.size;
                texture.texels.clear();
                texture.texels.extend(image.pixels.iter().copied().map(pixel_of));
                continue;
            };
            let rows = texture.texels.chunks_mut(texture.size[0].max(1)).skip(y);
            for (row, colors) in rows.zip(image.pixels.chunks(image.size[0].max(1))) {
                row.iter_mut().skip(x).zip(colors).for_each(|(texel, &color)| *texel = pixel_of(color));
            }
        }
    }
}
