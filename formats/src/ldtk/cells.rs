//! A layer's cells. LDtk lets tiles lie over one another and between cells, so each cell gets the list of those that
//! cover any of it.

use std::collections::HashMap;

use super::level::LevelReader;
use crate::definitions::{CellExtras, MapPart, StackedTile};
use crate::json::{Node, Read};
use crate::limits::{LAYER_CELLS, PIXELS};
use crate::{Extra, FrameRef, SheetDef, TileDef, Transform};

const FLIPS: [Transform; 4] =
    [Transform::Identity, Transform::FlipHorizontal, Transform::FlipVertical, Transform::Rotate180];

/// A tile as one cell has it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cover {
    frame: [i32; 2],
    transform: Transform,
    offset: [i32; 2],
    alpha: u8,
}

pub(super) struct Cells {
    size: [i32; 2],
    side: i32,
    /// By the cell's index, and then from the bottom up.
    covers: Vec<(u32, Cover)>,
}

impl Cells {
    /// As [`crate::MapLayer`] has them: the distinct tiles, and each cell's.
    pub fn read(level: &mut LevelReader, layer: &Node, size: [i32; 2], side: i32) -> Read<(Vec<TileDef>, Vec<u32>)> {
        let (numbers, count) = (layer.items("intGridCsv")?, (size[0] * size[1]) as usize);
        if !numbers.is_empty() && numbers.len() != count {
            let found = numbers.len();
            return Err(layer
                .get("intGridCsv")?
                .fault(format_args!("expected {} x {} numbers, found {found}", size[0], size[1])));
        }
        let tiles = Vec::from_iter(layer.items("autoLayerTiles")?.iter().chain(layer.items("gridTiles")?));
        let (mut cells, mut sheet) = (Self { size, side, covers: Vec::new() }, None);
        if !tiles.is_empty() {
            let uid = layer.get("__tilesetDefUid")?;
            let tileset = level.project.tilesets.get(&uid.whole(i32::MIN..=i32::MAX)?);
            let tileset = sheet.insert(tileset.ok_or_else(|| uid.mismatch("the uid of a tileset"))?.clone()?);
            for tile in tiles {
                if !cells.add(tile, tileset)? {
                    level.warn(layer.line, "tiles that are not in their tileset's image are left out");
                }
            }
            cells.covers.sort_by_key(|&(index, _)| index);
        }
        if cells.covers.is_empty() && numbers.is_empty() {
            return Ok(Default::default());
        }
        let (mut kinds, mut known, mut rest) = (Vec::new(), HashMap::new(), &cells.covers[..]);
        let mut kind_of = |index: usize| {
            let own;
            (own, rest) = rest.split_at(rest.iter().take_while(|&&(at, _)| at as usize == index).count());
            let value = numbers.get(index).map_or(Ok(0), |number| number.whole(0..=i32::MAX))?;
            if value == 0 && own.is_empty() {
                return Ok(0);
            }
            let covers = Vec::from_iter(own.iter().map(|&(_, cover)| cover));
            Ok(*known.entry((value, covers)).or_insert_with_key(|(_, covers)| {
                kinds.push(kind(covers, value, sheet.as_deref(), side, layer.line));
                kinds.len() as u32
            }))
        };
        let cells = (0..count).map(&mut kind_of).collect::<Read<_>>()?;
        Ok((kinds, cells))
    }

    /// Says whether the tileset has the tile.
    fn add(&mut self, tile: &Node, sheet: &SheetDef) -> Read<bool> {
        let pair = |key| tile.get(key)?.array::<_, 2>(|at| at.whole(-PIXELS..=PIXELS));
        let (at, source, region) = (pair("px")?, pair("src")?, &sheet.regions[0]);
        let transform = FLIPS[tile.optional("f", |flips| flips.whole(0..=3))?.unwrap_or(0) as usize];
        let alpha = (tile.optional("a", Node::number)?.unwrap_or(1.0) * 255.0).round() as u8;
        let frame = source.map(|at| (at - region.margin.left).div_euclid(region.tile[0] + region.padding.right));
        if (0..2).any(|axis| !(0..region.grid()[axis]).contains(&frame[axis])) {
            return Ok(false);
        }
        let [columns, rows] = [0, 1].map(|axis| {
            let last = (at[axis] + region.tile[axis] - 1).div_euclid(self.side).min(self.size[axis] - 1);
            at[axis].div_euclid(self.side).max(0)..=last
        });
        for (column, row) in rows.flat_map(|row| columns.clone().map(move |column| (column, row))) {
            if self.covers.len() == LAYER_CELLS {
                return Err(tile.fault(format_args!("the tiles cover cells past the limit of {LAYER_CELLS} times")));
            }
            let offset = [at[0] - column * self.side, at[1] - row * self.side];
            self.covers.push(((row * self.size[0] + column) as u32, Cover { frame, transform, offset, alpha }));
        }
        Ok(true)
    }
}

fn kind(covers: &[Cover], value: i32, sheet: Option<&SheetDef>, side: i32, line: u32) -> TileDef {
    let name = sheet.map_or("", |sheet| &sheet.name);
    let mut stack = Vec::from_iter(covers.iter().map(|&Cover { frame: [x, y], transform, offset, alpha }| {
        StackedTile { frame: FrameRef { sheet: name.into(), x, y, ..FrameRef::default() }, transform, offset, alpha }
    }));
    let fits = stack.len() == 1 && sheet.is_some_and(|sheet| sheet.regions[0].tile == [side; 2]);
    let plain = stack.pop_if(|only| fits && only.offset == [0; 2] && only.alpha == u8::MAX);
    TileDef {
        transform: plain.as_ref().map_or(Transform::Identity, |plain| plain.transform),
        frame: plain.map(|plain| plain.frame),
        extra: Extra::of_map(line, MapPart::Tile(CellExtras { value, stack, ..CellExtras::default() })),
        ..TileDef::default()
    }
}
