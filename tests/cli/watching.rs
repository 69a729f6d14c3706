//! Saves files under a running game, through the real watcher.

use crate::running::Running;
use crate::scratch::{Scratch, color_at};
use gondwana_formats::{Image, Pixel};
use std::fs;

/// Says its word whenever that changes, with a count that shows whether its state was kept.
fn game_saying(word: &str) -> String {
    format!(
        "local said, count = nil, 0
local function word() return {word} end
function gw.reloaded(path) print('reloaded ' .. path) end
function gw.update()
  local now = word()
  if now ~= said then
    said, count = now, count + 1
    print(count .. ' ' .. now)
  end
end
"
    )
}

fn watch(scratch: &Scratch) -> Running {
    Running::spawn(scratch.command("game --headless --watch"))
}

fn watch_word() -> (Scratch, Running) {
    let scratch = Scratch::with_main(&game_saying("'first'"));
    scratch.write("game/clock.lua", "return {}");
    let mut game = watch(&scratch);
    assert_eq!(game.line(), "1 first");
    (scratch, game)
}

#[test]
fn each_way_of_saving_reloads_once() {
    let (scratch, mut game) = watch_word();
    let main = scratch.path("game/main.lua");
    type Save<'a> = &'a dyn Fn(&str);
    let ways: [(&str, Save); 5] = [
        ("in place", &|text| fs::write(&main, text).unwrap()),
        ("by rename", &|text| {
            scratch.write("game/sedA1b2c3", text);
            fs::rename(scratch.path("game/sedA1b2c3"), &main).unwrap();
        }),
        ("from outside", &|text| {
            scratch.write("draft", text);
            fs::rename(scratch.path("draft"), &main).unwrap();
        }),
        ("by delete and create", &|text| {
            fs::remove_file(&main).unwrap();
            fs::write(&main, text).unwrap();
        }),
        ("with a backup", &|text| {
            scratch.write("game/.main.lua.swp", "not Lua");
            fs::rename(&main, scratch.path("game/main.lua~")).unwrap();
            fs::write(&main, text).unwrap();
            fs::remove_file(scratch.path("game/main.lua~")).unwrap();
        }),
    ];
    for (count, (way, save)) in (2..).zip(ways) {
        save(&game_saying(&format!("'{way}'")));
        assert_eq!([game.line(), game.line()], ["reloaded main.lua".into(), format!("{count} {way}")]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_slow_save_waits_for_its_end() {
    use std::io::Write;
    let (scratch, mut game) = watch_word();
    scratch.write("game/main.lua", game_saying("require('clock').word or 'required'"));
    game.until("2 required");
    let text = game_saying("'slow'");
    let mut file = fs::File::create(scratch.path("game/main.lua")).unwrap();
    for (count, piece) in text.as_bytes().chunks(100).enumerate() {
        file.write_all(piece).unwrap();
        // Once a later save has been seen, so has the piece.
        scratch.write("game/clock.lua", format!("return {{ piece = {count} }}"));
        assert_eq!(game.line(), "reloaded clock.lua");
    }
    drop(file);
    assert_eq!([game.line(), game.line()], ["reloaded main.lua", "3 slow"]);
}

#[test]
fn a_syntax_error_is_told_once_while_the_game_goes_on() {
    let (scratch, mut game) = watch_word();
    scratch.write("game/main.lua", game_saying("'a' 'b'"));
    let fault = game.line();
    assert!(fault.starts_with("main.lua:2: "), "{fault}");
    scratch.write("game/game.json", r#"{ "size": [32, 32] }"#);
    assert_eq!(game.until("a restart is needed")[0], "reloaded game.json");
    scratch.write("game/main.lua", game_saying("'mended'"));
    assert_eq!([game.line(), game.line()], ["reloaded main.lua", "2 mended"]);
}

#[test]
fn a_run_time_error_waits_for_its_fix() {
    let (scratch, mut game) = watch_word();
    scratch.write("game/main.lua", format!("\n\n{}", game_saying("missing.field")));
    let lines = game.until("main.lua:7: in function");
    assert!(lines[1].starts_with("main.lua:4: attempt to index a nil value"), "{lines:?}");
    scratch.write("game/main.lua", game_saying("'mended'"));
    assert_eq!([game.line(), game.line()], ["reloaded main.lua", "2 mended"]);
}

#[test]
fn a_module_in_a_new_folder_fixes_an_error_and_then_reloads() {
    let (scratch, mut game) = watch_word();
    scratch.write("game/main.lua", game_saying("require('new.deep.words').get()"));
    game.until("new.deep.words");
    scratch.write("game/new/deep/words.lua", "return { get = function() return 'found' end }");
    game.until("2 found");
    scratch.write("game/new/deep/words.lua", "return { get = function() return 'edited' end }");
    assert_eq!([game.line(), game.line()], ["reloaded new/deep/words.lua", "3 edited"]);
}

#[test]
fn an_error_in_start_up_restarts_on_the_next_save() {
    let scratch = Scratch::with_main("print('started') error('too soon')");
    scratch.write("game/game.json", "{ \"size\": ");
    let mut game = watch(&scratch);
    game.until("game.json:1");
    scratch.write("game/game.json", "{}");
    assert_eq!([game.line(), game.line()], ["started", "main.lua:1: too soon"]);
    scratch.write("game/main.lua", "function gw.update() gw.quit(7) end");
    assert_eq!(game.status(), 7);
}

#[test]
fn a_repainted_image_and_an_edited_map_show_with_the_scripts_changes_kept() {
    let level = |second: &str| {
        let tiles = format!("{{ 'X': 0, 'Frame': {{ 'Tilesheet': 'tiles' }} }}{second}");
        let layer =
            format!("'ID': 'ground', 'Columns': 2, 'Rows': 1, 'TileWidth': 8, 'TileHeight': 8, 'Tiles': [{tiles}]");
        format!("{{ 'ID': 'level', 'Layers': [{{ {layer} }}] }}")
    };
    let scratch = Scratch::with_main(
        "gw.open_scene('level'):layer('ground'):set(0, 0, gw.solid('#00ff00', 8, 8))
        print('started')
        function gw.reloaded(path)
          print(path)
          if path == 'tiles.png' then gw.after(0.05, function() gw.quit() end) end
        end",
    );
    scratch.write("game/game.json", r#"{ "size": [16, 8] }"#);
    scratch.write(
        "game/tiles.gts",
        "{ 'Name': 'tiles', 'Image': { 'FilePath': 'tiles.png' }, 'Regions': [{ 'Area': '0, 0, 8, 8', 'TileSize': '8, 8' }] }",
    );
    scratch.write("game/tiles.png", Image::filled(8, 8, Pixel::CLEAR).to_png());
    scratch.write("game/level.gscn", level(""));
    let mut game = Running::spawn(scratch.command("game --headless --watch --screenshot shot.png"));
    assert_eq!(game.line(), "started");
    scratch.write("game/level.gscn", level(", { 'X': 1, 'Frame': { 'Tilesheet': 'tiles' } }"));
    assert_eq!(game.line(), "level.gscn");
    scratch.write("game/tiles.png", Image::filled(8, 8, Pixel::WHITE).to_png());
    assert_eq!((game.line().as_str(), game.status()), ("tiles.png", 0));
    let shot = scratch.image("shot.png");
    assert_eq!([color_at(&shot, 4, 4), color_at(&shot, 12, 4)], [0x00ff00, 0xffffff]);
}

#[test]
fn watching_the_built_in_demo_costs_one_warning() {
    let printed = Scratch::new(&[]).run("--headless --watch --frames 2", 0);
    assert_eq!(printed.complains_of("nothing will reload").err.lines().count(), 1);
}

#[test]
fn stats_give_the_hosts_timings_and_the_worlds_counts() {
    let scratch = Scratch::with_main(
        "for x = 0, 2 do gw.view:add_rect { position = { x * 40, 0 }, size = { 8, 8 }, color = '#ffffff' } end
        local before = gw.stats()
        assert(before.frame_ms == 0 and before.drawings == 3 and before.sprites == 0 and before.renderer == 'software')
        local ballast = ('x'):rep(1 << 22)
        function gw.update()
          if gw.tick < 2 then return end
          local stats = gw.stats()
          assert(stats.render_ms > 0 and stats.frame_ms >= stats.update_ms + stats.render_ms - 1e-9)
          assert(stats.lua_bytes > #ballast and before.lua_bytes < #ballast)
          print(stats.visible_items, stats.redrawn_pixels)
        end",
    );
    assert_eq!(scratch.run("game --headless --frames 2", 0).out, "2\t3072.0\n");
}

#[test]
#[cfg(unix)]
fn a_script_behind_a_linked_folder_reloads() {
    let scratch = Scratch::with_main(&game_saying("require('lib.word').get()"));
    scratch.write("game/vendor/lib-2/word.lua", "return { get = function() return 'first' end }");
    std::os::unix::fs::symlink("vendor/lib-2", scratch.path("game/lib")).unwrap();
    let mut game = watch(&scratch);
    assert_eq!(game.line(), "1 first");
    scratch.write("game/vendor/lib-2/word.lua", "return { get = function() return 'second' end }");
    assert_eq!(game.until("2 second"), ["reloaded lib/word.lua", "2 second"]);
}
