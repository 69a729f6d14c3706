//! What a map from Tiled or LDtk gives its definitions beyond what GSCN, GSPR, GTS and GANI can hold.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{
    AnimationDef, Extra, FrameRef, LayerDef, OutlineDef, RegionDef, SceneDef, SpriteDef, SpriteGroupDef, TileDef,
};
use crate::{AlignX, AlignY, Color, Transform, named_enum};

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
    #[doc(hidden)]
    pub const MOST_SKEW: i32 = (1 << 14) - 1;

    /// The layout of an oblique map, whose rows and columns each start this many pixels further along than the last.
    ///
    /// A grid can take no more fields, so this lies in `side`, far below any length.
    #[doc(hidden)]
    pub fn skewed(skew: [i32; 2]) -> Self {
        let [x, y] = skew.map(|pixels| pixels.clamp(-Self::MOST_SKEW, Self::MOST_SKEW) + Self::MOST_SKEW);
        Self { side: i32::MIN + (x << 15 | y), ..Self::default() }
    }

    /// What [`Self::skewed`] was given, if it made this.
    #[doc(hidden)]
    #[inline]
    pub fn skew(self) -> Option<[i32; 2]> {
        let packed = (self.side < -1 << 30).then(|| self.side - i32::MIN)?;
        Some([packed >> 15, packed & 0x7fff].map(|part| part - Self::MOST_SKEW))
    }

    /// The grid position of a point, in pixels from the corner of an oblique map with cells of this size.
    #[doc(hidden)]
    pub fn unskewed(self, tile: [i32; 2], [x, y]: [f64; 2]) -> [f64; 2] {
        let ([width, height], [across, down]) = (tile.map(f64::from), self.skew().unwrap_or_default().map(f64::from));
        // A script can shrink the cells until they have no area.
        let area = (width * height - across * down).max(1.0);
        [(x * height - y * across) / area, (y * width - x * down) / area]
    }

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
    /// How a layer's pictures meet what is beneath them, by the names of Tiled and the W3C.
    #[doc(hidden)]
    #[derive(Default)]
    pub enum LayerBlend as "blend mode" {
        #[default] Normal = "normal", Add = "add", Multiply = "multiply", Screen = "screen", Overlay = "overlay",
        Darken = "darken", Lighten = "lighten", ColorDodge = "color-dodge", ColorBurn = "color-burn",
        HardLight = "hard-light", SoftLight = "soft-light", Difference = "difference", Exclusion = "exclusion",
    }
}

impl LayerBlend {
    /// What an opaque colour's channel becomes over another's.
    pub fn level(self, back: u8, front: u8) -> u8 {
        let number_in_aseprite = match self {
            Self::Normal => 0,
            Self::Multiply => 1,
            Self::Screen => 2,
            Self::Overlay => 3,
            Self::Darken => 4,
            Self::Lighten => 5,
            Self::ColorDodge => 6,
            Self::ColorBurn => 7,
            Self::HardLight => 8,
            Self::SoftLight => 9,
            Self::Difference => 10,
            Self::Exclusion => 11,
            Self::Add => 16,
        };
        crate::aseprite::Mode::numbered(number_in_aseprite).map_or(front, |mode| mode.level(back, front))
    }
}

/// A text object. Its box is in world pixels, and turns about its top-left corner.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq)]
pub struct MapText {
    pub text: String,
    pub position: [f64; 2],
    pub size: [f64; 2],
    pub rotation: f64,
    pub opacity: f64,
    pub z: i32,
    pub family: Option<String>,
    pub font_size: f64,
    pub color: Color,
    pub wraps: bool,
    pub is_bold: bool,
    pub is_italic: bool,
    pub align_x: AlignX,
    pub align_y: AlignY,
}

/// What a layer has only in a game whose maps are exact.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq)]
pub struct ExactLayer {
    pub blend: LayerBlend,
    pub texts: Arc<[MapText]>,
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

/// What a map's cell has beyond the fields of a tile.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CellExtras {
    /// Clockwise sixths of a turn, applied after the transform. Only a hexagonal map's tiles have any.
    pub sixths: u8,
    pub one_way: bool,
    pub is_ladder: bool,
    /// Whether its body is its cell's outline.
    pub fills_cell: bool,
    /// An IntGrid cell's number, or 0.
    pub value: i32,
    /// From the bottom up, in place of one frame that fits the cell.
    pub stack: Vec<StackedTile>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StackedTile {
    pub frame: FrameRef,
    pub transform: Transform,
    /// From the cell's top-left. What lies outside the cell is cut off.
    pub offset: [i32; 2],
    pub alpha: u8,
}

/// What a tileset gives a region beyond a [`MapRegion`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RegionExtras {
    /// By the frame's column and row.
    pub outlines: BTreeMap<[i32; 2], Arc<OutlineDef>>,
    pub terrains: Vec<Arc<TerrainSet>>,
}

/// Tiles, by the terrains that are at their corners and edges.
#[derive(Clone, Debug, PartialEq)]
pub struct TerrainSet {
    pub name: String,
    /// The terrain numbered 1 is first.
    pub terrains: Vec<String>,
    /// Whether it has terrains at the edges, and at the corners.
    pub uses: [bool; 2],
    pub tiles: Vec<TerrainTile>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TerrainTile {
    pub(crate) def: TileDef,
    /// Whether its own properties say how it collides.
    pub(crate) overrules_layer: bool,
    /// Clockwise from the top edge, with 0 for none.
    pub terrains: [u8; 8],
    /// How likely it is among its equals.
    pub weight: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum MapPart {
    Scene(Arc<MapScene>, Vec<Arc<TerrainSet>>),
    Layer(Arc<MapLayer>, Option<ExactLayer>),
    /// With the outline of an object that shows no tile.
    Sprite(Arc<MapSprite>, Option<Arc<OutlineDef>>),
    Region(Arc<MapRegion>, Arc<RegionExtras>),
    Animation(Arc<Custom>),
    Tile(CellExtras),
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
                    MapPart::$variant(part, ..) => Some(part),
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

impl LayerDef {
    #[doc(hidden)]
    pub fn exact(&self) -> Option<&ExactLayer> {
        if let Some(MapPart::Layer(_, exact)) = self.extra.map.as_deref() { exact.as_ref() } else { None }
    }
}

impl SceneDef {
    #[doc(hidden)]
    pub fn terrains(&self) -> &[Arc<TerrainSet>] {
        if let Some(MapPart::Scene(_, terrains)) = self.extra.map.as_deref() { terrains } else { &[] }
    }
}

impl SpriteDef {
    #[doc(hidden)]
    pub fn outline(&self) -> Option<&Arc<OutlineDef>> {
        if let Some(MapPart::Sprite(_, outline)) = self.extra.map.as_deref() { outline.as_ref() } else { None }
    }
}

impl RegionDef {
    #[doc(hidden)]
    pub fn extras(&self) -> Option<&RegionExtras> {
        if let Some(MapPart::Region(_, extras)) = self.extra.map.as_deref() { Some(extras) } else { None }
    }
}

impl TileDef {
    #[doc(hidden)]
    pub fn extras(&self) -> Option<&CellExtras> {
        if let Some(MapPart::Tile(extras)) = self.extra.map.as_deref() { Some(extras) } else { None }
    }

    /// Clockwise sixths of a turn, applied after the transform. Only a hexagonal map's tiles have any.
    pub fn sixths(&self) -> u8 {
        self.extras().map_or(0, |extras| extras.sixths)
    }

    /// Whether it blocks only from above. Only a map's tiles can.
    pub fn is_one_way(&self) -> bool {
        self.extras().is_some_and(|extras| extras.one_way)
    }
}

impl Custom {
    /// Whether its `ladder` property is true.
    #[doc(hidden)]
    pub fn is_ladder(&self) -> bool {
        self.properties.get("ladder") == Some(&Property::Bool(true))
    }
}
