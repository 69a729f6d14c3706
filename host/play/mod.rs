//! Playing a game from launch to exit, over as many runs as the author's restarts make. It reloads what is saved,
//! halts on an error and resumes on the fix. The window and `--headless` both drive this.

mod authoring;
mod halt;
pub mod headless;
mod history;
mod watch;
mod watcher;

pub use authoring::Control;
pub use halt::Halt;

use crate::arguments::PlayOptions;
use crate::game::Game;
use crate::recording::Tape;
use crate::renderers::Renderers;
use crate::run::Run;
use crate::sound::Speaker;
use anyhow::Result;
use gondwana_formats::{GameConfig, Rect, SaveFolder};
use gondwana_runtime::input::TickInput;
use gondwana_runtime::render::{Backbuffer, Gpu};
use gondwana_scripting::{Metrics, ScriptError, WindowSettings};
use history::History;
use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;
use std::time::{Duration, Instant};
use watch::Watch;

/// How long a replay runs before the window gets a frame and its events.
const REPLAY_SLICE: Duration = Duration::from_millis(100);

pub struct Play {
    options: PlayOptions,
    renderers: Renderers,
    speaker: Rc<Speaker>,
    /// Nothing while start-up has failed.
    run: Option<Run>,
    /// As the run started with it, but for the keys that only the window uses.
    config: GameConfig,
    seed: u64,
    halt: Option<Rc<Halt>>,
    watch: Option<Watch>,
    history: History,
    /// The saves as the history found them, until a replay has caught up. Meanwhile nothing is written to the player's.
    rewound_saves: Option<SaveFolder>,
    has_begun: bool,
    is_paused: bool,
    is_step_due: bool,
    /// Whether the world has changed with no tick.
    is_draw_due: bool,
    /// While they are shown. They change only with their timings, so that they can be read.
    metrics: Option<Metrics>,
    shows_regions: bool,
    /// The latest regions to be redrawn while they are shown, and the tick at which they were.
    redrawn: (Vec<Rect>, u64),
}

impl Play {
    /// `wake` is called on another thread when there is something for [`Play::take_saves`].
    pub fn start(options: PlayOptions, wake: impl Fn() + Send + 'static) -> Result<Self> {
        let default = GameConfig::default();
        let mut play = Self {
            // First, so that no save falls between reading a file and watching it.
            watch: Watch::start(&options, wake),
            renderers: Renderers::choose(&options.engine, !options.headless)?,
            speaker: Rc::new(Speaker::new(&options)),
            run: None,
            config: GameConfig { size: options.engine.size.unwrap_or(default.size), ..default },
            seed: new_seed(&options),
            options,
            halt: None,
            history: History::default(),
            rewound_saves: None,
            has_begun: false,
            is_paused: false,
            is_step_due: false,
            is_draw_due: false,
            metrics: None,
            shows_regions: false,
            redrawn: Default::default(),
        };
        play.start_run()?;
        Ok(play)
    }

    fn start_run(&mut self) -> Result<()> {
        self.options.fullscreen = self.window().fullscreen;
        self.speaker.hush(true);
        (self.run, self.halt) = (None, None);
        self.watch.iter_mut().for_each(Watch::forget);
        let is_restart = std::mem::replace(&mut self.has_begun, true);
        let mut game = match self.open_game() {
            Ok(game) => game,
            Err(fault) => return self.halt_on(ScriptError { message: format!("{fault:#}"), traceback: None }.into()),
        };
        let tape = Tape::open(&self.options, &mut game, self.seed, is_restart)?;
        self.config = game.config().clone();
        let started = game.new_engine(self.seed, &self.renderers).and_then(|mut engine| {
            if self.is_watched() {
                engine.enable_reload();
            }
            if let Some(saves) = &self.rewound_saves {
                *engine.saves() = saves.rewound();
            }
            engine.show_collision(self.shows_regions);
            Run::start(engine, &self.options, tape, self.speaker.clone())
        });
        match started {
            Ok(run) => self.run = Some(run),
            Err(error) => self.halt_on(error)?,
        }
        self.is_draw_due = self.is_watched();
        Ok(())
    }

    fn open_game(&mut self) -> Result<Game> {
        let mut game = Game::open(self.options.game.as_ref(), &self.options.engine)?;
        game.save_to(self.options.save_dir.clone());
        if !game.has_script() {
            game.view_scene(!self.options.headless)?;
            if self.options.headless && !self.is_watched() && self.options.replay.is_none() {
                // Nothing in the viewer would ever end the run.
                self.options.frames.get_or_insert(0);
            }
        }
        Ok(game)
    }

    /// Stops the game on a fault of its own, if someone is there to see it. Any other error is given back.
    fn halt_on(&mut self, error: anyhow::Error) -> Result<()> {
        let is_attended = !self.options.headless && self.options.frames.is_none();
        if !(is_attended || (self.options.watch && self.is_watched())) {
            return Err(error);
        }
        let files = Game::open_files(self.options.game.as_ref(), self.options.engine.password.text());
        let mut halt = Halt::new(&error.downcast()?, files.ok().as_ref());
        // What is on disk is not what ran.
        halt.excerpt.take_if(|excerpt| self.watch.as_ref().is_some_and(|watch| watch.is_refused(&excerpt.path)));
        self.halt = Some(Rc::new(halt));
        self.speaker.hush(true);
        Ok(())
    }

    /// Runs the `ticks` that the clock has made due, unless the game stands still or is being replayed. Then draws,
    /// and presents if the picture changed. The first tick takes `input`.
    pub fn frame(
        &mut self,
        ticks: u32,
        input: &mut TickInput,
        present: impl FnOnce(&mut dyn Backbuffer) -> Result<()>,
    ) -> Result<()> {
        let outcome = if self.is_replaying() { self.replay_some() } else { Ok(()) };
        outcome.and_then(|()| self.run_frame(ticks, input, present)).or_else(|error| {
            self.is_draw_due = self.is_watched();
            self.halt_on(error)
        })
    }

    fn replay_some(&mut self) -> Result<()> {
        let (Some(run), began) = (&mut self.run, Instant::now()) else { return Ok(()) };
        self.is_draw_due = true;
        while run.ticks() < self.history.ticks() && !run.is_over() && began.elapsed() < REPLAY_SLICE {
            run.tick(&mut self.history.input_after(run.ticks()))?;
        }
        Ok(())
    }

    fn run_frame(
        &mut self,
        ticks: u32,
        input: &mut TickInput,
        present: impl FnOnce(&mut dyn Backbuffer) -> Result<()>,
    ) -> Result<()> {
        let ticks = match std::mem::take(&mut self.is_step_due) {
            _ if self.halt.is_some() || self.is_replaying() => 0,
            is_step_due if self.is_paused => is_step_due.into(),
            _ => ticks,
        };
        self.speaker.hush(self.is_still() || self.is_replaying());
        let is_due = std::mem::take(&mut self.is_draw_due) || ticks > 0;
        let Some(run) = self.run.as_mut().filter(|_| is_due) else { return Ok(()) };
        if run.ticks() >= self.history.ticks() && self.rewound_saves.take().is_some() {
            run.engine().saves().go_live();
        }
        let Some(watch) = &mut self.watch else { return run.frame(ticks, input, present) };
        let taken = input.clone();
        let outcome = run.frame(ticks, input, present);
        self.history.extend_to(run.ticks(), taken);
        watch.add_notices(run.engine().take_notices());
        outcome
    }

    pub fn is_watched(&self) -> bool {
        self.watch.is_some()
    }

    pub fn is_halted(&self) -> bool {
        self.halt.is_some()
    }

    pub fn is_replaying(&self) -> bool {
        self.halt.is_none() && self.run.as_ref().is_some_and(|run| run.ticks() < self.history.ticks())
    }

    /// Whether [`Play::frame`] has work that should not wait for the clock.
    pub fn is_impatient(&self) -> bool {
        self.is_draw_due || self.is_step_due || self.is_replaying()
    }

    /// Whether time brings no ticks.
    pub fn is_still(&self) -> bool {
        self.halt.is_some() || self.is_paused
    }

    pub fn is_over(&self) -> bool {
        self.run.as_ref().is_some_and(Run::is_over)
    }

    pub fn config(&self) -> &GameConfig {
        &self.config
    }

    pub fn gpu(&self) -> Option<&Gpu> {
        self.renderers.gpu()
    }

    pub fn run(&mut self) -> Option<&mut Run> {
        self.run.as_mut()
    }

    pub fn window(&mut self) -> WindowSettings {
        let Some(run) = &mut self.run else {
            let (title, fullscreen) = (self.config.title.clone(), self.options.fullscreen);
            return WindowSettings { title, fullscreen, cursor_visible: true };
        };
        let asked = run.engine().window();
        WindowSettings { cursor_visible: asked.cursor_visible || self.halt.is_some(), ..asked }
    }

    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.options.fullscreen = fullscreen;
        self.run.iter_mut().for_each(|run| run.engine().set_fullscreen(fullscreen));
    }

    /// Ends the run, and gives the exit status.
    pub fn finish(mut self) -> Result<i32> {
        if self.shows_regions && self.halt.is_none() {
            // Collision boxes are drawn in the frame, and a screenshot must not have them.
            self.show_regions(false);
            self.run.iter_mut().for_each(|run| _ = run.engine().draw());
        }
        self.run.filter(|_| self.halt.is_none()).map_or(Ok(1), Run::finish)
    }
}

fn new_seed(options: &PlayOptions) -> u64 {
    if options.headless { 0 } else { RandomState::new().hash_one(()) }
}
