//! A snapshot's bytes. Packing a heap leaves about a third of it, but takes several times as long as copying it, so
//! another thread does that afterwards.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lz4_flex::block::{compress_into, decompress_into, get_maximum_output_size};

/// Pieces of about one size leave few holes between them, and LZ4 looks back no further.
const PIECE_BYTES: usize = 64 << 10;

struct Piece {
    bytes: Vec<u8>,
    is_packed: bool,
}

pub(super) struct Packed(Arc<[Mutex<Piece>]>);

fn lock(piece: &Mutex<Piece>) -> MutexGuard<'_, Piece> {
    piece.lock().unwrap_or_else(PoisonError::into_inner)
}

fn pack(pieces: &[Mutex<Piece>]) {
    let mut packed = vec![0; get_maximum_output_size(PIECE_BYTES)];
    for mut piece in pieces.iter().map(lock) {
        if let Ok(length) = compress_into(&piece.bytes, &mut packed) {
            *piece = Piece { bytes: packed[..length].into(), is_packed: true };
        }
    }
}

impl Packed {
    /// The parts, end to end.
    pub fn of<'a>(parts: impl Iterator<Item = &'a [u8]>) -> Self {
        let mut pieces = Vec::<Vec<u8>>::new();
        for mut part in parts {
            while !part.is_empty() {
                let last = pieces.pop_if(|last| last.len() < PIECE_BYTES);
                let piece = pieces.push_mut(last.unwrap_or_else(|| Vec::with_capacity(PIECE_BYTES)));
                let (taken, rest) = part.split_at(part.len().min(PIECE_BYTES - piece.len()));
                piece.extend_from_slice(taken);
                part = rest;
            }
        }
        let pieces = Arc::from_iter(pieces.into_iter().map(|bytes| Mutex::new(Piece { bytes, is_packed: false })));
        let shared = Arc::clone(&pieces);
        // With no thread to be had, they only take more room.
        _ = std::thread::Builder::new().name("packing history".into()).spawn(move || pack(&shared));
        Self(pieces)
    }

    /// It never waits for the packing.
    pub fn byte_count(&self) -> usize {
        self.0.iter().map(|piece| piece.try_lock().map_or(PIECE_BYTES, |piece| piece.bytes.capacity())).sum()
    }

    /// `parts` have the lengths that those of [`Packed::of`] had.
    pub fn unpack_into<'a>(&self, parts: impl Iterator<Item = &'a mut [u8]>) {
        let (mut pieces, mut buffer, mut unread) = (self.0.iter().map(lock), vec![0; PIECE_BYTES], 0..0);
        for mut part in parts {
            while !part.is_empty() {
                if unread.is_empty() {
                    unread = 0..pieces.next().expect("the pieces hold every part").unpack_into(&mut buffer);
                }
                let (filled, rest) = part.split_at_mut(part.len().min(unread.len()));
                filled.copy_from_slice(&buffer[unread.start..][..filled.len()]);
                (unread.start, part) = (unread.start + filled.len(), rest);
            }
        }
    }
}

impl Piece {
    /// Gives its length.
    fn unpack_into(&self, buffer: &mut [u8]) -> usize {
        if self.is_packed {
            return decompress_into(&self.bytes, buffer).expect("what was packed unpacks");
        }
        buffer[..self.bytes.len()].copy_from_slice(&self.bytes);
        self.bytes.len()
    }
}
