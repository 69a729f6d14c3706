//! Takes a platformer's sprite onto ladders, along them and off them.

use crate::base::geometry::{Area, PIXEL_SLACK};
use crate::{Piece, Platformer, QueryFilter, SpriteId, World};
use glam::dvec2;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Climbing {
    pub axis: f64,
    pub holds_on: bool,
}

impl Platformer {
    /// Climbs at this share of full speed, from -1 for up to 1 for down, until it is changed.
    pub fn climb(&mut self, axis: f64) {
        self.climbing.axis = axis.clamp(-1.0, 1.0);
    }

    pub fn is_climbing(&self) -> bool {
        self.climbing.holds_on
    }
}

impl World {
    /// How far above a sprite's feet, and how far below them, the ladders that it is at go on, if it is at any.
    fn ladder_reach(&mut self, id: SpriteId) -> Option<(f64, f64)> {
        let body = self.body_rect(Piece::Sprite(id));
        // By the middle third of the body, so that it does not hang beside a ladder by its fingertips.
        let third = dvec2(body.size().x / 3.0, 0.0);
        let column = Area { min: body.min + third, max: body.max - third + dvec2(0.0, 1.0) };
        let found = self.query(self.sprites[id].layer, column, &QueryFilter::default());
        let ladders = found.into_iter().filter(|&piece| self.figure(piece).collider.is_ladder);
        let ladder = ladders.map(|piece| self.body_rect(piece)).reduce(Area::union)?;
        Some((body.max.y - ladder.min.y, ladder.max.y - body.max.y))
    }

    /// The vertical velocity that a ladder gives a sprite this tick, if it is on one.
    pub(super) fn work_ladder(&mut self, id: SpriteId, dt: f64) -> Option<f64> {
        let platformer = self.sprites[id].motion.as_ref()?.platformer.as_ref()?;
        let (Climbing { axis, holds_on }, speed) = (platformer.climbing, platformer.climb_speed);
        // A jump that could take hold again at once would never leave the ladder.
        if !platformer.enabled || !(holds_on || (axis != 0.0 && !platformer.is_jumping())) {
            return None;
        }
        let reach = self.ladder_reach(id);
        // What the game has thrown up faster than it climbs leaves the ladder.
        let is_launched = self.sprites[id].velocity.y < -speed * (1.0 + 1e-9);
        let sprite = &mut self.sprites[id];
        let (cell, contacts) = (f64::from(self.layers[sprite.layer].grid.tile.y), sprite.contacts);
        let goes_below = reach.is_some_and(|(_, below)| below > PIXEL_SLACK);
        let vy = reach.filter(|_| !is_launched).and_then(|(above, _)| match axis {
            _ if axis > 0.0 => (!contacts.ground || (contacts.on_one_way && goes_below)).then_some(axis * speed),
            // At the top it stands on a ledge if there is one, and otherwise on the ladder.
            _ if above <= PIXEL_SLACK => (holds_on && !contacts.ground).then_some(0.0),
            _ if axis < 0.0 => Some((axis * speed).max(-above / cell / dt)),
            _ => (!contacts.ground).then_some(0.0),
        });
        if holds_on || vy.is_some() {
            sprite.drops_through = vy.is_some() && axis > 0.0 && goes_below;
        }
        if holds_on && vy.is_none() && !is_launched {
            sprite.velocity.y = sprite.velocity.y.max(0.0);
        }
        sprite.motion.as_mut()?.platformer.as_mut()?.climbing.holds_on = vy.is_some();
        vy
    }
}
