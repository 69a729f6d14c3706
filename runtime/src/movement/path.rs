//! Walking a list of waypoints at one speed. Distance left over at a waypoint goes into the next leg.

use super::footing::Leg;
use super::script::step_toward;
use crate::digest::Digest;
use crate::{Grid, Happening};
use glam::DVec2;

pub(super) struct Path {
    /// Never empty.
    waypoints: Vec<DVec2>,
    next: usize,
    /// Where the sprite set out, until it reaches the first waypoint.
    start: Option<DVec2>,
    speed: f64,
    loops: bool,
    /// The layer's columns and rows on the axes where it repeats, and else 0.
    periods: DVec2,
}

impl Path {
    pub fn new(start: DVec2, waypoints: Vec<DVec2>, speed: f64, loops: bool, grid: &Grid) -> Self {
        let periods = DVec2::select(grid.wrap, grid.size.as_dvec2(), DVec2::ZERO);
        Self { waypoints, next: 0, start: Some(start), speed, loops, periods }
    }

    fn leg(&self) -> Leg {
        let before = self.waypoints[self.next.checked_sub(1).unwrap_or(self.waypoints.len() - 1)];
        Leg { from: self.start.unwrap_or(before), to: self.waypoints[self.next], is_first: self.start.is_some() }
    }

    /// What puts `to` beside `from`, if they are neighbours across the seam of a layer that repeats.
    fn seam_crossing(&self, from: DVec2, to: DVec2) -> DVec2 {
        let gap = to - from;
        let crosses = gap.abs().cmpeq(self.periods - 1.0) & self.periods.cmpgt(DVec2::splat(2.0));
        DVec2::select(crosses, -gap.signum() * self.periods, DVec2::ZERO)
    }

    /// The position after `dt` seconds, and whether the path is done. Every waypoint is moved by `shift`.
    pub fn advance(
        &mut self,
        mut position: DVec2,
        shift: &mut DVec2,
        dt: f64,
        mut reached: impl FnMut(Happening),
        mut walked: impl FnMut(Leg),
    ) -> (DVec2, bool) {
        let mut reach = self.speed * dt;
        // At most one lap in a tick, since a loop may have no length.
        for _ in 0..self.waypoints.len() {
            walked(self.leg());
            let cell = self.waypoints[self.next];
            let goal = cell + *shift;
            if let Some(on_the_way) = step_toward(position, goal, reach, 0.0) {
                return (on_the_way, false);
            }
            reach = (reach - position.distance(goal)).max(0.0);
            (position, self.start) = (goal, None);
            reached(Happening::Waypoint { index: self.next as u32, cell });
            self.next = (self.next + 1) % self.waypoints.len();
            if self.next == 0 && !self.loops {
                return (position, true);
            }
            *shift += self.seam_crossing(cell, self.waypoints[self.next]);
        }
        (position, false)
    }

    pub fn digest(&self, digest: &mut Digest) {
        digest.add((self.waypoints.len(), self.next, self.loops));
        digest.points([self.waypoints[self.next]]);
        digest.numbers([self.speed]);
    }
}
