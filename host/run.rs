//! One run of a game, from start-up to the files that it leaves. The window and `--headless` both drive this.

use crate::arguments::PlayOptions;
use crate::messages::report;
use crate::recording::Tape;
use crate::sound::{AudioFile, Speaker};
use crate::stats::{FrameCost, Meter, Stats};
use anyhow::{Context, Result};
use gondwana_formats::write_atomically;
use gondwana_runtime::input::TickInput;
use gondwana_runtime::render::{Backbuffer, FrameReport};
use gondwana_scripting::{Engine, ScriptError};
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Instant;

pub struct Run {
    engine: Engine,
    tape: Tape,
    ticks: u64,
    last_tick: Option<u64>,
    has_drawn: bool,
    meter: Meter,
    speaker: Rc<Speaker>,
    audio_file: Option<AudioFile>,
    screenshot: Option<PathBuf>,
    stats: Option<(PathBuf, Stats)>,
}

impl Run {
    pub fn start(mut engine: Engine, options: &PlayOptions, mut tape: Tape, speaker: Rc<Speaker>) -> Result<Self> {
        if options.fullscreen {
            engine.set_fullscreen(true);
        }
        tape.begin(&mut engine)?;
        let mut run = Self {
            engine,
            tape,
            ticks: 0,
            last_tick: options.frames,
            has_drawn: false,
            meter: Meter::default(),
            speaker,
            audio_file: options.audio_out.as_deref().map(AudioFile::create).transpose()?,
            screenshot: options.screenshot.clone(),
            stats: options.stats.clone().map(|path| (path, Stats::default())),
        };
        run.script(Engine::start)?;
        run.tape.after_step(&run.engine)?;
        Ok(run)
    }

    pub fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }

    pub fn is_over(&self) -> bool {
        self.engine.quit_code().is_some()
            || self.tape.is_over()
            || self.last_tick.is_some_and(|last| self.ticks >= last)
    }

    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Takes `input`. A tick that ends in an error still counts, since the game may resume after it.
    pub fn tick(&mut self, input: &mut TickInput) -> Result<()> {
        self.audio_file.iter_mut().try_for_each(|file| file.before_tick(&self.engine))?;
        // Before as well as after, so that what `gw.load` or a reload has started is heard from its beginning.
        self.speaker.follow(&self.engine.audio());
        let played = self.tape.before_tick(&mut self.engine, input);
        let outcome = self.script(|engine| engine.tick(&played)).and_then(|()| self.tape.after_step(&self.engine));
        self.speaker.follow(&self.engine.audio());
        self.ticks += 1;
        input.events.clear();
        outcome
    }

    /// Runs up to `ticks` ticks, of which the first takes `input`, then draws, and presents if the picture changed.
    pub fn frame(
        &mut self,
        ticks: u32,
        input: &mut TickInput,
        present: impl FnOnce(&mut dyn Backbuffer) -> Result<()>,
    ) -> Result<()> {
        let began = Instant::now();
        for _ in 0..ticks {
            if self.is_over() {
                break;
            }
            self.tick(input)?;
        }
        let updated = Instant::now();
        let drawn = self.draw();
        let render = updated.elapsed();
        if drawn.redrawn_pixels > 0 {
            present(&mut *self.engine.backbuffer())?;
        }
        let cost = FrameCost { whole: began.elapsed(), update: updated - began, render, drawn };
        self.engine.set_timings(self.meter.add(&cost, began));
        if let Some((_, stats)) = &mut self.stats {
            stats.add(cost);
        }
        Ok(())
    }

    /// Lends the latest frame, which before any tick shows the state after start-up.
    pub fn with_frame<T>(&mut self, use_frame: impl FnOnce(&mut dyn Backbuffer) -> T) -> T {
        if !self.has_drawn {
            self.draw();
        }
        use_frame(&mut *self.engine.backbuffer())
    }

    /// Tells the game that it is ending, writes the files that were asked for, and gives the exit status.
    pub fn finish(mut self) -> Result<i32> {
        self.speaker.hush(true);
        let png = self.screenshot.take().map(|path| (path, self.with_frame(|drawn| drawn.frame().to_png())));
        let stats = self.stats.take().map(|(path, stats)| {
            let renderer = self.engine.backbuffer().name();
            (path, stats.into_json(self.ticks, renderer, self.engine.state_hash()).into_bytes())
        });
        // The game may save as it quits, so a file that cannot be written must not come first.
        let ended = self.script(Engine::shut_down);
        let written = png.into_iter().chain(stats).try_for_each(|(path, bytes)| {
            write_output(&path, &bytes).with_context(|| format!("{}: cannot write", path.display()))
        });
        ended.and(written).and(self.tape.finish())?;
        Ok(self.engine.quit_code().unwrap_or(0))
    }

    fn draw(&mut self) -> FrameReport {
        self.has_drawn = true;
        let drawn = self.engine.draw();
        self.report_warnings();
        drawn
    }

    fn script(&mut self, call: impl FnOnce(&mut Engine) -> Result<(), ScriptError>) -> Result<()> {
        let outcome = call(&mut self.engine);
        self.report_warnings();
        Ok(outcome?)
    }

    pub fn report_warnings(&mut self) {
        self.engine.take_warnings().iter().for_each(report);
    }
}

fn write_output(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    // A rename would replace a link, pipe or device such as /dev/stdout, not write to it.
    if path.symlink_metadata().is_ok_and(|existing| !existing.is_file()) {
        return fs::write(path, bytes);
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    write_atomically(path, bytes)
}
