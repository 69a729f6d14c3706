//! Tells a file's format, and checks the sizes in it before a decoder allocates by them. Tags are hidden from the
//! decoder for the same reason.

use super::{CUT_SHORT, ogg};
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

pub(super) fn prepare(bytes: &mut Vec<u8>) -> Result<Format> {
    if bytes.is_empty() {
        return Err("expected a sound, found an empty file".into());
    }
    drop_id3_tags(bytes)?;
    match bytes[..] {
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', ..] => prepare_wav(bytes).map(|()| Format::Wav),
        [b'O', b'g', b'g', b'S', ..] => ogg::check(bytes).map(Format::Ogg),
        [b'f', b'L', b'a', b'C', ..] => prepare_flac(bytes).map(|()| Format::Flac),
        [0xff, 0xfa | 0xfb | 0xf2 | 0xf3 | 0xe2 | 0xe3, ..] => Ok(Format::Mp3),
        _ => Err("expected a WAV, Ogg Vorbis, MP3, FLAC or MIDI file".into()),
    }
}

fn drop_id3_tags(bytes: &mut Vec<u8>) -> Result<()> {
    let mut rest = &bytes[..];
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

fn prepare_wav(bytes: &mut [u8]) -> Result<()> {
    let mut at = 12;
    loop {
        let (name, contents) = riff_chunk(bytes, at)?;
        match name {
            b"data" if contents.is_empty() => return Err("the file holds no sound".into()),
            b"data" => {
                // Many editors get the outer size wrong, and it says nothing that the chunks do not.
                bytes[4..8].copy_from_slice(&(contents.end as u32).to_le_bytes());
                return Ok(());
            }
            b"fmt " => {}
            _ => bytes[at..at + 4].copy_from_slice(b"JUNK"),
        }
        at = contents.end.next_multiple_of(2);
    }
}

fn prepare_flac(bytes: &mut [u8]) -> Result<()> {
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
