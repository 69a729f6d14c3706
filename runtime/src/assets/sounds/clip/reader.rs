//! One pass through a clip of any kind, or round and round it.

use super::decoder::{Decoder, Encoded};
use super::synth::Synth;
use super::{Body, Playable, Stereo};
use crate::Result;
use std::sync::Arc;

pub(crate) struct Reader(Kind);

enum Kind {
    Decoded {
        samples: Arc<[Stereo]>,
        next: usize,
    },
    Streamed {
        encoded: Encoded,
        decoder: Box<Decoder>,
    },
    Midi(Box<Synth>),
    /// Damage that loading did not find has ended it.
    Broken,
}

impl Reader {
    /// It may take some milliseconds.
    pub fn open(source: &Playable, frame: u64) -> Self {
        Self(Kind::open(source, frame).unwrap_or(Kind::Broken))
    }

    /// Appends `count` frames, or fewer at the end. With `looping`, the start follows the end with no gap.
    pub fn read(&mut self, count: usize, looping: bool, out: &mut Vec<Stereo>) {
        if self.0.read_until(out.len() + count, looping, out).is_err() {
            self.0 = Kind::Broken;
        }
    }
}

impl Kind {
    fn open(Playable { clip, soundfont }: &Playable, frame: u64) -> Result<Self> {
        let frame = frame.min(clip.frames);
        Ok(match (&clip.body, soundfont) {
            (Body::Decoded(samples), _) => Self::Decoded { samples: samples.clone(), next: frame as usize },
            (Body::Streamed(encoded), _) => {
                Self::Streamed { encoded: encoded.clone(), decoder: Box::new(Decoder::open_at(encoded, frame)?) }
            }
            (Body::Midi(messages), Some(font)) => {
                Self::Midi(Box::new(Synth::start(messages.clone(), clip.frames, font, frame)?))
            }
            (Body::Midi(_), None) => Self::Broken,
        })
    }

    fn read_until(&mut self, end: usize, looping: bool, out: &mut Vec<Stereo>) -> Result<()> {
        match self {
            Self::Decoded { samples, next } => {
                while out.len() < end && (looping || *next < samples.len()) {
                    let rest = &samples[*next % samples.len()..];
                    let count = rest.len().min(end - out.len());
                    out.extend_from_slice(&rest[..count]);
                    *next = *next % samples.len() + count;
                }
            }
            Self::Streamed { encoded, decoder } => {
                decoder.read(end - out.len(), out)?;
                // A new decoder, since one that has sought back to the start does not give quite the same samples.
                if out.len() < end && looping {
                    **decoder = Decoder::open(encoded)?;
                    decoder.read(end - out.len(), out)?;
                    if out.len() < end {
                        *self = Self::Broken;
                    }
                }
            }
            Self::Midi(synth) => synth.read_until(end, looping, out)?,
            Self::Broken => {}
        }
        Ok(())
    }
}
