//! The definition of the right picture: one pixel at a time, with no cache, threads or SIMD.
//!
//! It is slow. Tests hold the other renderers to it.

use super::sampling::{HALF_TEXEL, RotatedAxis, SUBTEXEL_BITS, Texels, stretched_position};
use super::{Blend, Blit, DisplayList, Item, MAX_GROUP_DEPTH, Pictures, TileBlock};
use gondwana_formats::{Filter, Image, Pixel, Rect};
use std::array;

/// Draws a whole frame from nothing.
pub fn draw_reference(list: &DisplayList, pictures: &Pictures) -> Image {
    draw_reference_on(list, pictures, list.background_pixel())
}

/// Draws one picture onto an image, from which it may also erase.
pub(crate) fn stamp(image: &mut Image, blit: &Blit, pictures: &Pictures) {
    let (clip, surfaces) = (image.rect(), vec![Image::default(), std::mem::take(image)]);
    let mut canvas = Canvas { clip, surfaces, scopes: Vec::new(), pictures };
    canvas.picture(blit);
    *image = canvas.surfaces.swap_remove(1);
}

pub(super) fn draw_reference_on(list: &DisplayList, pictures: &Pictures, background: Pixel) -> Image {
    let frame = Image::filled(list.size.x, list.size.y, background);
    let mut canvas = Canvas { clip: frame.rect(), surfaces: vec![frame], scopes: Vec::new(), pictures };
    for item in &list.items {
        match *item {
            Item::Picture(blit) => canvas.picture(&blit),
            Item::Tiles(index) => canvas.tiles(list, &list.blocks[index as usize]),
            Item::Fill { rect, color, blend } => canvas.paint(rect, blend, |_, _| color),
            Item::Clip(rect) => canvas.open(rect, None),
            Item::Group { rect, opacity, blend } => canvas.open(rect, Some((opacity, blend))),
            Item::EndClip | Item::EndGroup => canvas.close(),
        }
    }
    canvas.surfaces.swap_remove(0)
}

struct Canvas<'a> {
    /// The frame, then a surface for each open group.
    surfaces: Vec<Image>,
    scopes: Vec<Scope>,
    clip: Rect,
    pictures: &'a Pictures,
}

struct Scope {
    outer_clip: Rect,
    /// A group's opacity and blend mode.
    group: Option<(u8, Blend)>,
}

impl Canvas<'_> {
    fn open(&mut self, rect: Rect, group: Option<(u8, Blend)>) {
        let group = group.filter(|_| self.surfaces.len() <= MAX_GROUP_DEPTH);
        if group.is_some() {
            self.surfaces.push(Image::filled(self.surfaces[0].width(), self.surfaces[0].height(), Pixel::CLEAR));
        }
        self.scopes.push(Scope { outer_clip: self.clip, group });
        self.clip = self.clip.intersect(rect);
    }

    fn close(&mut self) {
        let Some(scope) = self.scopes.pop() else { return };
        if let Some((opacity, blend)) = scope.group
            && let Some(surface) = self.surfaces.pop()
        {
            let width = surface.width() as usize;
            self.paint(self.clip, blend, |x, y| surface.pixels()[y as usize * width + x as usize].scaled(opacity));
        }
        self.clip = scope.outer_clip;
    }

    fn tiles(&mut self, list: &DisplayList, block: &TileBlock) {
        for (index, cell) in (0..).zip(list.cells_of(block)) {
            let Some((picture, transform)) = cell.get() else { continue };
            let rect = block.cell_rect(index % block.size.x, index / block.size.x);
            let (tint, filter) = (block.tint, block.filter);
            self.picture(&Blit { picture, rect, rotation: 0.0, tint, transform, blend: Blend::Normal, filter });
        }
    }

    fn picture(&mut self, blit: &Blit) {
        let Some(picture) = self.pictures.get(blit.picture).filter(|_| !blit.rect.is_empty()) else { return };
        let texels = Texels::new(picture, blit.transform);
        let [u_axis, v_axis] = RotatedAxis::pair(blit, texels.size);
        let position = |x: i32, y: i32| {
            if blit.rotation == 0.0 {
                let u = stretched_position(x - blit.rect.x, blit.rect.w, texels.size.x);
                let v = stretched_position(y - blit.rect.y, blit.rect.h, texels.size.y);
                Some((u, v))
            } else {
                u_axis.position(u_axis.at(x, y)).zip(v_axis.position(v_axis.at(x, y)))
            }
        };
        self.paint(blit.bounds(), blit.blend, |x, y| match position(x, y) {
            Some((u, v)) => tinted(sample(&texels, u, v, blit.filter), blit.tint),
            None => Pixel::CLEAR,
        });
    }

    fn paint(&mut self, rect: Rect, blend: Blend, source: impl Fn(i32, i32) -> Pixel) {
        let depth = self.surfaces.len() - 1;
        if blend == Blend::Erase && depth == 0 {
            return;
        }
        let (area, surface) = (rect.intersect(self.clip), &mut self.surfaces[depth]);
        let width = surface.width() as usize;
        for y in area.y..area.bottom() {
            for x in area.x..area.right() {
                let pixel = &mut surface.pixels_mut()[y as usize * width + x as usize];
                *pixel = blended(source(x, y), *pixel, blend);
            }
        }
    }
}

/// The colour at a position given in 256ths of a texel.
fn sample(texels: &Texels, u: i64, v: i64, filter: Filter) -> Pixel {
    let split = |position: i64| ((position >> SUBTEXEL_BITS) as i32, position as u8);
    match filter {
        Filter::Nearest => texels.at(split(u).0, split(v).0),
        Filter::Linear => {
            let ((left, across), (top, down)) = (split(u - HALF_TEXEL), split(v - HALF_TEXEL));
            let row = |v| mixed(texels.at(left, v), texels.at(left + 1, v), across);
            mixed(row(top), row(top + 1), down)
        }
    }
}

fn mixed(from: Pixel, to: Pixel, weight: u8) -> Pixel {
    let weight = u32::from(weight);
    each_channel(from, to, |from, to| (from * (256 - weight) + to * weight + 128) / 256)
}

fn tinted(pixel: Pixel, tint: Pixel) -> Pixel {
    each_channel(pixel, tint, product)
}

fn blended(source: Pixel, destination: Pixel, blend: Blend) -> Pixel {
    let clearness = 255 - u32::from(source.alpha());
    each_channel(source, destination, |s, d| match blend {
        Blend::Normal => s + product(d, clearness),
        Blend::Add => s + d,
        Blend::Multiply => product(s, d) + product(d, clearness),
        Blend::Screen => s + product(d, 255 - s),
        Blend::Erase => product(d, clearness),
    })
}

fn product(a: u32, b: u32) -> u32 {
    (a * b + 127) / 255
}

fn each_channel(a: Pixel, b: Pixel, rule: impl Fn(u32, u32) -> u32) -> Pixel {
    let (a, b) = (a.channels(), b.channels());
    Pixel::from_channels(array::from_fn(|channel| rule(a[channel].into(), b[channel].into()).min(255) as u8))
}
