//! The open window: shows frames under the overlay, and follows what the game and its settings ask for.

use super::devices::Devices;
use super::input_method::InputMethod;
use super::opening::{attributes, fullscreen, pixels, refresh_rate, size_on, title};
use super::pads::Pads;
use super::presenter::Presenter;
use crate::desktop::Renderers;
use crate::keys;
use crate::player::{Control, Placement, Player};
use anyhow::{Context, Result};
use glam::UVec2;
use gondwana_formats::{GameConfig, Named};
use gondwana_runtime::input::InputEvent;
use gondwana_runtime::render::Backbuffer;
use gondwana_scripting::WindowSettings;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{Window, WindowId};

pub struct GameWindow {
    /// Shared with whoever paints while a script is stopped.
    presenter: Rc<RefCell<Presenter>>,
    pads: Pads,
    window: Arc<Window>,
    /// As last given to the window.
    settings: WindowSettings,
    config: GameConfig,
    placement: Placement,
    pub devices: Devices,
    input_method: InputMethod,
}

impl GameWindow {
    pub fn open(events: &ActiveEventLoop, renderers: &Renderers, player: &mut Player) -> Result<Self> {
        let (config, settings) = (player.config().clone(), player.window());
        let window = events.create_window(attributes(events, player));
        let window = Arc::new(window.context("cannot open a window; --headless runs without one")?);
        window.set_cursor_visible(settings.cursor_visible);
        let mut presenter = Presenter::new(window.clone(), renderers.gpu().as_ref(), &config);
        if let Some(gpu) = presenter.choose_adapter() {
            renderers.change_gpu(gpu);
            player.renew_backbuffer();
        }
        let pads = Pads::open();
        player.set_refresh_rate(refresh_rate(&window));
        player.set_window_size(pixels(window.inner_size()));
        player.restart_clock();
        Ok(Self {
            presenter: Rc::new(presenter.into()),
            placement: player.placement(pixels(window.inner_size())),
            window,
            settings,
            config,
            devices: Devices::default(),
            pads,
            input_method: InputMethod::default(),
        })
    }

    pub fn id(&self) -> WindowId {
        self.window.id()
    }

    /// What shows a frame at whatever size the window then has, with no player to ask.
    pub fn repainter(&self) -> impl Fn(&mut dyn Backbuffer) + use<> {
        let (presenter, window) = (self.presenter.clone(), self.window.clone());
        let (frame, scaling) = (self.placement.frame, self.config.scaling);
        move |drawn| {
            let placement = Placement::new(frame, pixels(window.inner_size()), scaling);
            // A lasting fault shows in the next frame too.
            _ = presenter.borrow_mut().present_all(Some(drawn), None, placement);
        }
    }

    /// Puts a new window in the place of one that can no longer be drawn in.
    pub fn reopen_if_spoilt(&mut self, events: &ActiveEventLoop, player: &mut Player) -> Result<()> {
        if !self.presenter.borrow().has_spoilt_window() {
            return Ok(());
        }
        let mut attributes = attributes(events, player).with_inner_size(self.window.inner_size());
        attributes.position = self.window.outer_position().ok().map(Into::into);
        self.window = Arc::new(events.create_window(attributes).context("cannot open a window")?);
        self.window.set_cursor_visible(self.settings.cursor_visible);
        (*self.presenter.borrow_mut(), self.input_method) =
            (Presenter::new(self.window.clone(), None, &self.config), InputMethod::default());
        self.place(pixels(self.window.inner_size()), player);
        Ok(())
    }

    pub fn handle(&mut self, event: &WindowEvent, player: &mut Player) -> Result<()> {
        // First, so that what the pads did while the process slept falls before a change of focus or a resumption.
        self.poll_pads();
        if let WindowEvent::KeyboardInput { event: key, .. } = event
            && let PhysicalKey::Code(code) = key.physical_key
            && let Some(control) = keys::button_of(code).and_then(|button| Control::of_key(button.name()))
            && player.is_watched()
        {
            if fresh_press(event).is_some() || (control.repeats() && key.repeat) {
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
            _ => {
                // A move of the pointer may take the place of the last.
                let pending = &self.devices.pending.events;
                let seen = pending.len() - usize::from(matches!(pending.last(), Some(InputEvent::PointerMove { .. })));
                self.devices.take_in(event, &self.placement);
                player.intercept(&mut self.devices.pending, seen)?;
            }
        }
        Ok(())
    }

    pub fn frame_if_due(&mut self, player: &mut Player) -> Result<()> {
        self.poll_pads();
        player.apply_changes(&mut self.devices.pending)?;
        self.follow(player);
        if player.is_over() {
            return Ok(());
        }
        let was_behind = self.presenter.borrow().is_behind();
        let has_ticked = player.frame(&mut self.devices.pending, |drawn, overlay| {
            self.presenter.borrow_mut().present_changes(drawn, overlay, self.placement)
        })?;
        self.follow(player);
        if self.update_overlay(player) || (has_ticked && was_behind && self.presenter.borrow().is_behind()) {
            self.present_all(player)?;
        }
        Ok(())
    }

    fn poll_pads(&mut self) {
        self.pads.poll(!self.devices.has_lost_focus, &mut self.devices.pending, &self.window);
    }

    fn update_overlay(&mut self, player: &mut Player) -> bool {
        player.update_overlay(self.placement, self.window.scale_factor())
    }

    fn present_all(&mut self, player: &mut Player) -> Result<()> {
        player.with_picture(|drawn, overlay| self.presenter.borrow_mut().present_all(drawn, overlay, self.placement))
    }

    fn place(&mut self, window: UVec2, player: &mut Player) {
        player.set_window_size(window);
        self.placement = player.placement(window);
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
        if player.placement(self.placement.window) != self.placement {
            self.place(self.placement.window, player);
        }
    }

    fn reconfigure(&mut self, player: &mut Player) {
        let old = std::mem::replace(&mut self.config, player.config().clone());
        self.presenter.borrow_mut().set_filter(self.config.filter);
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
