//! Restates a map in what GTS, GANI, GSCN and GSPR can hold, and names what is lost on the way.

use std::collections::{BTreeMap, BTreeSet};

use super::layout::Regridding;
use super::{MapDefs, Notes, UniqueNames, stem};
use crate::CoordinateSystem::{IsometricRhombic, Orthogonal, Staggered};
use crate::{
    AnimationDef, Color, Custom, Definition, Document, Edges, Extra, Fault, FrameRef, GameFiles, ImageSource,
    LayerBlend, Named, RegionDef, SceneDef, SheetDef, SpriteDef, SpriteGroupDef, TileDef, Transform, sibling_path,
};

const ONE_WAY_LOSS: &str = "one-way collision; such solids block from every side";

const SHAPE_LOSS: &str = "collision shapes; each becomes the rectangle around it";

/// A map as plain definitions.
#[derive(Default)]
pub struct ImportedMap {
    /// Each one's image is named by its path from the top folder of the files that were read.
    pub sheets: Vec<SheetDef>,
    pub animations: Vec<AnimationDef>,
    pub scene: SceneDef,
    pub sprites: SpriteGroupDef,
    /// What the map's reader passed over, then what the definitions cannot hold.
    pub warnings: Vec<Fault>,
}

struct Lowering<'a> {
    defs: &'a MapDefs,
    out: ImportedMap,
    /// Places among the sheets, and among the animations, by their names on the map.
    sheets: BTreeMap<&'a str, usize>,
    animations: BTreeMap<&'a str, usize>,
    /// The keys of the copies of animations that have been made for other overhangs.
    variants: BTreeSet<String>,
    /// What is lost, and the line where that was first so.
    losses: BTreeMap<String, Option<u32>>,
}

impl ImportedMap {
    pub fn read(files: &GameFiles, path: &str) -> Result<Self, Fault> {
        let (file, mut notes) = (files.resolve(path)?, Notes::default());
        let defs = super::load(files, &file, &super::projects_among(&files.all_files()), &mut notes)?;
        if defs.scenes[0].layers.iter().any(|layer| layer.map().is_some_and(|map| map.stagger.skew().is_some())) {
            return Err(Fault::new(file, "GSCN cannot hold an oblique map's skew; open the map itself as the scene"));
        }
        let mut lowering = Lowering {
            defs: &defs,
            out: Self { warnings: notes.warnings, ..Self::default() },
            sheets: defs.sheets.iter().map(|sheet| sheet.name.as_str()).zip(0..).collect(),
            animations: defs.animations.iter().map(|animation| animation.key.as_str()).zip(0..).collect(),
            variants: BTreeSet::new(),
            losses: BTreeMap::new(),
        };
        lowering.copy_art(&file);
        lowering.lower_scene(&defs.scenes[0]);
        let Lowering { mut out, losses, .. } = lowering;
        let mut losses: Vec<_> = losses.into_iter().map(|(loss, line)| Fault::new(&file, loss).at_line(line)).collect();
        losses.sort_by_key(|loss| loss.line);
        out.warnings.extend(losses);
        Ok(out)
    }

    /// The names and bytes of the definition files, and of the images that they use, which are read from `files`.
    pub fn into_files(mut self, files: &GameFiles) -> Result<Vec<(String, Vec<u8>)>, Fault> {
        fn document<T: Definition>(id: &str, members: Vec<T>) -> Option<(String, Vec<u8>)> {
            let name = format!("{id}.{}", T::EXTENSION);
            (!members.is_empty()).then(|| (name.clone(), Document::new(name, members).to_terse_bytes()))
        }
        let (id, mut made) = (self.scene.id.clone(), Vec::new());
        let (mut names, mut copies) = (UniqueNames::default(), BTreeMap::<String, String>::new());
        for sheet in &mut self.sheets {
            let ImageSource::File(path) = &mut sheet.image else { continue };
            if !copies.contains_key(path.as_str()) {
                let extension = path.rsplit_once('.').map(|(_, end)| end).filter(|end| !end.contains('/'));
                let name = format!("{id}-images/{}.{}", names.take(stem(path)), extension.unwrap_or("png"));
                made.push((name.clone(), files.read(path)?));
                copies.insert(path.clone(), name);
            }
            *path = copies[path.as_str()].clone();
        }
        let groups = Vec::from_iter(Some(self.sprites).filter(|group| !group.sprites.is_empty()));
        let (sheets, animations) = (document(&id, self.sheets), document(&id, self.animations));
        made.extend([sheets, animations, document(&id, vec![self.scene]), document(&id, groups)].into_iter().flatten());
        Ok(made)
    }
}

impl Lowering<'_> {
    fn lose(&mut self, is_lost: bool, record: &Extra, what: &str) {
        if is_lost {
            self.losses.entry(crate::fault::one_line(format!("not kept: {what}"))).or_insert(record.line());
        }
    }

    fn lose_custom(&mut self, custom: &Custom, record: &Extra, owner: &str) {
        self.lose(*custom != Custom::default(), record, &format!("the classes and custom properties of {owner}"));
    }

    /// `maps/level.tmx#props/3` becomes `level.props.3`.
    fn copy_art(&mut self, file: &str) {
        let (defs, mut names) = (self.defs, UniqueNames::default());
        let plain = |name: &str| format!("{}.{}", stem(file), name[file.len() + 1..].replace('/', "."));
        for sheet in &defs.sheets {
            let mut copy = SheetDef { name: names.take(&plain(&sheet.name)), ..SheetDef::clone(sheet) };
            if let ImageSource::File(path) = &mut copy.image {
                *path = sibling_path(file, path);
            }
            let extra = std::mem::take(&mut copy.regions[0].extra);
            let customs = sheet.regions[0].map().into_iter().flat_map(|map| map.customs.values().chain([&map.plain]));
            customs.for_each(|custom| self.lose_custom(custom, &extra, "tiles"));
            let extras = sheet.regions[0].extras().cloned().unwrap_or_default();
            self.lose(!extras.outlines.is_empty(), &extra, SHAPE_LOSS);
            self.lose(!extras.terrains.is_empty(), &extra, "terrain sets");
            self.out.sheets.push(copy);
        }
        let mut keys = UniqueNames::default();
        for animation in &defs.animations {
            let key = keys.take(&plain(&animation.key));
            let mut copy = AnimationDef { key, extra: Extra::default(), ..AnimationDef::clone(animation) };
            copy.frames.iter_mut().for_each(|step| step.frame = self.frame(&step.frame, Edges::ZERO));
            self.out.animations.push(copy);
        }
    }

    /// The same frame in a region that has this overhang.
    fn frame(&mut self, frame: &FrameRef, overhang: Edges) -> FrameRef {
        let sheet = &mut self.out.sheets[self.sheets[frame.sheet.as_str()]];
        let name = format!("default{}", suffix(overhang));
        if !sheet.regions.iter().any(|region| region.name == name) {
            sheet.regions.push(RegionDef { name: name.clone(), overhang, ..sheet.regions[0].clone() });
        }
        FrameRef { sheet: sheet.name.clone(), region: name, ..*frame }
    }

    fn animation(&mut self, key: &str, overhang: Edges) -> String {
        let (place, defs) = (self.animations[key], self.defs);
        let key = format!("{}{}", self.out.animations[place].key, suffix(overhang));
        if overhang != Edges::ZERO && self.variants.insert(key.clone()) {
            let mut copy = AnimationDef {
                key: key.clone(),
                extra: Extra::default(),
                ..AnimationDef::clone(&defs.animations[place])
            };
            copy.frames.iter_mut().for_each(|step| step.frame = self.frame(&step.frame, overhang));
            self.out.animations.push(copy);
        }
        key
    }

    fn lower_scene(&mut self, scene: &SceneDef) {
        let Some(map) = scene.map() else { return };
        (self.out.scene.id, self.out.sprites.key) = (scene.id.clone(), scene.id.clone());
        self.lose_custom(&map.custom, &scene.extra, "the map");
        if let Some(color) = map.background {
            self.lose(
                true,
                &scene.extra,
                &format!("the background colour; set \"background\" to \"{color}\" in game.json"),
            );
        }
        let mut names = UniqueNames::default();
        let mut sprites = BTreeMap::<_, Vec<_>>::new();
        map.sprites.sprites.iter().for_each(|sprite| sprites.entry(&sprite.layer).or_default().push(sprite));
        for (from, map) in scene.layers.iter().filter_map(|layer| Some((layer, &**layer.map()?))) {
            let mut layout = Regridding::new(from, map);
            self.name_layer_losses(&layout);
            self.lower_cells(&mut layout);
            for sprite in sprites.remove(&from.id).unwrap_or_default() {
                self.lower_sprite(&layout, sprite, &mut names);
            }
            self.out.scene.layers.push(layout.to);
        }
    }

    fn name_layer_losses(&mut self, Regridding { from, map, to, start }: &Regridding) {
        let is_halved = from.system == Staggered && to.system == Orthogonal;
        let losses = [
            (map.opacity != 1.0, "its opacity".to_owned()),
            (from.exact().is_some_and(|exact| exact.blend != LayerBlend::Normal), "its blend mode".into()),
            (from.exact().is_some() && [from.parallax, map.parallax_y] != [1.0; 2], "parallax from the centre".into()),
            (map.tint != Color::WHITE, "its tint".into()),
            (map.parallax_y != from.parallax, "its vertical parallax, which becomes the horizontal one".into()),
            (map.reversed != [false; 2] && !map.cells.is_empty(), "its render order".into()),
            (!map.objects.is_empty(), format!("its objects that show no tile ({})", map.objects.len())),
            (*start != [0; 2], format!("its cell numbers, which now count from ({}, {})", start[0], start[1])),
            (
                is_halved,
                "its staggered grid and cell numbers; the tiles lie on an orthogonal grid of half cells".into(),
            ),
        ];
        for (is_lost, what) in losses {
            self.lose(is_lost, &from.extra, &format!("of layer '{}', {what}", from.id));
        }
        self.lose_custom(&map.custom, &from.extra, "layers");
    }

    fn lower_cells(&mut self, layout: &mut Regridding) {
        let kinds: Vec<_> = layout.map.kinds.iter().map(|kind| self.lower_kind(layout, kind)).collect();
        for (cell, kind) in layout.map.filled(layout.from.size[0]) {
            let [x, y] = layout.renumber(cell);
            match &kinds[kind] {
                Ok(tile) => layout.to.tiles.push(TileDef { x, y, ..tile.clone() }),
                Err(sprite) => self
                    .out
                    .sprites
                    .sprites
                    .push(SpriteDef { position: [x.into(), y.into()], ..SpriteDef::clone(sprite) }),
            }
        }
    }

    /// A tile with the overhang that draws it alike, or else a sprite.
    fn lower_kind(&mut self, layout: &Regridding, kind: &TileDef) -> Result<TileDef, Box<SpriteDef>> {
        let Some(frame) = &kind.frame else { return Ok(kind.clone()) };
        self.lose(kind.is_one_way(), &kind.extra, ONE_WAY_LOSS);
        let region = &self.defs.sheets[self.sheets[frame.sheet.as_str()]].regions[0];
        let (swaps, cell, [width, height]) = (kind.transform.swaps_axes(), layout.from.tile, layout.to.tile);
        let turned = |[w, h]: [i32; 2]| if swaps { [h, w] } else { [w, h] };
        let centered = |[w, h]: [i32; 2]| if swaps { [(w - h).div_euclid(2), (h - w).div_euclid(2)] } else { [0, 0] };
        // Both from the top-left of the cell's box.
        let ([left, top], [w, h]) = match region.map().and_then(|map| map.stand) {
            Some([x, y]) => ([x, y + cell[1] - turned(region.tile)[1]], turned(region.tile)),
            None => (centered(cell), turned(cell)),
        };
        let ([x, y], [across, down]) = (centered([width, height]), turned([width, height]));
        let reach = Edges::new(x - left, y - top, left + w - x - across, top + h - y - down);
        let undo = Transform::ALL.iter().find(|&&undo| kind.transform.then(undo) == Transform::Identity);
        let overhang = undo.map_or(reach, |undo| undo.carry(reach));
        if kind.sixths() == 0 && reach.left.min(reach.top).min(reach.right).min(reach.bottom) >= 0 {
            // Such a tile is ordered by the top of its turned cell.
            self.lose(
                y != 0,
                &kind.extra,
                "the order of overlapping tiles that are turned by a quarter on oblong cells",
            );
            let animation = kind.animation.as_ref().map(|key| self.animation(key, overhang));
            return Ok(TileDef {
                frame: Some(self.frame(frame, overhang)),
                animation,
                extra: Extra::default(),
                ..kind.clone()
            });
        }

        let what = format!(
            "of layer '{}', tiles that do not cover their cells or are turned by sixths; they are sprites, drawn over the other tiles",
            layout.from.id
        );
        self.lose(true, &kind.extra, &what);
        let quarters = [Transform::Identity, Transform::Rotate90, Transform::Rotate180, Transform::Rotate270];
        let quarters = (0..).zip(quarters).find(|&(_, turn)| turn == kind.transform).map(|(quarters, _)| quarters);
        self.lose(quarters.is_none(), &kind.extra, "the flips of sprites");
        let size = turned([w, h]);
        let diamond = if layout.to.system == IsometricRhombic { width / 2 } else { 0 };
        Err(Box::new(SpriteDef {
            scene: self.out.scene.id.clone(),
            layer: layout.to.id.clone(),
            frame: Some(self.frame(frame, Edges::ZERO)),
            animation: kind.animation.as_ref().map(|key| self.animation(key, Edges::ZERO)),
            start_animation: kind.start_animation,
            rotation: f64::from(90 * quarters.unwrap_or(0) + 60 * i32::from(kind.sixths())),
            align_x: crate::AlignX::Left,
            align_y: crate::AlignY::Top,
            nudge: [left + (w - size[0]) / 2 - diamond, top + (h - size[1]) / 2],
            size,
            collider: kind.collider.clone(),
            ..SpriteDef::default()
        }))
    }

    fn lower_sprite(&mut self, layout: &Regridding, sprite: &SpriteDef, names: &mut UniqueNames) {
        let Some(map) = sprite.map() else { return };
        // A script's object keeps its properties, as the script's fields.
        if sprite.entity().is_none() || map.custom.class.is_some() {
            self.lose_custom(&map.custom, &sprite.extra, "objects");
        }
        self.lose(map.flip != [false; 2], &sprite.extra, "the flips of sprites");
        self.lose(sprite.outline().is_some(), &sprite.extra, SHAPE_LOSS);
        self.lose(map.one_way, &sprite.extra, ONE_WAY_LOSS);
        self.lose(map.opacity != 1.0, &sprite.extra, "the opacity of sprites");
        let name = sprite.name.as_ref().map(|name| names.take(name));
        self.lose(
            name != sprite.name,
            &sprite.extra,
            "the names that objects share; later ones end in _2, _3 and so on",
        );
        let (position, nudge) = layout.replace(sprite);
        // Sprites of one z go by their bottom edges and then their columns, which is not quite Tiled's order.
        self.lose(
            map.depth_shift != 0 && sprite.z == 1,
            &sprite.extra,
            "the order of objects that are turned or not aligned at the bottom",
        );
        let mut entity = sprite.entity().cloned().unwrap_or_default();
        // A script's path is from the game's top folder, which is taken to be where it stops going up from the map.
        for behaviour in &mut entity.behaviours {
            behaviour.script = behaviour.script.trim_start_matches("../").to_owned();
        }
        let sprite = SpriteDef {
            // An object's id is unique only in its own map.
            id: None,
            name,
            position,
            nudge,
            frame: sprite.frame.as_ref().map(|frame| self.frame(frame, Edges::ZERO)),
            animation: sprite.animation.as_ref().map(|key| self.animation(key, Edges::ZERO)),
            extra: Extra::default(),
            ..sprite.clone()
        };
        self.out.sprites.sprites.push(sprite.with_entity(entity));
    }
}

fn suffix(overhang: Edges) -> String {
    let Edges { left, top, right, bottom } = overhang;
    if overhang == Edges::ZERO { String::new() } else { format!("-{left}-{top}-{right}-{bottom}") }
}
