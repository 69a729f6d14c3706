//! The error screen, the banner and the keys of a watched game, in a real window. It opens at 640 x 480.

use crate::display::Display;
use crate::running::Running;
use crate::scratch::{Scratch, color_at};

const BACKGROUND: u32 = 0x102030;
const TOP: [usize; 2] = [636, 3];
const BOTTOM: [usize; 2] = [636, 476];
const PAUSE_NOTE: [usize; 2] = [10, 460];

const GAME: &str = r#"
local secret, presses = math.random(1 << 40), 0
local function on_x() error("bad \xff byte") end
print("started " .. secret)
gw.on("key_down", function(event) print("down " .. event.key) end)
gw.on("key_up", function(event) print("up " .. event.key) end)
function gw.update()
  if gw.input.pressed("x") then on_x() end
  if gw.input.pressed("p") then presses = presses + 1 print(("press %d at %d"):format(presses, gw.tick)) end
  if gw.input.pressed("q") then gw.quit() end
end
"#;

fn play(display: &Display, scratch: &Scratch, options: &str) -> (Running, String) {
    let mut game = display.play(scratch, &format!("game {options}"));
    let started = game.line();
    display.shows(BOTTOM, |color| color == BACKGROUND);
    display.xdotool("search --name game windowfocus --sync");
    (game, started)
}

#[test]
fn the_error_screen_goes_with_the_fix_and_leaves_no_key_stuck() {
    let Some(display) = Display::start() else { return };
    let scratch = Scratch::with_main(GAME);
    let (mut game, _) = play(&display, &scratch, "");
    display.xdotool("keydown a");
    game.until("down a");
    display.xdotool("key x");
    game.until("main.lua:3: bad");
    display.shows(BOTTOM, |color| color != BACKGROUND);
    display.xdotool("keyup a key b");
    scratch.write("game/main.lua", GAME.replace("error(", "print("));
    game.until("up a");
    display.shows(BOTTOM, |color| color == BACKGROUND);
    display.xdotool("key q");
    assert_eq!(game.status(), 0);
}

#[test]
fn a_banner_lasts_until_the_file_is_good_and_reaches_no_screenshot() {
    let Some(display) = Display::start() else { return };
    let scratch = Scratch::with_main(GAME);
    let (mut game, _) = play(&display, &scratch, "--screenshot game/shot.png");
    for (source, is_good) in [("end", false), (GAME, true), ("if", false)] {
        scratch.write("game/main.lua", source);
        display.shows(TOP, |color| (color == BACKGROUND) == is_good);
    }
    display.xdotool("key F3 F4 q");
    assert_eq!(game.status(), 0);
    let shot = scratch.image("game/shot.png");
    assert!((0..64 * 48).all(|at| color_at(&shot, at % 64, at / 64) == BACKGROUND));
}

#[test]
fn scaling_reloads_while_paused() {
    let Some(display) = Display::start() else { return };
    let scratch = Scratch::with_main(GAME);
    let _game = play(&display, &scratch, "");
    display.xdotool("key F7 search --name game windowsize --sync %1 700 480");
    display.shows([10, 200], |color| color == 0);
    scratch.write("game/game.json", r##"{ "size": [64, 48], "background": "#102030", "scaling": "stretch" }"##);
    display.shows([10, 200], |color| color == BACKGROUND);
}

#[test]
fn keys_pause_step_replay_and_restart() {
    let Some(display) = Display::start() else { return };
    let scratch = Scratch::with_main(GAME);
    let (mut game, started) = play(&display, &scratch, "");
    let press = |game: &mut Running| game.until("press").pop().unwrap();
    let tick = |line: &str| line.rsplit(' ').next().unwrap().parse::<u64>().unwrap();
    display.xdotool("key F7");
    display.shows(PAUSE_NOTE, |color| color != BACKGROUND);
    display.xdotool("key p F8 F8 F8 p F8");
    let presses = [press(&mut game), press(&mut game)];
    assert_eq!(tick(&presses[1]), tick(&presses[0]) + 3);

    display.xdotool("key F6");
    assert_eq!(game.until("started").pop().unwrap(), started);
    assert_eq!([press(&mut game), press(&mut game)], presses);
    display.xdotool("key p F8");
    assert_eq!(press(&mut game), format!("press 3 at {}", tick(&presses[1]) + 1));

    scratch.write("game/game.json", r##"{ "size": [80, 50], "background": "#102030" }"##);
    game.until("a restart is needed");
    display.xdotool("key F5");
    assert_ne!(game.until("started").pop().unwrap(), started);
    display.shows([795, 3], |color| color == BACKGROUND);
    display.xdotool("key p");
    assert!(press(&mut game).starts_with("press 1 "));
}

#[test]
fn an_unwatched_window_keeps_its_keys_shows_the_error_and_exits_1() {
    let Some(display) = Display::start() else { return };
    let scratch = Scratch::with_main(GAME);
    let (mut game, _) = play(&display, &scratch, "--no-watch");
    display.xdotool("key F5");
    assert_eq!([game.line(), game.line()], ["down f5", "up f5"]);
    display.xdotool("key x");
    display.shows(BOTTOM, |color| color != BACKGROUND && color != 0);
    display.xdotool("key Escape");
    assert_eq!(game.status(), 1);
}

#[test]
fn an_error_ends_a_run_of_so_many_frames() {
    let Some(display) = Display::start() else { return };
    for source in ["error('at once')", "function gw.update() error('later') end"] {
        assert_eq!(display.play(&Scratch::with_main(source), "game --frames 5").status(), 1);
    }
}

#[test]
fn a_replay_finds_the_saves_as_they_were_and_leaves_them_as_they_are() {
    let Some(display) = Display::start() else { return };
    let count = r#"
gw.on("key_down", function()
  gw.storage.write("count", (gw.storage.read("count") or 0) + 1)
  print("count " .. gw.storage.read("count"))
end)"#;
    let scratch = Scratch::with_main(&format!("{GAME}{count}"));
    let (mut game, _) = play(&display, &scratch, "--save-dir game/saves");
    let count_line = |game: &mut Running| game.until("count").pop().unwrap();
    let saved = || std::fs::read(scratch.path("game/saves/count.save")).unwrap();
    display.xdotool("key a");
    assert_eq!(count_line(&mut game), "count 1");
    let before = saved();
    scratch.write("game/main.lua", format!("{GAME}{}\nprint('edited')", count.replace("+ 1", "+ 10")));
    game.until("edited");
    display.xdotool("key F6");
    assert_eq!(count_line(&mut game), "count 10");
    assert_eq!(saved(), before);
    display.xdotool("key a");
    assert_eq!(count_line(&mut game), "count 11");
    assert_ne!(saved(), before);
}
