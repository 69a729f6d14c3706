//! Finds the pairs of sprites that move nothing, and so matter only to listeners. Only heard bodies search, so any
//! number of unheard triggers may lie on one spot.

use super::body::{Body, Heard, Role, Roles};
use super::impact::{overlap, swept, widened};
use super::index::Index;
use super::laps::Laps;
use super::pairs::{Crossing, Pairs};
use super::space::{Found, MARGIN};
use glam::DVec2;

/// On a wrapping layer, sprites are seen to pass each other only in the last few laps of a step.
const MOST_LAPS: f64 = 4.0;

/// Adds each heard pair of sprites, one of them a trigger, that overlaps or passed through an overlap.
pub(super) fn find_crossings(bodies: &[Body], index: &mut Index, pairs: &mut Pairs) {
    let any = |test: fn(&Body) -> bool| bodies.iter().any(test);
    if !any(|body| body.heard == Heard::Yes) || !any(|body| body.nature.role == Role::Trigger) {
        return;
    }
    let laps = index.laps;
    let trail = |body: &Body| swept(body.area(), -motion(body, &laps));
    index.rebuild(laps, bodies.iter().map(|body| (trail(body), body.nature)));
    for (number, body) in bodies.iter().enumerate().filter(|(_, body)| body.heard == Heard::Yes) {
        let roles = if body.nature.role == Role::Trigger { Roles::ALL } else { Roles::TRIGGERS };
        index.search(widened(trail(body), MARGIN), &body.probe(number, Roles::NONE, roles), &mut |found: Found| {
            let Some(other) = found.body().filter(|&other| other < number || bodies[other].heard != Heard::Yes) else {
                return;
            };
            let other = &bodies[other];
            let copy = other.area().shifted(found.area.min - trail(other).min);
            if let Some(crossing) = Crossing::of(body.area(), motion(body, &laps), copy, motion(other, &laps)) {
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
pub(super) fn find_missed(bodies: &mut [Body], index: &mut Index, pairs: &mut Pairs, is_there: impl Fn(&Body) -> bool) {
    index.rebuild(index.laps, bodies.iter().map(|body| (body.area(), body.nature)));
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
                    if let Some(overlap) = overlap(body.area(), found.area) {
                        pairs.add_crossing(bodies, number, found.party, Crossing { overlap, has_passed: false });
                    }
                } else if let Some(normal) = edge_between(bodies, number, &found) {
                    pairs.add_contact(bodies, number, found.party, normal);
                }
            });
        }
        bodies[number].heard = Heard::Yes;
    }
}

/// The normal, pointing at body `number`, of an edge shared with `found`. As in a step, the one that came to rest
/// later is the judge of it.
fn edge_between(bodies: &[Body], number: usize, found: &Found) -> Option<DVec2> {
    let (body, other) = (&bodies[number], found.body()?);
    let turn = |number: usize| (bodies[number].nature.role == Role::Mover, number);
    if turn(number) > turn(other) {
        return body.rests_against(found);
    }
    let copy = Body { at: found.area.min, ..bodies[other] };
    copy.rests_against(&Found { area: body.area(), nature: body.nature, ..*found }).map(|normal| 0.0 - normal)
}
