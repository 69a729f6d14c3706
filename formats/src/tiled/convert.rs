//! Definitions from the model. World pixels are those that Tiled draws the map in.

use std::collections::HashMap;
use std::sync::Arc;

use super::classes::Classes;
use super::hosting::Guest;
use super::model::{Chunk, Content, Layer, Map, Picture, TileUse};
use super::properties::{Collision, collision};
use super::sheets::{NamedTileset, sheet_of, whole_region};
use super::tile_data::count_cells;
use super::{MEMBER_MARK, MapDefs, Notes, UniqueNames, stem};
use crate::definitions::MapPart;
use crate::limits::PIXELS;
use crate::{
    CoordinateSystem, ExactLayer, Extra, Fault, FrameRef, LayerDef, MapLayer, MapScene, MapText, Rect, SceneDef,
    SpriteDef, SpriteGroupDef, TileDef, Transform,
};

pub(super) struct Conversion<'a> {
    pub map: &'a Map,
    pub file: &'a str,
    pub classes: &'a Classes,
    pub notes: &'a mut Notes,
    pub sources: Vec<NamedTileset>,
    pub sprites: Vec<SpriteDef>,
    pub guests: Vec<Guest>,
    /// Those of the layer that is being converted.
    pub texts: Vec<MapText>,
    defs: MapDefs,
    sheet_names: UniqueNames,
    layer_names: UniqueNames,
    /// The cells that every tile and object layer has.
    extent: Rect,
    cells: usize,
}

pub(super) fn definitions(mut map: Map, file: &str, classes: &Classes, notes: &mut Notes) -> Result<MapDefs, Fault> {
    let extent = extent_of(&map);
    let (tilesets, layers) = (std::mem::take(&mut map.tilesets), std::mem::take(&mut map.layers));
    let (mut defs, mut sheet_names, layer_names, sprites, guests) = Default::default();
    let sources: Vec<_> = tilesets
        .into_iter()
        .map(|tileset| NamedTileset::new(tileset, file, notes.shares_sheets, &mut sheet_names))
        .collect();
    sources.iter().for_each(|source| source.define(&mut defs, file, notes));
    let mut conversion = Conversion {
        map: &map,
        file,
        classes,
        texts: Vec::new(),
        notes,
        sources,
        sprites,
        guests,
        defs,
        sheet_names,
        layer_names,
        extent,
        cells: 0,
    };
    let layers: Vec<_> = (0..).zip(layers).map(|(z, layer)| conversion.layer(z, &layer)).collect::<Result<_, _>>()?;
    conversion.lodge_guests(&layers);

    let Conversion { mut defs, sprites, sources, .. } = conversion;
    let terrains = sources.into_iter().flat_map(|source| source.terrains).collect();
    let sprites = Arc::new(SpriteGroupDef { key: file.into(), sprites, ..SpriteGroupDef::default() });
    let part = MapScene { background: map.background, custom: map.custom, sprites: sprites.clone() };
    let extra = Extra::of_map(map.line, MapPart::Scene(part.into(), terrains));
    defs.scenes.push(Arc::new(SceneDef { id: stem(file).into(), layers, extra, ..SceneDef::default() }));
    defs.sprite_groups.push(sprites);
    Ok(defs)
}

/// On an infinite map, the least block that holds every chunk.
fn extent_of(map: &Map) -> Rect {
    let chunks =
        map.layers.iter().flat_map(|layer| if let Content::Tiles(chunks) = &layer.content { &chunks[..] } else { &[] });
    let union = |a: Rect, b: Rect| {
        Rect::from_edges(a.x.min(b.x), a.y.min(b.y), a.right().max(b.right()), a.bottom().max(b.bottom()))
    };
    let used = chunks.map(|chunk| chunk.area).reduce(union).filter(|_| map.is_infinite);
    used.unwrap_or(Rect::new(0, 0, map.size[0], map.size[1]))
}

impl Conversion<'_> {
    pub fn fault(&self, layer: &Layer, message: impl std::fmt::Display) -> Fault {
        Fault::new(self.file, crate::fault::one_line(format!("layer '{}': {message}", layer.name))).at_line(layer.line)
    }

    fn layer(&mut self, z: i32, layer: &Layer) -> Result<LayerDef, Fault> {
        let (map, look, extent) = (self.map, &layer.look, self.extent);
        let mut corner = [0, 1].map(|axis| look.offset[axis] + (1.0 - look.parallax[axis]) * map.parallax_origin[axis]);
        if map.system == CoordinateSystem::IsometricRhombic && !matches!(layer.content, Content::Image { .. }) {
            corner[0] += (f64::from(map.size[1]) * f64::from(map.tile[0]) / 2.0).floor();
        }
        if corner.iter().any(|offset| offset.abs() > PIXELS.into()) {
            return Err(self.fault(layer, format_args!("its offset is past the limit of {PIXELS} pixels")));
        }
        let mut def = LayerDef {
            id: self.layer_names.take(&layer.name),
            system: map.system,
            size: [extent.w, extent.h],
            tile: map.tile,
            z,
            parallax: look.parallax[0],
            visible: look.visible,
            origin: corner.map(|offset| -(offset + 0.5).floor() as i32),
            ..LayerDef::default()
        };
        let mut part = MapLayer {
            first: [extent.x, extent.y],
            stagger: map.stagger,
            parallax_y: look.parallax[1],
            opacity: look.opacity,
            tint: look.tint,
            reversed: map.reversed,
            custom: look.custom.clone(),
            objects: Arc::default(),
            kinds: Vec::new(),
            cells: Vec::new(),
        };
        let collision = collision(&look.custom).unwrap_or_else(|message| {
            self.notes.warn(self.file, layer.line, message);
            None
        });
        if let Content::Image { picture, repeat } = &layer.content {
            self.show_image(&mut def, &mut part, picture.as_ref(), *repeat);
        }
        let count = count_cells(def.size, &mut self.cells).map_err(|message| self.fault(layer, message))?;
        match &layer.content {
            Content::Tiles(chunks) => {
                part.cells = vec![0; count];
                self.fill(layer, chunks, collision, &mut part);
            }
            Content::Objects { objects, in_file_order } => {
                part.objects = self.place_objects(layer, (&def, corner), objects, *in_file_order, collision)?.into();
            }
            Content::Image { .. } => {}
        }
        let exact =
            map.is_exact.then(|| ExactLayer { blend: look.blend, texts: std::mem::take(&mut self.texts).into() });
        Ok(LayerDef { extra: Extra::of_map(layer.line, MapPart::Layer(part.into(), exact)), ..def })
    }

    /// An image is a layer of one cell, which wraps where the image repeats.
    fn show_image(&mut self, def: &mut LayerDef, part: &mut MapLayer, picture: Option<&Picture>, repeat: [bool; 2]) {
        (def.system, def.size, part.first) = (CoordinateSystem::Orthogonal, [0, 0], [0, 0]);
        if part.stagger.skew().is_some() {
            part.stagger = Default::default();
        }
        let Some(picture) = picture else { return };
        (def.size, def.tile, def.wrap) = ([1, 1], [picture.area.w, picture.area.h], repeat);
        let sheet = match self.notes.shares_sheets {
            true => {
                format!("rooms/{}{MEMBER_MARK}{:?}", crate::sibling_path(self.file, &picture.path), picture.transparent)
            }
            false => format!("{}{MEMBER_MARK}{}", self.file, self.sheet_names.take(&def.id.replace('/', "_"))),
        };
        self.defs.sheets.push(sheet_of(sheet.clone(), picture, whole_region(picture)));
        part.kinds.push(TileDef { frame: Some(FrameRef { sheet, ..FrameRef::default() }), ..TileDef::default() });
        part.cells.push(1);
    }

    fn fill(&mut self, layer: &Layer, chunks: &[Chunk], collision: Option<Collision>, part: &mut MapLayer) {
        let (extent, mut known, mut last) = (self.extent, HashMap::new(), (0, 0));
        for Chunk { area, gids } in chunks {
            for (index, &gid) in (0..).zip(gids).filter(|&(_, &gid): &(i32, _)| !TileUse::is_blank(gid)) {
                let (x, y) = (area.x + index % area.w, area.y + index / area.w);
                if !((extent.x..extent.right()).contains(&x) && (extent.y..extent.bottom()).contains(&y)) {
                    self.notes.warn(self.file, layer.line, "tiles that lie outside the map are left out");
                    continue;
                }
                if gid != last.0 {
                    let kind = known.entry(gid).or_insert_with(|| {
                        let Some(kind) = self.kind(gid, collision, layer.line) else {
                            let message = format!(
                                "layer '{}': no tileset has the tile {gid} of cell {x}, {y}; it is left out",
                                layer.name
                            );
                            self.notes.warn(self.file, layer.line, message);
                            return 0;
                        };
                        part.kinds.push(kind);
                        part.kinds.len() as u32
                    });
                    last = (gid, *kind);
                }
                part.cells[((y - extent.y) * extent.w + x - extent.x) as usize] = last.1;
            }
        }
    }

    fn kind(&self, gid: u32, collision: Option<Collision>, line: u32) -> Option<TileDef> {
        let used = TileUse::find(gid, &self.map.first_gids)?;
        let source = &self.sources[used.tileset];
        let art = source.art(used.id)?;
        let [horizontal, vertical, diagonal, third] = used.flags();
        let is_hexagonal = self.map.is_hexagonal;
        let steps = [
            (diagonal && !is_hexagonal, Transform::FlipDiagonal),
            (horizontal, Transform::FlipHorizontal),
            (vertical, Transform::FlipVertical),
        ];
        let sixths = if is_hexagonal { u8::from(diagonal) + 2 * u8::from(third) } else { 0 };
        let transform = steps.iter().filter(|step| step.0).fold(Transform::Identity, |done, step| done.then(step.1));
        let is_bare = art.tile.body.is_none();
        let size = if source.tileset.fills_cell { self.map.tile } else { art.size };
        let mut kind = art.cell(collision, size, (transform, sixths), line);
        if let Some(MapPart::Tile(extras)) = kind.extra.map.as_deref_mut() {
            extras.fills_cell = is_bare && self.map.is_exact && self.map.system != CoordinateSystem::Orthogonal;
        }
        Some(kind)
    }
}
