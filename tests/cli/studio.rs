//! Studio in a real window, with the game that it starts. Its editors have their own tests, in `host/studio`.

use crate::display::Display;
use crate::running::Running;
use crate::scratch::Scratch;
use std::time::{Duration, Instant};

const MAIN: &str = r#"
local ticks = 0
gw.open_scene("level")
function gw.update()
  ticks = ticks + 1
  if ticks == 1 then gw.storage.write("started", true) end
  if not gw.scene:layer("ground"):tile(0, 0).frame then
    gw.storage.write("cleared", ticks > 1 and "state kept" or "restarted")
    gw.quit()
  end
end"#;
const SCENE: &str =
    "// Kept.\n{ Layers: [{ ID: 'ground', Columns: 1, Rows: 1, Tiles: [{ Frame: { Tilesheet: 'tiles' } }] }] }";
const SHEET: &str = "{ Image: { FilePath: 'tiles.png' }, Regions: [{ Area: '0, 0, 8, 8', TileSize: '8, 8' }] }";

#[track_caller]
fn once_written(scratch: &Scratch, file: &str) -> String {
    let deadline = Instant::now() + Duration::from_secs(120);
    loop {
        if let Ok(bytes) = std::fs::read(scratch.path(file)) {
            return String::from_utf8_lossy(&bytes).into();
        }
        assert!(Instant::now() < deadline, "{file} was never written");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn a_save_shows_in_the_game_that_play_started() {
    let Some(display) = Display::start() else { return };
    let scratch = Scratch::with_main(MAIN);
    scratch.write("game/level.gscn", SCENE);
    scratch.write("game/tiles.gts", SHEET);
    scratch
        .write("game/tiles.png", gondwana_formats::Image::filled(8, 8, gondwana_formats::Pixel(0xffff_0000)).to_png());
    let mut studio = Running::spawn(display.command(&scratch, "studio game/level.gscn"));
    display.shows([290, 300], |color| color & 0xc0_c0c0 == 0xc0_0000);
    display.xdotool("search --name Studio windowfocus --sync key F5");
    once_written(&scratch, "home/.local/share/gondwana/game/started.save");
    display.xdotool("search --name Studio windowraise windowfocus --sync key --delay 200 ctrl+a Delete ctrl+s");
    assert!(once_written(&scratch, "home/.local/share/gondwana/game/cleared.save").contains("state kept"));
    assert_eq!(once_written(&scratch, "game/level.gscn"), SCENE.replace("{ Frame: { Tilesheet: 'tiles' } }", ""));
    display.xdotool("search --name Studio windowfocus --sync");
    // Not in one chain, which would ask after the window once it has gone.
    display.xdotool("key ctrl+q");
    assert_eq!(studio.status(), 0);
}

#[test]
fn it_says_what_it_lacks() {
    let scratch = Scratch::with_main("");
    scratch.run("studio game", 1).complains_of("no display to open a window on");
    scratch.run("studio nowhere", 2).complains_of("no such file or folder");
}

#[test]
fn pack_tells_its_progress_only_if_it_is_asked_to_or_on_a_terminal() {
    let scratch = Scratch::with_main("");
    assert_eq!(scratch.run("pack game -o game.gaf", 0).err, "");
    let told = scratch.run("pack game -o game.gaf --progress", 0).err;
    assert_eq!(
        Vec::from_iter(told.split_terminator('\r').map(str::trim)),
        ["Checking 2 files", "", "Writing", "0% game.json", "50% main.lua", ""]
    );
}
