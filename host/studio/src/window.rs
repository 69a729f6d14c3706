//! Studio's window. It draws only when something has happened, and sleeps in between.

use crate::{Raster, Studio};
use egui::{ViewportBuilder, ViewportId};
use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::Instant;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

const SIZE: [f32; 2] = [1440.0, 900.0];
const FRAME: std::time::Duration = std::time::Duration::from_micros(16_000);

type Outcome = Result<(), Box<dyn std::error::Error>>;

struct Screen {
    window: Rc<Window>,
    surface: softbuffer::Surface<Rc<Window>, Rc<Window>>,
    input: egui_winit::State,
}

struct Application {
    studio: Studio,
    raster: Raster,
    screen: Option<Screen>,
    title: String,
    next_frame: Option<Instant>,
    outcome: Outcome,
}

impl Studio {
    /// Shows it in a window until that is closed.
    pub fn run(self, events: EventLoop<()>) -> Outcome {
        let (waker, own_thread) = (events.create_proxy(), std::thread::current().id());
        self.context().set_request_repaint_callback(move |_| {
            if std::thread::current().id() != own_thread {
                _ = waker.send_event(());
            }
        });
        let (raster, screen, title, next_frame) = Default::default();
        let mut application = Application { studio: self, raster, screen, title, next_frame, outcome: Ok(()) };
        events.run_app(&mut application)?;
        application.outcome
    }
}

impl Application {
    fn open(&mut self, events: &ActiveEventLoop) -> Outcome {
        let (context, monitor) =
            (self.studio.context().clone(), events.primary_monitor().or(events.available_monitors().next()));
        let room = monitor.map(|it| it.size().to_logical::<f32>(it.scale_factor())).filter(|room| room.width > 1.0);
        let size = room.map_or(SIZE, |room| [SIZE[0].min(room.width), SIZE[1].min(room.height)]);
        let builder = ViewportBuilder::default().with_title("Studio").with_app_id("gondwana-studio");
        let window = Rc::new(egui_winit::create_window(
            &context,
            events,
            &builder.with_inner_size(size).with_min_inner_size([640.0, 420.0]),
        )?);
        let surface = softbuffer::Surface::new(&softbuffer::Context::new(window.clone())?, window.clone())?;
        let (density, side) = (Some(window.scale_factor() as f32), Some(gondwana_formats::limits::IMAGE_SIDE));
        let input = egui_winit::State::new(context, ViewportId::ROOT, &window, density, None, side);
        self.screen = Some(Screen { window, surface, input });
        Ok(())
    }

    fn draw(&mut self) -> Outcome {
        let Some(Screen { window, surface, input }) = &mut self.screen else { return Ok(()) };
        let (context, began) = (self.studio.context().clone(), Instant::now());
        let mut output = context.run_ui(input.take_egui_input(window), |ui| self.studio.show(ui));
        input.handle_platform_output(window, output.platform_output);
        let delay = output.viewport_output.get(&ViewportId::ROOT).map(|viewport| viewport.repaint_delay.max(FRAME));
        self.next_frame = delay.and_then(|delay| began.checked_add(delay));
        if self.title != self.studio.title() {
            self.title = self.studio.title();
            window.set_title(&self.title);
        }
        let size = window.inner_size();
        let [width, height] = [size.width, size.height].map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN));
        let (primitives, density) =
            (context.tessellate(output.shapes, output.pixels_per_point), output.pixels_per_point);
        let shown = surface.resize(width, height).and_then(|()| surface.buffer_mut()).and_then(|mut pixels| {
            self.raster.draw(&mut pixels, width.get() as usize, &primitives, &mut output.textures_delta, density);
            pixels.present()
        });
        output.textures_delta.clear();
        Ok(shown?)
    }

    fn redraw(&self) {
        self.screen.iter().for_each(|screen| screen.window.request_redraw());
    }
}

impl ApplicationHandler for Application {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.screen.is_none() {
            self.outcome = self.open(events);
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        self.redraw();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = &mut self.screen else { return };
        match event {
            WindowEvent::RedrawRequested if self.outcome.is_ok() => self.outcome = self.draw(),
            WindowEvent::CloseRequested => {
                self.studio.ask_to_quit();
                self.redraw();
            }
            _ if screen.input.on_window_event(&screen.window, &event).repaint => self.redraw(),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.outcome.is_err() || self.studio.has_quit() {
            events.exit();
        }
        if self.next_frame.take_if(|time| *time <= Instant::now()).is_some() {
            self.redraw();
        }
        events.set_control_flow(self.next_frame.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The clipboard must go before the display that it uses.
        self.screen = None;
        self.studio.wind_up();
    }
}
