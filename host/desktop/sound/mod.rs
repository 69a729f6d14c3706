//! Where a game's sound goes: to a device, to the file of `--audio-out`, or nowhere, in which case nothing is mixed.

#[cfg(feature = "sound")]
mod device;
mod file;
mod speaker;

pub use file::AudioFile;
pub use speaker::Speaker;

#[cfg(feature = "sound")]
pub use device::describe_speaker;

#[cfg(not(feature = "sound"))]
pub fn describe_speaker() -> String {
    "none: built without the 'sound' feature".into()
}
