//! A watched game whose files hold `<<old|new>>` edits, with checks written in Lua.

use crate::harness::Folder;
use gondwana_runtime::render::{SoftwareBackbuffer, SoftwareOptions};
use gondwana_scripting::{Engine, Reloaded};

pub struct EditedGame {
    pub folder: Folder,
    pub engine: Engine,
    files: Vec<(&'static str, String)>,
}

/// One side of each `<<old|new>>`.
pub fn side(text: &str, which: usize) -> String {
    let mut parts = text.split("<<");
    let start = parts.next().unwrap().to_owned();
    parts.fold(start, |text, part| {
        let (edit, rest) = part.split_once(">>").unwrap();
        text + edit.split('|').nth(which).unwrap() + rest
    })
}

impl EditedGame {
    pub fn new(main: &str) -> Self {
        Self::with(&[("main.lua", main)])
    }

    pub fn with(files: &[(&'static str, &str)]) -> Self {
        Self::in_folder(Folder::new(), files)
    }

    pub fn in_folder(folder: Folder, files: &[(&'static str, &str)]) -> Self {
        for (path, text) in files {
            folder.write(path, side(text, 0));
        }
        let mut engine =
            Engine::new(folder.options(), Box::new(SoftwareBackbuffer::new(SoftwareOptions::default()))).unwrap();
        engine.enable_reload();
        engine.enable_tests(false);
        engine.start().unwrap_or_else(|error| panic!("{error}"));
        Self { folder, engine, files: files.iter().map(|&(path, text)| (path, text.to_owned())).collect() }
    }

    #[track_caller]
    pub fn run(&mut self, code: &str) -> &mut Self {
        // Under a new name each time, as running an edited file again would be a reload of its own.
        let path = format!("tests/check{}.lua", fastrand::u64(..));
        self.folder.write(&path, format!("local expect = gw.expect; {code}"));
        if let Err(error) = self.engine.load_tests(&path) {
            panic!("{error}");
        }
        self
    }

    pub fn save(&mut self, path: &str, text: impl AsRef<[u8]>) -> Reloaded {
        self.folder.write(path, text);
        self.engine.reload(&[path.to_owned()])
    }

    /// Saves the new side of every file, and gives the notices.
    #[track_caller]
    pub fn edit(&mut self) -> Vec<String> {
        for (path, text) in &self.files {
            self.folder.write(path, side(text, 1));
        }
        let outcome = self.engine.reload(&self.files.iter().map(|(path, _)| path.to_string()).collect::<Vec<_>>());
        assert_eq!((&outcome.refused[..], &outcome.failed), (&[][..], &None));
        outcome.notices
    }

    #[track_caller]
    pub fn edit_cleanly(&mut self) -> &mut Self {
        assert_eq!(self.edit(), [""; 0]);
        self
    }

    #[track_caller]
    pub fn edit_with_notice(&mut self, expected: &str) -> &mut Self {
        let notices = self.edit();
        assert!(matches!(&notices[..], [only] if only.contains("restart") && only.contains(expected)), "{notices:?}");
        self
    }
}
