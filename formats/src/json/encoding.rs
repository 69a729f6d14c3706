//! Text from UTF-8, UTF-16 or UTF-32 bytes.

use crate::{Fault, limits};

/// Goes by the byte-order mark, or else by the zero bytes around the first character, which in JSON is ASCII.
pub fn decode_text(file: &str, bytes: Vec<u8>) -> Result<String, Fault> {
    if bytes.len() > limits::FILE_BYTES {
        return Err(Fault::new(file, format!("the file is over the limit of {} GiB", limits::FILE_BYTES >> 30)));
    }
    let decoded = match bytes[..] {
        [0xff, 0xfe, 0, 0, ..] | [1..=127, 0, 0, 0, ..] => utf32(&bytes, u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, ..] | [0, 0, 0, 1..=127, ..] => utf32(&bytes, u32::from_be_bytes),
        [0xff, 0xfe, ..] | [1..=127, 0, ..] => utf16(&bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=127, ..] => utf16(&bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes)
            .map_err(|error| String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]).into()),
    };
    decoded.map_err(|valid_part| {
        let line = valid_part.matches('\n').count() as u32 + 1;
        Fault::new(file, "expected Unicode text; save the file as UTF-8").at_line(line)
    })
}

/// Fails with the text before the first wrong character.
fn gather(characters: impl Iterator<Item = Option<char>>, leftover: &[u8]) -> Result<String, String> {
    let mut text = String::new();
    for character in characters {
        let Some(character) = character else { return Err(text) };
        text.push(character);
    }
    if leftover.is_empty() { Ok(text) } else { Err(text) }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (units, leftover) = bytes.as_chunks();
    gather(char::decode_utf16(units.iter().copied().map(unit)).map(Result::ok), leftover)
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Result<String, String> {
    let (units, leftover) = bytes.as_chunks();
    gather(units.iter().copied().map(unit).map(char::from_u32), leftover)
}
