//! One way to search a layer's tiles and sprites, in an area or along a path.

use super::body::{Nature, Role, Roles};
use super::cells::Cells;
use super::impact::{LEDGE_SLACK, swept, widened};
use super::index::Index;
use super::laps::{Laps, Reach};
use crate::base::geometry::Area;
use glam::DVec2;
use std::cell::Cell;

/// Searches look this much further than asked, so that they find what only touches.
pub(super) const MARGIN: f64 = 2.0 * LEDGE_SLACK;

/// The order is the one that settles ties: tiles row by row, then sprites by creation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Party {
    /// See [`super::cells::TileCodes`].
    Tile(u32),
    /// A place in the layer's list of bodies.
    Body(u32),
}

/// One copy of a collider.
#[derive(Clone, Copy, Debug)]
pub(super) struct Found {
    pub area: Area,
    pub party: Party,
    pub nature: Nature,
}

impl Found {
    #[inline]
    pub fn shifted(self, by: DVec2) -> Self {
        Self { area: self.area.shifted(by), ..self }
    }

    #[inline]
    pub fn body(&self) -> Option<usize> {
        match self.party {
            Party::Body(number) => Some(number as usize),
            Party::Tile(_) => None,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Interest {
    /// Each must accept the other.
    Mutual {
        groups: u32,
        collides_with: u32,
    },
    Groups(u32),
    Everything,
}

/// What a search looks for. The visitor may lower the two cells to end it sooner.
pub(super) struct Probe {
    pub interest: Interest,
    pub tiles: Roles,
    pub sprites: Roles,
    /// The searcher's own number. Neither it nor its kin are found.
    pub skip: u32,
    /// The share of a path past which nothing matters.
    pub horizon: Cell<f64>,
    /// How many more movers to look at.
    pub patience: Cell<usize>,
}

impl Probe {
    #[inline]
    pub fn new(interest: Interest, tiles: Roles, sprites: Roles) -> Self {
        Self { interest, tiles, sprites, skip: u32::MAX, horizon: Cell::new(1.0), patience: Cell::new(usize::MAX) }
    }

    #[inline]
    pub fn accepts(&self, other: Nature) -> bool {
        match self.interest {
            Interest::Mutual { groups, collides_with } => {
                groups & other.collides_with != 0 && other.groups & collides_with != 0
            }
            Interest::Groups(groups) => other.groups & groups != 0,
            Interest::Everything => true,
        }
    }

    /// Spends patience on one more sprite, and says whether there was any.
    #[inline]
    pub fn looks_at(&self, role: Role) -> bool {
        role != Role::Mover || self.patience.get().checked_sub(1).map(|left| self.patience.set(left)).is_some()
    }

    /// Says that nothing matters after this share of `travel`, but for what is hit at the same instant.
    pub fn end_at(&self, time: f64, travel: DVec2) {
        self.horizon.set(self.horizon.get().min(time + MARGIN / travel.abs().max_element()));
    }
}

/// An area and its displacement.
#[derive(Clone, Copy)]
pub(super) struct Path {
    pub area: Area,
    pub travel: DVec2,
}

impl Path {
    /// The area covered between two shares of the path.
    #[inline]
    pub fn between(self, first: f64, last: f64) -> Area {
        swept(self.area.shifted(self.travel * first), self.travel * (last - first))
    }

    /// The stretch `span` in `count` equal parts, as far as the probe's horizon.
    pub fn parts((first, last): (f64, f64), count: f64, probe: &Probe) -> impl Iterator<Item = (f64, f64)> {
        let count = count.ceil().max(1.0);
        let share = move |part: u64| first + (last - first) * (part as f64 / count);
        (0..count as u64)
            .map(move |part| (share(part), share(part + 1).min(probe.horizon.get())))
            .take_while(|(first, last)| first <= last)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Space<'a> {
    pub cells: Cells<'a>,
    pub index: &'a Index,
}

impl Space<'_> {
    /// How much of a path is searched where any of the layers wraps.
    pub fn reach(self, travel: DVec2) -> Reach {
        let others = self.cells.others.iter().map(|source| Laps::of(&source.layer.grid).reach(travel));
        others.fold(self.index.laps.reach(travel), Reach::with)
    }

    /// Visits each copy of a collider that overlaps or touches `area`.
    #[inline]
    pub fn search(self, area: Area, probe: &Probe, mut visit: impl FnMut(Found)) {
        let area = widened(area, MARGIN);
        self.cells.search(area, probe, &mut visit);
        self.index.search(area, probe, &mut visit);
    }

    /// Visits at least each copy that `area` overlaps or touches on its way, some more than once. The cost follows
    /// the length of the path, up to the size of the layer. See [`Laps::reach`] for layers that wrap.
    pub fn search_along(self, area: Area, travel: DVec2, probe: &Probe, mut visit: impl FnMut(Found)) {
        if self.cells.is_short(travel) {
            return self.search(swept(area, travel), probe, visit);
        }
        let path = Path { area: widened(area, MARGIN), travel };
        self.cells.search_along(path, probe, &mut visit);
        self.index.search_along(path, self.index.laps.reach(travel).share, probe, &mut visit);
    }
}
