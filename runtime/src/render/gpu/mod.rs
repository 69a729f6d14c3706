//! The wgpu renderer: instanced quads from atlas pages, batched in order.
//!
//! `plan` turns a display list, less what the backdrop has of it, into quads and batches, with `atlas` finding the
//! pictures. `stage` sends that to the device, after `workshop` has made the pictures of recipes.
//! If the device fails, the software renderer takes over.

mod atlas;
mod canvas;
mod device;
mod occlusion;
#[cfg(target_family = "wasm")]
mod page_canvas;
mod pipelines;
mod plan;
mod quad;
mod sheet;
mod stage;
mod stream;
#[cfg(test)]
pub(super) mod tests;
mod window;
mod workshop;

pub use device::{Adapters, Gpu};
pub use window::{GpuWindow, Presentation};

use super::{Backbuffer, DisplayList, FrameReport, Pictures, Recipes, SoftwareBackbuffer, SoftwareOptions, whole};
use canvas::Canvas;
use gondwana_formats::{Image, Rect};

#[derive(Clone, Copy, Debug, Default)]
pub struct GpuOptions {
    /// `draw` returns only when the frame is really drawn, so that it can be timed.
    pub wait: bool,
    /// For the renderer that takes over from a failed device. Its `full_redraw` holds for the GPU too.
    pub software: SoftwareOptions,
}

pub struct GpuBackbuffer {
    /// None once the software renderer has taken over.
    canvas: Option<Canvas>,
    software: Option<SoftwareBackbuffer>,
    options: GpuOptions,
    redrawn: Option<Rect>,
    /// The frame in main memory, if it has been asked for since it changed.
    image: Option<Image>,
    warning: Option<String>,
    /// Of the blanks in the next list, or the last.
    pub(crate) recipes: Recipes,
}

impl GpuBackbuffer {
    pub fn new(gpu: &Gpu, options: GpuOptions) -> Self {
        let canvas = Some(Canvas::new(gpu.clone()));
        Self { canvas, software: None, options, redrawn: None, image: None, warning: None, recipes: Recipes::default() }
    }

    /// Of the frame as last drawn on the GPU.
    #[doc(hidden)]
    pub fn size(&self) -> glam::UVec2 {
        self.canvas.as_ref().map(|canvas| canvas.stage.last.size).unwrap_or_default()
    }

    /// Hands over to the software renderer for good. The frame as last drawn is kept.
    fn leave_gpu(&mut self) {
        if let Some(canvas) = self.canvas.take() {
            self.image.get_or_insert_with(|| canvas.draw_without_device(&self.recipes));
        }
    }
}

/// What the player is told when the GPU cannot be used.
pub fn fallback_warning(reason: &str) -> String {
    format!("warning: {reason}; drawing with the software renderer")
}

impl Backbuffer for GpuBackbuffer {
    fn name(&self) -> &'static str {
        if self.canvas.is_some() { "gpu" } else { "software" }
    }

    fn draw(&mut self, list: &DisplayList, pictures: &Pictures) -> FrameReport {
        if let Some(canvas) = &mut self.canvas {
            match canvas.draw(list, (pictures, &self.recipes), self.options) {
                Ok(report) => {
                    self.redrawn = (report.redrawn_pixels > 0).then(|| whole(list.size));
                    self.image.take_if(|image| self.redrawn.is_some() || image.rect() != whole(list.size));
                    return report;
                }
                Err(reason) => (self.canvas, self.warning) = (None, Some(fallback_warning(&reason))),
            }
        }
        self.image = None;
        let software = self.software.get_or_insert_with(|| SoftwareBackbuffer::new(self.options.software));
        let recipes = std::mem::take(&mut self.recipes);
        if recipes.needed_by(list, |_| false).is_empty() {
            return software.draw(list, pictures);
        }
        // Only the frame in which the device fails has blanks. Its renderer has seen versions that the store has not.
        let mut pictures = pictures.clone();
        recipes.realize(list, &mut pictures);
        let report = software.draw(list, &pictures);
        (self.image, self.redrawn) = (Some(software.frame().clone()), Some(whole(list.size)));
        self.software = None;
        report
    }

    fn redrawn(&self) -> &[Rect] {
        self.software.as_ref().map_or(self.redrawn.as_slice(), Backbuffer::redrawn)
    }

    fn frame(&mut self) -> &Image {
        if let Some(canvas) = self.canvas.as_ref().filter(|_| self.image.is_none()) {
            match canvas.read_back(&self.recipes) {
                Ok(image) => self.image = Some(image),
                Err(reason) => {
                    self.warning = Some(fallback_warning(canvas.gpu.fail(reason)));
                    self.leave_gpu();
                }
            }
        }
        match &mut self.software {
            Some(software) => software.frame(),
            None => self.image.get_or_insert_default(),
        }
    }

    fn on_gpu(&mut self) -> Option<&mut GpuBackbuffer> {
        self.canvas.is_some().then_some(self)
    }

    fn threads(&self) -> Option<usize> {
        self.options.software.threads
    }

    fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }
}
