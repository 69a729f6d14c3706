//! The render pipelines, each made when it is first needed.

use super::quad::{ATTRIBUTES, Quad};
use super::sheet::FORMAT;
use crate::assets::shader::Program;
use crate::render::Blend;
use rustc_hash::FxHashMap;
use std::sync::{Mutex, PoisonError};

/// Cheapest first. Each can also draw whatever those before it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Shader {
    /// A texel to each pixel, in any of the eight orientations.
    Plain,
    /// Tints and fills.
    Tinted,
    /// Scaling and rotation.
    Mapped,
    /// The linear filter.
    Filtered,
    /// The mean of the texels under each pixel. It is only for a frame that is larger than its window.
    Shrunk,
}

/// With no blend mode, the quad replaces what is there.
type Key = (Shader, Option<Blend>, wgpu::TextureFormat);

pub(super) struct Pipelines {
    device: wgpu::Device,
    module: wgpu::ShaderModule,
    pub sheet_layout: wgpu::BindGroupLayout,
    pub nearest: wgpu::Sampler,
    layout: wgpu::PipelineLayout,
    made: Mutex<FxHashMap<Key, wgpu::RenderPipeline>>,
    pub uniform_layout: wgpu::BindGroupLayout,
    /// By the digests of their programs.
    effects: Mutex<FxHashMap<u64, wgpu::RenderPipeline>>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        let ty = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: false },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let entry =
            wgpu::BindGroupLayoutEntry { binding: 0, visibility: wgpu::ShaderStages::FRAGMENT, ty, count: None };
        let ty = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::NonFiltering);
        let entries = &[
            wgpu::BindGroupLayoutEntry { visibility: wgpu::ShaderStages::VERTEX_FRAGMENT, ..entry },
            wgpu::BindGroupLayoutEntry { binding: 1, ty, ..entry },
        ];
        let sheet_layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });
        let nearest = device.create_sampler(&Default::default());
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &[Some(&sheet_layout)],
            immediate_size: 0,
        });
        // SAFETY: the shaders have no unbounded loop, array or integer division, and fetch only inside a quad's own texels.
        let module = unsafe {
            device
                .create_shader_module_trusted(wgpu::include_wgsl!("quad.wgsl"), wgpu::ShaderRuntimeChecks::unchecked())
        };
        let ty = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let entries = &[wgpu::BindGroupLayoutEntry { ty, ..entry }];
        let uniform_layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });
        let (made, effects) = Default::default();
        Self { device: device.clone(), module, sheet_layout, nearest, layout, made, uniform_layout, effects }
    }

    /// It replaces all of its target. A game's shader is run with all of wgpu's checks.
    pub fn effect(&self, program: &Program) -> wgpu::RenderPipeline {
        let make = || {
            let source = wgpu::ShaderSource::Wgsl(program.wgsl.as_str().into());
            let module = self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
            let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label: None,
                bind_group_layouts: &[&self.sheet_layout, &self.sheet_layout, &self.uniform_layout].map(Some),
                immediate_size: 0,
            });
            self.pipeline((&module, &layout), ("gw_vertex", "gw_fragment"), &[], FORMAT.into())
        };
        self.effects.lock().unwrap_or_else(PoisonError::into_inner).entry(program.digest).or_insert_with(make).clone()
    }

    pub fn get(&self, shader: Shader, blend: Option<Blend>, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
        let mut made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        made.entry((shader, blend, format)).or_insert_with_key(|&key| self.make(key)).clone()
    }

    fn make(&self, (shader, blend, format): Key) -> wgpu::RenderPipeline {
        let (vertex, fragment) = match shader {
            Shader::Plain => ("plain_vertex", "plain_fragment"),
            Shader::Tinted => ("tinted_vertex", "tinted_fragment"),
            Shader::Mapped => ("mapped_vertex", "mapped_fragment"),
            Shader::Filtered => ("mapped_vertex", "filtered_fragment"),
            Shader::Shrunk => ("mapped_vertex", "shrunk_fragment"),
        };
        let instances = wgpu::VertexBufferLayout {
            array_stride: size_of::<Quad>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &ATTRIBUTES,
        };
        let target =
            wgpu::ColorTargetState { format, blend: blend.map(blend_state), write_mask: wgpu::ColorWrites::ALL };
        self.pipeline((&self.module, &self.layout), (vertex, fragment), &[Some(instances)], target)
    }

    fn pipeline(
        &self,
        (module, layout): (&wgpu::ShaderModule, &wgpu::PipelineLayout),
        (vertex, fragment): (&str, &str),
        buffers: &[Option<wgpu::VertexBufferLayout>],
        target: wgpu::ColorTargetState,
    ) -> wgpu::RenderPipeline {
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers,
            },
            primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &[Some(target)],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

fn blend_state(blend: Blend) -> wgpu::BlendState {
    use wgpu::BlendFactor::{Dst, One, OneMinusSrc, OneMinusSrcAlpha, Zero};
    let (src_factor, dst_factor) = match blend {
        Blend::Normal => (One, OneMinusSrcAlpha),
        Blend::Add => (One, One),
        Blend::Multiply => (Dst, OneMinusSrcAlpha),
        Blend::Screen => (One, OneMinusSrc),
        Blend::Erase => (Zero, OneMinusSrcAlpha),
    };
    let component = wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add };
    wgpu::BlendState { color: component, alpha: component }
}

/// Starts drawing onto `view`, which is first cleared if there is a `clear` colour.
pub(super) fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    clear: Option<gondwana_formats::Pixel>,
) -> wgpu::RenderPass<'a> {
    let load = clear.map_or(wgpu::LoadOp::Load, |pixel| {
        let [r, g, b, a] = pixel.channels().map(|level| f64::from(level) / 255.0);
        wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a })
    });
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let attachment = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    encoder
        .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() })
}
