//! Packing and unpacking.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use gondwana_formats::*;

use crate::archives::{as_game, zipped};
use crate::{assert_fails, folder_with};

const SHEET: &str = "// Kept as written.\n{ Name: 'Hero', Image: { FilePath: '../Art/Hero.PNG' } }";
const SOUNDS: &str = r#"{ "Resources": [{ "Key": "hop", "FilePath": "Hop.wav" }] }"#;

fn pack(folder: &Path, output: &Path, password: Option<&str>) -> Result<Vec<u8>, Faults> {
    Shipment::choose(GameFiles::folder(folder)?, output, &mut Vec::new())?.write(None, password)?;
    Ok(fs::read(output).unwrap())
}

/// Every path that listing finds, with a file's contents.
fn contents(files: &GameFiles) -> BTreeMap<String, Option<Vec<u8>>> {
    let (mut found, mut waiting) = (BTreeMap::new(), vec![String::new()]);
    while let Some(folder) = waiting.pop() {
        for name in files.list(&folder).unwrap_or_default() {
            let path = format!("{folder}{name}");
            waiting.push(format!("{path}/"));
            found.insert(path.clone(), files.read(&path).ok());
        }
    }
    found
}

#[test]
fn a_bundle_and_what_is_unpacked_from_it_are_the_folder() {
    let names =
        ["main.lua", "Art/Hero.PNG", "Hop.wav", "Image_x.png", "ÉTÉ İ/ΟΔΟΣ.txt", " a  b ", "__MACOSX/x", "None"];
    let mut files: Vec<_> = names.iter().map(|name| (*name, *name)).collect();
    files.extend([("Sheets/Hero.gts", SHEET), ("All.gsnd", SOUNDS), ("empty.txt", "")]);
    let (game, out) = (folder_with(&files), folder_with(&[]));
    fs::create_dir_all(game.path().join("Levels/Yet To Come")).unwrap();
    let folder = GameFiles::folder(game.path()).unwrap();
    for (password, name) in [(None, "open"), (Some("sésame"), "locked")] {
        let (path, target) = (out.path().join(format!("{name}.gaf")), out.path().join(name).join("deep"));
        pack(game.path(), &path, password).unwrap();
        let bundle = GameFiles::bundle(&path, password).unwrap();
        assert_eq!((contents(&bundle), bundle.name()), (contents(&folder), folder.name()));
        assert_eq!(bundle.take_warnings(), []);
        assert_eq!(unpack(&bundle, &target).unwrap(), files.len());
        assert_eq!(contents(&GameFiles::folder(&target).unwrap()), contents(&folder));
        assert_fails(unpack(&bundle, &target), "overwrites nothing");
    }
    assert_fails(GameFiles::bundle(&out.path().join("locked.gaf"), Some("sesame")), "wrong password");
}

#[test]
fn packed_definitions_name_entries_as_upstream_needs() {
    let game =
        folder_with(&[("Sheets/Hero.gts", SHEET), ("Art/Hero.PNG", "x"), ("All.gsnd", SOUNDS), ("Hop.wav", "y")]);
    let user = folder_with(&[]);
    let bytes = pack(game.path(), &user.path().join("assets.gaf"), None).unwrap();
    let zip = zip::ZipArchive::new(std::io::Cursor::new(bytes)).unwrap();
    let names: Vec<_> = zip.file_names().map(Result::unwrap).filter(|name| !name.starts_with("Misc_.")).collect();
    assert_eq!(
        names,
        ["Image_art/hero.png", "Audio_hop.wav", "TilesheetDefinition_sheets/hero.gts", "AudioDefinition_all.gsnd"]
    );
    let mut catalog = Catalog::new(Arc::new(GameFiles::folder(user.path()).unwrap()));
    let sheet = catalog.sheet("Hero").unwrap();
    assert_eq!(sheet.def.image, ImageSource::Packed { archive: None, entry: "art/hero.png".into() });
    assert_eq!(sheet.image_path(catalog.files()).unwrap(), "assets.gaf::Art/Hero.PNG");
    assert_eq!(catalog.sound("hop").unwrap().audio_path(catalog.files()).unwrap(), "assets.gaf::Hop.wav");

    let outer = as_game(&pack(user.path(), &game.path().join("outer.gaf"), None).unwrap()).unwrap();
    let mut catalog = Catalog::new(Arc::new(outer));
    let path = catalog.sound("hop").unwrap().audio_path(catalog.files()).unwrap();
    assert_eq!(catalog.files().read(&path).unwrap(), b"y");
}

#[test]
fn what_is_only_for_the_author_is_left_out_and_packing_repeats_exactly() {
    let kept = ["art/deep/b.tmp", "lib/tests/a.lua", "main.lua", "raw"];
    let dropped = ["tests/a.lua", ".git/x", "art/.x", "art/deep/A.PSD", "notes/a.txt", "art/b.tmp", "art/raw/c"];
    let mut files: Vec<_> = kept.iter().chain(&dropped).map(|name| (*name, "")).collect();
    files.extend([
        ("stubs/gw.lua", "---@meta\n"),
        ("game.json", r#"{ "exclude": ["*.psd", "notes", "art/*.tmp", "raw/"] }"#),
    ]);
    let game = folder_with(&files);
    let first = pack(game.path(), &game.path().join("dist/one.gaf"), None).unwrap();
    let bundle = as_game(&first).unwrap();
    assert_eq!(bundle.all_files(), ["art/deep/b.tmp", "game.json", "lib/tests/a.lua", "main.lua", "raw"]);
    assert_eq!(bundle.list("").unwrap(), ["art", "game.json", "lib", "main.lua", "raw"]);
    for output in ["dist/one.gaf", "two.gaf"] {
        assert!(pack(game.path(), &game.path().join(output), None).unwrap() == first, "{output}");
    }
}

#[test]
fn what_cannot_be_packed_is_refused_by_name() {
    let refusal = |files: &[(&str, &str)], part| {
        let game = folder_with(files);
        assert_fails(pack(game.path(), &game.path().join("out.gaf"), None), part);
        assert!(!game.path().join("out.gaf").exists());
    };
    refusal(&[("Hero.gts", SHEET)], "Hero.gts:2: '../Art/Hero.PNG' leaves the game's folder");
    refusal(&[("a.gani", "{ TilesheetSources: [{ Tilesheet: 't', GtsPath: 'C:/t.gts' }] }")], "'C:/t.gts' leaves");
    refusal(&[("game.json", "{ exclude: ['[a'] }")], "'[a' is no pattern");
    if cfg!(target_os = "linux") {
        refusal(&[("A.txt", ""), ("a.txt", "")], "only letter case tells it from");
    }
}

#[test]
fn a_damaged_entry_is_not_read_until_it_is_needed_and_then_nothing_is_unpacked() {
    let mut bytes = zipped(&[("main.lua", "print(1)"), ("z/music.ogg", "la la la")]);
    let at = bytes.windows(5).position(|window| window == b"la la").unwrap();
    bytes[at] = b'h';
    let (bundle, out) = (as_game(&bytes).unwrap(), folder_with(&[]));
    assert_eq!(bundle.read("main.lua").unwrap(), b"print(1)");
    for target in [out.path(), &out.path().join("a/b")] {
        assert_fails(unpack(&bundle, target), "z/music.ogg: the bundle is damaged");
        assert_eq!(out.path().read_dir().unwrap().count(), 0);
    }
}
