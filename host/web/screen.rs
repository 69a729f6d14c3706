//! Shows frames on the page's canvases. A frame's canvas has the size that was drawn, and the browser scales it.

use super::{thrown, warn};
use crate::player::size_of_picture;
use gondwana_formats::{Filter, Image, Pixel, Rect};
use gondwana_runtime::render::{Adapters, Backbuffer, GpuWindow, Presentation};
use std::arch::wasm32::{u8x16_shuffle, v128_load, v128_store};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./screen.js")]
extern "C" {
    /// `canvas` is `software` or `overlay`, and is first given this width and height.
    fn paint(canvas: &str, width: u32, height: u32, part: &[i32], rgba: &[u8]);
}

/// A canvas that a GPU draws on.
#[wasm_bindgen]
pub struct GpuCanvas(pub(super) GpuWindow);

#[wasm_bindgen]
impl GpuCanvas {
    /// Opens WebGPU, or else WebGL2, on the canvas whose `data-raw-handle` is `id`.
    pub async fn open(id: u32, is_webgpu: bool, needs_hardware: bool) -> Result<GpuCanvas, JsError> {
        let adapters = if needs_hardware { Adapters::Hardware } else { Adapters::Any };
        GpuWindow::on_canvas(id, is_webgpu, adapters).await.map(Self).map_err(thrown)
    }
}

pub struct Screen {
    /// Nothing once the GPU is out of use.
    pub gpu: Option<GpuWindow>,
    has_painted: bool,
    channels: Vec<[u8; 4]>,
}

impl Screen {
    pub fn new(gpu: Option<GpuWindow>) -> Self {
        Self { gpu, has_painted: false, channels: Vec::new() }
    }

    /// Shows what the last draw changed.
    pub fn present(&mut self, backbuffer: &mut dyn Backbuffer) {
        let size = size_of_picture(backbuffer);
        let place =
            Presentation { window: size, rect: Rect::new(0, 0, size.x as i32, size.y as i32), filter: Filter::Nearest };
        if let Some((window, frame)) = self.gpu.as_mut().zip(backbuffer.on_gpu()) {
            match window.present(Some(frame), place) {
                Ok(_) => return,
                Err(warning) => warn(&warning),
            }
        }
        self.gpu = None;
        let changes = if std::mem::replace(&mut self.has_painted, true) {
            backbuffer.redrawn().to_vec()
        } else {
            vec![place.rect]
        };
        let frame = backbuffer.frame();
        changes.into_iter().for_each(|part| self.paint("software", frame, part, opaque_channels));
    }

    pub fn present_overlay(&mut self, image: &Image) {
        self.paint("overlay", image, image.rect(), |from, to| {
            to.iter_mut().zip(from).for_each(|(to, from)| *to = from.straight_channels());
        });
    }

    fn paint(&mut self, canvas: &str, image: &Image, part: Rect, convert: fn(&[Pixel], &mut [[u8; 4]])) {
        let part = part.intersect(image.rect());
        if part.is_empty() {
            return;
        }
        let (width, rows) = (part.w as usize, image.pixels().chunks(image.width() as usize).skip(part.y as usize));
        self.channels.resize(self.channels.len().max(width * part.h as usize), [0; 4]);
        let channels = &mut self.channels[..width * part.h as usize];
        rows.zip(channels.chunks_mut(width)).for_each(|(row, to)| convert(&row[part.x as usize..][..width], to));
        paint(canvas, image.width(), image.height(), &[part.x, part.y, part.w, part.h], channels.as_flattened());
    }
}

/// Four pixels at a time, since a frame that scrolls converts them all.
#[target_feature(enable = "simd128")]
fn opaque_channels(from: &[Pixel], to: &mut [[u8; 4]]) {
    let (count, mut done) = (from.len().min(to.len()), 0);
    while done + 4 <= count {
        // SAFETY: both have four more items of four plain bytes, and these two need no alignment.
        unsafe {
            let pixels = v128_load(from.as_ptr().add(done).cast());
            let swapped = u8x16_shuffle::<2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15>(pixels, pixels);
            v128_store(to.as_mut_ptr().add(done).cast(), swapped);
        }
        done += 4;
    }
    to[done..].iter_mut().zip(&from[done..]).for_each(|(to, from)| *to = from.channels());
}
