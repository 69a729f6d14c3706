//! Plays a game in a window, in real time. Between frames the process sleeps.

mod buttons;
mod clock;
mod devices;
mod fingers;
mod game_window;
mod input_method;
#[cfg(feature = "gamepads")]
mod pads;
#[cfg(not(feature = "gamepads"))]
#[path = "no_pads.rs"]
mod pads;
mod placement;
mod presenter;
mod scaler;
mod software_presenter;

pub use placement::Placement;

use crate::arguments::PlayOptions;
use crate::game::Game;
use crate::play::Play;
use anyhow::{Context, Result, anyhow};
use game_window::{GameWindow, fresh_press};
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::KeyCode;
use winit::window::WindowId;

/// Gives the exit status, when the game is over or the window is closed.
pub fn play(options: PlayOptions) -> Result<i32> {
    // With no window to show it in, a fault in the game's settings is still worth more than the lack of a display.
    let desktop = connect().or_else(|error| Game::open(options.game.as_ref(), &options.engine).and(Err(error)))?;
    let waker = desktop.create_proxy();
    let play = Play::start(options, move || _ = waker.send_event(()))?;
    let mut application = Application { play, window: None, outcome: Ok(()) };
    let ended = desktop.run_app(&mut application);
    application.outcome.and(ended.context("lost the display"))?;
    application.play.finish()
}

/// Fails if there is no display. It is a step of its own so that this is known before any of the game runs.
fn connect() -> Result<EventLoop<()>> {
    EventLoop::new().map_err(|error| {
        // winit puts its own source file and line before the reason.
        let error = error.to_string();
        let reason = error.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
        let reason = reason.map_or(error.as_str(), |(_, reason)| reason).trim_end_matches('.');
        anyhow!("no display to open a window on ({reason}); use --headless to run without one")
    })
}

struct Application {
    play: Play,
    window: Option<GameWindow>,
    outcome: Result<()>,
}

impl Application {
    /// Acts on the open window, and ends the loop on a failure or when the game is over.
    fn drive(&mut self, events: &ActiveEventLoop, act: impl FnOnce(&mut GameWindow, &mut Play) -> Result<()>) {
        if let Some(window) = self.window.as_mut().filter(|_| !events.exiting()) {
            self.outcome = act(window, &mut self.play);
            events.set_control_flow(window.next_wake(&self.play).map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
        }
        if self.outcome.is_err() || self.play.is_over() {
            events.exit();
        }
    }
}

impl ApplicationHandler for Application {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.window.is_none() {
            match GameWindow::open(events, &mut self.play) {
                Ok(window) => self.window = Some(window),
                Err(error) => self.outcome = Err(error),
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            _ if self.play.is_halted() && fresh_press(&event) == Some(KeyCode::Escape) => events.exit(),
            _ => self.drive(events, |window, play| window.handle(&event, play)),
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
