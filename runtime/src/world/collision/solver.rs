//! Moves a layer's solid bodies one at a time: out of what they overlap, then along their travel until it is blocked.
//!
//! This file has the step among upright rectangles, and `sliding` the one among other shapes.

use super::body::{Body, Heard, Role, Roles};
use super::cells::Cells;
use super::crowding::Crowding;
use super::impact::{Impact, normal_on, overlap, swept, way_out};
use super::index::Index;
use super::pairs::Pairs;
use super::shapes::{Hit, Shapes, are_rects};
use super::sliding::Blow;
use super::space::{Found, Party, Space};
use crate::base::geometry::{Area, PIXEL_SLACK};
use crate::base::prefetch::{LEAD, prefetch};
use crate::{Arena, Sprite};
use glam::DVec2;

const MOST_PUSHES: usize = 4;
/// A body that overlaps more movers than this is in a heap. For the rest of its step it looks at only this many at a
/// time, or a heap would cost the square of its size. Tiles and immovable sprites stop it as ever.
const HEAP: usize = 32;
/// With fewer bodies than this, all that they search stays in the cache.
const MANY: usize = 20_000;
/// Bounds the memory of a body that covers a whole map.
const MOST_NEIGHBORS: usize = 1 << 20;

pub(super) struct Solver<'a> {
    pub cells: Cells<'a>,
    pub shapes: &'a Shapes<'a>,
    /// Whether any tile or body is not an upright rectangle.
    pub has_shapes: bool,
    pub sprites: &'a Arena<Sprite>,
    pub index: &'a mut Index,
    pub bodies: &'a mut [Body],
    pub pairs: &'a mut Pairs,
    /// What the last search found.
    pub near: Vec<Found>,
    /// What a body meets first on its way, and what it is already against.
    pub hits: Vec<(Hit, Found)>,
    pub held: Vec<Found>,
    /// The bodies that have news.
    pub news: Vec<usize>,
    pub blows: Vec<Blow>,
    /// The normals of the ground that bodies have touched, in order, from the first that is slanted.
    pub grounds: Vec<(usize, DVec2)>,
    /// The bodies that stand on one-way solids, each with that solid.
    pub perched: &'a mut Vec<(usize, Party)>,
}

/// Where a body that is pushed comes to a stop, and against what.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub at: DVec2,
    pub solid: Found,
    pub normal: DVec2,
}

impl Solver<'_> {
    /// `tethers` has the number of each child's body, with that of the sprite that carries it.
    pub fn run(&mut self, tethers: &[(usize, usize)], crowding: &mut Crowding) {
        let unsure = if self.index.has_only_movers() { 0..0 } else { 0..self.bodies.len() };
        let others: Vec<_> = unsure.filter(|&number| self.bodies[number].nature.role != Role::Mover).collect();
        for &number in &others {
            self.place(number, self.bodies[number].from + self.bodies[number].travel);
        }
        self.move_with_platforms(&others);
        crowding.survey(self.bodies, self.index, self.cells);
        let mut searches = 0;
        for number in 0..self.bodies.len() {
            let body = &self.bodies[number];
            if self.bodies.len() >= MANY {
                self.bodies.get(number + 2 * LEAD).into_iter().for_each(prefetch);
                self.index.prefetch_entry(number + 2 * LEAD);
            }
            if crowding.is_alone(number) {
                self.place(number, body.at + body.travel);
                continue;
            }
            if self.bodies.len() >= MANY {
                searches += usize::from(crowding.crowded.get(searches) == Some(&(number as u32)));
                self.prefetch_for(&crowding.crowded[searches..]);
            }
            if body.nature.role == Role::Mover {
                self.resolve(number);
                crowding.note_arrival(number, &self.bodies[number], self.index);
            }
        }
        for &(child, root) in tethers {
            let Body { at, from, travel, .. } = self.bodies[root];
            self.place(child, self.bodies[child].at + (at - (from + travel)));
        }
        for number in others {
            if self.bodies[number].nature.role == Role::Fixed {
                self.look_around(number, self.bodies[number].area(), Roles::FIXED, &mut false);
                self.note_edges(number);
            }
            self.cross_tiles(number);
        }
    }

    #[inline]
    fn prefetch_for(&self, coming: &[u32]) {
        if let Some(coming) = coming.get(..=2 * LEAD) {
            let (soon, later, latest) = (coming[LEAD / 2] as usize, coming[LEAD] as usize, coming[2 * LEAD] as usize);
            prefetch(&self.bodies[latest]);
            self.index.prefetch_entry(latest);
            self.index.prefetch_buckets(later);
            self.index.prefetch_neighbors(soon);
            self.cells.prefetch(self.bodies[soon].area());
        }
    }

    #[inline]
    pub fn note_news(&mut self, number: usize) {
        if !std::mem::replace(&mut self.bodies[number].has_news, true) {
            self.news.push(number);
        }
    }

    #[inline]
    pub fn space(&self) -> Space<'_> {
        Space { cells: self.cells, index: self.index }
    }

    #[inline]
    pub fn place(&mut self, number: usize, at: DVec2) {
        let body = &mut self.bodies[number];
        if body.at != at {
            body.at = at;
            self.index.place(number, body.area());
        }
    }

    #[inline]
    fn resolve(&mut self, number: usize) {
        let body = &self.bodies[number];
        // One search serves the whole of a short step.
        let is_short = self.cells.is_short(body.travel);
        let ahead = if is_short { body.travel } else { DVec2::ZERO };
        let mut in_heap = false;
        self.look_around(number, swept(body.area(), ahead), Roles::SOLIDS, &mut in_heap);
        let body = &self.bodies[number];
        if is_short && self.near.is_empty() && body.at == body.from {
            return self.place(number, body.at + body.travel);
        }
        if self.has_shapes && (!is_short || !body.nature.is_rect() || self.is_near_a_shape()) {
            return self.resolve_among_shapes(number, ahead, in_heap);
        }
        self.resolve_among_others(number, ahead, in_heap);
    }

    fn is_near_a_shape(&self) -> bool {
        self.near.iter().any(|found| !found.nature.is_rect() && found.nature.role != Role::Trigger)
    }

    /// Pushes a body out of a few solids, one by one. `push` says whether there was one, and whether there was room.
    #[inline]
    pub fn push_clear(
        &mut self,
        number: usize,
        ahead: DVec2,
        in_heap: &mut bool,
        push: impl Fn(&mut Self) -> Option<bool>,
    ) {
        for _ in 0..MOST_PUSHES {
            let Some(is_free) = push(self) else { break };
            self.look_around(number, swept(self.bodies[number].area(), ahead), Roles::SOLIDS, in_heap);
            if !is_free {
                break;
            }
        }
    }

    #[inline(never)]
    fn resolve_among_others(&mut self, number: usize, ahead: DVec2, mut in_heap: bool) {
        self.note_news(number);
        self.push_clear(number, ahead, &mut in_heap, |solver| solver.push_out(number));
        if self.has_shapes && self.is_near_a_shape() {
            return self.resolve_among_shapes(number, ahead, in_heap);
        }
        let body = &self.bodies[number];
        let (is_short, was_displaced) = (ahead == body.travel, body.at != body.from);
        self.slide(number, is_short, in_heap);
        if !is_short {
            self.look_around(number, self.bodies[number].area(), Roles::SOLIDS, &mut in_heap);
        }
        self.note_edges(number);
        if was_displaced || !is_short {
            return self.cross_tiles(number);
        }
        for tile in self.near.iter().filter(|found| found.nature.role == Role::Trigger) {
            self.pairs.add_if_crossed(self.bodies, number, tile, self.shapes);
        }
    }

    /// Fills `near` with the tiles in `area`, and the sprites there that have these roles.
    #[inline]
    pub fn look_around(&mut self, number: usize, area: Area, sprites: Roles, in_heap: &mut bool) {
        let body = &self.bodies[number];
        let probe = body.probe(number, Roles::ALL, sprites);
        if *in_heap {
            probe.patience.set(HEAP);
        }
        let (near, mut overlapped) = (&mut self.near, 0);
        near.clear();
        Space { cells: self.cells, index: self.index }.search(area, &probe, |found| {
            if found.nature.role == Role::Mover && overlap(body.area(), found.area).is_some() {
                overlapped += 1;
                if overlapped > HEAP {
                    *in_heap = true;
                    probe.patience.set(0);
                }
            }
            if near.len() < MOST_NEIGHBORS {
                near.push(found);
            }
        });
    }

    /// Shifts a body out of the solid in `near` that it overlaps most, if any, and says whether there was room to.
    fn push_out(&mut self, number: usize) -> Option<bool> {
        let body = self.bodies[number];
        let firm = self.near.iter().filter(|found| body.nature.is_firm_against(found.nature) && found.nature.is_rect());
        let overlaps =
            firm.filter_map(|found| Some((overlap(body.area(), found.area)?.size().element_product(), found)));
        let (_, &solid) = overlaps.reduce(|best, next| {
            let is_tie = (next.0 - best.0).abs() <= PIXEL_SLACK;
            if (is_tie && next.1.party < best.1.party) || (!is_tie && next.0 > best.0) { next } else { best }
        })?;
        let (axis, mut shift) = way_out(body.area(), solid.area);
        // A sprite presses a body against a wall, never into it.
        let obstacle =
            |shift| solid.body().and_then(|pusher| self.obstacle(number, normal_on(axis, shift), Roles::FIXED, pusher));
        let mut stop = obstacle(shift);
        if stop.is_some() && (body.area().center() - solid.area.center())[axis].abs() <= PIXEL_SLACK {
            // Either way is as short. Two sprites on one spot of a floor would otherwise never part.
            (shift, stop) = (-shift, obstacle(-shift));
        }
        let (normal, mut goal) = (normal_on(axis, shift.signum()), body.at);
        goal[axis] = stop.map_or(flush(&body, solid.area, normal, axis), |stop| stop.at[axis]);
        self.touch(number, &solid, normal, true);
        self.place(number, goal);
        Some(stop.is_none())
    }

    /// Takes a body along its travel. A face that it meets ends the travel on that axis, and the rest goes on.
    fn slide(&mut self, number: usize, is_short: bool, in_heap: bool) {
        let mut body = self.bodies[number];
        let (mut goal, mut travel) = (body.at + body.travel, body.travel);
        while travel != DVec2::ZERO {
            if !is_short {
                self.look_ahead(&body, number, travel, if in_heap { Roles::FIXED } else { Roles::SOLIDS });
            }
            let area = body.area();
            let impact_on = move |found: &Found| Impact::on(found, body.nature, area, travel);
            let Some(first) = self.near.iter().filter_map(impact_on).map(|impact| impact.time).reduce(f64::min) else {
                let reach = self.space().reach(travel);
                if !is_short && !reach.is_conclusive {
                    goal = body.at + travel * reach.share;
                }
                break;
            };
            let last = first + PIXEL_SLACK / travel.abs().max_element();
            let met = move |found: &Found| impact_on(found).filter(|impact| impact.time <= last);
            let meets_a_face = self.near.iter().filter_map(met).any(|impact| !impact.is_corner);
            let mut blocked = [false; 2];
            for place in 0..self.near.len() {
                let solid = self.near[place];
                if let Some(impact) = met(&solid).filter(|impact| impact.is_corner != meets_a_face) {
                    let (axis, normal) = (impact.axis, impact.normal(travel));
                    let stop = flush(&body, solid.area, normal, axis);
                    if !blocked[axis] || (stop - goal[axis]) * normal[axis] > 0.0 {
                        goal[axis] = stop;
                    }
                    blocked[axis] = true;
                    self.bodies[number].blocked[axis] = normal[axis] as i8;
                    self.touch(number, &solid, normal, true);
                }
            }
            body.at = DVec2::select(blocked.into(), goal, body.at + travel * first);
            travel = DVec2::select(blocked.into(), DVec2::ZERO, travel * (1.0 - first));
        }
        self.place(number, goal);
    }

    /// Fills `near` with the solids that `body` would meet first along `travel`, among others.
    fn look_ahead(&mut self, body: &Body, number: usize, travel: DVec2, roles: Roles) {
        let (probe, area, near) = (body.probe(number, Roles::FIXED, roles), body.area(), &mut self.near);
        let space = Space { cells: self.cells, index: self.index };
        probe.horizon.set(space.reach(travel).share);
        near.clear();
        space.search_along(area, travel, &probe, |found| {
            let impact = Impact::on(&found, body.nature, area, travel);
            if let Some(impact) = impact.filter(|impact| impact.time <= probe.horizon.get()) {
                probe.end_at(impact.time, travel);
                near.push(found);
            }
        });
    }

    /// Where a body would stop if `pusher` moved it by `travel`. A platform is not in its own way, nor is any other that
    /// moves as one with it.
    pub fn obstacle(&self, number: usize, travel: DVec2, roles: Roles, pusher: usize) -> Option<Stop> {
        let (body, pusher) = (&self.bodies[number], &self.bodies[pusher]);
        let in_convoy = |other: &Body| {
            pusher.is_platform() && other.is_platform() && other.travel.abs_diff_eq(pusher.travel, PIXEL_SLACK)
        };
        let (own, probe) = (body.found(number), body.probe(number, Roles::FIXED, roles));
        let mut first = None::<(f64, Found, DVec2)>;
        self.space().search_along(body.area(), travel, &probe, |found| {
            if let Some((time, normal)) = self.shapes.first_hit(&own, &found, travel)
                && first.is_none_or(|(best, other, _)| (time, found.party) < (best, other.party))
                && !found.body().is_some_and(|other| in_convoy(&self.bodies[other]))
            {
                probe.end_at(time, travel);
                first = Some((time, found, normal));
            }
        });
        first.map(|(time, solid, normal)| {
            let (mut at, axis) = (body.at + travel * time, usize::from(normal.x == 0.0));
            if are_rects(&own, &solid) {
                at[axis] = flush(body, solid.area, normal, axis);
            }
            Stop { at, solid, normal }
        })
    }

    /// Notes the edges that a body, now at rest, shares with those in `near` that came to rest before it.
    pub fn note_edges(&mut self, number: usize) {
        for place in 0..self.near.len() {
            let (found, body) = (self.near[place], &self.bodies[number]);
            let rests_later = found.nature.role == body.nature.role && found.body().is_some_and(|other| other > number);
            if !rests_later && let Some(normal) = body.rests_against(&body.found(number), &found, self.shapes) {
                self.touch(number, &found, normal, false);
            }
        }
    }

    /// Notes a contact whose normal points at body `number`. A forceful one could not be told later from where they lie.
    pub fn touch(&mut self, number: usize, other: &Found, normal: DVec2, is_forceful: bool) {
        let one_way = self.bodies[number].nature.one_way;
        self.add_contact(number, normal, other.nature.one_way);
        if other.nature.one_way && normal.y < 0.0 {
            self.perched.push((number, other.party));
        }
        let mut is_kept = true;
        if let Some(other) = other.body() {
            self.add_contact(other, -normal, one_way);
            is_kept = is_forceful || [number, other].iter().any(|&party| self.bodies[party].heard != Heard::No);
        }
        if is_kept {
            self.pairs.add_contact(self.bodies, number, other.party, normal);
        }
    }

    #[inline]
    fn add_contact(&mut self, number: usize, normal: DVec2, one_way: bool) {
        let is_slanted = self.has_shapes && normal.x != 0.0 && normal.y != 0.0;
        let side = if is_slanted { self.gait(number).side_of(normal) } else { normal };
        self.bodies[number].contacts.add(side, one_way);
        self.note_news(number);
        if side.y < 0.0 && (is_slanted || !self.grounds.is_empty()) {
            self.grounds.push((number, normal));
        }
    }

    /// Notes the tiles that a body overlaps or passed through, where either is a trigger.
    pub fn cross_tiles(&mut self, number: usize) {
        let body = &self.bodies[number];
        let tiles = if body.nature.role == Role::Trigger { Roles::ALL } else { Roles::TRIGGERS };
        let (space, probe) = (Space { cells: self.cells, index: self.index }, body.probe(number, tiles, Roles::NONE));
        let mut note = |tile: Found| self.pairs.add_if_crossed(self.bodies, number, &tile, self.shapes);
        space.search_along(body.first_area(), body.at - body.from, &probe, &mut note);
        if space.reach(body.at - body.from).share < 1.0 {
            space.search(body.area(), &probe, note);
        }
    }
}

/// Where on `axis` a body's corner is when it lies against the face of `solid` that has this normal.
#[inline]
fn flush(body: &Body, solid: Area, normal: DVec2, axis: usize) -> f64 {
    if normal[axis] < 0.0 { solid.min[axis] - f64::from(body.size[axis]) } else { solid.max[axis] }
}
