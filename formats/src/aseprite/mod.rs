//! Aseprite files. One stands for three things: an image of all its frames, a sheet named after the file, and an
//! animation `NAME.TAG` for each tag. So does the JSON that is exported with a PNG.

mod blending;
mod compositing;
mod definitions;
mod export;
mod reading;
mod slices;
mod tags;
#[cfg(test)]
mod tests;

pub(crate) use blending::Mode;
pub(crate) use compositing::flatten;
pub(crate) use definitions::{as_document, holds, import};
pub use export::Export;
pub use slices::Slices;

use crate::files::extension;
use crate::{Fault, Rect, limits};

const MAGIC: [u8; 2] = 0xa5e0_u16.to_le_bytes();

pub(crate) fn has_name(path: &str) -> bool {
    matches!(&*extension(path), "aseprite" | "ase")
}

/// A BMP's size can put the same two bytes here, so the file's own size, which comes first, must not spell `BM`.
pub(crate) fn has_content(bytes: &[u8]) -> bool {
    let size = bytes.first_chunk().map(|&size| u32::from_le_bytes(size) as usize);
    bytes.get(4..6) == Some(&MAGIC) && (size == Some(bytes.len()) || !bytes.starts_with(b"BM"))
}

/// Where the frames lie in the image: in one row, or in as few as the limit on an image's side allows.
#[derive(Clone, Copy)]
pub(crate) struct Filmstrip {
    pub frame: [usize; 2],
    count: usize,
    columns: usize,
}

impl Filmstrip {
    /// From the header alone.
    pub(crate) fn read(file: &str, bytes: &[u8]) -> Result<Self, Fault> {
        let word = |at: usize| bytes.get(at..at + 2).map_or(0, |word| usize::from(word[0]) | usize::from(word[1]) << 8);
        let (count, frame) = (word(6), [word(8), word(10)]);
        if !has_content(bytes) || count == 0 || frame.contains(&0) {
            return Err(Fault::new(file, "expected an Aseprite file with at least one frame"));
        }
        Self::of(file, frame, count)
    }

    /// Nothing of `frame` and `count` is 0.
    fn of(file: &str, frame: [usize; 2], count: usize) -> Result<Self, Fault> {
        let layout = Self { frame, count, columns: count.min(limits::IMAGE_SIDE / frame[0]).max(1) };
        if layout.size().into_iter().any(|side| side > limits::IMAGE_SIDE) {
            let ([width, height], limit) = (frame, limits::IMAGE_SIDE);
            return Err(Fault::new(
                file,
                format!(
                    "{count} frames of {width} x {height} are past the limit of {limit} pixels for an image's side"
                ),
            ));
        }
        Ok(layout)
    }

    pub(crate) fn size(self) -> [usize; 2] {
        [self.columns * self.frame[0], self.count.div_ceil(self.columns) * self.frame[1]]
    }

    /// Where each frame is on the image.
    fn places(self) -> Vec<Rect> {
        let [width, height] = self.frame.map(|side| side as i32);
        let cells = (0..self.count).map(|index| self.cell(index));
        cells.map(|[column, row]| Rect::new(column as i32 * width, row as i32 * height, width, height)).collect()
    }

    /// A frame's column and row.
    fn cell(self, frame: usize) -> [usize; 2] {
        [frame % self.columns, frame / self.columns]
    }
}
