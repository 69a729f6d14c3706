//! A temporary folder to write games in, and to run the program from.

use gondwana_formats::Image;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

pub struct Scratch(TempDir);

impl Scratch {
    pub fn copy_in(&self, folder: &Path, to: &str) {
        for entry in folder.read_dir().unwrap().map(Result::unwrap) {
            let (from, to) = (entry.path(), format!("{to}/{}", entry.file_name().display()));
            if from.is_dir() { self.copy_in(&from, &to) } else { self.write(&to, fs::read(from).unwrap()) }
        }
    }

    pub fn new(files: &[(&str, &str)]) -> Self {
        let scratch = Self(TempDir::new().unwrap());
        files.iter().for_each(|(path, text)| scratch.write(path, text));
        scratch
    }

    /// Holds a 64 x 48 game in `game/`.
    pub fn with_main(source: &str) -> Self {
        Self::new(&[
            ("game/main.lua", source),
            ("game/game.json", r##"{ "size": [64, 48], "background": "#102030" }"##),
        ])
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), contents).unwrap();
    }

    pub fn image(&self, path: &str) -> Image {
        Image::decode(path, &fs::read(self.path(path)).unwrap(), None).unwrap()
    }

    pub fn json(&self, path: &str) -> serde_json::Value {
        serde_json::from_slice(&fs::read(self.path(path)).unwrap()).unwrap()
    }

    /// The program with no display. `arguments` are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gondwana-run"));
        command.current_dir(&self.0).args(arguments.split_whitespace());
        command.env("HOME", self.path("home")).env_remove("XDG_DATA_HOME").env_remove("GONDWANA_PASSWORD");
        command.env_remove("GONDWANA_RUNTIMES");
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    /// Runs the program, which must exit with `status`.
    #[track_caller]
    pub fn run(&self, arguments: &str, status: i32) -> Printed {
        let output = self.command(arguments).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "gondwana-run {arguments}\n{out}{err}");
        Printed { out, err }
    }
}

pub struct Printed {
    pub out: String,
    pub err: String,
}

impl Printed {
    #[track_caller]
    pub fn complains_of(&self, text: &str) -> &Self {
        assert!(self.err.contains(text), "expected {text:?} in:\n{}", self.err);
        self
    }
}

pub fn fixture(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/fixtures", name].iter().collect()
}

/// As `0xRRGGBB`.
pub fn color_at(image: &Image, x: u32, y: u32) -> u32 {
    image.pixels()[(y * image.width() + x) as usize].0 & 0xff_ffff
}

pub fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
