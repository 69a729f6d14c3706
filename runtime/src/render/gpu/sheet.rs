//! A texture of [`Pixel`]s that quads can be drawn from or onto.

use super::Gpu;
use crate::render::whole;
use glam::{IVec2, UVec2};
use gondwana_formats::{Image, Pixel, Rect};

/// WebGL2 takes no upload in the order that a [`Pixel`]'s bytes have in memory.
const IS_RED_FIRST: bool = cfg!(target_family = "wasm");

/// It is not an sRGB format, since values are blended as stored.
pub(super) const FORMAT: wgpu::TextureFormat =
    if IS_RED_FIRST { wgpu::TextureFormat::Rgba8Unorm } else { wgpu::TextureFormat::Bgra8Unorm };

pub(super) struct Sheet {
    texture: wgpu::Texture,
    pub view: wgpu::TextureView,
    pub binding: wgpu::BindGroup,
    pub size: UVec2,
}

impl Sheet {
    pub fn new(gpu: &Gpu, size: UVec2) -> Self {
        Self::with_usage(gpu, size, wgpu::TextureUsages::empty())
    }

    /// One that can be drawn onto.
    pub fn target(gpu: &Gpu, size: UVec2) -> Self {
        Self::with_usage(gpu, size, wgpu::TextureUsages::RENDER_ATTACHMENT)
    }

    fn with_usage(gpu: &Gpu, size: UVec2, usage: wgpu::TextureUsages) -> Self {
        use wgpu::TextureUsages as Usages;
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: extent(whole(size)),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: usage | Usages::TEXTURE_BINDING | Usages::COPY_SRC | Usages::COPY_DST,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let view = texture.create_view(&Default::default());
        let binding = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &gpu.pipelines.sheet_layout,
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) },
                wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(&gpu.pipelines.nearest) },
            ],
        });
        Self { texture, view, binding, size }
    }

    /// Uploads `part` of `image`, and gives the count of bytes.
    pub fn write(&self, gpu: &Gpu, corner: IVec2, image: &Image, part: Rect) -> u64 {
        let width = image.width() as usize;
        let pixels = &image.pixels()[part.y as usize * width + part.x as usize..];
        if IS_RED_FIRST {
            let rows = pixels.chunks(width).take(part.h as usize).flat_map(|row| &row[..part.w as usize]);
            let swapped = Vec::from_iter(rows.map(|pixel| pixel.channels()));
            gpu.queue.write_texture(self.at(corner), swapped.as_flattened(), rows_of(4 * part.w as u32), extent(part));
        } else {
            // SAFETY: a pixel is four initialised bytes.
            let bytes = unsafe { std::slice::from_raw_parts(pixels.as_ptr().cast(), size_of_val(pixels)) };
            gpu.queue.write_texture(self.at(corner), bytes, rows_of(4 * image.width()), extent(part));
        }
        4 * part.w as u64 * part.h as u64
    }

    pub fn copy_to(&self, encoder: &mut wgpu::CommandEncoder, part: Rect, target: &Self, corner: IVec2) {
        encoder.copy_texture_to_texture(self.at(IVec2::new(part.x, part.y)), target.at(corner), extent(part));
    }

    pub fn read(&self, gpu: &Gpu) -> Result<Image, String> {
        let stride = (4 * self.size.x).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(stride) * u64::from(self.size.y),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let mut encoder = gpu.encoder();
        let target = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout: rows_of(stride) };
        encoder.copy_texture_to_buffer(self.at(IVec2::ZERO), target, extent(whole(self.size)));
        gpu.submit(encoder);
        let (sender, mapped) = std::sync::mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |outcome| _ = sender.send(outcome));
        gpu.wait()?;
        // Another thread's wait on the same device may be the one that finishes the mapping.
        let bytes = mapped.recv().ok().and_then(Result::ok).and_then(|()| buffer.get_mapped_range(..).ok());
        let bytes = bytes.ok_or("cannot read the frame back from the GPU")?;
        let mut image = Image::filled(self.size.x, self.size.y, Pixel::CLEAR);
        for (row, bytes) in image.pixels_mut().chunks_mut(self.size.x as usize).zip(bytes.chunks(stride as usize)) {
            row.iter_mut().zip(bytes.as_chunks().0).for_each(|(pixel, &bytes)| pixel.0 = u32::from_le_bytes(bytes));
        }
        Ok(image)
    }

    fn at(&self, corner: IVec2) -> wgpu::TexelCopyTextureInfo<'_> {
        let origin = wgpu::Origin3d { x: corner.x as u32, y: corner.y as u32, z: 0 };
        wgpu::TexelCopyTextureInfo { origin, ..self.texture.as_image_copy() }
    }
}

fn extent(rect: Rect) -> wgpu::Extent3d {
    wgpu::Extent3d { width: rect.w as u32, height: rect.h as u32, depth_or_array_layers: 1 }
}

fn rows_of(stride: u32) -> wgpu::TexelCopyBufferLayout {
    wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None }
}
