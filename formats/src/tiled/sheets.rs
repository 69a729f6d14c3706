//! Sheets and animations from tilesets. An atlas is one sheet, and so is each image of a collection.

use std::sync::Arc;

use super::model::{Atlas, Picture, Tile, Tileset};
use super::properties::{Collision, collision};
use super::{MEMBER_MARK, MapDefs, Notes, UniqueNames};
use crate::definitions::{CellExtras, MapPart, OutlineDef, RegionExtras, TerrainSet};
use crate::{
    AnimationDef, AnimationFrameDef, ColliderDef, CollisionType, CycleType, Edges, Extra, FrameOverride, FrameRef,
    ImageSource, MapRegion, Mask, RegionDef, SheetDef, TileDef, Transform,
};

/// A tileset, with the names that its sheets and animations have.
pub(super) struct NamedTileset {
    pub tileset: Tileset,
    name: String,
    /// The atlas's columns and rows.
    grid: [i32; 2],
    pub terrains: Vec<Arc<TerrainSet>>,
}

/// What a cell or an object takes from its tile.
pub(super) struct Art<'a> {
    pub tile: &'a Tile,
    pub frame: FrameRef,
    pub size: [i32; 2],
    pub animation: Option<String>,
}

impl NamedTileset {
    pub fn new(tileset: Tileset, map_file: &str, is_shared: bool, names: &mut UniqueNames) -> Self {
        let holder = if is_shared { format!("rooms/{:08x}", tileset.checksum) } else { map_file.into() };
        let name = format!("{holder}{MEMBER_MARK}{}", names.take(&tileset.name.replace('/', "_")));
        let grid = tileset.atlas.as_ref().map_or([0, 0], |atlas| atlas_region(atlas).grid());
        let named = Self { grid, tileset, name, terrains: Vec::new() };
        Self { terrains: named.terrain_sets(), ..named }
    }

    pub fn art(&self, id: u32) -> Option<Art<'_>> {
        let tile = self.tileset.tiles.get(&id).unwrap_or(&self.tileset.plain);
        let own_name = || format!("{}/{id}", self.name);
        let [columns, rows] = self.grid.map(|count| count as u32);
        let (frame, size) = match (&tile.picture, &self.tileset.atlas) {
            (Some(Picture { area, .. }), _) => {
                (FrameRef { sheet: own_name(), ..FrameRef::default() }, [area.w, area.h])
            }
            (None, Some(atlas)) if id < columns * rows => {
                let (x, y) = ((id % columns) as i32, (id / columns) as i32);
                (FrameRef { sheet: self.name.clone(), x, y, ..FrameRef::default() }, atlas.tile)
            }
            _ => return None,
        };
        Some(Art { tile, frame, size, animation: (!tile.frames.is_empty()).then(own_name) })
    }

    pub fn define(&self, defs: &mut MapDefs, file: &str, notes: &mut Notes) {
        let Tileset { atlas, tiles, line, name, .. } = &self.tileset;
        let stand = Some(self.tileset.offset).filter(|_| !self.tileset.fills_cell);
        let sheet = |name: &str, picture: &Picture, mut region: RegionDef, ids: &mut dyn Iterator<Item = u32>| {
            let plain = self.tileset.plain.custom.clone();
            region.collision = collision(&plain).ok().flatten().unwrap_or_default().kind;
            let mut part = MapRegion { stand, plain, customs: Default::default() };
            let mut extras = RegionExtras { terrains: self.terrains.clone(), ..RegionExtras::default() };
            for art in ids.filter_map(|id| self.art(id)) {
                let (FrameRef { x, y, .. }, ColliderDef { insets, collision, .. }) =
                    (&art.frame, art.collider(None, art.size));
                if (insets, collision) != (region.insets, region.collision) {
                    region.frames.push(FrameOverride {
                        x: *x,
                        y: *y,
                        insets: Some(insets),
                        collision: Some(collision),
                    });
                }
                if !art.tile.strokes.is_empty() {
                    let (strokes, drawn_at) = (art.tile.strokes.clone(), Some(art.size.map(f64::from)));
                    extras.outlines.insert([*x, *y], Arc::new(OutlineDef { strokes, drawn_at }));
                }
                part.customs.insert([*x, *y], art.tile.custom.clone());
            }
            region.extra = Extra::of_map(*line, MapPart::Region(part.into(), extras.into()));
            sheet_of(name.into(), picture, region)
        };
        if let Some(atlas) = atlas.as_ref().filter(|_| !self.grid.contains(&0)) {
            let mut ids = tiles.iter().filter(|(_, tile)| tile.picture.is_none()).map(|(&id, _)| id);
            defs.sheets.push(sheet(&self.name, &atlas.picture, atlas_region(atlas), &mut ids));
        }
        for (id, art) in tiles.keys().filter_map(|&id| Some((id, self.art(id)?))) {
            if let Some(picture) = &art.tile.picture {
                defs.sheets.push(sheet(&art.frame.sheet, picture, whole_region(picture), &mut [id].into_iter()));
            }
            let Some(key) = art.animation else { continue };
            let step = |&(id, time): &(u32, u32)| {
                let frame = self.art(id).map_or_else(
                    || {
                        notes.warn(file, *line, format!("tileset '{name}': an animation shows the missing tile {id}"));
                        art.frame.clone()
                    },
                    |shown| shown.frame,
                );
                AnimationFrameDef { frame, duration: Some(f64::from(time) / 1000.0).filter(|_| time > 0) }
            };
            let (frames, mode) = (art.tile.frames.iter().map(step).collect(), CycleType::Repeating);
            let extra = Extra::of_map(*line, MapPart::Animation(art.tile.custom.clone()));
            defs.animations.push(Arc::new(AnimationDef { key, frames, mode, extra, ..AnimationDef::default() }));
        }
    }
}

impl Art<'_> {
    /// How it collides on a layer whose `collision` property says `of_layer`.
    pub fn collision(&self, of_layer: Option<Collision>) -> Collision {
        let of_tile = collision(&self.tile.custom).ok().flatten();
        let of_body = self.tile.body.map(|_| CollisionType::Blocking.into());
        let turned_off = of_layer.filter(|layer| layer.kind == CollisionType::None);
        let of_ladder = self.tile.custom.is_ladder().then(|| CollisionType::Trigger.into());
        turned_off.or(of_tile).or(of_ladder).or(of_layer).or(of_body).unwrap_or_default()
    }

    /// A cell that shows it at this size, on such a layer, with a transform and sixths of a turn.
    pub fn cell(
        self,
        of_layer: Option<Collision>,
        size: [i32; 2],
        (transform, sixths): (Transform, u8),
        line: u32,
    ) -> TileDef {
        let (one_way, is_ladder) = (self.collision(of_layer).one_way, self.tile.custom.is_ladder());
        TileDef {
            transform,
            collider: self.collider(of_layer, size),
            start_animation: self.animation.is_some(),
            enable_animator: self.animation.is_some(),
            animation: self.animation,
            frame: Some(self.frame),
            extra: Extra::of_map(
                line,
                MapPart::Tile(CellExtras { sixths, one_way, is_ladder, ..CellExtras::default() }),
            ),
            ..TileDef::default()
        }
    }

    /// Its body at this size, on such a layer.
    pub fn collider(&self, of_layer: Option<Collision>, size: [i32; 2]) -> ColliderDef {
        let insets = self.tile.body.map_or(Edges::ZERO, |[left, top, right, bottom]| {
            let far = f64::from(crate::limits::PIXELS / 2);
            let scaled = |at: f64, axis: usize| {
                (at * f64::from(size[axis]) / f64::from(self.size[axis])).clamp(-far, far).round() as i32
            };
            Edges::new(scaled(left, 0), scaled(top, 1), size[0] - scaled(right, 0), size[1] - scaled(bottom, 1))
        });
        ColliderDef { collision: self.collision(of_layer).kind, insets, ..ColliderDef::default() }
    }
}

fn atlas_region(Atlas { picture, tile, margin, spacing }: &Atlas) -> RegionDef {
    // Tiled asks for no margin after the last tile.
    let (padding, margin) = (Edges::new(0, 0, *spacing, *spacing), Edges::new(*margin, *margin, -spacing, -spacing));
    RegionDef { area: picture.area, tile: *tile, padding, margin, ..RegionDef::default() }
}

pub(super) fn whole_region(picture: &Picture) -> RegionDef {
    RegionDef { area: picture.area, tile: [picture.area.w, picture.area.h], ..RegionDef::default() }
}

pub(super) fn sheet_of(name: String, picture: &Picture, region: RegionDef) -> Arc<SheetDef> {
    let (image, mask) =
        (ImageSource::File(picture.path.clone()), picture.transparent.map(|color| Mask { color, tolerance: 0 }));
    let extra = Extra { line: region.extra.line, ..Extra::default() };
    Arc::new(SheetDef { name, image, mask, regions: vec![region], extra, ..SheetDef::default() })
}
