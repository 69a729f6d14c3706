//! The renderer that needs no GPU.

use super::{Backbuffer, DisplayList, FrameReport, Pictures, draw_reference};
use gondwana_formats::{Image, Rect};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SoftwareOptions {
    /// The most threads to draw on, counting the caller's. `None` follows the machine.
    pub threads: Option<usize>,
    /// Repaints every pixel of every frame, changed or not.
    pub full_redraw: bool,
}

pub struct SoftwareBackbuffer {
    options: SoftwareOptions,
    frame: Image,
    last: Option<(DisplayList, u64)>,
    redrawn: Vec<Rect>,
}

impl SoftwareBackbuffer {
    pub fn new(options: SoftwareOptions) -> Self {
        Self { options, frame: Image::default(), last: None, redrawn: Vec::new() }
    }
}

impl Backbuffer for SoftwareBackbuffer {
    fn name(&self) -> &'static str {
        "software"
    }

    fn draw(&mut self, list: &DisplayList, pictures: &Pictures) -> FrameReport {
        self.redrawn.clear();
        let same = self.last.as_ref().is_some_and(|(last, version)| last == list && *version == pictures.version());
        if same && !self.options.full_redraw {
            return FrameReport::default();
        }
        self.frame = draw_reference(list, pictures);
        self.last = Some((list.clone(), pictures.version()));
        self.redrawn.push(self.frame.rect());
        FrameReport { redrawn_pixels: self.frame.pixels().len() as u64 }
    }

    fn redrawn(&self) -> &[Rect] {
        &self.redrawn
    }

    fn frame(&mut self) -> &Image {
        &self.frame
    }
}
