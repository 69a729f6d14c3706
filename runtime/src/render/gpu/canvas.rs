//! The frame on the device, with the pictures that it is drawn from.

use super::atlas::Atlas;
use super::sheet::Sheet;
use super::stage::{Stage, Tools};
use super::workshop::GpuWorkshop;
use super::{Gpu, GpuOptions};
use crate::render::{DisplayList, FrameReport, Pictures, Recipes, draw_reference};
use glam::UVec2;
use gondwana_formats::{Image, Pixel};

pub(super) struct Canvas {
    pub gpu: Gpu,
    pub atlas: Atlas,
    pub stage: Stage,
    workshop: GpuWorkshop,
    blank: Sheet,
}

impl Canvas {
    pub fn new(gpu: Gpu) -> Self {
        let (atlas, stage, workshop) = Default::default();
        Self { blank: Sheet::new(&gpu, UVec2::ONE), gpu, atlas, stage, workshop }
    }

    pub fn draw(
        &mut self,
        list: &DisplayList,
        (pictures, recipes): (&Pictures, &Recipes),
        options: GpuOptions,
    ) -> Result<FrameReport, String> {
        self.gpu.check()?;
        self.gpu.check_size("frame", list.size)?;
        let full_redraw = options.software.full_redraw;
        if !full_redraw && list.repeats(&self.stage.last, pictures, self.stage.last_version) {
            self.stage.last_version = pictures.version();
            return Ok(FrameReport::default());
        }
        if list.size.min_element() == 0 {
            self.stage = Stage::default();
            self.stage.remember(list, pictures);
            return Ok(FrameReport::default());
        }
        self.atlas.begin_frame(pictures);
        let mut tools = Tools { gpu: &self.gpu, atlas: &mut self.atlas, pictures, blank: &self.blank };
        let made = self.workshop.prepare(&mut tools, list, recipes, full_redraw)?;
        let drawn = self.stage.draw(&mut tools, list, list.background_pixel(), full_redraw);
        let uploaded_bytes = made.uploaded_bytes + drawn.uploaded_bytes + self.atlas.pages.uploaded_bytes;
        let report = FrameReport { draw_calls: made.draw_calls + drawn.draw_calls, uploaded_bytes, ..drawn };
        if options.wait { self.gpu.wait() } else { self.gpu.check() }.map(|()| report)
    }

    pub fn read_back(&self, recipes: &Recipes) -> Result<Image, String> {
        // A page cannot wait for the device.
        if cfg!(target_family = "wasm") {
            return Ok(self.draw_without_device(recipes));
        }
        let empty = || Ok(Image::filled(self.stage.last.size.x, self.stage.last.size.y, Pixel::CLEAR));
        self.stage.surfaces.first().map_or_else(empty, |frame| frame.read(&self.gpu))
    }

    /// The last frame again, slowly, for when the device has taken it with it.
    pub fn draw_without_device(&self, recipes: &Recipes) -> Image {
        let mut pictures = self.atlas.pictures();
        recipes.realize(&self.stage.last, &mut pictures);
        draw_reference(&self.stage.last, &pictures)
    }
}
