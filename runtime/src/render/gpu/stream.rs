//! Quads in a vertex buffer. Only those that differ from the last frame's are uploaded.

use super::Gpu;
use super::quad::Quad;

/// Quads are compared this many at a time.
const RUN: usize = 64;

#[derive(Default)]
pub(super) struct Stream {
    pub buffer: Option<wgpu::Buffer>,
    /// What the buffer holds.
    sent: Vec<Quad>,
}

impl Stream {
    /// Gives the count of bytes uploaded. `quads` is left with stale contents, for its memory to be used again.
    pub fn send(&mut self, gpu: &Gpu, quads: &mut Vec<Quad>) -> u64 {
        if quads.is_empty() {
            return 0;
        }
        let (new, needed): (&[u8], _) = (bytemuck::cast_slice(quads), size_of_val(&quads[..]) as u64);
        self.buffer.take_if(|buffer| buffer.size() < needed);
        let buffer = self.buffer.get_or_insert_with(|| {
            self.sent.clear();
            let usage = wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST;
            let size = (needed + needed / 2).next_multiple_of(4096);
            gpu.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
        });
        let old: &[u8] = bytemuck::cast_slice(&self.sent);
        let step = RUN * size_of::<Quad>();
        let end_of = |start: usize| new.len().min(start + step);
        let differs = |&start: &usize| old.get(start..end_of(start)) != Some(&new[start..end_of(start)]);
        let mut starts = (0..new.len()).step_by(step).filter(differs);
        let changed = starts.next().map(|first| first..end_of(starts.next_back().unwrap_or(first)));
        let uploaded = changed.map_or(0, |changed| {
            gpu.queue.write_buffer(buffer, changed.start as u64, &new[changed.clone()]);
            changed.len() as u64
        });
        std::mem::swap(&mut self.sent, quads);
        uploaded
    }
}
