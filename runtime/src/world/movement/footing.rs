//! Off orthogonal layers a wall's rectangle reaches into the cells beside it. So that a found path can be walked there,
//! a sprite that steps from open cell to open cell is not stopped by tiles, nor pushed from where that leaves it.

use crate::world::paths::Walk;
use crate::{Arena, Grid, Layer, LayerId, Sprite, TileId};
use glam::{DVec2, I64Vec2};
use gondwana_formats::CollisionType::Blocking;
use gondwana_formats::CoordinateSystem::Orthogonal;
use std::convert::Infallible;

/// Where open steps have brought a sprite. It counts only until anything else moves the sprite.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Footing {
    pub layer: LayerId,
    pub position: DVec2,
}

/// A stretch of a path: from a waypoint, or from where the sprite set out, to the next.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub from: DVec2,
    pub to: DVec2,
    pub is_first: bool,
}

impl Leg {
    /// Whether `find_path` could give this step now. Like one of its paths, the first leg may lie within a wall.
    pub fn is_open(self, layer: LayerId, layers: &Arena<Layer>) -> bool {
        let walk = Walk { grid: layers[layer].grid, diagonal: true, least_cost: 0.0 };
        let Some(to) = walk.on_grid(self.to.as_i64vec2()).filter(|_| self.to == self.to.round()) else { return false };
        if self.is_first && (self.to - self.from).abs().max_element() < 1.0 {
            return true;
        }
        let is_open = |cell: I64Vec2| {
            walk.grid.index_of(cell).is_some_and(|index| !Layer::has_wall(TileId { layer, index }, layers))
        };
        let Some(from) = walk.on_grid(self.from.round().as_i64vec2()) else { return false };
        let mut price = |cell| Ok::<_, Infallible>(is_open(cell).then_some(1.0));
        let mut toward = walk.directions().iter().filter(|&&direction| walk.ahead(from, direction) == Some(to));
        is_open(to) && (from == to || toward.any(|&direction| walk.length(from, direction, &mut price) != Ok(None)))
    }
}

impl Sprite {
    pub(super) fn needs_footing(&self, grid: &Grid) -> bool {
        grid.system != Orthogonal && self.figure.collider.kind == Blocking && !self.figure.collider.immovable
    }

    #[inline]
    pub(crate) fn passes_walls(&self, grid: &Grid) -> bool {
        let here = Footing { layer: self.layer, position: self.position };
        self.needs_footing(grid) && self.motion.as_ref().is_some_and(|motion| motion.footing == Some(here))
    }
}
