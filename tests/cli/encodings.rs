//! Files as other tools spell them.

use crate::scratch::Scratch;

#[test]
fn an_svg_looks_the_same_in_every_encoding() {
    let svg = |encoding: &str| {
        format!(
            "<?xml version='1.0' encoding='{encoding}'?>
             <svg xmlns='http://www.w3.org/2000/svg' width='64' height='48'><text y='20' fill='white'>café</text></svg>"
        )
    };
    let wide =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{}", svg("UTF-16")).encode_utf16().flat_map(bytes).collect();
    let latin = svg("iso-8859-1").chars().map(|character| character as u8).collect();
    let scratch = Scratch::with_main("gw.view:add_svg { path = 'a.svg' }");
    let files: [Vec<u8>; 4] = [svg("UTF-8").into(), wide(u16::to_le_bytes), wide(u16::to_be_bytes), latin];
    let pictures = files.map(|file| {
        scratch.write("game/a.svg", file);
        scratch.run("game --headless --frames 0 --screenshot a.png", 0);
        scratch.image("a.png")
    });
    assert!(pictures[0].pixels().iter().any(|&pixel| pixel != pictures[0].pixels()[0]));
    assert!(pictures.iter().all(|picture| *picture == pictures[0]));
}

#[test]
fn a_behaviours_numbers_and_truths_may_be_text() {
    let scratch = Scratch::with_main(
        "gw.scene:add_layer { size = { 1, 1 } }:spawn():attach('Show', { speed = '2.5', lives = ' 3', on = 'True' })",
    );
    let script = "public number speed\npublic int lives\npublic bool on\nfunction Start() print(speed, lives, on) end";
    scratch.write("game/Show.lua", script);
    assert_eq!(scratch.run("game --headless --frames 1", 0).out, "2.5\t3\ttrue\n");
}
