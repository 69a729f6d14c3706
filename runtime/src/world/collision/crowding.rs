//! Finds the bodies that have their whole way to themselves, and so need no search.
//!
//! Each solid marks the squares of a coarse grid that its way touches. The grid has two bits for a square, taken and
//! shared, so it stays in the cache, and marking takes no branch that is hard to foresee. Where it is smaller than the
//! world it repeats, which only makes some bodies seem less alone than they are.

use super::body::{Body, Role, Roles};
use super::cells::Cells;
use super::impact::{swept, widened};
use super::index::Index;
use super::space::{Interest, Probe};
use crate::base::geometry::{Area, nearest_i32};
use crate::base::prefetch::prefetch;
use glam::DVec2;
use std::hint::select_unpredictable;

/// With fewer bodies, or fewer of them alone than one in three, the survey costs more than it saves.
const FEWEST_BODIES: usize = 24;
const STEPS_BETWEEN_TRIES: u32 = 15;
const SQUARES_PER_BODY: usize = 64;
/// In pixels. It is well over a search's margin, and any rounding.
const CLEARANCE: f64 = 0.25;
const SQUARES_PER_WORD: u32 = 16;
const BATCH: usize = 32;

/// The squares at the corners of a body's way.
#[derive(Clone, Copy)]
struct Claim {
    first: u32,
    is_wide: bool,
    is_high: bool,
    standing: Standing,
}

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    /// It is large, fast, displaced or no mover, and has marked only where it is.
    Unpredictable,
    /// It has marked its way, near which there is something.
    Crowded,
    Alone,
}

#[derive(Clone, Default)]
pub(super) struct Crowding {
    /// The low half of each has the taken bits, and the high half the shared ones.
    words: Vec<u32>,
    squares_per_pixel: f64,
    squares_per_row: u32,
    /// By body. Empty while nothing is known.
    claims: Vec<Claim>,
    /// How many more squares may be marked for large bodies in this step, or neighbours warned of strays.
    allowance: usize,
    /// The bodies that seemed not to be alone when the survey was made.
    pub crowded: Vec<u32>,
    pub steps_until_try: u32,
}

impl Crowding {
    /// For bodies that are about to take their turns.
    #[inline(never)]
    pub fn survey(&mut self, bodies: &[Body], index: &Index, cells: Cells) {
        self.claims.clear();
        self.crowded.clear();
        self.steps_until_try = self.steps_until_try.saturating_sub(1);
        let is_due = self.steps_until_try == 0 && bodies.len() >= FEWEST_BODIES && !index.laps.wraps();
        if let Some((bounds, size)) = index.commonest_movers().filter(|_| is_due) {
            self.lay_out(bounds, 1.5 * size + 2.0, bodies.len());
            self.mark(bodies, cells);
        }
        if self.claims.is_empty() {
            return self.crowded.extend(0..bodies.len() as u32);
        }
        let mut count = 0;
        self.crowded.resize(bodies.len(), 0);
        for number in 0..bodies.len() {
            self.claims.get(number + BATCH).into_iter().for_each(|&later| self.prefetch(later));
            let claim = self.claims[number];
            let is_alone = (claim.standing == Standing::Alone) & !self.is_shared(claim);
            let otherwise = if claim.standing == Standing::Alone { Standing::Crowded } else { claim.standing };
            self.claims[number].standing = select_unpredictable(is_alone, Standing::Alone, otherwise);
            self.crowded[count] = number as u32;
            count += usize::from(!is_alone);
        }
        self.crowded.truncate(count);
        if count > bodies.len() / 3 * 2 {
            self.steps_until_try = STEPS_BETWEEN_TRIES;
        }
    }

    fn lay_out(&mut self, bounds: Area, side: f64, bodies: usize) {
        let spanned = bounds.size() / side + 3.0;
        let squares = (spanned.element_product() as usize).clamp(SQUARES_PER_WORD as usize, bodies * SQUARES_PER_BODY);
        (self.squares_per_pixel, self.squares_per_row) = (side.recip(), spanned.x as u32 | 1);
        self.allowance = bodies * SQUARES_PER_BODY / 4;
        self.words.clear();
        self.words.resize(squares.next_power_of_two() / SQUARES_PER_WORD as usize, 0);
    }

    /// Several short loops, since all of a body's steps are a longer chain than the processor can look past.
    #[inline(never)]
    fn mark(&mut self, bodies: &[Body], cells: Cells) {
        let mut ways = [Area::default(); BATCH];
        for batch in bodies.chunks(BATCH) {
            let first_claim = self.claims.len();
            for (body, way) in batch.iter().zip(&mut ways) {
                *way = widened(swept(body.area(), body.travel), CLEARANCE);
                cells.prefetch(*way);
            }
            for (body, &way) in batch.iter().zip(&ways) {
                let (first, across, down) = self.squares_of(way);
                let is_small = (way.size() * self.squares_per_pixel).cmplt(DVec2::splat(0.99)).all();
                let is_plain = (body.nature.role == Role::Mover) & (body.at == body.from) & cells.is_short(body.travel);
                let standing = if is_small & is_plain { Standing::Alone } else { Standing::Unpredictable };
                let claim = Claim { first, is_wide: across > 0, is_high: down > 0, standing };
                self.prefetch(claim);
                self.claims.push(claim);
            }
            for (number, (claim, &way)) in (first_claim..).zip(self.claims[first_claim..].iter_mut().zip(&ways)) {
                bodies.get(number + BATCH).into_iter().for_each(prefetch);
                if claim.standing == Standing::Alone {
                    claim.standing = select_unpredictable(cells.is_vacant(way), Standing::Alone, Standing::Crowded);
                }
            }
            for (number, body) in (first_claim..).zip(batch) {
                if self.claims[number].standing != Standing::Unpredictable {
                    self.take(self.claims[number]);
                } else if body.nature.role != Role::Trigger && self.share(body.area()).is_none() {
                    return self.give_up();
                }
            }
        }
    }

    #[inline(always)]
    fn prefetch(&self, claim: Claim) {
        let [(upper, _), _, (lower, _), _] = self.corners(claim);
        prefetch(&self.words[upper]);
        prefetch(&self.words[lower]);
    }

    #[inline(always)]
    fn take(&mut self, claim: Claim) {
        let mut corners = self.corners(claim);
        // All are read before any is written, since they may be one square.
        for (word, bits) in &mut corners {
            *bits |= (self.words[*word] & *bits) << 16;
        }
        for (word, bits) in corners {
            self.words[word] |= bits;
        }
    }

    #[inline(always)]
    fn is_shared(&self, claim: Claim) -> bool {
        let mut shared = 0;
        for (word, bit) in self.corners(claim) {
            shared |= self.words[word] >> 16 & bit;
        }
        shared != 0
    }

    /// Whether nothing that could meet a body is near its way, which is short and starts where the step found it.
    #[inline(always)]
    pub fn is_alone(&self, number: usize) -> bool {
        self.claims.get(number).is_some_and(|claim| claim.standing == Standing::Alone)
    }

    /// A body that was not alone may have left its marks, and those that it has come near are then not alone either.
    #[inline]
    pub fn note_arrival(&mut self, number: usize, body: &Body, index: &Index) {
        let Some(claim) = self.claims.get(number) else { return };
        let (area, way) = (body.area(), widened(swept(body.first_area(), body.travel), CLEARANCE / 2.0));
        if claim.standing == Standing::Crowded && way.union(area) == way {
            return;
        }
        let probe = Probe::new(Interest::Everything, Roles::NONE, Roles::MOVERS);
        probe.patience.set(self.allowance);
        index.search(widened(area, self.squares_per_pixel.recip()), &probe, &mut |found| {
            let claim = found.body().map(|other| &mut self.claims[other]);
            claim
                .filter(|claim| claim.standing == Standing::Alone)
                .into_iter()
                .for_each(|it| it.standing = Standing::Crowded);
        });
        self.allowance = probe.patience.get();
        if self.allowance == 0 {
            self.give_up();
        }
    }

    fn give_up(&mut self) {
        self.claims.clear();
        self.steps_until_try = STEPS_BETWEEN_TRIES;
    }

    /// Leaves no body alone in `area`, unless that is past the allowance.
    fn share(&mut self, area: Area) -> Option<()> {
        let squares = (area.size() * self.squares_per_pixel + 2.0).element_product();
        self.allowance = self.allowance.checked_sub(squares as usize)?;
        let (first, across, down) = self.squares_of(widened(area, CLEARANCE));
        for row in 0..down + 1 {
            for column in 0..across + 1 {
                let (word, bit) =
                    self.place_of(first.wrapping_add(row.wrapping_mul(self.squares_per_row)).wrapping_add(column));
                self.words[word] |= bit << 16;
            }
        }
        Some(())
    }

    /// The first square, and how many more there are across and down.
    #[inline(always)]
    fn squares_of(&self, area: Area) -> (u32, u32, u32) {
        let square = |at: f64| nearest_i32(at * self.squares_per_pixel) as u32;
        let (left, top) = (square(area.min.x), square(area.min.y));
        let first = top.wrapping_mul(self.squares_per_row).wrapping_add(left);
        (first, square(area.max.x).wrapping_sub(left), square(area.max.y).wrapping_sub(top))
    }

    #[inline(always)]
    fn corners(&self, Claim { first, is_wide, is_high, .. }: Claim) -> [(usize, u32); 4] {
        let (below, across) = (first.wrapping_add(u32::from(is_high) * self.squares_per_row), u32::from(is_wide));
        let (beside, opposite) = (first.wrapping_add(across), below.wrapping_add(across));
        [self.place_of(first), self.place_of(beside), self.place_of(below), self.place_of(opposite)]
    }

    #[inline(always)]
    fn place_of(&self, square: u32) -> (usize, u32) {
        ((square / SQUARES_PER_WORD) as usize & (self.words.len() - 1), 1 << (square % SQUARES_PER_WORD))
    }
}
