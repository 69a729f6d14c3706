//! rodio's decoder, giving stereo frames, and errors in place of panics.

use super::container::Format;
use super::guard::guarded;
use super::{CUT_SHORT, MOST_DECODED_FRAMES, Stereo, tamed};
use crate::Result;
use rodio::Source as _;
use std::io::Cursor;
use std::sync::Arc;
use std::time::Duration;

/// A seek lands this far short, since a lossy decoder needs a few blocks to settle.
const RUN_UP_FRAMES: u64 = 4096;

#[derive(Clone, PartialEq)]
pub(super) struct Encoded {
    pub bytes: Arc<Vec<u8>>,
    pub format: Format,
}

impl AsRef<[u8]> for Encoded {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

pub(super) struct Decoder {
    samples: rodio::Decoder<Cursor<Encoded>>,
    channels: u16,
    pub rate: u32,
    /// The length, where we trim the end ourselves.
    own_length: Option<u64>,
}

impl Decoder {
    pub fn open(encoded: &Encoded) -> Result<Self> {
        // Given a file of one page, the decoder would take the padding off its start instead of its end.
        let own_length = match encoded.format {
            Format::Ogg(frames) if frames <= MOST_DECODED_FRAMES => Some(frames),
            _ => None,
        };
        let mut builder = rodio::Decoder::builder().with_data(Cursor::new(encoded.clone()));
        // Given its size, it would guess the length of an MP3 that declares none, and cut it there.
        if encoded.format != Format::Mp3 {
            builder = builder.with_byte_len(encoded.bytes.len() as u64).with_seekable(true);
        }
        let opened = guarded(|| {
            let samples = builder.with_gapless(own_length.is_none()).build().ok()?;
            Some(Self { channels: samples.channels().get(), rate: samples.sample_rate().get(), samples, own_length })
        });
        opened.ok().flatten().ok_or_else(|| match encoded.format {
            Format::Wav => "the WAV file is damaged, or is not plain PCM, float, A-law or mu-law".into(),
            format => format!("the {} file is cut short or damaged", format.name()),
        })
    }

    pub fn declared_frames(&self) -> Option<u64> {
        let in_frames = |duration: Duration| (duration.as_secs_f64() * f64::from(self.rate)).round() as u64;
        self.own_length.or_else(|| self.samples.total_duration().map(in_frames))
    }

    /// Mono goes to both sides, and channels beyond two are dropped.
    fn next_frame(&mut self) -> Option<Stereo> {
        let left = self.samples.next()?;
        let right = if self.channels == 1 { left } else { self.samples.next()? };
        for _ in 2..self.channels {
            self.samples.next()?;
        }
        Some([tamed(left), tamed(right)])
    }

    /// Appends `count` frames, or as many as are left.
    pub fn read(&mut self, count: usize, out: &mut Vec<Stereo>) -> Result<()> {
        guarded(|| out.extend(std::iter::from_fn(|| self.next_frame()).take(count)))
    }

    /// Passes over `count` frames, or as many as are left, and gives their number.
    pub fn skip(&mut self, count: u64) -> Result<u64> {
        guarded(|| (0..count).map_while(|_| self.next_frame()).count() as u64)
    }

    /// Only for one that has just been opened. In Ogg Vorbis, a far seek lands up to one block late.
    pub fn skip_to(&mut self, frame: u64) -> Result<()> {
        if frame <= MOST_DECODED_FRAMES / 2 {
            return self.skip(frame).map(drop);
        }
        // A quarter of a frame more, as the decoder rounds down.
        let time = Duration::from_secs_f64(((frame - RUN_UP_FRAMES) as f64 + 0.25) / f64::from(self.rate));
        guarded(|| self.samples.try_seek(time))?.map_err(|_| CUT_SHORT)?;
        self.skip(RUN_UP_FRAMES).map(drop)
    }
}
