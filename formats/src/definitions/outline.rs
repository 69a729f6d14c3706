//! A body's outline as it was drawn, in an editor or by a script.

use serde::{Deserialize, Serialize};

use crate::limits::PIXELS;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub struct OutlineDef {
    pub strokes: Vec<Stroke>,
    /// The size of the picture that it was drawn on, with which it stretches. With none it keeps its pixels.
    pub drawn_at: Option<[f64; 2]>,
}

/// Points are in pixels from the picture's top-left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub struct Stroke {
    pub kind: StrokeKind,
    pub points: Vec<[f64; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum StrokeKind {
    Polygon,
    /// Open, and with no thickness.
    Line,
    /// Its three points are its centre and an end of each axis.
    Ellipse,
    /// The same.
    Capsule,
}

impl OutlineDef {
    /// In all its strokes together.
    pub const MOST_POINTS: usize = 4096;

    pub fn of_polygon(points: Vec<[f64; 2]>) -> Self {
        Self { strokes: vec![Stroke { kind: StrokeKind::Polygon, points }], drawn_at: None }
    }

    pub fn points(&self) -> impl Iterator<Item = [f64; 2]> {
        self.strokes.iter().flat_map(|stroke| stroke.points.iter().copied())
    }

    pub fn validate(&self) -> Result<(), String> {
        let (count, most) = (self.points().count(), Self::MOST_POINTS);
        if count > most {
            return Err(format!("{count} points are past the limit of {most} in a shape"));
        }
        if !self.points().chain(self.drawn_at).flatten().all(|at| at.abs() <= PIXELS.into()) {
            return Err(format!("a shape's point is past the limit of {PIXELS} pixels"));
        }
        match self.drawn_at.is_some_and(|size| size.iter().any(|&side| side < 1.0)) {
            true => Err("a shape's picture must be at least 1 x 1".into()),
            false => Ok(()),
        }
    }
}
