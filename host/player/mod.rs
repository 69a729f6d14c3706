//! Plays a game from launch to exit, over as many runs as the author's restarts make. It paces the ticks, records and
//! replays, reloads what is saved, halts on an error, resumes on the fix, and draws the overlay that tells of all this.
//!
//! It reads no clock, file or command line: a [`Platform`] gives it those, and a driver calls [`Player::frame`].

mod authoring;
mod clock;
mod console;
mod edits;
mod fonts;
mod frames;
mod halt;
mod history;
mod meter;
mod opened_game;
mod overlap;
mod overlay;
mod pacer;
mod placement;
mod platform;
mod profiles;
mod recording;
mod rewind;
mod run;
mod test_runner;
#[cfg(test)]
mod tests;
mod tools;
mod witness;

pub use authoring::Control;
#[cfg(feature = "studio")]
pub use fonts::game_font;
pub use fonts::overlay_font;
pub use meter::{FrameCost, milliseconds};
pub use opened_game::{Launch, OpenedGame, Start};
pub use placement::{Placement, opening_size};
pub use platform::{Changes, Platform};
#[cfg(target_family = "wasm")]
pub use recording::Event;
pub use recording::TapeUse;
pub use run::Run;
pub use test_runner::run_tests;

use anyhow::Result;
use console::{Console, Transcript};
use edits::Edits;
use glam::UVec2;
use gondwana_formats::{Fault, GameConfig, Image, Rect, SaveFolder};
use gondwana_runtime::render::Backbuffer;
use gondwana_scripting::{Engine, Metrics, ScriptError, WindowSettings};
use halt::Halt;
use history::History;
use overlay::Overlay;
use pacer::Pacer;
use profiles::Profiles;
use recording::Tape;
use rewind::{Checkpoints, Timeline};
use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;
use witness::Witness;

/// How long a replay runs before the window gets a frame and its events.
const REPLAY_SLICE: Duration = Duration::from_millis(100);

/// Rewinding, the console, the profiler and the debugger. A runtime for shipped games leaves them out.
pub const HAS_TOOLS: bool = cfg!(not(feature = "shipped"));

pub struct Settings {
    pub launch: Launch,
    /// With no window and no watching, nobody waits, so each frame is one tick and comes at once.
    pub has_window: bool,
    pub is_watched: bool,
    /// Whether someone is there to see an error. If not, it ends the game.
    pub halts_on_error: bool,
    /// An error then ends the game for good, and is told to it and logged.
    pub is_shipped: bool,
    pub last_tick: Option<u64>,
    pub fullscreen: bool,
    pub tape: Option<TapeUse>,
    /// Whether a replay plays on past a difference.
    pub is_unchecked: bool,
    /// Whether it can be reloaded and, with the tools, rewound. A watched game must be able to.
    pub keeps_history: bool,
    pub keeps_trace: bool,
}

pub struct Player {
    settings: Settings,
    pacer: Pacer,
    overlay: Overlay,
    /// Nothing while start-up has failed.
    run: Option<Run>,
    /// As the run started with it, but for the keys that only the window uses.
    config: GameConfig,
    /// In physical pixels, once the driver has said.
    window_size: Option<UVec2>,
    seed: u64,
    halt: Option<Rc<Halt>>,
    edits: Edits,
    history: History,
    /// Of the same ticks as the history.
    witness: Rc<Witness>,
    /// The saves as the history found them, until a replay has caught up. Meanwhile nothing is written to the player's.
    rewound_saves: Option<SaveFolder>,
    checkpoints: Checkpoints,
    /// Each path that has been saved during the run, in order.
    saved_files: Vec<String>,
    /// While it is open.
    timeline: Option<Timeline>,
    console: Console,
    transcript: Rc<Transcript>,
    hands: tools::Hands,
    profiles: Rc<RefCell<Profiles>>,
    has_begun: bool,
    is_paused: bool,
    is_step_due: bool,
    /// Whether the world has changed with no tick.
    is_draw_due: bool,
    /// While they are shown. They change only with their timings, so that they can be read.
    metrics: Option<Metrics>,
    own_metrics: Vec<(String, f64)>,
    slow_ticks: Vec<profiles::Verdict>,
    shows_regions: bool,
    /// The latest regions to be redrawn while they are shown, and the tick at which they were.
    redrawn: (Vec<Rect>, u64),
    platform: Rc<dyn Platform>,
}

impl Player {
    pub fn start(platform: Rc<dyn Platform>, settings: Settings) -> Result<Self> {
        let default = GameConfig::default();
        let mut player = Self {
            pacer: Pacer::new(default.tick_rate, None, platform.now()),
            overlay: Overlay::new(platform.overlay_font()),
            run: None,
            config: GameConfig { size: settings.launch.size.unwrap_or(default.size), ..default },
            seed: new_seed(&settings, &*platform),
            profiles: Rc::new(if settings.keeps_trace { Profiles::with_trace() } else { Profiles::default() }.into()),
            settings,
            witness: Witness::new(platform.clone()).into(),
            platform,
            window_size: None,
            edits: Edits::default(),
            halt: None,
            history: History::default(),
            rewound_saves: None,
            checkpoints: Checkpoints::default(),
            saved_files: Vec::new(),
            timeline: None,
            console: Console::default(),
            transcript: Rc::default(),
            hands: Default::default(),
            has_begun: false,
            is_paused: false,
            is_step_due: false,
            is_draw_due: false,
            metrics: None,
            own_metrics: Vec::new(),
            slow_ticks: Vec::new(),
            shows_regions: false,
            redrawn: Default::default(),
        };
        player.start_run()?;
        Ok(player)
    }

    fn start_run(&mut self) -> Result<()> {
        self.settings.fullscreen = self.window().fullscreen;
        self.platform.hush(true);
        (self.run, self.halt) = (None, None);
        (self.edits, self.checkpoints, self.saved_files) = Default::default();
        let is_restart = std::mem::replace(&mut self.has_begun, true);
        let mut game = match self.open_game() {
            Ok(game) => game,
            Err(fault) => return self.halt_on(ScriptError { message: format!("{fault:#}"), traceback: None }.into()),
        };
        if self.history.ticks() == 0 {
            self.witness = Witness::new(self.platform.clone()).into();
        } else {
            self.witness.set_past(self.history.ticks());
        }
        let tape = Tape::open(&self.settings, &mut game, self.seed, is_restart, &self.platform)?;
        self.config = game.config().clone();
        let started = game.new_engine(self.seed, self.platform.new_backbuffer()).and_then(|mut engine| {
            if self.settings.keeps_history {
                engine.enable_reload();
            }
            self.attach_tools(&mut engine);
            let usual = || self.platform.saves(&self.config.identity);
            *engine.saves() = self.rewound_saves.as_ref().map_or_else(usual, SaveFolder::rewound);
            engine.set_fullscreen(self.settings.fullscreen);
            engine.show_collision(self.shows_regions);
            let profiles = self.wanted_profiles();
            self.run
                .insert(Run::new(engine, tape, &self.witness, &self.settings, self.platform.clone(), profiles)?)
                .start()
        });
        if let Err(error) = started {
            let halted = self.halt_on(error);
            self.run = None;
            halted?;
        }
        self.checkpoints.keeps_first = matches!(self.settings.tape, Some(TapeUse::Replay(_)));
        self.run_lines_again();
        self.keep_history(true);
        self.pacer.set_tick_rate(self.config.tick_rate, self.platform.now());
        self.request_draw();
        Ok(())
    }

    fn attach_tools(&self, engine: &mut Engine) {
        let (platform, debugger) = (self.platform.clone(), self.platform.debugger());
        self.profiles.borrow_mut().budget = Duration::from_secs(1) / self.config.tick_rate.max(1);
        if !HAS_TOOLS {
            return;
        }
        let transcript = self.settings.keeps_history.then(|| self.transcript.clone());
        if transcript.is_some() {
            engine.keep_failed_locals();
        }
        engine.set_listener(Rc::new(move |stream, text| {
            transcript.as_ref().is_some_and(|transcript| !transcript.print(stream, text))
                || platform.divert(stream, text)
        }));
        debugger.into_iter().for_each(|debugger| engine.set_debugger(debugger));
    }

    fn wanted_profiles(&self) -> Option<Rc<RefCell<Profiles>>> {
        (self.settings.keeps_trace || self.metrics.is_some()).then(|| self.profiles.clone())
    }

    /// The trace as JSON, and the summary, if a trace has been kept.
    pub fn take_profile(&mut self) -> Option<(String, String)> {
        self.profiles.borrow_mut().finish()
    }

    /// Shows the author the world as an edit or an error has left it.
    fn request_draw(&mut self) {
        self.is_draw_due = self.is_watched() && self.settings.has_window;
    }

    fn open_game(&mut self) -> Result<OpenedGame> {
        let warn = |warning: &Fault| self.platform.report(warning);
        let mut game = OpenedGame::open(self.platform.open_files()?, &self.settings.launch, warn)?;
        if !game.has_script() {
            game.view_scene(self.settings.has_window)?;
            if !self.is_paced() && !matches!(self.settings.tape, Some(TapeUse::Replay(_))) {
                // Nothing in the viewer would ever end the run.
                self.settings.last_tick.get_or_insert(0);
            }
        }
        Ok(game)
    }

    /// Stops the game on a fault of its own, if someone is there to see it. Any other error is given back.
    fn halt_on(&mut self, error: anyhow::Error) -> Result<()> {
        if !self.settings.halts_on_error {
            return Err(error);
        }
        let error: ScriptError = error.downcast()?;
        self.platform.report(&error);
        self.transcript.say(console::Voice::Fault, &error.message);
        let mut halt = Halt::new(&error, self.platform.open_files().ok().as_ref());
        halt.locals = self.run.as_mut().map_or(Vec::new(), |run| run.engine().failed_locals(&error));
        // What is on disk is not what ran.
        halt.excerpt.take_if(|excerpt| self.edits.is_refused(&excerpt.path));
        self.halt = Some(Rc::new(halt));
        self.platform.hush(true);
        Ok(())
    }

    /// Where the frame now goes in a window of this size.
    pub fn placement(&mut self, window: UVec2) -> Placement {
        match self.run.as_mut().map(Run::engine) {
            Some(engine) if engine.followed_window().is_some() => Placement::expanded(engine.frame_size(), window),
            engine => Placement::new(
                engine.map_or(self.config.size.into(), |it| it.frame_size()),
                window,
                self.config.scaling,
            ),
        }
    }

    /// A minimised window, which has no size, leaves the frame as it was.
    pub fn set_window_size(&mut self, size: UVec2) {
        if size.min_element() > 1 && self.window_size.replace(size).is_some_and(|before| before != size) {
            self.is_draw_due |= self.halt.is_none() && self.is_paused;
        }
    }

    pub fn is_watched(&self) -> bool {
        self.settings.is_watched
    }

    pub fn is_halted(&self) -> bool {
        self.halt.is_some()
    }

    /// The message and traceback of the error that has halted the game.
    #[cfg(target_family = "wasm")]
    pub fn error(&self) -> Option<String> {
        self.halt.as_ref().map(|halt| format!("{}\n{}", halt.message, halt.traceback).trim_end().into())
    }

    pub fn is_replaying(&self) -> bool {
        let is_behind = self.run.as_ref().is_some_and(|run| run.ticks() < self.history.ticks());
        is_behind && self.halt.is_none() && self.timeline.is_none()
    }

    fn is_paced(&self) -> bool {
        self.settings.has_window || self.settings.is_watched
    }

    /// When to call [`Player::frame`] next, by the platform's clock. Nothing while only a key or a save can bring work.
    pub fn next_wake(&self) -> Option<Duration> {
        let is_catching_up = self.is_replaying() || self.timeline.as_ref().is_some_and(Timeline::is_seeking);
        let is_impatient = !self.is_paced() || self.is_draw_due || self.is_step_due || is_catching_up;
        if is_impatient { Some(Duration::ZERO) } else { (!self.is_still()).then(|| self.pacer.next_frame()) }
    }

    /// Has frames follow the display, if its rate is close to the game's.
    pub fn set_refresh_rate(&mut self, refresh_rate: Option<f64>) {
        self.pacer.set_refresh_rate(refresh_rate);
    }

    /// For a driver that calls [`Player::frame`] once for each refresh of the display, and never waits.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn follow_display(&mut self) {
        self.pacer.is_driven_by_display = true;
    }

    /// Has the next frame run at least one tick, unless the game stands still.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn hasten_tick(&mut self) {
        self.is_step_due |= !self.is_still();
    }

    /// Has the platform make another backbuffer, since its renderer has changed.
    pub fn renew_backbuffer(&mut self) {
        self.run.iter_mut().for_each(|run| run.set_backbuffer(self.platform.new_backbuffer()));
    }

    /// No ticks are owed for the time until now.
    pub fn restart_clock(&mut self) {
        self.pacer.forgive(self.platform.now());
    }

    /// Comes before anything that could set the game going again.
    fn forgive_pause(&mut self) {
        if self.is_still() || self.is_replaying() {
            self.restart_clock();
        }
    }

    /// Whether time brings no ticks.
    pub fn is_still(&self) -> bool {
        self.halt.is_some() || self.is_paused || self.timeline.is_some()
    }

    pub fn is_over(&self) -> bool {
        self.timeline.is_none() && self.run.as_ref().is_some_and(Run::is_over)
    }

    pub fn config(&self) -> &GameConfig {
        &self.config
    }

    pub fn run(&mut self) -> Option<&mut Run> {
        self.run.as_mut()
    }

    pub fn window(&mut self) -> WindowSettings {
        let Some(run) = &mut self.run else {
            let (title, fullscreen) = (self.config.title.clone(), self.settings.fullscreen);
            return WindowSettings { title, fullscreen, cursor_visible: true };
        };
        let asked = self.timeline.as_ref().map_or_else(|| run.engine().window(), |timeline| timeline.window.clone());
        WindowSettings { cursor_visible: asked.cursor_visible || self.halt.is_some() || self.has_tool_open(), ..asked }
    }

    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.settings.fullscreen = fullscreen;
        self.timeline.iter_mut().for_each(|timeline| timeline.window.fullscreen = fullscreen);
        self.run.iter_mut().for_each(|run| run.engine().set_fullscreen(fullscreen));
    }

    /// Says whether the overlay's image changed.
    pub fn update_overlay(&mut self, placement: Placement, scale_factor: f64) -> bool {
        let status = self.status();
        self.overlay.update(status, placement, scale_factor)
    }

    /// Lends the latest frame, unless start-up has failed, and the overlay, unless it is blank.
    pub fn with_picture<T>(&mut self, show: impl FnOnce(Option<&mut dyn Backbuffer>, Option<&Image>) -> T) -> T {
        match &mut self.run {
            Some(run) => run.with_frame(|drawn| show(Some(drawn), self.overlay.image())),
            None => show(None, self.overlay.image()),
        }
    }

    /// The run as a screenshot should have it, unless it has halted.
    pub fn last_frame(&mut self) -> Option<&mut Run> {
        self.platform.hush(true);
        if (self.shows_regions || self.pacer.lag().is_some()) && self.halt.is_none() {
            // Collision boxes are drawn in the frame, and it may be from between two ticks.
            self.show_regions(false);
            self.set_moment(0.0);
            self.run.iter_mut().for_each(|run| _ = run.draw());
        }
        self.run.as_mut().filter(|_| self.halt.is_none())
    }

    /// Ends the run, and gives the exit status.
    pub fn finish(mut self) -> Result<i32> {
        // The game may save as it quits.
        self.return_to_present()?;
        self.run.filter(|_| self.halt.is_none()).map_or(Ok(1), Run::finish)
    }
}

/// Of what was last drawn, without reading it back from a GPU.
pub fn size_of_picture(drawn: &mut dyn Backbuffer) -> UVec2 {
    let on_gpu = drawn.on_gpu().map(|frame| frame.size());
    on_gpu.unwrap_or_else(|| UVec2::new(drawn.frame().width(), drawn.frame().height())).max(UVec2::ONE)
}

fn new_seed(settings: &Settings, platform: &dyn Platform) -> u64 {
    if settings.has_window { platform.random_seed() } else { 0 }
}
