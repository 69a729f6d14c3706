//! A body's step where it or a neighbour is no upright rectangle: along faces at any angle, and over slopes.

use super::body::{Role, Roles};
use super::gait::Gait;
use super::impact::{LEDGE_SLACK, swept};
use super::shapes::Hit;
use super::solver::Solver;
use super::space::{Found, Space};
use crate::base::geometry::{Area, PIXEL_SLACK};
use glam::{DVec2, dvec2};

/// The faces that a body follows in one step. It stops at the next.
const MOST_LEGS: usize = 64;
/// A walker steps over a lip this low, in pixels, since slopes that are drawn by hand never quite meet.
const LIP: f64 = 0.9;

/// A face that turned a body aside, or with no normal, a corner in which it came to a stop.
pub(super) type Blow = (usize, Option<DVec2>);

/// One body's step so far.
struct Course {
    number: usize,
    gait: Gait,
    in_heap: bool,
    /// What the solver's `near` holds everything of.
    covered: Option<Area>,
}

fn is_at_once(time: f64, travel: DVec2) -> bool {
    time * travel.abs().max_element() <= PIXEL_SLACK
}

impl Solver<'_> {
    #[inline]
    pub fn gait(&self, number: usize) -> Gait {
        Gait::of(&self.sprites[self.bodies[number].id], self.cells.grid())
    }

    /// `near` holds what is around the body and `ahead` of it.
    #[inline(never)]
    pub fn resolve_among_shapes(&mut self, number: usize, ahead: DVec2, mut in_heap: bool) {
        let gait = self.gait(number);
        self.push_clear(number, ahead, &mut in_heap, |solver| solver.push_out_of_shape(number, gait));
        let body = self.bodies[number];
        let around = swept(body.area(), ahead);
        let mut course = Course { number, gait, in_heap, covered: Some(around) };
        let touched_ground = self.slide_along_faces(&mut course);
        let walked = self.bodies[number].at - body.at;
        if gait.walks && body.travel.y >= 0.0 && walked.x != 0.0 && (body.was_grounded || touched_ground) {
            self.keep_to_ground(&mut course, gait.fall_over(walked.x) - walked.y.min(0.0) + LEDGE_SLACK);
        }
        let area = self.bodies[number].area();
        if !course.covered.is_some_and(|covered| covered.encloses(area)) {
            self.look_around(number, area, Roles::SOLIDS, &mut in_heap);
        }
        self.note_edges(number);
        if self.cells.has_triggers() {
            self.cross_tiles(number);
        }
    }

    /// Shifts a body out of the solid in `near` that it is deepest in, if any, and says whether there was room to.
    fn push_out_of_shape(&mut self, number: usize, gait: Gait) -> Option<bool> {
        let own = self.bodies[number].found(number);
        let firm =
            self.near.iter().filter(|found| own.nature.is_firm_against(found.nature) && found.area.overlaps(own.area));
        let depths = firm.filter_map(|found| Some((self.shapes.depth(&own, found)?, *found)));
        let ((depth, normal), solid) = depths.filter(|((depth, _), _)| *depth > PIXEL_SLACK).reduce(|best, next| {
            let (more, is_earlier) = (next.0.0 - best.0.0, next.1.party < best.1.party);
            if more > PIXEL_SLACK || (more >= -PIXEL_SLACK && is_earlier) { next } else { best }
        })?;
        // Straight up, or a walker would creep down a slope that rises under it.
        let heading = if gait.walks && gait.is_ground(normal) { DVec2::NEG_Y } else { normal };
        let has_seams = self.shapes.has_seams(&own, &solid);
        let mut shift = normal * depth;
        if has_seams || heading != normal {
            let others = [DVec2::NEG_Y, DVec2::Y, DVec2::NEG_X, DVec2::X].into_iter().filter(|_| has_seams);
            let ways = [heading].into_iter().chain(others);
            let ways = ways.filter_map(|heading| Some((self.shapes.clearance(&own, &solid, heading)?, heading)));
            shift = ways.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(shift, |(distance, heading)| heading * distance);
        }
        // A sprite presses a body against a wall, never into it.
        let stop = solid.body().and_then(|pusher| self.obstacle(number, shift, Roles::FIXED, pusher));
        self.touch(number, &solid, normal, true);
        self.place(number, stop.map_or(own.area.min + shift, |stop| stop.at));
        Some(stop.is_none())
    }

    /// Says whether it met any ground.
    fn slide_along_faces(&mut self, course: &mut Course) -> bool {
        let (number, gait, intent) = (course.number, course.gait, self.bodies[course.number].travel);
        let (mut travel, mut touched_ground, mut may_step_up) = (intent, false, true);
        let mut held = std::mem::take(&mut self.held);
        held.clear();
        for _ in 0..MOST_LEGS {
            if travel == DVec2::ZERO {
                break;
            }
            let at = self.bodies[number].at;
            let Some(time) = self.find_first_hits(course, travel) else {
                let reach = if self.cells.is_short(travel) { None } else { Some(self.space().reach(travel)) };
                self.place(
                    number,
                    at + travel * reach.filter(|reach| !reach.is_conclusive).map_or(1.0, |reach| reach.share),
                );
                break;
            };
            self.place(number, at + travel * time);
            if !is_at_once(time, travel) {
                held.clear();
            }
            held.extend(self.hits.iter().map(|&(_, solid)| solid));
            travel *= 1.0 - time;
            let is_walking = gait.walks && touched_ground && intent.y >= 0.0;
            // What is turned against its own step would shake in a blunt corner.
            let goes_on = |&(_, rest): &(DVec2, DVec2)| gait.walks || rest.dot(intent) >= 0.0;
            let way_on = self.way_on(course, travel, &held, is_walking).filter(goes_on);
            let meets_ground = self.hits.iter().any(|(hit, _)| gait.is_ground(hit.normals[0]));
            let may_walk = gait.walks && intent.y >= 0.0 && (touched_ground || meets_ground);
            if way_on.is_none() && may_walk && std::mem::take(&mut may_step_up) && self.step_up(course, travel.x) {
                self.blows.push((number, Some(DVec2::NEG_Y)));
                (travel.y, touched_ground) = (0.0, true);
                held.clear();
                continue;
            }
            touched_ground |= self.note_hits(course, way_on.map(|(normal, _)| normal));
            travel = way_on.map_or(DVec2::ZERO, |(_, rest)| rest);
        }
        self.held = held;
        touched_ground
    }

    /// The face to follow from the hits, and the travel that is left along it. Of the faces that lead into no other
    /// solid, it is the one that leaves most. That is never one that a seam hides.
    fn way_on(&self, course: &Course, travel: DVec2, held: &[Found], is_walking: bool) -> Option<(DVec2, DVec2)> {
        let (own, gait) = (self.bodies[course.number].found(course.number), course.gait);
        let is_only_one = held.len() == 1 && !self.hits[0].0.is_corner() && !self.shapes.has_seams(&own, &held[0]);
        let is_free = |rest: DVec2| {
            let blocks =
                |solid| self.shapes.first_hit(&own, solid, rest).is_some_and(|(time, _)| is_at_once(time, rest));
            is_only_one || rest == DVec2::ZERO || !held.iter().any(blocks)
        };
        let mut best = None::<(DVec2, DVec2)>;
        for normal in self.hits.iter().flat_map(|(hit, _)| hit.normals) {
            let rest = gait.deflect(travel, normal);
            let is_better = best.is_none_or(|(_, best)| rest.length_squared() > best.length_squared());
            if is_better && (!is_walking || gait.is_ground(normal)) && is_free(rest) {
                best = Some((normal, rest));
            }
        }
        best
    }

    /// Notes the hits on the face that a body follows, or all if it stops. Says whether any is on the ground.
    fn note_hits(&mut self, course: &Course, followed: Option<DVec2>) -> bool {
        let (meets_a_face, mut is_on_ground) = (self.hits.iter().any(|(hit, _)| !hit.is_corner()), false);
        for place in 0..self.hits.len() {
            let (hit, solid) = self.hits[place];
            let normal = match followed {
                Some(normal) => hit.normals.into_iter().find(|own| own.abs_diff_eq(normal, 1e-9)),
                // A slope that ends at a wall or a floor is met at its corner.
                None => (hit.normals.into_iter().find(|own| course.gait.walks && own.x != 0.0 && own.y != 0.0))
                    .or((hit.is_corner() != meets_a_face).then_some(hit.normals[0])),
            };
            if let Some(normal) = normal {
                is_on_ground |= course.gait.is_ground(normal);
                self.touch(course.number, &solid, normal, true);
                self.blows.push((course.number, Some(normal)));
            }
        }
        self.blows.extend(followed.is_none().then_some((course.number, None)));
        is_on_ground
    }

    /// Lifts a walker that has been stopped, if that takes it over what stopped it.
    fn step_up(&mut self, course: &mut Course, across: f64) -> bool {
        let (own, lift) = (self.bodies[course.number].found(course.number), dvec2(0.0, -LIP));
        let (lifted, stride) = (own.shifted(lift), dvec2((8.0 * LIP).copysign(across), 0.0));
        let is_passed = |(_, solid): &(Hit, Found)| {
            self.shapes.first_hit(&lifted, solid, stride).is_none_or(|(_, normal)| course.gait.is_ground(normal))
        };
        let rises = across != 0.0
            && self.hits.iter().all(is_passed)
            && self.obstacle(course.number, lift, Roles::SOLIDS, course.number).is_none();
        if rises {
            self.place(course.number, lifted.area.min);
        }
        rises
    }

    /// Brings a walker down onto the ground that has fallen away under it, if that is within `reach`.
    fn keep_to_ground(&mut self, course: &mut Course, reach: f64) {
        let (at, down) = (self.bodies[course.number].at, dvec2(0.0, reach + LIP));
        let Some(time) = self.find_first_hits(course, down) else { return };
        let normals = self.hits.iter().flat_map(|(hit, _)| hit.normals.map(|normal| (hit.is_corner(), normal)));
        let ground =
            normals.filter(|&(_, normal)| course.gait.is_ground(normal)).min_by_key(|&(is_corner, _)| is_corner);
        if let Some((_, normal)) = ground {
            self.place(course.number, at + down * time);
            self.note_hits(course, Some(normal));
        }
    }

    /// Fills `hits` with what a body would meet first along `travel`, and gives their time.
    fn find_first_hits(&mut self, course: &mut Course, travel: DVec2) -> Option<f64> {
        let (number, body) = (course.number, &self.bodies[course.number]);
        let (own, path) = (body.found(number), swept(body.area(), travel));
        self.hits.clear();
        if self.cells.is_short(travel) {
            if !course.covered.is_some_and(|covered| covered.encloses(path)) {
                self.look_around(number, path, Roles::SOLIDS, &mut course.in_heap);
                course.covered = Some(path);
            }
            for solid in self.near.iter().filter(|found| found.nature.role != Role::Trigger) {
                self.shapes.for_each_hit(&own, solid, travel, |hit| self.hits.push((hit, *solid)));
            }
        } else {
            let probe = body.probe(number, Roles::FIXED, if course.in_heap { Roles::FIXED } else { Roles::SOLIDS });
            let space = Space { cells: self.cells, index: self.index };
            probe.horizon.set(space.reach(travel).share);
            space.search_along(own.area, travel, &probe, |solid| {
                self.shapes.for_each_hit(&own, &solid, travel, |hit| {
                    if hit.time <= probe.horizon.get() {
                        self.hits.push((hit, solid));
                        if hit.is_on_face || !solid.nature.one_way {
                            probe.end_at(hit.time, travel);
                        }
                    }
                });
            });
        }
        let mut hits = std::mem::take(&mut self.hits);
        hits.retain(|(hit, solid)| {
            hit.is_on_face || !solid.nature.one_way || !self.is_within_ledge(number, travel * hit.time, solid)
        });
        let first = hits.iter().map(|(hit, _)| hit.time).reduce(f64::min);
        hits.retain(|(hit, _)| first.is_some_and(|first| is_at_once(hit.time - first, travel)));
        self.hits = hits;
        first
    }

    /// Whether a body that has gone this far is still in a one-way solid that joins `ledge`. The corner where the two
    /// meet must not catch it on its way through.
    fn is_within_ledge(&self, number: usize, gone: DVec2, ledge: &Found) -> bool {
        let body = &self.bodies[number];
        let (own, mut is_within) = (body.found(number).shifted(gone), false);
        self.space().search(own.area, &body.probe(number, Roles::FIXED, Roles::FIXED), |other| {
            is_within |= other.nature.one_way
                && other.area.padded(LIP).overlaps(ledge.area)
                && self.shapes.depth(&own, &other).is_some_and(|(depth, _)| depth > LIP);
        });
        is_within
    }
}
