//! A*, and with no goal Dijkstra's search.

use super::Walk;
use super::marks::Marks;
use crate::Direction;
use glam::I64Vec2;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// A budget is met within this share of itself, so that three cells at 0.1 fit in 0.3.
const BUDGET_SLACK: f64 = 1e-12;
/// How many cells the search settles for each one that is explored from the goal's side.
const FLOOD_INTERVAL: usize = 16;

/// Packed, since a search may hold one for each cell of the largest layer.
#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Mark {
    spent: f64,
    entered_by: Option<Direction>,
    is_settled: bool,
    is_flooded: bool,
}

/// A cell to settle: the cheapest first, then the nearest to the goal, then row by row. The costs are kept as their
/// bits, which order as the numbers do since none is negative.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C, packed(8))]
struct Candidate {
    total: u64,
    /// What remains, the row and the column, in one number that compares with no branch.
    rest: u128,
}

impl Candidate {
    fn new(total: f64, remaining: f64, cell: I64Vec2) -> Self {
        let [column, row] = cell.to_array().map(|at| u128::from((at as i32 ^ i32::MIN).cast_unsigned()));
        Self { total: total.to_bits(), rest: u128::from(remaining.to_bits()) << 64 | row << 32 | column }
    }

    fn cell(self) -> I64Vec2 {
        I64Vec2::from([self.rest, self.rest >> 32].map(|bits| i64::from(bits as i32 ^ i32::MIN)))
    }
}

pub(super) struct Reached {
    pub cell: I64Vec2,
    pub spent: f64,
    /// The cell before it on a cheapest way. The start has none.
    pub from: Option<I64Vec2>,
}

struct Search<C> {
    walk: Walk,
    cost: C,
    goal: Option<I64Vec2>,
    budget: f64,
    marks: Marks<Mark>,
    candidates: BinaryHeap<Reverse<Candidate>>,
}

impl<E, C: FnMut(I64Vec2) -> Result<Option<f64>, E>> Search<C> {
    fn new(walk: Walk, cost: C, start: I64Vec2, goal: Option<I64Vec2>, budget: f64) -> Self {
        let marks = Marks::new(Mark { spent: f64::INFINITY, entered_by: None, is_settled: false, is_flooded: false });
        let mut search = Self { walk, cost, goal, budget, marks, candidates: BinaryHeap::new() };
        search.offer(start, 0.0, None);
        search
    }

    fn offer(&mut self, cell: I64Vec2, spent: f64, entered_by: Option<Direction>) {
        let mark = self.marks.at(cell);
        if spent < mark.spent && spent <= self.budget {
            (mark.spent, mark.entered_by) = (spent, entered_by);
            let remaining = self.goal.map_or(0.0, |goal| self.walk.estimate(cell, goal));
            self.candidates.push(Reverse(Candidate::new(spent + remaining, remaining, cell)));
        }
    }

    /// The next cell whose cheapest way is known.
    fn settle(&mut self) -> Option<I64Vec2> {
        loop {
            let cell = self.candidates.pop()?.0.cell();
            if !std::mem::replace(&mut self.marks.at(cell).is_settled, true) {
                return Some(cell);
            }
        }
    }

    fn expand(&mut self, cell: I64Vec2) -> Result<(), E> {
        let spent = self.marks.at(cell).spent;
        for &direction in self.walk.directions() {
            if let Some(next) = self.walk.ahead(cell, direction)
                && !self.marks.at(next).is_settled
                && let Some(length) = self.walk.length(cell, direction, &mut self.cost)?
                && let Some(cost) = (self.cost)(next)?
            {
                self.offer(next, spent + cost * length, Some(direction));
            }
        }
        Ok(())
    }

    /// Spreads from one cell on the goal's side, and says whether that met the search.
    fn flood(&mut self, cell: I64Vec2, edge: &mut VecDeque<I64Vec2>) -> Result<bool, E> {
        for &direction in self.walk.directions() {
            if let Some(next) = self.walk.ahead(cell, direction)
                && self.walk.length(cell, direction, &mut self.cost)?.is_some()
            {
                let mark = self.marks.at(next);
                if mark.is_settled {
                    return Ok(true);
                }
                if !std::mem::replace(&mut mark.is_flooded, true) && (self.cost)(next)?.is_some() {
                    edge.push_back(next);
                }
            }
        }
        Ok(false)
    }

    fn way_to(&mut self, goal: I64Vec2) -> Vec<I64Vec2> {
        let before = |&cell: &I64Vec2| self.walk.behind(cell, self.marks.at(cell).entered_by?);
        let mut way: Vec<_> = std::iter::successors(Some(goal), before).collect();
        way.reverse();
        way
    }
}

impl Walk {
    /// A cheapest path with both its ends, if there is one. The start may be a wall.
    ///
    /// `cost` gives the price of entering a cell, or nothing for a wall, and must give the same each time.
    pub fn find_path<E>(
        self,
        start: I64Vec2,
        goal: I64Vec2,
        mut cost: impl FnMut(I64Vec2) -> Result<Option<f64>, E>,
    ) -> Result<Option<Vec<I64Vec2>>, E> {
        let Some((start, goal)) = self.on_grid(start).zip(self.on_grid(goal)) else { return Ok(None) };
        if start != goal && cost(goal)?.is_none() {
            return Ok(None);
        }
        let mut search = Search::new(self, cost, start, Some(goal), f64::INFINITY);
        // A slow flood from the goal finds out that it is walled in, without the search covering all that is outside.
        let (mut flood_edge, mut has_met, mut settled) = (VecDeque::from([goal]), false, 0);
        while let Some(cell) = search.settle() {
            if cell == goal {
                return Ok(Some(search.way_to(goal)));
            }
            search.expand(cell)?;
            settled += 1;
            if !has_met && settled % FLOOD_INTERVAL == 0 {
                let Some(flooded) = flood_edge.pop_front() else { break };
                has_met = search.flood(flooded, &mut flood_edge)?;
            }
        }
        Ok(None)
    }

    /// Every cell that can be reached for `budget`, cheapest first, then row by row.
    pub fn reachable<E>(
        self,
        start: I64Vec2,
        budget: f64,
        cost: impl FnMut(I64Vec2) -> Result<Option<f64>, E>,
    ) -> Result<Vec<I64Vec2>, E> {
        let mut cells = Vec::new();
        self.spread(start, budget, cost, |reached| cells.push(reached.cell)).map(|()| cells)
    }

    /// Visits those cells, in that order.
    pub(super) fn spread<E>(
        self,
        start: I64Vec2,
        budget: f64,
        cost: impl FnMut(I64Vec2) -> Result<Option<f64>, E>,
        mut visit: impl FnMut(Reached),
    ) -> Result<(), E> {
        let Some(start) = self.on_grid(start) else { return Ok(()) };
        let mut search = Search::new(self, cost, start, None, budget * (1.0 + BUDGET_SLACK));
        while let Some(cell) = search.settle() {
            let Mark { spent, entered_by, .. } = *search.marks.at(cell);
            visit(Reached { cell, spent, from: entered_by.and_then(|direction| self.behind(cell, direction)) });
            search.expand(cell)?;
        }
        Ok(())
    }
}
