//! The model from a tileset's elements, in a map, a template or a file of its own.
//!
//! A `base` is the path, from the map, of the file that holds an element. It is empty for the map itself.

use std::collections::BTreeMap;

use super::UNLESS_EXACT;
use super::element::Element;
use super::model::{Atlas, Picture, Tile, Tileset};
use super::properties::{collision, inherit, read_complete, read_custom};
use super::reading::{Reading, read_object};
use crate::aseprite::{self, Filmstrip};
use crate::definitions::OutlineDef;
use crate::files::extension;
use crate::limits::{IMAGE_SIDE, PIXELS};
use crate::{Fault, Image, Properties, Property, Rect, sibling_path};

const SIDE: i32 = IMAGE_SIDE as i32;

const ALIGNMENTS: [(&str, Option<[f64; 2]>); 10] = [
    ("unspecified", None),
    ("topleft", Some([0.0, 0.0])),
    ("top", Some([0.5, 0.0])),
    ("topright", Some([1.0, 0.0])),
    ("left", Some([0.0, 0.5])),
    ("center", Some([0.5, 0.5])),
    ("right", Some([1.0, 0.5])),
    ("bottomleft", Some([0.0, 1.0])),
    ("bottom", Some([0.5, 1.0])),
    ("bottomright", Some([1.0, 1.0])),
];

impl Reading<'_> {
    /// Reads the tilesets of a map, or of a template that is used at `map_line`, and gives their first global ids.
    pub fn tilesets_of(
        &mut self,
        holder: &Element,
        base: &str,
        map_line: Option<u32>,
    ) -> Result<Vec<(u32, usize)>, Fault> {
        let mut first_gids = Vec::new();
        for element in holder.all("tileset") {
            let (first, line) = (element.required("firstgid", 1..=i32::MAX)? as u32, map_line.unwrap_or(element.line));
            let place = match element.filled("source") {
                None => self.add_tileset(element, base, line)?,
                Some(source) => {
                    let path = sibling_path(base, source);
                    let (file, bytes) = self.read(element, &path)?;
                    if !self.external.contains_key(&file) {
                        let place = self.add_tileset(&Element::parse(&file, bytes, "tileset")?, &path, line)?;
                        self.external.insert(file.clone(), place);
                    }
                    self.external[&file]
                }
            };
            first_gids.push((first, place));
        }
        first_gids.sort_unstable();
        Ok(first_gids)
    }

    fn add_tileset(&mut self, element: &Element, base: &str, line: u32) -> Result<usize, Fault> {
        let atlas = self.picture(element, base)?.map(|picture| {
            let tile = [element.required("tilewidth", 1..=SIDE)?, element.required("tileheight", 1..=SIDE)?];
            let gap = |key| element.whole(key, 0..=SIDE).map(Option::unwrap_or_default);
            Ok::<_, Fault>(Atlas { picture, tile, margin: gap("margin")?, spacing: gap("spacing")? })
        });
        let atlas = atlas.transpose()?;
        let offset = |key| element.child("tileoffset").map_or(Ok(None), |offset| offset.whole(key, -PIXELS..=PIXELS));
        let fills_cell = element.choice("tilerendersize", &[("tile", false), ("grid", true)])? == Some(true);
        let offset = [offset("x")?.unwrap_or(0), offset("y")?.unwrap_or(0)];
        if element.filled("fillmode").is_some_and(|mode| mode != "stretch") {
            self.warn(element, "the fill mode is not supported; tiles are stretched");
        }
        if fills_cell && offset != [0, 0] {
            self.warn(element, "a drawing offset is not supported on tiles that take the grid's size");
        }
        let mut tiles = BTreeMap::<u32, Tile>::new();
        for tile in element.all("tile") {
            self.add_to_tile(tiles.entry(tile.required("id", 0..=i32::MAX)? as u32).or_default(), tile, base)?;
        }
        let properties = read_complete(element, "tileset", self.classes)?.properties.clone();
        let shared = crate::Custom { class: None, properties }.into();
        for tile in tiles.values_mut() {
            if tile.frames.is_empty() {
                tile.frames = old_frames(&tile.written.properties);
            }
            tile.written = inherit(&tile.written, &shared);
            tile.custom = self.classes.complete(&tile.written, &["tile"]).map_err(|why| element.fault(why))?;
        }
        if let Err(message) = collision(&shared) {
            self.warn(element, message);
        }
        let alignment = element.choice("objectalignment", &ALIGNMENTS)?.flatten();
        let name = element.filled("name").unwrap_or("tileset").into();
        let mut contents = crc32fast::Hasher::new();
        contents.update(sibling_path(&element.file, ".").as_bytes());
        element.add_to(&mut contents);
        self.tilesets.push(Tileset {
            checksum: contents.finalize(),
            name,
            line,
            atlas,
            offset,
            alignment,
            fills_cell,
            plain: Tile { custom: shared.clone(), written: shared, ..Tile::default() },
            tiles,
            wang_sets: super::terrains::read(element, self.notes),
        });
        Ok(self.tilesets.len() - 1)
    }

    /// Old JSON describes one tile in several places.
    fn add_to_tile(&mut self, tile: &mut Tile, element: &Element, base: &str) -> Result<(), Fault> {
        tile.written = inherit(&read_custom(element, self.classes)?, &tile.written);
        if let Err(message) = collision(&tile.written) {
            self.warn(element, message);
        }
        if let Some(mut picture) = self.picture(element, base)? {
            let part = |key, default| element.whole(key, 0..=SIDE).map(|value| value.unwrap_or(default));
            let Rect { w, h, .. } = picture.area;
            picture.area =
                picture.area.intersect(Rect::new(part("x", 0)?, part("y", 0)?, part("width", w)?, part("height", h)?));
            if picture.area.is_empty() {
                return Err(element.fault(format_args!("its rectangle is outside its image, which is {w} x {h}")));
            }
            tile.picture = Some(picture);
        }
        for frame in element.all("animation").flat_map(|animation| animation.all("frame")) {
            tile.frames.push((
                frame.required("tileid", 0..=i32::MAX)? as u32,
                frame.required("duration", 0..=i32::MAX)? as u32,
            ));
        }
        tile.probability = element.number("probability")?.or(tile.probability);
        let mut is_one_rectangle = tile.body.is_none();
        for shape in element.all("objectgroup").flat_map(|group| group.all("object")) {
            let object = read_object(shape, self.classes)?;
            let place = |point| [0, 1].map(|axis| object.turn(point)[axis] + object.position[axis]);
            let bounds = bounds_of(object.corners().into_iter().map(place));
            let stroke = object.stroke(place).filter(|_| self.is_exact);
            if stroke.is_none() && (self.is_exact || bounds[0] == bounds[2] || bounds[1] == bounds[3]) {
                continue;
            }
            is_one_rectangle &= tile.body.is_none() && object.is_upright_rectangle();
            if !is_one_rectangle && !self.is_exact {
                let message = format!(
                    "a tile collides as one upright rectangle {UNLESS_EXACT}; other collision shapes, \
                     here and in the rest of this file, are replaced by the rectangle around them"
                );
                self.warn(shape, message);
            }
            tile.strokes.extend(stroke);
            tile.body = Some(union(bounds, tile.body.unwrap_or(bounds)));
        }
        if is_one_rectangle {
            tile.strokes.clear();
        }
        OutlineDef { strokes: tile.strokes.clone(), drawn_at: None }.validate().map_err(|why| element.fault(why))
    }

    /// The image of a tileset, tile or image layer. Its size is the file's, since the stated one may be stale, except
    /// for an SVG, which only the runtime can read.
    pub fn picture(&mut self, holder: &Element, base: &str) -> Result<Option<Picture>, Fault> {
        let Some(image) = holder.child("image") else { return Ok(None) };
        let Some(source) = image.filled("source") else {
            if image.child("data").is_some() {
                self.warn(image, "an image that is embedded in the file is not supported, and is left out");
            }
            return Ok(None);
        };
        let path = sibling_path(base, source);
        let (file, bytes) = self.read(image, &path)?;
        let [width, height] = if matches!(&*extension(&file), "svg" | "svgz") {
            [image.required("width", 1..=SIDE)?, image.required("height", 1..=SIDE)?]
        } else {
            image_size(&file, &bytes).map_err(|fault| image.fault(fault))?
        };
        Ok(Some(Picture { path, area: Rect::new(0, 0, width, height), transparent: image.color("trans")? }))
    }
}

/// As an editor shows it. Of an Aseprite file that is the first frame, which is at the top-left of our image.
pub(crate) fn image_size(file: &str, bytes: &[u8]) -> Result<[i32; 2], Fault> {
    Ok(match aseprite::has_content(bytes) {
        true => Filmstrip::read(file, bytes)?.frame.map(|side| side as i32),
        false => <[u32; 2]>::from(Image::dimensions(file, bytes)?).map(|side| side as i32),
    })
}

/// Before Tiled had animations, games kept them in properties, with delays in hundredths of a second.
fn old_frames(properties: &Properties) -> Vec<(u32, u32)> {
    let number = |name: String| match properties.get(&name)? {
        Property::Int(number) => u32::try_from(*number).ok(),
        Property::Text(text) => text.trim().parse().ok(),
        _ => None,
    };
    let frame = |place| {
        Some((
            number(format!("animation-frame{place}"))?,
            number(format!("animation-delay{place}"))?.saturating_mul(10),
        ))
    };
    (0..).map_while(frame).collect()
}

/// The left, top, right and bottom of some points.
pub(super) fn bounds_of(points: impl Iterator<Item = [f64; 2]>) -> [f64; 4] {
    points.fold([f64::MAX, f64::MAX, f64::MIN, f64::MIN], |bounds, [x, y]| union(bounds, [x, y, x, y]))
}

fn union(a: [f64; 4], b: [f64; 4]) -> [f64; 4] {
    [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]
}
