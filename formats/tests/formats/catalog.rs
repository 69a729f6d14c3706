//! Finding definitions by name.

use std::fs;
use std::sync::Arc;

use gondwana_formats::{Catalog, GameFiles};

use crate::{assert_fails, assert_messages, folder_with, lines};

const TILES: &str = "{Name: 'tiles', Image: {FilePath: '../art/t.png'}}";

fn catalog(files: &[(&str, &'static str)]) -> Catalog {
    Catalog::new(Arc::new(GameFiles::embedded("demo", files.iter().map(|(path, text)| (*path, text.as_bytes())))))
}

#[test]
fn definitions_are_found_by_name_wherever_they_lie() {
    let mut catalog = catalog(&[
        ("deep/er/Untitled.GTS", TILES),
        ("plain.gts", "{Image: {AssetsFilePath: 'b.gaf', AssetEntryName: 'p.png'}}"),
        ("a.gani", "{Frames: [{Tilesheet: 'tiles'}], ThrottleTime: 1, Key: 'Walk'}"),
        ("crowd.gspr", "{}"),
    ]);
    let tiles = catalog.sheet("tiles").unwrap();
    assert_eq!(
        (tiles.file.as_str(), tiles.image_path(catalog.files()).unwrap().as_str()),
        ("deep/er/Untitled.GTS", "deep/art/t.png")
    );
    assert!(Arc::ptr_eq(&tiles.def, &catalog.sheet(r"deep\er\Untitled.GTS").unwrap().def));
    assert_fails(catalog.sheet("plain").unwrap().image_path(catalog.files()), "b.gaf: no such file");
    assert_eq!(catalog.animation("WALK").unwrap().def.key, "Walk");
    assert_eq!(catalog.sprite_group("crowd").unwrap().def.key, "crowd");
    assert_eq!([catalog.sheet_names(), catalog.animation_names()].concat(), ["plain", "tiles", "Walk"]);
    assert!(catalog.has_animation("walk") && catalog.has_sheet("tiles") && !catalog.has_sheet("Tiles"));
    assert_eq!(catalog.sheet("Tiles").unwrap_err().to_string(), "unknown tilesheet 'Tiles'; did you mean 'tiles'?");
    assert_fails(catalog.sheet("Untitled"), "did you mean 'tiles', which is in deep/er/Untitled.GTS?");
    assert_fails(catalog.sheet("plane.gts"), "did you mean 'plain.gts'?");
    assert_eq!(catalog.take_warnings(), []);
}

#[test]
fn a_scene_is_found_by_id_or_path_and_a_path_reads_no_other() {
    let mut catalog = catalog(&[
        ("maps/cave.gscn", "{ID: 'c1'}"),
        ("level.gscn", "{}"),
        ("a.gscn", "{ID: 'b'}"),
        ("b.gscn", "{ID: 'a'}"),
        ("start.gscn", "{ID: 'other'}"),
        ("two.gscn", "{Definitions: [{ID: 'x'}, {ID: 'y'}]}"),
        ("broken.gscn", "{"),
    ]);
    let mut id = |name| catalog.scene(name).unwrap().def.id.clone();
    assert_eq!(["maps/cave.gscn", "maps/cave", "level"].map(&mut id), ["c1", "c1", "level"]);
    assert_eq!(catalog.take_warnings(), []);
    let mut file = |name| catalog.scene(name).unwrap().file;
    assert_eq!(["c1", "a", "start", "y"].map(&mut file), ["maps/cave.gscn", "b.gscn", "start.gscn", "two.gscn"]);
    assert_messages(&lines(&catalog.take_warnings()), &["broken.gscn:1: expected a key"]);
    assert_fails(catalog.scene("two.gscn"), "holds 2 scenes; ask for one by name: x, y");
    assert_fails(catalog.scene("../level.gscn"), "leaves the game's folder");
    assert_eq!(catalog.scene_names(), ["a", "b", "c1", "level", "other", "x", "y"]);
}

#[test]
fn bad_and_clashing_files_are_named() {
    let mut catalog = catalog(&[
        ("a.gts", TILES),
        ("b.gts", TILES),
        ("broken.gts", "{\nName: 'lost',,"),
        ("invalid.gts", "{Name: 'bare'}"),
        ("wrong.gts", "{Name: 'odd', Regions: 3}"),
    ]);
    assert_fails(catalog.sheet("tiles"), "a.gts: the tilesheet 'tiles' is also defined in b.gts");
    assert_fails(catalog.sheet("bare"), "invalid.gts:1: Image");
    assert_fails(catalog.sheet("odd"), "wrong.gts:1: Regions: expected a list");
    assert_messages(&lines(&catalog.sheet("lost").unwrap_err()), &["unknown tilesheet 'lost'", "broken.gts:2: "]);
    assert_messages(&lines(&catalog.take_warnings()), &["broken.gts:2: "]);
}

#[test]
fn source_records_are_followed_when_no_neighbour_has_the_name() {
    let folder = folder_with(&[
        (
            "maps/m.gscn",
            r"{AnimationSources: [{AnimationKey: 'walk', GaniPath: '..\\art\\a.gani'}], TilesheetSources: [
                {Tilesheet: 'near', GtsPath: 'stale.gts'}, {Tilesheet: 'gone', GtsPath: 'gone.gts'},
                {Tilesheet: 'packed', Kind: 1, AssetsFilePath: 'b.gaf', AssetEntryName: 'p.gts'}]}",
        ),
        ("maps/n.gscn", "{TilesheetSources: [{Tilesheet: 'tiles', GtsPath: 'sub/t.gts'}]}"),
        ("maps/near.gts", "{Image: {FilePath: 'n.png'}}"),
        ("maps/sub/t.gts", TILES),
        (
            "art/a.gani",
            "{Key: 'Walk', Frames: [{Tilesheet: 'tiles'}], TilesheetSources: [{Tilesheet: 'tiles', GtsPath: 't.gts'}]}",
        ),
        ("art/t.gts", TILES),
    ]);
    let mut catalog = Catalog::new(Arc::new(GameFiles::unconfined(&folder.path().join("maps")).unwrap()));
    assert!(!catalog.has_animation("walk"));
    catalog.scene("m.gscn").unwrap();
    assert_eq!(catalog.animation("walk").unwrap().file, "../art/a.gani");
    assert_eq!(catalog.sheet("tiles").unwrap().file, "../art/t.gts");
    assert_eq!(catalog.sheet("near").unwrap().file, "near.gts");
    assert_fails(catalog.sheet("gone"), "m.gscn: the source of tilesheet 'gone' is 'gone.gts': no such file");
    assert_fails(catalog.sheet("packed"), "no such file");
    catalog.scene("n").unwrap();
    assert_fails(catalog.sheet("tiles"), "../art/t.gts: the tilesheet 'tiles' is also defined in sub/t.gts");
}

#[test]
fn a_scene_gets_only_its_own_sprites() {
    let mut catalog = catalog(&[
        (
            "a.gspr",
            "{Sprites: [{SceneId: 'one', SceneLayerId: 'l', Nickname: 'hero'}, {SceneId: 'two', SceneLayerId: 'l', Nickname: 'cat'}]}",
        ),
        ("b.gspr", "{Sprites: [\n{SceneId: 'two', SceneLayerId: 'l', Nickname: 'cat'}]}"),
        ("broken.gspr", "{Sprites: [{SceneId: 'three' Nickname: 'x'}]}"),
        ("invalid.gspr", "{Sprites: [{SceneId: 'four'}]}"),
    ]);
    let groups = catalog.sprite_groups_for_scene("one").unwrap();
    let names: Vec<_> =
        groups.iter().flat_map(|group| &group.def.sprites).map(|sprite| sprite.name.as_deref()).collect();
    assert_eq!(names, [Some("hero")]);
    assert_fails(
        catalog.sprite_groups_for_scene("two"),
        "b.gspr:2: the sprite at a.gspr:1 also has the nickname 'cat'",
    );
    assert_fails(catalog.sprite_groups_for_scene("three"), "broken.gspr:1: Sprites[0]: expected ','");
    assert_fails(catalog.sprite_groups_for_scene("four"), "invalid.gspr:1: Sprites[0].SceneLayerId");
    assert_messages(&lines(&catalog.take_warnings()), &["broken.gspr:1", "invalid.gspr:1"]);
}

#[test]
fn a_forgotten_file_is_looked_at_again_and_no_other() {
    let folder = folder_with(&[("sub/a.gts", TILES), ("b.gts", "{Image: {FilePath: 'b.png'}}")]);
    let mut catalog = Catalog::new(Arc::new(GameFiles::folder(folder.path()).unwrap()));
    let untouched = catalog.sheet("b").unwrap();
    catalog.sheet("tiles").unwrap();

    fs::write(folder.path().join("sub/a.gts"), TILES.replace("t.png", "u.png")).unwrap();
    assert_eq!(catalog.sheet("tiles").unwrap().image_path(catalog.files()).unwrap(), "art/t.png");
    catalog.forget("sub/a.gts");
    assert_eq!(catalog.sheet("tiles").unwrap().image_path(catalog.files()).unwrap(), "art/u.png");

    fs::remove_dir_all(folder.path().join("sub")).unwrap();
    catalog.forget("sub");
    assert!(!catalog.has_sheet("tiles"));
    fs::write(folder.path().join("c.gts"), TILES).unwrap();
    catalog.forget("c.gts");
    assert_eq!(catalog.sheet("tiles").unwrap().file, "c.gts");
    assert!(Arc::ptr_eq(&untouched.def, &catalog.sheet("b").unwrap().def));
}
