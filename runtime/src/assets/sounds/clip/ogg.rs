//! Checks an Ogg Vorbis file's pages, and the sizes in its headers, which the decoder would allocate unchecked.

use super::CUT_SHORT;
use super::container::{little_endian, take};
use crate::Result;

/// In all codebooks together. The reference encoder's have under a tenth of this.
const MOST_CODEBOOK_VALUES: u64 = 1 << 23;

struct Page<'a> {
    serial: &'a [u8],
    is_last: bool,
    /// The frame at which its last whole packet ends, if it has one.
    position: Option<u64>,
    segment_sizes: &'a [u8],
    body: &'a [u8],
}

fn take_page<'a>(bytes: &mut &'a [u8]) -> Result<Page<'a>> {
    let header = take(bytes, 27)?;
    if !header.starts_with(b"OggS") {
        return Err(CUT_SHORT.into());
    }
    let segment_sizes = take(bytes, header[26].into())?;
    Ok(Page {
        serial: &header[14..18],
        is_last: header[5] & 4 != 0,
        position: Some(little_endian(&header[6..14])).filter(|&position| position != u64::MAX),
        segment_sizes,
        body: take(bytes, segment_sizes.iter().map(|&size| usize::from(size)).sum())?,
    })
}

/// Where the first page that goes beyond `frame` ends: in bytes, and in frames.
pub(super) fn page_end_after(bytes: &[u8], frame: u64) -> Option<(usize, u64)> {
    let mut rest = bytes;
    loop {
        if let Some(position) = take_page(&mut rest).ok()?.position.filter(|&position| position > frame) {
            return Some((bytes.len() - rest.len(), position));
        }
    }
}

/// Gives the position at which the last page ends, in frames.
pub(super) fn check(mut bytes: &[u8]) -> Result<u64> {
    let (mut serial, mut end, mut packet, mut is_first) = (None, 0, Vec::new(), true);
    while !bytes.is_empty() {
        let mut page = take_page(&mut bytes)?;
        for &size in page.segment_sizes {
            packet.extend_from_slice(take(&mut page.body, size.into())?);
            if size < 255 {
                check_packet(&packet, std::mem::take(&mut is_first))?;
                packet.clear();
            }
        }
        if *serial.get_or_insert(page.serial) != page.serial || (page.is_last && bytes.starts_with(b"OggS")) {
            return Err("expected one Ogg stream, found several".into());
        }
        end = page.position.unwrap_or(end);
        if page.is_last {
            break;
        }
    }
    Ok(end)
}

fn check_packet(packet: &[u8], is_first: bool) -> Result<()> {
    match packet.split_at_checked(7) {
        Some((b"\x01vorbis", _)) => Ok(()),
        _ if is_first && packet.starts_with(b"Opus") => Err("expected Ogg Vorbis, found Opus".into()),
        _ if is_first => Err("expected Vorbis in the Ogg file".into()),
        Some((b"\x03vorbis", comments)) => check_comments(comments),
        Some((b"\x05vorbis", setup)) => check_codebooks(Bits { bytes: setup, at: 0 }).ok_or_else(|| CUT_SHORT.into()),
        _ => Ok(()),
    }
}

fn check_comments(mut bytes: &[u8]) -> Result<()> {
    let skip_text = |bytes: &mut &[u8]| {
        let size = little_endian(take(bytes, 4)?);
        take(bytes, size as usize).map(drop)
    };
    skip_text(&mut bytes)?;
    (0..little_endian(take(&mut bytes, 4)?)).try_for_each(|_| skip_text(&mut bytes))
}

struct Bits<'a> {
    bytes: &'a [u8],
    at: u64,
}

impl Bits<'_> {
    fn read(&mut self, count: u32) -> Option<u64> {
        (0..count).try_fold(0, |number, place| {
            let bit = self.bytes.get((self.at / 8) as usize)? >> (self.at % 8) & 1;
            self.at += 1;
            Some(number | u64::from(bit) << place)
        })
    }
}

/// Follows section 3.2.1 of the Vorbis I specification.
fn check_codebooks(mut bits: Bits) -> Option<()> {
    let mut room = MOST_CODEBOOK_VALUES;
    for _ in 0..=bits.read(8)? {
        let (_sync, dimensions, entries) = (bits.read(24)?, bits.read(16)?, bits.read(24)?);
        room = room.checked_sub(entries * dimensions.max(1))?;
        let is_ordered = bits.read(1)? == 1;
        if is_ordered {
            bits.read(5)?;
            let mut left = entries;
            while left > 0 {
                left = left.checked_sub(bits.read(left.ilog2() + 1)?)?;
            }
        } else {
            let is_sparse = bits.read(1)? == 1;
            for _ in 0..entries {
                if !is_sparse || bits.read(1)? == 1 {
                    bits.at += 5;
                }
            }
        }
        let values = match bits.read(4)? {
            0 => continue,
            _ if dimensions == 0 => return None,
            1 => {
                let fits = |root: &u64| root.checked_pow(dimensions as u32).is_some_and(|power| power <= entries);
                (1..=entries).take_while(fits).count() as u64
            }
            _ => entries * dimensions,
        };
        bits.at += 64;
        let value_bits = bits.read(4)? + 1;
        bits.at += 1 + values * value_bits;
    }
    Some(())
}
