//! Editing a plugin while it runs.

use crate::editing::EditedGame;

#[test]
fn an_edited_hook_runs_its_new_code_and_an_added_one_is_found() {
    let main = "
        loads = 0
        gw.add_plugin { load = function() loads = loads + 1 end, before_tick = function() seen = <<1|2>> end }
        gw.add_plugin(require('plugin'))";
    let plugin = "local M = {}\n<<|function M.after_tick() added = true end>>\nreturn M";
    EditedGame::with(&[("main.lua", main), ("plugin.lua", plugin)])
        .run("gw.step(); expect({ seen, loads }, { 1, 1 })")
        .edit_cleanly()
        .run("gw.step(); expect({ seen, loads, added }, { 2, 1, true })");
}

#[test]
fn a_fix_brings_a_failed_plugin_back() {
    let main = "
        log = {}
        local function note(text) <<error('boom')|log[#log + 1] = text>> end
        gw.add_plugin { load = function() note('load') end, after_tick = function() note('a') end }
        gw.add_plugin { after_tick = function() note('b') end }";
    let mut game = EditedGame::new(main);
    assert_eq!(game.run("gw.step(3)").engine.take_warnings().len(), 2);
    game.edit_cleanly().run("gw.step(); expect(log, { 'load', 'a', 'b' })");
}
