//! A map as Tiled means it, whichever syntax it came in, with its tilesets and templates read and its groups undone.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::definitions::{Stroke, StrokeKind};
use crate::{Color, CoordinateSystem, Custom, LayerBlend, MapText, ObjectShape, Rect, Stagger};

pub(super) struct Map {
    pub line: u32,
    pub is_exact: bool,
    pub system: CoordinateSystem,
    pub stagger: Stagger,
    /// Whether a tile's flags turn it by sixths instead of quarters.
    pub is_hexagonal: bool,
    pub size: [i32; 2],
    pub tile: [i32; 2],
    pub is_infinite: bool,
    pub reversed: [bool; 2],
    pub parallax_origin: [f64; 2],
    pub background: Option<Color>,
    pub custom: Arc<Custom>,
    pub tilesets: Vec<Tileset>,
    /// Each tileset's first global id with its place, in order of id.
    pub first_gids: Vec<(u32, usize)>,
    /// From the bottom up.
    pub layers: Vec<Layer>,
}

pub(super) struct Tileset {
    pub name: String,
    /// Of its folder and all that it says.
    pub checksum: u32,
    /// The line of the map that brings it in.
    pub line: u32,
    /// None for a collection of images.
    pub atlas: Option<Atlas>,
    pub offset: [i32; 2],
    /// The point of a tile object that its position names, in shares of its size.
    pub alignment: Option<[f64; 2]>,
    pub fills_cell: bool,
    /// What every tile that is not in `tiles` has.
    pub plain: Tile,
    /// Those that have more than a place in the atlas.
    pub tiles: BTreeMap<u32, Tile>,
    pub wang_sets: Vec<WangSet>,
}

/// What Tiled's editor calls a terrain set.
pub(super) struct WangSet {
    pub name: String,
    /// Each one's name and probability.
    pub colors: Vec<(String, f64)>,
    /// Tile ids, with their colours clockwise from the top edge.
    pub tiles: Vec<(u32, [u8; 8])>,
}

pub(super) struct Atlas {
    pub picture: Picture,
    pub tile: [i32; 2],
    pub margin: i32,
    pub spacing: i32,
}

#[derive(Clone)]
pub(super) struct Picture {
    /// Relative to the map.
    pub path: String,
    pub area: Rect,
    pub transparent: Option<Color>,
}

#[derive(Default)]
pub(super) struct Tile {
    pub picture: Option<Picture>,
    pub custom: Arc<Custom>,
    /// The same without its class's defaults, since an object may have another class.
    pub written: Arc<Custom>,
    /// The left, top, right and bottom of its collision shapes.
    pub body: Option<[f64; 4]>,
    /// On an exact map, those shapes, unless they are one upright rectangle.
    pub strokes: Vec<Stroke>,
    /// How likely terrain painting is to choose it.
    pub probability: Option<f64>,
    /// Tile ids and milliseconds.
    pub frames: Vec<(u32, u32)>,
}

/// What a layer takes from the groups around it.
#[derive(Clone)]
pub(super) struct Look {
    pub offset: [f64; 2],
    pub parallax: [f64; 2],
    pub opacity: f64,
    pub tint: Color,
    pub visible: bool,
    pub blend: LayerBlend,
    pub custom: Arc<Custom>,
}

pub(super) struct Layer {
    pub line: u32,
    pub name: String,
    pub look: Look,
    pub content: Content,
}

pub(super) enum Content {
    Tiles(Vec<Chunk>),
    Objects { objects: Vec<Object>, in_file_order: bool },
    Image { picture: Option<Picture>, repeat: [bool; 2] },
}

/// A block of cells, row by row. Each is a global id with its flags.
pub(super) struct Chunk {
    pub area: Rect,
    pub gids: Vec<u32>,
}

/// A tile of a tileset, and how it is turned.
#[derive(Clone, Copy)]
pub(super) struct TileUse {
    pub tileset: usize,
    pub id: u32,
    /// The top four bits of a global id.
    flags: u32,
}

impl TileUse {
    const ID_BITS: u32 = 0x0fff_ffff;

    pub fn is_blank(gid: u32) -> bool {
        gid & Self::ID_BITS == 0
    }

    pub fn find(gid: u32, first_gids: &[(u32, usize)]) -> Option<Self> {
        let id = gid & Self::ID_BITS;
        let &(first, tileset) = first_gids[..first_gids.partition_point(|&(first, _)| first <= id)].last()?;
        Some(Self { tileset, id: id - first, flags: gid >> 28 })
    }

    /// Horizontal, vertical, diagonal (a sixth of a turn on hexagons), and a third of a turn.
    pub fn flags(self) -> [bool; 4] {
        [8, 4, 2, 1].map(|bit| self.flags & bit != 0)
    }
}

/// Places are in Tiled's own pixels, which on an isometric map run along the grid.
pub(super) struct Object {
    pub line: u32,
    pub id: u32,
    pub name: Option<String>,
    /// Without its class's defaults.
    pub custom: Arc<Custom>,
    pub position: [f64; 2],
    pub size: [f64; 2],
    pub rotation: f64,
    pub opacity: f64,
    pub visible: bool,
    pub tile: Option<TileUse>,
    pub shape: ObjectShape,
    /// From `position`.
    pub points: Vec<[f64; 2]>,
    /// Placed at (0, 0), with no turn.
    pub text: Option<MapText>,
}

impl Object {
    /// From `position`, before the rotation.
    pub fn corners(&self) -> Vec<[f64; 2]> {
        let [w, h] = self.size;
        if self.points.is_empty() { vec![[0.0, 0.0], [w, 0.0], [w, h], [0.0, h]] } else { self.points.clone() }
    }

    /// Its shape, after `place` has taken each point from `position`, before the rotation. Some have none.
    pub fn stroke(&self, place: impl Fn([f64; 2]) -> [f64; 2]) -> Option<Stroke> {
        let [w, h] = self.size;
        let axes = vec![[w / 2.0, h / 2.0], [w, h / 2.0], [w / 2.0, h]];
        let (kind, points) = match self.shape {
            ObjectShape::Polygon if self.points.len() > 2 => (StrokeKind::Polygon, self.corners()),
            ObjectShape::Polygon | ObjectShape::Polyline if self.points.len() > 1 => (StrokeKind::Line, self.corners()),
            _ if w <= 0.0 || h <= 0.0 => return None,
            ObjectShape::Rectangle => (StrokeKind::Polygon, self.corners()),
            ObjectShape::Ellipse => (StrokeKind::Ellipse, axes),
            ObjectShape::Capsule => (StrokeKind::Capsule, axes),
            _ => return None,
        };
        Some(Stroke { kind, points: points.into_iter().map(place).collect() })
    }

    pub fn is_upright_rectangle(&self) -> bool {
        self.shape == ObjectShape::Rectangle && self.rotation % 90.0 == 0.0
    }

    pub fn turn(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let (sin, cos) = libm::sincos(self.rotation.to_radians());
        // A quarter turn must leave whole pixels whole.
        let [sin, cos] = [sin, cos].map(|part| if self.rotation % 90.0 == 0.0 { part.round() } else { part });
        [x * cos - y * sin, x * sin + y * cos]
    }
}
