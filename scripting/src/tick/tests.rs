//! A world that has gone back to a snapshot runs as it did the first time.

use crate::game::Game;
use crate::{Engine, EngineOptions, Main};
use gondwana_formats::{GameConfig, GameFiles};
use gondwana_runtime::input::TickInput;
use gondwana_runtime::render::{SoftwareBackbuffer, SoftwareOptions};
use std::sync::Arc;

/// All that it starts is the world's own, so it needs nothing from Lua afterwards.
const BUSY_WORLD: &str = r##"
    local layer = gw.scene:add_layer { size = { 10, 8 }, tile = { 16, 16 } }
    local red, blue = gw.solid("#ff0000", 16, 16), gw.solid("#0000ff", 16, 16)
    gw.new_animation { name = "blink", frames = { red, blue }, mode = "repeating" }
    layer:fill(red, 0, 7, 10, 1, { collision = "blocking", animation = "blink" })
    for i = 1, 6 do
      local ball = layer:spawn { frame = blue, position = { i, 0 }, collision = "blocking", bounce = 0.7, name = "b" }
      ball:set_acceleration(0, 20 + i)
      ball:start_jiggle { duration = i / 4 }
      ball:scale_by(0.5, { duration = 1, easing = "out_bounce" })
      ball.lifetime = i / 3
    end
    gw.view:add_text { text = "Once more" }:typewrite { characters_per_second = 9 }
    gw.view:add_image { animation = "blink" }:move_to(100, 50, { duration = 1 })
    gw.view:shake { duration = 1 }
    gw.view:zoom_to(1.5, { duration = 1 })
    gw.sound("hum.wav"):play { loop = true }:fade_to(0, { duration = 1 })
"##;

/// The hash and the picture after each of 40 ticks.
fn run_on(game: &Game) -> Vec<(u64, gondwana_formats::Image)> {
    let tick = |_| {
        let mut world = game.world.borrow_mut();
        world.begin_tick();
        world.step();
        while world.announce_removals() {}
        world.take_events().unwrap();
        world.sweep();
        world.step_cameras();
        let hash = world.state_hash() ^ world.find_sprite("b").map_or(0, |id| id.to_bits());
        drop(world);
        game.draw();
        (hash, game.backbuffer.borrow_mut().frame().clone())
    };
    (0..40).map(tick).collect()
}

#[test]
fn a_snapshot_holds_all_of_the_state() {
    let options = EngineOptions {
        files: Arc::new(GameFiles::embedded(
            "game",
            [("hum.wav", &include_bytes!("../../../tests/lua/time/hum.wav")[..])],
        )),
        config: GameConfig { size: [160, 128], ..GameConfig::default() },
        main: Main::BuiltIn { name: "busy", source: BUSY_WORLD },
        seed: 0,
        args: Vec::new(),
        font: include_bytes!("../../../assets/fonts/DejaVuSans.ttf"),
        script_timeout: None,
        on_stuck: |_| {},
    };
    let mut engine = Engine::new(options, Box::new(SoftwareBackbuffer::new(SoftwareOptions::default()))).unwrap();
    engine.start().unwrap();
    (0..25).for_each(|_| engine.tick(&TickInput::default()).unwrap());
    let compared = engine.with(|call| {
        let snapshot = call.world().snapshot();
        let first = run_on(call.game);
        assert!(run_on(call.game)[0].1 != first[0].1);
        call.world().return_to(snapshot);
        Ok(run_on(call.game) == first)
    });
    assert_eq!(compared, Ok(true));
}
