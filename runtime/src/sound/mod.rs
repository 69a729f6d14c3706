//! Sound. What plays, and how far it has got, is arithmetic on game time, so it is the same with or without a device.
//!
//! The world decodes nothing as it plays. It describes its voices as [`Cue`]s, which a [`Mixer`] turns into samples.

mod bank;
mod check;
mod clip;
mod limits;
mod mixer;
mod reload;
mod voices;

pub use bank::SoundId;
pub(crate) use check::SoundCheck;
pub use mixer::{Cue, Mixer};
pub use voices::{Bus, BusId, Playback, Voice, VoiceId};

/// One sample for each side: left, then right.
type Stereo = [f32; 2];

/// A world's sounds, voices and buses.
#[derive(Default)]
pub struct Audio {
    pub(crate) bank: bank::Bank,
    voices: crate::Arena<Voice>,
    buses: voices::Buses,
    last_take: u64,
    /// The voices that completed in this tick, which a device that runs a little behind has yet to finish.
    completed: Vec<Cue>,
}
