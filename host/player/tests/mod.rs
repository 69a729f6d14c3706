//! A player on a platform that is all in memory, with a clock that the test sets.

mod console;
mod overlap;
mod rewind;

use super::*;
use glam::UVec2;
use gondwana_formats::{GameFiles, Scaling};
use gondwana_runtime::input::{Button, InputEvent, TickInput};
use gondwana_runtime::render::{OverlappingBackbuffer, SoftwareOptions};
use gondwana_scripting::internal::{Deed, Question, Stream};
use std::cell::{Cell, RefCell};
use std::io::{self, Write};

#[derive(Default)]
struct Memory {
    main: &'static str,
    settings: Option<&'static str>,
    time: Cell<Duration>,
    reports: RefCell<Vec<String>>,
    changes: Cell<Option<Changes>>,
    recording: Recording,
    deeds: RefCell<Vec<String>>,
    /// In place of `main` and `settings`.
    folder: Option<std::path::PathBuf>,
    save_folder: Option<std::path::PathBuf>,
    /// What each reading of the clock adds, so that ticks take time.
    creep: Duration,
    printed: RefCell<String>,
}

#[derive(Clone, Default)]
struct Recording(Rc<RefCell<Vec<u8>>>);

impl Write for Recording {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Platform for Memory {
    fn now(&self) -> Duration {
        self.time.replace(self.time.get() + self.creep)
    }

    fn divert(&self, _: Stream, text: &[u8]) -> bool {
        self.printed.borrow_mut().push_str(&String::from_utf8_lossy(text));
        true
    }

    fn answer(&self, question: Question) -> Option<String> {
        Some(if question == Question::Now && self.creep.is_zero() {
            self.time.get().as_secs().to_string()
        } else {
            format!("the {question}")
        })
    }

    fn carry_out(&self, deed: Deed) {
        self.deeds.borrow_mut().push(format!("{deed:?}"));
    }

    fn random_seed(&self) -> u64 {
        7
    }

    fn report(&self, message: &dyn std::fmt::Display) {
        self.reports.borrow_mut().push(message.to_string());
    }

    fn open_files(&self) -> Result<GameFiles> {
        if let Some(folder) = &self.folder {
            return Ok(GameFiles::folder(folder)?);
        }
        let settings = self.settings.unwrap_or(r#"{ "size": [16, 16], "tick_rate": 50 }"#).as_bytes();
        Ok(GameFiles::embedded("game", [("main.lua", self.main.as_bytes()), ("game.json", settings)]))
    }

    fn take_changes(&self) -> Option<Changes> {
        self.changes.take()
    }

    fn saves(&self, _: &str) -> SaveFolder {
        self.save_folder.clone().map_or_else(SaveFolder::default, SaveFolder::at)
    }

    fn read_recording(&self) -> Result<Vec<u8>> {
        Ok(self.recording.0.borrow().clone())
    }

    fn create_recording(&self) -> io::Result<Box<dyn Write>> {
        self.recording.0.take();
        Ok(Box::new(self.recording.clone()))
    }

    fn new_backbuffer(&self) -> Box<dyn Backbuffer> {
        Box::new(OverlappingBackbuffer::new(SoftwareOptions { threads: Some(2), full_redraw: false }))
    }
}

struct Rig {
    memory: Rc<Memory>,
    player: Player,
    input: TickInput,
}

impl Rig {
    fn start(memory: Memory, tape: Option<TapeUse>) -> Self {
        let launch = Launch {
            log_level: Default::default(),
            start: Start::Usual,
            size: None,
            seed: None,
            args: Vec::new(),
            script_timeout: None,
            on_stuck: |_| {},
        };
        let (has_window, is_watched, halts_on_error) = (true, true, true);
        let settings = Settings {
            launch,
            has_window,
            is_watched,
            halts_on_error,
            is_shipped: false,
            last_tick: None,
            fullscreen: false,
            tape,
            is_unchecked: false,
            keeps_history: true,
            keeps_trace: false,
        };
        let memory = Rc::new(memory);
        Self { player: Player::start(memory.clone(), settings).unwrap(), memory, input: TickInput::default() }
    }

    fn pass(&self, milliseconds: u64) {
        self.memory.time.update(|time| time + Duration::from_millis(milliseconds));
    }

    /// Gives the count of ticks so far.
    fn frame_after(&mut self, milliseconds: u64) -> Result<u64> {
        self.pass(milliseconds);
        self.player.frame(&mut self.input, |_, _| Ok(()))?;
        Ok(self.player.run().unwrap().ticks())
    }

    fn obey(&mut self, control: Control) {
        self.player.obey(control, &mut self.input).unwrap();
    }

    fn ticks(&mut self) -> u64 {
        self.player.run().unwrap().ticks()
    }

    /// Runs exactly this many, and leaves the game paused.
    fn step(&mut self, count: u64) {
        for _ in 0..count {
            self.obey(Control::Step);
            self.frame_after(0).unwrap();
        }
    }

    /// As a window does it.
    fn send(&mut self, events: impl IntoIterator<Item = InputEvent>) {
        for event in events {
            let seen = self.input.events.len();
            self.input.events.push(event);
            self.player.intercept(&mut self.input, seen).unwrap();
            while self.player.timeline.as_ref().is_some_and(Timeline::is_seeking) {
                self.frame_after(0).unwrap();
            }
            let placement = self.player.placement(UVec2::new(800, 800));
            self.player.update_overlay(placement, 1.0);
        }
    }

    fn tap(&mut self, keys: &[Button]) {
        self.send(keys.iter().flat_map(|&key| [InputEvent::Down(key), InputEvent::Up(key)]));
    }

    fn ask(&mut self, line: &str) -> String {
        self.player.run_line(line).unwrap_or_else(|fault| fault)
    }

    /// A game in a folder of its own, which lasts as long as what comes with it.
    fn in_folder(files: &[(&str, &str)], tape: Option<TapeUse>) -> (Self, tempfile::TempDir) {
        let folder = tempfile::tempdir().unwrap();
        let game = folder.path().join("game");
        std::fs::create_dir(&game).unwrap();
        for (path, text) in [("game.json", r#"{ "size": [64, 64], "tick_rate": 10 }"#)].iter().chain(files) {
            std::fs::write(game.join(path), text).unwrap();
        }
        let (save_folder, creep) = (Some(folder.path().join("saves")), Duration::from_millis(2));
        (Self::start(Memory { folder: Some(game), save_folder, creep, ..Memory::default() }, tape), folder)
    }

    fn edit(&mut self, path: &str, old: &str, new: &str) {
        let file = self.memory.folder.as_ref().unwrap().join(path);
        let text = std::fs::read_to_string(&file).unwrap();
        assert!(text.contains(old));
        std::fs::write(file, text.replace(old, new)).unwrap();
        self.memory.changes.set(Some(Changes { saved: vec![path.into()], deleted: Vec::new() }));
        self.player.apply_changes(&mut self.input).unwrap();
    }

    fn hash(&mut self) -> u64 {
        self.player.run().unwrap().engine().state_hash()
    }
}

const MOVES_ON_A_KEY: &str = "local box = gw.view:add_rect { size = { 4, 4 } }
    function gw.update() if gw.input.down('a') then box.x = box.x + math.random(9) end end";

#[test]
fn ticks_follow_the_platforms_clock_and_a_pause_owes_none() {
    let mut rig = Rig::start(Memory::default(), None);
    assert_eq!([0, 19, 1, 60].map(|wait| rig.frame_after(wait).unwrap()), [0, 0, 1, 4]);
    assert_eq!(rig.player.next_wake(), Some(Duration::from_millis(100)));
    rig.obey(Control::Pause);
    assert_eq!(rig.player.next_wake(), None);
    rig.obey(Control::Step);
    assert_eq!(rig.frame_after(0).unwrap(), 5);
    rig.pass(5000);
    rig.obey(Control::Pause);
    assert_eq!(rig.frame_after(20).unwrap(), 6);
}

#[test]
fn an_error_halts_under_the_overlay_until_a_file_is_saved() {
    let main = "function gw.update() if gw.tick == 2 then error('oops') end end";
    let mut rig = Rig::start(Memory { main, ..Memory::default() }, None);
    assert_eq!([20, 20, 20].map(|wait| rig.frame_after(wait).unwrap()), [1, 2, 2]);
    assert!(rig.memory.reports.borrow()[0].starts_with("main.lua:1: oops"));
    assert!(rig.player.update_overlay(Placement::new(UVec2::splat(16), UVec2::splat(200), Scaling::Fit), 1.0));
    assert!(rig.player.with_picture(|frame, overlay| frame.is_some() && overlay.is_some()));

    rig.memory.changes.set(Some(Changes { saved: vec!["main.lua".into()], deleted: Vec::new() }));
    rig.player.apply_changes(&mut rig.input).unwrap();
    assert_eq!(rig.frame_after(20).unwrap(), 3);
}

#[test]
fn the_history_brings_a_restart_back_to_the_present() {
    let mut rig = Rig::start(Memory { main: MOVES_ON_A_KEY, ..Memory::default() }, None);
    rig.frame_after(40).unwrap();
    rig.input.events.push(InputEvent::Down(Button::A));
    rig.frame_after(60).unwrap();
    let before = rig.hash();
    rig.obey(Control::Replay);
    assert_ne!(rig.hash(), before);
    assert_eq!((rig.frame_after(0).unwrap(), rig.hash()), (5, before));
}

#[test]
fn ticks_that_are_played_again_get_the_same_answers_and_do_nothing_twice() {
    let main = "local label = gw.view:add_text {}
        function gw.update()
          label.text = label.text .. gw.system.now()
          if gw.tick == 2 then gw.system.clipboard = 'score' end
        end";
    let mut rig = Rig::start(Memory { main, ..Memory::default() }, Some(TapeUse::Record("tape".into())));
    let ticks = [20, 3000, 3000].map(|wait| rig.frame_after(wait).unwrap())[2];
    let before = rig.hash();
    rig.pass(60_000);
    rig.obey(Control::Replay);
    assert_eq!((rig.frame_after(0).unwrap(), rig.hash()), (ticks, before));
    assert_eq!(*rig.memory.deeds.borrow(), [r#"Copy("score")"#]);

    let memory = Memory { main, recording: rig.memory.recording.clone(), ..Memory::default() };
    let mut replay = Rig::start(memory, Some(TapeUse::Replay("tape".into())));
    while replay.frame_after(100).unwrap() < ticks {}
    assert_eq!((replay.hash(), replay.memory.deeds.borrow().len()), (before, 0));
}

#[test]
fn a_frame_rate_spaces_the_frames_and_leaves_the_ticks_alone() {
    let settings = Some(r#"{ "tick_rate": 50, "frame_rate": 10 }"#);
    let mut rig = Rig::start(Memory { settings, ..Memory::default() }, None);
    assert_eq!([20, 60, 40, 99, 1].map(|wait| rig.frame_after(wait).unwrap()), [1, 1, 6, 6, 11]);
}

#[test]
fn a_recording_replays_on_the_same_game_and_drifts_on_another() {
    let recorded = Memory { main: MOVES_ON_A_KEY, ..Memory::default() };
    let mut rig = Rig::start(recorded, Some(TapeUse::Record("tape".into())));
    rig.input.events.push(InputEvent::Down(Button::A));
    rig.frame_after(60).unwrap();
    let replay = |main| {
        let memory = Memory { main, recording: rig.memory.recording.clone(), ..Memory::default() };
        let mut replay = Rig::start(memory, Some(TapeUse::Replay("tape".into())));
        replay.frame_after(100).map(|ticks| (ticks, replay.player.is_over())).map_err(|error| error.to_string())
    };
    assert_eq!(replay(MOVES_ON_A_KEY), Ok((3, true)));
    assert!(
        replay("gw.view:add_rect { size = { 4, 4 } }").unwrap_err().starts_with("tape: the replay drifts at tick 1")
    );
}

#[test]
fn a_driver_that_follows_the_display_gets_a_tick_from_a_frame_that_comes_early() {
    let mut rig = Rig::start(Memory::default(), None);
    rig.player.follow_display();
    assert_eq!([19, 21, 18, 1].map(|wait| rig.frame_after(wait).unwrap()), [1, 2, 3, 3]);
    rig.player.hasten_tick();
    assert_eq!(rig.frame_after(0).unwrap(), 4);
}

#[test]
fn with_interpolation_every_refresh_shows_another_picture_of_the_same_state() {
    let main = "gw.scene:add_layer { size = { 400, 1 }, tile = { 8, 8 } }:spawn { frame = gw.solid('#ffffff', 8, 8), vx = 30 }";
    let play_a_second = |settings| {
        let mut rig = Rig::start(Memory { main, settings: Some(settings), ..Memory::default() }, None);
        rig.player.set_refresh_rate(Some(144.0));
        let mut edges = Vec::new();
        while rig.player.run().unwrap().ticks() < 70 {
            rig.memory.time.set(rig.player.next_wake().unwrap().max(rig.memory.now()));
            let is_counted = rig.player.run().unwrap().ticks() >= 10;
            let note_edge = |drawn: &mut dyn Backbuffer, _: Option<&Image>| {
                edges
                    .extend(drawn.frame().pixels().iter().position(|pixel| pixel.0 == u32::MAX).filter(|_| is_counted));
                Ok(())
            };
            rig.player.frame(&mut rig.input, note_edge).unwrap();
        }
        assert!(edges.is_sorted_by(|a, b| a < b), "{edges:?}");
        (edges.len(), rig.hash())
    };
    let (smooth, plain) =
        (play_a_second(r#"{ "size": [400, 8], "interpolate": true }"#), play_a_second(r#"{ "size": [400, 8] }"#));
    assert!(smooth.0.abs_diff(144) <= 1, "{} frames", smooth.0);
    assert_eq!((plain.0, plain.1), (60, smooth.1));
}

#[test]
fn the_windows_size_is_input_that_replays_and_the_history_keep() {
    let (main, settings) = (
        "gw.on('resize', function(to) gw.view:add_rect { position = { gw.tick, 0 }, size = { to.width, to.height } } end)",
        Some(r#"{ "size": [16, 16], "tick_rate": 50, "scaling": "expand" }"#),
    );
    let play = |rig: &mut Rig| {
        for window in [[64, 32], [0, 0], [32, 48]] {
            rig.player.set_window_size(window.into());
            rig.frame_after(40).unwrap();
        }
        assert_eq!(rig.player.placement(UVec2::new(32, 48)).frame, UVec2::new(16, 24));
        rig.hash()
    };
    let mut rig = Rig::start(Memory { main, settings, ..Memory::default() }, Some(TapeUse::Record("tape".into())));
    let hash = play(&mut rig);

    let memory = Memory { main, settings, recording: rig.memory.recording.clone(), ..Memory::default() };
    let mut replay = Rig::start(memory, Some(TapeUse::Replay("tape".into())));
    replay.player.set_window_size(UVec2::new(500, 100));
    assert_eq!((replay.frame_after(140).unwrap(), replay.hash()), (6, hash));

    rig.obey(Control::Replay);
    assert_eq!((rig.frame_after(0).unwrap(), rig.hash()), (6, hash));
}
