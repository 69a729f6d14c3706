//! Plays a run in a window, in real time. Between frames the process sleeps.

mod buttons;
mod clock;
mod devices;
mod placement;
mod presenter;
mod scaler;

use crate::run::Run;
use anyhow::{Context, Result, anyhow};
use clock::FrameClock;
use devices::Devices;
use glam::UVec2;
use gondwana_formats::{GameConfig, Scaling};
use gondwana_scripting::WindowSettings;
use placement::{Placement, opening_size};
use presenter::Presenter;
use std::rc::Rc;
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::KeyCode;
use winit::window::{Fullscreen, Window, WindowId};

/// Fails if there is no display. It is a step of its own so that this is known before any of the game runs.
pub fn connect() -> Result<EventLoop<()>> {
    EventLoop::new().map_err(|error| {
        // winit puts its own source file and line before the reason.
        let error = error.to_string();
        let reason = error.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
        let reason = reason.map_or(error.as_str(), |(_, reason)| reason).trim_end_matches('.');
        anyhow!("no display to open a window on ({reason}); use --headless to run without one")
    })
}

/// Returns when the run is over or the window is closed.
pub fn play(desktop: EventLoop<()>, run: &mut Run, config: &GameConfig) -> Result<()> {
    let mut application = Application { run, config, window: None, outcome: Ok(()) };
    let ended = desktop.run_app(&mut application);
    application.outcome.and(ended.context("lost the display"))
}

struct Application<'a> {
    run: &'a mut Run,
    config: &'a GameConfig,
    window: Option<GameWindow>,
    outcome: Result<()>,
}

impl Application<'_> {
    /// Acts on the open window, and ends the loop on a failure or when the run is over.
    fn drive(&mut self, events: &ActiveEventLoop, act: impl FnOnce(&mut GameWindow, &mut Run) -> Result<()>) {
        if let Some(window) = self.window.as_mut().filter(|_| !events.exiting()) {
            self.outcome = act(window, self.run);
            events.set_control_flow(ControlFlow::WaitUntil(window.next_frame));
        }
        if self.outcome.is_err() || self.run.is_over() {
            events.exit();
        }
    }
}

impl ApplicationHandler for Application<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.window.is_none() {
            match GameWindow::open(events, self.config, self.run.engine().window()) {
                Ok(window) => self.window = Some(window),
                Err(error) => self.outcome = Err(error),
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            _ => self.drive(events, |window, run| window.handle(&event, run)),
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

struct GameWindow {
    presenter: Presenter,
    window: Rc<Window>,
    /// As last given to the window.
    settings: WindowSettings,
    scaling: Scaling,
    placement: Placement,
    devices: Devices,
    clock: FrameClock,
    frame_period: Duration,
    last_frame: Instant,
    next_frame: Instant,
}

impl GameWindow {
    fn open(events: &ActiveEventLoop, config: &GameConfig, settings: WindowSettings) -> Result<Self> {
        let frame = UVec2::from(config.size);
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let monitor = monitor.filter(|monitor| monitor.size().width > 1);
        let size = monitor.as_ref().map_or(frame, |it| opening_size(frame, pixels(it.size()), it.scale_factor()));
        let attributes = Window::default_attributes()
            .with_title(title(&settings))
            .with_inner_size(PhysicalSize::new(size.x, size.y))
            .with_fullscreen(fullscreen(&settings));
        let window = events.create_window(attributes).context("cannot open a window; --headless runs without one")?;
        window.set_cursor_visible(settings.cursor_visible);
        let window = Rc::new(window);
        let presenter = Presenter::new(window.clone(), config.filter)?;
        let clock = FrameClock::new(config.tick_rate.into());
        let frame_period = clock.frame_period(refresh_rate(&window));
        let now = Instant::now();
        Ok(Self {
            presenter,
            placement: Placement::new(frame, pixels(window.inner_size()), config.scaling),
            window,
            settings,
            scaling: config.scaling,
            devices: Devices::default(),
            clock,
            frame_period,
            last_frame: now,
            next_frame: now + frame_period,
        })
    }

    fn handle(&mut self, event: &WindowEvent, run: &mut Run) -> Result<()> {
        match event {
            WindowEvent::RedrawRequested => {
                run.with_frame(|backbuffer| self.presenter.present_all(backbuffer, self.placement))?;
            }
            WindowEvent::Resized(size) => {
                self.placement = Placement::new(self.placement.frame, pixels(*size), self.scaling);
                self.window.request_redraw();
            }
            WindowEvent::Moved(_) | WindowEvent::ScaleFactorChanged { .. } => {
                self.frame_period = self.clock.frame_period(refresh_rate(&self.window));
            }
            WindowEvent::KeyboardInput { event, is_synthetic, .. } if event.physical_key == KeyCode::F11 => {
                if event.state.is_pressed() && !event.repeat && !is_synthetic {
                    run.engine().set_fullscreen(!self.settings.fullscreen);
                    self.apply(run.engine().window());
                }
            }
            _ => self.devices.take_in(event, &self.placement),
        }
        Ok(())
    }

    fn frame_if_due(&mut self, run: &mut Run) -> Result<()> {
        let now = Instant::now();
        if now < self.next_frame || run.is_over() {
            return Ok(());
        }
        // Counted from the last deadline, so that waking late does not slow the rate.
        self.next_frame += self.frame_period;
        if self.next_frame <= now {
            self.next_frame = now + self.frame_period;
        }
        let ticks = self.clock.advance((now - self.last_frame).as_secs_f64());
        self.last_frame = now;
        if ticks > 0 {
            run.frame(ticks, &mut self.devices.pending, |drawn| self.presenter.present_changes(drawn, self.placement))?;
            self.apply(run.engine().window());
        }
        Ok(())
    }

    fn apply(&mut self, settings: WindowSettings) {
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
    }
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
