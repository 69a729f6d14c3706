//! The open window: paces frames, shows them under the overlay, and follows what the game and its settings ask for.

use super::clock::FrameClock;
use super::devices::Devices;
use super::input_method::InputMethod;
use super::pads::Pads;
use super::placement::{Placement, opening_size};
use super::presenter::Presenter;
use crate::overlay::Overlay;
use crate::play::{Control, Play};
use anyhow::{Context, Result};
use glam::UVec2;
use gondwana_formats::GameConfig;
use gondwana_scripting::WindowSettings;
use std::sync::Arc;
use std::time::{Duration, Instant};
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Window};

/// A watched game never sees these keys.
const CONTROLS: [(KeyCode, Control); 6] = [
    (KeyCode::F3, Control::ShowTimings),
    (KeyCode::F4, Control::ShowRegions),
    (KeyCode::F5, Control::Restart),
    (KeyCode::F6, Control::Replay),
    (KeyCode::F7, Control::Pause),
    (KeyCode::F8, Control::Step),
];

pub struct GameWindow {
    presenter: Presenter,
    window: Arc<Window>,
    /// As last given to the window.
    settings: WindowSettings,
    config: GameConfig,
    placement: Placement,
    overlay: Overlay,
    pub devices: Devices,
    pads: Pads,
    input_method: InputMethod,
    clock: FrameClock,
    frame_period: Duration,
    last_frame: Instant,
    next_frame: Instant,
}

impl GameWindow {
    pub fn open(events: &ActiveEventLoop, play: &mut Play) -> Result<Self> {
        let (config, settings) = (play.config().clone(), play.window());
        let frame = UVec2::from(config.size);
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let attributes = Window::default_attributes()
            .with_title(title(&settings))
            .with_inner_size(size_on(monitor, frame))
            .with_fullscreen(fullscreen(&settings));
        let window = events.create_window(attributes).context("cannot open a window; --headless runs without one")?;
        window.set_cursor_visible(settings.cursor_visible);
        let window = Arc::new(window);
        let presenter = Presenter::new(window.clone(), play.gpu(), &config);
        let clock = FrameClock::new(config.tick_rate.into());
        let frame_period = clock.frame_period(refresh_rate(&window));
        let pads = Pads::open();
        let now = Instant::now();
        Ok(Self {
            presenter,
            placement: Placement::new(frame, pixels(window.inner_size()), config.scaling),
            window,
            settings,
            config,
            overlay: Overlay::default(),
            devices: Devices::default(),
            pads,
            input_method: InputMethod::default(),
            clock,
            frame_period,
            last_frame: now,
            next_frame: now + frame_period,
        })
    }

    pub fn handle(&mut self, event: &WindowEvent, play: &mut Play) -> Result<()> {
        // First, so that what the pads did while the process slept falls before a change of focus or a resumption.
        self.poll_pads();
        if let WindowEvent::KeyboardInput { event: key, .. } = event
            && let Some(&(code, control)) = CONTROLS.iter().find(|(code, _)| key.physical_key == *code)
            && play.is_watched()
        {
            if fresh_press(event).is_some() || (code == KeyCode::F8 && key.repeat) {
                self.forgive_pause(play);
                play.obey(control, &mut self.devices.pending)?;
                // So that a step is taken before the next key, however soon that comes.
                self.frame_if_due(play)?;
            }
            return Ok(());
        }
        match event {
            WindowEvent::RedrawRequested => {
                self.update_overlay(play);
                self.present_all(play)?;
            }
            WindowEvent::Resized(size) => self.place(pixels(*size), play),
            WindowEvent::Occluded(false) => self.window.request_redraw(),
            WindowEvent::Moved(_) | WindowEvent::ScaleFactorChanged { .. } => {
                self.frame_period = self.clock.frame_period(refresh_rate(&self.window));
            }
            WindowEvent::KeyboardInput { event: key, .. } if key.physical_key == KeyCode::F11 => {
                if fresh_press(event).is_some() {
                    play.set_fullscreen(!self.settings.fullscreen);
                    self.follow(play);
                }
            }
            _ => self.devices.take_in(event, &self.placement),
        }
        Ok(())
    }

    /// Nothing while only a key or a save can change the picture.
    pub fn next_wake(&self, play: &Play) -> Option<Instant> {
        if play.is_impatient() { Some(Instant::now()) } else { (!play.is_still()).then_some(self.next_frame) }
    }

    pub fn frame_if_due(&mut self, play: &mut Play) -> Result<()> {
        self.forgive_pause(play);
        self.poll_pads();
        play.take_saves(&mut self.devices.pending)?;
        self.follow(play);
        if play.is_over() {
            return Ok(());
        }
        let ticks = self.ticks_due(Instant::now());
        let was_behind = self.presenter.is_behind();
        let (presenter, overlay) = (&mut self.presenter, self.overlay.image());
        play.frame(ticks, &mut self.devices.pending, |drawn| {
            presenter.present_changes(drawn, overlay, self.placement)
        })?;
        self.follow(play);
        if self.update_overlay(play) || (ticks > 0 && was_behind && self.presenter.is_behind()) {
            self.present_all(play)?;
        }
        Ok(())
    }

    fn poll_pads(&mut self) {
        self.pads.poll(!self.devices.has_lost_focus, &mut self.devices.pending);
    }

    /// No ticks are owed for the time that the game stood still.
    fn forgive_pause(&mut self, play: &Play) {
        if play.is_still() || play.is_replaying() {
            self.last_frame = Instant::now();
            self.next_frame = self.last_frame + self.frame_period;
        }
    }

    fn ticks_due(&mut self, now: Instant) -> u32 {
        if now < self.next_frame {
            return 0;
        }
        // Counted from the last deadline, so that waking late does not slow the rate.
        self.next_frame += self.frame_period;
        if self.next_frame <= now {
            self.next_frame = now + self.frame_period;
        }
        self.clock.advance((now - std::mem::replace(&mut self.last_frame, now)).as_secs_f64())
    }

    fn update_overlay(&mut self, play: &mut Play) -> bool {
        self.overlay.update(play.status(), self.placement, self.window.scale_factor())
    }

    fn present_all(&mut self, play: &mut Play) -> Result<()> {
        let overlay = self.overlay.image();
        match play.run() {
            Some(run) => run.with_frame(|drawn| self.presenter.present_all(Some(drawn), overlay, self.placement)),
            None => self.presenter.present_all(None, overlay, self.placement),
        }
    }

    fn place(&mut self, window: UVec2, play: &mut Play) {
        self.placement = Placement::new(self.config.size.into(), window, self.config.scaling);
        // A presenter needs the overlay to be of the window's size.
        self.update_overlay(play);
        self.window.request_redraw();
    }

    fn follow(&mut self, play: &mut Play) {
        let settings = play.window();
        if settings.title != self.settings.title {
            self.window.set_title(&title(&settings));
        }
        if settings.fullscreen != self.settings.fullscreen {
            self.window.set_fullscreen(fullscreen(&settings));
        }
        if settings.cursor_visible != self.settings.cursor_visible {
            self.window.set_cursor_visible(settings.cursor_visible);
        }
        self.settings = settings;
        self.input_method.follow(play, &self.window, self.placement);
        let is_felt = !(play.is_still() || play.is_replaying() || self.devices.has_lost_focus);
        let engine = play.run().filter(|_| is_felt).map(|run| &*run.engine());
        self.pads.rumble(|pad| engine.map(|engine| engine.rumble(pad)).unwrap_or_default());
        if *play.config() != self.config {
            self.reconfigure(play);
        }
    }

    fn reconfigure(&mut self, play: &mut Play) {
        let old = std::mem::replace(&mut self.config, play.config().clone());
        self.presenter.set_filter(self.config.filter);
        self.clock = FrameClock::new(self.config.tick_rate.into());
        self.frame_period = self.clock.frame_period(refresh_rate(&self.window));
        self.next_frame = self.last_frame + self.frame_period;
        let mut resized = None;
        if self.config.size != old.size && !self.settings.fullscreen && !self.window.is_maximized() {
            resized = self.window.request_inner_size(size_on(self.window.current_monitor(), self.config.size.into()));
        }
        self.place(resized.map_or(self.placement.window, pixels), play);
    }
}

/// The key that the player has just pressed, rather than held.
pub fn fresh_press(event: &WindowEvent) -> Option<KeyCode> {
    let WindowEvent::KeyboardInput { event, is_synthetic: false, .. } = event else { return None };
    let PhysicalKey::Code(code) = event.physical_key else { return None };
    (event.state.is_pressed() && !event.repeat).then_some(code)
}

fn size_on(monitor: Option<MonitorHandle>, frame: UVec2) -> PhysicalSize<u32> {
    let monitor = monitor.filter(|monitor| monitor.size().width > 1);
    let size = monitor.map_or(frame, |it| opening_size(frame, pixels(it.size()), it.scale_factor()));
    PhysicalSize::new(size.x, size.y)
}

/// winit panics on a NUL, and Wayland ends the connection on a message of over 4 KiB.
fn title(settings: &WindowSettings) -> String {
    settings.title.chars().filter(|character| !character.is_control()).take(256).collect()
}

fn fullscreen(settings: &WindowSettings) -> Option<Fullscreen> {
    settings.fullscreen.then_some(Fullscreen::Borderless(None))
}

fn refresh_rate(window: &Window) -> Option<f64> {
    Some(f64::from(window.current_monitor()?.refresh_rate_millihertz()?) / 1000.0)
}

fn pixels(size: PhysicalSize<u32>) -> UVec2 {
    UVec2::new(size.width, size.height)
}
