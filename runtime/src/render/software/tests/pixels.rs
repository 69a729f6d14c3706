//! Exact values for blending and sampling.

use super::*;
use gondwana_formats::Named;

const DOT: Rect = Rect::new(0, 0, 1, 1);

fn grey(level: u8) -> Pixel {
    Pixel::from_channels([level, level, level, 255])
}

#[test]
fn each_blend_mode_gives_its_value() {
    let (under, over) = (Pixel::from_channels([200, 100, 50, 255]), Pixel::from_channels([100, 60, 0, 128]));
    let mut pictures = Pictures::default();
    let picture = add_picture(&mut pictures, 1, &[over]);
    for (blend, [r, g, b]) in [
        (Blend::Normal, [200, 110, 25]),
        (Blend::Add, [255, 160, 50]),
        (Blend::Multiply, [178, 74, 25]),
        (Blend::Screen, [222, 136, 50]),
        (Blend::Erase, [200, 100, 50]),
    ] {
        let base = Item::Fill { rect: DOT, color: under, blend: Blend::Normal };
        let plain = Item::Picture(blit(picture, DOT));
        for items in [
            vec![base, Item::Fill { rect: DOT, color: over, blend }],
            vec![base, Item::Picture(Blit { blend, ..blit(picture, DOT) })],
            vec![base, Item::Group { rect: DOT, opacity: 255, blend }, plain, Item::EndGroup],
        ] {
            assert_eq!(
                agreed_pixels(&list_of(1, 1, items), &pictures),
                [Pixel::from_channels([r, g, b, 255])],
                "{blend:?}"
            );
        }
    }
}

#[test]
fn erasing_in_a_group_shows_what_is_behind_it() {
    let fill = |color, blend| Item::Fill { rect: DOT, color, blend };
    let group = Item::Group { rect: DOT, opacity: 255, blend: Blend::Normal };
    let items = [
        fill(RED, Blend::Normal),
        group,
        fill(BLUE, Blend::Normal),
        fill(Pixel(0x4000_0000), Blend::Erase),
        Item::EndGroup,
    ];
    assert_eq!(agreed_pixels(&list_of(1, 1, items), &Pictures::default()), [Pixel(0xff40_00bf)]);
}

#[test]
fn a_tint_multiplies_all_four_channels() {
    let mut pictures = Pictures::default();
    let picture = add_picture(&mut pictures, 1, &[Pixel::from_channels([200, 100, 50, 255])]);
    let tinted = Blit { tint: Pixel::from_channels([128, 64, 0, 128]), ..blit(picture, DOT) };
    let items = [Item::Fill { rect: DOT, color: BLUE, blend: Blend::Normal }, Item::Picture(tinted)];
    assert_eq!(agreed_pixels(&list_of(1, 1, items), &pictures), [Pixel::from_channels([100, 25, 127, 255])]);
}

#[test]
fn every_alpha_blends_over_every_level() {
    let mut pictures = Pictures::default();
    let levels = add_picture(&mut pictures, 256, &(0..=255).map(grey).collect::<Vec<_>>());
    let alphas = add_picture(&mut pictures, 1, &(0..=255).map(|alpha| Pixel(alpha << 24)).collect::<Vec<_>>());
    let items = [levels, alphas].map(|picture| Item::Picture(blit(picture, Rect::new(0, 0, 256, 256))));
    for (index, pixel) in agreed_pixels(&list_of(256, 256, items), &pictures).into_iter().enumerate() {
        assert_eq!(pixel, grey(((index % 256 * (255 - index / 256)) as f64 / 255.0).round() as u8));
    }
}

#[test]
fn nearest_takes_the_texel_under_the_centre() {
    let mut pictures = Pictures::default();
    let picture = add_picture(&mut pictures, 3, &[RED, GREEN, BLUE]);
    let stretched = |width| list_of(width, 1, [Item::Picture(blit(picture, Rect::new(0, 0, width as i32, 1)))]);
    assert_eq!(agreed_pixels(&stretched(1), &pictures), [GREEN]);
    assert_eq!(agreed_pixels(&stretched(2), &pictures), [RED, BLUE]);
    assert_eq!(agreed_pixels(&stretched(7), &pictures), [RED, RED, GREEN, GREEN, GREEN, BLUE, BLUE]);
}

#[test]
fn linear_never_reads_a_neighbouring_frame() {
    let mut image = Image::filled(4, 3, RED);
    image.pixels_mut()[5..7].copy_from_slice(&[grey(0), grey(200)]);
    let mut pictures = Pictures::default();
    let picture = pictures.add(Arc::new(image), Rect::new(1, 1, 2, 1));
    let smooth = |rect, rotation| [Item::Picture(Blit { filter: Filter::Linear, rotation, ..blit(picture, rect) })];
    assert_eq!(
        agreed_pixels(&list_of(4, 1, smooth(Rect::new(0, 0, 4, 3), 0.0)), &pictures),
        [0, 50, 150, 200].map(grey)
    );
    assert_eq!(agreed_pixels(&list_of(2, 1, smooth(Rect::new(0, 0, 2, 1), 0.0)), &pictures), [0, 200].map(grey));
    let turned = agreed_pixels(&list_of(40, 40, smooth(Rect::new(8, 8, 24, 24), 33.0)), &pictures);
    assert!(turned.contains(&grey(200)) && turned.iter().all(|&pixel| pixel == grey(pixel.0 as u8)));
}

#[test]
fn transforms_move_texels_as_they_move_vectors() {
    let mut pictures = Pictures::default();
    let picture = add_picture(&mut pictures, 3, &[1, 2, 3, 4, 5, 6].map(grey));
    for &transform in Transform::ALL {
        let (w, h) = if transform.swaps_axes() { (2, 3) } else { (3, 2) };
        let item = Item::Picture(Blit { transform, ..blit(picture, Rect::new(0, 0, w, h)) });
        let pixels = agreed_pixels(&list_of(w as u32, h as u32, [item]), &pictures);
        for texel in 0..6 {
            let (x, y) = transform.apply(texel % 3 * 2 - 2, texel / 3 * 2 - 1);
            assert_eq!(
                pixels[((y + h - 1) / 2 * w + (x + w - 1) / 2) as usize],
                grey(texel as u8 + 1),
                "{transform:?}"
            );
        }
    }
}

#[test]
fn right_angles_turn_clockwise_and_lose_no_pixel() {
    let mut pictures = Pictures::default();
    let picture = add_picture(&mut pictures, 3, &(1..=9).map(|level| grey(level * 20)).collect::<Vec<_>>());
    let drawn = |blit| agreed_pixels(&list_of(12, 12, [Item::Picture(blit)]), &pictures);
    for (rotation, transform) in
        [(90.0, Transform::Rotate90), (180.0, Transform::Rotate180), (270.0, Transform::Rotate270)]
    {
        for filter in [Filter::Nearest, Filter::Linear] {
            let square = Blit { filter, ..blit(picture, Rect::new(4, 4, 3, 3)) };
            assert_eq!(drawn(Blit { rotation, ..square }), drawn(Blit { transform, ..square }));
        }
        let oblong = drawn(Blit { rotation, ..blit(picture, Rect::new(3, 3, 7, 6)) });
        assert_eq!(oblong.iter().filter(|&&pixel| pixel != grey(0)).count(), 42);
    }
}

#[test]
fn huge_rectangles_cost_only_what_shows() {
    let mut pictures = Pictures::default();
    let picture = add_picture(&mut pictures, 3, &[RED, GREEN, BLUE]);
    let huge = Rect::from_edges(-(1 << 30), -(1 << 30), 1 << 30, 1 << 30);
    for (rotation, filter) in [(0.0, Filter::Nearest), (0.0, Filter::Linear), (45.0, Filter::Nearest)] {
        let item = Item::Picture(Blit { rotation, filter, ..blit(picture, huge) });
        assert_eq!(agreed_pixels(&list_of(9, 2, [item]), &pictures), [GREEN; 18]);
    }
}

#[test]
fn rectangles_at_the_ends_of_the_integers_do_not_overflow() {
    let mut pictures = Pictures::default();
    let picture = add_picture(&mut pictures, 1, &[RED]);
    for (start, length, expected) in [(1, i32::MAX, RED), (i32::MIN, i32::MIN, grey(0)), (i32::MAX, i32::MAX, grey(0))]
    {
        let item = Item::Picture(blit(picture, Rect::new(start, start, length, length)));
        assert_eq!(agreed_pixels(&list_of(2, 2, [item]), &pictures)[3], expected);
    }
}

#[test]
fn groups_nest_without_limit() {
    let group = Item::Group { rect: DOT, opacity: 255, blend: Blend::Normal };
    let fill = Item::Fill { rect: Rect::new(0, 0, 2, 1), color: RED, blend: Blend::Normal };
    let items = [vec![group; 50_000], vec![fill], vec![Item::EndGroup; 50_000]].concat();
    assert_eq!(agreed_pixels(&list_of(2, 1, items), &Pictures::default()), [RED, grey(0)]);
}
