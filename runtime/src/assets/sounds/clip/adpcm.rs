//! ADPCM as 16-bit PCM. rodio's own reader cannot seek in it, and refuses its larger blocks.

use super::{CUT_SHORT, within_limit};
use crate::Result;
use crate::assets::guard::guarded;
use symphonia_codec_adpcm::AdpcmDecoder;
use symphonia_core::audio::{Layout, RawSampleBuffer};
use symphonia_core::codecs::{CODEC_TYPE_ADPCM_IMA_WAV, CODEC_TYPE_ADPCM_MS, CodecParameters, Decoder as _};
use symphonia_core::formats::Packet;

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Microsoft,
    Ima,
}

/// `blocks` holds only whole ones, of `block_bytes` each.
pub(super) fn decode(kind: Kind, channels: usize, block_bytes: usize, blocks: &[u8]) -> Result<Vec<u8>> {
    let layout =
        *[Layout::Mono, Layout::Stereo].get(channels.wrapping_sub(1)).ok_or("expected ADPCM in 1 or 2 channels")?;
    // A block starts with a header for each channel, which holds its first samples whole.
    let (codec, header_bytes, header_frames) = match kind {
        Kind::Microsoft => (CODEC_TYPE_ADPCM_MS, 7, 2),
        Kind::Ima => (CODEC_TYPE_ADPCM_IMA_WAV, 4, 1),
    };
    let frames = ((block_bytes / channels).checked_sub(header_bytes).ok_or(CUT_SHORT)? * 2 + header_frames) as u64;
    within_limit(frames * (blocks.len() / block_bytes) as u64)?;
    let mut terms = CodecParameters::new();
    // It asks for a rate, and makes no use of it.
    terms.for_codec(codec).with_sample_rate(1).with_channel_layout(layout);
    terms.with_frames_per_block(frames).with_max_frames_per_packet(frames);
    let decoded = guarded(|| {
        let (mut decoder, mut pcm) = (AdpcmDecoder::try_new(&terms, &Default::default()).ok()?, Vec::new());
        for block in blocks.chunks(block_bytes) {
            let sound = decoder.decode(&Packet::new_from_slice(0, 0, frames, block)).ok()?;
            let mut samples = RawSampleBuffer::<i16>::new(frames, *sound.spec());
            samples.copy_interleaved_ref(sound);
            pcm.extend(samples.as_bytes());
        }
        Some(pcm)
    });
    decoded?.ok_or_else(|| CUT_SHORT.into())
}
