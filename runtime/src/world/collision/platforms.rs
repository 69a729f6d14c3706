//! What a moving immovable sprite does to movers before they take their own step: it carries those that stand on it,
//! pushes those in its way, and through them does the same to stacks and rows. Walls stop all of them.

use super::body::Roles;
use super::impact::{LEDGE_SLACK, normal_on, stands_on};
use super::shapes::are_rects;
use super::solver::Solver;
use super::space::Found;
use crate::base::geometry::Area;
use glam::DVec2;
use std::collections::{BTreeMap, VecDeque};

/// A mover that has to go some way along the axis in hand.
#[derive(Clone, Copy)]
struct Shove {
    distance: f64,
    /// What pushes it, and the normal between them. One that is only carried pushes nothing in its turn.
    pusher: Option<(usize, DVec2)>,
}

/// A mover that another body runs into.
struct Struck {
    number: usize,
    time: f64,
    normal: DVec2,
    /// Whether the pusher could slip round it, unless it went wherever that does.
    is_shaped: bool,
}

impl Struck {
    /// By a pusher that goes `distance` in all.
    fn shove(&self, distance: f64, pusher: usize) -> (usize, Shove) {
        (self.number, Shove { distance: distance * (1.0 - self.time), pusher: Some((pusher, self.normal)) })
    }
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
                let pushed = struck.iter().filter(|struck| struck.is_shaped || struck.normal[axis] != 0.0);
                let pushed = pushed.map(|struck| struck.shove(travel[axis].abs(), platform));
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
            let support = Found { area, ..body.found(under) };
            let top =
                if body.nature.is_rect() { Area { min: area.min, max: area.max.with_y(area.min.y) } } else { area };
            self.space().search(top, &body.probe(under, Roles::NONE, Roles::MOVERS), |other| {
                if self.rides(&other, &support) {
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

    fn rides(&self, rider: &Found, support: &Found) -> bool {
        let is_on_top = match (are_rects(rider, support), rider.body()) {
            (false, Some(number)) => self
                .shapes
                .depth(rider, support)
                .is_some_and(|(depth, normal)| depth <= LEDGE_SLACK && self.gait(number).is_ground(normal)),
            _ => stands_on(rider.area, support.area),
        };
        is_on_top && rider.nature.is_stopped_by(support.nature, DVec2::NEG_Y)
    }

    /// The movers that a body would run into on its way from `area`.
    fn in_the_way(&self, number: usize, area: Area, travel: DVec2) -> Vec<Struck> {
        let (body, mut struck) = (&self.bodies[number], Vec::new());
        let pusher = Found { area, ..body.found(number) };
        self.space().search_along(area, travel, &body.probe(number, Roles::NONE, Roles::MOVERS), |other| {
            // Seen from the mover, it is the one that runs into the pusher.
            if let Some((number, (time, normal))) = other.body().zip(self.shapes.first_hit(&other, &pusher, -travel)) {
                struck.push(Struck { number, time, normal, is_shaped: !are_rects(&other, &pusher) });
            }
        });
        struck
    }

    /// How much of `distance`, in the platform's direction, tiles and immovable sprites leave a mover.
    fn room_for(&self, number: usize, platform: usize, axis: usize, distance: f64) -> f64 {
        let shift = distance.copysign(self.bodies[platform].travel[axis]);
        let stop = self.obstacle(number, normal_on(axis, shift), Roles::FIXED, platform);
        stop.map_or(distance, |stop| (stop.at[axis] - self.bodies[number].at[axis]).abs())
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
            let struck = self.in_the_way(number, area, direction * room);
            waiting.extend(struck.iter().map(|struck| struck.shove(room, number)));
        }
    }

    /// Moves the foremost first, so that each leaves room for the next.
    fn carry_out(&mut self, platform: usize, axis: usize, shoves: BTreeMap<usize, Shove>) {
        let sign = self.bodies[platform].travel[axis].signum();
        let origin = self.bodies[platform].from;
        let grid = self.cells.grid();
        let lead = |number: usize| grid.nearest_copy(self.bodies[number].area().center(), origin, None)[axis] * sign;
        let mut shoves: Vec<_> = shoves.into_iter().map(|(number, shove)| (lead(number), number, shove)).collect();
        shoves.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, number, Shove { distance, pusher }) in shoves {
            let stop = self.obstacle(number, normal_on(axis, distance * sign), Roles::SOLIDS, platform);
            let mut at = self.bodies[number].at;
            at[axis] = stop.map_or(at[axis] + distance * sign, |stop| stop.at[axis]);
            self.place(number, at);
            self.note_news(number);
            if let Some(stop) = stop {
                self.touch(number, &stop.solid, stop.normal, true);
            }
            if let Some((pusher, normal)) = pusher {
                self.touch(number, &self.bodies[pusher].found(pusher), normal, true);
            }
        }
    }
}
