//! Tells a file's format, and checks the sizes in it before a decoder allocates by them. Tags are hidden from the
//! decoder for the same reason.

use super::{CUT_SHORT, mp3, ogg, wav};
use crate::Result;
use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    Wav,
    /// With the position at which its last page ends, in frames.
    Ogg(u64),
    Mp3,
    Flac,
}

impl Format {
    pub fn name(self) -> &'static str {
        match self {
            Self::Wav => "WAV",
            Self::Ogg(_) => "Ogg Vorbis",
            Self::Mp3 => "MP3",
            Self::Flac => "FLAC",
        }
    }
}

/// Takes `count` bytes from the front.
pub(super) fn take<'a>(bytes: &mut &'a [u8], count: usize) -> Result<&'a [u8]> {
    bytes.split_off(..count).ok_or_else(|| CUT_SHORT.into())
}

pub(super) fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

pub(super) fn big_endian(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// The name of the RIFF chunk at `at`, and where its contents lie.
pub(super) fn riff_chunk(bytes: &[u8], at: usize) -> Result<(&[u8], Range<usize>)> {
    let mut rest = bytes.get(at..).ok_or(CUT_SHORT)?;
    let (name, size) = (take(&mut rest, 4)?, little_endian(take(&mut rest, 4)?) as usize);
    if size > rest.len() {
        let name = name.escape_ascii();
        return Err(format!("{CUT_SHORT}: its '{name}' chunk declares {size} bytes, and {} follow", rest.len()));
    }
    Ok((name, at + 8..at + 8 + size))
}

pub(super) const CONVERT: &str = "convert it with: ffmpeg -i FILE -vn -c:a libvorbis NEW.ogg";

/// The error for a sound that only needs converting.
pub(super) fn unsupported(what: &str) -> String {
    format!("{what} is not supported; {CONVERT}")
}

/// Leaves in `bytes` one plain stream, as the decoder expects it.
pub(super) fn prepare(bytes: &mut Vec<u8>) -> Result<Format> {
    if bytes.is_empty() {
        return Err("expected a sound, found an empty file".into());
    }
    drop_id3_tags(bytes)?;
    match bytes[..] {
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', ..] => wav::prepare(bytes),
        [b'R', b'F', b'6', b'4', _, _, _, _, b'W', b'A', b'V', b'E', ..] => wav::prepare(bytes),
        [b'O', b'g', b'g', b'S', ..] => ogg::prepare(bytes),
        [b'f', b'L', b'a', b'C', ..] => prepare_flac(bytes).map(|()| Format::Flac),
        [0xff, 0xfc | 0xfd | 0xf4 | 0xf5, ..] => Err(unsupported("MP2")),
        [0xff, 0xf1 | 0xf9, ..] | [_, _, _, _, b'f', b't', b'y', b'p', ..] => Err(unsupported("AAC or MP4")),
        [b'F', b'O', b'R', b'M', _, _, _, _, b'A', b'I', b'F', ..] => Err(unsupported("AIFF")),
        [0x1a, 0x45, 0xdf, 0xa3, ..] => Err(unsupported("WebM")),
        [0x30, 0x26, 0xb2, 0x75, ..] => Err(unsupported("WMA")),
        _ => mp3::prepare(bytes).then_some(Format::Mp3).ok_or_else(|| {
            format!("expected a WAV, Ogg Vorbis, MP3, FLAC or MIDI file; if it is another kind of sound, {CONVERT}")
        }),
    }
}

fn drop_id3_tags(bytes: &mut Vec<u8>) -> Result<()> {
    let mut rest = &bytes[..];
    let zeros = rest.iter().take_while(|&&byte| byte == 0).count();
    if rest[zeros..].starts_with(b"ID3") {
        rest = &rest[zeros..];
    }
    while rest.starts_with(b"ID3") {
        let header = take(&mut rest, 10)?;
        let size = header[6..].iter().fold(0, |size, &byte| size << 7 | usize::from(byte & 0x7f));
        let footer = if header[5] & 0x10 == 0 { 0 } else { 10 };
        take(&mut rest, size + footer)?;
        // Some taggers pad beyond the size that they give.
        rest = &rest[rest.iter().take_while(|&&byte| byte == 0).count()..];
    }
    let tags = bytes.len() - rest.len();
    bytes.drain(..tags);
    Ok(())
}

pub(super) fn prepare_flac(bytes: &mut [u8]) -> Result<()> {
    const LAST: u8 = 0x80;
    const STREAM_INFO: u8 = 0;
    const PADDING: u8 = 1;
    let mut at = 4;
    loop {
        let header = bytes.get_mut(at..at + 4).ok_or(CUT_SHORT)?;
        if header[0] & !LAST != STREAM_INFO {
            header[0] = header[0] & LAST | PADDING;
        }
        if header[0] & LAST != 0 {
            return Ok(());
        }
        at += 4 + big_endian(&header[1..]) as usize;
    }
}
