//! Movement's parts of a tick: sprites before collisions, sprites after them, then drawings.

use super::footing::{Footing, Leg};
use super::integrator::is_at_rest;
use super::{Follow, FollowPace, Motion, MoveKind, Mover, StopReason, within_limits};
use crate::base::geometry::wrap_into;
use crate::{Happening, SpriteId, Topic, World};
use glam::{BVec2, DVec2};

/// The lists are empty between ticks, and kept for their memory.
#[derive(Clone, Default)]
pub(crate) struct MovementState {
    last_serial: u64,
    /// The movers that need more once all have moved, each with where it began the tick.
    unsettled: Vec<(Mover, DVec2)>,
    /// How far tweens have taken immovable sprites this tick.
    pub(crate) glides: Vec<(SpriteId, DVec2)>,
    pub(super) chain: Vec<(Mover, Follow)>,
    /// Those whose hard follow began since the last step.
    pub(super) new_followers: Vec<Mover>,
}

impl MovementState {
    pub(super) fn next_serial(&mut self) -> u64 {
        self.last_serial += 1;
        self.last_serial
    }
}

/// The position of a mover that has only a velocity, after `dt` seconds.
#[inline]
fn coast(position: DVec2, velocity: &mut DVec2, dt: f64) -> DVec2 {
    if is_at_rest(*velocity) {
        *velocity = DVec2::ZERO;
        return position;
    }
    within_limits(position + *velocity * dt)
}

impl Motion {
    fn needs_settling(&self) -> bool {
        self.follow.is_some() || self.platformer.is_some() || self.integrator.wrap.any()
    }
}

impl World {
    /// The seconds that pass for a mover this tick, or nothing while it is frozen.
    pub fn mover_dt(&self, mover: Mover) -> Option<f64> {
        self.surface_dt(match mover {
            Mover::Sprite(id) => crate::Surface::Layer(self.sprites[id].layer),
            Mover::Drawing(id) => self.drawings[id].surface,
        })
    }

    /// Moves each sprite in creation order, records the part of that which collisions sweep, and steps its effects.
    pub(crate) fn move_sprites(&mut self, dt: f64) {
        for index in 0..self.scenes[self.open_scene].sprites.len() {
            let ids = &self.scenes[self.open_scene].sprites;
            self.sprites.prefetch_after(ids, index);
            let id = ids[index];
            let sprite = &mut self.sprites[id];
            if sprite.removed {
                sprite.stride = DVec2::ZERO;
                continue;
            }
            if sprite.figure.collider.kind != gondwana_formats::CollisionType::None {
                self.layers[sprite.layer].has_colliding_sprites = true;
            }
            let from = sprite.position;
            if sprite.topics.has(Topic::Moved) || sprite.motion.as_deref().is_some_and(Motion::needs_settling) {
                self.movement.unsettled.push((Mover::Sprite(id), from));
            }
            if sprite.motion.is_none() {
                sprite.position = coast(from, &mut sprite.velocity, dt);
                sprite.stride = sprite.position - from;
            } else {
                let (to, is_swept) = self.advance_motion(Mover::Sprite(id), dt);
                let sprite = &mut self.sprites[id];
                (sprite.position, sprite.stride) = (to, if is_swept { to - from } else { DVec2::ZERO });
            }
            self.step_sprite_effects(id, dt);
        }
        for (id, glide) in self.movement.glides.drain(..) {
            if let Some(sprite) = self.sprites.get_mut(id) {
                sprite.stride += glide;
            }
        }
    }

    /// Has the coming step treat an immovable sprite as having travelled here from `from`, so that it carries and pushes.
    pub fn note_glide(&mut self, id: SpriteId, from: DVec2) {
        let sprite = &self.sprites[id];
        if sprite.figure.collider.immovable && self.scene_dt().is_some() {
            // A sprite that wraps was brought back onto its layer after the last glide.
            let wrap = sprite.motion.as_ref().map_or(BVec2::FALSE, |motion| motion.integrator.wrap);
            let (glide, size) =
                (sprite.position - from, self.layers[sprite.layer].grid.size.as_dvec2().max(DVec2::ONE));
            self.movement.glides.push((id, DVec2::select(wrap, glide - (glide / size).round() * size, glide)));
        }
    }

    /// Where a mover is after `dt` seconds, and whether it travels there rather than jumps.
    fn advance_motion(&mut self, mover: Mover, dt: f64) -> (DVec2, bool) {
        if let Some(terms) = self.current_follow(mover).map(|following| following.terms) {
            self.suspend_platformer(mover);
            return (self.followed_position(mover, &terms, dt), terms.pace != FollowPace::Hard);
        }
        let (from, motion) = (self.mover_position(mover), self.motion_mut(mover));
        motion.follow = None;
        let to = match mover {
            _ if motion.script.is_some() => self.advance_script(mover, dt),
            Mover::Sprite(id) if motion.platformer.is_some() => from + self.drive_platformer(id, dt) * dt,
            _ => {
                let (integrator, acceleration) = (motion.integrator, motion.acceleration);
                let velocity = self.body_of(mover).velocity;
                *velocity = integrator.accelerate(*velocity, acceleration, dt);
                from + *velocity * dt
            }
        };
        (within_limits(to), true)
    }

    fn advance_script(&mut self, mover: Mover, dt: f64) -> DVec2 {
        self.suspend_platformer(mover);
        let (from, topics) = (self.mover_position(mover), self.body_of(mover).topics);
        let (motion, ground) = match mover {
            Mover::Sprite(id) => {
                let sprite = &mut self.sprites[id];
                let ground = sprite.needs_footing(&self.layers[sprite.layer].grid).then_some(sprite.layer);
                (&mut sprite.motion, ground)
            }
            Mover::Drawing(id) => (&mut self.drawings[id].motion, None),
        };
        let Some(Motion { script: Some(script), footing, .. }) = motion.as_deref_mut() else { return from };
        let mut ground = ground.filter(|_| script.summary.kind == MoveKind::Path);
        let reached = |waypoint| self.events.raise(topics, mover.into(), waypoint);
        let walked = |leg: Leg| ground = ground.filter(|&layer| leg.is_open(layer, &self.layers));
        let (to, is_complete) = script.advance(from, dt, reached, walked);
        *footing = ground.map(|layer| Footing { layer, position: to });
        if is_complete {
            self.end_script(mover, StopReason::Completed);
        }
        to
    }

    pub(super) fn wrap_sprite(&mut self, id: SpriteId) {
        let sprite = &mut self.sprites[id];
        let Some(motion) = &mut sprite.motion else { return };
        let (from, crate::Grid { size, first, .. }) = (sprite.position, self.layers[sprite.layer].grid);
        for axis in (0..2).filter(|&axis| motion.integrator.wrap.test(axis) && size[axis] > 0) {
            // Rounding must not leave a sprite that reaches the far edge a hair short of it.
            let (count, value) = (f64::from(size[axis]), from[axis] - f64::from(first[axis]));
            let wrapped = wrap_into(value, count);
            sprite.position[axis] =
                f64::from(first[axis]) + if count - wrapped <= super::DISTANCE_SLACK { 0.0 } else { wrapped };
        }
        if let Some(script) = &mut motion.script {
            script.wrapped_by += (sprite.position - from).round();
        }
        if let Some(footing) = motion.footing.as_mut().filter(|footing| footing.position == from) {
            footing.position = sprite.position;
        }
    }

    /// Wraps what has just moved, puts hard followers on their targets, and raises `moved`.
    pub(crate) fn settle_movers(&mut self) {
        let mut unsettled = std::mem::take(&mut self.movement.unsettled);
        for &(mover, _) in &unsettled {
            if let Mover::Sprite(id) = mover {
                self.wrap_sprite(id);
                self.settle_platformer(id);
            }
        }
        unsettled.iter().for_each(|&(mover, _)| self.settle_follower(mover));
        for (mover, from) in unsettled.drain(..) {
            let (to, topics) = (self.mover_position(mover), self.body_of(mover).topics);
            if from != to {
                self.events.raise(topics, mover.into(), Happening::Moved { from, to });
            }
        }
        self.movement.unsettled = unsettled;
    }

    pub(crate) fn move_drawings(&mut self) {
        let moving = self.stepped_drawings().filter_map(|&id| {
            let drawing = &self.drawings[id];
            let may_move = !drawing.removed && (drawing.motion.is_some() || drawing.velocity != DVec2::ZERO);
            may_move.then_some((Mover::Drawing(id), drawing.position))
        });
        let unsettled = Vec::from_iter(moving);
        for &(mover, from) in &unsettled {
            let Some(dt) = self.mover_dt(mover) else { continue };
            let body = self.body_of(mover);
            let to =
                if body.motion.is_none() { coast(from, body.velocity, dt) } else { self.advance_motion(mover, dt).0 };
            *self.body_of(mover).position = to;
        }
        // Before, so that what follows a child finds it in place, and after, for groups that follow.
        self.carry_children_of(&unsettled);
        self.movement.unsettled.extend(&unsettled);
        self.settle_movers();
        self.carry_children_of(&unsettled);
    }

    fn carry_children_of(&mut self, movers: &[(Mover, DVec2)]) {
        for &(mover, _) in movers {
            if let Mover::Drawing(id) = mover {
                self.carry_children(id);
            }
        }
    }
}
