//! The name of a frame, which a pattern or a world can hold without knowing the library.

use std::hash::{Hash, Hasher};
use std::num::NonZeroU32;

/// A frame lives as long as its world, and equal frames have one id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrameId {
    number: NonZeroU32,
    /// Made from what the frame is, so that a world's hash does not depend on the order of loading.
    fingerprint: u32,
}

impl FrameId {
    pub(super) fn new(slot: u32, fingerprint: u32) -> Self {
        Self { number: NonZeroU32::MIN.saturating_add(slot), fingerprint }
    }

    /// Small and dense, so it can index a side table.
    #[inline]
    pub fn slot(self) -> u32 {
        self.number.get() - 1
    }

    pub fn to_bits(self) -> u64 {
        u64::from(self.fingerprint) << 32 | u64::from(self.number.get())
    }

    /// Undoes [`FrameId::to_bits`].
    #[inline]
    pub fn from_bits(bits: u64) -> Self {
        Self { number: NonZeroU32::new(bits as u32).unwrap_or(NonZeroU32::MIN), fingerprint: (bits >> 32) as u32 }
    }
}

impl Hash for FrameId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.fingerprint);
    }
}
