//! Random numbers and noise for generated maps. A game may keep only their seeds, so neither may ever change.

use super::digest::{fraction, mix};
use fastnoise_lite::FastNoiseLite;

/// SplitMix64, whose whole state is this number.
pub struct Generator(pub u64);

impl Generator {
    fn bits(&mut self) -> u64 {
        let state = self.0;
        self.0 = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        mix(state)
    }

    /// In [0, 1).
    pub fn share(&mut self) -> f64 {
        fraction(self.bits())
    }

    /// From `least` to `most`, which is not below it, each as likely as any other.
    pub fn between(&mut self, least: i64, most: i64) -> i64 {
        let span = most.abs_diff(least);
        let mask = u64::MAX.checked_shr(span.leading_zeros()).unwrap_or(0);
        loop {
            let drawn = self.bits() & mask;
            if drawn <= span {
                return least.wrapping_add_unsigned(drawn);
            }
        }
    }
}

/// OpenSimplex2, from -1 to 1, with about one rise and fall in a unit. No coordinate may be past ±10⁸.
pub fn noise(x: f64, y: f64, z: Option<f64>) -> f64 {
    let mut source = FastNoiseLite::new();
    source.set_frequency(Some(1.0));
    f64::from(z.map_or_else(|| source.get_noise_2d(x, y), |z| source.get_noise_3d(x, y, z))).clamp(-1.0, 1.0)
}
