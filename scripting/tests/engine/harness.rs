//! A game in a temporary folder.

use gondwana_formats::{GameConfig, GameFiles, Image, Pixel};
use gondwana_runtime::render::Backbuffer;
use gondwana_scripting::{Engine, EngineOptions, Main};
use std::sync::{Arc, LazyLock};

static FONT: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/fonts")).unwrap();
    let font = folder.map(|entry| entry.unwrap().path()).find(|path| path.extension().is_some_and(|end| end == "ttf"));
    std::fs::read(font.unwrap()).unwrap()
});

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) -> &Self {
        let path = self.0.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
        self
    }

    pub fn remove(&self, path: &str) {
        std::fs::remove_file(self.0.path().join(path)).unwrap();
    }

    pub fn options(&self) -> EngineOptions {
        let files = Arc::new(GameFiles::folder(self.0.path()).unwrap());
        EngineOptions {
            config: GameConfig::load(&files, &mut Vec::new()).unwrap(),
            files,
            main: Main::Script("main.lua".into()),
            seed: 0,
            args: Vec::new(),
            font: &FONT,
            script_timeout: None,
            on_stuck: |message| panic!("{message}"),
        }
    }
}

pub fn start(options: EngineOptions, backbuffer: impl Backbuffer + 'static) -> Engine {
    let mut engine = Engine::new(options, Box::new(backbuffer)).unwrap();
    engine.start().unwrap_or_else(|error| panic!("{error}"));
    engine
}

/// Four rows of 8 x 8 frames of noise: opaque, with holes, translucent, and mixed.
pub fn noise_sheet(seed: u64) -> Vec<u8> {
    let (mut random, mut image) = (fastrand::Rng::with_seed(seed), Image::filled(32, 32, Pixel::CLEAR));
    for (index, pixel) in image.pixels_mut().iter_mut().enumerate() {
        let alphas = [255, if random.bool() { 255 } else { 0 }, random.u8(..), [0, 128, 255, 255][index % 8 / 2]];
        *pixel = Pixel(random.u32(..) | 0xff00_0000).scaled(alphas[index / (32 * 8)]);
    }
    image.to_png()
}
