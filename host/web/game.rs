//! A game that is playing, as the page's scripts drive it.

use super::platform::Page;
use super::screen::{GpuCanvas, Screen};
use super::{Files, Options, Origin, thrown, warn};
use crate::player::{Control, Event, Player, Settings, TapeUse};
use glam::UVec2;
use gondwana_formats::{Filter, Rect};
use gondwana_runtime::Mixer;
use gondwana_runtime::input::{MOST_PADS, Rumble, TickInput};
use gondwana_runtime::render::fallback_warning;
use serde_json::json;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Game {
    player: Player,
    page: Rc<Page>,
    screen: Screen,
    input: TickInput,
    has_overlay: bool,
}

#[wasm_bindgen]
impl Game {
    /// `options` is JSON. `replay` is the recording that it names, if any.
    #[wasm_bindgen(constructor)]
    pub fn new(files: &Files, options: &str, replay: Vec<u8>, canvas: Option<GpuCanvas>) -> Result<Game, JsError> {
        let options: Options = serde_json::from_str(options)?;
        let (has_window, is_loose) = (!options.is_headless, matches!(files.origin, Origin::Loose(_)));
        let recording = options.is_recorded.then(|| TapeUse::Record("the recording".into()));
        let settings = Settings {
            launch: options.launch().map_err(thrown)?,
            has_window,
            is_watched: is_loose && has_window,
            halts_on_error: has_window,
            is_shipped: !is_loose,
            last_tick: options.frames,
            fullscreen: false,
            tape: options.replay.map(TapeUse::Replay).or(recording),
            is_unchecked: false,
            keeps_history: is_loose && has_window,
            keeps_trace: false,
        };
        let window = canvas.map(|canvas| canvas.0);
        let page = Rc::new(Page::new(files.clone(), replay, window.as_ref().map(|window| window.gpu().clone())));
        let mut player = Player::start(page.clone(), settings).map_err(thrown)?;
        player.follow_display();
        Ok(Self { player, page, screen: Screen::new(window), input: TickInput::default(), has_overlay: false })
    }

    /// Adds an event, written as a recording has it, to the next tick's input.
    pub fn input(&mut self, event: &str) -> Result<(), JsError> {
        let seen = self.input.events.len();
        self.input.events.push(serde_json::from_str::<Event>(event)?.into_input().map_err(thrown)?);
        self.player.intercept(&mut self.input, seen).map_err(thrown)
    }

    /// Says whether the key is one of the author's, which a watched game never sees.
    pub fn control(&mut self, key: &str, is_down: bool, is_repeat: bool) -> Result<bool, JsError> {
        let Some(control) = Control::of_key(key).filter(|_| self.player.is_watched()) else { return Ok(false) };
        if is_down && (!is_repeat || control.repeats()) {
            self.player.obey(control, &mut self.input).map_err(thrown)?;
        }
        Ok(true)
    }

    /// Tells of a file that [`Files::put`] has changed.
    #[wasm_bindgen(js_name = noteChange)]
    pub fn note_change(&mut self, path: String, is_deleted: bool) {
        let mut changes = self.page.changes.borrow_mut();
        let changes = changes.get_or_insert_default();
        (if is_deleted { &mut changes.deleted } else { &mut changes.saved }).push(path);
    }

    /// Runs the ticks that are due and shows the frame. Says whether the game goes on.
    pub fn frame(&mut self) -> Result<bool, JsError> {
        self.player.apply_changes(&mut self.input).map_err(thrown)?;
        if !self.player.is_over() {
            let shown = self.player.frame(&mut self.input, |drawn, _| {
                self.screen.present(drawn);
                Ok(())
            });
            shown.map_err(thrown)?;
        }
        Ok(!self.player.is_over())
    }

    /// Runs a tick whether or not one is due, so that the game hears of what is waiting.
    #[wasm_bindgen(js_name = tickNow)]
    pub fn tick_now(&mut self) -> Result<(), JsError> {
        self.player.hasten_tick();
        self.frame().map(drop)
    }

    /// Draws the overlay for a page of this many device pixels, and gives what the game asks of the page, as JSON.
    pub fn layout(&mut self, width: u32, height: u32, scale_factor: f64) -> String {
        let config = self.player.config().clone();
        self.player.set_window_size(UVec2::new(width, height));
        let placement = self.player.placement(UVec2::new(width, height));
        // A shipped game's only overlay is the error, which the page shows as text that can be copied.
        if self.player.is_watched() && self.player.update_overlay(placement, scale_factor) {
            let drawn = self.player.with_picture(|_, overlay| overlay.map(|image| self.screen.present_overlay(image)));
            self.has_overlay = drawn.is_some();
        }
        let (window, error) = (self.player.window(), self.player.error());
        let is_felt = !(self.player.is_still() || self.player.is_replaying());
        let engine = self.player.run().map(|run| &*run.engine()).filter(|_| error.is_none());
        let typing = engine.filter(|engine| engine.wants_text());
        let motors = |pad| engine.filter(|_| is_felt).map(|engine| engine.rumble(pad)).unwrap_or_default();
        let Rect { x, y, w, h } = placement.rect;
        let wishes = json!({
            "title": window.title,
            "isFullscreen": window.fullscreen,
            "hasCursor": window.cursor_visible,
            "size": placement.frame.to_array(),
            "rect": [x, y, w, h],
            "isSmooth": config.filter == Filter::Linear,
            "isOnGpu": self.screen.gpu.is_some(),
            "hasOverlay": self.has_overlay,
            "wantsText": typing.is_some(),
            "textCorner": typing.and_then(|engine| engine.text_area()).map(|area| area.min.to_array()),
            "motors": Vec::from_iter((1..=MOST_PADS).map(motors).map(|Rumble { strong, weak }| [strong, weak])),
            "error": error,
        });
        wishes.to_string()
    }

    #[wasm_bindgen(js_name = setFullscreen)]
    pub fn set_fullscreen(&mut self, is_fullscreen: bool) {
        self.player.set_fullscreen(is_fullscreen);
    }

    /// No ticks are owed for the time that the page was hidden.
    #[wasm_bindgen(js_name = restartClock)]
    pub fn restart_clock(&mut self) {
        self.player.restart_clock();
    }

    /// For when WebGL has lost its context, which wgpu does not notice.
    #[wasm_bindgen(js_name = leaveGpu)]
    pub fn leave_gpu(&mut self) {
        warn(&fallback_warning("the GPU was lost"));
        (self.screen.gpu, *self.page.gpu.borrow_mut()) = (None, None);
        self.player.renew_backbuffer();
    }

    /// The next frames of sound: all of the left channel, then all of the right.
    pub fn mix(&mut self, rate: u32, frames: usize) -> Vec<f32> {
        let mut block = vec![[0.0; 2]; frames];
        self.page.mixer.borrow_mut().get_or_insert_with(|| Mixer::new(rate)).render(&mut block);
        [0, 1].into_iter().flat_map(|side| block.iter().map(move |frame| frame[side])).collect()
    }

    /// Ends the game, and gives its exit status.
    pub fn finish(self) -> Result<i32, JsError> {
        self.player.finish().map_err(thrown)
    }
}
