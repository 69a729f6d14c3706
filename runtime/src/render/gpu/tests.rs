//! What is particular to the GPU: its limits, its costs and its failures. The software renderer's picture tests, which
//! draw on the GPU too, cover the primitives.

use super::atlas::IDLE_FRAMES;
use super::*;
use crate::render::software::tests::{add_picture, blit, list_of, push_block};
use crate::render::{Blend, Blit, BlockCell, Item, PictureId, draw_reference};
use fastrand::Rng;
use glam::{I64Vec2, UVec2};
use gondwana_formats::{Filter, Named, Pixel, Transform};
use std::sync::{Arc, LazyLock};

#[path = "../../../../tests/support/skip.rs"]
mod skip;

fn open(largest_side: u32) -> Option<Gpu> {
    Gpu::open_within(Adapters::Any, largest_side).inspect_err(|reason| skip::skip(reason)).ok()
}

/// None, and a note, if there is no adapter.
pub(in crate::render) fn renderer() -> Option<GpuBackbuffer> {
    static SHARED: LazyLock<Option<Gpu>> = LazyLock::new(|| open(u32::MAX));
    SHARED.as_ref().map(renderer_on)
}

/// One that takes the paths of a hardware GPU, and whose textures are so small that many pictures need cutting up.
pub(in crate::render) fn cramped_renderer() -> Option<GpuBackbuffer> {
    static SHARED: LazyLock<Option<Gpu>> = LazyLock::new(|| open(160));
    let mut gpu = SHARED.clone()?;
    gpu.draws_on_cpu = false;
    Some(renderer_on(&gpu))
}

fn renderer_on(gpu: &Gpu) -> GpuBackbuffer {
    GpuBackbuffer::new(gpu, GpuOptions::default())
}

/// Draws on the GPU, and finds every channel of every pixel within `tolerance` of `expected`.
#[track_caller]
pub(in crate::render) fn draw_within(
    renderer: &mut GpuBackbuffer,
    (list, pictures): (&DisplayList, &Pictures),
    expected: &Image,
    tolerance: u8,
    context: &str,
) -> FrameReport {
    let report = renderer.draw(list, pictures);
    let found = renderer.frame().clone();
    assert_eq!(renderer.take_warning(), None, "{context}");
    assert_eq!(found.rect(), expected.rect(), "{context}");
    for (index, (a, b)) in (0..).zip(found.pixels().iter().zip(expected.pixels())) {
        let (x, y) = (index % found.width(), index / found.width());
        assert!(a.distance(*b) <= tolerance, "{context}: ({x}, {y}) is {:08x} on the GPU, not {:08x}", a.0, b.0);
    }
    report
}

#[track_caller]
fn draw_exactly(renderer: &mut GpuBackbuffer, list: &DisplayList, pictures: &Pictures) -> FrameReport {
    draw_within(renderer, (list, pictures), &draw_reference(list, pictures), 0, "against the reference")
}

fn noise(width: u32, height: u32, seed: u64) -> Arc<Image> {
    let (mut rng, mut image) = (Rng::with_seed(seed), Image::filled(width, height, Pixel::CLEAR));
    image.pixels_mut().fill_with(|| Pixel(rng.u32(..) | 0xff00_0000));
    Arc::new(image)
}

fn add_noise(pictures: &mut Pictures, width: u32, height: u32) -> PictureId {
    pictures.add(noise(width, height, pictures.version()), Rect::new(0, 0, width as i32, height as i32))
}

fn sprite(picture: PictureId, x: i32, y: i32, side: i32) -> Item {
    Item::Picture(blit(picture, Rect::new(x, y, side, side)))
}

fn pages(renderer: &GpuBackbuffer) -> Vec<UVec2> {
    renderer.canvas.as_ref().unwrap().atlas.pages.sizes()
}

#[test]
fn tiles_show_no_seam_or_neighbouring_texel_at_any_zoom_far_from_the_origin() {
    let Some(mut renderer) = renderer() else { return };
    let (mut pictures, sheet, mut rng) = (Pictures::default(), noise(48, 16, 1), Rng::with_seed(2));
    let frames = [0, 16, 32].map(|x| pictures.add(sheet.clone(), Rect::new(x, 0, 16, 16)));
    for zoom in [0.25, 1.0 / 3.0, 0.5, 0.77, 1.0, 1.01, 1.5, 2.0, 3.0, 7.3, 64.0] {
        for (&filter, corner) in Filter::ALL.iter().flat_map(|it| [(it, 0), (it, 100_000), (it, -1_000_000_000)]) {
            let mut list = list_of(96, 64, []);
            push_block(&mut list, frames[1], 16);
            list.cells.fill_with(|| BlockCell::new(frames[rng.usize(..3)], Transform::ALL[rng.usize(..8)]));
            let block = &mut list.blocks[0];
            (block.zoom, block.filter, block.corner) = (zoom, filter, I64Vec2::splat(corner));
            block.offset = I64Vec2::splat(-(corner as f64 * zoom) as i64);
            for _ in 0..3 {
                list.blocks[0].offset -= I64Vec2::new(rng.i64(-4..13), rng.i64(-4..13));
                draw_exactly(&mut renderer, &list, &pictures);
            }
        }
    }
}

#[test]
fn a_picture_past_the_texture_limit_is_drawn_in_pieces_that_meet() {
    let Some(mut renderer) = cramped_renderer() else { return };
    let mut pictures = Pictures::default();
    let picture = pictures.add(noise(400, 340, 1), Rect::new(3, 2, 390, 330));
    let rects = [Rect::new(-100, -90, 390, 330), Rect::new(5, 9, 130, 101), Rect::new(-400, -340, 1100, 900)];
    for (rect, rotation) in rects.into_iter().flat_map(|rect| [(rect, 0.0), (rect, 33.0)]) {
        for (&transform, &filter) in Transform::ALL.iter().flat_map(|it| Filter::ALL.iter().map(move |f| (it, f))) {
            let item = Item::Picture(Blit { rotation, transform, filter, ..blit(picture, rect) });
            draw_exactly(&mut renderer, &list_of(150, 120, [item]), &pictures);
        }
    }
    assert_eq!(pages(&renderer).iter().map(|size| size.max_element()).max(), Some(160));
}

#[test]
fn pages_grow_and_multiply_without_losing_pictures() {
    for (renderer, one_page) in [(renderer(), true), (cramped_renderer(), false)] {
        let Some(mut renderer) = renderer else { return };
        let (mut pictures, mut list) = (Pictures::default(), list_of(160, 160, []));
        for index in 0..100 {
            list.items.push(sprite(add_noise(&mut pictures, 60, 60), index % 10 * 15, index / 10 * 15, 60));
            if index % 33 == 0 {
                draw_exactly(&mut renderer, &list, &pictures);
            }
        }
        assert_eq!(pages(&renderer) == [UVec2::splat(1024)], one_page);
    }
}

#[test]
fn pictures_that_come_and_go_give_their_room_back() {
    let Some(mut renderer) = renderer() else { return };
    let mut pictures = Pictures::default();
    let (large, small) = (add_noise(&mut pictures, 2100, 4), add_noise(&mut pictures, 4, 4));
    let both = list_of(32, 32, [sprite(large, 0, 0, 32), sprite(small, 0, 0, 4)]);
    draw_exactly(&mut renderer, &both, &pictures);
    assert_eq!(pages(&renderer).len(), 2);
    for frame in 0..2 * IDLE_FRAMES as u32 {
        let passing = add_noise(&mut pictures, 20 + frame % 70, 90 - frame % 70);
        renderer.draw(&list_of(32, 32, [sprite(passing, 0, 0, 32), sprite(small, 0, 0, 4)]), &pictures);
        pictures.remove(passing);
    }
    assert_eq!(pages(&renderer), [UVec2::splat(256)]);
    draw_exactly(&mut renderer, &both, &pictures);
    pictures.replace(small, noise(4, 4, 99), Rect::new(0, 0, 4, 4));
    assert!((64..256).contains(&draw_exactly(&mut renderer, &both, &pictures).uploaded_bytes));
}

#[test]
fn sprites_fills_and_clips_share_one_draw_call() {
    let Some(mut renderer) = renderer() else { return };
    let (mut pictures, mut list) = (Pictures::default(), list_of(100, 100, []));
    let frames = [add_noise(&mut pictures, 8, 8), add_picture(&mut pictures, 1, &[Pixel::CLEAR])];
    for index in 0..90 {
        let fill = Item::Fill { rect: Rect::new(index, 0, 3, 99), color: Pixel::WHITE, blend: Blend::Normal };
        let item = sprite(frames[index as usize % 2], index, index, 8);
        list.items.extend([Item::Clip(Rect::new(0, index, 99, 5)), fill, item, Item::EndClip]);
    }
    assert_eq!(draw_exactly(&mut renderer, &list, &pictures).draw_calls, 1);
}

#[test]
fn a_still_map_uploads_nothing_while_sprites_come_and_go_between_its_layers() {
    let Some(mut renderer) = renderer() else { return };
    let mut pictures = Pictures::default();
    let (ground, actor) = (add_noise(&mut pictures, 8, 8), add_noise(&mut pictures, 8, 8));
    let mut draw = |actors: i32| {
        let mut list = list_of(128, 128, []);
        push_block(&mut list, ground, 8);
        list.items.push(Item::Clip(Rect::new(0, 0, 128, 64)));
        list.items.extend((0..actors).map(|index| sprite(actor, 9 * index, 0, 8)));
        list.items.push(Item::EndClip);
        push_block(&mut list, ground, 4);
        list.blocks[1].offset.y = 30;
        draw_exactly(&mut renderer, &list, &pictures)
    };
    assert!(draw(2).uploaded_bytes > 512 * size_of::<quad::Quad>() as u64);
    assert_eq!(draw(2), FrameReport::default());
    assert_eq!(draw(0), FrameReport { redrawn_pixels: 128 * 128, draw_calls: 1, uploaded_bytes: 0 });
    assert_eq!(draw(3).uploaded_bytes, 3 * size_of::<quad::Quad>() as u64);
}

#[test]
fn a_lost_device_costs_one_warning_and_no_frame() {
    let mut pictures = Pictures::default();
    let picture = add_noise(&mut pictures, 8, 8);
    let list = |x| list_of(32, 32, [sprite(picture, x, 3, 20)]);
    for (wait, read_first) in [(false, false), (true, false), (false, true)] {
        let Some(gpu) = open(u32::MAX) else { return };
        let mut renderer = GpuBackbuffer::new(&gpu, GpuOptions { wait, ..GpuOptions::default() });
        renderer.draw(&list(0), &pictures);
        assert_eq!(renderer.name(), "gpu");
        gpu.device.destroy();
        let mut warnings = Vec::new();
        for x in 0..3 {
            if x > 0 || !read_first {
                renderer.draw(&list(x), &pictures);
            }
            assert!(*renderer.frame() == draw_reference(&list(x), &pictures));
            warnings.extend(renderer.take_warning());
        }
        assert_eq!(warnings, ["warning: the GPU was lost; drawing with the software renderer"]);
        assert_eq!(renderer.name(), "software");
    }
}

#[test]
fn a_frame_past_the_texture_limit_is_drawn_in_software() {
    let Some(mut renderer) = cramped_renderer() else { return };
    let (list, pictures) = (list_of(161, 10, []), Pictures::default());
    renderer.draw(&list, &pictures);
    assert!(*renderer.frame() == draw_reference(&list, &pictures));
    assert!(renderer.take_warning().unwrap().contains("limit of 160 px"));
}
