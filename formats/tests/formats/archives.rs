//! Reading archives: upstream's, hand-made and broken ones, and definitions that lie in or refer into them.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gondwana_formats::*;
use zip::write::SimpleFileOptions;

use crate::{assert_fails, assert_messages, folder_with, lines};

/// Stored without compression, so that tests can find and spoil the contents.
pub fn zipped(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in entries {
        zip.start_file(name, SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Stored)).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn as_game(bytes: &[u8]) -> Result<GameFiles, Fault> {
    let folder = folder_with(&[]);
    fs::write(folder.path().join("b.gaf"), bytes).unwrap();
    GameFiles::bundle(&folder.path().join("b.gaf"), None)
}

fn sample(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures/samples").join(path)
}

fn sheet(name: &str, image: &str) -> String {
    format!(r#"{{ "Name": "{name}", "Image": {{ {image} }} }}"#)
}

fn image_of(catalog: &mut Catalog, name: &str) -> String {
    let path = catalog.sheet(name).unwrap().image_path(catalog.files()).unwrap();
    String::from_utf8(catalog.files().read(&path).unwrap()).unwrap()
}

#[test]
fn both_password_schemes_are_read() {
    let picture = fs::read(sample("written/tiles.png")).unwrap();
    for name in ["locked/aes.gaf", "locked/zipcrypto.gaf"] {
        let path = sample(name);
        assert_eq!(
            Archive::open(&path, Some("gondwana")).unwrap().read(AssetKind::Image, "TILES.png").unwrap(),
            picture
        );
        assert_fails(Archive::open(&path, None), "locked; give --password");
        assert_eq!(Archive::open_locked(&path).unwrap().entries().len(), 2);
    }
    assert_fails(Archive::open(&sample("locked/aes.gaf"), Some("Gondwana")), "wrong password");
    // Enough that some pass ZipCrypto's one check byte.
    let weak = fs::read(sample("locked/zipcrypto.gaf")).unwrap();
    for attempt in 0..2000 {
        assert_fails(Archive::from_bytes("z", weak.clone(), Some(&attempt.to_string())), "wrong password");
    }
}

#[test]
fn upstreams_bundle_resolves_under_any_name() {
    let path = sample("written/bundle.gaf");
    let mut catalog = Catalog::new(Arc::new(as_game(&fs::read(path).unwrap()).unwrap()));
    assert_eq!(catalog.sheet("tiles").unwrap().image_path(catalog.files()).unwrap(), "tiles.png");
    assert_eq!(catalog.sound("beep").unwrap().audio_path(catalog.files()).unwrap(), "beep.wav");
    assert_eq!(catalog.sprite_groups_for_scene("level").unwrap().len(), 3);
}

#[test]
fn entries_are_found_by_type_and_name() {
    let entries = [
        ("Image_a/hero.png", "first"),
        ("image_A/Hero.png", "second"),
        ("0_b/hero.jpg", "other"),
        ("Audio_coin", "sound"),
        ("Image_coin", "picture"),
        ("readme.txt", ""),
    ];
    let archive = Archive::from_bytes("a.gaf", zipped(&entries), None).unwrap();
    let read = |kind, name| archive.read(kind, name).map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(read(AssetKind::Image, r"a\HERO.png").unwrap(), "second");
    assert_eq!(read(AssetKind::Image, "art/coin.png").unwrap(), "picture");
    assert_eq!(read(AssetKind::Audio, "coin").unwrap(), "sound");
    assert_fails(read(AssetKind::Image, "hero.gif"), "could be 'a/hero.png' or 'b/hero.jpg'");
    assert_fails(read(AssetKind::Audio, "cion"), "did you mean 'coin'?");
    assert_messages(&lines(&archive.warnings().collect::<Vec<_>>()), &["'readme.txt' is skipped"]);
}

#[test]
fn folders_zipped_by_hand_are_games() {
    for top in ["", "My Game/", "My Game\\", "audio_game/", "misc_game/", "7_days/"] {
        let names = ["main.lua", "audio_utils.lua", "Image_Hero.png", "Lib\\Tools.lua", ".DS_Store"];
        let names = names.map(|name| format!("{top}{name}"));
        let mut entries: Vec<_> = names.iter().map(|name| (name.as_str(), "text")).collect();
        entries.push(("__MACOSX/My Game/._main.lua", ""));
        let game = as_game(&zipped(&entries)).unwrap();
        assert_eq!(game.all_files(), ["Image_Hero.png", "Lib/Tools.lua", "audio_utils.lua", "main.lua"], "{top}");
        assert_eq!(game.read("Lib/Tools.lua").unwrap(), b"text");
        assert_eq!(game.name(), if top.is_empty() { "b" } else { &top[..top.len() - 1] });
    }
    assert_fails(as_game(&zipped(&[("one/main.lua", ""), ("two/main.lua", "")])), "the folders 'one', 'two'");
}

#[test]
fn entries_that_would_leave_the_folder_are_refused() {
    for name in ["../x.lua", r"a\..\..\x", "/tmp/x", r"C:\x", "Misc_../x", "Misc_/x", "Misc_C:/x", "Misc_./C:x"] {
        assert_fails(as_game(&zipped(&[("Misc_main.lua", ""), (name, "")])), "would leave");
    }
    assert_fails(as_game(&zipped(&[("main.lua", ""), ("a", ""), ("a/b", "")])), "'a' is both a file and a folder");
}

#[test]
fn sizes_are_limited_and_never_trusted() {
    let claiming = |size: u32| {
        let mut bytes = zipped(&[("main.lua", "print(1)")]);
        let record = bytes.windows(4).position(|window| window == b"PK\x01\x02").unwrap();
        bytes[record + 24..][..4].copy_from_slice(&size.to_le_bytes());
        as_game(&bytes).and_then(|game| game.read("main.lua"))
    };
    assert_eq!(claiming(8).unwrap(), b"print(1)");
    assert_fails(claiming((1 << 30) + 1), "'main.lua' is over the limit of 1 GiB");
    assert_fails(claiming(3), "damaged");
    assert_fails(claiming(1 << 30), "damaged");
    let names: Vec<_> = (0..=limits::BUNDLE_ENTRIES).map(|number| number.to_string()).collect();
    let entries: Vec<_> = names.iter().map(|name| (name.as_str(), "")).collect();
    assert_fails(as_game(&zipped(&entries)), "100001 entries are past the limit of 100000");
}

#[test]
fn damage_is_an_error_and_never_other_contents() {
    let whole = zipped(&[("Misc_main.lua", "print(1)"), ("Image_a.png", "picture")]);
    for length in 0..whole.len() {
        assert_fails(Archive::from_bytes("a", whole[..length].to_vec(), None), "cut short");
    }
    for (at, bit) in (0..whole.len()).flat_map(|at| [(at, 1), (at, 0x80)]) {
        let mut bytes = whole.clone();
        bytes[at] ^= bit;
        let read = Archive::from_bytes("a", bytes, None).and_then(|archive| archive.read(AssetKind::Image, "a.png"));
        assert!(read.as_ref().ok().is_none_or(|bytes| bytes == b"picture"), "{at}: {read:?}");
    }
}

#[test]
fn loose_definitions_come_before_packed_ones_and_those_before_source_records() {
    let sprites = |names: [&str; 2]| {
        let [a, b] = names.map(|name| format!(r#"{{ "Nickname": "{name}", "SceneId": "s", "SceneLayerId": "l" }}"#));
        format!(r#"{{ "Sprites": [{a}, {b}] }}"#)
    };
    let source = |name| {
        format!(
            r#"{{ "Tilesheet": "{name}", "Kind": 1, "AssetsFilePath": "far.bin", "AssetEntryName": "{name}.gts" }}"#
        )
    };
    let folder = folder_with(&[
        ("both.gts", &sheet("both", r#""AssetsFilePath": "art/pack.gaf", "AssetEntryName": "Loose.png""#)),
        ("s.gscn", &format!(r#"{{ "TilesheetSources": [{}, {}] }}"#, source("own"), source("far"))),
        ("s.gspr", &sprites(["hero", "cat"])),
        ("art/beside.png", "beside"),
        ("broken.gaf", "no"),
    ]);
    let pack = zipped(&[
        ("Image_loose.png", "for the loose sheet"),
        ("Image_own.png", "own"),
        ("TilesheetDefinition_both.gts", &sheet("both", r#""AssetEntryName": "own.png""#)),
        ("TilesheetDefinition_own", &sheet("", r#""AssetsFilePath": "renamed.gaf", "AssetEntryName": "own.png""#)),
        ("TilesheetDefinition_deep/out.gts", &sheet("out", r#""FilePath": "beside.png""#)),
        ("SpriteDefinition_more.gspr", &sprites(["hero", "dog"])),
    ]);
    let far = |picture| {
        let gts = |name| sheet(name, r#""AssetEntryName": "far.png""#);
        zipped(&[
            ("Image_far.png", picture),
            ("7_far.gts", &gts("far")),
            ("7_own.gts", &gts("own")),
            ("7_x.gts", &gts("x")),
        ])
    };
    fs::write(folder.path().join("art/pack.gaf"), pack).unwrap();
    fs::write(folder.path().join("far.bin"), far("far")).unwrap();

    let mut catalog = Catalog::new(Arc::new(GameFiles::folder(folder.path()).unwrap()));
    catalog.scene("s").unwrap();
    let images = ["both", "own", "out", "far"].map(|name| image_of(&mut catalog, name));
    assert_eq!(images, ["for the loose sheet", "own", "beside", "far"]);
    assert_eq!(catalog.sheet("own").unwrap().file, "art/pack.gaf::own.gts");
    let groups = catalog.sprite_groups_for_scene("s").unwrap();
    let names: Vec<_> = groups.iter().flat_map(|group| &group.def.sprites).flat_map(|sprite| &sprite.name).collect();
    assert_eq!(names, ["hero", "cat", "dog"]);
    assert_messages(&lines(&catalog.take_warnings()), &["broken.gaf: not a whole bundle"]);
    assert_fails(catalog.sheet("x"), "'x' may be in this file");

    catalog.add_archive("far.bin", None).unwrap();
    assert_fails(catalog.sheet("own"), "also defined in far.bin::own.gts");
    fs::write(folder.path().join("far.bin"), far("changed")).unwrap();
    catalog.forget("far.bin");
    assert_eq!(image_of(&mut catalog, "x"), "changed");
}
