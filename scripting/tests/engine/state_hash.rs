//! The state's hash follows the game alone.

use crate::harness::{Folder, start};
use gondwana_runtime::input::TickInput;
use gondwana_runtime::render::{SoftwareBackbuffer, SoftwareOptions};

const GAME: &str = r##"
local layer = gw.scene:add_layer { size = { 8, 8 } }
function gw.update()
  local frame = gw.solid({ math.random(), 0.5, 0.5, 1 }, 9, 9, { shape = "ellipse" })
  layer:set(gw.tick % 8, 0, frame)
  local sprite = layer:spawn { frame = frame, position = { gw.tick, 1 }, rotation = gw.tick, lifetime = 0.1 }
  gw.view.camera:follow(sprite)
  gw.view:add_text { text = gw.tick, lifetime = 0, outline = true }
  layer:add_rect { size = { 20, gw.tick }, corner_radius = 4 }
  layer:add_image { frame = frame, rotation = 10 }
end
"##;

#[test]
fn drawing_never_changes_it() {
    let folder = Folder::new();
    folder.write("main.lua", GAME).write("game.json", r#"{ "size": [96, 64] }"#);
    let engine = || start(folder.options(), SoftwareBackbuffer::new(SoftwareOptions::default()));
    let (mut drawn, mut unseen) = (engine(), engine());
    for tick in 0..20 {
        drawn.tick(&TickInput::default()).unwrap();
        unseen.tick(&TickInput::default()).unwrap();
        drawn.show_collision(tick % 2 == 0);
        assert!(drawn.draw().redrawn_pixels > 0);
        assert_eq!(drawn.state_hash(), unseen.state_hash(), "tick {tick}");
    }
}
