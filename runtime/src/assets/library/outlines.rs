//! The shapes of bodies, and the outlines that frames and tiles name by number.

use super::Library;
use crate::Result;
use crate::base::geometry::Outline;
use gondwana_formats::internal::OutlineDef;
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

/// In all the outlines that tiles and frames have had. A sprite's own are freed with it, and do not count.
const MOST_POINTS: usize = 1 << 22;

/// A number and not an enum, so that it adds only four bytes to every sprite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BodyShape(u32);

impl BodyShape {
    pub const RECT: Self = Self(0);
    pub const CIRCLE: Self = Self(1);
    pub const ELLIPSE: Self = Self(2);
    pub const CAPSULE: Self = Self(3);
    pub const CELL: Self = Self(4);
    /// The outline that a sprite keeps for itself.
    pub const OWN: Self = Self(5);
    pub const NAMES: [&str; 5] = ["rect", "circle", "ellipse", "capsule", "cell"];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().position(|&known| known == name).map(|place| Self(place as u32))
    }

    /// Nothing for an outline.
    pub fn name(self) -> Option<&'static str> {
        Self::NAMES.get(self.0 as usize).copied()
    }
}

#[derive(Clone, Default)]
pub(super) struct Outlines {
    by_shape: FxHashMap<BodyShape, Arc<Outline>>,
    points: usize,
}

impl Library {
    /// The number comes from the points, so that a world's hash does not depend on the order of loading.
    pub(crate) fn shape_of_outline(&mut self, def: &Arc<OutlineDef>) -> Result<BodyShape> {
        let Outlines { by_shape, points } = &mut self.outlines;
        let mut shape = BodyShape(Outline::digest_of(def) as u32);
        while shape.0 <= BodyShape::OWN.0 || by_shape.get(&shape).is_some_and(|other| other.def != *def) {
            shape.0 = shape.0.wrapping_add(1);
        }
        if let Entry::Vacant(place) = by_shape.entry(shape) {
            if *points + def.points().count() > MOST_POINTS {
                return Err(format!("the shapes of tiles are past the limit of {MOST_POINTS} points in all"));
            }
            *points += def.points().count();
            place.insert(Arc::new(Outline::new(def.clone())));
        }
        Ok(shape)
    }

    pub(crate) fn outline(&self, shape: BodyShape) -> Option<&Arc<Outline>> {
        self.outlines.by_shape.get(&shape)
    }
}
