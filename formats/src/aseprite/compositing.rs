//! Flattens each frame as Aseprite shows it.

use super::blending::{Mode, times};
use super::reading::{Art, Block, Cel, Content, Layer, Rgba, read};
use crate::{Fault, limits};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Read;
use std::ops::Range;

/// Linked cels let a small file ask for any amount of blending. This is several seconds' worth.
const MOST_BLENDED_PIXELS: usize = 1 << 30;
/// How many plain pixels can be blended in the time of one with a blend mode.
const MODE_COST: usize = 8;

/// Deflate cannot shrink anything by more than this.
const BEST_COMPRESSION: usize = 1032;

/// One frame's worth of something that shows.
struct Stroke<'a> {
    layer: &'a Layer,
    mode: Mode,
    opacity: u8,
    shown: Shown<'a>,
}

enum Shown<'a> {
    Cel {
        origin: [i32; 2],
        content: &'a Content<'a>,
    },
    /// From back to front.
    Group(Vec<Stroke<'a>>),
}

/// Lists what shows in a frame, and counts the work of drawing it.
struct Planner<'a> {
    art: &'a Art<'a>,
    frame_pixels: usize,
    work: usize,
}

impl<'a> Planner<'a> {
    /// The strokes of these layers, from back to front. `nesting` counts the groups that are blended around them.
    fn strokes(&mut self, frame: usize, layers: Range<usize>, nesting: usize) -> Result<Vec<Stroke<'a>>, String> {
        let (art, mut placed, mut next) = (self.art, Vec::new(), layers.start);
        while next < layers.end {
            let (index, layer) = (next, &art.layers[next]);
            next += 1;
            let is_passed_over = !layer.shows || layer.opacity == 0;
            let inside = next;
            if layer.is_group && (is_passed_over || art.blends_groups) {
                next += art.layers[inside..layers.end].iter().take_while(|child| child.depth > layer.depth).count();
            }
            let (z, opacity, shown) = match art.frames[frame].cels.get(&index) {
                _ if is_passed_over => continue,
                _ if inside < next && nesting == limits::NESTING => {
                    return Err(format!("its groups are nested past the limit of {}", limits::NESTING));
                }
                _ if inside < next => match self.strokes(frame, inside..next, nesting + 1)? {
                    strokes if strokes.is_empty() => continue,
                    strokes => (0, 255, Shown::Group(strokes)),
                },
                Some(cel) if !layer.is_group => (cel.z, cel.opacity, self.shown(cel, index, frame)?),
                _ => continue,
            };
            let mode = layer.mode.ok_or_else(|| format!("layer '{}' has an unknown blend mode", layer.name))?;
            let cost = if matches!(mode, Mode::Normal) { 1 } else { MODE_COST };
            self.charge(&shown, layer, cost)?;
            let stroke = Stroke { layer, mode, opacity: times(layer.opacity, opacity), shown };
            placed.push(((index as i64 + i64::from(z), z), stroke));
        }
        placed.sort_by_key(|(order, _)| *order);
        Ok(placed.into_iter().map(|(_, stroke)| stroke).collect())
    }

    fn shown(&self, cel: &'a Cel, layer: usize, frame: usize) -> Result<Shown<'a>, String> {
        let content = match &cel.content {
            Content::Link(source) => {
                self.art.frames.get(*source).and_then(|frame| Some(&frame.cels.get(&layer)?.content))
            }
            content => Some(content),
        };
        let content = content.filter(|content| !matches!(content, Content::Link(_)));
        let damaged =
            || format!("the cel of layer '{}' in frame {} is damaged", self.art.layers[layer].name, frame + 1);
        Ok(Shown::Cel { origin: cel.origin, content: content.ok_or_else(damaged)? })
    }

    fn charge(&mut self, shown: &Shown, layer: &Layer, cost: usize) -> Result<(), String> {
        let tile = layer.tileset.and_then(|id| self.art.tilesets.get(&id)).map_or(1, |set| set.tile[0] * set.tile[1]);
        let (decoded, covered) = match shown {
            Shown::Cel { content: Content::Pixels(block), .. } => (block.count(), block.count()),
            Shown::Cel { content: Content::Tiles { block, .. }, .. } => {
                (block.count(), block.count().saturating_mul(tile))
            }
            // Each group that is open holds a whole frame.
            _ => (self.frame_pixels.saturating_mul(4), self.frame_pixels),
        };
        self.work = self.work.saturating_add(decoded.max(covered.min(self.frame_pixels).saturating_mul(cost)));
        match self.work > MOST_BLENDED_PIXELS {
            true => Err(format!("its cels are past the limit of {MOST_BLENDED_PIXELS} pixels in all")),
            false => Ok(()),
        }
    }
}

impl<'a> Block<'a> {
    fn count(self) -> usize {
        self.size[0].saturating_mul(self.size[1])
    }

    /// Nothing if it holds less than its size says, or more than the largest image.
    fn unpacked(self, item_bytes: usize) -> Option<Cow<'a, [u8]>> {
        let length = Some(self.count()).filter(|&count| count <= limits::IMAGE_SIDE.pow(2))? * item_bytes;
        if !self.is_compressed {
            return self.bytes.get(..length).map(Cow::Borrowed);
        }
        let mut bytes = vec![0; Some(length).filter(|length| length / BEST_COMPRESSION <= self.bytes.len())?];
        flate2::read::ZlibDecoder::new(self.bytes).read_exact(&mut bytes).ok().map(|()| bytes.into())
    }
}

struct Compositor<'a> {
    art: &'a Art<'a>,
    size: [usize; 2],
    palette: [Rgba; 256],
    /// The pixels of the tilesets that have been needed.
    strips: BTreeMap<u32, Cow<'a, [u8]>>,
}

impl<'a> Compositor<'a> {
    fn flatten(&mut self, strokes: &[Stroke<'a>]) -> Result<Vec<Rgba>, String> {
        let mut canvas = vec![[0; 4]; self.size[0] * self.size[1]];
        for stroke in strokes {
            match stroke.shown {
                Shown::Group(ref inside) => {
                    for (back, front) in canvas.iter_mut().zip(self.flatten(inside)?) {
                        *back = stroke.mode.blend(*back, front, stroke.opacity);
                    }
                }
                Shown::Cel { origin, content } => self
                    .draw_cel(stroke, origin, content, &mut canvas)
                    .map_err(|why| format!("layer '{}': {why}", stroke.layer.name))?,
            }
        }
        Ok(canvas)
    }

    fn draw_cel(
        &mut self,
        stroke: &Stroke,
        origin: [i32; 2],
        content: &Content,
        canvas: &mut [Rgba],
    ) -> Result<(), &'static str> {
        const DAMAGED: &str = "a cel is damaged";
        let (art, pixel_bytes) = (self.art, self.art.pixel_bytes);
        let (block, tile_bytes, masks) = match *content {
            Content::Tiles { block, tile_bytes, masks } => (block, tile_bytes, masks),
            Content::Pixels(block) => {
                let pixels = block.unpacked(pixel_bytes).ok_or(DAMAGED)?;
                self.paint(stroke, (origin, block.size), &pixels, |x, y| Some(y * block.size[0] + x), canvas);
                return Ok(());
            }
            Content::Link(_) => return Err(DAMAGED),
        };
        let (&id, tileset) = stroke.layer.tileset.and_then(|id| art.tilesets.get_key_value(&id)).ok_or(DAMAGED)?;
        let strip = tileset.strip.ok_or("its tiles are in another file, which Aseprite does not read either")?;
        if !self.strips.contains_key(&id) {
            let held = self.strips.values().map(|pixels| pixels.len() / pixel_bytes).sum::<usize>();
            if held.saturating_add(strip.count()) > limits::IMAGE_SIDE.pow(2) {
                return Err("the tilesets together are past the limit of the largest image");
            }
            self.strips.insert(id, strip.unpacked(pixel_bytes).ok_or("its tileset is damaged")?);
        }
        let (tiles, [width, height]) = (block.unpacked(tile_bytes).ok_or(DAMAGED)?, tileset.tile);
        let source = |x: usize, y: usize| {
            let stored = &tiles[(y / height * block.size[0] + x / width) * tile_bytes..][..tile_bytes];
            let tile = stored.iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte));
            let [number, flip_x, flip_y, swaps] = masks.map(|mask| (tile & mask) as usize);
            let x = if flip_x == 0 { x % width } else { width - 1 - x % width };
            let y = if flip_y == 0 { y % height } else { height - 1 - y % height };
            let (x, y) = if swaps == 0 { (x, y) } else { (y, x) };
            let is_there = number < strip.size[1] / height && !(number == 0 && tileset.is_first_empty);
            (is_there && x < width && y < height).then(|| (number * height + y) * width + x)
        };
        let size = [block.size[0] * width, block.size[1] * height];
        self.paint(stroke, (origin, size), &self.strips[&id], source, canvas);
        Ok(())
    }

    /// Blends a rectangle, each of whose pixels is the one of `pixels` that `source` gives for its place.
    fn paint(
        &self,
        stroke: &Stroke,
        (origin, size): ([i32; 2], [usize; 2]),
        pixels: &[u8],
        source: impl Fn(usize, usize) -> Option<usize>,
        canvas: &mut [Rgba],
    ) {
        let [columns, rows] = [0, 1].map(|axis| {
            let start = i64::from(origin[axis]);
            let within = |at: i64| at.clamp(0, self.size[axis] as i64) as usize;
            within(start)..within(start + size[axis] as i64)
        });
        let own = |at: usize, axis: usize| at.wrapping_sub(origin[axis] as usize);
        for y in rows {
            for x in columns.clone() {
                let Some(place) = source(own(x, 0), own(y, 1)) else { continue };
                let front = match pixels[place * self.art.pixel_bytes..][..self.art.pixel_bytes] {
                    [r, g, b, a] => [r, g, b, a],
                    [grey, a] => [grey, grey, grey, a],
                    // On the background, the transparent index is a colour like any other.
                    [index] if index != self.art.transparent_index || stroke.layer.is_background => {
                        self.palette[usize::from(index)]
                    }
                    _ => continue,
                };
                let back = &mut canvas[y * self.size[0] + x];
                *back = stroke.mode.blend(*back, front, stroke.opacity);
            }
        }
    }
}

/// The straight RGBA of the image of all the frames.
pub(crate) fn flatten(name: &str, bytes: &[u8]) -> Result<Vec<u8>, Fault> {
    let (layout, art) = read(name, bytes)?;
    let ([width, height], [frame_width, frame_height]) = (layout.size(), layout.frame);
    let mut planner = Planner { art: &art, frame_pixels: frame_width * frame_height, work: 0 };
    let plans = (0..layout.count).map(|frame| planner.strokes(frame, 0..art.layers.len(), 0));
    let plans = plans.collect::<Result<Vec<_>, _>>().map_err(|message| Fault::new(name, message))?;

    let mut compositor = Compositor { art: &art, size: layout.frame, palette: [[0; 4]; 256], strips: BTreeMap::new() };
    let mut image = vec![[0; 4]; width * height];
    for (index, (frame, strokes)) in art.frames.iter().zip(&plans).enumerate() {
        frame.colors.iter().for_each(|&(entry, color)| compositor.palette[usize::from(entry)] = color);
        if strokes.is_empty() {
            continue;
        }
        let pixels = compositor.flatten(strokes).map_err(|message| Fault::new(name, message))?;
        let [column, row] = layout.cell(index);
        for (line, pixels) in image.chunks_mut(width).skip(row * frame_height).zip(pixels.chunks(frame_width)) {
            line[column * frame_width..][..frame_width].copy_from_slice(pixels);
        }
    }
    Ok(image.into_flattened())
}
