//! Symphonia decodes the UTF-16 of an MP3's tags through encoding_rs, which links in the tables of every East Asian
//! encoding. The engine reads no tag, and those tables would be in every game that ships.

use std::borrow::Cow;

pub struct Encoding;

pub static UTF_16BE: &Encoding = &Encoding;

impl Encoding {
    /// Big-endian, unless a byte order mark says otherwise. Symphonia takes only the text.
    pub fn decode<'a>(&self, bytes: &'a [u8]) -> (Cow<'a, str>,) {
        let unit = if bytes.starts_with(&[0xff, 0xfe]) { u16::from_le_bytes } else { u16::from_be_bytes };
        let text = String::from_utf16_lossy(&Vec::from_iter(bytes.as_chunks().0.iter().copied().map(unit)));
        (text.trim_start_matches('\u{feff}').to_owned().into(),)
    }
}
