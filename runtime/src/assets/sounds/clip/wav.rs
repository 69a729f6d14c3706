//! Rewrites a WAV file as just its format and its samples, with true sizes. A program that writes to a pipe, or is
//! stopped, cannot go back to fill those in.

use super::container::{Format, little_endian, riff_chunk, unsupported};
use super::{CUT_SHORT, adpcm, mp3};
use crate::Result;
use std::ops::Range;

const PCM: u16 = 1;
const MICROSOFT_ADPCM: u16 = 2;
const IMA_ADPCM: u16 = 0x11;
const MP3: u16 = 0x55;
/// With floats, A-law and mu-law.
const PLAIN: [u16; 4] = [PCM, 3, 6, 7];
/// The true codec comes later in the format.
const EXTENSIBLE: u16 = 0xfffe;

/// Where the format and the samples are.
fn find_chunks(bytes: &[u8]) -> Result<(Range<usize>, Range<usize>)> {
    let is_name = |name: &[u8]| name[0] != b' ' && name.iter().all(|byte| matches!(byte, b' '..=b'~'));
    let is_chunk = |at: usize| {
        bytes.get(at..at + 4).is_some_and(|name| name == b"data" || is_name(name) && riff_chunk(bytes, at).is_ok())
    };
    let (mut at, mut format, mut data, mut long_size) = (12, None, None, None);
    loop {
        if let Some(found) = format.clone().zip(data.clone()) {
            return Ok(found);
        }
        // Some programs leave out the byte that pads a chunk to an even length.
        at += usize::from(at % 2 == 1 && (is_chunk(at + 1) || !is_chunk(at)));
        at = match bytes.get(at..at + 8).ok_or(CUT_SHORT)?.split_at(4) {
            (b"data", size) => {
                let (size, rest) = (long_size.unwrap_or(little_endian(size)), bytes.len() - at - 8);
                let is_unknown = size > rest as u64 || (size == 0 && !is_chunk(at + 8));
                data.insert(at + 8..at + 8 + if is_unknown { rest } else { size as usize }).end
            }
            (b"fmt ", _) => format.insert(riff_chunk(bytes, at)?.1).end,
            (name, _) => {
                let contents = riff_chunk(bytes, at)?.1;
                if name == b"ds64" {
                    long_size = bytes[contents.clone()].get(8..16).map(little_endian);
                }
                contents.end
            }
        };
    }
}

pub(super) fn prepare(bytes: &mut Vec<u8>) -> Result<Format> {
    let (format, mut data) = find_chunks(bytes)?;
    let mut format = bytes[format].to_vec();
    let field = |start: usize| format.get(start..start + 2).map(|field| little_endian(field) as u16).ok_or(CUT_SHORT);
    let codec = if field(0)? == EXTENSIBLE { field(24)? } else { field(0)? };
    let (channels, block) = (field(2)?, usize::from(field(12)?.max(1)));
    if codec != MP3 {
        data.end -= data.len() % block;
    }
    if data.is_empty() {
        return Err("the file holds no sound".into());
    }
    bytes.truncate(data.end);
    bytes.drain(..data.start);
    match codec {
        MP3 => return mp3::prepare(bytes).then_some(Format::Mp3).ok_or_else(|| CUT_SHORT.into()),
        MICROSOFT_ADPCM | IMA_ADPCM => {
            let kind = if codec == IMA_ADPCM { adpcm::Kind::Ima } else { adpcm::Kind::Microsoft };
            *bytes = adpcm::decode(kind, channels.into(), block, bytes)?;
            let [codec, frame_bytes, bits] = [PCM, 2 * channels, 16].map(u16::to_le_bytes);
            format = [&codec, &format[2..12], &frame_bytes, &bits].concat();
        }
        _ if PLAIN.contains(&codec) => {}
        _ => return Err(unsupported(&format!("the WAV codec {codec:#06x}"))),
    }
    let size = |length: usize| (length as u32).to_le_bytes();
    let padding = &[0][..format.len() % 2];
    let chunks = [b"WAVEfmt ", &size(format.len())[..], &format, padding, b"data", &size(bytes.len())].concat();
    let header = [b"RIFF", &size(chunks.len() + bytes.len())[..], &chunks].concat();
    bytes.splice(..0, header);
    Ok(Format::Wav)
}
