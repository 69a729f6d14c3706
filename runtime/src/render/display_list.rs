//! The whole contract between the world and a renderer: a few primitives in screen pixels, culled and in order.

use super::{Blend, PictureId, Pictures, snap};
use glam::{I64Vec2, IVec2, UVec2};
use gondwana_formats::{Color, Filter, Named, Pixel, Rect, Transform};

/// One frame. Clips and groups nest and are balanced. Rectangles may reach far past the frame, though no edge lies
/// beyond ±2³⁰.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DisplayList {
    pub size: UVec2,
    /// Shown where nothing is drawn. Its alpha is ignored.
    pub background: Color,
    pub items: Vec<Item>,
    /// What [`Item::Tiles`] indexes.
    pub blocks: Vec<TileBlock>,
    /// What [`TileBlock::first_cell`] indexes.
    pub cells: Vec<BlockCell>,
}

impl DisplayList {
    /// Empties the list for the next frame, keeping its memory.
    pub fn reset(&mut self, size: UVec2, background: Color) {
        self.size = size;
        self.background = background;
        self.items.clear();
        self.blocks.clear();
        self.cells.clear();
    }

    /// Takes more memory only when `other` has.
    pub(super) fn copy_from(&mut self, other: &Self) {
        fn copy<T: Copy>(to: &mut Vec<T>, from: &Vec<T>) {
            to.clear();
            to.reserve(from.capacity());
            to.extend_from_slice(from);
        }
        (self.size, self.background) = (other.size, other.background);
        copy(&mut self.items, &other.items);
        copy(&mut self.blocks, &other.blocks);
        // They seldom change, and writing them would take them out of another thread's cache.
        if BlockCell::bytes(&self.cells) != BlockCell::bytes(&other.cells) {
            copy(&mut self.cells, &other.cells);
        }
    }

    pub(super) fn background_pixel(&self) -> Pixel {
        Color { a: 255, ..self.background }.premultiplied()
    }

    /// The pictures that it shows, with repeats.
    pub(crate) fn pictures(&self) -> impl Iterator<Item = PictureId> {
        let of_items =
            self.items.iter().filter_map(|item| if let Item::Picture(blit) = item { Some(blit.picture) } else { None });
        of_items.chain(self.cells.chunk_by(|a, b| a == b).filter_map(|run| Some(run[0].get()?.0)))
    }

    /// Whether it draws as `last` did when the store's version was `since`.
    pub(crate) fn repeats(&self, last: &Self, pictures: &Pictures, since: u64) -> bool {
        self == last && (since == pictures.version() || !self.pictures().any(|id| pictures.changed(id, since)))
    }

    /// The items from `first` on, as a list whose frame is `rect` of this one's.
    pub(crate) fn part(&self, first: usize, rect: Rect) -> Self {
        const FARTHEST: i32 = (1 << 30) - 1;
        let mut part = Self { size: UVec2::new(rect.w as u32, rect.h as u32), ..Self::default() };
        let edge = |edge: i32, origin: i32| edge.saturating_sub(origin).clamp(-FARTHEST, FARTHEST);
        let moved = |it: Rect| {
            Rect::from_edges(
                edge(it.x, rect.x),
                edge(it.y, rect.y),
                edge(it.right(), rect.x),
                edge(it.bottom(), rect.y),
            )
        };
        part.items.extend(self.items[first..].iter().map(|&item| match item {
            Item::Picture(blit) => Item::Picture(Blit { rect: moved(blit.rect), ..blit }),
            Item::Tiles(index) => {
                let block = self.blocks[index as usize];
                let offset = block.offset - I64Vec2::new(rect.x.into(), rect.y.into());
                part.blocks.push(TileBlock { offset, first_cell: part.cells.len() as u32, ..block });
                part.cells.extend_from_slice(self.cells_of(&block));
                Item::Tiles(part.blocks.len() as u32 - 1)
            }
            Item::Fill { rect, color, blend } => Item::Fill { rect: moved(rect), color, blend },
            Item::Clip(rect) => Item::Clip(moved(rect)),
            Item::Group { rect, opacity, blend } => Item::Group { rect: moved(rect), opacity, blend },
            Item::EndClip | Item::EndGroup => item,
        }));
        part
    }

    /// A block's cells, row by row.
    pub fn cells_of(&self, block: &TileBlock) -> &[BlockCell] {
        &self.cells[block.first_cell as usize..][..(block.size.x * block.size.y) as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    Picture(Blit),
    /// An index into [`DisplayList::blocks`].
    Tiles(u32),
    Fill {
        rect: Rect,
        color: Pixel,
        blend: Blend,
    },
    /// Narrows the clip until the matching [`Item::EndClip`].
    Clip(Rect),
    EndClip,
    /// Items up to the matching [`Item::EndGroup`] are drawn on a transparent surface, clipped to `rect`, which is
    /// then scaled by `opacity` and blended as one picture.
    Group {
        rect: Rect,
        opacity: u8,
        blend: Blend,
    },
    EndGroup,
}

/// A picture, oriented by `transform`, stretched onto `rect`, then turned about the rectangle's centre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blit {
    pub picture: PictureId,
    pub rect: Rect,
    /// Degrees clockwise, in [0, 360).
    pub rotation: f32,
    /// Multiplies all four channels, so it carries opacity too. [`Pixel::WHITE`] changes nothing.
    pub tint: Pixel,
    pub transform: Transform,
    pub blend: Blend,
    pub filter: Filter,
}

impl Blit {
    /// Upright, with its own colours.
    pub(crate) fn plain(picture: PictureId, rect: Rect) -> Self {
        let (transform, blend, filter) = (Transform::Identity, Blend::Normal, Filter::Nearest);
        Self { picture, rect, rotation: 0.0, tint: Pixel::WHITE, transform, blend, filter }
    }
}

/// A grid of abutting, equal cells. It draws exactly as one [`Blit`] for each cell would, with normal blending.
///
/// Blocks are cut from a layer at fixed places, so from frame to frame only `offset` changes when the camera moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileBlock {
    /// Screen pixels added to every snapped edge.
    pub offset: I64Vec2,
    pub zoom: f64,
    /// The top-left of the first cell, in world pixels.
    pub corner: I64Vec2,
    /// One cell, in world pixels.
    pub tile: IVec2,
    /// Columns and rows, each at most 64.
    pub size: UVec2,
    pub first_cell: u32,
    pub tint: Pixel,
    pub filter: Filter,
}

impl TileBlock {
    /// The left edge of a column on the screen. One past the last column gives the block's right edge.
    #[inline]
    pub fn column_edge(&self, column: u32) -> i32 {
        (self.offset.x + self.zoomed(self.corner.x + i64::from(column) * i64::from(self.tile.x))) as i32
    }

    /// The top edge of a row on the screen.
    #[inline]
    pub fn row_edge(&self, row: u32) -> i32 {
        (self.offset.y + self.zoomed(self.corner.y + i64::from(row) * i64::from(self.tile.y))) as i32
    }

    #[inline(always)]
    fn zoomed(&self, edge: i64) -> i64 {
        if self.zoom == 1.0 { edge } else { snap(edge as f64 * self.zoom) }
    }

    pub(super) fn bounds(&self) -> Rect {
        Rect::from_edges(
            self.column_edge(0),
            self.row_edge(0),
            self.column_edge(self.size.x),
            self.row_edge(self.size.y),
        )
    }

    pub(super) fn cell_rect(&self, column: u32, row: u32) -> Rect {
        Rect::from_edges(
            self.column_edge(column),
            self.row_edge(row),
            self.column_edge(column + 1),
            self.row_edge(row + 1),
        )
    }
}

/// A picture and its orientation in four bytes, or nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct BlockCell(pub(super) u32);

impl BlockCell {
    pub const EMPTY: Self = Self(0);

    #[inline]
    pub fn new(picture: PictureId, transform: Transform) -> Self {
        Self((picture.0 + 1) << 3 | transform as u32)
    }

    #[inline]
    pub fn get(self) -> Option<(PictureId, Transform)> {
        (self != Self::EMPTY).then(|| (PictureId((self.0 >> 3) - 1), Transform::ALL[self.0 as usize & 7]))
    }

    /// Whether it may show something else than it did when the store's version was `since`.
    #[inline]
    pub(super) fn changed(self, pictures: &Pictures, since: u64) -> bool {
        self.get().is_some_and(|(id, _)| pictures.changed(id, since))
    }

    /// For comparing and hashing many cells at once.
    #[inline]
    pub(super) fn bytes(cells: &[Self]) -> &[u8] {
        // SAFETY: a cell is four initialised bytes.
        unsafe { std::slice::from_raw_parts(cells.as_ptr().cast(), size_of_val(cells)) }
    }
}
