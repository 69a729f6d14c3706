//! Hashes and random bits that are the same in every process.

use glam::DVec2;
use std::hash::{Hash, Hasher};

/// Scatters the bits of a number: the finaliser of SplitMix64.
pub(crate) fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

/// Scattered bits as a number in [0, 1).
pub(crate) fn fraction(bits: u64) -> f64 {
    (bits >> 11) as f64 / (1u64 << 53) as f64
}

pub(crate) fn digest_of(value: impl Hash) -> u64 {
    let mut digest = Digest::default();
    digest.add(value);
    digest.finish()
}

/// Our own hasher, since recordings keep its results and no library promises to keep its algorithm.
#[derive(Default)]
pub struct Digest(u64);

impl Digest {
    pub fn add(&mut self, value: impl Hash) {
        value.hash(self);
    }

    pub fn numbers<const N: usize>(&mut self, values: [f64; N]) {
        // Adding zero makes the two zeros alike.
        values.into_iter().for_each(|value| self.write_u64((value + 0.0).to_bits()));
    }

    pub(crate) fn points<const N: usize>(&mut self, points: [DVec2; N]) {
        points.into_iter().for_each(|point| self.numbers(point.to_array()));
    }
}

impl Hasher for Digest {
    fn finish(&self) -> u64 {
        self.0
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.write_u64(u64::from_le_bytes(word));
        }
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0 = mix(self.0 ^ word);
    }
}
