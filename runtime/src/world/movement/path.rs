//! Walking a list of waypoints at one speed. Distance left over at a waypoint goes into the next leg.

use super::footing::Leg;
use super::script::step_toward;
use crate::base::digest::Digest;
use crate::{Direction, Grid, Happening};
use glam::DVec2;
use std::f64::consts::SQRT_2;

#[derive(Clone)]
pub(super) struct Path {
    /// Never empty.
    waypoints: Vec<DVec2>,
    next: usize,
    /// Where the sprite set out, until it reaches the first waypoint.
    start: Option<DVec2>,
    speed: f64,
    loops: bool,
    grid: Grid,
}

impl Path {
    pub fn new(start: DVec2, waypoints: Vec<DVec2>, speed: f64, loops: bool, grid: &Grid) -> Self {
        Self { waypoints, next: 0, start: Some(start), speed, loops, grid: *grid }
    }

    fn leg(&self) -> Leg {
        let before = self.waypoints[self.next.checked_sub(1).unwrap_or(self.waypoints.len() - 1)];
        Leg { from: self.start.unwrap_or(before), to: self.waypoints[self.next], is_first: self.start.is_some() }
    }

    /// What puts `to` beside `from`, if they are neighbours across the seam of a layer that repeats.
    fn seam_crossing(&self, from: DVec2, to: DVec2) -> DVec2 {
        let (gap, periods) = (to - from, DVec2::select(self.grid.wrap, self.grid.size.as_dvec2(), DVec2::ZERO));
        let crosses = gap.abs().cmpeq(periods - 1.0) & periods.cmpgt(DVec2::splat(2.0));
        DVec2::select(crosses, -gap.signum() * periods, DVec2::ZERO)
    }

    /// How much longer the present leg is in cell numbers than on the ground. Where rows or columns are staggered, some
    /// neighbours differ in both numbers and yet are no further off than the rest.
    fn stretch(&self) -> f64 {
        let Leg { from, to, .. } = self.leg();
        let to = to + self.seam_crossing(from, to);
        let leads_there = |direction: &&Direction| self.grid.step(from.as_i64vec2(), **direction).as_dvec2() == to;
        let is_from_a_cell = self.grid.staggering().is_some() && from == from.round();
        match self.grid.directions().iter().filter(|_| is_from_a_cell).find(leads_there) {
            Some(&direction) if self.grid.is_across_corner(direction) => from.distance(to) / SQRT_2,
            Some(_) => from.distance(to),
            None => 1.0,
        }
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
            let (goal, stretch) = (cell + *shift, self.stretch());
            if let Some(on_the_way) = step_toward(position, goal, reach * stretch, 0.0) {
                return (on_the_way, false);
            }
            reach = (reach - position.distance(goal) / stretch).max(0.0);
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
