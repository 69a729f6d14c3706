//! Events: raised only if someone listens, queued in order, and delivered by the caller once the world is at rest.

use crate::{Object, World};
use glam::DVec2;
use gondwana_formats::{limits, named_enum};

named_enum! {
    pub enum Topic as "event" {
        SpriteCreated = "sprite_created",
        SceneOpened = "scene_opened",
        Moved = "moved",
        MoveStarted = "move_started",
        MoveStopped = "move_stopped",
        Waypoint = "waypoint",
        Jumped = "jumped",
        Landed = "landed",
        Removed = "removed",
        CollisionEnter = "collision_enter",
        CollisionStay = "collision_stay",
        CollisionExit = "collision_exit",
        TriggerEnter = "trigger_enter",
        TriggerStay = "trigger_stay",
        TriggerExit = "trigger_exit",
        ResizeComplete = "resize_complete",
        FadeComplete = "fade_complete",
        RevealComplete = "reveal_complete",
        AnimationStarted = "animation_started",
        AnimationCycled = "animation_cycled",
        AnimationStopped = "animation_stopped",
        Revealed = "revealed",
        Complete = "complete",
    }
}

/// A set of topics.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Topics(u32);

impl Topics {
    #[inline]
    pub fn has(self, topic: Topic) -> bool {
        self.0 >> topic as u32 & 1 == 1
    }

    pub fn set(&mut self, topic: Topic, on: bool) {
        self.0 = self.0 & !(1 << topic as u32) | u32::from(on) << topic as u32;
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    SpriteCreated,
    SceneOpened,
    Moved { from: DVec2, to: DVec2 },
    MoveStarted(crate::MoveSummary),
    MoveStopped(crate::MoveSummary, crate::StopReason),
    Waypoint { index: u32, cell: DVec2 },
    Jumped,
    Landed { speed: f64 },
    Removed,
    Met(crate::Meeting),
    ResizeComplete,
    FadeComplete,
    RevealComplete,
    AnimationStarted(crate::AnimationId),
    AnimationCycled { animation: crate::AnimationId, index: u32 },
    AnimationStopped(crate::AnimationId),
    Revealed { bytes: usize, count: usize },
    Typed { run: Option<u64> },
}

impl Happening {
    #[inline]
    pub fn topic(&self) -> Topic {
        match self {
            Self::SpriteCreated => Topic::SpriteCreated,
            Self::SceneOpened => Topic::SceneOpened,
            Self::Moved { .. } => Topic::Moved,
            Self::MoveStarted(_) => Topic::MoveStarted,
            Self::MoveStopped(..) => Topic::MoveStopped,
            Self::Waypoint { .. } => Topic::Waypoint,
            Self::Jumped => Topic::Jumped,
            Self::Landed { .. } => Topic::Landed,
            Self::Removed => Topic::Removed,
            Self::Met(meeting) => meeting.topic(),
            Self::ResizeComplete => Topic::ResizeComplete,
            Self::FadeComplete => Topic::FadeComplete,
            Self::RevealComplete => Topic::RevealComplete,
            Self::AnimationStarted(_) => Topic::AnimationStarted,
            Self::AnimationCycled { .. } => Topic::AnimationCycled,
            Self::AnimationStopped(_) => Topic::AnimationStopped,
            Self::Revealed { .. } => Topic::Revealed,
            Self::Typed { .. } => Topic::Complete,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    pub target: Object,
    pub what: Happening,
}

#[derive(Clone, Default)]
pub(crate) struct Events {
    queue: Vec<Event>,
    /// The error of the limit that has been passed.
    overflow: Option<String>,
}

impl Events {
    /// Queues an event if `listeners` has its topic.
    #[inline]
    pub(crate) fn raise(&mut self, listeners: Topics, target: Object, what: Happening) {
        if listeners.has(what.topic()) {
            self.push(Event { target, what });
        }
    }

    pub(crate) fn push(&mut self, event: Event) {
        if self.queue.len() < limits::EVENTS_PER_TICK {
            self.queue.push(event);
        } else if !self.overflowed() {
            self.overflow(format!("past the limit of {} events in a tick", limits::EVENTS_PER_TICK));
        }
    }

    /// Says that more were due than a tick may have.
    pub(crate) fn overflow(&mut self, error: String) {
        self.overflow = Some(error);
    }

    pub(crate) fn retain(&mut self, keep: impl FnMut(&mut Event) -> bool) {
        self.queue.retain_mut(keep);
    }

    /// Whether the queue is past its limit, so that raising more is wasted work.
    pub(crate) fn overflowed(&self) -> bool {
        self.overflow.is_some()
    }
}

impl World {
    /// Says whether anyone listens to a topic on an object.
    pub fn listen(&mut self, object: Object, topic: Topic, on: bool) {
        if on {
            self.expect_listener(object, topic);
        }
        let topics = match object {
            Object::Sprite(id) => self.sprites.get_mut(id).map(|sprite| &mut sprite.topics),
            Object::Tile(id) => {
                self.layers.get_mut(id.layer).map(|layer| layer.tiles.topics.entry(id.index).or_default())
            }
            Object::Layer(id) => self.layers.get_mut(id).map(|layer| &mut layer.topics),
            Object::Drawing(id) => self.drawings.get_mut(id).map(|drawing| &mut drawing.topics),
            Object::Scene(_) | Object::View(_) | Object::Composite(_) => None,
        };
        if let Some(topics) = topics {
            topics.set(topic, on);
        }
    }

    /// Takes the queued events, in the order raised.
    pub fn take_events(&mut self) -> crate::Result<Vec<Event>> {
        let Events { queue, overflow } = std::mem::take(&mut self.events);
        overflow.map_or(Ok(queue), Err)
    }

    /// Takes the queued events whose target or other party has been removed, and leaves the rest for the next tick.
    pub fn take_events_of_removed(&mut self) -> Vec<Event> {
        let (waiting, due) = std::mem::take(&mut self.events.queue).into_iter().partition(|event| match event.what {
            Happening::Met(meeting) if !self.is_valid(meeting.other.into()) => false,
            _ => self.is_valid(event.target),
        });
        self.events.queue = waiting;
        due
    }
}
