//! A second frame that holds the start of the display list, for as long as that does not change.
//!
//! Under a still camera this is the map beneath the sprites, and one copy restores any number of its layers.

use super::damage::Damage;
use crate::render::{DisplayList, Item};
use gondwana_formats::Image;

/// It is painted once its items have stayed the same through this many repaints, which have paid for it by then.
const STEADY_FRAMES: u32 = 8;
/// Each time that it is lost doubles the wait, up to this, so that a map with slow animations does not thrash it.
const LONGEST_WAIT: u32 = 256;

#[derive(Default)]
pub(super) struct Underlay {
    pub image: Image,
    /// All of the image, while it is being painted.
    pub damage: Damage,
    /// How many items the image holds. It is not in use while this is 0.
    pub items: usize,
    /// How many items have stayed the same, and through how many repaints.
    steady: Option<(usize, u32)>,
    extra_wait: u32,
}

impl Underlay {
    /// Notes that only the first `unchanged` items are known to be the same as in the last frame.
    pub fn keep(&mut self, unchanged: usize) {
        if unchanged < self.items {
            self.items = 0;
            self.extra_wait = (2 * self.extra_wait + STEADY_FRAMES).min(LONGEST_WAIT);
        }
        if self.items == 0 {
            let (items, _) = self.steady.get_or_insert((unchanged, 0));
            *items = unchanged.min(*items);
        }
    }

    /// Counts a repaint. Returns how many items to paint into the image, when it is time to.
    pub fn due(&mut self, list: &DisplayList) -> Option<usize> {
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
