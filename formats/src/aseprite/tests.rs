//! The files are put together here, from Aseprite's published format.

use crate::{Catalog, CycleType, GameFiles, Image, Pixel};
use std::sync::Arc;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn sized(body: Vec<u8>) -> Vec<u8> {
    [&(body.len() as u32 + 4).to_le_bytes()[..], &body].concat()
}

fn text(text: &str) -> Vec<u8> {
    [words(&[text.len() as u16]), text.into()].concat()
}

fn layer(flags: u16, kind: u16, level: u16, blend: u16) -> Vec<u8> {
    sized([words(&[0x2004, flags, kind, level, 0, 0, blend]), vec![255, 0, 0, 0], text("ink")].concat())
}

fn cel(layer: u16, x: u16, opacity: u8, z: i16, kind: u16, content: Vec<u8>) -> Vec<u8> {
    sized([words(&[0x2005, layer, x, 0]), vec![opacity], words(&[kind, z as u16]), vec![0; 5], content].concat())
}

/// A cel of one pixel.
fn dot(layer: u16, x: u16, color: [u8; 4]) -> Vec<u8> {
    cel(layer, x, 255, 0, 0, [words(&[1, 1]), color.into()].concat())
}

fn tags(tags: &[(&str, u16, u16, u8, u16)]) -> Vec<u8> {
    let each = tags.iter().map(|&(name, from, to, direction, repeats)| {
        [words(&[from, to]), vec![direction], words(&[repeats]), vec![0; 10], text(name)].concat()
    });
    sized([words(&[0x2018, tags.len() as u16]), vec![0; 8], each.collect::<Vec<_>>().concat()].concat())
}

/// Frames of 2 x 1 RGBA pixels, of which frame `n` lasts `100 * (n + 1)` ms.
fn file(frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
    let mut body = words(&[0xa5e0, frames.len() as u16, 2, 1, 32, 1]);
    body.resize(124, 0);
    for (chunks, time) in frames.iter().zip((100..).step_by(100)) {
        body.extend(sized([words(&[0xf1fa, chunks.len() as u16, time, 0, 0, 0]), chunks.concat()].concat()));
    }
    sized(body)
}

fn pixels(bytes: &[u8]) -> Vec<[u8; 4]> {
    Image::decode("hero.aseprite", bytes, None).unwrap().pixels().iter().copied().map(Pixel::channels).collect()
}

fn tagged() -> Vec<u8> {
    let tags = tags(&[
        ("walk", 0, 2, 0, 0),
        ("back", 1, 2, 1, 0),
        ("sway", 0, 2, 2, 0),
        ("hit", 0, 2, 2, 3),
        ("Walk", 1, 1, 0, 2),
    ]);
    file(&[
        vec![layer(1, 0, 0, 0), tags, dot(0, 0, RED)],
        vec![dot(0, 1, BLUE)],
        vec![cel(0, 0, 255, 0, 1, words(&[0]))],
    ])
}

#[test]
fn frames_lie_in_a_row_and_linked_cels_repeat_their_source() {
    assert_eq!(pixels(&tagged()), [RED, [0; 4], [0; 4], BLUE, RED, [0; 4]]);
}

#[test]
fn layers_show_as_aseprite_shows_them() {
    let over = |layers: &[Vec<u8>], cel: Vec<u8>| {
        pixels(&file(&[[&[layer(1, 0, 0, 0), dot(0, 0, RED)], layers, &[cel]].concat()]))[0]
    };
    let blue = |opacity, z| cel(1, 0, opacity, z, 0, [words(&[1, 1]), BLUE.into()].concat());
    assert_eq!(over(&[layer(1, 0, 0, 0)], blue(255, 0)), BLUE);
    assert_eq!(over(&[layer(0, 0, 0, 0)], blue(255, 0)), RED, "hidden");
    assert_eq!(over(&[layer(0x41, 0, 0, 0)], blue(255, 0)), RED, "a reference layer");
    assert_eq!(over(&[layer(0, 1, 0, 0), layer(1, 0, 1, 0)], dot(2, 0, BLUE)), RED, "in a hidden group");
    assert_eq!(over(&[layer(0, 1, 0, 0), layer(1, 0, 0, 0)], dot(2, 0, BLUE)), BLUE, "after a hidden group");
    assert_eq!(over(&[layer(1, 0, 0, 0)], blue(255, -1)), RED, "sent back by its z-index");
    assert_eq!(over(&[layer(1, 0, 0, 1)], blue(255, 0)), [0, 0, 0, 255], "multiplied");
    let [r, _, b, a] = over(&[layer(1, 0, 0, 0)], blue(128, 0));
    assert!(r.abs_diff(127) <= 1 && b.abs_diff(128) <= 1 && a == 255, "half opaque: {r}, {b}, {a}");
}

#[test]
fn each_tag_is_an_animation() {
    let files = [("art/hero.aseprite", &*tagged().leak()), ("rock.ase", &*file(&[vec![], vec![]]).leak())];
    let mut catalog = Catalog::new(Arc::new(GameFiles::embedded("game", files)));
    assert_eq!(catalog.sheet("art/hero.aseprite").unwrap().def.regions[0].grid(), [3, 1]);
    assert_eq!(catalog.sheet("hero").unwrap().file, "art/hero.aseprite");
    let mut played = |key: &str| {
        let def = catalog.animation(key).unwrap().def;
        assert!(def.frames.iter().all(|step| step.duration == Some(f64::from(step.frame.x + 1) / 10.0)));
        (def.frames.iter().map(|step| step.frame.x).collect::<Vec<_>>(), def.mode)
    };
    assert_eq!(played("hero.walk"), (vec![0, 1, 2], CycleType::Repeating));
    assert_eq!(played("hero.back"), (vec![2, 1], CycleType::Repeating));
    assert_eq!(played("hero.sway"), (vec![0, 1, 2], CycleType::PingPong));
    assert_eq!(played("hero.hit"), (vec![0, 1, 2, 1, 0, 1, 2], CycleType::Simple));
    assert_eq!(played("hero.walk-5"), (vec![1, 1], CycleType::Simple));
    assert_eq!(played("rock.all"), (vec![0, 1], CycleType::Repeating));
}

#[test]
fn what_was_imported_draws_alike_and_wins_over_its_source() {
    let imported = super::import("hero.aseprite", &tagged()).unwrap();
    assert_eq!(pixels(&imported.files[2].1), pixels(&tagged()));
    let written = imported.files.into_iter().map(|(path, bytes)| (&*path.leak(), &*bytes.leak()));
    let mut catalog =
        Catalog::new(Arc::new(GameFiles::embedded("game", written.chain([("hero.aseprite", &*tagged().leak())]))));
    assert_eq!(catalog.sheet("hero").unwrap().file, "hero.gts");
    assert_eq!(catalog.animation("hero.hit").unwrap().file, "hero.gani");
}

#[test]
fn damage_is_a_fault_and_never_a_panic() {
    let (whole, mut random) = (tagged(), fastrand::Rng::with_seed(1));
    for cut in 0..whole.len() {
        assert!(super::import("hero.aseprite", &whole[..cut]).is_err(), "cut at {cut}");
    }
    let refused = (0..4000).filter(|_| {
        let mut bytes = whole.clone();
        // Past the frame's size, which would only make it slow.
        bytes[random.usize(12..whole.len())] = if random.bool() { random.u8(..6) } else { random.u8(..) };
        super::import("hero.aseprite", &bytes).is_err()
    });
    assert!((100..3900).contains(&refused.count()));
}

/// With `entries` from `first` on.
fn palette(size: u16, first: u16, entries: &[[u8; 4]]) -> Vec<u8> {
    let head = words(&[0x2019, size, 0, first, 0, first + entries.len() as u16 - 1, 0, 0, 0, 0, 0]);
    sized([head, entries.iter().flat_map(|entry| [&[0, 0], &entry[..]].concat()).collect()].concat())
}

#[test]
fn a_palette_may_hold_only_some_entries_and_change_in_a_later_frame() {
    let both = || cel(0, 0, 255, 0, 0, [words(&[2, 1]), vec![1, 2]].concat());
    let mut bytes = file(&[
        vec![layer(1, 0, 0, 0), palette(3, 1, &[RED, RED]), both()],
        vec![palette(3, 2, &[BLUE]), both()],
        vec![cel(0, 0, 255, 0, 1, words(&[0]))],
    ]);
    bytes[12] = 8;
    assert_eq!(pixels(&bytes), [RED, RED, RED, BLUE, RED, BLUE]);
}

/// The values are those of the W3C's formulas.
#[test]
fn every_blend_mode_mixes_two_opaque_colours() {
    let (back, front) = ([204, 102, 51, 255], [51, 153, 255, 255]);
    let expected = [
        [51, 153, 255],
        [41, 61, 51],
        [214, 194, 255],
        [173, 122, 102],
        [51, 102, 51],
        [204, 153, 255],
        [255, 255, 255],
        [0, 0, 51],
        [82, 133, 255],
        [180, 114, 114],
        [153, 51, 204],
        [173, 133, 204],
        [65, 142, 218],
        [230, 94, 26],
        [44, 146, 248],
        [211, 109, 58],
        [255, 255, 255],
        [153, 0, 0],
        [255, 170, 51],
    ];
    for (mode, expected) in (0..).zip(expected) {
        let got = pixels(&file(&[vec![layer(1, 0, 0, 0), layer(1, 0, 0, mode), dot(0, 0, back), dot(1, 0, front)]]))[0];
        assert!(got.iter().zip(expected).all(|(got, wanted)| got.abs_diff(wanted) <= 1), "mode {mode}: {got:?}");
    }
}

#[test]
fn an_export_puts_trimmed_and_turned_frames_back() {
    let json = r#"{ "frames": {
        "b.png": { "frame": { "x": 0, "y": 0, "w": 2.0, "h": 1, }, "rotated": true, // a comment
                   "spriteSourceSize": { "x": 0, "y": 1, "w": 2, "h": 1 }, "sourceSize": { "w": 2, "h": 2 } } },
        "meta": { "image": "C:\\art\\atlas.png" } }"#;
    let mut atlas = Image::filled(1, 2, Pixel::from_channels(RED));
    atlas.pixels_mut()[1] = Pixel::from_channels(BLUE);
    let files = GameFiles::embedded("game", [("a.json", json.as_bytes()), ("atlas.png", &*atlas.to_png().leak())]);
    let export = super::Export::read(&files, "a.json").unwrap();
    let whole = Vec::from_iter(export.untrimmed(&atlas).unwrap().pixels().iter().copied().map(Pixel::channels));
    assert_eq!(whole, [[0; 4], [0; 4], RED, BLUE]);
}
