//! Shows a GPU frame in a window, scaled on the device, with no trip through main memory.

use super::pipelines::{Shader, begin_pass};
use super::quad::Quad;
use super::sheet::Sheet;
use super::stream::Stream;
use super::{Adapters, Gpu, GpuBackbuffer, fallback_warning};
use crate::render::Blend;
use crate::render::whole;
use glam::{IVec2, UVec2};
use gondwana_formats::{Filter, Image, Pixel, Rect};
use std::sync::Arc;
use wgpu::CurrentSurfaceTexture as Current;
use wgpu::rwh::{HasDisplayHandle, HasWindowHandle, RawWindowHandle};

/// Where the frame goes. What it leaves of the window is black.
#[derive(Clone, Copy, Debug)]
pub struct Presentation {
    /// In physical pixels.
    pub window: UVec2,
    /// Not empty, and inside the window.
    pub rect: Rect,
    pub filter: Filter,
}

pub struct GpuWindow {
    gpu: Gpu,
    window: Arc<dyn wgpu::DisplayAndWindowHandle>,
    /// None after it was lost.
    surface: Option<wgpu::Surface<'static>>,
    /// The size that the surface is set up for, and the format to draw in.
    configured: Option<(UVec2, wgpu::TextureFormat)>,
    vsync: bool,
    overlay: Option<Sheet>,
    stream: Stream,
}

impl GpuWindow {
    /// With `vsync`, each frame waits its turn on the display.
    pub fn new<W>(gpu: &Gpu, window: Arc<W>, vsync: bool) -> Self
    where
        W: HasWindowHandle + HasDisplayHandle + Send + Sync + 'static,
    {
        let gpu = gpu.clone();
        Self { gpu, window, surface: None, configured: None, vsync, overlay: None, stream: Stream::default() }
    }

    /// The GPU that draws in this window.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Changes to another adapter if this one cannot draw in the window, as on a desktop with two GPUs, and says
    /// whether it did. Backbuffers must then be made again. If none can, presenting will say so.
    pub fn choose_adapter(&mut self) -> bool {
        let Ok(surface) = self.gpu.instance.create_surface(self.window.clone()) else { return false };
        let surface = self.surface.insert(surface);
        if self.gpu.adapter.is_surface_supported(surface) {
            return false;
        }
        let adapters = if self.gpu.draws_on_cpu { Adapters::Any } else { Adapters::Hardware };
        let request = Gpu::request(self.gpu.instance.clone(), Some(surface), adapters, u32::MAX);
        pollster::block_on(request).map(|gpu| self.gpu = gpu).is_ok()
    }

    /// Opens WebGPU, or else WebGL2, on the page's canvas whose `data-raw-handle` is `id`.
    #[cfg(target_family = "wasm")]
    pub async fn on_canvas(id: u32, is_webgpu: bool, adapters: Adapters) -> Result<Self, String> {
        let backends = if is_webgpu { wgpu::Backends::BROWSER_WEBGPU } else { wgpu::Backends::GL };
        let (instance, canvas) = (super::device::instance(backends), Arc::new(super::page_canvas::PageCanvas(id)));
        let surface = instance.create_surface(canvas.clone()).map_err(|error| error.to_string())?;
        let gpu = Gpu::request(instance, Some(&surface), adapters, u32::MAX).await?;
        Ok(Self { surface: Some(surface), ..Self::new(&gpu, canvas, true) })
    }

    /// Sets the image that is laid over the window's top-left corner, unscaled.
    pub fn set_overlay(&mut self, image: Option<&Image>) {
        let fits = |size: &UVec2| size.min_element() > 0 && size.max_element() <= self.gpu.largest_side;
        let size = image.map(|image| UVec2::new(image.width(), image.height())).filter(fits);
        let old = self.overlay.take().filter(|old| Some(old.size) == size);
        self.overlay = image.zip(size).map(|(image, size)| {
            let sheet = old.unwrap_or_else(|| Sheet::new(&self.gpu, size));
            sheet.write(&self.gpu, IVec2::ZERO, image, image.rect());
            sheet
        });
    }

    /// Shows the frame, if there is one, and the overlay. Gives false if the window cannot be drawn in just now, as
    /// when it is hidden. An error is a warning for the player: the GPU is out of use, and the software renderer has
    /// taken over the backbuffer.
    pub fn present(&mut self, backbuffer: Option<&mut GpuBackbuffer>, place: Presentation) -> Result<bool, String> {
        self.try_to_present(backbuffer.as_deref(), place).map_err(|reason| {
            backbuffer.into_iter().for_each(GpuBackbuffer::leave_gpu);
            fallback_warning(self.gpu.fail(reason))
        })
    }

    fn try_to_present(&mut self, backbuffer: Option<&GpuBackbuffer>, place: Presentation) -> Result<bool, String> {
        let Some((texture, format)) = self.next_texture(place.window)? else { return Ok(false) };
        let frame = backbuffer.and_then(|backbuffer| backbuffer.canvas.as_ref()?.stage.surfaces.first());
        let overlay = self.overlay.as_ref().map(|sheet| (sheet, whole(sheet.size.min(place.window))));
        let layers = [
            frame.map(|sheet| (sheet, whole(sheet.size), place.rect, None)),
            overlay.map(|(sheet, part)| (sheet, part, part, Some(Blend::Normal))),
        ];
        let layers = layers.iter().flatten();
        let quad = |&(_, part, area, _): &(&Sheet, Rect, Rect, Option<Blend>)| {
            Quad::stretched(part, area, place.filter, Pixel::WHITE, place.window)
        };
        self.stream.send(&self.gpu, &mut layers.clone().map(quad).collect());

        let view =
            texture.texture.create_view(&wgpu::TextureViewDescriptor { format: Some(format), ..Default::default() });
        let mut encoder = self.gpu.encoder();
        let mut pass = begin_pass(&mut encoder, &view, Some(Pixel::from_channels([0, 0, 0, 255])));
        for (index, &(sheet, part, area, blend)) in (0..).zip(layers) {
            let shader = match place.filter {
                _ if (part.w, part.h) == (area.w, area.h) => Shader::Plain,
                _ if part.w > area.w || part.h > area.h => Shader::Shrunk,
                Filter::Nearest => Shader::Mapped,
                Filter::Linear => Shader::Filtered,
            };
            let Some(buffer) = &self.stream.buffer else { continue };
            pass.set_pipeline(&self.gpu.pipelines.get(shader, blend, format));
            pass.set_bind_group(0, &sheet.binding, &[]);
            pass.set_vertex_buffer(0, buffer.slice(..));
            pass.draw(0..4, index..index + 1);
        }
        drop(pass);
        self.gpu.submit(encoder);
        self.gpu.check()?;
        self.gpu.queue.present(texture);
        self.gpu.check().map(|()| true)
    }

    /// Sets up the surface again if it is out of date, and makes another if it is lost.
    fn next_texture(&mut self, size: UVec2) -> Result<Option<(wgpu::SurfaceTexture, wgpu::TextureFormat)>, String> {
        for _ in 0..3 {
            self.gpu.check()?;
            let surface = match &mut self.surface {
                Some(surface) => surface,
                none => {
                    let made = self.gpu.instance.create_surface(self.window.clone());
                    none.insert(made.map_err(|error| format!("the GPU cannot draw in the window ({error})"))?)
                }
            };
            let format = match self.configured {
                Some((configured, format)) if configured == size => format,
                _ => configure(&self.gpu, surface, size, self.vsync && !is_on_wayland(&*self.window))?,
            };
            self.configured = Some((size, format));
            match surface.get_current_texture() {
                Current::Success(texture) => return Ok(Some((texture, format))),
                Current::Suboptimal(texture) => {
                    self.configured = None;
                    return Ok(Some((texture, format)));
                }
                Current::Timeout | Current::Occluded => return Ok(None),
                Current::Outdated => self.configured = None,
                Current::Lost | Current::Validation => (self.surface, self.configured) = (None, None),
            }
        }
        // A window that is being resized can be out of date however often it is set up.
        if self.surface.is_some() { Ok(None) } else { Err("the GPU lost the window".into()) }
    }
}

/// There a frame that waits its turn waits for as long as the window is hidden, and the compositor prevents tearing.
fn is_on_wayland(window: &dyn wgpu::DisplayAndWindowHandle) -> bool {
    window.window_handle().is_ok_and(|handle| matches!(handle.as_raw(), RawWindowHandle::Wayland(_)))
}

/// Gives the format to draw in. It is never an sRGB one, which would encode the frame's values a second time.
fn configure(gpu: &Gpu, surface: &wgpu::Surface, size: UVec2, vsync: bool) -> Result<wgpu::TextureFormat, String> {
    use wgpu::TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgba8Unorm, Rgba8UnormSrgb};
    let wgpu::SurfaceCapabilities { formats, present_modes, .. } = surface.get_capabilities(&gpu.adapter);
    // The system lists the one that it prefers first.
    let first_of = |usable: [wgpu::TextureFormat; 2]| formats.iter().copied().find(|format| usable.contains(format));
    let format = first_of([Bgra8Unorm, Rgba8Unorm]).or_else(|| first_of([Bgra8UnormSrgb, Rgba8UnormSrgb]));
    let (format, defaults) = format
        .zip(surface.get_default_config(&gpu.adapter, size.x, size.y))
        .ok_or("the GPU cannot draw in the window")?;
    let plain = format.remove_srgb_suffix();
    let view_formats = if plain == format { Vec::new() } else { vec![plain] };
    let present_mode = match vsync {
        true => wgpu::PresentMode::Fifo,
        false if present_modes.contains(&wgpu::PresentMode::Mailbox) => wgpu::PresentMode::Mailbox,
        false => wgpu::PresentMode::AutoNoVsync,
    };
    surface.configure(&gpu.device, &wgpu::SurfaceConfiguration { format, view_formats, present_mode, ..defaults });
    gpu.check().map(|()| plain)
}
