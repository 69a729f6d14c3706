//! One running game, as the host sees it.

use crate::api::LogLevel;
use crate::bind::{Call, List};
use crate::console::{Listener, Stream};
use crate::game::{Game, WindowSettings};
use crate::metrics::{self, Metrics, Rates, Timings};
use crate::outside::Outside;
use crate::sandbox::{self, SandboxOptions, Script};
use crate::vm::{self, Lua, Ref, Vm};
use crate::{Reloaded, api, built_in, framing, plugins, reload, testing, tick};
use glam::UVec2;
use gondwana_formats::{GameConfig, GameFiles, Manifest, SaveFolder};
use gondwana_runtime::Digest;
use gondwana_runtime::SpriteChoice;
use gondwana_runtime::input::{Rumble, TickInput};
use gondwana_runtime::internal::Moment;
use gondwana_runtime::render::{Backbuffer, FrameReport};
use std::cell::RefMut;
use std::fmt;
use std::hash::Hasher;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

/// The script that starts a game.
#[derive(Clone, Debug)]
pub enum Main {
    /// A path in the game.
    Script(String),
    BuiltIn {
        name: &'static str,
        source: &'static str,
    },
    None,
}

#[derive(Clone)]
pub struct EngineOptions {
    pub files: Arc<GameFiles>,
    pub config: GameConfig,
    pub main: Main,
    pub seed: u64,
    /// What the game sees as `gw.args`.
    pub args: Vec<String>,
    /// The TrueType font for text that names none.
    pub font: &'static [u8],
    /// How long one callback may run.
    pub script_timeout: Option<Duration>,
    /// Called on another thread, with a message, when a script is past its time and cannot be stopped.
    pub on_stuck: fn(&str),
}

/// A fault in a game's scripts or files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptError {
    /// `file:line: what is wrong`
    pub message: String,
    pub traceback: Option<String>,
}

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)?;
        self.traceback.iter().try_for_each(|traceback| write!(f, "\n{traceback}"))
    }
}

impl std::error::Error for ScriptError {}

impl From<vm::Error> for ScriptError {
    fn from(error: vm::Error) -> Self {
        Self { message: error.message().to_owned(), traceback: error.traceback().map(String::from) }
    }
}

pub struct Engine {
    pub(crate) vm: Vm,
    pub(crate) game: Rc<Game>,
    main: Main,
    /// As the file has it.
    manifest: Manifest,
    first_scene: Option<String>,
    /// The stock `math.random`, and its state before any script ran.
    random: (Ref, Option<[u64; 4]>),
}

fn read_script(lua: Lua, path: &str) -> vm::Result<Option<Script>> {
    let files = &Call::new(lua).game.files;
    if !files.exists(path) {
        return Ok(None);
    }
    let path = files.resolve(path).map_err(|fault| fault.to_string())?;
    let source = files.read(&path).map_err(|fault| fault.to_string())?;
    Ok(Some(Script { path, source }))
}

/// Runs the top level of one of the game's scripts.
pub(crate) fn run_script(lua: Lua, path: &str) -> vm::Result<()> {
    let script = sandbox::load_script(lua, path, None)?.ok_or_else(|| format!("{path}: no such file"))?;
    script.call(()).map(drop)
}

impl Engine {
    /// Sets up the sandbox and the API. No script runs until [`Engine::start`].
    pub fn new(options: EngineOptions, backbuffer: Box<dyn Backbuffer>) -> Result<Self, ScriptError> {
        let (manifest, _) = Manifest::load_draft(&options.files, &mut Vec::new());
        Self::with_manifest(options, manifest, backbuffer)
    }

    /// The same, for a caller that has read `game.json` already. `options.config` overrules the manifest's.
    pub fn with_manifest(
        options: EngineOptions,
        manifest: Manifest,
        backbuffer: Box<dyn Backbuffer>,
    ) -> Result<Self, ScriptError> {
        let EngineOptions { files, config, main, seed, args, font, script_timeout, on_stuck } = options;
        let game = Rc::new(Game::new(files, &config, font, seed, backbuffer));
        let vm = Vm::new(game.clone());
        vm.set_timeout(script_timeout);
        vm.watchdog().set_on_stuck(on_stuck);
        let random = vm.lua().scope(|lua| (lua.globals().get("math").get("random").keep(), None));
        let mut engine = Self { random, vm, game, main, manifest, first_scene: config.scene };
        engine.with(|call| {
            reload::bind_actions(&mut call.game.input.borrow_mut(), &config.actions)?;
            reload::set_fonts(call, &engine.manifest.fonts)?;
            framing::apply_manifest(call, &engine.manifest);
            let writer = |stream| {
                let console = call.game.console.clone();
                Box::new(move |bytes: &[u8]| console.write(stream, bytes))
            };
            let sandbox = SandboxOptions {
                seed,
                read_script: Box::new(read_script),
                game_time: Box::new(|lua| Call::new(lua).world().time()),
                write_output: writer(Stream::Output),
                write_error: writer(Stream::Error),
                note_read: |lua, path, bytes| {
                    Call::new(lua).game.live.get().into_iter().for_each(|live| live.note_read(path, bytes))
                },
            };
            sandbox::install(call.lua, sandbox)?;
            api::install(call, call.push(List(args)));
            built_in::install(call.lua)
        })?;
        engine.random.1 = engine.random_state();
        Ok(engine)
    }

    fn random_state(&self) -> Option<[u64; 4]> {
        self.vm.lua().scope(|lua| lua.push(&self.random.0).random_state())
    }

    pub(crate) fn with<R>(&self, body: impl FnOnce(Call) -> vm::Result<R>) -> Result<R, ScriptError> {
        let settled = |call: Call| body(call).and_then(|result| api::ui::settle_widgets(call).map(|()| result));
        let outcome = self.vm.lua().scope(|lua| settled(Call::new(lua)));
        let mut world = self.game.world.borrow_mut();
        world.settle_sounds();
        world.cue_soundtracks();
        Ok(outcome?)
    }

    fn profiled(
        &self,
        first_stage: &'static str,
        body: impl FnOnce(Call) -> vm::Result<()>,
    ) -> Result<(), ScriptError> {
        self.game.tools.enter_stage(Some(first_stage));
        let outcome = self.with(|call| body(call).map(|()| call.stage("widgets' layout")));
        self.game.tools.enter_stage(None);
        outcome
    }

    /// Opens `game.json`'s scene, runs the main script, then calls `gw.load`.
    pub fn start(&mut self) -> Result<(), ScriptError> {
        self.profiled("start-up", |call| {
            if let Some(name) = &self.first_scene {
                let mut world = call.world();
                let scene = world.load_scene(name, &SpriteChoice::All)?;
                world.switch_scene(scene, false);
            }
            let scene = call.world().open_scene();
            api::make_handles(call, scene);
            match &self.main {
                Main::Script(path) => run_script(call.lua, path)?,
                Main::BuiltIn { name, source } => {
                    call.lua.load(source.as_bytes(), &format!("=[{name}]"), None)?.call(())?;
                }
                Main::None => {}
            }
            tick::call_back(call, "load", ())
        })
    }

    pub fn tick(&mut self, input: &TickInput) -> Result<(), ScriptError> {
        self.profiled("input", |call| tick::run(call, input))
    }

    /// Tells the game that it is ending.
    pub fn shut_down(&mut self) -> Result<(), ScriptError> {
        self.with(tick::shut_down)
    }

    /// Tells the listeners of `gw.on("error")` of the error that is ending the game.
    pub fn announce_error(&mut self, error: &ScriptError) -> Result<(), ScriptError> {
        self.with(|call| {
            tick::announce(call, "error", |event| {
                event.set("message", error.message.as_str());
                event.set("traceback", error.traceback.as_deref().unwrap_or_default());
            })
        })
    }

    pub fn draw(&mut self) -> FrameReport {
        self.game.draw()
    }

    /// The first half of [`Engine::draw`], which leaves the backbuffer as it is.
    #[doc(hidden)]
    pub fn paint(&mut self) {
        let (mut world, moment) = (self.game.world.borrow_mut(), self.game.framing.moment.get());
        self.game.painter.borrow_mut().paint_for(&mut world, moment, &mut *self.backbuffer());
    }

    /// The second half.
    #[doc(hidden)]
    pub fn draw_painted(&mut self) -> FrameReport {
        self.backbuffer().draw(self.game.painter.borrow().last_list(), self.game.world.borrow().library.pictures())
    }

    /// Starts the second half, if the backbuffer can do it by itself.
    #[doc(hidden)]
    pub fn begin_drawing(&mut self) {
        if let Some(backbuffer) = self.backbuffer().overlapping() {
            self.game.painter.borrow().begin_drawing(&self.game.world.borrow(), backbuffer);
        }
    }

    /// For every [`Engine::draw`] from now on.
    #[doc(hidden)]
    pub fn set_moment(&mut self, moment: Moment) {
        self.game.framing.moment.set(moment);
    }

    /// The most frames that the game wants in a second, where 0 is no limit.
    #[doc(hidden)]
    pub fn frame_rate(&self) -> Option<u32> {
        self.game.framing.frame_rate.get()
    }

    /// Whether the game wants frames between its ticks.
    #[doc(hidden)]
    pub fn interpolates(&self) -> bool {
        self.game.world.borrow().smoothing.interpolates
    }

    /// The frame's logical size.
    #[doc(hidden)]
    pub fn frame_size(&self) -> UVec2 {
        self.game.world.borrow().screen()
    }

    /// A frame that expands follows it in the next tick.
    #[doc(hidden)]
    pub fn set_window_size(&mut self, size: Option<UVec2>) {
        self.game.framing.window.set(size);
    }

    /// The window's size, if the frame follows it.
    #[doc(hidden)]
    pub fn followed_window(&self) -> Option<UVec2> {
        self.game.framing.followed_window()
    }

    pub fn backbuffer(&self) -> RefMut<'_, dyn Backbuffer> {
        RefMut::map(self.game.backbuffer.borrow_mut(), |backbuffer| backbuffer.as_mut())
    }

    /// Changes the renderer, from the next [`Engine::draw`] on.
    pub fn set_backbuffer(&mut self, backbuffer: Box<dyn Backbuffer>) {
        self.game.backbuffer.replace(backbuffer);
    }

    /// An empty scratch folder, unless it is replaced before [`Engine::start`].
    pub fn saves(&self) -> RefMut<'_, SaveFolder> {
        self.game.saves.borrow_mut()
    }

    /// The exit status, once the game has called `gw.quit`.
    pub fn quit_code(&self) -> Option<i32> {
        self.game.quit_code.get()
    }

    pub fn window(&self) -> WindowSettings {
        self.game.window.borrow().clone()
    }

    /// Whether the game wants the system's input method.
    pub fn wants_text(&self) -> bool {
        self.game.wants_text.get()
    }

    /// Where the game shows what is being typed, in screen pixels, if it has said.
    pub fn text_area(&self) -> Option<gondwana_runtime::Area> {
        self.game.text_area.get()
    }

    /// What the game asks of a pad's motors at present.
    pub fn rumble(&self, pad: u8) -> Rumble {
        self.game.input.borrow().rumble(Some(pad))
    }

    /// Tells the game that the player has changed this.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.game.window.borrow_mut().fullscreen = fullscreen;
    }

    pub fn audio(&self) -> std::cell::Ref<'_, gondwana_runtime::Audio> {
        std::cell::Ref::map(self.game.world.borrow(), |world| &world.audio)
    }

    /// What `gw.time` will be in the next tick.
    pub fn next_tick_time(&self) -> f64 {
        let world = self.game.world.borrow();
        world.time() + world.dt()
    }

    pub fn files(&self) -> Arc<GameFiles> {
        self.game.files.clone()
    }

    /// Outlines every collision rectangle, from the next [`Engine::draw`] on.
    pub fn show_collision(&mut self, show: bool) {
        self.game.painter.borrow_mut().show_collision = show;
    }

    /// For `gw.stats`, since the engine has no clock.
    pub fn set_timings(&mut self, timings: Timings) {
        self.game.timings.set(timings);
    }

    /// The same, with the rates, and the last frame's milliseconds: in all, updating and rendering.
    #[doc(hidden)]
    pub fn note_frame(&mut self, timings: Timings, rates: Rates, milliseconds: [f64; 3]) {
        self.set_timings(timings);
        self.game.rates.set(rates);
        let (mut times, now) = (self.game.frame_times.borrow_mut(), self.game.world.borrow().time());
        metrics::FRAME_TIMES.iter().zip(milliseconds).for_each(|(name, time)| _ = times.add(name, time, now));
    }

    /// The latest mean of each of the game's own metrics.
    #[doc(hidden)]
    pub fn own_metrics(&self) -> Vec<(String, f64)> {
        let latest = self.game.own_metrics.borrow().latest(self.game.world.borrow().time());
        latest.into_iter().map(|(name, window)| (name, window.mean())).collect()
    }

    #[doc(hidden)]
    pub fn set_outside(&mut self, outside: Rc<dyn Outside>) {
        self.game.dealings.host.replace(Some(outside));
    }

    /// Shows it whatever the game prints.
    #[doc(hidden)]
    pub fn set_listener(&mut self, listener: Listener) {
        self.game.console.0.replace(Some(listener));
    }

    #[doc(hidden)]
    pub fn set_log_level(&mut self, level: LogLevel) {
        self.game.log_level.set(level);
    }

    /// What `gw.stats` gives.
    pub fn metrics(&self) -> Metrics {
        metrics::measure(Call::new(self.vm.lua()))
    }

    /// The same for the same run, in every process and with any renderer.
    pub fn state_hash(&self) -> u64 {
        let mut digest = Digest::default();
        digest.add(self.game.schedule.borrow().state_hash(self.game.world.borrow().state_hash()));
        // The seed means nothing to a game that has drawn no number.
        digest.add(self.random_state().filter(|&state| Some(state) != self.random.1));
        digest.finish()
    }

    /// What was odd, but not wrong, in the files read and the frames drawn since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        let of_definitions = self.game.world.borrow_mut().library.catalog.take_warnings();
        let of_renderer = self.backbuffer().take_warning();
        self.game
            .files
            .take_warnings()
            .iter()
            .chain(&of_definitions)
            .map(ToString::to_string)
            .chain(of_renderer)
            .chain(self.game.plugins.reports.take())
            .chain(crate::behaviours::take_warnings(&self.game))
            .chain(self.game.world.borrow_mut().take_warnings())
            .filter(|_| self.game.log_level.get() <= LogLevel::Warn)
            .collect()
    }

    /// Makes the scripts that load from now on replaceable. A game that is not watched pays nothing for that.
    pub fn enable_reload(&mut self) {
        self.vm.lua().scope(|lua| {
            self.game.live.get_or_init(|| reload::Live::new(Call::new(lua), &self.manifest));
            sandbox::set_recompiler(lua, |lua, path, text, globals| match Call::new(lua).game.live.get() {
                Some(live) => live.scripts.load(lua, path, text, globals),
                None => Ok(None),
            });
        });
    }

    /// Applies what has changed in these files of the game's. One that the game has not used is passed over.
    pub fn reload(&mut self, paths: &[String]) -> Reloaded {
        let mut reloaded = self.vm.lua().scope(|lua| reload::reload(Call::new(lua), paths));
        if reloaded.failed.is_none() && !reloaded.applied.is_empty() {
            reloaded.failed = self.with(plugins::revive).err();
        }
        self.game.is_altered.update(|was| was || !reloaded.applied.is_empty() || reloaded.failed.is_some());
        reloaded
    }

    /// `game.json` as last applied.
    pub fn manifest(&self) -> Manifest {
        self.game.live.get().map_or_else(|| self.manifest.clone(), |live| live.manifest.borrow().clone())
    }

    /// Whether a reload has changed the game, so that it no longer runs as a fresh start would.
    pub fn has_reloaded(&self) -> bool {
        self.game.is_altered.get()
    }

    /// The edits that have turned out, since the last reload, to need a restart.
    pub fn take_notices(&mut self) -> Vec<String> {
        self.game.live.get().map_or(Vec::new(), |live| live.scripts.take_notices())
    }

    /// Adds `gw.test` and the names that go with it. With `accept_pictures`, a picture that differs is saved as right.
    pub fn enable_tests(&mut self, accept_pictures: bool) {
        self.vm.lua().scope(|lua| testing::install(Call::new(lua), accept_pictures));
    }

    /// Runs the top level of a test file, and gives the names of its tests.
    pub fn load_tests(&mut self, path: &str) -> Result<Vec<String>, ScriptError> {
        self.with(|call| testing::load(call, path))
    }

    /// Runs one of the tests that [`Engine::load_tests`] named.
    pub fn run_test(&mut self, index: usize) -> Result<(), ScriptError> {
        self.with(|call| testing::run(call, index))
    }
}
