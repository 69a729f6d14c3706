//! Following: keeping to a goal that is worked out afresh each tick.

use super::script::{is_within_snap, step_toward};
use super::{Mover, within_limits};
use crate::base::digest::Digest;
use crate::{LayerId, Object, World};
use glam::DVec2;

/// An eased follow covers its share of the gap this many times a second, whatever the tick rate.
const SMOOTHING_RATE: f64 = 60.0;

/// No two follows of a world have the same one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FollowId(u64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FollowTarget {
    /// A sprite, a composite or a drawing.
    Object(Object),
    /// A world point, which the caller keeps up with [`World::supply_point`]. The follower waits for the first.
    Point(Option<DVec2>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FollowPace {
    Hard,
    Speed(f64),
    /// The share of the gap that closes in a sixtieth of a second, from 0 to 1.
    Eased(f64),
}

impl FollowPace {
    /// Where an easing is read to give the share of a follow with this duration.
    pub fn time_share(duration: f64) -> f64 {
        (1.0 / (SMOOTHING_RATE * duration)).min(1.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Follow {
    pub target: FollowTarget,
    pub pace: FollowPace,
    pub snap: f64,
    /// In cells, unless neither party is on a grid.
    pub offset: DVec2,
    /// Only for a follower that is a drawing.
    pub pixel_offset: DVec2,
}

#[derive(Clone)]
pub(super) struct Following {
    id: FollowId,
    pub terms: Follow,
    /// The last tick in which a hard follower was put on its settled target.
    settled: u64,
}

enum Place {
    Grid(LayerId, DVec2),
    Pixel(DVec2),
}

impl Following {
    pub fn digest(&self, digest: &mut Digest) {
        let Follow { target, pace, snap, offset, pixel_offset } = self.terms;
        match target {
            FollowTarget::Object(object) => digest.add(object),
            FollowTarget::Point(point) => digest.points([point.unwrap_or_default()]),
        }
        digest.points([offset, pixel_offset]);
        digest.numbers(match pace {
            FollowPace::Hard => [0.0, 0.0, snap],
            FollowPace::Speed(speed) => [speed, 0.0, snap],
            FollowPace::Eased(share) => [0.0, share, snap],
        });
    }
}

impl World {
    /// Starts following from rest, in place of any move or follow.
    pub fn follow(&mut self, mover: Mover, terms: Follow) -> crate::Result<FollowId> {
        if terms.target == FollowTarget::Object(mover.into()) {
            return Err("nothing can follow itself".to_owned());
        }
        self.stop_mover(mover);
        let id = FollowId(self.movement.next_serial());
        self.motion_mut(mover).follow = Some(Following { id, terms, settled: 0 });
        self.movement.new_followers.extend((terms.pace == FollowPace::Hard).then_some(mover));
        Ok(id)
    }

    /// Starts a hard follow, and jumps onto the target without waiting for the tick.
    pub fn follow_at_once(&mut self, mover: Mover, target: Object) -> crate::Result<()> {
        let (target, zero) = (FollowTarget::Object(target), DVec2::ZERO);
        let terms = Follow { target, pace: FollowPace::Hard, snap: 0.0, offset: zero, pixel_offset: zero };
        self.follow(mover, terms)?;
        *self.body_of(mover).position = self.followed_position(mover, &terms, 0.0);
        Ok(())
    }

    /// Ends any follow, and any move too.
    pub fn unfollow(&mut self, mover: Mover) {
        if let Some(motion) = self.body_of(mover).motion {
            motion.follow = None;
            self.cancel_move(mover);
        }
    }

    /// A follow ends when either party is removed.
    pub(super) fn current_follow(&self, mover: Mover) -> Option<&Following> {
        let following = self.motion_of(mover)?.follow.as_ref().filter(|_| self.is_valid(mover.into()))?;
        match following.terms.target {
            FollowTarget::Object(target) if !self.is_valid(target) => None,
            _ => Some(following),
        }
    }

    pub fn is_follow_running(&self, mover: Mover, id: FollowId) -> bool {
        self.current_follow(mover).is_some_and(|following| following.id == id)
    }

    /// Moves the point that is followed. A follow that is over ignores it.
    pub fn supply_point(&mut self, mover: Mover, id: FollowId, point: DVec2) {
        if self.is_follow_running(mover, id)
            && let Some(following) = &mut self.motion_mut(mover).follow
        {
            following.terms.target = FollowTarget::Point(Some(point));
        }
    }

    fn place_of_target(&self, target: FollowTarget) -> Option<Place> {
        match target {
            FollowTarget::Object(Object::Sprite(id)) => {
                Some(Place::Grid(self.sprites[id].layer, self.sprites[id].position))
            }
            FollowTarget::Object(Object::Drawing(id)) => Some(Place::Pixel(self.drawings[id].position)),
            FollowTarget::Object(Object::Composite(id)) => {
                Some(Place::Grid(self.composites[id].layer()?, self.composite_position(id)))
            }
            FollowTarget::Object(_) => None,
            FollowTarget::Point(point) => point.map(Place::Pixel),
        }
    }

    /// The goal in the follower's units, and how many of those one unit of speed is.
    fn goal_of_follower(&self, mover: Mover, terms: &Follow) -> Option<(DVec2, f64)> {
        let (goal, scale) = match (self.place_of_target(terms.target)?, mover) {
            (Place::Grid(_, cell), Mover::Sprite(_)) => (cell + terms.offset, 1.0),
            (Place::Grid(layer, cell), Mover::Drawing(_)) => {
                let (grid, cell) = (&self.layers[layer].grid, cell + terms.offset);
                let anchor = grid.anchor(cell);
                let drawn = match terms.target {
                    FollowTarget::Object(target) => anchor + self.unrounding(target),
                    FollowTarget::Point(_) => anchor,
                };
                (drawn + terms.pixel_offset, anchor.distance(grid.anchor(cell + DVec2::X)).max(1.0))
            }
            (Place::Pixel(point), Mover::Sprite(id)) => {
                (self.layers[self.sprites[id].layer].grid.unproject(point) + terms.offset, 1.0)
            }
            (Place::Pixel(point), Mover::Drawing(_)) => (point + terms.offset + terms.pixel_offset, 1.0),
        };
        let to_center = match (mover, terms.target) {
            (Mover::Drawing(id), FollowTarget::Object(target)) if self.drawings[id].is_centered() => {
                self.offset_to_center(target)
            }
            _ => None,
        };
        Some((within_limits(to_center.map_or(goal, |offset| goal + offset)), scale))
    }

    /// Where a follower is after `dt` seconds.
    pub(super) fn followed_position(&self, mover: Mover, terms: &Follow, dt: f64) -> DVec2 {
        let position = self.mover_position(mover);
        let Some((goal, scale)) = self.goal_of_follower(mover, terms) else { return position };
        match terms.pace {
            FollowPace::Hard => goal,
            FollowPace::Speed(speed) => {
                step_toward(position, goal, speed * scale * dt, terms.snap * scale).unwrap_or(goal)
            }
            FollowPace::Eased(share) => {
                let next = position + (goal - position) * (1.0 - libm::pow(1.0 - share, SMOOTHING_RATE * dt));
                if is_within_snap(next, goal, terms.snap) { goal } else { next }
            }
        }
    }

    /// A hard follow takes no time, so one that begins while time is frozen still puts its mover in place.
    pub(crate) fn place_frozen_followers(&mut self) {
        for mover in std::mem::take(&mut self.movement.new_followers) {
            if self.is_valid(mover.into())
                && self.mover_dt(mover).is_none()
                && let Some(&Following { terms, .. }) = self.current_follow(mover)
                && terms.pace == FollowPace::Hard
            {
                *self.body_of(mover).position = self.followed_position(mover, &terms, 0.0);
            }
        }
    }

    /// Puts a hard follower on its target. A chain of them is placed from its head, so that none trails by a tick.
    pub(super) fn settle_follower(&mut self, mover: Mover) {
        let (tick, mut chain) = (self.tick, std::mem::take(&mut self.movement.chain));
        let is_alike = |other: &Mover| std::mem::discriminant(other) == std::mem::discriminant(&mover);
        let mut next = Some(mover);
        while let Some(link) = next.filter(|&link| self.current_follow(link).is_some() && self.mover_dt(link).is_some())
            && let Some(following) = &mut self.motion_mut(link).follow
            && following.terms.pace == FollowPace::Hard
            && following.settled != tick
        {
            following.settled = tick;
            chain.push((link, following.terms));
            next = match following.terms.target {
                FollowTarget::Object(target) => Mover::of(target).filter(is_alike),
                FollowTarget::Point(_) => None,
            };
        }
        while let Some((link, terms)) = chain.pop() {
            *self.body_of(link).position = self.followed_position(link, &terms, 0.0);
            if let Mover::Sprite(id) = link {
                self.wrap_sprite(id);
            }
        }
        self.movement.chain = chain;
    }
}
