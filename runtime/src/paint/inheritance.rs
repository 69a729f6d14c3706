//! How a drawing shows, given the groups that it is in.

use super::turning::Turn;
use crate::base::geometry::Area;
use crate::{Arena, Drawing, DrawingId};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy)]
pub(super) struct Showing {
    pub z: i32,
    /// That of its groups, without its own.
    pub opacity: f64,
    /// All that clips and reveals leave, in the surface's pixels.
    pub window: Option<Area>,
    /// Its own, and then its groups'.
    pub turn: Option<Turn>,
    /// Whether it or any of its groups has a shader.
    pub is_shaded: bool,
}

pub(super) struct Inheritance {
    /// What each group passes on, worked out once for all its children.
    passed_on: FxHashMap<DrawingId, Option<Showing>>,
    /// The part of the surface in view, across which a drawing with no size is revealed.
    seen: Area,
}

impl Inheritance {
    pub fn new(seen: Area) -> Self {
        Self { passed_on: FxHashMap::default(), seen }
    }

    /// Nothing for a drawing that is hidden.
    #[inline]
    pub fn showing(&mut self, drawing: &Drawing, drawings: &Arena<Drawing>) -> Option<Showing> {
        let effects = drawing.effects();
        if !drawing.visible || drawing.removed || effects.reveal <= 0.0 {
            return None;
        }
        let outer = match drawing.group() {
            Some(group) => self.passed_on_by(group, drawings)?,
            None => Showing { z: 0, opacity: 1.0, window: None, turn: None, is_shaded: false },
        };
        let turn = Turn::of(drawing, || drawing.bounds(drawings), outer.turn);
        let bounds = || match drawing.bounds(drawings) {
            bounds if bounds.min == bounds.max => self.seen,
            bounds => turn.map_or(bounds, |turn| turn.around(bounds)),
        };
        let window = outer.window.into_iter().chain(effects.window(bounds));
        let (window, is_shaded) = (window.reduce(Area::shared_with), outer.is_shaded || !effects.shaders.is_empty());
        Some(Showing { z: outer.z.saturating_add(drawing.z), window, turn, is_shaded, ..outer })
    }

    fn passed_on_by(&mut self, id: DrawingId, drawings: &Arena<Drawing>) -> Option<Showing> {
        if let Some(&known) = self.passed_on.get(&id) {
            return known;
        }
        let group = &drawings[id];
        let passed = self.showing(group, drawings).map(|own| Showing { opacity: own.opacity * group.opacity, ..own });
        self.passed_on.insert(id, passed);
        passed
    }
}
