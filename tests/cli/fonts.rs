//! A game's fonts under `check`, and in a bundle.

use crate::scratch::Scratch;

const PIXEL: &[u8] = include_bytes!("../lua/text/fonts/pixel.ttf");
const BOTH: &[u8] = include_bytes!("../lua/text/fonts/both.ttc");

#[test]
fn check_reports_broken_and_missing_fonts() {
    let scratch = Scratch::with_main("gw.font = 'good.ttf'\nlocal style = { font = 'god.ttf' }");
    scratch.write("game/good.ttf", PIXEL);
    scratch.write("game/cut.ttf", &PIXEL[..900]);
    scratch.write("game/page.otf", "<html>");
    scratch.write("game/game.json", r#"{ "font": ["cut.ttf", "gone.ttf"] }"#);
    let printed = scratch.run("check game", 1);
    printed.complains_of("cut.ttf: the font is cut short").complains_of("page.otf: not a font");
    printed.complains_of("game.json:1: font: gone.ttf").complains_of("main.lua:2: ");
    assert_eq!(printed.out, "3 faults, 1 warning\n", "{}", printed.err);
    scratch.run("game --headless --frames 1", 1).complains_of("game.json: font: cut.ttf: the font is cut short");
}

#[test]
fn fonts_work_from_a_bundle() {
    let scratch = Scratch::with_main("gw.view:add_text { text = 'Hi 日本', font = 'fonts/both.ttc#1' }");
    scratch.write("game/fonts/pixel.ttf", PIXEL);
    scratch.write("game/fonts/both.ttc", BOTH);
    scratch.write("game/game.json", r#"{ "size": [64, 48], "font": "fonts/pixel.ttf" }"#);
    scratch.run("pack game -o game.gaf", 0);
    let [folder, bundle] = ["game", "game.gaf"].map(|game| {
        assert_eq!(scratch.run(&format!("{game} --headless --frames 1 --screenshot shot.png"), 0).err, "");
        scratch.image("shot.png")
    });
    assert!(folder == bundle && folder.pixels().contains(&gondwana_formats::Pixel::WHITE));
}
