//! A second frame that holds the start of the display list, for as long as that does not change or only scrolls.
//!
//! This is the map beneath the sprites, and one copy restores any number of its layers. To scroll, the frame slides
//! along a longer buffer: no pixel moves, and those that come round the sides are painted over.

use super::damage::Damage;
use super::diff::History;
use super::pixel_count;
use crate::render::backdrop::Backdrop;
use crate::render::{DisplayList, Item, Pictures, whole};
use gondwana_formats::{Pixel, Rect};

/// It is painted once its items have stayed the same through this many repaints, which have paid for it by then.
const STEADY_FRAMES: u32 = 8;
/// Each time that it is lost doubles the wait, up to this, so that a map with slow animations does not thrash it.
const LONGEST_WAIT: u32 = 256;
/// It is not worth patching more than one part in this many.
const PATCHED_PART: u64 = 6;

#[derive(Default)]
pub(super) struct Underlay {
    /// Half as long again as the frame, which starts at `origin`.
    buffer: Vec<Pixel>,
    origin: usize,
    length: usize,
    /// What has yet to be painted of it.
    patches: Vec<Rect>,
    damage: Damage,
    /// How many items it holds. It is not in use while this is 0.
    pub items: usize,
    /// How many items have stayed the same, and through how many repaints.
    steady: Option<(usize, u32)>,
    extra_wait: u32,
}

impl Underlay {
    pub fn pixels(&self) -> Option<&[Pixel]> {
        (self.items > 0).then(|| &self.buffer[self.origin..][..self.length])
    }

    /// Takes note of the next list, of which only the first `unchanged` items are known to be as they were.
    pub fn follow(&mut self, last: &History, next: (&DisplayList, &Pictures), unchanged: usize) {
        let is_intact = self.items > 0 && unchanged >= self.items;
        if is_intact || self.scroll(last, next, unchanged).is_some() {
            return;
        }
        if std::mem::take(&mut self.items) > 0 {
            self.extra_wait = (2 * self.extra_wait + STEADY_FRAMES).min(LONGEST_WAIT);
        }
        let (items, _) = self.steady.get_or_insert((unchanged, 0));
        *items = unchanged.min(*items);
    }

    /// Follows a map that has only moved, or changed a little.
    fn scroll(&mut self, last: &History, (list, pictures): (&DisplayList, &Pictures), unchanged: usize) -> Option<()> {
        let (old, new) = (Backdrop::of(&last.list)?, Backdrop::of(list).filter(|new| unchanged < new.length)?);
        // Patches that an undamaged frame has left would be out of place.
        let is_held = self.items == old.length && self.patches.is_empty();
        if !(is_held || self.items == 0 && new.is_dense()) {
            return None;
        }
        self.patches.clear();
        let shift = new.reuse(&old, pictures, last.pictures_version, &mut self.patches)?.shift;
        let (slide, length) =
            (shift.y as isize * list.size.x as isize + shift.x as isize, pixel_count(whole(list.size)));
        let patched: u64 = self.patches.iter().copied().map(pixel_count).sum();
        if patched.max(slide.unsigned_abs() as u64) > length / PATCHED_PART {
            return None;
        }
        if is_held {
            self.slide(-slide);
            self.items = new.length;
        } else {
            self.steady.get_or_insert_default().0 = new.length;
        }
        Some(())
    }

    fn slide(&mut self, by: isize) {
        let spare = self.buffer.len() - self.length;
        if self.origin.checked_add_signed(by).is_none_or(|origin| origin > spare) {
            self.buffer.copy_within(self.origin..self.origin + self.length, spare / 2);
            self.origin = spare / 2;
        }
        self.origin = self.origin.wrapping_add_signed(by);
    }

    /// Counts a repaint, and has `paint` draw so many of the list's items on whatever needs it.
    pub fn update(&mut self, list: &DisplayList, frame: Rect, mut paint: impl FnMut(usize, &Damage, &mut [Pixel])) {
        if let Some(items) = self.due(list) {
            (self.items, self.length) = (items, pixel_count(frame) as usize);
            self.buffer.resize(self.length + self.length.div_ceil(2), Pixel::CLEAR);
            self.origin = self.length / 4;
            self.patches.clear();
            self.patches.push(frame);
        }
        // Apart, or the strips along two sides would be joined into whole bands.
        for is_wide in [true, false] {
            self.damage.reset(frame);
            let patches = self.patches.iter().filter(|patch| self.items > 0 && (patch.w == frame.w) == is_wide);
            patches.for_each(|&patch| self.damage.mark(patch));
            if self.damage.pixels() > 0 {
                paint(self.items, &self.damage, &mut self.buffer[self.origin..][..self.length]);
            }
        }
        self.patches.clear();
    }

    fn due(&mut self, list: &DisplayList) -> Option<usize> {
        let (items, frames) = self.steady.as_mut()?;
        *frames += 1;
        if *frames < STEADY_FRAMES + self.extra_wait {
            return None;
        }
        let items = drawn_outside_groups(&list.items[..*items]);
        self.steady = None;
        (items > 0).then_some(items)
    }
}

/// The length of the longest start of `items` that ends by drawing on the frame itself.
fn drawn_outside_groups(items: &[Item]) -> usize {
    let (mut open, mut outermost_group, mut length) = (0usize, None, 0);
    for (index, item) in items.iter().enumerate() {
        match item {
            Item::Clip(_) => open += 1,
            Item::Group { .. } => {
                outermost_group.get_or_insert(open);
                open += 1;
            }
            Item::EndClip | Item::EndGroup => {
                open = open.saturating_sub(1);
                if outermost_group.take_if(|&mut outside| outside == open).is_some() {
                    length = index + 1;
                }
            }
            _ if outermost_group.is_none() => length = index + 1,
            _ => {}
        }
    }
    length
}
