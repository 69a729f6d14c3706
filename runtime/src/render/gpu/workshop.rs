//! Makes the pictures of recipes on the device, and puts them in the atlas, from where they draw as any other does.

use super::pipelines::begin_pass;
use super::sheet::Sheet;
use super::stage::{Stage, Tools};
use crate::assets::shader::given;
use crate::render::whole;
use crate::render::{DisplayList, FrameReport, PictureId, Recipe, Recipes, Shading};
use glam::{IVec2, UVec2};
use gondwana_formats::Pixel;
use rustc_hash::FxHashMap;

/// How many repaints an unused stage or target is kept for.
const PATIENCE: u64 = 8;

#[derive(Default)]
pub(super) struct GpuWorkshop {
    /// Each with the repaint that last used it.
    stages: FxHashMap<PictureId, (Stage, u64)>,
    targets: FxHashMap<UVec2, (Sheet, u64)>,
    repaint: u64,
}

impl GpuWorkshop {
    /// Makes what a list needs and the atlas lacks.
    pub fn prepare(
        &mut self,
        tools: &mut Tools,
        list: &DisplayList,
        recipes: &Recipes,
        full_redraw: bool,
    ) -> Result<FrameReport, String> {
        self.repaint += 1;
        let mut report = FrameReport::default();
        for (id, recipe) in recipes.needed_by(list, |id| tools.atlas.holds(id)) {
            tools.gpu.check_size("picture", recipe.size())?;
            let mut encoder = tools.gpu.encoder();
            let made = match recipe {
                Recipe::Composed(list) => {
                    let (stage, used) = self.stages.entry(id).or_default();
                    let drawn = stage.draw(tools, list, Pixel::CLEAR, full_redraw);
                    report.draw_calls += drawn.draw_calls;
                    report.uploaded_bytes += drawn.uploaded_bytes;
                    *used = self.repaint;
                    &stage.surfaces[0]
                }
                Recipe::Shaded(shading) => {
                    let new = || (Sheet::target(tools.gpu, shading.size), 0);
                    let (target, used) = self.targets.entry(shading.size).or_insert_with(new);
                    shade(tools, shading, target)?;
                    (*used, report.draw_calls) = (self.repaint, report.draw_calls + 1);
                    target
                }
            };
            if let Some((page, corner)) = tools.atlas.make_room(tools.gpu, id, tools.pictures, recipe.size()) {
                made.copy_to(&mut encoder, whole(recipe.size()), page, corner);
            }
            tools.gpu.submit(encoder);
        }
        self.stages.retain(|_, (_, used)| self.repaint - *used < PATIENCE);
        self.targets.retain(|_, (_, used)| self.repaint - *used < PATIENCE);
        Ok(report)
    }
}

fn shade(tools: &mut Tools, shading: &Shading, target: &Sheet) -> Result<(), String> {
    let (gpu, mut uniforms, mut pages) = (tools.gpu, shading.uniforms.clone(), [None; 2]);
    for (page, (id, place)) in
        pages.iter_mut().zip([(Some(shading.source), given::SOURCE), (shading.image, given::IMAGE)])
    {
        let Some((entry, atlas_pages)) = id.and_then(|id| tools.atlas.find(gpu, id, tools.pictures)) else { continue };
        gpu.check_size("picture", entry.size.as_uvec2())?;
        let spot = entry.spot(gpu, atlas_pages, 0);
        let corner = IVec2::new(spot.texels.x, spot.texels.y).as_vec2();
        uniforms[place..place + 2].copy_from_slice(&corner.to_array().map(f32::to_bits));
        *page = Some(spot.page);
    }
    let (bytes, usage) =
        (bytemuck::cast_slice::<_, u8>(&uniforms), wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST);
    let descriptor = wgpu::BufferDescriptor { label: None, size: bytes.len() as u64, usage, mapped_at_creation: false };
    let buffer = gpu.device.create_buffer(&descriptor);
    gpu.queue.write_buffer(&buffer, 0, bytes);
    let binding = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &gpu.pipelines.uniform_layout,
        entries: &[wgpu::BindGroupEntry { binding: 0, resource: buffer.as_entire_binding() }],
    });
    let mut encoder = gpu.encoder();
    let mut pass = begin_pass(&mut encoder, &target.view, Some(Pixel::CLEAR));
    pass.set_pipeline(&gpu.pipelines.effect(&shading.program));
    for (group, page) in (0..).zip(pages) {
        let sheet = page.and_then(|page| tools.atlas.pages.sheet(page));
        pass.set_bind_group(group, &sheet.unwrap_or(tools.blank).binding, &[]);
    }
    pass.set_bind_group(2, &binding, &[]);
    pass.draw(0..3, 0..1);
    drop(pass);
    gpu.submit(encoder);
    Ok(())
}
