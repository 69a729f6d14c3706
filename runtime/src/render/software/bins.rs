//! Sorts the display list's items into the damaged bands that they touch.
//!
//! This runs on one thread, so it does as little as it can for each item.

use super::cache::Cache;
use super::damage::Damage;
use super::simd::Simd;
use super::stamps::Stamp;
use super::tiles::Grid;
use super::{bands_of, pixel_count};
use crate::render::{Blend, Blit, DisplayList, Item, MAX_GROUP_DEPTH, Pictures};
use gondwana_formats::Rect;
use std::ops::Range;

/// Blocks whose cells have at most this many pixels on the screen are drawn from chunks. Larger cells are faster one by
/// one, as their few stamps stay in the processor's cache.
const CHUNKED_CELL_PIXELS: u64 = 20;
/// What setting up an item costs, in pixels.
const ITEM_WORK: u64 = 200;

/// Indices into the display list's items and [`Bins::scopes`]. Both ends of a group have the scope inside it.
#[derive(Clone, Copy)]
pub(super) struct Binned {
    pub item: u32,
    pub scope: u32,
    /// Its bounds, clipped.
    pub area: Rect,
}

/// The inside of the frame, a clip or a group.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    /// In the frame, or else empty.
    pub clip: Rect,
    /// How many groups are open.
    pub depth: u8,
    /// The opacity and blend mode, if this is a group with a surface of its own.
    pub group: Option<(u8, Blend)>,
    outer: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct PlacedBlock {
    first_edge: usize,
    pub chunk: Option<Stamp>,
}

#[derive(Default)]
pub(super) struct Bins {
    pub bands: Vec<Vec<Binned>>,
    pub scopes: Vec<Scope>,
    /// By block index. Only those of binned blocks are current.
    pub blocks: Vec<PlacedBlock>,
    pub deepest_group: usize,
    /// Roughly how many pixels the binned items have.
    pub work: u64,
    edges: Vec<i32>,
}

impl Bins {
    /// Bins a range of the items, neither end of which is inside a group.
    pub fn fill<S: Simd>(
        &mut self,
        simd: S,
        list: &DisplayList,
        items: Range<usize>,
        pictures: &Pictures,
        damage: &Damage,
        cache: &mut Cache,
    ) {
        self.reset(list, damage);
        let (mut current, mut scope) = (0, self.scopes[0]);
        let mut next = 0;
        loop {
            if next >= items.start && damage.is_everything() {
                next = self.add_upright_pictures(&list.items[..items.end], next, current, scope.clip);
            }
            let (index, Some(item)) = (next as u32, list.items[..items.end].get(next)) else { return };
            next += 1;
            let (entry, wanted) = ([index, current], index as usize >= items.start);
            match *item {
                Item::Picture(_) | Item::Fill { .. } | Item::Tiles(_) if !wanted => {}
                Item::Picture(ref blit) if scope.depth > 0 || blit.blend != Blend::Erase => {
                    self.add(entry, blit.bounds().intersect(scope.clip), damage);
                }
                Item::Fill { rect, blend, .. } if scope.depth > 0 || blend != Blend::Erase => {
                    self.add(entry, rect.intersect(scope.clip), damage);
                }
                Item::Picture(_) | Item::Fill { .. } => {}
                Item::Tiles(block) => {
                    let area = list.blocks[block as usize].bounds().intersect(scope.clip);
                    if self.add(entry, area, damage) {
                        self.place_block(simd, list, block as usize, area, pictures, cache);
                    }
                }
                Item::Clip(rect) | Item::Group { rect, .. } => {
                    scope = scope.inner(current, rect, item);
                    current = self.scopes.len() as u32;
                    self.scopes.push(scope);
                    if wanted && scope.group.is_some() && self.add([index, current], scope.clip, damage) {
                        self.deepest_group = self.deepest_group.max(scope.depth.into());
                    }
                }
                Item::EndClip | Item::EndGroup => {
                    if wanted && scope.group.is_some() {
                        self.add(entry, scope.clip, damage);
                    }
                    (current, scope) = (scope.outer, self.scopes[scope.outer as usize]);
                }
            }
        }
    }

    /// The commonest run of items, from `first` on, in a frame that is all damage. Returns where it ends.
    #[inline(never)]
    fn add_upright_pictures(&mut self, items: &[Item], first: usize, scope: u32, clip: Rect) -> usize {
        let (mut next, mut work, bands) = (first, 0, &mut self.bands[..]);
        let far_edge = |near: i32, length: i32| i64::from(near) + i64::from(length);
        let (clip_right, clip_bottom) = (far_edge(clip.x, clip.w), far_edge(clip.y, clip.h));
        while let Some(&Item::Picture(Blit { rect, rotation: 0.0, blend, .. })) = items.get(next)
            && blend != Blend::Erase
        {
            let (x, y) = (rect.x.max(clip.x), rect.y.max(clip.y));
            let w = far_edge(rect.x, rect.w).min(clip_right) - i64::from(x);
            let h = far_edge(rect.y, rect.h).min(clip_bottom) - i64::from(y);
            if w.min(h) > 0 {
                let area = Rect::new(x, y, w as i32, h as i32);
                for band in bands_of(area) {
                    bands[band].push(Binned { item: next as u32, scope, area });
                }
                work += (w * h) as u64 + ITEM_WORK;
            }
            next += 1;
        }
        self.work += work;
        next
    }

    /// Reserves for the most that the list has room for, so that movement on the screen allocates nothing.
    fn reset(&mut self, list: &DisplayList, damage: &Damage) {
        self.bands.resize_with(damage.bands().len(), Vec::new);
        for band in &mut self.bands {
            band.clear();
            band.reserve(list.items.capacity());
        }
        self.blocks.clear();
        self.blocks.reserve(list.blocks.capacity());
        self.blocks.resize(list.blocks.len(), PlacedBlock::default());
        self.edges.clear();
        self.edges.reserve(list.blocks.capacity() * Grid::MAX_EDGES);
        self.scopes.clear();
        self.scopes.push(Scope { clip: damage.frame(), depth: 0, group: None, outer: 0 });
        (self.deepest_group, self.work) = (0, 0);
    }

    /// Returns whether `area` touches any damage.
    #[inline(always)]
    fn add(&mut self, [item, scope]: [u32; 2], area: Rect, damage: &Damage) -> bool {
        if area.is_empty() {
            return false;
        }
        let mut added = false;
        for band in bands_of(area) {
            if damage.touches(band, area) {
                self.bands[band].push(Binned { item, scope, area });
                added = true;
            }
        }
        self.work += u64::from(added) * (pixel_count(area) + ITEM_WORK);
        added
    }

    #[inline(never)]
    fn place_block<S: Simd>(
        &mut self,
        simd: S,
        list: &DisplayList,
        index: usize,
        area: Rect,
        pictures: &Pictures,
        cache: &mut Cache,
    ) {
        let (block, first_edge) = (&list.blocks[index], self.edges.len());
        Grid::push_edges(block, &mut self.edges);
        let grid = Grid::new(list, block, &self.edges[first_edge..]);
        let small_cells = pixel_count(grid.bounds()) <= CHUNKED_CELL_PIXELS * grid.cells.len() as u64;
        let chunk = small_cells.then(|| cache.chunk(simd, &grid, pixel_count(area), pictures)).flatten();
        self.blocks[index] = PlacedBlock { first_edge, chunk };
    }

    #[inline]
    pub fn grid<'a>(&'a self, list: &'a DisplayList, block: u32) -> Grid<'a> {
        Grid::new(list, &list.blocks[block as usize], &self.edges[self.blocks[block as usize].first_edge..])
    }
}

impl Scope {
    /// The scope that `opener` begins inside this one, whose index is `outer`.
    fn inner(self, outer: u32, rect: Rect, opener: &Item) -> Self {
        let group = match *opener {
            Item::Group { opacity, blend, .. } if usize::from(self.depth) < MAX_GROUP_DEPTH => Some((opacity, blend)),
            _ => None,
        };
        let clip = rect.intersect(self.clip);
        let unseen = clip.is_empty() || (self.depth == 0 && matches!(group, Some((_, Blend::Erase))));
        Self {
            clip: if unseen { Rect::default() } else { clip },
            depth: self.depth + u8::from(group.is_some()),
            group,
            outer,
        }
    }
}
