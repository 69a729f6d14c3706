//! Each editor of definitions.

use super::driver::{Driver, color, picture};
use super::{SCENE, SHEET, SPRITES};
use egui::{Key, Modifiers, PointerButton, Pos2};
use gondwana_formats::*;
use serde_json::json;

fn in_picture(driver: &Driver, x: f32, y: f32) -> Pos2 {
    driver.point("Picture", [x, y], [64.0, 32.0])
}

fn in_frame(driver: &Driver, x: f32, y: f32) -> Pos2 {
    driver.point("Frame picture", [x, y], [16.0, 16.0])
}

/// Row by row, each tile as its frame's column, or with no frame as `?`.
fn drawn(scene: &SceneDef) -> Vec<String> {
    let tile = |x, y| scene.layers[0].tiles.iter().find(|tile| (tile.x, tile.y) == (x, y));
    let letter =
        |tile: &TileDef| tile.frame.as_ref().map_or('?', |frame| (b'0' + (frame.x + 4 * frame.y) as u8) as char);
    (0..6).map(|y| (0..8).map(|x| tile(x, y).map_or('.', letter)).collect()).collect()
}

#[test]
fn a_dropped_picture_is_copied_in_and_gets_a_sheet_with_its_grid() {
    let mut driver = Driver::new();
    driver.write("../hero.png", picture());
    driver.drop_file("../hero.png");
    let sheet = driver.members::<SheetDef>("hero.gts").remove(0);
    assert_eq!(
        (&*sheet.name, sheet.image, sheet.regions[0].tile),
        ("hero", ImageSource::File("hero.png".into()), [16, 16])
    );
    assert_eq!(driver.pixel(in_picture(&driver, 40.0, 24.0)), color(2, 1));
    driver.write("../bad.png", "text");
    driver.drop_file("../bad.png");
    driver.shows("expected a PNG");
    assert!(!driver.path("bad.png").exists());
}

#[test]
fn looking_at_frames_makes_no_record_and_an_override_equal_to_the_default_stays() {
    let mut driver = Driver::with("art/tiles.gts");
    driver.drag(&[in_picture(&driver, 20.0, 5.0), in_picture(&driver, 40.0, 5.0)]);
    assert!(driver.has("tiles.gts"));
    driver.choose("Frame collision", "None");
    let frames = &driver.saved::<SheetDef>("art/tiles.gts").regions[0].frames;
    assert_eq!(
        frames[1..],
        [1, 2].map(|x| FrameOverride { x, y: 0, insets: None, collision: Some(CollisionType::None) })
    );
    driver.choose("Frame collision", "Inherit (None)");
    driver.saved::<SheetDef>("art/tiles.gts");
    assert_eq!(driver.read("art/tiles.gts"), SHEET);
}

#[test]
fn regions_insets_and_shapes_are_dragged() {
    let mut driver = Driver::with("art/tiles.gts");
    driver.drag(&[in_frame(&driver, 8.0, 0.2), in_frame(&driver, 8.0, 5.2)]);
    driver.set("Frame column", "1");
    driver.choose("Shape", "Slope up");
    driver.drag(&[in_frame(&driver, 15.9, 0.1), in_frame(&driver, 16.0, 8.0)]);
    driver.click("Drag regions");
    driver.drag(&[in_picture(&driver, 0.1, 16.0), in_picture(&driver, 15.0, 16.0)]);
    driver.undo();
    driver.hold(Modifiers::SHIFT);
    driver.drag(&[in_picture(&driver, 20.0, 20.0), in_picture(&driver, 60.0, 30.0)]);
    driver.hold(Modifiers::NONE);
    driver.drag(&[in_picture(&driver, 40.0, 24.0), in_picture(&driver, 20.0, 24.0)]);
    let regions = driver.saved::<SheetDef>("art/tiles.gts").regions;
    assert_eq!((regions[0].area, regions[1].area), (Rect::new(0, 0, 64, 32), Rect::new(0, 16, 48, 16)));
    assert_eq!(regions[0].frames[1].insets, Some(Edges::new(0, 5, 0, 0)));
    assert_eq!((regions[0].shapes()[0].x, &regions[0].shapes()[0].points[..]), (1, &[[0, 16], [16, 8], [16, 16]][..]));
}

#[test]
fn overrides_that_a_smaller_grid_strands_are_errors_until_they_are_pruned() {
    let mut driver = Driver::with("art/tiles.gts");
    driver.set("Area width", "32");
    driver.shows("frame 3, 1 is outside the grid of 2 x 2");
    driver.click("Prune 1 override off the grid");
    assert!(!driver.texts().contains("Error"));
    driver.set("Area width", "128");
    driver.shows("is not inside the image, which is 64 x 32");
}

#[test]
fn the_mask_shows_in_the_picture() {
    let mut driver = Driver::with("art/tiles.gts");
    driver.choose("Definition pane", "A colour stands for clear");
    assert_ne!(driver.pixel(in_picture(&driver, 8.0, 8.0)), color(0, 0));
    assert_eq!(driver.pixel(in_picture(&driver, 24.0, 8.0)), color(1, 0));
    assert_eq!(driver.saved::<SheetDef>("art/tiles.gts").mask.unwrap().color.premultiplied(), color(0, 0));
}

#[test]
fn a_drag_along_a_row_of_the_sheet_makes_an_animation() {
    let mut driver = Driver::with("art/tiles.gts");
    driver.click("Make animation");
    driver.drag(&[in_picture(&driver, 56.0, 20.0), in_picture(&driver, 20.0, 20.0)]);
    driver.answer("run");
    driver.saved::<AnimationDef>("art/tiles.gani");
    let run = driver.members::<AnimationDef>("art/tiles.gani").remove(2);
    assert_eq!((&*run.key, run.mode, run.frame_time), ("run", CycleType::Repeating, 0.1));
    assert_eq!(Vec::from_iter(run.frames.iter().map(|it| (it.frame.x, it.frame.y))), [(3, 1), (2, 1), (1, 1)]);
    assert_eq!(run.sheet_sources[0].path.as_deref(), Some("tiles.gts"));
}

#[test]
fn an_animation_is_put_together_and_the_engine_plays_it() {
    let mut driver = Driver::with("art/tiles.gani");
    let middle = driver.rect("Animation").center();
    let seen = std::collections::HashSet::<_>::from_iter((0..16).map(|_| driver.pixel(middle)));
    assert_eq!(seen, [color(0, 0), color(1, 0)].into());
    driver.drag(&[driver.frame(3, 1)]);
    assert_eq!((driver.pixel(middle), driver.has("tiles.gani")), (color(3, 1), true));
    driver.double_click(driver.frame(2, 1));
    driver.drag(&[driver.frame(2, 0), driver.frame(3, 0)]);
    driver.click("Move the frame up");
    driver.choose("1. tiles 0, 0", "Remove the frame");
    driver.click("2. tiles 2, 1");
    assert_eq!(driver.pixel(middle), color(2, 1));
    driver.click("Step to the next frame");
    assert_eq!(driver.pixel(middle), color(3, 0));
    driver.choose("Cycle", "Ping pong");
    driver.choose("Next", "still");
    let blink = driver.saved::<AnimationDef>("art/tiles.gani");
    assert_eq!(Vec::from_iter(blink.frames.iter().map(|it| it.frame.x + 4 * it.frame.y)), [1, 6, 3, 2]);
    assert_eq!((blink.mode, blink.next.as_deref()), (CycleType::PingPong, Some("still")));
    assert!(
        driver
            .read("art/tiles.gani")
            .contains("[\n    { \"Tilesheet\": \"tiles\", \"XTile\": 1, \"Note\": \"open\" },\n")
    );
}

#[test]
fn each_tool_paints_in_one_step() {
    let mut driver = Driver::with("level.gscn");
    driver.drag(&[driver.frame(0, 0), driver.frame(1, 1)]);
    driver.drag(&[driver.cell(0, 0), driver.cell(4, 0)]);
    assert_eq!(driver.pixel(driver.cell(3, 1)), color(1, 1));
    driver.click("Erase");
    driver.drag(&[driver.cell(1, 0), driver.cell(2, 0)]);
    driver.drag_by(PointerButton::Secondary, &[driver.cell(7, 5)]);
    driver.click("Box");
    driver.drag(&[driver.cell(7, 3), driver.cell(0, 2)]);
    driver.click("Erase box");
    driver.drag(&[driver.cell(3, 2), driver.cell(4, 2)]);
    driver.drag(&[driver.frame(3, 0)]);
    driver.key(Key::F);
    driver.drag(&[driver.cell(0, 5)]);
    let scene = driver.saved::<SceneDef>("level.gscn");
    assert_eq!(drawn(&scene), ["0..101..", "454545..", "222..222", "22222222", "33333333", "33333332"]);
    assert_eq!(scene.layers[0].tiles.iter().filter(|tile| tile.name.is_some()).count(), 1);
    assert_eq!((scene.sheet_sources.len(), scene.sheet_sources[0].path.as_deref()), (1, Some("art/tiles.gts")));
    (0..5).for_each(|_| driver.undo());
    driver.saved::<SceneDef>("level.gscn");
    assert_eq!(driver.read("level.gscn"), SCENE);
    assert_ne!(driver.pixel(driver.cell(3, 1)), color(1, 1));
}

#[test]
fn a_stroke_can_be_cancelled_and_a_hidden_layer_takes_no_clicks() {
    let mut driver = Driver::with("level.gscn");
    driver.drag(&[driver.frame(0, 0)]);
    driver.pull(PointerButton::Primary, &[driver.cell(0, 0), driver.cell(4, 0)]);
    assert!(driver.has("level.gscn *"));
    driver.key(Key::Escape);
    driver.button(driver.cell(5, 0), PointerButton::Primary, false);
    driver.click("Show ground");
    driver.drag(&[driver.cell(0, 0)]);
    assert_ne!(driver.pixel(driver.cell(7, 5)), color(2, 0));
    assert!(driver.has("level.gscn") && !driver.has("level.gscn *"));
}

#[test]
fn a_large_fill_asks_first() {
    let mut driver = Driver::with("level.gscn");
    ["Cells across", "Cells down"].into_iter().for_each(|field| driver.set(field, "101"));
    driver.drag(&[driver.frame(0, 0)]);
    driver.click("Fill");
    driver.drag(&[driver.cell(4, 4)]);
    driver.shows("This fills 10200 cells.");
    driver.click("Fill them");
    assert_eq!(driver.saved::<SceneDef>("level.gscn").layers[0].tiles.len(), 101 * 101);
}

#[test]
fn a_selection_is_painted_turned_and_given_chosen_fields() {
    let mut driver = Driver::with("level.gscn");
    driver.choose("Tile pane", "Select");
    driver.drag(&[driver.cell(6, 5)]);
    driver.press(Modifiers::SHIFT, Key::ArrowRight);
    assert!(driver.has("level.gscn"));
    driver.choose("Collision", "Trigger");
    driver.choose("Turn the tiles right", "Flip the tiles across");
    driver.drag(&[driver.cell(0, 0), driver.cell(1, 0)]);
    driver.choose("Animations pane", "blink");
    driver.choose("Turn the brush left", "Paint the selection");
    let tiles = driver.saved::<SceneDef>("level.gscn").layers.remove(0).tiles;
    assert_eq!(Vec::from_iter(tiles.iter().map(|tile| (tile.x, tile.y))), [(7, 5), (0, 0), (1, 0), (6, 5)]);
    assert_eq!(
        (tiles[0].transform, tiles[0].name.as_deref(), tiles[3].frame.is_none()),
        (Transform::FlipDiagonal, Some("door"), true)
    );
    assert_eq!([0, 3].map(|at| tiles[at].collider.collision), [CollisionType::Trigger; 2]);
    let TileDef { animation, enable_animator, start_animation, frame, transform, .. } = tiles[1].clone();
    assert_eq!(
        (animation.as_deref(), enable_animator && start_animation && frame.is_some(), transform),
        (Some("blink"), true, Transform::Rotate270)
    );
    let seen = std::collections::HashSet::<_>::from_iter((0..16).map(|_| driver.pixel(driver.cell(0, 0))));
    assert_eq!(seen.len(), 2);
}

#[test]
fn a_sprite_is_dragged_about_the_scene_in_its_own_files_history() {
    let mut driver = Driver::with("level.gscn");
    assert_eq!(driver.pixel(driver.cell(1, 4)), color(3, 0));
    driver.drag(&[driver.rect("hero").center(), driver.cell(3, 1)]);
    assert_eq!(driver.pixel(driver.cell(3, 1)), color(3, 0));
    assert!(driver.has("cast.gspr *") && !driver.has("level.gscn *"));
    driver.hold(Modifiers::ALT);
    driver.drag(&[driver.cell(3, 1), driver.cell(3, 1).lerp(driver.cell(4, 1), 0.5)]);
    driver.hold(Modifiers::NONE);
    driver.pull(PointerButton::Primary, &[driver.cell(3, 1).lerp(driver.cell(4, 1), 0.5), driver.cell(6, 3)]);
    driver.key(Key::Escape);
    driver.button(driver.cell(6, 3), PointerButton::Primary, false);
    driver.choose("File", "Save all");
    assert_eq!(driver.members::<SpriteGroupDef>("cast.gspr")[0].sprites[0].position, [3.5, 1.0]);
    (0..2).for_each(|_| driver.undo());
    driver.choose("File", "Save all");
    assert_eq!(driver.read("cast.gspr"), SPRITES);
}

#[test]
fn a_sprite_is_added_and_given_a_layer_a_frame_behaviours_and_data() {
    let mut driver = Driver::with("cast.gspr");
    driver.choose("Add a sprite", "Add a sprite");
    driver.shows("Sprites[2].SceneId: expected a name");
    driver.click("Remove the sprite");
    driver.double_click(driver.rect("level / ground").center());
    driver.drag(&[driver.frame(2, 1), driver.rect("Canvas").center()]);
    driver.set("Position x", "2");
    assert_eq!(driver.pixel(driver.cell(2, 0)), color(2, 1));
    driver.choose("Add a behaviour", "behaviours/patrol");
    ["Set speed", "Set state", "Set step"].into_iter().for_each(|button| driver.click(button));
    driver.set("speed", "4");
    driver.choose("state", "Idle");
    driver.fill_in("New key of Data", "loot");
    driver.choose("Add to Data", "Text");
    driver.set("Data.loot", "a \"key\"");
    driver.click("Duplicate the sprite");
    let group = driver.saved::<SpriteGroupDef>("cast.gspr");
    let [_, one, copy] = &group.sprites[..] else { panic!("{group:?}") };
    assert_eq!(
        (one.name.as_deref(), copy.name.as_deref(), one.id == copy.id),
        (Some("sprite"), Some("sprite-2"), false)
    );
    let fields = internal::value_of(&Property::Members(copy.entity().unwrap().behaviours[0].fields.clone()));
    assert_eq!(fields, json!({ "speed": 4.0, "state": "Idle", "step": [1, -2] }));
    assert_eq!(copy.written_data(), Some(&json!({ "loot": "a \"key\"" })));
    assert_eq!((group.scene_sources.len(), group.sheet_sources.len()), (1, 1));
}

#[test]
fn sounds_come_from_files_and_uris() {
    let mut driver = Driver::with("noises.gsnd");
    driver.click("Add file…");
    driver.answer("beep.wav");
    driver.set("Volume", "0.25");
    driver.click("Loops");
    driver.click("Add URI…");
    driver.answer("https://example.com/wind.ogg");
    let sounds = driver.saved::<SoundGroupDef>("noises.gsnd").sounds;
    assert_eq!(
        (&*sounds[1].key, sounds[1].volume, sounds[1].looping, sounds[1].path.as_deref()),
        ("beep-2", 0.25, true, Some("beep.wav"))
    );
    assert_eq!((&*sounds[2].key, sounds[2].source), ("wind", SoundSource::Uri));
}
