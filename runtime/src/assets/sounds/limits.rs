//! The sizes past which sound is refused, or in the case of voices, room is made.

pub const VOICES: usize = 256;
pub const BUSES: usize = 256;
/// In one file, for each channel.
pub const SOUND_FRAMES: u64 = 1 << 28;
/// All loaded sounds and SoundFonts together.
pub const SOUND_BYTES: usize = 1 << 31;
