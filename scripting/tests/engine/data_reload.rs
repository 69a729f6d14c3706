//! Editing images and definition files while the game runs.

use crate::editing::{EditedGame, side};
use crate::harness::Folder;
use gondwana_formats::{Image, Pixel};
use gondwana_scripting::Reloaded;

const RED: u32 = 0xff0000;
const GREEN: u32 = 0x00ff00;
const BLUE: u32 = 0x0000ff;
const WHITE: u32 = 0xffffff;
const MAIN: &str = "
    gw.open_scene('level')
    ground, tiles = gw.scene:layer('ground'), gw.sheet('tiles')
    function color(c, r) return string.format('%02x%02x%02x', gw.pixel(c * 8 + 4, (r or 0) * 8 + 4)) end
    function shown(c, r) local frame = ground:tile(c, r or 0).frame; return frame and frame.x end
    gw.view.camera:set_bounds(); gw.view.camera:set_position(0, 0)";

/// A PNG of 8 x 8 squares, `columns` to a row.
fn squares(columns: usize, colors: &[u32]) -> Vec<u8> {
    let mut image = Image::filled(columns as u32 * 8, (colors.len() / columns) as u32 * 8, Pixel::CLEAR);
    for (index, pixel) in image.pixels_mut().iter_mut().enumerate() {
        *pixel = Pixel(0xff00_0000 | colors[index / (columns * 64) * columns + index % (columns * 8) / 8]);
    }
    image.to_png()
}

fn sheet(region: &str) -> String {
    format!(
        "{{ 'Name': 'tiles', 'Image': {{ 'FilePath': 'tiles.png' }}, 'Regions': [{{ 'TileSize': '8, 8', {region} }}] }}"
    )
}

fn frame(x: impl std::fmt::Display) -> String {
    format!("{{ 'Tilesheet': 'tiles', 'XTile': {x} }}")
}

fn tile(column: u32, row: u32, x: impl std::fmt::Display) -> String {
    format!("{{ 'X': {column}, 'Y': {row}, 'Frame': {} }}", frame(x))
}

fn layer(id: &str, fields: &str) -> String {
    format!("{{ 'ID': '{id}', 'TileWidth': 8, 'TileHeight': 8, {fields} }}")
}

fn level(tiles: &[String]) -> String {
    scene(&layer("ground", &format!("'Columns': 4, 'Rows': 2, 'Tiles': [{}]", tiles.join(", "))))
}

fn scene(layers: &str) -> String {
    format!("{{ 'ID': 'level', 'Layers': [{layers}] }}")
}

fn entry(x: impl std::fmt::Display, fields: &str) -> String {
    format!("{{ 'SceneId': 'level', 'SceneLayerId': 'ground', 'Position': {{ 'X': {x}, 'Y': 1 }}, {fields} }}")
}

fn cast(entries: &[String]) -> String {
    format!("{{ 'Key': 'cast', 'Sprites': [{}] }}", entries.join(", "))
}

fn cycle(frames: &[u32]) -> String {
    let frames: Vec<_> = frames.iter().map(frame).collect();
    format!("{{ 'Key': 'spin', 'ThrottleTime': 1, 'CycleType': 'Repeating', 'Frames': [{}] }}", frames.join(", "))
}

/// A sheet of red, green and blue, and a level that starts with a red tile, unless `files` replace them.
fn game(files: &[(&'static str, &str)]) -> EditedGame {
    let folder = Folder::new();
    folder.write("game.json", "{ 'size': [64, 32] }").write("main.lua", MAIN);
    folder.write("tiles.png", squares(3, &[RED, GREEN, BLUE])).write("tiles.gts", sheet("'Area': '0, 0, 24, 8'"));
    folder.write("level.gscn", level(&[tile(0, 0, 0)]));
    EditedGame::in_folder(folder, files)
}

#[track_caller]
fn applies(outcome: Reloaded, files: &[&str]) {
    assert_eq!(outcome, Reloaded { applied: files.iter().map(ToString::to_string).collect(), ..Reloaded::default() });
}

#[track_caller]
fn refuses(outcome: Reloaded, why: &str) {
    let is_refused = matches!(&outcome.refused[..], [(_, error)] if error.message.contains(why));
    assert!(is_refused && outcome.applied.is_empty(), "{outcome:?}");
}

#[test]
fn an_image_changes_wherever_it_shows_under_every_mask() {
    let mut game = game(&[]);
    game.run(
        "masked = gw.new_sheet { image = 'tiles.png', tile = { 8, 8 }, mask = '#ffffff' }
        ground:set(1, 0, masked:frame(0, 0)); ground:set(2, 0, masked:frame(1, 0))
        expect({ color(0), color(1), color(2) }, { 'ff0000', 'ff0000', '00ff00' })",
    );
    applies(game.save("tiles.png", squares(3, &[RED, GREEN, BLUE])), &[]);
    applies(game.save("tiles.png", squares(4, &[WHITE, BLUE, BLUE, RED])), &["tiles.png"]);
    game.run("expect({ color(0), color(1), color(2) }, { 'ffffff', '000000', '0000ff' }); expect({ masked:size() }, { 4, 1 })");
    refuses(game.save("tiles.png", &squares(4, &[RED; 4])[..50]), "cannot decode");
    game.run("expect(color(0), 'ffffff')");
}

#[test]
fn a_whole_image_takes_its_new_size_along_with_what_had_the_old() {
    let mut game = game(&[]);
    game.run("assert(not pcall(gw.image, 'hero.png'))");
    applies(game.save("hero.png", squares(1, &[RED])), &["hero.png"]);
    game.run(
        "hero = gw.image('hero.png'); natural = ground:spawn { frame = hero }
        sized, drawing = ground:spawn { frame = hero, size = { 5, 5 } }, ground:add_image { frame = hero }",
    );
    applies(game.save("hero.png", squares(2, &[GREEN, BLUE])), &["hero.png"]);
    game.run(
        "expect({ { hero:size() }, { natural:size() }, { drawing:size() }, { sized:size() } }, { { 16, 8 }, { 16, 8 }, { 16, 8 }, { 5, 5 } })
        expect(color(1), '0000ff')",
    );
}

#[test]
fn a_frames_collision_shape_is_met_and_follows_the_sheet() {
    let edited = sheet(
        "'Area': '0, 0, 24, 8', 'CollisionType': 'Blocking', 'CollisionShapes': [{ 'Points': ['0, 8', '<<8|0>>, 0', '8, 8'] }]",
    );
    let by_frame =
        format!("{{ 'CollisionTypeByFrame': true, 'AdjustCollisionAreaByFrame': true, 'Frame': {} }}", frame(0));
    game(&[("tiles.gts", &edited), ("level.gscn", &level(&[by_frame]))])
        .run("expect({ ground:tile(0, 0).shape, ground:raycast(2, -4, 2, 12).y }, { 'drawn', 6 })")
        .edit_cleanly()
        .run("expect(ground:raycast(2, -4, 2, 12).y, 2)");
}

#[test]
fn collision_that_came_from_a_frame_follows_the_sheet() {
    let edited = sheet("'Area': '0, 0, 24, 8'<<|, 'CollisionType': 'Blocking', 'CollisionAdjust': { 'Left': 2 }>>");
    let by_frame = format!("{{ 'X': 1, 'CollisionTypeByFrame': true, 'Frame': {} }}", frame(0));
    game(&[("tiles.gts", &edited), ("level.gscn", &level(&[tile(0, 0, 0), by_frame]))])
        .run(
            "ground:set(2, 0, tiles:frame(0, 0)); ground:set(3, 0, tiles:frame(0, 0), { collision = 'trigger' })
            sprite = ground:spawn { frame = tiles:frame(1, 0), position = { 0, 1 } }; expect(#ground:query(0, 0, 24, 8), 0)",
        )
        .edit_cleanly()
        .run(
            "for c, kind in ipairs { 'none', 'blocking', 'blocking', 'trigger' } do expect(ground:tile(c - 1, 0).collision, kind) end
            expect({ sprite.collision, sprite:insets().left, #ground:query(0, 0, 24, 8) }, { 'blocking', 2, 2 })",
        );
}

#[test]
fn a_frame_in_use_cannot_be_dropped_but_one_that_is_only_held_can() {
    let uses = [
        ("user = ground:tile(1, 0); user.frame = held", "tile (1, 0) of layer 'ground' shows it"),
        ("user = ground:spawn { frame = held, name = 'hero' }", "sprite 'hero' shows it"),
        ("user = gw.view:add_image { frame = held }", "drawing shows it"),
        ("user = ground:spawn { animation = 'spin' }", "playing it in 'spin'"),
    ];
    for (make, why) in uses {
        let mut game = game(&[("spin.gani", &cycle(&[0, 2]))]);
        game.run(&format!("held = tiles:frame(2, 0); {make}"));
        let before = game.engine.state_hash();
        refuses(game.save("tiles.gts", sheet("'Area': '0, 0, 16, 8'")), why);
        assert_eq!(game.engine.state_hash(), before);
        game.run("expect({ tiles:size() }, { 3, 1 }); expect(held.sheet, tiles); user:remove(); gw.step()");
        applies(game.save("main.lua", format!("{MAIN}\nsaved = true")), &["main.lua", "tiles.gts"]);
        game.run("expect(held.sheet, nil); ground:set(3, 0, held); expect(color(3), '0000ff'); tostring(held)");
        applies(game.save("tiles.gts", sheet("'Area': '0, 0, 24, 8'")), &["tiles.gts"]);
        game.run("expect(tiles:frame(2, 0), held); expect(held.sheet, tiles)");
    }
}

#[test]
fn a_sheet_and_its_image_may_be_saved_in_either_order() {
    let files = [("tiles.gts", sheet("'Area': '0, 0, 8, 16'").into_bytes()), ("tiles.png", squares(1, &[WHITE, BLUE]))];
    for [first, second] in [[&files[0], &files[1]], [&files[1], &files[0]]] {
        let mut game = game(&[]);
        refuses(game.save(first.0, &first.1), "is not inside the image");
        game.run("expect(color(0), 'ff0000')");
        applies(game.save(second.0, &second.1), &[first.0, second.0]);
        game.run("expect(color(0), 'ffffff'); expect({ tiles:size() }, { 1, 2 })");
    }
}

#[test]
fn a_region_is_renamed_together_with_the_scene_that_uses_it() {
    let edited = sheet("'Name': '<<default|floor>>', 'Area': '0, 0, 24, 8'");
    game(&[("tiles.gts", &edited), ("level.gscn", &level(&[tile(0, 0, "<<0|1, 'RegionName': 'floor'>>")]))])
        .edit_cleanly()
        .run("expect({ ground:tile(0, 0).frame.region, color(0) }, { 'floor', '00ff00' })");
}

#[test]
fn a_playing_cycle_gets_shorter_in_place() {
    let mut game = game(&[("spin.gani", &cycle(&[0, 1, 2]))]);
    game.run("sprite = ground:spawn { animation = 'spin' }; ground:tile(1, 0):play('spin'); gw.step(130); expect(shown(1), 2)");
    applies(game.save("spin.gani", cycle(&[1, 0])), &["spin.gani"]);
    game.run(
        "expect({ sprite.animation_frame, sprite.frame.x, shown(1), sprite.animating }, { 1, 0, 0, true })
        gw.step(60); expect({ sprite.frame.x, shown(1) }, { 1, 1 })",
    );
    refuses(game.save("spin.gani", cycle(&[7])), "frame (7, 0) is outside");
    game.run(
        "gw.new_animation { name = 'spin', frames = { tiles:frame(2, 0) }, mode = 'repeating', frame_time = 0.1 }",
    );
    applies(game.save("spin.gani", cycle(&[0])), &["spin.gani"]);
    game.run("gw.step(30); expect(sprite.frame.x, 2)");
}

#[test]
fn the_last_good_version_outlasts_renames_deletions_and_half_written_files() {
    let hero = cast(&[entry(0, "'Nickname': 'hero'")]);
    let mut game = game(&[("cast.gspr", &hero)]);
    game.run("hero = gw.sprites.find('hero')");
    game.folder.write("moved/tiles.png", squares(3, &[RED, GREEN, BLUE]));
    let map = level(&[tile(0, 0, 0)]);
    for (file, text) in [("level.gscn", &map), ("cast.gspr", &hero), ("tiles.gts", &sheet("'Area': '0, 0, 24, 8'"))] {
        applies(game.save(file, ""), &[]);
        refuses(game.save(file, &text[..text.len() / 2]), file);
        game.run("expect(#gw.load_scene('level'):layers(), 1)");
        game.folder.remove(file);
        applies(game.engine.reload(&[file.into()]), &[]);
        applies(game.save(file, text), &[]);
        game.folder.remove(file);
        applies(game.save(&format!("moved/{file}"), text), &[&format!("moved/{file}")]);
    }
    game.run("expect({ hero.valid, gw.sprites.count(), color(0) }, { true, 1, 'ff0000' })");
    game.save("moved/level.gscn", level(&[tile(0, 0, 1)]));
    game.save("moved/cast.gspr", cast(&[entry(3, "'Nickname': 'hero'")]));
    game.run("expect({ hero.x, color(0) }, { 3, '00ff00' })");
    let notices = game.save("moved/level.gscn", map.replace("'level'", "'other'")).notices;
    assert!(notices[0].contains("'level' is no longer in the file; a restart"), "{notices:?}");
}

#[test]
fn new_files_are_found() {
    let mut game = game(&[]);
    game.run("assert(not pcall(ground.spawn, ground, { animation = 'spin' })); gw.on('sprite_created', function(e) made = e.target.name end)");
    applies(game.save("art/spin.gani", cycle(&[1])), &["art/spin.gani"]);
    let extra = cast(&[entry(2, "'Nickname': 'bat', 'AnimationKey': 'spin', 'StartAnimation': true")]);
    applies(game.save("extra.gspr", extra), &["extra.gspr"]);
    game.run("gw.step(); expect({ made, color(2, 1) }, { 'bat', '00ff00' })");
}

#[test]
fn only_edited_cells_change_in_open_and_kept_scenes() {
    let last = format!("<<{}|{}>>", tile(2, 0, 0), tile(3, 1, 2));
    game(&[("level.gscn", &level(&[tile(0, 0, 0), tile(1, 0, "<<0|1>>"), last]))])
        .run("ground:set(0, 0, nil); ground:set(0, 1, tiles:frame(2, 0)); gw.open_scene('level', { keep = true })")
        .edit_cleanly()
        .run(
            "expect({ shown(0), shown(1), shown(2), shown(0, 1), shown(3, 1) }, { nil, 1, nil, 2, 2 })
            ground = gw.scene:layer('ground')
            expect({ shown(0), shown(1), shown(2), shown(0, 1), shown(3, 1) }, { 0, 1, nil, nil, 2 })",
        );
}

#[test]
fn a_resized_layer_keeps_handles_data_listeners_and_contacts_on_their_cells() {
    let fields = format!("'Columns': <<4|6>>, 'Rows': <<3|2>>, 'ZOrder': <<0|3>>, 'Tiles': [{}]", tile(1, 1, 1));
    let mut game = game(&[("level.gscn", &scene(&layer("ground", &fields))), ("spin.gani", &cycle(&[0, 2]))]);
    game.run(
        "held, lost, log = ground:tile(1, 1), ground:tile(3, 2), {}
        ground.visible = false; lost.frame = tiles:frame(0, 0); lost.data.n = 1
        ground:tile(2, 1).data.n = 7; ground:tile(2, 1).name = 'door'; ground:tile(2, 1):play('spin')
        held.collision = 'trigger'; ground:spawn { position = { 1, 1 }, collision = 'blocking' }
        for _, name in ipairs { 'trigger_enter', 'trigger_exit' } do held:on(name, function() log[#log + 1] = name end) end
        ground:tile(2, 1):on('animation_cycled', function(e) log[#log + 1] = e.target.column .. ',' .. e.target.row end)
        gw.step(); collectgarbage()",
    );
    game.edit_cleanly().run(
        "collectgarbage(); expect({ ground:size() }, { 6, 2 }); expect({ ground.z, ground.visible }, { 3, false })
        expect({ held.column, held.row, held.frame.x, held == ground:tile(1, 1) }, { 1, 1, 1, true })
        expect({ ground:tile(2, 1).data.n, ground:tile(2, 1).name, shown(5) }, { 7, 'door' })
        expect({ lost.valid, lost.data.n, (pcall(function() return lost.frame end)) }, { false, 1, false }); lost:remove()
        gw.step(70); expect(log, { 'trigger_enter', '2,1' })",
    );
}

#[test]
fn a_reloaded_scene_is_the_one_that_a_restart_would_load() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut version = || {
        let (columns, rows) = (random.u32(1..6), random.u32(1..4));
        let mut tiles: Vec<_> =
            (0..columns * rows).map(|at| tile(at % columns, at / columns, random.u32(0..3))).collect();
        tiles.retain(|_| random.u8(0..4) > 0);
        scene(&layer("ground", &format!("'Columns': {columns}, 'Rows': {rows}, 'Tiles': [{}]", tiles.join(", "))))
    };
    let mut edited = game(&[]);
    for _ in 0..25 {
        let text = version();
        assert_eq!(edited.save("level.gscn", &text).refused, []);
        assert_eq!(edited.engine.state_hash(), game(&[("level.gscn", &text)]).engine.state_hash(), "{text}");
    }
}

#[test]
fn layers_come_go_and_are_renamed_with_the_sprites_that_name_them() {
    let sized = |id: &str, columns: u32| layer(id, &format!("'Columns': {columns}, 'Rows': 2"));
    let layers = format!("<<|{}, >>{}<<, {}|>>", sized("sky", 9), sized("ground", 4), sized("old", 5));
    let actors = cast(&[entry(1, "'Nickname': 'hero'").replace("ground", "<<old|sky>>")]);
    let mut game = game(&[("level.gscn", &scene(&layers)), ("cast.gspr", &actors)]);
    game.run("hero, old = gw.sprites.find('hero'), gw.scene:layer('old')");
    refuses(
        game.save("level.gscn", side(&scene(&layers), 1)),
        "cast.gspr:1: sprite 'hero' of 'cast': unknown layer 'old'",
    );
    game.edit_cleanly().run(
        "gw.step(); local layers = gw.scene:layers()
        expect({ #layers, layers[1].name, layers[2], old.valid, hero.layer.name }, { 2, 'sky', ground, false, 'sky' })",
    );
    applies(game.save("level.gscn", side(&scene(&layers), 1).replace("ground", "floor")), &["level.gscn"]);
    game.run("expect({ ground.valid, ground.name }, { true, 'floor' })");
}

#[test]
fn an_edited_profile_reaches_what_has_it() {
    let profiles = "'CollisionProfiles': [{ 'Name': 'ghost', 'CollisionGroup': 'Actors', 'CollidesWith': ['<<Actors|Triggers>>'] }], 'Layers'";
    let ghosts = cast(&[entry(0, "'CollisionProfileName': 'ghost'"), entry(1, "'CollisionProfileName': 'ghost'")]);
    game(&[("level.gscn", &level(&[]).replace("'Layers'", profiles)), ("cast.gspr", &ghosts)])
        .run("all = gw.sprites.all(); all[2].collides_with = { 'projectiles' }")
        .edit_cleanly()
        .run("expect({ all[1].collides_with, all[2].collides_with }, { { 'triggers' }, { 'projectiles' } })");
}

#[test]
fn only_edited_sprite_fields_and_entries_change() {
    let coin = format!("'Frame': {}", frame(1));
    let entries = [
        entry(
            0,
            &format!(
                "'Nickname': 'hero', 'ZOrder': <<1|5>>, 'Frame': {}, 'CollisionType': '<<None|Trigger>>'",
                frame("<<0|2>>")
            ),
        ),
        entry("<<1|2>>", "'Nickname': 'slain'"),
        format!("<<{}|{}>>", entry(9, "'Nickname': 'cut'"), entry(4, &coin)),
        entry(5, &coin),
        entry(6, &coin),
        entry("<<7|8>>", &format!("'Frame': {}", frame(2))),
    ];
    game(&[("cast.gspr", &cast(&entries))])
        .run(
            "all = gw.sprites.all(); all[1].x = 3; all[1].visible = false; all[2]:remove(); all[4]:remove(); gw.step()",
        )
        .edit_cleanly()
        .run(
            "gw.step(); local hero, places = all[1], {}
            expect({ hero.x, hero.visible, hero.z, hero.frame.x, hero.collision }, { 3, false, 5, 2, 'trigger' })
            for i, sprite in ipairs(gw.sprites.all()) do places[i] = sprite.x end
            expect({ places, all[3].valid, all[6].x }, { { 3, 6, 8, 4 }, false, 8 })",
        );
}

#[test]
fn a_group_that_a_script_loaded_reloads_too() {
    let main = "gw.open_scene('level', { sprites = false }); loaded = gw.load_sprites('cast')";
    game(&[("main.lua", main), ("cast.gspr", &cast(&[entry("<<1|2>>", "'Nickname': 'bat'")]))])
        .edit_cleanly()
        .run("expect({ loaded[1].x, gw.sprites.count() }, { 2, 1 })");
}

#[test]
fn an_aseprite_file_changes_its_pictures_and_its_animations() {
    let mut art = include_bytes!("../../../tests/fixtures/blink.aseprite").to_vec();
    let folder = Folder::new();
    folder.write("blink.aseprite", &art);
    let main = "gw.scene:add_layer { size = { 1, 1 }, tile = { 1, 1 } }:spawn { animation = 'blink.blink' }";
    let mut game = EditedGame::in_folder(folder, &[("main.lua", main), ("game.json", "{ 'size': [4, 4] }")]);
    game.run("expect({ gw.pixel(0, 0) }, { 255, 0, 0 }); expect(gw.animation('blink.blink').duration, 0.2)");
    // The first frame's time, and its layer's opacity.
    (art[136], art[162]) = (200, 128);
    applies(game.save("blink.aseprite", &art), &["blink.aseprite"]);
    game.run("expect({ gw.pixel(0, 0) }, { 128, 0, 0 }); expect(gw.animation('blink.blink').duration, 0.3, 1e-9)");
    refuses(game.save("blink.aseprite", &art[..150]), "damaged");
}
