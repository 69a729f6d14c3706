//! What the levels of a project share: tilesets, the settings of layers, and where each level lies.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::level::{Level, LevelReader};
use crate::definitions::MapPart;
use crate::json::{Node, Read, decode_text};
use crate::limits::{IMAGE_SIDE, PIXELS};
use crate::tiled::{Notes, UniqueNames, image_size};
use crate::{
    Custom, Edges, Extra, Fault, GameFiles, ImageSource, MapRegion, Properties, Property, Rect, RegionDef, SheetDef,
    sibling_path,
};

/// What only the editor needs, and which can be most of a file.
const UNWANTED: &[&str] = &["autoRuleGroups", "cachedPixelData", "realEditorValues", "savedSelections", "d", "toc"];
const SIDE: i32 = IMAGE_SIDE as i32;

pub(crate) struct Project {
    pub file: String,
    /// By uid. One whose image cannot be used is a fault only of the levels that show it.
    pub(super) tilesets: BTreeMap<i32, Read<Arc<SheetDef>>>,
    pub(super) layers: HashMap<i32, LayerSettings>,
    pub levels: Vec<LevelEntry>,
    /// Whether its levels are to be put at their places in a world.
    pub(super) is_world: bool,
}

#[derive(Default)]
pub(super) struct LayerSettings {
    /// 0 where the layer keeps up with the camera.
    pub parallax: [f64; 2],
    pub scales: bool,
    /// The IntGrid numbers that have names.
    pub values: Properties,
}

pub(crate) struct LevelEntry {
    pub name: String,
    /// Which of the project's worlds it is in.
    pub world: String,
    pub rect: Rect,
    pub depth: i32,
    source: Source,
}

enum Source {
    Inline(Read<Level>),
    /// Its path from the game's top folder, and the line that gives it.
    File(String, u32),
}

impl Project {
    pub fn read(files: &GameFiles, file: &str, is_world: bool, notes: &mut Notes) -> Result<Self, Fault> {
        let text = decode_text(file, files.read(file)?)?;
        let (tilesets, layers, levels) = Default::default();
        let mut project = Self { file: file.into(), tilesets, layers, levels, is_world };
        let read = Node::parse(&text, UNWANTED).and_then(|root| project.read_root(files, &root, notes));
        read.map(|()| project).map_err(|fault| fault.in_file(file))
    }

    fn read_root(&mut self, files: &GameFiles, root: &Node, notes: &mut Notes) -> Read<()> {
        let defs = root.find("defs").ok_or_else(|| root.fault("expected an LDtk project, with \"defs\" at the top"))?;
        let mut names = UniqueNames::default();
        for tileset in defs.items("tilesets")? {
            let (uid, name) = (uid_of(tileset)?, tileset.get("identifier")?.text()?);
            let sheet = self.read_tileset(files, tileset, &names.take(name), notes);
            self.tilesets.insert(uid, sheet.map_err(|fault| fault.within("tileset", name).in_file(&self.file)));
        }
        for layer in defs.items("layers")? {
            let name = layer.get("identifier")?.text()?;
            self.layers.insert(uid_of(layer)?, read_settings(layer).map_err(|fault| fault.within("layer", name))?);
        }
        let mut names = UniqueNames::default();
        for world in [root].into_iter().chain(root.items("worlds")?) {
            let mut next = [0; 2];
            for level in world.items("levels")? {
                let name = names.take(level.get("identifier")?.text()?);
                let rect = place_of(level, world, &mut next).map_err(|fault| fault.within("level", &name))?;
                let source = match level.optional("externalRelPath", Node::text)? {
                    Some(path) if level.find("layerInstances").is_none() => {
                        Source::File(sibling_path(&self.file, path), level.line)
                    }
                    _ => Source::Inline(self.convert(files, (&self.file, level), (&name, rect), notes)),
                };
                let depth = level.optional("worldDepth", |depth| depth.whole(i32::MIN..=i32::MAX))?.unwrap_or(0);
                let world = world.optional("identifier", Node::text)?.unwrap_or_default().into();
                self.levels.push(LevelEntry { name, world, rect, depth, source });
            }
        }
        if self.levels.is_empty() { Err(root.fault("levels: the project has none")) } else { Ok(()) }
    }

    /// A world's sheets are its own, since it defines them without the catalog.
    pub(super) fn sheet_name(&self, name: &str) -> String {
        format!("{}#{}{name}", self.file, if self.is_world { "rooms/" } else { "" })
    }

    fn read_tileset(&self, files: &GameFiles, tileset: &Node, name: &str, notes: &mut Notes) -> Read<Arc<SheetDef>> {
        let no_image = || tileset.fault("it has no image file; LDtk's own icons are not saved with a project");
        let path = tileset.find("relPath").ok_or_else(no_image)?;
        let [width, height] = self.size_of_image(files, path, notes)?;
        let gap = |key| tileset.optional(key, |gap| gap.whole(0..=SIDE)).map(Option::unwrap_or_default);
        let (side, spacing, padding) =
            (tileset.get("tileGridSize")?.whole(1..=SIDE)?, gap("spacing")?, gap("padding")?);
        let mut region = RegionDef {
            area: Rect::new(0, 0, width, height),
            tile: [side; 2],
            padding: Edges::new(0, 0, spacing, spacing),
            margin: Edges::new(padding, padding, -spacing, -spacing),
            ..RegionDef::default()
        };
        if region.grid().contains(&0) {
            return Err(path.fault(format_args!("the image, of {width} x {height}, is smaller than a tile")));
        }
        let columns = tileset.optional("__cWid", |count| count.whole(1..=SIDE))?.unwrap_or(region.grid()[0]);
        let customs = read_customs(tileset, columns)?;
        let part = MapRegion { stand: None, plain: Arc::default(), customs };
        region.extra = Extra::of_map(tileset.line, MapPart::Region(part.into(), Arc::default()));
        Ok(self.sheet(name, path.text()?, region))
    }

    /// `image` is relative to the project.
    pub(super) fn sheet(&self, name: &str, image: &str, region: RegionDef) -> Arc<SheetDef> {
        let (image, extra) = (ImageSource::File(image.into()), Extra { line: region.extra.line, ..Extra::default() });
        Arc::new(SheetDef { name: self.sheet_name(name), image, regions: vec![region], extra, ..SheetDef::default() })
    }

    /// The file's own, since the stated one may be stale.
    pub(super) fn size_of_image(&self, files: &GameFiles, path: &Node, notes: &mut Notes) -> Read<[i32; 2]> {
        let whole = sibling_path(&self.file, path.text()?);
        let size = notes.read(files, &whole).and_then(|(file, bytes)| image_size(&file, &bytes));
        size.map_err(|fault| path.fault(fault))
    }

    pub fn sheets(&self) -> Vec<Arc<SheetDef>> {
        self.tilesets.values().flatten().cloned().collect()
    }

    /// The file that holds a level.
    pub fn file_of(&self, place: usize) -> &str {
        if let Source::File(path, _) = &self.levels[place].source { path } else { &self.file }
    }

    pub fn level(&self, files: &GameFiles, place: usize, notes: &mut Notes) -> Result<Level, Fault> {
        let LevelEntry { name, rect, source, .. } = &self.levels[place];
        let (path, line) = match source {
            Source::Inline(level) => return level.clone(),
            Source::File(path, line) => (path, *line),
        };
        let missing =
            |why| Fault::new(&self.file, format!("externalRelPath: {why}")).at_line(line).within("level", name);
        let (file, bytes) = notes.read(files, path).map_err(missing)?;
        let text = decode_text(&file, bytes)?;
        let root = Node::parse(&text, UNWANTED).map_err(|fault| fault.within("level", name).in_file(&file))?;
        self.convert(files, (&file, &root), (name, *rect), notes)
    }

    fn convert(
        &self,
        files: &GameFiles,
        (file, level): (&str, &Node),
        (name, rect): (&str, Rect),
        notes: &mut Notes,
    ) -> Read<Level> {
        let reader = LevelReader { project: self, files, file, name, rect, notes };
        reader.read(level).map_err(|fault| fault.within("level", name).in_file(file))
    }
}

fn uid_of(definition: &Node) -> Read<i32> {
    definition.get("uid")?.whole(i32::MIN..=i32::MAX)
}

fn read_settings(layer: &Node) -> Read<LayerSettings> {
    let factor = |key| layer.optional(key, Node::number).map(|factor| factor.unwrap_or(0.0).clamp(-1e3, 1e3));
    let mut values = Properties::new();
    for value in layer.items("intGridValues")? {
        let named =
            value.optional("identifier", Node::text)?.zip(value.optional("value", |it| it.whole(0..=i32::MAX))?);
        values.extend(named.map(|(name, number)| (name.into(), Property::Int(number.into()))));
    }
    let scales = layer.optional("parallaxScaling", Node::flag)? == Some(true);
    Ok(LayerSettings { parallax: [factor("parallaxFactorX")?, factor("parallaxFactorY")?], scales, values })
}

/// In a linear layout the levels have no places, and follow one another from `next`.
fn place_of(level: &Node, world: &Node, next: &mut [i32; 2]) -> Read<Rect> {
    let size = [level.get("pxWid")?.whole(1..=PIXELS)?, level.get("pxHei")?.whole(1..=PIXELS)?];
    let axis = match world.optional("worldLayout", Node::text)? {
        Some("LinearHorizontal") => 0,
        Some("LinearVertical") => 1,
        _ => {
            let at = |key| level.optional(key, |at| at.whole(-PIXELS..=PIXELS)).map(Option::unwrap_or_default);
            return Ok(Rect::new(at("worldX")?, at("worldY")?, size[0], size[1]));
        }
    };
    let [x, y] = *next;
    next[axis] = (next[axis] + size[axis]).min(2 * PIXELS);
    Ok(Rect::new(x, y, size[0], size[1]))
}

/// A tile's custom data is its property `data`, and each of its enum tags is a property that is true.
fn read_customs(tileset: &Node, columns: i32) -> Read<BTreeMap<[i32; 2], Arc<Custom>>> {
    let mut customs = BTreeMap::<_, Arc<Custom>>::new();
    let mut add = |id: &Node, key: &str, value| {
        let id = id.whole(0..=i32::MAX)?;
        Arc::make_mut(customs.entry([id % columns, id / columns]).or_default()).properties.insert(key.into(), value);
        Ok::<_, Fault>(())
    };
    for entry in tileset.items("customData")? {
        add(entry.get("tileId")?, "data", Property::Text(entry.get("data")?.text()?.into()))?;
    }
    for tag in tileset.items("enumTags")? {
        let name = tag.get("enumValueId")?.text()?;
        tag.items("tileIds")?.iter().try_for_each(|id| add(id, name, Property::Bool(true)))?;
    }
    Ok(customs)
}
