//! Taps, swipes and pinches, from the presses that no plugin has taken.

use super::{InputSettings, Signal};
use crate::TIME_SLACK;
use glam::DVec2;

/// Fingers nearer than this count as this far apart, so that a scale is always finite and above zero.
const SHORTEST_PINCH: f64 = 1.0;

/// A finger, or the mouse while its left button is down.
#[derive(Clone, Debug)]
struct Contact {
    pointer: i64,
    start: DVec2,
    at: DVec2,
    /// The greatest distance from `start` so far.
    farthest: f64,
    seconds: f64,
    /// Whether another finger has been down with it.
    had_company: bool,
}

#[derive(Clone, Copy, Debug)]
struct Pinch {
    center: DVec2,
    distance: f64,
    first_distance: f64,
}

impl Pinch {
    fn signal(self, phase: &'static str, last_distance: f64) -> Signal {
        let Self { center, distance, first_distance } = self;
        let scale_from = |earlier: f64| distance.max(SHORTEST_PINCH) / earlier.max(SHORTEST_PINCH);
        let (scale, total_scale) = (scale_from(last_distance), scale_from(first_distance));
        Signal::Pinch { phase, center, distance, scale, total_scale }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Gestures {
    /// Oldest first.
    contacts: Vec<Contact>,
    pinch: Option<Pinch>,
    dt: f64,
}

impl Gestures {
    pub fn pass_time(&mut self, dt: f64) {
        self.dt = dt;
        self.contacts.iter_mut().for_each(|contact| contact.seconds += dt);
    }

    pub fn fingers(&self) -> impl Iterator<Item = (i64, DVec2)> {
        let fingers = self.contacts.iter().filter(|contact| contact.pointer != Signal::MOUSE);
        fingers.map(|finger| (finger.pointer, finger.at))
    }

    pub fn has(&self, pointer: i64) -> bool {
        self.contacts.iter().any(|contact| contact.pointer == pointer)
    }

    pub fn begin(&mut self, pointer: i64, at: DVec2) -> Option<Signal> {
        self.contacts.push(Contact { pointer, start: at, at, farthest: 0.0, seconds: 0.0, had_company: false });
        if self.fingers().count() > 1 {
            self.contacts.iter_mut().for_each(|contact| contact.had_company |= contact.pointer != Signal::MOUSE);
        }
        self.follow_pinch()
    }

    pub fn move_to(&mut self, pointer: i64, at: DVec2) -> Option<Signal> {
        let contact = self.contacts.iter_mut().find(|contact| contact.pointer == pointer)?;
        contact.at = at;
        contact.farthest = contact.farthest.max(contact.start.distance(at));
        self.follow_pinch()
    }

    /// A contact that `is_spoilt` makes no tap or swipe.
    pub fn end(&mut self, pointer: i64, is_spoilt: bool, settings: &InputSettings) -> Option<Signal> {
        let contact = self.contacts.remove(self.contacts.iter().position(|contact| contact.pointer == pointer)?);
        if is_spoilt || contact.had_company {
            return self.follow_pinch();
        }
        let Contact { start: from, at: to, seconds, farthest, .. } = contact;
        let travel = from.distance(to);
        // One that begins and ends between two ticks has taken one.
        let speed = travel / seconds.max(self.dt);
        if travel > 0.0 && travel >= settings.swipe_min_travel && speed + TIME_SLACK >= settings.swipe_min_speed {
            return Some(Signal::Swipe { pointer, from, to, direction: direction_of(to - from), speed });
        }
        let is_tap = seconds <= settings.tap_max_time + TIME_SLACK && farthest <= settings.tap_max_travel;
        is_tap.then_some(Signal::Tap { pointer, at: to })
    }

    fn pair(&self) -> Option<(DVec2, f64)> {
        let mut fingers = self.fingers().map(|(_, at)| at);
        let (a, b) = (fingers.next()?, fingers.next()?);
        fingers.next().is_none().then(|| (a.midpoint(b), a.distance(b)))
    }

    fn follow_pinch(&mut self) -> Option<Signal> {
        let last = self.pinch;
        self.pinch = self.pair().map(|(center, distance)| Pinch {
            center,
            distance,
            first_distance: last.map_or(distance, |last| last.first_distance),
        });
        match (last, self.pinch) {
            (None, None) => None,
            (None, Some(pinch)) => Some(pinch.signal("began", pinch.distance)),
            (Some(last), Some(pinch)) => ((last.center, last.distance) != (pinch.center, pinch.distance))
                .then(|| pinch.signal("updated", last.distance)),
            (Some(last), None) => Some(last.signal("ended", last.distance)),
        }
    }
}

fn direction_of(travel: DVec2) -> &'static str {
    match travel.x.abs() >= travel.y.abs() {
        true if travel.x < 0.0 => "left",
        true => "right",
        false if travel.y < 0.0 => "up",
        false => "down",
    }
}
