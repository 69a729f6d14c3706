//! `--record` and `--replay`, and the hash that they rest on.

use crate::running::Running;
use crate::scratch::{Scratch, fixture};
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

/// Depends on all that commonly differs between processes.
const BUSY: &str = r##"
local layer = gw.scene:add_layer { size = { 8, 6 }, tile = { 8, 8 } }
local dot = gw.solid("#ff8040", 5, 5, { shape = "ellipse" })
local runs = (gw.storage.read("runs") or 0) + #gw.storage.list()
gw.storage.write("runs", runs + 1)
local label = gw.view:add_text { text = gw.args[1] or "none" }
local keys = {}
for n = 1, 12 do keys["name" .. n], keys[{}], keys[layer:spawn { frame = dot }] = n, n + 20, n + 40 end
function gw.update()
  for key, n in pairs(keys) do
    local sprite = layer:spawn { frame = dot, position = { n / 8 + runs, math.random() * 6 }, lifetime = 0.1 }
    sprite:set_velocity(math.random(-3, 3), 0)
    if n == gw.tick then keys[key] = nil end
  end
  keys[{}] = gw.tick + 5
  label.x = gw.storage.read("runs") + #gw.storage.list() + gw.screen_size()
end
"##;

fn hash_of(scratch: &Scratch, arguments: &str) -> String {
    scratch.run(&format!("game --headless --stats stats.json {arguments}"), 0);
    scratch.json("stats.json")["state_hash"].as_str().unwrap().into()
}

#[test]
fn a_replay_holds_in_any_process_and_leaves_the_saves_alone() {
    let scratch = Scratch::with_main(BUSY);
    let first_run = hash_of(&scratch, "--frames 40 --seed 7 --size 80x40 --save-dir saves --record empty.rec -- word");
    let second_run = hash_of(&scratch, "--frames 40 --seed 7 --size 80x40 --save-dir saves --record run.rec -- word");
    assert_ne!(first_run, second_run);
    let save = fs::read(scratch.path("saves/runs.save")).unwrap();
    scratch.write("game/game.json", r##"{ "size": [64, 48], "background": "#102030", "tick_rate": 25 }"##);
    for options in ["", "--threads 1", "--threads 4", "--full-redraw", "--watch", "--seed 8 --save-dir saves"] {
        assert_eq!(hash_of(&scratch, &format!("--replay run.rec {options}")), second_run);
        assert_eq!(scratch.json("stats.json")["ticks"], 40);
    }
    assert_eq!(hash_of(&scratch, "--replay empty.rec --save-dir saves"), first_run);
    assert_eq!(fs::read(scratch.path("saves/runs.save")).unwrap(), save);
    assert!(!scratch.path("home").exists());
}

#[test]
fn drift_names_the_first_tick_that_differs() {
    let game = |change: &str| {
        format!(
            "local layer = gw.scene:add_layer {{ size = {{ 4, 4 }} }}
             local sprite, text, box = layer:spawn {{ lifetime = 9 }}, gw.view:add_text {{}}, layer:add_rect {{}}
             local image = gw.view:add_image {{ frame = gw.solid('#ffffff', 2, 2) }}
             local other = gw.new_scene {{}}:add_layer {{ size = {{ 1, 1 }} }}
             for _, name in ipairs {{ 'a', 'b' }} do gw.new_animation {{ name = name, frames = {{ image.frame }}, frame_time = 5 }} end
             sprite:play('a') layer:tile(0, 0):play('a')
             function gw.update() if gw.tick == 7 then {change} end end"
        )
    };
    let scratch = Scratch::with_main(&game(""));
    scratch.run("game --headless --frames 10 --record run.rec", 0);
    let changes = [
        "sprite.x = 1e-9",
        "sprite.lifetime = 8",
        "sprite:play('b')",
        "layer:tile(0, 0):play('b')",
        "layer:set(3, 3, image.frame)",
        "layer.show_grid = true",
        "text.font_size = 9",
        "text.shadow = true",
        "box.filled = false",
        "box.blend = 'add'",
        "box.lifetime = 4",
        "image.rotation = 5",
        "gw.background = '#ffffff'",
        "gw.view.background = '#ffffff'",
        "gw.view.layers = {}",
        "gw.view.camera:set_bounds()",
        "layer:spawn {}:remove()",
        "other:spawn {}",
        "math.random()",
        "gw.quit()",
    ];
    for change in changes {
        println!("{change}");
        scratch.write("game/main.lua", game(change));
        scratch.run("game --headless --replay run.rec", 1).complains_of("run.rec: the replay drifts at tick 7:");
    }
    scratch.write("game/main.lua", game("") + " sprite.x = 1");
    scratch.run("game --headless --replay run.rec", 1).complains_of("drifts at tick 0:");
}

#[test]
fn a_recording_plays_up_to_the_error_that_ended_it() {
    let scratch = Scratch::with_main("gw.storage.write('why', 'boom')");
    scratch.run("game --headless --frames 0 --save-dir saves", 0);
    scratch.write("game/main.lua", "function gw.update() if gw.tick == 5 then error(gw.storage.read('why')) end end");
    scratch.run("game --headless --record run.rec --save-dir saves", 1);
    scratch.run("game --headless --replay run.rec", 1).complains_of("main.lua:1: boom");
    scratch.write("game/main.lua", "function gw.update() print(gw.tick) end");
    assert_eq!(scratch.run("game --headless --replay run.rec", 0).out, "1\n2\n3\n4\n5\n");
}

#[test]
fn a_killed_or_cut_recording_plays_as_far_as_it_got() {
    let scratch = Scratch::with_main("function gw.update() print(gw.tick, math.random(1000)) end");
    let mut game = scratch.command("game --headless --record run.rec").stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(game.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut seen: Vec<_> = lines.by_ref().take(50).collect();
    game.kill().unwrap();
    game.wait().unwrap();
    seen.extend(lines);
    let replayed = scratch.run("game --headless --replay run.rec", 0).out;
    assert!(replayed.starts_with(&seen.join("\n")) && replayed.lines().count() <= seen.len() + 1);

    let whole = fs::read_to_string(scratch.path("run.rec")).unwrap();
    for length in (300..400).step_by(7) {
        scratch.write("cut.rec", &whole[..length]);
        let ticks = whole[..length].matches("{\"tick\":[]}\n").count();
        assert_eq!(scratch.run("game --headless --replay cut.rec", 0).out.lines().collect::<Vec<_>>(), seen[..ticks]);
    }
}

#[test]
fn a_recording_that_cannot_be_used_is_refused_before_the_game_runs() {
    let scratch = Scratch::with_main("print('ran')");
    scratch.run("game --headless --frames 3 --record run.rec", 0);
    let good = fs::read_to_string(scratch.path("run.rec")).unwrap();
    let without_line_4: String =
        good.split_inclusive('\n').enumerate().filter(|(n, _)| *n != 3).map(|it| it.1).collect();
    for (text, complaint) in [
        ("", "bad.rec:1: not a recording"),
        (&good[..30], "bad.rec:2: the recording ends before the game starts"),
        (&good.replace("recording 1", "recording 2"), "format 2, from a newer engine"),
        (&good.replace("\"seed\":0", "\"seed\":1"), "bad.rec:2: the recording is damaged"),
        (&without_line_4, "bad.rec:4: the recording is damaged"),
    ] {
        scratch.write("bad.rec", text);
        assert_eq!(scratch.run("game --headless --replay bad.rec", 1).complains_of(complaint).out, "");
    }
    scratch.run("game --headless --replay absent.rec", 1).complains_of("absent.rec: cannot read");
    scratch.run("game --headless --record game", 1).complains_of("game: cannot write");
}

#[test]
fn a_recording_in_format_1_plays() {
    let scratch = Scratch::with_main(
        r#"print(gw.args[1], math.random(1000), gw.storage.read("n"), gw.storage.read("none"), gw.storage.list()[1])
           print(select(2, pcall(gw.storage.write, "n", 1)))
           gw.on("text", function(event) print(event.text) end)
           function gw.update(dt)
             local input = gw.input
             print(dt, gw.screen_size(), gw.window.fullscreen, input.down("a"), input.pointer(), (input.wheel()))
           end"#,
    );
    scratch.write("old.rec", fs::read(fixture("format-1.rec")).unwrap());
    let printed = scratch.run("game --headless --replay old.rec", 0);
    assert_eq!(printed.out, fs::read_to_string(fixture("format-1.out")).unwrap());
    printed.complains_of("recorded by version 0.0.0");
}

#[test]
fn a_recording_in_format_1_with_answers_lines_and_a_rewind_plays() {
    let scratch = Scratch::with_main("function gw.update() print(gw.system.locale, word, gw.screen_size()) end");
    scratch.write("game/game.json", r#"{ "scaling": "expand" }"#);
    scratch.write("old.rec", fs::read(fixture("format-1-tools.rec")).unwrap());
    let printed = scratch.run("game --headless --replay old.rec", 0);
    assert_eq!(printed.out, fs::read_to_string(fixture("format-1-tools.out")).unwrap());
}

#[test]
fn a_reload_ends_the_checking_whether_it_was_recorded_or_comes_in_the_replay() {
    let first =
        "local x = 1\nfunction gw.update()\n  gw.view.zoom = x\n  print(x)\n  if x == 2 then gw.quit() end\nend\n";
    let scratch = Scratch::with_main(first);
    scratch.run("game --headless --frames 5000 --record long.rec", 0);
    for options in ["--replay long.rec", "--record edited.rec"] {
        let mut game = Running::spawn(scratch.command(&format!("game --headless --watch {options}")));
        assert_eq!(game.line(), "1");
        scratch.write("game/main.lua", first.replace("x = 1", "x = 2"));
        game.until("2");
        assert_eq!(game.status(), 0);
        scratch.write("game/main.lua", first);
    }
    scratch.run("game --headless --replay edited.rec", 0);
}

#[cfg(target_os = "linux")]
#[test]
fn what_was_played_in_a_window_replays_with_and_without_one() {
    let Some(display) = crate::display::Display::start() else { return };
    let scratch = Scratch::with_main(
        "gw.window.title = 'taped'
         local label = gw.view:add_text {}
         gw.on('key_down', function(event) label.text = label.text .. event.key .. math.random() end)
         function gw.update()
           if gw.tick == 1 then print('ready') end
           label:set_position(gw.input.pointer())
           if gw.input.pressed('escape') then print('typed ' .. label.text) gw.quit(5) end
         end",
    );
    let mut game = display.play(&scratch, "game --record run.rec");
    game.until("ready");
    display.xdotool("search --name taped windowfocus --sync mousemove --window %1 325 105 key --window 0 a b Escape");
    let typed = game.until("typed a0.").pop().unwrap();
    assert_eq!(game.status(), 5);
    assert_eq!(scratch.run("game --headless --replay run.rec", 5).out, format!("ready\n{typed}\n"));
    let mut replay = display.play(&scratch, "game --replay run.rec");
    replay.until(&typed);
    assert_eq!(replay.status(), 5);
}
