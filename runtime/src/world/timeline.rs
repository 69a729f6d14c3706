//! How the world's ramps end.
//!
//! Each ramp is kept and stepped by whatever it changes. One that someone follows has a ticket, and that ticket is
//! queued once: as completed by the step that finishes it, or as cancelled when it is found to have stopped otherwise.
//! A move's end is an event instead, since its place among the other events matters.

use crate::{DrawingId, EffectId, SpriteId, Transition, ViewId, VoiceId, World};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// A value that can be on a ramp. Each is on one at most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Change {
    Drawing(DrawingId, Transition),
    SpriteFade(SpriteId),
    Resize(SpriteId),
    Pan(ViewId),
    Zoom(ViewId),
    VoiceFade(VoiceId),
    /// No ramp, but it ends as one does.
    Preload(u64),
}

/// A ticket is an [`EffectId`], since every display effect has one from its start.
#[derive(Clone, Default)]
pub(crate) struct Timeline {
    last_ticket: u64,
    followed: FxHashMap<EffectId, Change>,
    tickets: FxHashMap<Change, EffectId>,
    /// Those that are yet to be taken, and whether each completed.
    pub ended: VecDeque<(EffectId, bool)>,
}

impl Timeline {
    pub fn new_ticket(&mut self) -> EffectId {
        self.last_ticket += 1;
        EffectId(self.last_ticket)
    }

    /// Does nothing unless the change is followed.
    pub fn end(&mut self, change: Change, completed: bool) {
        if let Some(ticket) = self.tickets.remove(&change) {
            self.followed.remove(&ticket);
            self.ended.push_back((ticket, completed));
        }
    }
}

impl World {
    /// The effects that have ended and not been taken, oldest first, and whether each completed.
    pub fn ended_effects(&mut self) -> &mut VecDeque<(EffectId, bool)> {
        &mut self.timeline.ended
    }

    /// Gives a ticket for a change that has just been started. One that took no time ends at once.
    #[doc(hidden)]
    pub fn follow_change(&mut self, change: Change) -> EffectId {
        let ticket = self.timeline.new_ticket();
        self.timeline.followed.insert(ticket, change);
        if let Some(replaced) = self.timeline.tickets.insert(change, ticket) {
            self.timeline.followed.remove(&replaced);
            self.timeline.ended.push_back((replaced, false));
        }
        match self.is_changing(change) {
            Some(true) => {}
            has_subject => self.timeline.end(change, has_subject.is_some()),
        }
        ticket
    }

    #[doc(hidden)]
    pub fn is_under_way(&self, ticket: EffectId) -> bool {
        match self.timeline.followed.get(&ticket) {
            Some(&change) => self.is_changing(change) == Some(true),
            None => self.effect_progress(ticket).is_some(),
        }
    }

    /// A display effect goes back to how things were, and any other change keeps the value that it has reached.
    #[doc(hidden)]
    pub fn cancel_ticket(&mut self, ticket: EffectId) {
        match self.timeline.followed.get(&ticket) {
            Some(&change) => self.cancel_change(change),
            None => self.cancel_effect(ticket),
        }
    }

    #[doc(hidden)]
    pub fn cancel_change(&mut self, change: Change) {
        if self.is_changing(change) != Some(true) {
            return;
        }
        self.timeline.end(change, false);
        match change {
            Change::Drawing(id, transition) => self.drawings[id].cancel_transition(transition),
            Change::SpriteFade(id) => self.stop_sprite_fade(id),
            Change::Resize(id) => self.stop_resize(id, None),
            Change::Pan(id) => self.views[id].camera.pan = None,
            Change::Zoom(id) => self.views[id].zooming = None,
            Change::VoiceFade(id) => self.audio.voices[id].cancel_fade(),
            Change::Preload(number) => {
                self.preloads.under_way.retain(|preload| preload.number != number);
                self.errands.preloads.remove(&number);
            }
        }
    }

    /// Ends the tickets of changes that have stopped short, whether by a call, a removal or a reload.
    #[doc(hidden)]
    pub fn end_stopped_changes(&mut self) {
        let followed = self.timeline.followed.iter().map(|(&ticket, &change)| (ticket, change));
        let mut stopped = Vec::from_iter(followed.filter(|&(_, change)| self.is_changing(change) != Some(true)));
        stopped.sort_unstable_by_key(|&(ticket, _)| ticket);
        stopped.into_iter().for_each(|(_, change)| self.timeline.end(change, false));
    }

    /// Nothing if what it would change is gone.
    fn is_changing(&self, change: Change) -> Option<bool> {
        let sprite = |id| self.sprites.get(id).filter(|sprite| !sprite.removed);
        let view = |id| self.views.get(id).filter(|view| !view.removed);
        Some(match change {
            Change::Drawing(id, transition) => {
                self.drawings.get(id).filter(|drawing| !drawing.removed)?.is_in_transition(transition)
            }
            Change::SpriteFade(id) => sprite(id)?.is_fading(),
            Change::Resize(id) => sprite(id)?.is_resizing(),
            Change::Pan(id) => view(id)?.camera.pan.is_some(),
            Change::Zoom(id) => view(id)?.zooming.is_some(),
            Change::VoiceFade(id) => self.audio.voices.get(id)?.is_fading(),
            Change::Preload(number) => self.preloads.under_way.iter().any(|preload| preload.number == number),
        })
    }
}
