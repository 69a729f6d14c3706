//! A map that scrolls is drawn from the underlay, with the same picture.

use super::*;
use fastrand::Rng;

const SIDE: usize = 64;
const BLOCK: usize = 4;
const TILE: i32 = 8;

/// Lists the blocks of a layer that are in view.
fn add_layer(list: &mut DisplayList, cells: &[BlockCell], camera: I64Vec2, zoom: f64) {
    for first in (0..SIDE * SIDE).filter(|cell| cell.is_multiple_of(BLOCK) && (cell / SIDE).is_multiple_of(BLOCK)) {
        let block = TileBlock {
            offset: -camera,
            zoom,
            corner: I64Vec2::new((first % SIDE) as i64, (first / SIDE) as i64) * i64::from(TILE),
            tile: IVec2::splat(TILE),
            size: UVec2::splat(BLOCK as u32),
            first_cell: list.cells.len() as u32,
            tint: Pixel::WHITE,
            filter: Filter::Nearest,
        };
        if !block.bounds().intersect(crate::render::whole(list.size)).is_empty() {
            list.items.push(Item::Tiles(list.blocks.len() as u32));
            list.blocks.push(block);
            (0..BLOCK).for_each(|row| list.cells.extend(&cells[first + row * SIDE..][..BLOCK]));
        }
    }
}

#[test]
fn a_scrolling_map_equals_the_reference() {
    let mut scrolled_frames = 0;
    for seed in 0..6 {
        let (mut random, mut pictures) = (Rng::with_seed(seed), Pictures::default());
        let ids = [255, 255, 255, 120].map(|alpha| {
            let pixels = Vec::from_iter((0..64).map(|_| Pixel(random.u32(..) | 0xff00_0000).scaled(alpha)));
            add_picture(&mut pictures, 8, &pixels)
        });
        let cell = |random: &mut Rng| BlockCell::new(ids[random.usize(..4)], Transform::Identity);
        let mut ground = Vec::from_iter((0..SIDE * SIDE).map(|_| cell(&mut random)));
        let decor =
            Vec::from_iter((0..SIDE * SIDE).map(|_| if random.bool() { cell(&mut random) } else { BlockCell::EMPTY }));
        let (mut renderer, zoom) = (renderer(1 + seed as usize % 2, false), [1.0, 1.37, 0.5][seed as usize % 3]);
        let (mut camera, mut speed) = (I64Vec2::splat(30), I64Vec2::new(3, 2));
        for frame in 0..150 {
            match random.u8(..60) {
                0..3 => speed = I64Vec2::new(random.i64(-4..5), random.i64(-6..7)),
                3 => speed = I64Vec2::ZERO,
                4 if frame > 100 => camera = I64Vec2::new(random.i64(0..200), random.i64(0..200)),
                5 if frame > 100 => {
                    let other = pictures.get(ids[0]).unwrap().clone();
                    pictures.replace(ids[random.usize(1..4)], other.image, other.source);
                }
                _ => ground[random.usize(..SIDE * SIDE)] = cell(&mut random),
            }
            let moved = (camera + speed).clamp(I64Vec2::splat(-10), I64Vec2::splat(220));
            let has_moved = std::mem::replace(&mut camera, moved) != moved;
            let mut list = list_of(150, 110, [Item::Clip(Rect::new(0, 0, 150, 110))]);
            add_layer(&mut list, &ground, camera, zoom);
            add_layer(&mut list, &decor, camera, zoom);
            list.items.extend([Item::Picture(blit(ids[3], Rect::new(frame / 3, 40, 20, 20))), Item::EndClip]);
            renderer.draw(&list, &pictures);
            let context = format!("seed {seed}, frame {frame}");
            assert_same_picture(renderer.frame(), &draw_reference(&list, &pictures), &context);
            scrolled_frames += u32::from(has_moved && renderer.underlay.items > 0);
        }
    }
    assert!(scrolled_frames > 400, "only {scrolled_frames} frames were scrolled");
}
