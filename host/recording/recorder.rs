//! `--record`: writes a run down as it goes, with no buffer that a crash could lose.

use super::format::{Event, Record, Setup, Writer};
use super::{ENGINE_VERSION, hash_text};
use crate::messages::report;
use anyhow::{Context, Result, ensure};
use gondwana_runtime::input::TickInput;
use gondwana_scripting::Engine;
use std::cell::RefCell;
use std::fs::{self, File};
use std::path::PathBuf;
use std::rc::Rc;

pub struct Recorder {
    setup: Setup,
    sink: Rc<Sink>,
    /// As the game left it.
    fullscreen: bool,
    has_reloaded: bool,
}

struct Sink {
    path: PathBuf,
    /// Gone after a failure, which is no reason to end the player's game.
    writer: RefCell<Option<Writer<File>>>,
}

impl Sink {
    fn write(&self, record: &Record) {
        let mut writer = self.writer.borrow_mut();
        if let Some(Err(error)) = writer.as_mut().map(|writer| writer.write(record)) {
            report(format_args!("{}: cannot write, so the recording ends here: {error}", self.path.display()));
            *writer = None;
        }
    }
}

impl Recorder {
    pub(super) fn new(path: PathBuf, setup: Setup) -> Self {
        Self { setup, sink: Rc::new(Sink { path, writer: RefCell::default() }), fullscreen: false, has_reloaded: false }
    }

    pub(super) fn begin(&mut self, engine: &mut Engine) -> Result<()> {
        let path = &self.sink.path;
        let created = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| Writer::new(File::create(path)?));
        self.sink.writer.replace(Some(created.with_context(|| format!("{}: cannot write", path.display()))?));
        self.sink.write(&Record::Start { engine: ENGINE_VERSION.into(), setup: self.setup.clone() });
        self.note_fullscreen(engine);
        let sink = self.sink.clone();
        engine.saves().set_witness(move |sighting| sink.write(&sighting.into()));
        Ok(())
    }

    pub(super) fn before_tick(&mut self, engine: &Engine, input: &TickInput) {
        if engine.has_reloaded() && !std::mem::replace(&mut self.has_reloaded, true) {
            self.sink.write(&Record::Reload);
        }
        self.note_fullscreen(engine);
        self.sink.write(&Record::Tick(input.events.iter().filter_map(Event::of).collect()));
    }

    pub(super) fn after_step(&mut self, engine: &Engine) {
        self.fullscreen = engine.window().fullscreen;
        self.sink.write(&Record::Hash(hash_text(engine)));
    }

    pub(super) fn finish(&self) -> Result<()> {
        ensure!(self.sink.writer.borrow().is_some(), "{}: the recording is incomplete", self.sink.path.display());
        Ok(())
    }

    fn note_fullscreen(&mut self, engine: &Engine) {
        if engine.window().fullscreen != self.fullscreen {
            self.fullscreen = !self.fullscreen;
            self.sink.write(&Record::Fullscreen(self.fullscreen));
        }
    }
}
