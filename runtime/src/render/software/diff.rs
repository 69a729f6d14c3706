//! Finds damage by comparing a display list with the last one.
//!
//! The two are walked together, pairing equal items in order, and each item left unpaired is damage. Any such pairing
//! is correct, since every other pixel gets the same items in the same order. Looking ahead only makes it a good one.

use super::damage::Damage;
use crate::render::{BlockCell, DisplayList, Item, Pictures, TileBlock};
use gondwana_formats::Rect;

#[derive(Default)]
pub(super) struct History {
    pub list: DisplayList,
    pub pictures_version: u64,
    /// The clips outside the scopes that the walk is in.
    clips: Vec<Rect>,
}

impl History {
    /// Marks what differs from the last list. Returns how many items at its start are the same, unless all are.
    pub fn compare(&mut self, list: &DisplayList, pictures: &Pictures, damage: &mut Damage) -> Option<usize> {
        if (list.size, list.background_pixel()) != (self.list.size, self.list.background_pixel()) {
            damage.mark_everything();
            return Some(0);
        }
        let changed_since = Some(self.pictures_version).filter(|&version| version != pictures.version());
        let (old, new) = (Cursor { list: &self.list, at: 0 }, Cursor { list, at: 0 });
        let mut walk = Walk { old, new, pictures, changed_since, first_change: None, clip: damage.frame(), damage };
        walk.run(&mut self.clips);
        walk.first_change
    }
}

struct Cursor<'a> {
    list: &'a DisplayList,
    at: usize,
}

impl<'a> Cursor<'a> {
    #[inline]
    fn rest(&self) -> &'a [Item] {
        &self.list.items[self.at..]
    }

    /// The next item, unless the scope or the list ends here.
    #[inline]
    fn in_scope(&self) -> Option<&'a Item> {
        self.rest().first().filter(|item| !matches!(item, Item::EndClip | Item::EndGroup))
    }

    /// Passes over an item, with everything inside it, and returns its bounds.
    fn skip(&mut self) -> Rect {
        let Some(item) = self.in_scope() else { return Rect::default() };
        self.at += 1;
        match *item {
            Item::Picture(ref blit) => blit.bounds(),
            Item::Tiles(block) => self.list.blocks[block as usize].bounds(),
            Item::Fill { rect, .. } => rect,
            Item::Clip(rect) | Item::Group { rect, .. } => {
                let mut open = 1usize;
                while let Some(item) = self.rest().first().filter(|_| open > 0) {
                    self.at += 1;
                    open += usize::from(matches!(item, Item::Clip(_) | Item::Group { .. }));
                    open -= usize::from(matches!(item, Item::EndClip | Item::EndGroup));
                }
                rect
            }
            Item::EndClip | Item::EndGroup => Rect::default(),
        }
    }

    /// How far ahead, up to `reach`, an item lies that pairs with the next of `other`.
    fn distance_to(&self, other: &Self, reach: usize) -> Option<usize> {
        let wanted = self.in_scope().and(other.in_scope())?;
        self.rest().iter().take(reach).position(|item| pairs(self.list, item, other.list, wanted))
    }
}

/// Blocks pair if they lie in the same place; their cells are then compared one by one.
#[inline(always)]
fn pairs(list: &DisplayList, item: &Item, other_list: &DisplayList, other: &Item) -> bool {
    match (item, other) {
        (Item::Picture(a), Item::Picture(b)) => a.rect == b.rect && a == b,
        (&Item::Tiles(a), &Item::Tiles(b)) => {
            let (a, b) = (&list.blocks[a as usize], &other_list.blocks[b as usize]);
            a.corner == b.corner && *a == TileBlock { first_cell: a.first_cell, ..*b }
        }
        _ => item == other,
    }
}

struct Walk<'a> {
    old: Cursor<'a>,
    new: Cursor<'a>,
    pictures: &'a Pictures,
    /// The picture store's version at the last frame, if it has changed since.
    changed_since: Option<u64>,
    first_change: Option<usize>,
    clip: Rect,
    damage: &'a mut Damage,
}

impl Walk<'_> {
    fn run(&mut self, clips: &mut Vec<Rect>) {
        clips.clear();
        let mut misses = 0;
        while !self.damage.is_everything() {
            if self.skip_same_pictures() > 0 {
                misses = 0;
            }
            match (self.old.in_scope(), self.new.in_scope()) {
                (Some(old), Some(new)) if pairs(self.old.list, old, self.new.list, new) => {
                    self.compare_contents(old, new, clips);
                    (self.old.at, self.new.at, misses) = (self.old.at + 1, self.new.at + 1, 0);
                }
                (None, None) => match (self.old.rest().is_empty(), self.new.rest().is_empty()) {
                    (true, true) => return,
                    (false, false) => {
                        self.clip = clips.pop().unwrap_or(self.clip);
                        (self.old.at, self.new.at) = (self.old.at + 1, self.new.at + 1);
                    }
                    _ => {
                        self.first_change = Some(0);
                        self.damage.mark_everything();
                    }
                },
                _ => {
                    misses += 1;
                    self.skip_unpaired(misses);
                }
            }
        }
    }

    /// The common case in a loop of its own. Returns how many pairs it passed.
    #[inline(always)]
    fn skip_same_pictures(&mut self) -> usize {
        let same = |pair: &(&Item, &Item)| match pair {
            (Item::Picture(old), Item::Picture(new)) => {
                old == new && !self.changed_since.is_some_and(|since| self.pictures.changed(new.picture, since))
            }
            _ => false,
        };
        let count = self.old.rest().iter().zip(self.new.rest()).take_while(same).count();
        (self.old.at, self.new.at) = (self.old.at + count, self.new.at + count);
        count
    }

    #[inline(always)]
    fn compare_contents(&mut self, old: &Item, new: &Item, clips: &mut Vec<Rect>) {
        match (old, new) {
            (_, Item::Picture(blit))
                if self.changed_since.is_some_and(|since| self.pictures.changed(blit.picture, since)) =>
            {
                self.mark(blit.bounds())
            }
            (&Item::Tiles(old), &Item::Tiles(new)) => self.compare_cells(old, new),
            (_, &Item::Clip(rect) | &Item::Group { rect, .. }) => {
                clips.push(self.clip);
                self.clip = self.clip.intersect(rect);
            }
            _ => {}
        }
    }

    fn compare_cells(&mut self, old: u32, new: u32) {
        let block = &self.new.list.blocks[new as usize];
        let (old, new) = (self.old.list.cells_of(&self.old.list.blocks[old as usize]), self.new.list.cells_of(block));
        if self.changed_since.is_none() && BlockCell::bytes(old) == BlockCell::bytes(new) {
            return;
        }
        for (index, (&old, &new)) in (0..).zip(old.iter().zip(new)) {
            if old != new || self.changed_since.is_some_and(|since| new.changed(self.pictures, since)) {
                self.mark(block.cell_rect(index % block.size.x, index / block.size.x));
            }
        }
    }

    /// Passes over items that only one list has. `misses` counts the calls since the last pair.
    fn skip_unpaired(&mut self, misses: usize) {
        self.first_change.get_or_insert(self.new.at);
        // A long look at every power of two finds the end of a long insertion, at a constant cost for each item.
        let reach = if misses.is_power_of_two() { 16 * misses } else { 2 };
        let (removed, added) = match (self.old.distance_to(&self.new, reach), self.new.distance_to(&self.old, reach)) {
            (Some(removed), Some(added)) if added < removed => (0, added),
            (Some(removed), _) => (removed, 0),
            (None, Some(added)) => (0, added),
            (None, None) => (1, 1),
        };
        // A match may lie beyond the scope, which the cursor cannot leave; it stops there.
        let (old_goal, new_goal) = (self.old.at + removed, self.new.at + added);
        while self.old.at < old_goal && self.old.in_scope().is_some() {
            let bounds = self.old.skip();
            self.mark(bounds);
        }
        while self.new.at < new_goal && self.new.in_scope().is_some() {
            let bounds = self.new.skip();
            self.mark(bounds);
        }
    }

    fn mark(&mut self, bounds: Rect) {
        self.first_change.get_or_insert(self.new.at);
        self.damage.mark(bounds.intersect(self.clip));
    }
}
