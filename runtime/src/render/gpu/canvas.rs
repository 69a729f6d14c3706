//! The frame on the device, and the commands that bring it up to date.

use super::atlas::Atlas;
use super::backdrop::{Backdrop, Reuse};
use super::pipelines::begin_pass;
use super::plan::{Batch, Binding, Kind, Plan, Planner};
use super::quad::whole;
use super::sheet::{FORMAT, Sheet};
use super::stream::Stream;
use super::{Gpu, GpuOptions};
use crate::render::{DisplayList, FrameReport, Item, Pictures, draw_reference};
use glam::{IVec2, UVec2};
use gondwana_formats::{Image, Pixel, Rect};

pub(super) struct Canvas {
    pub gpu: Gpu,
    pub atlas: Atlas,
    plan: Plan,
    /// By [`Kind`].
    streams: [Stream; 3],
    /// The frame, then a surface for each depth of group. Empty while the frame has no pixels.
    pub surfaces: Vec<Sheet>,
    /// The backdrop of `last`, if it has one.
    backdrop: Option<Sheet>,
    patches: Vec<Rect>,
    /// Bound for batches that read nothing.
    blank: Sheet,
    last: DisplayList,
    /// The version of the pictures that `last` was drawn with.
    last_version: u64,
}

impl Canvas {
    pub fn new(gpu: Gpu) -> Self {
        Self {
            blank: Sheet::new(&gpu, UVec2::ONE),
            gpu,
            atlas: Atlas::default(),
            plan: Plan::default(),
            streams: Default::default(),
            surfaces: Vec::new(),
            backdrop: None,
            patches: Vec::new(),
            last: DisplayList::default(),
            last_version: 0,
        }
    }

    pub fn draw(
        &mut self,
        list: &DisplayList,
        pictures: &Pictures,
        options: GpuOptions,
    ) -> Result<FrameReport, String> {
        self.gpu.check()?;
        let (size, largest) = (list.size, self.gpu.largest_side);
        if size.max_element() > largest {
            return Err(format!("a {} x {} frame is past the GPU's limit of {largest} px a side", size.x, size.y));
        }
        let full_redraw = options.software.full_redraw;
        if !full_redraw && self.already_shows(list, pictures) {
            self.last_version = pictures.version();
            return Ok(FrameReport::default());
        }
        if size != self.last.size {
            self.surfaces.clear();
            self.backdrop = None;
        }
        let report = if size.min_element() > 0 { self.redraw(list, pictures, full_redraw) } else { Default::default() };
        self.last.reset(size, list.background);
        self.last.items.extend_from_slice(&list.items);
        self.last.blocks.extend_from_slice(&list.blocks);
        self.last.cells.extend_from_slice(&list.cells);
        self.last_version = pictures.version();
        if options.wait { self.gpu.wait() } else { self.gpu.check() }.map(|()| report)
    }

    pub fn read_back(&self) -> Result<Image, String> {
        // A page cannot wait for the device.
        if cfg!(target_family = "wasm") {
            return Ok(self.draw_without_device());
        }
        let empty = || Ok(Image::filled(self.last.size.x, self.last.size.y, Pixel::CLEAR));
        self.surfaces.first().map_or_else(empty, |frame| frame.read(&self.gpu))
    }

    /// The last frame again, slowly, for when the device has taken it with it.
    pub fn draw_without_device(&self) -> Image {
        draw_reference(&self.last, &self.atlas.pictures())
    }

    fn already_shows(&self, list: &DisplayList, pictures: &Pictures) -> bool {
        let since = self.last_version;
        let changed = |item: &Item| matches!(item, Item::Picture(blit) if pictures.changed(blit.picture, since));
        *list == self.last
            && (since == pictures.version()
                || !(list.items.iter().any(changed) || list.cells.iter().any(|&cell| cell.changed(pictures, since))))
    }

    fn redraw(&mut self, list: &DisplayList, pictures: &Pictures, full_redraw: bool) -> FrameReport {
        let frame = whole(list.size);
        let backdrop = Backdrop::of(list).filter(|_| !full_redraw);
        self.patches.clear();
        let reuse = backdrop.as_ref().filter(|_| self.backdrop.is_some()).and_then(|backdrop| {
            backdrop.reuse(&Backdrop::of(&self.last)?, pictures, self.last_version, &mut self.patches)
        });

        self.atlas.begin_frame(pictures);
        let mut planner = Planner::new(&mut self.plan, &self.gpu, &mut self.atlas, list, pictures);
        match (&backdrop, reuse) {
            (Some(backdrop), Some(_)) => self.patches.iter().for_each(|&patch| planner.patch(backdrop, patch, false)),
            (Some(backdrop), None) => planner.patch(backdrop, frame, true),
            (None, _) => {}
        }
        planner.finish(backdrop.as_ref().map_or(0, |backdrop| backdrop.length));
        let streams = self.streams.iter_mut().zip(&mut self.plan.quads);
        let quad_bytes: u64 = streams.map(|(stream, quads)| stream.send(&self.gpu, quads)).sum();

        let deepest = self.plan.batches.iter().map(|batch| batch.style.depth).max().unwrap_or(0);
        self.surfaces.resize_with(self.surfaces.len().max(deepest + 1), || Sheet::target(&self.gpu, list.size));
        self.backdrop = backdrop.map(|_| self.backdrop.take().unwrap_or_else(|| Sheet::new(&self.gpu, list.size)));
        self.submit(list.background_pixel(), reuse);
        FrameReport {
            redrawn_pixels: list.size.as_u64vec2().element_product(),
            draw_calls: self.plan.batches.len() as u64,
            uploaded_bytes: quad_bytes + self.atlas.pages.uploaded_bytes,
        }
    }

    fn submit(&self, background: Pixel, reuse: Option<Reuse>) {
        let (mut encoder, frame, batches) = (self.gpu.encoder(), &self.surfaces[0], &self.plan.batches[..]);
        let (patches, rest) = batches.split_at(batches.partition_point(|batch| batch.style.kind == Kind::Backdrop));
        let mut clear = reuse.is_none().then_some(background);
        if let Some(backdrop) = &self.backdrop {
            if let Some(Reuse { area, shift }) = reuse {
                let part = Rect { x: area.x - shift.x, y: area.y - shift.y, ..area };
                backdrop.copy_to(&mut encoder, part, frame, IVec2::new(area.x, area.y));
            }
            if clear.is_some() || !patches.is_empty() {
                self.encode(&mut encoder, patches, clear.take());
                frame.copy_to(&mut encoder, whole(frame.size), backdrop, IVec2::ZERO);
            }
        }
        self.encode(&mut encoder, rest, clear);
        self.gpu.submit(encoder);
    }

    /// Draws batches, with a pass for each run that has one target. `clear` is for the frame.
    fn encode(&self, encoder: &mut wgpu::CommandEncoder, batches: &[Batch], mut clear: Option<Pixel>) {
        for batches in batches.chunk_by(|a, b| a.style.depth == b.style.depth) {
            let depth = batches[0].style.depth;
            let mut pass = begin_pass(encoder, &self.surfaces[depth].view, clear.take_if(|_| depth == 0));
            for Batch { style, quads, .. } in batches {
                let sheet = match style.source {
                    Binding::Any => None,
                    Binding::Page(page) => self.atlas.pages.sheet(page),
                    Binding::Group(depth) => self.surfaces.get(depth),
                };
                let Some(buffer) = &self.streams[style.kind as usize].buffer else { continue };
                pass.set_pipeline(&self.gpu.pipelines.get(style.shader, style.blend(), FORMAT));
                pass.set_bind_group(0, &sheet.unwrap_or(&self.blank).binding, &[]);
                pass.set_vertex_buffer(0, buffer.slice(..));
                pass.draw(0..4, quads.clone());
            }
        }
        if clear.is_some() {
            begin_pass(encoder, &self.surfaces[0].view, clear);
        }
    }
}
