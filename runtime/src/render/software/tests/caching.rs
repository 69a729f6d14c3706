//! When chunks and stamps are made, and when they are dropped.

use super::*;
use crate::render::software::cache::Cache;

fn small_tiles() -> (SoftwareBackbuffer, DisplayList, Pictures, PictureId) {
    let mut pictures = Pictures::default();
    let picture = add_picture(&mut pictures, 2, &[RED, GREEN]);
    let mut list = list_of(64, 64, []);
    push_block(&mut list, picture, 4);
    (renderer(1, true), list, pictures, picture)
}

#[test]
fn a_chunk_follows_its_cells_pictures_and_zoom() {
    let (mut renderer, mut list, mut pictures, picture) = small_tiles();
    for change in 0..4 {
        match change {
            1 => list.cells[7] = BlockCell::EMPTY,
            2 => pictures.replace(picture, Arc::new(Image::filled(1, 1, BLUE)), Rect::new(0, 0, 1, 1)),
            3 => list.blocks[0].zoom = 0.7,
            _ => {}
        }
        draw_checked(&mut renderer, &list, &pictures);
        assert!(renderer.bins.blocks[0].chunk.is_none());
        (0..10).for_each(|_| _ = draw_checked(&mut renderer, &list, &pictures));
        assert!(renderer.bins.blocks[0].chunk.is_some());
    }
}

#[test]
fn a_block_that_keeps_changing_stops_being_cached() {
    let (mut renderer, mut list, pictures, _) = small_tiles();
    for frame in 0..1000 {
        list.cells[frame / 5] = BlockCell::EMPTY;
        renderer.draw(&list, &pictures);
    }
    assert!(renderer.cache.stamps.pixels.len() < 4 * 64 * 64);
}

#[test]
fn a_full_cache_stays_in_bounds_and_makes_room() {
    let (mut renderer, mut list, pictures, picture) = small_tiles();
    renderer.cache = Cache::new(8000);
    let mut flushes = 0;
    for frame in 0..300 {
        let before = renderer.cache.stamps.pixels.len();
        list.items = vec![Item::Picture(blit(picture, Rect::new(0, 0, 10 + frame % 30, 20 + frame / 30))); 4];
        draw_checked(&mut renderer, &list, &pictures);
        flushes += usize::from(renderer.cache.stamps.pixels.len() < before);
    }
    assert_eq!(renderer.cache.stamps.pixels.capacity(), 8000);
    assert!((2..=5).contains(&flushes), "{flushes} flushes");
}

#[test]
fn a_still_map_is_kept_under_moving_sprites_until_it_changes() {
    let (_, mut list, mut pictures, picture) = small_tiles();
    let (mut renderer, sprite) = (renderer(1, false), add_picture(&mut pictures, 1, &[Pixel(0x8000_0080)]));
    let group = Item::Group { rect: Rect::new(0, 0, 64, 64), opacity: 100, blend: Blend::Normal };
    for frame in 0..140 {
        match frame {
            30 => list.cells[0] = BlockCell::EMPTY,
            70 => pictures.replace(picture, Arc::new(Image::filled(1, 1, GREEN)), Rect::new(0, 0, 1, 1)),
            _ => {}
        }
        let [still, moving] = [0, frame % 50].map(|x| Item::Picture(blit(sprite, Rect::new(x, 0, 9, 9))));
        list.items.splice(1.., [group, still, moving, Item::EndGroup]);
        draw_checked(&mut renderer, &list, &pictures);
        match frame {
            // One cell is patched, but not all of them.
            29 | 30 | 69 | 139 => assert_eq!(renderer.underlay.items, 1, "frame {frame}"),
            70 => assert_eq!(renderer.underlay.items, 0, "frame {frame}"),
            _ => {}
        }
    }
}

#[test]
fn leftovers_are_emptied_early_but_a_scene_that_needs_room_gets_it() {
    // A new size every `frames_each` frames, drawn often enough in its first frame to become a stamp.
    let most_pixels_kept = |frames_each: i32| {
        let (mut renderer, _, pictures, picture) = small_tiles();
        let mut list = list_of(256, 256, []);
        let sizes = (0..64 * frames_each).map(|frame| {
            let rect = Rect::new(0, 0, 256, 256 - frame / frames_each);
            let drawn = Item::Picture(Blit { tint: Pixel(0x8080_8080), ..blit(picture, rect) });
            list.items = vec![drawn; if frame % frames_each == 0 { 4 } else { 0 }];
            renderer.draw(&list, &pictures);
            renderer.cache.stamps.pixels.len()
        });
        sizes.max().unwrap()
    };
    assert!(most_pixels_kept(1) > 3 << 20);
    assert!(most_pixels_kept(30) < 9 << 18);
}
