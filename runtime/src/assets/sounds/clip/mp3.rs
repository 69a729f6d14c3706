//! Finds the sound in an MP3 file.

use super::container::big_endian;

/// Drops what comes before the first frame, and says whether there is one.
pub(super) fn prepare(bytes: &mut Vec<u8>) -> bool {
    let starts_well = matches!(bytes[..], [0xff, 0xfa | 0xfb | 0xf2 | 0xf3 | 0xe2 | 0xe3, ..]);
    let Some(start) = starts_well.then_some(0).or_else(|| first_frame(bytes)) else { return false };
    bytes.drain(..start);
    hide_outgrown_length(bytes);
    true
}

/// Of files that were joined end to end, the header of the first gives only its own length.
fn hide_outgrown_length(bytes: &mut [u8]) {
    const HAS_FRAMES_AND_BYTES: u8 = 3;
    let mut tags = bytes.windows(16).take(40).enumerate();
    let Some((at, tag)) = tags.find(|(_, tag)| tag.starts_with(b"Xing") || tag.starts_with(b"Info")) else { return };
    let rest = bytes.get(big_endian(&tag[12..]) as usize..);
    if tag[7] & HAS_FRAMES_AND_BYTES == HAS_FRAMES_AND_BYTES && rest.and_then(first_frame).is_some() {
        bytes[at..at + 4].fill(0);
    }
}

/// Where three frames follow one another, as after the padding or half a frame that a cut stream starts with.
fn first_frame(bytes: &[u8]) -> Option<usize> {
    const FURTHEST_START: usize = 1 << 20;
    let after = |at: usize| {
        let &[0xff, kind @ (0xfa | 0xfb | 0xf2 | 0xf3 | 0xe2 | 0xe3), rates] = bytes.get(at..at + 3)? else {
            return None;
        };
        let (halvings, kilobits): (usize, [usize; 14]) = match kind {
            0xfa | 0xfb => (0, [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320]),
            _ => (if kind < 0xf0 { 2 } else { 1 }, [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160]),
        };
        let hertz = [44_100, 48_000, 32_000].get(usize::from(rates >> 2 & 3))? >> halvings;
        let bits = kilobits.get(usize::from(rates >> 4).checked_sub(1)?)? * 1000;
        Some(at + (144 >> halvings.min(1)) * bits / hertz + usize::from(rates >> 1 & 1))
    };
    (0..bytes.len().min(FURTHEST_START)).find(|&at| after(at).and_then(after).and_then(after).is_some())
}
