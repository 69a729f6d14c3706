//! A tile layer's cells, in every encoding.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::read::{GzDecoder, ZlibDecoder};

use super::element::{Element, whole};
use super::model::Chunk;
use crate::limits::{LAYER_CELLS, PIXELS, TOTAL_CELLS};
use crate::{Fault, Rect};

#[derive(Clone, Copy)]
enum Compression {
    Gzip,
    Zlib,
    Zstd,
}

/// Refuses a layer of this size if it is too large, alone or with the `total` cells before it.
pub(crate) fn count_cells([columns, rows]: [i32; 2], total: &mut usize) -> Result<usize, String> {
    let cells = (columns as usize).saturating_mul(rows as usize);
    if cells > LAYER_CELLS {
        return Err(format!("{columns} x {rows} cells are past the limit of {LAYER_CELLS} in a layer"));
    }
    *total += cells;
    if *total > TOTAL_CELLS {
        Err(format!("the layers are past the limit of {TOTAL_CELLS} cells in all"))
    } else {
        Ok(cells)
    }
}

/// Counts the cells that the layers under `parent` claim, so that too many are refused before any is unpacked.
///
/// `map_size` is nothing for an infinite map, whose layers have only their chunks.
pub(super) fn count_claims(parent: &Element, map_size: Option<[i32; 2]>, total: &mut usize) -> Result<(), Fault> {
    for layer in parent.all("layer") {
        if let Some(size) = map_size {
            count_cells(size, total).map_err(|message| layer.fault(message))?;
            continue;
        }
        for chunk in layer.child("data").into_iter().flat_map(|data| data.all("chunk")) {
            let side = |key| chunk.whole(key, 0..=LAYER_CELLS as i32).map(Option::unwrap_or_default);
            count_cells([side("width")?, side("height")?], total).map_err(|message| chunk.fault(message))?;
        }
    }
    parent.all("group").try_for_each(|group| count_claims(group, map_size, total))
}

/// `total` counts the cells of the whole map.
pub(super) fn read_chunks(layer: &Element, map_size: [i32; 2], total: &mut usize) -> Result<Vec<Chunk>, Fault> {
    let Some(data) = layer.child("data") else { return Ok(Vec::new()) };
    let is_base64 = data.choice("encoding", &[("csv", false), ("base64", true)])?.unwrap_or(false);
    let methods = [("gzip", Compression::Gzip), ("zlib", Compression::Zlib), ("zstd", Compression::Zstd)];
    let compression = data.choice("compression", &methods)?;
    let mut read = |place: &Element, text: &str| {
        let corner = |key| place.whole(key, -PIXELS..=PIXELS).map(Option::unwrap_or_default);
        let side = |key, default| place.whole(key, 0..=LAYER_CELLS as i32).map(|side| side.unwrap_or(default));
        let area = Rect::new(corner("x")?, corner("y")?, side("width", map_size[0])?, side("height", map_size[1])?);
        let count = count_cells([area.w, area.h], total).map_err(|message| place.fault(message))?;
        let gids = if is_base64 { unpack(text, compression, count) } else { split(text, count) };
        let gids = gids.map_err(|message| place.fault(message))?;
        if gids.len() != count {
            let found = if gids.len() > count { "more".into() } else { gids.len().to_string() };
            return Err(place.fault(format_args!("expected {} x {} tiles, found {found}", area.w, area.h)));
        }
        Ok(Chunk { area, gids })
    };
    match data.child("chunk") {
        Some(_) => data.all("chunk").map(|chunk| read(chunk, &chunk.text)).collect(),
        None if data.text.trim().is_empty() => Ok(Vec::new()),
        None => Ok(vec![read(layer, &data.text)?]),
    }
}

/// Stops one past `count`.
fn split(text: &str, count: usize) -> Result<Vec<u32>, String> {
    let words =
        text.split(|letter: char| letter == ',' || letter.is_ascii_whitespace()).filter(|word| !word.is_empty());
    let gid = |word: &str| {
        let gid = whole(word).and_then(|gid| u32::try_from(gid).ok());
        gid.ok_or_else(|| format!("expected a tile's number, found '{}'", word.chars().take(20).collect::<String>()))
    };
    words.take(count + 1).map(gid).collect()
}

/// Stops one past `count`, however much the data would unpack to.
fn unpack(text: &str, compression: Option<Compression>, count: usize) -> Result<Vec<u32>, String> {
    let letters: Vec<u8> = text.bytes().filter(|&byte| !byte.is_ascii_whitespace() && byte != b'=').collect();
    let packed = STANDARD_NO_PAD.decode(letters).map_err(|error| format!("the tile data is not base64: {error}"))?;
    let damaged = |error: &dyn std::fmt::Display| format!("cannot unpack the tile data: {error}");
    let source: Box<dyn Read> = match compression {
        None => Box::new(&packed[..]),
        Some(Compression::Gzip) => Box::new(GzDecoder::new(&packed[..])),
        Some(Compression::Zlib) => Box::new(ZlibDecoder::new(&packed[..])),
        Some(Compression::Zstd) => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(|error| damaged(&error))?)
        }
    };
    let mut bytes = Vec::new();
    source.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}
