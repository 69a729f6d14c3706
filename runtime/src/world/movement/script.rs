//! Scripted moves: over a duration, at a speed, or along a path. They set the position and never the velocity.

use super::footing::Leg;
use super::path::Path;
use super::{DISTANCE_SLACK, Mover, within_limits};
use crate::base::digest::Digest;
use crate::base::ramp::{Ramp, RampCurve};
use crate::{Easing, Event, Happening, Object, SpriteId, World};
use glam::DVec2;
use gondwana_formats::named_enum;

/// No two moves of a world have the same one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MoveId(pub u64);

named_enum! {
    pub enum MoveKind as "kind of move" { To = "move_to", Toward = "move_toward", Path = "follow_path" }
}

named_enum! {
    pub enum StopReason as "reason" {
        Completed = "completed",
        Cancelled = "cancelled",
        Replaced = "replaced",
        Removed = "removed",
    }
}

/// What a move's events tell of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveSummary {
    pub id: MoveId,
    pub kind: MoveKind,
    pub goal: DVec2,
}

#[derive(Clone, Copy, Debug)]
pub enum Curve {
    Named(Easing),
    /// The share of the way at the end of the next step, which the caller keeps up with [`World::supply_share`].
    Supplied(f64),
}

/// Neither number may be negative.
#[derive(Clone, Copy, Debug)]
pub enum MovePace {
    Duration(f64, Curve),
    Speed(f64),
}

#[derive(Clone)]
enum Course {
    Timed { origin: DVec2, ramp: Ramp },
    Straight { speed: f64 },
    Path(Path),
}

#[derive(Clone)]
pub(super) struct ScriptedMove {
    pub summary: MoveSummary,
    course: Course,
    snap: f64,
    /// How far wrapping, or a group, has moved the mover since the start. A course is laid in unwrapped coordinates.
    pub wrapped_by: DVec2,
}

/// One step of `reach` straight at `goal`, or nothing if that, or `snap`, covers the distance.
pub(super) fn step_toward(position: DVec2, goal: DVec2, reach: f64, snap: f64) -> Option<DVec2> {
    let distance = position.distance(goal);
    (distance > reach.max(snap) + DISTANCE_SLACK).then(|| position + (goal - position) * (reach / distance))
}

pub(super) fn is_within_snap(position: DVec2, goal: DVec2, snap: f64) -> bool {
    snap > 0.0 && position.distance(goal) <= snap + DISTANCE_SLACK
}

impl ScriptedMove {
    /// The position after `dt` seconds, and whether that completes the move. `reached` hears of each waypoint, and
    /// `walked` of each leg of a path that it was on.
    pub fn advance(
        &mut self,
        position: DVec2,
        dt: f64,
        reached: impl FnMut(Happening),
        walked: impl FnMut(Leg),
    ) -> (DVec2, bool) {
        let (goal, snap) = (self.summary.goal + self.wrapped_by, self.snap);
        let on_the_way = match &mut self.course {
            Course::Timed { origin, ramp } => {
                ramp.elapsed += dt;
                let next = ramp.share().map(|share| *origin + self.wrapped_by + (self.summary.goal - *origin) * share);
                next.filter(|&next| !is_within_snap(next, goal, snap))
            }
            Course::Straight { speed } => step_toward(position, goal, *speed * dt, snap).filter(|_| *speed > 0.0),
            Course::Path(path) => return path.advance(position, &mut self.wrapped_by, dt, reached, walked),
        };
        (on_the_way.unwrap_or(goal), on_the_way.is_none())
    }

    pub fn digest(&self, digest: &mut Digest) {
        digest.add(self.summary.kind);
        digest.points([self.summary.goal, self.wrapped_by]);
        match &self.course {
            Course::Timed { origin, ramp } => {
                digest.numbers([origin.x, origin.y, ramp.duration, ramp.elapsed, self.snap]);
                digest.add(&ramp.curve);
            }
            Course::Straight { speed } => digest.numbers([*speed, self.snap]),
            Course::Path(path) => path.digest(digest),
        }
    }
}

impl World {
    /// Starts a move in place of the present one. It completes early once it is within `snap` of the goal.
    pub fn start_move(&mut self, mover: Mover, goal: DVec2, pace: MovePace, snap: f64) -> MoveId {
        match pace {
            MovePace::Duration(duration, Curve::Named(easing)) => {
                self.start_move_along(mover, goal, Ramp::new(duration, RampCurve::Named(easing.into())), snap)
            }
            MovePace::Duration(duration, Curve::Supplied(share)) => {
                self.start_move_along(mover, goal, Ramp::new(duration, RampCurve::Supplied(share)), snap)
            }
            MovePace::Speed(speed) => {
                self.start_script(mover, MoveKind::Toward, within_limits(goal), Course::Straight { speed }, snap)
            }
        }
    }

    #[doc(hidden)]
    pub fn start_move_along(&mut self, mover: Mover, goal: DVec2, ramp: Ramp, snap: f64) -> MoveId {
        let course = Course::Timed { origin: self.mover_position(mover), ramp };
        self.start_script(mover, MoveKind::To, within_limits(goal), course, snap)
    }

    /// Starts a move through `waypoints`, in place of the present one.
    pub fn follow_path(
        &mut self,
        id: SpriteId,
        waypoints: Vec<DVec2>,
        speed: f64,
        loops: bool,
    ) -> crate::Result<MoveId> {
        let goal = *waypoints.last().ok_or("a path needs at least one waypoint")?;
        let sprite = &self.sprites[id];
        let path = Path::new(sprite.position, waypoints, speed, loops, &self.layers[sprite.layer].grid);
        Ok(self.start_script(Mover::Sprite(id), MoveKind::Path, goal, Course::Path(path), 0.0))
    }

    fn start_script(&mut self, mover: Mover, kind: MoveKind, goal: DVec2, course: Course, snap: f64) -> MoveId {
        let summary = MoveSummary { id: MoveId(self.movement.next_serial()), kind, goal };
        if self.is_valid(mover.into()) {
            self.end_script(mover, StopReason::Replaced);
            self.come_to_rest(mover);
            self.motion_mut(mover).script = Some(ScriptedMove { summary, course, snap, wrapped_by: DVec2::ZERO });
            let topics = self.body_of(mover).topics;
            self.events.raise(topics, mover.into(), Happening::MoveStarted(summary));
        }
        summary.id
    }

    pub fn cancel_move(&mut self, mover: Mover) {
        self.end_script(mover, StopReason::Cancelled);
    }

    /// Ends the move of an object that has been removed, if it has one.
    pub(crate) fn abandon_move(&mut self, object: Object) {
        Mover::of(object).into_iter().for_each(|mover| self.end_script(mover, StopReason::Removed));
    }

    /// Every move ends in one event, listened to or not, since whoever started it may be waiting.
    pub(super) fn end_script(&mut self, mover: Mover, reason: StopReason) {
        let Some(motion) = self.body_of(mover).motion else { return };
        let Some(ScriptedMove { summary, .. }) = motion.script.take() else { return };
        if reason == StopReason::Completed {
            motion.completed = Some(summary.id);
        }
        let reason = if self.is_valid(mover.into()) { reason } else { StopReason::Removed };
        self.events.push(Event { target: mover.into(), what: Happening::MoveStopped(summary, reason) });
    }

    fn script_of(&self, mover: Mover, id: MoveId) -> Option<&ScriptedMove> {
        self.motion_of(mover)?.script.as_ref().filter(|script| script.summary.id == id && self.is_valid(mover.into()))
    }

    pub fn is_move_running(&self, mover: Mover, id: MoveId) -> bool {
        self.script_of(mover, id).is_some()
    }

    /// Whether this is the last move that the mover completed.
    pub fn has_completed_move(&self, mover: Mover, id: MoveId) -> bool {
        self.motion_of(mover).is_some_and(|motion| motion.completed == Some(id))
    }

    /// The share of a timed move's duration that will have passed after the next step, if its curve is needed there.
    pub fn next_time_share(&self, mover: Mover, id: MoveId) -> Option<f64> {
        let Course::Timed { ramp, .. } = &self.script_of(mover, id)?.course else { return None };
        ramp.at(ramp.elapsed + self.mover_dt(mover)?).progress().filter(|_| self.current_follow(mover).is_none())
    }

    /// Gives a move's curve its value at [`World::next_time_share`]. A move that is over ignores it.
    pub fn supply_share(&mut self, mover: Mover, id: MoveId, share: f64) {
        if self.is_move_running(mover, id)
            && let Some(ScriptedMove { course: Course::Timed { ramp, .. }, .. }) = &mut self.motion_mut(mover).script
        {
            ramp.curve = RampCurve::Supplied(share);
        }
    }
}
