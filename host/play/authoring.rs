//! What an author does to a game as it plays, by saving files and pressing keys, and what is shown over it in return.

use super::history::keep_outcome;
use super::{Play, new_seed};
use crate::overlay::Status;
use anyhow::Result;
use gondwana_formats::GameConfig;
use gondwana_runtime::input::TickInput;
use gondwana_scripting::Metrics;

/// Redrawn regions stay up this long, or those of something slow would only flicker.
const REGION_TICKS: u64 = 12;

/// What the author can ask of a watched game.
#[derive(Clone, Copy)]
pub enum Control {
    ShowTimings,
    ShowRegions,
    Restart,
    Replay,
    Pause,
    Step,
}

impl Play {
    /// Applies the files saved since the last call. `input` is what waits for the next tick.
    pub fn take_saves(&mut self, input: &mut TickInput) -> Result<()> {
        let Some(watch) = &mut self.watch else { return Ok(()) };
        let Some(changes) = watch.take_changes() else { return Ok(()) };
        let Some(run) = &mut self.run else {
            keep_outcome(input);
            return self.start_run();
        };
        let files = run.engine().files();
        let Some(root) = files.root() else { return Ok(()) };
        let reloaded = watch.reload(run.engine(), &changes, root);
        run.report_warnings();
        if reloaded.applied.iter().any(|path| path.eq_ignore_ascii_case("game.json"))
            && let Ok(config) = GameConfig::load(&files, &mut Vec::new())
        {
            (self.config.scaling, self.config.filter) = (config.scaling, config.filter);
        }
        self.is_draw_due |= !reloaded.applied.is_empty();
        if let Some(error) = reloaded.failed {
            return self.halt_on(error.into());
        }
        // The fix may be a file that the game could not find, which no reload applies.
        if changes.saved.iter().any(|path| !watch.is_refused(path)) && self.halt.take().is_some() {
            keep_outcome(input);
        }
        Ok(())
    }

    pub fn obey(&mut self, control: Control, input: &mut TickInput) -> Result<()> {
        match control {
            Control::ShowTimings => self.metrics = self.metrics.xor(Some(Metrics::default())),
            Control::ShowRegions => self.show_regions(!self.shows_regions),
            Control::Restart => {
                keep_outcome(input);
                input.events.splice(..0, std::mem::take(&mut self.history).standing_events());
                (self.seed, self.is_paused, self.rewound_saves) = (new_seed(&self.options), false, None);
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
        self.speaker.hush(self.is_still() || self.is_replaying());
        Ok(())
    }

    pub(super) fn show_regions(&mut self, show: bool) {
        (self.shows_regions, self.is_draw_due) = (show, true);
        self.run.iter_mut().for_each(|run| run.engine().show_collision(show));
    }

    /// What to show over the game.
    pub fn status(&mut self) -> Status {
        let mut status = Status {
            halt: self.halt.clone(),
            is_watched: self.is_watched(),
            has_started: self.run.is_some(),
            ..Status::default()
        };
        let is_replaying = self.is_replaying();
        let (Some(watch), Some(run)) = (&self.watch, &mut self.run) else { return status };
        (status.faults, status.notices) = (watch.faults(), watch.notices().to_vec());
        if is_replaying {
            status.activity = Some(format!("Replaying: tick {} of {}", run.ticks(), self.history.ticks()));
        } else if self.is_paused {
            status.activity = Some(format!("Paused at tick {}. F7 resumes, F8 steps.", run.ticks()));
        }
        if let Some(shown) = &mut self.metrics {
            let metrics = run.engine().metrics();
            if self.is_paused || metrics.timings != shown.timings {
                *shown = metrics;
            }
        }
        status.metrics = self.metrics;
        if self.shows_regions {
            let redrawn = run.engine().backbuffer().redrawn().to_vec();
            if !redrawn.is_empty() || run.ticks().abs_diff(self.redrawn.1) > REGION_TICKS {
                self.redrawn = (redrawn, run.ticks());
            }
            status.redrawn.clone_from(&self.redrawn.0);
        }
        status
    }
}
