//! The named rectangles that an artist has drawn over an Aseprite file's frames.

use super::{Export, reading};
use crate::{Fault, GameFiles, Rect};
use std::collections::HashMap;

pub(super) struct Slice {
    pub name: String,
    /// Each holds from its frame until the next. An empty one hides the slice.
    pub keys: Vec<(usize, Rect)>,
}

#[derive(Default)]
pub struct Slices {
    keys: HashMap<String, Vec<(usize, Rect)>>,
    /// Where each frame is on the image that the file stands for, and which it is, from the top down.
    frames: Vec<(Rect, usize)>,
}

impl Slices {
    /// Any other kind of image has none.
    pub fn read(files: &GameFiles, path: &str) -> Result<Self, Fault> {
        let file = files.resolve(path)?;
        let (slices, places) = if Export::is_at(files, &file) {
            Export::read(files, &file)?.into_slices()
        } else if super::has_name(&file) {
            let bytes = files.read(&file)?;
            let (strip, art) = reading::read(&file, &bytes)?;
            (art.slices, strip.places())
        } else {
            return Ok(Self::default());
        };
        let sorted = |Slice { name, mut keys }| {
            keys.sort_by_key(|&(frame, _)| frame);
            (name, keys)
        };
        let mut frames = Vec::from_iter(places.into_iter().zip(0..));
        frames.sort_by_key(|(place, _)| (place.y, place.x));
        // Backwards, so that the first of two with one name wins.
        Ok(Self { keys: slices.into_iter().rev().map(sorted).collect(), frames })
    }

    /// A slice of the frame in which `part` of the image starts, from that part's top-left.
    pub fn within(&self, part: Rect, name: &str) -> Option<Rect> {
        let (keys, passed) = (self.keys.get(name)?, |place: &Rect| (place.y, place.x) <= (part.y, part.x));
        let before = &self.frames[..self.frames.partition_point(|(place, _)| passed(place))];
        let &(place, frame) = before.iter().rev().find(|(place, _)| (place.x..place.right()).contains(&part.x))?;
        let &(_, slice) = keys[..keys.partition_point(|&(first, _)| first <= frame)].last()?;
        let (x, y) = (slice.x.saturating_add(place.x - part.x), slice.y.saturating_add(place.y - part.y));
        (slice.w > 0 && slice.h > 0).then_some(Rect { x, y, ..slice })
    }
}
