mod agreement;
mod parse;
mod reference;
mod widgets;

use crate::{Engine, EngineOptions, Main};
use gondwana_formats::{GameConfig, GameFiles};
use gondwana_runtime::render::{SoftwareBackbuffer, SoftwareOptions};
use std::path::{Path, PathBuf};
use std::sync::Arc;

fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// An engine that has the names for tests, and has not started.
fn engine(main: Main) -> Engine {
    let options = EngineOptions {
        files: Arc::new(GameFiles::folder(&in_checkout("games/starter")).unwrap()),
        config: GameConfig::default(),
        main,
        seed: 0,
        args: Vec::new(),
        font: include_bytes!("../../../../assets/fonts/DejaVuSans.ttf"),
        script_timeout: None,
        on_stuck: |_| {},
    };
    let mut engine = Engine::new(options, Box::new(SoftwareBackbuffer::new(SoftwareOptions::default()))).unwrap();
    engine.enable_tests(false);
    engine
}
