//! The model from a map's elements: its settings, layers, objects and templates.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use super::classes::Classes;
use super::element::{Element, pixels};
use super::model::{Content, Layer, Look, Map, Object, TileUse, Tileset};
use super::properties::{inherit, read_complete, read_custom};
use super::tile_data::{count_claims, read_chunks};
use super::{Notes, UNLESS_EXACT};
use crate::limits::{LAYER_CELLS, LAYERS, PIXELS};
use crate::{
    AlignX, AlignY, Color, CoordinateSystem, Custom, Fault, GameFiles, LayerBlend, MapText, Named, ObjectShape,
    Stagger, sibling_path,
};

pub(super) struct Reading<'a> {
    pub files: &'a GameFiles,
    pub map_file: &'a str,
    pub classes: &'a Classes,
    pub is_exact: bool,
    pub notes: &'a mut Notes,
    pub tilesets: Vec<Tileset>,
    /// The places of those that have files of their own, by path.
    pub external: HashMap<String, usize>,
    first_gids: Vec<(u32, usize)>,
    templates: HashMap<String, Rc<Template>>,
    layers: Vec<Layer>,
    size: [i32; 2],
    cells: usize,
}

struct Template {
    object: Element,
    custom: Arc<Custom>,
    tile: Option<TileUse>,
}

pub(super) fn read_map(
    files: &GameFiles,
    file: &str,
    (classes, is_exact): (&Classes, bool),
    notes: &mut Notes,
) -> Result<Map, Fault> {
    use CoordinateSystem::{IsometricRhombic, ObliqueRight, Orthogonal, Staggered};
    let root = Element::parse(file, files.read(file)?, "map")?;
    let orientations = [
        ("orthogonal", (Orthogonal, false)),
        ("isometric", (IsometricRhombic, false)),
        ("staggered", (Staggered, false)),
        ("hexagonal", (Staggered, true)),
        ("oblique", (ObliqueRight, false)),
    ];
    let orientation = root.choice("orientation", &orientations)?;
    let (mut system, is_hexagonal) = orientation.ok_or_else(|| root.fault("orientation is missing"))?;
    let mut tile = [root.required("tilewidth", 1..=PIXELS)?, root.required("tileheight", 1..=PIXELS)?];
    let mut stagger = Stagger::default();
    if system == Staggered {
        stagger.axis = root.named("staggeraxis")?.unwrap_or_default();
        stagger.index = root.named("staggerindex")?.unwrap_or_default();
        let side = root.whole("hexsidelength", 0..=PIXELS)?.filter(|_| is_hexagonal).unwrap_or(0);
        let along = stagger.axis as usize;
        stagger.side = side.min(tile[along]);
        // Tiled gives a cell two slanted ends of one whole length, each way.
        let sides = [0, 1].map(|axis| if axis == along { stagger.side } else { 0 });
        tile = [0, 1].map(|axis| (sides[axis] + ((tile[axis] - sides[axis]) & !1)).max(2));
    } else if system == ObliqueRight {
        let skew = |key| root.whole(key, -Stagger::MOST_SKEW..=Stagger::MOST_SKEW).map(Option::unwrap_or_default);
        match [skew("skewx")?, skew("skewy")?] {
            [0, 0] => system = Orthogonal,
            [x, y] if i64::from(x * y) >= i64::from(tile[0]) * i64::from(tile[1]) => {
                return Err(root.fault("skewx and skewy leave its cells no area"));
            }
            skew => stagger = Stagger::skewed(skew),
        }
    }
    let orders = [
        ("right-down", [false, false]),
        ("right-up", [false, true]),
        ("left-down", [true, false]),
        ("left-up", [true; 2]),
    ];
    let size = [root.required("width", 0..=LAYER_CELLS as i32)?, root.required("height", 0..=LAYER_CELLS as i32)?];
    let is_infinite = root.flag("infinite")?.unwrap_or(false);
    count_claims(&root, Some(size).filter(|_| !is_infinite), &mut 0)?;

    let (tilesets, external, first_gids, templates, layers) = Default::default();
    let mut reading = Reading {
        files,
        map_file: file,
        classes,
        is_exact,
        notes,
        tilesets,
        external,
        first_gids,
        templates,
        layers,
        size,
        cells: 0,
    };
    reading.first_gids = reading.tilesets_of(&root, "", None)?;
    let plain = Look {
        offset: [0.0; 2],
        parallax: [1.0; 2],
        opacity: 1.0,
        tint: Color::WHITE,
        visible: true,
        blend: LayerBlend::Normal,
        custom: Arc::default(),
    };
    reading.add_layers(&root, &plain)?;
    Ok(Map {
        line: root.line,
        is_exact,
        system,
        stagger,
        is_hexagonal,
        size,
        tile,
        is_infinite,
        reversed: root
            .choice("renderorder", &orders)?
            .filter(|_| matches!(system, Orthogonal | ObliqueRight))
            .unwrap_or_default(),
        parallax_origin: root.pair(["parallaxoriginx", "parallaxoriginy"], 0.0)?,
        background: root.color("backgroundcolor")?,
        custom: read_complete(&root, "map", classes)?,
        tilesets: reading.tilesets,
        first_gids: reading.first_gids,
        layers: reading.layers,
    })
}

impl Reading<'_> {
    pub fn warn(&mut self, element: &Element, message: impl Into<String>) {
        self.notes.warn(&element.file, element.line, message);
    }

    /// The stored spelling and the bytes of the file at `path` from the map, to which `referrer` refers.
    pub fn read(&mut self, referrer: &Element, path: &str) -> Result<(String, Vec<u8>), Fault> {
        self.notes.read(self.files, &sibling_path(self.map_file, path)).map_err(|fault| referrer.fault(fault))
    }

    fn add_layers(&mut self, parent: &Element, around: &Look) -> Result<(), Fault> {
        for element in &parent.children {
            let content = match element.name.as_str() {
                "tileset" | "properties" | "editorsettings" => continue,
                "group" => None,
                "layer" => Some(Content::Tiles(read_chunks(element, self.size, &mut self.cells)?)),
                "objectgroup" => Some(Content::Objects {
                    objects: element.all("object").map(|object| self.object(object)).collect::<Result<_, _>>()?,
                    in_file_order: element.choice("draworder", &[("topdown", false), ("index", true)])? == Some(true),
                }),
                "imagelayer" => Some(Content::Image {
                    picture: self.picture(element, "")?,
                    repeat: [element.flag("repeatx")? == Some(true), element.flag("repeaty")? == Some(true)],
                }),
                other => {
                    self.warn(element, format!("a layer of the kind '{other}' is not supported, and is left out"));
                    continue;
                }
            };
            let look = Look { blend: self.blend_of(element), ..look_of(element, around, self.classes)? };
            let Some(content) = content else {
                self.add_layers(element, &look)?;
                continue;
            };
            if self.layers.len() == LAYERS {
                return Err(element.fault(format_args!("one more layer is past the limit of {LAYERS}")));
            }
            let name = element.filled("name").unwrap_or("layer").into();
            self.layers.push(Layer { line: element.line, name, look, content });
        }
        Ok(())
    }

    /// A group's own is not passed on, as in Tiled.
    fn blend_of(&mut self, layer: &Element) -> LayerBlend {
        let Some(name) = layer.filled("mode").filter(|&name| name != "normal") else { return LayerBlend::Normal };
        let why = match LayerBlend::from_name(name) {
            Ok(blend) if self.is_exact => return blend,
            Ok(_) => format!("the blend mode '{name}' is not supported {UNLESS_EXACT}"),
            Err(unknown) => unknown,
        };
        self.warn(layer, format!("{why}; the layer is drawn normally"));
        LayerBlend::Normal
    }

    fn object(&mut self, element: &Element) -> Result<Object, Fault> {
        let tile = self.tile_of(element, None)?;
        let Some(path) = element.filled("template") else {
            return Ok(Object { tile, ..read_object(element, self.classes)? });
        };
        let template = self.template(element, path)?;
        let mut merged = element.clone();
        // The first attribute or shape of a name is the one that is read. A blank name is not an override.
        merged.attributes.retain(|(_, value)| !value.is_empty());
        merged.attributes.extend(template.object.attributes.iter().cloned());
        merged.children.extend(template.object.children.iter().filter(|child| child.name != "properties").cloned());
        let object = read_object(&merged, self.classes)?;
        Ok(Object {
            tile: tile.or(template.tile),
            custom: inherit(&read_custom(element, self.classes)?, &template.custom),
            ..object
        })
    }

    /// `first_gids` are a template's, or else the map's.
    fn tile_of(&mut self, object: &Element, first_gids: Option<&[(u32, usize)]>) -> Result<Option<TileUse>, Fault> {
        let Some(gid) = object.whole("gid", 0..=u32::MAX)?.filter(|&gid| !TileUse::is_blank(gid)) else {
            return Ok(None);
        };
        let tile = TileUse::find(gid, first_gids.unwrap_or(&self.first_gids));
        tile.map(Some).ok_or_else(|| object.fault(format_args!("gid: no tileset has the tile {gid}")))
    }

    fn template(&mut self, referrer: &Element, path: &str) -> Result<Rc<Template>, Fault> {
        if let Some(template) = self.templates.get(path) {
            return Ok(template.clone());
        }
        let (file, bytes) = self.read(referrer, path)?;
        let root = Element::parse(&file, bytes, "template")?;
        let object = root.child("object").ok_or_else(|| root.fault("the object is missing"))?;
        // Here, so that a fault in it is placed in its own file.
        let custom = read_object(object, self.classes)?.custom;
        let first_gids = self.tilesets_of(&root, path, Some(referrer.line))?;
        let template =
            Rc::new(Template { tile: self.tile_of(object, Some(&first_gids))?, object: object.clone(), custom });
        self.templates.insert(path.into(), template.clone());
        Ok(template)
    }
}

fn look_of(layer: &Element, around: &Look, classes: &Classes) -> Result<Look, Fault> {
    // Before it had offsets, an image layer had a position.
    let has_position = layer.name == "imagelayer" && layer.get("offsetx").or(layer.get("offsety")).is_none();
    let offset = layer.pair(if has_position { ["x", "y"] } else { ["offsetx", "offsety"] }, 0.0)?;
    let parallax = layer.pair(["parallaxx", "parallaxy"], 1.0)?;
    let inherited = Arc::new(Custom { class: None, properties: around.custom.properties.clone() });
    let far = f64::from(PIXELS);
    Ok(Look {
        offset: [0, 1].map(|axis| around.offset[axis] + offset[axis]),
        parallax: [0, 1].map(|axis| (around.parallax[axis] * parallax[axis]).clamp(-far, far)),
        opacity: around.opacity * opacity_of(layer)?,
        tint: around.tint.times(layer.color("tintcolor")?.unwrap_or(Color::WHITE)),
        visible: around.visible && layer.flag("visible")? != Some(false),
        blend: LayerBlend::Normal,
        custom: inherit(&read_complete(layer, "layer", classes)?, &inherited),
    })
}

fn opacity_of(element: &Element) -> Result<f64, Fault> {
    Ok(element.number("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0))
}

/// All but its tile and its template.
pub(super) fn read_object(element: &Element, classes: &Classes) -> Result<Object, Fault> {
    let outline = element.children.iter().find_map(|child| {
        ObjectShape::ALL.iter().find(|shape| shape.name() == child.name).map(|&shape| (shape, child))
    });
    Ok(Object {
        line: element.line,
        id: element.whole("id", 0..=u32::MAX)?.unwrap_or(0),
        name: element.filled("name").map(Into::into),
        custom: read_custom(element, classes)?,
        position: element.pair(["x", "y"], 0.0)?,
        size: element.pair(["width", "height"], 0.0)?,
        rotation: element.number("rotation")?.unwrap_or(0.0),
        opacity: opacity_of(element)?,
        visible: element.flag("visible")? != Some(false),
        tile: None,
        shape: outline.map_or(ObjectShape::Rectangle, |(shape, _)| shape),
        points: outline.map(|(_, outline)| points_of(outline)).transpose()?.unwrap_or_default(),
        text: element.child("text").map(read_text).transpose()?,
    })
}

fn read_text(text: &Element) -> Result<MapText, Fault> {
    let across =
        [("left", AlignX::Left), ("justify", AlignX::Left), ("center", AlignX::Center), ("right", AlignX::Right)];
    let down = [("top", AlignY::Top), ("center", AlignY::Middle), ("bottom", AlignY::Bottom)];
    let is_on = |key| text.flag(key).map(Option::unwrap_or_default);
    Ok(MapText {
        text: text.text.clone(),
        position: [0.0; 2],
        size: [0.0; 2],
        rotation: 0.0,
        opacity: 1.0,
        z: 1,
        family: text.filled("fontfamily").map(Into::into),
        font_size: text.number("pixelsize")?.filter(|&size| size > 0.0).unwrap_or(16.0),
        color: text.color("color")?.unwrap_or(Color::BLACK),
        wraps: is_on("wrap")?,
        is_bold: is_on("bold")?,
        is_italic: is_on("italic")?,
        align_x: text.choice("halign", &across)?.unwrap_or(AlignX::Left),
        align_y: text.choice("valign", &down)?.unwrap_or(AlignY::Top),
    })
}

fn points_of(outline: &Element) -> Result<Vec<[f64; 2]>, Fault> {
    let written = outline.get("points").unwrap_or_default().split_whitespace().map(|pair| {
        let point = pair.split_once(',').and_then(|(x, y)| Some([pixels(x)?, pixels(y)?]));
        point.ok_or_else(|| outline.mismatch("points", "pairs such as 0,16", pair))
    });
    written.chain(outline.all("vertex").map(|vertex| vertex.pair(["x", "y"], 0.0))).collect()
}
