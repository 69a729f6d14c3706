//! Small files that claim or unpack to a great deal.

use std::io::Write;

const MEBIBYTE: usize = 1 << 20;

/// A deflate stream of that many mebibytes of zeros.
pub fn zeros(mebibytes: usize) -> Vec<u8> {
    let mut encoder = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(&vec![0; MEBIBYTE]).unwrap();
    // A flush ends on a whole byte, so what it gives can be repeated. An empty final block follows.
    encoder.flush().unwrap();
    [encoder.get_ref().repeat(mebibytes), vec![3, 0]].concat()
}

pub fn gzip(mebibytes: usize) -> Vec<u8> {
    let (mut one, mut all) = (crc32fast::Hasher::new(), crc32fast::Hasher::new());
    one.update(&vec![0; MEBIBYTE]);
    (0..mebibytes).for_each(|_| all.combine(&one));
    let ending = [all.finalize(), (mebibytes * MEBIBYTE) as u32].map(u32::to_le_bytes).concat();
    [vec![0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 255], zeros(mebibytes), ending].concat()
}

/// A PNG file with no pixels.
pub fn png_header(width: u32, height: u32) -> Vec<u8> {
    let chunk =
        |named: &[u8]| [&(named.len() as u32 - 4).to_be_bytes(), named, &crc32fast::hash(named).to_be_bytes()].concat();
    let header = [&b"IHDR"[..], &width.to_be_bytes(), &height.to_be_bytes(), &[8, 6, 0, 0, 0]].concat();
    [b"\x89PNG\r\n\x1a\n".to_vec(), chunk(&header), chunk(b"IDAT"), chunk(b"IEND")].concat()
}

pub struct Entry {
    pub name: String,
    pub deflated: Vec<u8>,
    /// What it claims to unpack to.
    pub size: u32,
}

/// A ZIP64 file, with no true checksums.
pub fn zip(entries: &[Entry]) -> Vec<u8> {
    let (mut file, mut directory) = (Vec::new(), Vec::new());
    for Entry { name, deflated, size } in entries {
        // The version, flags, method, time and checksum; the two sizes; the lengths of the name and the extra field.
        let fields = [45, 0, 8, 0, 0, 0, 0].map(u16::to_le_bytes).concat();
        let sizes = [deflated.len() as u32, *size, name.len() as u32].map(u32::to_le_bytes).concat();
        let (name, start) = (name.as_bytes(), (file.len() as u32).to_le_bytes());
        directory.extend([&b"PK\x01\x02\x2d\0"[..], &fields, &sizes, &[0; 10], &start, name].concat());
        file.extend([&b"PK\x03\x04"[..], &fields, &sizes, name, deflated].concat());
    }
    let [count, start, length] = [entries.len(), file.len(), directory.len()].map(|number| number as u64);
    let wide = [count, count, length, start].map(u64::to_le_bytes).concat();
    let end = [&b"PK\x06\x06"[..], &44u64.to_le_bytes(), &[45, 0, 45, 0], &[0; 8], &wide].concat();
    let locator = [&b"PK\x06\x07\0\0\0\0"[..], &(start + length).to_le_bytes(), &[1, 0, 0, 0]].concat();
    [&file[..], &directory, &end, &locator, b"PK\x05\x06\0\0\0\0", &[0xff; 12], &[0, 0]].concat()
}
