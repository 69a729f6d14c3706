//! From the settings of a tile or sprite to the form of its body, and a cache of the forms in use.

use super::body::Silhouette;
use crate::assets::library::{BodyShape, Library};
use crate::base::digest::Digest;
use crate::base::geometry::{Area, Form, Grid, Outline, rotor};
use crate::{Layer, Piece, Result, Sprite, Tile, World};
use glam::{DMat2, DVec2, IVec2};
use gondwana_formats::internal::OutlineDef;
use gondwana_formats::{Transform, unknown_name};
use rustc_hash::FxHashMap;
use std::hash::Hasher;
use std::sync::Arc;

/// Bounds the memory of a script that turns a body and asks about it, again and again in one tick.
const MOST_NEW_PARTS: usize = 1 << 17;

/// All that decides a body, with its anchor at (0, 0).
pub(crate) struct Mould<'a> {
    shape: BodyShape,
    outline: Option<&'a Outline>,
    grid: &'a Grid,
    picture: Area,
    /// What a shape with no outline fills.
    body: Area,
    transform: Transform,
    /// Degrees, and the point that it turns about.
    turn: Option<(f64, DVec2)>,
}

/// A form that starts at (0, 0), and the area from its anchor at whose corner it lies.
pub(super) struct Cast {
    pub form: Form,
    pub area: Area,
}

impl<'a> Mould<'a> {
    pub fn of_sprite(sprite: &'a Sprite, grid: &'a Grid, library: &'a Library) -> Self {
        let (collider, picture, bearing) = (&sprite.figure.collider, sprite.shape(grid), sprite.bearing());
        let is_turned = sprite.rig().rotates_body && bearing.rotation != 0.0;
        Self {
            shape: collider.shape,
            outline: sprite.outline(library).map(Arc::as_ref),
            grid,
            picture,
            body: picture.shrunk(collider.insets),
            transform: bearing.flips(),
            turn: is_turned.then(|| (bearing.rotation, picture.min + sprite.pivot_as_borne(bearing))),
        }
    }

    pub fn of_tile(tile: &Tile, layer: &'a Layer, library: &'a Library) -> Self {
        let (collider, grid, picture) = (&tile.figure.collider, &layer.grid, layer.tile_shape(tile, library));
        let outline = library.outline(collider.shape).map(Arc::as_ref);
        let whole = if collider.shape == BodyShape::CELL { bounds_of(&grid.outline()) } else { picture };
        Self {
            shape: collider.shape,
            outline,
            grid,
            picture,
            body: whole.shrunk(tile.transform.carry(collider.insets)),
            transform: tile.transform,
            turn: (outline.is_some() && tile.sixths != 0).then(|| (f64::from(tile.sixths) * 60.0, picture.center())),
        }
    }

    /// The area and silhouette of a body that needs no form.
    #[inline]
    pub(super) fn plain(&self) -> Option<(Area, Silhouette)> {
        let is_square = self.grid.system == gondwana_formats::CoordinateSystem::Orthogonal;
        Some(match (self.shape, self.turn) {
            (_, Some(_)) => return None,
            (BodyShape::RECT, _) => (self.body, Silhouette::Rect),
            (BodyShape::CELL, _) if is_square => (self.body, Silhouette::Rect),
            (BodyShape::CAPSULE, _) => (self.body, Silhouette::Round),
            (BodyShape::CIRCLE, _) => (self.body.middle_square(), Silhouette::Round),
            _ => return None,
        })
    }

    pub fn is_rect(&self) -> bool {
        matches!(self.plain(), Some((_, Silhouette::Rect)))
    }

    /// The least area that holds the body.
    pub fn bounds(&self) -> Area {
        self.plain().map_or_else(|| self.form().bounds().unwrap_or(self.body), |(area, _)| area)
    }

    pub fn form(&self) -> Form {
        let turn = self.turn.map(|(degrees, pivot)| (rotor(degrees), pivot));
        let place = |point: DVec2| turn.map_or(point, |(rotor, pivot)| pivot + rotor.rotate(point - pivot));
        let mut form = Form::default();
        if let Some(outline) = self.outline {
            let column = |x, y| IVec2::from(self.transform.apply(x, y)).as_dvec2();
            let orient = DMat2::from_cols(column(1, 0), column(0, 1));
            let size = orient.abs() * self.picture.size();
            let stretch = outline.def.drawn_at.map_or(DVec2::ONE, |drawn_at| size / DVec2::from(drawn_at));
            outline.add_to(&mut form, |point| place(self.picture.center() + orient * (point * stretch - size / 2.0)));
            return form;
        }
        let body = if self.shape == BodyShape::CIRCLE { self.body.middle_square() } else { self.body };
        let (center, half) = (place(body.center()), body.size() / 2.0);
        let axes = [half.with_y(0.0), half.with_x(0.0)].map(|axis| place(body.center() + axis) - center);
        let fitted = |points: &[DVec2]| {
            let bounds = bounds_of(points);
            points.iter().map(|&point| place(body.min + (point - bounds.min) * body.size() / bounds.size())).collect()
        };
        match self.shape {
            _ if body.is_empty() => {}
            BodyShape::ELLIPSE => form.add_ellipse(center, axes),
            BodyShape::CIRCLE | BodyShape::CAPSULE => form.add_capsule(center, axes),
            BodyShape::CELL if !bounds_of(&self.grid.outline()).is_empty() => {
                form.add_convex(fitted(&self.grid.outline()), 0.0)
            }
            _ => form.add_convex(fitted(&[DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y]), 0.0),
        }
        form
    }

    fn key(&self) -> u64 {
        let (mut digest, (degrees, pivot)) = (Digest::default(), self.turn.unwrap_or_default());
        digest.add((self.shape, self.outline.map(|outline| outline.digest), self.transform));
        digest.points([self.picture.min, self.picture.max, self.body.min, self.body.max, pivot]);
        digest.numbers([degrees]);
        if self.shape == BodyShape::CELL {
            digest.add(self.grid);
        }
        digest.finish()
    }
}

fn bounds_of(points: &[DVec2]) -> Area {
    points.iter().map(|&point| Area { min: point, max: point }).reduce(Area::union).unwrap_or_default()
}

/// Keeps each form for as long as every tick asks for it.
#[derive(Default)]
pub(crate) struct Foundry {
    recent: FxHashMap<u64, Arc<Cast>>,
    older: FxHashMap<u64, Arc<Cast>>,
    /// Of the recent ones, with a part of many sides counted as several.
    parts: usize,
}

impl Foundry {
    pub fn age(&mut self) {
        std::mem::swap(&mut self.recent, &mut self.older);
        self.recent.clear();
        self.parts = 0;
    }

    /// The area is empty if there is no body.
    #[inline]
    pub(super) fn shape(&mut self, mould: &Mould) -> (Area, Silhouette, Option<Arc<Cast>>) {
        if let Some((area, silhouette)) = mould.plain() {
            return (area, silhouette, None);
        }
        let cast = self.cast(mould);
        (cast.area, Silhouette::Cast, Some(cast))
    }

    fn cast(&mut self, mould: &Mould) -> Arc<Cast> {
        if self.parts >= MOST_NEW_PARTS {
            self.age();
        }
        let make = || {
            let mut form = mould.form();
            // A body's size is in whole pixels, and a level line has no height.
            let area = form.bounds().map(|bounds| Area::new(bounds.min, bounds.size().ceil().max(DVec2::ONE)));
            form.shift(-area.unwrap_or_default().min);
            Arc::new(Cast { form, area: area.unwrap_or_default() })
        };
        let cast = self.recent.entry(mould.key()).or_insert_with_key(|key| {
            let cast = self.older.remove(key).unwrap_or_else(make);
            self.parts += cast.form.parts().map(|part| part.sides.len().div_ceil(4)).sum::<usize>().max(1);
            cast
        });
        cast.clone()
    }
}

/// A body's shape as a script or a state gives it.
#[derive(Clone, Debug, PartialEq)]
pub enum ShapeChoice {
    Named(BodyShape),
    /// What was drawn for its frame in an editor.
    OfFrame,
    Outline(Arc<OutlineDef>),
}

impl ShapeChoice {
    /// The check of a polygon, and every pair of its parts that meet, take the square of this.
    pub const MOST_POINTS: usize = 256;

    pub const OF_FRAME: &str = "drawn";

    pub fn named(name: &str) -> Result<Self> {
        let found = BodyShape::named(name).map(Self::Named).or((name == Self::OF_FRAME).then_some(Self::OfFrame));
        found.ok_or_else(|| unknown_name("shape", name, BodyShape::NAMES.into_iter().chain([Self::OF_FRAME])))
    }

    pub fn polygon(points: Vec<[f64; 2]>) -> Result<Self> {
        if points.len() > Self::MOST_POINTS {
            return Err(format!("{} points are past the limit of {} in a shape", points.len(), Self::MOST_POINTS));
        }
        let def = OutlineDef::of_polygon(points);
        def.validate()?;
        Outline::check_polygon(&def.strokes[0].points).map(|()| Self::Outline(def.into()))
    }
}

impl World {
    fn mould(&self, piece: Piece) -> Mould<'_> {
        let layer = &self.layers[self.layer_of(piece)];
        match piece {
            Piece::Sprite(id) => Mould::of_sprite(&self.sprites[id], &layer.grid, &self.library),
            Piece::Tile(id) => Mould::of_tile(self.tile(id), layer, &self.library),
        }
    }

    /// Where a body's mould lies in the world.
    fn body_anchor(&self, piece: Piece) -> DVec2 {
        let grid = &self.layers[self.layer_of(piece)].grid;
        match piece {
            Piece::Sprite(id) => grid.project(self.sprites[id].position),
            Piece::Tile(id) => grid.anchor(grid.cell_of(id.index).as_dvec2()),
        }
    }

    /// The least rectangle around a body, not rounded.
    #[doc(hidden)]
    pub fn body_rect(&self, piece: Piece) -> Area {
        self.mould(piece).bounds().shifted(self.body_anchor(piece))
    }

    #[doc(hidden)]
    pub fn shape(&self, piece: Piece) -> ShapeChoice {
        let shape = self.figure(piece).collider.shape;
        let is_of_frame = self.figure(piece).frame.is_some_and(|frame| self.library[frame].shape == shape);
        match self.mould(piece).outline {
            None => ShapeChoice::Named(shape),
            Some(_) if is_of_frame => ShapeChoice::OfFrame,
            Some(outline) => ShapeChoice::Outline(outline.def.clone()),
        }
    }

    #[doc(hidden)]
    pub fn set_shape(&mut self, piece: Piece, choice: &ShapeChoice) -> Result<()> {
        let shape = match (choice, piece) {
            (ShapeChoice::Named(shape), _) => Some(*shape),
            (ShapeChoice::OfFrame, _) => None,
            (ShapeChoice::Outline(def), Piece::Tile(_)) => Some(self.library.shape_of_outline(def)?),
            (ShapeChoice::Outline(def), Piece::Sprite(id)) => {
                self.sprites[id].rig_mut().outline = Some(Arc::new(Outline::new(def.clone())));
                Some(BodyShape::OWN)
            }
        };
        self.edit_figure(piece, |figure, library| match (shape, figure.frame) {
            (None, Some(frame)) => figure.collider.take_shape_of(&library[frame]),
            (shape, _) => figure.collider.set_shape(shape.unwrap_or_default()),
        });
        Ok(())
    }
}
