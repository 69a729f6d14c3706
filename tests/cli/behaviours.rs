//! Behaviours through the command line: the reference page's scripts, `check`, and the tools that rewrite GSPR files.

use crate::scratch::Scratch;
use gondwana_formats::{Image, Pixel};
use std::path::Path;

const REFERENCE_PAGE: &str = "../shared/reference/lua-sprite-component.md";

const SCENE: &str = "{ 'ID': 'level', 'Layers': [{ 'ID': 'ground', 'Columns': 2, 'Rows': 2 }] }";
const GREETER: &str = "public int times = 1\nfunction Start() print(entity.name, times) end";

/// One entry to a line, from line 2.
fn cast(entries: &[&str]) -> String {
    let entry =
        |(index, rest)| format!("{{ 'Nickname': 's{index}', 'SceneId': 'level', 'SceneLayerId': 'ground', {rest} }}");
    format!(
        "{{ 'Key': 'cast', 'Sprites': [\n{}] }}",
        entries.iter().enumerate().map(entry).collect::<Vec<_>>().join(",\n")
    )
}

#[test]
#[ignore = "reads other people's files in ../shared"]
fn the_reference_scripts_run_unchanged() {
    let page = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(REFERENCE_PAGE)).unwrap();
    let scratch = Scratch::new(&[
        ("game.json", r#"{ "tick_rate": 64 }"#),
        ("Caller.lua", "function Hurt(self, enemy) enemy:GetScript('HurtFlash'):Flash() end"),
        ("tests/reference.lua", include_str!("reference_behaviours.lua")),
    ]);
    // Each starts with a comment that gives its path.
    for script in page.split("```").filter_map(|block| block.strip_prefix("lua")).map(str::trim_start) {
        scratch.write(script.split_whitespace().nth(1).unwrap(), script);
    }
    for frame in 1..=4 {
        scratch.write(&format!("Textures/Fire/fire{frame}.png"), Image::filled(1, 1, Pixel::WHITE).to_png());
    }
    let printed = scratch.run("test", 0);
    assert!(printed.out.ends_with("7 passed, 0 failed\n") && printed.err.is_empty(), "{}{}", printed.out, printed.err);
    assert_eq!(scratch.run("check", 0).out, "0 faults, 0 warnings\n");
}

#[test]
fn check_lists_every_bad_declaration() {
    let cases = [
        ("public numbr a = 1", "did you mean 'number'"),
        ("public int b = 1.5", "expected a whole number, found '1.5'"),
        ("public string c = 3", "expected a string"),
        ("public number d = 2 * 3", "plain value"),
        ("public number[] e", "array"),
        ("public bool Update", "reserved"),
        ("public bool f public bool f", "twice"),
        ("do public bool g end", "top level"),
        ("local public bool h", "'local'"),
        ("public Vector3 i = Vector3(1, 2)", "of 3 numbers"),
        ("public enum(Up, Down) j = Dwn", "did you mean 'Down'"),
        ("public Key k = Key.Spcae", "did you mean 'Space'"),
        ("public speed = 1", "a type and a name"),
        ("public Entity l = 4", "expected nil"),
    ];
    let scratch = Scratch::new(&[("main.lua", ""), ("bad.lua", &cases.map(|(line, _)| line).join("\n"))]);
    let listed = scratch.run("check", 1).err;
    assert_eq!(listed.lines().count(), cases.len(), "{listed}");
    for ((number, found), (_, expected)) in (1..).zip(listed.lines()).zip(cases) {
        assert!(found.starts_with(&format!("bad.lua:{number}: ")) && found.contains(expected), "{found}");
    }
    scratch.write("bad.lua", "public Vector2 a = Vector2(1,\n2)\npublic Camera b\nx = = 1");
    scratch.run("check", 1).complains_of("bad.lua:4: ");
    scratch.write("bad.lua", "public Camera b");
    scratch.run("check", 0).complains_of("bad.lua:1: warning: a Camera has no meaning in 2D");
}

#[test]
fn check_and_pack_hold_data_to_its_scripts() {
    let entries = cast(&[
        "'Behaviours': ['Greter']",
        "'Behaviours': [{ 'Script': 'Greeter', 'Fields': { 'times': 'two' } }]",
        "'Behaviours': [{ 'Script': 'Greeter', 'Fields': { 'time': 2 } }]",
        "'Pictures': [{ 'Textures': ['none.png'] }]",
    ]);
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><objectgroup name="o">
        <object id="1" x="0" y="0"><properties><property name="script" value="Gone"/></properties></object>
        </objectgroup></map>"#;
    let scratch = Scratch::new(&[
        ("game/main.lua", "gw.open_scene('level')"),
        ("game/Greeter.lua", GREETER),
        ("game/level.gscn", SCENE),
        ("game/cast.gspr", &entries),
        ("game/yard.tmx", map),
    ]);
    for command in ["check game", "pack game -o game.gaf"] {
        scratch
            .run(command, 1)
            .complains_of("cast.gspr:2: sprite 's0': unknown script 'Greter'; did you mean 'Greeter'?")
            .complains_of("cast.gspr:3: sprite 's1': field 'times' of Greeter.lua: expected a whole number")
            .complains_of("cast.gspr:4: warning: sprite 's2': Greeter.lua: unknown public field 'time'")
            .complains_of("cast.gspr:5: sprite 's3': none.png")
            .complains_of("yard.tmx:2: a sprite: unknown script 'Gone'");
    }
    scratch.run("game --headless --frames 1", 1).complains_of("sprite 's0': unknown script 'Greter'");
}

#[test]
fn behaviours_survive_merge_import_and_pack() {
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><objectgroup name="o">
        <object id="1" name="sign" x="0" y="0"><properties><property name="script" type="file" value="../Greeter.lua"/>
        <property name="times" type="int" value="5"/></properties></object></objectgroup></map>"#;
    let scratch = Scratch::new(&[
        ("game/main.lua", "gw.open_scene(gw.args[1])"),
        ("game/Greeter.lua", GREETER),
        ("game/level.gscn", SCENE),
        ("game/cast.gspr", &cast(&["'Behaviours': ['Greeter'], 'Facing': 90"])),
        (
            "more.gspr",
            &cast(&["'behaviours': [{ 'script': 'Greeter.lua', 'fields': { 'times': 3 } }]"]).replace("s0", "guest"),
        ),
        ("maps/yard.tmx", map),
    ]);
    scratch.run("merge more.gspr --into game/cast.gspr", 0);
    scratch.run("import maps/yard.tmx -o game/yard", 0);
    scratch.run("pack game -o game.gaf", 0);
    assert_eq!(scratch.run("game.gaf --headless --frames 1 -- level", 0).out, "s0\t1\nguest\t3\n");
    assert_eq!(scratch.run("game.gaf --headless --frames 1 -- yard", 0).out, "sign\t5\n");
}

#[test]
fn a_lone_scene_runs_no_script() {
    let entries = cast(&["'Behaviours': ['Greeter']"]);
    let scratch = Scratch::new(&[("Greeter.lua", GREETER), ("level.gscn", SCENE), ("cast.gspr", &entries)]);
    assert_eq!(scratch.run("level.gscn --headless --frames 2", 0).out, "");
    assert_eq!(scratch.run(". --headless --frames 2", 0).out, "s0\t1\n");
}

#[test]
fn an_error_names_the_scripts_own_line() {
    let script = "public Vector2 a = Vector2(1,\n2)\nfunction Update()\n  entity.transform.position = a\nend";
    let scratch = Scratch::with_main("gw.scene:add_layer {}:spawn():attach('Wrong')");
    scratch.write("game/Wrong.lua", script);
    let printed = scratch.run("game --headless --frames 1", 1);
    assert!(
        printed.err.starts_with("Wrong.lua:4: Transform.position: expected Vector3, got Vector2"),
        "{}",
        printed.err
    );
}
