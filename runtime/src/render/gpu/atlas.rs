//! Keeps the pictures that are in use on the GPU, packed into pages.
//!
//! A picture is uploaded when it is first drawn. A page starts small and doubles; a picture too large to share one gets
//! its own, and one larger than any texture is cut into pieces. Room is given back when a picture is replaced, removed
//! or left undrawn for long.

use super::Gpu;
use super::occlusion::{MaskRow, mask_of};
use super::quad::Piece;
use super::sheet::Sheet;
use crate::render::{Picture, PictureId, Pictures, whole};
use glam::{IVec2, UVec2};
use gondwana_formats::Rect;
use guillotiere::{AllocId, AtlasAllocator, size2};

const FIRST_PAGE_SIDE: u32 = 256;
const LARGEST_PAGE_SIDE: u32 = 4096;
/// A picture is evicted once it has gone undrawn for between one and two times this many frames.
pub(super) const IDLE_FRAMES: u64 = 600;

struct Page {
    sheet: Sheet,
    /// None for a page that holds one piece.
    room: Option<AtlasAllocator>,
    pieces: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub page: u32,
    pub texels: Rect,
    allocation: Option<AllocId>,
}

pub(super) struct Resident {
    picture: Picture,
    pub size: IVec2,
    pub opaque: bool,
    /// Empty unless the picture can be trimmed by occlusion.
    pub mask: Vec<MaskRow>,
    /// Each with its place, while it is on the GPU.
    pub pieces: Vec<(Piece, Option<Spot>)>,
    last_drawn: u64,
}

#[derive(Default)]
pub(super) struct Atlas {
    /// By picture. An entry outlasts its eviction.
    entries: Vec<Option<Box<Resident>>>,
    known: Vec<PictureId>,
    pub pages: Pages,
    store_version: u64,
    frame: u64,
}

#[derive(Default)]
pub(super) struct Pages {
    pages: Vec<Option<Page>>,
    pub uploaded_bytes: u64,
}

impl Atlas {
    /// Forgets the pictures that have changed, and evicts the idle.
    pub fn begin_frame(&mut self, pictures: &Pictures) {
        self.frame += 1;
        self.pages.uploaded_bytes = 0;
        let evicts = self.frame.is_multiple_of(IDLE_FRAMES);
        if !evicts && self.store_version == pictures.version() {
            return;
        }
        self.store_version = pictures.version();
        self.known.retain(|&id| {
            let slot = &mut self.entries[id.0 as usize];
            let Some(entry) = slot else { return false };
            let changed = pictures.changed(id, entry.picture.version);
            if changed || (evicts && self.frame - entry.last_drawn > IDLE_FRAMES) {
                entry.pieces.iter_mut().filter_map(|(_, spot)| spot.take()).for_each(|spot| self.pages.release(spot));
            }
            slot.take_if(|_| changed).is_none()
        });
    }

    /// Notes that a picture is drawn in this frame. The pages come with it, to upload its pieces to.
    #[inline]
    pub fn find(&mut self, gpu: &Gpu, id: PictureId, pictures: &Pictures) -> Option<(&mut Resident, &mut Pages)> {
        let index = id.0 as usize;
        if self.entries.get(index).is_none_or(Option::is_none) {
            let entry = Resident::new(gpu, pictures.get(id)?);
            self.entries.resize_with(self.entries.len().max(index + 1), || None);
            self.entries[index] = Some(Box::new(entry));
            self.known.push(id);
        }
        let entry = self.entries[index].as_mut()?;
        entry.last_drawn = self.frame;
        Some((entry, &mut self.pages))
    }

    /// Whether a picture that is made from a recipe is here. If so, it counts as drawn.
    pub fn holds(&mut self, id: PictureId) -> bool {
        let entry = self.entries.get_mut(id.0 as usize).and_then(Option::as_mut);
        entry.filter(|entry| entry.pieces[0].1.is_some()).map(|entry| entry.last_drawn = self.frame).is_some()
    }

    /// The page and the corner to copy such a picture to. It is no larger than a texture may be.
    pub fn make_room(&mut self, gpu: &Gpu, id: PictureId, pictures: &Pictures, size: UVec2) -> Option<(&Sheet, IVec2)> {
        let (entry, pages) = self.find(gpu, id, pictures)?;
        let spot = pages.allocate(gpu, size);
        entry.pieces = vec![(Piece { shown: whole(size), stored: whole(size) }, Some(spot))];
        (entry.size, entry.opaque, entry.mask) = (size.as_ivec2(), false, Vec::new());
        Some((pages.sheet(spot.page)?, IVec2::new(spot.texels.x, spot.texels.y)))
    }

    pub fn mask(&self, id: PictureId) -> &[MaskRow] {
        self.entries[id.0 as usize].as_ref().map_or(&[], |entry| &entry.mask)
    }

    /// Every picture that the frame can be showing.
    pub fn pictures(&self) -> Pictures {
        Pictures::from_slots(self.entries.iter().map(|entry| Some(entry.as_ref()?.picture.clone())).collect())
    }
}

impl Resident {
    fn new(gpu: &Gpu, picture: &Picture) -> Self {
        let largest_side = gpu.largest_side as i32;
        let Rect { x, y, w, h } = picture.source;
        let row = |row: i32| &picture.image.pixels()[row as usize * picture.image.width() as usize + x as usize..];
        let opaque = (y..y + h).all(|index| row(index)[..w as usize].iter().all(|pixel| pixel.alpha() == 255));
        let (bounds, side) =
            (Rect::new(0, 0, w, h), if w.max(h) <= largest_side { largest_side } else { largest_side - 2 });
        let starts = |length: i32| (0..length).step_by(side as usize);
        let pieces = starts(h).flat_map(|top| starts(w).map(move |left| (left, top))).map(|(left, top)| {
            let shown = Rect::new(left, top, side, side).intersect(bounds);
            (Piece { shown, stored: Rect::new(left - 1, top - 1, side + 2, side + 2).intersect(bounds) }, None)
        });
        let mask = if gpu.draws_on_cpu { mask_of(picture) } else { Vec::new() };
        Self { picture: picture.clone(), size: IVec2::new(w, h), opaque, mask, pieces: pieces.collect(), last_drawn: 0 }
    }

    /// Where a piece is, once it has been uploaded.
    #[inline]
    pub fn spot(&mut self, gpu: &Gpu, pages: &mut Pages, index: usize) -> Spot {
        let (piece, spot) = &mut self.pieces[index];
        *spot.get_or_insert_with(|| pages.upload(gpu, &self.picture, piece.stored))
    }
}

impl Pages {
    pub fn sheet(&self, page: u32) -> Option<&Sheet> {
        Some(&self.pages[page as usize].as_ref()?.sheet)
    }

    #[cfg(test)]
    pub fn sizes(&self) -> Vec<UVec2> {
        self.pages.iter().flatten().map(|page| page.sheet.size).collect()
    }

    #[cold]
    fn upload(&mut self, gpu: &Gpu, picture: &Picture, part: Rect) -> Spot {
        let spot = self.allocate(gpu, UVec2::new(part.w as u32, part.h as u32));
        let part = Rect { x: picture.source.x + part.x, y: picture.source.y + part.y, ..part };
        let corner = IVec2::new(spot.texels.x, spot.texels.y);
        self.uploaded_bytes += self.sheet(spot.page).map_or(0, |sheet| sheet.write(gpu, corner, &picture.image, part));
        spot
    }

    fn allocate(&mut self, gpu: &Gpu, size: UVec2) -> Spot {
        let largest = LARGEST_PAGE_SIDE.min(gpu.largest_side);
        let shared = size.max_element() <= largest / 2;
        loop {
            for (index, page) in (0..).zip(&mut self.pages) {
                let Some(page) = page else { continue };
                let Some((corner, allocation)) = page.allocate(gpu, size, shared, largest) else { continue };
                page.pieces += 1;
                return Spot { page: index, texels: Rect { x: corner.x, y: corner.y, ..whole(size) }, allocation };
            }
            let side = FIRST_PAGE_SIDE.min(largest);
            let sheet = Sheet::new(gpu, if shared { UVec2::splat(side) } else { size });
            let room = shared.then(|| AtlasAllocator::new(size2(side as i32, side as i32)));
            let page = Some(Page { sheet, room, pieces: 0 });
            match self.pages.iter_mut().find(|slot| slot.is_none()) {
                Some(slot) => *slot = page,
                None => self.pages.push(page),
            }
        }
    }

    fn release(&mut self, spot: Spot) {
        let slot = &mut self.pages[spot.page as usize];
        let Some(page) = slot else { return };
        if let Some((room, allocation)) = page.room.as_mut().zip(spot.allocation) {
            room.deallocate(allocation);
        }
        page.pieces -= 1;
        slot.take_if(|page| page.pieces == 0);
    }
}

impl Page {
    fn allocate(&mut self, gpu: &Gpu, size: UVec2, shared: bool, largest: u32) -> Option<(IVec2, Option<AllocId>)> {
        let Some(room) = self.room.as_mut().filter(|_| shared) else {
            return (self.pieces == 0 && self.sheet.size == size).then_some((IVec2::ZERO, None));
        };
        loop {
            if let Some(found) = room.allocate(size2(size.x as i32, size.y as i32)) {
                return Some((found.rectangle.min.to_array().into(), Some(found.id)));
            }
            if self.sheet.size.x == largest {
                return None;
            }
            // Quads count in texels, so those already made for this page stay right.
            let side = largest.min(2 * self.sheet.size.x);
            let (larger, mut encoder) = (Sheet::new(gpu, UVec2::splat(side)), gpu.encoder());
            self.sheet.copy_to(&mut encoder, whole(self.sheet.size), &larger, IVec2::ZERO);
            gpu.submit(encoder);
            self.sheet = larger;
            room.grow(size2(side as i32, side as i32));
        }
    }
}
