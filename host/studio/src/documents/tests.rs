//! The documents alone, with no widgets.

use super::cells::Cells;
use super::disk::{Change, Disk, Trouble, spelt};
use super::document::{Document, Goal};
use super::grids::{guessed_region, guessed_sheet};
use super::history::{History, MOST_BYTES, MOST_STEPS};
use super::links::Links;
use super::member::{Kind, Member};
use super::painting::{Brush, cells_of};
use super::scene::Layer;
use glam::IVec2;
use gondwana_formats::{
    AssetKind, CoordinateSystem, Edges, FrameRef, GameFiles, Image, LayerDef, Pixel, Rect, Shipment, TileDef, Transform,
};
use std::fs;

const CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn disk_in(folder: &std::path::Path) -> Disk {
    Disk { root: spelt(folder), passwords: Default::default() }
}

fn undo_count<T: Clone + PartialEq>(history: &mut History<T>) -> usize {
    std::iter::from_fn(|| history.can_undo().then(|| history.undo())).count()
}

#[test]
fn a_history_keeps_200_steps_and_64_mib_of_files() {
    let mut history = History::new(0);
    (1..=250).for_each(|state| history.step(state, 0));
    assert_eq!((undo_count(&mut history), *history.present()), (MOST_STEPS, 50));
    (1..=3).for_each(|state| history.step(state, MOST_BYTES / 2));
    assert_eq!(undo_count(&mut history), 2);
}

#[test]
fn a_gesture_is_one_step_and_a_cancelled_one_is_none() {
    let mut history = History::new(0);
    (1..=3).for_each(|state| history.amend(state));
    history.undo();
    history.amend(9);
    history.cancel_gesture();
    assert_eq!((*history.present(), history.can_undo(), history.can_redo()), (0, false, true));
    history.step(5, 0);
    assert!(!history.can_redo());
}

#[test]
fn every_definition_of_the_examples_saves_as_it_was_and_in_a_small_diff() {
    let mut count = 0;
    for folder in ["games", "tests/fixtures/samples/written", "docs/example-files"] {
        let disk = disk_in(format!("{CHECKOUT}/{folder}").as_ref());
        let links = Links::of(&disk).unwrap();
        for path in links.files.all_files().iter().filter(|path| Kind::of_file(path).is_some()) {
            let goal = Goal::at(format!("{}/{path}", disk.root));
            let (mut document, original) =
                (Document::open(&disk, &goal.path).unwrap(), fs::read_to_string(&goal.path).unwrap());
            assert_eq!(*document.snapshot().bytes(&links, &goal, &|_| {}).unwrap(), *original.as_bytes(), "{path}");
            document.edit(|members| *members[0].name_mut() = "renamed".into());
            let renamed =
                String::from_utf8(document.snapshot().bytes(&links, &goal, &|_| {}).unwrap().to_vec()).unwrap();
            let kept = std::collections::HashSet::<_>::from_iter(renamed.lines());
            assert!(
                renamed.contains("\"renamed\"") && original.lines().filter(|line| !kept.contains(line)).count() <= 2,
                "{path}"
            );
            count += 1;
        }
    }
    assert!(count > 20);
}

fn layer(system: CoordinateSystem, side: i32) -> Layer {
    Layer { def: LayerDef { system, size: [side; 2], ..LayerDef::default() }, cells: Cells::default() }
}

fn brush(width: i32) -> Brush {
    Brush::of_frames(&FrameRef { sheet: "s".into(), ..FrameRef::default() }, Rect::new(0, 0, width, 1))
}

#[test]
fn a_fill_spreads_by_four_neighbours_or_on_hexagons_by_six() {
    for (system, reached) in [(CoordinateSystem::Orthogonal, 1), (CoordinateSystem::HexFlat, 2)] {
        let mut layer = layer(system, 3);
        layer.paint([IVec2::new(1, 0), IVec2::new(0, 1)].into_iter(), &brush(1), IVec2::ZERO);
        assert_eq!(layer.flood(IVec2::new(1, 0)).len(), reached);
        assert_eq!(layer.flood(IVec2::new(2, 2)).len(), 6);
    }
}

#[test]
fn a_block_turns_with_its_tiles() {
    let turned = brush(3).oriented(Transform::Rotate270);
    let tiles = Vec::from_iter(
        turned.tiles().map(|(cell, tile)| (cell.to_array(), tile.frame.as_ref().unwrap().x, tile.transform)),
    );
    assert_eq!(tiles, [([0, 0], 2), ([0, 1], 1), ([0, 2], 0)].map(|(cell, x)| (cell, x, Transform::Rotate270)));
}

#[test]
fn records_that_no_cell_shows_stay_in_their_order_until_they_are_pruned() {
    let tile = |x, name: &str| TileDef { x, name: Some(name.into()), ..TileDef::default() };
    let tiles = vec![tile(1, "b"), tile(i32::MIN, "far"), tile(0, "a"), tile(1, "again")];
    let mut cells = Cells::of(tiles.clone(), [2, 1]);
    assert_eq!((cells.to_tiles(), cells.can_prune([2, 1])), (tiles, true));
    cells.prune([1, 1]);
    assert_eq!((cells.to_tiles(), cells.can_prune([1, 1])), (vec![tile(0, "a")], false));
}

#[test]
fn what_has_changed_is_all_that_a_preview_is_told() {
    let mut layer = layer(CoordinateSystem::Orthogonal, 100);
    layer.paint(cells_of(layer.block()), &brush(2), IVec2::ZERO);
    let (before, mut changes) = (layer.cells.clone(), Vec::new());
    layer.erase([IVec2::new(70, 40)].into_iter());
    layer.cells.each_change(&before, |cell, tile| changes.push((cell, tile.is_some())));
    assert_eq!(changes, [(IVec2::new(70, 40), false)]);
}

#[test]
fn the_grids_of_our_own_pictures_are_guessed() {
    let pictures = [
        ("games/adventure/sheets/land.png", [16, 16]),
        ("games/adventure/sheets/rock.png", [16, 16]),
        ("games/platformer/images/morning_ground.png", [16, 16]),
        ("games/platformer/images/icons.png", [12, 12]),
        ("games/platformer/images/logo.png", [160, 56]),
        ("games/gallery/images/items.png", [16, 16]),
        ("games/gallery/images/mountains.png", [256, 150]),
        ("games/tactics/images/ground.png", [36, 48]),
        ("games/tactics/images/units.png", [64, 48]),
        ("games/platformer/images/things.png", [32, 32]),
    ];
    let guess = |path| {
        guessed_region(&Image::decode(path, &fs::read(format!("{CHECKOUT}/{path}")).unwrap(), None).unwrap()).tile
    };
    assert_eq!(pictures.map(|(path, _)| (path, guess(path))), pictures);
}

#[test]
fn gaps_a_margin_and_a_magenta_ground_are_guessed() {
    let pixel = |x: u32, y: u32| match [x, y].map(|at| at.checked_sub(1).filter(|at| at % 18 < 16)) {
        [Some(x), Some(y)] => Pixel::from_channels([(x / 18 * 50) as u8, (y / 18 * 70) as u8, 9, 255]),
        _ => Pixel::from_channels([255, 0, 255, 255]),
    };
    let sheet = guessed_sheet(
        "s",
        Default::default(),
        &Image::from_pixels(72, 54, (0..72 * 54).map(|at| pixel(at % 72, at / 72))),
    );
    let region = &sheet.regions[0];
    assert_eq!(
        (region.grid(), region.frame_rect(3, 2), region.padding),
        ([4, 3], Rect::new(55, 37, 16, 16), Edges::new(0, 0, 2, 2))
    );
    assert!(sheet.mask.is_some());
}

#[test]
fn changes_that_cannot_all_be_made_are_all_put_back() {
    let folder = tempfile::tempdir().unwrap();
    let disk = disk_in(folder.path());
    let change = |name: &str, was: Option<&[u8]>| Change {
        path: format!("{}/{name}", disk.root),
        kind: AssetKind::Misc,
        was: was.map(Into::into),
        is: Some([1].into()),
    };
    ["a", "b"].into_iter().for_each(|name| fs::write(folder.path().join(name), "old").unwrap());
    let outcome = disk.apply(&[change("a", Some(b"old")), change("new", None), change("b", Some(b"other"))], &|_| {});
    assert_eq!(outcome, Err(Trouble::Changed(format!("{}/b", disk.root))));
    assert_eq!(
        (fs::read(folder.path().join("a")).unwrap(), folder.path().read_dir().unwrap().count()),
        (b"old".into(), 2)
    );
}

#[test]
fn an_edit_in_a_packed_game_is_what_that_game_then_loads() {
    for password in [None, Some("secret")] {
        let folder = tempfile::tempdir().unwrap();
        let (mut disk, bundle) = (disk_in(folder.path()), folder.path().join("game.gaf"));
        let game = GameFiles::folder(format!("{CHECKOUT}/docs/example-files").as_ref()).unwrap();
        Shipment::choose(game, &bundle, &mut Vec::new()).unwrap().write(None, password).unwrap();
        disk.passwords.extend(password.map(|password| (String::new(), password.into())));
        let (before, goal) =
            (GameFiles::bundle(&bundle, password).unwrap(), Goal::at(format!("{}/game.gaf::tiles.gts", disk.root)));
        let mut document = Document::open(&disk, &goal.path).unwrap();
        document.edit(|members| {
            if let Member::Sheet(sheet) = &mut *members[0] {
                sheet.regions[0].overhang.top = 3
            }
        });
        document.snapshot().save(&Links::of(&disk).unwrap(), &goal, &|_| {}).unwrap();
        let after = std::sync::Arc::new(GameFiles::bundle(&bundle, password).unwrap());
        assert_eq!((after.all_files(), after.name()), (before.all_files(), before.name()));
        assert_eq!(
            Vec::from_iter(after.all_files().into_iter().filter(|file| after.read(file) != before.read(file))),
            ["tiles.gts"]
        );
        let sheet = gondwana_formats::Catalog::new(after.clone()).sheet("tiles").unwrap();
        assert_eq!((sheet.def.regions[0].overhang.top, sheet.image_path(&after)), (3, Ok("tiles.png".into())));
        assert_eq!(GameFiles::bundle(&bundle, None).is_err(), password.is_some());
    }
}
