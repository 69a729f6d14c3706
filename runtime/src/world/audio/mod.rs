//! Sound. What plays, and how far it has got, is arithmetic on game time, so it is the same with or without a device.
//!
//! The world decodes nothing as it plays. It describes its voices as [`Cue`]s, which a [`crate::Mixer`] turns into samples.

mod sounds;
mod voices;

pub use voices::{Bus, BusId, Voice, VoiceId};

use crate::Cue;
use crate::assets::sounds::bank::Bank;

/// A world's sounds, voices and buses.
#[derive(Default)]
pub struct Audio {
    pub(crate) bank: Bank,
    pub(crate) voices: crate::Arena<Voice>,
    buses: voices::Buses,
    last_take: u64,
    /// The voices that completed in this tick, which a device that runs a little behind has yet to finish.
    completed: Vec<Cue>,
}
