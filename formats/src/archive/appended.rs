//! Telling whether a program's file has a bundle after it.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

const END_RECORD: &[u8] = b"PK\x05\x06";
const END_RECORD_BYTES: usize = 22;
pub(super) const ENTRY_HEADER: &[u8] = b"PK\x03\x04";

/// Whether the file ends with a ZIP, or would but for a Windows signature, or is a Linux program followed by the
/// start of one that was cut short.
pub fn has_appended_bundle(program: &Path) -> bool {
    File::open(program)
        .is_ok_and(|mut file| ends_with_zip(&mut file).unwrap_or(false) || zip_follows_elf(&mut file).unwrap_or(false))
}

fn ends_with_zip(file: &mut File) -> io::Result<bool> {
    let length = file.metadata()?.len();
    // Signing pads the file to a multiple of eight bytes first.
    let (end, padding) = signature_start(file, length).ok().flatten().map_or((length, 0), |start| (start, 7));
    let longest = end.min(END_RECORD_BYTES as u64 + u64::from(u16::MAX) + padding);
    let tail = read_at(file, end - longest, longest as usize)?;
    // The record's last field is the length of the comment that ends the ZIP.
    Ok(tail.windows(END_RECORD_BYTES).rev().zip(0..).any(|(record, following)| {
        let comment = little_endian(&record[END_RECORD_BYTES - 2..]);
        record.starts_with(END_RECORD) && (comment..=comment + padding).contains(&following)
    }))
}

/// Where the table of certificates starts, in a 64-bit Windows program that ends with one.
fn signature_start(file: &mut File, length: u64) -> io::Result<Option<u64>> {
    let header_start = little_endian(&read_at(file, 0x3c, 4)?);
    let header = read_at(file, header_start, 0xb0)?;
    let [start, size] = [0xa8..0xac, 0xac..0xb0].map(|field| little_endian(&header[field]));
    Ok((header.starts_with(b"PE\0\0") && size > 0 && start + size == length).then_some(start))
}

/// Linkers end a 64-bit ELF file with its table of sections.
fn zip_follows_elf(file: &mut File) -> io::Result<bool> {
    let header = read_at(file, 0, 64)?;
    let [table, row, rows] = [0x28..0x30, 0x3a..0x3c, 0x3c..0x3e].map(|field| little_endian(&header[field]));
    Ok(header.starts_with(b"\x7fELF\x02\x01") && read_at(file, table.saturating_add(row * rows), 4)? == ENTRY_HEADER)
}

fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

pub(super) fn read_at(source: &mut (impl Read + Seek), start: u64, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length];
    source.seek(SeekFrom::Start(start))?;
    source.read_exact(&mut bytes)?;
    Ok(bytes)
}
