//! Editing shaders, and the settings for the frame, while the game runs.

use crate::editing::EditedGame;

const PAINT: &str = "struct Params { level: f32<<|, more: f32>> }
    fn effect(uv: vec2f, p: Params) -> vec4f { return vec4f(<<p.level, 0.0|p.more, p.level>>, 0.0, 1.0); }";
const MAIN: &str = "paint = gw.shader('paint.wgsl', { level = 1 }); gw.view.shader = paint";

#[test]
fn an_edited_shader_keeps_its_values_and_a_bad_one_leaves_the_last_that_was_good() {
    let mut game = EditedGame::with(&[("main.lua", MAIN), ("paint.wgsl", PAINT)]);
    game.run("expect({ gw.pixel(1, 1) }, { 255, 0, 0 })");
    game.edit_cleanly().run("expect({ gw.pixel(1, 1) }, { 0, 255, 0 }); paint.more = 1");

    let outcome = game.save("paint.wgsl", "fn effect(uv: vec2f) -> vec4f {\n  return missing;\n}");
    assert!(outcome.refused[0].1.message.starts_with("paint.wgsl:2: "), "{:?}", outcome.refused);
    game.run("expect({ gw.pixel(1, 1) }, { 255, 255, 0 })");
}

#[test]
fn the_frame_begins_and_ceases_to_follow_the_window() {
    let settings = r#"{ "size": [32, 16], "scaling": "<<fit|expand>>" }"#;
    let mut game = EditedGame::with(&[("main.lua", ""), ("game.json", settings)]);
    game.run("gw.input.resize(96, 32); gw.step(); expect({ gw.screen_size() }, { 32, 16 })");
    game.edit_cleanly().run("gw.step(); expect({ gw.screen_size() }, { 48, 16 })");
    game.save("game.json", r#"{ "size": [32, 16] }"#);
    game.run("gw.step(); expect({ gw.view:rect() }, { 0, 0, 32, 16 })");
}
