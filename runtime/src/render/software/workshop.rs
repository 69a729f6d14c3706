//! Makes in software the pictures that recipes describe, on one set of threads.

use super::crew::{THREADED_WORK, lock, thread_count};
use super::pool::Pool;
use super::shading::Machine;
use super::simd::Simd;
use super::{SoftwareBackbuffer, SoftwareOptions};
use crate::render::{Backbuffer, DisplayList, Pictures, Shading};
use gondwana_formats::{Image, Pixel};
use std::sync::Mutex;

/// Rows that a thread shades at a time. It is even, for derivatives.
const STRIP_HEIGHT: usize = 8;

pub(crate) struct Workshop {
    threads: usize,
    pool: Option<Pool>,
}

impl Workshop {
    pub fn new(threads: Option<usize>) -> Self {
        Self { threads: thread_count(threads), pool: None }
    }

    /// One that draws on a clear surface, for [`Workshop::compose`].
    pub fn renderer(&self) -> SoftwareBackbuffer {
        let options = SoftwareOptions { threads: Some(self.threads), full_redraw: false };
        SoftwareBackbuffer { is_clear: true, ..SoftwareBackbuffer::new(options) }
    }

    pub fn compose(&mut self, renderer: &mut SoftwareBackbuffer, list: &DisplayList, pictures: &Pictures) -> Image {
        renderer.crew.pool = self.pool.take();
        renderer.draw(list, pictures);
        self.pool = renderer.crew.pool.take();
        renderer.frame.clone()
    }

    pub fn shade(&mut self, shading: &Shading, pictures: &Pictures) -> Image {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = super::avx2::Avx2::detect() {
            return self.shade_with(avx2, shading, pictures);
        }
        self.shade_with(super::BASELINE, shading, pictures)
    }

    pub(super) fn shade_with<S: Simd>(&mut self, simd: S, shading: &Shading, pictures: &Pictures) -> Image {
        let mut image = Image::filled(shading.size.x, shading.size.y, Pixel::CLEAR);
        let (width, work) = (shading.size.x as usize, image.pixels().len() * shading.program.code.steps.len() / 16);
        let uniforms = shading.program.code.uniform_registers(&shading.uniforms);
        let strips = image.pixels_mut().chunks_mut(width * STRIP_HEIGHT).enumerate();
        self.share(work as u64, strips, |strips| {
            let mut machine = Machine::new(shading, &uniforms, pictures);
            strips.for_each(|(number, pixels)| machine.shade(simd, number * STRIP_HEIGHT, width, pixels));
        });
        image
    }

    /// Calls `work` on each thread, with the pieces that this claims. `pixels` is what they cost in all.
    pub fn share<T>(
        &mut self,
        pixels: u64,
        pieces: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut dyn Iterator<Item = T>) + Sync,
    ) {
        let pieces = Mutex::new(pieces);
        let job = |_| work(&mut std::iter::from_fn(|| lock(&pieces).next()));
        if self.threads > 1 && pixels >= THREADED_WORK {
            self.pool.get_or_insert_with(|| Pool::new(self.threads - 1)).run(&job);
        } else {
            job(0);
        }
    }
}
