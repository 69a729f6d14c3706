//! Runs a game from Rust, with no window: `cargo run -p gondwana-scripting --example embed`.

use gondwana_formats::{GameConfig, GameFiles};
use gondwana_runtime::input::{Button, InputEvent, TickInput};
use gondwana_runtime::render::{SoftwareBackbuffer, SoftwareOptions};
use gondwana_scripting::{Engine, EngineOptions, Main, ScriptError};
use std::sync::Arc;

const MAIN: &str = r##"
local box = gw.view:add_rect { size = { 8, 8 }, color = "#ffcc00" }
function gw.update()
  if gw.input.down("right") then box.x = box.x + 1 end
end
"##;

/// Holds the right arrow for half a second, and gives the column at which the box then starts.
fn play() -> Result<Option<usize>, ScriptError> {
    let options = EngineOptions {
        // `GameFiles::folder` and `GameFiles::bundle` read a game from disk.
        files: Arc::new(GameFiles::embedded("example", [("main.lua", MAIN.as_bytes())])),
        config: GameConfig { size: [64, 8], ..GameConfig::default() },
        main: Main::Script("main.lua".into()),
        seed: 0,
        args: Vec::new(),
        // A TrueType file's bytes, for a game that shows text.
        font: &[],
        script_timeout: None,
        on_stuck: |message| eprintln!("{message}"),
    };
    let mut engine = Engine::new(options, Box::new(SoftwareBackbuffer::new(SoftwareOptions::default())))?;
    engine.start()?;
    engine.tick(&TickInput { events: vec![InputEvent::Down(Button::Right)] })?;
    for _ in 1..30 {
        engine.tick(&TickInput::default())?;
    }
    engine.draw();
    let column = engine.backbuffer().frame().pixels().iter().position(|pixel| pixel.channels() == [255, 204, 0, 255]);
    engine.shut_down()?;
    Ok(column)
}

fn main() -> Result<(), ScriptError> {
    println!("the box is at column {:?}", play()?);
    Ok(())
}

#[test]
fn the_box_moves_a_pixel_in_each_tick() {
    assert_eq!(play(), Ok(Some(30)));
}
