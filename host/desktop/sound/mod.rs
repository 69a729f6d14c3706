//! Where a game's sound goes: to a device, to the file of `--audio-out`, or nowhere, in which case nothing is mixed.

#[cfg(feature = "sound")]
mod device;
mod file;
mod speaker;

pub use file::AudioFile;
pub use speaker::Speaker;
