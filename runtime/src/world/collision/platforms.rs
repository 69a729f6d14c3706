//! What a moving immovable sprite does to movers before they take their own step: it carries those that stand on it,
//! pushes those in its way, and through them does the same to stacks and rows. Walls stop all of them.

use super::body::Roles;
use super::impact::{Impact, normal_on, stands_on};
use super::solver::Solver;
use super::space::{Found, Party};
use crate::base::geometry::Area;
use glam::DVec2;
use std::collections::{BTreeMap, VecDeque};

/// A mover that has to go some way along the axis in hand.
#[derive(Clone, Copy)]
struct Shove {
    distance: f64,
    /// What pushes it. One that is only carried pushes nothing in its turn.
    pusher: Option<usize>,
}

/// A mover on a platform or on another rider.
struct Rider {
    number: usize,
    /// The place, in the same list, of the rider under it.
    on: Option<usize>,
}

impl Solver<'_> {
    /// `candidates` have already taken their whole travel.
    pub fn move_with_platforms(&mut self, candidates: &[usize]) {
        let mut platforms: Vec<_> = candidates.iter().copied().filter(|&at| self.bodies[at].is_platform()).collect();
        // Whoever stands on two goes with the one that ends higher.
        platforms.sort_by(|&a, &b| self.bodies[a].travel.y.total_cmp(&self.bodies[b].travel.y));
        for platform in platforms {
            let (area, travel) = (self.bodies[platform].first_area(), self.bodies[platform].travel);
            let riders = self.riders_of(platform);
            let struck = self.in_the_way(platform, area, travel);
            for axis in [1, 0].into_iter().filter(|&axis| travel[axis] != 0.0) {
                let mut shoves = self.shoves_of_riders(platform, axis, &riders);
                let pushed = struck.iter().filter(|(_, impact)| impact.axis == axis).map(|&(number, impact)| {
                    (number, Shove { distance: travel[axis].abs() * (1.0 - impact.time), pusher: Some(platform) })
                });
                self.spread_pushes(platform, axis, pushed.collect(), &mut shoves);
                self.carry_out(platform, axis, shoves);
            }
        }
    }

    /// The movers that stood on a platform as the step began, each after the one under it.
    fn riders_of(&mut self, platform: usize) -> Vec<Rider> {
        let mut riders = Vec::<Rider>::new();
        let (mut under, mut on, mut area) = (platform, None, self.bodies[platform].first_area());
        loop {
            let (body, mut found) = (&self.bodies[under], Vec::new());
            let top = Area { min: area.min, max: area.max.with_y(area.min.y) };
            self.space().search(top, &body.probe(under, Roles::NONE, Roles::MOVERS), |other| {
                if stands_on(other.area, area) && other.nature.is_stopped_by(body.nature, DVec2::NEG_Y) {
                    found.extend(other.body());
                }
            });
            found.sort_unstable();
            for number in found {
                if !std::mem::replace(&mut self.bodies[number].carried, true) {
                    riders.push(Rider { number, on });
                }
            }
            let place = on.map_or(0, |place| place + 1);
            let Some(next) = riders.get(place) else { return riders };
            (under, on, area) = (next.number, Some(place), self.bodies[next.number].area());
        }
    }

    /// The movers that a body would run into on its way from `area`.
    fn in_the_way(&self, number: usize, area: Area, travel: DVec2) -> Vec<(usize, Impact)> {
        let (body, mut struck) = (&self.bodies[number], Vec::new());
        let pusher = Found { area, party: Party::Body(number as u32), nature: body.nature };
        self.space().search_along(area, travel, &body.probe(number, Roles::NONE, Roles::MOVERS), |other| {
            // Seen from the mover, it is the one that runs into the pusher.
            struck.extend(other.body().zip(Impact::on(&pusher, other.nature, other.area, -travel)));
        });
        struck
    }

    /// How much of `distance`, in the platform's direction, tiles and immovable sprites leave a mover.
    fn room_for(&self, number: usize, platform: usize, axis: usize, distance: f64) -> f64 {
        let shift = distance.copysign(self.bodies[platform].travel[axis]);
        let stop = self.obstacle(number, axis, shift, Roles::FIXED, platform);
        stop.map_or(distance, |(at, _)| (at - self.bodies[number].at[axis]).abs())
    }

    fn shoves_of_riders(&self, platform: usize, axis: usize, riders: &[Rider]) -> BTreeMap<usize, Shove> {
        let (mut shoves, mut rooms) = (BTreeMap::new(), Vec::with_capacity(riders.len()));
        for rider in riders {
            let distance = rider.on.map_or(self.bodies[platform].travel[axis].abs(), |place| rooms[place]);
            rooms.push(self.room_for(rider.number, platform, axis, distance));
            shoves.insert(rider.number, Shove { distance, pusher: None });
        }
        shoves
    }

    /// Adds the pushed movers to `shoves`, and those that they push in their turn.
    fn spread_pushes(
        &self,
        platform: usize,
        axis: usize,
        mut waiting: VecDeque<(usize, Shove)>,
        shoves: &mut BTreeMap<usize, Shove>,
    ) {
        let direction = normal_on(axis, self.bodies[platform].travel[axis].signum());
        let mut furthest = BTreeMap::new();
        while let Some((number, shove)) = waiting.pop_front() {
            let known = furthest.entry(number).or_insert(0.0);
            if shove.distance <= *known + crate::base::geometry::PIXEL_SLACK {
                continue;
            }
            *known = shove.distance;
            let carried = shoves.get(&number).map_or(0.0, |shove| shove.distance);
            shoves.insert(number, Shove { distance: shove.distance.max(carried), ..shove });
            let room = self.room_for(number, platform, axis, shove.distance);
            let area = self.bodies[number].area();
            for (other, impact) in self.in_the_way(number, area, direction * room) {
                waiting.push_back((other, Shove { distance: room * (1.0 - impact.time), pusher: Some(number) }));
            }
        }
    }

    /// Moves the foremost first, so that each leaves room for the next.
    fn carry_out(&mut self, platform: usize, axis: usize, shoves: BTreeMap<usize, Shove>) {
        let sign = self.bodies[platform].travel[axis].signum();
        let origin = self.bodies[platform].from;
        let grid = self.cells.layer.grid;
        let lead = |number: usize| grid.nearest_copy(self.bodies[number].area().center(), origin, None)[axis] * sign;
        let mut shoves: Vec<_> = shoves.into_iter().map(|(number, shove)| (lead(number), number, shove)).collect();
        shoves.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, number, Shove { distance, pusher }) in shoves {
            let stop = self.obstacle(number, axis, distance * sign, Roles::SOLIDS, platform);
            let mut at = self.bodies[number].at;
            at[axis] = stop.map_or(at[axis] + distance * sign, |(at, _)| at);
            self.place(number, at);
            self.note_news(number);
            if let Some((_, solid)) = stop {
                self.touch(number, &solid, normal_on(axis, -sign), true);
            }
            if let Some(pusher) = pusher {
                let body = &self.bodies[pusher];
                let pusher = Found { area: body.area(), party: Party::Body(pusher as u32), nature: body.nature };
                self.touch(number, &pusher, normal_on(axis, sign), true);
            }
        }
    }
}
