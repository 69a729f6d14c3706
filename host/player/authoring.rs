//! What an author does to a game as it plays, by saving files and pressing keys, and what is shown over it in return.

use super::history::keep_outcome;
use super::overlay::Status;
use super::{Placement, Player, new_seed, size_of_picture};
use anyhow::Result;
use gondwana_formats::Scaling;
use gondwana_runtime::input::TickInput;
use gondwana_scripting::Metrics;

/// Redrawn regions stay up this long, or those of something slow would only flicker.
const REGION_TICKS: u64 = 12;

/// What the author can ask of a watched game, which never sees the keys for these.
#[derive(Clone, Copy)]
pub enum Control {
    ShowTimings,
    ShowRegions,
    Restart,
    Replay,
    Pause,
    Step,
}

impl Control {
    /// By the engine's name for a key.
    pub fn of_key(name: &str) -> Option<Self> {
        Some(match name {
            "f3" => Self::ShowTimings,
            "f4" => Self::ShowRegions,
            "f5" => Self::Restart,
            "f6" => Self::Replay,
            "f7" => Self::Pause,
            "f8" => Self::Step,
            _ => return None,
        })
    }

    /// Whether holding its key asks for it again and again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Step)
    }
}

impl Player {
    /// Applies the files saved since the last call. `input` is what waits for the next tick.
    pub fn apply_changes(&mut self, input: &mut TickInput) -> Result<()> {
        let Some(changes) = self.platform.take_changes() else { return Ok(()) };
        self.forgive_pause();
        let Some(run) = &mut self.run else {
            keep_outcome(input);
            return self.start_run();
        };
        let reloaded = self.edits.reload(run.engine(), &changes, &*self.platform);
        run.report_warnings();
        // A file that was refused before may have come in with them.
        self.saved_files.extend(changes.saved.iter().chain(&reloaded.applied).cloned());
        let config = run.engine().manifest().config;
        (self.config.scaling, self.config.filter) = (config.scaling, config.filter);
        if !reloaded.applied.is_empty() {
            self.request_draw();
        }
        if let Some(timeline) = &mut self.timeline {
            timeline.note_reload(reloaded);
            return Ok(());
        }
        self.keep_history(true);
        if let Some(error) = reloaded.failed {
            return self.halt_on(error.into());
        }
        // The fix may be a file that the game could not find, which no reload applies.
        if changes.saved.iter().any(|path| !self.edits.is_refused(path)) && self.halt.take().is_some() {
            keep_outcome(input);
        }
        Ok(())
    }

    pub fn obey(&mut self, control: Control, input: &mut TickInput) -> Result<()> {
        self.forgive_pause();
        if matches!(control, Control::Restart | Control::Replay) {
            self.return_to_present()?;
        }
        match control {
            Control::ShowTimings => {
                self.metrics = self.metrics.xor(Some(Metrics::default()));
                let profiles = self.wanted_profiles();
                self.run.iter_mut().for_each(|run| run.set_profiles(profiles.clone()));
            }
            Control::Pause | Control::Step if self.timeline.is_some() => {}
            Control::ShowRegions => self.show_regions(!self.shows_regions),
            Control::Restart => {
                keep_outcome(input);
                input.events.splice(..0, std::mem::take(&mut self.history).standing_events());
                (self.seed, self.is_paused, self.rewound_saves) =
                    (new_seed(&self.settings, &*self.platform), false, None);
                self.start_run()?;
            }
            Control::Replay => {
                if let Some(run) = &mut self.run {
                    self.rewound_saves = Some(run.engine().saves().rewound());
                }
                keep_outcome(input);
                self.start_run()?;
            }
            Control::Pause => {
                if self.is_paused {
                    keep_outcome(input);
                }
                self.is_paused ^= true;
            }
            Control::Step => (self.is_paused, self.is_step_due) = (true, self.halt.is_none()),
        }
        self.platform.hush(self.is_still() || self.is_replaying());
        Ok(())
    }

    pub(super) fn show_regions(&mut self, show: bool) {
        (self.shows_regions, self.is_draw_due) = (show, true);
        self.run.iter_mut().for_each(|run| run.engine().show_collision(show));
    }

    /// What to show over the game.
    pub(super) fn status(&mut self) -> Status {
        let mut status = Status {
            halt: self.halt.clone(),
            is_watched: self.is_watched(),
            has_started: self.run.is_some(),
            bar: self.bar(),
            prompt: self.prompt(),
            ..Status::default()
        };
        let is_replaying = self.is_replaying();
        let Some(run) = self.run.as_mut().filter(|_| self.settings.is_watched) else { return status };
        (status.faults, status.notices) = (self.edits.faults(), self.edits.notices().to_vec());
        if is_replaying {
            status.activity = Some(format!("Replaying: tick {} of {}", run.ticks(), self.history.ticks()));
        } else if self.is_paused && self.timeline.is_none() {
            status.activity = Some(format!("Paused at tick {}. F7 resumes, F8 steps.", run.ticks()));
        }
        if let Some(shown) = &mut self.metrics {
            let metrics = run.engine().metrics();
            if self.is_paused || metrics.timings != shown.timings {
                (*shown, self.own_metrics) = (metrics, run.engine().own_metrics());
                self.slow_ticks = self.profiles.borrow().worth_showing();
            }
            status.slow_ticks.clone_from(&self.slow_ticks);
            status.own_metrics.clone_from(&self.own_metrics);
        }
        status.metrics = self.metrics;
        if self.shows_regions {
            let frame = run.engine().frame_size();
            let mut drawn = run.engine().backbuffer();
            // With a view at the window's resolution, they are in that picture's pixels.
            let in_frame = Placement::new(size_of_picture(&mut *drawn), frame, Scaling::Stretch);
            let redrawn = Vec::from_iter(drawn.redrawn().iter().map(|&rect| in_frame.frame_to_window(rect)));
            drop(drawn);
            if !redrawn.is_empty() || run.ticks().abs_diff(self.redrawn.1) > REGION_TICKS {
                self.redrawn = (redrawn, run.ticks());
            }
            status.redrawn.clone_from(&self.redrawn.0);
        }
        status
    }
}
