//! Behaviours as they are edited, hashed and misused.

use crate::editing::{EditedGame, side};
use crate::harness::{Folder, noise_sheet, start};
use gondwana_runtime::input::TickInput;
use gondwana_runtime::render::{SoftwareBackbuffer, SoftwareOptions};
use gondwana_scripting::{API_STUBS, Engine, EngineOptions};

const SPAWN: &str = "
    local layer = gw.scene:add_layer { size = { 4, 4 } }
    function spawn(fields) return layer:spawn { collision = 'trigger' }:attach('Walker', fields) end
";

fn watched(main: &str, walker: &str) -> EditedGame {
    EditedGame::with(&[("main.lua", &format!("{SPAWN}{main}")), ("Walker.lua", walker)])
}

fn unwatched(options: EngineOptions) -> Engine {
    start(options, SoftwareBackbuffer::new(SoftwareOptions::default()))
}

#[test]
fn every_attachment_takes_new_code_and_keeps_its_state() {
    let walker = "
        local steps = 0
        function Update() steps = steps + <<1|100>>; entity.transform.position.y = steps end";
    watched("a = spawn()", walker)
        .run("gw.step(2); b = spawn(); gw.step()")
        .edit_cleanly()
        .run("c = spawn(); collectgarbage(); gw.step()")
        .run("for s, y in pairs { [a] = 103, [b] = 101, [c] = 100 } do expect(s.entity.transform.position.y, y) end");
}

#[test]
fn an_edited_default_reaches_what_did_not_override_it() {
    let walker = "
        public number speed = <<1|2>>
        public int lives = 3
        public Vector2 aim = Vector2(<<0|7>>, 0)
        public enum(Slow, Fast) gait = <<Slow|Fast>>
        <<|public string title = 'new'>>";
    watched("a, b = spawn(), spawn { speed = 5, aim = { 1, 1 } }", walker)
        .run("a.lives, b.speed = 1, 6; spawn(); collectgarbage()")
        .edit_cleanly()
        .run("expect({ a.speed, a.lives, a.aim.x, a.gait, a.title }, { 2, 1, 7, 1, 'new' })")
        .run("expect({ b.speed, b.lives, b.aim.x, spawn { title = 'own' }.title }, { 6, 3, 1, 'own' })");
}

#[test]
fn a_new_callback_is_called_and_a_removed_attachment_is_left_alone() {
    let walker = "
        hits = 0
        <<|entity.transform.position.y = 3
        function OnTrigger() hits = hits + 1 end>>";
    watched("a, b, gone = spawn(), spawn(), spawn()", walker)
        .run("gone.entity:Destroy(); gw.step()")
        .edit_cleanly()
        .run("gw.step(2); expect({ a.hits, b.entity.transform.position.y }, { 2, 3 })");
}

#[test]
fn a_bad_edit_is_refused_and_new_attachments_get_the_last_good_version() {
    let walker = "public int lives = <<3|4>>\nfunction Update() end\n";
    let mut game = watched("a = spawn()", walker);
    for (text, expected) in
        [("\npublic int lives = 'x'", "Walker.lua:2: "), ("public int lives\n\nend", "Walker.lua:3: ")]
    {
        let outcome = game.save("Walker.lua", text);
        assert!(outcome.refused[0].1.message.starts_with(expected), "{outcome:?}");
    }
    assert!(game.save("Walker.lua", "").applied.is_empty());
    game.run("expect(spawn().lives, 3)").edit_cleanly().run("expect({ a.lives, spawn().lives }, { 4, 4 })");
}

const SCENE: &str = "{ 'ID': 'level', 'Layers': [{ 'ID': 'ground', 'Columns': 2, 'Rows': 2 }] }";

fn level(entry: &str, scripts: &[(&'static str, &str)]) -> EditedGame {
    let cast =
        format!("{{ 'Sprites': [{{ 'Nickname': 'it', 'SceneId': 'level', 'SceneLayerId': 'ground', {entry} }}] }}");
    let main = "gw.open_scene('level'); it = gw.sprites.find('it')";
    EditedGame::with(&[&[("main.lua", main), ("level.gscn", SCENE), ("cast.gspr", &cast)], scripts].concat())
}

#[test]
fn an_edited_entry_changes_only_the_fields_and_scripts_that_differ() {
    let entry = "'Behaviours': [
        { 'Script': 'Walker', 'Fields': { 'a': <<1|2>>, 'b': 1<<, 'c': 1|>> } }, <<'Old'|'New'>> ], 'Facing': <<0|90>>";
    let walker = "public int a public int b public int c = 9 steps = 0 function Update() steps = steps + 1 end";
    let old = "function OnDestroy() Global.ended = true end";
    level(entry, &[("Walker.lua", walker), ("Old.lua", old), ("New.lua", "")])
        .run("gw.step(); s = it:script('Walker'); s.b = 5")
        .edit_cleanly()
        .run("gw.step(); expect({ s.a, s.b, s.c, s.steps, s.Global.ended }, { 2, 5, 9, 2, true })")
        .run("expect({ it:script('Old').isValid, it:script('New').isValid }, { false, true })")
        .run("expect(s.entity.transform.forward.x, 1, 1e-9)");
}

#[test]
fn a_script_that_failed_to_load_runs_after_its_fix() {
    for broken in ["public int", "x = = 1", "error('no')"] {
        let walker = format!("<<{broken}|function Update() ran = true end>>");
        let mut game = level("'Behaviours': ['Walker']", &[("Walker.lua", &walker)]);
        let error = game.engine.tick(&TickInput::default()).unwrap_err();
        assert!(error.message.starts_with("Walker.lua:1: "), "{error}");
        assert_eq!(game.save("Walker.lua", side(&walker, 1)).applied, ["Walker.lua"]);
        game.run("gw.step(); assert(it:script('Walker').ran and #it:script('Walker').entity:GetScripts() == 1)");
    }
}

#[test]
fn a_missing_texture_is_warned_of_once_and_shown_when_it_is_saved() {
    let mut game = level("'Pictures': [{ 'Textures': ['a.png', 'a.png'], 'Cutout': true }]", &[]);
    assert_eq!(game.engine.take_warnings().len(), 1);
    game.run("expect({ gw.pixel(4, 4) }, { 0, 0, 0 })");
    for seed in [1, 2] {
        assert_eq!(game.save("a.png", noise_sheet(seed)).applied, ["a.png"]);
        game.run(
            "local now = table.concat({ gw.pixel(4, 4) }, ' '); assert(now ~= '0 0 0' and now ~= last); last = now",
        );
    }
}

#[test]
fn a_script_is_read_once() {
    let folder = Folder::new();
    folder.write("main.lua", format!("{SPAWN}function gw.update() spawn() end")).write("Walker.lua", "x = 1");
    let mut engine = unwatched(folder.options());
    engine.tick(&TickInput::default()).unwrap();
    folder.remove("Walker.lua");
    engine.tick(&TickInput::default()).unwrap();
}

#[test]
fn the_state_hash_covers_what_scripts_write_but_not_what_they_read() {
    let hash = |code: &str| {
        let folder = Folder::new();
        folder.write("main.lua", format!("{SPAWN}spawn(); gw.scene:layers()[1]:spawn {{ name = 'plain' }}"));
        let mut engine = unwatched(folder.write("Walker.lua", format!("function Start() {code} end")).options());
        engine.tick(&TickInput::default()).unwrap();
        let before = engine.state_hash();
        engine.draw();
        assert_eq!(engine.state_hash(), before);
        before
    };
    let writes = [
        "",
        "entity.transform.position.y = 1",
        "entity.transform:LookDirection(Vector3(1, 0, 0))",
        "entity.rigidbody.friction = 1",
        "entity.sprite.color.x = 0",
        "entity.sprite.offset.z = 1",
        "entity.sprite.alphaMode = 'cutout'",
        "entity.sprite:SetTextureFileName(3, 'a.png')",
        "entity:AddComponent(Component.Sprite)",
        "entity.gw.layer.ambient_light = '#808080'",
        "Game.gravity = 1",
    ];
    assert_eq!(std::collections::BTreeSet::from(writes.map(hash)).len(), writes.len());
    assert_eq!(hash("local it = Game.FindEntity('plain'); x, y = it.sprite.color, it.transform.position"), hash(""));
}

/// Each `Owner.member` of the stubs for behaviours.
fn stub_names() -> Vec<String> {
    let (mut names, mut owner) = (Vec::new(), "");
    for line in API_STUBS.iter().filter(|(file, _)| file.starts_with("behaviours/")).flat_map(|(_, text)| text.lines())
    {
        match line.split([' ', '(', '?']).collect::<Vec<_>>()[..] {
            ["---@class", name, ..] => owner = name,
            ["---@field", name, ..] => names.push(format!("{owner}.{name}")),
            ["function", name, ..] if name.contains(['.', ':']) => names.push(name.replace(':', ".")),
            _ => {}
        }
    }
    names
}

#[test]
fn every_stub_is_there_and_no_misuse_of_it_panics() {
    let folder = Folder::new();
    folder.write("game.json", r#"{ "size": [64, 48] }"#).write("noise.png", noise_sheet(1));
    folder.write("main.lua", include_str!("behaviour_misuse.lua")).write("Walker.lua", "public Entity friend");
    for seed in 0..4 {
        let mut engine = unwatched(EngineOptions { seed, args: stub_names(), ..folder.options() });
        for _ in 0..40 {
            engine.tick(&TickInput::default()).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
            engine.draw();
        }
    }
}
