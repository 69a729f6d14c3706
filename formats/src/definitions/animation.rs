//! GANI: animations.

use super::{Extra, FrameRef, SourceRecord};
use crate::CycleType;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct AnimationDef {
    /// Matched ignoring case.
    pub key: String,
    /// Seconds for each frame that has no duration of its own.
    pub frame_time: f64,
    pub mode: CycleType,
    pub hide_on_end: bool,
    /// The animation that follows; never blank or this one.
    pub next: Option<String>,
    pub frames: Vec<AnimationFrameDef>,
    pub sheet_sources: Vec<SourceRecord>,
    pub extra: Extra,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct AnimationFrameDef {
    pub frame: FrameRef,
    /// Seconds.
    pub duration: Option<f64>,
}
