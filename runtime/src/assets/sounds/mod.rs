//! Sound files, and the sounds that a game has named.

pub(crate) mod bank;
pub(crate) mod clip;
pub(crate) mod limits;

pub use bank::SoundId;

/// One sample for each side: left, then right.
pub(crate) type Stereo = [f32; 2];

/// How a sound is played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playback {
    /// 0 to 1.
    pub volume: f64,
    /// -1, left, to 1.
    pub pan: f64,
    /// 0.25 to 4. The pitch follows.
    pub speed: f64,
    pub looping: bool,
}
