//! Animations from tags, which Aseprite's own files and its exports share.

use crate::{AnimationDef, AnimationFrameDef, CycleType, Fault, FrameRef};
use std::collections::HashSet;
use std::ops::RangeInclusive;

/// What a file with no tags calls its one animation.
const WHOLE_FILE_TAG: &str = "all";

/// Tags that repeat are written out frame by frame, up to this many in a file.
pub(super) const MOST_FRAMES: usize = 100_000;

#[derive(Clone)]
pub(super) struct Tag {
    pub name: String,
    pub frames: RangeInclusive<usize>,
    pub is_reversed: bool,
    /// Whether it is a ping-pong.
    pub turns: bool,
    /// 0 for ever.
    pub repeats: usize,
}

impl Tag {
    /// The frames that it shows, and how. With a repeat count it ends, and each way of a ping-pong counts as one.
    fn playback(&self, last: usize) -> (Vec<usize>, CycleType) {
        // Deleting frames can leave a tag past the end, where Aseprite plays the last.
        let first = last.min(*self.frames.start());
        let mut pass: Vec<usize> = (first..=(*self.frames.end()).clamp(first, last)).collect();
        if self.is_reversed {
            pass.reverse();
        }
        let turns = self.turns && pass.len() > 1;
        if self.repeats == 0 {
            return (pass, if turns { CycleType::PingPong } else { CycleType::Repeating });
        }
        let mut shown = pass.clone();
        for _ in 1..self.repeats.min(MOST_FRAMES / (pass.len() - usize::from(turns)) + 2) {
            if turns {
                pass.reverse();
            }
            shown.extend(&pass[usize::from(turns)..]);
        }
        (shown, CycleType::Simple)
    }
}

pub(super) fn step(frame: FrameRef, milliseconds: f64) -> AnimationFrameDef {
    AnimationFrameDef { frame, duration: Some(milliseconds.max(1.0) / 1000.0) }
}

/// The animations `NAME.TAG` over `frames`, which is not empty. Of two tags with one name, the later gets a number.
/// That is noted in `notes`.
pub(super) fn animations(
    file: &str,
    name: &str,
    tags: &[Tag],
    frames: &[AnimationFrameDef],
    notes: &mut Vec<String>,
) -> Result<Vec<AnimationDef>, Fault> {
    let last = frames.len() - 1;
    let whole = [Tag { name: WHOLE_FILE_TAG.into(), frames: 0..=last, is_reversed: false, turns: false, repeats: 0 }];
    let (mut keys, mut total, mut made) = (HashSet::new(), 0, Vec::new());
    for (position, tag) in (1..).zip(if tags.is_empty() { &whole } else { tags }) {
        let mut key = format!("{name}.{}", tag.name);
        while !keys.insert(key.to_lowercase()) {
            key = format!("{key}-{position}");
            notes.push(format!("{file}: two tags are called '{}'; the later is '{key}'", tag.name));
        }
        let (shown, mode) = tag.playback(last);
        total += shown.len();
        if total > MOST_FRAMES {
            let message =
                format!("tag '{}' is past the limit of {MOST_FRAMES} frames in a file's animations", tag.name);
            return Err(Fault::new(file, message));
        }
        let frames = shown.into_iter().map(|index| frames[index].clone()).collect();
        made.push(AnimationDef { key, mode, frames, ..AnimationDef::default() });
    }
    Ok(made)
}
