//! The pairs that are in contact or overlap, and the events that come of their changing from one step to the next.

use super::body::Body;
use super::cells::{Terrain, TileCodes};
use super::impact::{crossing, overlap, widened};
use super::shapes::{Shapes, are_rects};
use super::space::{Found, Party};
use crate::base::geometry::{Area, Grid, PIXEL_SLACK};
use crate::world::events::{Event, Events, Happening, Topic, Topics};
use crate::{Arena, Layer, LayerId, Piece, Sprite, SpriteId, Tile, TileId, World};
use glam::DVec2;

/// A heap of bodies has as many pairs as the square of their number, and each is sorted and announced.
const MOST_PAIRS: usize = 1 << 18;
const MORE_FOR_EACH_BODY: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Enter,
    Stay,
    Exit,
}

/// How two colliders meet. An exit tells how they last did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Touch {
    /// The normal points at the event's target.
    Solid {
        normal: DVec2,
    },
    Trigger {
        overlap: Area,
    },
}

/// What an event tells one party of a pair.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Meeting {
    pub phase: Phase,
    pub other: Piece,
    pub touch: Touch,
    /// The target's. It may have left it since.
    layer: LayerId,
}

const TOPICS: [[Topic; 3]; 2] = [
    [Topic::CollisionEnter, Topic::CollisionStay, Topic::CollisionExit],
    [Topic::TriggerEnter, Topic::TriggerStay, Topic::TriggerExit],
];

impl Meeting {
    pub(crate) fn topic(&self) -> Topic {
        TOPICS[usize::from(matches!(self.touch, Touch::Trigger { .. }))][self.phase as usize]
    }
}

#[inline]
pub(super) fn hears_collisions(topics: Topics) -> bool {
    TOPICS.as_flattened().iter().fold(false, |heard, &topic| heard | topics.has(topic))
}

pub(super) fn is_about_collisions(topic: Topic) -> bool {
    TOPICS.as_flattened().contains(&topic)
}

/// An overlap with a trigger on either side.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub overlap: Area,
    /// It was over by the end of the step. The overlap is then the one half-way through.
    pub has_passed: bool,
}

impl Crossing {
    /// Of two colliders that have come to where they are by these motions. The overlap is that of their areas.
    #[inline]
    pub fn of(a: &Found, a_motion: DVec2, b: &Found, b_motion: DVec2, shapes: &Shapes) -> Option<Self> {
        let of_areas = Self::of_areas(a.area, a_motion, b.area, b_motion)?;
        if are_rects(a, b) || shapes.overlap(a, b) {
            return Some(of_areas);
        }
        let has_passed = a_motion != b_motion && shapes.would_cross(a, b, b_motion - a_motion);
        has_passed.then_some(Self { has_passed, ..of_areas })
    }

    fn of_areas(a: Area, a_motion: DVec2, b: Area, b_motion: DVec2) -> Option<Self> {
        if let Some(overlap) = overlap(a, b) {
            return Some(Self { overlap, has_passed: false });
        }
        let (first, last) = crossing(a, b_motion - a_motion, widened(b, -PIXEL_SLACK))?;
        let back = (first + last) * -0.5;
        Some(Self { overlap: overlap(a.shifted(a_motion * back), b.shifted(b_motion * back))?, has_passed: true })
    }
}

#[derive(Clone, Copy)]
struct Pair {
    /// Tiles rank by their layer and index, and sprites after them by creation. The lower rank is first.
    ranks: [u64; 2],
    elder: Piece,
    younger: SpriteId,
    /// A normal points at the younger.
    touch: Touch,
    has_passed: bool,
}

impl Pair {
    const FIRST_SPRITE: u64 = 1 << 62;

    fn key(&self) -> ([u64; 2], bool) {
        (self.ranks, matches!(self.touch, Touch::Trigger { .. }))
    }
}

impl Touch {
    fn reversed(self) -> Self {
        match self {
            // Negating would give a negative zero.
            Self::Solid { normal } => Self::Solid { normal: 0.0 - normal },
            Self::Trigger { .. } => self,
        }
    }
}

/// One step's pairs. They are put in order only when someone listens.
#[derive(Clone, Default)]
pub(super) struct Pairs {
    list: Vec<Pair>,
    is_jumbled: bool,
    body_count: usize,
    codes: TileCodes,
}

impl Pairs {
    pub fn prepare(&mut self, body_count: usize, terrain: &Terrain) {
        self.body_count = body_count;
        self.codes.clone_from(&terrain.codes);
    }

    fn limit(&self) -> usize {
        MOST_PAIRS + MORE_FOR_EACH_BODY * self.body_count
    }

    pub fn is_full(&self) -> bool {
        self.list.len() >= self.limit()
    }

    pub fn clear(&mut self) {
        self.list.clear();
    }

    /// A normal in `touch` points at body `number`.
    fn add(&mut self, bodies: &[Body], number: usize, other: Party, touch: Touch, has_passed: bool) {
        if self.is_full() {
            return;
        }
        let ranked = |body: &Body| (Pair::FIRST_SPRITE + body.serial, Piece::Sprite(body.id));
        let ((rank, elder), younger, touch) = match other {
            Party::Tile(code) => {
                let (tile, is_own) = self.codes.tile(code);
                // By the slot, which stays the same as the list of solid layers changes.
                let slot = if is_own { 0 } else { u64::from(tile.layer.slot()) + 1 };
                ((slot << 32 | u64::from(tile.index), Piece::Tile(tile)), &bodies[number], touch)
            }
            Party::Body(other) if (other as usize) < number => {
                (ranked(&bodies[other as usize]), &bodies[number], touch)
            }
            Party::Body(other) => (ranked(&bodies[number]), &bodies[other as usize], touch.reversed()),
        };
        self.list.push(Pair { ranks: [rank, ranked(younger).0], elder, younger: younger.id, touch, has_passed });
        self.is_jumbled = true;
    }

    /// The normal points at body `number`.
    pub fn add_contact(&mut self, bodies: &[Body], number: usize, other: Party, normal: DVec2) {
        self.add(bodies, number, other, Touch::Solid { normal: normal + 0.0 }, false);
    }

    pub fn add_crossing(&mut self, bodies: &[Body], number: usize, other: Party, crossing: Crossing) {
        self.add(bodies, number, other, Touch::Trigger { overlap: crossing.overlap }, crossing.has_passed);
    }

    pub fn add_if_crossed(&mut self, bodies: &[Body], number: usize, tile: &Found, shapes: &Shapes) {
        let body = &bodies[number];
        if let Some(crossing) = Crossing::of(&body.found(number), body.at - body.from, tile, DVec2::ZERO, shapes) {
            self.add_crossing(bodies, number, tile.party, crossing);
        }
    }

    /// Keeps each pair whose tile `place` keeps, with the tile where that puts it. No exit is raised.
    pub fn relocate(&mut self, place: impl Fn(TileId) -> Option<TileId>) {
        self.list.retain_mut(|pair| {
            let Piece::Tile(tile) = &mut pair.elder else { return true };
            let Some(moved) = place(*tile) else { return false };
            pair.ranks[0] = pair.ranks[0] - u64::from(tile.index) + u64::from(moved.index);
            *tile = moved;
            true
        });
    }

    /// Forgets the overlaps that did not last, for a step that nobody heard.
    pub fn drop_passed(&mut self) {
        self.list.retain(|pair| !pair.has_passed);
    }

    /// Of a pair that was noted more than once, the first note that lasted is kept.
    fn put_in_order(&mut self) {
        if std::mem::take(&mut self.is_jumbled) {
            self.list.sort_by_key(|pair| (pair.key(), pair.has_passed));
            self.list.dedup_by_key(|pair| pair.key());
        }
    }

    /// Raises the exits, then the enters, then the stays that lead from `before` to these.
    pub fn announce_changes(&mut self, before: &mut Self, herald: &mut Herald) {
        if self.is_full() {
            herald.events.overflow(format!(
                "past the limit of {} pairs that touch or overlap on a layer with {} bodies; give the bodies that \
                 need not meet groups that do not collide",
                self.limit(),
                self.body_count
            ));
        }
        self.put_in_order();
        before.put_in_order();
        let (mut old, mut phases) = (before.list.iter().peekable(), Vec::with_capacity(self.list.len()));
        self.list.retain(|pair| {
            while let Some(ended) = old.next_if(|old| old.key() < pair.key()) {
                herald.raise(ended, Phase::Exit);
            }
            let was_in = old.peek().is_some_and(|old| old.key() == pair.key());
            // Leaving an overlap is not passing through one.
            if was_in && pair.has_passed {
                return false;
            }
            phases.push(old.next_if(|_| was_in).map_or(Phase::Enter, |_| Phase::Stay));
            true
        });
        old.for_each(|ended| herald.raise(ended, Phase::Exit));
        for phase in [Phase::Enter, Phase::Stay] {
            let due = self.list.iter().zip(&phases).filter(|&(_, &due)| due == phase);
            due.for_each(|(pair, _)| herald.raise(pair, phase));
        }
    }

    /// Ends the pairs of the sprites that have gone, with exits if `is_heard`.
    pub fn close(&mut self, herald: &mut Herald, is_heard: bool, has_gone: impl Fn(SpriteId) -> bool) {
        if is_heard {
            self.put_in_order();
        }
        self.list.retain(|pair| {
            let has_ended = has_gone(pair.younger) || matches!(pair.elder, Piece::Sprite(elder) if has_gone(elder));
            if has_ended && is_heard {
                herald.raise(pair, Phase::Exit);
            }
            !has_ended
        });
    }
}

/// Raises a layer's events.
pub(super) struct Herald<'a> {
    pub layers: &'a Arena<Layer>,
    pub sprites: &'a Arena<Sprite>,
    pub events: &'a mut Events,
}

impl Herald<'_> {
    /// A sprite hears before a tile, and an older sprite before a younger.
    fn raise(&mut self, pair: &Pair, phase: Phase) {
        let (elder, younger) = (pair.elder, Piece::Sprite(pair.younger));
        let mut parties = [(younger, elder, pair.touch), (elder, younger, pair.touch.reversed())];
        if matches!(elder, Piece::Sprite(_)) {
            parties.reverse();
        }
        for (target, other, touch) in parties {
            let id = match target {
                Piece::Sprite(sprite) => self.sprites[sprite].layer,
                Piece::Tile(tile) => tile.layer,
            };
            let mut meeting = Meeting { phase, other, touch, layer: id };
            if let Some(layer) = self.layers.get(id).filter(|layer| self.hears(layer, target, meeting.topic())) {
                if let Touch::Trigger { overlap } = &mut meeting.touch {
                    *overlap = self.copy_on(&layer.grid, target, *overlap);
                }
                self.events.push(Event { target: target.into(), what: Happening::Met(meeting) });
            }
        }
    }

    fn hears(&self, layer: &Layer, target: Piece, topic: Topic) -> bool {
        layer.topics.has(topic)
            || match target {
                Piece::Sprite(id) => self.sprites[id].topics.has(topic),
                Piece::Tile(id) => layer.tiles.topics.get(&id.index).is_some_and(|topics| topics.has(topic)),
            }
    }

    /// Across a seam, each party is told of the copy of the overlap that lies on it.
    fn copy_on(&self, grid: &Grid, target: Piece, overlap: Area) -> Area {
        if !grid.wrap.any() {
            return overlap;
        }
        let own = match target {
            Piece::Sprite(id) => self.sprites[id].rect(grid),
            Piece::Tile(id) => grid.cell_box(grid.cell_of(id.index).as_dvec2()),
        };
        overlap.shifted((grid.nearest_copy(overlap.center(), own.center(), None) - overlap.center()).round())
    }
}

impl World {
    /// The layer on which two colliders met, unless the other has been swept since.
    pub fn layer_of_meeting(&self, meeting: Meeting) -> Option<LayerId> {
        self.removal_state(meeting.other.into()).and(self.layers.get(meeting.layer)).map(|_| meeting.layer)
    }

    /// Whether a queued event is an enter or a stay of which either party has since been removed.
    pub fn has_lapsed(&self, event: &Event) -> bool {
        let Happening::Met(meeting) = event.what else { return false };
        let is_gone = |party: crate::Object| match party {
            _ if !self.is_valid(party) => true,
            crate::Object::Tile(id) => *self.tile(id) == Tile::default(),
            _ => false,
        };
        meeting.phase != Phase::Exit && (is_gone(event.target) || is_gone(meeting.other.into()))
    }
}
