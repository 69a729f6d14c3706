//! The options of a run, and the files that it leaves.

use crate::scratch::{Scratch, color_at};

/// A red square whose left edge is at `gw.tick`.
const SLIDING_SQUARE: &str = r##"
local square = gw.view:add_rect{ position = { 0, 0 }, size = { 4, 4 }, color = "#ff0000" }
function gw.update()
  square:set_position(gw.tick, 0)
  if gw.tick == 20 then gw.quit(7) end
end
"##;

#[test]
fn frames_counts_ticks_and_the_game_hears_of_the_end() {
    let scratch = Scratch::with_main(
        "function gw.load() print('load') end
         function gw.update() print(gw.tick) end
         gw.on('quit', function() print('quit') end)",
    );
    assert_eq!(scratch.run("game --headless --frames 0", 0).out, "load\nquit\n");
    assert_eq!(scratch.run("game --headless --frames 2", 0).out, "load\n1\n2\nquit\n");
}

#[test]
fn the_screenshot_is_of_the_last_frame_however_the_run_ends() {
    let scratch = Scratch::with_main(SLIDING_SQUARE);
    for (frames, status, left) in [("--frames 0", 0, 0), ("--frames 9", 0, 9), ("", 7, 20)] {
        scratch.run(&format!("game --headless {frames} --screenshot new/shot.png"), status);
        let shot = scratch.image("new/shot.png");
        assert_eq!((shot.width(), shot.height()), (64, 48));
        assert_eq!([0, 3, 4].map(|x| color_at(&shot, left + x, 1)), [0xff0000, 0xff0000, 0x102030]);
    }
}

#[test]
fn a_file_that_cannot_be_written_fails_the_run_after_the_game_has_ended() {
    let scratch = Scratch::with_main("gw.on('quit', function() print('saved') end)");
    let printed = scratch.run("game --headless --frames 1 --screenshot game/main.lua/shot.png", 1);
    assert_eq!(printed.complains_of("shot.png: cannot write").out, "saved\n");
}

#[test]
fn size_fullscreen_and_arguments_reach_the_game() {
    let scratch = Scratch::with_main("print(gw.screen_size()) print(gw.window.fullscreen, table.unpack(gw.args))");
    let printed = scratch.run("game --headless --frames 0 --size 30x20 --fullscreen -- test --frames", 0);
    assert_eq!(printed.out, "30\t20\ntrue\ttest\t--frames\n");
}

#[test]
fn the_seed_is_0_unless_given() {
    let scratch = Scratch::with_main("print(math.random(1 << 40))");
    let number = |seed| scratch.run(&format!("game --headless --frames 0 {seed}"), 0).out;
    assert_eq!(number(""), number("--seed 0"));
    assert_ne!(number(""), number("--seed 1"));
}

#[test]
fn stats_show_that_an_idle_game_is_drawn_once() {
    let scratch = Scratch::with_main("");
    scratch.run("game --headless --frames 10 --stats idle.json", 0);
    let stats = scratch.json("idle.json");
    assert_eq!((&stats["frames"], &stats["ticks"], &stats["renderer"]), (&10.into(), &10.into(), &"software".into()));
    assert_eq!(stats["redrawn_pixels"], 64 * 48);
    for timing in ["frame_ms", "update_ms", "render_ms"] {
        let [mean, p99, max] = ["mean", "p99", "max"].map(|key| stats[timing][key].as_f64().unwrap());
        assert!(0.0 < mean && mean <= max && p99 <= max, "{stats}");
    }
    scratch.run("game --headless --frames 10 --stats full.json --full-redraw", 0);
    assert_eq!(scratch.json("full.json")["redrawn_pixels"], 10 * 64 * 48);
}

#[test]
fn renderer_options_change_neither_a_pixel_nor_the_state() {
    let scratch = Scratch::new(&[]);
    let result = |options: &str| {
        scratch.run(&format!("--headless --screenshot shot.png --stats stats.json {options}"), 0);
        (scratch.image("shot.png"), scratch.json("stats.json")["state_hash"].clone())
    };
    let plain = result("--frames 30");
    assert!(plain == result("--frames 30 --full-redraw --threads 1"));
    assert!(plain == result("--frames 30 --renderer software --threads 5"));
    assert_ne!(plain.1, result("--frames 31").1);
}
