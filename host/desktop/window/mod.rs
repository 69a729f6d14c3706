//! Plays a game in a window, in real time. Between frames the process sleeps.

mod buttons;
mod devices;
mod fingers;
mod game_window;
mod input_method;
#[cfg(feature = "gamepads")]
mod pads;
#[cfg(not(feature = "gamepads"))]
#[path = "no_pads.rs"]
mod pads;
mod presenter;
mod scaler;
mod software_presenter;

use super::Desktop;
use crate::player::Player;
use anyhow::{Context, Result, anyhow};
use game_window::{GameWindow, fresh_press};
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::KeyCode;
use winit::window::WindowId;

/// The connection that windows open on.
pub struct Display(EventLoop<()>);

impl Display {
    /// Fails if there is no display. It is a step of its own so that this is known before any of the game runs.
    pub fn connect() -> Result<Self> {
        EventLoop::new().map(Self).map_err(|error| {
            // winit puts its own source file and line before the reason.
            let error = error.to_string();
            let reason = error.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
            let reason = reason.map_or(error.as_str(), |(_, reason)| reason).trim_end_matches('.');
            anyhow!("no display to open a window on ({reason}); use --headless to run without one")
        })
    }

    /// What another thread calls to end the wait for the next frame.
    pub fn waker(&self) -> impl Fn() + Send + use<> {
        let proxy = self.0.create_proxy();
        move || _ = proxy.send_event(())
    }

    /// Gives the exit status, when the game is over or the window is closed.
    pub fn play(self, desktop: &Desktop, player: Player) -> Result<i32> {
        let mut application = Application { desktop, player, window: None, outcome: Ok(()) };
        let ended = self.0.run_app(&mut application);
        application.outcome.and(ended.context("lost the display"))?;
        desktop.finish(application.player)
    }
}

struct Application<'a> {
    desktop: &'a Desktop,
    player: Player,
    window: Option<GameWindow>,
    outcome: Result<()>,
}

impl Application<'_> {
    /// Acts on the open window, and ends the loop on a failure or when the game is over.
    fn drive(&mut self, events: &ActiveEventLoop, act: impl FnOnce(&mut GameWindow, &mut Player) -> Result<()>) {
        if let Some(window) = self.window.as_mut().filter(|_| !events.exiting()) {
            self.outcome = act(window, &mut self.player);
            events.set_control_flow(
                self.desktop.next_wake(&self.player).map_or(ControlFlow::Wait, ControlFlow::WaitUntil),
            );
        }
        if self.outcome.is_err() || self.player.is_over() {
            events.exit();
        }
    }
}

impl ApplicationHandler for Application<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.window.is_none() {
            match GameWindow::open(events, self.desktop.renderers.gpu(), &mut self.player) {
                Ok(window) => self.window = Some(window),
                Err(error) => self.outcome = Err(error),
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            _ if self.player.is_halted() && fresh_press(&event) == Some(KeyCode::Escape) => events.exit(),
            _ => self.drive(events, |window, player| window.handle(&event, player)),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let Some(window) = &mut self.window {
            window.devices.take_in_raw(&event);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.drive(events, GameWindow::frame_if_due);
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the connection to the display does.
        self.window = None;
    }
}
