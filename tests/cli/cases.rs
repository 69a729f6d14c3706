//! The games in `tests/cases/` that cannot judge themselves, and others like them.

use crate::scratch::{Scratch, color_at, in_checkout};
use std::fs;

const RUN: &str = "game --headless --frames 3 --save-dir saves --script-timeout 0";

/// A copy, in `game/`.
fn case(name: &str) -> Scratch {
    let scratch = Scratch::new(&[]);
    scratch.copy_in(&in_checkout("tests/cases").join(name), "game");
    scratch
}

#[test]
fn check_warns_of_each_name_that_would_fail() {
    let said = case("check-misses").run("check game", 0).err;
    let names =
        ["no_such_animation", "no_such_either", "no_such_group", "atack", "opne_scene", "Missing", "never_assigned"];
    assert_eq!(said.lines().count(), names.len(), "{said}");
    for (line, name) in (6..).zip(names) {
        assert!(
            said.lines().any(|it| it.contains(&format!("main.lua:{line}:")) && it.contains(name)),
            "{name}: {said}"
        );
    }
}

#[test]
fn check_follows_assignments_and_choices_beside_the_games_own_methods() {
    let main = "gw.new_animation { name = 'walking', frames = { gw.solid('#ff0000', 2, 2) } }
        local Music, hero = {}, gw.sprites.find('hero')
        function Music:play(title) self.profile = title == 'loud' and 'rock' or 'folk' end
        Music:play('theme')
        hero:play(hero.vx == 0 and 'wakling' or 'walking')
        hero.animation = 'nope'
        hero.groups = { 'actors', 'ghosts' }
        print(entity)
        if gw.exists('maybe.png') then gw.image('maybe.png') end
        local function area(gw, gh) return gw.x * gh end";
    let said = Scratch::with_main(main).run("check game", 0).err;
    let found = Vec::from_iter(said.lines().map(|line| line.split('\'').nth(1).unwrap()));
    assert_eq!(found, ["wakling", "nope", "ghosts", "entity"], "{said}");
}

#[test]
fn check_passes_names_that_scripts_make() {
    let main = "
        local layer = gw.scene:add_layer { size = { 4, 4 } }
        gw.new_animation { name = 'spin', frames = { gw.solid('#ff0000', 2, 2) } }
        gw.input.bind('attack', { 'x' })
        gw.scene:define_group('ghosts')
        require('other')
        function gw.update()
          layer:spawn { animation = 'spin' }:play('spin')
          print(gw.input.pressed('attack'), gw.input.down('left'), score, jit and jit.version, love or 1)
        end";
    let scratch = Scratch::with_main(main);
    scratch.write("game/other.lua", "score = 0");
    assert_eq!(scratch.run("check game", 0).err, "");
}

#[test]
fn check_says_that_a_defined_sprite_takes_no_collision_from_its_frame() {
    case("gspr-blocking-frame").run("check game", 0).complains_of("s.gspr").complains_of("Blocking");
}

#[test]
fn a_sprite_whose_scene_differs_in_letter_case_is_warned_of() {
    let printed = case("gspr-scene-typo-silent").run(RUN, 0);
    printed.complains_of("level.gspr").complains_of("SceneId");
}

#[test]
fn an_export_is_a_sheet_with_its_tags_as_animations() {
    let scratch = case("aseprite-json-export");
    scratch.write(
        "game/main.lua",
        "print(gw.sheet('hero.json'):frame(0, 0):size()); print(gw.animation('hero.idle').name)",
    );
    assert_eq!(scratch.run(RUN, 0).out, "8\t8\nhero.idle\n");
    assert_eq!(scratch.run("check game", 0).err, "");
    scratch.run("pack game -o game.gaf", 0);
    assert_eq!(scratch.run("game.gaf --headless --frames 1", 0).out, "8\t8\nhero.idle\n");
    fs::remove_file(scratch.path("game/hero.png")).unwrap();
    scratch.run("check game", 1).complains_of("hero.json: meta.image: hero.png");
}

#[test]
fn a_wrong_self_or_a_wrong_svg_is_named() {
    case("instances-wrong-self-panic").run(RUN, 1).complains_of("main.lua:2").complains_of("expected an instances");
    for name in ["svg-panic-message", "svg-arc-hang"] {
        for arguments in [RUN, "check game"] {
            let output = case(name).command(arguments).output().unwrap();
            let said = String::from_utf8_lossy(&output.stderr);
            let is_named = output.status.code() == Some(1) && said.contains("a.svg");
            assert!((output.status.success() || is_named) && !said.contains("panic"), "{name}: {said}");
        }
    }
}

#[test]
fn a_loose_state_may_have_any_name_that_a_state_may() {
    let scratch = case("loose-state-long-name");
    scratch.run(RUN, 0);
    scratch.write("game/main.lua", "print(#gw.state.load(('x'):rep(80)))");
    assert_eq!(scratch.run(RUN, 0).out, "1\n");
}

#[test]
fn two_processes_that_save_one_loose_state_leave_it_whole() {
    let scratch = case("state-loose-two-instances");
    for _ in 0..12 {
        std::thread::scope(|threads| {
            [0, 1].map(|_| threads.spawn(|| scratch.run(RUN, 0))).map(|run| run.join().unwrap())
        });
        scratch.run(&format!("{RUN} -- load"), 0);
        fs::remove_dir_all(scratch.path("saves")).unwrap();
    }
}

#[test]
fn a_save_clears_the_drafts_of_processes_that_were_killed() {
    let scratch = case("save-drafts-never-removed");
    let listing = || Vec::from_iter(scratch.path("saves").read_dir().unwrap().map(|entry| entry.unwrap().file_name()));
    scratch.run(&format!("{RUN} -- 1"), 0);
    let clean = listing();
    scratch.write("saves/.draft-1-0", "half a save");
    scratch.run(&format!("{RUN} -- 1"), 0);
    assert_eq!(listing(), clean);
}

#[test]
fn what_a_frame_rasterises_has_one_budget() {
    let scratch = case("text-memory-unbounded");
    scratch.run("game --headless --frames 1 --screenshot a.png", 0).complains_of("past the limit of 1 GiB of pixels");
    fs::rename(scratch.path("game/one.lua"), scratch.path("game/main.lua")).unwrap();
    scratch.run("game --headless --frames 1 --screenshot a.png", 0).complains_of("covering the view 64 times");
    let long = case("wrap-long-shape-slow");
    long.run("game --headless --frames 1 --screenshot a.png", 0).complains_of("covering the view 64 times");
}

#[test]
fn a_scribble_is_drawn() {
    let scratch = case("scribble-polygon-slow");
    scratch.run(&format!("{RUN} --screenshot a.png"), 0);
    assert_eq!(color_at(&scratch.image("a.png"), 640, 360), 0xff0000);
}

#[test]
fn a_racing_animation_is_heard_a_bounded_number_of_times() {
    let heard: u32 = case("flipbook-speed-slow").run(RUN, 0).out.lines().last().unwrap().parse().unwrap();
    assert!((1000..3100).contains(&heard), "{heard}");
}

#[test]
fn a_heap_of_heard_triggers_has_a_limit() {
    case("trigger-heap").run(RUN, 1).complains_of("past the limit of 286144 pairs");
}

/// `./dev bench scaling` times them.
#[test]
fn many_widgets_and_profiles_work() {
    let ending = "gw.on('quit', function() print(t[400].text, t[400]:position()) end)";
    let panel = case("panel-labels-quadratic");
    panel.write("game/main.lua", fs::read_to_string(panel.path("game/main.lua")).unwrap() + ending);
    assert_eq!(panel.run(RUN, 0).out, "403\t0\t600\n");
    case("radio-group-quadratic").run(&format!("{RUN} -- 2000"), 0);
    case("profiles-quadratic").run(&format!("{RUN} -- 10000"), 0);
}

#[test]
fn a_state_under_the_limit_of_tiles_is_saved() {
    let scratch = case("state-refused-late");
    scratch.run(RUN, 0);
    scratch.write("game/main.lua", "print(gw.state.load('a')[1]:layers()[1]:tile(1447, 1447).frame ~= nil)");
    assert_eq!(scratch.run(RUN, 0).out, "true\n");
}

#[test]
fn a_view_warns_of_a_layer_that_is_not_in_the_open_scene() {
    let main = "local other = gw.new_scene(); gw.view.layers = { other:add_layer { name = 'sky', size = { 1, 1 } } }";
    Scratch::with_main(main).run(RUN, 0).complains_of("the layer 'sky' is not in the open scene");
    assert_eq!(Scratch::with_main(&format!("{main}; gw.open_scene(other)")).run(RUN, 0).err, "");
}

#[test]
fn warn_speaks_once_it_is_on() {
    let printed =
        Scratch::with_main("warn('quiet'); warn('@on'); warn('lo', 'ud'); warn('@off'); warn('x')").run(RUN, 0);
    assert_eq!(printed.err, "Lua warning: loud\n");
}
