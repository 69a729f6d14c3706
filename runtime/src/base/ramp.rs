//! The one way in which a value changes over a duration.

use super::easing::Ease;
use super::time::TIME_SLACK;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// The rate that covers 99% of the way in one second.
pub(crate) const SETTLING_RATE: f64 = 2.0 * std::f64::consts::LN_10;

/// The share of the remaining way that a rate covers in `dt` seconds.
pub(crate) fn approach(rate: f64, dt: f64) -> f64 {
    1.0 - libm::exp(-rate * dt)
}

/// The share of the way for each share of the time.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum RampCurve {
    Named(Ease),
    /// Its values at even steps from the start to the end.
    Sampled(Arc<[f64]>),
    /// The share at the end of the next step, which the owner keeps up to date.
    Supplied(f64),
    /// Fast and then slow, as something that approaches at a rate.
    Settling,
    /// Linear, and rounded as a voice's fade is.
    Even,
}

impl Default for RampCurve {
    fn default() -> Self {
        Self::Named(Ease::Linear)
    }
}

/// Each kind adds only its own numbers, as recorded hashes have them.
impl Hash for RampCurve {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Named(ease) => ease.hash(state),
            Self::Sampled(values) => values.iter().for_each(|value| state.write_u64(value.to_bits())),
            Self::Supplied(share) => state.write_u64((share + 0.0).to_bits()),
            Self::Settling | Self::Even => {}
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ramp {
    pub duration: f64,
    pub elapsed: f64,
    pub curve: RampCurve,
}

impl Ramp {
    pub fn new(duration: f64, curve: RampCurve) -> Self {
        Self { duration, elapsed: 0.0, curve }
    }

    pub(crate) fn linear(duration: f64) -> Self {
        Self::new(duration, RampCurve::default())
    }

    /// The same at another time.
    #[must_use]
    pub fn at(&self, elapsed: f64) -> Self {
        Self { elapsed, ..self.clone() }
    }

    pub fn is_over(&self) -> bool {
        self.elapsed >= self.duration - TIME_SLACK
    }

    /// The share of the time, until it is over.
    pub fn progress(&self) -> Option<f64> {
        (!self.is_over()).then(|| self.elapsed / self.duration)
    }

    /// The share of the way, until it is over. A curve may leave [0, 1].
    pub fn share(&self) -> Option<f64> {
        self.quotient().map(|(above, below)| above / below)
    }

    /// It ends exactly on `to`.
    pub fn between(&self, from: f64, to: f64) -> f64 {
        self.quotient().map_or(to, |(above, below)| from + (to - from) * above / below)
    }

    /// The share before its division. Dividing last decides the final bit of a volume or a zoom, which hashes cover.
    fn quotient(&self) -> Option<(f64, f64)> {
        let t = self.progress()?;
        Some(match &self.curve {
            RampCurve::Named(ease) => (ease.apply(t), 1.0),
            RampCurve::Sampled(values) => {
                let place = t * values.len().saturating_sub(1) as f64;
                let at = |index: usize| values.get(index).copied().unwrap_or(1.0);
                (at(place as usize) + (at(place as usize + 1) - at(place as usize)) * place.fract(), 1.0)
            }
            RampCurve::Supplied(share) => (*share, 1.0),
            RampCurve::Settling => (approach(SETTLING_RATE, t), 0.99),
            RampCurve::Even => (self.elapsed, self.duration),
        })
    }
}

/// A number on its way between two others.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Glide {
    pub from: f64,
    pub to: f64,
    pub ramp: Ramp,
}

impl Glide {
    /// The value after `dt` more seconds, and whether that is the last.
    pub fn advance(&mut self, dt: f64) -> (f64, bool) {
        self.ramp.elapsed += dt;
        (self.ramp.between(self.from, self.to), self.ramp.is_over())
    }
}

impl Hash for Glide {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.ramp.curve, [self.from, self.to, self.ramp.duration, self.ramp.elapsed].map(f64::to_bits)).hash(state);
    }
}
