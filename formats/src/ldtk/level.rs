//! One level as a scene, with its top-left at world pixel 0, 0.

use std::sync::Arc;

use super::cells::Cells;
use super::fields::Fields;
use super::project::{LayerSettings, Project};
use crate::definitions::{CellExtras, MapPart, StackedTile};
use crate::json::{Node, Read};
use crate::limits::{IMAGE_SIDE, LAYER_CELLS, LAYERS, PIXELS};
use crate::tiled::{Notes, UniqueNames, count_cells};
use crate::{
    Color, Custom, ExactLayer, Extra, FrameRef, GameFiles, LayerBlend, LayerDef, MapLayer, MapObject, MapScene,
    ObjectShape, Rect, RegionDef, SceneDef, SheetDef, SpriteGroupDef, TileDef, Transform,
};

/// The copies of a background that repeats.
const MOST_REPEATS: i64 = 1 << 16;

/// With the sheet of its background image, if it has one.
pub(crate) type Level = (Arc<SceneDef>, Option<Arc<SheetDef>>);

pub(super) struct LevelReader<'a> {
    pub project: &'a Project,
    pub files: &'a GameFiles,
    pub file: &'a str,
    pub name: &'a str,
    pub rect: Rect,
    pub notes: &'a mut Notes,
}

fn bare_layer() -> MapLayer {
    let (first, stagger, reversed, custom, objects, kinds, cells) = Default::default();
    MapLayer {
        first,
        stagger,
        parallax_y: 1.0,
        opacity: 1.0,
        tint: Color::WHITE,
        reversed,
        custom,
        objects,
        kinds,
        cells,
    }
}

fn pixels(node: &Node) -> Read<f64> {
    let number = node.number()?;
    if number.abs() <= PIXELS.into() { Ok(number) } else { Err(node.mismatch(format_args!("at most ±{PIXELS}"))) }
}

impl LevelReader<'_> {
    pub fn read(mut self, level: &Node) -> Read<Level> {
        let instances = level.get("layerInstances")?.list()?;
        if instances.len() >= LAYERS {
            return Err(level.fault(format_args!("its layers are past the limit of {LAYERS}")));
        }
        let (mut layers, mut names, mut cell_count, mut object_count) = (Vec::new(), UniqueNames::default(), 0, 0);
        // The file has the topmost first.
        for (z, layer) in (0..).zip(instances.iter().rev()) {
            let name = names.take(layer.get("__identifier")?.text()?);
            let read = self.layer(layer, (&mut cell_count, &mut object_count));
            layers.push(LayerDef { z, id: name.clone(), ..read.map_err(|fault| fault.within("layer", &name))? });
        }
        let (background, sheet) = self.background(level)?.unzip();
        layers.splice(..0, background.map(|layer| LayerDef { id: names.take("Background"), z: -1, ..layer }));
        let properties = self.fields([0.0; 2], 0).of(level)?;
        let part = MapScene {
            background: level.optional("__bgColor", Node::color)?,
            custom: Arc::new(Custom { class: None, properties }),
            sprites: Arc::new(SpriteGroupDef { key: self.file.into(), ..SpriteGroupDef::default() }),
        };
        let extra = Extra::of_map(level.line, MapPart::Scene(part.into(), Vec::new()));
        Ok((Arc::new(SceneDef { id: self.name.into(), layers, extra, ..SceneDef::default() }), sheet))
    }

    pub fn warn(&mut self, line: u32, message: impl std::fmt::Display) {
        self.notes.warn(self.file, line, format!("level '{}': {message}", self.name));
    }

    fn fields(&self, offset: [f64; 2], grid: i32) -> Fields<'_> {
        let place = if self.project.is_world { [self.rect.x, self.rect.y] } else { [0; 2] };
        Fields { project: self.project, corner: [0, 1].map(|axis| offset[axis] + f64::from(place[axis])), grid }
    }

    fn layer(&mut self, layer: &Node, (cell_count, object_count): (&mut usize, &mut u32)) -> Read<LayerDef> {
        let count = |key| layer.get(key)?.whole(0..=LAYER_CELLS as i32);
        let (size, side) =
            ([count("__cWid")?, count("__cHei")?], layer.get("__gridSize")?.whole(1..=IMAGE_SIDE as i32)?);
        count_cells(size, cell_count).map_err(|message| layer.fault(message))?;
        let shift = |key| layer.optional(key, pixels).map(Option::unwrap_or_default);
        let (offset, plain) = ([shift("__pxTotalOffsetX")?, shift("__pxTotalOffsetY")?], LayerSettings::default());
        let uid = layer.optional("layerDefUid", |uid| uid.whole(i32::MIN..=i32::MAX))?;
        let settings = uid.and_then(|uid| self.project.layers.get(&uid)).unwrap_or(&plain);
        if settings.scales && settings.parallax != [0.0; 2] {
            self.warn(layer.line, "a layer's parallax scaling is not supported; it keeps its size");
        }
        // With parallax, a layer is at its place when the view is on the level's centre.
        let middle = [self.rect.w, self.rect.h].map(|length| f64::from(length) / 2.0);
        let corner = [0, 1].map(|axis| (offset[axis] - settings.parallax[axis] * middle[axis]).round());
        let (kinds, cells) = Cells::read(self, layer, size, side)?;
        let entity = |entity| {
            *object_count += 1;
            self.entity(entity, *object_count, corner, side)
        };
        let part = MapLayer {
            parallax_y: 1.0 - settings.parallax[1],
            opacity: layer.optional("__opacity", Node::number)?.unwrap_or(1.0).clamp(0.0, 1.0),
            custom: Arc::new(Custom { class: None, properties: settings.values.clone() }),
            objects: layer.items("entityInstances")?.iter().map(entity).collect::<Read<_>>()?,
            kinds,
            cells,
            ..bare_layer()
        };
        let exact = ExactLayer { blend: LayerBlend::Normal, texts: Arc::default() };
        Ok(LayerDef {
            size,
            tile: [side; 2],
            parallax: 1.0 - settings.parallax[0],
            visible: layer.optional("visible", Node::flag)? != Some(false),
            origin: corner.map(|at| -at.clamp((-PIXELS).into(), PIXELS.into()) as i32),
            extra: Extra::of_map(layer.line, MapPart::Layer(part.into(), Some(exact))),
            ..LayerDef::default()
        })
    }

    fn entity(&self, entity: &Node, id: u32, corner: [f64; 2], grid: i32) -> Read<MapObject> {
        let class = entity.get("__identifier")?.text()?;
        let read = || {
            let (at, size) = (
                entity.get("px")?.array::<_, 2>(pixels)?,
                [pixels(entity.get("width")?)?, pixels(entity.get("height")?)?],
            );
            let pivot = entity.optional("__pivot", |pivot| pivot.array(pixels))?.unwrap_or([0.0; 2]);
            let [x, y] = [0, 1].map(|axis| corner[axis] + at[axis] - pivot[axis] * size[axis]);
            Ok(MapObject {
                id,
                name: entity.optional("iid", Node::text)?.map(Into::into),
                custom: Arc::new(Custom {
                    class: Some(class.into()),
                    properties: self.fields(corner, grid).of(entity)?,
                }),
                shape: ObjectShape::Rectangle,
                position: [x, y],
                size,
                rotation: 0.0,
                visible: true,
                points: vec![[x, y], [x + size[0], y], [x + size[0], y + size[1]], [x, y + size[1]]],
                text: None,
            })
        };
        read().map_err(|fault: crate::Fault| fault.within("entity", class))
    }

    /// A layer of one cell. The level plays as well without it, so an image that is missing is only a warning.
    fn background(&mut self, level: &Node) -> Read<Option<(LayerDef, Arc<SheetDef>)>> {
        let Some((path, placing)) = level.find("bgRelPath").zip(level.find("__bgPos")) else { return Ok(None) };
        let [width, height] = match self.project.size_of_image(self.files, path, self.notes) {
            Ok(size) => size,
            Err(fault) => {
                self.warn(path.line, format_args!("{}; the background is left out", fault.message));
                return Ok(None);
            }
        };
        let [x, y, w, h] = placing.get("cropRect")?.array(pixels)?;
        let (corner, scale): ([f64; 2], [f64; 2]) =
            (placing.get("topLeftPx")?.array(pixels)?, placing.get("scale")?.array(pixels)?);
        let [left, top, right, bottom] = [x, y, x + w, y + h].map(|edge| edge.round() as i32);
        let (whole, repeats) = (Rect::new(0, 0, width, height), level.optional("bgPos", Node::text)? == Some("Repeat"));
        let area = if repeats { whole } else { Rect::from_edges(left, top, right, bottom).intersect(whole) };
        if area.is_empty() {
            return Ok(None);
        }
        let region = RegionDef { area, tile: [area.w, area.h], ..RegionDef::default() };
        let sheet = self.project.sheet(&format!("{}/background", self.name), path.text()?, region);
        let frame = FrameRef { sheet: sheet.name.clone(), ..FrameRef::default() };
        let mut def = LayerDef { size: [1, 1], ..LayerDef::default() };
        let kind = if repeats {
            def.tile = [self.rect.w, self.rect.h];
            self.repeated(level, frame, [width, height])?
        } else {
            def.tile = [w * scale[0], h * scale[1]].map(|side| (side.round() as i32).clamp(1, PIXELS));
            def.origin = corner.map(|at| -at.round() as i32);
            TileDef { frame: Some(frame), ..TileDef::default() }
        };
        let part = MapLayer { kinds: vec![kind], cells: vec![1], ..bare_layer() };
        Ok(Some((LayerDef { extra: Extra::of_map(path.line, MapPart::Layer(part.into(), None)), ..def }, sheet)))
    }

    /// A cell of the level's size, covered with copies of a frame from the background's pivot outward.
    fn repeated(&self, level: &Node, frame: FrameRef, size: [i32; 2]) -> Read<TileDef> {
        let pivot = |key| level.optional(key, Node::number).map(|share| share.unwrap_or(0.5).clamp(0.0, 1.0));
        let (pivot, whole) = ([pivot("bgPivotX")?, pivot("bgPivotY")?], [self.rect.w, self.rect.h]);
        let [columns, rows] = [0, 1].map(|axis| {
            let first = -((pivot[axis] * f64::from(size[axis] - whole[axis])).round() as i32).rem_euclid(size[axis]);
            (first..whole[axis]).step_by(size[axis] as usize)
        });
        if columns.len() as i64 * rows.len() as i64 > MOST_REPEATS || whole[0].max(whole[1]) > IMAGE_SIDE as i32 {
            let limit = format!("{MOST_REPEATS} copies or {IMAGE_SIDE} pixels a side");
            return Err(level.fault(format_args!("a background that repeats is past the limit of {limit}")));
        }
        let copy =
            |offset| StackedTile { frame: frame.clone(), transform: Transform::Identity, offset, alpha: u8::MAX };
        let stack = rows.flat_map(|y| columns.clone().map(move |x| [x, y])).map(copy).collect();
        Ok(TileDef {
            extra: Extra::of_map(level.line, MapPart::Tile(CellExtras { stack, ..CellExtras::default() })),
            ..TileDef::default()
        })
    }
}
