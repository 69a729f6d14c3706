//! Keeps a body on its one-way ledge when either of them grows. A firm solid pushes out what grows into it, but a
//! one-way solid never pushes, and the body would fall through.

use super::body::Body;
use super::impact::LEDGE_SLACK;
use crate::base::geometry::Grid;
use crate::{Arena, Sprite, SpriteId};
use glam::DVec2;

/// The top or bottom of a body.
#[derive(Clone, Copy, Default)]
struct Edge {
    /// How far below the sprite's anchor it is.
    reach: f64,
    y: f64,
}

/// A body on a one-way solid, as a step left them.
#[derive(Clone)]
pub(super) struct Perch {
    rider: SpriteId,
    /// None for a tile.
    ledge: Option<SpriteId>,
    /// The rider's bottom and the ledge's top.
    edges: [Edge; 2],
}

/// As they are before this tick's travel, or after it.
fn edges_of(rider: &Sprite, ledge: Option<&Sprite>, grid: &Grid, is_before: bool) -> [Edge; 2] {
    let edge = |sprite: &Sprite, reach: f64| {
        let position = if is_before { sprite.position - sprite.stride } else { sprite.position };
        Edge { reach, y: grid.project(position).y + reach }
    };
    let top = ledge.map_or_else(Edge::default, |ledge| edge(ledge, Body::shape(ledge, grid).min.y));
    [edge(rider, Body::shape(rider, grid).max.y), top]
}

impl Perch {
    pub fn new(rider: SpriteId, ledge: Option<SpriteId>, sprites: &Arena<Sprite>, grid: &Grid) -> Self {
        Self { rider, ledge, edges: edges_of(&sprites[rider], ledge.map(|id| &sprites[id]), grid, false) }
    }

    pub fn involves(&self, id: SpriteId) -> bool {
        self.rider == id || self.ledge == Some(id)
    }

    /// Lifts the rider back onto the ledge, if growth is all that has put it below.
    pub fn restore(&self, sprites: &mut Arena<Sprite>, grid: &Grid) {
        let living = |id| sprites.get(id).filter(|sprite| !sprite.removed);
        let (Some(rider), ledge) = (living(self.rider), self.ledge.and_then(living)) else { return };
        if rider.drops_through || ledge.is_some() != self.ledge.is_some() {
            return;
        }
        let ([old_bottom, old_top], [bottom, top]) = (self.edges, edges_of(rider, ledge, grid, true));
        let growth = (bottom.reach - old_bottom.reach) - (top.reach - old_top.reach);
        let depth = (bottom.y - old_bottom.y) - (top.y - old_top.y);
        if depth > LEDGE_SLACK && depth <= growth + LEDGE_SLACK {
            sprites[self.rider].position = grid.moved_by_pixels(rider.position, DVec2::new(0.0, -depth));
        }
    }
}
