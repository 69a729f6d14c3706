//! What particles, lights and darkness add to the state's hash, and what a reload may not take from particles.

use crate::harness::{Folder, noise_sheet, start};
use gondwana_runtime::input::TickInput;
use gondwana_runtime::render::{SoftwareBackbuffer, SoftwareOptions};
use gondwana_scripting::{Engine, EngineOptions};
use std::collections::BTreeSet;

const SETUP: &str = r#"
    local view, frame = gw.view, gw.solid('#ffffff', 2, 2)
    local pool, group, darkness = view:add_particles(), view:add_light_group(), view:add_darkness()
    local emitter, light = pool:add_emitter(), group:add_light()
    local source = darkness:track(light)
"#;

fn started(folder: &Folder, main: &str, seed: u64) -> Engine {
    folder.write("game.json", r#"{ "size": [96, 64] }"#).write("main.lua", main);
    start(EngineOptions { seed, ..folder.options() }, SoftwareBackbuffer::new(SoftwareOptions::default()))
}

#[test]
fn every_setting_reaches_the_hash() {
    let changes = "_ = 0; pool.capacity = 9; pool.seed = 1; pool.emit_scale = 2; pool.tint = '#000000'; \
        pool.frame = frame; pool:set_gravity(1, 1); pool:set_cull_margin(1, 1); pool:set_bounds(0, 0, 0, 0); \
        pool:burst(emitter, 1); pool:burst(emitter, 1, { position = { 1, 0 } }); emitter.rate = 1; emitter.x = 0; \
        emitter.enabled = false; emitter:set_life(2); emitter:set_vx(2); emitter:set_vy(2); emitter:set_speed(0); \
        emitter:set_angle(2); emitter:set_particle_size(2); emitter:set_end_size(0); emitter:set_rotation(2); \
        emitter:set_spin(2); emitter:set_jitter(1, 1); emitter:set_gravity(0, 0); emitter.spawn_shape = 'ring'; \
        emitter.inner_fraction = 0; emitter.deviation = 0; emitter.max_speed = 1; emitter.damping = 1; \
        emitter.color = '#000000'; emitter.end_color = '#000000'; emitter.tint = '#000000'; emitter.fade = false; \
        emitter.frame = frame; emitter.blend = 'add'; light.radius = 2; light.color = '#000000'; light.intensity = 0; \
        light.hotspot = 0; light.midpoint = 0; light.midpoint_intensity = 0; light.flicker = true; \
        light.flicker_amount = 0; light.flicker_rate = 2; light.flicker_phase = 1; group.color = '#000000'; \
        darkness:track(group); darkness.color = '#ffffff'; darkness.inner_ratio = 0; darkness.midpoint_ratio = 0; \
        darkness.midpoint_strength = 0; darkness:set_bounds(0, 0, 0, 0); source.enabled = false; source.intensity = 0; \
        source.radius_scale = 2; source.intensity_scale = 2; source.follow_intensity = false";
    let (folder, mut hashes) = (Folder::new(), BTreeSet::new());
    for change in changes.split("; ") {
        assert!(hashes.insert(started(&folder, &format!("{SETUP}{change}"), 0).state_hash()), "{change}");
    }
}

#[test]
fn a_run_follows_its_seed_alone() {
    let hash = |seed, draws: bool| {
        let mut engine = started(&Folder::new(), &format!("{SETUP} light.flicker = true"), seed);
        for _ in 0..20 {
            engine.tick(&TickInput::default()).unwrap();
            if draws {
                engine.draw();
            }
        }
        engine.state_hash()
    };
    assert_eq!(hash(1, true), hash(1, false));
    assert_ne!(hash(1, false), hash(2, false));
}

#[test]
fn a_reload_may_not_drop_the_frame_of_a_live_particle() {
    let folder = Folder::new();
    folder.write("noise.png", noise_sheet(1));
    let main = "local sheet = gw.new_sheet { image = 'noise.png', tile = { 8, 8 } }
        gw.view:add_particles():burst({ frame = sheet:frame(3, 3) }, 1)";
    let mut engine = started(&folder, main, 0);
    engine.enable_reload();
    engine.tick(&TickInput::default()).unwrap();
    folder.write("noise.png", gondwana_formats::Image::filled(8, 8, Default::default()).to_png());
    let reloaded = format!("{:?}", engine.reload(&["noise.png".into()]));
    assert!(reloaded.contains("particles show it"), "{reloaded}");
}
