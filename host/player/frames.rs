//! One frame: the ticks that are due or are played again, and then the drawing.

use super::rewind::Timeline;
use super::{HAS_TOOLS, Player, REPLAY_SLICE};
use anyhow::Result;
use gondwana_formats::Image;
use gondwana_runtime::input::TickInput;
use gondwana_runtime::internal::Moment;
use gondwana_runtime::render::Backbuffer;
use gondwana_scripting::Engine;
use std::time::Duration;

impl Player {
    /// Runs the ticks that the clock has made due, unless the game stands still or is being replayed, and says whether
    /// any were due. Then draws, and presents under the overlay if the picture changed. The first tick takes `input`.
    pub fn frame(
        &mut self,
        input: &mut TickInput,
        present: impl FnOnce(&mut dyn Backbuffer, Option<&Image>) -> Result<()>,
    ) -> Result<bool> {
        self.forgive_pause();
        let engine = self.run.as_mut().map(|run| &*run.engine()).filter(|_| self.settings.has_window);
        self.pacer.set_wishes(engine.is_some_and(Engine::interpolates), engine.and_then(Engine::frame_rate));
        let due = if self.is_paced() { self.pacer.ticks_due(self.platform.now()) } else { Some(1) };
        let (ticks, lag) = (due.unwrap_or(0), self.pacer.lag().filter(|_| !self.is_still() && !self.is_replaying()));
        self.is_draw_due |= due.and(lag).is_some();
        self.set_moment(lag.unwrap_or(0.0));
        if HAS_TOOLS && self.timeline.as_ref().is_some_and(Timeline::is_seeking) {
            self.seek_some();
        }
        let outcome = if self.is_replaying() { self.replay_some() } else { Ok(()) };
        outcome.and_then(|()| self.run_frame(ticks, input, present)).or_else(|error| {
            self.request_draw();
            self.halt_on(error)
        })?;
        Ok(ticks > 0)
    }

    pub(super) fn set_moment(&mut self, lag: f64) {
        let shown_size = self.window_size.map(|window| self.placement(window).shown_size());
        let is_live = self.settings.has_window && !self.is_still();
        // A debugger may stop the next tick, and should show the picture of this one.
        let may_lag = !self.is_still() && self.platform.debugger().is_none();
        let period = may_lag.then(|| if self.is_paced() { self.pacer.period() } else { Duration::ZERO });
        self.run.iter_mut().for_each(|run| (run.moment, run.period) = (Moment { lag, shown_size, is_live }, period));
    }

    fn replay_some(&mut self) -> Result<()> {
        let began = self.platform.now();
        self.is_draw_due = true;
        while self.is_replaying() && !self.is_over() && self.platform.now() - began < REPLAY_SLICE {
            self.tick_again()?;
            self.keep_history(false);
        }
        Ok(())
    }

    /// Runs the next tick as the history has it.
    pub(super) fn tick_again(&mut self) -> Result<()> {
        let (began, Some(run)) = (self.platform.now(), &mut self.run) else { return Ok(()) };
        let window = self.history.window_after(run.ticks());
        run.engine().set_window_size(window);
        let outcome = run.tick(&mut self.history.input_after(run.ticks()));
        run.work += self.platform.now() - began;
        self.run_lines_again();
        outcome
    }

    pub(super) fn run_lines_again(&mut self) {
        if let Some(run) = self.run.as_mut().filter(|_| HAS_TOOLS) {
            self.history.lines_after(run.ticks()).iter().for_each(|line| drop(run.run_line(line)));
        }
    }

    fn run_frame(
        &mut self,
        ticks: u32,
        input: &mut TickInput,
        present: impl FnOnce(&mut dyn Backbuffer, Option<&Image>) -> Result<()>,
    ) -> Result<()> {
        let ticks = match std::mem::take(&mut self.is_step_due) {
            _ if self.halt.is_some() || self.timeline.is_some() || self.is_replaying() => 0,
            is_step_due if self.is_paused => is_step_due.into(),
            is_step_due => ticks.max(is_step_due.into()),
        };
        self.platform.hush(self.is_still() || self.is_replaying());
        let is_due = std::mem::take(&mut self.is_draw_due) || ticks > 0;
        let Some(run) = self.run.as_mut().filter(|_| is_due) else { return Ok(()) };
        if run.ticks() >= self.history.ticks() && self.rewound_saves.take().is_some() {
            run.engine().saves().go_live();
        }
        let present = |drawn: &mut dyn Backbuffer| present(drawn, self.overlay.image());
        run.engine().set_window_size(self.window_size);
        if !self.settings.keeps_history || self.timeline.is_some() {
            return run.frame(ticks, input, present);
        }
        let taken = input.clone();
        let outcome = run.frame(ticks, input, present);
        self.history.note_window(self.window_size);
        self.history.extend_to(run.ticks(), taken);
        self.edits.add_notices(run.engine().take_notices(), &*self.platform);
        self.keep_history(false);
        outcome
    }
}
