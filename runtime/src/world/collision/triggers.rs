//! Finds the pairs of sprites that move nothing, and so matter only to listeners. Only heard bodies search, so any
//! number of unheard triggers may lie on one spot.

use super::body::{Body, Heard, Role, Roles};
use super::impact::{swept, widened};
use super::index::Index;
use super::laps::Laps;
use super::pairs::{Crossing, Pairs};
use super::shapes::Shapes;
use super::space::{Found, MARGIN};
use glam::DVec2;

/// On a wrapping layer, sprites are seen to pass each other only in the last few laps of a step.
const MOST_LAPS: f64 = 4.0;

/// Adds each heard pair of sprites, one of them a trigger, that overlaps or passed through an overlap.
pub(super) fn find_crossings(
    bodies: &[Body],
    index: &mut Index,
    kin: &[(usize, usize)],
    pairs: &mut Pairs,
    shapes: &Shapes,
) {
    let any = |test: fn(&Body) -> bool| bodies.iter().any(test);
    if !any(|body| body.heard == Heard::Yes) || !any(|body| body.nature.role == Role::Trigger) {
        return;
    }
    let laps = index.laps;
    let trail = |body: &Body| swept(body.area(), -motion(body, &laps));
    index.rebuild(laps, bodies.iter().map(|body| (trail(body), body.nature)));
    index.set_kin(kin);
    for (number, body) in bodies.iter().enumerate().filter(|(_, body)| body.heard == Heard::Yes) {
        let roles = if body.nature.role == Role::Trigger { Roles::ALL } else { Roles::TRIGGERS };
        index.search(widened(trail(body), MARGIN), &body.probe(number, Roles::NONE, roles), &mut |found: Found| {
            let Some(other) = found.body().filter(|&other| other < number || bodies[other].heard != Heard::Yes) else {
                return;
            };
            let other = &bodies[other];
            let (own, copy) =
                (body.found(number), Found { area: other.area().shifted(found.area.min - trail(other).min), ..found });
            if let Some(crossing) = Crossing::of(&own, motion(body, &laps), &copy, motion(other, &laps), shapes) {
                pairs.add_crossing(bodies, number, found.party, crossing);
            }
        });
        if pairs.is_full() {
            return;
        }
    }
}

#[inline]
fn motion(body: &Body, laps: &Laps) -> DVec2 {
    let motion = body.at - body.from;
    if laps.wraps() { motion * (MOST_LAPS / laps.made_by(motion).max_element()).min(1.0) } else { motion }
}

/// Adds the pairs that the last step left out because nobody heard them then.
pub(super) fn find_missed(
    bodies: &mut [Body],
    index: &mut Index,
    kin: &[(usize, usize)],
    pairs: &mut Pairs,
    shapes: &Shapes,
    is_there: impl Fn(&Body) -> bool,
) {
    index.rebuild(index.laps, bodies.iter().map(|body| (body.area(), body.nature)));
    index.set_kin(kin);
    for number in 0..bodies.len() {
        let body = &bodies[number];
        if body.heard != Heard::Lately {
            continue;
        }
        if is_there(body) && !pairs.is_full() {
            let probe = body.probe(number, Roles::NONE, Roles::ALL);
            index.search(widened(body.area(), MARGIN), &probe, &mut |found: Found| {
                if !found.body().is_some_and(|other| bodies[other].heard != Heard::Yes && is_there(&bodies[other])) {
                    return;
                }
                if body.nature.role == Role::Trigger || found.nature.role == Role::Trigger {
                    let crossing = Crossing::of(&body.found(number), DVec2::ZERO, &found, DVec2::ZERO, shapes);
                    if let Some(crossing) = crossing.filter(|crossing| !crossing.has_passed) {
                        pairs.add_crossing(bodies, number, found.party, crossing);
                    }
                } else if let Some(normal) = edge_between(bodies, number, &found, shapes) {
                    pairs.add_contact(bodies, number, found.party, normal);
                }
            });
        }
        bodies[number].heard = Heard::Yes;
    }
}

/// The normal, pointing at body `number`, of an edge shared with `found`. As in a step, the one that came to rest
/// later is the judge of it.
fn edge_between(bodies: &[Body], number: usize, found: &Found, shapes: &Shapes) -> Option<DVec2> {
    let (body, other) = (&bodies[number], found.body()?);
    let turn = |number: usize| (bodies[number].nature.role == Role::Mover, number);
    if turn(number) > turn(other) {
        return body.rests_against(&body.found(number), found, shapes);
    }
    bodies[other].rests_against(found, &body.found(number), shapes).map(|normal| 0.0 - normal)
}
