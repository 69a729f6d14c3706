//! The open window: shows frames under the overlay, and follows what the game and its settings ask for.

use super::devices::Devices;
use super::input_method::InputMethod;
use super::pads::Pads;
use super::presenter::Presenter;
use crate::player::{Control, Player};
use crate::player::{Placement, opening_size};
use anyhow::{Context, Result};
use glam::UVec2;
use gondwana_formats::GameConfig;
use gondwana_runtime::render::Gpu;
use gondwana_scripting::WindowSettings;
use std::sync::Arc;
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
    pub devices: Devices,
    pads: Pads,
    input_method: InputMethod,
}

impl GameWindow {
    pub fn open(events: &ActiveEventLoop, gpu: Option<&Gpu>, player: &mut Player) -> Result<Self> {
        let (config, settings) = (player.config().clone(), player.window());
        let frame = UVec2::from(config.size);
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let attributes = Window::default_attributes()
            .with_title(title(&settings))
            .with_inner_size(size_on(monitor, frame))
            .with_fullscreen(fullscreen(&settings));
        let window = events.create_window(attributes).context("cannot open a window; --headless runs without one")?;
        window.set_cursor_visible(settings.cursor_visible);
        let window = Arc::new(window);
        let presenter = Presenter::new(window.clone(), gpu, &config);
        let pads = Pads::open();
        player.set_refresh_rate(refresh_rate(&window));
        player.restart_clock();
        Ok(Self {
            presenter,
            placement: Placement::new(frame, pixels(window.inner_size()), config.scaling),
            window,
            settings,
            config,
            devices: Devices::default(),
            pads,
            input_method: InputMethod::default(),
        })
    }

    pub fn handle(&mut self, event: &WindowEvent, player: &mut Player) -> Result<()> {
        // First, so that what the pads did while the process slept falls before a change of focus or a resumption.
        self.poll_pads();
        if let WindowEvent::KeyboardInput { event: key, .. } = event
            && let Some(&(code, control)) = CONTROLS.iter().find(|(code, _)| key.physical_key == *code)
            && player.is_watched()
        {
            if fresh_press(event).is_some() || (code == KeyCode::F8 && key.repeat) {
                player.obey(control, &mut self.devices.pending)?;
                // So that a step is taken before the next key, however soon that comes.
                self.frame_if_due(player)?;
            }
            return Ok(());
        }
        match event {
            WindowEvent::RedrawRequested => {
                self.update_overlay(player);
                self.present_all(player)?;
            }
            WindowEvent::Resized(size) => self.place(pixels(*size), player),
            WindowEvent::Occluded(false) => self.window.request_redraw(),
            WindowEvent::Moved(_) | WindowEvent::ScaleFactorChanged { .. } => {
                player.set_refresh_rate(refresh_rate(&self.window))
            }
            WindowEvent::KeyboardInput { event: key, .. } if key.physical_key == KeyCode::F11 => {
                if fresh_press(event).is_some() {
                    player.set_fullscreen(!self.settings.fullscreen);
                    self.follow(player);
                }
            }
            _ => self.devices.take_in(event, &self.placement),
        }
        Ok(())
    }

    pub fn frame_if_due(&mut self, player: &mut Player) -> Result<()> {
        self.poll_pads();
        player.take_saves(&mut self.devices.pending)?;
        self.follow(player);
        if player.is_over() {
            return Ok(());
        }
        let was_behind = self.presenter.is_behind();
        let has_ticked = player.frame(&mut self.devices.pending, |drawn, overlay| {
            self.presenter.present_changes(drawn, overlay, self.placement)
        })?;
        self.follow(player);
        if self.update_overlay(player) || (has_ticked && was_behind && self.presenter.is_behind()) {
            self.present_all(player)?;
        }
        Ok(())
    }

    fn poll_pads(&mut self) {
        self.pads.poll(!self.devices.has_lost_focus, &mut self.devices.pending);
    }

    fn update_overlay(&mut self, player: &mut Player) -> bool {
        player.update_overlay(self.placement, self.window.scale_factor())
    }

    fn present_all(&mut self, player: &mut Player) -> Result<()> {
        player.with_picture(|drawn, overlay| self.presenter.present_all(drawn, overlay, self.placement))
    }

    fn place(&mut self, window: UVec2, player: &mut Player) {
        self.placement = Placement::new(self.config.size.into(), window, self.config.scaling);
        // A presenter needs the overlay to be of the window's size.
        self.update_overlay(player);
        self.window.request_redraw();
    }

    fn follow(&mut self, player: &mut Player) {
        let settings = player.window();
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
        self.input_method.follow(player, &self.window, self.placement);
        let is_felt = !(player.is_still() || player.is_replaying() || self.devices.has_lost_focus);
        let engine = player.run().filter(|_| is_felt).map(|run| &*run.engine());
        self.pads.rumble(|pad| engine.map(|engine| engine.rumble(pad)).unwrap_or_default());
        if *player.config() != self.config {
            self.reconfigure(player);
        }
    }

    fn reconfigure(&mut self, player: &mut Player) {
        let old = std::mem::replace(&mut self.config, player.config().clone());
        self.presenter.set_filter(self.config.filter);
        let mut resized = None;
        if self.config.size != old.size && !self.settings.fullscreen && !self.window.is_maximized() {
            resized = self.window.request_inner_size(size_on(self.window.current_monitor(), self.config.size.into()));
        }
        self.place(resized.map_or(self.placement.window, pixels), player);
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
