//! Holds the software renderer, the GPU and the reference itself to the rules of the display list.

mod caching;
mod damage;
mod pixels;
mod random_frames;
mod scrolling;

use super::{OverlappingBackbuffer, SoftwareBackbuffer, SoftwareOptions};
use crate::render::gpu::tests as gpu;
use crate::render::{
    Backbuffer, Blend, Blit, BlockCell, DisplayList, GPU_TOLERANCE, Item, PictureId, Pictures, TileBlock,
    draw_reference,
};
use glam::{I64Vec2, IVec2, UVec2};
use gondwana_formats::{Color, Filter, Image, Pixel, Rect, Transform};
use std::sync::Arc;

const RED: Pixel = Pixel(0xffff_0000);
const GREEN: Pixel = Pixel(0xff00_ff00);
const BLUE: Pixel = Pixel(0xff00_00ff);

/// With more than one thread, it uses them on every frame.
fn renderer(threads: usize, full_redraw: bool) -> SoftwareBackbuffer {
    let mut renderer = SoftwareBackbuffer::new(SoftwareOptions { threads: Some(threads), full_redraw });
    renderer.crew.threaded_work = 0;
    renderer
}

fn portable(renderer: SoftwareBackbuffer) -> SoftwareBackbuffer {
    SoftwareBackbuffer {
        #[cfg(target_arch = "x86_64")]
        avx2: None,
        ..renderer
    }
}

pub(in crate::render) fn list_of(width: u32, height: u32, items: impl IntoIterator<Item = Item>) -> DisplayList {
    let items = items.into_iter().collect();
    DisplayList { size: UVec2::new(width, height), background: Color::BLACK, items, ..DisplayList::default() }
}

pub(in crate::render) fn add_picture(pictures: &mut Pictures, width: u32, pixels: &[Pixel]) -> PictureId {
    let mut image = Image::filled(width, pixels.len() as u32 / width, Pixel::CLEAR);
    image.pixels_mut().copy_from_slice(pixels);
    let source = image.rect();
    pictures.add(Arc::new(image), source)
}

pub(in crate::render) fn blit(picture: PictureId, rect: Rect) -> Blit {
    let (transform, blend, filter) = (Transform::Identity, Blend::Normal, Filter::Nearest);
    Blit { picture, rect, rotation: 0.0, tint: Pixel::WHITE, transform, blend, filter }
}

/// Adds a block of 16 by 16 cells that all show `picture`.
pub(in crate::render) fn push_block(list: &mut DisplayList, picture: PictureId, tile: i32) {
    list.items.push(Item::Tiles(list.blocks.len() as u32));
    list.blocks.push(TileBlock {
        offset: I64Vec2::ZERO,
        zoom: 1.0,
        corner: I64Vec2::ZERO,
        tile: IVec2::splat(tile),
        size: UVec2::splat(16),
        first_cell: list.cells.len() as u32,
        tint: Pixel::WHITE,
        filter: Filter::Nearest,
    });
    list.cells.extend([BlockCell::new(picture, Transform::Identity); 256]);
}

#[track_caller]
fn assert_same_picture(found: &Image, expected: &Image, context: &str) {
    assert_eq!(found.rect(), expected.rect(), "{context}");
    if let Some(index) = found.pixels().iter().zip(expected.pixels()).position(|(a, b)| a != b) {
        let (x, y) = (index % found.width() as usize, index / found.width() as usize);
        panic!("{context}: ({x}, {y}) is {:08x}, not {:08x}", found.pixels()[index].0, expected.pixels()[index].0);
    }
}

#[track_caller]
fn check_on_gpu(list: &DisplayList, pictures: &Pictures, expected: &Image) {
    if let Some(mut renderer) = gpu::renderer() {
        gpu::draw_within(&mut renderer, (list, pictures), expected, GPU_TOLERANCE, "against the reference");
    }
}

/// Draws a frame, checks it against the reference, and returns how many pixels were repainted.
#[track_caller]
fn draw_checked(renderer: &mut SoftwareBackbuffer, list: &DisplayList, pictures: &Pictures) -> u64 {
    let report = renderer.draw(list, pictures);
    let expected = draw_reference(list, pictures);
    assert_same_picture(renderer.frame(), &expected, "against the reference");
    check_on_gpu(list, pictures, &expected);
    report.redrawn_pixels
}

/// The picture that every renderer agrees on, both before and after it has been cached.
#[track_caller]
fn agreed_pixels(list: &DisplayList, pictures: &Pictures) -> Vec<Pixel> {
    let expected = draw_reference(list, pictures);
    for mut renderer in [renderer(1, true), portable(renderer(1, true))] {
        for frame in 0..4 {
            renderer.draw(list, pictures);
            assert_same_picture(renderer.frame(), &expected, &format!("frame {frame}"));
        }
    }
    check_on_gpu(list, pictures, &expected);
    expected.pixels().to_vec()
}
