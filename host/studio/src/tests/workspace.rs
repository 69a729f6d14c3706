//! What all editors share: members, saving, outside changes, drafts and layouts.

use super::driver::{Driver, color};
use super::{ANIMATIONS, SHEET, SOUNDS, SPRITES};
use egui::{Key, Modifiers};
use gondwana_formats::*;

fn keys(driver: &Driver, file: &str) -> Vec<String> {
    driver.members::<AnimationDef>(file).into_iter().map(|animation| animation.key).collect()
}

#[test]
fn members_are_added_duplicated_renamed_and_removed() {
    let mut driver = Driver::with("art/tiles.gani");
    driver.choose("Duplicate the animation", "Rename the animation");
    driver.answer("STILL");
    driver.shows("Another animation in this file is called 'STILL'.");
    driver.answer("wink");
    driver.choose("Member", "still");
    driver.click("Remove the animation");
    driver.saved::<AnimationDef>("art/tiles.gani");
    assert_eq!(keys(&driver, "art/tiles.gani"), ["blink", "wink"]);
    driver.choose("Remove the animation", "Remove the animation");
    driver.click("Add a new animation");
    driver.press(Modifiers::COMMAND, Key::S);
    driver.shows("Frames: expected at least one frame");
    driver.click("Cancel");
    assert!(driver.has("tiles.gani *"));
    driver.press(Modifiers::COMMAND, Key::S);
    driver.click("Save anyway");
    assert_eq!(keys(&driver, "art/tiles.gani"), ["blink", "animation"]);
}

#[test]
fn an_import_rebases_renames_and_is_one_step() {
    let mut driver = Driver::with("art/tiles.gani");
    let source = ANIMATIONS.replace(
        "\"Key\": \"blink\",",
        r#""Key": "blink", "TilesheetSources": [{ "Tilesheet": "tiles", "GtsPath": "game/art/tiles.gts" }],"#,
    );
    driver.write("../other.gani", &source);
    driver.click("Import…");
    driver.answer("../../other.gani");
    driver.click("Cancel");
    assert!(driver.has("tiles.gani"));
    driver.click("Import…");
    driver.answer("../../other.gani");
    ["Select none", "blink", "Import"].into_iter().for_each(|name| driver.click(name));
    driver.shows("Member = blink-2");
    driver.saved::<AnimationDef>("art/tiles.gani");
    assert_eq!(driver.members::<AnimationDef>("art/tiles.gani")[2].sheet_sources[0].path.as_deref(), Some("tiles.gts"));
    driver.undo();
    driver.saved::<AnimationDef>("art/tiles.gani");
    assert_eq!([driver.read("art/tiles.gani"), driver.read("../other.gani")], [ANIMATIONS, &source]);
}

#[test]
fn save_as_rebases_and_undo_still_works() {
    let mut driver = Driver::with("art/tiles.gts");
    driver.set("Overhang top", "12");
    driver.choose("File", "Save as…");
    driver.answer("../deep/er/copy");
    driver.undo();
    driver.saved::<SheetDef>("deep/er/copy.gts");
    assert_eq!(driver.read("deep/er/copy.gts"), SHEET.replace("'tiles.png'", "\"../../art/tiles.png\""));
    assert_eq!(driver.read("art/tiles.gts"), SHEET);
}

#[test]
fn the_star_follows_the_last_save_and_closing_asks() {
    let mut driver = Driver::with("noises.gsnd");
    driver.set("Key", "boop");
    driver.undo();
    assert!(!driver.has("noises.gsnd *"));
    driver.press(Modifiers::COMMAND, Key::Y);
    driver.press(Modifiers::COMMAND, Key::W);
    driver.click("Cancel");
    driver.press(Modifiers::COMMAND, Key::Q);
    assert!(!driver.studio().has_quit());
    driver.click("Save all");
    assert!(driver.studio().has_quit());
    assert_eq!(driver.read("noises.gsnd"), SOUNDS.replace("\"beep\"", "\"boop\""));
}

#[test]
fn a_file_that_changed_outside_is_not_overwritten_unasked() {
    let (mut driver, theirs) = (Driver::with("noises.gsnd"), SOUNDS.replace("Short", "Theirs"));
    driver.click("Loops");
    driver.write("noises.gsnd", &theirs);
    driver.press(Modifiers::COMMAND, Key::S);
    driver.shows("it has changed on disk, so nothing was written");
    driver.click("OK");
    assert_eq!((driver.read("noises.gsnd"), driver.has("noises.gsnd * (changed)")), (theirs, true));
    driver.click("Keep mine");
    assert!(driver.saved::<SoundGroupDef>("noises.gsnd").sounds[0].looping);
    driver.write("noises.gsnd", SOUNDS.replace("\"beep\"", "\"again\""));
    driver.wait();
    driver.click("Reload it");
    driver.shows("Key = again");
}

#[test]
fn a_failed_save_leaves_the_document_dirty() {
    let mut driver = Driver::with("noises.gsnd");
    driver.click("Loops");
    driver.choose("File", "Save as…");
    driver.answer("beep.wav/inside");
    driver.shows("Not saved");
    assert!(driver.has("noises.gsnd *"));
}

#[test]
fn unsaved_work_survives_a_kill() {
    let mut driver = Driver::with("level.gscn");
    driver.drag(&[driver.frame(1, 1)]);
    driver.drag(&[driver.cell(2, 2)]);
    driver.click("noises.gsnd");
    driver.fill_in("Key", "half typ");
    driver.write("noises.gsnd", SOUNDS.replace("Short", "Theirs"));
    let mut driver = driver.kill_and_launch("");
    driver.click("noises.gsnd * (changed)");
    driver.shows("Key = half typ");
    driver.press(Modifiers::COMMAND, Key::W);
    driver.click("Discard");
    driver.shows("Unsaved work was recovered.");
    assert_eq!(driver.pixel(driver.cell(2, 2)), color(1, 1));
    driver.saved::<SceneDef>("level.gscn");
    assert!(driver.read("level.gscn").contains("// The way out.\r\n"));
    let driver = driver.kill_and_launch("");
    assert!(!driver.texts().contains(" *"), "{}", driver.texts());
}

#[test]
fn a_damaged_file_opens_as_a_message_with_its_line_and_then_as_itself() {
    let mut driver = Driver::new();
    driver.write("art/tiles.gts", SHEET.replace("Artist:", "Artist"));
    driver.click("art/tiles.gts");
    driver.shows("art/tiles.gts:5: expected ':' after the key");
    driver.shows("     5    Artist 'unknown to the engine',");
    driver.write("art/tiles.gts", SHEET);
    driver.wait();
    driver.shows("Line 5: unknown key 'Artist'");
}

#[test]
fn layouts_and_open_documents_are_kept_apart_from_a_lone_editors() {
    let mut driver = Driver::with("noises.gsnd");
    driver.choose("View", "Show the Validation pane");
    driver.wait();
    let driver = driver.kill_and_launch("noises.gsnd");
    assert!(driver.has("Validation pane") && !driver.has("Find a file"));
    let mut driver = driver.kill_and_launch("");
    assert!(driver.has("Sounds pane") && !driver.has("Validation pane"));
    driver.choose("View", "Show the Validation pane");
    assert!(driver.has("Validation pane"));
    driver.choose("View", "Show the Sounds pane");
    driver.choose("View", "Reset the layout");
    assert!(driver.has("Sounds pane"));
}

#[test]
fn the_wheel_zooms_by_a_quarter_and_that_is_no_edit() {
    let mut driver = Driver::with("level.gscn");
    driver.choose("Zoom", "200%");
    driver.move_to(driver.cell(1, 1));
    driver.wheel(Modifiers::COMMAND, 1.0);
    assert_eq!((driver.rect("Map").width(), driver.has("level.gscn *")), (8.0 * 16.0 * 2.5, false));
}

#[test]
fn uses_are_found_and_a_search_that_could_not_finish_says_so() {
    let mut driver = Driver::with("art/tiles.gts");
    driver.write("broken.gspr", "{");
    driver.click("Find what it uses, and what uses it");
    ["art/tiles.png", "level in level.gscn", "cast in cast.gspr", "could not finish. broken.gspr:1"]
        .into_iter()
        .for_each(|text| driver.shows(text));
    driver.click("still in art/tiles.gani");
    driver.shows("Member = still");
}

#[test]
fn sheets_animations_and_layers_are_dragged_between_documents() {
    let mut driver = Driver::with("level.gscn");
    driver.choose("File", "New scene…");
    driver.answer("cave");
    driver.click("level.gscn");
    let (tab, target) = (driver.rect("cave.gscn").center(), driver.rect("Canvas").center());
    driver.drag(&[driver.rect("ground").center(), tab, tab, target]);
    driver.click("art/tiles.gani");
    driver.drag(&[driver.rect("Drag the animation").center(), tab, tab, target]);
    driver.drag(&[driver.rect("art/tiles.gts").center(), target]);
    driver.shows("There is already a source called tiles.");
    driver.click("OK");
    let cave = driver.saved::<SceneDef>("cave.gscn");
    assert_eq!((cave.layers[0].tile, &*cave.layers[1].id, cave.layers[1].tiles.len()), ([16, 16], "ground", 1));
    assert_eq!(
        [&cave.sheet_sources, &cave.animation_sources].map(|all| all[0].path.clone().unwrap()),
        ["art/tiles.gts", "art/tiles.gani"]
    );
}

#[test]
fn a_source_outside_the_folder_is_previewed_and_reloaded_without_an_edit() {
    let mut driver = Driver::with("level.gscn");
    driver.click("Sources pane");
    driver.shows("tiles: found in art/tiles.gts");
    let sheet = |area: &str| {
        format!(
            "{{ Name: 'far', Image: {{ FilePath: 'game/art/tiles.png' }}, Regions: [{{ Area: '{area}', TileSize: '16, 16' }}] }}"
        )
    };
    driver.write("../far.gts", sheet("0, 0, 64, 32"));
    driver.click("Add GTS…");
    driver.answer("../far.gts");
    driver.click("Frames pane");
    driver.choose("Sheet", "far");
    driver.drag(&[driver.frame(0, 0)]);
    driver.drag(&[driver.cell(0, 0)]);
    driver.saved::<SceneDef>("level.gscn");
    driver.write("../far.gts", sheet("16, 16, 16, 16"));
    driver.choose("Sources pane", "Reload");
    assert_eq!((driver.pixel(driver.cell(0, 0)), driver.has("level.gscn *")), (color(1, 1), false));
}

#[cfg(unix)]
#[test]
fn packing_saves_first_and_shows_the_programs_output() {
    let mut driver = Driver::with("noises.gsnd");
    driver.click("Loops");
    driver.key(Key::F8);
    driver.choose("For", "Windows");
    driver.click("Pack");
    driver.shows(&format!(
        "\npack . --progress -o {} --target windows",
        driver.path("").canonicalize().unwrap().join("game.exe").display()
    ));
    assert!(driver.members::<SoundGroupDef>("noises.gsnd")[0].sounds[0].looping);
}

#[test]
fn passing_through_a_number_does_not_round_it() {
    let mut driver = Driver::new();
    driver.write("cast.gspr", SPRITES.replace("[1, 4]", "[1.23456789, 4]"));
    driver.choose("cast.gspr", "Position x");
    driver.key(Key::Tab);
    driver.key(Key::Enter);
    assert!(!driver.has("cast.gspr *"));
}

#[test]
fn undo_in_a_scene_leaves_a_later_edit_in_the_sprites_own_tab() {
    let mut driver = Driver::with("level.gscn");
    driver.drag(&[driver.rect("hero").center(), driver.cell(3, 1)]);
    driver.click("cast.gspr *");
    driver.set("Position x", "5");
    driver.click("level.gscn");
    driver.undo();
    driver.shows("Undo it in that file's tab.");
    driver.choose("File", "Save all");
    assert_eq!(driver.members::<SpriteGroupDef>("cast.gspr")[0].sprites[0].position, [5.0, 1.0]);
}

#[test]
fn a_lone_editor_recovers_the_other_files_that_it_had_edited() {
    let mut driver = Driver::new().kill_and_launch("level.gscn");
    driver.drag(&[driver.rect("hero").center(), driver.cell(3, 1)]);
    let mut driver = driver.kill_and_launch("level.gscn");
    assert_eq!((driver.has("cast.gspr *"), driver.pixel(driver.cell(3, 1))), (true, color(3, 0)));
}

#[test]
fn a_choice_that_the_first_selected_tile_has_already_is_set_on_the_rest() {
    let mut driver = Driver::with("level.gscn");
    driver.choose("Select", "Tile pane");
    driver.drag(&[driver.cell(0, 0)]);
    driver.choose("Collision", "Blocking");
    driver.drag(&[driver.cell(0, 0), driver.cell(1, 0)]);
    driver.choose("Collision", "Blocking");
    let tiles = &driver.saved::<SceneDef>("level.gscn").layers[0].tiles;
    assert_eq!(tiles.iter().filter(|tile| tile.collider.collision == CollisionType::Blocking).count(), 2);
}

#[test]
fn a_grid_that_cannot_wrap_is_an_error() {
    let mut driver = Driver::new();
    driver.write("level.gscn", "{ Layers: [{ ID: 'ground', Columns: 0, Rows: 6, WrapHorizontally: true }] }");
    driver.click("level.gscn");
    driver.shows("Error: layer 'ground': cannot wrap 0 columns");
}
