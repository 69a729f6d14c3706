//! A steady frame of the software renderer allocates nothing, on any thread. The count is for the whole process, so
//! this test has a binary to itself.

use glam::{I64Vec2, IVec2, UVec2};
use gondwana_formats::{Color, Filter, Image, Pixel, Rect, Transform};
use gondwana_runtime::render::{
    Backbuffer, Blend, Blit, BlockCell, DisplayList, Item, PictureId, Pictures, SoftwareBackbuffer, SoftwareOptions,
    TileBlock,
};
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: the system's allocator does all the work.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Relaxed);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Maps of small and of large tiles, which pan on some frames, under sprites that move, grow and turn.
fn fill(list: &mut DisplayList, picture: PictureId, frame: i32) {
    let screen = Rect::new(0, 0, 640, 400);
    list.reset(UVec2::new(640, 400), Color::BLACK);
    list.items.push(Item::Clip(screen));
    let camera = i64::from(frame / 2 * 16);
    for tile in [32, 8] {
        let side = 16 * i64::from(tile);
        for column in (camera / side..).take(640 / side as usize + 2) {
            list.items.push(Item::Tiles(list.blocks.len() as u32));
            list.blocks.push(TileBlock {
                offset: I64Vec2::new(-camera, 0),
                zoom: 1.0,
                corner: I64Vec2::new(column * side, 0),
                tile: IVec2::splat(tile),
                size: UVec2::splat(16),
                first_cell: list.cells.len() as u32,
                tint: Pixel::WHITE,
                filter: Filter::Nearest,
            });
            list.cells.extend([BlockCell::new(picture, Transform::Identity); 256]);
        }
    }
    for index in 0..100 {
        if index == 90 {
            list.items.push(Item::Group { rect: screen, opacity: 200, blend: Blend::Screen });
        }
        list.items.push(Item::Picture(Blit {
            picture,
            rect: Rect::new(index * 53 % 600, index * frame % 380, 10 + frame / 8, 20),
            rotation: if index % 4 == 0 { frame as f32 } else { 0.0 },
            tint: Pixel::WHITE.scaled(155 + index as u8),
            transform: Transform::Identity,
            blend: Blend::Normal,
            filter: Filter::Linear,
        }));
    }
    list.items.extend([Item::EndGroup, Item::EndClip]);
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let image = Arc::new(Image::filled(8, 8, Pixel(0xff20_4060)));
    let mut pictures = Pictures::default();
    let picture = pictures.add(Arc::clone(&image), image.rect());
    let mut renderer = SoftwareBackbuffer::new(SoftwareOptions { threads: Some(2), full_redraw: false });
    let mut list = DisplayList::default();
    let mut allocations_in = |frames: std::ops::Range<i32>| {
        let before = ALLOCATIONS.load(Relaxed);
        for frame in frames {
            if frame % 25 == 0 {
                pictures.replace(picture, Arc::clone(&image), image.rect());
            }
            fill(&mut list, picture, frame);
            assert!(renderer.draw(&list, &pictures).redrawn_pixels > 0);
        }
        ALLOCATIONS.load(Relaxed) - before
    };
    assert!(allocations_in(0..30) > 0);
    assert_eq!(allocations_in(30..150), 0);
}
