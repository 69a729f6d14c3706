//! What a search knows of each cell, in square pages that exist only where it has been.

use glam::I64Vec2;
use rustc_hash::FxHashMap;

const PAGE_SIDE: i64 = 16;

pub(super) struct Marks<T> {
    pages: Vec<Box<[T]>>,
    numbers: FxHashMap<I64Vec2, usize>,
    /// The page that was used last, which is nearly always the next one too.
    recent: Option<(I64Vec2, usize)>,
    blank: T,
}

impl<T: Copy> Marks<T> {
    pub fn new(blank: T) -> Self {
        Self { pages: Vec::new(), numbers: FxHashMap::default(), recent: None, blank }
    }

    /// The mark of a cell that is on the grid.
    #[inline]
    pub fn at(&mut self, cell: I64Vec2) -> &mut T {
        let (page, within) = (cell >> PAGE_SIDE.ilog2(), cell & (PAGE_SIDE - 1));
        let number = match self.recent {
            Some((recent, number)) if recent == page => number,
            _ => self.turn_to(page),
        };
        &mut self.pages[number][(within.y * PAGE_SIDE + within.x) as usize]
    }

    fn turn_to(&mut self, page: I64Vec2) -> usize {
        let number = *self.numbers.entry(page).or_insert_with(|| {
            self.pages.push(vec![self.blank; (PAGE_SIDE * PAGE_SIDE) as usize].into());
            self.pages.len() - 1
        });
        self.recent = Some((page, number));
        number
    }
}
