//! How sprites and drawings move. Each tick, one thing owns a mover: a follow if it has one, else a scripted move,
//! else the integrator. Sprites move in cells and drawings in pixels.

mod follow;
mod footing;
mod integrator;
mod ladders;
mod path;
mod platformer;
mod script;
mod step;

pub use follow::{Follow, FollowId, FollowPace, FollowTarget};
pub use integrator::Integrator;
pub use platformer::{Platformer, PlatformerId, PlatformerSettings};
pub use script::{Curve, MoveId, MoveKind, MovePace, MoveSummary, StopReason};
pub(crate) use step::MovementState;

use crate::base::digest::Digest;
use crate::world::events::{Happening, Topics};
use crate::{DrawingId, Object, SpriteId, World};
use glam::DVec2;
use gondwana_formats::{limits, named_enum};

/// A distance counts as covered this early, in the mover's units.
const DISTANCE_SLACK: f64 = 1e-9;

/// A sprite or a drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mover {
    Sprite(SpriteId),
    Drawing(DrawingId),
}

impl From<Mover> for Object {
    #[inline]
    fn from(mover: Mover) -> Self {
        match mover {
            Mover::Sprite(id) => Self::Sprite(id),
            Mover::Drawing(id) => Self::Drawing(id),
        }
    }
}

impl Mover {
    #[inline]
    pub fn of(object: Object) -> Option<Self> {
        match object {
            Object::Sprite(id) => Some(Self::Sprite(id)),
            Object::Drawing(id) => Some(Self::Drawing(id)),
            _ => None,
        }
    }
}

named_enum! {
    /// What owns a mover.
    pub enum MotionMode as "motion" { Follow = "follow", Script = "script", Integrated = "integrated", Still = "still" }
}

/// All that moves a mover besides its velocity. Most have none.
#[derive(Clone, Default)]
pub(crate) struct Motion {
    acceleration: DVec2,
    integrator: Integrator,
    script: Option<script::ScriptedMove>,
    /// The last move to complete, whose event may still be in the queue.
    completed: Option<MoveId>,
    footing: Option<footing::Footing>,
    follow: Option<follow::Following>,
    platformer: Option<Box<Platformer>>,
}

/// The fields that sprites and drawings both move by.
struct Body<'a> {
    position: &'a mut DVec2,
    velocity: &'a mut DVec2,
    motion: &'a mut Option<Box<Motion>>,
    topics: Topics,
}

#[inline]
pub(crate) fn within_limits(position: DVec2) -> DVec2 {
    position.clamp(DVec2::splat(-limits::POSITION), DVec2::splat(limits::POSITION))
}

/// Movers passed to these must not have been swept.
impl World {
    #[inline]
    fn body_of(&mut self, mover: Mover) -> Body<'_> {
        match mover {
            Mover::Sprite(id) => {
                let crate::Sprite { position, velocity, motion, topics, .. } = &mut self.sprites[id];
                Body { position, velocity, motion, topics: *topics }
            }
            Mover::Drawing(id) => {
                let crate::Drawing { position, velocity, motion, topics, .. } = &mut self.drawings[id];
                Body { position, velocity, motion, topics: *topics }
            }
        }
    }

    /// Nothing for a mover that has none, or that has been swept.
    fn motion_of(&self, mover: Mover) -> Option<&Motion> {
        match mover {
            Mover::Sprite(id) => self.sprites.get(id)?.motion.as_deref(),
            Mover::Drawing(id) => self.drawings.get(id)?.motion.as_deref(),
        }
    }

    fn motion_mut(&mut self, mover: Mover) -> &mut Motion {
        self.body_of(mover).motion.get_or_insert_default()
    }

    pub fn mover_position(&self, mover: Mover) -> DVec2 {
        match mover {
            Mover::Sprite(id) => self.sprites[id].position,
            Mover::Drawing(id) => self.drawings[id].position,
        }
    }

    /// Teleports a drawing.
    pub fn place_drawing(&mut self, id: DrawingId, to: DVec2) {
        let drawing = &mut self.drawings[id];
        let from = std::mem::replace(&mut drawing.position, to);
        if from != to {
            self.events.raise(drawing.topics, id.into(), Happening::Moved { from, to });
            self.carry_children(id);
        }
    }

    #[inline]
    pub fn velocity(&self, mover: Mover) -> DVec2 {
        match mover {
            Mover::Sprite(id) => self.sprites[id].velocity,
            Mover::Drawing(id) => self.drawings[id].velocity,
        }
    }

    /// Ends any move or follow.
    #[inline]
    pub fn set_velocity(&mut self, mover: Mover, velocity: DVec2) {
        let body = self.body_of(mover);
        *body.velocity = velocity;
        if body.motion.is_some() {
            self.unfollow(mover);
        }
    }

    pub fn acceleration(&self, mover: Mover) -> DVec2 {
        self.motion_of(mover).map_or(DVec2::ZERO, |motion| motion.acceleration)
    }

    /// Ends any move or follow.
    pub fn set_acceleration(&mut self, mover: Mover, acceleration: DVec2) {
        self.unfollow(mover);
        if acceleration != self.acceleration(mover) {
            self.motion_mut(mover).acceleration = acceleration;
        }
    }

    pub fn integrator(&self, mover: Mover) -> Integrator {
        self.motion_of(mover).map(|motion| motion.integrator).unwrap_or_default()
    }

    pub fn integrator_mut(&mut self, mover: Mover) -> &mut Integrator {
        &mut self.motion_mut(mover).integrator
    }

    /// Ends any move or follow, and zeroes velocity and acceleration.
    pub fn stop_mover(&mut self, mover: Mover) {
        self.unfollow(mover);
        self.come_to_rest(mover);
    }

    fn come_to_rest(&mut self, mover: Mover) {
        let body = self.body_of(mover);
        *body.velocity = DVec2::ZERO;
        if let Some(motion) = body.motion {
            motion.acceleration = DVec2::ZERO;
        }
    }

    pub fn motion_mode(&self, mover: Mover) -> MotionMode {
        match self.motion_of(mover) {
            _ if self.current_follow(mover).is_some() => MotionMode::Follow,
            Some(motion) if motion.script.is_some() => MotionMode::Script,
            Some(motion) if motion.acceleration != DVec2::ZERO || motion.platformer.is_some() => MotionMode::Integrated,
            _ if self.velocity(mover) != DVec2::ZERO => MotionMode::Integrated,
            _ => MotionMode::Still,
        }
    }
}

impl Motion {
    /// Whether gravity pulls it down the screen. On a layer that is seen from above, only a controller's does.
    #[inline]
    pub(crate) fn has_weight(&self, is_seen_from_the_side: bool) -> bool {
        self.platformer.is_some() || (is_seen_from_the_side && self.acceleration.y > 0.0)
    }

    /// Shifts any move along with the mover's group. Says whether the mover goes too, which a follower does not.
    pub(crate) fn carry(&mut self, by: DVec2) -> bool {
        if let Some(script) = &mut self.script {
            script.wrapped_by += by;
        }
        self.follow.is_none()
    }

    pub(crate) fn digest(motion: Option<&Self>, velocity: DVec2, digest: &mut Digest) {
        digest.points([velocity]);
        let Some(Self { acceleration, integrator, script, follow, platformer, .. }) = motion else { return };
        digest.points([*acceleration]);
        digest.numbers([integrator.max_speed.unwrap_or(0.0), integrator.damping]);
        digest.add((integrator.wrap, script.is_some(), follow.is_some(), platformer.is_some()));
        script.iter().for_each(|script| script.digest(digest));
        follow.iter().for_each(|follow| follow.digest(digest));
        platformer.iter().for_each(|platformer| platformer.digest(digest));
    }
}
