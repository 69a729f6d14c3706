//! One run of a game, from start-up to its end or a restart.

use super::meter::{FrameCost, Meter, milliseconds};
use super::overlap::Overlap;
use super::profiles::Profiles;
use super::recording::Tape;
use super::{HAS_TOOLS, Platform, Settings, Witness};
use anyhow::Result;
use gondwana_runtime::input::TickInput;
use gondwana_runtime::internal::Moment;
use gondwana_runtime::render::{Backbuffer, FrameReport};
use gondwana_scripting::internal::Checkpoint;
use gondwana_scripting::{Engine, ScriptError};
use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

pub struct Run {
    engine: Engine,
    tape: Tape,
    ticks: u64,
    last_tick: Option<u64>,
    is_shipped: bool,
    has_drawn: bool,
    /// Whether its ticks are only being gone over again, for the timeline.
    is_revisiting: bool,
    /// The time of its ticks, until that is taken.
    pub(super) work: Duration,
    profiles: Option<Rc<RefCell<Profiles>>>,
    /// For the next frame.
    pub(super) moment: Moment,
    /// The time that the next frame has. Nothing if it must be shown at once, however late.
    pub(super) period: Option<Duration>,
    overlap: Overlap,
    meter: Meter,
    platform: Rc<dyn Platform>,
}

impl Run {
    pub(super) fn new(
        mut engine: Engine,
        mut tape: Tape,
        witness: &Rc<Witness>,
        &Settings { last_tick, is_shipped, .. }: &Settings,
        platform: Rc<dyn Platform>,
        profiles: Option<Rc<RefCell<Profiles>>>,
    ) -> Result<Self> {
        engine.set_outside(witness.clone());
        tape.begin(&mut engine, witness)?;
        platform.before_run()?;
        let mut run = Self {
            engine,
            tape,
            ticks: 0,
            last_tick,
            is_shipped,
            has_drawn: false,
            is_revisiting: false,
            work: Duration::ZERO,
            profiles: None,
            moment: Moment::default(),
            period: None,
            overlap: Overlap::default(),
            meter: Meter::default(),
            platform,
        };
        run.set_profiles(profiles);
        Ok(run)
    }

    /// Runs the game's start-up.
    pub(super) fn start(&mut self) -> Result<()> {
        let outcome = self.script(Engine::start);
        self.end_step(outcome)
    }

    fn end_step(&mut self, outcome: Result<()>) -> Result<()> {
        if let Some(profiles) = self.profiles.as_ref().filter(|_| HAS_TOOLS)
            && let Some(profile) = self.engine.take_profile()
        {
            profiles.borrow_mut().add_tick(self.ticks, profile);
        }
        let outcome = outcome.and_then(|()| self.tape.after_step(&self.engine));
        self.tape.run_lines(&mut self.engine);
        outcome
    }

    pub(super) fn set_profiles(&mut self, profiles: Option<Rc<RefCell<Profiles>>>) {
        if HAS_TOOLS && profiles.is_some() != self.profiles.is_some() {
            let platform = self.platform.clone();
            self.engine.set_profiler(profiles.is_some().then(|| Rc::new(move || platform.now()) as _));
            self.profiles = profiles;
        }
    }

    /// How many a replay has in all.
    pub(super) fn recorded_ticks(&self) -> Option<u64> {
        if let Tape::Replaying(replay) = &self.tape { Some(replay.ticks()) } else { None }
    }

    pub(super) fn set_revisiting(&mut self, is_revisiting: bool) {
        self.is_revisiting = is_revisiting;
        self.engine.mute_debugger(is_revisiting);
        if let Tape::Recording(recorder) = &self.tape {
            recorder.mute(is_revisiting);
        }
    }

    pub(super) fn return_to(&mut self, ticks: u64, checkpoint: &Checkpoint) {
        self.engine.return_to(checkpoint);
        self.ticks = ticks;
        if let Tape::Replaying(replay) = &mut self.tape {
            replay.tick = ticks as usize;
        }
    }

    /// Forgets the ticks that followed this one, unless they are a replay's.
    pub(super) fn branch(&mut self, witness: &Witness) {
        if self.recorded_ticks().is_none() {
            witness.end_at(self.ticks);
            self.engine.saves().forget_what_follows();
        }
        if let Tape::Recording(recorder) = &mut self.tape {
            recorder.note_rewind(self.ticks, &self.engine);
        }
    }

    /// Runs a line from the console, and gives its results or its error.
    pub(super) fn run_line(&mut self, line: &str) -> Result<String, String> {
        if !self.is_revisiting {
            self.tape.note_line(line);
        }
        self.engine.run_line(line)
    }

    pub fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }

    pub(super) fn set_backbuffer(&mut self, backbuffer: Box<dyn Backbuffer>) {
        self.engine.set_backbuffer(backbuffer);
        self.has_drawn = false;
    }

    pub(super) fn is_over(&self) -> bool {
        self.engine.quit_code().is_some()
            || self.tape.is_over()
            || self.last_tick.is_some_and(|last| self.ticks >= last)
    }

    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Takes `input`. A tick that ends in an error still counts, since the game may resume after it.
    pub(super) fn tick(&mut self, input: &mut TickInput) -> Result<()> {
        if HAS_TOOLS && self.is_revisiting {
            return self.revisit(input);
        }
        self.platform.before_tick(&self.engine)?;
        // Before as well as after, so that what `gw.load` or a reload has started is heard from its beginning.
        self.platform.sound(&self.engine.audio());
        let played = self.tape.before_tick(&mut self.engine, input);
        let outcome = self.script(|engine| engine.tick(&played));
        self.ticks += 1;
        let outcome = self.end_step(outcome);
        self.platform.sound(&self.engine.audio());
        input.events.clear();
        outcome
    }

    fn revisit(&mut self, input: &TickInput) -> Result<()> {
        let recorded =
            if let Tape::Replaying(replay) = &mut self.tape { Some(replay.next_input(&mut self.engine)) } else { None };
        let outcome = self.engine.tick(recorded.as_ref().unwrap_or(input));
        self.ticks += 1;
        self.tape.run_lines(&mut self.engine);
        self.engine.take_warnings();
        Ok(outcome?)
    }

    /// Runs up to `ticks` ticks, of which the first takes `input`, then draws, and presents if the picture changed.
    /// While frames are late, what it presents is the one before, which was drawn during these ticks.
    pub(super) fn frame(
        &mut self,
        ticks: u32,
        input: &mut TickInput,
        present: impl FnOnce(&mut dyn Backbuffer) -> Result<()>,
    ) -> Result<()> {
        let (began, ticks_before) = (self.platform.now(), self.ticks);
        for _ in 0..ticks {
            if self.is_over() {
                break;
            }
            self.tick(input)?;
        }
        let updated = self.platform.now();
        let period = self.period.filter(|_| !self.is_over());
        let overlaps = period.is_some()
            && self.has_drawn
            && self.overlap.is_due()
            && self.engine.backbuffer().overlapping().is_some();
        self.paint();
        let painted = self.platform.now();
        let finished = self.engine.backbuffer().overlapping().filter(|_| overlaps).map(|it| it.finish());
        let drawn = finished.map_or_else(|| self.engine.draw_painted(), |(drawn, _)| drawn);
        self.report_warnings();
        let render = self.platform.now() - updated;
        self.work += updated - began;
        if let Some(profiles) = self.profiles.as_ref().filter(|_| HAS_TOOLS) {
            profiles.borrow_mut().add_drawing(updated..updated + render);
        }
        if drawn.redrawn_pixels > 0 {
            present(&mut *self.engine.backbuffer())?;
        }
        if overlaps {
            self.engine.begin_drawing();
        }
        let (whole, update) = (self.platform.now() - began, updated - began);
        let cost = FrameCost { whole, update, render, drawn, ticks: self.ticks - ticks_before };
        if let Some(period) = period {
            self.overlap.note_frame(whole, updated + render - painted, finished.map(|(_, time)| time), period);
        }
        let timings = self.meter.add(&cost, began);
        self.engine.note_frame(timings, self.meter.rates, [whole, update, render].map(milliseconds));
        self.platform.after_frame(&cost);
        Ok(())
    }

    /// Lends the latest frame, which before any tick shows the state after start-up.
    pub fn with_frame<T>(&mut self, use_frame: impl FnOnce(&mut dyn Backbuffer) -> T) -> T {
        if !self.has_drawn {
            self.draw();
        }
        use_frame(&mut *self.engine.backbuffer())
    }

    /// Tells the game that it is ending, and gives the exit status.
    pub(super) fn finish(mut self) -> Result<i32> {
        self.script(Engine::shut_down).and(self.tape.finish())?;
        Ok(self.engine.quit_code().unwrap_or(0))
    }

    pub(super) fn draw(&mut self) -> FrameReport {
        self.paint();
        let drawn = self.engine.draw_painted();
        self.report_warnings();
        drawn
    }

    fn paint(&mut self) {
        self.has_drawn = true;
        // The last frame stays on show, so it has all of its tick.
        self.engine.set_moment(if self.is_over() {
            Moment { lag: 0.0, is_live: false, ..self.moment }
        } else {
            self.moment
        });
        self.engine.paint();
    }

    fn script(&mut self, call: impl FnOnce(&mut Engine) -> Result<(), ScriptError>) -> Result<()> {
        let outcome = call(&mut self.engine);
        if let Some(error) = outcome.as_ref().err().filter(|_| self.is_shipped) {
            self.tell_of_crash(error);
        }
        self.report_warnings();
        Ok(outcome?)
    }

    fn tell_of_crash(&mut self, error: &ScriptError) {
        let (title, version) = (self.engine.window().title, self.engine.manifest().version);
        let game = version.map_or(title.clone(), |version| format!("{title} {version}"));
        let text = format!("{game} stopped after {} ticks.\n\n{error}", self.ticks);
        // First, since a handler may never return.
        self.platform.log_crash(&text);
        if let Err(second) = self.engine.announce_error(error) {
            self.platform.report(&second);
            self.platform.log_crash(&format!("{text}\n\nThen a handler of 'error' failed:\n{second}"));
        }
    }

    pub(super) fn report_warnings(&mut self) {
        self.engine.take_warnings().iter().for_each(|warning| self.platform.report(warning));
    }
}
