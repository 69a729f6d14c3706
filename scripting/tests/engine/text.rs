//! Fonts as files that change or are broken, and what text costs and adds to the state.

use crate::editing::EditedGame;
use crate::harness::Folder;
use gondwana_runtime::input::TickInput;

const PIXEL: &[u8] = include_bytes!("../../../tests/lua/text/fonts/pixel.ttf");
const LATIN: &[u8] = include_bytes!("../../../tests/lua/text/fonts/latin.otf");

fn game(main: &str, settings: &str) -> EditedGame {
    let folder = Folder::new();
    folder.write("a.ttf", PIXEL).write("b.otf", LATIN);
    EditedGame::in_folder(folder, &[("main.lua", main), ("game.json", settings)])
}

#[test]
fn a_saved_font_changes_its_texts_unless_it_is_broken() {
    let mut game = game("text = gw.view:add_text { text = 'Hi', font = 'a.ttf' }", "{ size: [64, 48] }");
    game.run("expect({ text:size() }, { 8, 11 })").engine.draw();
    assert_eq!(game.save("a.ttf", PIXEL).applied, [""; 0]);
    assert_eq!(game.save("a.ttf", "").refused, []);
    let refused = game.save("a.ttf", &LATIN[..5000]).refused;
    assert!(refused[0].1.message.starts_with("a.ttf: the font is cut short"), "{refused:?}");
    assert_eq!(game.engine.draw().redrawn_pixels, 0);

    assert_eq!(game.save("a.ttf", LATIN).applied, ["a.ttf"]);
    assert!(game.engine.draw().redrawn_pixels > 0);
    game.run("expect({ text:size() }, { gw.view:add_text { text = 'Hi', font = 'b.otf' }:size() })");
    game.run("assert(not pcall(function() text.font = 'late.ttf' end))");
    assert_eq!(game.save("late.ttf", PIXEL).applied, ["late.ttf"]);
}

#[test]
fn the_settings_give_the_default_font() {
    let mut game = game("text = gw.view:add_text { text = 'Hi' }", "{ font: <<'a.ttf'|['b.otf', 'a.ttf']>> }");
    game.run("expect({ gw.font, text.font_size }, { 'a.ttf', 8 })");
    game.edit_cleanly().run("expect({ gw.font, text.font_size }, { { 'b.otf', 'a.ttf' }, 16 })");
    assert!(game.save("game.json", "{ font: 'c.ttf' }").refused[0].1.message.starts_with("game.json: font: "));
    game.run("expect(#gw.font, 2)");
}

#[test]
fn a_character_that_no_font_has_is_reported_once() {
    let mut game = game("for n = 1, 3 do gw.view:add_text { text = n .. '\\t日\\u{200d}e\\u{301}\\n日' } end", "{}");
    let warnings = game.engine.take_warnings();
    assert!(
        matches!(&warnings[..], [only] if only.starts_with("no font has the character '日' (U+65E5)")),
        "{warnings:?}"
    );
    game.run("for n = 1, 500 do gw.view:add_text { text = utf8.char(0x4e00 + n) } end");
    assert_eq!(game.engine.take_warnings().len(), 7);
}

#[test]
fn typing_redraws_only_the_rows_near_the_new_letter() {
    let main = "gw.view:add_text { text = ('word '):rep(400), size = { 300, 900 }, font = 'a.ttf', font_size = 16 }
        :typewrite { characters_per_second = 60, from = 500 }";
    let mut game = game(main, "{ size: [300, 900] }");
    game.engine.draw();
    for _ in 0..20 {
        game.engine.tick(&TickInput::default()).unwrap();
        assert!((1..=300 * 260).contains(&game.engine.draw().redrawn_pixels));
    }
}

#[test]
fn every_setting_reaches_the_state_hash() {
    let edits = [
        "",
        "text.font = 'a.ttf'",
        "text.font = 'a.ttf'; text.font_size = 16",
        "gw.font = 'a.ttf'",
        "text.min_font_size = 4",
        "text.antialias = false",
        "text.shadow = true",
        "text.shadow = { blur = 3 }",
        "text.shadow = { offset = { 1, 1 } }",
        "text.shadow = { alpha = 1 }",
        "text.outline = true",
        "text.outline = { width = 2 }",
        "text.outline = { color = '#ff0000' }",
        "text.revealed_count = 0",
        "text.revealed_count = 1",
        "text:typewrite()",
        "text:typewrite { words_per_second = 30 }",
        "text:typewrite { pauses = false }",
    ];
    let hash = |edit| {
        let main = format!("local text = gw.view:add_text {{ text = 'Hi', size = {{ 40, 20 }} }}; {edit}");
        game(&main, "{}").engine.state_hash()
    };
    assert_eq!(std::collections::BTreeSet::from(edits.map(hash)).len(), edits.len());
    assert_eq!(hash("text:typewrite(); text:finish_typing()"), hash(""));
}
