//! What a Tiled map gives its definitions beyond what GSCN, GSPR, GTS and GANI can hold.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{AnimationDef, Extra, LayerDef, RegionDef, SceneDef, SpriteDef, SpriteGroupDef, TileDef};
use crate::{Color, named_enum};

pub type Properties = BTreeMap<String, Property>;

/// The value of a custom property. A file is its path from the game's top folder, and an object is its id.
#[derive(Clone, Debug, PartialEq)]
pub enum Property {
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    Members(Properties),
    List(Vec<Property>),
}

/// The class and custom properties that an author gave to something.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Custom {
    pub class: Option<String>,
    pub properties: Properties,
}

named_enum! {
    /// With `Y`, every other row is shifted right; with `X`, every other column is shifted down.
    #[derive(Default)]
    pub enum StaggerAxis as "stagger axis" { X = "x", #[default] Y = "y" }
}

named_enum! {
    /// Which rows or columns are the shifted ones.
    #[derive(Default)]
    pub enum StaggerIndex as "stagger index" { #[default] Odd = "odd", Even = "even" }
}

/// The layout of the staggered coordinate system.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stagger {
    pub axis: StaggerAxis,
    pub index: StaggerIndex,
    /// The length of a hexagon's two sides that run along the axis, in pixels. With 0 the cells are diamonds.
    pub side: i32,
}

impl Stagger {
    /// The pixels from one row or column to the next along the axis, for cells of this size.
    pub fn pitch(self, tile: [i32; 2]) -> i32 {
        let length = tile[self.axis as usize].max(1);
        let side = self.side.clamp(0, length);
        ((length - side) / 2 + side).max(1)
    }

    /// How far a row or column is shifted, from 0 to 1. It is straight between whole ones, so that sprites glide.
    pub fn shift(self, line: f64) -> f64 {
        1.0 - ((line + f64::from(self.index as u8)).rem_euclid(2.0) - 1.0).abs()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct MapScene {
    pub background: Option<Color>,
    pub custom: Arc<Custom>,
    /// The map's tile objects.
    pub sprites: Arc<SpriteGroupDef>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MapLayer {
    /// The lowest column and row.
    pub first: [i32; 2],
    pub stagger: Stagger,
    /// [`LayerDef::parallax`] is the one for x.
    pub parallax_y: f64,
    pub opacity: f64,
    pub tint: Color,
    /// Whether columns, and rows, are drawn from the last to the first.
    pub reversed: [bool; 2],
    pub custom: Arc<Custom>,
    pub objects: Arc<[MapObject]>,
    /// The distinct tiles. Their own columns and rows mean nothing.
    pub kinds: Vec<TileDef>,
    /// Row by row: 0 for an empty cell, or 1 more than a place in `kinds`. A layer with no tiles may have none.
    pub cells: Vec<u32>,
}

impl MapLayer {
    /// Each cell that holds a tile, with its place in `kinds`. `columns` is the layer's width.
    pub fn filled(&self, columns: i32) -> impl Iterator<Item = ([i32; 2], usize)> {
        let [left, top] = self.first;
        let cells = (0..).zip(&self.cells).filter(|&(_, &kind)| kind != 0);
        cells.map(move |(index, &kind): (i32, _)| ([left + index % columns, top + index / columns], kind as usize - 1))
    }
}

named_enum! {
    pub enum ObjectShape as "shape" {
        Rectangle = "rectangle", Ellipse = "ellipse", Capsule = "capsule", Point = "point",
        Polygon = "polygon", Polyline = "polyline", Text = "text",
    }
}

/// An object that shows no tile. Places are world pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct MapObject {
    pub id: u32,
    pub name: Option<String>,
    pub custom: Arc<Custom>,
    pub shape: ObjectShape,
    pub position: [f64; 2],
    pub size: [f64; 2],
    /// Degrees clockwise, about `position`.
    pub rotation: f64,
    pub visible: bool,
    /// The corners of a polygon, polyline or rectangle, with the rotation applied.
    pub points: Vec<[f64; 2]>,
    pub text: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MapSprite {
    pub object_id: u32,
    pub custom: Arc<Custom>,
    pub flip: [bool; 2],
    pub opacity: f64,
    /// From the bottom of the draw rectangle down to the point by which Tiled orders the object.
    pub depth_shift: i32,
    pub one_way: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MapRegion {
    /// With one, a tile keeps its frame's size and stands on its cell's bottom-left corner, moved by this much.
    pub stand: Option<[i32; 2]>,
    /// That of the frames that are not in `customs`.
    pub plain: Arc<Custom>,
    /// By the frame's column and row.
    pub customs: BTreeMap<[i32; 2], Arc<Custom>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum MapPart {
    Scene(Arc<MapScene>),
    Layer(Arc<MapLayer>),
    Sprite(Arc<MapSprite>),
    Region(Arc<MapRegion>),
    Animation(Arc<Custom>),
    Tile { sixths: u8, one_way: bool },
}

impl Extra {
    pub(crate) fn of_map(line: u32, part: MapPart) -> Self {
        Self { line: line.try_into().ok(), map: Some(Box::new(part)), ..Self::default() }
    }
}

macro_rules! parts {
    ($($def:ty => $variant:ident($part:ty);)+) => {$(
        impl $def {
            /// What it has besides its fields, if it came from a Tiled map.
            pub fn map(&self) -> Option<&Arc<$part>> {
                match self.extra.map.as_deref()? {
                    MapPart::$variant(part) => Some(part),
                    _ => None,
                }
            }
        }
    )+};
}

parts! {
    SceneDef => Scene(MapScene);
    LayerDef => Layer(MapLayer);
    SpriteDef => Sprite(MapSprite);
    RegionDef => Region(MapRegion);
    AnimationDef => Animation(Custom);
}

impl TileDef {
    /// Clockwise sixths of a turn, applied after the transform. Only a hexagonal map's tiles have any.
    pub fn sixths(&self) -> u8 {
        if let Some(&MapPart::Tile { sixths, .. }) = self.extra.map.as_deref() { sixths } else { 0 }
    }

    /// Whether it blocks only from above. Only a map's tiles can.
    pub fn is_one_way(&self) -> bool {
        matches!(self.extra.map.as_deref(), Some(MapPart::Tile { one_way: true, .. }))
    }
}
