//! Plays a game in a window, in real time. Between frames the process sleeps.

mod alarm;
mod debugged;
mod devices;
mod fingers;
mod game_window;
mod input_method;
mod opening;
#[cfg(feature = "gamepads")]
mod pads;
#[cfg(not(feature = "gamepads"))]
#[path = "no_pads.rs"]
mod pads;
mod presenter;
mod scaler;
mod shrinker;
mod software_presenter;

pub use pads::describe_pads;

use super::Desktop;
use super::ending::is_asked_to_end;
use crate::player::Player;
use alarm::Alarm;
use anyhow::{Context, Result, anyhow};
use game_window::{GameWindow, fresh_press};
use gondwana_scripting::ScriptError;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::KeyCode;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::WindowId;

/// The connection that windows open on.
pub struct Display(EventLoop<()>);

impl Display {
    /// Fails if there is no display. It is a step of its own so that this is known before any of the game runs.
    pub fn connect() -> Result<Self> {
        Self::connect_for("use --headless to run without one")
    }

    /// `advice` ends the message if there is none.
    pub fn connect_for(advice: &str) -> Result<Self> {
        EventLoop::new().map(Self).map_err(|error| {
            // winit puts its own source file and line before the reason.
            let error = error.to_string();
            let reason = error.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
            let reason = reason.map_or(error.as_str(), |(_, reason)| reason).trim_end_matches('.');
            anyhow!("no display to open a window on ({reason}); {advice}")
        })
    }

    #[cfg(feature = "studio")]
    pub fn into_events(self) -> EventLoop<()> {
        self.0
    }

    pub fn describe(&self) -> &'static str {
        match self.0.display_handle().map(|handle| handle.as_raw()) {
            Ok(RawDisplayHandle::Wayland(_)) => "Wayland",
            Ok(RawDisplayHandle::Xlib(_) | RawDisplayHandle::Xcb(_)) => "X11",
            _ => "the system's own",
        }
    }

    /// What another thread calls to end the wait for the next frame.
    pub fn waker(&self) -> impl Fn() + Clone + Send + use<> {
        let proxy = self.0.create_proxy();
        move || _ = proxy.send_event(())
    }

    /// Its `finish` must be called before the loop ends.
    fn application<'a>(&self, desktop: &'a Desktop, player: Player) -> Application<'a> {
        #[cfg(target_os = "linux")]
        if let Ok(RawDisplayHandle::Wayland(handle)) = self.0.display_handle().map(|handle| handle.as_raw()) {
            // SAFETY: `Application::finish` leaves the display before the loop ends and closes it.
            unsafe { desktop.surroundings.use_wayland(handle.display) };
        }
        let alarm = cfg!(windows).then(|| Alarm::start(self.waker()));
        Application { desktop, player: Some(player), window: None, alarm, outcome: Ok(0), is_ending: false }
    }

    /// Gives the exit status, when the game is over or the window is closed.
    pub fn play(self, desktop: &Desktop, player: Player) -> Result<i32> {
        let mut application = self.application(desktop, player);
        let ended = self.0.run_app(&mut application);
        application.finish();
        application.outcome.and_then(|status| ended.context("lost the display").map(|()| status))
    }
}

struct Application<'a> {
    desktop: &'a Desktop,
    /// Until the game has ended.
    player: Option<Player>,
    window: Option<GameWindow>,
    alarm: Option<Alarm>,
    outcome: Result<i32>,
    is_ending: bool,
}

impl Application<'_> {
    /// Acts on the open window, and notes a failure, or that the game is over.
    fn drive(&mut self, act: impl FnOnce(&mut GameWindow, &mut Player) -> Result<()>) {
        let Some(player) = &mut self.player else { return };
        if let Some(window) = self.window.as_mut().filter(|_| !self.is_ending) {
            self.outcome = act(window, player).map(|()| 0);
        }
        self.is_ending |= self.outcome.is_err() || player.is_over() || is_asked_to_end();
    }

    fn take_in(&mut self, id: WindowId, event: &WindowEvent) {
        let is_halted = self.player.as_ref().is_some_and(|player| player.is_halted() && !player.has_tool_open());
        if let WindowEvent::KeyboardInput { event: key, .. } = event {
            self.desktop.surroundings.key_labels.borrow_mut().learn(key);
        }
        match event {
            _ if self.window.as_ref().is_none_or(|window| window.id() != id) => {}
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.is_ending = true,
            _ if is_halted && fresh_press(event) == Some(KeyCode::Escape) => self.is_ending = true,
            _ => self.drive(|window, player| window.handle(event, player)),
        }
    }

    fn take_in_raw(&mut self, event: &DeviceEvent) {
        self.window.iter_mut().for_each(|window| window.devices.take_in_raw(event));
    }

    /// Tells the loop when to wake next, or to end.
    fn steer(&mut self, events: &ActiveEventLoop) {
        self.drive(|window, player| window.reopen_if_spoilt(events, player));
        let wake = self.player.as_ref().and_then(|player| self.desktop.next_wake(player));
        events.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
        self.alarm.iter().for_each(|alarm| alarm.set(wake));
        if self.is_ending {
            events.exit();
        }
    }

    fn finish(&mut self) {
        // The surface must go before the connection to the display does.
        self.window = None;
        match (self.player.take(), &self.outcome) {
            (Some(player), Ok(_)) => self.outcome = self.desktop.finish(player),
            // The fault is not the game's, so it may still save.
            (Some(player), Err(error)) if !error.is::<ScriptError>() => drop(player.finish()),
            _ => {}
        }
        self.desktop.surroundings.leave_display();
    }
}

impl ApplicationHandler for Application<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if let Some(player) = self.player.as_mut().filter(|_| self.window.is_none()) {
            match GameWindow::open(events, &self.desktop.renderers, player) {
                Ok(window) => self.window = Some(window),
                Err(error) => self.outcome = Err(error),
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        self.take_in(id, &event);
        self.steer(events);
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        self.take_in_raw(&event);
    }

    fn user_event(&mut self, events: &ActiveEventLoop, (): ()) {
        self.about_to_wait(events);
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.drive(GameWindow::frame_if_due);
        self.steer(events);
    }

    /// After Cmd+Q on macOS, the process ends as this returns.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.finish();
    }
}
