//! Sorts the display list's items into the damaged bands that they touch, with their clips resolved.

use super::cache::Cache;
use super::damage::Damage;
use super::simd::Simd;
use super::stamps::Stamp;
use super::tiles::Grid;
use super::{bands_of, pixel_count};
use crate::render::{Blend, DisplayList, Item, MAX_GROUP_DEPTH, Pictures};
use gondwana_formats::Rect;

/// Blocks whose cells have at most this many pixels on the screen are drawn from chunks.
const CHUNKED_CELL_PIXELS: u64 = 150;
/// What setting up an item costs, in pixels.
const ITEM_WORK: u64 = 200;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// The item's bounds, clipped.
    pub area: Rect,
    pub item: u32,
    /// How many groups it is drawn inside. A group counts itself.
    pub depth: u8,
    /// This is the end of the group that `item` began.
    pub ends_group: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct PlacedBlock {
    first_edge: usize,
    pub chunk: Option<Stamp>,
}

#[derive(Default)]
pub(super) struct Bins {
    pub bands: Vec<Vec<Entry>>,
    /// By block index. Only those of binned blocks are current.
    pub blocks: Vec<PlacedBlock>,
    pub deepest_group: usize,
    /// Roughly how many pixels painting will touch.
    pub work: u64,
    edges: Vec<i32>,
    /// For each open clip or group: the clip outside it, and a group's entry.
    scopes: Vec<(Rect, Option<Entry>)>,
}

impl Bins {
    pub fn fill<S: Simd>(
        &mut self,
        simd: S,
        list: &DisplayList,
        pictures: &Pictures,
        damage: &Damage,
        cache: &mut Cache,
    ) {
        self.bands.resize_with(damage.bands().len(), Vec::new);
        for band in &mut self.bands {
            band.clear();
            // Room for every item at once, so that movement between bands allocates nothing.
            band.reserve(list.items.capacity().min(1 << 16));
        }
        self.blocks.resize(list.blocks.len(), PlacedBlock::default());
        self.edges.clear();
        self.edges.reserve(list.blocks.capacity() * 130);
        self.scopes.clear();
        (self.deepest_group, self.work) = (0, 0);
        let (mut clip, mut depth) = (damage.frame(), 0);
        for (index, item) in (0..).zip(&list.items) {
            let entry = |area, depth| Entry { area, item: index, depth, ends_group: false };
            match *item {
                Item::Picture(ref blit) if depth > 0 || blit.blend != Blend::Erase => {
                    self.add(entry(blit.bounds().intersect(clip), depth), damage);
                }
                Item::Fill { rect, blend, .. } if depth > 0 || blend != Blend::Erase => {
                    self.add(entry(rect.intersect(clip), depth), damage);
                }
                Item::Picture(_) | Item::Fill { .. } => {}
                Item::Tiles(block_index) => {
                    let block = &list.blocks[block_index as usize];
                    let area = block.bounds().intersect(clip);
                    if self.add(entry(area, depth), damage) {
                        let first_edge = self.edges.len();
                        Grid::push_edges(block, &mut self.edges);
                        let grid = Grid::new(list, block, &self.edges[first_edge..]);
                        let small_cells = pixel_count(grid.bounds()) <= CHUNKED_CELL_PIXELS * grid.cells.len() as u64;
                        let chunk =
                            small_cells.then(|| cache.chunk(simd, &grid, pixel_count(area), pictures)).flatten();
                        self.blocks[block_index as usize] = PlacedBlock { first_edge, chunk };
                    }
                }
                Item::Group { rect, blend, .. } if usize::from(depth) < MAX_GROUP_DEPTH => {
                    let erases_frame = depth == 0 && blend == Blend::Erase;
                    depth += 1;
                    let group = entry(if erases_frame { Rect::default() } else { rect.intersect(clip) }, depth);
                    self.scopes.push((clip, Some(group)));
                    clip = group.area;
                    if self.add(group, damage) {
                        self.deepest_group = self.deepest_group.max(depth.into());
                    }
                }
                Item::Clip(rect) | Item::Group { rect, .. } => {
                    self.scopes.push((clip, None));
                    clip = rect.intersect(clip);
                }
                Item::EndClip | Item::EndGroup => {
                    let Some((outer_clip, group)) = self.scopes.pop() else { continue };
                    clip = outer_clip;
                    if let Some(group) = group {
                        depth -= 1;
                        self.add(Entry { ends_group: true, ..group }, damage);
                    }
                }
            }
        }
    }

    /// Returns whether the entry touches any damage.
    #[inline(always)]
    fn add(&mut self, entry: Entry, damage: &Damage) -> bool {
        let area = entry.area;
        if area.is_empty() {
            return false;
        }
        let mut added = false;
        for band in bands_of(area) {
            if damage.touches(band, area) {
                self.bands[band].push(entry);
                added = true;
            }
        }
        self.work += u64::from(added) * (pixel_count(area) + ITEM_WORK);
        added
    }

    #[inline]
    pub fn grid<'a>(&'a self, list: &'a DisplayList, block: u32) -> Grid<'a> {
        Grid::new(list, &list.blocks[block as usize], &self.edges[self.blocks[block as usize].first_edge..])
    }
}
