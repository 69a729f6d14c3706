//! One display list's picture on the device, and the commands that bring it up to date.

use super::Gpu;
use super::atlas::Atlas;
use super::pipelines::begin_pass;
use super::plan::{Batch, Binding, Kind, Plan, Planner};
use super::sheet::{FORMAT, Sheet};
use super::stream::Stream;
use crate::render::backdrop::{Backdrop, Reuse};
use crate::render::{DisplayList, FrameReport, Pictures, whole};
use glam::IVec2;
use gondwana_formats::{Pixel, Rect};

/// The copy of a moving backdrop is renewed once more than one part in this many of the frame is not in it.
const STALEST_PART: i64 = 40;

/// What all that is drawn for one frame shares.
pub(super) struct Tools<'a> {
    pub gpu: &'a Gpu,
    pub atlas: &'a mut Atlas,
    pub pictures: &'a Pictures,
    /// Bound for what reads nothing.
    pub blank: &'a Sheet,
}

#[derive(Default)]
pub(super) struct Stage {
    plan: Plan,
    /// By [`Kind`].
    streams: [Stream; 3],
    /// The picture, then a surface for each depth of group. Empty while the picture has no pixels.
    pub surfaces: Vec<Sheet>,
    /// The backdrop of `copied`, unless `last` has none.
    backdrop: Option<Sheet>,
    copied: DisplayList,
    /// The version of the pictures that the backdrop was drawn with.
    copied_version: u64,
    patches: Vec<Rect>,
    pub last: DisplayList,
    /// The version of the pictures that `last` was drawn with.
    pub last_version: u64,
}

impl Stage {
    /// The list's frame is not empty, and the atlas has all of its pictures that are made from recipes.
    pub fn draw(&mut self, tools: &mut Tools, list: &DisplayList, background: Pixel, full_redraw: bool) -> FrameReport {
        let (gpu, pictures) = (tools.gpu, tools.pictures);
        if list.size != self.last.size {
            self.surfaces.clear();
            self.backdrop = None;
        }
        let frame = whole(list.size);
        let backdrop = Backdrop::of(list).filter(|_| !full_redraw);
        self.patches.clear();
        let reuse = backdrop.as_ref().filter(|_| self.backdrop.is_some()).and_then(|backdrop| {
            backdrop.reuse(&Backdrop::of(&self.copied)?, pictures, self.copied_version, &mut self.patches)
        });
        // While the camera moves, wider strips cost less than a new copy in every frame.
        let is_moving =
            backdrop.as_ref().zip(Backdrop::of(&self.last)).is_some_and(|(it, last)| it.offset() != last.offset());
        let patched: i64 = self.patches.iter().map(|patch| i64::from(patch.w) * i64::from(patch.h)).sum();
        let least_patched = if is_moving { list.size.as_i64vec2().element_product() / STALEST_PART } else { 0 };
        let copies = backdrop.is_some() && (reuse.is_none() || patched > least_patched);
        if copies {
            self.copied.copy_from(list);
            self.copied_version = pictures.version();
        }

        let mut planner = Planner::new(&mut self.plan, gpu, tools.atlas, list, pictures);
        match (&backdrop, reuse) {
            (Some(backdrop), Some(_)) => {
                self.patches.iter().for_each(|&patch| planner.patch(backdrop, patch, Some(background)))
            }
            (Some(backdrop), None) => planner.patch(backdrop, frame, None),
            (None, _) => {}
        }
        planner.finish(backdrop.as_ref().map_or(0, |backdrop| backdrop.length));
        let streams = self.streams.iter_mut().zip(&mut self.plan.quads);
        let quad_bytes: u64 = streams.map(|(stream, quads)| stream.send(gpu, quads)).sum();

        let deepest = self.plan.batches.iter().map(|batch| batch.style.depth).max().unwrap_or(0);
        self.surfaces.resize_with(self.surfaces.len().max(deepest + 1), || Sheet::target(gpu, list.size));
        self.backdrop = backdrop.map(|_| self.backdrop.take().unwrap_or_else(|| Sheet::new(gpu, list.size)));
        self.submit(tools, background, reuse, copies);
        self.remember(list, pictures);
        FrameReport {
            redrawn_pixels: list.size.as_u64vec2().element_product(),
            draw_calls: self.plan.batches.len() as u64,
            uploaded_bytes: quad_bytes,
        }
    }

    pub fn remember(&mut self, list: &DisplayList, pictures: &Pictures) {
        self.last.copy_from(list);
        self.last_version = pictures.version();
    }

    fn submit(&self, tools: &Tools, background: Pixel, reuse: Option<Reuse>, copies: bool) {
        let (mut encoder, frame, batches) = (tools.gpu.encoder(), &self.surfaces[0], &self.plan.batches[..]);
        let (patches, rest) = batches.split_at(batches.partition_point(|batch| batch.style.kind == Kind::Backdrop));
        let mut clear = reuse.is_none().then_some(background);
        if let Some(backdrop) = &self.backdrop {
            if let Some(Reuse { area, shift }) = reuse {
                let part = Rect { x: area.x - shift.x, y: area.y - shift.y, ..area };
                backdrop.copy_to(&mut encoder, part, frame, IVec2::new(area.x, area.y));
            }
            self.encode(tools, &mut encoder, patches, clear.take());
            if copies {
                frame.copy_to(&mut encoder, whole(frame.size), backdrop, IVec2::ZERO);
            }
        }
        self.encode(tools, &mut encoder, rest, clear);
        tools.gpu.submit(encoder);
    }

    /// Draws batches, with a pass for each run that has one target. `clear` is for the frame.
    fn encode(&self, tools: &Tools, encoder: &mut wgpu::CommandEncoder, batches: &[Batch], mut clear: Option<Pixel>) {
        for batches in batches.chunk_by(|a, b| a.style.depth == b.style.depth) {
            let depth = batches[0].style.depth;
            let mut pass = begin_pass(encoder, &self.surfaces[depth].view, clear.take_if(|_| depth == 0));
            for Batch { style, quads, .. } in batches {
                let sheet = match style.source {
                    Binding::Any => None,
                    Binding::Page(page) => tools.atlas.pages.sheet(page),
                    Binding::Group(depth) => self.surfaces.get(depth),
                };
                let Some(buffer) = &self.streams[style.kind as usize].buffer else { continue };
                pass.set_pipeline(&tools.gpu.pipelines.get(style.shader, style.blend(), FORMAT));
                pass.set_bind_group(0, &sheet.unwrap_or(tools.blank).binding, &[]);
                pass.set_vertex_buffer(0, buffer.slice(..));
                pass.draw(0..4, quads.clone());
            }
        }
        if clear.is_some() {
            begin_pass(encoder, &self.surfaces[0].view, clear);
        }
    }
}
