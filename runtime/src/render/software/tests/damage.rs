//! How little a change repaints.

use super::*;

/// 400 sprites of 8 pixels, none touching another, and a renderer that has drawn them.
fn crowd() -> (SoftwareBackbuffer, DisplayList, Pictures) {
    let mut pictures = Pictures::default();
    let picture = add_picture(&mut pictures, 1, &[RED]);
    let sprite = |index| Item::Picture(blit(picture, Rect::new(index % 20 * 16, index / 20 * 16, 8, 8)));
    let (mut renderer, list) = (renderer(1, false), list_of(320, 320, (0..400).map(sprite)));
    assert_eq!(draw_checked(&mut renderer, &list, &pictures), 320 * 320);
    (renderer, list, pictures)
}

#[test]
fn the_same_list_repaints_nothing() {
    let (mut renderer, list, mut pictures) = crowd();
    assert_eq!(draw_checked(&mut renderer, &list, &pictures), 0);
    add_picture(&mut pictures, 1, &[BLUE]);
    assert_eq!(draw_checked(&mut renderer, &list, &pictures), 0);
    assert_eq!(renderer.redrawn(), []);
}

#[test]
fn a_sprite_that_moves_repaints_where_it_was_and_is() {
    let (mut renderer, mut list, pictures) = crowd();
    let Item::Picture(sprite) = list.items.remove(21) else { unreachable!() };
    list.items.insert(300, Item::Picture(Blit { rect: Rect::new(200, 201, 8, 8), ..sprite }));
    draw_checked(&mut renderer, &list, &pictures);
    assert_eq!(renderer.redrawn(), [sprite.rect, Rect::new(200, 201, 8, 8)]);
}

#[test]
fn a_sprite_that_changes_order_repaints_itself() {
    let (mut renderer, mut list, pictures) = crowd();
    for (from, to) in [(3, 390), (350, 10), (40, 45)] {
        let sprite = list.items.remove(from);
        list.items.insert(to, sprite);
        assert_eq!(draw_checked(&mut renderer, &list, &pictures), 64);
    }
}

#[test]
fn a_long_insertion_leaves_the_rest_alone() {
    let (mut renderer, mut list, pictures) = crowd();
    let spark = |index| Item::Fill { rect: Rect::new(index % 8, 0, 1, 1), color: GREEN, blend: Blend::Add };
    list.items.splice(1..1, (0..200).map(spark));
    assert!(draw_checked(&mut renderer, &list, &pictures) <= 20 * 64);
}

#[test]
fn a_new_clip_repaints_its_rectangle() {
    let (mut renderer, mut list, pictures) = crowd();
    let fill = Item::Fill { rect: Rect::new(0, 0, 320, 320), color: GREEN, blend: Blend::Normal };
    list.items.splice(100..100, [Item::Clip(Rect::new(5, 5, 20, 10)), fill, Item::EndClip]);
    assert_eq!(draw_checked(&mut renderer, &list, &pictures), 200);
}

#[test]
fn a_changed_cell_or_picture_repaints_only_its_cells() {
    let mut pictures = Pictures::default();
    let [ground, rock] = [GREEN, RED].map(|color| add_picture(&mut pictures, 1, &[color]));
    let (mut renderer, mut list) = (renderer(1, false), list_of(256, 256, []));
    push_block(&mut list, ground, 16);
    draw_checked(&mut renderer, &list, &pictures);
    list.cells[18] = BlockCell::new(rock, Transform::Identity);
    draw_checked(&mut renderer, &list, &pictures);
    assert_eq!(renderer.redrawn(), [Rect::new(32, 16, 16, 16)]);
    pictures.replace(rock, Arc::new(Image::filled(1, 1, BLUE)), Rect::new(0, 0, 1, 1));
    draw_checked(&mut renderer, &list, &pictures);
    assert_eq!(renderer.redrawn(), [Rect::new(32, 16, 16, 16)]);
}

#[test]
fn small_frames_start_no_thread() {
    let (_, list, pictures) = crowd();
    let mut renderer = SoftwareBackbuffer::new(SoftwareOptions { threads: Some(4), full_redraw: false });
    renderer.draw(&DisplayList { size: UVec2::splat(160), ..list.clone() }, &pictures);
    assert!(renderer.crew.pool.is_none());
    renderer.draw(&DisplayList { size: UVec2::new(1280, 720), ..list }, &pictures);
    assert!(renderer.crew.pool.is_some());
}
