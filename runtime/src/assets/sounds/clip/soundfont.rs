//! SoundFonts. rustysynth allocates by the sizes and indices in a file, so they are checked first.

use super::container::{little_endian, riff_chunk};
use crate::Result;
use crate::assets::guard::guarded;
use rustysynth::{Preset, SoundFont};
use std::sync::Arc;

const DAMAGED: &str = "the SoundFont is damaged";
/// What one note may have to search through.
const MOST_REGIONS_IN_A_PRESET: usize = 1 << 18;

pub(crate) fn read_soundfont(bytes: &[u8]) -> Result<Arc<SoundFont>> {
    if !bytes.starts_with(b"RIFF") || bytes.get(8..12) != Some(b"sfbk") {
        return Err("expected a SoundFont 2 (.sf2) file".into());
    }
    let mut at = 12;
    // Its details, its samples and its instruments.
    for _ in 0..3 {
        let (_, list) = riff_chunk(bytes, at)?;
        at = list.start + 4;
        while at < list.end {
            let (name, contents) = riff_chunk(&bytes[..list.end], at)?;
            at = contents.end;
            check_chunk(name, &bytes[contents])?;
        }
    }
    let font = guarded(|| SoundFont::new(&mut &*bytes))?.map_err(|error| format!("{DAMAGED}: {error}"))?;
    let regions = |preset: &Preset| -> usize {
        let instruments = preset.get_regions().iter().map(|region| &font.get_instruments()[region.get_instrument_id()]);
        instruments.map(|instrument| instrument.get_regions().len()).sum()
    };
    if font.get_presets().iter().any(|preset| regions(preset) > MOST_REGIONS_IN_A_PRESET) {
        return Err(format!("past the limit of {MOST_REGIONS_IN_A_PRESET} regions in a preset"));
    }
    Ok(Arc::new(font))
}

/// Each record of these tables begins a run in the next. Runs that overlapped would be copied again and again.
fn check_chunk(name: &[u8], contents: &[u8]) -> Result<()> {
    let (record, index_at, longest_run) = match name {
        b"phdr" => (38, 24, u64::MAX),
        b"inst" => (22, 20, u64::MAX),
        // There are only some sixty kinds of generator for a zone to have.
        b"pbag" | b"ibag" => (4, 0, 256),
        // These are read as four bytes whatever their size, which would put the rest out of step.
        b"ifil" | b"iver" if contents.len() != 4 => return Err(DAMAGED.into()),
        _ => return Ok(()),
    };
    let starts = contents.chunks_exact(record).map(|record| little_endian(&record[index_at..index_at + 2]));
    let is_run = |(start, end): (u64, u64)| end.checked_sub(start).is_some_and(|length| length <= longest_run);
    if starts.clone().zip(starts.skip(1)).all(is_run) { Ok(()) } else { Err(DAMAGED.into()) }
}
